//! Runs one program at a time on the embedded interpreter, each as if it were the first.

use std::ffi::{CStr, CString};

use pyo3::exceptions::PySyntaxError;
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyString};
use pyo3::{ffi, intern};
use pyparity_engine::{Ending, EngineError, Limit, Outcome};
use pyparity_syntax::Feature;

use crate::{capture, startup};

const PRELUDE: &CStr = ffi::c_str!(include_str!("prelude.py"));
/// A finalizer may make more garbage, but not for ever.
const MOST_COLLECTIONS: usize = 8;

#[derive(Clone)]
pub struct Options {
    pub output_limit: usize,
    /// The file that tracebacks name. Without one, an exception is reported in one line.
    pub traceback_file: Option<String>,
}

pub struct Interpreter<'py> {
    prelude: Bound<'py, PyDict>,
    builtins: Bound<'py, PyDict>,
}

impl<'py> Interpreter<'py> {
    /// Starts CPython and lends it to `body`, on a thread that has a large stack.
    pub fn with<T>(body: impl FnOnce(&Interpreter<'_>) -> T) -> Result<T, EngineError> {
        startup::initialize()?;
        Python::attach(|py| match Interpreter::new(py) {
            Ok(interpreter) => Ok(body(&interpreter)),
            Err(error) => Err(EngineError(format!("cannot prepare CPython: {error}"))),
        })
    }

    fn new(py: Python<'py>) -> PyResult<Self> {
        let prelude = PyDict::new(py);
        py.run(PRELUDE, Some(&prelude), None)?;
        let globals = Feature::ALL.iter().filter_map(|it| Feature::global(it.name()));
        let names: Vec<_> = globals.map(Feature::name).collect();
        let write = wrap_pyfunction!(capture::write, py)?;
        let builtins = prelude.as_any().get_item("prepare")?.call1((write, names))?.cast_into()?;
        // From here on, a collection looks only at what programs have made.
        py.import("gc")?.call_method0("freeze")?;
        Ok(Self { prelude, builtins })
    }

    pub fn run(&self, source: &str, options: &Options) -> Outcome {
        let namespace = PyDict::new(self.builtins.py());
        let (result, printed) =
            capture::capture(options.output_limit, || self.execute(source, &namespace, options));
        let outcome = match (result, printed) {
            (_, Err(output)) => Outcome::new(output, Ending::Limit(Limit::Output)),
            (Ok(()), Ok(output)) => Outcome::new(output, Ending::Normal),
            (Err(error), Ok(output)) => Outcome::new(output, self.ending(error, source, options)),
        };
        // Finalizers run now, while nothing is captured, and not during the next program.
        namespace.clear();
        // SAFETY: `'py` shows that this thread holds the GIL.
        (0..MOST_COLLECTIONS).find(|_| unsafe { ffi::PyGC_Collect() } == 0);
        outcome
    }

    fn execute(
        &self,
        source: &str,
        namespace: &Bound<'py, PyDict>,
        options: &Options,
    ) -> PyResult<()> {
        let py = namespace.py();
        namespace.set_item(intern!(py, "__name__"), intern!(py, "__main__"))?;
        namespace.set_item(intern!(py, "__builtins__"), self.builtins.copy()?)?;
        let source = CString::new(source)
            .map_err(|_| PySyntaxError::new_err("source code cannot contain null bytes"))?;
        let file = CString::new(options.traceback_file.as_deref().unwrap_or("program.py"))?;
        // SAFETY: `py` shows that this thread holds the GIL. The arguments outlive the calls, each
        // of which gives a new reference or sets an exception.
        unsafe {
            let code = ffi::Py_CompileString(source.as_ptr(), file.as_ptr(), ffi::Py_file_input);
            let code = Bound::from_owned_ptr_or_err(py, code)?;
            let result =
                ffi::PyEval_EvalCode(code.as_ptr(), namespace.as_ptr(), namespace.as_ptr());
            Bound::from_owned_ptr_or_err(py, result).map(drop)
        }
    }

    fn ending(&self, error: PyErr, source: &str, options: &Options) -> Ending {
        let py = self.prelude.py();
        let class = error.get_type(py).name().map(|it| it.to_string()).unwrap_or_default();
        let error = error.into_value(py);
        let helper = |name| self.prelude.as_any().get_item(name);
        let report = match &options.traceback_file {
            Some(file) => helper("traceback").and_then(|it| it.call1((error, file, source))),
            None => helper("summary").and_then(|it| it.call1((error,))),
        };
        // Out of memory, even a report may be too much.
        let report = report.ok().and_then(|it| it.cast_into::<PyString>().ok());
        let report = report.map_or(class.clone(), |it| it.to_string_lossy().trim_end().into());
        Ending::Exception { class, report }
    }
}
