//! Starts an engine's processes, and sees that nothing of them outlives it.

use std::fs;
use std::io::{self, PipeReader, PipeWriter, Write};
use std::os::unix::process::CommandExt;
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::sync::Arc;

use tempfile::TempDir;

use super::{Input, Process};
use crate::{EngineError, Launch};

/// Nothing in this process runs after `kill -9`, so a shell stands by. It is told each current
/// process group. When its input ends it kills that group, and whatever left the group but still
/// runs in the scratch directory, and then removes the directory.
const WATCHER_SCRIPT: &str = r#"
group=
while read -r line; do group=$line; done
[ -z "$group" ] || kill -s KILL -- "-$group"
[ -n "$1" ] || exit 0
for process in /proc/[0-9]*; do
    [ "$process/cwd" -ef "$1" ] && kill -s KILL "${process#/proc/}"
done
exec rm -rf -- "$1"
"#;

/// Looks after one process at a time.
#[derive(Default)]
pub struct Guardian {
    watcher: Option<Watcher>,
    scratch: Option<TempDir>,
}

impl Guardian {
    /// Starts `launch`, on a file that holds `program` if there is one.
    pub fn start(
        &mut self,
        launch: &Launch,
        program: Option<&str>,
        input: Input,
    ) -> Result<Process, EngineError> {
        let unwritable = |error| {
            let parent = std::env::temp_dir();
            EngineError(format!("cannot write a scratch file in {}: {error}", parent.display()))
        };
        let (directory, file) = match (&launch.directory, program) {
            (Some(directory), None) => (directory.clone(), None),
            (directory, program) => {
                let scratch = self.empty_scratch().map_err(unwritable)?;
                let file = program.map(|text| write_program(&scratch, text));
                (directory.clone().unwrap_or(scratch), file.transpose().map_err(unwritable)?)
            }
        };
        let mut command = launch.command(file.as_deref())?;
        command.current_dir(directory);
        let line = self.watcher().map_err(|it| EngineError(format!("cannot start sh: {it}")))?;
        Process::start(&mut command, input, launch.limits.memory, line).map_err(|error| {
            EngineError(format!("cannot start `{}`: {error}", command.get_program().display()))
        })
    }

    /// What one program leaves there, such as a compiler's cache, must not reach the next.
    fn empty_scratch(&mut self) -> io::Result<PathBuf> {
        if let Some(scratch) = &self.scratch
            && remove_contents(scratch.path()).is_ok()
        {
            return Ok(scratch.path().into());
        }
        self.watcher = None;
        Ok(self.scratch.insert(TempDir::with_prefix("pyparity-")?).path().into())
    }

    fn watcher(&mut self) -> io::Result<WatcherLine> {
        if let Some(watcher) = &mut self.watcher
            && watcher.shell.0.try_wait()?.is_none()
        {
            return Ok(watcher.line.clone());
        }
        let watcher = Watcher::start(self.scratch.as_ref().map(TempDir::path))?;
        Ok(self.watcher.insert(watcher).line.clone())
    }
}

fn write_program(scratch: &Path, text: &str) -> io::Result<PathBuf> {
    let file = scratch.join("program.py");
    fs::write(&file, text).map(|()| file)
}

fn remove_contents(directory: &Path) -> io::Result<()> {
    fs::read_dir(directory)?.try_for_each(|entry| {
        let path = entry?.path();
        fs::remove_file(&path).or_else(|_| fs::remove_dir_all(&path))
    })
}

/// The line is declared first, so that it closes before the shell is waited for. A [`Process`]
/// shares the line, so it is dropped before its guardian.
struct Watcher {
    line: WatcherLine,
    shell: Awaited,
}

impl Watcher {
    fn start(scratch: Option<&Path>) -> io::Result<Self> {
        let (reader, writer) = io::pipe()?;
        let shell = Command::new("/bin/sh")
            .args(["-c", WATCHER_SCRIPT, "pyparity-watcher"])
            .args(scratch)
            .stdin(reader.try_clone()?)
            .stdout(Stdio::null())
            .stderr(Stdio::null())
            .process_group(0)
            .spawn()?;
        Ok(Self { line: WatcherLine(Arc::new((writer, reader))), shell: Awaited(shell) })
    }
}

struct Awaited(Child);

impl Drop for Awaited {
    fn drop(&mut self) {
        _ = self.0.wait();
    }
}

/// The pipe to the watcher. Holding both ends means that a write never raises SIGPIPE.
#[derive(Clone)]
pub struct WatcherLine(Arc<(PipeWriter, PipeReader)>);

impl WatcherLine {
    pub fn tell(&self, group: Option<u32>) {
        let line = group.map_or("\n".into(), |group| format!("{group}\n"));
        _ = (&self.0.0).write_all(line.as_bytes());
    }
}
