//! The vehicle's battery, which is as low as its lowest pack. Charge runs from 0 to 1.

use super::gauge::Gauge;
use crate::base::geometry::Seconds;
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

/// Any further packs share one gauge, so that a sender of ever new names cannot fill the memory.
const MOST_PACKS: usize = 16;
/// A full pack may read this much.
const MOST_CHARGE: f64 = 1.1;

/// One reading of one pack.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct BatteryReading {
    /// It tells several packs apart.
    pub pack: String,
    /// From 0 to 1. One that is below 0 or not a number is unknown.
    pub charge: f64,
}

impl BatteryReading {
    /// A reading of the pack of this name.
    pub fn new(pack: &str, charge: f64) -> BatteryReading {
        BatteryReading {
            pack: pack.to_owned(),
            charge,
        }
    }

    /// Why it is no charge at all, if it is none.
    pub(crate) fn check(&self) -> Result<(), String> {
        if self.charge > MOST_CHARGE {
            return Err(format!(
                "the battery's charge runs from 0 to 1, not {}",
                self.charge
            ));
        }
        Ok(())
    }
}

#[derive(Debug, Default)]
pub struct Battery {
    packs: BTreeMap<String, Gauge>,
    now: Seconds,
}

impl Battery {
    /// A reading that is unknown counts as none.
    pub fn hear(&mut self, now: Seconds, reading: BatteryReading) {
        let BatteryReading { mut pack, charge } = reading;
        self.now = now;
        if !(0.0..=MOST_CHARGE).contains(&charge) {
            return;
        }
        if self.packs.len() >= MOST_PACKS && !self.packs.contains_key(&pack) {
            pack.clear();
        }
        let charge = charge.min(1.0);
        self.packs
            .entry(pack)
            .and_modify(|gauge| gauge.hear(now, charge))
            .or_insert_with(|| Gauge::new(now, charge));
    }

    /// Once a tick. The robot has spent `travelled` of the tick travelling.
    pub fn advance(&mut self, now: Seconds, travelled: Seconds) {
        self.now = now;
        for gauge in self.packs.values_mut() {
            gauge.advance(now, travelled);
        }
    }

    pub fn was_heard(&self) -> bool {
        !self.packs.is_empty()
    }

    /// Whether a pack that was heard is heard no more.
    pub fn is_silent(&self) -> bool {
        self.packs.values().any(|gauge| gauge.is_silent(self.now))
    }

    /// Whether the charge can be acted on.
    pub fn is_confirmed(&self) -> bool {
        self.lowest()
            .is_some_and(|gauge| gauge.is_confirmed(self.now))
    }

    pub fn lowest(&self) -> Option<&Gauge> {
        self.packs
            .values()
            .min_by(|a, b| a.charge(self.now).total_cmp(&b.charge(self.now)))
    }

    /// None if there has been no reading.
    pub fn charge(&self) -> Option<f64> {
        Some(self.lowest()?.charge(self.now))
    }

    /// For each second of travel. 0 until it is known.
    pub fn drain(&self) -> f64 {
        self.packs.values().map(Gauge::drain).fold(0.0, f64::max)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const DRAIN: f64 = 0.001;

    /// Travels for these seconds, and hears each pack that `readings` gives once a second.
    fn fly(
        battery: &mut Battery,
        seconds: std::ops::Range<u32>,
        readings: impl Fn(f64) -> Vec<(&'static str, f64)>,
    ) {
        for now in seconds.map(f64::from) {
            for (pack, charge) in readings(now) {
                battery.hear(now, BatteryReading::new(pack, charge));
            }
            battery.advance(now, 1.0);
        }
    }

    #[track_caller]
    fn assert_near(value: f64, wanted: f64, share: f64) {
        assert!(
            (value / wanted - 1.0).abs() < share,
            "{value} is not {wanted}"
        );
    }

    #[test]
    fn a_gauge_of_whole_percents_gives_the_drain() {
        let mut battery = Battery::default();
        fly(&mut battery, 0..300, |now| {
            vec![("", ((1.0 - DRAIN * now) * 100.0).round() / 100.0)]
        });
        assert_near(battery.drain(), DRAIN, 0.15);
    }

    #[test]
    fn one_wild_sample_changes_nothing() {
        for wild in [0.0, 1.0, -0.01, f64::NAN] {
            let mut battery = Battery::default();
            let reading = |now| vec![("", if now == 99.0 { wild } else { 0.8 - DRAIN * now })];
            fly(&mut battery, 0..100, reading);
            assert_near(battery.charge().unwrap(), 0.7, 0.01);
            fly(&mut battery, 100..110, reading);
            assert_near(battery.charge().unwrap(), 0.69, 0.01);
            assert_near(battery.drain(), DRAIN, 0.05);
        }
    }

    #[test]
    fn a_new_battery_is_believed_and_teaches_no_drain() {
        let mut battery = Battery::default();
        fly(&mut battery, 0..100, |now| vec![("", 0.3 - DRAIN * now)]);
        fly(&mut battery, 100..110, |now| vec![("", 1.1 - DRAIN * now)]);
        assert_near(battery.charge().unwrap(), 0.99, 0.01);
        assert_near(battery.drain(), DRAIN, 0.1);
    }

    #[test]
    fn a_silent_gauge_goes_on_falling() {
        let mut battery = Battery::default();
        fly(&mut battery, 0..100, |now| vec![("", 1.0 - DRAIN * now)]);
        assert!(!battery.is_silent());
        fly(&mut battery, 100..400, |_| vec![("", -0.01)]);
        assert!(battery.is_silent());
        assert_near(battery.charge().unwrap(), 0.58, 0.04);
    }

    #[test]
    fn the_lowest_pack_counts_and_two_are_no_drain() {
        let mut battery = Battery::default();
        fly(&mut battery, 0..100, |now| {
            vec![("left", 0.9 - DRAIN * now), ("right", 0.6 - DRAIN * now)]
        });
        assert_near(battery.charge().unwrap(), 0.5, 0.01);
        assert_near(battery.drain(), DRAIN, 0.05);
    }
}
