//! *Frontiers*: the places that the robot has reason to try, and has not.
//!
//! They lie on a lattice that follows the first wall touched. One near a known surface is moved onto
//! it, so that covering a room also sweeps its walls, floor and ceiling for openings.

use super::{
    bulkheads::Bulkheads,
    lattice::{DRAWN_IN, Lattice, lane_axes, spread},
};
use crate::{
    base::{
        geometry::{Point, SAME_SIDE, Vector, tangential, unit},
        point_index::PointIndex,
    },
    behavior::outbox::Outbox,
    mapping::{Discovery, FLOOR_Z, MapUpdate, Probing, Surfel, TouchMap, TrailNodeId},
};
use rustc_hash::FxHashSet;
use std::{
    collections::BTreeMap,
    ops::Bound::{Excluded, Unbounded},
};
use strum::VariantArray;

/// The robot is at a trail node within this distance.
pub const AT_NODE: f64 = 0.6;
/// The lattice is looked at from places this far apart.
const VIEWPOINT_SPACING: f64 = 0.45;
/// A place this near the trail has been visited.
const VISITED: f64 = 0.6;
/// A place this near a given map's links can wait.
const ON_GIVEN_MAP: f64 = 0.9;
/// A lane has met a surface where that has been felt within this distance.
const COVERED: f64 = 0.55;
/// A surface is swept where it has been felt within this, as it has between two lanes.
const SWEPT: f64 = 0.65;
/// A gap in the sweep is drawn onto another surface only from this near.
const SWEEP_DRAWN_IN: f64 = 0.15;
/// Just beyond what a touch has swept, so that any gap over twice as wide gets a frontier.
pub const SWEEP_STEP: f64 = SWEPT + 0.04;
/// Where a surface falls away, the robot tries this far beyond its edge.
const BEYOND_EDGE: f64 = 0.35;
/// There is no need, if the surface is known this near that place, or an opening in it this near.
const EDGE_FELT: f64 = 0.25;
const EDGE_OPENING: f64 = 0.8;
/// A step with less z than this is level.
const LEVEL: f64 = 0.1;
/// A target this near one that was tried is not tried again, whatever came of that.
const TRIED: f64 = 0.3;
/// A robot that was stopped this far from its target may have come from the wrong side, so one more try is allowed.
const MISSED: f64 = 0.6;
/// Lanes must be closer than this share of the last, for the surfaces to be swept again.
const WORTH_SWEEPING_AGAIN: f64 = 0.9;
/// Closer lanes trust a surface for only this many of their spacings. The face of a stiffener would seem to bar half a bulkhead.
const CLOSE_REACH: f64 = 1.2;
/// The most trail nodes to look around on one tick, so that a long trail is caught up with in steps.
const MOST_NODES_PER_TICK: u32 = 500;

/// All the frontiers of one stage are tried before any of the next.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::VariantArray)]
pub enum Stage {
    /// Walls to comb for a manhole.
    Bulkheads,
    /// Beyond the edge of a surface, where there may be an opening.
    Edge,
    /// The lattice.
    Cover,
    /// The lattice, where a given map already has links.
    Revisit,
    /// Doorways to measure. For a map that keeps to the trail, shortcuts are flown from them instead.
    Doorways,
    /// For such a map only: the other hubs, for shortcuts across large rooms.
    Link,
    /// Gaps between the lanes on a surface, which could hide an opening.
    Sweep,
}

impl Stage {
    pub fn is_linking(self) -> bool {
        matches!(self, Stage::Doorways | Stage::Link)
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Frontier {
    pub stage: Stage,
    pub wanted: Point,
    /// Where the robot was when this was found, which tells which side of a wall is meant.
    pub from: Point,
    /// The normal of the surface that is to be felt there, if that is why it was found.
    pub surface: Option<Vector>,
}

#[derive(Clone, Copy, Debug)]
pub struct Attempt {
    pub node: TrailNodeId,
    pub frontier: Frontier,
    /// Its target in the end.
    pub target: Point,
    /// The trail node at which the robot stopped trying.
    pub ended_at: TrailNodeId,
}

#[derive(Debug)]
pub struct Frontiers {
    lattice: Lattice,
    lane_spacing: f64,
    /// The lanes along a surface may be closer, m.
    sweep_spacing: f64,
    pub bulkheads: Bulkheads,
    /// By the trail node that they were found at.
    open: BTreeMap<TrailNodeId, Vec<Frontier>>,
    /// The trail nodes before this one have been looked around.
    next_node: u32,
    viewpoints: PointIndex<()>,
    /// The touches before this one have been looked around.
    next_touch: usize,
    /// The touches before this one need no sweeping.
    swept_touches: usize,
    /// The trail nodes that have ever had any.
    had_any: FxHashSet<TrailNodeId>,
    /// The one whose frontiers were last checked in passing.
    last_reviewed: TrailNodeId,
    /// Those tried since the robot last moved. They count only once it has, since it may be held.
    just_tried: Vec<Attempt>,
    /// The targets that have come to count on this tick, which the map will have on the next.
    just_reported: Vec<Point>,
    /// The targets that were missed once.
    missed: PointIndex<()>,
    /// These trail nodes are never to have any.
    barred: FxHashSet<TrailNodeId>,
}

impl Frontiers {
    pub fn new(lattice: Lattice, lane_spacing: f64, bulkheads: Bulkheads) -> Frontiers {
        Frontiers {
            lattice,
            lane_spacing,
            sweep_spacing: lane_spacing,
            bulkheads,
            open: BTreeMap::new(),
            next_node: 0,
            viewpoints: PointIndex::default(),
            next_touch: 0,
            swept_touches: 0,
            had_any: FxHashSet::default(),
            last_reviewed: TrailNodeId::default(),
            just_tried: Vec::new(),
            just_reported: Vec::new(),
            missed: PointIndex::default(),
            barred: FxHashSet::default(),
        }
    }

    /// How many trail nodes may have any.
    pub fn count(&self) -> usize {
        self.open.len()
    }

    pub fn has_any_at(&self, node: TrailNodeId) -> bool {
        self.open.contains_key(&node)
    }

    /// The trail nodes that may have frontiers of `stage`.
    pub fn nodes(&self, stage: Stage) -> impl Iterator<Item = TrailNodeId> {
        let has_stage =
            move |frontiers: &[Frontier]| frontiers.iter().any(|frontier| frontier.stage == stage);
        self.open
            .iter()
            .filter(move |(_, frontiers)| has_stage(frontiers))
            .map(|(&node, _)| node)
    }

    pub fn has_caught_up(&self, map: &TouchMap) -> bool {
        self.next_node as usize >= map.graph().node_count()
            && self.next_touch >= map.touches().len()
    }

    /// Finds the frontiers around the trail's new nodes, and beside the surfels just touched.
    pub fn look_around(&mut self, map: &TouchMap, outbox: &mut Outbox) {
        self.just_reported.clear();
        let first = self.next_node;
        self.next_node = (map.graph().node_count() as u32).min(first + MOST_NODES_PER_TICK);
        for node in first..self.next_node {
            self.add_lattice_around(TrailNodeId(node), map);
        }
        let here = map.current_node();
        for attempt in self
            .just_tried
            .extract_if(.., |attempt| attempt.ended_at != here)
        {
            let short_by = (map.graph().point(attempt.ended_at) - attempt.target).norm();
            let is_first_miss = short_by > MISSED * self.lane_spacing
                && self
                    .missed
                    .insert_apart(attempt.target, TRIED * self.lane_spacing, ());
            if is_first_miss {
                continue;
            }
            self.just_reported.push(attempt.target);
            outbox.update_map(MapUpdate::Discovery(Discovery::Tried(attempt.target)));
        }
        let untouched = &map.touches()[self.next_touch..];
        for &(node, normal) in untouched.iter().take(MOST_NODES_PER_TICK as usize) {
            self.add_lattice_around(node, map);
            if self.next_touch >= self.swept_touches {
                self.add_sweeps_around(node, normal, map);
            }
            self.next_touch += 1;
        }
        if self.next_node > first {
            self.review_one(map);
        }
    }

    /// Frontiers go stale as the robot passes them. Checking each node's in turn keeps their count true.
    fn review_one(&mut self, map: &TouchMap) {
        let after = self.open.range((Excluded(self.last_reviewed), Unbounded));
        let Some((&node, _)) = after.chain(&self.open).next() else {
            return;
        };
        self.last_reviewed = node;
        for &stage in Stage::VARIANTS {
            self.open_at(node, stage, map);
        }
    }

    /// Of the trail nodes that have had frontiers, the share that have none left.
    pub fn share_done(&self) -> f64 {
        1.0 - self.open.len() as f64 / self.had_any.len().max(1) as f64
    }

    pub fn add(&mut self, node: TrailNodeId, frontier: Frontier) {
        if !self.is_barred(node) {
            self.open.entry(node).or_default().push(frontier);
            self.had_any.insert(node);
        }
    }

    /// Forgets the frontiers at `node`, and takes no more there.
    pub fn bar(&mut self, node: TrailNodeId) {
        self.open.remove(&node);
        self.barred.insert(node);
    }

    pub fn is_barred(&self, node: TrailNodeId) -> bool {
        self.barred.contains(&node)
    }

    fn add_lattice_around(&mut self, node: TrailNodeId, map: &TouchMap) {
        let from = map.graph().point(node);
        let spacing = self.lane_spacing;
        if !self
            .viewpoints
            .insert_apart(from, VIEWPOINT_SPACING * spacing, ())
        {
            return;
        }
        for wanted in self.lattice.around(from, map) {
            let is_given = map.trail().given().has_any(wanted, ON_GIVEN_MAP * spacing);
            let stage = if is_given {
                Stage::Revisit
            } else {
                Stage::Cover
            };
            self.add(
                node,
                Frontier {
                    stage,
                    wanted,
                    from,
                    surface: None,
                },
            );
        }
    }

    fn add_sweeps_around(&mut self, node: TrailNodeId, normal: Vector, map: &TouchMap) {
        let from = map.graph().point(node);
        if let Some(face) = map.surfaces().face_before_edge(from, normal) {
            return self.add_edge(node, face, normal, map);
        }
        if map.surfaces().is_rim(from, normal) {
            return;
        }
        let (along, across) = lane_axes(normal, map.surfaces());
        let frontier = |stage, wanted| Frontier {
            stage,
            wanted,
            from,
            surface: Some(normal),
        };
        if self.bulkheads.is_pending(from, normal, map) {
            self.add(node, frontier(Stage::Bulkheads, from));
        }
        for step in [along, -along, across, -across] {
            if self.lattice.can_climb || step.z.abs() < LEVEL {
                let wanted = from + step * SWEEP_STEP * self.sweep_spacing;
                self.add(node, frontier(Stage::Sweep, wanted));
            }
        }
    }

    /// A ball that is pressed on a `face` rolls over its edge, so the `touch` leans away from what lies beyond.
    fn add_edge(&mut self, node: TrailNodeId, face: Surfel, touch: Vector, map: &TouchMap) {
        let from = map.graph().point(node);
        let on_face = face.point + tangential(from - face.point, face.normal);
        let beyond = unit(-tangential(touch, face.normal));
        let is_useful = |beyond: &Vector| {
            touch.dot(&face.normal) > SAME_SIDE
                && (self.lattice.can_climb || beyond.z.abs() < LEVEL)
        };
        if let Some(beyond) = beyond.filter(is_useful) {
            let frontier = Frontier {
                stage: Stage::Edge,
                wanted: on_face + beyond * BEYOND_EDGE * self.lane_spacing,
                from: on_face,
                surface: Some(face.normal),
            };
            self.add(node, frontier);
        }
    }

    /// Where to fly for `frontier`, as far as is known.
    pub fn aim(&self, frontier: &Frontier, map: &TouchMap) -> Probing {
        if frontier.stage.is_linking() {
            return Probing::in_the_open(frontier.wanted);
        }
        let (wanted, drawn_in) = match frontier.surface {
            Some(_) => (frontier.wanted, SWEEP_DRAWN_IN),
            None => (spread(frontier.wanted, frontier.from, map), DRAWN_IN),
        };
        let is_close_sweep =
            frontier.stage == Stage::Sweep && self.sweep_spacing < self.lane_spacing;
        let reach = if is_close_sweep {
            CLOSE_REACH * self.sweep_spacing
        } else {
            f64::INFINITY
        };
        let mut target = map
            .surfaces()
            .target(frontier.from, wanted, drawn_in, reach);
        // An opening nearby does not excuse the surface beside it.
        let is_pressed = |surface: &Vector| {
            target
                .normals
                .iter()
                .any(|normal| normal.dot(surface) > SAME_SIDE)
        };
        let missing = frontier.surface.filter(|surface| !is_pressed(surface));
        target.normals.extend(missing);
        if !self.lattice.can_climb {
            target.normals.retain(|normal| normal.z.abs() < FLOOR_Z);
            target.at.z = frontier.from.z;
        }
        target
    }

    /// None once there is nothing left to learn there.
    fn target(&self, frontier: &Frontier, map: &TouchMap) -> Option<Probing> {
        let target = self.aim(frontier, map);
        let reach = if frontier.stage == Stage::Sweep {
            SWEPT * self.sweep_spacing
        } else {
            COVERED * self.lane_spacing
        };
        let is_felt = |&normal: &Vector| map.surfaces().is_known(target.at, normal, reach);
        let is_swept = || target.normals.iter().all(is_felt);
        let is_visited = || {
            map.trail()
                .flown()
                .has_any(target.at, VISITED * self.lane_spacing)
        };
        let is_done = match frontier.stage {
            Stage::Doorways | Stage::Link => return Some(target),
            Stage::Edge => frontier.surface.is_none_or(|normal| {
                let [felt, open] = [EDGE_FELT, EDGE_OPENING].map(|lanes| lanes * self.lane_spacing);
                map.surfaces().is_known(target.at, normal, felt)
                    || map.surfaces().has_opening(target.at, normal, open)
            }),
            Stage::Bulkheads => {
                let is_pending = self
                    .bulkheads
                    .is_pending(frontier.from, frontier.surface?, map);
                return is_pending.then_some(target);
            }
            Stage::Sweep => is_swept(),
            Stage::Cover | Stage::Revisit => is_visited() && is_swept(),
        };
        // What was done on the far side of a wall leaves its near side to be felt.
        let is_beyond_wall = || {
            frontier.surface.is_none() && map.surfaces().has_unfelt_face(frontier.from, target.at)
        };
        let is_over = is_done || self.was_tried(target.at, map);
        (!is_over || is_beyond_wall()).then_some(target)
    }

    fn was_tried(&self, target: Point, map: &TouchMap) -> bool {
        let reach = TRIED * self.sweep_spacing;
        let mut recent = self
            .just_tried
            .iter()
            .map(|attempt| &attempt.target)
            .chain(&self.just_reported);
        recent.any(|tried| (tried - target).norm() <= reach)
            || map.logbook().tried.has_any(target, reach)
    }

    /// The frontiers of `stage` at `node` that are still open, with their targets. The others are forgotten.
    pub fn open_at(
        &mut self,
        node: TrailNodeId,
        stage: Stage,
        map: &TouchMap,
    ) -> Vec<(Frontier, Probing)> {
        let known = self.open.get(&node).into_iter().flatten();
        let of_stage = known.filter(|frontier| frontier.stage == stage);
        let open: Vec<_> = of_stage
            .filter_map(|frontier| Some((*frontier, self.target(frontier, map)?)))
            .collect();
        let is_open = |frontier: &Frontier| {
            open.iter()
                .any(|(other, _)| other.wanted == frontier.wanted)
        };
        self.retain(node, |frontier| {
            frontier.stage != stage || is_open(frontier)
        });
        open
    }

    pub fn close(&mut self, attempt: Attempt) {
        let Frontier { stage, wanted, .. } = attempt.frontier;
        self.retain(attempt.node, |other| {
            other.stage != stage || other.wanted != wanted
        });
        self.just_tried.push(attempt);
    }

    /// Leaves alone the surfaces that an earlier exploration swept to the end, with lanes as close.
    pub fn skip_swept(&mut self, map: &TouchMap) {
        let earlier = map.logbook().swept_spacing;
        if earlier.is_some_and(|spacing| spacing <= self.sweep_spacing) {
            self.swept_touches = map.touches().len();
        }
    }

    pub fn sweep_spacing(&self) -> f64 {
        self.sweep_spacing
    }

    /// Has every surface swept again with lanes this close, if that is closer than they were. Returns whether it is.
    pub fn look_closer(&mut self, spacing: f64, outbox: &mut Outbox) -> bool {
        let is_closer = spacing < WORTH_SWEEPING_AGAIN * self.sweep_spacing;
        if is_closer {
            outbox.update_map(MapUpdate::Discovery(Discovery::SweepSpacing(spacing)));
            self.sweep_spacing = spacing;
            self.next_touch = 0;
            self.swept_touches = 0;
        }
        is_closer
    }

    /// Has the walls combed for manholes. Returns whether that gives the robot more to do.
    pub fn suspect_manholes(&mut self, is_sealed_in: bool, map: &TouchMap) -> bool {
        let is_news = self.bulkheads.suspect(map) || is_sealed_in && self.bulkheads.begin_again();
        if is_news {
            self.next_touch = self.next_touch.min(self.swept_touches);
        }
        is_news
    }

    /// Opens again all that was tried since the robot last moved.
    pub fn reopen_just_tried(&mut self) {
        for attempt in std::mem::take(&mut self.just_tried) {
            self.add(attempt.node, attempt.frontier);
        }
    }

    pub fn abandon_stage(&mut self, stage: Stage) {
        self.open.retain(|_, frontiers| {
            frontiers.retain(|frontier| frontier.stage != stage);
            !frontiers.is_empty()
        });
    }

    pub fn retain(&mut self, node: TrailNodeId, keep: impl FnMut(&Frontier) -> bool) {
        if let Some(frontiers) = self.open.get_mut(&node) {
            frontiers.retain(keep);
            if frontiers.is_empty() {
                self.open.remove(&node);
            }
        }
    }
}
