//! The failures that only the simulator can see.

use crate::{
    base::failure::{ErrorCode, Failure},
    params::Params,
};

pub fn ran_flat() -> Failure {
    ErrorCode::LowBattery.because("the battery ran flat")
}

/// The navigator says that it has arrived. The truth decides.
pub fn judge(miss: Option<f64>, params: &Params) -> Result<(), Failure> {
    match miss {
        Some(miss) if miss > params.goal_tolerance => Err(ErrorCode::TooFar.because(format!(
            "by its odometry the robot has arrived, but it is truly {miss:.2} m from the goal"
        ))),
        _ => Ok(()),
    }
}
