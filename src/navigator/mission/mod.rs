//! One goal, from its first plan to its end.

mod recovery;

use super::{
    Event, Goal,
    chart::{Chart, explain},
    course::{Course, Ground},
    goals::Feedback,
    job::Routed,
    piloting::Intent,
};
use crate::{
    failure::{Code, Failure},
    flight::{Collision, Handling, Patience, Senses, Setpoint},
    follower::Follower,
    geometry::{Point, Seconds, Vector, heading, unit, wrap},
    params::Params,
    planner::JourneyError,
    spelling::listed,
};
use std::{collections::VecDeque, sync::Arc};

/// While the graph is out of reach, plan again this often.
const LOST_RETRY: Seconds = 4.0;
/// A way with less room to spare than this is tight, m.
const TIGHT: f64 = 0.02;
const YAW_TOLERANCE: f64 = 0.05;

#[derive(Debug)]
enum Phase {
    Unplanned,
    Planning,
    Flying,
    /// To this point, before trying again a little to the side.
    BackingOff(Point),
    /// Back the way it came, before planning again.
    Retreating(Follower<()>),
    /// Wandering until the graph is in reach.
    Lost,
    /// Turning to the final yaw at the goal.
    Turning(Point),
    Failed(Failure),
}

#[derive(Debug)]
pub struct Mission {
    pub goal: Goal,
    params: Arc<Params>,
    handling: Handling,
    phase: Phase,
    pub course: Option<Course>,
    /// The mission's own clock, which stands still while the robot may not move.
    clock: Seconds,
    /// With the progress of this phase.
    patience: Patience,
    is_new_phase: bool,
    yaw: Option<f64>,
    /// Where the last retry on this course began.
    retried_at: Option<Point>,
    lost_since: Option<Seconds>,
    has_flown: bool,
    pub replans: u32,
    /// What was found blocked, by name.
    shut: Vec<String>,
}

impl Mission {
    pub fn new(goal: Goal, params: &Arc<Params>) -> Mission {
        Mission {
            goal,
            params: params.clone(),
            handling: Handling::new(params),
            phase: Phase::Unplanned,
            course: None,
            clock: 0.0,
            patience: Patience::new(0.0),
            is_new_phase: true,
            yaw: None,
            retried_at: None,
            lost_since: None,
            has_flown: false,
            replans: 0,
            shut: Vec::new(),
        }
    }

    fn enter(&mut self, phase: Phase) {
        (self.phase, self.patience, self.is_new_phase) = (phase, Patience::new(self.clock), true);
    }

    fn fail(&mut self, mut failure: Failure) {
        if !self.shut.is_empty() {
            failure.message += &format!("; found shut on the way: {}", listed(&self.shut));
        }
        self.enter(Phase::Failed(failure));
    }

    pub fn feedback(&self) -> Option<Feedback> {
        let course = self.course.as_ref()?;
        Some(Feedback { left: course.remainder(), region: course.region().to_owned(), replans: self.replans })
    }

    /// Plans again from wherever the robot is next, as after a pilot has flown it.
    pub fn start_over(&mut self) {
        if !matches!(self.phase, Phase::Failed(_)) {
            self.enter(Phase::Unplanned);
        }
    }

    pub fn take_route(&mut self, routed: Routed, chart: &Chart, events: &mut VecDeque<Event>) {
        if !matches!(self.phase, Phase::Planning) {
            return;
        }
        match routed {
            Ok((course, line)) => {
                self.replans += u32::from(std::mem::replace(&mut self.has_flown, true));
                (self.course, self.retried_at) = (Some(course), None);
                events.push_back(Event::Route(line));
                self.enter(Phase::Flying);
                // The chart may have changed while this was being planned.
                self.check_course(chart);
            }
            Err(JourneyError::OffGraph(message)) => self.get_lost(Code::TooFar.because(message)),
            Err(JourneyError::Plan(error)) => self.fail(explain(error, &self.params)),
        }
    }

    /// Whether the robot has got no further for longer than any turn or slow link could explain.
    fn is_stuck(&mut self, distance: f64) -> bool {
        self.patience.waited(self.clock, distance, 0.01)
            > 5.0 + 4.0 * self.params.response_time + 4.0 / self.params.max_yaw_rate
    }

    pub fn step(&mut self, senses: &Senses, dt: Seconds, chart: &mut Chart, events: &mut VecDeque<Event>) -> Intent {
        self.clock += dt;
        if let Some(timeout) = self.goal.timeout.filter(|&timeout| self.clock > timeout) {
            self.fail(Code::Timeout.because(format!("the goal was not reached within {timeout} s")));
        }
        let yaw = *self.yaw.get_or_insert(senses.yaw);
        let setpoint = match &mut self.phase {
            Phase::Failed(failure) => return Intent::End(Err(failure.clone())),
            Phase::Planning => return Intent::Hold,
            Phase::Lost if self.clock - self.patience.since < LOST_RETRY + self.params.wander_trim_timeout.min(3.0) => {
                return Intent::Wander;
            }
            Phase::Unplanned | Phase::Lost => {
                self.enter(Phase::Planning);
                return Intent::Plan;
            }
            &mut Phase::Turning(goal) => return self.turn(senses, goal),
            &mut Phase::BackingOff(target) => {
                let gap = (target - senses.position).norm();
                if gap < 0.4 * self.params.robot_radius || senses.collision.is_some() || self.is_stuck(gap) {
                    self.enter(Phase::Flying);
                    return Intent::Fly(Setpoint::default());
                }
                self.handling.approach(senses, target)
            }
            Phase::Retreating(back) => {
                let (setpoint, progress, gap) =
                    (back.step(senses), back.progress(), (back.end() - senses.position).norm());
                if gap < self.params.goal_tolerance
                    || senses.collision.is_some() && !self.is_new_phase
                    || self.is_stuck(-progress)
                {
                    self.enter(Phase::Unplanned);
                }
                Setpoint { may_reverse: true, ..setpoint }
            }
            Phase::Flying => match self.fly(senses, chart, events) {
                Some(setpoint) => setpoint,
                None => return Intent::Fly(Setpoint::default()),
            },
        };
        Intent::Fly(self.complete(setpoint, senses, yaw))
    }

    /// `setpoint` with the yaw to hold, and within the speed limit underfoot.
    fn complete(&mut self, setpoint: Setpoint, senses: &Senses, yaw: f64) -> Setpoint {
        let is_travelling = !setpoint.may_reverse && setpoint.velocity.xy().norm() > 0.2 * self.handling.speed;
        if !self.handling.can_strafe {
            self.yaw = Some(senses.yaw);
        } else if self.params.face_travel && is_travelling {
            self.yaw = Some(heading(setpoint.velocity));
        }
        // Going back, it is still on the link whose limit held on the way out.
        let underfoot = self.course.as_ref().and_then(|course| course.follower.ahead().next());
        let limit = underfoot.map_or(f64::INFINITY, |(waypoint, _)| waypoint.max_speed);
        let is_new_leg = std::mem::take(&mut self.is_new_phase);
        Setpoint { velocity: setpoint.velocity.cap_magnitude(limit), yaw: Some(yaw), is_new_leg, ..setpoint }
    }

    fn turn(&mut self, senses: &Senses, goal: Point) -> Intent {
        let wanted = self.goal.final_yaw.filter(|_| self.handling.can_turn).unwrap_or(senses.yaw);
        let error = wrap(wanted - senses.yaw).abs();
        if error < YAW_TOLERANCE && self.gap(senses, goal) <= self.goal.tolerance {
            return Intent::End(Ok(goal));
        } else if self.is_stuck(error) {
            self.fail(Code::Blocked.because("the robot could not turn to the final yaw at the goal"));
        }
        Intent::Fly(self.handling.hold(senses, goal, wanted))
    }

    /// The distance to `point` along the axes that the vehicle has.
    fn gap(&self, senses: &Senses, point: Point) -> f64 {
        let offset = point - senses.position;
        if self.handling.can_climb { offset.norm() } else { offset.xy().norm() }
    }

    /// None when the phase has changed.
    fn fly(&mut self, senses: &Senses, chart: &mut Chart, events: &mut VecDeque<Event>) -> Option<Setpoint> {
        let course = self.course.as_mut()?;
        let (setpoint, progress, goal) = (course.step(senses), course.follower.progress(), course.goal());
        self.lost_since = self.lost_since.filter(|_| course.follower.tag_ahead(0.0) == Ground::Joining);
        // On a way that only just fits, as a learned one does, touching is no news. Being stopped is.
        let is_tight = course.narrowest(self.params.robot_radius) < self.params.robot_radius + TIGHT;
        if let Some(goal) = goal {
            // Well inside the tolerance if it can, so that noise does not leave it outside.
            let is_settling = progress == 0.0 || self.clock - self.patience.since > 1.0 || senses.collision.is_some();
            let near = self.goal.tolerance * if is_settling { 1.0 } else { 0.5 };
            if self.gap(senses, goal) <= near && senses.velocity.norm() < 0.15_f64.max(self.goal.tolerance) {
                self.enter(Phase::Turning(goal));
                return None;
            }
        }
        let to_goal = goal.map_or(0.0, |goal| self.gap(senses, goal).min(1.0));
        let forward = unit(setpoint.velocity).unwrap_or_else(Vector::x);
        let stuck = self.is_stuck(to_goal - progress).then_some(Collision { direction: forward, is_stall: true });
        let is_expected = |collision: &Collision| is_tight && !collision.is_stall;
        match senses.collision.filter(|collision| !self.is_new_phase && !is_expected(collision)).or(stuck) {
            None => return Some(setpoint),
            Some(_) if self.has_retried(senses) => self.give_up_way(senses, chart, events),
            Some(collision) => self.retry(senses, collision, forward),
        }
        None
    }
}
