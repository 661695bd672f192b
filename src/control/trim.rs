//! Learns the *trim*: the steady vertical command that cancels sinking or rising.

use crate::{
    base::geometry::{Seconds, Vector},
    vehicle::{MotionLimits, Setpoint, VehicleState},
};

/// A trim that changes by less than this in a second has settled, m/s.
const SETTLED: f64 = 0.003;
/// A touch whose direction has this much z is a floor or a ceiling, which hides the sinking.
const FLOOR_LIKE: f64 = 0.5;
/// A robot sent at over this share of its top speed is still coming to rest.
const RESTING_SHARE: f64 = 0.5;
/// The estimate's time constant, in reaction times.
const SMOOTHING: f64 = 2.0;

#[derive(Debug, Default)]
pub struct TrimEstimator {
    /// Both in m/s.
    trim: f64,
    max_trim: f64,
    held_for: Seconds,
    /// The trim at the last whole second of holding still.
    trim_before: Option<f64>,
    has_settled: bool,
}

impl TrimEstimator {
    pub fn new(max_trim: f64) -> TrimEstimator {
        TrimEstimator {
            max_trim,
            ..TrimEstimator::default()
        }
    }

    /// To be added to the command.
    pub fn velocity(&self) -> Vector {
        Vector::z() * self.trim
    }

    pub fn has_settled(&self) -> bool {
        self.has_settled
    }

    /// The robot is no longer holding still. What was learned stays.
    pub fn restart(&mut self) {
        self.held_for = 0.0;
        self.trim_before = None;
        self.has_settled = false;
    }

    /// Follows the gap between `response`, which the commands should give, and the climb that is seen.
    pub fn update(
        &mut self,
        setpoint: &Setpoint,
        state: &VehicleState,
        response: Vector,
        dt: Seconds,
        limits: &MotionLimits,
    ) {
        if !setpoint.is_holding {
            return self.restart();
        }
        self.held_for += dt;
        let is_free = state.touches.iter().all(|touch| touch.z.abs() < FLOOR_LIKE);
        let is_at_rest = setpoint.velocity.norm() < RESTING_SHARE * limits.speed
            && self.held_for > limits.reaction;
        if limits.can_climb && is_free && is_at_rest {
            let sinking = (response.z - state.velocity.z).clamp(-self.max_trim, self.max_trim);
            self.trim += (sinking - self.trim) * (dt / (SMOOTHING * limits.reaction)).min(1.0);
        }
        let is_new_second = self.held_for.floor() > (self.held_for - dt).floor();
        if is_new_second {
            let before = self.trim_before.replace(self.trim);
            self.has_settled = before.is_some_and(|before| (self.trim - before).abs() < SETTLED);
        }
    }
}
