//! Small definitions that pieces share. Each is written once in a program, ahead of its first use.

use std::sync::LazyLock;

use pyparity_syntax::{Admitted, Block, Expr, FeatureSet, Tier, admit};

use crate::Maker;
use crate::node::name;

macro_rules! helpers {
    ($($(#[$doc:meta])* $variant:ident $name:literal $source:literal)*) => {
        #[derive(Clone, Copy)]
        pub enum Helper { $($(#[$doc])* $variant),* }

        const SOURCES: &[(&str, &str)] = &[$(($name, $source)),*];
    };
}

helpers! {
    /// Shows when, and how often, a value is evaluated.
    Trace "trace" "
def trace(mark, value):
    print(mark)
    return value
"
    /// Costs CPython half of what a `try` statement does.
    Attempt "attempt" "
def attempt(action):
    try:
        print(action())
    except Exception as error:
        print(type(error).__name__)
"
    /// Attempts an operation on each value of a row, and prints the results together.
    Each "each" "
def each(action, values):
    results = []
    for value in values:
        try:
            results.append(action(value))
        except Exception as error:
            results.append(type(error).__name__)
    print(results)
"
    Manager "Manager" "
class Manager:
    def __init__(self, mark, answer=None, fail=''):
        self.mark, self.answer, self.fail = mark, answer, fail
    def __enter__(self):
        print('enter', self.mark)
        assert self.fail != 'enter'
        return self.mark
    def __exit__(self, kind, error, traceback):
        print('exit', self.mark, kind and kind.__name__, error is None)
        assert self.fail != 'exit'
        return self.answer
"
    /// Makes a method that announces itself, at a third of the cost of a `def`.
    Announce "announce" "
def announce(label, answer):
    def method(*values):
        print(label, *values)
        return answer
    return method
"
    /// The `__repr__` of generated classes.
    Named "named" "
def named(self):
    return type(self).__name__
"
    /// Shows how far an iterable has been read.
    Watch "watch" "
def watch(items):
    return map(lambda item: print('next', item) or item, items)
"
    /// Makes a decorator that shows when it is applied, and changes nothing.
    Note "note" "
def note(mark):
    print('make', mark)
    return lambda target: print('apply', mark) or target
"
    /// Makes a decorator that shows in the result.
    Wrap "wrap" "
def wrap(mark):
    return lambda target: lambda *values, **named: (mark, target(*values, **named))
"
    Point "Point" "
class Point:
    __match_args__ = 'x', 'y'
    one = 1
    def __init__(self, x, y):
        self.x, self.y = x, y
    def __repr__(self):
        return 'Point'
"
    /// Shows the exceptions behind an exception.
    Chain "chain" "
def chain(error, depth=3):
    return error and depth and (type(error).__name__, error.__suppress_context__,
        chain(error.__cause__, depth - 1), chain(error.__context__, depth - 1))
"
}

static DEFINITIONS: LazyLock<Vec<Admitted>> = LazyLock::new(|| {
    let full = FeatureSet::up_to(Tier::Full);
    SOURCES.iter().map(|(_, source)| admit(source, &full).expect("helpers are in `full`")).collect()
});

/// Which helpers the program has, and which the current piece is the first to use.
#[derive(Default)]
pub struct Helpers {
    written: u32,
    wanted: u32,
}

impl Helpers {
    /// Writes the definitions that the piece lacks, if it is kept.
    pub fn finish_piece(&mut self, kept: bool, program: &mut Block) {
        let missing = std::mem::take(&mut self.wanted) & !self.written;
        if kept {
            self.written |= missing;
            for index in (0..SOURCES.len()).filter(|index| missing >> index & 1 == 1) {
                program.extend_from_slice(&DEFINITIONS[index].module.body);
            }
        }
    }
}

impl Maker {
    /// The name of a helper, if the subset has all that it needs.
    pub fn helper(&mut self, helper: Helper) -> Option<Expr> {
        let index = helper as usize;
        DEFINITIONS[index].features.is_subset(&self.features).then(|| {
            self.helpers.wanted |= 1 << index;
            name(SOURCES[index].0)
        })
    }
}
