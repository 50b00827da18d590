//! Tables: code is made once, and its leaves run through many values.
//!
//! CPython spends its time compiling, so this is how a line tests the most. While a table is open,
//! a leaf asks it for a column; afterwards the code is put inside a loop for each column.

use pyparity_syntax::Feature::*;
use pyparity_syntax::{Block, Expr, Name};

use crate::Maker;
use crate::literal::Pool;
use crate::maker::Context;
use crate::names::Frame;
use crate::node::{Build, assign, def, for_each, int, list, name, parameters, tuple};
use crate::types::Type;

const MOST_COLUMNS: usize = 3;

pub struct Table {
    columns: Vec<(Name, Type)>,
    /// The columns that the current operation has used, as bits.
    used: u8,
    home: Frame,
    level: u8,
}

/// The code that runs inside each number of loops.
pub type Rows = [Block; MOST_COLUMNS + 1];

impl Maker {
    /// A column for a leaf of this type: if possible one that the operation has not used yet.
    pub fn column(&mut self, ty: &Type) -> Option<Expr> {
        let table = self.table.as_ref().filter(|it| self.can_see(it.home, it.level))?;
        let fitting = (0..table.columns.len()).filter(|&index| table.columns[index].1.fits(ty));
        let unused = fitting.clone().find(|index| table.used >> index & 1 == 0);
        let chosen = match unused {
            None if table.columns.len() < MOST_COLUMNS => return self.new_column(ty),
            None => self.dice.among(fitting)?,
            Some(index) => index,
        };
        let table = self.table.as_mut()?;
        table.used |= 1 << chosen;
        Some(name(&table.columns[chosen].0))
    }

    pub fn new_column(&mut self, ty: &Type) -> Option<Expr> {
        let (column, ty) = (self.names.fresh(""), self.narrowed(ty));
        let table = self.table.as_mut().filter(|it| it.columns.len() < MOST_COLUMNS)?;
        table.used |= 1 << table.columns.len();
        table.columns.push((column.clone(), ty));
        Some(name(&column))
    }

    /// Ends an operation, and gives the number of loops that it must be inside.
    pub fn end_operation(&mut self) -> usize {
        let used = self.table.as_mut().map_or(0, |table| std::mem::take(&mut table.used));
        (u8::BITS - used.leading_zeros()) as usize
    }

    /// Opens a table of about this many cells, in which `fill` makes the operations.
    pub fn tabulate(&mut self, cells: u32, fill: impl FnOnce(&mut Self, &mut Rows)) -> Block {
        let (home, level) = (self.at.frame, self.at.level);
        let outer = self.table.replace(Table { columns: Vec::new(), used: 0, home, level });
        let mut rows = Rows::default();
        let repeat = self.at.repeat.saturating_mul(cells);
        let context = Context { repeat, binds: false, in_loop: false, ..self.at };
        self.within(context, |maker| maker.scoped(|maker| fill(maker, &mut rows)));
        let columns = std::mem::replace(&mut self.table, outer).map_or(Vec::new(), |it| it.columns);
        let mut columns = columns.as_slice();
        while let [rest @ .., _] = columns
            && rows[columns.len()].is_empty()
        {
            columns = rest;
        }
        let length = (f64::from(cells).powf(1.0 / columns.len().max(1) as f64) + 0.5) as usize;
        let length = length.clamp(2, 14);
        if self.has(For) && (self.has(Tuple) || self.has(List)) {
            self.by_loops(columns, length, rows)
        } else if self.has_all(&[FunctionDef, Arguments, Arg]) && self.at.level == 0 {
            self.by_calls(columns, length, rows)
        } else {
            self.by_copies(columns, rows)
        }
    }

    /// Distinct values, as far as a few tries find them.
    fn column_values(&mut self, ty: &Type, length: usize) -> Vec<Expr> {
        if *ty == Type::Pool(Pool::Selector) {
            return (0..Pool::SELECTORS).map(int).collect();
        }
        let mut values = Vec::with_capacity(length);
        // A container costs as much to compile as its items do.
        let length =
            if matches!(ty, Type::Of(..) | Type::Dict(_)) { length.min(4) } else { length };
        for _ in 0..length * 2 {
            let value = self.literal(ty);
            if !values.contains(&value) {
                values.push(value);
            }
            if values.len() == length {
                break;
            }
        }
        values
    }

    pub fn row_of(&mut self, values: Vec<Expr>) -> Expr {
        if self.has(Tuple) { tuple(values) } else { list(values) }
    }

    fn by_loops(&mut self, columns: &[(Name, Type)], length: usize, mut rows: Rows) -> Block {
        // One row for two columns costs half, and has each value meet itself.
        let shared = match columns {
            [(_, first), (_, second), ..] if first == second && self.maybe(65, &[Assign]) => {
                let values = self.column_values(first, length + 1);
                let row = name(&self.names.fresh(""));
                rows[0].push(assign(row.clone(), self.row_of(values)));
                Some(row)
            }
            _ => None,
        };
        for (index, (column, ty)) in columns.iter().enumerate().rev() {
            let row = shared.clone().filter(|_| index < 2).unwrap_or_else(|| {
                let values = self.column_values(ty, length);
                self.row_of(values)
            });
            let body = std::mem::take(&mut rows[index + 1]);
            rows[index].push(for_each(name(column), row, body));
        }
        std::mem::take(&mut rows[0])
    }

    /// A function for each column, which the one before it calls with each value.
    fn by_calls(&mut self, columns: &[(Name, Type)], length: usize, mut rows: Rows) -> Block {
        let names: Vec<_> = columns.iter().map(|(name, _)| name).collect();
        let mut out = Block::new();
        for (index, (_, ty)) in columns.iter().enumerate().rev() {
            let function = self.names.fresh("f_");
            let body = std::mem::take(&mut rows[index + 1]);
            out.push(def(&function, parameters(&names[..=index]), body));
            for value in self.column_values(ty, length) {
                let arguments = names[..index].iter().map(|it| name(it)).chain([value]);
                rows[index].push(name(&function).call(arguments).stmt());
            }
        }
        out.append(&mut rows[0]);
        out
    }

    fn by_copies(&mut self, columns: &[(Name, Type)], rows: Rows) -> Block {
        let mut out = Block::new();
        for _ in 0..if columns.is_empty() { 1 } else { 3 } {
            for (column, ty) in columns {
                out.push(assign(name(column), self.literal(ty)));
            }
            out.extend(rows.iter().flatten().cloned());
        }
        out
    }
}
