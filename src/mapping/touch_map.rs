//! All that the robot has learned of the space around it: its trail, and the surfaces that it touched.

use super::{
    surfaces::{Opening, Surfaces},
    trail::Trail,
    trail_graph::{TrailGraph, TrailNode, TrailNodeId},
};
use crate::{
    base::geometry::{Point, Seconds, Vector, metre_cell},
    map::{Map, Way},
};
use rustc_hash::FxHashSet;
use std::sync::Arc;

/// Learning stops here, at some 50 km of new track for the default robot and 100 MB.
const MOST_NODES: usize = 500_000;
/// A given map may take half of those.
const MOST_GIVEN_NODES: usize = MOST_NODES / 2;
/// A link of a given map takes at most this many nodes for each robot radius of its length.
const NODES_PER_RADIUS: f64 = 3.0;
/// Over a step of more radii than this, the robot may not have flown straight.
const LONGEST_STEP: f64 = 2.0;

#[derive(Clone, Debug)]
pub struct MappingConfig {
    pub robot_radius: f64,
    /// The distance between the lanes that exploring flies, m. Most of mapping's lengths scale with it.
    pub lane_spacing: f64,
    /// Empty allows all.
    pub environments: Vec<String>,
    /// Learn in every mode, not only while exploring.
    pub always_learns: bool,
}

impl MappingConfig {
    /// Touch cannot tell what the robot is in, so that is taken to be the first environment that it is allowed.
    pub(super) fn environment(&self) -> Option<String> {
        self.environments
            .first()
            .map(|word| word.trim().to_lowercase())
    }
}

#[derive(Debug)]
pub struct TouchMap {
    config: MappingConfig,
    trail: Trail,
    surfaces: Surfaces,
    /// The given map that it adds to.
    base: Option<Arc<Map>>,
    current_node: TrailNodeId,
    new_normals: Vec<Vector>,
    /// Where the robot was on the last tick, unless it has moved unseen since.
    last_position: Option<Point>,
    visited_cells: FxHashSet<[i64; 3]>,
}

impl TouchMap {
    /// Slow for a large `base`: keep it off the control path.
    pub fn new(base: Option<Arc<Map>>, config: MappingConfig) -> TouchMap {
        let mut trail = Trail::new(TrailGraph::default(), config.robot_radius);
        for [from, point] in base.iter().flat_map(|map| usable_segments(map, &config)) {
            let needed = NODES_PER_RADIUS * (point - from).norm() / config.robot_radius;
            if trail.graph().node_count() as f64 + needed < MOST_GIVEN_NODES as f64 {
                trail.add_line(
                    from,
                    TrailNode {
                        point,
                        is_flown: false,
                        is_touching: false,
                        time: f64::MIN,
                    },
                );
            }
        }
        TouchMap {
            trail,
            surfaces: Surfaces::new(config.lane_spacing),
            base,
            current_node: TrailNodeId::default(),
            new_normals: Vec::new(),
            last_position: None,
            visited_cells: FxHashSet::default(),
            config,
        }
    }

    pub fn trail(&self) -> &Trail {
        &self.trail
    }

    pub fn graph(&self) -> &TrailGraph {
        self.trail.graph()
    }

    pub fn surfaces(&self) -> &Surfaces {
        &self.surfaces
    }

    pub fn base(&self) -> Option<&Map> {
        self.base.as_deref()
    }

    pub fn lane_spacing(&self) -> f64 {
        self.config.lane_spacing
    }

    /// The trail node that the robot is at.
    pub fn current_node(&self) -> TrailNodeId {
        self.current_node
    }

    /// The normals of the surfels that the last tick added.
    pub fn new_normals(&self) -> &[Vector] {
        &self.new_normals
    }

    /// Whether the robot has added anything of its own.
    pub fn has_begun(&self) -> bool {
        !self.visited_cells.is_empty()
    }

    pub fn is_full(&self) -> bool {
        self.graph().node_count() >= MOST_NODES
    }

    /// In cubic metres: the one-metre cells that the robot's centre has entered.
    pub fn volume(&self) -> f64 {
        self.visited_cells.len() as f64
    }

    pub fn observe(&mut self, now: Seconds, position: Point, touches: &[Vector]) {
        self.new_normals.clear();
        self.surfaces.advance_to(now);
        if self.is_full() {
            return;
        }
        let longest_step = LONGEST_STEP * self.config.robot_radius;
        let from = self
            .last_position
            .replace(position)
            .filter(|last| (position - last).norm() < longest_step);
        let node = TrailNode {
            point: position,
            is_flown: true,
            is_touching: !touches.is_empty(),
            time: now,
        };
        let previous_node = self.current_node;
        self.current_node = self.trail.add_line(from.unwrap_or(position), node);
        for &touch in touches {
            self.new_normals
                .extend(self.surfaces.add_touch(position, touch));
        }
        let has_flown_on = from.is_some() && self.current_node != previous_node;
        if has_flown_on && let Some(opening) = self.surfaces.doorway(position) {
            self.add_opening(opening);
        }
        self.visited_cells.insert(metre_cell(position));
    }

    pub fn add_opening(&mut self, opening: Opening) {
        self.surfaces.add_opening(opening);
    }

    pub fn assume_manhattan_yaw(&mut self, yaw: f64) {
        self.surfaces.assume_manhattan_yaw(yaw);
    }

    /// The robot is about to move unseen.
    pub fn break_trail(&mut self) {
        self.last_position = None;
    }
}

/// The links and halves of pipes that this robot may fly both ways.
fn usable_segments(map: &Map, config: &MappingConfig) -> Vec<[Point; 2]> {
    let barred = map.environments_outside(&config.environments);
    let is_allowed = |node| {
        let environment = map
            .region_of(node)
            .map(|region| map.region(region).environment.as_str());
        environment.is_none_or(|environment| barred.binary_search(&environment).is_err())
    };
    let links = map
        .link_entries()
        .map(|(id, link)| (Way::Link(id), link.ends));
    let two_way = map.pipe_entries().filter(|(_, pipe)| !pipe.one_way);
    let halves = two_way.flat_map(|(id, pipe)| pipe.ends.map(|end| (Way::Pipe(id), [end, id])));
    let usable = links.chain(halves).filter(|&(way, [from, _])| {
        map.rules(way).max_radius >= config.robot_radius && is_allowed(from)
    });
    usable
        .map(|(_, ends)| ends.map(|end| map.point(end)))
        .collect()
}
