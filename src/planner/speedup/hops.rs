//! *Hops*: the steps between portals that a profile allows, each with its nodes.
//!
//! On a large map, a route waits mostly for memory. Reading a hop's nodes and length from one place spares
//! the tables and the positions.

use crate::{
    map::{Map, NodeId},
    planner::srp::{
        overlay::{Flow, OverlayGraph, PortalId},
        table::{Table, exits, walk},
    },
};
use std::ops::Range;

/// One step between two portals: across a cell, or over a crossing.
#[derive(Debug)]
pub struct Hop {
    pub from: PortalId,
    pub to: PortalId,
    pub cost: f64,
    /// Metres.
    pub length: f64,
    nodes: Range<u32>,
}

#[derive(Debug, Default)]
pub struct Hops {
    pub all: Vec<Hop>,
    nodes: Vec<NodeId>,
}

impl Hops {
    /// `table` gives the table of a portal's cell, for this `radius`.
    pub fn new<'a>(
        map: &Map,
        overlay: &OverlayGraph,
        radius: f64,
        table: impl Fn(PortalId) -> Option<&'a Table>,
        is_allowed: impl Fn(PortalId) -> bool,
    ) -> Hops {
        let mut hops = Hops::default();
        for from in overlay.portals().filter(|&from| is_allowed(from)) {
            let slot = overlay.portal_slot(from);
            exits(overlay, slot, table(from), |to, cost| {
                if to != from {
                    let nodes = walk(overlay, table(from), slot, overlay.portal_slot(to));
                    hops.add(map, [from, to], cost, &nodes);
                }
            });
            for crossing in overlay.crossings(from) {
                let fits = map.rules(crossing.way).max_radius >= radius;
                if crossing.flow != Flow::Against && fits && is_allowed(crossing.to) {
                    let mut nodes = vec![overlay.portal_node(from)];
                    nodes.extend(crossing.pipe());
                    nodes.push(overlay.portal_node(crossing.to));
                    hops.add(map, [from, crossing.to], crossing.cost, &nodes);
                }
            }
        }
        hops.all.shrink_to_fit();
        hops.nodes.shrink_to_fit();
        hops
    }

    fn add(&mut self, map: &Map, [from, to]: [PortalId; 2], cost: f64, nodes: &[NodeId]) {
        let first = self.nodes.len() as u32;
        self.nodes.extend(&nodes[1..]);
        self.all.push(Hop {
            from,
            to,
            cost,
            length: map.length_along(nodes),
            nodes: first..self.nodes.len() as u32,
        });
    }

    /// All of the hop's nodes but its first. A pipe is among them.
    #[inline]
    pub fn nodes(&self, hop: &Hop) -> &[NodeId] {
        &self.nodes[hop.nodes.start as usize..hop.nodes.end as usize]
    }
}
