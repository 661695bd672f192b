//! One battery pack's gauge: its filtered charge, and how fast that falls. Charge runs from 0 to 1.

use crate::base::{filter::smoothing, geometry::Seconds};

/// Readings are smoothed over this time, s.
const SMOOTHING: Seconds = 2.0;
/// Their noise is averaged over this time, s.
const NOISE_MEMORY: Seconds = 20.0;
/// A change of more than this between two readings is a glitch, or else a new battery.
const LEAP: f64 = 0.05;
/// A leap is believed once it has stood for this long, s, and for this many of the gauge's periods.
const CONFIRMING_TIME: Seconds = 2.0;
const CONFIRMING_PERIODS: f64 = 1.5;
/// The gauge is silent after this long without a reading, s, and this many of its periods.
const SILENT_TIME: Seconds = 5.0;
const SILENT_PERIODS: f64 = 3.0;
/// A longer gap between two readings was an outage, and is not the gauge's period, s.
const LONGEST_PERIOD: Seconds = 30.0;
/// The drain is averaged over about these times, s. The faster drain counts, so a rise is soon seen.
const SHORT_MEMORY: Seconds = 60.0;
const LONG_MEMORY: Seconds = 600.0;
/// An average over less time than this would be mostly the gauge's noise, s.
const LEAST_TIME: Seconds = 10.0;
/// Until travel has been measured, it is taken to drain this many times as fast as waiting does.
const TRAVEL_OVER_REST: f64 = 1.3;
/// A gauge that shows whole percents may hide this much use.
const COARSEST_STEP: f64 = 0.01;
/// With nothing else known, a charge is taken to last this long, as a small multirotor's does, s.
const SHORTEST_ENDURANCE: Seconds = 600.0;
/// A change of the filtered charge is real once it is this large, plus this many deviations of its noise.
const LEAST_CHANGE: f64 = 0.003;
const NOISE_DEVIATIONS: f64 = 6.0;

/// Charge used and time taken, both fading with age.
#[derive(Clone, Copy, Debug, Default)]
struct Usage {
    charge: f64,
    time: Seconds,
}

impl Usage {
    fn add(&mut self, charge: f64, time: Seconds, memory: Seconds) {
        let kept = 1.0 - smoothing(time, memory);
        self.charge = kept * self.charge + charge;
        self.time = kept * self.time + time;
    }

    fn rate(&self) -> f64 {
        self.charge / self.time.max(LEAST_TIME)
    }
}

/// Readings that are far from those before them.
#[derive(Clone, Copy, Debug)]
struct Leap {
    since: Seconds,
    charge: f64,
}

#[derive(Debug, Default)]
pub struct Gauge {
    filtered: f64,
    /// The last reading that was believed, and its time.
    reading: f64,
    read_at: Seconds,
    first_heard: Seconds,
    first_reading: f64,
    last_heard: Seconds,
    period: Seconds,
    /// The mean difference between two readings in a row.
    jitter: f64,
    leap: Option<Leap>,
    /// How much of the time since the last reading was spent travelling.
    travelled: Seconds,
    recent_travel: Usage,
    all_travel: Usage,
    /// Whatever the robot was doing.
    recent_use: Usage,
}

impl Gauge {
    pub fn new(now: Seconds, charge: f64) -> Gauge {
        Gauge {
            filtered: charge,
            reading: charge,
            read_at: now,
            first_heard: now,
            first_reading: charge,
            last_heard: now,
            ..Gauge::default()
        }
    }

    pub fn hear(&mut self, now: Seconds, charge: f64) {
        let gap = now - std::mem::replace(&mut self.last_heard, now);
        if gap > 0.0 && gap < LONGEST_PERIOD {
            self.period = gap;
        }
        if (charge - self.reading).abs() > LEAP {
            let since = self.leap.map_or(now, |leap| leap.since);
            self.leap = Some(Leap { since, charge });
            return;
        }
        self.leap = None;
        let dt = now - self.read_at;
        if dt > 0.0 {
            self.learn_from(charge, dt);
            self.reading = charge;
            self.read_at = now;
        }
    }

    /// Rises are counted too, so that noise cancels.
    fn learn_from(&mut self, charge: f64, dt: Seconds) {
        let used = (self.filtered - charge) * smoothing(dt, SMOOTHING);
        self.filtered -= used;
        self.jitter += ((charge - self.reading).abs() - self.jitter) * smoothing(dt, NOISE_MEMORY);
        let travelled = std::mem::take(&mut self.travelled).min(dt);
        let used_in_travel = used * travelled / dt;
        self.recent_travel
            .add(used_in_travel, travelled, SHORT_MEMORY);
        self.all_travel.add(used_in_travel, travelled, LONG_MEMORY);
        self.recent_use.add(used, dt, SHORT_MEMORY);
    }

    /// Once a tick. The robot has spent `travelled` of the tick travelling.
    pub fn advance(&mut self, now: Seconds, travelled: Seconds) {
        self.travelled += travelled;
        let confirming_time = CONFIRMING_TIME.max(CONFIRMING_PERIODS * self.period);
        if let Some(leap) = self
            .leap
            .take_if(|leap| now - leap.since >= confirming_time)
        {
            self.filtered = leap.charge;
            self.reading = leap.charge;
            self.read_at = self.last_heard;
            self.travelled = 0.0;
        }
    }

    /// Whether a first reading that was a glitch would have been found out by now.
    pub fn is_confirmed(&self, now: Seconds) -> bool {
        now - self.first_heard > CONFIRMING_TIME
            && (self.leap.is_none() || self.read_at > self.first_heard)
    }

    pub fn is_silent(&self, now: Seconds) -> bool {
        now - self.last_heard > SILENT_TIME.max(SILENT_PERIODS * self.period)
    }

    /// As of the last reading.
    pub fn filtered(&self) -> f64 {
        self.filtered
    }

    /// The least change of that which is not noise.
    pub fn resolution(&self) -> f64 {
        let share_passed = (smoothing(self.period, SMOOTHING) / 2.0).sqrt();
        LEAST_CHANGE + NOISE_DEVIATIONS * share_passed * self.jitter
    }

    /// For each second of travel. 0 until it is known.
    pub fn drain(&self) -> f64 {
        let has_travelled = self.all_travel.time >= LEAST_TIME;
        let factor = if has_travelled { 1.0 } else { TRAVEL_OVER_REST };
        let rates = [
            self.recent_travel.rate(),
            self.all_travel.rate(),
            factor * self.recent_use.rate(),
        ];
        rates.into_iter().fold(0.0, f64::max)
    }

    /// It is taken to have gone on falling since the last reading.
    pub fn charge(&self, now: Seconds) -> f64 {
        let mut drain = self.drain();
        if self.is_silent(now) {
            let heard_for = self.last_heard - self.first_heard;
            let most_hidden = COARSEST_STEP / (heard_for + COARSEST_STEP * SHORTEST_ENDURANCE);
            if heard_for < LEAST_TIME {
                // The averages are still too low, so the little that was heard is taken at its word.
                let used = self.first_reading - self.reading;
                drain = drain.max(TRAVEL_OVER_REST * used / heard_for.max(SMOOTHING));
            }
            drain += most_hidden;
        }
        (self.filtered - drain * (now - self.read_at)).max(0.0)
    }
}
