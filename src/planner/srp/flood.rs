//! All that a node can reach by some of the crossings.

use super::overlay::{Crossing, PortalId};
use crate::{map::NodeId, planner::query::filter::Filter};
use rustc_hash::FxHashSet;

pub struct Flood {
    pub portals: FxHashSet<PortalId>,
    /// The crossings of those portals that were not followed, in a repeatable order.
    pub border: Vec<Crossing>,
    /// The nodes at which it entered a cell, and how many portals each of them reaches there.
    pub entries: Vec<(NodeId, usize)>,
    pending: Vec<NodeId>,
}

impl Flood {
    /// One that has not yet spread.
    pub fn at(nodes: impl IntoIterator<Item = NodeId>) -> Flood {
        Flood {
            portals: FxHashSet::default(),
            border: Vec::new(),
            entries: Vec::new(),
            pending: nodes.into_iter().collect(),
        }
    }

    /// None if it spreads to more than `most` portals.
    pub fn new(
        filter: &Filter,
        from: impl IntoIterator<Item = NodeId>,
        most: usize,
        follows: impl Fn(&Crossing) -> bool,
    ) -> Option<Flood> {
        let mut flood = Flood::at(from);
        while flood.spread(filter, &follows) {
            if flood.portals.len() > most {
                return None;
            }
        }
        Some(flood)
    }

    /// Enters one more cell. False if there is none.
    pub fn spread(&mut self, filter: &Filter, follows: impl Fn(&Crossing) -> bool) -> bool {
        let overlay = &filter.prepared.overlay;
        let is_reached = |node| {
            let portal = overlay.portal_at(node);
            portal.is_some_and(|portal| self.portals.contains(&portal))
        };
        let mut pending = std::iter::from_fn(|| self.pending.pop());
        let Some(node) = pending.find(|&node| !is_reached(node)) else {
            return false;
        };
        let mut exits = 0;
        filter.exits(node, |portal, _| {
            exits += 1;
            if self.portals.insert(portal) {
                for crossing in overlay.crossings(portal) {
                    if follows(crossing) {
                        self.pending.push(overlay.portal_node(crossing.to));
                    } else {
                        self.border.push(*crossing);
                    }
                }
            }
        });
        self.entries.push((node, exits));
        true
    }

    /// The crossings that were not followed, and lead elsewhere.
    pub fn ways_out(&self) -> impl Iterator<Item = &Crossing> {
        self.border
            .iter()
            .filter(|crossing| !self.portals.contains(&crossing.to))
    }
}
