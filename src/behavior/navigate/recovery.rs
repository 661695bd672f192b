//! Decides what a goal does when its way is blocked, or the graph is out of reach.

use crate::{
    base::{
        failure::{ErrorCode, Failure},
        geometry::{Point, Seconds, Vector, tangential, tangents},
        spelling::listed,
    },
    behavior::{
        context::Context,
        outbox::Outbox,
        route::{Course, Edge, Leg},
    },
    map::{Surface, Way},
    mapping::{MapUpdate, obstacle},
    planner::{Closure, JourneyError, Place},
};

/// How far to back off, and to step aside, in robot radii.
const BACK_OFF: f64 = 2.0;
const SIDESTEP: f64 = 1.0;
const LEAST_SIDESTEP: f64 = 0.5;
/// A collision within this many radii of the last is with the same thing.
const SAME_OBSTACLE: f64 = 2.0 * BACK_OFF;
/// The sine of the angle within which a hit is square, and does not show which side is free.
const SQUARE_HIT: f64 = 0.1;
/// The robot may be touching a wall that seems this many standard deviations away.
const WALL_DEVIATIONS: f64 = 3.0;
/// In one goal, it plans again this often after being stopped beside such a wall, before it closes a link there.
const MOST_SNAGS: u32 = 3;

/// The goal fails after this many straight flights to or from the graph have been found blocked.
const MOST_BARRIERS: usize = 3;
/// What blocks such a flight is taken to be flat and this wide, m.
const BARRIER_WIDTH: f64 = 5.0;
/// What blocks a link twice is taken to be flat and this many robot radii wide, like a door or a cabinet.
const BLOCKAGE_WIDTH: f64 = 6.5;

/// With a standard deviation of over this, the robot checks its position up to this many times at one obstacle, m.
const UNSURE: f64 = 0.25;
const MOST_CHECKS: u32 = 3;
/// With one of over this it could miss any door, so it finds no way shut, m.
const TOO_UNSURE_TO_CLOSE: f64 = 0.5;

/// What to do next.
#[derive(Debug)]
pub enum Remedy {
    /// Go back to this point, and try again a little to the side.
    BackOff(Point),
    /// Go back through these points, and plan again.
    Retreat(Vec<Point>),
    PlanAgain,
    /// Wander for a moment, and plan again.
    Wander,
    GiveUp(Failure),
}

impl Remedy {
    /// Straight back along the course, to try the same line again.
    pub fn back_off(course: &mut Course, radius: f64) -> Remedy {
        Remedy::BackOff(course.retry(BACK_OFF * radius, Vector::zeros()))
    }

    /// Back along `edge` to the last node, if that may be flown.
    pub fn retreat(course: &Course, edge: Edge) -> Remedy {
        course
            .way_back(edge)
            .map_or(Remedy::PlanAgain, Remedy::Retreat)
    }
}

#[derive(Debug, Default)]
pub struct Recovery {
    pub least_wander_time: Seconds,
    /// Where the last retry on this course began.
    retried_at: Option<Point>,
    /// The side that it stepped to, until it has tried a second time there.
    first_side: Option<Vector>,
    snags: u32,
    /// Where the robot last checked its position because of a collision, and how often it has there.
    checked_at: Option<(Point, u32)>,
    /// By the goal's own clock.
    off_graph_since: Option<Seconds>,
    /// The names of the ways that were found blocked.
    blocked: Vec<String>,
    barriers: Vec<Surface>,
    /// What to report if there turns out to be no way round the last barrier.
    last_barrier: Option<Failure>,
}

impl Recovery {
    pub fn begin_course(&mut self) {
        self.retried_at = None;
    }

    pub fn barriers(&self) -> &[Surface] {
        &self.barriers
    }

    /// Planning has failed.
    pub fn no_journey(
        &mut self,
        clock: Seconds,
        error: JourneyError,
        context: &Context,
        outbox: &mut Outbox,
    ) -> Remedy {
        let barrier = self.last_barrier.clone();
        match error {
            JourneyError::OffGraph(message) => self.off_graph(
                clock,
                barrier.unwrap_or(ErrorCode::TooFar.because(message)),
                context,
            ),
            JourneyError::Plan(failure) if failure.error == ErrorCode::TooFar => {
                Remedy::GiveUp(barrier.unwrap_or(failure))
            }
            JourneyError::Plan(failure)
                if failure.error == ErrorCode::NoRoute && self.may_retry_links(context) =>
            {
                outbox.update_map(MapUpdate::ForgetBlockedLinks);
                Remedy::PlanAgain
            }
            JourneyError::Plan(failure) => Remedy::GiveUp(failure),
        }
    }

    /// A link on which an earlier goal only snagged may be the one way out, so no goal fails by it untried.
    fn may_retry_links(&self, context: &Context) -> bool {
        let mut closures = context.map.found_blocked();
        self.blocked.is_empty() && closures.any(|(closure, _)| matches!(closure, Closure::Link(..)))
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
    fn off_graph(&mut self, clock: Seconds, mut failure: Failure, context: &Context) -> Remedy {
        let allowed = context.config.goal.wander_time.max(self.least_wander_time);
        if clock - *self.off_graph_since.get_or_insert(clock) < allowed {
            return Remedy::Wander;
        }
        if allowed > 0.0 {
            failure.message += &format!(", even after wandering for {allowed} s");
        }
        Remedy::GiveUp(failure)
    }

    /// Whether the robot's own position may be to blame for the collision that it has just had.
    pub fn should_check_position(&mut self, context: &Context) -> bool {
        let position = context.state.position;
        let is_here = |(before, _): &(Point, u32)| {
            (before - position).norm() < SAME_OBSTACLE * context.limits.radius
        };
        let (place, checks) = self.checked_at.filter(is_here).unwrap_or((position, 0));
        self.checked_at = Some((place, checks + 1));
        checks == 0 || checks < MOST_CHECKS && context.localizer.deviation() > UNSURE
    }

    /// Whether anything has stopped the robot on this course.
    pub fn has_been_stopped(&self) -> bool {
        self.retried_at.is_some()
    }

    /// Whether the robot has already tried again at this place.
    pub fn has_retried(&self, context: &Context) -> bool {
        let reach = SAME_OBSTACLE * context.limits.radius;
        self.retried_at
            .is_some_and(|before| (before - context.state.position).norm() < reach)
    }

    pub fn ways_found_shut(&self) -> &[String] {
        &self.blocked
    }

    /// The robot, flying along the unit vector `forward`, has hit something in the direction `toward`.
    pub fn collided(
        &mut self,
        toward: Vector,
        forward: Vector,
        course: &mut Course,
        clock: Seconds,
        context: &Context,
        outbox: &mut Outbox,
    ) -> Remedy {
        let position = context.state.position;
        let radius = context.limits.radius;
        let has_retried = self.has_retried(context);
        let is_on_link = matches!(course.leg(), Leg::On(_));
        let free_side = (-tangential(toward, forward)).try_normalize(SQUARE_HIT);
        let may_try_again = has_retried && is_on_link && is_beside_wall(context);
        if let Some(first_side) = self.first_side.take().filter(|_| may_try_again) {
            return step_aside(free_side.unwrap_or(-first_side), course, radius);
        }
        if has_retried {
            if let Some(failure) = doubt(context.localizer.deviation(), context) {
                return Remedy::GiveUp(failure);
            }
            let hit = |width| obstacle(position, toward, radius, width);
            let Leg::On(edge) = course.leg() else {
                return self.give_up_leg(hit(BARRIER_WIDTH), course, clock, context);
            };
            outbox.update_map(MapUpdate::Obstacle(hit(BLOCKAGE_WIDTH * radius)));
            return self.give_up_way(edge, course, context, outbox);
        }
        self.retried_at = Some(position);
        let aside = free_side.unwrap_or(tangents(forward).0);
        self.first_side = Some(aside);
        step_aside(aside, course, radius)
    }

    /// Goes back, to look for another way onto the graph or off it.
    fn give_up_leg(
        &mut self,
        barrier: Surface,
        course: &Course,
        clock: Seconds,
        context: &Context,
    ) -> Remedy {
        let is_joining = course.leg() == Leg::Joining;
        let leg = if is_joining {
            "to the graph"
        } else {
            "from the graph to the goal"
        };
        let here = Place::Position(barrier.middle.into());
        let failure = ErrorCode::Blocked.because(format!("the way {leg} is blocked at {here}"));
        if self.barriers.len() < MOST_BARRIERS {
            self.barriers.push(barrier);
            self.last_barrier = Some(failure);
            Remedy::Retreat(Vec::from_iter(course.leg_start()))
        } else if is_joining {
            self.off_graph(clock, failure, context)
        } else {
            Remedy::GiveUp(failure)
        }
    }

    fn give_up_way(
        &mut self,
        edge: Edge,
        course: &Course,
        context: &Context,
        outbox: &mut Outbox,
    ) -> Remedy {
        // A shut door stops the robot's centre short of the pipe, so what its nose is on counts.
        let way = match course.follower().tag_ahead(context.limits.radius) {
            Leg::On(next) if edge.ahead == next.behind && matches!(next.way, Way::Pipe(_)) => {
                next.way
            }
            _ => edge.way,
        };
        // The obstacle that has been noted turns routes away, unless this is the only way.
        if matches!(way, Way::Link(_)) && is_beside_wall(context) && self.snags < MOST_SNAGS {
            self.snags += 1;
            return Remedy::retreat(course, edge);
        }
        self.close(way, course, context, outbox)
            .unwrap_or_else(|| Remedy::retreat(course, edge))
    }

    /// `way` has been found shut. Gives a remedy only if the goal is to be given up.
    pub fn close(
        &mut self,
        way: Way,
        course: &Course,
        context: &Context,
        outbox: &mut Outbox,
    ) -> Option<Remedy> {
        let name = course.map().describe(way);
        let time = context.config.goal.closure_time;
        outbox.update_map(MapUpdate::Blocked(Closure::of_way(course.map(), way)));
        outbox.notice(format!("{name} is blocked; closed for {time} s"));
        self.blocked.push(name);
        let count = self.blocked.len();
        let failure =
            ErrorCode::Blocked.because(format!("gave up after finding {count} ways blocked"));
        (count > context.config.goal.max_replans).then_some(Remedy::GiveUp(failure))
    }
}

/// Whether the robot may only have caught on a corner that the map has, which is no reason to close a link.
fn is_beside_wall(context: &Context) -> bool {
    let localizer = context.localizer;
    let reach = context.limits.radius + WALL_DEVIATIONS * localizer.deviation();
    !localizer
        .surfaces_near(context.state.position, reach)
        .is_empty()
}

/// Backs off, to try again toward the unit vector `aside`.
fn step_aside(aside: Vector, course: &mut Course, radius: f64) -> Remedy {
    // In a door, a whole step would take it to the other side of the frame.
    let spare = course.narrowest(BACK_OFF * radius) - radius;
    let step = spare.clamp(LEAST_SIDESTEP * radius, SIDESTEP * radius);
    Remedy::BackOff(course.retry(BACK_OFF * radius, aside * step))
}

/// Why a robot that has felt a way with this standard `deviation` cannot say that it is shut, if it cannot.
pub fn doubt(deviation: f64, context: &Context) -> Option<Failure> {
    let is_unsure = context.localizer.estimates_drift() && deviation > TOO_UNSURE_TO_CLOSE;
    is_unsure.then(|| context.too_unsure("the robot seems to be blocked"))
}
