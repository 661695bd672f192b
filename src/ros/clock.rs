//! The navigator's time, which never goes back and never stands still for long.

use super::{Fallible, node::Node, wiring::Wiring};
use crate::{geometry::Seconds, params::Params};
use r2r::{QosProfile, builtin_interfaces::msg::Time, rosgraph_msgs};
use std::time::{Duration, Instant, SystemTime};

/// A longer step of `/clock` is an outage either way, and adding up wild ones would cost precision.
const LONGEST_STEP: Seconds = 3600.0;
const LONGEST_WAIT: Seconds = 0.1;

/// With `use_sim_time` it follows `/clock`. When that stops, the wall's time takes over, so that the
/// odometry goes stale, zero is sent, and a goal ends rather than hangs.
pub struct Clock {
    /// The last of `/clock`, if that is followed.
    simulated: Option<Duration>,
    patience: Seconds,
    /// The navigator's time and the wall's, when `/clock` last moved.
    moved: (Seconds, Instant),
    pub now: Seconds,
    /// `/clock` is followed, but has never come or has stopped.
    pub is_stopped: bool,
}

impl Clock {
    pub fn new(wiring: &mut Wiring, params: &Params) -> Fallible<Clock> {
        if params.use_sim_time {
            let hear = |node: &mut Node, message: rosgraph_msgs::msg::Clock| node.clock.hear(&message.clock);
            wiring.hear("/clock", QosProfile::sensor_data().keep_last(1), hear)?;
        }
        Ok(Clock {
            simulated: params.use_sim_time.then_some(Duration::ZERO),
            patience: params.odom_timeout,
            moved: (0.0, Instant::now()),
            now: 0.0,
            is_stopped: params.use_sim_time,
        })
    }

    fn hear(&mut self, time: &Time) {
        let time = Duration::new(time.sec.max(0) as u64, time.nanosec);
        if let Some(previous) = self.simulated.replace(time).filter(|&previous| previous != time) {
            let step = if previous.is_zero() { Duration::ZERO } else { time.saturating_sub(previous) };
            self.now += step.as_secs_f64().min(LONGEST_STEP);
            (self.moved, self.is_stopped) = ((self.now, Instant::now()), false);
        }
    }

    pub fn update(&mut self) {
        let waited = self.moved.1.elapsed().as_secs_f64();
        if self.simulated.is_none() || waited > self.patience {
            (self.now, self.is_stopped) = (self.moved.0 + waited, self.simulated.is_some());
        }
    }

    /// How long to sleep for `time` to come. A running `/clock` wakes the sleeper itself.
    pub fn wait_for(&self, time: Seconds) -> Duration {
        let is_woken = self.simulated.is_some() && !self.is_stopped;
        Duration::from_secs_f64(if is_woken { self.patience } else { time - self.now }.clamp(0.0, LONGEST_WAIT))
    }

    pub fn stamp(&self) -> Time {
        r2r::Clock::to_builtin_time(
            &self.simulated.unwrap_or_else(|| SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default()),
        )
    }
}

/// Comes due at a steady rate, without drifting and without catching up after a delay.
pub struct Beat {
    period: Seconds,
    pub next: Seconds,
}

impl Beat {
    pub fn every(period: Seconds) -> Beat {
        Beat { period, next: 0.0 }
    }

    pub fn is_due(&mut self, now: Seconds) -> bool {
        let is_due = now >= self.next - 1e-9;
        if is_due {
            self.next = if now - self.next < self.period { self.next } else { now } + self.period;
        }
        is_due
    }
}
