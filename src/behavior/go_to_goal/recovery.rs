//! Decides what a goal does when its way is blocked, or the graph is out of reach.

use crate::{
    base::{
        failure::{ErrorCode, Failure},
        geometry::{Point, Seconds, Vector, tangential, tangents},
        spelling::listed,
    },
    behavior::{
        context::Context,
        route::{Course, Edge, GoalConfig, Leg},
    },
    map::Way,
    planner::{Closure, Place},
};

/// How far to back off, and to step aside, in robot radii.
const BACK_OFF: f64 = 2.0;
const SIDESTEP: f64 = 1.0;
/// A collision within this many radii of the last is with the same thing.
const SAME_OBSTACLE: f64 = 2.0 * BACK_OFF;
/// The sine of the angle within which a hit is square, and does not show which side is free.
const SQUARE_HIT: f64 = 0.1;

/// What to do next.
#[derive(Debug)]
pub enum Remedy {
    /// Go back to this point, and try again a little to the side.
    BackOff(Point),
    /// Go back along this edge, and plan again.
    Retreat(Edge),
    /// Wander for a moment, and plan again.
    Wander,
    GiveUp(Failure),
}

#[derive(Debug)]
pub struct Recovery {
    config: GoalConfig,
    /// Where the last retry on this course began.
    retried_at: Option<Point>,
    /// By the goal's own clock.
    off_graph_since: Option<Seconds>,
    /// The names of the ways that were found blocked.
    blocked: Vec<String>,
}

impl Recovery {
    pub fn new(config: GoalConfig) -> Recovery {
        Recovery {
            config,
            retried_at: None,
            off_graph_since: None,
            blocked: Vec::new(),
        }
    }

    pub fn begin_course(&mut self) {
        self.retried_at = None;
    }

    pub fn note_on_graph(&mut self) {
        self.off_graph_since = None;
    }

    /// `failure`, with what was found on the way.
    pub fn explain(&self, mut failure: Failure) -> Failure {
        if !self.blocked.is_empty() {
            failure.message += &format!("; found shut on the way: {}", listed(&self.blocked));
        }
        failure
    }

    /// The robot cannot get onto the graph, for the reason that `failure` gives.
    pub fn off_graph(&mut self, clock: Seconds, mut failure: Failure) -> Remedy {
        let allowed = self.config.wander_time;
        if clock - *self.off_graph_since.get_or_insert(clock) < allowed {
            return Remedy::Wander;
        }
        if allowed > 0.0 {
            failure.message += &format!(", even after wandering for {allowed} s");
        }
        Remedy::GiveUp(failure)
    }

    /// The robot, flying along the unit vector `forward`, has hit something in the direction `toward`.
    pub fn collided(
        &mut self,
        toward: Vector,
        forward: Vector,
        course: &mut Course,
        clock: Seconds,
        context: &mut Context,
    ) -> Remedy {
        let position = context.state.position;
        let radius = context.limits.radius;
        if self
            .retried_at
            .is_some_and(|before| (before - position).norm() < SAME_OBSTACLE * radius)
        {
            return self.give_up_way(course, clock, context);
        }
        self.retried_at = Some(position);
        let left = tangents(forward).0;
        let aside = (-tangential(toward, forward))
            .try_normalize(SQUARE_HIT)
            .unwrap_or(left);
        Remedy::BackOff(course.retry(BACK_OFF * radius, aside * SIDESTEP * radius))
    }

    fn give_up_way(&mut self, course: &Course, clock: Seconds, context: &mut Context) -> Remedy {
        let here = Place::Position(context.state.position.into());
        let blocked =
            |leg: &str| ErrorCode::Blocked.because(format!("the way {leg} is blocked at {here}"));
        let edge = match course.leg() {
            Leg::On(edge) => edge,
            Leg::Joining => return self.off_graph(clock, blocked("to the graph")),
            Leg::Leaving => return Remedy::GiveUp(blocked("from the graph to the goal")),
        };
        // A shut door stops the robot's centre short of the pipe, so what its nose is on counts.
        let way = match course.follower().tag_ahead(context.limits.radius) {
            Leg::On(next) if edge.ahead == next.behind && matches!(next.way, Way::Pipe(_)) => {
                next.way
            }
            _ => edge.way,
        };
        let name = course.map().describe(way);
        let time = self.config.closure_time;
        context
            .map
            .close_until(Closure::of_way(course.map(), way), context.state.now + time);
        context
            .outbox
            .notice(format!("{name} is blocked; closed for {time} s"));
        self.blocked.push(name);
        let count = self.blocked.len();
        if count > self.config.max_replans {
            return Remedy::GiveUp(
                ErrorCode::Blocked.because(format!("gave up after finding {count} ways blocked")),
            );
        }
        Remedy::Retreat(edge)
    }
}
