//! The solids of a Gazebo world, for `simulate` and `import`.

mod poses;
mod sdf;
mod xml;

use crate::geometry::{Bounds, Point, Pose, Vector, unit};
use parry3d_f64::shape::{SharedShape, TypedShape};
use rstar::{
    AABB, RTree,
    primitives::{GeomWithData, Rectangle},
};

/// The built-in world, which is also the one that Gazebo flies.
pub const HOUSE: &str = include_str!("../../config/worlds/house.sdf");

#[derive(Clone, Debug)]
pub struct Solid {
    shape: SharedShape,
    pose: Pose,
}

impl Solid {
    /// The distance from `point` to the surface, below 0 inside, and the unit vector that leads out.
    pub fn distance(&self, point: Point) -> (f64, Vector) {
        let local = self.pose.inverse_transform_point(&point);
        let projection = self.shape.project_local_point(<[f64; 3]>::from(local).into(), false);
        let offset = local - Point::from(projection.point.to_array());
        let sign = if projection.is_inside { -1.0 } else { 1.0 };
        (sign * offset.norm(), self.pose * (unit(offset).unwrap_or_else(Vector::z) * sign))
    }

    /// The corners of the box that holds it, in the order of [`Bounds::corners`]. None for a plane.
    fn corners(&self) -> Option<[Point; 8]> {
        let extent = self.shape.as_halfspace().is_none().then(|| self.shape.compute_local_aabb())?;
        let bounds = Bounds { min: extent.mins.to_array().into(), max: extent.maxs.to_array().into(), yaw: 0.0 };
        Some(bounds.corners().map(|corner| self.pose * corner))
    }

    /// Lines that show its shape. A plane has none.
    fn outline(&self) -> Vec<[Point; 2]> {
        let (points, lines) = match self.shape.as_typed_shape() {
            TypedShape::Cuboid(shape) => shape.to_outline(),
            TypedShape::Cylinder(shape) => shape.to_outline(24),
            TypedShape::Ball(shape) => shape.to_outline(24),
            TypedShape::Capsule(shape) => shape.to_outline(24),
            _ => Default::default(),
        };
        lines.into_iter().map(|line| line.map(|end| self.pose * Point::from(points[end as usize].to_array()))).collect()
    }
}

#[derive(Debug)]
pub struct World {
    solids: Vec<Solid>,
    /// What the file has that is not among the solids, each as a sentence.
    pub skipped: Vec<String>,
    bounded: RTree<GeomWithData<Rectangle<[f64; 3]>, usize>>,
    planes: Vec<usize>,
}

impl World {
    fn new(solids: Vec<Solid>, skipped: Vec<String>) -> World {
        let (mut bounded, mut planes) = (Vec::new(), Vec::new());
        for (index, solid) in solids.iter().enumerate() {
            match solid.corners().and_then(Bounds::around) {
                Some(extent) => bounded
                    .push(GeomWithData::new(Rectangle::from_corners(extent.min.into(), extent.max.into()), index)),
                None => planes.push(index),
            }
        }
        World { solids, skipped, bounded: RTree::bulk_load(bounded), planes }
    }

    /// The box that holds every solid but the planes.
    pub fn extent(&self) -> Option<Bounds> {
        Bounds::around(self.solids.iter().filter_map(Solid::corners).flatten())
    }

    pub fn outlines(&self) -> impl Iterator<Item = [Point; 2]> {
        self.solids.iter().flat_map(Solid::outline)
    }

    /// Every solid within `reach` of `point`, among others.
    pub fn near(&self, point: Point, reach: f64) -> impl Iterator<Item = &Solid> {
        let around = AABB::from_corners((point - Vector::repeat(reach)).into(), (point + Vector::repeat(reach)).into());
        let bounded = self.bounded.locate_in_envelope_intersecting(around).map(|found| found.data);
        bounded.chain(self.planes.iter().copied()).map(|index| &self.solids[index])
    }

    /// The distance from `point` to the nearest solid, or `most` if that is less.
    pub fn clearance(&self, point: Point, most: f64) -> f64 {
        self.near(point, most).map(|solid| solid.distance(point).0).fold(most, f64::min)
    }
}
