//! A map from a trail: the best tracks between evenly spread crumbs, straightened, and cut into rooms.

mod network;
mod rooms;

use super::{
    CrumbId, Spots, Surfaces,
    sketch::{Sketch, SketchNode, straighten},
    trail::Trail,
};
use crate::map::{Map, Rules};
use rustc_hash::{FxHashMap, FxHashSet};
use std::collections::{BTreeMap, BTreeSet};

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
}
