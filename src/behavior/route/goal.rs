//! Where the robot is sent, and the settings for getting there.

use crate::{
    base::{
        failure::{ErrorCode, Failure, invalid},
        geometry::{Seconds, is_sane},
    },
    control::Geofence,
    planner::{Options, Place},
};

/// Tells the goals of one navigator apart.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Serialize)]
pub struct GoalId(u64);

impl GoalId {
    pub(crate) fn next(self) -> GoalId {
        GoalId(self.0 + 1)
    }
}

/// Where to fly. [`Navigator::goal`](crate::Navigator::goal) makes one with the parameters' defaults.
#[derive(Clone, Debug, serde::Serialize, serde::Deserialize)]
#[non_exhaustive]
pub struct Goal {
    /// A position is in the map's frame.
    pub place: Place,
    /// How the route is planned.
    pub options: Options,
    /// The yaw to turn to on arrival, in radians in the map's frame.
    pub final_yaw: Option<f64>,
    /// How near the place the robot must stop, in metres.
    pub tolerance: f64,
    /// The goal fails after this many seconds of flight.
    pub timeout: Option<f64>,
}

impl Goal {
    pub(crate) fn new(place: Place, options: &Options, config: &GoalConfig) -> Goal {
        Goal {
            place,
            options: options.clone(),
            final_yaw: None,
            tolerance: config.tolerance,
            timeout: None,
        }
    }

    pub(crate) fn check_numbers(&self) -> Result<(), Failure> {
        let is_positive = |value: f64| value > 0.0 && is_sane(value);
        let is_valid = is_positive(self.tolerance)
            && self.timeout.is_none_or(is_positive)
            && self.final_yaw.is_none_or(is_sane);
        if !is_valid {
            let rule =
                "the tolerance and time-out must be above 0, and they and the final yaw finite";
            return Err(invalid(rule));
        }
        Ok(())
    }

    pub(crate) fn check_within(&self, geofence: &Geofence) -> Result<(), Failure> {
        match self.place {
            Place::Position(position) if !geofence.allows_point(position.into()) => {
                Err(ErrorCode::NoRoute.because(format!(
                    "the goal {} is outside keep_in or inside keep_out",
                    self.place
                )))
            }
            _ => Ok(()),
        }
    }
}

/// The `navigate.*` parameters, which `docs/parameters.md` explains.
#[derive(Clone, Copy, Debug)]
pub struct GoalConfig {
    pub tolerance: f64,
    pub yaw_tolerance: f64,
    pub ignores_height: bool,
    pub max_off_graph: f64,
    pub corner_cut: f64,
    pub unflown_speed: f64,
    pub faces_travel: bool,
    pub closure_time: Seconds,
    pub max_replans: usize,
    pub wander_time: Seconds,
}
