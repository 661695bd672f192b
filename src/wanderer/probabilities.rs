//! The six directions and their probabilities.

use crate::base::geometry::Vector;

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
    pub const ALL: [Direction; 6] = [
        Self::Forward,
        Self::Backward,
        Self::Left,
        Self::Right,
        Self::Up,
        Self::Down,
    ];

    pub fn name(self) -> &'static str {
        ["forward", "backward", "left", "right", "up", "down"][self as usize]
    }

    /// On the robot's own axes.
    pub fn axis(self) -> Vector {
        Vector::ith(
            self as usize / 2,
            if (self as usize).is_multiple_of(2) {
                1.0
            } else {
                -1.0
            },
        )
    }
}

/// In the order of [`Direction::ALL`]. They sum to 1.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Probabilities(pub [f64; 6]);

impl Default for Probabilities {
    fn default() -> Probabilities {
        Probabilities([1.0 / 6.0; 6])
    }
}

impl Probabilities {
    /// Takes `step` from `direction`, or as much as `floor` allows, and shares it among the others.
    pub fn penalise(&mut self, direction: Direction, step: f64, floor: f64) {
        let index = direction as usize;
        let taken = step.min(self.0[index] - floor);
        if taken <= 0.0 {
            return;
        }
        let others = (self.0.len() - 1) as f64;
        self.0 = self.0.map(|probability| probability + taken / others);
        // It has just been given a share too.
        self.0[index] = (self.0[index] - (1.0 + 1.0 / others) * taken).max(floor);
        // The largest absorbs the rounding error, so that none can pile up in the sum.
        let largest = (0..self.0.len()).fold(0, |a, b| if self.0[b] > self.0[a] { b } else { a });
        self.0[largest] += 1.0 - self.0.iter().sum::<f64>();
    }

    /// The cumulative draw among the `allowed` directions, for a `roll` in [0, 1).
    /// None if they have no probability between them.
    pub fn draw(&self, roll: f64, allowed: impl Fn(Direction) -> bool) -> Option<Direction> {
        let weighted = Direction::ALL
            .into_iter()
            .zip(self.0)
            .filter(|&(direction, probability)| probability > 0.0 && allowed(direction));
        let mut left = roll
            * weighted
                .clone()
                .map(|(_, probability)| probability)
                .sum::<f64>();
        let mut drawn = None;
        for (direction, probability) in weighted {
            drawn = Some(direction);
            left -= probability;
            if left < 0.0 {
                break;
            }
        }
        drawn
    }
}
