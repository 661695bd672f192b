//! The search inside one cell.

use super::overlay::{CellId, OverlayGraph};
use crate::{
    base::graph::MinHeap,
    map::{LinkId, Map, NodeId, Way},
};

/// A closed node or link inside a cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Part {
    Node(NodeId),
    Link(LinkId),
}

impl Part {
    pub fn describe(self, map: &Map) -> String {
        match self {
            Part::Node(node) => map.name(node).to_owned(),
            Part::Link(link) => map.describe(Way::Link(link)),
        }
    }
}

impl From<Way> for Part {
    fn from(way: Way) -> Part {
        match way {
            Way::Link(link) => Part::Link(link),
            Way::Pipe(pipe) => Part::Node(pipe),
        }
    }
}

/// One cell, less what is shut or too narrow. A table depends on nothing else.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Variant {
    /// Sorted.
    pub shut: Vec<Part>,
    pub radius: f64,
}

/// The nodes and links of one variant of a cell.
pub struct Interior<'a> {
    pub map: &'a Map,
    pub overlay: &'a OverlayGraph,
    pub cell: CellId,
    pub variant: &'a Variant,
}

impl Interior<'_> {
    /// A* over the members of the cell from the places that have a finite `cost`. It fills in `cost`,
    /// and `toward` with the next place on the way back. `visit` sees each place as it is settled,
    /// with a bound on all that follows, and returns whether to go on.
    pub fn search(
        &self,
        cost: &mut [f64],
        toward: &mut [u16],
        estimate: impl Fn(usize) -> f64,
        mut visit: impl FnMut(usize, f64, f64) -> bool,
    ) {
        let Interior { map, overlay, .. } = *self;
        let Variant { shut, radius } = self.variant;
        let members = overlay.members(self.cell);
        let is_whole = shut.is_empty() && *radius == 0.0;
        let is_shut = |part| shut.binary_search(&part).is_ok();
        let mut queue = MinHeap::default();
        for place in (0..cost.len()).filter(|&place| cost[place].is_finite()) {
            toward[place] = place as u16;
            queue.push(cost[place] + estimate(place), (place, cost[place]));
        }
        while let Some((bound, (place, here))) = queue.pop() {
            if here > cost[place] {
                continue;
            } else if !visit(place, here, bound) {
                return;
            }
            for &(node, link) in map.neighbours(members[place]) {
                let slot = overlay.slot(node);
                let there = here + map.link(link).cost;
                let next = slot.place as usize;
                let is_usable = || {
                    !is_shut(Part::Node(node))
                        && !is_shut(Part::Link(link))
                        && map.rules(Way::Link(link)).max_radius >= *radius
                };
                if slot.cell == self.cell && there < cost[next] && (is_whole || is_usable()) {
                    cost[next] = there;
                    toward[next] = place as u16;
                    queue.push(there + estimate(next), (next, there));
                }
            }
        }
    }
}
