//! A touch as a filter takes it.

use super::drift::{self, State, YAW};
use crate::{
    base::geometry::{Point, Vector, turned},
    vehicle::Observation,
};
use nalgebra::Vector5;

/// A direction with a larger standard deviation than this is not worth measuring, rad.
pub const USEFUL_SPREAD: f64 = 0.1;

/// The numbers by which a filter adjusts a shape. A cylinder uses all five, and a plane the first three.
pub type Changes = Vector5<f64>;

/// One number that was measured, linearized.
#[derive(Clone, Copy, Debug)]
pub struct Row {
    /// What was measured, less what the state predicts.
    pub residual: f64,
    pub variance: f64,
    /// The Jacobians of the prediction, by the robot's state and by the shape's changes.
    pub by_robot: State,
    pub by_shape: Changes,
}

/// Where the robot in `state` touched, on the map, and the normal that it felt there.
pub fn touched(state: &State, observation: &Observation) -> (Point, Vector) {
    let point = drift::position(state) + turned(observation.place().coords, state[YAW]);
    (point, turned(-observation.toward.mean, state[YAW]))
}
