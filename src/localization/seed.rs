//! How a new plane is taken to face. One touch tells that only roughly, but most things are built level, plumb and square.

use super::{kalman::Trust, measurement::USEFUL_SPREAD};
use crate::{
    base::geometry::{Vector, tangential, turned, unit},
    vehicle::MeasuredDirection,
};

/// A normal within this many of its standard deviations of level or plumb is taken to be so, to within this many rad.
const SNAP_DEVIATIONS: f64 = 3.0;
pub const BUILT_TRUE: f64 = 0.004;
/// None is further from that than this, rad.
const MOST_SNAP: f64 = 0.7;
/// Once a flat wall is known, a touch within this many standard deviations and this angle of square to that is taken to be so, rad.
const SQUARE_DEVIATIONS: f64 = 2.5;
const MOST_ASKEW: f64 = 0.45;
/// That allows for this error in the yaw, rad.
const YAW_ERROR: f64 = 0.03;
/// A touch is of a feature if its cosine with the hidden direction is above this. That leans by this standard deviation, rad.
const FEATURE_COSINE: f64 = 0.85;
const FEATURE_LEAN: f64 = 0.1;
/// A touch with more spread than this is taken neither for square nor for a feature, rad.
const MOST_SNAPPED_SPREAD: f64 = 0.35;
/// A rough direction's spread counts this many times, since the slide that gave it is measured too.
const ROUGH_CAUTION: f64 = 2.0;
/// The standard deviation of a lean that is not known at all, rad.
const UNKNOWN_LEAN: f64 = 1.0;

/// A plane that is about to be begun: its normal, and the standard deviations of that along its two directions, rad.
pub struct Seed {
    pub normal: Vector,
    pub leans: [f64; 2],
    pub trust: Trust,
}

impl Seed {
    fn level(felt: Vector) -> Seed {
        // An edge is never level for long, and where it is, it is as good as a floor.
        Seed {
            normal: Vector::z() * felt.z.signum(),
            leans: [BUILT_TRUE; 2],
            trust: Trust::Flat,
        }
    }

    pub fn unproven(self) -> Seed {
        Seed {
            trust: Trust::Unproven,
            ..self
        }
    }

    /// From a normal that was `felt`, on the map, with the noise of `toward`. None if that tells too little.
    pub fn from_touch(felt: Vector, toward: MeasuredDirection) -> Option<Seed> {
        if toward.best_spread() >= USEFUL_SPREAD {
            return None;
        }
        let is_measured = toward.worst_spread() < USEFUL_SPREAD;
        let could_be = |other: Vector| {
            toward.deviations_to(other) < SNAP_DEVIATIONS && toward.mean.angle(&other) < MOST_SNAP
        };
        if could_be(Vector::z() * toward.mean.z.signum()) {
            return Some(Seed::level(felt));
        }
        if unit(tangential(toward.mean, Vector::z())).is_some_and(could_be) {
            // A rough direction is not measured by the filter, so it is given here.
            let rough_lean = ROUGH_CAUTION * toward.level_spread();
            let lean = if is_measured {
                UNKNOWN_LEAN
            } else {
                rough_lean
            };
            return Some(Seed {
                normal: tangential(felt, Vector::z()).normalize(),
                leans: [lean, BUILT_TRUE],
                trust: Trust::Unproven,
            });
        }
        // Two surfaces that meet in a corner feel like one slope to a rough sensor.
        is_measured.then_some(Seed {
            normal: felt,
            leans: [UNKNOWN_LEAN; 2],
            trust: Trust::Unproven,
        })
    }

    /// A *feature*: something that faces along the direction that a cylinder hides, as a ladder's side or a pipe's end does.
    pub fn feature(hidden: Vector, felt: Vector, toward: MeasuredDirection) -> Option<Seed> {
        let cosine = felt.dot(&hidden);
        let normal = unit(tangential(hidden * cosine, Vector::z()))?;
        (cosine.abs() > FEATURE_COSINE && toward.worst_spread() < MOST_SNAPPED_SPREAD).then_some(
            Seed {
                normal,
                leans: [FEATURE_LEAN, BUILT_TRUE],
                trust: Trust::Narrow,
            },
        )
    }

    /// One that is square to `wall`, if the touch of a robot with this `yaw` may be of that.
    pub fn square_to(wall: Vector, toward: MeasuredDirection, yaw: f64) -> Option<Seed> {
        let along = unit(tangential(wall, Vector::z()))?;
        let axes = [along, Vector::z().cross(&along), Vector::z()];
        let could_be = |&normal: &Vector| {
            let into = turned(-normal, -yaw);
            toward.widened(YAW_ERROR).deviations_to(into) < SQUARE_DEVIATIONS
                && toward.mean.angle(&into) < MOST_ASKEW
                && toward.worst_spread() < MOST_SNAPPED_SPREAD
        };
        let normal = axes
            .into_iter()
            .flat_map(|axis| [axis, -axis])
            .find(could_be)?;
        Some(if normal.z == 0.0 {
            Seed {
                normal,
                leans: [UNKNOWN_LEAN, BUILT_TRUE],
                trust: Trust::Flat,
            }
        } else {
            Seed::level(normal)
        })
    }
}
