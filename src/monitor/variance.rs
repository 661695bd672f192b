//! Judges the variance that the odometry gives for its position.
//!
//! Dead reckoning's variance grows for as long as it runs, and says only how long that has been. An estimator
//! that has lost its way says so by a leap. So steady growth is set aside, and the rest is judged.

use crate::base::geometry::Seconds;

/// Steady growth is no faster than this many m² a second, plus this share of the variance each second.
const STEADY_RATE: f64 = 0.5;
const STEADY_SHARE: f64 = 0.02;
/// The variance may be brought up to date as seldom as this, s.
const UPDATE_PERIOD: Seconds = 2.0;

#[derive(Debug, Default)]
pub struct VarianceCheck {
    /// All are in m². None until the first message.
    last: Option<f64>,
    /// The part of that which has built up steadily.
    accrued: f64,
    /// How much more may build up now.
    allowance: f64,
    has_changed: bool,
}

impl VarianceCheck {
    pub fn update(&mut self, variance: f64, dt: Seconds) {
        let last = self.last.replace(variance).unwrap_or(variance);
        let rate = STEADY_RATE + STEADY_SHARE * self.accrued;
        self.allowance = (self.allowance + rate * dt).min(rate * UPDATE_PERIOD);
        let growth = variance - last;
        let is_first_change = growth != 0.0 && !std::mem::replace(&mut self.has_changed, true);
        if is_first_change && growth > 0.0 && growth < STEADY_SHARE * last {
            // The odometry had been running long before it was first heard.
            self.accrued = variance;
        } else if growth > 0.0 && growth <= self.allowance {
            self.accrued += growth;
            self.allowance -= growth;
        }
        self.accrued = self.accrued.min(variance);
    }

    /// The standard deviation that steady growth does not explain, m.
    pub fn sudden_deviation(&self) -> f64 {
        (self.last.unwrap_or(0.0) - self.accrued).sqrt()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn deviation_after(seconds: u32, variance: impl Fn(f64) -> f64) -> f64 {
        let mut check = VarianceCheck::default();
        for tick in 0..20 * seconds {
            check.update(variance(f64::from(tick) / 20.0), 0.05);
        }
        check.sudden_deviation()
    }

    #[test]
    fn steady_growth_is_set_aside_wherever_it_began() {
        assert!(deviation_after(7200, |time| 0.06 * time) < 0.1);
        assert!(deviation_after(1, |time| 500.0 + 0.06 * time) < 0.1);
        assert!(deviation_after(7200, |time| 1e-4 * time * time) < 0.1);
    }

    #[test]
    fn a_leap_and_a_huge_constant_are_not() {
        let leaping = |time| 0.06 * time + if time > 100.0 { 400.0 } else { 0.0 };
        assert!(deviation_after(600, leaping) > 19.9);
        assert_eq!(deviation_after(600, |_| 1e6), 1e3);
    }
}
