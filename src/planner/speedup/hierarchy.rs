//! The cheapest way between two sets of portals, on a contraction hierarchy of the overlay.
//!
//! A search from each end follows only arcs to more important portals, and the two meet.

use super::{
    contraction::{HalfArc, IN, OUT, contract},
    hops::Hop,
};
use crate::{
    base::graph::{Csr, MinHeap},
    planner::srp::overlay::PortalId,
};
use std::cell::RefCell;

/// A portal at which a search may begin or end.
#[derive(Clone, Copy)]
pub struct Entrance {
    pub portal: PortalId,
    /// Between it and the place.
    pub cost: f64,
}

/// The cheapest way.
pub struct Meeting {
    pub cost: f64,
    /// The indices of its two entrances.
    pub entrances: [usize; 2],
    /// The indices of its hops, in order.
    pub hops: Vec<usize>,
}

/// Inside it a portal goes by its rank, so that the important ones, which every search visits, are close together in memory.
#[derive(Debug)]
pub struct Hierarchy {
    ranks: Vec<u32>,
    upward: [Csr<HalfArc>; 2],
    hop_count: usize,
    shortcuts: Vec<[u32; 2]>,
}

/// The cheapest way so far.
struct Best {
    cost: f64,
    /// Where its halves meet.
    summit: Option<u32>,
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
    fn begin(&mut self, ranks: &[u32], entrances: &[Entrance]) {
        for portal in self.reached.drain(..) {
            self.labels[portal as usize] = UNREACHED;
        }
        let room = self.labels.len().max(ranks.len());
        self.labels.resize(room, UNREACHED);
        self.queue.clear();
        for (entrance, by) in entrances.iter().zip(0..) {
            let label = Label {
                cost: entrance.cost,
                before: ENTERED,
                by,
            };
            self.offer(ranks[entrance.portal.index()], label);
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
    pub fn new(portals: usize, hops: &[Hop]) -> Option<Hierarchy> {
        let arcs: Vec<_> = hops
            .iter()
            .map(|hop| (hop.from.0, hop.to.0, hop.cost))
            .collect();
        let contracted = contract(portals, &arcs)?;
        let ranks = contracted.ranks;
        let ranked = |arc: &HalfArc| HalfArc {
            vertex: ranks[arc.vertex as usize],
            ..*arc
        };
        let upward = contracted.upward.map(|lists| {
            let owned = lists.iter().zip(&ranks);
            let arcs = owned
                .flat_map(|(arcs, &rank)| arcs.iter().map(move |arc| (rank as usize, ranked(arc))));
            Csr::new(portals, arcs)
        });
        Some(Hierarchy {
            ranks,
            upward,
            hop_count: hops.len(),
            shortcuts: contracted.shortcuts,
        })
    }

    /// From one of the first `entrances` to one of the second. None unless there is a way that costs under `limit`.
    pub fn search(&self, entrances: [&[Entrance]; 2], limit: f64) -> Option<Meeting> {
        SIDES.with_borrow_mut(|sides| {
            for (side, entrances) in sides.iter_mut().zip(entrances) {
                side.begin(&self.ranks, entrances);
            }
            let mut best = Best {
                cost: limit,
                summit: None,
            };
            let [forward, backward] = sides;
            while self.step(OUT, forward, backward, &mut best)
                | self.step(IN, backward, forward, &mut best)
            {}
            let (mut pending, start) = forward.way_back(best.summit?);
            let (mut last_arcs, goal) = backward.way_back(best.summit?);
            last_arcs.reverse();
            last_arcs.append(&mut pending);
            Some(Meeting {
                cost: best.cost,
                entrances: [start, goal],
                hops: self.unpacked(last_arcs),
            })
        })
    }

    /// Settles one portal, and returns whether there may be more.
    #[inline]
    fn step(&self, direction: usize, side: &mut Side, other: &Side, best: &mut Best) -> bool {
        let Some((cost, portal)) = side.queue.pop().filter(|&(cost, _)| cost < best.cost) else {
            side.queue.clear();
            return false;
        };
        if cost > side.cost(portal) {
            return true;
        }
        if cost + other.cost(portal) < best.cost {
            best.cost = cost + other.cost(portal);
            best.summit = Some(portal);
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
    fn unpacked(&self, mut arcs: Vec<u32>) -> Vec<usize> {
        let mut hops = Vec::new();
        while let Some(arc) = arcs.pop() {
            match (arc as usize).checked_sub(self.hop_count) {
                Some(shortcut) => arcs.extend(self.shortcuts[shortcut].iter().rev()),
                None => hops.push(arc as usize),
            }
        }
        hops
    }
}
