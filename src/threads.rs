//! apiref's own threads. Input nested to the limit needs more stack than a thread gets by default.

use std::sync::LazyLock;

use rayon::{ThreadPool, ThreadPoolBuilder};

static POOL: LazyLock<ThreadPool> =
    LazyLock::new(|| ThreadPoolBuilder::new().stack_size(32 << 20).build().expect("threads can be started"));

/// Does the work, and all that it does in parallel, on those threads.
pub fn run<T: Send>(work: impl FnOnce() -> T + Send) -> T {
    POOL.install(work)
}
