//! *Surfaces*: the rectangles of wall, floor and furniture that a robot can touch.

use crate::base::{
    geometry::{Point, Vector, tangential, tangents, to_millimetres, unit},
    point_index::first_in_sight,
};
use rstar::{
    AABB, RTree,
    primitives::{GeomWithData, Rectangle},
};

/// A direction is saved to this many parts in one, which is a millimetre in 10 m.
const DIRECTION_PARTS: f64 = 1e4;
/// In metres.
const NARROW: f64 = 0.3;
/// A curved surface is straight along a side that is this many times as long as the other, and is over this long, m.
const STRIP: f64 = 4.0;
const LONG_STRIP: f64 = 2.0;
/// A direction with less z than this is nearly level.
const NEARLY_LEVEL: f64 = 0.5;

/// What a robot has found a flat surface to be, which says how far it may keep its place by that.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::EnumString, strum::Display)]
#[strum(serialize_all = "snake_case", ascii_case_insensitive)]
pub enum Role {
    /// A floor or a wall that is seldom passed, and mostly goes on beyond where it was felt.
    Solid,
    /// It stands before a solid one, as a stiffener does, and is easily taken for its neighbour.
    Fitting,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Surface {
    pub middle: Point,
    /// The unit vector that leads into the open.
    pub normal: Vector,
    /// The unit vectors along its width and its height.
    pub axes: [Vector; 2],
    pub size: [f64; 2],
    /// The standard deviation of the true surface from this plane, m.
    pub deviation: f64,
    /// It stands for something round or uneven.
    pub is_curved: bool,
    pub role: Option<Role>,
    /// Of the cylinder that it is a strip of, m: above 0 for the inside of one, and below 0 for the outside. Only a whole map can tell.
    pub radius: Option<f64>,
}

impl Surface {
    /// An exact one, whose width is level. On a floor or a ceiling the width runs along x.
    pub fn new(middle: Point, normal: Vector, size: [f64; 2]) -> Surface {
        Surface {
            middle,
            normal,
            axes: tangents(normal).into(),
            size,
            deviation: 0.0,
            is_curved: false,
            role: None,
            radius: None,
        }
    }

    /// With its width along `direction`. None if that is its normal.
    pub fn along(self, direction: Vector) -> Option<Surface> {
        let width = unit(tangential(direction, self.normal))?;
        Some(Surface {
            axes: [width, self.normal.cross(&width)],
            ..self
        })
    }

    /// The unit vector along its longer side.
    pub fn long_axis(&self) -> Vector {
        self.axes[usize::from(self.size[1] > self.size[0])]
    }

    /// In m².
    pub fn area(&self) -> f64 {
        self.size[0] * self.size[1]
    }

    /// Whether `point` lies within its edges, however far from its plane.
    pub fn is_behind_or_before(&self, point: Point) -> bool {
        let mut sides = self.axes.iter().zip(self.size);
        sides.all(|(axis, size)| (point - self.middle).dot(axis).abs() <= size / 2.0)
    }

    /// Whether it is no more than an edge, as of a stiffener, a rung or a door's frame.
    pub fn is_narrow(&self) -> bool {
        self.size[0].min(self.size[1]) < NARROW
    }

    /// Whether it is narrow, and is not merely all that the robot can reach of a broad floor or wall.
    pub fn is_edge(&self) -> bool {
        self.is_narrow() && self.role != Some(Role::Solid)
    }

    /// Whether it may be a piece of something that curves about the vertical, as a tank does, so that it says nothing sure of the robot's yaw.
    /// A long strip that runs along a level pipe is not.
    pub fn hides_yaw(&self) -> bool {
        let runs_level = |side: usize| {
            self.size[side] > LONG_STRIP.max(STRIP * self.size[1 - side])
                && self.axes[side].z.abs() < NEARLY_LEVEL
        };
        (self.is_curved || self.is_edge()) && !(0..2).any(runs_level)
    }

    /// How far in front of its plane `point` is. Below 0 behind.
    pub fn height(&self, point: Point) -> f64 {
        (point - self.middle).dot(&self.normal)
    }

    /// Its point that is nearest to `point`, of those at least `margin` from its edges. A narrow one offers its midline.
    pub fn nearest(&self, point: Point, margin: f64) -> Point {
        let mut nearest = self.middle;
        for (axis, size) in self.axes.iter().zip(self.size) {
            let half = (size / 2.0 - margin).max(0.0);
            nearest += axis * (point - self.middle).dot(axis).clamp(-half, half);
        }
        nearest
    }

    /// The way from its edge to `point`, along its plane. Zero for a point in front of it or behind it.
    pub fn gap(&self, point: Point) -> Vector {
        tangential(point - self.nearest(point, 0.0), self.normal)
    }

    /// How far from it the straight way between two points is, where that comes lowest, m.
    ///
    /// It is below 0 for a way that passes through, by how far inside the edges that is.
    /// It is infinite for a way that leaves it or begins behind it, since only its front can be met.
    pub fn clearance_along(&self, [from, to]: [Point; 2]) -> f64 {
        let before = self.height(from);
        let after = self.height(to);
        if before <= 0.0 || after >= before {
            return f64::INFINITY;
        }
        let lowest = from.lerp(&to, (before / (before - after)).min(1.0));
        let beyond_edge = |side: usize| {
            (lowest - self.middle).dot(&self.axes[side]).abs() - self.size[side] / 2.0
        };
        let beyond = Vector::new(beyond_edge(0), beyond_edge(1), after);
        let outside = beyond.sup(&Vector::zeros()).norm();
        if outside > 0.0 {
            outside
        } else {
            beyond.xy().max()
        }
    }

    /// The same for a way that may be flown in either direction.
    pub fn clearance_either_way(&self, [a, b]: [Point; 2]) -> f64 {
        self.clearance_along([a, b])
            .min(self.clearance_along([b, a]))
    }

    /// Moved this far into the open.
    pub fn raised(self, height: f64) -> Surface {
        Surface {
            middle: self.middle + self.normal * height,
            ..self
        }
    }

    pub fn corners(&self) -> [Point; 4] {
        let [width, height] = [0, 1].map(|side| self.axes[side] * self.size[side] / 2.0);
        [
            width + height,
            height - width,
            -width - height,
            width - height,
        ]
        .map(|offset| self.middle + offset)
    }

    pub fn entry(&self) -> SurfaceEntry {
        let rounded = |direction: Vector| {
            direction.map(|part| (part * DIRECTION_PARTS).round() / DIRECTION_PARTS + 0.0)
        };
        let [width, height, deviation] =
            to_millimetres(Point::new(self.size[0], self.size[1], self.deviation)).into();
        let along = rounded(self.axes[0]);
        SurfaceEntry {
            at: to_millimetres(self.middle),
            normal: rounded(self.normal),
            along: (along != rounded(tangents(self.normal).0)).then_some(along),
            size: [width, height],
            deviation,
            is_curved: self.is_curved,
            role: self.role,
        }
    }
}

/// The least of each one's [`clearance_along`](Surface::clearance_along).
pub fn clearance_along<'a>(
    surfaces: impl IntoIterator<Item = &'a Surface>,
    way: [Point; 2],
) -> f64 {
    let clearances = surfaces
        .into_iter()
        .map(|surface| surface.clearance_along(way));
    clearances.fold(f64::INFINITY, f64::min)
}

/// A surface as a map file gives it. Its directions may have any length, and are saved as they were typed.
#[derive(Clone, Copy, Debug)]
pub struct SurfaceEntry {
    pub at: Point,
    pub normal: Vector,
    pub along: Option<Vector>,
    pub size: [f64; 2],
    pub deviation: f64,
    pub is_curved: bool,
    pub role: Option<Role>,
}

impl SurfaceEntry {
    pub fn surface(&self) -> Result<Surface, &'static str> {
        let normal = unit(self.normal).ok_or("a surface's normal must not be zero")?;
        let level = Surface {
            deviation: self.deviation,
            is_curved: self.is_curved,
            role: self.role,
            ..Surface::new(self.at, normal, self.size)
        };
        let turned = self.along.map_or(Some(level), |along| level.along(along));
        turned.ok_or("'along' must lie along the surface, and not be its normal or zero")
    }
}

/// Surfaces, found by nearness.
#[derive(Debug, Default)]
pub struct SurfaceIndex(RTree<GeomWithData<Rectangle<[f64; 3]>, Surface>>);

fn boxed(surface: Surface) -> GeomWithData<Rectangle<[f64; 3]>, Surface> {
    let corners = surface.corners().map(<[f64; 3]>::from);
    GeomWithData::new(AABB::from_points(&corners).into(), surface)
}

impl FromIterator<Surface> for SurfaceIndex {
    fn from_iter<I: IntoIterator<Item = Surface>>(surfaces: I) -> Self {
        SurfaceIndex(RTree::bulk_load(surfaces.into_iter().map(boxed).collect()))
    }
}

impl SurfaceIndex {
    pub(super) fn of_entries(entries: &[SurfaceEntry]) -> SurfaceIndex {
        entries.iter().flat_map(SurfaceEntry::surface).collect()
    }

    pub fn insert(&mut self, surface: Surface) {
        self.0.insert(boxed(surface));
    }

    pub fn is_empty(&self) -> bool {
        self.0.size() == 0
    }

    pub fn iter(&self) -> impl Iterator<Item = &Surface> {
        self.0.iter().map(|found| &found.data)
    }

    pub fn within(&self, point: Point, reach: f64) -> impl Iterator<Item = &Surface> {
        self.0
            .locate_within_distance(point.into(), reach * reach)
            .map(|found| &found.data)
            .filter(move |surface| (surface.nearest(point, 0.0) - point).norm() <= reach)
    }

    /// Those that may be within `reach` of the straight way between two points.
    pub fn along(&self, [from, to]: [Point; 2], reach: f64) -> impl Iterator<Item = &Surface> {
        self.within(
            nalgebra::center(&from, &to),
            (to - from).norm() / 2.0 + reach,
        )
    }

    /// The first of the nearest `nodes` that no surface hides from `point`.
    pub fn first_in_sight<T>(
        &self,
        point: Point,
        nodes: impl Iterator<Item = (Point, T)>,
    ) -> Option<T> {
        first_in_sight(nodes, |node| self.is_clear([point, node]))
    }

    /// Whether the straight way between two points passes through none of them.
    pub fn is_clear(&self, way: [Point; 2]) -> bool {
        self.along(way, 0.0)
            .all(|surface| surface.clearance_either_way(way) > 0.0)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_wall_is_met_only_from_the_front_and_within_its_edges() {
        let wall = Surface::new(Point::origin(), Vector::x(), [4.0, 2.0]);
        let across = |y, z| [Point::new(1.0, y, z), Point::new(-1.0, y, z)];
        let [front, back] = across(1.75, 0.5);
        assert_eq!(wall.clearance_along([front, back]), -0.25);
        assert_eq!(wall.clearance_along([back, front]), f64::INFINITY);
        assert_eq!(wall.clearance_along(across(0.0, 1.5)), 0.5);
        let near = Point::new(0.25, 0.0, 0.0);
        assert_eq!(wall.clearance_along([front, near]), 0.25);
        assert_eq!(wall.clearance_along([near, front]), f64::INFINITY);
        assert_eq!(wall.gap(Point::new(5.0, 3.0, 0.0)), Vector::y());
        assert_eq!(
            wall.nearest(Point::new(5.0, 3.0, 3.0), 1.5),
            Point::new(0.0, 0.5, 0.0)
        );
    }
}
