//! *Profiles*: all that is prepared for one radius and one set of environments, and the few that are kept.

use super::{hierarchy::Hierarchy, hops::Hops, pockets::Pockets, radii::Radii};
use crate::{
    base::parallel,
    map::Map,
    planner::srp::{
        interior::Variant,
        overlay::{CellId, OverlayGraph},
        table::{Table, Tables, exits},
    },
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
    pub hops: Hops,
    pub hierarchy: Hierarchy,
    pub pockets: Pockets,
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
                radius: tables.radii.round_down(key.radius),
            };
            let is_whole = variant == Variant::default();
            Some(if is_whole {
                tables.whole.clone()
            } else {
                Arc::new(Table::new(map, overlay, cell, &variant))
            })
        };
        let tables = parallel::map(map.node_count(), 0..overlay.cells.len() as u32, table);
        let cell_of = |portal| overlay.portal_slot(portal).cell;
        let table_at = |portal| tables[cell_of(portal).0 as usize].as_deref();
        let is_allowed = |portal| {
            let region = map.region(overlay.cell(cell_of(portal)).region);
            key.barred.binary_search(&region.environment).is_err()
        };
        let exit_count = |portal, table| {
            let mut count = 0;
            exits(overlay, overlay.portal_slot(portal), table, |_, _| {
                count += 1
            });
            count
        };
        let keeps_every_exit = |portal| {
            let unbarred = exit_count(portal, all_tables.whole(cell_of(portal)));
            is_allowed(portal) && exit_count(portal, table_at(portal)) == unbarred
        };
        let hops = Hops::new(map, overlay, key.radius, table_at, is_allowed);
        Some(Profile {
            hierarchy: Hierarchy::new(overlay.portal_count(), &hops.all)?,
            pockets: Pockets::new(overlay, &hops.all, keeps_every_exit),
            hops,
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
    radii: Radii,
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
        Some(Profiles {
            radii: Radii::of(map, map.ways()),
            recent: Mutex::default(),
        })
    }

    /// `barred` is sorted.
    pub fn key(&self, radius: f64, barred: &[&str]) -> Key {
        Key {
            radius: self.radii.round_down(radius),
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
        let has_room = recent.kept.len() < MOST_KEPT;
        let uses_needed = if has_room {
            USES_TO_MAKE
        } else {
            USES_TO_REPLACE
        };
        if uses < uses_needed {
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
