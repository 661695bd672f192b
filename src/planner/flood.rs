//! All that a node can reach by some of the crossings.

use super::{
    filter::Filter,
    overlay::{Crossing, PortalId},
};
use crate::map::NodeId;
use rustc_hash::FxHashSet;

pub struct Flood {
    pub portals: FxHashSet<PortalId>,
    /// The crossings of those portals that were not followed, in a repeatable order.
    pub border: Vec<Crossing>,
}

impl Flood {
    /// None if it spreads to more than `most` portals.
    pub fn new(
        filter: &Filter,
        from: impl IntoIterator<Item = NodeId>,
        most: usize,
        follows: impl Fn(&Crossing) -> bool,
    ) -> Option<Flood> {
        let overlay = &filter.prepared.overlay;
        let mut flood = Flood {
            portals: FxHashSet::default(),
            border: Vec::new(),
        };
        let mut pending: Vec<_> = from.into_iter().collect();
        while let Some(node) = pending.pop() {
            filter.exits(node, |portal, _| {
                if flood.portals.insert(portal) {
                    for crossing in overlay.crossings(portal) {
                        if !follows(crossing) {
                            flood.border.push(*crossing);
                        } else if !flood.portals.contains(&crossing.to) {
                            pending.push(overlay.portal_node(crossing.to));
                        }
                    }
                }
            });
            if flood.portals.len() > most {
                return None;
            }
        }
        Some(flood)
    }
}
