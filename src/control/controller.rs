//! The one source of the velocity command. A setpoint passes the geofence and then the smoother,
//! gains the trim, and is turned into the vehicle's frame.

use super::{geofence::Geofence, smoother::VelocitySmoother, trim::TrimEstimator};
use crate::{
    base::geometry::{Bounds, Point, Pose, Seconds, Vector, turned, yaw_of},
    mapping::MapVersion,
    vehicle::{
        MotionLimits, OdometrySample, Setpoint, StuckOdometryDetector, VehicleState, VelocityFrame,
    },
};

/// What the vehicle is to do until the next command. The default is to stop.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Command {
    /// In m/s, in the frame that the parameter `cmd_vel_frame` names.
    pub velocity: [f64; 3],
    /// In rad/s, anticlockwise from above.
    pub yaw_rate: f64,
}

#[derive(Clone, Debug)]
pub struct ControlConfig {
    pub command_frame: VelocityFrame,
    /// In m/s.
    pub max_trim: f64,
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
    /// The parameters, and what this version of the map forbids.
    Map(MapVersion),
}

/// What the controller needs to know of one tick.
pub struct ControlInput<'a> {
    pub state: &'a VehicleState,
    pub odometry: &'a OdometrySample,
    pub map_from_odom: Pose,
    pub dt: Seconds,
    /// The behaviour is holding one pose.
    pub holds_pose: bool,
}

#[derive(Debug)]
pub struct Controller {
    config: ControlConfig,
    limits: MotionLimits,
    fences: Geofence,
    fence_source: FenceSource,
    smoother: VelocitySmoother,
    trim: TrimEstimator,
    stuck_odometry: StuckOdometryDetector,
    output: Output,
}

impl Controller {
    pub fn new(config: ControlConfig, limits: MotionLimits) -> Controller {
        Controller {
            limits,
            fences: Geofence::default(),
            fence_source: FenceSource::Nothing,
            smoother: VelocitySmoother::default(),
            trim: TrimEstimator::new(config.max_trim),
            stuck_odometry: StuckOdometryDetector::default(),
            output: Output::Zero,
            config,
        }
    }

    pub fn trim(&self) -> &TrimEstimator {
        &self.trim
    }

    pub fn stuck_odometry(&self) -> &StuckOdometryDetector {
        &self.stuck_odometry
    }

    /// The velocity that the commands so far should have given the robot, on the map.
    pub fn expected_velocity(&self) -> Vector {
        self.smoother.response() - self.trim.velocity()
    }

    /// `forbidden` gives the map's boxes. It is asked only when `source` has changed to a map.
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
                FenceSource::Map(_) => self.config.geofence.with_pending(forbidden()),
            };
            self.fence_source = source;
        }
        self.fences.close_behind(position);
    }

    /// The fences that the robot is at, which it feels as it does walls.
    pub fn fence_touches(&self, position: Point, heading: Option<Vector>) -> Vec<Vector> {
        self.fences.touches(position, heading.unwrap_or_default())
    }

    /// Expects no more of the velocity that a surface in this direction has taken away.
    pub fn slide(&mut self, toward: Vector) {
        let lost = self.expected_velocity().dot(&toward).max(0.0);
        self.smoother.lose(toward * lost);
    }

    /// Stops pushing on what was hit, at once.
    pub fn give_way(&mut self, toward: Vector) {
        self.smoother.release(toward);
        self.slide(toward);
    }

    pub fn fly(&mut self, mut setpoint: Setpoint, input: &ControlInput) -> Command {
        let ControlInput {
            state,
            odometry,
            dt,
            ..
        } = *input;
        self.output = Output::Flying;
        // A robot that is not holding stalls instead, and every behaviour answers that.
        if !input.holds_pose {
            self.stuck_odometry.restart();
        }
        self.stuck_odometry
            .observe(odometry.pose.translation.vector);
        if self.stuck_odometry.is_stuck() {
            self.smoother = VelocitySmoother::default();
            self.trim.restart();
            return Command::default();
        }
        setpoint.velocity = self
            .fences
            .limit(state.position, setpoint.velocity, &self.limits);
        self.trim
            .update(&setpoint, state, self.smoother.response(), dt, &self.limits);
        let (velocity, yaw_rate) =
            self.smoother
                .step(&setpoint, state, self.trim.velocity(), dt, &self.limits);
        let in_odom = input.map_from_odom.rotation.inverse() * velocity;
        self.stuck_odometry.note_commanded(in_odom * dt);
        let velocity = match self.config.command_frame {
            VelocityFrame::Body => turned(in_odom, -yaw_of(&odometry.pose)),
            VelocityFrame::World => in_odom,
        };
        Command {
            velocity: velocity.into(),
            yaw_rate,
        }
    }

    /// The next command starts from rest. Returns whether the robot was being flown.
    pub fn stop(&mut self) -> bool {
        let was_flying = self.output == Output::Flying;
        if was_flying {
            self.output = Output::Zero;
            self.smoother = VelocitySmoother::default();
            self.trim.restart();
        }
        was_flying
    }

    pub fn forgive_stuck_odometry(&mut self) {
        self.stuck_odometry.restart();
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
