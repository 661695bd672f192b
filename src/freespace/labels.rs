//! What the new parts of a sketch are called, where that is not left to their numbers.

use crate::map::Region;
use std::collections::BTreeMap;

#[derive(Clone, Debug)]
pub struct PipeLabel {
    pub name: String,
    pub one_way: bool,
}

#[derive(Debug, Default)]
pub struct Labels {
    /// By the node's index.
    pub nodes: BTreeMap<usize, String>,
    /// By the room's number. The bounds are the sketch's.
    pub rooms: BTreeMap<usize, Region>,
    /// By the edge's index. Such an edge is a pipe even inside one room.
    pub pipes: BTreeMap<usize, PipeLabel>,
}
