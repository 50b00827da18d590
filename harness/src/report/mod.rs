//! Shows findings and counts to people: on a terminal, in Markdown and as a page.
//!
//! What programs and targets print is untrusted. Each form keeps it as text.

mod markdown;
mod page;
pub mod terminal;
mod text;

pub use markdown::{bug_report, markdown};
pub use page::page;
pub use text::{Number, plural};
