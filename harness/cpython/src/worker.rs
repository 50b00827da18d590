//! CPython in a child process: this same executable, started again with a hidden argument.

use std::fs::File;
use std::io;
use std::os::fd::AsFd;
use std::time::Duration;

use pyparity_engine::{Engine, EngineError, Identity, Launch, Limits, Outcome, Session, serve};

use crate::interpreter::{Interpreter, Options};
use crate::startup;

/// Followed by the output limit, and by the file that tracebacks name if they are wanted.
const WORKER_ARGUMENT: &str = "--pyparity-cpython-worker";
/// Unlike the executable's path, this still works after a rebuild has replaced the file.
const THIS_EXECUTABLE: &str = "/proc/self/exe";
const PROGRAMS_PER_PROCESS: usize = 50_000;

/// Runs programs in a process of its own, within [`Limits`].
pub struct Worker {
    session: Session,
    limits: Limits,
    traceback_file: Option<String>,
}

impl Worker {
    /// The process starts when it is first needed.
    pub fn new() -> Self {
        Self::configured(Limits::default(), None)
    }

    #[must_use]
    pub fn with_limits(self, limits: Limits) -> Self {
        Self::configured(limits, self.traceback_file)
    }

    /// Reports an exception as `python file_name` would, and not in one line.
    #[must_use]
    pub fn with_tracebacks(self, file_name: impl Into<String>) -> Self {
        Self::configured(self.limits, Some(file_name.into()))
    }

    /// Starts the process now, so that it boots while the caller works.
    pub fn started(mut self) -> Result<Self, EngineError> {
        self.session.start().map(|()| self)
    }

    fn configured(limits: Limits, traceback_file: Option<String>) -> Self {
        let words = [THIS_EXECUTABLE.into(), WORKER_ARGUMENT.into(), limits.output.to_string()];
        let words = words.into_iter().chain(traceback_file.clone()).collect();
        let mut launch = Launch::new(startup::identity(), words);
        launch.limits = limits;
        // Programs cannot reach files, so they need no scratch directory.
        launch.directory = Some(".".into());
        launch.environment.clear();
        launch.reporting.unsupported.clear();
        let session = Session::new(launch).restarting_after(PROGRAMS_PER_PROCESS);
        Self { session, limits, traceback_file }
    }
}

impl Default for Worker {
    fn default() -> Self {
        Self::new()
    }
}

impl Engine for Worker {
    fn identity(&self) -> Identity {
        self.session.identity()
    }

    fn run(&mut self, source: &str) -> Result<Outcome, EngineError> {
        self.session.run(source)
    }

    fn run_batch(&mut self, sources: &[&str]) -> Result<Vec<Outcome>, EngineError> {
        self.session.run_batch(sources)
    }

    fn run_fresh(&mut self, source: &str) -> Result<Outcome, EngineError> {
        self.session.run_fresh(source)
    }

    fn set_time_limit(&mut self, limit: Option<Duration>) {
        self.session.set_time_limit(limit);
    }
}

/// Runs before `main`, so that any executable with this crate in it can be a worker: a test's, or
/// a library user's, whose `main` knows nothing of the hidden argument.
// SAFETY: the section holds pointers to C functions. The standard library has read the arguments
// by then, in an entry of higher priority, and needs nothing else from `main`.
#[unsafe(link_section = ".init_array")]
#[used]
static BEFORE_MAIN: extern "C" fn() = become_worker_if_asked;

extern "C" fn become_worker_if_asked() {
    let mut arguments = std::env::args_os().skip(1).map(|it| it.to_string_lossy().into_owned());
    if arguments.next().as_deref() != Some(WORKER_ARGUMENT) {
        return;
    }
    let output_limit = arguments.next().and_then(|it| it.parse().ok());
    let options = Options {
        output_limit: output_limit.unwrap_or(Limits::default().output),
        traceback_file: arguments.next(),
    };
    tune_process();
    let error = match Interpreter::with(|interpreter| answer_requests(interpreter, &options)) {
        Ok(result) => result.err().map(|it| it.to_string()),
        Err(error) => Some(error.to_string()),
    };
    if let Some(error) = &error {
        eprintln!("{error}");
    }
    std::process::exit(error.is_some().into());
}

fn answer_requests(interpreter: &Interpreter<'_>, options: &Options) -> io::Result<()> {
    // Rust's own stdout would split each write at its last line end.
    let replies = File::from(io::stdout().as_fd().try_clone_to_owned()?);
    serve(&startup::version(), io::stdin().lock(), replies, |it| interpreter.run(it, options))
}

/// Names the process, gives its main thread a large stack, and keeps freed memory for reuse.
fn tune_process() {
    let mut stack = libc::rlimit { rlim_cur: 0, rlim_max: 0 };
    // SAFETY: the pointers outlive the calls, and no other thread exists yet.
    unsafe {
        libc::prctl(libc::PR_SET_NAME, c"pyparity-worker".as_ptr());
        libc::getrlimit(libc::RLIMIT_STACK, &mut stack);
        stack.rlim_cur = stack.rlim_max.min(startup::STACK_BYTES as _);
        libc::setrlimit(libc::RLIMIT_STACK, &stack);
        libc::mallopt(libc::M_TRIM_THRESHOLD, 64 << 20);
        libc::mallopt(libc::M_MMAP_THRESHOLD, 4 << 20);
    }
}
