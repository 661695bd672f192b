//! The autopilots that can be flown, and what their heartbeats mean.

use mavlink::dialects::common::{HEARTBEAT_DATA, MavAutopilot, MavModeFlag, MavType};

/// PX4's main mode is this byte of `custom_mode`, and this value there is offboard.
const PX4_MAIN_MODE: usize = 2;
const PX4_OFFBOARD: u8 = 6;
/// ArduCopter's and ArduSub's `custom_mode`. It is another mode in a plane or a rover.
const GUIDED: u32 = 4;

#[derive(Clone, Copy, Debug, PartialEq, strum::Display)]
pub enum Firmware {
    #[strum(to_string = "PX4")]
    Px4,
    ArduCopter,
    ArduSub,
}

impl Firmware {
    /// None for a ground station, a camera, or a vehicle that cannot hover.
    pub fn of(heartbeat: &HEARTBEAT_DATA) -> Option<Firmware> {
        let is_rotorcraft = matches!(
            heartbeat.mavtype,
            MavType::MAV_TYPE_QUADROTOR
                | MavType::MAV_TYPE_COAXIAL
                | MavType::MAV_TYPE_HELICOPTER
                | MavType::MAV_TYPE_TRICOPTER
                | MavType::MAV_TYPE_HEXAROTOR
                | MavType::MAV_TYPE_OCTOROTOR
                | MavType::MAV_TYPE_DECAROTOR
                | MavType::MAV_TYPE_DODECAROTOR
                | MavType::MAV_TYPE_GENERIC_MULTIROTOR
        );
        let is_submarine = heartbeat.mavtype == MavType::MAV_TYPE_SUBMARINE;
        match heartbeat.autopilot {
            MavAutopilot::MAV_AUTOPILOT_PX4 if is_rotorcraft => Some(Firmware::Px4),
            MavAutopilot::MAV_AUTOPILOT_ARDUPILOTMEGA if is_rotorcraft => {
                Some(Firmware::ArduCopter)
            }
            MavAutopilot::MAV_AUTOPILOT_ARDUPILOTMEGA if is_submarine => Some(Firmware::ArduSub),
            _ => None,
        }
    }

    /// The mode in which it obeys velocities.
    pub fn handover_mode(self) -> &'static str {
        match self {
            Firmware::Px4 => "offboard",
            Firmware::ArduCopter | Firmware::ArduSub => "guided",
        }
    }

    pub fn is_handed_over(self, heartbeat: &HEARTBEAT_DATA) -> bool {
        match self {
            Firmware::Px4 => heartbeat.custom_mode.to_le_bytes()[PX4_MAIN_MODE] == PX4_OFFBOARD,
            Firmware::ArduCopter | Firmware::ArduSub => heartbeat.custom_mode == GUIDED,
        }
    }
}

pub fn is_armed(heartbeat: &HEARTBEAT_DATA) -> bool {
    heartbeat
        .base_mode
        .contains(MavModeFlag::MAV_MODE_FLAG_SAFETY_ARMED)
}
