//! The battery's charge, and how fast flying drains it. Charge runs from 0 to 1.

use crate::base::{filter::smoothing, geometry::Seconds};

/// The drain is averaged over about this long in flight, s. The faster of the two counts, so a rise is soon seen.
const MEMORIES: [Seconds; 2] = [60.0, 600.0];
/// An average over less flight than this would be mostly the gauge's noise, s.
const LEAST_FLIGHT: Seconds = 10.0;
/// A greater rise between two readings is a new battery.
const SWAPPED: f64 = 0.05;

/// Charge used and time flown, both fading with age.
#[derive(Clone, Copy, Debug, Default)]
struct Usage {
    charge: f64,
    time: Seconds,
}

#[derive(Debug, Default)]
pub struct Battery {
    /// The last reading, and its time.
    reading: Option<(f64, Seconds)>,
    usage: [Usage; 2],
    /// How much of the time since the last reading was spent travelling.
    travelled: Seconds,
}

impl Battery {
    /// The robot has been travelling for `dt`.
    pub fn note_travel(&mut self, dt: Seconds) {
        self.travelled += dt;
    }

    pub fn update(&mut self, now: Seconds, charge: f64) {
        let Some((before, then)) = self.reading.filter(|&(_, then)| then < now) else {
            self.reading.get_or_insert((charge, now));
            self.travelled = 0.0;
            return;
        };
        self.reading = Some((charge, now));
        let travelled = std::mem::take(&mut self.travelled).min(now - then);
        if charge > before + SWAPPED {
            return;
        }
        // Rises are counted too, so that noise cancels.
        let used = (before - charge) * travelled / (now - then);
        for (usage, memory) in self.usage.iter_mut().zip(MEMORIES) {
            let kept = 1.0 - smoothing(travelled, memory);
            usage.charge = kept * usage.charge + used;
            usage.time = kept * usage.time + travelled;
        }
    }

    /// For each second of travel. 0 until it is known.
    pub fn drain(&self) -> f64 {
        let rates = self
            .usage
            .map(|usage| usage.charge / usage.time.max(LEAST_FLIGHT));
        rates.into_iter().fold(0.0, f64::max)
    }

    /// None if there has been no reading. A gauge that has fallen silent is taken to go on falling.
    pub fn charge(&self) -> Option<f64> {
        let (charge, _) = self.reading?;
        Some((charge - self.drain() * self.travelled).max(0.0))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_drain_is_learned_from_a_coarse_gauge_and_outlasts_its_silence() {
        let mut battery = Battery::default();
        for second in (0..=200).map(f64::from) {
            battery.note_travel(1.0);
            battery.update(second, (100.0 - second / 10.0).ceil() / 100.0);
        }
        assert!(
            (battery.drain() - 0.001).abs() < 1e-4,
            "{}",
            battery.drain()
        );
        battery.update(300.0, 0.84);
        battery.note_travel(100.0);
        assert!((battery.charge().unwrap() - 0.74).abs() < 0.01);
    }
}
