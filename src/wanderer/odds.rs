//! The six directions and their probabilities.

use crate::geometry::Vector;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Direction {
    Forward,
    Backward,
    Left,
    Right,
    Up,
    Down,
}

impl Direction {
    pub const ALL: [Direction; 6] = [Self::Forward, Self::Backward, Self::Left, Self::Right, Self::Up, Self::Down];

    pub fn name(self) -> &'static str {
        ["forward", "backward", "left", "right", "up", "down"][self as usize]
    }

    /// On the robot's own axes.
    pub fn axis(self) -> Vector {
        Vector::ith(self as usize / 2, if (self as usize).is_multiple_of(2) { 1.0 } else { -1.0 })
    }
}

/// In the order of [`Direction::ALL`]. They sum to 1.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Odds(pub [f64; 6]);

impl Default for Odds {
    fn default() -> Odds {
        Odds([1.0 / 6.0; 6])
    }
}

impl Odds {
    /// Takes `step` from `direction`, or as much as `floor` allows, and shares it among the others.
    pub fn penalise(&mut self, direction: Direction, step: f64, floor: f64) {
        let index = direction as usize;
        let taken = step.min(self.0[index] - floor);
        if taken > 0.0 {
            (0..6).for_each(|other| self.0[other] += taken / 5.0);
            self.0[index] = (self.0[index] - 1.2 * taken).max(floor);
            // The largest absorbs the rounding error, so that none can pile up in the sum.
            let largest =
                (0..6).fold(0, |largest, other| if self.0[other] > self.0[largest] { other } else { largest });
            self.0[largest] += 1.0 - self.0.iter().sum::<f64>();
        }
    }

    /// The cumulative draw among the `allowed` directions, for a `roll` in [0, 1).
    /// None if they have no probability between them.
    pub fn draw(&self, roll: f64, allowed: impl Fn(Direction) -> bool) -> Option<Direction> {
        let weighted =
            Direction::ALL.into_iter().zip(self.0).filter(|&(direction, odds)| odds > 0.0 && allowed(direction));
        let mut left = roll * weighted.clone().map(|(_, odds)| odds).sum::<f64>();
        let mut drawn = None;
        for (direction, odds) in weighted {
            (drawn, left) = (Some(direction), left - odds);
            if left < 0.0 {
                break;
            }
        }
        drawn
    }
}
