//! A measure or an estimate of the outside force, whose bias is learned in flight.

use crate::base::{
    filter::smoothing,
    geometry::{Seconds, Vector, all_sane},
};

/// The bias is a mean over this time, s.
const BIAS_TIME: Seconds = 2.0;

#[derive(Debug)]
pub struct Wrench {
    threshold: f64,
    /// In newtons, in the sensor's frame.
    bias: Vector,
    last_heard: Option<Seconds>,
}

impl Wrench {
    pub fn new(threshold: f64) -> Wrench {
        Wrench {
            threshold,
            bias: Vector::zeros(),
            last_heard: None,
        }
    }

    /// The push of what is touched, if anything is. Nothing is learned while the robot `is_pressing` on something.
    pub fn read(&mut self, now: Seconds, force: Vector, is_pressing: bool) -> Option<Vector> {
        if !all_sane(&force) {
            return None;
        }
        let push = force - self.bias;
        let dt = now - self.last_heard.replace(now).unwrap_or(now);
        if !is_pressing {
            // The cap keeps a knock from passing for a bias.
            self.bias += push.cap_magnitude(self.threshold) * smoothing(dt, BIAS_TIME);
        }
        // A floor that the robot has rested on is learned too, so no force at all must never be a touch.
        (push.norm().min(force.norm()) > self.threshold).then_some(push)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_bias_over_the_threshold_is_learned_and_taken_out_of_a_push() {
        let mut wrench = Wrench::new(2.0);
        let bias = Vector::z() * 3.0;
        for tick in 0..400 {
            wrench.read(f64::from(tick) / 20.0, bias, false);
        }
        assert_eq!(wrench.read(20.0, bias, false), None);
        assert_eq!(wrench.read(20.0, Vector::zeros(), false), None);
        let push = wrench.read(20.0, bias + Vector::x() * 2.5, true).unwrap();
        assert!(push.angle(&Vector::x()) < 0.01);
    }
}
