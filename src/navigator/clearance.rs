//! Whether the robot may move, and what is wrong if it may not.

use super::config::Config;
use crate::{
    base::geometry::Seconds,
    behavior::{Mode, Movement, Supervisor},
    localization::Localizer,
    monitor::Monitor,
    vehicle::{EnableSwitch, Fault},
};

/// The parts that have a say, at one moment.
pub struct Clearance<'a> {
    pub now: Seconds,
    pub config: &'a Config,
    pub enable: &'a EnableSwitch,
    pub localizer: &'a Localizer,
    pub monitor: &'a Monitor,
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
