//! Notices when a distance has stopped falling, as Nav2's progress checker does.

use super::station_keeping::approach;
use crate::{
    base::geometry::{Point, Seconds},
    vehicle::{MotionLimits, Setpoint, VehicleState},
};

/// Reversing from full speed takes twice the braking time at most, and seldom more than this many.
const REVERSING: f64 = 1.6;
/// Progress is a fall in the distance by what the robot flies in this time, s.
const PROGRESS_TIME: Seconds = 0.1;

#[derive(Clone, Copy, Debug, Default)]
pub struct ProgressChecker {
    /// The least distance that counted as progress, and when it was seen.
    best: Option<(f64, Seconds)>,
}

impl ProgressChecker {
    /// Notes `distance`, and gives how long it is since that last fell by `gain`.
    pub fn update(&mut self, now: Seconds, distance: f64, gain: f64) -> Seconds {
        if self.best.is_none_or(|(least, _)| distance < least - gain) {
            self.best = Some((distance, now));
        }
        self.time_without_progress(now)
    }

    pub fn time_without_progress(&self, now: Seconds) -> Seconds {
        self.best.map_or(0.0, |(_, since)| now - since)
    }

    /// Notes `distance`, and says whether there has been time to reverse, and to turn, with no progress.
    pub fn is_overdue(&mut self, now: Seconds, distance: f64, limits: &MotionLimits) -> bool {
        let allowed =
            limits.reaction + REVERSING * limits.speed / limits.braking + limits.turning_time;
        self.update(now, distance, PROGRESS_TIME * limits.speed) > allowed
    }

    /// Flies straight to `point`. None once the robot is within `near` metres of that, or gets no nearer.
    pub fn fly_to(
        &mut self,
        point: Point,
        near: f64,
        state: &VehicleState,
        limits: &MotionLimits,
    ) -> Option<Setpoint> {
        let distance = (point - state.position).norm();
        let is_over = distance < near || self.is_overdue(state.now, distance, limits);
        (!is_over).then(|| approach(state, point, limits))
    }
}

/// Times how long a robot has got no further, over any number of courses.
#[derive(Clone, Copy, Debug, Default)]
pub struct Headway {
    /// Along this course.
    furthest: f64,
    waited: Seconds,
}

impl Headway {
    pub fn begin_course(&mut self) {
        self.furthest = 0.0;
    }

    /// The robot is `flown` along its course. Passing its furthest by `gain` is headway.
    pub fn update(&mut self, flown: f64, gain: f64) {
        if flown > self.furthest + gain {
            *self = Headway {
                furthest: flown,
                waited: 0.0,
            };
        }
    }

    /// Adds `dt`, and gives the time since the last headway.
    pub fn wait(&mut self, dt: Seconds) -> Seconds {
        self.waited += dt;
        self.waited
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_new_least_distance_is_progress() {
        let mut checker = ProgressChecker::default();
        let readings = [(1.0, 5.0), (2.0, 6.0), (3.0, 4.95), (4.0, 4.8), (5.0, 4.8)];
        let waits = readings.map(|(now, distance)| checker.update(now, distance, 0.1));
        assert_eq!(waits, [0.0, 1.0, 2.0, 0.0, 1.0]);
    }
}
