//! Names that mean something in CPython 3.10 to 3.15 and that no subset has.
//!
//! Admission refuses them where the text shows them. A run that reaches one some other way is not
//! to be compared.

use std::sync::LazyLock;

use rustc_hash::FxHashSet;

use crate::{Feature, Kind};

/// Built-ins, and what CPython puts in the namespace of a module or a class.
const GLOBALS: &str = "
    aiter anext breakpoint bytearray bytes compile complex copyright credits dir eval exec exit
    frozendict globals help id input license locals memoryview open quit sentinel vars Ellipsis
    BaseExceptionGroup BlockingIOError BrokenPipeError BufferError BytesWarning ChildProcessError
    ConnectionAbortedError ConnectionError ConnectionRefusedError ConnectionResetError
    DeprecationWarning EncodingWarning EnvironmentError ExceptionGroup FileExistsError
    FileNotFoundError FutureWarning IOError ImportCycleError ImportWarning IndentationError
    InterruptedError IsADirectoryError KeyboardInterrupt ModuleNotFoundError NotADirectoryError
    OSError PendingDeprecationWarning PermissionError ProcessLookupError PythonFinalizationError
    ReferenceError ResourceWarning RuntimeWarning StopAsyncIteration SyntaxError SyntaxWarning
    SystemError SystemExit TabError TimeoutError UnicodeDecodeError UnicodeEncodeError UnicodeError
    UnicodeTranslateError UnicodeWarning UserWarning Warning WindowsError _IncompleteInputError
    __annotate__ __annotations__ __build_class__ __builtins__ __cached__ __classdict__
    __conditional_annotations__ __debug__ __doc__ __file__ __firstlineno__ __import__
    __lazy_import__ __loader__ __module__ __package__ __qualname__ __spec__ __warningregistry__";

/// Of the built-in values that programs can make.
const ATTRIBUTES: &str = "
    add_note encode fdel fget from_bytes from_number fset mapping mro msg name name_from obj path
    to_bytes with_traceback";

/// Of generators, tracebacks, frames and code.
const INTROSPECTION: &str = "
    gi_code gi_frame gi_running gi_state gi_suspended gi_yieldfrom
    tb_frame tb_lasti tb_lineno tb_next
    f_back f_builtins f_code f_generator f_globals f_lasti f_lineno f_locals f_trace f_trace_lines
    f_trace_opcodes
    co_argcount co_branches co_cellvars co_code co_consts co_exceptiontable co_filename
    co_firstlineno co_flags co_freevars co_kwonlyargcount co_lines co_linetable co_lnotab co_name
    co_names co_nlocals co_positions co_posonlyargcount co_qualname co_stacksize co_varnames";

macro_rules! is_among {
    ($name:expr, $words:expr) => {{
        static SET: LazyLock<FxHashSet<&str>> =
            LazyLock::new(|| $words.split_whitespace().collect());
        SET.contains($name)
    }};
}

/// Whether CPython may find a global of this name that the program has not bound.
pub fn is_global(name: &str) -> bool {
    is_among!(name, GLOBALS)
}

/// Whether CPython may find an attribute of this name that the program has not defined.
pub fn is_attribute(name: &str) -> bool {
    if is_dunder(name) {
        let is_special = Feature::named(name).is_some_and(|it| it.kind() == Kind::Special);
        return !is_special && Feature::members_named(name).is_empty();
    }
    is_among!(name, ATTRIBUTES) || is_introspection(name)
}

/// Whether the attribute leads to frames or code, and so out of the program.
pub(crate) fn is_introspection(name: &str) -> bool {
    is_among!(name, INTROSPECTION)
}

pub fn is_dunder(name: &str) -> bool {
    name.len() > 4 && name.starts_with("__") && name.ends_with("__")
}
