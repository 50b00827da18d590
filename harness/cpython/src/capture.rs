//! Stands in for `sys.stdout`, so that the real `print` writes into a buffer.

use std::cell::RefCell;

use pyo3::exceptions::PyKeyboardInterrupt;
use pyo3::prelude::*;

struct Capture {
    output: Vec<u8>,
    limit: usize,
    overflowed: bool,
}

thread_local! {
    /// Between programs there is none, and what a late finalizer prints is dropped.
    static CAPTURE: RefCell<Option<Capture>> = const { RefCell::new(None) };
}

/// Gives what was printed during `run`, or as an error the first `limit` bytes of it.
pub fn capture<T>(limit: usize, run: impl FnOnce() -> T) -> (T, Result<Vec<u8>, Vec<u8>>) {
    CAPTURE.set(Some(Capture { output: Vec::with_capacity(1024), limit, overflowed: false }));
    let result = run();
    let printed = match CAPTURE.take() {
        Some(Capture { output, overflowed: true, .. }) => Err(output),
        capture => Ok(capture.map(|it| it.output).unwrap_or_default()),
    };
    (result, printed)
}

#[pyfunction]
#[pyo3(signature = (text, /))]
pub fn write(text: &str) -> PyResult<()> {
    CAPTURE.with_borrow_mut(|capture| {
        let Some(capture) = capture else { return Ok(()) };
        let room = capture.limit - capture.output.len();
        capture.output.extend_from_slice(&text.as_bytes()[..text.len().min(room)]);
        capture.overflowed |= text.len() > room;
        // No subset can name this class, so only a handler for everything stops it.
        if capture.overflowed { Err(PyKeyboardInterrupt::new_err(())) } else { Ok(()) }
    })
}
