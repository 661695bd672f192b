//! All the solids of a world, found by nearness.

use super::solid::Solid;
use crate::base::geometry::{Bounds, Point, Vector};
use rstar::{
    AABB, RTree,
    primitives::{GeomWithData, Rectangle},
};

#[derive(Debug)]
pub struct World {
    solids: Vec<Solid>,
    /// What the file has that is not among the solids, each as a sentence.
    pub skipped: Vec<String>,
    bounded: RTree<GeomWithData<Rectangle<[f64; 3]>, usize>>,
    planes: Vec<usize>,
}

impl World {
    pub(super) fn new(solids: Vec<Solid>, skipped: Vec<String>) -> World {
        let mut bounded = Vec::new();
        let mut planes = Vec::new();
        for (index, solid) in solids.iter().enumerate() {
            match solid.corners().and_then(Bounds::around) {
                Some(extent) => bounded.push(GeomWithData::new(
                    Rectangle::from_corners(extent.min.into(), extent.max.into()),
                    index,
                )),
                None => planes.push(index),
            }
        }
        World {
            solids,
            skipped,
            bounded: RTree::bulk_load(bounded),
            planes,
        }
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
        let around = AABB::from_corners(
            (point - Vector::repeat(reach)).into(),
            (point + Vector::repeat(reach)).into(),
        );
        let bounded = self
            .bounded
            .locate_in_envelope_intersecting(around)
            .map(|found| found.data);
        bounded
            .chain(self.planes.iter().copied())
            .map(|index| &self.solids[index])
    }

    /// The distance from `point` to the nearest solid, or `most` if that is less.
    pub fn clearance(&self, point: Point, most: f64) -> f64 {
        self.near(point, most)
            .map(|solid| solid.distance(point).0)
            .fold(most, f64::min)
    }
}
