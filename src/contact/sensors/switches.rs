//! Several bump switches, each of which faces its own way.

use crate::{
    base::geometry::Vector,
    contact::reading::{Reading, Sensor},
    vehicle::{BodyShape, Hull},
};
use nalgebra::UnitQuaternion;
use std::f64::consts::PI;

/// On any body but a sphere, the part that meets a wall need not face it. This is the standard deviation of that, rad.
const SHAPE_SPREAD: f64 = 0.5;

#[derive(Debug)]
pub struct SwitchRing {
    directions: Vec<Vector>,
    /// Of the direction of a surface that presses one, rad.
    spread: f64,
}

impl SwitchRing {
    pub fn new(directions: &[Vector], hull: &Hull) -> SwitchRing {
        // Each answers for an equal square of the sphere of directions.
        let side = (4.0 * PI / directions.len() as f64).sqrt();
        let of_spacing = side / 12_f64.sqrt();
        SwitchRing {
            directions: directions.to_vec(),
            spread: match hull.shape() {
                BodyShape::Sphere => of_spacing,
                _ => of_spacing.hypot(SHAPE_SPREAD),
            },
        }
    }

    pub fn read(
        &self,
        pressed: &[bool],
        attitude: UnitQuaternion<f64>,
    ) -> Result<Vec<Reading>, String> {
        if pressed.len() != self.directions.len() {
            return Err(format!(
                "switches has {} values, but the parameter 'switches' gives the directions of {}",
                pressed.len(),
                self.directions.len()
            ));
        }
        let switches = self.directions.iter().zip(pressed);
        let closed = switches.filter(|&(_, &is_pressed)| is_pressed);
        let reading = |(facing, _)| Reading::toward(Sensor::Switch, attitude * facing, self.spread);
        Ok(closed.map(reading).collect())
    }
}
