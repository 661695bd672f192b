//! The space that is known to be inside the building.

use crate::base::geometry::{Point, Vector, turned};
use std::f64::consts::TAU;

/// With this many sides, the outline of a house at any angle is out by less than the thickness of a wall and a robot.
const SIDES: usize = 32;

/// An upright, convex prism round some points. It goes down for ever, since the ground is no shelter.
#[derive(Clone, Debug)]
pub struct IndoorHull {
    /// How far it reaches along the normal of each side.
    reaches: [f64; SIDES],
    top: f64,
}

fn normal(side: usize) -> Vector {
    turned(Vector::x(), TAU * side as f64 / SIDES as f64)
}

impl Default for IndoorHull {
    /// It holds no point.
    fn default() -> IndoorHull {
        IndoorHull {
            reaches: [f64::NEG_INFINITY; SIDES],
            top: f64::NEG_INFINITY,
        }
    }
}

impl IndoorHull {
    pub fn extend_to(&mut self, point: Point) {
        for (side, reach) in self.reaches.iter_mut().enumerate() {
            *reach = reach.max(normal(side).dot(&point.coords));
        }
        self.top = self.top.max(point.z);
    }

    pub fn top(&self) -> f64 {
        self.top
    }

    /// How far `point` is beyond its furthest side, or above it, m. 0 or less inside.
    pub fn distance_outside(&self, point: Point) -> f64 {
        let sides = self.reaches.iter().enumerate();
        sides
            .map(|(side, reach)| normal(side).dot(&point.coords) - reach)
            .fold(point.z - self.top, f64::max)
    }
}
