//! One process for each program.

use std::time::{Duration, Instant};

use crate::process::{self, Event, Guardian, Input};
use crate::{Ending, Engine, EngineError, Identity, Launch, Limit, Outcome};

/// Runs a command on a file that holds the program, as a user would.
pub struct Command {
    launch: Launch,
    guardian: Guardian,
    shorter_time: Option<Duration>,
}

impl Command {
    pub fn new(launch: Launch) -> Self {
        Self { launch, guardian: Guardian::default(), shorter_time: None }
    }

    /// Runs a program, and gives what the process wrote on stderr too.
    pub fn run_with_stderr(&mut self, source: &str) -> Result<(Outcome, Vec<u8>), EngineError> {
        let mut kills = 0;
        loop {
            let time = self.launch.time_limit(self.shorter_time);
            let started = Instant::now();
            let mut process = self.guardian.start(&self.launch, Some(source), Input::Closed)?;
            let ended = loop {
                match process.next_event(time)? {
                    _ if process.stdout.len() > self.launch.limits.output => {
                        break Err(Limit::Output);
                    }
                    Event::Output => {}
                    Event::Exited(status) => break Ok(status),
                    Event::TimedOut => break Err(Limit::Time),
                }
            };
            let (mut stdout, stderr) = process.stop();
            stdout.truncate(self.launch.limits.output);
            let mut outcome = match ended {
                Ok(status) if process::deserves_retry(status, &mut kills) => continue,
                Ok(status) => self.launch.reporting.read(stdout, &stderr, status),
                Err(limit) => Outcome::new(stdout, Ending::Limit(limit)),
            };
            // Starting the process may take longer than a prompt program does.
            outcome.slow = started.elapsed() > self.launch.limits.time / 10;
            return Ok((outcome, stderr));
        }
    }
}

impl Engine for Command {
    fn identity(&self) -> Identity {
        self.launch.identity.clone()
    }

    fn run(&mut self, source: &str) -> Result<Outcome, EngineError> {
        Ok(self.run_with_stderr(source)?.0)
    }

    fn set_time_limit(&mut self, limit: Option<Duration>) {
        self.shorter_time = limit;
    }
}
