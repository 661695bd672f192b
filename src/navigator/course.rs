//! A planned journey being flown. Each region's part becomes waypoints as the robot nears its pipe.

use crate::{
    flight::{Handling, Senses, Setpoint},
    follower::{Follower, Waypoint},
    geometry::{Point, Seconds},
    map::{Map, NodeId, Way},
    params::Params,
    planner::{Journey, Options, Planner},
};

/// The link or half of a pipe that a segment lies on.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Edge {
    pub way: Way,
    pub behind: NodeId,
    pub ahead: NodeId,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Ground {
    /// The straight leg to the graph.
    #[default]
    Joining,
    On(Edge),
    /// The straight leg from the graph to the goal.
    Leaving,
}

/// How far there is to go, and how long it takes at the speed limits.
#[derive(Clone, Copy, Debug, Default)]
pub struct Remainder {
    pub distance: f64,
    pub time: Seconds,
}

#[derive(Debug)]
pub struct Course {
    /// The snapshot that it was planned on.
    pub planner: Planner,
    journey: Journey,
    pipes: Vec<NodeId>,
    handling: Handling,
    pub follower: Follower<Ground>,
    /// The parts that have not become waypoints yet, last first.
    unrefined: Vec<Remainder>,
}

impl Course {
    /// Also returns the whole line, for display. Slow for a long route: keep it off the control path.
    pub fn new(planner: Planner, journey: Journey, start: Point, params: &Params) -> (Course, Vec<Point>) {
        let handling = Handling::new(params);
        let pipes = journey.outline.as_ref().map(|outline| outline.pipes()).unwrap_or_default();
        let follower = Follower::new(handling, params.corner_cut, start);
        let mut course = Course { planner, journey, pipes, handling, follower, unrefined: Vec::new() };
        let mut line = vec![start];
        for part in 0..=course.pipes.len() {
            let mut size = Remainder::default();
            for waypoint in course.waypoints(part) {
                course.add(&mut size, &waypoint, (waypoint.point - line[line.len() - 1]).norm());
                line.push(waypoint.point);
            }
            course.unrefined.push(size);
        }
        course.unrefined.reverse();
        course.refine_ahead();
        (course, line)
    }

    pub fn map(&self) -> &Map {
        self.planner.map()
    }

    fn add(&self, sum: &mut Remainder, waypoint: &Waypoint<Ground>, length: f64) {
        sum.distance += length;
        sum.time += length / waypoint.max_speed.min(self.handling.speed);
    }

    /// The nodes of one part, and the pipe that ends it.
    fn nodes(&self, part: usize) -> Vec<NodeId> {
        let nodes = self.journey.outline.as_ref().and_then(|outline| outline.refine(part));
        nodes.into_iter().flatten().chain(self.pipes.get(part).copied()).collect()
    }

    fn waypoints(&self, part: usize) -> Vec<Waypoint<Ground>> {
        let (map, join) = (self.map(), &self.journey.join);
        let on = |point, way: Option<Way>, behind, ahead, otherwise| Waypoint {
            point,
            max_speed: way.map_or(f64::INFINITY, |way| map.rules(way).max_speed),
            tag: way.map_or(otherwise, |way| Ground::On(Edge { way, behind, ahead })),
        };
        let other = |[a, b]: [NodeId; 2], end| if end == a { b } else { a };
        let mut previous = part.checked_sub(1).map(|part| self.pipes[part]);
        let mut waypoints = Vec::from_iter(
            previous.is_none().then(|| on(join.point, None, join.ends[0], join.ends[0], Ground::Joining)),
        );
        for node in self.nodes(part) {
            let (way, behind) = previous
                .map_or((join.way, other(join.ends, node)), |previous| (way_between(map, previous, node), previous));
            waypoints.push(on(map.point(node), way, behind, node, Ground::Joining));
            previous = Some(node);
        }
        if let Some((leave, goal)) = self.journey.leave.filter(|_| part == self.pipes.len()) {
            let behind = previous.unwrap_or(leave.ends[usize::from(leave.fraction < join.fraction)]);
            waypoints.push(on(leave.point, leave.way, behind, other(leave.ends, behind), Ground::Leaving));
            waypoints.push(on(goal, None, behind, behind, Ground::Leaving));
        }
        waypoints
    }

    fn next_part(&self) -> usize {
        self.pipes.len() + 1 - self.unrefined.len()
    }

    /// Refines far enough ahead that the robot need not slow for the end of what it knows.
    fn refine_ahead(&mut self) {
        while !self.unrefined.is_empty()
            && self.follower.remaining() < 1.0 + 2.0 * self.handling.stopping_distance(self.handling.speed)
        {
            self.waypoints(self.next_part()).into_iter().for_each(|waypoint| self.follower.push(waypoint));
            self.unrefined.pop();
        }
    }

    pub fn step(&mut self, senses: &Senses) -> Setpoint {
        self.refine_ahead();
        self.follower.step(senses)
    }

    /// The goal's position, once the last part is refined.
    pub fn goal(&self) -> Option<Point> {
        self.unrefined.is_empty().then(|| self.follower.end())
    }

    pub fn remainder(&self) -> Remainder {
        let mut sum = Remainder::default();
        self.follower.ahead().for_each(|(waypoint, length)| self.add(&mut sum, waypoint, length));
        self.unrefined
            .iter()
            .fold(sum, |sum, part| Remainder { distance: sum.distance + part.distance, time: sum.time + part.time })
    }

    pub fn region(&self) -> &str {
        let ends = match self.follower.tag_ahead(0.0) {
            Ground::On(edge) => [edge.behind, edge.ahead],
            Ground::Joining => self.journey.join.ends,
            Ground::Leaving => self.journey.leave.map_or(self.journey.join.ends, |(leave, _)| leave.ends),
        };
        ends.into_iter().find_map(|end| self.map().region_of(end)).map_or("", |region| self.map().region_name(region))
    }

    /// The least `max_radius` of the way underfoot and the way this far ahead.
    pub fn narrowest(&self, ahead: f64) -> f64 {
        let fits = |distance| match self.follower.tag_ahead(distance) {
            Ground::On(edge) => self.map().rules(edge.way).max_radius,
            Ground::Joining | Ground::Leaving => f64::INFINITY,
        };
        fits(0.0).min(fits(ahead))
    }

    /// Whether `planner`, which has the same map, still allows the rest of the course.
    pub fn is_open(&self, planner: &Planner, options: &Options) -> bool {
        let edges = self
            .follower
            .ahead()
            .filter_map(|(waypoint, _)| if let Ground::On(edge) = waypoint.tag { Some(edge) } else { None });
        let mut nodes: Vec<_> = edges.flat_map(|edge| [edge.behind, edge.ahead]).collect();
        nodes.extend((self.next_part()..=self.pipes.len()).flat_map(|part| self.nodes(part)));
        nodes.dedup();
        // `allows` takes the first node for one that is behind, which the one being joined is not.
        let join = &self.journey.join;
        let is_joining_node = join.way.is_none() && self.follower.tag_ahead(0.0) == Ground::Joining;
        planner.allows(&nodes, options) && (!is_joining_node || planner.allows(&join.ends, options))
    }

    /// The way back along `edge` to the last path node.
    pub fn way_back(&self, edge: Edge) -> Vec<Point> {
        let mouth = self.map().pipe(edge.behind).map(|pipe| pipe.ends[usize::from(pipe.ends[0] == edge.ahead)]);
        [edge.behind].into_iter().chain(mouth).map(|node| self.map().point(node)).collect()
    }
}

/// Of several links between two nodes, the slowest.
fn way_between(map: &Map, a: NodeId, b: NodeId) -> Option<Way> {
    let pipe = [a, b].into_iter().find(|&node| map.pipe(node).is_some()).map(Way::Pipe);
    pipe.or_else(|| {
        map.links_between(a, b)
            .map(Way::Link)
            .min_by(|&a, &b| map.rules(a).max_speed.total_cmp(&map.rules(b).max_speed))
    })
}
