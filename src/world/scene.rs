//! All the solids of a world, found by nearness.

use super::solid::{Solid, to_parry};
use crate::{
    base::geometry::{Bounds, Point, Vector},
    freespace::{Nearest, Obstacles},
};
use parry3d_f64::{
    bounding_volume::{Aabb, BoundingVolume},
    partitioning::{Bvh, BvhBuildStrategy, BvhNode},
    query::{PointQuery, Ray, RayCast},
};
use std::cell::Cell;

#[derive(Debug, Default)]
pub struct World {
    bounded: Vec<Solid>,
    tree: Bvh,
    half_spaces: Vec<Solid>,
}

fn aabb(bounds: Bounds) -> Aabb {
    Aabb::new(to_parry(bounds.min), to_parry(bounds.max))
}

impl World {
    pub fn new(mut solids: Vec<Solid>) -> World {
        let half_spaces = solids
            .extract_if(.., |solid| matches!(solid, Solid::HalfSpace { .. }))
            .collect();
        let boxes = solids.iter().filter_map(Solid::bounds).map(aabb);
        World {
            tree: Bvh::from_iter(BvhBuildStrategy::Binned, boxes.enumerate()),
            bounded: solids,
            half_spaces,
        }
    }

    /// Fills all that is behind a plane.
    pub fn add_half_space(&mut self, point: Point, normal: Vector) {
        self.half_spaces.push(Solid::HalfSpace { point, normal });
    }

    pub fn solids(&self) -> impl Iterator<Item = &Solid> {
        self.bounded.iter().chain(&self.half_spaces)
    }

    /// Every solid within `reach` of `point`, among others.
    pub fn near(&self, point: Point, reach: f64) -> Vec<&Solid> {
        let around = aabb(
            Bounds {
                min: point,
                max: point,
                yaw: 0.0,
            }
            .grown(reach),
        );
        let found = self
            .tree
            .intersect_aabb(&around)
            .map(|index| &self.bounded[index as usize]);
        found.chain(&self.half_spaces).collect()
    }
}

impl Obstacles for World {
    fn nearest(&self, point: Point, reach: f64) -> Option<Nearest> {
        let plane = self
            .half_spaces
            .iter()
            .map(|solid| solid.nearest(point))
            .reduce(Nearest::or_nearer);
        let plane = plane.filter(|plane| plane.distance < reach);
        let found = self.tree.find_best(
            plane.map_or(reach, |plane| plane.distance),
            |node, _| node.aabb().distance_to_local_point(to_parry(point), true),
            |index, _| {
                let nearest = self.bounded[index as usize].nearest(point);
                Some((nearest.distance, nearest))
            },
        );
        found.map(|(_, (_, nearest))| nearest).or(plane)
    }

    fn clearance_along(&self, ends: [Point; 2], most: f64) -> f64 {
        let planes = self
            .half_spaces
            .iter()
            .map(|solid| solid.distance_along(ends));
        let least = Cell::new(planes.fold(most, f64::min));
        let ray = Ray::new(to_parry(ends[0]), to_parry(ends[1]) - to_parry(ends[0]));
        let may_be_nearer = |node: &BvhNode| {
            least.get() > 0.0
                && node
                    .aabb()
                    .loosened(least.get())
                    .intersects_local_ray(&ray, 1.0)
        };
        for index in self.tree.leaves(may_be_nearer) {
            least.set(
                least
                    .get()
                    .min(self.bounded[index as usize].distance_along(ends)),
            );
        }
        least.get()
    }
}
