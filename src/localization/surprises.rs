//! A touch that comes much too early may be of a door's lintel or of a table, so it waits for a second that agrees.

use super::drift::{Square, state_at};
use crate::base::geometry::{Point, Vector};
use std::collections::VecDeque;

/// Two agree if they were made this far apart, m, and ask for the same move to within this, m.
const APART: f64 = 1.0;
const AGREEING: f64 = 0.2;
/// What stands far out from a surface is wide too, so they must also be this many times the move apart.
const WIDEST_FURNITURE: f64 = 2.0;
/// A fit answers a surprise if the cosine between its normal and that move is at least this.
const ANSWERING_COSINE: f64 = 0.5;
/// Only the last few are kept.
const MOST_KEPT: usize = 6;
/// The latest is of the surface that it seems to be of with this probability.
const CREDIT: f64 = 0.3;

#[derive(Clone, Copy, Debug)]
pub struct Surprise {
    /// Where the robot was, and the move that the touch asks for.
    pub point: Point,
    pub shift: Vector,
    /// It seems to be of a flat wall. A round one comes early at every lip and bend.
    pub is_flat: bool,
}

/// The latest is first.
#[derive(Clone, Debug, Default)]
pub struct Surprises(VecDeque<Surprise>);

impl Surprises {
    /// Whether a surprising touch may be taken.
    pub fn allows(&mut self, surprise: Surprise) -> bool {
        let Surprise { point, shift, .. } = surprise;
        let mut alike = self
            .0
            .iter()
            .filter(|other| (other.shift - shift).norm() < AGREEING)
            .peekable();
        if alike.peek().is_none() {
            self.0.push_front(surprise);
            self.0.truncate(MOST_KEPT);
            return false;
        }
        let apart = APART.max(WIDEST_FURNITURE * shift.norm());
        alike.any(|other| (other.point - point).norm() > apart)
    }

    /// What the latest at a flat wall adds to the position's covariance, so that the robot settles it before a claim.
    pub fn covariance(&self) -> Square {
        let latest = self.0.iter().find(|surprise| surprise.is_flat);
        let shift = latest.map_or(Vector::zeros(), |surprise| surprise.shift);
        let offset = state_at(shift.into(), 0.0);
        offset * offset.transpose() * CREDIT
    }

    /// A surface of this `normal` was where it was expected, which answers the surprises along that.
    pub fn note_fit(&mut self, normal: Vector) {
        self.0.retain(|Surprise { shift, .. }| {
            shift.dot(&normal).abs() < ANSWERING_COSINE * shift.norm()
        });
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn at_wall(point: Point, shift: Vector) -> Surprise {
        Surprise {
            point,
            shift,
            is_flat: true,
        }
    }

    #[test]
    fn one_that_is_unanswered_leaves_the_robot_unsure_along_its_move() {
        let mut surprises = Surprises::default();
        surprises.allows(at_wall(Point::origin(), Vector::x() * 0.4));
        surprises.note_fit(Vector::y());
        assert!(surprises.covariance()[(0, 0)] > 0.2 * 0.2);
        surprises.note_fit(Vector::x());
        assert_eq!(surprises.covariance(), Square::zeros());
    }

    #[test]
    fn a_long_move_needs_two_touches_that_are_apart_with_no_fit_between() {
        let mut surprises = Surprises::default();
        let up = Vector::z() * 0.8;
        assert!(!surprises.allows(at_wall(Point::origin(), up)));
        assert!(!surprises.allows(at_wall(Point::new(0.5, 0.0, 0.0), up)));
        assert!(!surprises.allows(at_wall(Point::new(1.2, 0.0, 0.0), up)));
        assert!(surprises.allows(at_wall(Point::new(2.0, 0.0, 0.0), up)));
        surprises.note_fit(Vector::z());
        assert!(!surprises.allows(at_wall(Point::new(4.0, 0.0, 0.0), up)));
    }
}
