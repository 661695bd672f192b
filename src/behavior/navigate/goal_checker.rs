//! Decides whether the robot has arrived, as Nav2's goal checker does.

use crate::{
    base::{
        failure::{ErrorCode, Failure},
        geometry::Point,
    },
    vehicle::{MotionLimits, VehicleState},
};

/// The robot aims for this share of the tolerance, so that noise does not leave it outside.
const AIMED_SHARE: f64 = 0.5;
/// It aims closer by its uncertainty, but for no less than this, m.
const CLOSEST_AIM: f64 = 0.075;
/// It has stopped below this speed, m/s, or at one tolerance a second if that is more.
const STOPPED: f64 = 0.15;
/// An arrival is not vouched for while the robot may have moved unseen by the tolerance, or by this, m.
const LEAST_UNSEEN_TRAVEL: f64 = 0.2;

#[derive(Clone, Copy, Debug)]
pub struct GoalChecker {
    /// On the map.
    pub point: Point,
    pub tolerance: f64,
    /// For a vehicle that cannot climb, if its user has said so.
    pub ignores_height: bool,
}

impl GoalChecker {
    pub fn distance(&self, position: Point) -> f64 {
        let offset = self.point - position;
        if self.ignores_height {
            offset.xy().norm()
        } else {
            offset.norm()
        }
    }

    /// Whether the robot is inside the tolerance, and the odometry can be believed.
    pub fn is_inside(&self, state: &VehicleState) -> bool {
        self.distance(state.position) <= self.tolerance
            && state.unseen_travel <= self.tolerance.max(LEAST_UNSEEN_TRAVEL)
    }

    /// Whether to stop flying. `is_nearest` says that the robot will get no nearer.
    pub fn has_arrived(&self, state: &VehicleState, is_nearest: bool) -> bool {
        let is_slow = state.velocity.norm() < STOPPED.max(self.tolerance);
        let is_well_inside = self.distance(state.position) <= self.aimed_distance(state);
        self.is_inside(state)
            && (state.collision.is_some() || is_slow && (is_nearest || is_well_inside))
    }

    fn aimed_distance(&self, state: &VehicleState) -> f64 {
        let when_sure = AIMED_SHARE * self.tolerance;
        (when_sure - state.greatest_deviation()).max(when_sure.min(CLOSEST_AIM))
    }

    /// Where to hold. A robot that has docked by touch is not to go on pushing.
    pub fn resting_place(&self, state: &VehicleState) -> Point {
        let is_docked = !state.touches.is_empty() && self.is_inside(state);
        if is_docked {
            state.position
        } else {
            self.point
        }
    }

    /// Refuses a goal that a vehicle which cannot climb could only pass over or under.
    pub fn check_height(&self, position: Point, limits: &MotionLimits) -> Result<(), Failure> {
        let climb = self.point.z - position.z;
        if limits.can_climb || self.ignores_height || climb.abs() <= self.tolerance {
            return Ok(());
        }
        let side = if climb > 0.0 { "above" } else { "below" };
        Err(ErrorCode::NoRoute.because(format!(
            "the goal is {:.2} m {side} the robot, which cannot climb; \
             set navigate.ignore_height to fly there at its own height",
            climb.abs()
        )))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{base::geometry::Vector, vehicle::Collision};

    #[test]
    fn inside_the_tolerance_is_arrival_at_rest_or_on_touching_but_not_in_doubt() {
        let checker = GoalChecker {
            point: Point::new(0.1, 0.0, 0.0),
            tolerance: 0.15,
            ignores_height: false,
        };
        let resting = VehicleState::default();
        assert!(checker.has_arrived(&resting, true));
        assert!(!checker.has_arrived(&resting, false));
        let passing = VehicleState {
            velocity: Vector::x(),
            ..VehicleState::default()
        };
        assert!(!checker.has_arrived(&passing, true));
        let collision = Some(Collision {
            direction: Vector::x(),
            is_stall: false,
        });
        assert!(checker.has_arrived(
            &VehicleState {
                collision,
                ..passing
            },
            false
        ));
        assert!(!checker.has_arrived(
            &VehicleState {
                unseen_travel: 0.3,
                ..resting
            },
            true
        ));
    }
}
