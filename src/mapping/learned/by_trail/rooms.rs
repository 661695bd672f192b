//! Cuts a trail into rooms, at its narrowest places.

use crate::{
    base::{
        divide::divide,
        geometry::{Bounds, Point},
        graph::Csr,
        point_index::PointIndex,
    },
    freespace::turned_bounds,
    map::RegionId,
    mapping::learned::evidence::Evidence,
    mapping::trail_graph::{TrailNode, TrailNodeId},
};
use rustc_hash::{FxHashMap, FxHashSet};
use std::collections::{BTreeMap, BTreeSet};

/// Keys this many lane spacings apart, with no known surface between, are neighbours.
const NEIGHBOUR_DISTANCE: f64 = 2.3;
/// But an untouched floor may lie between two keys, so the trail must join them by at most this many others.
const NEIGHBOUR_HOPS: usize = 8;
/// A doorway is this many times dearer to cross, so the border between two keys' shares falls inside it.
const DOORWAY_WEIGHT: f64 = 20.0;
/// Fewer keys than this are never cut in two.
const LEAST_KEYS_TO_CUT: usize = 24;
/// A door parts at most one pair of neighbours for this many keys, and never more pairs than this.
const KEYS_PER_CUT_PAIR: usize = 6;
const WIDEST_CUT: usize = 16;
/// A room's bounds reach this many robot radii beyond the trail in it.
const BOUNDS_MARGIN: f64 = 0.8;

pub struct TrailRooms {
    /// Each usable trail node's room.
    pub room_of: FxHashMap<TrailNodeId, usize>,
    pub bounds: BTreeMap<usize, Bounds>,
}

impl TrailRooms {
    pub fn cut(evidence: &Evidence, keys: &[TrailNodeId]) -> TrailRooms {
        let graph = evidence.graph;
        let is_in_wall =
            |node: &TrailNode| node.is_flown && evidence.surfaces.is_within(node.point);
        let in_wall: Vec<_> = graph.ids().map(|id| is_in_wall(graph.node(id))).collect();
        let shares = Shares::new(evidence, keys, &in_wall);
        let room_of_seed = rooms_of_seeds(evidence, &shares);
        let mut room_of = FxHashMap::default();
        let mut members: BTreeMap<usize, Vec<Point>> = BTreeMap::new();
        for &node in &shares.nodes {
            let learned = room_of_seed[shares.owner[&node] as usize];
            let room = base_region(evidence, node).map_or(learned, RegionId::index);
            room_of.insert(node, room);
            if !in_wall[node.index()] {
                members.entry(room).or_default().push(graph.point(node));
            }
        }
        let yaw = evidence.surfaces.manhattan_yaw().unwrap_or(0.0);
        let margin = BOUNDS_MARGIN * evidence.robot_radius;
        let fit = |(room, points): (usize, Vec<Point>)| {
            Some((room, turned_bounds(points.into_iter(), yaw, margin)?))
        };
        TrailRooms {
            room_of,
            bounds: members.into_iter().filter_map(fit).collect(),
        }
    }

    pub fn are_together(&self, a: TrailNodeId, b: TrailNodeId) -> bool {
        self.room_of.get(&a) == self.room_of.get(&b)
    }
}

/// The trail, shared out among *seeds*: the keys, less those in doorways.
struct Shares {
    seeds: Vec<TrailNodeId>,
    /// Every usable node, the nearest to a seed first.
    nodes: Vec<TrailNodeId>,
    /// Each node's seed, as an index.
    owner: FxHashMap<TrailNodeId, u32>,
}

impl Shares {
    fn new(evidence: &Evidence, keys: &[TrailNodeId], in_wall: &[bool]) -> Shares {
        let weight = |_, to: TrailNodeId| {
            evidence.weight(to)
                * if in_wall[to.index()] {
                    DOORWAY_WEIGHT
                } else {
                    1.0
                }
        };
        let mut seeds: Vec<_> = keys
            .iter()
            .copied()
            .filter(|key| !in_wall[key.index()])
            .collect();
        // A key in a doorway is a seed after all if no other reaches it.
        let reached = evidence.graph.search(&seeds, f64::MAX, weight, |_, _| true);
        seeds.extend(keys.iter().filter(|&&key| !reached.reaches(key)));
        let mut nodes = Vec::new();
        let paths = evidence.graph.search(&seeds, f64::MAX, weight, |node, _| {
            nodes.push(node);
            true
        });
        let mut owner: FxHashMap<_, _> = seeds.iter().copied().zip(0..).collect();
        for &node in &nodes {
            if let Some(before) = paths.before(node) {
                owner.insert(node, owner[&before]);
            }
        }
        Shares {
            seeds,
            nodes,
            owner,
        }
    }

    /// The pairs of seeds whose shares touch, or that see each other. The lesser comes first.
    fn neighbours(&self, evidence: &Evidence, points: &[Point]) -> Vec<[u32; 2]> {
        let mut pairs = BTreeSet::new();
        for &node in &self.nodes {
            let others = evidence
                .graph
                .neighbours(node)
                .filter_map(|next| self.owner.get(&next));
            pairs.extend(others.map(|&other| [self.owner[&node], other]));
        }
        let touching = Csr::new(points.len(), pairs.iter().map(|&[a, b]| (a as usize, b)));
        let index: PointIndex<u32> = points.iter().copied().zip(0..).collect();
        for (&point, seed) in points.iter().zip(0..) {
            let joined = within_hops(&touching, seed);
            for (other_point, other) in
                index.within(point, NEIGHBOUR_DISTANCE * evidence.lane_spacing)
            {
                if seed < other
                    && joined.contains(&other)
                    && !evidence.surfaces.separate(point, other_point)
                {
                    pairs.insert([seed, other]);
                }
            }
        }
        pairs.into_iter().filter(|[a, b]| a < b).collect()
    }
}

fn within_hops(touching: &Csr<u32>, seed: u32) -> FxHashSet<u32> {
    let mut found = FxHashSet::from_iter([seed]);
    let mut newest = vec![seed];
    for _ in 0..NEIGHBOUR_HOPS {
        let beyond = newest.iter().flat_map(|&seed| &touching[seed as usize]);
        newest = beyond.copied().filter(|&seed| found.insert(seed)).collect();
    }
    found
}

fn rooms_of_seeds(evidence: &Evidence, shares: &Shares) -> Vec<usize> {
    let points: Vec<_> = shares
        .seeds
        .iter()
        .map(|&seed| evidence.graph.point(seed))
        .collect();
    let [x, _, y, _, z, _] = evidence.surfaces.axes();
    let widest_cut = |keys: usize| {
        (keys >= LEAST_KEYS_TO_CUT).then_some((keys / KEYS_PER_CUT_PAIR).min(WIDEST_CUT))
    };
    let mut parts = divide(
        &points,
        shares.neighbours(evidence, &points),
        &[x, y, z, x + y, x - y],
        widest_cut,
    );
    parts.sort();
    let mut rooms = vec![0; points.len()];
    for (part, new_room) in parts.iter().zip(evidence.base_regions()..) {
        let seeds: Vec<_> = part
            .iter()
            .map(|&seed| shares.seeds[seed as usize])
            .collect();
        let room = region_that_holds(evidence, &seeds).map_or(new_room, RegionId::index);
        for &seed in part {
            rooms[seed as usize] = room;
        }
    }
    rooms
}

/// A part that is mostly in the base map's regions, or holds nodes of one without bounds, is no new room.
fn region_that_holds(evidence: &Evidence, seeds: &[TrailNodeId]) -> Option<RegionId> {
    let base = evidence.base?;
    let regions: Vec<_> = seeds
        .iter()
        .filter_map(|&seed| base_region(evidence, seed))
        .collect();
    let is_mostly_old = 2 * regions.len() > seeds.len();
    let candidates = regions
        .iter()
        .filter(|&&region| is_mostly_old || base.region(region).bounds.is_empty());
    let count = |region: &&RegionId| regions.iter().filter(|other| other == region).count();
    candidates.max_by_key(count).copied()
}

fn base_region(evidence: &Evidence, node: TrailNodeId) -> Option<RegionId> {
    let base = evidence.base?;
    let by_anchor = evidence
        .anchors
        .get(&node)
        .and_then(|&anchor| base.region_of(anchor));
    by_anchor.or_else(|| base.regions_at(evidence.graph.point(node)).first().copied())
}
