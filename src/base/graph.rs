//! Flat building blocks for graph searches.

use std::{cmp::Ordering, collections::BinaryHeap, ops::Index};

/// Compressed sparse rows: a list for each of `0..len`, stored end to end.
#[derive(Clone, Debug)]
pub struct Csr<T> {
    starts: Vec<u32>,
    items: Vec<T>,
}

impl<T: Copy> Csr<T> {
    /// Groups `entries` by their index, keeping their order.
    pub fn new(len: usize, entries: impl Iterator<Item = (usize, T)> + Clone) -> Self {
        let mut starts = vec![0_u32; len + 2];
        for (index, _) in entries.clone() {
            starts[index + 2] += 1;
        }
        for index in 2..starts.len() {
            starts[index] += starts[index - 1];
        }
        // Every place is overwritten, so any item will do to fill them.
        let filler = entries.clone().next();
        let count = starts[len + 1] as usize;
        let mut items = filler.map_or_else(Vec::new, |(_, item)| vec![item; count]);
        for (index, item) in entries {
            items[starts[index + 1] as usize] = item;
            starts[index + 1] += 1;
        }
        starts.pop();
        Csr { starts, items }
    }

    pub fn len(&self) -> usize {
        self.starts.len() - 1
    }
}

impl<T> Index<usize> for Csr<T> {
    type Output = [T];

    #[inline]
    fn index(&self, index: usize) -> &[T] {
        &self.items[self.starts[index] as usize..self.starts[index + 1] as usize]
    }
}

/// Gives back the item of the least key first. Keys are 0 or more.
#[derive(Clone, Debug)]
pub struct MinHeap<T>(BinaryHeap<Entry<T>>);

/// Floats that are not negative sort as their bits do, and integers compare faster.
#[derive(Clone, Debug)]
struct Entry<T>(u64, T);

impl<T> Ord for Entry<T> {
    fn cmp(&self, other: &Self) -> Ordering {
        other.0.cmp(&self.0)
    }
}

impl<T> PartialOrd for Entry<T> {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl<T> PartialEq for Entry<T> {
    fn eq(&self, other: &Self) -> bool {
        self.0 == other.0
    }
}

impl<T> Eq for Entry<T> {}

impl<T> Default for MinHeap<T> {
    fn default() -> Self {
        MinHeap(BinaryHeap::new())
    }
}

impl<T> MinHeap<T> {
    #[inline]
    pub fn push(&mut self, key: f64, item: T) {
        self.0.push(Entry(key.abs().to_bits(), item));
    }

    #[inline]
    pub fn pop(&mut self) -> Option<(f64, T)> {
        self.0
            .pop()
            .map(|Entry(bits, item)| (f64::from_bits(bits), item))
    }

    pub fn clear(&mut self) {
        self.0.clear();
    }
}

/// Disjoint sets of `0..len`. A set is named by its least member.
#[derive(Clone, Debug)]
pub struct UnionFind(Vec<u32>);

impl UnionFind {
    pub fn new(len: usize) -> Self {
        UnionFind((0..len as u32).collect())
    }

    pub fn find(&mut self, mut member: usize) -> usize {
        while self.0[member] as usize != member {
            self.0[member] = self.0[self.0[member] as usize];
            member = self.0[member] as usize;
        }
        member
    }

    /// Returns whether the two were apart.
    pub fn join(&mut self, a: usize, b: usize) -> bool {
        let a = self.find(a);
        let b = self.find(b);
        self.0[a.max(b)] = a.min(b) as u32;
        a != b
    }

    /// The number of each member's set. They count from 0, in the order of their least members.
    pub fn labels(mut self) -> Vec<u32> {
        let mut labels = Vec::with_capacity(self.0.len());
        let mut count = 0;
        for member in 0..self.0.len() {
            let least = self.find(member);
            if least == member {
                labels.push(count);
                count += 1;
            } else {
                labels.push(labels[least]);
            }
        }
        labels
    }
}

/// Labels each vertex with its strongly connected component, named by one of its members.
/// This is Kosaraju's method.
pub fn strong_components(len: usize, arcs: &[(u32, u32)]) -> Vec<u32> {
    let forward = Csr::new(len, arcs.iter().map(|&(from, to)| (from as usize, to)));
    let backward = Csr::new(len, arcs.iter().map(|&(from, to)| (to as usize, from)));
    let mut seen = vec![false; len];
    let mut finished = Vec::with_capacity(len);
    let mut stack = Vec::new();
    for root in 0..len {
        if !std::mem::replace(&mut seen[root], true) {
            stack.push((root, forward[root].iter()));
        }
        while let Some((vertex, rest)) = stack.last_mut() {
            if let Some(&next) = rest.find(|&&next| !seen[next as usize]) {
                seen[next as usize] = true;
                stack.push((next as usize, forward[next as usize].iter()));
            } else {
                finished.push(*vertex as u32);
                stack.pop();
            }
        }
    }
    let mut component = vec![u32::MAX; len];
    for &root in finished.iter().rev() {
        let mut stack = vec![root];
        while let Some(vertex) = stack.pop() {
            if component[vertex as usize] == u32::MAX {
                component[vertex as usize] = root;
                stack.extend(&backward[vertex as usize]);
            }
        }
    }
    component
}
