//! A Rauch-Tung-Striebel smoother: it filters a flight forward among fixed surfaces, and then corrects each step by those after it.

use super::{
    drift::{Grade, Square, State, pose_covariance},
    kalman::{Kalman, TouchedSurface},
    motion::Motion,
};
use crate::{base::geometry::Vector, vehicle::Observation};
use nalgebra::Matrix4;

/// How the state before a step depends on the state after it.
struct Transition {
    before: State,
    predicted: State,
    /// From an error of the prediction to one of `before`.
    gain: Square,
    /// The covariance that `before` would keep if the state after were known exactly.
    remaining: Square,
}

pub struct Smoother {
    filter: Kalman,
    grade: Grade,
    transitions: Vec<Transition>,
    outliers: usize,
}

impl Smoother {
    pub fn new(start: Kalman, grade: Grade) -> Smoother {
        Smoother {
            filter: start,
            grade,
            transitions: Vec::new(),
            outliers: 0,
        }
    }

    pub fn grade(&self) -> Grade {
        self.grade
    }

    /// How many touches have not fitted.
    pub fn outliers(&self) -> usize {
        self.outliers
    }

    pub fn take<'a>(
        &mut self,
        step: &Motion,
        slip: Vector,
        touches: impl Iterator<Item = (&'a TouchedSurface, &'a Observation)>,
    ) {
        let before = self.filter.state();
        let covariance = self.filter.state_covariance();
        let jacobian = self.filter.predict(step, self.grade);
        self.filter.slip(slip);
        let shared = covariance * jacobian.transpose();
        let inverse = self.filter.state_covariance().try_inverse();
        let gain = shared * inverse.unwrap_or_else(Square::zeros);
        self.transitions.push(Transition {
            before,
            predicted: self.filter.state(),
            gain,
            remaining: covariance - gain * shared.transpose(),
        });
        for (target, observation) in touches {
            self.outliers += usize::from(!self.filter.touch(target, observation));
        }
    }

    /// The state after each step.
    pub fn states(&self) -> Vec<State> {
        let step_back = |after: State, transition: &Transition| {
            transition.before + transition.gain * (after - transition.predicted)
        };
        self.backward(self.filter.state(), step_back, |&state| state)
    }

    /// That of x, y, z and yaw after each step.
    pub fn covariances(&self) -> Vec<Matrix4<f64>> {
        let step_back = |after: Square, transition: &Transition| {
            transition.remaining + transition.gain * after * transition.gain.transpose()
        };
        self.backward(self.filter.state_covariance(), step_back, pose_covariance)
    }

    /// Carries the `last` step's value back to the first, and gives what is kept of each, the oldest first.
    fn backward<T, Kept>(
        &self,
        last: T,
        step_back: impl Fn(T, &Transition) -> T,
        keep: impl Fn(&T) -> Kept,
    ) -> Vec<Kept> {
        let mut value = last;
        let mut kept = Vec::new();
        for transition in self.transitions.iter().rev() {
            kept.push(keep(&value));
            value = step_back(value, transition);
        }
        kept.reverse();
        kept
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{
        base::geometry::Point,
        localization::{
            drift::{PoseDeviation, position},
            kalman::Trust,
            plane::Plane,
            shape::Shape,
            uncertainty::worst_deviation,
        },
    };

    #[test]
    fn a_touch_mends_the_steps_before_it_and_makes_them_surer() {
        let grade = Grade(1.0);
        let unsure = PoseDeviation {
            position: Vector::x(),
            yaw: 0.0,
        };
        let start = Kalman::new(State::zeros(), grade.prior(unsure, false));
        let mut smoother = Smoother::new(start, grade);
        let step = Motion::example(Vector::x());
        smoother.take(&step, Vector::zeros(), std::iter::empty());
        assert!(worst_deviation(&smoother.covariances()[0]) > 1.0);

        // The robot has a radius of 0.25 m, so it is 0.5 m further on than it thought.
        let wall = TouchedSurface {
            shape: Shape::Plane(Plane::new(Point::new(2.75, 0.0, 0.0), -Vector::x())),
            slot: None,
            trust: Trust::Flat,
            role: None,
        };
        smoother.take(
            &step,
            Vector::zeros(),
            [(&wall, &Observation::example(Vector::x()))].into_iter(),
        );
        let first = position(&smoother.states()[0]);
        assert!((first.x - 1.5).abs() < 0.01, "{first}");
        assert!(worst_deviation(&smoother.covariances()[0]) < 0.03);
    }

    #[test]
    fn a_slip_moves_the_steps_after_it_and_none_before() {
        let grade = Grade(1.0);
        let start = Kalman::new(State::zeros(), grade.prior(PoseDeviation::NONE, false));
        let mut smoother = Smoother::new(start, grade);
        let step = Motion::example(Vector::x());
        for slip in [0.0, 0.7, 0.0] {
            smoother.take(&step, Vector::z() * slip, std::iter::empty());
        }
        let heights = smoother
            .states()
            .into_iter()
            .map(|state| position(&state).z);
        for (height, wanted) in heights.zip([0.0, 0.7, 0.7]) {
            assert!((height - wanted).abs() < 0.01, "{height}");
        }
    }
}
