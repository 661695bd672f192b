//! The cheapest way between two sets of portals, on a contraction hierarchy of the overlay.
//!
//! A search from each end follows only arcs to more important portals, and the two meet.

use super::{
    contraction::{Arc, IN, OUT, contract},
    overlay::{Crossing, PortalId},
};
use crate::base::graph::{Csr, MinHeap};
use std::cell::RefCell;

/// One step between two portals: across a cell, or over a crossing.
#[derive(Clone, Copy, Debug)]
pub struct Hop {
    pub from: PortalId,
    pub to: PortalId,
    pub cost: f64,
    pub crossing: Option<Crossing>,
}

/// A portal at which a search may begin or end, and the cost between it and the place.
pub type Entrance = (PortalId, f64);

/// The cheapest way.
pub struct Meeting {
    pub cost: f64,
    /// The indices of its two entrances.
    pub entrances: [usize; 2],
    pub hops: Vec<Hop>,
}

#[derive(Debug)]
pub struct Hierarchy {
    upward: [Csr<Arc>; 2],
    hops: Vec<Hop>,
    shortcuts: Vec<[u32; 2]>,
}

/// How a search best reached a portal.
#[derive(Clone, Copy)]
struct Label {
    cost: f64,
    /// The portal before it and the arc from there, or else `ENTERED` and the entrance's index.
    before: u32,
    by: u32,
}

const ENTERED: u32 = u32::MAX;
const UNREACHED: Label = Label {
    cost: f64::INFINITY,
    before: ENTERED,
    by: 0,
};

/// The search from one end.
#[derive(Default)]
struct Side {
    labels: Vec<Label>,
    reached: Vec<u32>,
    queue: MinHeap<u32>,
}

thread_local!(static SIDES: RefCell<[Side; 2]> = RefCell::default());

impl Side {
    fn begin(&mut self, portals: usize, entrances: &[Entrance]) {
        for portal in self.reached.drain(..) {
            self.labels[portal as usize] = UNREACHED;
        }
        self.labels
            .resize(self.labels.len().max(portals), UNREACHED);
        self.queue.clear();
        for (&(portal, cost), by) in entrances.iter().zip(0..) {
            self.offer(
                portal.0,
                Label {
                    cost,
                    before: ENTERED,
                    by,
                },
            );
        }
    }

    #[inline]
    fn offer(&mut self, portal: u32, label: Label) {
        if label.cost < self.cost(portal) {
            self.labels[portal as usize] = label;
            self.reached.push(portal);
            self.queue.push(label.cost, portal);
        }
    }

    #[inline]
    fn cost(&self, portal: u32) -> f64 {
        self.labels[portal as usize].cost
    }

    /// The arcs from `portal` back to its entrance, and that one's index.
    fn way_back(&self, portal: u32) -> (Vec<u32>, usize) {
        let mut arcs = Vec::new();
        let mut label = self.labels[portal as usize];
        while label.before != ENTERED {
            arcs.push(label.by);
            label = self.labels[label.before as usize];
        }
        (arcs, label.by as usize)
    }
}

impl Hierarchy {
    /// None if the graph has no useful hierarchy.
    pub fn new(portals: usize, hops: Vec<Hop>) -> Option<Hierarchy> {
        let arcs: Vec<_> = hops
            .iter()
            .map(|hop| (hop.from.0, hop.to.0, hop.cost))
            .collect();
        let contracted = contract(portals, &arcs)?;
        let flattened = |lists: &Vec<Vec<Arc>>| {
            let numbered = lists.iter().enumerate();
            Csr::new(
                portals,
                numbered.flat_map(|(portal, arcs)| arcs.iter().map(move |&arc| (portal, arc))),
            )
        };
        Some(Hierarchy {
            upward: contracted.upward.each_ref().map(flattened),
            hops,
            shortcuts: contracted.shortcuts,
        })
    }

    /// From one of the first `entrances` to one of the second. None unless there is a way that costs under `limit`.
    pub fn search(&self, entrances: [&[Entrance]; 2], limit: f64) -> Option<Meeting> {
        SIDES.with_borrow_mut(|sides| {
            for (side, entrances) in sides.iter_mut().zip(entrances) {
                side.begin(self.upward[OUT].len(), entrances);
            }
            let mut best = (limit, None);
            let [forward, backward] = sides;
            while self.step(OUT, forward, backward, &mut best)
                | self.step(IN, backward, forward, &mut best)
            {}
            let (mut pending, start) = forward.way_back(best.1?);
            let (mut last_arcs, goal) = backward.way_back(best.1?);
            last_arcs.reverse();
            last_arcs.append(&mut pending);
            Some(Meeting {
                cost: best.0,
                entrances: [start, goal],
                hops: self.unpacked(last_arcs),
            })
        })
    }

    /// Settles one portal, and returns whether there may be more. `best` is the least cost so far, and where its halves meet.
    #[inline]
    fn step(
        &self,
        direction: usize,
        side: &mut Side,
        other: &Side,
        best: &mut (f64, Option<u32>),
    ) -> bool {
        let Some((cost, portal)) = side.queue.pop().filter(|&(cost, _)| cost < best.0) else {
            side.queue.clear();
            return false;
        };
        if cost > side.cost(portal) {
            return true;
        }
        if cost + other.cost(portal) < best.0 {
            *best = (cost + other.cost(portal), Some(portal));
        }
        // A portal that is reached more cheaply from above is on no cheapest way.
        let mut from_above = self.upward[1 - direction][portal as usize].iter();
        if !from_above.any(|arc| side.cost(arc.vertex) + arc.cost < cost) {
            for arc in &self.upward[direction][portal as usize] {
                let label = Label {
                    cost: cost + arc.cost,
                    before: portal,
                    by: arc.id,
                };
                side.offer(arc.vertex, label);
            }
        }
        true
    }

    /// The hops of `arcs`, which are listed from the last to the first.
    fn unpacked(&self, mut arcs: Vec<u32>) -> Vec<Hop> {
        let mut hops = Vec::with_capacity(8 * arcs.len());
        while let Some(arc) = arcs.pop() {
            match (arc as usize).checked_sub(self.hops.len()) {
                Some(shortcut) => arcs.extend(self.shortcuts[shortcut].iter().rev()),
                None => hops.push(self.hops[arc as usize]),
            }
        }
        hops
    }
}
