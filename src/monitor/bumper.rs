//! Notices a touch sensor that reports a surface which the robot's motion rules out.

use super::motion::{Displacement, Touching};
use crate::{
    base::{
        filter::{Persistence, smoothing},
        geometry::{Point, Seconds, Vector},
    },
    vehicle::MotionLimits,
};

/// No real contact lasts while the robot moves this far along its direction, either way, m.
const IMPOSSIBLE_TRAVEL: f64 = 0.25;
/// Travel counts as leaving a surface, or entering it, beyond these cosines. Friction tilts a
/// measured force toward the travel, so the second is stricter.
const LEAVING: f64 = -0.5;
const ENTERING: f64 = 0.85;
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
}

impl LastingTouch {
    fn is_impossible_at(&self, position: Point) -> bool {
        let travel = position - self.began_at;
        let along = travel.dot(&self.toward);
        along.abs() > IMPOSSIBLE_TRAVEL && !(LEAVING..ENTERING).contains(&(along / travel.norm()))
    }
}

#[derive(Debug, Default)]
pub struct BumperCheck {
    velocity: Vector,
    lost_velocity: Vector,
    lasting: Vec<LastingTouch>,
    /// In metres, since the sensor was last released.
    free_flight: f64,
    quiet: Persistence,
    is_stuck: bool,
}

impl BumperCheck {
    pub fn is_stuck(&self) -> bool {
        self.is_stuck
    }

    pub fn update(&mut self, step: &Displacement, limits: &MotionLimits) {
        let share = smoothing(step.dt, SMOOTHING);
        self.velocity += (step.moved / step.dt - self.velocity) * share;
        self.lost_velocity += ((step.expected - step.moved) / step.dt - self.lost_velocity) * share;
        if self
            .quiet
            .update(step.touching == Touching::Nothing, step.dt)
            > RELEASED
        {
            self.lasting.clear();
            self.free_flight = 0.0;
            self.is_stuck = false;
        }
        match &step.touching {
            Touching::Nothing => {}
            Touching::Toward(touches) => {
                self.is_stuck |= self.check_directions(touches, step.position)
            }
            Touching::Somewhere if self.lost_velocity.norm() > HINDERED * limits.speed => {
                self.free_flight = 0.0
            }
            Touching::Somewhere => self.free_flight += self.velocity.norm() * step.dt,
        }
        self.is_stuck |= self.free_flight > FREE_FLIGHT;
    }

    /// Whether any touch has lasted through travel that its surface would not allow.
    fn check_directions(&mut self, touches: &[Vector], position: Point) -> bool {
        let is_same = |a: &Vector, b: &Vector| a.dot(b) > SAME_SURFACE;
        self.lasting
            .retain(|lasting| touches.iter().any(|touch| is_same(touch, &lasting.toward)));
        let is_impossible = self
            .lasting
            .iter()
            .any(|lasting| lasting.is_impossible_at(position));
        self.lasting
            .retain(|lasting| (position - lasting.began_at).norm() < SLIDE_LENGTH);
        for &toward in touches {
            if !self
                .lasting
                .iter()
                .any(|lasting| is_same(&toward, &lasting.toward))
            {
                self.lasting.push(LastingTouch {
                    toward,
                    began_at: position,
                });
            }
        }
        is_impossible
    }
}
