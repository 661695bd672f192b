//! What exploring has found, as plain data that can be copied, saved in a map and taken up again.

use super::{
    pinned::{PinnedIndex, Shift},
    surfaces::{Opening, Surfaces},
    trail_graph::{TrailGraph, TrailNodeId},
};
use crate::{
    base::geometry::{Point, nearest_on_segment, unit},
    freespace::straighten,
    map::{Exploration, Map, MapBuilder},
    vehicle::MeasuredDirection,
};
use std::sync::Arc;

/// A saved track keeps within this many robot radii of the trail.
const TRACK_TOLERANCE: f64 = 0.04;

/// What the explorer has done that leaves no trail and no surface.
#[derive(Clone, Debug, Default)]
pub struct Logbook {
    /// A point of the lattice of lanes.
    pub origin: Option<Point>,
    /// The places that the robot has tried to reach, whatever came of that.
    pub tried: PinnedIndex<()>,
    /// The middles of the doors that it has measured.
    pub doors: PinnedIndex<()>,
    /// The lane spacing at which exploring came to its end, unless something new has been touched since.
    pub swept_spacing: Option<f64>,
}

impl Logbook {
    pub fn shift(&mut self, shift: &Shift) {
        for places in [&mut self.tried, &mut self.doors] {
            places.shift(shift, |(), _, _| ());
        }
    }
}

#[derive(Clone, Debug)]
pub struct Findings {
    pub graph: TrailGraph,
    pub surfaces: Surfaces,
    pub logbook: Logbook,
    /// They go on from those from which the loaded map's learned regions were cut.
    pub is_resumed: bool,
    pub trusts_open_space: bool,
}

/// The record from which the learned regions of `map` were cut, if it is of a robot of this radius.
pub fn record_in(map: &Map, robot_radius: f64) -> Option<&Exploration> {
    map.exploration
        .as_ref()
        .filter(|record| record.suits(robot_radius))
}

/// Every record that `map` has.
pub fn records(map: &Map) -> impl Iterator<Item = &Exploration> {
    map.exploration.iter().chain(&map.earlier_explorations)
}

/// What learning keeps whole of `loaded`: all but the regions that it can cut again.
pub fn given_part(loaded: Arc<Map>, robot_radius: f64) -> Arc<Map> {
    if record_in(&loaded, robot_radius).is_none() {
        return loaded;
    }
    let mut builder = MapBuilder::default();
    for region in loaded.regions() {
        if !loaded.region(region).is_learned {
            builder.copy_region(&loaded, region);
        }
    }
    builder.copy_the_rest(&loaded);
    Arc::new(builder.finish())
}

pub fn without_records(map: &Map) -> Map {
    let mut builder = MapBuilder::default();
    for region in map.regions() {
        builder.copy_region(map, region);
    }
    builder.copy_the_rest(map);
    builder.exploration = None;
    builder.earlier_explorations.clear();
    builder.finish()
}

/// Each straight piece of the flights of `record`. A track's first is only its first point.
pub fn flown_segments(record: &Exploration) -> impl Iterator<Item = [Point; 2]> {
    record.tracks.iter().flat_map(|track| {
        let starts = track.first().into_iter().chain(track);
        starts.zip(track).map(|(&from, &to)| [from, to])
    })
}

pub fn restore_surfaces(record: &Exploration, surfaces: &mut Surfaces) {
    if let Some(yaw) = record.yaw {
        surfaces.assume_manhattan_yaw(yaw);
    }
    let with_direction = |&[point, toward]: &[Point; 2]| Some((point, unit(toward.coords)?));
    for (point, normal) in record.touches.iter().filter_map(with_direction) {
        surfaces.add_touch(point, MeasuredDirection::new(normal, 0.0));
    }
    for (mouth, normal) in record.openings.iter().filter_map(with_direction) {
        surfaces.add_opening(Opening { mouth, normal });
    }
}

impl From<&Exploration> for Logbook {
    fn from(record: &Exploration) -> Logbook {
        let index = |points: &[Point]| {
            let mut index = PinnedIndex::default();
            for &point in points {
                index.insert(point, f64::MIN, ());
            }
            index
        };
        Logbook {
            origin: record.origin,
            tried: index(&record.tried),
            doors: index(&record.doors),
            swept_spacing: record.swept_spacing,
        }
    }
}

pub fn record(
    graph: &TrailGraph,
    surfaces: &Surfaces,
    logbook: &Logbook,
    radius: f64,
) -> Exploration {
    let touches = surfaces.touches();
    let openings = surfaces.openings();
    Exploration {
        robot_radius: radius,
        yaw: surfaces.manhattan_yaw(),
        origin: logbook.origin,
        tracks: runs(graph)
            .iter()
            .map(|run| simplified(run, TRACK_TOLERANCE * radius))
            .collect(),
        touches: touches
            .map(|touch| [touch.point, touch.normal.into()])
            .collect(),
        openings: openings.map(|gap| [gap.mouth, gap.normal.into()]).collect(),
        tried: logbook.tried.iter().map(|(point, ())| point).collect(),
        doors: logbook.doors.iter().map(|(point, ())| point).collect(),
        swept_spacing: logbook.swept_spacing,
    }
}

/// The flown nodes as unbroken lines. Each begins and ends on another, where it meets one.
fn runs(graph: &TrailGraph) -> Vec<Vec<Point>> {
    let flown: Vec<_> = graph.ids().filter(|&id| graph.node(id).is_flown).collect();
    let are_joined = |&a: &TrailNodeId, &b: &TrailNodeId| graph.neighbours(a).any(|next| next == b);
    let line = |run: &[TrailNodeId]| {
        let beside = |end: TrailNodeId| {
            let distance = |&node: &TrailNodeId| (graph.point(node) - graph.point(end)).norm();
            let earlier = graph.neighbours(end).filter(|&node| node < run[0]);
            let flown = earlier.filter(|&node| graph.node(node).is_flown);
            flown.min_by(|a, b| distance(a).total_cmp(&distance(b)))
        };
        let nodes = beside(run[0]).into_iter().chain(run.iter().copied());
        let nodes = nodes.chain(beside(run[run.len() - 1]));
        nodes.map(|node| graph.point(node)).collect()
    };
    flown.chunk_by(are_joined).map(line).collect()
}

fn simplified(line: &[Point], tolerance: f64) -> Vec<Point> {
    let is_straight = |from: usize, to: usize| {
        let [a, b] = [line[from], line[to]];
        let is_near =
            |&point: &Point| (nearest_on_segment(a, b, point) - point).norm() <= tolerance;
        line[from..to].iter().all(is_near)
    };
    let kept = straighten(line, &is_straight);
    kept.into_iter().map(|index| line[index]).collect()
}
