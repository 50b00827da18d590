//! The state of one run, and the meters on what it uses.

use pyparity_compile::code::Program;
use pyparity_syntax::{Feature, FeatureSet};
use rustc_hash::FxHashSet;

use crate::error::{Error, Result};
use crate::machine::Machine;
use crate::object::{Classes, Handling, take_abandoned};
use crate::value::{Ref, Str, Value, break_cycles};
use crate::{Limit, Limits, Open, open};

/// Memory is measured each time that this much fuel has been spent.
const FUEL_SLICE: i64 = 1 << 21;
const BYTES_PER_FUEL: usize = 16;

pub struct Vm<'p> {
    /// What is left of the current slice of fuel.
    fuel: i64,
    spare_fuel: u64,
    limits: Limits,
    /// The size of the process when the first slice ran out, so that short runs never ask.
    memory_baseline: Option<usize>,
    pub program: &'p Program,
    pub machine: Machine,
    pub classes: Classes,
    pub handling: Handling,
    pub output: String,
    pub open: Option<Open>,
    pub exercised: FeatureSet,
    /// How many operations are under way that may call special methods as often as they like.
    pub hidden_calls: u32,
    /// The codes that such an operation has called.
    pub read_for_effects: FxHashSet<u32>,
    /// The addresses of the containers whose `repr` is being made.
    pub in_repr: Vec<usize>,
    ascii_strings: Vec<Option<Ref<Str>>>,
}

impl<'p> Vm<'p> {
    pub fn new(program: &'p Program, limits: &Limits) -> Self {
        let fuel = limits.fuel.min(FUEL_SLICE as u64);
        Self {
            fuel: fuel as i64,
            spare_fuel: limits.fuel - fuel,
            limits: *limits,
            memory_baseline: None,
            program,
            machine: Machine::new(program),
            classes: Classes::default(),
            handling: Handling::default(),
            output: String::with_capacity(2048),
            open: None,
            exercised: FeatureSet::EMPTY,
            hidden_calls: 0,
            read_for_effects: FxHashSet::default(),
            in_repr: Vec::new(),
            ascii_strings: Vec::new(),
        }
    }

    /// Frees all that the program made, and says if that abandoned a generator in a `try`.
    pub fn free_values(&mut self) -> Option<Open> {
        self.clear_machine();
        self.handling = Handling::default();
        break_cycles();
        take_abandoned()
    }

    /// Pays for work that takes about as long as this many instructions.
    #[inline(always)]
    pub fn spend(&mut self, fuel: usize) -> Result<()> {
        self.fuel -= fuel.min(1 << 60) as i64;
        if self.fuel < 0 { self.refuel() } else { Ok(()) }
    }

    /// As [`Vm::spend`], where the run cannot be stopped. The next payment settles it.
    #[inline(always)]
    pub fn owe(&mut self, fuel: usize) {
        self.fuel -= fuel as i64;
    }

    #[cold]
    fn refuel(&mut self) -> Result<()> {
        let debt = std::mem::take(&mut self.fuel).unsigned_abs();
        let left = std::mem::take(&mut self.spare_fuel).checked_sub(debt);
        let left = left.ok_or_else(|| Error::limit(Limit::Fuel))?;
        self.fuel = left.min(FUEL_SLICE as u64) as i64;
        self.spare_fuel = left - self.fuel as u64;

        let size = memory_stats::memory_stats().map_or(0, |stats| stats.physical_mem);
        if size.saturating_sub(*self.memory_baseline.get_or_insert(size)) > self.limits.memory {
            return Err(Error::limit(Limit::Memory));
        }
        Ok(())
    }

    /// Pays for making an object of this many bytes, before it is made.
    #[inline]
    pub fn reserve(&mut self, bytes: usize) -> Result<()> {
        self.check_size(bytes)?;
        self.spend(bytes / BYTES_PER_FUEL)
    }

    /// Stops the run if one object of this many bytes would be too large.
    #[inline]
    pub fn check_size(&self, bytes: usize) -> Result<()> {
        // Room is left for the copy that is made when the object grows or is used.
        if bytes > self.limits.memory / 4 { Err(Error::limit(Limit::Memory)) } else { Ok(()) }
    }

    /// As [`Vm::reserve`], for a container of this many values.
    #[inline]
    pub fn reserve_values(&mut self, count: usize) -> Result<()> {
        self.reserve(count.saturating_mul(size_of::<Value>()))
    }

    /// Notes that the run has touched open behaviour. It goes on as CPython would, more or less.
    #[cold]
    pub fn open(&mut self, reason: &'static str) {
        self.open.get_or_insert(Open { reason, settled_output: self.output.len() });
    }

    #[inline]
    pub fn exercise(&mut self, feature: Feature) {
        self.exercised.insert(feature);
    }

    /// Runs an operation for which Python does not say which special methods it calls, or when.
    #[inline]
    pub fn with_hidden_calls<T>(&mut self, operation: impl FnOnce(&mut Self) -> T) -> T {
        self.hidden_calls += 1;
        let result = operation(self);
        self.hidden_calls -= 1;
        result
    }

    #[inline]
    pub fn write_output(&mut self, text: &str) -> Result<()> {
        if self.hidden_calls > 0 {
            self.open(open::HIDDEN_CALLS);
        }
        if self.output.len() + text.len() > self.limits.output {
            return Err(Error::limit(Limit::Output));
        }
        self.output.push_str(text);
        Ok(())
    }

    /// As [`Vm::char_value`], if that has been made already.
    #[inline(always)]
    pub fn shared_char(&self, ascii: u8) -> Option<Value> {
        self.ascii_strings.get(usize::from(ascii))?.clone().map(Value::Str)
    }

    /// A string of one character. Those in ASCII are shared.
    #[inline]
    pub fn char_value(&mut self, character: char) -> Value {
        let make = || Ref::new(Str::counted((&*character.encode_utf8(&mut [0; 4])).into(), 1));
        if !character.is_ascii() {
            return Value::Str(make());
        }
        if self.ascii_strings.is_empty() {
            self.ascii_strings.resize(128, None);
        }
        Value::Str(self.ascii_strings[character as usize].get_or_insert_with(make).clone())
    }
}

/// Even after a panic, no value may outlive the program whose code it points into.
impl Drop for Vm<'_> {
    fn drop(&mut self) {
        self.free_values();
    }
}
