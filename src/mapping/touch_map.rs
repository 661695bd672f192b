//! All that the robot has learned of the space around it: its trail, and the surfaces that it touched.

use super::{
    findings::{
        Findings, Logbook, flown_segments, given_part, record_in, records, restore_surfaces,
    },
    pinned::Shift,
    surfaces::{Opening, Surfaces, Surfel},
    trail::Trail,
    trail_graph::{TrailGraph, TrailNode, TrailNodeId},
};
use crate::{
    base::geometry::{Point, Seconds, Vector, metre_cell},
    map::{Map, Way},
    vehicle::{Hull, VehicleState},
};
use rustc_hash::FxHashSet;
use std::sync::Arc;

/// Learning stops here, at some 50 km of new track for the default robot and 100 MB.
const MOST_NODES: usize = 500_000;
/// A given map may take half of those.
const MOST_GIVEN_NODES: usize = MOST_NODES / 2;
/// A link of a given map takes at most this many nodes for each robot radius of its length.
const NODES_PER_RADIUS: f64 = 3.0;
/// The places that were tried are noted this many lanes apart.
const TRIED_SPACING: f64 = 0.1;
/// Two places that are joined lie within this many inner radii of the body. No wall fits between them, even if the pose was a little out at one.
const WALL_PROOF: f64 = 1.3;
/// Over a step of more radii than this, the robot may not have flown straight.
const LONGEST_STEP: f64 = 2.0;

#[derive(Clone, Debug)]
pub struct MappingConfig {
    pub robot_radius: f64,
    /// The space that the body takes up as it turns, which is what surfels are measured for.
    pub swept_hull: Hull,
    /// The distance between the lanes that exploring flies, m. Most of mapping's lengths scale with it.
    pub lane_spacing: f64,
    /// The least width of the openings that are to be looked for, if that was asked, m.
    pub smallest_opening: Option<f64>,
    /// Empty allows all.
    pub environments: Vec<String>,
    /// Space that surfaces enclose may be taken to be free.
    pub trusts_open_space: bool,
}

impl MappingConfig {
    /// No wall fits between two places of the body that are this near, m.
    pub(super) fn trail_radius(&self) -> f64 {
        self.robot_radius
            .min(WALL_PROOF * self.swept_hull.inner_radius())
    }

    /// Touch cannot tell what the robot is in, so that is taken to be the first environment that it is allowed.
    pub(super) fn environment(&self) -> Option<String> {
        self.environments
            .first()
            .map(|word| word.trim().to_lowercase())
    }
}

/// What the explorer has found that leaves no trail and no touch.
#[derive(Clone, Copy, Debug)]
pub enum Discovery {
    /// The lattice of lanes has a point here, and this heading unless a wall has given it one.
    Lattice {
        origin: Point,
        yaw: f64,
    },
    Opening(Opening),
    /// The middle of a door that has been measured.
    Door(Point),
    /// A place that the robot has tried to reach.
    Tried(Point),
    /// The lanes along each surface are to be this close, m.
    SweepSpacing(f64),
    /// Every surface that is known has been swept.
    Swept,
}

#[derive(Debug)]
pub struct TouchMap {
    config: MappingConfig,
    trail: Trail,
    surfaces: Surfaces,
    /// The part of the loaded map that it keeps whole.
    base: Option<Arc<Map>>,
    current_node: TrailNodeId,
    logbook: Logbook,
    /// Where each surfel was felt, and its normal. The oldest is first.
    touches: Vec<(TrailNodeId, Vector)>,
    has_new_touch: bool,
    /// The trail nodes before this one are from the loaded map.
    first_own_node: usize,
    is_resumed: bool,
    /// The robot has met things that it could not feel, so there may be walls anywhere.
    lacks_sensor: bool,
    has_begun: bool,
    /// Of the last tick.
    now: Seconds,
    /// Where the robot was on the last tick, unless it has moved unseen since.
    last_position: Option<Point>,
    visited_cells: FxHashSet<[i64; 3]>,
}

impl TouchMap {
    /// It goes on from the record in `loaded`, if there is one. Slow for a large map: keep it off the control path.
    pub fn new(loaded: Option<Arc<Map>>, config: MappingConfig) -> TouchMap {
        let radius = config.robot_radius;
        let base = loaded.clone().map(|map| given_part(map, radius));
        let mut trail = Trail::new(TrailGraph::default(), config.trail_radius());
        let mut restore = |[from, point]: [Point; 2], is_flown: bool, most_nodes: usize| {
            let needed = NODES_PER_RADIUS * (point - from).norm() / radius;
            if trail.graph().node_count() as f64 + needed < most_nodes as f64 {
                let node = TrailNode {
                    point,
                    is_flown,
                    time: f64::MIN,
                };
                trail.add_line(from, node);
            }
        };
        for segment in base.iter().flat_map(|map| usable_segments(map, &config)) {
            restore(segment, false, MOST_GIVEN_NODES);
        }
        let mut surfaces = Surfaces::new(config.lane_spacing);
        let record = loaded
            .as_deref()
            .and_then(|map| records(map).find(|record| record.suits(radius)));
        let is_resumed = loaded
            .as_deref()
            .is_some_and(|map| record_in(map, radius).is_some());
        if let Some(record) = record {
            for segment in flown_segments(record) {
                restore(segment, true, MOST_NODES);
            }
            restore_surfaces(record, &mut surfaces);
        }
        let at_node = |touch: Surfel| {
            let (_, node) = trail.flown().nearest_first(touch.point).next()?;
            Some((node, touch.normal))
        };
        TouchMap {
            touches: surfaces.touches().filter_map(at_node).collect(),
            visited_cells: trail.flown().points().map(metre_cell).collect(),
            first_own_node: trail.graph().node_count(),
            trail,
            surfaces,
            base,
            logbook: record.map(Logbook::from).unwrap_or_default(),
            current_node: TrailNodeId::default(),
            has_new_touch: false,
            is_resumed,
            lacks_sensor: false,
            has_begun: false,
            now: f64::MIN,
            last_position: None,
            config,
        }
    }

    pub(super) fn findings(&self) -> Findings {
        Findings {
            graph: self.graph().clone(),
            surfaces: self.surfaces.clone(),
            logbook: self.logbook.clone(),
            is_resumed: self.is_resumed,
            trusts_open_space: self.trusts_open_space(),
        }
    }

    /// Whether the map is made from the surfaces, and not from the trail alone.
    pub fn trusts_open_space(&self) -> bool {
        self.config.trusts_open_space && !self.lacks_sensor && !self.touches.is_empty()
    }

    pub fn logbook(&self) -> &Logbook {
        &self.logbook
    }

    /// Whether the loaded map had this node.
    pub fn is_old(&self, node: TrailNodeId) -> bool {
        node.index() < self.first_own_node
    }

    pub fn robot_radius(&self) -> f64 {
        self.config.robot_radius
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

    pub fn smallest_opening(&self) -> Option<f64> {
        self.config.smallest_opening
    }

    pub fn lane_spacing(&self) -> f64 {
        self.config.lane_spacing
    }

    /// The trail node that the robot is at.
    pub fn current_node(&self) -> TrailNodeId {
        self.current_node
    }

    /// Where each surfel was felt, and its normal. The oldest is first.
    pub fn touches(&self) -> &[(TrailNodeId, Vector)] {
        &self.touches
    }

    /// Whether the last tick added a surfel.
    pub fn has_new_touch(&self) -> bool {
        self.has_new_touch
    }

    /// Whether the robot has added anything of its own.
    pub fn has_begun(&self) -> bool {
        self.has_begun
    }

    pub fn is_full(&self) -> bool {
        self.graph().node_count() >= MOST_NODES
    }

    /// In cubic metres: the one-metre cells that the robot's centre has entered.
    pub fn volume(&self) -> f64 {
        self.visited_cells.len() as f64
    }

    pub fn observe(&mut self, state: &VehicleState, lacks_sensor: bool) {
        let VehicleState { now, position, .. } = *state;
        self.lacks_sensor = lacks_sensor;
        self.has_begun = true;
        self.now = now;
        self.has_new_touch = false;
        self.surfaces.advance_to(now);
        if self.is_full() {
            return;
        }
        let longest_step = LONGEST_STEP * self.config.robot_radius;
        let last = self.last_position.replace(position);
        let from = last.filter(|last| (position - last).norm() < longest_step);
        let node = TrailNode {
            point: position,
            is_flown: true,
            time: now,
        };
        let previous_node = self.current_node;
        self.current_node = self.trail.add_line(from.unwrap_or(position), node);
        // The pose may have jumped, or hindsight may have moved the last node. Either way the robot has flown from there.
        if last.is_some() {
            self.trail.join(previous_node, self.current_node);
        }
        for touch in &state.touches {
            let toward = touch.toward.mean;
            let centre = touch.centre - toward * touch.hull.slack(toward);
            if let Some(normal) = self.surfaces.add_touch(centre, touch.toward) {
                self.touches.push((self.current_node, normal));
                self.has_new_touch = true;
                self.logbook.swept_spacing = None;
            }
        }
        let has_flown_on = from.is_some() && self.current_node != previous_node;
        if has_flown_on && let Some(opening) = self.surfaces.doorway(position) {
            self.surfaces.add_opening(opening);
        }
        self.visited_cells.insert(metre_cell(position));
    }

    pub fn note(&mut self, discovery: Discovery) {
        let lane_spacing = self.lane_spacing();
        let time = self.now;
        match discovery {
            Discovery::Lattice { origin, yaw } => {
                self.surfaces.assume_manhattan_yaw(yaw);
                self.logbook.origin.get_or_insert(origin);
            }
            Discovery::Opening(opening) => self.surfaces.add_opening(opening),
            Discovery::Door(middle) => self.logbook.doors.insert(middle, time, ()),
            Discovery::Tried(point) => {
                let tried = &mut self.logbook.tried;
                if !tried.has_any(point, TRIED_SPACING * lane_spacing) {
                    tried.insert(point, time, ());
                }
            }
            Discovery::SweepSpacing(spacing) => self.surfaces.look_closer(spacing),
            Discovery::Swept => self.logbook.swept_spacing = Some(lane_spacing),
        }
    }

    /// Moves the trail, the surfaces, the openings and the doors to where a correction of the track puts them.
    pub(super) fn shift(&mut self, shift: &Shift) {
        self.trail.shift(shift);
        self.surfaces.shift(shift);
        self.logbook.shift(shift);
    }

    /// See [`Surfaces::align_with_wall`].
    pub(super) fn align_with_wall(&mut self, heading: f64) {
        self.surfaces.align_with_wall(heading);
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
    let links = map.link_entries().map(|(id, _)| Way::Link(id));
    let two_way = map.pipe_entries().filter(|(_, pipe)| !pipe.one_way);
    let ways = links.chain(two_way.map(|(id, _)| Way::Pipe(id)));
    ways.filter(|&way| map.rules(way).max_radius >= config.robot_radius)
        .flat_map(|way| map.segments(way))
        .filter(|&[from, _]| is_allowed(from))
        .map(|ends| ends.map(|end| map.point(end)))
        .collect()
}
