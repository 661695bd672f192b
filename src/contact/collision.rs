//! Finds each collision once: a touch that opposes the motion, or a stall.

use crate::{
    base::geometry::{Point, Seconds, Vector, unit},
    vehicle::{Collision, OPPOSING, Setpoint, VehicleState},
};

/// Less expected travel than this is lost in the odometry's noise, m.
const LEAST_TRAVEL: f64 = 0.15;
/// A slow robot's period is stretched until it should have gone that far, by at most this factor.
const LONGEST_PERIOD: f64 = 4.0;
/// A robot that makes under this share of the expected travel has stalled.
const STALLED: f64 = 0.5;
/// An autopilot's position may lag by much of a speed under this, m/s. A robot so slow must fall short for two periods.
const CREEPING: f64 = 0.15;
/// A vehicle that gains this share of its speed in a period is still speeding up.
const GAINING: f64 = 0.05;

#[derive(Clone, Copy, Debug)]
pub struct CollisionConfig {
    /// Contacts closer together than this are one.
    pub debounce: Seconds,
    pub stall_period: Seconds,
}

/// Since the navigator started.
#[derive(Clone, Copy, Debug, Default)]
pub struct CollisionCounts {
    pub bumps: u64,
    pub stalls: u64,
    /// Touches that the robot made on purpose, which are neither.
    pub touches: u64,
}

/// One period of the stall timer.
#[derive(Clone, Copy, Debug)]
struct Period {
    began: Seconds,
    from: Point,
    expected_travel: Vector,
    /// The mean velocity of the period before, which a leg's first lacks.
    velocity_before: Option<Vector>,
}

impl Period {
    fn new(state: &VehicleState, velocity_before: Option<Vector>) -> Period {
        Period {
            began: state.now,
            from: state.position,
            expected_travel: Vector::zeros(),
            velocity_before,
        }
    }
}

#[derive(Debug)]
pub struct CollisionDetector {
    config: CollisionConfig,
    counts: CollisionCounts,
    /// The direction of the last setpoint. None while holding still.
    heading: Option<Vector>,
    /// That setpoint was to touch something.
    is_probing: bool,
    last_collision: Option<Seconds>,
    /// When a touch that has already been counted was last felt.
    last_counted: Option<Seconds>,
    period: Option<Period>,
}

impl CollisionDetector {
    pub fn new(config: CollisionConfig) -> CollisionDetector {
        CollisionDetector {
            config,
            counts: CollisionCounts::default(),
            heading: None,
            is_probing: false,
            last_collision: None,
            last_counted: None,
            period: None,
        }
    }

    pub fn counts(&self) -> CollisionCounts {
        self.counts
    }

    pub fn heading(&self) -> Option<Vector> {
        self.heading
    }

    pub fn is_probing(&self) -> bool {
        self.is_probing
    }

    /// Forgets all but the counts, as when the robot has been stopped.
    pub fn restart(&mut self) {
        *self = CollisionDetector {
            counts: self.counts,
            ..CollisionDetector::new(self.config)
        };
    }

    /// Notes where the robot is now being sent.
    pub fn follow(&mut self, setpoint: &Setpoint) {
        self.heading = unit(setpoint.velocity).filter(|_| !setpoint.is_holding);
        self.is_probing = setpoint.is_probing;
        if setpoint.is_new_leg || self.heading.is_none() {
            self.last_counted = None;
            self.period = None;
        }
    }

    /// `expected_step` is how far the commands should have moved the robot since the last tick.
    pub fn check(&mut self, state: &VehicleState, expected_step: Vector) -> Option<Collision> {
        let heading = self.heading?;
        // Only travel along the heading counts: a wall may well stop what is left of an earlier leg.
        let expected_step = heading * expected_step.dot(&heading);
        let bump = self.new_bump(state, heading);
        let collision = Collision {
            direction: bump.or_else(|| self.stall(state, expected_step))?,
            is_stall: bump.is_none(),
        };
        match collision.is_stall {
            _ if self.is_probing => self.counts.touches += 1,
            true => self.counts.stalls += 1,
            false => self.counts.bumps += 1,
        }
        self.last_collision = Some(state.now);
        self.last_counted = Some(state.now);
        self.period = None;
        Some(collision)
    }

    /// The touch that most opposes `heading`, unless it belongs to a bump already counted.
    fn new_bump(&mut self, state: &VehicleState, heading: Vector) -> Option<Vector> {
        let opposition = |touch: &Vector| touch.dot(&heading);
        let opposing = state
            .touch_directions()
            .filter(|touch| opposition(touch) > OPPOSING);
        let touch = opposing.max_by(|a, b| opposition(a).total_cmp(&opposition(b)))?;
        let debounce = self.config.debounce;
        let is_recent =
            |time: Option<Seconds>| time.is_some_and(|time| state.now - time <= debounce);
        if is_recent(self.last_counted) {
            self.last_counted = Some(state.now);
            return None;
        }
        (!is_recent(self.last_collision)).then_some(touch)
    }

    /// The direction in which the robot has stalled, if it has.
    fn stall(&mut self, state: &VehicleState, expected_step: Vector) -> Option<Vector> {
        let Some(period) = &mut self.period else {
            self.period = Some(Period::new(state, None));
            return None;
        };
        period.expected_travel += expected_step;
        let elapsed = state.now - period.began;
        let is_measurable = period.expected_travel.norm() >= LEAST_TRAVEL;
        let stretch = if is_measurable { 1.0 } else { LONGEST_PERIOD };
        if elapsed < stretch * self.config.stall_period {
            return None;
        }
        let velocity = (state.position - period.from) / elapsed;
        let wanted = period.expected_travel / elapsed;
        let velocity_before = period.velocity_before;
        *period = Period::new(state, Some(velocity));
        let share = |velocity: Vector| velocity.dot(&wanted) / wanted.norm_squared();
        let gain = share(velocity) - share(velocity_before?);
        let is_lasting = wanted.norm() >= CREEPING || share(velocity_before?) < STALLED;
        (is_measurable && share(velocity) < STALLED && gain < GAINING && is_lasting)
            .then(|| wanted.normalize())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::vehicle::Observation;

    /// Three seconds of being sent along x at 0.5 m/s.
    fn fly(true_speed: f64, touches: &[Vector]) -> (u64, u64) {
        let mut detector = CollisionDetector::new(CollisionConfig {
            debounce: 0.3,
            stall_period: 1.0,
        });
        detector.follow(&Setpoint::moving(Vector::x() * 0.5));
        for now in (0..60).map(|tick| f64::from(tick) * 0.05) {
            let position = Point::new(true_speed * now, 0.0, 0.0);
            let state = VehicleState {
                now,
                position,
                touches: touches.iter().copied().map(Observation::example).collect(),
                ..VehicleState::default()
            };
            detector.check(&state, Vector::x() * 0.025);
        }
        (detector.counts().bumps, detector.counts().stalls)
    }

    #[test]
    fn a_lasting_touch_is_one_bump_and_a_graze_is_none() {
        assert_eq!(fly(0.5, &[Vector::x()]), (1, 0));
        assert_eq!(fly(0.5, &[Vector::y()]), (0, 0));
    }

    #[test]
    fn under_half_the_expected_travel_is_a_stall() {
        assert_eq!(fly(0.3, &[]), (0, 0));
        assert_eq!(fly(0.2, &[]), (0, 1));
    }
}
