//! What the robot is doing, as far as that bears on a contact. All is in the odometry's frame.

use crate::{
    base::geometry::{Point, Seconds, Vector},
    vehicle::{Hull, MotionLimits},
};

/// The robot on one tick.
#[derive(Clone, Copy, Debug)]
pub struct BodyMotion {
    pub now: Seconds,
    /// Since the last tick. It is above zero.
    pub dt: Seconds,
    /// Of the odometry, by its own clock.
    pub stamp: Seconds,
    pub centre: Point,
    pub hull: Hull,
    pub velocity: Vector,
    /// The last command, less its trim. None while another may be flying the robot.
    pub command: Option<Vector>,
    /// The direction in which it is being sent, if any.
    pub heading: Option<Vector>,
    /// It is feeling for a surface that its sensors could miss.
    pub may_touch_unfelt: bool,
    pub limits: MotionLimits,
}
