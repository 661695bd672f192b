//! Notices a touch sensor that reports a surface which the robot's motion rules out.

use super::motion::Displacement;
use crate::{
    base::{
        filter::{Persistence, smoothing},
        geometry::{Point, Seconds, Vector},
    },
    contact::Reading,
    vehicle::MotionLimits,
};

/// No real contact lasts while the robot moves this far along its direction, either way, m.
const IMPOSSIBLE_TRAVEL: f64 = 0.25;
/// Travel counts as leaving a surface, or entering it, beyond these cosines. Friction tilts a
/// measured force toward the travel, so the second is stricter.
const LEAVING: f64 = -0.5;
const ENTERING: f64 = 0.85;
/// A direction with a larger spread than this, rad, may lean far from its surface, so travel must be this near its line.
const ROUGH: f64 = 0.15;
const ALONG_ROUGH: f64 = 0.95;
/// Two touches within this cosine are of one surface.
const SAME_SURFACE: f64 = 0.95;
/// After sliding this far, travel is measured afresh, m.
const SLIDE_LENGTH: f64 = 0.6;
/// A switch has no direction, and may be sliding. It is given this much unhindered flight, m.
const FREE_FLIGHT: f64 = 3.0;
/// Flight is hindered when this share of the top speed is lost.
const HINDERED: f64 = 0.25;
/// Velocities are smoothed over this time, s.
const SMOOTHING: Seconds = 0.5;
/// A sensor that has been quiet for this long has been released, s.
const RELEASED: Seconds = 0.3;

#[derive(Debug)]
struct LastingTouch {
    toward: Vector,
    began_at: Point,
    is_stuck: bool,
}

impl LastingTouch {
    fn is_of(&self, reading: &Reading) -> bool {
        reading
            .toward
            .is_some_and(|toward| toward.mean.dot(&self.toward) > SAME_SURFACE)
    }

    fn update(&mut self, reading: &Reading, position: Point) {
        let Some(toward) = reading.direction() else {
            return;
        };
        let travel = position - self.began_at;
        let along = travel.dot(&self.toward);
        let possible = if toward.worst_spread() > ROUGH {
            -ALONG_ROUGH..ALONG_ROUGH
        } else {
            LEAVING..ENTERING
        };
        self.is_stuck |=
            along.abs() > IMPOSSIBLE_TRAVEL && !possible.contains(&(along / travel.norm()));
        // What is stuck turns with the body.
        if self.is_stuck || travel.norm() > SLIDE_LENGTH {
            self.toward = toward.mean;
            self.began_at = position;
        }
    }
}

#[derive(Debug, Default)]
pub struct BumperCheck {
    velocity: Vector,
    lost_velocity: Vector,
    lasting: Vec<LastingTouch>,
    /// In metres, since a switch that gives no direction was last released.
    free_flight: f64,
    quiet: Persistence,
}

impl BumperCheck {
    pub fn is_stuck(&self) -> bool {
        self.is_switch_stuck() || self.lasting.iter().any(|lasting| lasting.is_stuck)
    }

    /// The rest of a sensor that is stuck in one place is still believed.
    pub fn rules_out(&self, reading: &Reading) -> bool {
        let mut stuck = self.lasting.iter().filter(|lasting| lasting.is_stuck);
        stuck.any(|lasting| lasting.is_of(reading))
            || reading.toward.is_none() && self.is_switch_stuck()
    }

    fn is_switch_stuck(&self) -> bool {
        self.free_flight > FREE_FLIGHT
    }

    pub fn update(&mut self, step: &Displacement, limits: &MotionLimits) {
        let share = smoothing(step.dt, SMOOTHING);
        self.velocity += (step.moved / step.dt - self.velocity) * share;
        self.lost_velocity += ((step.expected - step.moved) / step.dt - self.lost_velocity) * share;
        if self.quiet.update(step.touching.is_empty(), step.dt) > RELEASED {
            self.lasting.clear();
            self.free_flight = 0.0;
        }
        if step.touching.iter().any(|reading| reading.toward.is_none()) && !self.is_switch_stuck() {
            let is_hindered = self.lost_velocity.norm() > HINDERED * limits.speed;
            self.free_flight += self.velocity.norm() * step.dt;
            self.free_flight *= f64::from(!is_hindered);
        }
        if !step.touching.is_empty() {
            self.follow_directions(&step.touching, step.position);
        }
    }

    fn follow_directions(&mut self, readings: &[Reading], position: Point) {
        self.lasting
            .retain(|lasting| readings.iter().any(|reading| lasting.is_of(reading)));
        for reading in readings {
            match self.lasting.iter_mut().find(|known| known.is_of(reading)) {
                Some(lasting) => lasting.update(reading, position),
                None => self
                    .lasting
                    .extend(reading.toward.map(|toward| LastingTouch {
                        toward: toward.mean,
                        began_at: position,
                        is_stuck: false,
                    })),
            }
        }
    }
}
