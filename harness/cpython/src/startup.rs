//! Brings up the interpreter that this crate was built against, untouched by the environment.

use std::ffi::{CStr, CString};
use std::mem::MaybeUninit;
use std::sync::LazyLock;

use pyo3::ffi;
use pyparity_engine::{EngineError, Identity};

/// The `python` that was built against. CPython finds its standard library from this path.
pub const EXECUTABLE: &str = env!("PYPARITY_PYTHON");

/// Recursion through built-ins such as `sorted` takes megabytes before CPython stops it.
pub const STACK_BYTES: usize = 64 << 20;

/// The version of the libpython that is really loaded, such as `3.12.4`.
pub fn version() -> String {
    static VERSION: LazyLock<String> = LazyLock::new(|| {
        // SAFETY: this may be called before the interpreter is up, and gives a static C string.
        let text = unsafe { CStr::from_ptr(ffi::Py_GetVersion()) }.to_string_lossy();
        text.split(' ').next().unwrap_or_default().into()
    });
    VERSION.clone()
}

pub fn identity() -> Identity {
    Identity::new("CPython", version())
}

/// Starts CPython and leaves the GIL released. One thread at a time may call this.
pub fn initialize() -> Result<(), EngineError> {
    let executable = CString::new(EXECUTABLE).unwrap_or_default();
    // SAFETY: this is the sequence that CPython documents for embedding. Each structure is filled
    // by its `Init` function before it is read, and the configuration copies the strings.
    unsafe {
        if ffi::Py_IsInitialized() != 0 {
            return Ok(());
        }
        let mut early = MaybeUninit::uninit();
        ffi::PyPreConfig_InitIsolatedConfig(early.as_mut_ptr());
        early.assume_init_mut().utf8_mode = 1;
        check(ffi::Py_PreInitialize(early.as_ptr()))?;

        // An isolated configuration ignores PYTHON* variables and installs no signal handlers.
        let mut config = MaybeUninit::uninit();
        ffi::PyConfig_InitIsolatedConfig(config.as_mut_ptr());
        let config = config.as_mut_ptr();
        (*config).site_import = 0;
        (*config).write_bytecode = 0;
        (*config).use_hash_seed = 1;
        (*config).hash_seed = 0;
        let name = &raw mut (*config).program_name;
        let result = check(ffi::PyConfig_SetBytesString(config, name, executable.as_ptr()))
            .and_then(|()| check(ffi::Py_InitializeFromConfig(config)));
        ffi::PyConfig_Clear(config);
        result?;
        ffi::PyEval_SaveThread();
    }
    Ok(())
}

fn check(status: ffi::PyStatus) -> Result<(), EngineError> {
    if status.err_msg.is_null() {
        return Ok(());
    }
    // SAFETY: a status's message is a static C string.
    let message = unsafe { CStr::from_ptr(status.err_msg) }.to_string_lossy();
    Err(EngineError(format!(
        "CPython did not start: {message}. pyparity was built against {EXECUTABLE}; \
         if that has moved or gone, build pyparity again."
    )))
}
