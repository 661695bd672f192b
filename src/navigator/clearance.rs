//! Whether the robot may take an order, move and learn, and what is wrong if it may not.

use super::config::Config;
use crate::{
    base::{failure::Failure, geometry::Seconds},
    behavior::{Goal, Mode, Movement, Supervisor, home_of},
    localization::Localizer,
    mapping::MapKeeper,
    mission::{Mission, Situation},
    monitor::Monitor,
    planner::Place,
    vehicle::{EnableSwitch, Fault},
};

/// The parts that have a say, at one moment.
pub struct Clearance<'a> {
    pub now: Seconds,
    pub config: &'a Config,
    pub enable: &'a EnableSwitch,
    pub localizer: &'a Localizer,
    pub monitor: &'a Monitor,
    pub map: &'a MapKeeper,
    pub supervisor: &'a Supervisor,
}

impl Clearance<'_> {
    /// Whether what the robot is doing has all that it needs.
    pub fn check_cleared(&self) -> Result<(), Fault> {
        self.localizer.sample(self.now)?;
        if !self.enable.is_on(self.now) {
            return Err(Fault::Disabled);
        }
        self.check_placed_for(self.supervisor.movement())
    }

    pub fn check_placed_for(&self, movement: Movement) -> Result<(), Fault> {
        let roams_freely = self.config.control.geofence.is_empty() && !self.config.params.learn_map;
        match movement {
            Movement::Stationary | Movement::Searching => Ok(()),
            Movement::Roaming if roams_freely => Ok(()),
            _ => self.localizer.transform(self.now).map(drop),
        }
    }

    /// Whether an order to move in this way can be taken.
    pub fn check_fit_for(&self, movement: Movement) -> Result<(), Fault> {
        if movement == Movement::Routed {
            self.localizer.sample(self.now)?;
        }
        let waits_it_out = |fault| fault == Fault::Held && movement != Movement::Routed;
        match self.monitor.halting_fault() {
            Some(fault) if movement != Movement::Stationary && !waits_it_out(fault) => Err(fault),
            _ => self.check_placed_for(movement),
        }
    }

    pub fn check_goal(&self, goal: &Goal) -> Result<(), Failure> {
        goal.check_numbers()?;
        // A new mark is on the map by the time that the route is planned.
        let is_mark = matches!(&goal.place, Place::Name(name) if self.map.has_mark(name));
        if !is_mark {
            self.map.planner()?.check(&goal.place, &goal.options)?;
        }
        goal.check_within(&self.config.control.geofence)
    }

    pub fn check_mission(&self, mission: &Mission) -> Result<(), Failure> {
        let behavior = &self.config.behavior;
        if mission.begins_by_exploring() {
            // Its places may be on no map yet.
            return Ok(());
        }
        let usual_home = home_of(None, &behavior.battery, |name| self.map.has_item(name));
        let pose = self.localizer.pose(self.now).ok();
        let position = pose.map(|pose| pose.translation.vector.into());
        mission.check(&Situation {
            usual_home: usual_home.filter(|_| self.supervisor.battery().was_heard()),
            // A map that is being learned may be out of date, so its routes prove nothing.
            robot: position.filter(|_| !self.map.has_additions()),
            is_mark: &|name| self.map.has_mark(name),
            ..self.config.situation(self.map.open_planner()?)
        })
    }

    /// False while a pilot or another node may be flying the robot.
    pub fn is_in_control(&self) -> bool {
        self.supervisor.mode() != Mode::IDLE && self.enable.is_on(self.now)
    }

    pub fn may_fly(&self) -> bool {
        let may_move =
            self.monitor.stopping_fault().is_none() || self.monitor.test_velocity().is_some();
        may_move && self.is_in_control() && self.check_cleared().is_ok()
    }

    /// Whether the measurements are good enough to learn from.
    pub fn is_sound(&self) -> bool {
        self.check_cleared().is_ok() && self.monitor.stopping_fault().is_none()
    }

    /// Whether what is flown and touched is to be added to the map.
    pub fn is_learning(&self) -> bool {
        let battery = self.supervisor.battery();
        let has_home = || {
            battery
                .home(&self.config.behavior.battery, self.map)
                .is_some()
        };
        // With no map, what it learns is its only way back to a home that was marked.
        let needs_way_home = || self.map.loaded().is_none() && battery.was_heard() && has_home();
        let is_wanted = self.config.params.learn_map
            || self.supervisor.movement() == Movement::Mapping
            || needs_way_home();
        is_wanted && self.localizer.transform(self.now).is_ok()
    }

    /// The gravest first.
    pub fn faults(&self) -> Vec<Fault> {
        let cleared = self.check_cleared().err();
        let placing = self.localizer.transform(self.now).err();
        let can_travel = self.is_in_control() && self.check_fit_for(Movement::Routed).is_ok();
        let battery = self
            .supervisor
            .battery()
            .faults(can_travel, &self.config.behavior.battery);
        // Not having been placed is no fault until the behaviour needs that.
        let placing = placing.filter(|&fault| fault != Fault::NotPlaced && Some(fault) != cleared);
        let mut faults: Vec<_> = cleared
            .into_iter()
            .chain(self.monitor.faults())
            .chain(placing)
            .chain(battery)
            .collect();
        faults.sort_by_key(|fault| fault.is_mild());
        faults
    }
}
