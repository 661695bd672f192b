//! Runs the one behaviour, under three guards that take over when they must: for the building, the battery and other robots.

use super::{
    activity::Activity,
    battery_guard::{BatteryGuard, BatteryVerdict, GuardedTask},
    calibrate::Calibration,
    context::{BehaviorConfig, Context},
    explore::Explore,
    interface::{Action, Movement, RouteInFlight},
    localize::check_can_localize,
    mission::{MissionFeedback, MissionRun},
    mode::Mode,
    navigate::Navigate,
    outbox::{Event, Outbox},
    route::{Feedback, Goal, GoalId},
    shelter_guard::{ShelterGuard, ShelterVerdict},
    station_keeper::StationKeeper,
    traffic_guard::{TrafficGuard, TrafficTask, TrafficVerdict, keep_apart},
    wander::steer,
};
use crate::{
    base::{
        failure::{ErrorCode, Failure, invalid},
        geometry::Bounds,
    },
    mission::Mission,
    peers::Intent,
    vehicle::Setpoint,
    wanderer::Wanderer,
};

#[derive(Debug)]
pub struct Supervisor {
    activity: Activity,
    /// Why the robot was stopped in `hover`, if nobody asked for that.
    interruption: Option<Failure>,
    last_goal: GoalId,
    battery: BatteryGuard,
    shelter: ShelterGuard,
    traffic: TrafficGuard,
    station: StationKeeper,
    /// The robot is to wait for its caller, whatever it was doing.
    is_held_still: bool,
    /// What these three have learned outlasts their modes.
    wanderer: Wanderer,
    last_exploration: Option<Box<Explore>>,
    calibration: Option<Calibration>,
}

impl Supervisor {
    pub fn new(mode: Mode, config: &BehaviorConfig) -> Supervisor {
        Supervisor {
            activity: mode.start().unwrap_or(Activity::Idle(Box::default())),
            interruption: None,
            last_goal: GoalId::default(),
            battery: BatteryGuard::default(),
            shelter: ShelterGuard::default(),
            traffic: TrafficGuard::default(),
            station: StationKeeper::default(),
            is_held_still: false,
            wanderer: Wanderer::new(config.wander),
            last_exploration: None,
            calibration: None,
        }
    }

    pub fn mode(&self) -> Mode {
        Mode::of(&self.activity)
    }

    /// Of the behaviour, or of the trip home.
    pub fn movement(&self) -> Movement {
        match self.battery.trip() {
            Some(_) => Movement::Routed,
            None => self.activity.behavior().movement(),
        }
    }

    pub fn interruption(&self) -> Option<&Failure> {
        self.interruption.as_ref()
    }

    pub fn wanderer(&self) -> &Wanderer {
        &self.wanderer
    }

    pub fn battery(&self) -> &BatteryGuard {
        &self.battery
    }

    pub fn battery_mut(&mut self) -> &mut BatteryGuard {
        &mut self.battery
    }

    pub fn calibration(&self) -> Option<&Calibration> {
        self.calibration.as_ref()
    }

    /// The one under way, or else the last.
    pub fn exploration(&self) -> Option<&Explore> {
        match &self.activity {
            Activity::Explore(explore) => Some(explore),
            _ => self.last_exploration.as_deref(),
        }
    }

    /// None unless a route is being flown.
    pub fn feedback(&self) -> Option<Feedback> {
        self.route().map(RouteInFlight::feedback)
    }

    fn route(&self) -> Option<RouteInFlight<'_>> {
        route_of(&self.activity, &self.battery)
    }

    /// What the other robots are to know.
    pub fn intent(&self) -> &Intent {
        self.traffic.intent()
    }

    pub fn mission_feedback(&self) -> Option<MissionFeedback> {
        let Activity::Mission(mission) = &self.activity else {
            return None;
        };
        let mut feedback = mission.feedback();
        feedback.distance_left = self.feedback().map_or(0.0, |flight| flight.left.distance);
        if let Some((state, home)) = self.battery.trip() {
            feedback.state = state;
            feedback.place = home.to_string();
        }
        Some(feedback)
    }

    /// The boxes that keep a roaming robot in its building, and a number that rises whenever they change.
    pub fn shelter_fences(&self) -> Vec<Bounds> {
        self.shelter.fences()
    }

    pub fn shelter_version(&self) -> u64 {
        self.shelter.fence_version()
    }

    /// Setting the mode that is running leaves it running.
    pub fn set_mode(&mut self, mode: Mode, outbox: &mut Outbox) -> Result<(), Failure> {
        let mut next = mode.start()?;
        self.interruption = None;
        self.battery.note_order(outbox);
        if mode == self.mode() {
            return Ok(());
        }
        if mode == Mode::EXPLORE
            && let Some(explore) = self.last_exploration.take()
        {
            next = Activity::Explore(explore);
        }
        if matches!(mode, Mode::IDLE | Mode::LOCALIZE) {
            self.battery.end_trip(outbox);
        }
        let cause = format!("the mode was set to {}", mode.name());
        self.replace(next, Err(ErrorCode::Preempted.because(cause)), outbox);
        self.activity.behavior_mut().restart();
        Ok(())
    }

    pub fn start_goal(&mut self, goal: Goal, outbox: &mut Outbox) -> GoalId {
        self.last_goal = self.last_goal.next();
        let next = Activity::Navigate(Box::new(Navigate::new(self.last_goal, goal)));
        self.start(next, "a new goal replaced this one", outbox)
    }

    pub fn start_mission(&mut self, mission: Mission, outbox: &mut Outbox) -> GoalId {
        self.last_goal = self.last_goal.next();
        self.battery.set_mission_home(mission.home().cloned());
        let next = Activity::Mission(Box::new(MissionRun::new(self.last_goal, mission)));
        self.start(next, "a new mission replaced this one", outbox)
    }

    fn start(&mut self, next: Activity, cause: &str, outbox: &mut Outbox) -> GoalId {
        self.battery.note_order(outbox);
        self.replace(next, Err(ErrorCode::Preempted.because(cause)), outbox);
        self.last_goal
    }

    pub fn pause_mission(&mut self, is_paused: bool) -> Result<(), Failure> {
        let Activity::Mission(mission) = &mut self.activity else {
            return Err(invalid("no mission is running"));
        };
        mission.set_paused(is_paused);
        Ok(())
    }

    /// Ends the goal or the mission, if one is running, and hovers.
    pub fn end_goal(&mut self, reason: Failure, outbox: &mut Outbox) {
        if self.has_goal() {
            self.hover(Err(reason), outbox);
        }
    }

    fn has_goal(&self) -> bool {
        matches!(self.mode(), Mode::NAVIGATE | Mode::MISSION)
    }

    /// Hovers until told otherwise, and says why.
    pub fn interrupt(&mut self, failure: Failure, outbox: &mut Outbox) {
        if self.mode() == Mode::IDLE {
            return;
        }
        if self
            .interruption
            .as_ref()
            .is_none_or(|last| last.error != failure.error)
        {
            outbox.notice(format!("{failure}; hovering"));
        }
        self.hover(Err(failure.clone()), outbox);
        self.interruption = Some(failure);
    }

    /// Ends the behaviour with this outcome.
    pub fn hover(&mut self, outcome: Result<(), Failure>, outbox: &mut Outbox) {
        self.replace(Activity::Hover(Box::default()), outcome, outbox);
    }

    fn replace(&mut self, next: Activity, outcome: Result<(), Failure>, outbox: &mut Outbox) {
        let mut last = std::mem::replace(&mut self.activity, next);
        if last.behavior().route().is_some() && self.battery.trip().is_none() {
            outbox.report(Event::Route(Vec::new()));
        }
        last.behavior_mut().end(&outcome, outbox);
        self.traffic.begin_task();
        self.interruption = None;
        match last {
            Activity::Explore(explore) => self.last_exploration = Some(explore),
            Activity::Calibrate(calibrate) => {
                self.calibration = calibrate.result.or(self.calibration.take())
            }
            _ => {}
        }
    }

    /// The robot may be somewhere else on the next tick.
    pub fn restart(&mut self) {
        self.traffic.restart();
        self.restart_task();
    }

    fn restart_task(&mut self) {
        self.activity.behavior_mut().restart();
        self.battery.restart();
        self.shelter.restart();
        self.station.release();
        self.wanderer.restart();
    }

    /// The robot could not move at all, so what it has just failed at says nothing of the space.
    pub fn excuse_failures(&mut self) {
        if let Some(explore) = self.exploring() {
            explore.excuse_failures();
        }
    }

    /// The exploring that is under way, as a mode or as a step of a mission.
    fn exploring(&mut self) -> Option<&mut Explore> {
        match &mut self.activity {
            Activity::Explore(explore) => Some(explore),
            Activity::Mission(mission) => mission.exploration(),
            _ => None,
        }
    }

    /// The robot has been told where it is. That moves it on the map, and must not move it in the world.
    pub fn note_placed(&mut self) {
        self.station.release();
        self.shelter.forget();
    }

    /// Another map has been loaded.
    pub fn forget_map(&mut self, outbox: &mut Outbox) {
        if let Some(explore) = self.exploring() {
            outbox.jobs.discard(std::mem::take(explore));
        }
        outbox.jobs.discard(self.last_exploration.take());
        if self.mode() != Mode::MISSION {
            self.battery.set_mission_home(None);
        }
    }

    pub fn hold_still(&mut self, is_held: bool) {
        self.is_held_still = is_held;
    }

    pub fn step(&mut self, context: &Context, outbox: &mut Outbox) -> Setpoint {
        let action = self.choose_action(context, outbox);
        let setpoint = self.carry_out(action, context, outbox);
        if context.peers.all().is_empty() || !context.is_placed() {
            return setpoint;
        }
        keep_apart(setpoint, context)
    }

    fn carry_out(&mut self, action: Action, context: &Context, outbox: &mut Outbox) -> Setpoint {
        if !matches!(action, Action::Wander) {
            self.wanderer.restart();
        }
        match action {
            Action::Fly(setpoint) => self.leave_station(setpoint),
            Action::Wander => match steer(&mut self.wanderer, context) {
                Some(setpoint) => self.leave_station(setpoint),
                None => self.station.hold(context),
            },
            Action::Hold => self.station.hold(context),
            Action::HoldAt { position, yaw } => self.station.hold_at(position, yaw, context),
            Action::KeepStation => self.station.keep(context),
            Action::End(Err(failure)) if !self.has_goal() => {
                self.interrupt(failure, outbox);
                self.station.hold(context)
            }
            Action::End(outcome) => {
                self.hover(outcome, outbox);
                self.station.hold(context)
            }
        }
    }

    fn leave_station(&mut self, setpoint: Setpoint) -> Setpoint {
        self.station.release();
        setpoint
    }

    fn choose_action(&mut self, context: &Context, outbox: &mut Outbox) -> Action {
        if self.is_held_still {
            // What was under way would take the pause for a lack of progress.
            if self.station.is_released() || self.station.is_touching() {
                self.restart();
            }
            return Action::Hold;
        }
        if let Some(action) = self.guard_shelter(context, outbox) {
            return action;
        }
        // A trip home may begin while the robot gives way, and then gives way as any flight does.
        let is_on_trip = self.battery.trip().is_some();
        if !is_on_trip && let Some(action) = self.guard_battery(context, outbox) {
            return action;
        }
        let obstruction = match self.guard_traffic(context, outbox) {
            TrafficVerdict::Act(action) => return action,
            TrafficVerdict::GiveUp(failure) => Some(failure),
            TrafficVerdict::Restart => {
                self.restart_task();
                None
            }
            TrafficVerdict::CarryOn => None,
        };
        let context = &Context {
            obstruction: obstruction.as_ref(),
            ..*context
        };
        if is_on_trip && let Some(action) = self.guard_battery(context, outbox) {
            return action;
        }
        self.activity.behavior_mut().step(context, outbox)
    }

    fn guard_traffic(&mut self, context: &Context, outbox: &mut Outbox) -> TrafficVerdict {
        if context.config.robot_name.is_empty() {
            return TrafficVerdict::CarryOn;
        }
        let is_paused = matches!(&self.activity, Activity::Mission(mission) if mission.is_paused())
            && self.battery.trip().is_none();
        let route = route_of(&self.activity, &self.battery).filter(|_| !is_paused);
        let task = TrafficTask {
            movement: self.movement(),
            course: route.map(|route| route.course),
            low_charge: self.battery.low_charge(&context.config.battery),
            is_fixed: self.battery.is_docked() || self.mode() == Mode::CALIBRATE,
            is_staying: match self.battery.trip() {
                Some(_) => self.battery.is_docked(),
                None => self.activity.behavior().is_staying(),
            },
        };
        self.traffic.step(&task, context, outbox)
    }

    /// None if the guard leaves the robot to what is below it.
    fn guard_shelter(&mut self, context: &Context, outbox: &mut Outbox) -> Option<Action> {
        match self
            .shelter
            .step(self.movement().is_roaming(), context, outbox)
        {
            ShelterVerdict::CarryOn => return None,
            ShelterVerdict::Act(action) => return Some(action),
            ShelterVerdict::Sheltered => {}
            ShelterVerdict::Returned(left_at) => {
                if let Some(explore) = self.exploring() {
                    explore.abandon_since(left_at, context);
                }
            }
        }
        self.activity.behavior_mut().restart();
        None
    }

    /// The same.
    fn guard_battery(&mut self, context: &Context, outbox: &mut Outbox) -> Option<Action> {
        let behavior = self.activity.behavior();
        let goal = match &self.activity {
            Activity::Navigate(navigate) => Some(navigate.place()),
            _ => None,
        };
        let task = GuardedTask {
            movement: behavior.movement(),
            route: behavior.route(),
            goal,
        };
        let was_guarding = self.battery.trip().is_some();
        let verdict = self.battery.step(task, context, outbox);
        if was_guarding && self.battery.trip().is_none() {
            self.activity.behavior_mut().restart();
        }
        match verdict {
            BatteryVerdict::CarryOn => return None,
            BatteryVerdict::Act(action) => return Some(action),
            BatteryVerdict::Arrived(charge) => {
                if let Activity::Mission(mission) = &mut self.activity {
                    mission.note_recharge(charge);
                }
            }
            BatteryVerdict::Charged => {
                if let Err(failure) = self.activity.behavior_mut().go_on_after_charging(context) {
                    return Some(Action::End(Err(failure)));
                }
            }
            BatteryVerdict::Failed(failure) => self.interrupt(failure, outbox),
            BatteryVerdict::Localize => {
                if check_can_localize(context.map, context.localizer, context.config).is_ok() {
                    outbox.notice(
                        "the robot is lost and will need its charger, so it searches for its place",
                    );
                    self.replace(Activity::Localize(Box::default()), Ok(()), outbox);
                }
            }
        }
        Some(Action::Hold)
    }
}

/// Of the trip home, or else of the behaviour.
fn route_of<'a>(activity: &'a Activity, battery: &'a BatteryGuard) -> Option<RouteInFlight<'a>> {
    match battery.trip() {
        Some(_) => battery.route(),
        None => activity.behavior().route(),
    }
}
