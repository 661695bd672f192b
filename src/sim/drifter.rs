//! Gives another simulator's exact odometry the drift of a grade.

use super::{
    dead_reckoning::{DeadReckoning, ErrorSizes},
    random::jitter,
};
use crate::{
    base::geometry::{Point, Pose, Seconds, Vector, level_pose, yaw_of},
    params::Params,
};
use rand::{SeedableRng, rngs::ChaCha8Rng};

#[derive(Debug)]
pub struct Drifter {
    dead_reckoning: DeadReckoning,
    touch_noise: f64,
    rng: ChaCha8Rng,
    /// The last true pose, and its time.
    last: Option<(Seconds, Pose)>,
}

impl Drifter {
    pub fn new(params: &Params) -> Drifter {
        let sizes = ErrorSizes::of(params);
        Drifter {
            dead_reckoning: DeadReckoning::new(sizes, params.seed),
            touch_noise: sizes.touch_noise,
            rng: ChaCha8Rng::seed_from_u64(!params.seed),
            last: None,
        }
    }

    /// The pose that the odometry would give, and the error of its velocity in the body's frame.
    pub fn measure(&mut self, time: Seconds, truth: Pose) -> (Pose, Vector) {
        let mut velocity = Vector::zeros();
        if let Some((then, before)) = self
            .last
            .replace((time, truth))
            .filter(|&(then, _)| time > then)
        {
            velocity = (truth.translation.vector - before.translation.vector) / (time - then);
            self.dead_reckoning
                .advance(velocity, yaw_of(&truth), time - then);
        }
        let pose = self.drifted(truth);
        let measured =
            pose.inverse_transform_vector(&(velocity + self.dead_reckoning.error().velocity));
        (pose, measured - truth.inverse_transform_vector(&velocity))
    }

    /// Where the robot would say that it has touched this point of the world. None before any odometry.
    pub fn touch(&mut self, point: Point) -> Option<Point> {
        let (_, truth) = self.last?;
        let noise = Pose::rotation(jitter(&mut self.rng) * self.touch_noise);
        Some(self.drifted(truth) * noise * truth.inverse_transform_point(&point))
    }

    fn drifted(&self, truth: Pose) -> Pose {
        let error = self.dead_reckoning.error();
        let position = truth.translation.vector + error.position;
        level_pose(position.into(), error.yaw) * truth.rotation
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_touch_stays_on_the_robot_however_far_it_has_drifted() {
        let mut params = Params::default();
        params.set("sim.scale_error", "0.1").unwrap();
        let mut drifter = Drifter::new(&params);
        drifter.measure(0.0, Pose::identity());
        let (pose, velocity_error) = drifter.measure(10.0, Pose::translation(10.0, 0.0, 0.0));
        assert!(((pose.translation.x - 10.0).abs() - 1.0).abs() < 1e-9);
        assert!((velocity_error.norm() - 0.1).abs() < 1e-9);
        let touch = drifter.touch(Point::new(10.25, 0.0, 0.0)).unwrap();
        assert!((touch.x - pose.translation.x - 0.25).abs() < 1e-9);
    }
}
