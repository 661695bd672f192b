//! A map from a trail: the best tracks between evenly spread crumbs, straightened, and cut into rooms.

mod rooms;

use super::{
    CrumbId, Spots, Surfaces,
    sketch::{Sketch, SketchNode, straighten},
    trail::Trail,
};
use crate::{
    geometry::Point,
    graph::Sets,
    map::{Map, NodeId, Rules},
};
use rustc_hash::{FxHashMap, FxHashSet};
use std::collections::{BTreeMap, BTreeSet};

/// In units of the lanes' spacing: how far apart the key crumbs are along the trail, and how far
/// along it each is joined to the others.
const KEY_SPACING: f64 = 1.1;
const KEY_REACH: f64 = 3.2;
/// Most routes pass a doorway, so each is joined to all the keys of both its rooms.
const DOOR_REACH: f64 = 8.0;
/// A track that is already on the map counts for this much of its length, so that ways bundle.
const REUSE: f64 = 0.9;
const DOOR_REUSE: f64 = 0.98;
/// A track this near the base map's links adds nothing to it.
pub const CHARTED: f64 = 0.7;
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
    keys.first().filter(|_| base.is_none_or(|base| base.node_count() == 0)).map(|&first| node(&mut sketch, first));
    let (mut joined, is_key): (_, FxHashSet<_>) = (FxHashSet::default(), keys.iter().copied().collect());
    for chain in
        chains(&learning.tracks_between(&keys, &rooms, &anchors), |a, b| is_key.contains(&a) || rooms[&a] != rooms[&b])
    {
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
    fn tracks_between(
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
            for other in found.into_iter().filter(|&other| !spread.back_from(other).all(|crumb| self.is_charted(crumb)))
            {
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
