//! Lanes take hours to fill a hall, so the robot first flies across it to each corner. Routes can then cross it too.

use crate::{
    base::{
        geometry::{Bounds, Point, turned},
        point_index::PointIndex,
    },
    mapping::TouchMap,
};

/// A space is a hall once the robot has flown this far straight along each level axis.
const HALL_SIDE: f64 = 15.0;
/// A run is straight while it keeps this near its line.
const STRAIGHT: f64 = 1.0;
/// The robot aims this far inside a corner, unless it has been this near.
const INSET: f64 = 1.0;
const VISITED: f64 = 3.0;

/// Its points are turned so that the walls lie along the axes.
#[derive(Debug, Default)]
pub struct Hall {
    flown: Option<Bounds>,
    /// For each level axis: where the present run began, and whether any has been long.
    run_starts: [Point; 2],
    is_long: [bool; 2],
    /// On the map.
    tried: PointIndex<()>,
}

impl Hall {
    /// The nearest corner in sight that the robot has neither visited nor tried, if this is a hall.
    pub fn next_corner(&mut self, position: Point, map: &TouchMap) -> Option<Point> {
        let yaw = map.surfaces().manhattan_yaw()?;
        let lane = map.lane_spacing();
        self.note(turned(position.coords, -yaw).into(), lane);
        let flown = self.flown.filter(|_| self.is_long == [true; 2])?;
        let inset = |corner: Point| {
            let inward =
                (flown.middle() - corner).map(|side| side.clamp(-INSET * lane, INSET * lane));
            Point::from(turned(corner.coords + inward, yaw))
        };
        let is_wanted = |&corner: &Point| {
            !self.tried.has_any(corner, VISITED * lane)
                && !map.trail().flown().has_any(corner, VISITED * lane)
                && map.surfaces().is_clear(position, corner)
        };
        let by_distance =
            |a: &Point, b: &Point| (a - position).norm().total_cmp(&(b - position).norm());
        let corners = flown.corners().into_iter().map(inset);
        let corner = corners.filter(is_wanted).min_by(by_distance)?;
        self.tried.insert(corner, ());
        Some(corner)
    }

    fn note(&mut self, point: Point, lane: f64) {
        if self.flown.is_none() {
            self.run_starts = [point; 2];
        }
        for axis in 0..2 {
            let run = point - self.run_starts[axis];
            if run[1 - axis].abs() > STRAIGHT * lane {
                self.run_starts[axis] = point;
            } else {
                self.is_long[axis] |= run[axis].abs() > HALL_SIDE * lane;
            }
        }
        let so_far = self.flown.iter().flat_map(|flown| [flown.min, flown.max]);
        self.flown = Bounds::around(so_far.chain([point]));
    }
}
