//! The navigator's time, which never goes back and never stands still for long.

use crate::base::geometry::Seconds;
use std::time::{Duration, Instant, SystemTime};

/// A longer step of `/clock` is an outage either way, and adding up wild ones would cost precision.
const LONGEST_STEP: Seconds = 3600.0;
const LONGEST_WAIT: Seconds = 0.1;
/// Covers rounding in the sum of a beat's periods.
const ROUNDING: Seconds = 1e-9;

/// With `use_sim_time` it follows `/clock`. When that stops, the wall's time takes over, so that the
/// odometry goes stale, zero is sent, and a goal ends rather than hangs.
pub struct Clock {
    /// The last of `/clock`, if that is followed.
    simulated: Option<Duration>,
    /// How long `/clock` may be silent.
    patience: Seconds,
    now: Seconds,
    /// The navigator's time and the wall's, when `/clock` last moved.
    moved_at: Seconds,
    moved_on_wall: Instant,
    is_stopped: bool,
}

impl Clock {
    pub fn new(use_sim_time: bool, patience: Seconds) -> Clock {
        Clock {
            simulated: use_sim_time.then_some(Duration::ZERO),
            patience,
            now: 0.0,
            moved_at: 0.0,
            moved_on_wall: Instant::now(),
            is_stopped: use_sim_time,
        }
    }

    pub fn now(&self) -> Seconds {
        self.now
    }

    /// Whether `/clock` is followed, but has never come or has stopped.
    pub fn is_stopped(&self) -> bool {
        self.is_stopped
    }

    pub fn hear(&mut self, time: Duration) {
        let Some(previous) = self
            .simulated
            .replace(time)
            .filter(|&previous| previous != time)
        else {
            return;
        };
        if !previous.is_zero() {
            self.now += time
                .saturating_sub(previous)
                .as_secs_f64()
                .min(LONGEST_STEP);
        }
        self.moved_at = self.now;
        self.moved_on_wall = Instant::now();
        self.is_stopped = false;
    }

    pub fn update(&mut self) {
        let waited = self.moved_on_wall.elapsed().as_secs_f64();
        if self.simulated.is_none() || waited > self.patience {
            self.now = self.moved_at + waited;
            self.is_stopped = self.simulated.is_some();
        }
    }

    /// How long to sleep for `time` to come. A running `/clock` wakes the sleeper itself.
    pub fn wait_for(&self, time: Seconds) -> Duration {
        let is_woken = self.simulated.is_some() && !self.is_stopped;
        let wait = if is_woken {
            self.patience
        } else {
            time - self.now
        };
        Duration::from_secs_f64(wait.clamp(0.0, LONGEST_WAIT))
    }

    /// The time to put on a message: the simulator's, or else the wall's since 1970.
    pub fn stamp(&self) -> Duration {
        self.simulated
            .unwrap_or_else(|| SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default())
    }
}

/// Comes due at a steady rate, without drifting and without catching up after a delay.
pub struct Beat {
    period: Seconds,
    next: Seconds,
}

impl Beat {
    pub fn every(period: Seconds) -> Beat {
        Beat { period, next: 0.0 }
    }

    pub fn next(&self) -> Seconds {
        self.next
    }

    pub fn is_due(&mut self, now: Seconds) -> bool {
        let is_due = now >= self.next - ROUNDING;
        if is_due {
            let has_missed_one = now - self.next >= self.period;
            self.next = self.period + if has_missed_one { now } else { self.next };
        }
        is_due
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_reset_of_the_simulation_does_not_turn_time_back() {
        let mut clock = Clock::new(true, 0.5);
        assert!(clock.is_stopped());
        let times = [100, 102, 1, 4].map(|sec| {
            clock.hear(Duration::from_secs(sec));
            clock.now()
        });
        assert_eq!(times, [0.0, 2.0, 2.0, 5.0]);
    }

    #[test]
    fn a_beat_keeps_its_phase_but_does_not_catch_up() {
        let mut beat = Beat::every(1.0);
        let due = [0.0, 1.3, 1.9, 2.0, 9.5, 10.0, 10.5].map(|now| beat.is_due(now));
        assert_eq!(due, [true, true, false, true, true, false, true]);
    }
}
