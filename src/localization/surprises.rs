//! A touch that comes much too early may be of a door's lintel or of a table, so it waits for a second that agrees.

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

/// Each is where a touch was made, and the move that it asks for.
#[derive(Clone, Debug, Default)]
pub struct Surprises(VecDeque<(Point, Vector)>);

impl Surprises {
    /// Whether a surprising touch may be taken, which would move the robot from `point` by `shift`.
    pub fn allows(&mut self, point: Point, shift: Vector) -> bool {
        let mut alike = self
            .0
            .iter()
            .filter(|(_, other)| (other - shift).norm() < AGREEING)
            .peekable();
        if alike.peek().is_none() {
            self.0.push_front((point, shift));
            self.0.truncate(MOST_KEPT);
            return false;
        }
        let apart = APART.max(WIDEST_FURNITURE * shift.norm());
        alike.any(|(other, _)| (other - point).norm() > apart)
    }

    /// A surface of this `normal` was where it was expected, which answers the surprises along that.
    pub fn note_fit(&mut self, normal: Vector) {
        self.0
            .retain(|(_, shift)| shift.dot(&normal).abs() < ANSWERING_COSINE * shift.norm());
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_long_move_needs_two_touches_that_are_apart_with_no_fit_between() {
        let mut surprises = Surprises::default();
        let up = Vector::z() * 0.8;
        assert!(!surprises.allows(Point::origin(), up));
        assert!(!surprises.allows(Point::new(0.5, 0.0, 0.0), up));
        assert!(!surprises.allows(Point::new(1.2, 0.0, 0.0), up));
        assert!(surprises.allows(Point::new(2.0, 0.0, 0.0), up));
        surprises.note_fit(Vector::z());
        assert!(!surprises.allows(Point::new(4.0, 0.0, 0.0), up));
    }
}
