//! The engine that a profile's `mode` asks for.

use std::time::Duration;

use pyparity_cpython::Worker;
use pyparity_engine::{Command, Engine, EngineError, Identity, Outcome, Packed, Session};

use super::Target;
use super::profile::Mode;

/// A shortened time limit still leaves a plain run time to start, on a busy machine too.
const START_UPS_ALLOWED: u32 = 4;

pub fn build(target: &Target, mode: Mode) -> Box<dyn Engine> {
    let launch = target.launch.clone();
    let fast: Box<dyn Engine> = match mode {
        Mode::File => Box::new(Command::new(launch)),
        Mode::Pack => Box::new(Packed::new(Command::new(launch), Worker::new())),
        Mode::Exec => Box::new(Session::exec(launch)),
        Mode::ExecFile => Box::new(Session::exec_file(launch)),
        Mode::Protocol => Box::new(Session::new(launch)),
    };
    let time_to_start = target.start_up * START_UPS_ALLOWED;
    let starts_each_time = matches!(mode, Mode::File | Mode::Pack);
    let plain = target.plain.clone().map(Command::new);
    Box::new(TargetEngine { fast, plain, time_to_start, starts_each_time })
}

/// Runs programs the fast way, but confirms them as a user would: alone, as a plain file.
struct TargetEngine {
    fast: Box<dyn Engine>,
    plain: Option<Command>,
    time_to_start: Duration,
    starts_each_time: bool,
}

impl Engine for TargetEngine {
    fn identity(&self) -> Identity {
        self.fast.identity()
    }

    fn run(&mut self, source: &str) -> Result<Outcome, EngineError> {
        self.fast.run(source)
    }

    fn run_batch(&mut self, sources: &[&str]) -> Result<Vec<Outcome>, EngineError> {
        self.fast.run_batch(sources)
    }

    fn run_fresh(&mut self, source: &str) -> Result<Outcome, EngineError> {
        match &mut self.plain {
            Some(plain) => plain.run(source),
            None => self.fast.run_fresh(source),
        }
    }

    fn set_time_limit(&mut self, limit: Option<Duration>) {
        let with_start = limit.map(|limit| limit + self.time_to_start);
        self.fast.set_time_limit(if self.starts_each_time { with_start } else { limit });
        self.plain.iter_mut().for_each(|plain| plain.set_time_limit(with_start));
    }
}
