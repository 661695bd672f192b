//! Flies a pass, or an escape to a refuge.

use super::search::Escape;
use crate::{
    base::geometry::Point,
    behavior::{context::Context, interface::Action, navigate::Flight, outbox::Outbox},
    control::{PathFollower, ProgressChecker},
    peers::{Line, Rank},
    planner::Place,
    vehicle::Setpoint,
};

/// An escape is done within this distance of its refuge, and a pass within this of the route, m.
const AT_REFUGE: f64 = 0.1;
const ON_ROUTE: f64 = 0.3;
/// The corners of a pass have room around them, so they may be cut by this much, m.
const CORNER_CUT: f64 = 0.15;

pub enum Outcome {
    NotYet(Action),
    Done,
    /// It has met something that is not on the map, or got no further.
    Failed,
}

#[derive(Debug)]
enum Passage {
    Straight(PathFollower<()>, ProgressChecker),
    /// Along the map's links, and through its doors.
    Routed(Box<Flight>),
}

#[derive(Debug)]
pub struct Manoeuvre {
    way: Passage,
    planned: Line,
    /// The rank of an escape. None for a pass, which is flown with the robot's own.
    pub escape_rank: Option<Rank>,
    is_new: bool,
}

impl Manoeuvre {
    pub fn straight(line: Line, escape_rank: Option<Rank>, context: &Context) -> Manoeuvre {
        let follower = PathFollower::new(context.state.position, CORNER_CUT, context.limits);
        let follower = follower.through(line.points()[1..].iter().copied());
        Manoeuvre {
            way: Passage::Straight(follower, ProgressChecker::default()),
            planned: line,
            escape_rank,
            is_new: true,
        }
    }

    pub fn escape(escape: Escape, context: &Context) -> Manoeuvre {
        let mut manoeuvre = Manoeuvre::straight(escape.line, Some(escape.rank), context);
        if escape.is_routed {
            let refuge = Place::Position(manoeuvre.end().into());
            let goal = context.config.goal_at(refuge);
            manoeuvre.way = Passage::Routed(Box::new(Flight::new(goal)));
        }
        manoeuvre
    }

    pub fn end(&self) -> Point {
        self.planned.end()
    }

    /// What is left of it, for a robot at `position`.
    pub fn line(&self, position: Point, reach: f64) -> Line {
        match &self.way {
            Passage::Straight(follower, _) => Line::new(
                position,
                follower.ahead().map(|(waypoint, _)| waypoint.point),
            ),
            Passage::Routed(flight) => match flight.route() {
                Some(route) => route.course.line_from(position, reach),
                None => self.planned.part(0.0, reach),
            },
        }
    }

    /// It was held up, which is no lack of progress.
    pub fn excuse_delay(&mut self) {
        if let Passage::Straight(_, progress) = &mut self.way {
            *progress = ProgressChecker::default();
        }
    }

    /// A straight one keeps to `speed_limit`, which is that of the route that it has left.
    pub fn step(&mut self, speed_limit: f64, context: &Context, outbox: &mut Outbox) -> Outcome {
        let Context { state, limits, .. } = *context;
        let is_new = std::mem::take(&mut self.is_new);
        let tolerance = self.escape_rank.map_or(ON_ROUTE, |_| AT_REFUGE);
        match &mut self.way {
            Passage::Routed(_) if (self.planned.end() - state.position).norm() < tolerance => {
                Outcome::Done
            }
            Passage::Routed(flight) => match flight.step(context, outbox) {
                Action::End(Ok(())) => Outcome::Done,
                Action::End(Err(_)) => Outcome::Failed,
                action => Outcome::NotYet(action),
            },
            Passage::Straight(follower, progress) => {
                let setpoint = follower.step(state, limits);
                let left = follower
                    .remaining()
                    .max((follower.end() - state.position).norm());
                if left < tolerance {
                    return Outcome::Done;
                }
                let has_bumped = state.collision.is_some() && !is_new;
                if has_bumped || progress.is_overdue(state.now, left, limits) {
                    return Outcome::Failed;
                }
                Outcome::NotYet(Action::Fly(Setpoint {
                    velocity: setpoint.velocity.cap_magnitude(speed_limit),
                    may_reverse: self.escape_rank.is_some(),
                    is_new_leg: is_new,
                    ..setpoint
                }))
            }
        }
    }
}
