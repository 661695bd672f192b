//! A surface that stopped the robot on a straight flight to or from the graph.

use crate::base::geometry::{Point, Vector};

/// The surface is taken to be flat for this far around the point that was hit, m.
const REACH: f64 = 3.0;

#[derive(Clone, Copy, Debug)]
pub struct Barrier {
    /// On the surface itself.
    pub point: Point,
    /// A unit vector into the surface.
    pub normal: Vector,
}

impl Barrier {
    /// Whether a robot of this radius would meet it, flying straight from `a` to `b`.
    pub fn blocks(&self, a: Point, b: Point, radius: f64) -> bool {
        let [near, far] = [a, b].map(|end| (end - self.point).dot(&self.normal));
        let goes_in = near < 0.0 && far > near && far > -radius;
        let meeting = a.lerp(&b, ((-radius - near) / (far - near)).clamp(0.0, 1.0));
        goes_in && (meeting - self.point).norm() < REACH
    }
}
