//! Cutting a trail into rooms, and choosing where the map crosses from one to the next.

use super::{Learning, network::DOOR_REACH};
use crate::{
    divide::divide,
    freespace::{CrumbId, Spots, sketch::turned_bounds},
    geometry::{Bounds, Point},
    graph::{Lists, Sets},
    map::{Map, NodeId, RegionId},
};
use rustc_hash::{FxHashMap, FxHashSet};
use std::collections::{BTreeMap, BTreeSet};

/// Lengths are in units of the lanes' spacing. Keys this near, with no known surface between,
/// are neighbours when rooms are cut apart.
const NEIGHBOURLY: f64 = 2.3;
const NEIGHBOURLY_HOPS: usize = 8;
/// Ways between two rooms that are this near each other pass through one opening.
const ONE_OPENING: f64 = 2.2;

impl Learning<'_> {
    /// One join for each opening between rooms, so that closing its pipe closes the door. None where
    /// the base map already has a pipe between the two.
    pub(super) fn crossings(
        &self,
        keys: &[CrumbId],
        rooms: &FxHashMap<CrumbId, usize>,
    ) -> FxHashSet<(CrumbId, CrumbId)> {
        let tracks = &self.trail.tracks;
        let joins = tracks
            .ids()
            .flat_map(|a| tracks.neighbours(a).map(move |b| (a, b)))
            .filter(|(a, b)| a < b && rooms.contains_key(a) && rooms.contains_key(b));
        let (inside, mut between): (Vec<_>, Vec<_>) = joins.partition(|(a, b)| rooms[a] == rooms[b]);
        let mut pieces = Sets::new(tracks.crumbs.len());
        inside.iter().for_each(|(a, b)| _ = pieces.join(a.0 as usize, b.0 as usize));
        let table = self.base.map(Map::region_table).unwrap_or_default();
        let has_pipe =
            |a: &CrumbId, b: &CrumbId| table.contains_key(&(RegionId(rooms[a] as u32), RegionId(rooms[b] as u32)));
        between.retain(|(a, b)| !has_pipe(a, b) && !has_pipe(b, a));
        // The busiest first, by the best tracks between a sample of the keys.
        let mut traffic: FxHashMap<_, usize> = FxHashMap::default();
        for &key in keys.iter().step_by(5) {
            let spread = tracks.spread(&[key], DOOR_REACH * self.scale, |_, to| self.weight(to), |_, _| true);
            for &other in keys.iter().filter(|&other| spread.0.contains_key(other) && rooms[other] != rooms[&key]) {
                spread
                    .joins_back_from(other)
                    .filter(|(a, b)| rooms[a] != rooms[b])
                    .for_each(|join| *traffic.entry(join).or_default() += 1);
            }
        }
        between.sort_by_key(|join| std::cmp::Reverse(traffic.get(join)));
        let mut chosen: BTreeMap<[usize; 2], Spots<()>> = BTreeMap::new();
        between.retain(|&(a, b)| {
            let [first, second] = [a, b].map(|crumb| pieces.find(crumb.0 as usize));
            chosen.entry([first.min(second), first.max(second)]).or_default().insert_apart(
                tracks.point(a),
                ONE_OPENING * self.scale,
                (),
            )
        });
        between.into_iter().collect()
    }

    /// Each usable crumb's room, and the new rooms' bounds.
    pub(super) fn rooms(
        &self,
        keys: &[CrumbId],
        anchors: &BTreeMap<CrumbId, NodeId>,
        radius: f64,
    ) -> (FxHashMap<CrumbId, usize>, BTreeMap<usize, Bounds>) {
        let tracks = &self.trail.tracks;
        // A doorway is dear to cross, so the border between two keys' crumbs falls inside it.
        let in_wall = |crumb: CrumbId| self.in_wall[crumb.0 as usize];
        let mut order = Vec::new();
        let weight = |_, to| self.weight(to) * if in_wall(to) { 20.0 } else { 1.0 };
        let mut seeds: Vec<_> = keys.iter().copied().filter(|&key| !in_wall(key)).collect();
        let reached = tracks.spread(&seeds, f64::MAX, weight, |_, _| true);
        seeds.extend(keys.iter().filter(|key| !reached.0.contains_key(key)));
        let spread = tracks.spread(&seeds, f64::MAX, weight, |crumb, _| {
            order.push(crumb);
            true
        });
        let mut owner: FxHashMap<CrumbId, u32> = seeds.iter().copied().zip(0..).collect();
        order.iter().for_each(|crumb| _ = owner.insert(*crumb, owner[&spread.0[crumb].1]));

        let points: Vec<_> = seeds.iter().map(|&key| tracks.point(key)).collect();
        let spots: Spots<u32> = points.iter().copied().zip(0..).collect();
        let mut edges: BTreeSet<[u32; 2]> = order
            .iter()
            .flat_map(|&crumb| {
                tracks
                    .neighbours(crumb)
                    .filter_map(|next| owner.get(&next))
                    .map(|&other| [owner[&crumb], other])
                    .collect::<Vec<_>>()
            })
            .collect();
        let tracked = Lists::new(seeds.len(), edges.iter().map(|&[a, b]| (a as usize, b)));
        for (&a, index) in points.iter().zip(0..) {
            // An untouched floor may lie between two keys, and then the trail between them is long.
            let mut around = FxHashSet::from_iter([index]);
            for _ in 0..NEIGHBOURLY_HOPS {
                around.extend(around.iter().flat_map(|&key| &tracked[key as usize]).copied().collect::<Vec<_>>());
            }
            let sees = |&(b, other): &(Point, u32)| {
                index < other
                    && around.contains(&other)
                    && !self.surfaces.block(a, b, false)
                    && !self.surfaces.block(b, a, false)
            };
            edges.extend(spots.within(a, NEIGHBOURLY * self.scale).filter(sees).map(|(_, other)| [index, other]));
        }
        edges.retain(|[a, b]| a < b);
        let [x, _, y, _, z, _] = self.surfaces.axes();
        let mut parts = divide(&points, edges.into_iter().collect(), &[x, y, z, x + y, x - y], |keys| {
            (keys >= 24).then_some((keys / 6).min(16))
        });
        parts.sort();

        let in_base = |crumb: CrumbId| {
            let base = self.base?;
            anchors
                .get(&crumb)
                .and_then(|&node| base.region_of(node))
                .or_else(|| base.regions_at(tracks.point(crumb)).first().copied())
        };
        let old_regions = self.base.map_or(0, |base| base.regions.len());
        let mut room_of = vec![0; seeds.len()];
        for (part, room) in parts.iter().zip(old_regions..) {
            // A part that is mostly in the base map's regions, or holds nodes of one without bounds, is no new room.
            let regions: Vec<_> = part.iter().filter_map(|&key| in_base(seeds[key as usize])).collect();
            let is_old = |region: &&RegionId| {
                2 * regions.len() > part.len() || self.base.is_some_and(|base| base.region(**region).bounds.is_empty())
            };
            let most = regions
                .iter()
                .filter(is_old)
                .max_by_key(|&region| regions.iter().filter(|&other| other == region).count());
            let room = most.map_or(room, |region| region.index());
            part.iter().for_each(|&key| room_of[key as usize] = room);
        }
        let rooms: FxHashMap<_, _> = order
            .iter()
            .map(|&crumb| (crumb, in_base(crumb).map_or(room_of[owner[&crumb] as usize], |region| region.index())))
            .collect();
        let mut members: BTreeMap<usize, Vec<Point>> = BTreeMap::new();
        order
            .iter()
            .filter(|&&crumb| !in_wall(crumb))
            .for_each(|crumb| members.entry(rooms[crumb]).or_default().push(tracks.point(*crumb)));
        let yaw = self.surfaces.grain.unwrap_or(0.0);
        (
            rooms,
            members
                .into_iter()
                .filter_map(|(room, points)| Some((room, turned_bounds(points.into_iter(), yaw, 0.8 * radius)?)))
                .collect(),
        )
    }
}
