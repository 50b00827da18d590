//! Tables: code is made once, and its leaves run through many values.
//!
//! CPython spends its time compiling, so this is how a line tests the most. While a table is open,
//! a leaf asks it for a column; afterwards each operation is put inside loops over its columns.

use pyparity_syntax::Feature::*;
use pyparity_syntax::{Block, Element, Expr, Name};

use crate::Maker;
use crate::helpers::Helper;
use crate::literal::Pool;
use crate::maker::Context;
use crate::names::Frame;
use crate::node::{
    Build, assign, comprehension, def, for_each, int, lambda, list, name, parameters, print,
    print_also, tuple,
};
use crate::types::Type;

/// A set of columns, as bits.
pub type Columns = u8;

const MOST_IN_OPERATION: u32 = 3;
const MOST_VALUES: usize = 18;

pub struct Table {
    columns: Vec<Column>,
    /// The columns of the operation being made.
    used: Columns,
    /// The first column is what the table is about, and serves wherever it fits.
    has_subject: bool,
    home: Frame,
    level: u8,
    depth: u8,
}

struct Column {
    name: Name,
    ty: Type,
    values: Vec<Expr>,
    /// The variable that holds the values, if several loops go over them.
    row: Option<Expr>,
}

/// The operations that use one set of columns.
#[derive(Default)]
pub struct Operations {
    pub statements: Block,
    /// Values to print: those that cannot raise, and those that may.
    pub plain: Vec<Expr>,
    pub risky: Vec<Expr>,
}

impl Operations {
    pub fn append(&mut self, other: Self) {
        self.statements.extend(other.statements);
        self.plain.extend(other.plain);
        self.risky.extend(other.risky);
    }
}

/// The operations of a table, by the columns that they use.
#[derive(Default)]
pub struct Rows(Vec<(Columns, Operations)>);

impl Rows {
    pub fn of(&mut self, columns: Columns) -> &mut Operations {
        let place = self.0.iter().position(|(other, _)| *other == columns).unwrap_or_else(|| {
            self.0.push((columns, Operations::default()));
            self.0.len() - 1
        });
        &mut self.0[place].1
    }

    /// About how many loops over the column the operations need.
    fn loops_over(&self, column: usize) -> usize {
        if self.using(column).any(|it| it >> column > 1) && column == 0 {
            return 1;
        }
        let own = self.0.iter().filter(|(columns, _)| columns >> column & 1 == 1);
        own.map(|(_, it)| it.risky.len() + it.plain.len().min(1) + it.statements.len().min(1)).sum()
    }

    /// The sets of columns that have this one.
    fn using(&self, column: usize) -> impl Iterator<Item = Columns> + Clone {
        let is_empty = |it: &Operations| {
            it.statements.is_empty() && it.plain.is_empty() && it.risky.is_empty()
        };
        let filled = self.0.iter().filter(move |(_, operations)| !is_empty(operations));
        filled.map(|(columns, _)| *columns).filter(move |columns| columns >> column & 1 == 1)
    }
}

/// Those of the columns whose loops stand outside this one's.
fn outside(columns: Columns, column: usize) -> Columns {
    columns & ((1 << column) - 1)
}

impl Maker {
    /// A column for a leaf of this type: if possible one that the operation has not used yet.
    pub fn column(&mut self, ty: &Type) -> Option<Expr> {
        let table = self.table.as_ref().filter(|it| self.can_see(it.home, it.level))?;
        (table.used.count_ones() < MOST_IN_OPERATION).then_some(())?;
        let wanted = self.narrowed(ty);
        // A column of a narrower type would never give most of the values that are asked for.
        let serves = |&index: &usize| {
            let other = &table.columns[index].ty;
            *other == wanted
                || (((index == 0 && table.has_subject) || *ty == Type::Shown) && other.fits(ty))
        };
        let mut unused = (0..table.columns.len()).filter(|index| table.used >> index & 1 == 0);
        let Some(chosen) = unused.find(serves) else { return self.new_column(ty) };
        let table = self.table.as_mut()?;
        table.used |= 1 << chosen;
        Some(name(&table.columns[chosen].name))
    }

    pub fn new_column(&mut self, ty: &Type) -> Option<Expr> {
        let (own, ty) = (self.names.fresh(""), self.narrowed(ty));
        let table = self.table.as_mut().filter(|it| it.columns.len() < Columns::BITS as usize)?;
        table.used |= 1 << table.columns.len();
        table.columns.push(Column { name: own.clone(), ty, values: Vec::new(), row: None });
        Some(name(&own))
    }

    /// Gives the open table its first column, which its operations are about.
    pub fn set_subject(&mut self, ty: &Type) {
        self.new_column(ty);
        self.end_operation();
        self.table.iter_mut().for_each(|table| table.has_subject = true);
    }

    /// The type of the open table's subject, unless the operation has used it.
    pub fn unused_subject(&self) -> Option<Type> {
        let table = self.table.as_ref().filter(|it| it.has_subject && it.used & 1 == 0)?;
        Some(table.columns[0].ty.clone())
    }

    /// Adds what `make` gives to a table, as a value to print.
    pub fn add_operation(&mut self, rows: &mut Rows, make: impl FnOnce(&mut Self) -> Option<Expr>) {
        let (value, risky) = self.watching(make);
        let operations = rows.of(self.end_operation());
        if risky { operations.risky.extend(value) } else { operations.plain.extend(value) }
    }

    /// Whether what is being made is a whole operation of a table, and no part of one.
    pub fn is_operation_of_table(&self) -> bool {
        let is_here = |table: &Table| table.level == self.at.level && table.depth == self.at.depth;
        self.at.frame != Frame::Class && self.table.as_ref().is_some_and(is_here)
    }

    /// Ends an operation, and gives the columns that it used.
    pub fn end_operation(&mut self) -> Columns {
        self.table.as_mut().map_or(0, |table| std::mem::take(&mut table.used))
    }

    /// Opens a table in which `fill` makes operations, each to run about `cells` times at most.
    pub fn tabulate(&mut self, cells: u32, fill: impl FnOnce(&mut Self, &mut Rows)) -> Block {
        let (home, level) = (self.at.frame, self.at.level);
        let outer = self.table.replace(Table {
            columns: Vec::new(),
            used: 0,
            has_subject: false,
            depth: self.at.depth,
            home,
            level,
        });
        let mut rows = Rows::default();
        let repeat = self.at.repeat.saturating_mul(cells);
        let context = Context { repeat, binds: false, in_loop: false, ..self.at };
        self.within(context, |maker| maker.scoped(|maker| fill(maker, &mut rows)));
        let mut columns =
            std::mem::replace(&mut self.table, outer).map_or(Vec::new(), |it| it.columns);
        let mut out = Block::new();
        for index in 0..columns.len() {
            self.fill_column(&mut columns, index, &rows, cells as usize, &mut out);
        }
        let body = self.nest(&columns, &mut rows, 0, &mut out);
        out.extend(body);
        out
    }

    fn has_loops(&self) -> bool {
        self.has(For) && (self.has(Tuple) || self.has(List))
    }

    /// Chooses a column's values, and puts them in a variable if several loops use them.
    fn fill_column(
        &mut self,
        columns: &mut [Column],
        index: usize,
        rows: &Rows,
        cells: usize,
        out: &mut Block,
    ) {
        let most = rows.using(index).map(Columns::count_ones).max();
        let Some(most) =
            most.filter(|_| columns[index].row.is_none() && columns[index].values.is_empty())
        else {
            return;
        };
        let is_subject = index == 0 && rows.using(0).count() > 2;
        let length = (2..=MOST_VALUES)
            .rfind(|length| length.pow(if is_subject { most.min(2) } else { most }) <= cells);
        let values = self.values(&columns[index].ty, length.unwrap_or(2));
        // Two columns with one row cost half, and have each value meet itself.
        let is_twin = |&other: &usize| {
            columns[other].ty == columns[index].ty && rows.using(other).count() > 0
        };
        let twin = (index + 1..columns.len()).find(is_twin).filter(|_| self.dice.percent(70));
        let is_shared = rows.loops_over(index) > 1;
        if (twin.is_some() || is_shared) && self.has_loops() && self.has(Assign) {
            let row = name(&self.names.fresh(""));
            out.push(assign(row.clone(), self.row_of(values)));
            columns[twin.unwrap_or(index)].row = Some(row.clone());
            columns[index].row = Some(row);
        } else {
            if let Some(twin) = twin.filter(|_| self.dice.percent(50)) {
                columns[twin].values.clone_from(&values);
            }
            columns[index].values = values;
        }
    }

    fn row(&mut self, column: &Column) -> Expr {
        column.row.clone().unwrap_or_else(|| self.row_of(column.values.clone()))
    }

    /// What runs inside the loops over these columns. Where the subset has no `for`, a function
    /// stands in for each loop, and its definition goes `before`.
    fn nest(
        &mut self,
        columns: &[Column],
        rows: &mut Rows,
        around: Columns,
        before: &mut Block,
    ) -> Block {
        let Operations { statements, plain, risky } = std::mem::take(rows.of(around));
        let mut out = Block::new();
        plain.into_iter().for_each(|value| print_also(&mut out, value));
        risky.into_iter().for_each(|value| self.attempt(value, &mut out));
        out.extend(statements);
        let first = (Columns::BITS - around.leading_zeros()) as usize;
        for (index, column) in columns.iter().enumerate().skip(first) {
            let inside = around | 1 << index;
            if !rows.using(index).any(|it| outside(it, index) == around && it != inside) {
                self.print_by_rows(column, rows.of(inside), &mut out);
            }
            if !rows.using(index).any(|it| outside(it, index) == around) {
                continue;
            }
            let body = self.nest(columns, rows, inside, before);
            if self.has_loops() {
                out.push(for_each(name(&column.name), self.row(column), body));
            } else if self.has_all(&[FunctionDef, Arguments, Arg]) && self.at.level == 0 {
                let outer =
                    (0..index).filter(|it| around >> it & 1 == 1).map(|it| &columns[it].name);
                let (function, names) =
                    (self.names.fresh("f_"), outer.clone().chain([&column.name]));
                before.push(def(&function, parameters(&names.collect::<Vec<_>>()), body));
                let call =
                    |value| name(&function).call(outer.clone().map(|it| name(it)).chain([value]));
                out.extend(column.values.iter().cloned().map(|value| call(value).stmt()));
            } else {
                for value in column.values.iter().take(2) {
                    out.push(assign(name(&column.name), value.clone()));
                    out.extend_from_slice(&body);
                }
            }
        }
        out
    }

    /// Takes the values of an innermost loop, and prints each row of them at once, which is three
    /// times as fast as a line for each.
    fn print_by_rows(&mut self, column: &Column, operations: &mut Operations, out: &mut Block) {
        let is_idle = operations.plain.is_empty() && operations.risky.is_empty();
        if is_idle || !self.has_loops() || !self.is_in_reach_of_lambdas() || self.theme.control {
            return;
        }
        if self.has_all(&[ListComp, Comprehension, Tuple]) && !operations.plain.is_empty() {
            let values = std::mem::take(&mut operations.plain);
            let element = <[Expr; 1]>::try_from(values).map_or_else(tuple, |[value]| value);
            out.push(print([comprehension(
                Element::List(element),
                name(&column.name),
                self.row(column),
            )]));
        }
        if self.has(Lambda)
            && !operations.risky.is_empty()
            && let Some(each) = self.helper(Helper::Each)
        {
            for value in operations.risky.drain(..) {
                let action = lambda(parameters(&[&column.name]), value);
                out.push(each.clone().call([action, self.row(column)]).stmt());
            }
        }
    }

    /// Distinct values, as far as a few tries find them.
    fn values(&mut self, ty: &Type, length: usize) -> Vec<Expr> {
        let length = match ty {
            Type::Pool(Pool::Selector) => return (0..Pool::SELECTORS).map(int).collect(),
            // These cost as much to compile as their parts do.
            Type::Of(..)
            | Type::Dict(_)
            | Type::Pool(Pool::Exception | Pool::Slice | Pool::WideRange) => length.min(5),
            Type::Range | Type::Shown => length.min(7),
            _ => length,
        };
        let mut values: Vec<Expr> = Vec::with_capacity(length);
        for _ in 0..length * 3 / 2 {
            let variant = values.last().filter(|_| ty.is_container() && self.dice.percent(45));
            let value =
                variant.and_then(|it| self.variant(it, ty)).unwrap_or_else(|| self.literal(ty));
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
}
