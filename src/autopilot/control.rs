//! Who has control of the vehicle: the pilot, its take-off, or the navigator.

use super::firmware::{Firmware, is_armed};
use crate::base::geometry::Seconds;
use mavlink::dialects::common::{HEARTBEAT_DATA, MavLandedState, MavState};

/// The link is lost after this long without a heartbeat, of which there is at least one a second.
const HEARTBEAT_TIMEOUT: Seconds = 2.5;
/// A take-off is over once it has risen this far, m, and has then climbed more slowly than this, m/s, for this long.
const LIFTED: f64 = 0.2;
const LEVEL_SPEED: f64 = 0.08;
const LEVEL_TIME: Seconds = 1.5;
/// A vehicle that was not seen on the ground may be spinning its motors up, which takes less than this.
const SPOOL_TIME: Seconds = 4.0;

#[derive(Clone, Copy, Debug, PartialEq, strum::Display)]
pub enum Control {
    #[strum(to_string = "link lost")]
    LinkLost,
    #[strum(to_string = "disarmed")]
    Disarmed,
    #[strum(to_string = "the pilot has control")]
    Pilot,
    #[strum(to_string = "waiting for the pilot's take-off to end")]
    TakingOff,
    #[strum(to_string = "hover-nav has control")]
    Navigator,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Phase {
    Unknown,
    /// Or rising from it. This is its height there, if that is known, m.
    OnGround(Option<f64>),
    Airborne,
}

#[derive(Debug)]
pub struct ControlWatch {
    firmware: Firmware,
    heard: Seconds,
    is_armed: bool,
    is_handed_over: bool,
    phase: Phase,
    height: Option<f64>,
    /// When it last climbed, or stood on the ground.
    unsettled: Seconds,
}

impl ControlWatch {
    pub fn new(firmware: Firmware, now: Seconds) -> ControlWatch {
        ControlWatch {
            firmware,
            heard: now,
            is_armed: false,
            is_handed_over: false,
            phase: Phase::Unknown,
            height: None,
            unsettled: now,
        }
    }

    pub fn hear_heartbeat(&mut self, now: Seconds, heartbeat: &HEARTBEAT_DATA) {
        // It may have landed meanwhile.
        if self.is_lost(now) {
            *self = ControlWatch::new(self.firmware, now);
        }
        self.heard = now;
        self.is_armed = is_armed(heartbeat);
        self.is_handed_over = self.firmware.is_handed_over(heartbeat);
        let status = heartbeat.system_status;
        if !self.is_armed || status == MavState::MAV_STATE_STANDBY {
            self.phase = Phase::OnGround(self.height);
            self.unsettled = now;
        } else if self.firmware == Firmware::ArduCopter
            && status == MavState::MAV_STATE_ACTIVE
            && !self.is_handed_over
        {
            self.phase = Phase::Airborne;
        }
    }

    /// Only PX4's is used. In some versions, ArduCopter's says that a take-off never ends.
    pub fn hear_landed_state(&mut self, state: MavLandedState) {
        if self.firmware == Firmware::Px4 {
            self.phase = match state {
                MavLandedState::MAV_LANDED_STATE_IN_AIR => Phase::Airborne,
                _ => Phase::OnGround(self.height),
            };
        }
    }

    /// ArduCopter takes off in the same mode in which it obeys, and any setpoint would cancel that.
    pub fn hear_height(&mut self, now: Seconds, height: f64, climb: f64) {
        self.height = Some(height);
        if climb > LEVEL_SPEED {
            self.unsettled = now;
        }
        let level_for = now - self.unsettled;
        let has_taken_off = match self.phase {
            Phase::OnGround(Some(ground)) => height > ground + LIFTED && level_for > LEVEL_TIME,
            _ => level_for > SPOOL_TIME,
        };
        if has_taken_off && self.firmware == Firmware::ArduCopter {
            self.phase = Phase::Airborne;
        }
    }

    fn is_lost(&self, now: Seconds) -> bool {
        now - self.heard > HEARTBEAT_TIMEOUT
    }

    pub fn control(&self, now: Seconds) -> Control {
        if self.is_lost(now) {
            Control::LinkLost
        } else {
            self.last_known()
        }
    }

    pub fn last_known(&self) -> Control {
        if !self.is_armed {
            Control::Disarmed
        } else if !self.is_handed_over {
            Control::Pilot
        } else if self.phase != Phase::Airborne && self.firmware != Firmware::ArduSub {
            Control::TakingOff
        } else {
            Control::Navigator
        }
    }
}
