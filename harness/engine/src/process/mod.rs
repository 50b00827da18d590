//! A child process whose output, time and descendants are kept within bounds.

mod guardian;
mod os;

use std::io::{self, ErrorKind, PipeReader, PipeWriter, Read, Write};
use std::mem;
use std::os::fd::{AsRawFd, OwnedFd};
use std::os::unix::process::{CommandExt, ExitStatusExt};
use std::process::{Child, Command, ExitStatus, Stdio};
use std::thread;
use std::time::{Duration, Instant};

pub use guardian::Guardian;
use guardian::WatcherLine;
use os::Usage;

use crate::EngineError;

/// How often a silent process is looked at.
const TICK: Duration = Duration::from_millis(20);
/// Some processes write each word by itself. Naps let that pile up: each small read in a row makes
/// them longer by this step, up to the longest.
const NAP_STEP: Duration = Duration::from_micros(30);
const LONGEST_NAP: Duration = Duration::from_millis(1);
const SMALL_READ: usize = 16 << 10;
const LARGEST_READ: u64 = 1 << 20;
const STDERR_KEPT: usize = 256 << 10;
const KILL_RETRIES: u32 = 5;

pub enum Input {
    Closed,
    Piped,
}

pub enum Event {
    /// `stdout` has grown.
    Output,
    /// All output has been read.
    Exited(ExitStatus),
    TimedOut,
}

/// Whether a process was killed from outside, which says nothing of its program. One that is
/// killed time after time on one program is doing it itself, so `kills` counts the retries.
pub fn deserves_retry(status: ExitStatus, kills: &mut u32) -> bool {
    // A wrapper script exits with 128 plus the signal that ended its command.
    let signal = status.signal().or(status.code().map(|code| code - 128));
    let killed =
        matches!(signal, Some(libc::SIGKILL | libc::SIGTERM | libc::SIGINT | libc::SIGHUP));
    *kills += u32::from(killed);
    killed && *kills <= KILL_RETRIES
}

/// The leader of a process group, which is killed when this is dropped.
pub struct Process {
    pub stdout: Vec<u8>,
    /// Only its end is kept.
    pub stderr: Vec<u8>,
    child: Child,
    exited: bool,
    watcher: WatcherLine,
    /// Holding both ends means that a write never raises SIGPIPE.
    input: Option<(PipeReader, PipeWriter)>,
    unsent: io::Cursor<Vec<u8>>,
    /// Stdout and stderr, until each ends.
    outputs: [Option<PipeReader>; 2],
    small_reads: u32,
    clock_started: Instant,
    /// Read when the clock has run for a tick, which most programs never see.
    queued_before: Option<Duration>,
}

impl Process {
    fn start(
        command: &mut Command,
        input: Input,
        memory: Option<u64>,
        watcher: WatcherLine,
    ) -> io::Result<Self> {
        let input = matches!(input, Input::Piped).then(io::pipe).transpose()?;
        match &input {
            Some((reader, writer)) => {
                os::prepare_pipe(writer)?;
                command.stdin(reader.try_clone()?)
            }
            None => command.stdin(Stdio::null()),
        };
        let mut child =
            command.stdout(Stdio::piped()).stderr(Stdio::piped()).process_group(0).spawn()?;
        os::limit_resources(child.id(), memory);
        watcher.tell(Some(child.id()));
        let outputs = [child.stdout.take().map(OwnedFd::from), child.stderr.take().map(Into::into)];
        let process = Self {
            stdout: Vec::new(),
            stderr: Vec::new(),
            child,
            exited: false,
            watcher,
            input,
            unsent: io::Cursor::default(),
            outputs: outputs.map(|pipe| pipe.map(PipeReader::from)),
            small_reads: 0,
            clock_started: Instant::now(),
            queued_before: None,
        };
        process.outputs.iter().flatten().try_for_each(os::prepare_pipe)?;
        Ok(process)
    }

    /// Has `bytes` written to stdin during the coming waits. What was sent before has been read.
    pub fn send(&mut self, bytes: Vec<u8>) {
        self.unsent = io::Cursor::new(bytes);
        self.small_reads = 0;
    }

    pub fn restart_clock(&mut self) {
        (self.clock_started, self.queued_before) = (Instant::now(), None);
    }

    pub fn processor_time(&self) -> Duration {
        Usage::of(self.child.id()).running
    }

    /// Waits until there is more on stdout, the process ends, or the clock passes `limit`.
    pub fn next_event(&mut self, limit: Duration) -> Result<Event, EngineError> {
        self.wait(limit).map_err(|error| EngineError(format!("lost a child process: {error}")))
    }

    /// Kills the process and gives its stdout and stderr.
    pub fn stop(mut self) -> (Vec<u8>, Vec<u8>) {
        (mem::take(&mut self.stdout), mem::take(&mut self.stderr))
    }

    fn wait(&mut self, limit: Duration) -> io::Result<Event> {
        if self.small_reads > 2 {
            thread::sleep(LONGEST_NAP.min(NAP_STEP * self.small_reads));
        }
        // With both outputs closed, nothing wakes us for the exit that is about to follow.
        let mut wait_for_exit = Duration::from_micros(20);
        loop {
            let writer = self.write_input()?;
            let readers = self.outputs.each_ref().map(|it| it.as_ref().map(AsRawFd::as_raw_fd));
            wait_for_exit = TICK.min(wait_for_exit * 3 / 2);
            let timeout = if readers == [None; 2] { wait_for_exit } else { TICK };
            let received = self.read_outputs(os::poll(readers, writer, timeout))?;
            // Its children may hold the pipes open, so their end cannot be what tells of the exit.
            if received == 0
                && let Some(status) = self.child.try_wait()?
            {
                self.exited = true;
                os::kill_group(self.child.id());
                self.read_outputs([true; 2])?;
                return Ok(Event::Exited(status));
            }
            let out_of_time = self.elapsed() > limit;
            if received > 0 && !out_of_time {
                self.small_reads = if received < SMALL_READ { self.small_reads + 1 } else { 0 };
                return Ok(Event::Output);
            } else if out_of_time {
                return Ok(Event::TimedOut);
            }
        }
    }

    /// Gives the descriptor to wait for, if not all could be written.
    fn write_input(&mut self) -> io::Result<Option<i32>> {
        let rest = &self.unsent.get_ref()[self.unsent.position() as usize..];
        let Some((_, writer)) = self.input.as_mut().filter(|_| !rest.is_empty()) else {
            return Ok(None);
        };
        let written = match writer.write(rest) {
            Err(error) if error.kind() == ErrorKind::WouldBlock => 0,
            result => result?,
        };
        let done = written == rest.len();
        self.unsent.set_position(self.unsent.position() + written as u64);
        Ok((!done).then(|| writer.as_raw_fd()))
    }

    /// Gives the number of bytes that came on stdout.
    fn read_outputs(&mut self, ready: [bool; 2]) -> io::Result<usize> {
        let before = self.stdout.len();
        let buffers = [&mut self.stdout, &mut self.stderr];
        for ((output, buffer), ready) in self.outputs.iter_mut().zip(buffers).zip(ready) {
            let Some(pipe) = output.as_ref().filter(|_| ready) else { continue };
            buffer.reserve(16 << 10);
            match pipe.take(LARGEST_READ).read_to_end(buffer) {
                Ok(count) if (count as u64) < LARGEST_READ => *output = None,
                Err(error) if error.kind() != ErrorKind::WouldBlock => return Err(error),
                _ => {}
            }
        }
        self.stderr.drain(..self.stderr.len().saturating_sub(STDERR_KEPT));
        Ok(self.stdout.len() - before)
    }

    /// The time on the clock, less what the process spent waiting for a processor.
    pub fn elapsed(&mut self) -> Duration {
        let elapsed = self.clock_started.elapsed();
        if elapsed < TICK {
            return elapsed;
        }
        let queued = Usage::of(self.child.id()).queued;
        elapsed.saturating_sub(queued.saturating_sub(*self.queued_before.get_or_insert(queued)))
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        if !self.exited {
            os::kill_group(self.child.id());
            // It may have moved to another group.
            _ = self.child.kill();
            _ = self.child.wait();
        }
        self.watcher.tell(None);
    }
}
