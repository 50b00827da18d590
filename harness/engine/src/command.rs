//! One process for each program.

use std::process::ExitStatus;
use std::time::Duration;

use crate::process::{self, Event, Guardian, Input};
use crate::{Engine, EngineError, Identity, Launch, Limit, Outcome};

/// Runs a command on a file that holds the program, as a user would.
pub struct Command {
    launch: Launch,
    guardian: Guardian,
    shorter_time: Option<Duration>,
}

/// All that a process did with one program.
#[derive(Clone, Debug)]
pub struct Transcript {
    pub stdout: Vec<u8>,
    pub stderr: Vec<u8>,
    /// How it exited, or the limit at which it was stopped.
    pub status: Result<ExitStatus, Limit>,
    pub time: Duration,
}

impl Command {
    pub fn new(launch: Launch) -> Self {
        Self { launch, guardian: Guardian::default(), shorter_time: None }
    }

    /// Runs a program, and leaves it to the caller to say what came of it.
    pub fn transcript(&mut self, source: &str) -> Result<Transcript, EngineError> {
        let (time, output) = (self.launch.time_limit(self.shorter_time), self.launch.limits.output);
        let mut kills = 0;
        loop {
            let mut process = self.guardian.start(&self.launch, Some(source), Input::Closed)?;
            let status = loop {
                match process.next_event(time)? {
                    _ if process.stdout.len() > output => break Err(Limit::Output),
                    Event::Output => {}
                    Event::Exited(status) => break Ok(status),
                    Event::TimedOut => break Err(Limit::Time),
                }
            };
            let time = process.elapsed();
            let (mut stdout, stderr) = process.stop();
            stdout.truncate(output);
            if !status.is_ok_and(|status| process::deserves_retry(status, &mut kills)) {
                return Ok(Transcript { stdout, stderr, status, time });
            }
        }
    }
}

impl Engine for Command {
    fn identity(&self) -> Identity {
        self.launch.identity.clone()
    }

    fn run(&mut self, source: &str) -> Result<Outcome, EngineError> {
        let transcript = self.transcript(source)?;
        // Starting the process may take longer than a prompt program does.
        let slow = transcript.time > self.launch.limits.time / 10;
        Ok(Outcome { slow, ..self.launch.reporting.read(transcript) })
    }

    fn set_time_limit(&mut self, limit: Option<Duration>) {
        self.shorter_time = limit;
    }
}
