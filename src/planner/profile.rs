//! *Profiles*: the tables and the hierarchy for one radius and one set of environments, and the few that are kept.

use super::{
    hierarchy::{Hierarchy, Hop},
    interior::Variant,
    overlay::{CellId, Flow, OverlayGraph, PortalId},
    table::{Table, Tables, exits, round_down},
};
use crate::{
    base::parallel,
    map::{Map, Way},
};
use std::{
    collections::VecDeque,
    ops::RangeInclusive,
    sync::{Arc, Mutex, OnceLock, PoisonError},
};

/// With fewer portals a search is quick anyway. With more, as in a large open cell, a hierarchy takes too long to build.
const PORTALS: RangeInclusive<usize> = 64..=100_000;
/// A cheaper link might let a hierarchy's route run round a loop.
const LEAST_COST: f64 = 1e-6;
/// Clients choose their options, so only this many profiles are kept for them, and this many keys are counted.
const MOST_KEPT: usize = 3;
const MOST_COUNTED: usize = 32;
/// A profile is made when its key has been used this often. Pushing another out takes more, so that clients cannot thrash them.
const USES_TO_MAKE: usize = 2;
const USES_TO_REPLACE: usize = 256;

/// Requests with the same key leave out the same parts of the map, closures apart.
#[derive(Clone, Debug, PartialEq)]
pub struct Key {
    /// The least radius that leaves out the same ways.
    radius: f64,
    /// Sorted.
    barred: Vec<String>,
}

#[derive(Debug)]
pub struct Profile {
    pub key: Key,
    /// By cell. An open one has none.
    tables: Vec<Option<Arc<Table>>>,
    pub hierarchy: Hierarchy,
}

impl Profile {
    /// None if the map has no useful hierarchy. Slow.
    pub fn new(
        key: Key,
        map: &Map,
        overlay: &OverlayGraph,
        all_tables: &Tables,
    ) -> Option<Profile> {
        let table = |id| {
            let cell = CellId(id);
            let tables = all_tables.of_cell(cell)?;
            let variant = Variant {
                shut: Vec::new(),
                radius: tables.round_down(key.radius),
            };
            let is_whole = variant == Variant::default();
            Some(if is_whole {
                tables.whole.clone()
            } else {
                Arc::new(Table::new(map, overlay, cell, &variant))
            })
        };
        let tables = parallel::map(map.node_count(), overlay.cells.len() as u32, table);
        let is_allowed = |portal: &PortalId| {
            let region = overlay.cell(overlay.portal_slot(*portal).cell).region;
            key.barred
                .binary_search(&map.region(region).environment)
                .is_err()
        };
        let mut hops = Vec::new();
        for from in (0..overlay.portal_count() as u32)
            .map(PortalId)
            .filter(is_allowed)
        {
            let slot = overlay.portal_slot(from);
            exits(
                overlay,
                slot,
                tables[slot.cell.0 as usize].as_deref(),
                |to, cost| {
                    hops.extend((to != from).then_some(Hop {
                        from,
                        to,
                        cost,
                        crossing: None,
                    }));
                },
            );
            for &crossing in overlay.crossings(from) {
                let fits = map.rules(crossing.way).max_radius >= key.radius;
                if crossing.flow != Flow::Against && fits && is_allowed(&crossing.to) {
                    hops.push(Hop {
                        from,
                        to: crossing.to,
                        cost: crossing.cost,
                        crossing: Some(crossing),
                    });
                }
            }
        }
        Some(Profile {
            hierarchy: Hierarchy::new(overlay.portal_count(), hops)?,
            tables,
            key,
        })
    }

    #[inline]
    pub fn table(&self, cell: CellId) -> Option<&Arc<Table>> {
        self.tables[cell.0 as usize].as_ref()
    }
}

/// Empty while its profile is being made.
type Slot = Arc<OnceLock<Option<Arc<Profile>>>>;

#[derive(Debug, Default)]
struct Recent {
    /// Both have the most recently used first.
    kept: VecDeque<(Key, Slot)>,
    counts: VecDeque<(Key, usize)>,
}

#[derive(Debug)]
pub struct Profiles {
    /// The distinct values of `max_radius`, rising.
    radii: Vec<f64>,
    recent: Mutex<Recent>,
}

impl Profiles {
    /// None if the map is not one that profiles help.
    pub fn new(map: &Map, overlay: &OverlayGraph) -> Option<Profiles> {
        let pipes = map.pipe_entries().flat_map(|(_, pipe)| pipe.halves);
        let mut costs = map.link_entries().map(|(_, link)| link.cost).chain(pipes);
        if !PORTALS.contains(&overlay.portal_count()) || costs.any(|cost| cost < LEAST_COST) {
            return None;
        }
        let links = map.link_entries().map(|(link, _)| Way::Link(link));
        let ways = links.chain(map.pipe_entries().map(|(pipe, _)| Way::Pipe(pipe)));
        let mut radii: Vec<_> = ways
            .map(|way| map.rules(way).max_radius)
            .filter(|radius| radius.is_finite())
            .collect();
        radii.sort_unstable_by(f64::total_cmp);
        radii.dedup();
        radii.shrink_to_fit();
        Some(Profiles {
            radii,
            recent: Mutex::default(),
        })
    }

    /// `barred` is sorted.
    pub fn key(&self, radius: f64, barred: &[&str]) -> Key {
        Key {
            radius: round_down(&self.radii, radius),
            barred: barred.iter().map(|&word| word.to_owned()).collect(),
        }
    }

    /// Counts a use of `key`, and makes its profile if that is now worthwhile. It never waits for another thread's.
    pub fn get(&self, key: Key, make: impl FnOnce(Key) -> Option<Profile>) -> Option<Arc<Profile>> {
        let mut recent = self.recent.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(slot) = take(&mut recent.kept, &key) {
            let profile = slot.get().cloned().flatten();
            recent.kept.push_front((key, slot));
            return profile;
        }
        let uses = take(&mut recent.counts, &key).unwrap_or(0) + 1;
        if uses
            < if recent.kept.len() < MOST_KEPT {
                USES_TO_MAKE
            } else {
                USES_TO_REPLACE
            }
        {
            recent.counts.push_front((key, uses));
            recent.counts.truncate(MOST_COUNTED);
            return None;
        }
        let slot = Slot::default();
        recent.kept.push_front((key.clone(), slot.clone()));
        recent.kept.truncate(MOST_KEPT);
        drop(recent);
        slot.get_or_init(|| make(key).map(Arc::new)).clone()
    }
}

fn take<T>(entries: &mut VecDeque<(Key, T)>, key: &Key) -> Option<T> {
    let index = entries.iter().position(|(other, _)| other == key)?;
    entries.remove(index).map(|(_, value)| value)
}
