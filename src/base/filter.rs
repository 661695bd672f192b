//! First-order filters.

use super::geometry::Seconds;

/// The share of the gap to its input that a low-pass filter of this time constant closes in `dt`.
pub fn smoothing(dt: Seconds, time_constant: Seconds) -> f64 {
    if dt >= time_constant {
        1.0
    } else {
        dt / time_constant
    }
}

/// Says how long a condition has held without a break.
#[derive(Clone, Copy, Debug, Default)]
pub struct Persistence(Seconds);

impl Persistence {
    pub fn update(&mut self, holds: bool, dt: Seconds) -> Seconds {
        self.0 = if holds { self.0 + dt } else { 0.0 };
        self.0
    }
}
