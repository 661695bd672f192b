//! *Facets*: a small polygon of solid round each touch. It ends where the robot has flown through its plane.

use crate::{
    base::{
        geometry::{Point, Vector, tangents, unit},
        point_index::PointIndex,
    },
    freespace::Nearest,
    mapping::surfaces::Felt,
};
use nalgebra::Vector2;
use rstar::{AABB, PointDistance, RTree, RTreeObject};

/// In lane spacings: how far a facet reaches each way at most, which spans the gap between two lanes.
const REACH: f64 = 0.85;
/// A touch adds nothing within this many lane spacings of the middle of a facet that it lies on.
const SPACING: f64 = 0.35;
/// It lies on one if it is within this many robot radii, and the cosine between their normals is above this.
const ON_FACET: f64 = 0.06;
const PARALLEL: f64 = 0.99;
/// A robot whose centre was within this many radii of a plane went through it. Noise does not reach so deep.
const THROUGH: f64 = 0.6;

type Flat = Vector2<f64>;

#[derive(Debug)]
struct Facet {
    middle: Point,
    /// Into the open.
    normal: Vector,
    axes: [Vector; 2],
    /// On `axes`, from `middle`. They are convex, and run anticlockwise.
    corners: Vec<Flat>,
}

impl Facet {
    fn square(middle: Point, normal: Vector, reach: f64) -> Facet {
        let corners = [(1.0, 1.0), (-1.0, 1.0), (-1.0, -1.0), (1.0, -1.0)];
        Facet {
            middle,
            normal,
            axes: tangents(normal).into(),
            corners: corners.map(|(x, y)| Flat::new(x, y) * reach).into(),
        }
    }

    fn flat(&self, point: Point) -> Flat {
        self.axes
            .map(|axis| (point - self.middle).dot(&axis))
            .into()
    }

    fn point(&self, flat: Flat) -> Point {
        self.middle + self.axes[0] * flat.x + self.axes[1] * flat.y
    }

    fn edges(&self) -> impl Iterator<Item = (Flat, Flat)> {
        let starts = self.corners.iter().copied();
        starts.clone().zip(starts.cycle().skip(1))
    }

    /// Cuts off all that lies from a robot of `radius` at `centre` outward, if that went through the plane.
    fn give_way_to(&mut self, centre: Point, radius: f64) {
        let height = (centre - self.middle).dot(&self.normal);
        if height.abs() > THROUGH * radius {
            return;
        }
        let toward = self.flat(centre);
        let hole = (radius.powi(2) - height.powi(2)).sqrt();
        let direction = toward.try_normalize(f64::EPSILON).unwrap_or_else(Flat::x);
        self.clip(direction, toward.norm() - hole);
    }

    /// Keeps what is within `limit` along `direction`, by Sutherland and Hodgman's method.
    fn clip(&mut self, direction: Flat, limit: f64) {
        let excess = |corner: Flat| corner.dot(&direction) - limit;
        let mut kept = Vec::new();
        for (from, to) in self.edges() {
            if excess(from) <= 0.0 {
                kept.push(from);
            }
            if (excess(from) <= 0.0) != (excess(to) <= 0.0) {
                kept.push(from.lerp(&to, excess(from) / (excess(from) - excess(to))));
            }
        }
        self.corners = kept;
    }

    /// Its point that is nearest to `point`.
    fn foot(&self, point: Point) -> Point {
        let flat = self.flat(point);
        let mut best = (f64::INFINITY, flat);
        for (from, to) in self.edges() {
            let edge = to - from;
            let is_outside = edge.perp(&(flat - from)) < 0.0;
            if is_outside {
                let share = ((flat - from).dot(&edge) / edge.norm_squared()).clamp(0.0, 1.0);
                let on_edge = from + edge * share;
                let squared = (on_edge - flat).norm_squared();
                if squared < best.0 {
                    best = (squared, on_edge);
                }
            }
        }
        self.point(best.1)
    }
}

impl RTreeObject for Facet {
    type Envelope = AABB<[f64; 3]>;

    fn envelope(&self) -> AABB<[f64; 3]> {
        let corners = self.corners.iter().map(|&flat| self.point(flat).into());
        AABB::from_points(&corners.collect::<Vec<[f64; 3]>>())
    }
}

impl PointDistance for Facet {
    fn distance_2(&self, point: &[f64; 3]) -> f64 {
        let point = Point::from(*point);
        (self.foot(point) - point).norm_squared()
    }
}

#[derive(Debug)]
pub struct Facets(RTree<rstar::primitives::CachedEnvelope<Facet>>);

impl Facets {
    /// From what a robot of `radius` felt, while its centre flew through the points of `trail`.
    pub fn new(touches: &[Felt], trail: &PointIndex<()>, radius: f64, lane_spacing: f64) -> Facets {
        let mut facets: Vec<Facet> = Vec::new();
        let mut middles: PointIndex<usize> = PointIndex::default();
        for felt in touches {
            let middle = felt.centre + felt.toward * radius;
            let normal = -felt.toward;
            let holds = |facet: &Facet| {
                facet.normal.dot(&normal) > PARALLEL
                    && (facet.foot(middle) - middle).norm() < ON_FACET * radius
            };
            let mut near = middles.within(middle, SPACING * lane_spacing);
            if near.any(|(_, index)| holds(&facets[index])) {
                continue;
            }
            drop(near);
            let reach = felt.reach.min(REACH * lane_spacing);
            let mut facet = Facet::square(middle, normal, reach);
            for (centre, ()) in trail.within(middle, reach * 2_f64.sqrt() + radius) {
                facet.give_way_to(centre, radius);
            }
            if !facet.corners.is_empty() {
                middles.insert(middle, facets.len());
                facets.push(facet);
            }
        }
        let cached = facets
            .into_iter()
            .map(rstar::primitives::CachedEnvelope::new);
        Facets(RTree::bulk_load(cached.collect()))
    }

    pub fn nearest(&self, point: Point) -> Option<Nearest> {
        let facet = self.0.nearest_neighbor(point.into())?;
        let offset = point - facet.foot(point);
        Some(Nearest {
            distance: offset.norm(),
            away: unit(offset).unwrap_or(facet.normal),
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_wall_goes_on_beside_a_touch_as_far_as_where_the_robot_flew_through() {
        let touch = Felt {
            centre: Point::new(-0.25, 0.0, 0.0),
            toward: Vector::x(),
            reach: 1.0,
        };
        let trail = [(Point::new(0.0, 0.6, 0.0), ())].into_iter().collect();
        let facets = Facets::new(&[touch], &trail, 0.25, 1.0);
        let distance = |y| facets.nearest(Point::new(0.0, y, 0.0)).unwrap().distance;
        assert!(distance(-0.8) < 1e-9 && distance(0.3) < 1e-9);
        assert!((distance(0.6) - 0.25).abs() < 1e-9);
    }
}
