//! A map from a trail: the best tracks between evenly spread crumbs, straightened, and cut into rooms.

use super::{
    CrumbId, Spots, Surfaces,
    sketch::{Sketch, SketchNode, straighten, turned_bounds},
    trail::Trail,
};
use crate::{
    divide::divide,
    geometry::Point,
    graph::{Lists, Sets},
    map::{Map, NodeId, RegionId, Rules},
};
use rustc_hash::{FxHashMap, FxHashSet};
use std::collections::{BTreeMap, BTreeSet};

/// In units of the lanes' spacing: how far apart the key crumbs are along the trail, and how far
/// along it each is joined to the others.
const KEY_SPACING: f64 = 1.1;
const KEY_REACH: f64 = 3.2;
/// Most routes pass a doorway, so each is joined to all the keys of both its rooms.
const DOOR_REACH: f64 = 8.0;
/// Keys this near, with no known surface between, are neighbours when rooms are cut apart.
const NEIGHBOURLY: f64 = 2.3;
const NEIGHBOURLY_HOPS: usize = 8;
/// A track that is already on the map counts for this much of its length, so that ways bundle.
const REUSE: f64 = 0.9;
const DOOR_REUSE: f64 = 0.98;
/// A track this near the base map's links adds nothing to it.
pub const CHARTED: f64 = 0.7;
/// Ways between two rooms that are this near each other pass through one opening.
const ONE_OPENING: f64 = 2.2;
/// The cost factor of a link that scrapes a surface.
const SCRAPING: f64 = 1.02;

struct Learning<'a> {
    trail: &'a Trail,
    surfaces: &'a Surfaces,
    base: Option<&'a Map>,
    scale: f64,
    /// For each crumb.
    is_usable: Vec<bool>,
    in_wall: Vec<bool>,
}

pub fn learned_map(trail: &Trail, surfaces: &Surfaces, base: Option<&Map>, radius: f64, scale: f64) -> Map {
    // No learned link may bypass a one-way pipe.
    let one_way: Spots<()> = base
        .iter()
        .flat_map(|map| map.pipes().filter(|(_, pipe)| pipe.one_way).map(|(id, _)| (map.point(id), ())))
        .collect();
    let is_usable =
        trail.tracks.crumbs.iter().map(|crumb| crumb.is_flown && !one_way.has_any(crumb.point, 1.2 * scale)).collect();
    let in_wall = trail.tracks.crumbs.iter().map(|crumb| crumb.is_flown && surfaces.is_within(crumb.point)).collect();
    let learning = Learning { trail, surfaces, base, scale, is_usable, in_wall };
    let anchors = learning.anchors();
    let keys = learning.keys(&anchors);
    let (rooms, bounds) = learning.rooms(&keys, &anchors, radius);
    let mut sketch = Sketch { bounds, ..Sketch::default() };
    let mut nodes: FxHashMap<CrumbId, usize> = FxHashMap::default();
    let mut node = |sketch: &mut Sketch, crumb: CrumbId| {
        *nodes.entry(crumb).or_insert_with(|| {
            let anchor = base.zip(anchors.get(&crumb).copied());
            let point = anchor.map_or(trail.tracks.point(crumb), |(base, node)| base.point(node));
            sketch.nodes.push(SketchNode {
                point,
                room: rooms[&crumb],
                number: crumb.0,
                base: anchor.map(|(_, node)| node),
            });
            sketch.nodes.len() - 1
        })
    };
    // A robot that has not moved yet still has a place.
    keys.first().map(|&first| node(&mut sketch, first));
    let (mut joined, is_key): (_, FxHashSet<_>) = (FxHashSet::default(), keys.iter().copied().collect());
    for chain in chains(&learning.tracks_between(&keys, &rooms), |a, b| is_key.contains(&a) || rooms[&a] != rooms[&b]) {
        let line: Vec<_> = chain
            .iter()
            .map(|crumb| {
                base.zip(anchors.get(crumb)).map_or(trail.tracks.point(*crumb), |(base, &node)| base.point(node))
            })
            .collect();
        for piece in
            straighten(&line, &|from, to| chain[from] != chain[to] && trail.has_swept(line[from], line[to])).windows(2)
        {
            let ends = [piece[0], piece[1]].map(|index| node(&mut sketch, chain[index]));
            let scrapes = chain[piece[0]..=piece[1]].iter().any(|&crumb| trail.tracks.crumb(crumb).is_touching);
            let old_ends = sketch.nodes[ends[0]].base.zip(sketch.nodes[ends[1]].base);
            let is_old = base.zip(old_ends).is_some_and(|(base, (a, b))| base.links_between(a, b).next().is_some());
            if !is_old && joined.insert((ends[0].min(ends[1]), ends[0].max(ends[1]))) {
                sketch.edges.push((
                    ends,
                    Rules { max_radius: radius, cost_factor: if scrapes { SCRAPING } else { 1.0 }, ..Rules::default() },
                ));
            }
        }
    }
    sketch.into_map(base)
}

/// The graph as runs of crumbs from one junction to the next. `ends_run` may end one at a crumb
/// sooner, given a neighbour of it.
fn chains(
    graph: &BTreeMap<CrumbId, BTreeSet<CrumbId>>,
    ends_run: impl Fn(CrumbId, CrumbId) -> bool,
) -> Vec<Vec<CrumbId>> {
    let is_junction =
        |crumb: CrumbId| graph[&crumb].len() != 2 || graph[&crumb].iter().any(|&next| ends_run(crumb, next));
    let (mut walked, mut chains) = (FxHashSet::default(), Vec::new());
    // A bare ring has no junction, and starts anywhere.
    for &start in graph.keys().filter(|&&crumb| is_junction(crumb)).chain(graph.keys()) {
        for &first in &graph[&start] {
            let (mut chain, mut next) = (vec![start], Some(first));
            while let (Some(to), &from) = (next, &chain[chain.len() - 1])
                && walked.insert((from.min(to), from.max(to)))
            {
                chain.push(to);
                next = graph[&to].iter().copied().find(|&other| other != from && !is_junction(to));
            }
            chains.extend((chain.len() > 1).then_some(chain));
        }
    }
    chains
}

impl Learning<'_> {
    fn is_usable(&self, crumb: CrumbId) -> bool {
        self.is_usable[crumb.0 as usize]
    }

    fn weight(&self, to: CrumbId) -> f64 {
        match (self.is_usable(to), self.trail.tracks.crumb(to).is_touching) {
            (false, _) => f64::INFINITY,
            (_, true) => SCRAPING,
            _ => 1.0,
        }
    }

    /// Whether the base map already has a link here.
    fn is_charted(&self, crumb: CrumbId) -> bool {
        self.trail.given().has_any(self.trail.tracks.point(crumb), CHARTED * self.scale)
    }

    /// The base map's nodes that the robot has flown through, each by its nearest crumb.
    fn anchors(&self) -> BTreeMap<CrumbId, NodeId> {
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

    fn keys(&self, anchors: &BTreeMap<CrumbId, NodeId>) -> Vec<CrumbId> {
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

    /// One join for each opening between rooms, so that closing its pipe closes the door. None where
    /// the base map already has a pipe between the two.
    fn crossings(&self, keys: &[CrumbId], rooms: &FxHashMap<CrumbId, usize>) -> FxHashSet<(CrumbId, CrumbId)> {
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
                let steps = spread.back_from(other).zip(spread.back_from(other).skip(1));
                steps
                    .filter(|(a, b)| rooms[a] != rooms[b])
                    .for_each(|(a, b)| *traffic.entry((a.min(b), a.max(b))).or_default() += 1);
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

    /// The union of the best tracks between keys that are near each other.
    fn tracks_between(
        &self,
        keys: &[CrumbId],
        rooms: &FxHashMap<CrumbId, usize>,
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
            for other in found.into_iter().filter(|&other| !spread.back_from(other).all(|crumb| self.is_charted(crumb)))
            {
                used.extend(
                    spread.back_from(other).zip(spread.back_from(other).skip(1)).map(|(a, b)| (a.min(b), a.max(b))),
                );
            }
        }
        let mut graph: BTreeMap<CrumbId, BTreeSet<CrumbId>> = BTreeMap::new();
        for (from, to) in used.into_iter().flat_map(|(a, b)| [(a, b), (b, a)]) {
            graph.entry(from).or_default().insert(to);
        }
        graph
    }

    /// Each usable crumb's room, and the new rooms' bounds.
    fn rooms(
        &self,
        keys: &[CrumbId],
        anchors: &BTreeMap<CrumbId, NodeId>,
        radius: f64,
    ) -> (FxHashMap<CrumbId, usize>, BTreeMap<usize, crate::geometry::Bounds>) {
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
