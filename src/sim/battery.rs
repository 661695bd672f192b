//! The simulated battery, and its chargers.

use super::body::Body;
use crate::{
    base::geometry::{Point, Seconds},
    params::Params,
};

/// A charger reaches this far, m, and serves a body that is slower than this, m/s.
const CHARGER_REACH: f64 = 0.5;
const DOCKED_SPEED: f64 = 0.05;
/// Hovering takes this share of the power that flying at top speed does.
const HOVERING_SHARE: f64 = 0.8;

#[derive(Debug)]
pub struct SimulatedBattery {
    /// From 0 to 1.
    pub charge: f64,
    pub least_charge: f64,
    pub chargers: Vec<Point>,
    flying_time: Seconds,
    charging_time: Seconds,
    full_charge: f64,
    top_speed: f64,
}

impl SimulatedBattery {
    /// A full one, or None if the parameters ask for none.
    pub fn new(params: &Params) -> Option<SimulatedBattery> {
        (params.sim_battery_time > 0.0).then(|| SimulatedBattery {
            charge: 1.0,
            least_charge: 1.0,
            chargers: Vec::new(),
            flying_time: params.sim_battery_time,
            charging_time: params.sim_charging_time,
            full_charge: params.sim_full_charge,
            top_speed: params.max_speed,
        })
    }

    pub fn step(&mut self, body: &Body, dt: Seconds) {
        let speed = body.velocity.norm();
        let is_near = |charger: &Point| (charger - body.position).norm() < CHARGER_REACH;
        let is_docked = speed < DOCKED_SPEED && self.chargers.iter().any(is_near);
        let rate = if is_docked && self.charge <= self.full_charge {
            (1.0 / self.charging_time).min((self.full_charge - self.charge) / dt)
        } else {
            let effort = (speed / self.top_speed).min(1.0);
            -(HOVERING_SHARE + (1.0 - HOVERING_SHARE) * effort) / self.flying_time
        };
        self.charge = (self.charge + rate * dt).clamp(0.0, 1.0);
        self.least_charge = self.least_charge.min(self.charge);
    }

    pub fn has_run_flat(&self) -> bool {
        self.least_charge == 0.0
    }
}
