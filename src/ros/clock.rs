//! The navigator's time, which never goes back and never stands still for long.

use crate::{geometry::Seconds, params::Params};
use r2r::builtin_interfaces::msg::Time;
use std::{
    sync::{Arc, Mutex},
    time::{Duration, Instant},
};

/// With `use_sim_time` it follows `/clock`. When that stops, the wall's time takes over, so that the
/// odometry goes stale, zero is sent, and a goal ends rather than hangs.
pub struct Clock {
    ros: Arc<Mutex<r2r::Clock>>,
    is_simulated: bool,
    patience: Seconds,
    stamp: Duration,
    /// The navigator's time and the wall's, when the stamp last changed.
    changed: (Seconds, Instant),
    pub now: Seconds,
    /// `/clock` is followed, but has never come or has stopped.
    pub is_stopped: bool,
}

impl Clock {
    pub fn new(ros: &r2r::Node, params: &Params) -> Clock {
        let (is_simulated, patience) = (params.use_sim_time, params.odom_timeout);
        Clock {
            ros: ros.get_ros_clock(),
            is_simulated,
            patience,
            stamp: Duration::ZERO,
            changed: (0.0, Instant::now()),
            now: 0.0,
            is_stopped: is_simulated,
        }
    }

    pub fn update(&mut self) {
        let stamp = self.ros.lock().ok().and_then(|mut clock| clock.get_now().ok()).unwrap_or(self.stamp);
        let (previous, waited) = (std::mem::replace(&mut self.stamp, stamp), self.changed.1.elapsed().as_secs_f64());
        if self.is_simulated && stamp != previous {
            self.now += if previous.is_zero() { 0.0 } else { stamp.saturating_sub(previous).as_secs_f64() };
            (self.changed, self.is_stopped) = ((self.now, Instant::now()), false);
        } else if !self.is_simulated || waited > self.patience {
            (self.now, self.is_stopped) = (self.changed.0 + waited, self.is_simulated);
        }
    }

    pub fn stamp(&self) -> Time {
        r2r::Clock::to_builtin_time(&self.stamp)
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
