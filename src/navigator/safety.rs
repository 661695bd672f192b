//! When the robot may move, and how it is stopped.

use super::parts::Navigator;
use crate::{
    base::failure::Failure,
    behavior::{Activity, Hover, Mode, Movement},
    monitor::Observation,
    vehicle::Fault,
};

impl Navigator {
    /// Lets the monitor compare the measurements, and answers any fault.
    pub(super) fn watch(&mut self) {
        if let Ok(odometry) = self.localizer.sample(self.now) {
            let observation = Observation {
                now: self.now,
                odometry: &odometry,
                tilt: self.localizer.tilt(&odometry),
                touching: self.touch.touching(self.localizer.map_from_odom()),
            };
            let before = self.monitor.halting_fault();
            self.monitor.observe(&observation, &self.config.limits);
            if let Some(fault) = self
                .monitor
                .halting_fault()
                .filter(|&fault| Some(fault) != before)
            {
                self.answer(fault);
            }
        }
        if self.monitor.is_touch_false() {
            self.touch.disbelieve();
        }
        // A robot that was never placed waits, since its transform may be on its way.
        if let Err(fault @ (Fault::FlappingTransform | Fault::StaleTransform)) =
            self.check_placed_for(self.activity.movement())
        {
            self.halt(fault.into());
        }
    }

    /// A fault has begun.
    fn answer(&mut self, fault: Fault) {
        if fault.loses_pose() {
            self.lose_place();
        }
        if fault != Fault::SweptAway {
            self.controller.forget_trim();
        }
        match self.activity.movement() {
            // These go on when the robot is free again.
            Movement::Roaming | Movement::Mapping if fault == Fault::Held => {
                self.explorer.excuse_failures()
            }
            Movement::Stationary if !fault.loses_pose() => {}
            _ => self.halt(fault.into()),
        }
    }

    /// Whether the activity has all that it needs.
    pub(super) fn check_cleared(&self) -> Result<(), Fault> {
        self.localizer.sample(self.now)?;
        if !self.enable.is_on(self.now) {
            return Err(Fault::Disabled);
        }
        self.check_placed_for(self.activity.movement())
    }

    fn check_placed_for(&self, movement: Movement) -> Result<(), Fault> {
        let roams_freely =
            self.config.control.geofence.is_empty() && !self.config.mapping.always_learns;
        match movement {
            Movement::Stationary | Movement::Searching => Ok(()),
            Movement::Roaming if roams_freely => Ok(()),
            _ => self.localizer.transform(self.now).map(drop),
        }
    }

    /// Whether an order to move in this way can be taken. Any order has a robot that is held tried again.
    pub(super) fn check_fit_for(&mut self, movement: Movement) -> Result<(), Fault> {
        self.monitor.try_again();
        let waits_it_out = |fault| fault == Fault::Held && movement != Movement::Routed;
        match self.monitor.halting_fault() {
            Some(fault) if movement != Movement::Stationary && !waits_it_out(fault) => Err(fault),
            _ => self.check_placed_for(movement),
        }
    }

    /// Nothing moves, stalls or is learned. Whatever comes next starts from where the robot then is.
    pub(super) fn stand_down(&mut self) {
        if self.controller.stop() {
            self.restart_behaviors();
        }
    }

    pub(super) fn restart_behaviors(&mut self) {
        self.touch.restart();
        self.activity.restart();
        self.wanderer.restart();
        self.explorer.restart();
    }

    /// Hovers wherever the robot turns out to be, until told otherwise.
    pub(super) fn halt(&mut self, failure: Failure) {
        self.mapper.break_trail();
        self.stand_down();
        if self.mode() != Mode::IDLE {
            let is_repeat = self
                .activity
                .interruption()
                .is_some_and(|last| last.error == failure.error);
            if !is_repeat {
                self.outbox.notice(format!("{failure}; hovering"));
            }
            self.end_goal(failure.clone());
            self.activity = Activity::Hover(Hover::interrupted_by(failure));
        }
    }

    /// The gravest thing that is wrong, if anything is: its name in `docs/faults.md`, and its explanation.
    pub fn fault(&self) -> Option<(&'static str, Failure)> {
        let fault = *self.faults().first()?;
        Some((fault.name(), fault.into()))
    }

    pub(super) fn faults(&self) -> Vec<Fault> {
        let cleared = self.check_cleared().err();
        // Not having been placed is no fault until the activity needs that.
        let placing = self.localizer.transform(self.now).err();
        let placing = placing.filter(|&fault| fault != Fault::NotPlaced && Some(fault) != cleared);
        let mut faults: Vec<_> = cleared
            .into_iter()
            .chain(self.monitor.faults())
            .chain(placing)
            .collect();
        faults.sort_by_key(|fault| matches!(fault, Fault::BadTwist | Fault::StuckBumper));
        faults
    }
}
