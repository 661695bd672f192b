//! Plans the robot's own route, off the control path.

use super::{
    course::Course,
    goal::{Goal, GoalConfig},
};
use crate::{
    base::geometry::{Point, Seconds, Vector, fraction_along},
    control::Geofence,
    map::{NodeId, Surface, Way, clearance_along},
    mapping::blocked_ways,
    planner::{JourneyError, Planner},
    vehicle::MotionLimits,
};

/// Planning takes a small computer at most about this long for each node of the map, s.
const TIME_PER_NODE: Seconds = 5e-9;

/// An opening with less room to spare than this is narrow, and is threaded, m.
pub const NARROW: f64 = 0.15;

#[derive(Clone, Debug)]
pub struct RouteJob {
    pub planner: Planner,
    pub from: Point,
    pub goal: Goal,
    pub geofence: Geofence,
    /// The straight flights to and from the graph must not meet these.
    pub barriers: Vec<Surface>,
    /// The route goes round these, if it can.
    pub obstacles: Vec<Surface>,
    /// So it does round robots that do not give way, by the distance that each has.
    pub fixed_robots: Vec<(Point, f64)>,
    pub config: GoalConfig,
    pub limits: MotionLimits,
    /// What cancels the current, which slows the robot one way.
    pub trim: Vector,
}

/// The course, and its whole line for display.
pub type Routed = Result<(Course, Vec<[f64; 3]>), JourneyError>;

impl RouteJob {
    pub fn duration(&self) -> Seconds {
        TIME_PER_NODE * self.planner.map().node_count() as f64
    }

    pub fn run(self) -> Routed {
        let RouteJob {
            planner,
            from,
            goal,
            geofence,
            barriers,
            obstacles,
            fixed_robots,
            config,
            limits,
            trim,
        } = self;
        // A robot that is already out of bounds may fly back in.
        let flies_back_in =
            |a, b| a == from && !geofence.allows_point(a) && geofence.allows_point(b);
        let is_blocked = |a, b| clearance_along(&barriers, [a, b]) < limits.radius;
        let meets_surface = |a, b| {
            // A goal may be a little way behind a surface, since positions are not exact. A node of the graph may not.
            let ends_on_graph = a == from;
            let slack = if ends_on_graph { 0.0 } else { limits.radius };
            let around = planner.map().surfaces().along([a, b], 0.0);
            let passed = around.filter(|surface| surface.height(b) < -slack);
            clearance_along(passed, [a, b]) <= 0.0
        };
        // A node beyond a thin plate is in sight through its manhole, but the way there is by the pipe alone.
        let [shut, narrow] = shut_and_narrow_doors(&planner, &goal, limits.radius);
        let enters_door = |a: Point, b: Point| {
            let [off_graph, on_graph] = if a == from { [a, b] } else { [b, a] };
            // A robot that has stopped in a narrow door may leave it either way.
            let is_outside = |door: &&Point| (*door - off_graph).norm() >= limits.radius;
            shut.iter()
                .chain(narrow.iter().filter(is_outside))
                .any(|&door| {
                    let share = fraction_along(off_graph, on_graph, door);
                    share > 0.0 && (off_graph.lerp(&on_graph, share) - door).norm() < limits.radius
                })
        };
        let is_clear = |a, b| {
            (geofence.allows(a, b) || flies_back_in(a, b))
                && !is_blocked(a, b)
                && !meets_surface(a, b)
                && !enters_door(a, b)
        };
        let plan_on = |planner: &Planner| {
            planner.journey(
                from,
                &goal.place,
                &goal.options,
                config.max_off_graph,
                is_clear,
            )
        };
        // An obstacle's size is a guess, so it never rules out the only route.
        let map = planner.map();
        let bumped = obstacles
            .iter()
            .flat_map(|obstacle| blocked_ways(obstacle, map, limits.radius));
        let occupied = fixed_robots
            .iter()
            .flat_map(|&(point, reach)| map.ways_within(point, reach));
        let journey = without(&planner, bumped.chain(occupied))
            .and_then(|wary| plan_on(&wary).ok())
            .map_or_else(|| plan_on(&planner), Ok)?;
        Ok(Course::new(planner, journey, from, &config, &limits, trim))
    }
}

fn shut_and_narrow_doors(planner: &Planner, goal: &Goal, radius: f64) -> [Vec<Point>; 2] {
    let map = planner.map();
    if map.surfaces().is_empty() {
        return Default::default();
    }
    let (_, forbidden) = planner.forbidden(&goal.options);
    let is_two_way = |&pipe: &NodeId| map.pipe(pipe).is_some_and(|pipe| !pipe.one_way);
    let shut = forbidden.into_iter().filter(is_two_way);
    let narrow = map
        .pipe_entries()
        .filter(|(_, pipe)| pipe.rules.max_radius < radius + NARROW);
    [
        shut.map(|pipe| map.point(pipe)).collect(),
        narrow.map(|(pipe, _)| map.point(pipe)).collect(),
    ]
}

/// `planner` without the `blocked` ways. None if there are none.
fn without(planner: &Planner, blocked: impl Iterator<Item = Way>) -> Option<Planner> {
    let mut blocked = blocked.peekable();
    blocked.peek()?;
    let mut wary = planner.clone();
    wary.close_ways(blocked);
    Some(wary)
}
