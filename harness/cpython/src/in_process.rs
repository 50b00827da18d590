//! CPython in this process.

use std::sync::LazyLock;
use std::sync::mpsc::{self, Sender};
use std::thread;
use std::time::Duration;

use pyparity_engine::{Engine, EngineError, Identity, Limits, Outcome, PROMPTLY};

use crate::interpreter::{Interpreter, Options};
use crate::startup;

type Request = (String, Options, Sender<Result<Outcome, EngineError>>);

/// A thread of its own gives CPython enough stack, and lets callers take turns.
static REQUESTS: LazyLock<Sender<Request>> = LazyLock::new(|| {
    let (sender, requests) = mpsc::channel::<Request>();
    let serve = move || {
        let served = Interpreter::with(|interpreter| {
            for (source, options, reply) in &requests {
                let started = processor_time();
                let mut outcome = interpreter.run(&source, &options);
                outcome.slow = processor_time() - started > PROMPTLY;
                _ = reply.send(Ok(outcome));
            }
        });
        if let Err(EngineError(message)) = served {
            for (_, _, reply) in &requests {
                _ = reply.send(Err(EngineError(message.clone())));
            }
        }
    };
    // If there is no thread, requests find the channel closed.
    _ = thread::Builder::new().name("cpython".into()).stack_size(startup::STACK_BYTES).spawn(serve);
    sender
});

/// The time that this thread has spent running.
fn processor_time() -> Duration {
    let mut time = libc::timespec { tv_sec: 0, tv_nsec: 0 };
    // SAFETY: `time` outlives the call.
    unsafe { libc::clock_gettime(libc::CLOCK_THREAD_CPUTIME_ID, &mut time) };
    Duration::new(time.tv_sec as u64, time.tv_nsec as u32)
}

/// Runs programs in this process, where a fuzzer's own limits can watch them.
///
/// Only output is capped: nothing can stop a program that hangs or eats memory. Give it programs
/// that are known to end, and use a [`Worker`](crate::Worker) for others.
pub struct InProcess {
    options: Options,
}

impl InProcess {
    pub fn new() -> Self {
        Self { options: Options { output_limit: Limits::default().output, traceback_file: None } }
    }
}

impl Default for InProcess {
    fn default() -> Self {
        Self::new()
    }
}

impl Engine for InProcess {
    fn identity(&self) -> Identity {
        startup::identity()
    }

    fn run(&mut self, source: &str) -> Result<Outcome, EngineError> {
        let (reply, outcome) = mpsc::channel();
        _ = REQUESTS.send((source.into(), self.options.clone(), reply));
        outcome.recv().map_err(|_| EngineError("the thread that runs CPython has ended".into()))?
    }
}
