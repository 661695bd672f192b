//! Work on large maps uses every core. Small maps, such as those learned in flight, stay on the caller's thread.

use rayon::prelude::*;

/// The fewest nodes that are worth waking other threads for.
const MANY_NODES: usize = 20_000;

/// Does two jobs that each deal with this many nodes.
pub fn join<A: Send, B: Send>(
    nodes: usize,
    first: impl FnOnce() -> A + Send,
    second: impl FnOnce() -> B + Send,
) -> (A, B) {
    if nodes < MANY_NODES {
        (first(), second())
    } else {
        rayon::join(first, second)
    }
}

/// Does a job for each number below `count`. Together they deal with this many nodes.
pub fn map<T: Send>(nodes: usize, count: u32, job: impl Fn(u32) -> T + Send + Sync) -> Vec<T> {
    if nodes < MANY_NODES {
        (0..count).map(job).collect()
    } else {
        (0..count).into_par_iter().map(job).collect()
    }
}
