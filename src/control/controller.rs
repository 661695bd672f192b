//! The one source of the velocity command. A setpoint passes the geofence and then the smoother,
//! gains the trim, and is turned into the vehicle's frame.

use super::{
    geofence::{Approach, Geofence},
    smoother::VelocitySmoother,
    tipping::TippingReflex,
    trim::{TrimEstimator, TrimEvidence},
};
use crate::{
    base::geometry::{Bounds, Point, Pose, Seconds, Vector, turned},
    vehicle::{MotionLimits, Setpoint, VehicleState, VelocityFrame},
};
use nalgebra::UnitQuaternion;

/// A robot sent at over this share of its top speed is still coming to rest.
const RESTING_SHARE: f64 = 0.5;
/// A command of under this, beyond the trim, takes the robot nowhere, m/s.
const AT_REST: f64 = 0.02;
/// A robot that is being tipped over backs away at this share of its top speed.
const RETREAT_SHARE: f64 = 0.6;

/// What the vehicle is to do until the next command. The default is to stop.
#[derive(Clone, Copy, Debug, Default, PartialEq, serde::Serialize, serde::Deserialize)]
#[non_exhaustive]
pub struct Command {
    /// In m/s, in the frame that the parameter `cmd_vel_frame` names.
    pub velocity: [f64; 3],
    /// In rad/s, about the z axis of that frame.
    pub yaw_rate: f64,
}

#[derive(Clone, Debug)]
pub struct ControlConfig {
    pub command_frame: VelocityFrame,
    pub geofence: Geofence,
}

/// What the vehicle was last sent.
#[derive(Clone, Copy, Debug, PartialEq)]
enum Output {
    Flying,
    Zero,
    /// The one zero of `idle`, and nothing since.
    Silent,
}

/// What the fences in force were made from.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum FenceSource {
    /// Fences are on the map, so a robot that is not has none.
    Nothing,
    Parameters,
    /// The boxes that keep in a robot with no route, whose `version` changes with them, and the parameters' if it is placed.
    Roaming {
        version: u64,
        is_placed: bool,
    },
}

/// What may be acting on the robot, besides its own thrust.
#[derive(Clone, Copy)]
pub enum Footing {
    /// Nothing but air or water.
    Free,
    /// Something that it touches, or may be sliding along.
    Touching,
    /// It cannot feel a light press, and has not left the place where it last touched something.
    MayRestUnfelt,
}

/// What the controller needs to know of one tick.
pub struct ControlInput<'a> {
    pub state: &'a VehicleState,
    pub map_from_odom: Pose,
    pub dt: Seconds,
    pub footing: Footing,
}

#[derive(Debug)]
pub struct Controller {
    config: ControlConfig,
    limits: MotionLimits,
    fences: Geofence,
    fence_source: FenceSource,
    smoother: VelocitySmoother,
    trim: TrimEstimator,
    tipping: TippingReflex,
    output: Output,
    /// The last command, in the odometry's frame.
    sent: Vector,
}

impl Controller {
    pub fn new(config: ControlConfig, limits: MotionLimits) -> Controller {
        Controller {
            config,
            limits,
            fences: Geofence::default(),
            fence_source: FenceSource::Nothing,
            smoother: VelocitySmoother::default(),
            trim: TrimEstimator::default(),
            tipping: TippingReflex::default(),
            output: Output::Zero,
            sent: Vector::zeros(),
        }
    }

    /// The command carries on smoothly under the new limits.
    pub fn reconfigure(&mut self, config: ControlConfig, limits: MotionLimits) {
        self.config = config;
        self.limits = limits;
        self.fences = Geofence::default();
        self.fence_source = FenceSource::Nothing;
    }

    pub fn trim(&self) -> &TrimEstimator {
        &self.trim
    }

    /// What was learned from odometry that has since proved wrong.
    pub fn forget_trim(&mut self) {
        self.trim = TrimEstimator::default();
    }

    /// The last command, in the odometry's frame.
    pub fn sent_velocity(&self) -> Vector {
        self.sent
    }

    /// The same, less its trim. None unless the robot is being flown.
    pub fn wanted_velocity(&self, map_from_odom: Pose) -> Option<Vector> {
        let trim = map_from_odom.inverse_transform_vector(&self.trim.velocity());
        (self.output == Output::Flying).then(|| self.sent - trim)
    }

    /// Whether the last command could be kept up for a long time without taking the robot anywhere.
    pub fn is_at_rest(&self) -> bool {
        self.output != Output::Flying
            || (self.smoother.command() - self.trim.velocity()).norm() < AT_REST
    }

    /// The velocity that the commands so far should have given the robot, on the map.
    pub fn expected_velocity(&self) -> Vector {
        self.smoother.response() - self.trim.velocity()
    }

    /// The transform to the map has turned by this much.
    pub fn turn(&mut self, turn: UnitQuaternion<f64>) {
        self.smoother.turn(turn);
        self.trim.turn(turn);
    }

    /// `forbidden` gives a roaming robot's boxes. It is asked only when `source` has changed.
    pub fn update_fences(
        &mut self,
        source: FenceSource,
        position: Point,
        forbidden: impl FnOnce() -> Vec<Bounds>,
    ) {
        if source != self.fence_source {
            self.fences = match source {
                FenceSource::Nothing => Geofence::default(),
                FenceSource::Parameters => self.config.geofence.clone(),
                FenceSource::Roaming {
                    is_placed: true, ..
                } => self.config.geofence.with_pending(forbidden()),
                FenceSource::Roaming { .. } => Geofence::default().with_pending(forbidden()),
            };
            self.fence_source = source;
        }
        self.fences.close_behind(position);
    }

    /// The fences that the robot is at, which it feels as it does walls.
    pub fn fence_touches(&self, state: &VehicleState, heading: Option<Vector>) -> Vec<Vector> {
        self.fences
            .touches(&self.approach(state), heading.unwrap_or_default())
    }

    /// Expects no more of the velocity that a surface in this direction has taken away.
    pub fn slide(&mut self, toward: Vector) {
        let lost = self.expected_velocity().dot(&toward).max(0.0);
        self.smoother.lose(toward * lost);
    }

    /// Stops pushing in this direction, at once.
    pub fn release(&mut self, toward: Vector) {
        self.smoother.release(toward, self.trim.velocity());
    }

    pub fn fly(&mut self, setpoint: Setpoint, input: &ControlInput) -> Command {
        if setpoint.is_open_loop {
            return self.fly_open_loop(setpoint.velocity, input);
        }
        let ControlInput { state, dt, .. } = *input;
        let touches: Vec<_> = state.touch_directions().collect();
        let setpoint = self.retreat_if_tipped(state, &touches).unwrap_or(setpoint);
        let setpoint = self.fences.limit(&self.approach(state), setpoint);
        let is_at_rest =
            setpoint.is_holding && setpoint.velocity.norm() < RESTING_SHARE * self.limits.speed;
        let evidence = match input.footing {
            Footing::Free if is_at_rest => TrimEvidence::Holding(&[]),
            Footing::Free => TrimEvidence::Flying,
            Footing::Touching if is_at_rest => TrimEvidence::Holding(&touches),
            Footing::MayRestUnfelt if is_at_rest => TrimEvidence::Resting,
            Footing::Touching | Footing::MayRestUnfelt => TrimEvidence::Sliding(state.velocity),
        };
        self.trim.update(
            self.smoother.response() - state.velocity,
            evidence,
            dt,
            &self.limits,
        );
        let (velocity, yaw_rate) =
            self.smoother
                .step(&setpoint, state, self.trim.velocity(), dt, &self.limits);
        self.send(velocity, yaw_rate, input)
    }

    fn retreat_if_tipped(&mut self, state: &VehicleState, touches: &[Vector]) -> Option<Setpoint> {
        let away = self.tipping.update(state.now, state.tilt, touches)?;
        self.release(-away);
        Some(Setpoint::moving(away * RETREAT_SHARE * self.limits.speed))
    }

    /// Commands `velocity` on the map with no feedback.
    fn fly_open_loop(&mut self, velocity: Vector, input: &ControlInput) -> Command {
        let allowed = self
            .fences
            .limit(&self.approach(input.state), Setpoint::moving(velocity));
        let velocity =
            self.smoother
                .ramp_to(allowed.velocity, input.state.yaw, input.dt, &self.limits);
        self.send(velocity, 0.0, input)
    }

    fn approach<'a>(&'a self, state: &VehicleState) -> Approach<'a> {
        Approach {
            position: state.position,
            velocity: state.velocity,
            draught: -self.trim.velocity(),
            is_roaming: matches!(self.fence_source, FenceSource::Roaming { .. }),
            limits: &self.limits,
        }
    }

    /// `velocity` and `yaw_rate` are on the map.
    fn send(&mut self, velocity: Vector, yaw_rate: f64, input: &ControlInput) -> Command {
        let odom_from_map = input.map_from_odom.rotation.inverse();
        self.output = Output::Flying;
        self.sent = odom_from_map * velocity;
        match self.config.command_frame {
            VelocityFrame::Body => Command {
                velocity: turned(velocity, -input.state.yaw).into(),
                yaw_rate,
            },
            // Where the odometry's z points down, a turn has the other sign.
            VelocityFrame::World => Command {
                velocity: self.sent.into(),
                yaw_rate: yaw_rate * (odom_from_map * Vector::z()).z,
            },
        }
    }

    /// The next command starts from rest. Returns whether the robot was being flown.
    pub fn stop(&mut self) -> bool {
        let was_flying = self.output == Output::Flying;
        if was_flying {
            self.output = Output::Zero;
            self.sent = Vector::zeros();
            self.smoother = VelocitySmoother::default();
            self.trim.restart();
        }
        was_flying
    }

    /// The command of a tick on which the robot is not flown: zero, but only once in `idle`.
    pub fn rest(&mut self, is_idle: bool) -> Option<Command> {
        let stays_silent = is_idle && self.output == Output::Silent;
        self.output = if is_idle {
            Output::Silent
        } else {
            Output::Zero
        };
        (!stays_silent).then(Command::default)
    }
}
