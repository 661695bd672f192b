//! A sensor that gives the points at which the hull is touched.

use crate::{
    base::geometry::Vector,
    contact::reading::{Reading, Sensor},
    vehicle::Hull,
};
use nalgebra::UnitQuaternion;

/// The error in a direction that no mean of readings removes, rad.
pub const LASTING_SPREAD: f64 = 0.02;
/// A point is on the robot if it is within this many radii of its centre, plus a margin in metres. Any other is in another frame.
const NEAR_RADII: f64 = 2.0;
const NEAR_MARGIN: f64 = 0.2;
/// A point is on an edge if it is within this many metres of one, plus so many standard deviations of its noise.
const EDGE_MARGIN: f64 = 0.015;
const EDGE_DEVIATIONS: f64 = 2.5;
/// Points that lie at different depths in the hull show that the body has another shape. Their normals are then out by
/// this many radians for each part of its size that they differ by, beyond a little that is harmless.
const SPREAD_PER_DEPTH: f64 = 4.0;
const HARMLESS_DEPTH: f64 = 0.015;
const MOST_SHAPE_SPREAD: f64 = 0.7;
/// A skin tells normals while the error that comes of the shape is less than this, rad.
const TELLING_SPREAD: f64 = 0.1;
/// Depths are averaged over about this many points.
const DEPTH_POINTS: f64 = 500.0;

#[derive(Debug)]
pub struct Skin {
    hull: Hull,
    /// Of how far out the points have been, as a share of the way to the hull.
    count: f64,
    mean_scale: f64,
    scale_variance: f64,
}

impl Skin {
    pub fn new(hull: Hull) -> Skin {
        Skin {
            hull,
            count: 0.0,
            mean_scale: 1.0,
            scale_variance: 0.0,
        }
    }

    /// Whether each point gives the direction of the surface.
    pub fn tells_normals(&self) -> bool {
        self.hull.is_smooth() && self.shape_spread() < TELLING_SPREAD
    }

    /// `offsets` are from the body's centre, and `scatter` is the noise of their directions, rad.
    pub fn read(
        &mut self,
        offsets: impl Iterator<Item = Vector>,
        attitude: UnitQuaternion<f64>,
        scatter: f64,
    ) -> Vec<Reading> {
        let hull = self.hull.turned(attitude);
        let reach = NEAR_RADII * hull.enclosing_radius() + NEAR_MARGIN;
        let read = |offset: Vector| {
            let tolerance = EDGE_MARGIN + EDGE_DEVIATIONS * scatter * offset.norm();
            let normal = hull.normal_at(offset, tolerance)?;
            self.note_scale(hull.scale_of(offset));
            Some(Reading {
                toward: Some(normal.widened(LASTING_SPREAD.hypot(self.shape_spread()))),
                point: Some(offset),
                ..Reading::somewhere(Sensor::Skin)
            })
        };
        offsets
            .filter(|offset| offset.norm() < reach)
            .filter_map(read)
            .collect()
    }

    fn note_scale(&mut self, scale: f64) {
        self.count = (self.count + 1.0).min(DEPTH_POINTS);
        let error = scale - self.mean_scale;
        self.mean_scale += error / self.count;
        let squared = error * (scale - self.mean_scale);
        self.scale_variance += (squared - self.scale_variance) / self.count;
    }

    fn shape_spread(&self) -> f64 {
        let depths = self.scale_variance.sqrt() / self.mean_scale;
        (SPREAD_PER_DEPTH * (depths - HARMLESS_DEPTH)).clamp(0.0, MOST_SHAPE_SPREAD)
    }
}
