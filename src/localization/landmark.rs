//! One surface that the robot is learning, and the spots at which it has touched that.

use super::{
    kalman::{Kalman, TouchedSurface, Trust},
    plane::Plane,
    shape::Shape,
};
use crate::{
    base::{
        geometry::{Point, Seconds, Vector, extent, tangential},
        point_index::PointIndex,
    },
    vehicle::MeasuredDirection,
};
use std::{collections::VecDeque, sync::Arc};

/// A wall is proven flat by two touches this far apart on the level, m, between which it turns by less than this, rad/m.
const PROVING_SPAN: f64 = 1.2;
const MOST_CURVATURE: f64 = 0.08;
/// Each must tell the wall's heading with less than this spread, rad. The latest so many of those are kept.
const PROVING_SPREAD: f64 = 0.06;
const MOST_WITNESSES: usize = 30;
/// Between them the odometry may drift this fast, and so feign a span, m/s, or hide a turn, rad/s.
const FEIGNED_SPAN: f64 = 0.005;
const HIDDEN_TURN: f64 = 5e-4;
/// A wall that is not proven flat is a patch of something round if it was felt for this far on the level, m,
/// and is slanted, or turns by more than this, rad/m.
const PATCH_SPAN: f64 = 0.6;
const LEAST_CURVATURE: f64 = 0.1;
/// A patch grows only by touches that lean from it by less than this, rad.
const PATCH_LEAN: f64 = 0.15;
/// A *feature* shows what a cylinder hides, as a ladder does in a tank, or an end in a pipe. It is taken to be this wide, m.
pub const FEATURE_WIDTH: f64 = 0.1;
/// It grows only this far to each side of its first touch, m. What goes on further is the wall of another pipe.
const FEATURE_REACH: f64 = 0.5;
/// A feature in a pipe, or a wall that seems square, is believed once so many contacts have met it.
const CONFIRMING_CONTACTS: u32 = 3;
/// A wall that so many have met has shown its true shape.
const WELL_KNOWN: u32 = 20;
/// The spots of one landmark are at least this far apart, m.
const SPOT_SPACING: f64 = 0.35;
/// It is taken to reach this far round each spot, m.
pub const SPOT_REACH: f64 = 0.5;
/// One that this many contacts have met is half as likely to be touched again as a very familiar one.
const HALF_FAMILIAR: f64 = 2.0;
/// The robot has passed it once its centre is this far behind that, and no further than this to the side, m.
const PASSED: f64 = 0.1;
const BESIDE: f64 = 0.5;
/// The robot has left a feature of a pipe behind once it is this far beyond that, m.
const LEFT_BEHIND: f64 = 1.0;
/// It may then be this far to the side, m, since it may have gone round a bend.
const ROUND_BEND: f64 = 1.5;
/// A pass counts against this many contacts, since the robot seeks those out.
const PASS_WEIGHT: f64 = 3.0;
/// This many misses are assumed before any has been counted.
const PRIOR_MISSES: f64 = 2.0;
/// A solid one is missed with less than this probability.
const SOLID_MISSES: f64 = 0.2;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct LandmarkId(pub u64);

/// One touch of a landmark.
#[derive(Clone, Copy, Debug)]
pub struct Spot {
    pub point: Point,
    /// As it was felt, on the map.
    pub normal: Vector,
    pub time: Seconds,
    /// As it was felt, in the reference frame.
    pub toward: MeasuredDirection,
}

impl Spot {
    /// How far the wall has turned on the level since `earlier`, rad.
    fn turn_from(&self, earlier: &Spot) -> f64 {
        self.toward.mean.cross(&earlier.toward.mean).z.abs()
    }

    /// Whether the wall is flat from `earlier` to here. `level` is the level direction along it.
    ///
    /// The filter's own gate will not do: its plane leans to follow a curve, one touch at a time.
    fn proves_flat(&self, earlier: &Spot, level: Vector, span: f64) -> bool {
        let elapsed = self.time - earlier.time;
        let least_span = (self.point - earlier.point).dot(&level).abs() - FEIGNED_SPAN * elapsed;
        let most_turn = self.turn_from(earlier) + HIDDEN_TURN * elapsed;
        least_span >= span && most_turn < MOST_CURVATURE * least_span
    }
}

#[derive(Clone, Debug)]
pub struct Landmark {
    pub target: TouchedSurface,
    /// When each was touched. Hypotheses share them until they differ.
    spots: Arc<PointIndex<Seconds>>,
    /// The touches that tell its heading well, while it is unproven.
    witnesses: VecDeque<Spot>,
    /// How many separate contacts have met it, and when the last did.
    pub contacts: u32,
    pub last_touch: Seconds,
    /// How often the robot has flown through its plane, at it or beside it.
    pub passes: u32,
    /// Its heading has been tied to another's.
    pub is_squared: bool,
}

impl Landmark {
    pub fn new(target: TouchedSurface) -> Landmark {
        Landmark {
            target,
            spots: Arc::default(),
            witnesses: VecDeque::new(),
            contacts: 0,
            passes: 0,
            last_touch: Seconds::MIN,
            is_squared: false,
        }
    }

    /// As it was begun. None for a cylinder.
    pub fn plane(&self) -> Option<Plane> {
        match self.target.shape {
            Shape::Plane(plane) => Some(plane),
            _ => None,
        }
    }

    pub fn spots(&self) -> &PointIndex<Seconds> {
        &self.spots
    }

    pub fn familiarity(&self) -> f64 {
        let contacts = f64::from(self.contacts.max(1));
        contacts / (contacts + HALF_FAMILIAR)
    }

    pub fn is_well_known(&self) -> bool {
        self.contacts >= WELL_KNOWN
    }

    /// Takes it out of `filter`, and leaves it where that has it.
    pub fn fix_as(&mut self, filter: &Kalman) {
        self.target.shape = filter.shape(&self.target);
        self.target.slot = None;
    }

    /// Whether the robot of `filter` has flown through it, from the front, between these two points.
    pub fn is_passed(&self, way: [Point; 2], filter: &Kalman) -> bool {
        self.is_crossed(way, PASSED, BESIDE, filter)
    }

    /// Whether it is a feature that the robot has gone so far beyond that it cannot be the end of a pipe.
    /// The outer wall of a bend and the rim of a branch both feel like one.
    pub fn is_feature_left_behind(&self, way: [Point; 2], filter: &Kalman) -> bool {
        self.target.trust == Trust::Narrow && self.is_crossed(way, LEFT_BEHIND, ROUND_BEND, filter)
    }

    /// Whether a way comes to be `depth` behind it, and no further than `aside` to its side, m.
    fn is_crossed(&self, [from, to]: [Point; 2], depth: f64, aside: f64, filter: &Kalman) -> bool {
        let tangent = filter.shape(&self.target).tangent(to);
        tangent.height(from) > -depth
            && tangent.height(to) <= -depth
            && self.gap(to).is_some_and(|gap| gap.norm() < aside)
    }

    /// The probability that a robot which flies at it will pass. That is high for a stiffener, and low for a floor.
    pub fn miss_probability(&self) -> f64 {
        let misses = PRIOR_MISSES + PASS_WEIGHT * f64::from(self.passes);
        misses / (misses + f64::from(self.contacts))
    }

    /// Whether it is flat, and has been met far more often than passed, as a floor or an outer wall has.
    pub fn is_solid(&self) -> bool {
        self.target.trust == Trust::Flat && self.miss_probability() < SOLID_MISSES
    }

    /// The way to `point` from what is known of it, along its surface. A cylinder is taken to go all the way round.
    pub fn gap(&self, point: Point) -> Option<Vector> {
        let from_spot = point - self.spots.nearest(point)?;
        let along = match self.target.shape {
            // A ladder runs on up and down.
            Shape::Plane(plane) if self.target.trust == Trust::Narrow => {
                plane.level_axis() * from_spot.dot(&plane.level_axis())
            }
            Shape::Plane(plane) => tangential(from_spot, plane.normal()),
            Shape::Cylinder(cylinder) => from_spot - tangential(from_spot, cylinder.along()),
            Shape::Dome(dome) => return Some(dome.gap(point)),
            Shape::Column(column) => from_spot - tangential(from_spot, column.along),
        };
        Some(along - along.cap_magnitude(SPOT_REACH))
    }

    pub fn is_proven_wall(&self) -> bool {
        self.target.trust == Trust::Flat && self.plane().is_some_and(|plane| plane.is_plumb())
    }

    /// Whether it is plumb, and has been met too often to be an edge that was grazed.
    pub fn is_familiar_unproven_wall(&self) -> bool {
        self.target.trust == Trust::Unproven
            && self.contacts >= CONFIRMING_CONTACTS
            && self.plane().is_some_and(|plane| plane.is_plumb())
    }

    /// It is square to a flat wall, and so is taken to be one.
    pub fn note_squared(&mut self) {
        self.is_squared = true;
        self.target.trust = Trust::Flat;
    }

    pub fn is_tank(&self) -> bool {
        matches!(self.target.shape, Shape::Cylinder(cylinder) if cylinder.is_upright())
    }

    pub fn is_pipe(&self) -> bool {
        matches!(self.target.shape, Shape::Cylinder(cylinder) if !cylinder.is_upright())
    }

    /// A feature that has been met only once may have been a false touch.
    pub fn is_feature_met_again(&self) -> bool {
        self.target.trust == Trust::Narrow && self.contacts > 1
    }

    /// Whether it is a feature that has too seldom been met to be believed in a pipe. A body that jams there feels the same.
    pub fn may_be_jam(&self) -> bool {
        self.target.trust == Trust::Narrow && self.contacts < CONFIRMING_CONTACTS
    }

    /// Whether it is a wall that is flat both ways.
    pub fn is_broad_wall(&self) -> bool {
        self.is_proven_wall() && self.is_broad()
    }

    /// Whether it is a plane that is too wide in every direction to be a strip of a pipe.
    pub fn is_broad(&self) -> bool {
        let is_broad = |plane: Plane| {
            let level = plane.level_axis();
            let across = plane.normal().cross(&level);
            let mut axes = [level, across, level + across, level - across].into_iter();
            axes.all(|axis| self.span(axis.normalize()) > PROVING_SPAN)
        };
        self.plane().is_some_and(is_broad)
    }

    /// Of its spots, along `axis`, m.
    pub fn span(&self, axis: Vector) -> f64 {
        let stretch = extent(self.spots.points().map(|spot| spot.coords.dot(&axis)));
        stretch.end - stretch.start
    }

    /// A slanted strip along a pipe is straight on the level too.
    fn may_be_of_pipe(&self, plane: &Plane) -> bool {
        !plane.is_plumb() && self.span(plane.normal().cross(&plane.level_axis())) < PROVING_SPAN
    }

    pub fn is_patch(&self) -> bool {
        let Some(plane) = self.plane() else {
            return false;
        };
        let span = self.span(plane.level_axis());
        let ends = self.witnesses.front().zip(self.witnesses.back());
        let turn = ends.map_or(0.0, |(first, last)| last.turn_from(first));
        span > PATCH_SPAN && (self.may_be_of_pipe(&plane) || turn > LEAST_CURVATURE * span)
    }

    /// It takes `caution` times the usual span to prove it flat. Among pipes it must be broad too.
    pub fn add_spot(&mut self, spot: Spot, caution: f64, is_among_pipes: bool) {
        let normal = self.target.shape.tangent(spot.point).normal();
        let is_beyond = match (self.target.trust, self.plane()) {
            (Trust::Patch, _) => spot.normal.angle(&normal) > PATCH_LEAN,
            (Trust::Narrow, Some(plane)) => plane.level_offset(spot.point) > FEATURE_REACH,
            _ => false,
        };
        if !is_beyond && !self.spots.has_any(spot.point, SPOT_SPACING) {
            Arc::make_mut(&mut self.spots).insert(spot.point, spot.time);
        }
        let is_witness =
            self.target.trust == Trust::Unproven && spot.toward.level_spread() < PROVING_SPREAD;
        let Some(plane) = self.plane().filter(|_| is_witness) else {
            return;
        };
        let proves_flat =
            |earlier| spot.proves_flat(earlier, plane.level_axis(), caution * PROVING_SPAN);
        let may_be_strip = || self.may_be_of_pipe(&plane) || is_among_pipes && !self.is_broad();
        if self.witnesses.iter().any(proves_flat) && !may_be_strip() {
            self.target.trust = Trust::Flat;
            self.witnesses.clear();
        } else {
            self.witnesses.push_front(spot);
            self.witnesses.truncate(MOST_WITNESSES);
        }
    }
}

#[cfg(test)]
impl Landmark {
    /// A fixed one, which has been touched at `spots`.
    pub fn example(shape: Shape, trust: Trust, spots: impl IntoIterator<Item = Point>) -> Landmark {
        let target = TouchedSurface {
            shape,
            slot: None,
            trust,
            role: None,
        };
        Landmark {
            spots: Arc::new(spots.into_iter().map(|spot| (spot, 0.0)).collect()),
            ..Landmark::new(target)
        }
    }
}
