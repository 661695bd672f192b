//! Notices a robot that has capsized.

use crate::base::{filter::Persistence, geometry::Seconds};

/// A knock may tilt it past the limit for this long, s.
const KNOCK_TIME: Seconds = 0.5;
/// It is upright again after this long within this share of the limit.
const UPRIGHT_TIME: Seconds = 1.0;
const UPRIGHT_SHARE: f64 = 0.7;

#[derive(Debug, Default)]
pub struct TiltCheck {
    is_capsized: bool,
    /// Of a tilt that contradicts `is_capsized`.
    contrary: Persistence,
}

impl TiltCheck {
    pub fn is_capsized(&self) -> bool {
        self.is_capsized
    }

    pub fn update(&mut self, tilt: f64, max_tilt: f64, dt: Seconds) {
        let has_changed = if self.is_capsized {
            self.contrary.update(tilt < UPRIGHT_SHARE * max_tilt, dt) > UPRIGHT_TIME
        } else {
            self.contrary.update(tilt > max_tilt, dt) > KNOCK_TIME
        };
        if has_changed {
            self.is_capsized = !self.is_capsized;
            self.contrary = Persistence::default();
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_knock_is_no_capsize_and_a_wobble_is_no_recovery() {
        let mut check = TiltCheck::default();
        let tilts = [1.2, 0.0, 1.2, 1.2, 0.9, 0.9, 0.9, 0.1, 0.1, 0.1];
        let verdicts = tilts.map(|tilt| {
            check.update(tilt, 1.0, 0.4);
            u8::from(check.is_capsized())
        });
        assert_eq!(verdicts, [0, 0, 0, 1, 1, 1, 1, 1, 1, 0]);
    }
}
