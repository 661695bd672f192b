//! Lower bounds on the cost between portals, from the costs to and from a few landmarks, as in
//! the ALT method of Goldberg and Harrelson.
//!
//! Closures and filters only ever make routes dearer, so the bounds never need recomputing.

use crate::{
    base::{
        graph::{MinHeap, UnionFind, strong_components},
        parallel,
    },
    map::Map,
    planner::srp::{
        overlay::{Flow, OverlayGraph, PortalId},
        table::{Tables, exits},
    },
};

/// Columns are compared this many at a time, which compiles to vector instructions.
const LANES: usize = 8;
type Lanes = [f32; LANES];
const MOST_LANDMARKS: usize = 32;
const MOST_BLOCKS: usize = 2 * MOST_LANDMARKS / LANES;
/// Fewer landmarks are taken where portals x landmarks would pass this.
const BUDGET: usize = 4_000_000;
/// A small map gets one landmark for this many portals.
const PORTALS_PER_LANDMARK: usize = 8;
/// Covers rounding to `f32`, relative to the cost from the landmark.
const SLACK: f64 = 4e-7;

#[derive(Debug)]
pub struct LandmarkCosts {
    blocks: usize,
    /// For each portal and landmark: the cost to the landmark, and minus the cost from it.
    /// In either column, one portal's value less another's bounds the cost from the one to the other.
    rows: Vec<Lanes>,
    /// Portals that differ here are not joined even against one-way pipes.
    island: Vec<u32>,
}

/// A set of portals to reach, as a row to compare others with.
pub struct TargetSet([Lanes; MOST_BLOCKS]);

impl TargetSet {
    pub const EMPTY: TargetSet = TargetSet([[f32::NEG_INFINITY; LANES]; MOST_BLOCKS]);
}

/// The costs from `source` to every portal, or to it from every portal if `barred` is [`Flow::With`].
fn costs(overlay: &OverlayGraph, tables: &Tables, source: PortalId, barred: Flow) -> Vec<f64> {
    let mut costs = vec![f64::INFINITY; overlay.portal_count()];
    let mut queue = MinHeap::default();
    let mut entered = costs.clone();
    queue.push(0.0, source);
    while let Some((here, portal)) = queue.pop() {
        if here > entered[portal.index()] {
            continue;
        }
        let slot = overlay.portal_slot(portal);
        exits(overlay, slot, tables.whole(slot.cell), |exit, inside| {
            if here + inside < costs[exit.index()] {
                costs[exit.index()] = here + inside;
                let crossings = overlay.crossings(exit).iter();
                for crossing in crossings.filter(|crossing| crossing.flow != barred) {
                    let there = here + inside + crossing.cost;
                    let to = crossing.to.index();
                    if there < entered[to].min(costs[to]) {
                        entered[to] = there;
                        queue.push(there, crossing.to);
                    }
                }
            }
        });
    }
    costs
}

/// Each portal's island, and a portal of the largest part in which all can reach all.
fn islands(overlay: &OverlayGraph, tables: &Tables) -> (Vec<u32>, Option<PortalId>) {
    let mut two_way = UnionFind::new(overlay.portal_count());
    let mut one_way = Vec::new();
    for portal in overlay.portals() {
        let slot = overlay.portal_slot(portal);
        exits(overlay, slot, tables.whole(slot.cell), |exit, _| {
            _ = two_way.join(portal.index(), exit.index())
        });
        for crossing in overlay.crossings(portal) {
            match crossing.flow {
                Flow::Both => _ = two_way.join(portal.index(), crossing.to.index()),
                Flow::With => one_way.push((portal, crossing.to)),
                Flow::Against => {}
            }
        }
    }
    let mut set_of = |portal: PortalId| two_way.find(portal.index()) as u32;
    let arcs = Vec::from_iter(one_way.iter().map(|&(a, b)| (set_of(a), set_of(b))));
    let part_of = strong_components(overlay.portal_count(), &arcs);
    let mut sizes = vec![0; overlay.portal_count()];
    for portal in overlay.portals() {
        sizes[part_of[set_of(portal) as usize] as usize] += 1;
    }
    for &(a, b) in arcs.iter() {
        two_way.join(a as usize, b as usize);
    }
    let seed = overlay.portals().max_by_key(|portal| sizes[portal.index()]);
    let island = |portal: PortalId| two_way.find(portal.index()) as u32;
    (overlay.portals().map(island).collect(), seed)
}

impl LandmarkCosts {
    pub fn new(map: &Map, overlay: &OverlayGraph, tables: &Tables) -> LandmarkCosts {
        let count = overlay.portal_count();
        let blocks = (2 * (BUDGET / count.max(1)).min(count / PORTALS_PER_LANDMARK) / LANES)
            .clamp(1, MOST_BLOCKS);
        let (island, seed) = islands(overlay, tables);
        let mut rows = vec![[0.0; LANES]; count * blocks];
        let Some(mut landmark) = seed else {
            return LandmarkCosts {
                blocks,
                rows,
                island,
            };
        };
        let point = |portal: usize| map.point(overlay.portal_node(PortalId(portal as u32)));
        // Each landmark is the portal farthest from those before. The seed only finds the first.
        let mut nearest = vec![f64::INFINITY; count];
        for round in 0..=blocks * LANES / 2 {
            let (to, from) = parallel::join(
                count,
                || costs(overlay, tables, landmark, Flow::With),
                || costs(overlay, tables, landmark, Flow::Against),
            );
            let origin = point(landmark.index());
            for portal in 0..count {
                // The straight distance breaks the ties of a grid in favour of its corners.
                let round_trip = to[portal] + from[portal] + (point(portal) - origin).norm();
                nearest[portal] = if !round_trip.is_finite() {
                    -1.0
                } else if round <= 1 {
                    round_trip
                } else {
                    round_trip.min(nearest[portal])
                };
                if let Some(column) = round.checked_sub(1).map(|landmark| 2 * landmark) {
                    let pair = [to[portal] as f32, -from[portal] as f32];
                    rows[portal * blocks + column / LANES][column % LANES..][..2]
                        .copy_from_slice(&pair);
                }
            }
            let farthest = (0..count).max_by(|&a, &b| nearest[a].total_cmp(&nearest[b]));
            landmark = PortalId(farthest.unwrap_or(0) as u32);
        }
        LandmarkCosts {
            blocks,
            rows,
            island,
        }
    }

    #[inline]
    fn row(&self, portal: PortalId) -> &[Lanes] {
        &self.rows[portal.index() * self.blocks..][..self.blocks]
    }

    pub fn island(&self, portal: PortalId) -> u32 {
        self.island[portal.index()]
    }

    /// Adds a portal from which `rest` is still to pay.
    pub fn include(&self, aim: &mut TargetSet, portal: PortalId, rest: f64) {
        let rest = (rest * (1.0 - SLACK)) as f32;
        let row = self.row(portal).as_flattened();
        for (aimed, &value) in aim.0.as_flattened_mut().iter_mut().zip(row) {
            let slack = if value > 0.0 { SLACK } else { -SLACK };
            let padded = value * (1.0 + slack as f32) - rest;
            *aimed = if padded > *aimed { padded } else { *aimed };
        }
    }

    /// At most the cost from `portal` to `aim`. Infinite only if there is no way.
    #[inline]
    pub fn bound(&self, portal: PortalId, aim: &TargetSet) -> f64 {
        let mut best = [0.0_f32; LANES];
        for (row, aim) in self.row(portal).iter().zip(&aim.0) {
            for lane in 0..LANES {
                // Two infinities give NaN, which says nothing and fails this test.
                let gap = row[lane] - aim[lane];
                best[lane] = if gap > best[lane] { gap } else { best[lane] };
            }
        }
        f64::from(best.into_iter().fold(0.0, |a, b| if b > a { b } else { a }))
    }
}
