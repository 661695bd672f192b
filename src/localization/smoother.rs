//! A Rauch-Tung-Striebel smoother: it filters a flight forward among fixed surfaces, and then corrects each step by those after it.

use super::{
    drift::{Grade, Square, State, pose_covariance},
    kalman::{Kalman, TouchedSurface},
    motion::Motion,
    uncertainty::worst_deviation,
};
use crate::vehicle::Observation;

/// How the state before a step depends on the state after it.
struct Link {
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
    links: Vec<Link>,
    outliers: usize,
}

impl Smoother {
    pub fn new(start: Kalman, grade: Grade) -> Smoother {
        Smoother {
            filter: start,
            grade,
            links: Vec::new(),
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
        touches: impl Iterator<Item = (&'a TouchedSurface, &'a Observation)>,
    ) {
        let before = self.filter.state();
        let covariance = self.filter.state_covariance();
        let jacobian = self.filter.predict(step, self.grade);
        let shared = covariance * jacobian.transpose();
        let inverse = self.filter.state_covariance().try_inverse();
        let gain = shared * inverse.unwrap_or_else(Square::zeros);
        self.links.push(Link {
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
        let step_back = |after: State, link: &Link| link.before + link.gain * (after - link.predicted);
        self.backward(self.filter.state(), step_back, |&state| state)
    }

    /// The standard deviation of the position after each step, along its worst axis, m.
    pub fn deviations(&self) -> Vec<f64> {
        let step_back =
            |after: Square, link: &Link| link.remaining + link.gain * after * link.gain.transpose();
        let deviation = |covariance: &Square| worst_deviation(&pose_covariance(covariance));
        self.backward(self.filter.state_covariance(), step_back, deviation)
    }

    /// Carries the `last` step's value back to the first, and gives what is kept of each, the oldest first.
    fn backward<T, Kept>(
        &self,
        last: T,
        step_back: impl Fn(T, &Link) -> T,
        keep: impl Fn(&T) -> Kept,
    ) -> Vec<Kept> {
        let mut value = last;
        let mut kept = Vec::new();
        for link in self.links.iter().rev() {
            kept.push(keep(&value));
            value = step_back(value, link);
        }
        kept.reverse();
        kept
    }
}
