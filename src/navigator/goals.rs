//! Starting and ending goals. Each that starts ends exactly once.

use super::{Event, Job, Mode, Navigator, course::Remainder, job::RouteJob, mission::Mission};
use crate::{
    failure::{Code, Failure},
    geometry::{Point, Seconds, is_sane},
    params::Params,
    planner::{Options, Place},
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct GoalId(u64);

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

impl Navigator {
    /// Replaces any running goal, unless this one is refused.
    pub fn start_goal(&mut self, now: Seconds, goal: Goal) -> Result<GoalId, Failure> {
        let is_positive = |value: f64| value > 0.0 && is_sane(value);
        if !is_positive(goal.tolerance) || !goal.timeout.is_none_or(is_positive) || !goal.final_yaw.is_none_or(is_sane)
        {
            return Err(Code::InvalidRequest
                .because("the tolerance and time-out must be above 0, and they and the final yaw finite"));
        }
        self.chart.planner()?.check(&goal.place, &goal.options)?;
        self.pose(now)?;
        if let Place::Position(position) = goal.place
            && !self.fences.allow(position.into(), position.into())
        {
            return Err(Code::NoRoute.because(format!("the goal {} is outside keep_in or inside keep_out", goal.place)));
        }
        self.end_goal(Err(Code::Preempted.because("a new goal replaced this one")));
        (self.ticket, self.may_refresh) = (self.ticket + 1, true);
        let id = GoalId(self.ticket);
        (self.mission, self.mode, self.upset) = (Some((id, Mission::new(goal, &self.params))), Mode::Navigate, None);
        Ok(id)
    }

    /// Ends the running goal, if any, for this reason.
    pub fn abandon_goal(&mut self, reason: Failure) {
        self.end_goal(Err(reason));
    }

    pub(super) fn request_route(&mut self, from: Point) {
        // The robot may have left the learned map since that was made. A newer one starts the goal over.
        if std::mem::take(&mut self.may_refresh) && self.request_map() {
            return;
        }
        let (Some((_, mission)), Ok(planner)) = (&self.mission, self.chart.planner()) else { return };
        self.ticket += 1;
        self.wanderer.restart();
        let job = RouteJob {
            ticket: self.ticket,
            planner: planner.clone(),
            from,
            goal: mission.goal.clone(),
            params: self.params.clone(),
        };
        self.jobs.push_back(Job::Route(job));
    }

    /// Ends the goal, if there is one, and leaves `hover`.
    pub(super) fn end_goal(&mut self, outcome: Result<(), Failure>) {
        if let Some((id, mission)) = self.mission.take() {
            self.mode = Mode::Hover;
            self.ticket += 1;
            self.events.extend([Event::Route(Vec::new()), Event::GoalEnded { id, outcome, replans: mission.replans }]);
        }
    }
}
