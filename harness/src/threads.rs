//! Threads on which programs can be parsed and run.

use std::num::NonZeroUsize;
use std::thread::available_parallelism;

use rayon::{ThreadPool, ThreadPoolBuilder};

use crate::Error;

/// Enough for the deepest tree that is admitted. Only the part that is used takes memory.
pub const STACK_BYTES: usize = 16 << 20;

/// A pool with large stacks, and one thread for each core unless told otherwise.
pub fn thread_pool(jobs: Option<NonZeroUsize>) -> Result<ThreadPool, Error> {
    let threads = jobs.or(available_parallelism().ok()).map_or(1, NonZeroUsize::get);
    Ok(ThreadPoolBuilder::new().num_threads(threads).stack_size(STACK_BYTES).build()?)
}
