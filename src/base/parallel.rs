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

/// Does a job for each of `items`, and keeps their order. Together the jobs deal with this many nodes.
pub fn map<Item, T: Send>(
    nodes: usize,
    items: impl IntoIterator<Item = Item> + IntoParallelIterator<Item = Item>,
    job: impl Fn(Item) -> T + Send + Sync,
) -> Vec<T> {
    if nodes < MANY_NODES {
        items.into_iter().map(job).collect()
    } else {
        items.into_par_iter().map(job).collect()
    }
}
