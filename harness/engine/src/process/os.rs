//! The system calls that the standard library does not wrap.

use std::fs;
use std::io;
use std::os::fd::{AsRawFd, RawFd};
use std::ptr;
use std::time::Duration;

/// Room for a whole batch, so that neither side wakes the other more than once for it.
const PIPE_BYTES: libc::c_int = 256 << 10;

/// Makes our end of a pipe non-blocking, and the pipe large if the user's quota allows.
pub fn prepare_pipe(pipe: &impl AsRawFd) -> io::Result<()> {
    // SAFETY: both calls only change settings of a descriptor that `pipe` keeps open.
    let result = unsafe {
        libc::fcntl(pipe.as_raw_fd(), libc::F_SETPIPE_SZ, PIPE_BYTES);
        libc::fcntl(pipe.as_raw_fd(), libc::F_SETFL, libc::O_NONBLOCK)
    };
    if result < 0 { Err(io::Error::last_os_error()) } else { Ok(()) }
}

/// Waits until a descriptor is ready, and says which of `readers` are.
pub fn poll(readers: [Option<RawFd>; 2], writer: Option<RawFd>, timeout: Duration) -> [bool; 2] {
    let entry =
        |fd: Option<RawFd>, events| libc::pollfd { fd: fd.unwrap_or(-1), events, revents: 0 };
    let [first, second] = readers.map(|reader| entry(reader, libc::POLLIN));
    let mut entries = [first, second, entry(writer, libc::POLLOUT)];
    let timeout =
        libc::timespec { tv_sec: timeout.as_secs() as _, tv_nsec: timeout.subsec_nanos() as _ };
    // SAFETY: the array and the timeout outlive the call. A signal leaves nothing marked as ready.
    unsafe { libc::ppoll(entries.as_mut_ptr(), entries.len() as _, &timeout, ptr::null()) };
    [entries[0].revents != 0, entries[1].revents != 0]
}

/// Caps the memory of a child and its future children, and keeps them from dumping core.
pub fn limit_resources(pid: u32, memory: Option<u64>) {
    // Unlike the address space, "data" leaves out what runtimes reserve and never use.
    for (resource, limit) in [(libc::RLIMIT_DATA, memory), (libc::RLIMIT_CORE, Some(0))] {
        let Some(limit) = limit else { continue };
        let limit = libc::rlimit { rlim_cur: limit as _, rlim_max: limit as _ };
        // SAFETY: `limit` outlives the call. It fails only if the child has already ended or has
        // a lower limit.
        unsafe { libc::prlimit(pid as _, resource, &limit, ptr::null_mut()) };
    }
}

pub fn kill_group(leader: u32) {
    // SAFETY: no memory is involved. An id is not reused while its group has a member.
    unsafe { libc::killpg(leader as _, libc::SIGKILL) };
}

/// What the scheduler has counted for a process. Zero on kernels that do not count.
#[derive(Clone, Copy, Default)]
pub struct Usage {
    pub running: Duration,
    /// Ready to run, but with every processor taken.
    pub queued: Duration,
}

impl Usage {
    pub fn of(pid: u32) -> Self {
        let text = fs::read_to_string(format!("/proc/{pid}/schedstat")).unwrap_or_default();
        let mut fields = text.split(' ').filter_map(|it| it.parse().ok()).map(Duration::from_nanos);
        Self {
            running: fields.next().unwrap_or_default(),
            queued: fields.next().unwrap_or_default(),
        }
    }
}
