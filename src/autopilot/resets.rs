//! An estimator's reset renames the place where the vehicle is, but does not move it. So the odometry is spliced there.

use crate::{
    base::geometry::{Point, Pose, Seconds, Vector, level_pose, turned, wrap, yaw_of},
    vehicle::Odometry,
};

/// Across a longer gap the vehicle's own motion is too unsure to be told from a reset.
const LONGEST_SPLICE: Seconds = 0.5;
/// A step that the velocities do not explain by this much is a reset, in metres or radians.
const UNEXPLAINED_STEP: f64 = 0.25;
const UNEXPLAINED_TURN: f64 = 0.3;
/// The autopilot has started again if its clock goes back by more than this. Less is a packet out of order.
const REBOOT: Seconds = 1.0;

/// The autopilot's own, in our frames. Both velocities are in the world's.
#[derive(Clone, Copy, Debug)]
pub struct Estimate {
    pub stamp: Seconds,
    pub pose: Pose,
    pub velocity: Vector,
    pub spin: Vector,
    pub variance: [f64; 3],
    /// None if the autopilot does not count its resets.
    pub resets: Option<u8>,
}

#[derive(Debug, PartialEq)]
pub enum Continuity {
    Smooth,
    /// By this far, m, and this angle, rad.
    Spliced(f64, f64),
    /// Where the vehicle is has nothing to do with where it was.
    Broken,
    /// The estimate is no newer than the last, or is not finite.
    Useless,
}

#[derive(Debug, Default)]
pub struct Splicer {
    last: Option<Estimate>,
    /// From the autopilot's present frame to the one that goes on smoothly.
    smooth_from_own: Pose,
}

impl Splicer {
    pub fn follow(&mut self, new: Estimate) -> Continuity {
        let numbers = new.pose.translation.vector.iter().chain(&new.velocity);
        let mut numbers = numbers.chain(&new.pose.rotation.coords);
        if !numbers.all(|number| number.is_finite()) {
            return Continuity::Useless;
        }
        let last = *self.last.get_or_insert(new);
        let gap = new.stamp - last.stamp;
        if (-REBOOT..=0.0).contains(&gap) {
            return Continuity::Useless;
        }
        self.last = Some(new);
        let is_counted = new.resets != last.resets;
        if gap < 0.0 || is_counted && gap > LONGEST_SPLICE {
            self.smooth_from_own = Pose::identity();
            return Continuity::Broken;
        }
        let expected_yaw = yaw_of(&last.pose) + (last.spin.z + new.spin.z) / 2.0 * gap;
        let expected = Point::from(last.pose.translation.vector + last.velocity * gap);
        let position = Point::from(new.pose.translation.vector);
        let step = (position - expected).norm();
        let turn = wrap(yaw_of(&new.pose) - expected_yaw);
        let is_turned = turn.abs() > UNEXPLAINED_TURN;
        let is_unexplained = step > UNEXPLAINED_STEP || is_turned;
        if gap > LONGEST_SPLICE || !(is_counted || is_unexplained) {
            return Continuity::Smooth;
        }
        let turn = if is_counted || is_turned { turn } else { 0.0 };
        self.smooth_from_own *= level_pose(expected, -turn) * Pose::from(-position.coords);
        Continuity::Spliced(step, turn.abs())
    }

    /// The newest estimate, in the smooth frame.
    pub fn odometry(&self) -> Option<Odometry> {
        let last = self.last?;
        let pose = self.smooth_from_own * last.pose;
        Some(Odometry {
            stamp: last.stamp,
            position: pose.translation.vector.into(),
            orientation: pose.rotation.coords.into(),
            velocity: (self.smooth_from_own * last.velocity).into(),
            angular_velocity: (self.smooth_from_own * last.spin).into(),
            position_variance: last.variance,
        })
    }

    /// A velocity of the smooth frame, in the autopilot's present one.
    pub fn in_own_frame(&self, velocity: Vector) -> Vector {
        turned(velocity, -yaw_of(&self.smooth_from_own))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Flying straight ahead at 1 m/s.
    fn estimate(stamp: Seconds, x: f64, yaw: f64, resets: Option<u8>) -> Estimate {
        Estimate {
            stamp,
            pose: level_pose(Point::new(x, 0.0, 0.0), yaw),
            velocity: turned(Vector::x(), yaw),
            spin: Vector::zeros(),
            variance: [0.0; 3],
            resets,
        }
    }

    #[test]
    fn a_reset_leaves_the_odometry_and_the_command_as_they_were() {
        for (step, turn, counts) in [(0.1, 0.1, [Some(255), Some(0)]), (5.0, 1.0, [None; 2])] {
            let mut splicer = Splicer::default();
            splicer.follow(estimate(10.0, 3.0, 0.0, counts[0]));
            let reset = splicer.follow(estimate(10.1, 3.1 + step, turn, counts[1]));
            assert!(matches!(reset, Continuity::Spliced(..)));
            let odometry = splicer.odometry().unwrap();
            assert!((Vector::from(odometry.position) - Vector::x() * 3.1).norm() < 1e-9);
            assert!((Vector::from(odometry.velocity) - Vector::x()).norm() < 1e-9);
            assert!((splicer.in_own_frame(Vector::x()) - turned(Vector::x(), turn)).norm() < 1e-9);
        }
    }

    #[test]
    fn a_reboot_or_a_reset_that_was_not_seen_breaks_it_and_a_late_packet_does_not() {
        let after = |stamp, resets| {
            let mut splicer = Splicer::default();
            splicer.follow(estimate(10.0, 3.0, 0.0, Some(0)));
            splicer.follow(estimate(stamp, 3.0, 0.0, Some(resets)))
        };
        assert_eq!(after(2.0, 0), Continuity::Broken);
        assert_eq!(after(12.0, 1), Continuity::Broken);
        assert_eq!(after(12.0, 0), Continuity::Smooth);
        assert_eq!(after(9.9, 0), Continuity::Useless);
    }
}
