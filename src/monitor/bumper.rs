//! Notices a touch sensor that reports a surface which the robot's motion rules out.

use super::motion::Displacement;
use crate::{
    base::{
        filter::{Persistence, smoothing},
        geometry::{Point, Seconds, Vector},
    },
    contact::Reading,
    vehicle::{MeasuredDirection, MotionLimits},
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
/// A plain switch, or one on the corner of a box, does not tell where the surface is, and may be sliding.
/// It is given this much unhindered flight, m.
const FREE_FLIGHT: f64 = 3.0;
/// Flight is hindered when this share of the top speed is lost.
const HINDERED: f64 = 0.25;
/// Velocities are smoothed over this time, s.
const SMOOTHING: Seconds = 0.5;
/// A sensor that has been quiet for this long has been released, s.
const RELEASED: Seconds = 0.3;

#[derive(Debug)]
struct LastingTouch {
    /// None for a plain switch.
    toward: Option<Vector>,
    began_at: Point,
    /// Since the robot was last hindered, m.
    free_flight: f64,
    is_stuck: bool,
}

impl LastingTouch {
    fn new(reading: &Reading, position: Point) -> LastingTouch {
        LastingTouch {
            toward: reading.toward.map(|toward| toward.mean),
            began_at: position,
            free_flight: 0.0,
            is_stuck: false,
        }
    }

    fn is_of(&self, reading: &Reading) -> bool {
        match (self.toward, reading.toward) {
            (Some(own), Some(felt)) => felt.mean.dot(&own) > SAME_SURFACE,
            (own, felt) => own.is_none() && felt.is_none(),
        }
    }

    fn update(&mut self, reading: &Reading, position: Point) {
        let travel = position - self.began_at;
        let direction = reading.telling_direction();
        self.is_stuck |= match direction {
            Some(felt) => self.is_impossible(travel, felt),
            None => self.free_flight > FREE_FLIGHT,
        };
        // What is stuck turns with the body.
        if self.is_stuck || direction.is_none() || travel.norm() > SLIDE_LENGTH {
            self.toward = reading.toward.map(|toward| toward.mean);
            self.began_at = position;
        }
    }

    fn is_impossible(&self, travel: Vector, felt: MeasuredDirection) -> bool {
        let along = travel.dot(&self.toward.unwrap_or(felt.mean));
        let possible = if felt.worst_spread() > ROUGH {
            -ALONG_ROUGH..ALONG_ROUGH
        } else {
            LEAVING..ENTERING
        };
        along.abs() > IMPOSSIBLE_TRAVEL && !possible.contains(&(along / travel.norm()))
    }
}

#[derive(Debug, Default)]
pub struct BumperCheck {
    velocity: Vector,
    lost_velocity: Vector,
    lasting: Vec<LastingTouch>,
    quiet: Persistence,
}

impl BumperCheck {
    pub fn is_stuck(&self) -> bool {
        self.lasting.iter().any(|lasting| lasting.is_stuck)
    }

    /// The rest of a sensor that is stuck in one place is still believed.
    pub fn rules_out(&self, reading: &Reading) -> bool {
        let mut stuck = self.lasting.iter().filter(|lasting| lasting.is_stuck);
        stuck.any(|lasting| lasting.is_of(reading))
    }

    pub fn update(&mut self, step: &Displacement, limits: &MotionLimits) {
        let share = smoothing(step.dt, SMOOTHING);
        self.velocity += (step.moved / step.dt - self.velocity) * share;
        self.lost_velocity += ((step.expected - step.moved) / step.dt - self.lost_velocity) * share;
        if self.quiet.update(step.touching.is_empty(), step.dt) > RELEASED {
            self.lasting.clear();
        }
        if step.touching.is_empty() {
            return;
        }
        let is_hindered = self.lost_velocity.norm() > HINDERED * limits.speed;
        for lasting in &mut self.lasting {
            lasting.free_flight += self.velocity.norm() * step.dt;
            lasting.free_flight *= f64::from(!is_hindered);
        }
        self.follow(&step.touching, step.position);
    }

    fn follow(&mut self, readings: &[Reading], position: Point) {
        self.lasting
            .retain(|lasting| readings.iter().any(|reading| lasting.is_of(reading)));
        for reading in readings {
            match self.lasting.iter_mut().find(|known| known.is_of(reading)) {
                Some(lasting) => lasting.update(reading, position),
                None => self.lasting.push(LastingTouch::new(reading, position)),
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::contact::Sensor;

    /// After `length` metres along x, with a switch pressed that faces that way with this `spread`.
    fn is_stuck_after(length: f64, spread: f64) -> bool {
        const STEP: f64 = 0.02;
        let mut check = BumperCheck::default();
        for index in 0..(length / STEP) as u32 {
            let step = Displacement {
                dt: 0.05,
                position: Point::new(f64::from(index) * STEP, 0.0, 0.0),
                moved: Vector::x() * STEP,
                expected: Vector::x() * STEP,
                touching: vec![Reading::toward(Sensor::Switch, Vector::x(), spread)],
                ..Displacement::default()
            };
            check.update(&step, &MotionLimits::example());
        }
        check.is_stuck()
    }

    #[test]
    fn a_switch_on_the_corner_of_a_box_may_slide_the_way_that_it_faces_but_not_for_ever() {
        const ON_SPHERE: f64 = 0.3;
        const ON_BOX: f64 = 0.6;
        assert!(is_stuck_after(1.0, ON_SPHERE));
        assert!(!is_stuck_after(1.0, ON_BOX));
        assert!(is_stuck_after(4.0, ON_BOX));
    }
}
