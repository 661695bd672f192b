//! Points, boxes and angles. Metres and radians, with z up.

use nalgebra::{Rotation3, UnitQuaternion};
use std::{
    f64::consts::{FRAC_PI_2, PI, TAU},
    ops::Range,
};

pub type Point = nalgebra::Point3<f64>;
pub type Vector = nalgebra::Vector3<f64>;
pub type Pose = nalgebra::Isometry3<f64>;
/// A duration, or a time on whichever clock the caller keeps.
pub type Seconds = f64;

/// The largest magnitude of any number that is taken in. Products and sums of them stay finite.
pub const LARGEST: f64 = 1e9;

/// Two normals face the same side of a room if the cosine between them is above this: within 53 degrees.
pub const SAME_SIDE: f64 = 0.6;

/// Whether `value` is finite and within [`LARGEST`].
pub fn is_sane(value: f64) -> bool {
    value.abs() <= LARGEST
}

pub fn all_sane(vector: &Vector) -> bool {
    vector.iter().all(|&value| is_sane(value))
}

/// The same angle in [-pi, pi).
pub fn wrap(angle: f64) -> f64 {
    (angle + PI).rem_euclid(TAU) - PI
}

/// How far `angle` is beyond the nearest whole number of right angles.
pub fn angle_from_square(angle: f64) -> f64 {
    angle - FRAC_PI_2 * (angle / FRAC_PI_2).round()
}

/// `vector`, rotated about z.
pub fn turned(vector: Vector, yaw: f64) -> Vector {
    Rotation3::from_axis_angle(&Vector::z_axis(), yaw) * vector
}

/// The angle of `vector` about z, from the x axis.
pub fn heading(vector: Vector) -> f64 {
    vector.y.atan2(vector.x)
}

pub fn yaw_of(pose: &Pose) -> f64 {
    heading(pose.rotation * Vector::x())
}

pub fn level_pose(position: Point, yaw: f64) -> Pose {
    Pose::from_parts(
        position.into(),
        UnitQuaternion::from_euler_angles(0.0, 0.0, yaw),
    )
}

/// None for a vector too short to have a direction.
pub fn unit(vector: Vector) -> Option<Vector> {
    vector.try_normalize(1e-9)
}

/// `vector`, less its part along the unit vector `normal`.
pub fn tangential(vector: Vector, normal: Vector) -> Vector {
    vector - normal * vector.dot(&normal)
}

/// The one-metre cell of the frame's grid that holds `point`.
pub fn metre_cell(point: Point) -> [i64; 3] {
    point.map(|value| value.floor() as i64).into()
}

/// Two unit vectors square to `normal` and to each other. The first is level.
pub fn tangents(normal: Vector) -> (Vector, Vector) {
    /// The sine of the angle within which a normal counts as vertical, and has no level tangent of its own.
    const NEARLY_VERTICAL: f64 = 0.05;
    let level = Vector::z().cross(&normal).try_normalize(NEARLY_VERTICAL);
    let level = level.unwrap_or_else(|| Vector::y().cross(&normal).normalize());
    (level, normal.cross(&level))
}

/// How far from `a` to `b`, 0 to 1, the segment comes closest to `point`.
pub fn fraction_along(a: Point, b: Point, point: Point) -> f64 {
    let span = b - a;
    let squared = span.norm_squared();
    if squared > 0.0 {
        ((point - a).dot(&span) / squared).clamp(0.0, 1.0)
    } else {
        0.0
    }
}

/// The point of the segment from `a` to `b` that is closest to `point`.
pub fn nearest_on_segment(a: Point, b: Point, point: Point) -> Point {
    a.lerp(&b, fraction_along(a, b, point))
}

/// From the least of `values` to the greatest. With none, it runs backward.
pub fn extent(values: impl Iterator<Item = f64>) -> Range<f64> {
    values.fold(f64::INFINITY..f64::NEG_INFINITY, |so_far, value| {
        so_far.start.min(value)..so_far.end.max(value)
    })
}

/// As a map file has it.
pub fn to_millimetres(point: Point) -> Point {
    point.map(|value| (value * 1e3).round() / 1e3 + 0.0)
}

/// Where a segment passes through this height, if one end is below it and the other is not.
pub fn level_crossing([from, to]: [Point; 2], level: f64) -> Option<Point> {
    ((from.z < level) != (to.z < level)).then(|| from.lerp(&to, (level - from.z) / (to.z - from.z)))
}

/// A box, turned by `yaw` about its middle.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Bounds {
    pub min: Point,
    pub max: Point,
    pub yaw: f64,
}

impl Bounds {
    /// A box that is not turned.
    pub fn new(min: Point, max: Point) -> Bounds {
        Bounds { min, max, yaw: 0.0 }
    }

    pub fn around(points: impl IntoIterator<Item = Point>) -> Option<Bounds> {
        let (min, max) = points
            .into_iter()
            .map(|p| (p, p))
            .reduce(|a, b| (a.0.inf(&b.0), a.1.sup(&b.1)))?;
        Some(Bounds::new(min, max))
    }

    /// It reaches `half_side` from `middle` along each axis.
    pub fn cube(middle: Point, half_side: f64) -> Bounds {
        let half = Vector::repeat(half_side);
        Bounds::new(middle - half, middle + half)
    }

    pub fn middle(&self) -> Point {
        nalgebra::center(&self.min, &self.max)
    }

    pub fn size(&self) -> Vector {
        self.max - self.min
    }

    pub fn grown(&self, margin: f64) -> Bounds {
        Bounds {
            min: self.min - Vector::repeat(margin),
            max: self.max + Vector::repeat(margin),
            yaw: self.yaw,
        }
    }

    pub fn contains(&self, point: Point) -> bool {
        let offset = turned(point - self.middle(), -self.yaw).abs();
        (0..3).all(|axis| offset[axis] <= (self.max[axis] - self.min[axis]) / 2.0 + 1e-9)
    }

    /// Whether the straight way from a point outside the box meets it.
    pub fn is_entered(&self, [from, to]: [Point; 2]) -> bool {
        !self.contains(from) && self.clip(from, to).is_some()
    }

    /// Corner `i` is at the maximum of each axis whose bit is set in `i`.
    pub fn corners(&self) -> [Point; 8] {
        let half = (self.max - self.min) / 2.0;
        std::array::from_fn(|i| {
            let signs = Vector::from_fn(|axis, _| if i >> axis & 1 == 1 { 1.0 } else { -1.0 });
            self.middle() + turned(half.component_mul(&signs), self.yaw)
        })
    }

    /// The fractions of the way from `a` to `b` between which the segment is inside.
    pub fn clip(&self, a: Point, b: Point) -> Option<(f64, f64)> {
        let from = turned(a - self.middle(), -self.yaw);
        let span = turned(b - a, -self.yaw);
        let mut enter = 0.0_f64;
        let mut leave = 1.0_f64;
        for axis in 0..3 {
            let half = (self.max[axis] - self.min[axis]) / 2.0;
            if span[axis].abs() > 1e-12 {
                let middle = -from[axis] / span[axis];
                let reach = half / span[axis].abs();
                enter = enter.max(middle - reach);
                leave = leave.min(middle + reach);
            } else if from[axis].abs() > half {
                return None;
            }
        }
        (enter <= leave).then_some((enter, leave))
    }
}

/// Endless points of the unit square, of which any first few cover it evenly. This is Roberts's R2 sequence.
pub fn evenly_spread() -> impl Iterator<Item = [f64; 2]> {
    const PLASTIC_NUMBER: f64 = 1.324_717_957_244_746;
    let steps = [PLASTIC_NUMBER.recip(), PLASTIC_NUMBER.powi(-2)];
    (1_u64..).map(move |index| steps.map(|step| (step * index as f64).fract()))
}
