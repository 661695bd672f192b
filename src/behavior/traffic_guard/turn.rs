//! The robot's turn among the others: its ticket for the present goal, and how long it has got no nearer to that.

use crate::{
    base::geometry::{Point, Seconds},
    behavior::{context::Context, route::Course},
    control::ProgressChecker,
    peers::Rank,
};

/// A goal that has moved by more than this is a new one, m.
const SAME_GOAL: f64 = 0.3;
/// Getting this much nearer to it is progress, m.
const PROGRESS: f64 = 0.5;
/// A robot that has had no route for this long has done something else meanwhile, so its next goal is a new one, s.
const BREAK: Seconds = 3.0;

#[derive(Debug, Default)]
pub struct Turn {
    goal: Option<Point>,
    ticket: u32,
    /// When the robot last had a route.
    last_time: Seconds,
    progress: ProgressChecker,
}

impl Turn {
    /// The rank of a robot that is flying `course`. A new goal draws a ticket after all those that it has heard.
    pub fn rank(&mut self, course: &Course, low_charge: Option<f64>, context: &Context) -> Rank {
        let is_same = |goal: Point| (goal - course.goal()).norm() < SAME_GOAL;
        let now = context.state.now;
        let has_had_break = now - std::mem::replace(&mut self.last_time, now) > BREAK;
        if has_had_break || !self.goal.is_some_and(is_same) {
            let claims = context.peers.all().iter().flat_map(|peer| peer.claims());
            let tickets = claims.map(|claim| claim.rank.ticket());
            *self = Turn {
                goal: Some(course.goal()),
                ticket: tickets.fold(self.ticket, u32::max).saturating_add(1),
                last_time: now,
                progress: ProgressChecker::default(),
            };
        }
        let left = course.remainder().distance;
        self.progress.update(now, left, PROGRESS);
        Rank::new(low_charge, self.ticket, &context.config.robot_name)
    }

    pub fn time_without_progress(&self, now: Seconds) -> Seconds {
        self.progress.time_without_progress(now)
    }

    /// A wait in a queue is no lack of progress.
    pub fn excuse_delay(&mut self) {
        self.progress = ProgressChecker::default();
    }

    /// The next goal is a new one, wherever it is.
    pub fn end(&mut self) {
        self.goal = None;
        self.progress = ProgressChecker::default();
    }
}
