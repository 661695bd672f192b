//! Which of the trail's tracks the map keeps: the best between evenly spread key crumbs.

use super::Learning;
use crate::{freespace::CrumbId, geometry::Point, graph::Sets, map::NodeId};
use rustc_hash::{FxHashMap, FxHashSet};
use std::collections::{BTreeMap, BTreeSet};

/// In units of the lanes' spacing: how far apart the key crumbs are along the trail, and how far
/// along it each is joined to the others.
const KEY_SPACING: f64 = 1.1;
const KEY_REACH: f64 = 3.2;
/// Most routes pass a doorway, so each is joined to all the keys of both its rooms.
pub const DOOR_REACH: f64 = 8.0;
/// A track that is already on the map counts for this much of its length, so that ways bundle.
const REUSE: f64 = 0.9;
const DOOR_REUSE: f64 = 0.98;

impl Learning<'_> {
    /// The base map's nodes that the robot has flown through, each by its nearest crumb.
    pub(super) fn anchors(&self) -> BTreeMap<CrumbId, NodeId> {
        let nearest = |point: Point| {
            let near = self
                .trail
                .flown()
                .within(point, self.trail.join_distance() / 2.0)
                .filter(|&(_, crumb)| self.is_usable(crumb));
            near.min_by(|a, b| (a.0 - point).norm().total_cmp(&(b.0 - point).norm())).map(|(_, crumb)| crumb)
        };
        self.base
            .iter()
            .flat_map(|map| map.nodes().filter_map(move |node| Some((nearest(map.point(node))?, node))))
            .collect()
    }

    pub(super) fn keys(&self, anchors: &BTreeMap<CrumbId, NodeId>) -> Vec<CrumbId> {
        let tracks = &self.trail.tracks;
        let (mut keys, mut is_near_key) = (Vec::new(), vec![false; tracks.crumbs.len()]);
        for crumb in anchors.keys().copied().chain(tracks.ids().filter(|&crumb| self.is_usable(crumb))) {
            if anchors.contains_key(&crumb) || !is_near_key[crumb.0 as usize] {
                keys.push(crumb);
                let mark = |near: CrumbId, _| {
                    is_near_key[near.0 as usize] = true;
                    true
                };
                tracks.spread(&[crumb], KEY_SPACING * self.scale, |_, to| self.weight(to), mark);
            }
        }
        keys
    }

    /// Adds the track from each piece of `used` to the nearest of the base map's nodes in its room.
    fn moor(
        &self,
        used: &mut FxHashSet<(CrumbId, CrumbId)>,
        rooms: &FxHashMap<CrumbId, usize>,
        anchors: &BTreeMap<CrumbId, NodeId>,
    ) {
        let (tracks, old_rooms) = (&self.trail.tracks, self.base.map_or(0, |base| base.regions.len()));
        let mut pieces = Sets::new(tracks.crumbs.len());
        used.iter()
            .filter(|(a, b)| rooms[a] == rooms[b])
            .for_each(|(a, b)| _ = pieces.join(a.0 as usize, b.0 as usize));
        let mut adrift: BTreeMap<usize, BTreeSet<CrumbId>> = BTreeMap::new();
        for crumb in used.iter().flat_map(|&(a, b)| [a, b]).filter(|crumb| rooms[crumb] < old_rooms) {
            adrift.entry(pieces.find(crumb.0 as usize)).or_default().insert(crumb);
        }
        for piece in adrift.into_values() {
            let weight = |from, to| if rooms.get(&from) == rooms.get(&to) { self.weight(to) } else { f64::INFINITY };
            let mut anchor = None;
            let spread = tracks.spread(&Vec::from_iter(piece), f64::MAX, weight, |crumb, _| {
                anchor = Some(crumb).filter(|crumb| anchors.contains_key(crumb));
                anchor.is_none()
            });
            used.extend(anchor.into_iter().flat_map(|anchor| spread.joins_back_from(anchor)));
        }
    }

    /// The union of the best tracks between keys that are near each other.
    pub(super) fn tracks_between(
        &self,
        keys: &[CrumbId],
        rooms: &FxHashMap<CrumbId, usize>,
        anchors: &BTreeMap<CrumbId, NodeId>,
    ) -> BTreeMap<CrumbId, BTreeSet<CrumbId>> {
        let mut used: FxHashSet<(CrumbId, CrumbId)> = FxHashSet::default();
        let crossings = self.crossings(keys, rooms);
        let mut doors: Vec<_> = crossings.iter().map(|&(crumb, _)| crumb).collect();
        doors.sort();
        let is_key: FxHashSet<_> = keys.iter().chain(&doors).copied().collect();
        for (key, is_door) in doors.iter().map(|&door| (door, true)).chain(keys.iter().map(|&key| (key, false))) {
            let mut found = Vec::new();
            let weight = |from: CrumbId, to: CrumbId| match (from.min(to), from.max(to)) {
                join if used.contains(&join) => self.weight(to) * if is_door { DOOR_REUSE } else { REUSE },
                join if rooms.get(&from) != rooms.get(&to) && !crossings.contains(&join) => f64::INFINITY,
                _ => self.weight(to),
            };
            let spread = self.trail.tracks.spread(
                &[key],
                if is_door { DOOR_REACH } else { KEY_REACH } * self.scale,
                weight,
                |crumb, _| {
                    found.extend(((crumb > key || is_door) && is_key.contains(&crumb)).then_some(crumb));
                    true
                },
            );
            for other in found.into_iter().filter(|&other| {
                !spread.back_from(other).all(|crumb| self.trail.is_charted(self.trail.tracks.point(crumb), self.scale))
            }) {
                used.extend(spread.joins_back_from(other));
            }
        }
        self.moor(&mut used, rooms, anchors);
        let mut graph: BTreeMap<CrumbId, BTreeSet<CrumbId>> = BTreeMap::new();
        for (from, to) in used.into_iter().flat_map(|(a, b)| [(a, b), (b, a)]) {
            graph.entry(from).or_default().insert(to);
        }
        graph
    }
}
