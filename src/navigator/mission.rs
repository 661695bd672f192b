//! One goal, from its first plan to its end, with what to do when the way is blocked.

use super::{
    Event,
    chart::{Chart, closure_of},
    course::{Course, Edge, Ground, Remainder},
    job::Routed,
};
use crate::{
    failure::{Code, Failure},
    flight::{Collision, Handling, Senses, Setpoint},
    follower::Follower,
    geometry::{Point, Seconds, Vector, heading, tangents, unit, wrap},
    map::Way,
    params::Params,
    planner::{JourneyError, Options, Place},
    spelling::listed,
};
use std::{collections::VecDeque, sync::Arc};

/// How far to back off, and to step aside, in robot radii.
const BACK_OFF: f64 = 2.0;
const SIDESTEP: f64 = 1.0;
/// While the graph is out of reach, plan again this often.
const LOST_RETRY: Seconds = 4.0;
/// A way with less room to spare than this is tight, m.
const TIGHT: f64 = 0.02;
const YAW_TOLERANCE: f64 = 0.05;

#[derive(Clone, Debug)]
pub struct Goal {
    /// A position is in the map's frame.
    pub place: Place,
    pub options: Options,
    pub final_yaw: Option<f64>,
    pub tolerance: f64,
    pub timeout: Option<Seconds>,
}

impl Goal {
    pub fn new(place: Place, params: &Params) -> Goal {
        Goal { place, options: params.options(), final_yaw: None, tolerance: params.goal_tolerance, timeout: None }
    }
}

#[derive(Clone, Debug, Default)]
pub struct Feedback {
    pub left: Remainder,
    pub region: String,
    pub replans: u32,
}

/// What the mission asks of the navigator on one tick.
pub enum Intent {
    Fly(Setpoint),
    /// Plan from where the robot is. Until the answer comes, it is to hold still.
    Plan,
    Hold,
    Wander,
    /// With the point to hover at, if it arrived.
    End(Result<Point, Failure>),
}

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
    course: Option<Course>,
    /// The mission's own clock, which stands still while the robot may not move.
    clock: Seconds,
    /// When the phase began, or the robot last got further in it, and how far that was.
    advanced: (Seconds, f64),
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
            advanced: (0.0, 0.0),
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
        (self.phase, self.advanced, self.is_new_phase) = (phase, (self.clock, f64::NEG_INFINITY), true);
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
            Err(JourneyError::Plan(error)) => self.fail(error.into()),
        }
    }

    /// After a change of map or closures. Closed ahead: plan again. Underfoot: back out. Behind: carry on.
    pub fn check_course(&mut self, chart: &Chart) {
        let (Some(course), Ok(planner), Phase::Flying | Phase::BackingOff(_)) =
            (&self.course, chart.planner(), &self.phase)
        else {
            return;
        };
        let options = &self.goal.options;
        if !std::ptr::eq(planner.map(), course.map()) {
            self.enter(Phase::Unplanned);
        } else if let Ground::On(edge) = course.follower.tag_ahead(0.0)
            && !planner.allows(&[edge.behind, edge.ahead], options)
            && planner.allows(&[edge.behind; 2], options)
        {
            self.retreat(edge);
        } else if !course.is_open(planner, options) {
            self.enter(Phase::Unplanned);
        }
    }

    fn retreat(&mut self, edge: Edge) {
        let Some(course) = &self.course else { return };
        let map = course.map();
        // Past the middle of a one-way pipe, there is no going back.
        if map.pipe(edge.behind).is_some_and(|pipe| pipe.one_way) {
            return self.enter(Phase::Unplanned);
        }
        let back =
            Follower::along(self.handling, self.params.corner_cut, course.follower.here(), course.way_back(edge));
        self.enter(Phase::Retreating(back));
    }

    fn get_lost(&mut self, mut failure: Failure) {
        let (lost_for, allowed) = (self.clock - *self.lost_since.get_or_insert(self.clock), self.params.wander_time);
        if lost_for < allowed {
            return self.enter(Phase::Lost);
        } else if allowed > 0.0 {
            failure.message += &format!(", even after wandering for {allowed} s");
        }
        self.fail(failure);
    }

    /// Whether the robot has got no further for longer than any turn or slow link could explain.
    fn is_stuck(&mut self, progress: f64) -> bool {
        if progress > self.advanced.1 + 0.01 {
            self.advanced = (self.clock, progress);
        }
        self.clock - self.advanced.0 > 5.0 + 4.0 * self.params.response_time + 4.0 / self.params.max_yaw_rate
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
            Phase::Lost if self.clock - self.advanced.0 < LOST_RETRY + self.params.wander_trim_timeout.min(3.0) => {
                return Intent::Wander;
            }
            Phase::Unplanned | Phase::Lost => {
                self.enter(Phase::Planning);
                return Intent::Plan;
            }
            &mut Phase::Turning(goal) => {
                let wanted = self.goal.final_yaw.filter(|_| self.handling.can_turn).unwrap_or(senses.yaw);
                let error = wrap(wanted - senses.yaw).abs();
                if error < YAW_TOLERANCE && self.gap(senses, goal) <= self.goal.tolerance {
                    return Intent::End(Ok(goal));
                } else if self.is_stuck(-error) {
                    self.fail(Code::Blocked.because("the robot could not turn to the final yaw at the goal"));
                }
                return Intent::Fly(self.handling.hold(senses, goal, wanted));
            }
            &mut Phase::BackingOff(target) => {
                let gap = (target - senses.position).norm();
                if gap < 0.4 * self.params.robot_radius || senses.collision.is_some() || self.is_stuck(-gap) {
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
                    || self.is_stuck(progress)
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
        if self.params.face_travel && !setpoint.may_reverse && setpoint.velocity.xy().norm() > 0.2 * self.handling.speed
            || !self.handling.can_strafe
        {
            self.yaw = Some(if self.handling.can_strafe { heading(setpoint.velocity) } else { senses.yaw });
        }
        // Going back, it is still on the link whose limit held on the way out.
        let underfoot = self.course.as_ref().and_then(|course| course.follower.ahead().next());
        let velocity =
            setpoint.velocity.cap_magnitude(underfoot.map_or(f64::INFINITY, |(waypoint, _)| waypoint.max_speed));
        Intent::Fly(Setpoint {
            velocity,
            yaw: Some(yaw),
            is_new_leg: std::mem::take(&mut self.is_new_phase),
            ..setpoint
        })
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
        // On a way that only just fits, as a learned one does, touching is no news. Being stopped is.
        let fits = |ahead| {
            if let Ground::On(edge) = course.follower.tag_ahead(ahead) {
                course.map().rules(edge.way).max_radius
            } else {
                f64::INFINITY
            }
        };
        let is_tight = fits(0.0).min(fits(self.params.robot_radius)) < self.params.robot_radius + TIGHT;
        if let Some(goal) = goal {
            // Well inside the tolerance if it can, so that noise does not leave it outside.
            let is_settling = progress == 0.0 || self.clock - self.advanced.0 > 1.0 || senses.collision.is_some();
            let near = self.goal.tolerance * if is_settling { 1.0 } else { 0.5 };
            if self.gap(senses, goal) <= near && senses.velocity.norm() < 0.15_f64.max(self.goal.tolerance) {
                self.enter(Phase::Turning(goal));
                return None;
            }
        }
        let to_goal = goal.map_or(0.0, |goal| self.gap(senses, goal).min(1.0));
        let forward = unit(setpoint.velocity).unwrap_or_else(Vector::x);
        let stuck = self.is_stuck(progress - to_goal).then_some(Collision { direction: forward, is_stall: true });
        let is_expected = |collision: &Collision| is_tight && !collision.is_stall;
        let Some(collision) =
            senses.collision.filter(|collision| !self.is_new_phase && !is_expected(collision)).or(stuck)
        else {
            return Some(setpoint);
        };
        let radius = self.params.robot_radius;
        if self.retried_at.is_some_and(|before| (before - senses.position).norm() < 2.0 * BACK_OFF * radius) {
            self.give_up_way(senses, chart, events);
        } else {
            // Away from what was hit, or to the left if it was hit squarely.
            let aside = (forward * collision.direction.dot(&forward) - collision.direction)
                .try_normalize(0.1)
                .unwrap_or(tangents(forward).0);
            let target = self.course.as_mut()?.follower.retry(BACK_OFF * radius, aside * SIDESTEP * radius);
            self.retried_at = Some(senses.position);
            self.enter(Phase::BackingOff(target));
        }
        None
    }

    fn give_up_way(&mut self, senses: &Senses, chart: &mut Chart, events: &mut VecDeque<Event>) {
        let Some(course) = &self.course else { return };
        let here = Place::Position(senses.position.into());
        // What the robot's nose is on: a shut door stops its centre short of the pipe.
        let [underfoot, nose] = [0.0, self.params.robot_radius].map(|ahead| course.follower.tag_ahead(ahead));
        let (edge, way) = match (underfoot, nose) {
            (Ground::On(edge), Ground::On(next)) if edge.ahead == next.behind && matches!(next.way, Way::Pipe(_)) => {
                (edge, next.way)
            }
            (Ground::On(edge), _) => (edge, edge.way),
            (Ground::Joining, _) => {
                return self.get_lost(Code::Blocked.because(format!("the way to the graph is blocked at {here}")));
            }
            (Ground::Leaving, _) => {
                return self
                    .fail(Code::Blocked.because(format!("the way from the graph to the goal is blocked at {here}")));
            }
        };
        let name = course.map().describe(way);
        chart.close_until(closure_of(course.map(), way), senses.now + self.params.closure_time);
        events.push_back(Event::Notice(format!("{name} is blocked; closed for {} s", self.params.closure_time)));
        self.shut.push(name);
        if self.shut.len() as u64 > self.params.max_replans {
            self.fail(Code::Blocked.because(format!("gave up after finding {} ways blocked", self.shut.len())));
        } else {
            self.retreat(edge);
        }
    }
}
