//! The instruction set.

use pyparity_syntax::{BinaryOp, CompareOp, Conversion, UnaryOp};

use super::{Code, Operand};

/// A binary operator, as in `a + b` or as in `a += b`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Operation {
    pub op: BinaryOp,
    pub in_place: bool,
}

/// One instruction. Each is described as `before -- after`, with the top of the stack on the right.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Op {
    /// `-- value`. An unbound global falls back to the built-ins.
    Load(Operand),
    /// `value --`
    Store(Operand),
    /// `--`, as `del` does: it raises if the variable is unbound.
    Delete(Operand),
    /// `--`. Unbinds the variable, whether it is bound or not.
    Clear(Operand),
    /// `-- value`, for a name that a class body binds: the local if it is bound, else the global.
    LoadInClass { slot: u32, global: Operand },

    /// `--`. Wraps what a local holds, perhaps nothing, in a new cell.
    MakeCell(u32),
    /// `--`. Copies the function's captured cells into the locals from this slot on.
    LoadCaptures(u32),
    /// `-- value`, from the cell in a local. `captured` says that it is an enclosing function's.
    LoadCell { slot: u32, captured: bool },
    /// `value --`
    StoreCell(u32),
    /// `--`
    DeleteCell { slot: u32, captured: bool },

    /// `value --`
    Pop,
    /// `-- copy` of the value that has this many above it: `Copy(0)` duplicates the top.
    Copy(u32),
    /// `--`. Exchanges the top with the value that has this many above it.
    Swap(u32),

    /// `operand -- result`
    Unary(UnaryOp),
    /// `left right -- result`
    Binary(Operation),
    /// `left right -- result`
    Compare(CompareOp),

    /// `--`
    Jump(u32),
    /// `condition --`. Jumps if the condition's truth is `when`.
    Branch { when: bool, target: u32 },
    /// `iterable -- iterator`
    GetIter,
    /// `iterator -- iterator item`, and jumps. When it is used up, `iterator --`, and falls through.
    /// So it stands at the foot of its loop, and a round takes one jump.
    ForNext { target: u32 },

    /// `items… -- tuple`
    BuildTuple(u32),
    /// `items… -- list`
    BuildList(u32),
    /// `items… -- set`
    BuildSet(u32),
    /// `(key value)… -- dict`, of this many pairs.
    BuildDict(u32),
    /// `lower upper step -- slice`, with `None` for a missing part.
    BuildSlice,
    /// `item --`. Adds to the list or set that then has this many values above it.
    Append(u32),
    /// `key value --`. Adds to the dict that then has this many values above it.
    Insert(u32),
    /// `container source -- container`, for `*source` in a list or set and `**source` in a dict.
    Extend,
    /// `dict mapping -- dict`, for `**mapping` in a call, where a repeated key is an error.
    MergeKeywords,
    /// `list -- tuple`
    ListToTuple,
    /// `iterable -- last … first`, exactly this many.
    Unpack(u32),
    /// `iterable -- last … list … first`, as for `a, *b, c = iterable`.
    UnpackStar { before: u32, after: u32 },
    /// `value [spec] -- string`
    Format { conversion: Option<Conversion>, has_spec: bool },
    /// `strings… -- string`
    BuildString(u32),

    /// `container index -- item`
    GetItem,
    /// `item container index --`
    SetItem,
    /// `container index --`
    DeleteItem,
    /// `owner -- value`
    GetAttribute { site: u32 },
    /// `value owner --`
    SetAttribute { site: u32 },
    /// `owner --`
    DeleteAttribute { site: u32 },

    /// `defaults… -- function`, with one default for each parameter that has one, in order.
    MakeFunction { code: u32 },
    /// `callee arguments… -- result`
    Call(u32),
    /// `owner -- callee receiver`, for a call marked as a method's.
    GetMethod { site: u32 },
    /// `callee receiver arguments… -- result`
    CallMethod(u32),
    /// `callee [receiver] arguments… -- result`. `count` has the keyword arguments, which come
    /// last, but not the receiver.
    CallKeywords { method: bool, count: u32, keywords: u32 },
    /// `callee iterable [dict] -- result`
    CallUnpacked { has_keywords: bool },
    /// `callee -- result`, for `super()` in a method: the slots of the `__class__` cell and of the
    /// first parameter, which may be a cell too. Any other callee is called with no arguments.
    CallSuper { class: u32, receiver: u32 },
    /// `result --`. Whatever else is on the stack is dropped.
    Return,
    /// `bases -- class`, from a tuple and the frame's [`Code::attributes`]. A class body is a
    /// function that is given its bases and returns the class.
    MakeClass,

    /// `--`. Returns a generator that goes on from here. It follows a generator's cell set-up.
    MakeGenerator,
    /// `value -- sent`
    Yield,
    /// `iterator None -- result`
    YieldFrom,

    /// `exception --`, a class or an instance.
    Raise,
    /// `exception cause --`
    RaiseFrom,
    /// `--`. A bare `raise`.
    RaiseHandled,
    /// `exception --`. Lets a caught exception go on its way, unchanged.
    Propagate,
    /// `exception -- previous exception`. Makes it the exception being handled.
    EnterHandler,
    /// `previous --`. Must run on every way out of a handler, `return` and exceptions too.
    LeaveHandler,
    /// `exception classes -- exception bool`
    MatchException,
    /// `manager -- exit entered`, where `exit` is the bound `__exit__`.
    EnterContext,
    /// `exception -- class exception traceback`, the arguments for `__exit__`.
    DescribeException,

    /// `subject -- bool`: whether it is a sequence of this length, or at least this length.
    MatchSequence { length: u32, at_least: bool },
    /// `subject -- bool`: whether it is a mapping with at least this many entries.
    MatchMapping { length: u32 },
    /// `mapping keys -- values`, both tuples, or `None` if a key is missing.
    MatchKeys,
    /// `mapping keys -- dict` of the other entries.
    WithoutKeys,
    /// `subject class -- attributes`, a tuple, or `None` if there is no match.
    MatchClass { positional: u32, keywords: u32 },

    /// `--`. Notes that CPython's versions disagree on what follows.
    VersionDependent,
    /// `value -- value`. Notes the same, if the value is an instance of one of the program's classes.
    VersionDependentForInstance,
    /// `value -- watched`, where CPython's versions make the value's text at different times.
    Watch,
    /// `--`. Puts back the watched value that has this many above it. If its text may have changed
    /// meanwhile, it notes that the versions disagree.
    Unwatch(u32),
}

impl Op {
    /// How many values the op needs on the stack, and how many it leaves in their place. For
    /// [`Op::ForNext`] that is when it jumps; when it falls through it leaves none.
    #[inline]
    pub fn stack_effect(self, codes: &[Code]) -> (u32, u32) {
        use Op::*;
        match self {
            Delete(_) | Clear(_) | MakeCell(_) | LoadCaptures(_) | DeleteCell { .. } | Jump(_) => {
                (0, 0)
            }
            MakeGenerator | RaiseHandled | VersionDependent => (0, 0),
            Load(_) | LoadInClass { .. } | LoadCell { .. } => (0, 1),
            Store(_) | StoreCell(_) | Pop | Branch { .. } | DeleteAttribute { .. } => (1, 0),
            Return | Raise | Propagate | LeaveHandler => (1, 0),
            Unary(_) | GetIter | ListToTuple | GetAttribute { .. } | CallSuper { .. } => (1, 1),
            MakeClass | Yield | MatchSequence { .. } | MatchMapping { .. } => (1, 1),
            VersionDependentForInstance | Watch => (1, 1),
            ForNext { .. } | GetMethod { .. } | EnterHandler | EnterContext => (1, 2),
            DescribeException => (1, 3),
            DeleteItem | SetAttribute { .. } | RaiseFrom => (2, 0),
            Binary(_) | Compare(_) | Extend | MergeKeywords | GetItem | YieldFrom => (2, 1),
            MatchKeys | WithoutKeys | MatchClass { .. } => (2, 1),
            MatchException => (2, 2),
            SetItem => (3, 0),
            BuildSlice => (3, 1),
            Copy(above) => (above + 1, above + 2),
            Swap(above) | Unwatch(above) => (above + 1, above + 1),
            Append(above) => (above + 2, above + 1),
            Insert(above) => (above + 3, above + 1),
            BuildTuple(count) | BuildList(count) | BuildSet(count) | BuildString(count) => {
                (count, 1)
            }
            BuildDict(pairs) => (2 * pairs, 1),
            Unpack(count) => (1, count),
            UnpackStar { before, after } => (1, before + 1 + after),
            Format { has_spec, .. } => (1 + u32::from(has_spec), 1),
            Call(count) => (count + 1, 1),
            CallMethod(count) => (count + 2, 1),
            CallKeywords { method, count, .. } => (count + 1 + u32::from(method), 1),
            CallUnpacked { has_keywords } => (2 + u32::from(has_keywords), 1),
            MakeFunction { code } => {
                let parameters = codes[code as usize].parameters.iter();
                (parameters.filter(|parameter| parameter.has_default).count() as u32, 1)
            }
        }
    }

    /// Where the op may jump.
    pub fn target_mut(&mut self) -> Option<&mut u32> {
        match self {
            Op::Jump(target) | Op::Branch { target, .. } | Op::ForNext { target } => Some(target),
            _ => None,
        }
    }
}
