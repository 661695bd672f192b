//! Watches the charge while the robot rests at one spot, to tell whether there is a charger there.

use crate::{base::geometry::Seconds, vehicle::Gauge};

/// A charger is given this long to start, s, before a fall counts against it.
const STARTING_TIME: Seconds = 6.0;
/// A charge that has not risen at all is watched for this long, s. A coarse gauge on a slow charger moves seldom.
const FIRST_PATIENCE: Seconds = 150.0;
/// One that has risen is watched for this many times as long as its last rise took, and at least this long, s.
const RISES_AWAITED: f64 = 4.0;
const LEAST_PATIENCE: Seconds = 30.0;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Trend {
    Unclear,
    /// It has just risen.
    Rising,
    Falling,
    /// It has not changed for longer than it should take to.
    Level,
}

#[derive(Debug)]
pub struct ChargeWatch {
    since: Seconds,
    /// The least charge since the last rise, and the greatest since the charger should have started.
    least: f64,
    greatest: f64,
    rose_at: Option<Seconds>,
    patience: Seconds,
}

impl ChargeWatch {
    pub fn new(now: Seconds) -> ChargeWatch {
        ChargeWatch {
            since: now,
            least: f64::INFINITY,
            greatest: 0.0,
            rose_at: None,
            patience: FIRST_PATIENCE,
        }
    }

    pub fn update(&mut self, now: Seconds, gauge: &Gauge) -> Trend {
        let charge = gauge.filtered();
        let has_started = now - self.since > STARTING_TIME;
        self.least = self.least.min(charge);
        self.greatest = if has_started {
            self.greatest.max(charge)
        } else {
            charge
        };
        let waited = now - self.rose_at.unwrap_or(self.since);
        if charge > self.least + gauge.resolution() {
            // One step of a coarse gauge shows as several quick rises, so the patience only grows.
            let longest = if self.rose_at.is_some() {
                self.patience
            } else {
                LEAST_PATIENCE
            };
            self.patience = longest.max(RISES_AWAITED * waited);
            self.rose_at = Some(now);
            self.least = charge;
            Trend::Rising
        } else if charge < self.greatest - gauge.resolution() {
            Trend::Falling
        } else if waited > self.patience {
            Trend::Level
        } else {
            Trend::Unclear
        }
    }
}
