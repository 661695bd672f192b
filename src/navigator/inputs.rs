//! Measurements, as they arrive.

use super::parts::Navigator;
use crate::{
    base::{
        failure::{ErrorCode, Failure},
        geometry::Seconds,
    },
    behavior::Movement,
    contact::Contact,
    vehicle::Odometry,
};

impl Navigator {
    /// Takes odometry that arrived at `now`. A bad message stops the robot, and [`fault`](Navigator::fault) says why.
    pub fn handle_odometry(&mut self, now: f64, odometry: &Odometry) {
        self.advance_to(now);
        if let Some(jump) = self
            .localizer
            .update(self.now, odometry, &self.config.limits)
        {
            self.monitor.note_jump();
            self.controller.forget_trim();
            self.lose_place();
            self.halt(ErrorCode::OdometryJump.because(jump.to_string()));
        }
    }

    /// Takes a touch sensor's reading. Give it after the odometry of the same moment.
    pub fn handle_contact(&mut self, now: f64, contact: &Contact) {
        self.handle_contact_in(now, contact, "");
    }

    /// The same, for a reading in the frame of this name.
    pub(crate) fn handle_contact_in(&mut self, now: Seconds, contact: &Contact, frame: &str) {
        self.advance_to(now);
        self.touch.add(self.now, contact, frame, &self.localizer);
    }

    /// Takes the pilot's switch. Once this has been called, the robot flies only while it is called with true.
    pub fn handle_enable(&mut self, now: f64, is_enabled: bool) {
        self.advance_to(now);
        self.enable.hear(self.now, is_enabled);
    }

    /// Takes the battery's charge, from 0 to 1. Any other value is refused.
    pub fn handle_battery(&mut self, now: f64, charge: f64) -> Result<(), Failure> {
        if !(0.0..=1.0).contains(&charge) {
            return Err(ErrorCode::InvalidRequest.because(format!(
                "the battery's charge runs from 0 to 1, not {charge}"
            )));
        }
        self.advance_to(now);
        self.homing.battery.update(self.now, charge);
        Ok(())
    }

    pub(super) fn advance_to(&mut self, now: Seconds) {
        self.now = self.now.max(now);
        if self.localizer.is_odometry_out(self.now)
            && self.activity.movement() != Movement::Stationary
        {
            let limit = self.config.localizer.odometry.max_outage;
            self.halt(
                ErrorCode::NoOdometry
                    .because(format!("there was no good odometry for over {limit} s")),
            );
        }
    }
}
