//! Flies a line of waypoints by pure pursuit: it steers at a point a little ahead on the line.

use crate::{
    base::geometry::{Point, Vector, fraction_along, unit},
    vehicle::{MotionLimits, Setpoint, VehicleState},
};

/// The least distance to steer ahead, m. Any less, and noise would shake the course.
const LEAST_LOOKAHEAD: f64 = 0.12;
/// Otherwise it steers as far ahead as the robot flies in this many reaction times.
const LOOKAHEAD_REACTIONS: f64 = 1.3;
/// The robot is looked for this many lookaheads further along the line.
const SEARCH_WINDOW: f64 = 1.5;
/// Within this distance of the end, a vehicle may back up rather than turn round, m.
const REVERSING_DISTANCE: f64 = 2.0 * LEAST_LOOKAHEAD;
/// Where the line doubles back, the later part is right unless it is this much further off, m.
const LATER_PREFERRED: f64 = 0.01;
/// Waypoints this near each other are one, m.
const SAME_POINT: f64 = 1e-6;

#[derive(Clone, Copy, Debug)]
pub struct Waypoint<T> {
    pub point: Point,
    /// The speed limit on the way here.
    pub max_speed: f64,
    /// Whatever the caller needs to know of the way here.
    pub tag: T,
}

impl<T: Default> Waypoint<T> {
    fn plain(point: Point) -> Self {
        Waypoint {
            point,
            max_speed: f64::INFINITY,
            tag: T::default(),
        }
    }
}

/// A stretch over which the line is flown a little to one side.
#[derive(Clone, Copy, Debug)]
struct Detour {
    shift: Vector,
    /// The distance along the line at which it ends.
    until: f64,
}

#[derive(Clone, Debug)]
pub struct PathFollower<T> {
    /// About how far a corner may be cut, m.
    corner_cut: f64,
    can_climb: bool,
    /// The first is where the robot began. No two in a row are at one point.
    waypoints: Vec<Waypoint<T>>,
    /// The distance along the line to each waypoint.
    distances: Vec<f64>,
    progress: f64,
    detour: Option<Detour>,
}

impl<T: Copy + Default> PathFollower<T> {
    pub fn new(start: Point, corner_cut: f64, limits: &MotionLimits) -> Self {
        PathFollower {
            corner_cut,
            can_climb: limits.can_climb,
            waypoints: vec![Waypoint::plain(start)],
            distances: vec![0.0],
            progress: 0.0,
            detour: None,
        }
    }

    /// Adds bare points, with no speed limits.
    pub fn through(mut self, points: impl IntoIterator<Item = Point>) -> Self {
        for point in points {
            self.push(Waypoint::plain(point));
        }
        self
    }

    pub fn push(&mut self, mut waypoint: Waypoint<T>) {
        waypoint.point = self.within_reach(waypoint.point);
        let length = (waypoint.point - self.end()).norm();
        if length > SAME_POINT {
            self.distances.push(self.length() + length);
            self.waypoints.push(waypoint);
        }
    }

    pub fn end(&self) -> Point {
        self.waypoints[self.waypoints.len() - 1].point
    }

    /// How far along the line the robot has come.
    pub fn progress(&self) -> f64 {
        self.progress
    }

    /// The point of the line that the robot has reached.
    pub fn here(&self) -> Point {
        self.point_at(self.progress)
    }

    /// The point of the line this far beyond that.
    pub fn point_ahead(&self, distance: f64) -> Point {
        self.point_at(self.progress + distance)
    }

    pub fn remaining(&self) -> f64 {
        self.length() - self.progress
    }

    /// The waypoints still to reach, each with the length left of the segment that it ends.
    pub fn ahead(&self) -> impl Iterator<Item = (&Waypoint<T>, f64)> {
        (self.segment_at(self.progress)..self.distances.len()).map(|index| {
            let start = self.distances[index.saturating_sub(1)].max(self.progress);
            (&self.waypoints[index], self.distances[index] - start)
        })
    }

    /// The tag of the segment this far ahead of the robot.
    pub fn tag_ahead(&self, distance: f64) -> T {
        self.waypoints[self.segment_at(self.progress + distance)].tag
    }

    /// Goes back by `distance`, to fly from there until twice as far past here with the line moved
    /// by `shift`. Returns the point to go back to.
    pub fn retry(&mut self, distance: f64, shift: Vector) -> Point {
        self.detour = Some(Detour {
            shift,
            until: self.progress + 2.0 * distance,
        });
        self.progress = (self.progress - distance).max(0.0);
        self.here() + shift
    }

    /// The robot is to rejoin the line this much further on.
    pub fn skip(&mut self, distance: f64) {
        self.progress = (self.progress + distance).min(self.length());
    }

    /// Steers along the line, to stop at its end.
    pub fn step(&mut self, state: &VehicleState, limits: &MotionLimits) -> Setpoint {
        let last_stretch = self.length() - LEAST_LOOKAHEAD;
        self.detour
            .take_if(|detour| self.progress >= detour.until.min(last_stretch));
        let shift = self.detour.map_or(Vector::zeros(), |detour| detour.shift);
        let position = self.within_reach(state.position) - shift;
        self.advance(position, SEARCH_WINDOW * lookahead(limits.speed, limits));
        let speed_limit = self.speed_limit(limits);
        let lookahead = lookahead(speed_limit, limits);
        let offset = self.point_at(self.progress + lookahead) - position;
        let to_end = offset.norm() + (self.remaining() - lookahead).max(0.0);
        let speed = speed_limit.min(limits.speed_before(to_end, 0.0));
        Setpoint {
            may_reverse: to_end < REVERSING_DISTANCE,
            ..Setpoint::moving(unit(offset).unwrap_or_default() * speed)
        }
    }

    /// For a vehicle that cannot climb, everything is at the height where it began.
    fn within_reach(&self, mut point: Point) -> Point {
        if !self.can_climb {
            point.z = self.waypoints[0].point.z;
        }
        point
    }

    fn length(&self) -> f64 {
        self.distances[self.distances.len() - 1]
    }

    /// The index of the waypoint that ends the segment at this distance along the line.
    fn segment_at(&self, distance: f64) -> usize {
        let passed = self.distances.partition_point(|&other| other <= distance);
        passed.min(self.distances.len() - 1)
    }

    fn point_at(&self, distance: f64) -> Point {
        let next = self.segment_at(distance.max(0.0));
        let Some(previous) = next.checked_sub(1) else {
            return self.end();
        };
        let length = self.distances[next] - self.distances[previous];
        let fraction = ((distance - self.distances[previous]) / length).clamp(0.0, 1.0);
        self.waypoints[previous]
            .point
            .lerp(&self.waypoints[next].point, fraction)
    }

    /// Moves the progress to the closest point within `window` ahead. It never goes back.
    fn advance(&mut self, position: Point, window: f64) {
        let from = self.progress;
        let to = (self.progress + window).min(self.length());
        let mut least = f64::INFINITY;
        for index in self.segment_at(from).max(1)..=self.segment_at(to) {
            let start = self.distances[index - 1].max(from);
            let end = self.distances[index].min(to);
            let [a, b] = [start, end].map(|distance| self.point_at(distance));
            let fraction = fraction_along(a, b, position);
            let gap = (a.lerp(&b, fraction) - position).norm();
            if gap < least + LATER_PREFERRED && (fraction > 0.0 || least.is_infinite()) {
                least = gap;
                self.progress = start + fraction * (end - start);
            }
        }
    }

    /// The greatest speed that leaves time to slow for each limit and corner ahead.
    fn speed_limit(&self, limits: &MotionLimits) -> f64 {
        let first = self.segment_at(self.progress);
        let mut speed = self.waypoints[first].max_speed.min(limits.speed);
        let horizon = self.progress + limits.stopping_distance(speed);
        let corners = first.max(1)..self.distances.len() - 1;
        for index in corners.take_while(|&index| self.distances[index] <= horizon) {
            let beyond = self.waypoints[index + 1].max_speed.min(limits.speed);
            let allowed = self.corner_speed(index, limits).min(beyond);
            let room = self.distances[index] - self.progress - allowed * limits.reaction;
            speed = speed.min(limits.speed_before(room, allowed));
        }
        speed
    }

    /// The greatest speed at which the corner at this waypoint is cut by no more than `corner_cut`.
    fn corner_speed(&self, index: usize, limits: &MotionLimits) -> f64 {
        let before = self.waypoints[index].point - self.waypoints[index - 1].point;
        let after = self.waypoints[index + 1].point - self.waypoints[index].point;
        // A segment shorter than the cut is smoothed over, so its corners count for less.
        let weight = (before.norm().min(after.norm()) / self.corner_cut).min(1.0);
        let swerve = (after.normalize() - before.normalize()).norm() * weight;
        // Changing the velocity by dv at an acceleration a cuts the corner by dv² / 8a.
        let by_braking = (8.0 * limits.braking * self.corner_cut).sqrt() / swerve;
        // Steering a time t ahead cuts it by about dv t / 4.
        let by_steering = 4.0 * self.corner_cut / (limits.reaction * swerve);
        by_braking.min(by_steering)
    }
}

fn lookahead(speed: f64, limits: &MotionLimits) -> f64 {
    (LOOKAHEAD_REACTIONS * speed * limits.reaction).max(LEAST_LOOKAHEAD)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_corner_is_cut_by_about_the_allowance_and_the_robot_stops_at_the_end() {
        let limits = MotionLimits::example();
        let corner = Point::new(2.0, 0.0, 0.0);
        let end = Point::new(2.0, 2.0, 0.0);
        let mut follower =
            PathFollower::<()>::new(Point::origin(), 0.08, &limits).through([corner, end]);
        let mut state = VehicleState::default();
        let mut nearest = f64::INFINITY;
        for _ in 0..300 {
            state.position += follower.step(&state, &limits).velocity * 0.05;
            nearest = nearest.min((state.position - corner).norm());
        }
        assert!(nearest < 0.1, "{nearest}");
        assert!((state.position - end).norm() < 1e-3, "{nearest}");
    }
}
