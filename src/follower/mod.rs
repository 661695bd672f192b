//! Flies a line of waypoints, by steering at a point a little ahead on it.

use crate::{
    flight::{Handling, Senses, Setpoint},
    geometry::{Point, Vector, fraction_along, unit},
};

/// The least distance to steer ahead, m. Any less, and noise would shake the course.
const LEAST_LOOKAHEAD: f64 = 0.12;

#[derive(Clone, Copy, Debug)]
pub struct Waypoint<T> {
    pub point: Point,
    /// The speed limit on the way here.
    pub max_speed: f64,
    /// Whatever the caller needs to know of the way here.
    pub tag: T,
}

#[derive(Clone, Debug)]
pub struct Follower<T> {
    handling: Handling,
    corner_cut: f64,
    /// The first is where the robot began. No two in a row are at one point.
    waypoints: Vec<Waypoint<T>>,
    /// The distance along the line to each waypoint.
    marks: Vec<f64>,
    progress: f64,
    /// A shift of the line, and the distance along it where the shift ends.
    detour: Option<(Vector, f64)>,
}

impl<T: Copy + Default> Follower<T> {
    pub fn new(handling: Handling, corner_cut: f64, start: Point) -> Self {
        let waypoints = vec![Waypoint { point: start, max_speed: f64::INFINITY, tag: T::default() }];
        Follower { handling, corner_cut, waypoints, marks: vec![0.0], progress: 0.0, detour: None }
    }

    /// A follower of bare points, with no speed limits.
    pub fn along(handling: Handling, corner_cut: f64, start: Point, points: impl IntoIterator<Item = Point>) -> Self {
        let mut follower = Follower::new(handling, corner_cut, start);
        points
            .into_iter()
            .for_each(|point| follower.push(Waypoint { point, max_speed: f64::INFINITY, tag: T::default() }));
        follower
    }

    pub fn push(&mut self, mut waypoint: Waypoint<T>) {
        waypoint.point = self.within_reach(waypoint.point);
        let length = (waypoint.point - self.end()).norm();
        if length > 1e-6 {
            self.marks.push(self.length() + length);
            self.waypoints.push(waypoint);
        }
    }

    /// For a vehicle that cannot climb, everything is at the height where it began.
    fn within_reach(&self, point: Point) -> Point {
        if self.handling.can_climb { point } else { Point::new(point.x, point.y, self.waypoints[0].point.z) }
    }

    pub fn end(&self) -> Point {
        self.waypoints[self.waypoints.len() - 1].point
    }

    fn length(&self) -> f64 {
        self.marks[self.marks.len() - 1]
    }

    pub fn progress(&self) -> f64 {
        self.progress
    }

    /// The point of the line that the robot has reached.
    pub fn here(&self) -> Point {
        self.point_at(self.progress)
    }

    pub fn remaining(&self) -> f64 {
        self.length() - self.progress
    }

    /// The index of the waypoint that ends the segment at this distance along the line.
    fn segment_at(&self, distance: f64) -> usize {
        self.marks.partition_point(|&mark| mark <= distance).min(self.marks.len() - 1)
    }

    fn point_at(&self, distance: f64) -> Point {
        let next = self.segment_at(distance.max(0.0));
        let Some(previous) = next.checked_sub(1) else { return self.end() };
        let fraction = (distance - self.marks[previous]) / (self.marks[next] - self.marks[previous]);
        self.waypoints[previous].point.lerp(&self.waypoints[next].point, fraction.clamp(0.0, 1.0))
    }

    /// The waypoints still to reach, each with the length left of the segment that it ends.
    pub fn ahead(&self) -> impl Iterator<Item = (&Waypoint<T>, f64)> {
        (self.segment_at(self.progress)..self.marks.len()).map(|index| {
            (&self.waypoints[index], self.marks[index] - self.marks[index.saturating_sub(1)].max(self.progress))
        })
    }

    /// The tag of the segment this far ahead of the robot.
    pub fn tag_ahead(&self, distance: f64) -> T {
        self.waypoints[self.segment_at(self.progress + distance)].tag
    }

    /// Goes back by `distance`, to fly from there until as far again past here with the line moved
    /// by `shift`. Returns the point to go back to.
    pub fn retry(&mut self, distance: f64, shift: Vector) -> Point {
        self.detour = Some((shift, self.progress + 2.0 * distance));
        self.progress = (self.progress - distance).max(0.0);
        self.point_at(self.progress) + shift
    }

    /// Moves the progress to the closest point within `window` ahead. It never goes back.
    fn locate(&mut self, position: Point, window: f64) {
        let (from, to) = (self.progress, (self.progress + window).min(self.length()));
        let mut least = f64::INFINITY;
        for index in self.segment_at(from).max(1)..=self.segment_at(to) {
            let (start, end) = (self.marks[index - 1].max(from), self.marks[index].min(to));
            let (a, b) = (self.point_at(start), self.point_at(end));
            let fraction = fraction_along(a, b, position);
            let distance = (a.lerp(&b, fraction) - position).norm();
            // Where the line doubles back, the later of two equals is right.
            if distance < least + 0.01 && (fraction > 0.0 || least.is_infinite()) {
                (least, self.progress) = (distance, start + fraction * (end - start));
            }
        }
    }

    /// The greatest speed that leaves time to slow for each limit and corner ahead.
    fn speed_limit(&self) -> f64 {
        let (handling, first) = (&self.handling, self.segment_at(self.progress));
        let mut speed = self.waypoints[first].max_speed.min(handling.speed);
        let horizon = self.progress + handling.stopping_distance(speed);
        for index in (first.max(1)..self.marks.len() - 1).take_while(|&index| self.marks[index] <= horizon) {
            let [a, b, c] = [index - 1, index, index + 1].map(|index| self.waypoints[index].point);
            // A segment shorter than the cut is smoothed over, so its corners count for less.
            let weight = ((b - a).norm().min((c - b).norm()) / self.corner_cut).min(1.0);
            let swerve = ((c - b).normalize() - (b - a).normalize()).norm() * weight;
            // The first bounds the cut made by turning at `braking`; the second, by steering ahead.
            let corner = ((8.0 * handling.braking * self.corner_cut).sqrt() / swerve)
                .min(4.0 * self.corner_cut / (handling.reaction * swerve));
            let allowed = corner.min(self.waypoints[index + 1].max_speed).min(handling.speed);
            speed = speed
                .min(handling.speed_before(self.marks[index] - self.progress - allowed * handling.reaction, allowed));
        }
        speed
    }

    fn lookahead(&self, speed: f64) -> f64 {
        (1.3 * speed * self.handling.reaction).max(LEAST_LOOKAHEAD)
    }

    /// Steers along the line, to stop at its end.
    pub fn step(&mut self, senses: &Senses) -> Setpoint {
        self.detour
            .take_if(|&mut (_, until)| self.progress >= until.min(self.marks[self.marks.len() - 1] - LEAST_LOOKAHEAD));
        let position = self.within_reach(senses.position) - self.detour.map_or(Vector::zeros(), |(shift, _)| shift);
        self.locate(position, 1.5 * self.lookahead(self.handling.speed));
        let limit = self.speed_limit();
        let lookahead = self.lookahead(limit);
        let offset = self.point_at(self.progress + lookahead) - position;
        let to_end = offset.norm() + (self.remaining() - lookahead).max(0.0);
        let velocity = unit(offset).unwrap_or_default() * limit.min(self.handling.speed_before(to_end, 0.0));
        Setpoint { may_reverse: to_end < 2.0 * LEAST_LOOKAHEAD, ..Setpoint::moving(velocity) }
    }
}
