//! One solid of a world. Each is convex, so a body touches it at one point.

use crate::{
    base::geometry::{Bounds, Point, Pose, Vector, unit},
    freespace::Nearest,
};
use parry3d_f64::{
    math,
    query::{self, PointQuery, Ray, RayCast, details::contact_support_map_support_map},
    shape::{self, Segment, Shape, SharedShape, SupportMap, TypedShape},
};

/// A circle is drawn and exported with this many straight sides.
const CIRCLE_SIDES: u32 = 24;

pub type Triangle = [Point; 3];

#[derive(Clone, Debug)]
pub enum Solid {
    Convex {
        shape: SharedShape,
        pose: Pose,
    },
    /// All that is behind a plane.
    HalfSpace {
        point: Point,
        normal: Vector,
    },
    /// A facet of a mesh. It has no inside, so a mesh need not be watertight.
    Facet(Triangle),
    /// A facet of a height map, and the earth under it down to `bottom`.
    Ground {
        top: Triangle,
        bottom: f64,
    },
}

pub fn to_parry(point: Point) -> math::Vector {
    <[f64; 3]>::from(point).into()
}

fn from_parry(point: math::Vector) -> Point {
    point.to_array().into()
}

fn parry_triangle(corners: &Triangle) -> shape::Triangle {
    let [a, b, c] = corners.map(to_parry);
    shape::Triangle::new(a, b, c)
}

/// None for a triangle with no area.
pub fn normal_of([a, b, c]: &Triangle) -> Option<Vector> {
    unit((b - a).cross(&(c - a)))
}

fn nearest_on(shape: &dyn PointQuery, point: Point) -> Nearest {
    let projection = shape.project_local_point(to_parry(point), false);
    let offset = point - from_parry(projection.point);
    let sign = if projection.is_inside { -1.0 } else { 1.0 };
    Nearest {
        distance: sign * offset.norm(),
        away: unit(offset).unwrap_or_else(Vector::z) * sign,
    }
}

fn distance_between(shape: &dyn Shape, [from, to]: [Point; 2]) -> f64 {
    let segment = Segment::new(to_parry(from), to_parry(to));
    let origin = math::Pose::IDENTITY;
    query::distance(&origin, shape, &origin, &segment).map_or(0.0, |found| found.distance)
}

/// A convex shape, as its furthest point in each direction.
struct Supported<'a>(&'a dyn Fn(Vector) -> Point);

impl SupportMap for Supported<'_> {
    fn local_support_point(&self, direction: math::Vector) -> math::Vector {
        to_parry(self.0(from_parry(direction).coords))
    }
}

/// Whether `point` is straight below the triangle.
fn is_under(top: &Triangle, point: Point) -> bool {
    let sides = [0, 1, 2].map(|side| {
        (top[(side + 1) % 3] - top[side])
            .xy()
            .perp(&(point - top[side]).xy())
    });
    let is_within = sides.iter().all(|&side| side >= 0.0) || sides.iter().all(|&side| side <= 0.0);
    is_within && normal_of(top).is_some_and(|normal| (point - top[0]).dot(&normal) * normal.z < 0.0)
}

impl Solid {
    /// At the origin.
    pub fn of(shape: SharedShape) -> Solid {
        Solid::Convex {
            shape,
            pose: Pose::identity(),
        }
    }

    /// The box between two corners.
    pub fn block(min: Point, max: Point) -> Solid {
        let half = (max - min) / 2.0;
        Solid::Convex {
            shape: SharedShape::cuboid(half.x, half.y, half.z),
            pose: (min + half).into(),
        }
    }

    /// None if the points enclose nothing.
    pub fn hull(points: impl IntoIterator<Item = Point>) -> Option<Solid> {
        let points: Vec<_> = points.into_iter().map(to_parry).collect();
        SharedShape::convex_hull(&points).map(Solid::of)
    }

    /// None for a triangle with no area.
    pub fn facet(corners: Triangle) -> Option<Solid> {
        normal_of(&corners).map(|_| Solid::Facet(corners))
    }

    pub fn moved(self, by: &Pose) -> Solid {
        match self {
            Solid::Convex { shape, pose } => Solid::Convex {
                shape,
                pose: by * pose,
            },
            Solid::HalfSpace { point, normal } => Solid::HalfSpace {
                point: by * point,
                normal: by * normal,
            },
            Solid::Facet(corners) => Solid::Facet(corners.map(|corner| by * corner)),
            Solid::Ground { top, bottom } => Solid::Ground {
                top: top.map(|corner| by * corner),
                bottom: bottom + by.translation.z,
            },
        }
    }

    pub fn nearest(&self, point: Point) -> Nearest {
        match self {
            Solid::Convex { shape, pose } => {
                let local = nearest_on(&*shape.0, pose.inverse_transform_point(&point));
                Nearest {
                    away: pose * local.away,
                    ..local
                }
            }
            Solid::HalfSpace {
                point: on_plane,
                normal,
            } => Nearest {
                distance: (point - on_plane).dot(normal),
                away: *normal,
            },
            Solid::Facet(corners) => nearest_on(&parry_triangle(corners), point),
            Solid::Ground { top, .. } => {
                let surface = nearest_on(&parry_triangle(top), point);
                let sign = if is_under(top, point) { -1.0 } else { 1.0 };
                Nearest {
                    distance: sign * surface.distance,
                    away: sign * surface.away,
                }
            }
        }
    }

    /// As [`nearest`](Solid::nearest), but it may give None if that is not within `reach`.
    pub(super) fn nearer(&self, point: Point, reach: f64) -> Option<Nearest> {
        (!self.is_beyond_plane([point; 2], reach)).then(|| self.nearest(point))
    }

    /// Whether the straight way between two points keeps the `wanted` distance from it.
    pub(super) fn is_clear_of(&self, ends: [Point; 2], wanted: f64) -> bool {
        self.is_beyond_plane(ends, wanted) || self.distance_along(ends) >= wanted
    }

    /// A quick test of whether a way keeps `distance` to one side of a facet's plane. False for any other solid.
    fn is_beyond_plane(&self, ends: [Point; 2], distance: f64) -> bool {
        let Solid::Facet([a, b, c]) = self else {
            return false;
        };
        let normal = (b - a).cross(&(c - a));
        let [from, to] = ends.map(|end| (end - a).dot(&normal));
        let least = distance * normal.norm();
        from.min(to) > least || from.max(to) < -least
    }

    /// As [`nearest_to_body`](Solid::nearest_to_body), between two bodies. It gives the second's point, and how that stands to the first.
    pub fn between_bodies(
        bodies: [&dyn Fn(Vector) -> Point; 2],
        reach: f64,
    ) -> Option<(Point, Nearest)> {
        let [first, second] = bodies.map(Supported);
        let found = contact_support_map_support_map(&math::Pose::IDENTITY, &first, &second, reach)?;
        let nearest = Nearest {
            distance: found.dist,
            away: from_parry(found.normal1).coords,
        };
        Some((from_parry(found.point2), nearest))
    }

    /// Where a body of any convex shape, which reaches as far as `support` says from `centre`, comes nearest to it or
    /// lies deepest in it: the body's point there, and how that stands to the solid. None if that is beyond `reach`.
    pub fn nearest_to_body(
        &self,
        centre: Point,
        support: &dyn Fn(Vector) -> Vector,
        reach: f64,
    ) -> Option<(Point, Nearest)> {
        let between = |shape: &dyn SupportMap, pose: &Pose| {
            let body = |direction: Vector| {
                pose.inverse_transform_point(&(centre + support(pose * direction)))
            };
            let origin = math::Pose::IDENTITY;
            let found = contact_support_map_support_map(&origin, shape, &Supported(&body), reach)?;
            let nearest = Nearest {
                distance: found.dist,
                away: pose * from_parry(found.normal1).coords,
            };
            Some((pose * from_parry(found.point2), nearest))
        };
        let found = match self {
            Solid::Convex { shape, pose } => between(shape.as_support_map()?, pose),
            Solid::HalfSpace { normal, .. } => {
                let point = centre + support(-normal);
                Some((point, self.nearest(point)))
            }
            Solid::Facet(corners) | Solid::Ground { top: corners, .. } => {
                between(&parry_triangle(corners), &Pose::identity())
            }
        };
        found.filter(|(_, nearest)| nearest.distance < reach)
    }

    /// The least distance from the straight way between two points. It is 0 or less if they meet.
    pub fn distance_along(&self, ends: [Point; 2]) -> f64 {
        match self {
            Solid::Convex { shape, pose } => distance_between(
                &*shape.0,
                ends.map(|end| pose.inverse_transform_point(&end)),
            ),
            Solid::HalfSpace { .. } => self
                .nearest(ends[0])
                .distance
                .min(self.nearest(ends[1]).distance),
            Solid::Facet(corners) | Solid::Ground { top: corners, .. } => {
                distance_between(&parry_triangle(corners), ends)
            }
        }
    }

    /// How far along `ray` it begins, if that is within `reach`. A half-space is not looked for.
    pub(super) fn hit(&self, ray: &Ray, reach: f64) -> Option<f64> {
        match self {
            Solid::Convex { shape, pose } => {
                let origin = pose.inverse_transform_point(&from_parry(ray.origin));
                let direction = pose.inverse_transform_vector(&from_parry(ray.dir).coords);
                let local = Ray::new(to_parry(origin), to_parry(direction.into()));
                shape.cast_local_ray(&local, reach, true)
            }
            Solid::HalfSpace { .. } => None,
            Solid::Facet(corners) | Solid::Ground { top: corners, .. } => {
                parry_triangle(corners).cast_local_ray(ray, reach, true)
            }
        }
    }

    /// Points whose hull holds it. A half-space has none.
    pub fn corners(&self) -> Vec<Point> {
        match self {
            Solid::Convex { shape, pose } => {
                let extent = shape.compute_local_aabb();
                extent
                    .vertices()
                    .map(|corner| pose * from_parry(corner))
                    .to_vec()
            }
            Solid::HalfSpace { .. } => Vec::new(),
            Solid::Facet(corners) => corners.to_vec(),
            Solid::Ground { top, bottom } => {
                [&top[..], &[Point::new(top[0].x, top[0].y, *bottom)]].concat()
            }
        }
    }

    /// None for a half-space.
    pub fn bounds(&self) -> Option<Bounds> {
        Bounds::around(self.corners())
    }

    /// Its surface. A half-space has none.
    pub fn triangles(&self) -> Vec<Triangle> {
        let (shape, pose) = match self {
            Solid::Convex { shape, pose } => (shape, pose),
            Solid::HalfSpace { .. } => return Vec::new(),
            Solid::Facet(corners) | Solid::Ground { top: corners, .. } => return vec![*corners],
        };
        let (points, faces) = match shape.as_typed_shape() {
            TypedShape::Cuboid(shape) => shape.to_trimesh(),
            TypedShape::Cylinder(shape) => shape.to_trimesh(CIRCLE_SIDES),
            TypedShape::Cone(shape) => shape.to_trimesh(CIRCLE_SIDES),
            TypedShape::Ball(shape) => shape.to_trimesh(CIRCLE_SIDES, CIRCLE_SIDES / 2),
            TypedShape::Capsule(shape) => shape.to_trimesh(CIRCLE_SIDES, CIRCLE_SIDES / 2),
            TypedShape::ConvexPolyhedron(shape) => shape.to_trimesh(),
            _ => Default::default(),
        };
        let corner = |index: u32| pose * from_parry(points[index as usize]);
        faces.into_iter().map(|face| face.map(corner)).collect()
    }

    /// Lines that show a box, or a round shape whose facets would show nothing.
    pub(super) fn own_outline(&self) -> Option<Vec<[Point; 2]>> {
        let Solid::Convex { shape, pose } = self else {
            return None;
        };
        let (points, lines) = match shape.as_typed_shape() {
            TypedShape::Cuboid(shape) => shape.to_outline(),
            TypedShape::Cylinder(shape) => shape.to_outline(CIRCLE_SIDES),
            TypedShape::Cone(shape) => shape.to_outline(CIRCLE_SIDES),
            TypedShape::Ball(shape) => shape.to_outline(CIRCLE_SIDES),
            TypedShape::Capsule(shape) => shape.to_outline(CIRCLE_SIDES),
            _ => return None,
        };
        let end = |index: u32| pose * from_parry(points[index as usize]);
        Some(lines.into_iter().map(|line| line.map(end)).collect())
    }
}
