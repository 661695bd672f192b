//! The planes that the robot is learning, and the spots at which it has touched each.

use super::{
    association::{Association, EXTENSION, MOST_LEAN},
    bank::FilterBank,
    kalman::{Kalman, TouchedPlane, Trust},
    plane::{Plane, USEFUL_SPREAD, touched},
};
use crate::{
    base::{
        geometry::{Point, Seconds, Vector, tangential, unit},
        point_index::PointIndex,
    },
    map::Surface,
    vehicle::{MeasuredDirection, Observation},
};
use std::{cmp::Reverse, collections::BTreeMap};

/// The filters hold at most this many planes, which bounds the work of a tick. The stalest is then fixed where it is.
const MOST_IN_FILTER: usize = 40;
/// At most this many of those are unproven. The stalest is then kept as a patch, or is forgotten.
const MOST_UNPROVEN: usize = 12;
/// A wall is proven flat by two touches this far apart on the level, m, between which it turns by less than this, rad/m.
const PROVING_SPAN: f64 = 1.2;
const MOST_CURVATURE: f64 = 0.08;
/// Each must tell the wall's heading with less than this spread, rad.
const PROVING_SPREAD: f64 = 0.06;
/// Between them the odometry may drift this fast, and so feign a span, m/s, or hide a turn, rad/s.
const FEIGNED_SPAN: f64 = 0.005;
const HIDDEN_TURN: f64 = 5e-4;
/// A wall that is not proven flat is a patch of something round if it was felt for this far on the level, m,
/// and is slanted, or turns by more than this, rad/m. The true surface has this standard deviation from a patch, m.
const PATCH_SPAN: f64 = 0.6;
const LEAST_CURVATURE: f64 = 0.1;
const PATCH_DEVIATION: f64 = 0.05;
/// A patch grows only by touches that lean from it by less than this, rad.
const PATCH_LEAN: f64 = 0.15;
/// A place with more patches than this is round, and there it takes this many times the span to prove a wall flat.
const ROUND_PLACE: usize = 6;
const ROUND_CAUTION: f64 = 2.0;
/// The spots of one plane are at least this far apart, m.
const SPOT_SPACING: f64 = 0.35;
/// A plane is taken to reach this far round each spot, m.
const SPOT_REACH: f64 = 0.5;
/// A normal within this many of its standard deviations of level or plumb is taken to be so, to within this many rad.
const SNAP_DEVIATIONS: f64 = 3.0;
const BUILT_TRUE: f64 = 0.004;
/// None is further from that than this, rad.
const MOST_SNAP: f64 = 0.7;
/// A rough direction's spread counts this many times in starting a plane, since the slide that gave it is measured too.
const ROUGH_CAUTION: f64 = 2.0;
/// The standard deviations of what is not known at all, in metres and radians.
const UNKNOWN_DISTANCE: f64 = 10.0;
const UNKNOWN_LEAN: f64 = 1.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct LandmarkId(u64);

/// A place where a plane was touched.
#[derive(Clone, Copy, Debug)]
pub struct TouchPoint {
    pub point: Point,
    pub time: Seconds,
    /// As it was felt, in the reference frame.
    toward: MeasuredDirection,
}

impl TouchPoint {
    /// Whether the wall is flat from `earlier` to here. `level` is the level direction along it.
    ///
    /// The filter's own gate will not do: its plane leans to follow a curve, one touch at a time.
    fn proves_flat(&self, earlier: &TouchPoint, level: Vector, span: f64) -> bool {
        let elapsed = self.time - earlier.time;
        let least_span = (self.point - earlier.point).dot(&level).abs() - FEIGNED_SPAN * elapsed;
        let most_turn =
            self.toward.mean.cross(&earlier.toward.mean).z.abs() + HIDDEN_TURN * elapsed;
        let are_sure = [self, earlier]
            .iter()
            .all(|spot| spot.toward.level_spread() < PROVING_SPREAD);
        are_sure && least_span >= span && most_turn < MOST_CURVATURE * least_span
    }
}

#[derive(Clone, Debug)]
pub struct Landmark {
    pub target: TouchedPlane,
    pub spots: Vec<TouchPoint>,
    /// The count of all touches when it was last touched.
    last_touch: u64,
    /// Its heading has been tied to another's.
    is_squared: bool,
}

impl Landmark {
    fn is_proven_wall(&self) -> bool {
        self.target.trust == Trust::Flat && self.target.plane.is_plumb()
    }

    /// The two spots that are furthest apart along `axis`, and how far that is.
    fn extremes(&self, axis: Vector) -> Option<([&TouchPoint; 2], f64)> {
        let along = |spot: &TouchPoint| spot.point.coords.dot(&axis);
        let order = |a: &&TouchPoint, b: &&TouchPoint| along(a).total_cmp(&along(b));
        let ends = [
            self.spots.iter().min_by(order)?,
            self.spots.iter().max_by(order)?,
        ];
        Some((ends, along(ends[1]) - along(ends[0])))
    }

    /// A slanted strip along a pipe is straight on the level too.
    fn may_be_of_pipe(&self) -> bool {
        let plane = self.target.plane;
        let across = self.extremes(plane.normal().cross(&plane.level_axis()));
        !plane.is_plumb() && across.is_none_or(|(_, span)| span < PROVING_SPAN)
    }

    fn is_patch(&self) -> bool {
        let Some(([first, last], span)) = self.extremes(self.target.plane.level_axis()) else {
            return false;
        };
        let turn = first.toward.mean.cross(&last.toward.mean).z.abs();
        span > PATCH_SPAN && (self.may_be_of_pipe() || turn > LEAST_CURVATURE * span)
    }
}

#[derive(Debug, Default)]
pub struct LearnedPlanes {
    all: BTreeMap<LandmarkId, Landmark>,
    /// Those in the filters, by slot.
    slots: Vec<LandmarkId>,
    spots: PointIndex<LandmarkId>,
    touches: u64,
    has_proven: bool,
    /// How many are patches of something round.
    patches: usize,
    /// Some wall is flat both ways. No more patches are then kept, since among flat walls most are the edges of clutter.
    has_broad_wall: bool,
}

impl LearnedPlanes {
    pub fn has_proven(&self) -> bool {
        self.has_proven
    }

    pub fn has_broad_wall(&self) -> bool {
        self.has_broad_wall
    }

    fn is_in_round_place(&self) -> bool {
        !self.has_broad_wall && self.patches > ROUND_PLACE
    }

    /// Those that the robot of `filter` may have felt.
    pub fn candidates(
        &self,
        filter: &Kalman,
        observation: &Observation,
    ) -> BTreeMap<LandmarkId, Association> {
        let (point, normal) = touched(&filter.state(), observation);
        let mut found = BTreeMap::<_, Association>::new();
        for (spot, id) in self.spots.within(point, EXTENSION) {
            let target = self.all[&id].target;
            if target.plane.normal().dot(&normal) <= MOST_LEAN.cos() {
                continue;
            }
            let from_spot = tangential(point - spot, target.plane.normal());
            let gap = from_spot - from_spot.cap_magnitude(SPOT_REACH);
            if found
                .get(&id)
                .is_none_or(|known| gap.norm() < known.gap.norm())
            {
                found.insert(id, Association { target, gap });
            }
        }
        found
    }

    /// The proven planes near `point`, as a square round each spot.
    pub fn surfaces_near(
        &self,
        point: Point,
        reach: f64,
        filter: &Kalman,
    ) -> impl Iterator<Item = Surface> {
        self.spots.within(point, reach).filter_map(|(spot, id)| {
            let target = &self.all[&id].target;
            let plane = filter.plane(target);
            (target.trust != Trust::Unproven).then(|| Surface {
                is_curved: target.trust == Trust::Patch,
                ..Surface::new(plane.foot(spot), plane.normal(), [2.0 * SPOT_REACH; 2])
            })
        })
    }

    /// The proven ones, each fixed where `filter` has it.
    pub fn proven(&self, filter: &Kalman) -> BTreeMap<LandmarkId, Landmark> {
        let mut proven = self.all.clone();
        proven.retain(|_, landmark| landmark.target.trust != Trust::Unproven);
        for Landmark { target, .. } in proven.values_mut() {
            target.plane = filter.plane(target);
            target.slot = None;
        }
        proven
    }

    /// Starts a plane from a touch that fits no other, if that tells its direction well enough.
    pub fn add(
        &mut self,
        observation: &Observation,
        now: Seconds,
        bank: &mut FilterBank,
    ) -> Option<LandmarkId> {
        let (point, felt) = touched(&bank.leader().state(), observation);
        let toward = observation.toward;
        if toward.best_spread() >= USEFUL_SPREAD {
            return None;
        }
        let is_measured = toward.worst_spread() < USEFUL_SPREAD;
        let could_be = |other: Vector| {
            toward.deviations_to(other) < SNAP_DEVIATIONS && toward.mean.angle(&other) < MOST_SNAP
        };
        // An edge is never level for long, and where it is, it is as good as a floor.
        let (normal, leans, trust) = if could_be(Vector::z() * toward.mean.z.signum()) {
            (Vector::z() * felt.z.signum(), [BUILT_TRUE; 2], Trust::Flat)
        } else if unit(tangential(toward.mean, Vector::z())).is_some_and(could_be) {
            let plumb = tangential(felt, Vector::z()).normalize();
            // A rough direction is not measured by the filter, so it is given here.
            let rough_lean = ROUGH_CAUTION * toward.level_spread();
            let lean = if is_measured {
                UNKNOWN_LEAN
            } else {
                rough_lean
            };
            (plumb, [lean, BUILT_TRUE], Trust::Unproven)
        } else if is_measured {
            (felt, [UNKNOWN_LEAN; 2], Trust::Unproven)
        } else {
            // Two surfaces that meet in a corner feel like one slope to a rough sensor.
            return None;
        };
        self.make_room(bank);
        let target = TouchedPlane {
            plane: Plane::new(point, normal),
            slot: Some(self.slots.len()),
            trust,
        };
        bank.add_plane(Vector::new(UNKNOWN_DISTANCE, leans[0], leans[1]));
        bank.touch(&target, observation);
        let id = LandmarkId(self.touches);
        let landmark = Landmark {
            target,
            spots: Vec::new(),
            last_touch: self.touches,
            is_squared: false,
        };
        self.all.insert(id, landmark);
        self.slots.push(id);
        self.note_touch(id, (point, felt), observation, now);
        Some(id)
    }

    /// Ties a wall's heading to that of another which it is square or parallel to, as far as can be told. Most are built so.
    pub fn square_up(&mut self, id: LandmarkId, bank: &mut FilterBank) {
        let is_free_wall = |own: &&Landmark| own.is_proven_wall() && !own.is_squared;
        let Some(wall) = self.all.get(&id).filter(is_free_wall) else {
            return;
        };
        let others = self.slots.iter().filter(|&&other| other != id);
        let mut walls: Vec<_> = others
            .filter(|other| self.all[other].is_proven_wall())
            .collect();
        walls.sort_by_key(|other| Reverse(self.all[other].spots.len()));
        let target = wall.target;
        let mut walls = walls.into_iter().copied();
        if let Some(other) = walls.find(|other| bank.square_up([&target, &self.all[other].target]))
        {
            for tied in [id, other] {
                self.all
                    .entry(tied)
                    .and_modify(|wall| wall.is_squared = true);
            }
        }
    }

    /// The landmark has been touched at `point`, where its normal was `felt`.
    pub fn note_touch(
        &mut self,
        id: LandmarkId,
        (point, felt): (Point, Vector),
        observation: &Observation,
        now: Seconds,
    ) {
        self.touches += 1;
        // Of the thousands of touches in a round tank, some pair would otherwise seem flat by chance.
        let caution = if self.is_in_round_place() {
            ROUND_CAUTION
        } else {
            1.0
        };
        let spot = TouchPoint {
            point,
            time: now,
            toward: observation.toward,
        };
        let Some(landmark) = self.all.get_mut(&id) else {
            return;
        };
        landmark.last_touch = self.touches;
        let is_known = self
            .spots
            .within(point, SPOT_SPACING)
            .any(|(_, other)| other == id);
        let is_beyond = landmark.target.trust == Trust::Patch
            && felt.angle(&landmark.target.plane.normal()) > PATCH_LEAN;
        if !is_known && !is_beyond {
            self.spots.insert(point, id);
            landmark.spots.push(spot);
        }
        let level = landmark.target.plane.level_axis();
        let proves_flat = |earlier| spot.proves_flat(earlier, level, caution * PROVING_SPAN);
        if landmark.target.trust == Trust::Unproven
            && !landmark.may_be_of_pipe()
            && landmark.spots.iter().any(proves_flat)
        {
            landmark.target.trust = Trust::Flat;
        }
        let is_tall = |(_, height)| height > PROVING_SPAN;
        if !self.has_broad_wall && landmark.is_proven_wall() {
            self.has_broad_wall = landmark.extremes(Vector::z()).is_some_and(is_tall);
        }
        self.has_proven |= landmark.target.trust == Trust::Flat;
    }

    /// Takes them all out of the filters.
    pub fn clear(&mut self, bank: &mut FilterBank) {
        for slot in (0..self.slots.len()).rev() {
            bank.remove_plane(slot);
        }
        *self = LearnedPlanes::default();
    }

    fn make_room(&mut self, bank: &mut FilterBank) {
        let is_unproven = |id: &&LandmarkId| self.all[id].target.trust == Trust::Unproven;
        let only_unproven = self.slots.iter().filter(is_unproven).count() >= MOST_UNPROVEN;
        if !only_unproven && self.slots.len() < MOST_IN_FILTER {
            return;
        }
        let choices = self
            .slots
            .iter()
            .filter(|id| !only_unproven || is_unproven(id));
        if let Some(&stalest) = choices.min_by_key(|id| self.all[id].last_touch) {
            self.retire(stalest, bank);
        }
    }

    fn retire(&mut self, id: LandmarkId, bank: &mut FilterBank) {
        let Some(mut landmark) = self.all.remove(&id) else {
            return;
        };
        landmark.target.plane = bank.leader().plane(&landmark.target);
        // There the end of a pipe or a column is too small to be proven, and is all that shows the place along it.
        let is_feature = self.is_in_round_place() && landmark.spots.len() > 1;
        if landmark.target.trust == Trust::Unproven
            && (landmark.is_patch() || is_feature)
            && !self.has_broad_wall
        {
            landmark.target.trust = Trust::Patch;
            landmark.target.plane = landmark.target.plane.blurred(PATCH_DEVIATION);
            self.patches += 1;
            self.has_proven = true;
        }
        if let Some(slot) = landmark.target.slot.take() {
            bank.remove_plane(slot);
            self.slots.remove(slot);
        }
        for (slot, id) in self.slots.iter().enumerate() {
            self.all
                .entry(*id)
                .and_modify(|moved| moved.target.slot = Some(slot));
        }
        if landmark.target.trust != Trust::Unproven {
            self.all.insert(id, landmark);
        } else {
            for spot in landmark.spots {
                self.spots.remove(spot.point, id);
            }
        }
    }
}
