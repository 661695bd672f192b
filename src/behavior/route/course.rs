//! A planned journey being flown. Each region's part becomes waypoints as the robot nears its pipe.

use super::goal::GoalConfig;
use crate::{
    base::geometry::{Point, Seconds, Vector, unit},
    control::{PathFollower, Waypoint},
    map::{Map, NodeId, RegionId, Way},
    peers::Line,
    planner::{Journey, Options, Outline, Planner},
    vehicle::{MotionLimits, Setpoint, VehicleState},
};

/// Waypoints are kept for this many stopping distances ahead and a margin in metres, so that the
/// robot need not slow for the end of what it knows, and sees a narrow door in time to touch something first.
const KNOWN_STOPS: f64 = 2.0;
const KNOWN_MARGIN: f64 = 4.0;
/// The robot may have got this much further than the follower knows, as through a door that it threads, m.
const UNFOLLOWED: f64 = 2.0;
/// A way with less room to spare than this is tight, m.
const TIGHT: f64 = 0.03;
/// A line for other robots has at most this many points.
const MOST_POINTS: usize = 40;

/// The link or half of a pipe that a segment lies on.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Edge {
    pub way: Way,
    pub behind: NodeId,
    pub ahead: NodeId,
}

/// What a segment of the course is.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Leg {
    /// The straight flight to the graph.
    #[default]
    Joining,
    On(Edge),
    /// The straight flight from the graph to the goal.
    Leaving,
}

/// How far there is to go, and how long it takes at the speed limits and against the current.
#[derive(Clone, Copy, Debug, Default)]
pub struct Remainder {
    pub distance: f64,
    pub time: Seconds,
}

impl Remainder {
    fn add(&mut self, length: f64, speed: f64) {
        self.distance += length;
        self.time += length / speed;
    }
}

/// How a goal is getting on.
#[derive(Clone, Debug, Default)]
pub struct Feedback {
    pub left: Remainder,
    pub region: String,
    pub replans: u32,
}

#[derive(Debug)]
pub struct Course {
    limits: MotionLimits,
    /// As it was when the course was planned.
    trim: Vector,
    /// The snapshot that it was planned on.
    planner: Planner,
    journey: Journey,
    pipes: Vec<NodeId>,
    start: Point,
    goal: Point,
    follower: PathFollower<Leg>,
    /// The limit on a way that has never been flown, m/s.
    unflown_speed: f64,
    /// The sizes of the parts that have not become waypoints yet, last first.
    unrefined: Vec<Remainder>,
}

impl Course {
    /// Also returns the whole line. Slow for a long route: keep it off the control path.
    pub fn new(
        planner: Planner,
        journey: Journey,
        start: Point,
        config: &GoalConfig,
        limits: &MotionLimits,
        trim: Vector,
    ) -> (Course, Vec<[f64; 3]>) {
        let mut course = Course {
            limits: *limits,
            trim,
            planner,
            pipes: journey
                .outline
                .as_ref()
                .map(Outline::pipes)
                .unwrap_or_default(),
            journey,
            start,
            goal: start,
            follower: PathFollower::new(start, config.corner_cut, limits),
            unflown_speed: config.unflown_speed * limits.speed,
            unrefined: Vec::new(),
        };
        let mut line = vec![start.into()];
        let mut previous = start;
        for part in 0..=course.pipes.len() {
            let mut size = Remainder::default();
            for Waypoint {
                point, max_speed, ..
            } in course.waypoints(part)
            {
                size.add(
                    (point - previous).norm(),
                    course.speed_along(point - previous, max_speed),
                );
                line.push(point.into());
                previous = point;
            }
            course.unrefined.push(size);
        }
        course.goal = previous;
        course.unrefined.reverse();
        course.refine_ahead(limits);
        (course, line)
    }

    pub fn map(&self) -> &Map {
        self.planner.map()
    }

    pub fn follower(&self) -> &PathFollower<Leg> {
        &self.follower
    }

    /// The leg that the robot is on.
    pub fn leg(&self) -> Leg {
        self.follower.tag_ahead(0.0)
    }

    pub fn step(&mut self, state: &VehicleState, limits: &MotionLimits) -> Setpoint {
        self.limits = *limits;
        self.refine_ahead(limits);
        self.follower.step(state, limits)
    }

    /// See [`PathFollower::retry`].
    pub fn retry(&mut self, distance: f64, shift: Vector) -> Point {
        self.follower.retry(distance, shift)
    }

    /// See [`PathFollower::skip`].
    pub fn skip(&mut self, distance: f64) {
        self.follower.skip(distance);
    }

    /// How far the robot may fly on, from this far `ahead`, before it comes to a pipe, a narrow way or a lower speed limit, m.
    pub fn plain_run(&self, ahead: f64) -> f64 {
        let speed = self.speed_limit().min(self.limits.speed);
        // A tight way may lead through a wall that is only partly known, so the robot keeps to it.
        let is_roomy = |way: Way| !self.is_tight(self.map().rules(way).max_radius);
        let is_plain = |waypoint: &Waypoint<Leg>| match waypoint.tag {
            Leg::On(Edge { way, .. }) => {
                matches!(way, Way::Link(_)) && is_roomy(way) && waypoint.max_speed >= speed
            }
            Leg::Joining | Leg::Leaving => true,
        };
        let mut end = 0.0;
        for (waypoint, length) in self.follower.ahead() {
            if end + length > ahead && !is_plain(waypoint) {
                break;
            }
            end += length;
        }
        (end - ahead).max(0.0)
    }

    /// Up to `length` of what is left, for a robot at `position`, which may have left the course for a moment.
    pub fn line_from(&self, position: Point, length: f64) -> Line {
        let known = self.follower.ahead().map(|(waypoint, _)| waypoint.point);
        let mut points = Vec::from_iter(known);
        let mut covered = self.follower.remaining();
        for (part, size) in (self.next_part()..).zip(self.unrefined.iter().rev()) {
            if covered > length {
                break;
            }
            points.extend(self.waypoints(part).iter().map(|waypoint| waypoint.point));
            covered += size.distance;
        }
        let line = Line::new(self.follower.here(), points);
        let (_, passed) = line.nearest(position, 0.0, UNFOLLOWED);
        let rest = line.part(passed, passed + length);
        Line::new(position, rest.points().iter().copied().take(MOST_POINTS))
    }

    /// The goal's position, at its own height.
    pub fn goal(&self) -> Point {
        self.goal
    }

    /// Each pipe, with the last node's position before it.
    pub fn doors(&self) -> impl Iterator<Item = (Point, NodeId)> {
        (0..self.pipes.len()).filter_map(|part| {
            let &[before, pipe] = self.nodes(part).last_chunk()?;
            Some((self.map().point(before), pipe))
        })
    }

    /// The next pipe within `reach` that the course goes on beyond: how far off it is, the pipe, and the node before it.
    pub fn pipe_ahead(&self, reach: f64) -> Option<(f64, NodeId, NodeId)> {
        let mut distance = 0.0;
        let mut ahead = self.follower.ahead();
        let edge = ahead.find_map(|(waypoint, length)| {
            distance += length;
            match waypoint.tag {
                Leg::On(edge) if edge.way == Way::Pipe(edge.ahead) => Some(edge),
                _ => None,
            }
        })?;
        (distance <= reach && ahead.next().is_some()).then_some((distance, edge.ahead, edge.behind))
    }

    /// Where the straight flight that the robot is on began. None on the graph.
    pub fn leg_start(&self) -> Option<Point> {
        match self.leg() {
            Leg::Joining => Some(self.start),
            Leg::On(_) => None,
            Leg::Leaving => self.journey.leave.map(|(leave, _)| leave.point),
        }
    }

    pub fn speed_limit(&self) -> f64 {
        let underfoot = self.follower.ahead().next();
        underfoot.map_or(f64::INFINITY, |(waypoint, _)| waypoint.max_speed)
    }

    fn speed_along(&self, way: Vector, speed_limit: f64) -> f64 {
        speed_limit.min(
            self.limits
                .ground_speed(unit(way).unwrap_or_default(), self.trim),
        )
    }

    pub fn remainder(&self) -> Remainder {
        let mut sum = Remainder::default();
        let mut from = self.follower.here();
        for (waypoint, length) in self.follower.ahead() {
            sum.add(
                length,
                self.speed_along(waypoint.point - from, waypoint.max_speed),
            );
            from = waypoint.point;
        }
        for part in &self.unrefined {
            sum.distance += part.distance;
            sum.time += part.time;
        }
        sum
    }

    /// The name of the region that the robot is in.
    pub fn region(&self) -> &str {
        self.region_id()
            .map_or("", |region| self.map().region_name(region))
    }

    /// Whether the robot is in a region that was learned by touch.
    pub fn is_learned(&self) -> bool {
        self.region_id()
            .is_some_and(|region| self.map().region(region).is_learned)
    }

    fn region_id(&self) -> Option<RegionId> {
        let Journey { join, leave, .. } = &self.journey;
        let ends = match (self.leg(), leave) {
            (Leg::On(edge), _) => [edge.behind, edge.ahead],
            (Leg::Leaving, Some((leave, _))) => leave.ends,
            _ => join.ends,
        };
        ends.into_iter().find_map(|end| self.map().region_of(end))
    }

    /// The least `max_radius` of the way underfoot and the way this far ahead.
    pub fn narrowest(&self, ahead: f64) -> f64 {
        self.max_radius_ahead(0.0).min(self.max_radius_ahead(ahead))
    }

    /// Whether a way of this `max_radius` only just fits the robot.
    pub fn is_tight(&self, max_radius: f64) -> bool {
        max_radius < self.limits.radius + TIGHT
    }

    pub fn max_radius_ahead(&self, distance: f64) -> f64 {
        match self.follower.tag_ahead(distance) {
            Leg::On(edge) => self.map().rules(edge.way).max_radius,
            Leg::Joining | Leg::Leaving => f64::INFINITY,
        }
    }

    /// Whether `planner`, which has the same map, still allows the rest of the course.
    pub fn is_open(&self, planner: &Planner, options: &Options) -> bool {
        let mut nodes = Vec::new();
        for (waypoint, _) in self.follower.ahead() {
            if let Leg::On(edge) = waypoint.tag {
                nodes.extend([edge.behind, edge.ahead]);
            }
        }
        nodes.extend((self.next_part()..=self.pipes.len()).flat_map(|part| self.nodes(part)));
        nodes.dedup();
        // `allows` takes the first node for one that is behind, which the one being joined is not.
        let join = &self.journey.join;
        let is_joining_node = join.way.is_none() && self.leg() == Leg::Joining;
        planner.allows(&nodes, options) && (!is_joining_node || planner.allows(&join.ends, options))
    }

    /// The way back along `edge` to the last path node. None past the middle of a one-way pipe.
    pub fn way_back(&self, edge: Edge) -> Option<Vec<Point>> {
        let map = self.map();
        let mut points = vec![map.point(edge.behind)];
        if let Some(pipe) = map.pipe(edge.behind) {
            if pipe.one_way {
                return None;
            }
            points.push(map.point(other_end(pipe.ends, edge.ahead)));
        }
        Some(points)
    }

    fn speed_on(&self, way: Way) -> f64 {
        let rules = self.map().rules(way);
        if rules.is_flown {
            rules.max_speed
        } else {
            rules.max_speed.min(self.unflown_speed)
        }
    }

    fn next_part(&self) -> usize {
        self.pipes.len() + 1 - self.unrefined.len()
    }

    fn refine_ahead(&mut self, limits: &MotionLimits) {
        let wanted = KNOWN_MARGIN + KNOWN_STOPS * limits.stopping_distance(limits.speed);
        while !self.unrefined.is_empty() && self.follower.remaining() < wanted {
            for waypoint in self.waypoints(self.next_part()) {
                self.follower.push(waypoint);
            }
            self.unrefined.pop();
        }
    }

    /// The nodes of one part, and the pipe that ends it.
    fn nodes(&self, part: usize) -> Vec<NodeId> {
        let outline = self.journey.outline.as_ref();
        let mut nodes = outline
            .and_then(|outline| outline.refine(part))
            .unwrap_or_default();
        nodes.extend(self.pipes.get(part));
        nodes
    }

    fn waypoints(&self, part: usize) -> Vec<Waypoint<Leg>> {
        let map = self.map();
        let join = &self.journey.join;
        let waypoint = |point, tag| match tag {
            Leg::On(edge) => Waypoint {
                point,
                max_speed: self.speed_on(edge.way),
                tag,
            },
            _ => Waypoint {
                point,
                max_speed: f64::INFINITY,
                tag,
            },
        };
        let on =
            |way: Option<Way>, behind, ahead| way.map(|way| Leg::On(Edge { way, behind, ahead }));
        let mut waypoints = Vec::new();
        let mut previous = part.checked_sub(1).map(|part| self.pipes[part]);
        if previous.is_none() {
            waypoints.push(waypoint(join.point, Leg::Joining));
        }
        for node in self.nodes(part) {
            let leg = match previous {
                Some(previous) => on(way_between(map, previous, node), previous, node),
                None => on(join.way, other_end(join.ends, node), node),
            };
            waypoints.push(waypoint(map.point(node), leg.unwrap_or(Leg::Joining)));
            previous = Some(node);
        }
        if let Some((leave, goal)) = self.journey.leave.filter(|_| part == self.pipes.len()) {
            let flies_backward = leave.fraction < join.fraction;
            let behind = previous.unwrap_or(leave.ends[usize::from(flies_backward)]);
            let leg = on(leave.way, behind, other_end(leave.ends, behind));
            waypoints.push(waypoint(leave.point, leg.unwrap_or(Leg::Leaving)));
            waypoints.push(waypoint(goal, Leg::Leaving));
        }
        waypoints
    }
}

fn other_end([a, b]: [NodeId; 2], end: NodeId) -> NodeId {
    if end == a { b } else { a }
}

/// Of several links between two nodes, the slowest.
fn way_between(map: &Map, a: NodeId, b: NodeId) -> Option<Way> {
    if let Some(pipe) = [a, b].into_iter().find(|&node| map.pipe(node).is_some()) {
        return Some(Way::Pipe(pipe));
    }
    let links = map.links_between(a, b).map(Way::Link);
    links.min_by(|&a, &b| map.rules(a).max_speed.total_cmp(&map.rules(b).max_speed))
}
