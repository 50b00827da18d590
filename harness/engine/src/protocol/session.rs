//! The client's end of the protocol: batches go to one process, which is replaced when it fails.

use std::fmt::Write;
use std::process::ExitStatus;
use std::time::Duration;

use memchr::memmem::Finder;

use super::{BUFFERED_VERSION, GREETING, Reply, VERSION, write_request};
use crate::process::{self, Event, Guardian, Input, Process};
use crate::{Ending, Engine, EngineError, Identity, Launch, Limit, Outcome, PROMPTLY};

const EXEC_DRIVER: &str = include_str!("exec_driver.py");
const TIME_TO_START: Duration = Duration::from_secs(30);
/// Interpreters never give some things back, such as interned names.
const PROGRAMS_PER_PROCESS: usize = 2_000;
/// Room beyond the output limit, for the ending and for a server that applies the limit itself.
const ENDING_BYTES: usize = 64 << 10;

/// Runs many programs in one process.
pub struct Session {
    /// Declared before the guardian, so that it is dropped first.
    server: Option<Server>,
    guardian: Guardian,
    launch: Launch,
    driver: Driver,
    mark: String,
    programs_per_process: usize,
    shorter_time: Option<Duration>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Driver {
    None,
    Exec,
    ExecFile,
}

struct Server {
    process: Process,
    /// Whether it holds replies back. Unknown until it has greeted.
    buffered: Option<bool>,
    programs: usize,
}

/// Why a server gave no more replies.
enum Failure {
    Exited(ExitStatus),
    Limit(Limit),
}

impl Session {
    /// For a command that speaks the protocol itself.
    pub fn new(launch: Launch) -> Self {
        Self::with_driver(launch, Driver::None)
    }

    /// For a command that runs a Python file, and has `exec` and `sys.stdin` of its own.
    pub fn exec(launch: Launch) -> Self {
        Self::with_driver(launch, Driver::Exec)
    }

    /// For a command that has `exec` but cannot read stdin: each batch is written into a file.
    pub fn exec_file(launch: Launch) -> Self {
        Self::with_driver(launch, Driver::ExecFile)
    }

    fn with_driver(launch: Launch, driver: Driver) -> Self {
        Self {
            server: None,
            guardian: Guardian::default(),
            launch,
            driver,
            mark: format!("#{:016x}#", fastrand::u64(..)),
            programs_per_process: PROGRAMS_PER_PROCESS,
            shorter_time: None,
        }
    }

    /// Replaces the process between batches once it has run this many programs.
    #[must_use]
    pub fn restarting_after(self, programs: usize) -> Self {
        Self { programs_per_process: programs, ..self }
    }

    /// Starts the process without waiting for it, so that it boots while the caller works.
    pub fn start(&mut self) -> Result<(), EngineError> {
        if self.driver != Driver::ExecFile {
            self.server = Some(self.take_server(&[])?);
        }
        Ok(())
    }

    fn take_server(&mut self, sources: &[&str]) -> Result<Server, EngineError> {
        let usable = |server: &Server| {
            server.programs < self.programs_per_process && self.driver != Driver::ExecFile
        };
        if let Some(server) = self.server.take().filter(usable) {
            return Ok(server);
        }
        let (file, input) = match self.driver {
            Driver::None => (None, Input::Piped),
            Driver::Exec => (Some(format!("{EXEC_DRIVER}\nserve()\n")), Input::Piped),
            Driver::ExecFile => (Some(self.batch_file(sources)), Input::Closed),
        };
        let process = self.guardian.start(&self.launch, file.as_deref(), input)?;
        Ok(Server { process, buffered: None, programs: 0 })
    }

    fn batch_file(&self, sources: &[&str]) -> String {
        let mut file = EXEC_DRIVER.to_owned();
        for &source in sources {
            // A JSON string is a Python string too.
            _ = writeln!(file, "run({}, '{}')", serde_json::Value::from(source), self.mark);
        }
        file
    }

    /// A server that has greeted and been given `sources`.
    fn submit(&mut self, sources: &[&str]) -> Result<Server, EngineError> {
        let mut kills = 0;
        let mut server = loop {
            let mut server = self.take_server(sources)?;
            match server.await_greeting(self.launch.limits.output)? {
                None => break server,
                Some(Failure::Exited(status)) if process::deserves_retry(status, &mut kills) => {}
                Some(failure) => return Err(self.not_started(server, &failure)),
            }
        };
        if self.driver != Driver::ExecFile {
            let mut requests = Vec::with_capacity(sources.iter().map(|it| it.len() + 32).sum());
            sources.iter().for_each(|source| write_request(&mut requests, source, &self.mark));
            server.process.send(requests);
        }
        server.programs += sources.len();
        server.process.restart_clock();
        Ok(server)
    }

    fn not_started(&self, server: Server, failure: &Failure) -> EngineError {
        let (mut stdout, stderr) = server.process.stop();
        stdout.truncate(2000);
        let how = match failure {
            Failure::Exited(status) => format!("ended ({status})"),
            Failure::Limit(limit) => format!("hit the {limit} limit"),
        };
        let said = String::from_utf8_lossy(&[stdout, stderr].concat()).into_owned();
        let name = &self.launch.identity.name;
        let message = format!("`{name}` {how} before it printed `{GREETING} {VERSION}`\n{said}");
        EngineError(message.trim_end().into())
    }

    /// Reads replies until there are `wanted` outcomes, or the server fails.
    fn collect(
        &self,
        process: &mut Process,
        outcomes: &mut Vec<Outcome>,
        wanted: usize,
    ) -> Result<Option<Failure>, EngineError> {
        let mark = Finder::new(&self.mark);
        let (time, output) = (self.launch.time_limit(self.shorter_time), self.launch.limits.output);
        let mut event = Event::Output;
        loop {
            let mut read = 0;
            while outcomes.len() < wanted
                && let Some(reply) = Reply::parse(&process.stdout[read..], &mark)
            {
                let mut outcome = reply.outcome(&self.launch.reporting).ok_or_else(|| {
                    let name = &self.launch.identity.name;
                    EngineError(format!("`{name}` replied with an ending that the protocol lacks"))
                })?;
                if outcome.output.len() > output {
                    outcome = Outcome::new(&outcome.output[..output], Ending::Limit(Limit::Output));
                }
                outcomes.push(outcome);
                read += reply.length;
            }
            if read > 0 {
                process.stdout.drain(..read);
                process.restart_clock();
            }
            match event {
                _ if outcomes.len() == wanted => return Ok(None),
                Event::Exited(status) => return Ok(Some(Failure::Exited(status))),
                Event::TimedOut if read == 0 => return Ok(Some(Failure::Limit(Limit::Time))),
                _ if process.stdout.len() > output.saturating_add(ENDING_BYTES) => {
                    return Ok(Some(Failure::Limit(Limit::Output)));
                }
                Event::Output | Event::TimedOut => event = process.next_event(time)?,
            }
        }
    }

    /// The outcome of the program on which a server failed.
    fn outcome_of(&self, server: Server, failure: &Failure) -> Outcome {
        let (mut stdout, stderr) = server.process.stop();
        stdout.truncate(self.launch.limits.output);
        let ending = match *failure {
            // An error that the driver cannot catch ends it as it would end a plain file.
            Failure::Exited(status) if self.driver != Driver::None && !status.success() => {
                return self.launch.reporting.read_exit(stdout, &stderr, status);
            }
            Failure::Exited(status) => self.launch.reporting.crash(&stderr, status),
            Failure::Limit(limit) => Ending::Limit(limit),
        };
        Outcome::new(stdout, ending)
    }
}

impl Server {
    /// Skips lines, such as a banner, up to the greeting.
    fn await_greeting(&mut self, output_limit: usize) -> Result<Option<Failure>, EngineError> {
        let mut skipped = 0;
        while self.buffered.is_none() {
            let event = self.process.next_event(TIME_TO_START)?;
            while let Some(length) = memchr::memchr(b'\n', &self.process.stdout[skipped..]) {
                let line = String::from_utf8_lossy(&self.process.stdout[skipped..][..length]);
                skipped += length + 1;
                let words: Vec<_> = line.split_whitespace().take(2).collect();
                if let [GREETING, version @ (VERSION | BUFFERED_VERSION)] = words[..] {
                    self.buffered = Some(version == BUFFERED_VERSION);
                    self.process.stdout.drain(..skipped);
                    return Ok(None);
                }
            }
            match event {
                Event::Exited(status) => return Ok(Some(Failure::Exited(status))),
                Event::TimedOut => return Ok(Some(Failure::Limit(Limit::Time))),
                Event::Output if self.process.stdout.len() > output_limit => {
                    return Ok(Some(Failure::Limit(Limit::Output)));
                }
                Event::Output => {}
            }
        }
        Ok(None)
    }
}

impl Engine for Session {
    fn identity(&self) -> Identity {
        self.launch.identity.clone()
    }

    fn run(&mut self, source: &str) -> Result<Outcome, EngineError> {
        Ok(self.run_batch(&[source])?.remove(0))
    }

    fn run_batch(&mut self, sources: &[&str]) -> Result<Vec<Outcome>, EngineError> {
        let mut outcomes = Vec::with_capacity(sources.len());
        // Held replies die with a server, so the program at fault is then sought one by one.
        let (mut one_by_one, mut kills) = (false, 0);
        while outcomes.len() < sources.len() {
            let first = outcomes.len();
            let wanted = if one_by_one { first + 1 } else { sources.len() };
            let mut server = self.submit(&sources[first..wanted])?;
            let time_before = (sources.len() == 1).then(|| server.process.processor_time());
            let failure = self.collect(&mut server.process, &mut outcomes, wanted)?;
            if outcomes.len() > first {
                kills = 0;
            }
            match failure {
                None => {
                    if let Some(before) = time_before {
                        outcomes[0].slow = server.process.processor_time() > before + PROMPTLY;
                    }
                    server.process.stderr.clear();
                    self.server = Some(server);
                }
                Some(_) if server.buffered == Some(true) && wanted - outcomes.len() > 1 => {
                    one_by_one = true;
                }
                Some(Failure::Exited(status)) if process::deserves_retry(status, &mut kills) => {}
                Some(failure) => {
                    outcomes.push(self.outcome_of(server, &failure));
                    (one_by_one, kills) = (false, 0);
                }
            }
        }
        Ok(outcomes)
    }

    fn run_fresh(&mut self, source: &str) -> Result<Outcome, EngineError> {
        self.server.take_if(|server| server.programs > 0);
        self.run(source)
    }

    fn set_time_limit(&mut self, limit: Option<Duration>) {
        self.shorter_time = limit;
    }
}
