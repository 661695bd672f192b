//! The names of the nodes and pipes.

use super::ids::NodeId;
use hashbrown::{HashTable, hash_table::Entry};
use rustc_hash::FxBuildHasher;
use std::hash::BuildHasher;

/// Every name in one string: a million `String`s would cost three times the memory.
#[derive(Debug, Default)]
pub struct Names {
    text: String,
    ends: Vec<u32>,
    table: HashTable<NodeId>,
}

#[inline]
fn slice<'a>(text: &'a str, ends: &[u32], node: NodeId) -> &'a str {
    let start = node
        .index()
        .checked_sub(1)
        .map_or(0, |previous| ends[previous]);
    &text[start as usize..ends[node.index()] as usize]
}

impl Names {
    pub fn get(&self, node: NodeId) -> &str {
        slice(&self.text, &self.ends, node)
    }

    pub fn find(&self, name: &str) -> Option<NodeId> {
        self.table
            .find(FxBuildHasher.hash_one(name), |&node| self.get(node) == name)
            .copied()
    }

    /// Makes room for this many more, since growing the table reads every name again.
    pub fn reserve(&mut self, count: usize) {
        let hash = |&node: &NodeId| FxBuildHasher.hash_one(slice(&self.text, &self.ends, node));
        self.table.reserve(count, hash);
    }

    /// None if the name is taken.
    pub fn insert(&mut self, name: &str) -> Option<NodeId> {
        let name_of = |&node: &NodeId| slice(&self.text, &self.ends, node);
        let entry = self.table.entry(
            FxBuildHasher.hash_one(name),
            |node| name_of(node) == name,
            |node| FxBuildHasher.hash_one(name_of(node)),
        );
        let Entry::Vacant(place) = entry else {
            return None;
        };
        let node = NodeId(self.ends.len() as u32);
        place.insert(node);
        self.text.push_str(name);
        self.ends.push(self.text.len() as u32);
        Some(node)
    }
}
