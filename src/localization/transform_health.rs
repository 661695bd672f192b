//! Whether the transform that another node publishes can be flown on.

use crate::{base::geometry::Seconds, vehicle::Fault};
use std::collections::VecDeque;

/// This many jumps within this time are a flapping transform. It is steady again after as long with none.
const FLAPPING_JUMPS: usize = 4;
const FLAPPING_TIME: Seconds = 5.0;
/// A silent transform draws a warning after this share of its time-out.
const WARNING_SHARE: f64 = 0.2;

#[derive(Debug)]
pub struct TransformHealth {
    timeout: Seconds,
    /// When the transform in use was last published. None if it is of a kind that is not repeated.
    heard: Option<Seconds>,
    /// The times of the latest jumps, oldest first.
    jumps: VecDeque<Seconds>,
    flaps_until: Option<Seconds>,
}

impl TransformHealth {
    pub fn new(timeout: Seconds) -> TransformHealth {
        TransformHealth {
            timeout,
            heard: None,
            jumps: VecDeque::new(),
            flaps_until: None,
        }
    }

    pub fn note_heard(&mut self, time: Option<Seconds>) {
        self.heard = time;
    }

    pub fn note_jump(&mut self, now: Seconds) {
        self.jumps.retain(|&time| now - time <= FLAPPING_TIME);
        self.jumps.push_back(now);
        if self.jumps.len() >= FLAPPING_JUMPS || self.is_flapping(now) {
            self.flaps_until = Some(now + FLAPPING_TIME);
            self.jumps.clear();
        }
    }

    pub fn check(&self, now: Seconds) -> Result<(), Fault> {
        if self.is_flapping(now) {
            Err(Fault::FlappingTransform)
        } else if self.silence(now) > self.timeout {
            Err(Fault::StaleTransform)
        } else {
            Ok(())
        }
    }

    pub fn is_late(&self, now: Seconds) -> bool {
        self.silence(now) > WARNING_SHARE * self.timeout
    }

    fn is_flapping(&self, now: Seconds) -> bool {
        self.flaps_until.is_some_and(|until| now < until)
    }

    fn silence(&self, now: Seconds) -> Seconds {
        self.heard.map_or(0.0, |heard| now - heard)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn jumps_are_a_fault_only_when_they_come_together() {
        let mut health = TransformHealth::new(10.0);
        for time in [0.0, 3.0, 6.0, 9.0, 12.0, 12.1] {
            health.note_jump(time);
            assert_eq!(health.check(time), Ok(()));
        }
        health.note_jump(12.2);
        health.note_jump(16.0);
        assert_eq!(health.check(20.9), Err(Fault::FlappingTransform));
        assert_eq!(health.check(21.1), Ok(()));
    }
}
