//! All the solids of a world, found by nearness.

use super::solid::{Solid, Triangle, to_parry};
use crate::{
    base::geometry::{Bounds, Point, Vector, tangents},
    freespace::{Nearest, Obstacles},
};
use parry3d_f64::{
    bounding_volume::{Aabb, BoundingVolume},
    partitioning::{Bvh, BvhBuildStrategy, BvhNode},
    query::{Ray, RayCast},
};
use std::cell::Cell;

#[derive(Clone, Debug, Default)]
pub struct World {
    bounded: Vec<Solid>,
    tree: Bvh,
    half_spaces: Vec<Solid>,
}

fn aabb(bounds: Bounds) -> Aabb {
    Aabb::new(to_parry(bounds.min), to_parry(bounds.max))
}

/// Tells whether `ray` comes within `margin` of a node's box, up to `reach`. It divides once, and parry's test at every node.
fn crossing_test(ray: Ray, reach: f64, margin: f64) -> impl Fn(&BvhNode) -> bool {
    // Adding the least number keeps a ray along a box's face from giving NaN.
    let slowness = (ray.dir + f64::MIN_POSITIVE).recip();
    move |node| {
        let to_low = (node.mins() - margin - ray.origin) * slowness;
        let to_high = (node.maxs() + margin - ray.origin) * slowness;
        let entry = to_low.min(to_high).max_element().max(0.0);
        entry <= to_low.max(to_high).min_element().min(reach)
    }
}

/// Halves the triangles that are far larger than `around`, and drops the pieces outside it.
fn trimmed(mut pending: Vec<Triangle>, around: Aabb) -> Vec<Triangle> {
    let longest = 2.0 * around.extents().length();
    let mut kept = Vec::new();
    while let Some(mut corners) = pending.pop() {
        if !Aabb::from_points(corners.map(to_parry)).intersects(&around) {
            continue;
        }
        let edges = Vector::from_fn(|first, _| (corners[(first + 1) % 3] - corners[first]).norm());
        if edges.max() <= longest {
            kept.push(corners);
            continue;
        }
        corners.rotate_left(edges.imax());
        let [a, b, c] = corners;
        let middle = nalgebra::center(&a, &b);
        pending.extend([[a, middle, c], [middle, b, c]]);
    }
    kept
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
        let around = aabb(Bounds::cube(point, reach));
        let found = self
            .tree
            .intersect_aabb(&around)
            .map(|index| &self.bounded[index as usize]);
        found.chain(&self.half_spaces).collect()
    }

    /// The surface of the solids, in and around `bounds`. A plane gives a square that spans them.
    pub fn triangles_within(&self, bounds: Bounds) -> Vec<Triangle> {
        let around = aabb(bounds);
        let found = self.tree.intersect_aabb(&around);
        let mut triangles: Vec<_> = found
            .flat_map(|index| self.bounded[index as usize].triangles())
            .collect();
        for plane in &self.half_spaces {
            let nearest = plane.nearest(bounds.middle());
            let middle = nearest.foot(bounds.middle());
            let [along, across] = <[Vector; 2]>::from(tangents(nearest.away))
                .map(|axis| axis * axis.abs().dot(&bounds.size()) / 2.0);
            let diagonal = [middle - along - across, middle + along + across];
            for corner in [middle + along - across, middle - along + across] {
                triangles.push([diagonal[0], corner, diagonal[1]]);
            }
        }
        trimmed(triangles, around)
    }

    /// False only if no solid but a plane reaches into `bounds`.
    pub fn may_fill(&self, bounds: Bounds) -> bool {
        self.tree.intersect_aabb(&aabb(bounds)).next().is_some()
    }

    /// How far from `from` a ray meets each solid within `reach`, in no order. Planes are left out.
    pub fn hits(&self, from: Point, direction: Vector, reach: f64) -> impl Iterator<Item = f64> {
        let ray = Ray::new(to_parry(from), to_parry(direction.into()));
        let is_crossed = crossing_test(ray, reach, 0.0);
        let crossed = self.tree.leaves(is_crossed);
        crossed.filter_map(move |index| self.bounded[index as usize].hit(&ray, reach))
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
        let centre = to_parry(point);
        let found = self.tree.find_best(
            plane.map_or(reach, |plane| plane.distance),
            |node, _| centre.distance(centre.clamp(node.mins(), node.maxs())),
            |index, best| {
                let nearest = self.bounded[index as usize].nearer(point, best)?;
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

    fn is_clear(&self, ends: [Point; 2], wanted: f64) -> bool {
        let ray = Ray::new(to_parry(ends[0]), to_parry(ends[1]) - to_parry(ends[0]));
        let near = self.tree.leaves(crossing_test(ray, 1.0, wanted));
        let mut solids = near
            .map(|index| &self.bounded[index as usize])
            .chain(&self.half_spaces);
        solids.all(|solid| solid.is_clear_of(ends, wanted))
    }
}
