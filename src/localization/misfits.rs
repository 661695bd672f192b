//! Notices when touches have stopped fitting the map.

use super::drift::{Square, state_at};
use crate::base::geometry::{Point, Vector};

/// The robot is lost after this many misfits that no later touch has answered.
const MOST_MISFITS: usize = 6;
/// Misfits nearer together than this are one piece of furniture, m.
const APART: f64 = 1.0;
/// The oldest is forgotten once the robot has flown this far without a new one, m.
const UNEVENTFUL_FLIGHT: f64 = 20.0;
/// A touch that fits answers the misfits whose normals are within 60 degrees of its own line.
const SAME_AXIS: f64 = 0.5;
/// Once there are this many, each adds this standard deviation along its normal, m. One alone is taken for furniture.
const FEWEST_DOUBTED: usize = 2;
const DOUBT: f64 = 0.2;

/// Furniture that the map lacks gives a few misfits among touches that fit. A wrong pose gives nothing
/// but misfits on some axis, even while the floor still fits.
#[derive(Clone, Debug, Default)]
pub struct Misfits {
    /// Where each was, and its normal. The oldest is first.
    unanswered: Vec<(Point, Vector)>,
    /// Since one was last added or forgotten, m.
    flown: f64,
}

impl Misfits {
    /// Something was touched where the map has nothing, or a surface of the map was not there.
    pub fn add(&mut self, point: Point, normal: Vector) {
        let is_news = self
            .unanswered
            .iter()
            .all(|(other, _)| (other - point).norm() >= APART);
        if is_news && !self.are_too_many() {
            self.unanswered.push((point, normal));
            self.flown = 0.0;
        }
    }

    /// Forgets old misfits. A robot with good odometry seldom touches a wall, so the furniture that it meets would add up.
    pub fn note_flown(&mut self, distance: f64) {
        self.flown += distance;
        // A robot that is lost stays so.
        let may_forget = !self.unanswered.is_empty() && !self.are_too_many();
        if may_forget && self.flown > UNEVENTFUL_FLIGHT {
            self.unanswered.remove(0);
            self.flown = 0.0;
        }
    }

    /// A surface of this normal was where the map has it.
    pub fn note_fit(&mut self, normal: Vector) {
        self.unanswered
            .retain(|(_, other)| other.dot(&normal).abs() < SAME_AXIS);
    }

    /// What they add to the position's covariance, so that the robot settles them before a claim.
    pub fn covariance(&self) -> Square {
        let doubt = |(_, normal): &(Point, Vector)| {
            let offset = state_at((normal * DOUBT).into(), 0.0);
            offset * offset.transpose()
        };
        if self.count() < FEWEST_DOUBTED {
            return Square::zeros();
        }
        self.unanswered.iter().map(doubt).sum()
    }

    pub fn count(&self) -> usize {
        self.unanswered.len()
    }

    pub fn are_too_many(&self) -> bool {
        self.unanswered.len() >= MOST_MISFITS
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_fit_on_their_own_axis_answers_misfits() {
        for (fit, is_lost) in [(Vector::z(), true), (-Vector::x(), false)] {
            let mut misfits = Misfits::default();
            for y in 0..20 {
                misfits.note_fit(fit);
                misfits.add(Point::new(0.0, f64::from(y), 0.0), Vector::x());
            }
            assert_eq!(misfits.are_too_many(), is_lost);
        }
    }

    #[test]
    fn two_misfits_leave_the_robot_unsure_along_their_axis_and_one_does_not() {
        let mut misfits = Misfits::default();
        misfits.add(Point::origin(), Vector::x());
        assert_eq!(misfits.covariance(), Square::zeros());
        misfits.add(Point::new(0.0, 2.0, 0.0), Vector::x());
        assert!(misfits.covariance()[(0, 0)] > 0.25 * 0.25);
        assert_eq!(misfits.covariance()[(1, 1)], 0.0);
    }

    #[test]
    fn misfits_that_long_flights_keep_apart_do_not_add_up() {
        for (flight, is_lost) in [(5.0, true), (25.0, false)] {
            let mut misfits = Misfits::default();
            for y in 0..20 {
                misfits.add(Point::new(0.0, f64::from(y), 0.0), Vector::x());
                misfits.note_flown(flight);
            }
            assert_eq!(misfits.are_too_many(), is_lost);
        }
    }
}
