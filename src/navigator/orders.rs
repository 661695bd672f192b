//! Modes, goals and missions. An order that is refused changes nothing.

use super::{config::Config, parts::Navigator};
use crate::{
    base::failure::{ErrorCode, Failure},
    behavior::{Activity, GoToGoal, Goal, GoalId, Hover, MissionRun, Mode, Movement},
    mission::Mission,
    planner::Place,
};
use std::sync::Arc;

impl Navigator {
    /// Changes the mode, and ends any goal.
    pub fn set_mode(&mut self, mode: Mode) -> Result<(), Failure> {
        let next = mode.start()?;
        if mode == Mode::LOCALIZE {
            self.searchable_map()?;
        }
        self.check_fit_for(next.movement())?;
        self.end_goal(ErrorCode::Preempted.because(format!("the mode was set to {}", mode.name())));
        if mode != self.mode() {
            self.restart_behaviors();
            self.activity = next;
        } else if self.activity.interruption().is_some() {
            self.activity = Activity::Hover(Hover::new(self.activity.hold()));
        }
        self.direct_search();
        Ok(())
    }

    /// A goal at `place`, with the tolerance and the planning options that the parameters give.
    pub fn goal(&self, place: impl Into<Place>) -> Goal {
        Goal::new(place.into(), &self.config.options, &self.config.goal)
    }

    /// Plans and flies to `goal`, in place of any other. [`Event::GoalEnded`](crate::Event::GoalEnded) says how it went.
    pub fn start_goal(&mut self, goal: Goal) -> Result<GoalId, Failure> {
        // A new mark is on the map by the time that the route is planned.
        let is_mark = matches!(&goal.place, Place::Name(name) if self.mapper.has_mark(name));
        goal.check_numbers()?;
        if !is_mark {
            self.map.planner()?.check(&goal.place, &goal.options)?;
        }
        self.localizer.sample(self.now)?;
        self.check_fit_for(Movement::Routed)?;
        goal.check_within(&self.config.control.geofence)?;
        self.end_goal(ErrorCode::Preempted.because("a new goal replaced this one"));
        self.last_goal = self.last_goal.next();
        self.activity = Activity::Navigate(GoToGoal::new(
            self.last_goal,
            goal,
            self.config.goal,
            self.activity.hold(),
        ));
        Ok(self.last_goal)
    }

    /// Checks all of `mission`, and runs it in place of any goal or mission. [`Event::MissionEnded`](crate::Event::MissionEnded) says how it went.
    pub fn start_mission(&mut self, mission: Mission) -> Result<GoalId, Failure> {
        // A map that is being learned may be out of date, so its routes prove nothing.
        let pose = self
            .full_pose()
            .ok()
            .filter(|_| !self.mapper.has_additions());
        let robot = pose.map(|pose| pose.translation.vector.into());
        let is_mark = |name: &str| self.mapper.has_mark(name);
        self.config
            .check_mission(&mission, self.map.planner()?, robot, &is_mark)?;
        self.localizer.sample(self.now)?;
        self.check_fit_for(Movement::Routed)?;
        self.end_goal(ErrorCode::Preempted.because("a new mission replaced this one"));
        self.last_goal = self.last_goal.next();
        let usual_home = self.config.battery.home.clone();
        self.activity = Activity::Mission(MissionRun::new(self.last_goal, mission, usual_home));
        Ok(self.last_goal)
    }

    /// Has the robot hover in the middle of its mission, or go on with it.
    pub fn pause_mission(&mut self, is_paused: bool) -> Result<(), Failure> {
        let Activity::Mission(mission) = &mut self.activity else {
            return Err(ErrorCode::InvalidRequest.because("no mission is running"));
        };
        mission.set_paused(is_paused);
        Ok(())
    }

    /// Ends the goal or the mission, if one is running, and hovers.
    pub fn cancel_goal(&mut self) {
        self.end_goal(ErrorCode::Canceled.because("the goal was canceled"));
    }

    pub(crate) fn end_goal(&mut self, reason: Failure) {
        self.activity.end_goal(Err(reason), &mut self.outbox);
    }

    /// Takes the limits, the fences and the tolerances of `config`, in flight.
    pub(crate) fn reconfigure(&mut self, config: Config) {
        self.controller
            .reconfigure(config.control.clone(), config.limits);
        if let Some(flight) = self.activity.flight_mut() {
            flight.reconfigure(config.goal);
        }
        self.config = Arc::new(config);
    }
}
