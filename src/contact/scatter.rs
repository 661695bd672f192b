//! Learns how noisy a touch sensor's directions are, from how they change between ticks.

use crate::base::geometry::Vector;
use std::collections::VecDeque;

/// What is assumed until this many changes have been seen, rad.
const UNTRIED: f64 = 0.2;
const LEAST_CHANGES: usize = 2;
/// The median of this many is used, since a few come of rolling over an edge or of meeting something new.
const CHANGES_KEPT: usize = 64;
/// The median angle between two noisy readings of one direction, in standard deviations of each of their axes.
const MEDIAN_CHANGE: f64 = 1.665;
/// A median of n changes may be too low, so it is raised by this over n.
const CAUTION: f64 = 2.0;

#[derive(Debug)]
pub struct Scatter {
    previous: Vec<Vector>,
    changes: VecDeque<f64>,
    deviation: f64,
}

impl Default for Scatter {
    fn default() -> Scatter {
        Scatter {
            previous: Vec::new(),
            changes: VecDeque::new(),
            deviation: UNTRIED,
        }
    }
}

impl Scatter {
    /// Of one reading, rad.
    pub fn deviation(&self) -> f64 {
        self.deviation
    }

    /// Once a tick, with all the directions that were felt.
    pub fn update(&mut self, directions: Vec<Vector>) {
        let previous = std::mem::replace(&mut self.previous, directions);
        let Some(newest) = self.previous.first() else {
            return;
        };
        let angles = previous.iter().map(|before| before.angle(newest));
        let Some(change) = angles.reduce(f64::min) else {
            return;
        };
        self.changes.push_front(change);
        self.changes.truncate(CHANGES_KEPT);
        let count = self.changes.len();
        if count >= LEAST_CHANGES {
            let mut changes = Vec::from(self.changes.clone());
            let (_, median, _) = changes.select_nth_unstable_by(count / 2, f64::total_cmp);
            self.deviation = *median / MEDIAN_CHANGE * (1.0 + CAUTION / count as f64);
        }
    }
}
