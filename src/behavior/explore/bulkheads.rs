//! Looks for manholes. The robot *combs* each wall that may hide one: it slides to and fro in level lanes, from the floor up.
//!
//! Frontiers grow from touches, and so leave gaps where a wall is felt poorly. A comb leaves none.

use super::panel::{PARALLEL, Panel};
use crate::{
    base::geometry::{Bounds, Point, Vector},
    mapping::TouchMap,
};
use std::collections::VecDeque;

/// A space is confined if it has less than this volume, m³, or if the trail is neither wider nor higher than this, m.
const SMALL_SPACE: f64 = 130.0;
const NARROW_SPACE: f64 = 3.4;
/// Bays stand in a row if the trail is this many times as long as it is wide.
const ROW: f64 = 1.5;
/// A wall is given up after this many dips that led nowhere. It has stiffeners, and those seldom have manholes between them.
const MOST_FALSE_DIPS: u32 = 4;
/// A lane is fruitless if the robot stops short of its end, and within this distance of where it began, m. After so many in a row, it is snagged.
const FRUITLESS: f64 = 0.3;
const SNAGGED: u32 = 3;
/// The lanes are at most this many of the body's cross radii apart.
const PITCH: f64 = 1.6;
/// The lanes of the way up, and those of the way down, are lifted by these shares of that.
const LIFT_GOING_UP: f64 = 0.75;
const LIFT_GOING_DOWN: f64 = 0.25;

/// Whether a robot that finds no way out of the space that it has flown must have come in by a manhole.
pub fn is_confined(map: &TouchMap) -> bool {
    let size = flown_size(map);
    map.volume() < SMALL_SPACE || size.xy().min().max(size.z) < NARROW_SPACE
}

/// Of the box round the trail, along the building's axes, m.
fn flown_size(map: &TouchMap) -> Vector {
    let [x, _, y, _, z, _] = map.surfaces().axes();
    let squared = |place: Point| Point::from([x, y, z].map(|axis| place.coords.dot(&axis)));
    let bounds = Bounds::around(map.trail().flown().points().map(squared));
    bounds.map_or(Vector::zeros(), |bounds| bounds.size())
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
    /// Where the robot was when the last lane ended, and how many in a row have been fruitless.
    last_stop: Option<Point>,
    fruitless_lanes: u32,
    /// How many dips on the wall in hand have led nowhere, and whether any on any wall has.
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

    /// From now on walls are combed. Returns whether that is news.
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
        let size = flown_size(map);
        let along = if size.x > size.y { x } else { y };
        self.direction = (size.xy().max() > ROW * size.xy().min()).then_some(along);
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
        self.lanes = lanes(LIFT_GOING_UP);
        // A wall that is likely to have one is combed again on the way down, between those lanes.
        if self.direction.is_some() {
            self.lanes.extend(lanes(LIFT_GOING_DOWN).into_iter().rev());
        }
    }

    /// The end of the lane that is to be flown now, and the way into its wall.
    pub fn lane(&self) -> Option<(Point, Vector)> {
        Some((*self.lanes.front()?, self.done.last()?.normal()))
    }

    /// The robot is now at `position`.
    pub fn end_lane(&mut self, position: Point, false_dips: u32) {
        let end = self.lanes.pop_front();
        let start = self.last_stop.replace(position);
        let is_near = |place: Point| (place - position).norm() < FRUITLESS;
        let is_fruitless = start.is_some_and(is_near) && !end.is_some_and(is_near);
        self.fruitless_lanes = if is_fruitless {
            self.fruitless_lanes + 1
        } else {
            0
        };
        self.false_dips += false_dips;
        self.has_dipped |= false_dips > 0;
        if self.false_dips >= MOST_FALSE_DIPS {
            self.lanes.clear();
        }
    }

    /// Whether the robot is caught, as behind a stiffener, where every lane would fail alike. It says so once.
    pub fn take_snag(&mut self) -> bool {
        let is_snagged = self.fruitless_lanes >= SNAGGED;
        if is_snagged {
            self.fruitless_lanes = 0;
        }
        is_snagged
    }

    /// The robot has gone through the wall in hand.
    pub fn end_wall(&mut self, map: &TouchMap) {
        self.look_for_row(map);
        self.lanes.clear();
    }
}
