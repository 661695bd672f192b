//! The six directions and their probabilities.

use crate::base::geometry::Vector;

/// A way to fly, on the robot's own axes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs)]
pub enum Direction {
    Forward,
    Backward,
    Left,
    Right,
    Up,
    Down,
}

impl Direction {
    /// In the order of the parameter `wander.weights`.
    pub const ALL: [Direction; 6] = [
        Self::Forward,
        Self::Backward,
        Self::Left,
        Self::Right,
        Self::Up,
        Self::Down,
    ];

    /// Such as `forward`.
    pub fn name(self) -> &'static str {
        ["forward", "backward", "left", "right", "up", "down"][self as usize]
    }

    pub(super) fn axis(self) -> Vector {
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

/// The chance of each direction. They sum to 1.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Probabilities {
    chances: [f64; 6],
    /// A direction that the vehicle cannot fly has no chance, and is never given any.
    is_possible: [bool; 6],
}

impl Probabilities {
    /// In proportion to `weights`. None if the possible directions have no weight between them.
    pub(crate) fn new(
        weights: [f64; 6],
        is_possible: impl Fn(Direction) -> bool,
    ) -> Option<Probabilities> {
        let is_possible = Direction::ALL.map(is_possible);
        let weights: [f64; 6] =
            std::array::from_fn(|index| weights[index] * f64::from(is_possible[index]));
        let sum: f64 = weights.iter().sum();
        (sum > 0.0).then(|| Probabilities {
            chances: weights.map(|weight| weight / sum),
            is_possible,
        })
    }

    /// In the order of [`Direction::ALL`].
    pub fn chances(&self) -> [f64; 6] {
        self.chances
    }

    pub(super) fn is_possible(&self, direction: Direction) -> bool {
        self.is_possible[direction as usize]
    }

    /// Takes `step` from `direction`, or as much as `floor` allows, and shares it among the others.
    pub(super) fn penalise(&mut self, direction: Direction, step: f64, floor: f64) {
        let hit = direction as usize;
        let left = (self.chances[hit] - step).max(floor);
        let taken = self.chances[hit] - left;
        if taken <= 0.0 {
            return;
        }
        self.chances[hit] = left;
        let others = (0..6).filter(|&other| other != hit && self.is_possible[other]);
        let share = taken / others.clone().count() as f64;
        for other in others {
            self.chances[other] += share;
        }
        // The largest absorbs the rounding error, so that none can pile up in the sum.
        let largest = (0..6).max_by(|&a, &b| self.chances[a].total_cmp(&self.chances[b]));
        self.chances[largest.unwrap_or(hit)] += 1.0 - self.chances.iter().sum::<f64>();
    }

    /// The cumulative draw among the `allowed` directions, for a `roll` in [0, 1).
    /// None if they have no probability between them.
    pub(super) fn draw(&self, roll: f64, allowed: impl Fn(Direction) -> bool) -> Option<Direction> {
        let weighted = Direction::ALL
            .into_iter()
            .zip(self.chances)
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
