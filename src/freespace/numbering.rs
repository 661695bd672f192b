//! Numbers the rooms of a sketch along the way through it, and names each door for its rooms.

use super::{labels::PipeLabel, sketch::Sketch};
use crate::base::{
    graph::Csr,
    search::{ShortestPaths, SparsePaths},
};
use std::{cmp::Reverse, collections::BTreeMap};

/// The way begins at the node `start`, or else at the end of the building that is nearer its lowest corner.
pub fn number_rooms(sketch: &mut Sketch, start: Option<usize>) {
    let mut numbers = BTreeMap::new();
    for node in along_the_way(sketch, start) {
        let next = numbers.len();
        numbers.entry(sketch.nodes[node].room).or_insert(next);
    }
    for node in &mut sketch.nodes {
        node.room = numbers[&node.room];
    }
    let renumbered = |(room, bounds)| Some((*numbers.get(&room)?, bounds));
    let bounds = std::mem::take(&mut sketch.bounds);
    sketch.bounds = bounds.into_iter().filter_map(renumbered).collect();
    name_doors(sketch);
}

/// Every node, the nearest to the start first. Parts that are not joined follow one another, the largest first.
fn along_the_way(sketch: &Sketch, mut start: Option<usize>) -> Vec<usize> {
    let point = |node: usize| sketch.nodes[node].point;
    let arcs = sketch
        .edges
        .iter()
        .flat_map(|&([a, b], _)| [(a, b), (b, a)]);
    let links = Csr::new(sketch.nodes.len(), arcs);
    let steps = |node: usize| {
        let step = move |&next: &usize| (next, (point(next) - point(node)).norm());
        links[node].iter().map(step)
    };
    let nearest_first = |from: usize| {
        let mut reached = Vec::new();
        SparsePaths::default().search([from], f64::INFINITY, steps, |node, _| {
            reached.push(node);
            true
        });
        reached
    };
    let furthest = |from: usize| nearest_first(from).pop().unwrap_or(from);
    let by_corner =
        |a: &usize, b: &usize| point(*a).coords.sum().total_cmp(&point(*b).coords.sum());
    let lower_end = |node: usize| {
        let one_end = furthest(node);
        std::cmp::min_by(one_end, furthest(one_end), by_corner)
    };
    let mut nodes: Vec<_> = (0..sketch.nodes.len()).collect();
    nodes.sort_by(by_corner);
    let mut is_reached = vec![false; nodes.len()];
    let has_start = start.is_some();
    let mut parts = Vec::new();
    for node in start.into_iter().chain(nodes) {
        if is_reached[node] {
            continue;
        }
        let part = nearest_first(start.take().unwrap_or_else(|| lower_end(node)));
        for &reached in &part {
            is_reached[reached] = true;
        }
        parts.push(part);
    }
    parts[usize::from(has_start)..].sort_by_key(|part| Reverse(part.len()));
    parts.concat()
}

/// A second door between the same rooms ends in `_2`.
fn name_doors(sketch: &mut Sketch) {
    let mut counts = BTreeMap::<[usize; 2], u32>::new();
    for (index, (ends, _)) in sketch.edges.iter_mut().enumerate() {
        let [from, to] = ends.map(|end| sketch.nodes[end].room);
        if from == to {
            continue;
        } else if from > to {
            ends.reverse();
        }
        let [from, to] = [from.min(to) + 1, from.max(to) + 1];
        let count = counts.entry([from, to]).or_default();
        *count += 1;
        let name = match count {
            1 => format!("door_{from}to{to}"),
            _ => format!("door_{from}to{to}_{count}"),
        };
        let label = PipeLabel {
            name,
            one_way: false,
        };
        sketch.labels.pipes.insert(index, label);
    }
}
