//! Everything that can be wrong with a flight. `docs/faults.md` says what is done about each.

use super::odometry::OdometryFault;
use crate::base::failure::{ErrorCode, Failure};

#[derive(
    Clone, Copy, Debug, PartialEq, thiserror::Error, strum::IntoStaticStr, strum::VariantNames,
)]
#[strum(serialize_all = "snake_case")]
pub enum Fault {
    #[error(transparent)]
    BadOdometry(#[from] OdometryFault),
    #[error("`enable` is false or has gone silent")]
    Disabled,
    #[error(
        "the robot's place on the map is unknown: give it by set_pose or the parameter map_to_odom, \
         or set the mode localize"
    )]
    NotPlaced,
    #[error(
        "the odometry went wrong or touches stopped fitting the map, so the robot's place on it is unknown: \
         give it by set_pose, or set the mode localize"
    )]
    Lost,
    #[error(
        "the transform from map to odom keeps jumping; check that only one node publishes it on /tf"
    )]
    FlappingTransform,
    #[error("the transform from map to odom has stopped coming on /tf")]
    StaleTransform,
    #[error("the odometry's own covariance says that its position cannot be trusted")]
    UncertainOdometry,
    #[error("the odometry's position does not follow the command: it has frozen on {0}")]
    FrozenPosition(FrozenAxes),
    #[error("the odometry's position moves, but neither its velocity nor the command says so")]
    DriftingPosition,
    #[error(
        "the odometry's velocity disagrees with its position, so the position's rate is used; \
         check the parameter odom_twist_frame"
    )]
    BadTwist,
    #[error(
        "the odometry does not follow the command: the robot is held or stuck, \
         or it is not obeying, or the whole odometry has frozen"
    )]
    Held,
    #[error("the robot is tilted beyond max_tilt, or the odometry's frames do not have z up")]
    Capsized,
    #[error("a current or a pilot is carrying the robot faster than it can fly")]
    SweptAway,
    #[error("the bumper stays pressed while the robot flies freely, so stalls stand in for it")]
    StuckBumper,
    #[error("the charge is low, and the robot cannot go home")]
    LowBattery,
    #[error("the robot is at home and has searched nearby, but the charge does not rise")]
    NotCharging,
    #[error(
        "the battery's charge is no longer heard, so the robot goes by the drain that it has learned"
    )]
    BatteryUnheard,
}

/// Axes of the odometry's frame.
#[derive(Clone, Copy, Debug, PartialEq, strum::Display)]
pub enum FrozenAxes {
    #[strum(to_string = "x")]
    X,
    #[strum(to_string = "y")]
    Y,
    #[strum(to_string = "z, or has no height")]
    Z,
    #[strum(to_string = "every axis")]
    All,
}

impl Fault {
    /// Such as `frozen_position`.
    pub fn name(self) -> &'static str {
        self.into()
    }

    /// The name, and then what is wrong.
    pub fn headline(self) -> String {
        format!("{}: {self}", self.name())
    }

    /// Whether the robot flies on in spite of it.
    pub fn is_mild(self) -> bool {
        matches!(
            self,
            Fault::BadTwist | Fault::StuckBumper | Fault::BatteryUnheard
        )
    }

    /// Whether the odometry has stopped telling where the robot is, so that it must be placed again.
    pub fn loses_pose(self) -> bool {
        matches!(self, Fault::FrozenPosition(_) | Fault::DriftingPosition)
    }
}

impl From<Fault> for Failure {
    fn from(fault: Fault) -> Failure {
        let code = match fault {
            Fault::NotPlaced | Fault::Lost | Fault::FlappingTransform | Fault::StaleTransform => {
                ErrorCode::NoTransform
            }
            Fault::Held | Fault::Capsized | Fault::SweptAway | Fault::StuckBumper => {
                ErrorCode::VehicleFault
            }
            Fault::BadOdometry(_)
            | Fault::Disabled
            | Fault::UncertainOdometry
            | Fault::FrozenPosition(_)
            | Fault::DriftingPosition
            | Fault::BadTwist => ErrorCode::NoOdometry,
            Fault::LowBattery | Fault::NotCharging | Fault::BatteryUnheard => ErrorCode::LowBattery,
        };
        code.because(fault.headline())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use strum::VariantNames;

    #[test]
    fn every_fault_has_a_row_in_the_manual() {
        let page = std::fs::read_to_string("docs/faults.md").unwrap();
        for name in Fault::VARIANTS {
            assert!(page.contains(&format!("\n| `{name}` |")), "{name}");
        }
    }
}
