//! *Facets*: a small polygon of solid round each touch. It ends where the robot has flown through its plane.

use crate::{
    base::{
        geometry::{Point, Vector, tangents, unit},
        point_index::PointIndex,
    },
    freespace::Nearest,
    mapping::surfaces::Surfel,
};
use nalgebra::Vector2;
use rstar::{
    AABB, RTree,
    primitives::{GeomWithData, Rectangle},
};
use rustc_hash::FxHashMap;
use std::sync::{PoisonError, RwLock};

/// In lane spacings: how far a facet reaches each way at most, which spans the gap between two lanes.
const REACH: f64 = 1.0;
/// The solid behind a touch is taken to be this many of the body's inner radii thick, so that no node lies inside a pillar.
/// Any thicker, it could hold the track on the far side of a thin wall.
const THICKNESS: f64 = 0.7;
/// A touch that slopes by less than this is on something upright. If that is a pillar or an edge, it is still straight from top to bottom.
const LEVEL: f64 = 0.05;
/// A touch adds nothing within this many lane spacings of the middle of a facet that it lies on.
const SPACING: f64 = 0.55;
/// It lies on one if it is within this many robot radii, and the cosine between their normals is above this.
const ON_FACET: f64 = 0.06;
const PARALLEL: f64 = 0.99;
/// A robot whose centre was within this many radii of a plane went through it. Noise does not reach so deep.
const THROUGH: f64 = 0.6;
/// A touch that faces another is of a door's jamb if it is at most this many radii behind a wall.
const JAMB_DEPTH: f64 = 1.5;
/// With a cosine above this, it faces the other, or lies along the wall.
const ALIGNED: f64 = 0.8;
/// In lane spacings: facets this near a point are looked up in a lattice of boxes of this side.
const NEAR: f64 = 1.5;
const BOX: f64 = 1.0;
/// A search first looks this many lane spacings around.
const FIRST_REACH: f64 = 0.4;
/// Distances that differ by less are the same, m. Many facets share one plane.
const TIE: f64 = 1e-4;

type Flat = Vector2<f64>;

#[derive(Debug)]
struct Facet {
    middle: Point,
    /// Into the open.
    normal: Vector,
    axes: [Vector; 2],
    /// On `axes`, from `middle`. They are convex, and run anticlockwise.
    corners: Vec<Flat>,
    thickness: f64,
}

impl Facet {
    /// The first of `reach` is level.
    fn rectangle(middle: Point, normal: Vector, reach: Flat, thickness: f64) -> Facet {
        let corners = [(1.0, 1.0), (-1.0, 1.0), (-1.0, -1.0), (1.0, -1.0)];
        Facet {
            middle,
            normal,
            thickness,
            axes: tangents(normal).into(),
            corners: corners
                .map(|(x, y)| Flat::new(x * reach.x, y * reach.y))
                .into(),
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
        let next = |index: usize| self.corners.get(index + 1).unwrap_or(&self.corners[0]);
        (0..self.corners.len()).map(move |index| (self.corners[index], *next(index)))
    }

    /// Cuts off all that lies from a robot of `radius` at `centre` outward, if that went through the plane.
    fn give_way_to(&mut self, centre: Point, radius: f64) {
        let height = self.height(centre);
        if height.abs() > THROUGH * radius {
            return;
        }
        let toward = self.flat(centre);
        let hole = (radius.powi(2) - height.powi(2)).sqrt();
        let direction = toward.try_normalize(f64::EPSILON).unwrap_or_else(Flat::x);
        self.clip(direction, toward.norm() - hole);
    }

    /// If it is the jamb or the edge of a door in `wall`, cuts off what would stand out into the room.
    fn end_at(&mut self, wall: &Surfel, radius: f64) {
        let face = wall.point + wall.normal * radius;
        let depth = (self.middle - face).dot(&wall.normal);
        let is_upright = wall.normal.z.abs() < LEVEL;
        let is_across = self.normal.dot(&wall.normal).abs() < ALIGNED;
        let is_in_wall = (0.0..JAMB_DEPTH * radius).contains(&depth);
        if is_upright && is_across && is_in_wall && self.height(face) < 0.0 {
            let outward = self.flat(self.middle - wall.normal);
            self.clip(outward.normalize(), depth / outward.norm());
        }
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
        self.point(best.1) + self.normal * self.height(point).clamp(-self.thickness, 0.0)
    }

    /// Above its face.
    fn height(&self, point: Point) -> f64 {
        (point - self.middle).dot(&self.normal)
    }

    /// None unless it is nearer to `point` than `bound`.
    fn nearer(&self, point: Point, bound: f64) -> Option<Nearest> {
        let height = self.height(point);
        if height.max(-height - self.thickness) >= bound - TIE {
            return None;
        }
        let offset = point - self.foot(point);
        (offset.norm() < bound).then(|| Nearest {
            distance: if offset.norm() < TIE {
                0.0
            } else {
                offset.norm()
            },
            away: unit(offset).unwrap_or(self.normal),
        })
    }

    fn bounding_box(&self) -> Rectangle<[f64; 3]> {
        let face = self.corners.iter().map(|&flat| self.point(flat));
        let corners = face.flat_map(|corner| {
            [
                corner.into(),
                (corner - self.normal * self.thickness).into(),
            ]
        });
        AABB::from_points(&corners.collect::<Vec<[f64; 3]>>()).into()
    }
}

/// A facet's distance from the middle of a box, and its index.
type Candidate = (f32, u32);

type FacetBox = GeomWithData<Rectangle<[f64; 3]>, usize>;

#[derive(Debug)]
pub struct Facets {
    facets: Vec<Facet>,
    /// The box round each.
    boxes: RTree<FacetBox>,
    /// Those near each box of a lattice, nearest first, found when first needed. Most questions are about a few boxes.
    nearby: RwLock<FxHashMap<[i64; 3], Vec<Candidate>>>,
    lane_spacing: f64,
}

impl Facets {
    /// From what a robot of `radius` felt, while its centre flew through the points of `trail`. Its body holds a sphere of `inner_radius`.
    pub fn new(
        touches: &[Surfel],
        trail: &PointIndex<()>,
        [radius, inner_radius]: [f64; 2],
        lane_spacing: f64,
    ) -> Facets {
        let mut facets: Vec<Facet> = Vec::new();
        let mut middles: PointIndex<usize> = PointIndex::default();
        let felt: PointIndex<usize> = touches.iter().map(|touch| touch.point).zip(0..).collect();
        for touch in touches {
            let middle = touch.point + touch.normal * radius;
            let normal = -touch.normal;
            let holds = |facet: &Facet| {
                facet.normal.dot(&normal) > PARALLEL
                    && facet.height(middle).abs() < ON_FACET * radius
                    && (facet.foot(middle) - middle).norm() < ON_FACET * radius
            };
            let mut near = middles.within(middle, SPACING * lane_spacing);
            if near.any(|(_, index)| holds(&facets[index])) {
                continue;
            }
            drop(near);
            let mut reach = Flat::repeat(touch.reach.min(REACH * lane_spacing));
            if normal.z.abs() < LEVEL {
                reach.y = REACH * lane_spacing;
            }
            let mut facet = Facet::rectangle(middle, normal, reach, THICKNESS * inner_radius);
            for (centre, ()) in trail.within(middle, reach.norm() + radius) {
                facet.give_way_to(centre, inner_radius);
            }
            let around = || {
                felt.within(middle, reach.norm())
                    .map(|(_, index)| &touches[index])
            };
            let is_opposite = |other: &Surfel| {
                other.normal.dot(&normal) > ALIGNED && (other.point - middle).dot(&normal) > 0.0
            };
            if around().any(is_opposite) {
                around().for_each(|wall| facet.end_at(wall, radius));
            }
            if !facet.corners.is_empty() {
                middles.insert(middle, facets.len());
                facets.push(facet);
            }
        }
        let boxes = facets.iter().map(Facet::bounding_box).zip(0..);
        Facets {
            boxes: RTree::bulk_load(boxes.map(|(at, index)| FacetBox::new(at, index)).collect()),
            facets,
            nearby: RwLock::default(),
            lane_spacing,
        }
    }

    pub fn nearest(&self, point: Point, reach: f64) -> Option<Nearest> {
        let near = NEAR * self.lane_spacing;
        let further = || (reach > near).then(|| self.search(point, reach))?;
        self.look_up(point, reach.min(near)).or_else(further)
    }

    /// `reach` is at most [`NEAR`].
    fn look_up(&self, point: Point, reach: f64) -> Option<Nearest> {
        let side = BOX * self.lane_spacing;
        let middle = point.map(|value| (value / side).round());
        let key: [i64; 3] = middle.map(|steps| steps as i64).into();
        let off_middle = (point - middle * side).norm();
        let nearest_of = |candidates: &[Candidate]| {
            let mut best: Option<Nearest> = None;
            for &(from_middle, index) in candidates {
                let bound = best.map_or(reach, |best| best.distance);
                if f64::from(from_middle) - off_middle > bound {
                    break;
                }
                best = self.facets[index as usize].nearer(point, bound).or(best);
            }
            best
        };
        let nearby = self.nearby.read().unwrap_or_else(PoisonError::into_inner);
        if let Some(candidates) = nearby.get(&key) {
            return nearest_of(candidates);
        }
        drop(nearby);
        let candidates = self.around(middle * side, side * 3_f64.sqrt() / 2.0);
        let nearest = nearest_of(&candidates);
        let mut nearby = self.nearby.write().unwrap_or_else(PoisonError::into_inner);
        nearby.insert(key, candidates);
        nearest
    }

    /// All that can be the nearest, within [`NEAR`], to a point within `spread` of `middle`.
    fn around(&self, middle: Point, spread: f64) -> Vec<Candidate> {
        let reach = NEAR * self.lane_spacing + spread;
        let Some(nearest) = self.search(middle, reach) else {
            return Vec::new();
        };
        let furthest = reach.min(nearest.distance + 2.0 * spread);
        let boxes = self
            .boxes
            .locate_within_distance(middle.into(), furthest * furthest);
        let candidate = |at: &FacetBox| {
            let distance = (self.facets[at.data].foot(middle) - middle).norm();
            (distance <= furthest).then_some((distance as f32, at.data as u32))
        };
        let mut found: Vec<_> = boxes.filter_map(candidate).collect();
        found.sort_by(|a, b| a.0.total_cmp(&b.0));
        found
    }

    /// It looks further and further, since most facets are soon found.
    fn search(&self, point: Point, reach: f64) -> Option<Nearest> {
        let mut radius = FIRST_REACH * self.lane_spacing;
        loop {
            radius = radius.min(reach);
            let mut best: Option<Nearest> = None;
            for outline in self
                .boxes
                .locate_within_distance(point.into(), radius * radius)
            {
                let bound = best.map_or(radius, |best| best.distance);
                best = self.facets[outline.data].nearer(point, bound).or(best);
            }
            if best.is_some() || radius == reach {
                return best;
            }
            radius *= 2.0;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_wall_goes_on_beside_a_touch_as_far_as_where_the_robot_flew_through() {
        let touch = Surfel::new(Point::new(-0.25, 0.0, 0.0), Vector::x(), 1.0);
        let trail = [(Point::new(0.0, 0.6, 0.0), ())].into_iter().collect();
        let facets = Facets::new(&[touch], &trail, [0.25; 2], 1.0);
        let distance = |y| {
            facets
                .nearest(Point::new(0.0, y, 0.0), 9.0)
                .unwrap()
                .distance
        };
        assert!(distance(-0.8) < 1e-9);
        assert!(distance(0.3) < 1e-9);
        assert!((distance(0.6) - 0.25).abs() < 1e-9);
    }

    #[test]
    fn a_flat_body_on_a_thin_floor_is_not_inside_the_ceiling_below() {
        let ceiling = Surfel::new(Point::new(0.0, 0.0, -0.31), Vector::z(), 1.0);
        let facets = Facets::new(&[ceiling], &PointIndex::default(), [0.31, 0.125], 1.0);
        let nearest = facets.nearest(Point::new(0.0, 0.0, 0.15), 9.0).unwrap();
        assert!(nearest.distance > 0.0 && nearest.away.z > 0.99);
    }
}
