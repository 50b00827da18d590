//! A plain tree-walking evaluator of `tinypy`.
//!
//! It shares only the parser with the VM, so it is a third vote. It is also that subset's readable
//! definition, and the model for writing an [`Engine`].

use std::collections::HashMap;

use dashu_int::ops::BitTest;
use pyparity_engine::{Ending, Engine, EngineError, Identity, Limit, OpenBehaviour, Outcome};
use pyparity_syntax::{
    Argument, BinaryOp, CompareOp, Constant, Expr, ExprKind, Feature, FunctionDef, IBig, Stmt,
    StmtKind, Tier, admit,
};

const FUEL: u64 = 200_000_000;
const MAX_CALL_DEPTH: usize = 1000;
const MAX_INTEGER_BITS: usize = 1 << 24;
const MAX_OUTPUT: usize = 1 << 24;
/// CPython refuses to print longer integers, but only since 3.10.7.
const MAX_DIGITS: usize = 4300;

/// The tree-walking evaluator as an [`Engine`].
pub struct TreeWalker;

impl Engine for TreeWalker {
    fn identity(&self) -> Identity {
        Identity::new("pyparity tree", env!("CARGO_PKG_VERSION"))
    }

    fn run(&mut self, source: &str) -> Result<Outcome, EngineError> {
        let module = match admit(source, Tier::TinyPy.features()) {
            Ok(admitted) => admitted.module,
            Err(_) => return Ok(Outcome::new([], outside())),
        };
        let mut state = State { fuel: FUEL, ..State::default() };
        let ending = state.block(&module.body).err().unwrap_or(Ending::Normal);
        Ok(Outcome { open: state.open, ..Outcome::new(state.output, ending) })
    }
}

#[derive(Clone)]
enum Value<'a> {
    None,
    Bool(bool),
    Int(IBig),
    /// Each run of a `def` makes a new function, which its number tells from the others.
    Function(&'a FunctionDef, u64),
    Print,
}

impl Value<'_> {
    fn number(&self) -> Result<IBig, Ending> {
        match self {
            Value::Bool(value) => Ok(IBig::from(*value)),
            Value::Int(value) => Ok(value.clone()),
            Value::None | Value::Function(..) | Value::Print => Err(raise("TypeError")),
        }
    }

    fn is_true(&self) -> bool {
        !matches!(self, Value::None) && self.number().ok() != Some(IBig::ZERO)
    }

    fn equals(&self, other: &Self) -> bool {
        match (self, other) {
            (Value::None, Value::None) | (Value::Print, Value::Print) => true,
            (Value::Function(_, a), Value::Function(_, b)) => a == b,
            _ => matches!((self.number(), other.number()), (Ok(a), Ok(b)) if a == b),
        }
    }
}

/// A function's variables: every name that it assigns, with a value once it is bound.
type Locals<'a> = HashMap<&'a str, Option<Value<'a>>>;

#[derive(Default)]
struct State<'a> {
    globals: HashMap<&'a str, Value<'a>>,
    calls: Vec<Locals<'a>>,
    output: Vec<u8>,
    open: Option<OpenBehaviour>,
    fuel: u64,
}

impl<'a> State<'a> {
    /// Runs statements, and gives the value of the `return` that ended them, if one did.
    fn block(&mut self, body: &'a [Stmt]) -> Result<Option<Value<'a>>, Ending> {
        for statement in body {
            if let Some(returned) = with_stack(|| self.statement(statement))? {
                return Ok(Some(returned));
            }
        }
        Ok(None)
    }

    fn statement(&mut self, statement: &'a Stmt) -> Result<Option<Value<'a>>, Ending> {
        self.spend(1)?;
        match &statement.kind {
            StmtKind::FunctionDef(def) => self.store(&def.name, Value::Function(def, self.fuel)),
            StmtKind::Return(None) => return Ok(Some(Value::None)),
            StmtKind::Return(Some(value)) => return self.evaluate(value).map(Some),
            StmtKind::Assign { targets, value } => {
                let value = self.evaluate(value)?;
                for target in targets {
                    self.store(name_of(target)?, value.clone());
                }
            }
            StmtKind::AugAssign { target, op, value } => {
                let (left, right) = (self.evaluate(target)?, self.evaluate(value)?);
                let result = self.arithmetic(&left, *op, &right)?;
                self.store(name_of(target)?, result);
            }
            StmtKind::If { test, body, orelse } => {
                let taken = if self.evaluate(test)?.is_true() { body } else { orelse };
                return self.block(taken);
            }
            StmtKind::While { test, body, orelse } => {
                while self.evaluate(test)?.is_true() {
                    if let Some(returned) = self.block(body)? {
                        return Ok(Some(returned));
                    }
                }
                return self.block(orelse);
            }
            StmtKind::Expr(value) => drop(self.evaluate(value)?),
            StmtKind::Pass => {}
            _ => return Err(outside()),
        }
        Ok(None)
    }

    fn evaluate(&mut self, expr: &'a Expr) -> Result<Value<'a>, Ending> {
        self.spend(1)?;
        with_stack(|| match &expr.kind {
            ExprKind::Constant(Constant::None) => Ok(Value::None),
            ExprKind::Constant(Constant::Bool(value)) => Ok(Value::Bool(*value)),
            ExprKind::Constant(Constant::Int(value)) => Ok(Value::Int(value.clone().into())),
            ExprKind::Name(name) => self.load(name),
            ExprKind::BinOp { left, op, right } => {
                let (left, right) = (self.evaluate(left)?, self.evaluate(right)?);
                self.arithmetic(&left, *op, &right)
            }
            ExprKind::Compare { left, rest } => {
                let mut left = self.evaluate(left)?;
                for (op, right) in rest {
                    let right = self.evaluate(right)?;
                    if !holds(&left, *op, &right)? {
                        return Ok(Value::Bool(false));
                    }
                    left = right;
                }
                Ok(Value::Bool(true))
            }
            ExprKind::Call { function, arguments } => {
                let function = self.evaluate(function)?;
                let values = arguments.iter().map(|argument| match argument {
                    Argument::Positional(value) => self.evaluate(value),
                    Argument::Keyword(..) | Argument::Mapping(_) => Err(outside()),
                });
                let values = values.collect::<Result<_, _>>()?;
                self.call(&function, values)
            }
            _ => Err(outside()),
        })
    }

    fn load(&self, name: &str) -> Result<Value<'a>, Ending> {
        if let Some(local) = self.calls.last().and_then(|locals| locals.get(name)) {
            return local.clone().ok_or_else(|| raise("UnboundLocalError"));
        }
        match (self.globals.get(name), Feature::global(name)) {
            (Some(value), _) => Ok(value.clone()),
            (None, Some(Feature::BuiltinPrint)) => Ok(Value::Print),
            (None, Some(_)) => Err(outside()),
            (None, None) => Err(raise("NameError")),
        }
    }

    fn store(&mut self, name: &'a str, value: Value<'a>) {
        match self.calls.last_mut() {
            Some(locals) => drop(locals.insert(name, Some(value))),
            None => drop(self.globals.insert(name, value)),
        }
    }

    fn call(&mut self, callee: &Value<'a>, values: Vec<Value<'a>>) -> Result<Value<'a>, Ending> {
        match callee {
            Value::Print => self.print(&values).map(|()| Value::None),
            Value::Function(def, _) if def.parameters.len() == values.len() => {
                if self.calls.len() + 1 >= MAX_CALL_DEPTH {
                    self.touch_open("the depth at which recursion fails");
                    return Err(raise("RecursionError"));
                }
                let mut locals = Locals::new();
                declare(&def.body, &mut locals)?;
                let names = def.parameters.iter().map(|parameter| parameter.name.as_str());
                locals.extend(names.zip(values.into_iter().map(Some)));
                self.calls.push(locals);
                let returned = self.block(&def.body)?;
                self.calls.pop();
                Ok(returned.unwrap_or(Value::None))
            }
            _ => Err(raise("TypeError")),
        }
    }

    fn print(&mut self, values: &[Value]) -> Result<(), Ending> {
        for (index, value) in values.iter().enumerate() {
            if index > 0 {
                self.output.push(b' ');
            }
            let text = match value {
                Value::None => "None".into(),
                Value::Bool(true) => "True".into(),
                Value::Bool(false) => "False".into(),
                Value::Int(value) => value.to_string(),
                Value::Print => "<built-in function print>".into(),
                Value::Function(def, _) => {
                    self.touch_open("the address of a function");
                    format!("<function {}>", def.name)
                }
            };
            if text.trim_start_matches('-').len() > MAX_DIGITS {
                self.touch_open("an integer of more than 4,300 digits");
                return Err(raise("ValueError"));
            }
            self.output.extend(text.bytes());
        }
        self.output.push(b'\n');
        if self.output.len() > MAX_OUTPUT { Err(Ending::Limit(Limit::Output)) } else { Ok(()) }
    }

    fn arithmetic(&mut self, a: &Value, op: BinaryOp, b: &Value) -> Result<Value<'a>, Ending> {
        let (a, b) = (a.number()?, b.number()?);
        let bits = a.bit_len() + b.bit_len();
        if bits > MAX_INTEGER_BITS {
            return Err(Ending::Limit(Limit::Memory));
        }
        self.spend(bits as u64 / 64)?;
        Ok(Value::Int(match op {
            BinaryOp::Add => a + b,
            BinaryOp::Sub => a - b,
            BinaryOp::Mult => a * b,
            BinaryOp::FloorDiv => floor_divide(&a, &b)?,
            BinaryOp::Mod => &a - floor_divide(&a, &b)? * &b,
            _ => return Err(outside()),
        }))
    }

    fn spend(&mut self, fuel: u64) -> Result<(), Ending> {
        self.fuel = self.fuel.checked_sub(fuel).ok_or(Ending::Limit(Limit::Time))?;
        Ok(())
    }

    fn touch_open(&mut self, reason: &str) {
        let settled_output = self.output.len();
        self.open.get_or_insert_with(|| OpenBehaviour { reason: reason.into(), settled_output });
    }
}

/// A name that a function assigns anywhere is local in all of it.
fn declare<'a>(body: &'a [Stmt], locals: &mut Locals<'a>) -> Result<(), Ending> {
    for statement in body {
        match &statement.kind {
            StmtKind::Assign { targets, .. } => {
                for target in targets {
                    locals.insert(name_of(target)?, None);
                }
            }
            StmtKind::AugAssign { target, .. } => drop(locals.insert(name_of(target)?, None)),
            StmtKind::If { body, orelse, .. } | StmtKind::While { body, orelse, .. } => {
                declare(body, locals)?;
                with_stack(|| declare(orelse, locals))?;
            }
            _ => {}
        }
    }
    Ok(())
}

fn holds(left: &Value, op: CompareOp, right: &Value) -> Result<bool, Ending> {
    Ok(match op {
        CompareOp::Eq => left.equals(right),
        CompareOp::NotEq => !left.equals(right),
        CompareOp::Lt => left.number()? < right.number()?,
        CompareOp::LtE => left.number()? <= right.number()?,
        CompareOp::Gt => left.number()? > right.number()?,
        CompareOp::GtE => left.number()? >= right.number()?,
        _ => return Err(outside()),
    })
}

/// Python rounds a quotient down, where Rust rounds it toward zero.
fn floor_divide(a: &IBig, b: &IBig) -> Result<IBig, Ending> {
    if b.is_zero() {
        return Err(raise("ZeroDivisionError"));
    }
    let rounded_up = a.sign() != b.sign() && !(a % b).is_zero();
    Ok(a / b - IBig::from(rounded_up))
}

fn name_of(target: &Expr) -> Result<&str, Ending> {
    if let ExprKind::Name(name) = &target.kind { Ok(name) } else { Err(outside()) }
}

fn raise(class: &str) -> Ending {
    Ending::Exception { class: class.into(), report: format!("{class}\n") }
}

fn outside() -> Ending {
    Ending::Unsupported { what: "the tree evaluator runs only tinypy".into() }
}

/// Python's calls and nesting become Rust's here, so the stack grows as needed.
fn with_stack<T>(work: impl FnOnce() -> T) -> T {
    stacker::maybe_grow(256 << 10, 4 << 20, work)
}
