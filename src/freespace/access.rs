//! Makes the graph reachable from everywhere.
//!
//! A robot joins the graph by a straight leg to its nearest point, and leaves it for its goal in the
//! same way. Where that leg would meet something, a spur is added that leads there safely.

use super::{graph::Graph, spread::Spread, territory::Territories};
use crate::base::{
    geometry::{Point, nearest_on_segment},
    parallel,
};
use rstar::{
    RTree,
    primitives::{GeomWithData, Line},
};
use rustc_hash::FxHashSet;

/// Places are tried this many spacings of the nodes apart: among exact obstacles, and among those that are partly guessed.
const SAMPLE_SPACING: f64 = 0.2;
const GUESSED_SAMPLE_SPACING: f64 = 0.4;
/// Only places with this many robot radii of clearance are tried. Their legs must have nearly as much.
const LEAST_CLEARANCE: f64 = 1.2;
const LEG_CLEARANCE: f64 = 1.1;
/// A spur may become the nearest link to a place that was sound, so such places are tried up to this many times.
const MOST_PASSES: usize = 3;

/// A link, or a lone node, with its room.
type Segment = GeomWithData<Line<[f64; 3]>, usize>;

pub fn add_spurs(graph: &mut Graph, spread: &Spread, territories: &Territories) {
    let mut samples = samples(graph, spread);
    let lone_nodes = (0..graph.sketch.nodes.len()).map(|node| segment(graph, [node; 2]));
    let mut segments = RTree::bulk_load(lone_nodes.chain(segments_from(graph, 0)).collect());
    for _ in 0..MOST_PASSES {
        let links_before = graph.sketch.edges.len();
        let legs = parallel::map(graph.cells.len(), &samples, |&cell| {
            clear_leg(graph, &segments, cell)
        });
        let unserved = samples.iter().zip(&legs).filter(|(_, leg)| leg.is_none());
        let mut unserved: Vec<_> = unserved.map(|(&cell, _)| cell).collect();
        // A spur to a roomy place often serves the tight ones around it.
        unserved.sort_by(|&a, &b| graph.cells.by_clearance(b, a));
        for cell in unserved {
            // An earlier spur may have served it.
            if clear_leg(graph, &segments, cell).is_none() {
                let first = graph.sketch.edges.len();
                graph.link_along(&territories.way_home(cell));
                for segment in segments_from(graph, first) {
                    segments.insert(segment);
                }
            }
        }
        let spurs = RTree::bulk_load(segments_from(graph, links_before).collect());
        let mut legs = legs.into_iter();
        samples.retain(|&cell| {
            let leg = legs.next().flatten().unwrap_or(f64::INFINITY);
            let mut nearer = spurs.locate_within_distance(graph.point(cell).into(), leg * leg);
            nearer.next().is_some()
        });
    }
}

/// The tightest cell in each box of a lattice, for those near enough to a wall to be in doubt.
fn samples(graph: &Graph, spread: &Spread) -> Vec<usize> {
    let cells = graph.cells;
    let share = if cells.grid.assured.is_some() {
        SAMPLE_SPACING
    } else {
        GUESSED_SAMPLE_SPACING
    };
    let mut taken = FxHashSet::default();
    let is_wanted = |&cell: &usize| {
        let spacing = spread.spacing(cell);
        // Steps are powers of two, so that cells of about the same spacing share a lattice.
        let level = (share * spacing).log2().round();
        let lattice_box = cells
            .point(cell)
            .map(|value| (value / level.exp2()).floor() as i32);
        (LEAST_CLEARANCE * cells.radius..spacing).contains(&cells.clearance(cell))
            && taken.insert((level as i8, graph.rooms.of(cell) as u32, lattice_box))
    };
    let mut samples: Vec<_> = graph.rooms.cells().rev().filter(is_wanted).collect();
    // In this order neighbours follow each other, and find what they need in the processor's cache.
    samples.sort_unstable();
    samples
}

fn segment(graph: &Graph, ends: [usize; 2]) -> Segment {
    let [from, to] = ends.map(|node| graph.sketch.nodes[node]);
    Segment::new(Line::new(from.point.into(), to.point.into()), from.room)
}

fn segments_from(graph: &Graph, first: usize) -> impl Iterator<Item = Segment> {
    graph.sketch.edges[first..]
        .iter()
        .map(|&(ends, _)| segment(graph, ends))
}

/// The length of the leg from a cell to the nearest link of its room. None if that leg is not clear.
fn clear_leg(graph: &Graph, segments: &RTree<Segment>, cell: usize) -> Option<f64> {
    let point = graph.point(cell);
    let is_in_room = |segment: &&Segment| segment.data == graph.rooms.of(cell);
    // The search for the nearest alone is much the quicker.
    let nearest = segments.nearest_neighbor(point.into()).filter(is_in_room);
    let nearest = nearest.or_else(|| {
        segments
            .nearest_neighbor_iter(point.into())
            .find(is_in_room)
    })?;
    let from = Point::from(nearest.geom().from);
    let to = Point::from(nearest.geom().to);
    let joining = nearest_on_segment(from, to, point);
    let wanted = LEG_CLEARANCE * graph.cells.radius;
    // The link itself may be tighter than that.
    let wanted =
        wanted.min(graph.obstacles.clearance(joining, wanted) * LEG_CLEARANCE / LEAST_CLEARANCE);
    let is_clear = graph.obstacles.is_clear([point, joining], wanted);
    is_clear.then(|| (joining - point).norm())
}
