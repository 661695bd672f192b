//! What every behaviour is told on each tick, and what it answers.

use super::{direction::MeasuredDirection, hull::Hull, observation::Observation};
use crate::base::geometry::{Point, Seconds, Vector};
use nalgebra::Matrix3;

/// A touch opposes the motion when the cosine between them is above this: about 17 degrees off a graze.
pub const OPPOSING: f64 = 0.3;

/// Something has stopped the robot.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Collision {
    /// A unit vector toward what was hit.
    pub direction: Vector,
    /// It was found from the lack of travel, not by touch.
    pub is_stall: bool,
}

/// The robot now, in the map's frame.
#[derive(Clone, Debug, Default)]
pub struct VehicleState {
    pub now: Seconds,
    pub position: Point,
    pub velocity: Vector,
    pub yaw: f64,
    /// The angle of the body's z from the map's, rad.
    pub tilt: f64,
    /// The body, as it is now turned.
    pub hull: Hull,
    /// All that was touched since the last tick.
    pub touches: Vec<Observation>,
    /// The directions of the touches of the last moments. A body that bounces along a surface is off it on most ticks.
    pub lately_touched: Vec<Vector>,
    /// Some sensor has felt something, at some time.
    pub has_touch_sensor: bool,
    /// The robot has to judge by its motion what it is touching, which takes a firm press.
    pub has_rough_touch: bool,
    /// The directions that the sensors themselves have given on this tick, believed or not. None where one gave no direction.
    pub felt: Vec<Option<Vector>>,
    /// The directions of those touches that are fences.
    pub fences: Vec<Vector>,
    /// The direction of another robot that it is touching, which is not among them.
    pub robot_touched: Option<Vector>,
    /// Set once for each bump or stall.
    pub collision: Option<Collision>,
    /// How far the robot may have moved without the odometry showing it, m.
    pub unseen_travel: f64,
    /// The velocity that the commands so far should have given the robot.
    pub expected_velocity: Vector,
    /// What is added to the command to cancel a current, and whether that has been learned.
    pub trim: Vector,
    pub has_trim_settled: bool,
    /// Of the position, where touch corrects it. Zero elsewhere.
    pub covariance: Matrix3<f64>,
}

impl VehicleState {
    /// Unit vectors toward all that is touched.
    pub fn touch_directions(&self) -> impl Iterator<Item = Vector> {
        self.touches.iter().map(|touch| touch.toward.mean)
    }

    /// The same, and what has stopped a robot with no sensor.
    pub fn obstructions(&self) -> impl Iterator<Item = Vector> {
        let stall = self.collision.filter(|_| self.touches.is_empty());
        self.touch_directions()
            .chain(stall.map(|stall| stall.direction))
    }

    /// The same, without the fences.
    pub fn solid_obstructions(&self) -> impl Iterator<Item = Vector> {
        self.obstructions()
            .filter(|toward| !self.fences.contains(toward))
    }

    /// An observation, here and now, of what no sensor has felt.
    pub fn unfelt_touch(&self, toward: MeasuredDirection, deviation: f64) -> Observation {
        Observation {
            contact: None,
            is_first: true,
            centre: self.position,
            hull: self.hull,
            toward,
            point: None,
            deviation,
        }
    }

    /// Where the body would meet a surface in this direction.
    pub fn contact_point(&self, toward: Vector) -> Point {
        self.position + toward * self.hull.support(toward)
    }

    /// Whether something is touched within this cosine of the unit vector `toward`.
    pub fn is_touching(&self, toward: Vector, cosine: f64) -> bool {
        self.touch_directions()
            .any(|touch| touch.dot(&toward) > cosine)
    }

    /// The position's standard deviation along the worst of the map's axes, m.
    pub fn greatest_deviation(&self) -> f64 {
        self.covariance.diagonal().max().max(0.0).sqrt()
    }

    /// The position's standard deviation along a unit vector, m.
    pub fn deviation_along(&self, direction: Vector) -> f64 {
        direction
            .dot(&(self.covariance * direction))
            .max(0.0)
            .sqrt()
    }
}

/// What a behaviour wants, in the map's frame.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Setpoint {
    pub velocity: Vector,
    /// None leaves the yaw alone.
    pub yaw: Option<f64>,
    /// A vehicle that cannot move sideways may back up for this, rather than turn round.
    pub may_reverse: bool,
    /// Such a vehicle is to take `yaw`, even if it must then drift with a draught.
    pub insists_on_yaw: bool,
    /// A new attempt starts: the vehicle has time to speed up, and a wall already touched counts again.
    pub is_new_leg: bool,
    /// The robot is holding still, so its trim can be learned.
    pub is_holding: bool,
    /// The robot means to touch something, so that is no bump.
    pub is_probing: bool,
    /// The velocity is sent as it is, with no trim and no hurrying, to measure the vehicle.
    pub is_open_loop: bool,
}

impl Setpoint {
    pub fn moving(velocity: Vector) -> Setpoint {
        Setpoint {
            velocity,
            ..Setpoint::default()
        }
    }
}
