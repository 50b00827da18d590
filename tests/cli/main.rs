//! The `pyparity` command, from outside.

mod bad_input;
mod check;
mod corpus;
mod docs;
mod fuzz;
mod interruption;
mod reports;
mod single_programs;
mod support;
mod usage;
