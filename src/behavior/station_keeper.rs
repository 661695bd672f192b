//! Holds one place on the map, for any behaviour that has to wait.

use super::{
    context::Context,
    touching::{Demand, TouchScheduler},
};
use crate::{
    base::geometry::{Point, Seconds, Vector, unit},
    control::hold_at,
    vehicle::Setpoint,
};

/// A robot this far from its station, m, or further than it needs to stop, is being carried if it is still leaving.
const LEAST_LEASH: f64 = 0.3;
/// So is one that leaves although it is sent back, by this share of its fastest command in all.
const OVERPOWERED: f64 = 0.9;
/// The station then trails the robot by this many seconds of its travel, so that the robot resists.
const TRAILING_TIME: Seconds = 1.5;
/// It has been let go once it is leaving at under this speed, m/s.
const LET_GO: f64 = 0.03;
/// Noise can pass for leaving, but not this far from the station, m.
const LEAST_OFFSET: f64 = 0.1;

#[derive(Clone, Copy, Debug)]
struct Station {
    position: Point,
    yaw: f64,
}

/// A robot that a pilot or a current carries off holds wherever it is let go. It does not fly back,
/// since the straight way there is not known to be clear.
#[derive(Debug, Default)]
pub struct StationKeeper {
    station: Option<Station>,
    is_carried: bool,
    touches: TouchScheduler,
}

impl StationKeeper {
    /// The next station is wherever the robot then comes to rest.
    pub fn release(&mut self) {
        self.station = None;
        self.is_carried = false;
        self.touches.cancel();
    }

    pub fn hold_at(&mut self, position: Point, yaw: Option<f64>, context: &Context) -> Setpoint {
        let station = Station {
            position,
            yaw: yaw.unwrap_or(context.state.yaw),
        };
        self.release();
        self.station = Some(station);
        Setpoint {
            insists_on_yaw: yaw.is_some(),
            ..hold_at(context.state, position, station.yaw, context.limits)
        }
    }

    pub fn hold(&mut self, context: &Context) -> Setpoint {
        let Context { state, limits, .. } = *context;
        if self.touches.is_busy() {
            self.release();
        }
        // By the commanded velocity: the first that Gazebo measures after a restart is wild.
        let at_rest = || Station {
            position: limits.resting_point(state.position, state.expected_velocity),
            yaw: state.yaw,
        };
        let station = *self.station.get_or_insert_with(at_rest);
        self.follow_if_carried(state.position - station.position, context);
        hold_at(state, station.position, station.yaw, limits)
    }

    /// As [`hold`](StationKeeper::hold), with a touch whenever the place has become too unsure.
    pub fn keep(&mut self, context: &Context) -> Setpoint {
        let was_touching = self.touches.is_busy();
        let may_leave = self.station.is_some() && !self.is_carried;
        if may_leave && let Some(setpoint) = self.touches.run(Demand::Station, context) {
            return setpoint;
        }
        let is_out_of_reach = |station: Station| {
            (station.position - context.state.position).norm() > 2.0 * leash(context)
        };
        if was_touching && self.station.is_some_and(is_out_of_reach) {
            self.release();
        }
        self.hold(context)
    }

    pub fn is_released(&self) -> bool {
        self.station.is_none()
    }

    /// Whether the robot has left its station to touch something.
    pub fn is_touching(&self) -> bool {
        self.touches.is_busy()
    }

    /// `offset` is the robot's, from its station.
    fn follow_if_carried(&mut self, offset: Vector, context: &Context) {
        let Context { state, limits, .. } = *context;
        let away = unit(offset).unwrap_or_default();
        let leaving = state.velocity.dot(&away);
        let sent_back = -(state.expected_velocity + state.trim).dot(&away);
        let is_overpowered = offset.norm() > LEAST_OFFSET
            && leaving + sent_back > OVERPOWERED * limits.fastest_command();
        let was_carried = self.is_carried;
        self.is_carried =
            leaving > LET_GO && (was_carried || is_overpowered || offset.norm() > leash(context));
        if was_carried || self.is_carried {
            let trail = offset.cap_magnitude(TRAILING_TIME * leaving.max(0.0));
            self.station = Some(Station {
                position: state.position - trail,
                yaw: state.yaw,
            });
        }
    }
}

fn leash(context: &Context) -> f64 {
    LEAST_LEASH.max(context.limits.stopping_distance(context.limits.speed))
}
