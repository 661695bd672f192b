//! How odometry drifts: the filters' state, and how a step moves it.

use super::motion::Motion;
use crate::{
    base::geometry::{Point, Pose, Seconds, Vector, level_pose, turned},
    map::FrameDeviation,
};
use nalgebra::{Matrix3, Matrix4, Rotation3, SMatrix, SVector};

/// The robot's state has these parts. The position is on the map, and the yaw is that of the reference
/// frame on the map. The other three are the odometry's errors, and the velocity's is in the body's frame.
pub const POSITION: usize = 0;
pub const YAW: usize = 3;
const YAW_DRIFT: usize = 4;
const VELOCITY_BIAS: usize = 5;
const SCALE: usize = 8;
pub const STATE_SIZE: usize = 9;

pub type State = SVector<f64, STATE_SIZE>;
pub type Square = SMatrix<f64, STATE_SIZE, STATE_SIZE>;

/// Standard deviations for ordinary odometry: a share of each distance; rad/s; m/s on each axis; m per √m.
const SCALE_ERROR: f64 = 0.02;
const YAW_DRIFT_ERROR: f64 = 3e-4;
const VELOCITY_ERROR: f64 = 0.0012;
const RANDOM_WALK: f64 = 0.02;
/// A gyroscope also errs as it turns, in rad per √rad.
const TURNING_WALK: f64 = 0.002;
/// The biases wander with this time constant, s.
const WANDER_TIME: Seconds = 600.0;
/// A variance that stands for none, and keeps a covariance invertible.
const EXACT: f64 = 1e-12;

/// How large an odometry's errors are, as a multiple of ordinary odometry's.
#[derive(Clone, Copy, Debug, PartialEq, PartialOrd)]
pub struct Grade(pub f64);

/// How sure a given pose is, as standard deviations.
#[derive(Clone, Copy, Debug)]
pub struct PoseDeviation {
    pub position: Vector,
    pub yaw: f64,
}

impl PoseDeviation {
    pub const NONE: PoseDeviation = PoseDeviation {
        position: Vector::new(0.0, 0.0, 0.0),
        yaw: 0.0,
    };

    /// From a sender's variances, which may be zero only because it gave none.
    pub fn stated(position: Vector, yaw: f64) -> PoseDeviation {
        let least = PoseDeviation::by_hand(Grade(1.0));
        PoseDeviation {
            position: position.map(f64::sqrt).sup(&least.position),
            yaw: yaw.sqrt().max(least.yaw),
        }
    }

    /// Of a pose that someone has measured out. A vehicle with finer odometry is taken to be placed more finely.
    pub fn by_hand(Grade(grade): Grade) -> PoseDeviation {
        PoseDeviation {
            position: Vector::repeat(0.04 * grade),
            yaw: 0.01 * grade,
        }
    }

    /// The same pose among the surfaces of a map, if it was given in the `frame` of that.
    pub fn among_surfaces(self, frame: Option<FrameDeviation>) -> PoseDeviation {
        frame.map_or(self, |frame| PoseDeviation {
            position: self.position.map(|own| own.hypot(frame.position)),
            yaw: self.yaw.hypot(frame.yaw),
        })
    }
}

pub fn position(state: &State) -> Point {
    state.fixed_rows::<3>(POSITION).into_owned().into()
}

/// Of x, y, z and yaw, which come first in the state.
pub fn pose_covariance(covariance: &Square) -> Matrix4<f64> {
    covariance.fixed_resize(0.0)
}

/// The spread of an estimate with this `covariance`, about a state that is `offset` from its mean.
pub fn second_moment(covariance: Square, offset: State) -> Square {
    covariance + offset * offset.transpose()
}

/// With no error of the odometry known.
pub fn state_at(position: Point, yaw: f64) -> State {
    let mut state = State::zeros();
    state
        .fixed_rows_mut::<3>(POSITION)
        .copy_from(&position.coords);
    state[YAW] = yaw;
    state
}

/// The reference frame's pose on the map, for a robot that is at `in_reference` in it.
pub fn map_from_reference(state: &State, in_reference: Point) -> Pose {
    level_pose(position(state), state[YAW]) * Pose::from(-in_reference.coords)
}

impl Grade {
    /// Touch cannot tell the scale without a given map, so then it is held fixed.
    pub fn prior(self, pose: PoseDeviation, learns_scale: bool) -> Square {
        let mut deviations = state_at(pose.position.into(), pose.yaw);
        deviations[YAW_DRIFT] = self.0 * YAW_DRIFT_ERROR;
        deviations
            .fixed_rows_mut::<3>(VELOCITY_BIAS)
            .fill(self.0 * VELOCITY_ERROR);
        deviations[SCALE] = if learns_scale {
            self.0 * SCALE_ERROR
        } else {
            0.0
        };
        Square::from_diagonal(&deviations.map(|deviation| deviation * deviation + EXACT))
    }

    /// What the odometry's error of scale adds to the covariance, where the filter does not learn that.
    /// `way` leads from where the robot was placed to where it is.
    pub fn scale_covariance(self, way: Vector) -> Square {
        let error = state_at((way * self.0 * SCALE_ERROR).into(), 0.0);
        error * error.transpose()
    }

    /// The variance that `step` adds to each part of the state.
    pub fn noise(self, step: &Motion) -> State {
        let renewed = 1.0 - kept_share(step).powi(2);
        let mut variances = State::zeros();
        let walk = step
            .drifting
            .position
            .map(|share| (share * RANDOM_WALK).powi(2));
        variances
            .fixed_rows_mut::<3>(POSITION)
            .copy_from(&(walk * step.shift.norm()));
        variances[YAW] = (step.drifting.yaw * TURNING_WALK).powi(2) * step.turn.abs();
        variances[YAW_DRIFT] = YAW_DRIFT_ERROR.powi(2) * renewed;
        variances
            .fixed_rows_mut::<3>(VELOCITY_BIAS)
            .fill(VELOCITY_ERROR.powi(2) * renewed);
        variances * self.0.powi(2)
    }
}

/// Of a bias, over one step.
fn kept_share(step: &Motion) -> f64 {
    (-step.duration / WANDER_TIME).exp()
}

/// The state after `step`, and its Jacobian by the state before.
pub fn advance(state: &State, step: &Motion) -> (State, Square) {
    let kept = kept_share(step);
    let body_yaw = state[YAW] + step.end.yaw;
    let drifting = Matrix3::from_diagonal(&step.drifting.position);
    let by_bias = drifting * Rotation3::from_euler_angles(0.0, 0.0, body_yaw) * -step.duration;
    let by_yaw_drift = step.drifting.yaw * -step.duration;
    let measured = turned(step.shift, state[YAW]);
    let by_scale = drifting * measured;
    let travel =
        measured + by_scale * state[SCALE] + by_bias * state.fixed_rows::<3>(VELOCITY_BIAS);

    let mut next = *state;
    next.fixed_rows_mut::<3>(POSITION)
        .copy_from(&(position(state) + travel).coords);
    next[YAW] += by_yaw_drift * state[YAW_DRIFT];
    let mut jacobian = Square::identity();
    for bias in YAW_DRIFT..SCALE {
        next[bias] *= kept;
        jacobian[(bias, bias)] = kept;
    }
    jacobian
        .fixed_view_mut::<3, 1>(POSITION, YAW)
        .copy_from(&Vector::z().cross(&travel));
    jacobian
        .fixed_view_mut::<3, 3>(POSITION, VELOCITY_BIAS)
        .copy_from(&by_bias);
    jacobian
        .fixed_view_mut::<3, 1>(POSITION, SCALE)
        .copy_from(&by_scale);
    jacobian[(YAW, YAW_DRIFT)] = by_yaw_drift;
    (next, jacobian)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_jacobian_is_the_numerical_one() {
        let state = State::from([1.0, 2.0, 3.0, 0.7, 0.01, 0.02, -0.03, 0.01, 0.04]);
        let mut step = Motion::example(Vector::new(0.3, -0.2, 0.1));
        step.end.yaw = 1.1;
        let numerical = Square::from_fn(|row, column| {
            let nudge = State::ith(column, 1e-6);
            (advance(&(state + nudge), &step).0[row] - advance(&(state - nudge), &step).0[row])
                / 2e-6
        });
        assert!((advance(&state, &step).1 - numerical).amax() < 1e-8);
    }
}
