//! A *panel*: the part of a wall that one compartment has, and the lanes that cover it.

use crate::{
    base::geometry::{Bounds, Point, Vector, tangents},
    mapping::{Surfel, TouchMap},
};
use std::{collections::VecDeque, ops::Range};

/// Walls are parallel above this cosine.
pub const PARALLEL: f64 = 0.97;
/// Touches within this depth of each other are of one wall, or of its stiffeners. So are those this far beyond its edges.
const SAME_WALL: f64 = 0.45;
/// A wall's plane is where this share of its touches lie in front, since stiffeners stand out from it.
const IN_FRONT_SHARE: f64 = 0.8;
/// A wall goes on as far as the trail in front of it does, within this distance of where it was felt. That takes in the last bay too.
const WIDEST_WALL: f64 = 5.0;
/// The far side of a wall has been explored if the robot has flown at these depths behind it.
const BEHIND_WALL: Range<f64> = 0.7..1.8;
/// The lanes keep this far from the edges of a wall, where there are stiffeners and no manholes.
const MARGIN: f64 = 0.2;

/// It is in terms of the robot's centre.
#[derive(Clone, Copy, Debug)]
pub struct Panel {
    origin: Point,
    /// Level along it, up, and into it.
    axes: [Vector; 3],
    /// Along those, from `origin`. It has no depth.
    extent: Bounds,
}

impl Panel {
    /// The one whose `normal` was felt from `point`.
    pub fn around(point: Point, normal: Vector, map: &TouchMap) -> Panel {
        let lane = map.lane_spacing();
        let mut panel = Panel {
            origin: point,
            axes: [tangents(normal).0, Vector::z(), normal],
            extent: Bounds::cube(Point::origin(), 0.0),
        };
        panel.origin += normal * panel.depth_of_plate(map);
        let flown = map.trail().flown().within(point, WIDEST_WALL * lane);
        let before = flown
            .map(|(place, _)| panel.local(place))
            .filter(|local| local.z < 0.0);
        let on_wall = before.map(|local| Point::new(local.x, local.y, 0.0));
        panel.extent = Bounds::around(on_wall).unwrap_or(panel.extent);
        panel
    }

    /// The way into it.
    pub fn normal(&self) -> Vector {
        self.axes[2]
    }

    fn depth_of_plate(&self, map: &TouchMap) -> f64 {
        let lane = map.lane_spacing();
        let is_of_wall = |touch: &Surfel| {
            let local = self.local(touch.point);
            touch.normal.dot(&self.normal()) > PARALLEL
                && local.z.abs() < SAME_WALL * lane
                && local.coords.norm() < WIDEST_WALL * lane
        };
        let touches = map.surfaces().touches().filter(is_of_wall);
        let mut depths: Vec<_> = touches.map(|touch| self.local(touch.point).z).collect();
        depths.sort_by(f64::total_cmp);
        let index = (IN_FRONT_SHARE * depths.len() as f64) as usize;
        depths.get(index).copied().unwrap_or_default()
    }

    fn local(&self, point: Point) -> Point {
        self.axes
            .map(|axis| axis.dot(&(point - self.origin)))
            .into()
    }

    /// Whether a touch with this `normal` at `point` is of it.
    pub fn holds(&self, point: Point, normal: Vector, lane: f64) -> bool {
        normal.dot(&self.normal()) > PARALLEL
            && self
                .extent
                .grown(SAME_WALL * lane)
                .contains(self.local(point))
    }

    /// Whether the robot has been on its far side, so that it leads nowhere new.
    pub fn is_passed(&self, map: &TouchMap) -> bool {
        let lane = map.lane_spacing();
        let is_behind = |place: Point| {
            let local = self.local(place);
            let on_wall = Point::new(local.x, local.y, 0.0);
            BEHIND_WALL.contains(&(local.z / lane)) && self.extent.contains(on_wall)
        };
        let mut flown = map.trail().flown().within(self.origin, WIDEST_WALL * lane);
        flown.any(|(place, _)| is_behind(place))
    }

    /// The ends of its lanes, in the order in which they are flown. `offset` lifts the lanes by that share of their pitch.
    pub fn lanes(&self, most_pitch: f64, offset: f64, lane: f64) -> VecDeque<Point> {
        let half = (self.extent.size() / 2.0).map(|half| (half - MARGIN * lane).max(0.0));
        let middle = self.extent.middle();
        let count = (2.0 * half.y / most_pitch).ceil().max(1.0);
        let end = |index: u32, side: f64| {
            let height = half.y * (2.0 * (f64::from(index) + offset) / count - 1.0);
            let along = middle.x + side * half.x;
            self.origin + self.axes[0] * along + self.axes[1] * (middle.y + height)
        };
        let ends = |index: u32| {
            let side = if index.is_multiple_of(2) { 1.0 } else { -1.0 };
            [end(index, -side), end(index, side)]
        };
        (0..count as u32).flat_map(ends).collect()
    }
}
