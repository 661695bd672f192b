//! *Pockets*: the parts of a map that cannot reach its main part, or cannot be reached from it.
//!
//! Their walls are the reason that there is no route. A profile finds them once, so that a refusal is as quick as a route.

use super::hops::Hop;
use crate::{
    base::graph::{Csr, strong_components},
    planner::srp::overlay::{Crossing, OverlayGraph, PortalId},
};
use itertools::Itertools;
use rustc_hash::{FxHashMap, FxHashSet};

/// Pockets may lie within pockets, so the floods end once they have taken in this many times the map's portals.
const MOST_OVERLAP: usize = 8;

#[derive(Debug)]
pub struct Pocket {
    pub portals: usize,
    /// The crossings between it and the rest of the map. None of them can be used in the direction that is needed.
    pub walls: Vec<Crossing>,
}

#[derive(Debug)]
pub struct Pockets {
    /// By portal. In a strongly connected component all reach all, so they share their pockets.
    component: Vec<u32>,
    /// By component: all that it reaches, and all that reaches it.
    downstream: FxHashMap<u32, Pocket>,
    upstream: FxHashMap<u32, Pocket>,
}

impl Pockets {
    /// `keeps_every_exit` says that nothing bars a portal's ways across its cell. A pocket is kept only if all its portals do.
    pub fn new(
        overlay: &OverlayGraph,
        hops: &[Hop],
        keeps_every_exit: impl Fn(PortalId) -> bool,
    ) -> Pockets {
        let count = overlay.portal_count();
        let arcs: Vec<_> = hops.iter().map(|hop| (hop.from.0, hop.to.0)).collect();
        let component = strong_components(count, &arcs);
        let mut sizes = vec![0_usize; count];
        for &name in &component {
            sizes[name as usize] += 1;
        }
        let main = (0..count as u32).max_by_key(|&name| sizes[name as usize]);
        let may_hold =
            |portal: PortalId| Some(component[portal.index()]) != main && keeps_every_exit(portal);
        let pockets_along = |next: Csr<PortalId>| {
            let mut allowance = MOST_OVERLAP * count;
            // A component goes by the number of one of its portals, so this gives one seed for each.
            let seeds = overlay.portals().filter(|seed| sizes[seed.index()] > 0);
            let found = |seed: PortalId| {
                let portals = flood(seed, &next, may_hold, &mut allowance)?;
                Some((seed.0, Pocket::of(overlay, &portals)))
            };
            seeds.filter_map(found).collect()
        };
        let forward = hops.iter().map(|hop| (hop.from.index(), hop.to));
        let backward = hops.iter().map(|hop| (hop.to.index(), hop.from));
        Pockets {
            downstream: pockets_along(Csr::new(count, forward)),
            upstream: pockets_along(Csr::new(count, backward)),
            component,
        }
    }

    /// The smaller of the pocket that shuts `starts` in and the one that shuts `goals` out, if either is known.
    pub fn parting(&self, starts: &[PortalId], goals: &[PortalId]) -> Option<&Pocket> {
        let shuts_in = self.downstream.get(&self.component_of(starts)?);
        let shuts_out = self.upstream.get(&self.component_of(goals)?);
        let both = shuts_in.into_iter().chain(shuts_out);
        both.min_by_key(|pocket| pocket.portals)
    }

    /// None unless they are all in one.
    fn component_of(&self, portals: &[PortalId]) -> Option<u32> {
        let mut names = portals.iter().map(|portal| self.component[portal.index()]);
        names.all_equal_value().ok()
    }
}

impl Pocket {
    fn of(overlay: &OverlayGraph, portals: &[PortalId]) -> Pocket {
        let inside: FxHashSet<_> = portals.iter().collect();
        let crossings = portals.iter().flat_map(|&portal| overlay.crossings(portal));
        let walls = crossings.filter(|crossing| !inside.contains(&crossing.to));
        Pocket {
            portals: portals.len(),
            walls: walls.copied().collect(),
        }
    }
}

/// All that `seed` leads to. None on meeting a portal that `may_hold` refuses, or once the allowance of portals is spent.
fn flood(
    seed: PortalId,
    next: &Csr<PortalId>,
    may_hold: impl Fn(PortalId) -> bool,
    allowance: &mut usize,
) -> Option<Vec<PortalId>> {
    let mut seen = FxHashSet::from_iter([seed]);
    let mut portals = vec![seed];
    let mut done = 0;
    while let Some(&portal) = portals.get(done) {
        *allowance = allowance.checked_sub(1)?;
        if !may_hold(portal) {
            return None;
        }
        portals.extend(next[portal.index()].iter().filter(|&&to| seen.insert(to)));
        done += 1;
    }
    Some(portals)
}
