//! Looks for manholes. The robot *combs* each wall that may hide one: it slides to and fro in level lanes, from the floor up.
//!
//! Frontiers grow from touches, and so leave gaps where a wall is felt poorly. A comb leaves none.

use crate::{
    base::geometry::{Bounds, Point, Vector, tangents},
    mapping::{SurfaceTouch, TouchMap},
};
use std::collections::VecDeque;

/// Walls are parallel above this cosine.
const PARALLEL: f64 = 0.97;
/// Touches within this depth of each other are of one wall, or of its stiffeners. So are those this far beyond its edges.
const SAME_WALL: f64 = 0.45;
/// A wall's plane is where this share of its touches lie in front, since stiffeners stand out from it.
const IN_FRONT_SHARE: f64 = 0.8;
/// A wall goes on as far as the trail in front of it does, within this distance of where it was felt. That takes in the last bay too.
const WIDEST_WALL: f64 = 5.0;
/// Bays stand in a row if the trail is this many times as long as it is wide.
const ROW: f64 = 1.5;
/// A wall is given up after this many dips that led nowhere. It has stiffeners, and those seldom have manholes between them.
const MOST_FALSE_DIPS: u32 = 4;
/// The far side of a wall has been explored if the robot has flown at these depths behind it.
const BEHIND_WALL: std::ops::Range<f64> = 0.7..1.8;
/// The lanes keep this far from the edges of a wall, where there are stiffeners and no manholes.
const MARGIN: f64 = 0.2;
/// The lanes are at most this many of the body's cross radii apart.
const PITCH: f64 = 1.6;

/// The part of a wall that one compartment has, in terms of the robot's centre.
#[derive(Clone, Copy, Debug)]
struct Panel {
    origin: Point,
    /// Level along it, up, and into it.
    axes: [Vector; 3],
    /// Along those, from `origin`. It has no depth.
    extent: Bounds,
}

impl Panel {
    /// The one whose `normal` was felt from `point`.
    fn around(point: Point, normal: Vector, map: &TouchMap) -> Panel {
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

    fn depth_of_plate(&self, map: &TouchMap) -> f64 {
        let lane = map.lane_spacing();
        let is_of_wall = |touch: &SurfaceTouch| {
            let local = self.local(touch.centre);
            touch.toward.dot(&self.axes[2]) > PARALLEL
                && local.z.abs() < SAME_WALL * lane
                && local.coords.norm() < WIDEST_WALL * lane
        };
        let touches = map.surfaces().touches().filter(is_of_wall);
        let mut depths: Vec<_> = touches.map(|touch| self.local(touch.centre).z).collect();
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
    fn holds(&self, point: Point, normal: Vector, lane: f64) -> bool {
        normal.dot(&self.axes[2]) > PARALLEL
            && self
                .extent
                .grown(SAME_WALL * lane)
                .contains(self.local(point))
    }

    /// Whether the robot has been on its far side, so that it leads nowhere new.
    fn is_passed(&self, map: &TouchMap) -> bool {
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
    fn lanes(&self, most_pitch: f64, offset: f64, lane: f64) -> VecDeque<Point> {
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

#[derive(Debug, Default)]
pub struct Bulkheads {
    /// Of the robot's body, m.
    cross_radius: f64,
    /// There is reason to think that some wall has a manhole.
    are_suspected: bool,
    /// That along which the bays stand in a row, if they do. Only the walls across it are combed then.
    direction: Option<Vector>,
    /// Those that have been combed, or need not be.
    done: Vec<Panel>,
    /// The ends of the lanes that are left of the one in hand.
    lanes: VecDeque<Point>,
    /// How many dips on that one have led nowhere, and whether any on any wall has.
    false_dips: u32,
    has_dipped: bool,
    has_begun_again: bool,
}

impl Bulkheads {
    pub fn new(cross_radius: f64) -> Bulkheads {
        Bulkheads {
            cross_radius,
            ..Bulkheads::default()
        }
    }

    /// Returns whether that is news.
    pub fn suspect(&mut self, map: &TouchMap) -> bool {
        self.look_for_row(map);
        !std::mem::replace(&mut self.are_suspected, true)
    }

    /// Once, if the robot has met stiffeners and is still in its first bay. Returns whether the walls are to be combed again.
    pub fn begin_again(&mut self) -> bool {
        let is_worth_it = self.has_dipped && self.direction.is_none() && !self.has_begun_again;
        if is_worth_it {
            self.has_begun_again = true;
            self.done.clear();
        }
        is_worth_it
    }

    /// Notes whether the bays that the robot has been in stand in a row.
    fn look_for_row(&mut self, map: &TouchMap) {
        let [x, _, y, ..] = map.surfaces().axes();
        let squared = |place: Point| Point::new(place.coords.dot(&x), place.coords.dot(&y), 0.0);
        let bounds = Bounds::around(map.trail().flown().points().map(squared));
        let size = bounds.map_or(Vector::zeros(), |bounds| bounds.size());
        let along = if size.x > size.y { x } else { y };
        self.direction = (size.max() > ROW * size.xy().min()).then_some(along);
    }

    /// Whether the wall that was felt from `point` is still to be combed.
    pub fn is_pending(&self, point: Point, normal: Vector, map: &TouchMap) -> bool {
        let is_along = |axis: &Vector| axis.z == 0.0 && axis.dot(&normal) > PARALLEL;
        let is_across_row = |through: Vector| through.dot(&normal).abs() > PARALLEL;
        let holds = |panel: &Panel| panel.holds(point, normal, map.lane_spacing());
        self.are_suspected
            && map.surfaces().axes().iter().any(is_along)
            && self.direction.is_none_or(is_across_row)
            && !self.done.iter().any(holds)
    }

    /// Begins to comb the wall that was felt from `point`.
    pub fn begin(&mut self, point: Point, normal: Vector, map: &TouchMap) {
        let axes = map.surfaces().axes().into_iter();
        let normal = axes.max_by(|a, b| a.dot(&normal).total_cmp(&b.dot(&normal)));
        let panel = Panel::around(point, normal.unwrap_or_default(), map);
        self.done.push(panel);
        self.false_dips = 0;
        if panel.is_passed(map) {
            return;
        }
        let lanes = |offset| panel.lanes(PITCH * self.cross_radius, offset, map.lane_spacing());
        self.lanes = lanes(0.75);
        // A wall that is likely to have one is combed again on the way down, between those lanes.
        if self.direction.is_some() {
            self.lanes.extend(lanes(0.25).into_iter().rev());
        }
    }

    /// The end of the lane that is to be flown now, and the way into its wall.
    pub fn lane(&self) -> Option<(Point, Vector)> {
        Some((*self.lanes.front()?, self.done.last()?.axes[2]))
    }

    pub fn end_lane(&mut self, false_dips: u32) {
        self.lanes.pop_front();
        self.false_dips += false_dips;
        self.has_dipped |= false_dips > 0;
        if self.false_dips >= MOST_FALSE_DIPS {
            self.lanes.clear();
        }
    }

    /// The robot has gone through the wall in hand.
    pub fn end_wall(&mut self, map: &TouchMap) {
        self.look_for_row(map);
        self.lanes.clear();
    }
}
