//! A robot that learns takes whatever does not fit its map for something new. So that is allowed only once its pose is borne out.

use super::drift::PoseDeviation;
use crate::{
    base::geometry::{Point, SAME_SIDE, Vector},
    map::SurfaceIndex,
};

/// The pose is borne out by this many fits on walls, each this far from the others, m, if the walls do not all run one way.
const FITS_NEEDED: usize = 6;
const APART: f64 = 1.0;
/// A map that has not contradicted the robot in this many metres of flight has no more to say.
const LONGEST_FLIGHT: f64 = 150.0;
/// It has contradicted the robot if there are this many misfits, and more of them than fits.
const FEWEST_CONTRADICTIONS: usize = 2;
/// A touch is doubted if the map has a surface that faces the same way within this distance before it or behind it, m.
const DOUBTED_DISTANCE: f64 = 2.0;
/// It must reach to within this of the touch, m.
const OVERLAP: f64 = 0.01;
/// A learned wall is doubted if the map's walls within this distance that face its way, m, are all skewed from it by more than this, rad.
const NEIGHBOURING: f64 = 3.0;
const SKEWED: f64 = 0.15;

/// The given pose is wrong with this probability, and then by these standard deviations, m and rad.
pub const MISPLACED: f64 = 0.05;
const MISPLACED_POSITION: f64 = 1.0;
const MISPLACED_YAW: f64 = 0.2;

/// How sure a pose is if it is wrong, given how sure it was said to be. A height is seldom wrong.
pub fn if_misplaced(stated: PoseDeviation) -> PoseDeviation {
    PoseDeviation {
        position: Vector::new(MISPLACED_POSITION, MISPLACED_POSITION, stated.position.z),
        yaw: MISPLACED_YAW,
    }
}

/// By default it is over.
#[derive(Clone, Debug, Default)]
pub struct Probation {
    flight_left: f64,
    has_failed: bool,
    /// Each place on a wall that has fitted, with its normal.
    fits: Vec<(Point, Vector)>,
}

impl Probation {
    pub fn begun() -> Probation {
        Probation {
            flight_left: LONGEST_FLIGHT,
            ..Probation::default()
        }
    }

    pub fn is_on(&self) -> bool {
        self.flight_left > 0.0
    }

    /// With so many `misfits` unanswered, the probation may fail where it would have ended.
    pub fn note_flown(&mut self, distance: f64, misfits: usize) {
        let is_contradicted = misfits >= FEWEST_CONTRADICTIONS && misfits > self.fits.len();
        self.has_failed |= self.is_on() && distance >= self.flight_left && is_contradicted;
        if !self.has_failed {
            self.flight_left -= distance;
        }
    }

    pub fn has_failed(&self) -> bool {
        self.has_failed
    }

    /// The robot has been placed again, so what has fitted so far says nothing.
    pub fn begin_again_if_on(&mut self) {
        if self.is_on() {
            *self = Probation::begun();
        }
    }

    /// A surface of the map was where the robot expected it.
    pub fn note_fit(&mut self, point: Point, normal: Vector) {
        let is_apart = |(other, _): &(Point, Vector)| (other - point).norm() >= APART;
        if self.is_on() && normal.z.abs() < SAME_SIDE && self.fits.iter().all(is_apart) {
            self.fits.push((point, normal));
            let crosses = |(_, other): &(Point, Vector)| other.dot(&normal).abs() < SAME_SIDE;
            if self.fits.len() >= FITS_NEEDED && self.fits.iter().any(crosses) {
                *self = Probation::default();
            }
        }
    }

    /// Whether a flat wall that has been learned is more likely one of the map's, met with a wrong yaw.
    /// Neighbouring walls are seldom nearly parallel without being so.
    pub fn doubts_heading(&self, given: &SurfaceIndex, point: Point, normal: Vector) -> bool {
        if !self.is_on() || normal.z.abs() > SAME_SIDE {
            return false;
        }
        let near = given.within(point, NEIGHBOURING);
        let flat = near.filter(|surface| !surface.is_curved && !surface.is_edge());
        let cosines = flat.map(|surface| surface.normal.dot(&normal).abs());
        let best = cosines.fold(0.0, f64::max);
        best > SAME_SIDE && best < SKEWED.cos()
    }

    /// Whether a touch that fits nothing is likelier to be of a known surface, met from a wrong pose, than of a new one.
    pub fn doubts(&self, given: &SurfaceIndex, point: Point, normal: Vector) -> bool {
        let mut near = given.within(point, DOUBTED_DISTANCE);
        self.is_on()
            && near.any(|surface| {
                surface.normal.dot(&normal) > SAME_SIDE && surface.gap(point).norm() < OVERLAP
            })
    }
}
