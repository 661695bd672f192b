//! An extended Kalman filter over the robot's state and the surfaces that are being learned.

use super::{
    drift::{self, Grade, POSITION, PoseDeviation, STATE_SIZE, Square, State, YAW},
    measurement::{Changes, Row, USEFUL_SPREAD, touched},
    motion::Motion,
    plane::Plane,
    shape::Shape,
};
use crate::{
    base::geometry::{Point, Vector, angle_from_square, heading},
    map::Role,
    vehicle::Observation,
};
use nalgebra::{DMatrix, DVector, Matrix3};
use std::ops::Range;

/// A measurement that is this many standard deviations out is an outlier.
pub const GATE: f64 = 3.5;

/// A body that is on the edge of a narrow surface is nearer to its plane than it reaches, by this standard deviation, m.
const ON_EDGE: f64 = 0.03;

/// Walls that are meant to be square are so to this standard deviation, rad. Two are taken to be meant so within
/// this many standard deviations of what was measured, and this angle.
const BUILT_SQUARE: f64 = 0.005;
const SQUARE_GATE: f64 = 2.5;
const MOST_ASKEW: f64 = 0.12;
/// A wall that seems to have no thickness has this standard deviation of that, m.
const THIN_PLATE: f64 = 0.03;
/// Which of a plane's changes turns it about the vertical.
const LEVEL_LEAN: usize = 1;

/// What a touch may correct. What it may not is still allowed for, as in a Schmidt-Kalman filter.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Trust {
    /// Everything.
    Flat,
    /// Everything. It is a cylinder or a dome.
    Round,
    /// Everything, but by the distance alone. What is felt on a stiffener or a rim is mostly its edge, which faces any way.
    Narrow,
    /// As `Narrow`, with noise that grows with the uncertainty along the surface.
    Curved,
    /// Only the position, along the normal. It is a learned patch of something round, and such patches agree so
    /// poorly that a plain filter would believe that it could feel the bearing round a tank.
    Patch,
    /// Only the surface, which may yet prove to be an edge or a curve.
    Unproven,
}

/// A surface that may have been touched.
#[derive(Clone, Copy, Debug)]
pub struct TouchedSurface {
    pub shape: Shape,
    /// The row at which its changes begin in the filter. None for one that is fixed.
    pub slot: Option<usize>,
    pub trust: Trust,
    /// A fitting leaves the robot no surer of its place on the map, since one that went by those alone would stray from its walls.
    pub role: Option<Role>,
}

impl TouchedSurface {
    pub fn is_solid(&self) -> bool {
        self.role == Some(Role::Solid)
    }

    pub fn is_fitting(&self) -> bool {
        self.role == Some(Role::Fitting)
    }

    /// Whether it is a flat floor or wall, as far as is known.
    pub fn is_wall(&self) -> bool {
        self.trust == Trust::Flat && !self.is_fitting()
    }

    /// The rows of its changes, of which a fixed one has none.
    fn rows(&self) -> Range<usize> {
        self.slot
            .map_or(0..0, |first| first..first + self.shape.size())
    }
}

#[derive(Clone, Debug)]
pub struct Kalman {
    /// The robot's state, and then the changes of each surface.
    mean: DVector<f64>,
    covariance: DMatrix<f64>,
}

/// What it adds to a touch of a curved surface that the robot does not know where along it it is, m².
pub fn curvature_variance(of_position: &Matrix3<f64>, normal: Vector) -> f64 {
    /// The slope of such a surface against its plane.
    const SLOPE: f64 = 0.25;
    SLOPE.powi(2) * (of_position.trace() - normal.dot(&(of_position * normal)))
}

impl Kalman {
    pub fn new(state: State, covariance: Square) -> Kalman {
        Kalman {
            mean: DVector::from_column_slice(state.as_slice()),
            covariance: DMatrix::from_column_slice(STATE_SIZE, STATE_SIZE, covariance.as_slice()),
        }
    }

    pub fn state(&self) -> State {
        self.mean.fixed_rows::<STATE_SIZE>(0).into()
    }

    fn set_state(&mut self, state: &State) {
        self.mean.fixed_rows_mut::<STATE_SIZE>(0).copy_from(state);
    }

    /// Takes a state that another filter has corrected.
    pub fn move_to(&mut self, state: &State) {
        let before = self.position();
        self.set_state(state);
        self.carry_yaw_from(before);
    }

    /// An error of yaw swings the whole track, so it swings each correction of the position too, as in an invariant EKF.
    /// A filter that left that out would come to believe that it could feel the bearing round a tank.
    fn carry_yaw_from(&mut self, before: Point) {
        let swing = Vector::z().cross(&(self.position() - before));
        let shared = self.covariance.column(YAW).into_owned();
        for (row, &arm) in (POSITION..).zip(&swing) {
            self.covariance.column_mut(row).axpy(arm, &shared, 1.0);
        }
        let shared = self.covariance.row(YAW).into_owned();
        let mut of_position = self.covariance.fixed_rows_mut::<3>(POSITION);
        of_position += swing * shared;
    }

    pub fn position(&self) -> Point {
        drift::position(&self.state())
    }

    pub fn state_covariance(&self) -> Square {
        self.covariance
            .fixed_view::<STATE_SIZE, STATE_SIZE>(0, 0)
            .into()
    }

    pub fn position_covariance(&self) -> Matrix3<f64> {
        self.covariance
            .fixed_view::<3, 3>(POSITION, POSITION)
            .into()
    }

    /// Of the position, along a unit vector.
    pub fn deviation_along(&self, direction: Vector) -> f64 {
        direction
            .dot(&(self.position_covariance() * direction))
            .sqrt()
    }

    pub fn pose_deviation(&self) -> PoseDeviation {
        PoseDeviation {
            position: self.position_covariance().diagonal().map(f64::sqrt),
            yaw: self.covariance[(YAW, YAW)].sqrt(),
        }
    }

    /// The state without what was learned of the odometry's errors.
    pub fn pose_alone(&self) -> State {
        drift::state_at(self.position(), self.mean[YAW])
    }

    /// Forgets the robot's state and takes this one. The surfaces are kept.
    pub fn replace_robot(&mut self, state: &State, covariance: &Square) {
        self.set_state(state);
        self.covariance.rows_mut(0, STATE_SIZE).fill(0.0);
        self.covariance.columns_mut(0, STATE_SIZE).fill(0.0);
        self.covariance
            .fixed_view_mut::<STATE_SIZE, STATE_SIZE>(0, 0)
            .copy_from(covariance);
    }

    pub fn take_mean_of(&mut self, other: &Kalman) {
        self.move_to(&other.state());
        self.mean.copy_from(&other.mean);
    }

    /// Gives the Jacobian that it used.
    pub fn predict(&mut self, step: &Motion, grade: Grade) -> Square {
        let (state, jacobian) = drift::advance(&self.state(), step);
        self.set_state(&state);
        let own = jacobian * self.state_covariance() * jacobian.transpose()
            + Square::from_diagonal(&grade.noise(step));
        self.covariance
            .fixed_view_mut::<STATE_SIZE, STATE_SIZE>(0, 0)
            .copy_from(&own);
        for index in STATE_SIZE..self.mean.len() {
            let shared: State = jacobian * self.covariance.fixed_view::<STATE_SIZE, 1>(0, index);
            self.covariance
                .fixed_view_mut::<STATE_SIZE, 1>(0, index)
                .copy_from(&shared);
            self.covariance
                .fixed_view_mut::<1, STATE_SIZE>(index, 0)
                .copy_from(&shared.transpose());
        }
        jacobian
    }

    /// Adds a surface whose changes have these standard deviations. Gives its slot.
    pub fn add_surface(&mut self, deviations: &[f64]) -> usize {
        let first = self.mean.len();
        let size = first + deviations.len();
        self.mean.resize_vertically_mut(size, 0.0);
        self.covariance.resize_mut(size, size, 0.0);
        for (row, deviation) in (first..).zip(deviations) {
            self.covariance[(row, row)] = deviation.powi(2);
        }
        first
    }

    /// The later surfaces move up.
    pub fn remove_surface(&mut self, target: &TouchedSurface) {
        let rows = target.rows();
        let [first, count] = [rows.start, rows.len()];
        self.mean = std::mem::take(&mut self.mean).remove_rows(first, count);
        let covariance = std::mem::take(&mut self.covariance);
        self.covariance = covariance
            .remove_rows(first, count)
            .remove_columns(first, count);
    }

    /// The same filter, without its surfaces.
    pub fn robot_alone(&self) -> Kalman {
        Kalman::new(self.state(), self.state_covariance())
    }

    /// The shape of `target`, as this filter has it.
    pub fn shape(&self, target: &TouchedSurface) -> Shape {
        match target.slot {
            Some(_) => target.shape.changed(&self.mean.as_slice()[target.rows()]),
            None => target.shape,
        }
    }

    /// The normal of `target` where it was touched.
    pub fn normal(&self, target: &TouchedSurface, observation: &Observation) -> Vector {
        let (point, _) = touched(&self.state(), observation);
        self.shape(target).tangent(point).normal()
    }

    pub fn direction_rows(&self, target: &TouchedSurface, observation: &Observation) -> [Row; 2] {
        self.shape(target)
            .direction_rows(&self.state(), observation)
    }

    pub fn distance_row(&self, target: &TouchedSurface, observation: &Observation) -> Row {
        let mut row = self.shape(target).distance_row(&self.state(), observation);
        if matches!(target.trust, Trust::Curved | Trust::Patch) {
            let normal = self.normal(target, observation);
            row.variance += curvature_variance(&self.position_covariance(), normal);
        } else if target.trust == Trust::Narrow {
            row.variance += ON_EDGE.powi(2);
        }
        row
    }

    /// The covariance between one number of the filter and the prediction of `row`.
    fn shared(&self, index: usize, row: &Row, target: &TouchedSurface) -> f64 {
        let column = self.covariance.column(index);
        let of_shape = target.rows().zip(&row.by_shape);
        let by_shape: f64 = of_shape.map(|(other, slope)| column[other] * slope).sum();
        column.fixed_rows::<STATE_SIZE>(0).dot(&row.by_robot) + by_shape
    }

    /// The variance of the residual of `row`.
    pub fn residual_variance(&self, row: &Row, target: &TouchedSurface) -> f64 {
        let of_robot = (0..STATE_SIZE).zip(&row.by_robot);
        let slopes = of_robot.chain(target.rows().zip(&row.by_shape));
        let used = slopes.filter(|(_, slope)| **slope != 0.0);
        let predicted = used.map(|(index, slope)| slope * self.shared(index, row, target));
        predicted.sum::<f64>() + row.variance
    }

    fn is_outlier(&self, row: &Row, target: &TouchedSurface) -> bool {
        row.residual.powi(2) > GATE * GATE * self.residual_variance(row, target)
    }

    pub fn accepts(&self, target: &TouchedSurface, observation: &Observation) -> bool {
        !self.is_outlier(&self.distance_row(target, observation), target)
    }

    /// About where a touch of `target` would put the robot.
    pub fn position_after(&self, target: &TouchedSurface, observation: &Observation) -> Point {
        let row = self.distance_row(target, observation);
        if target.trust == Trust::Unproven || self.is_outlier(&row, target) {
            return self.position();
        }
        let shared = Vector::from_fn(|axis, _| self.shared(POSITION + axis, &row, target));
        self.position() + shared * (row.residual / self.residual_variance(&row, target))
    }

    /// Takes a touch of `target`. Returns false, and changes nothing, for an outlier.
    pub fn touch(&mut self, target: &TouchedSurface, observation: &Observation) -> bool {
        if !self.accepts(target, observation) {
            return false;
        }
        let shows_direction = match target.trust {
            Trust::Flat | Trust::Unproven => true,
            // A box that slides round a curve goes on feeling the direction of its own side.
            Trust::Round => observation.hull.is_smooth(),
            Trust::Narrow | Trust::Curved | Trust::Patch => false,
        };
        if shows_direction && observation.toward.worst_spread() < USEFUL_SPREAD {
            for axis in 0..2 {
                let row = self.direction_rows(target, observation)[axis];
                if !self.is_outlier(&row, target) {
                    self.update(&row, target);
                }
            }
        }
        self.update(&self.distance_row(target, observation), target);
        true
    }

    /// The robot is known to be at `point` along the unit vector `direction`, with this `variance`. That is never an outlier.
    pub fn fix(&mut self, point: Point, direction: Vector, variance: f64) {
        let mut by_robot = State::zeros();
        by_robot.fixed_rows_mut::<3>(POSITION).copy_from(&direction);
        let row = Row {
            residual: (point - self.position()).dot(&direction),
            variance,
            by_robot,
            by_shape: Changes::zeros(),
        };
        let target = TouchedSurface {
            shape: Shape::Plane(Plane::new(point, direction)),
            slot: None,
            trust: Trust::Narrow,
            role: None,
        };
        // What the filter cannot explain is a slip of the position, and says nothing of the rest.
        let unexplained = (row.residual.powi(2) - self.residual_variance(&row, &target)).max(0.0);
        self.allow_slip(direction * unexplained.sqrt());
        self.update(&row, &target);
    }

    /// The position may have jumped by about `shift`.
    fn allow_slip(&mut self, shift: Vector) {
        let mut of_position = self.covariance.fixed_view_mut::<3, 3>(POSITION, POSITION);
        of_position += shift * shift.transpose();
    }

    /// The position has jumped by about `shift`, which says nothing of the rest of the state.
    pub fn slip(&mut self, shift: Vector) {
        self.allow_slip(shift);
        let mut position = self.mean.fixed_rows_mut::<3>(POSITION);
        position += shift;
    }

    /// Takes two walls to be square or parallel. Returns false, and changes nothing, if they cannot be.
    pub fn square_up(&mut self, walls: [&TouchedSurface; 2]) -> bool {
        let [Some(first), Some(second)] = walls.map(|wall| Some(wall.slot? + LEVEL_LEAN)) else {
            return false;
        };
        let [from, to] =
            walls.map(|wall| heading(self.shape(wall).tangent(self.position()).normal()));
        let residual = angle_from_square(to - from);
        let shared = self.covariance.column(first) - self.covariance.column(second);
        let variance = shared[first] - shared[second] + BUILT_SQUARE.powi(2);
        let is_allowed = residual.abs() < MOST_ASKEW.min(SQUARE_GATE * variance.sqrt());
        if is_allowed {
            self.constrain(&shared, residual, variance);
        }
        is_allowed
    }

    /// How far the two `faces` of a wall have passed through each other at `point`, m. Below 0, that is the wall's thickness.
    pub fn overlap(&self, faces: [&TouchedSurface; 2], point: Point) -> f64 {
        let heights = faces.map(|face| self.shape(face).tangent(point).height(point));
        heights.iter().sum()
    }

    /// No wall is thinner than nothing, so this undoes any [`overlap`](Kalman::overlap).
    pub fn part(&mut self, faces: [&TouchedSurface; 2], point: Point) {
        let overlap = self.overlap(faces, point);
        let [Some(first), Some(second)] = faces.map(|face| face.slot) else {
            return;
        };
        let shared = self.covariance.column(first) + self.covariance.column(second);
        let variance = shared[first] + shared[second] + THIN_PLATE.powi(2);
        if overlap > 0.0 {
            self.constrain(&shared, overlap, variance);
        }
    }

    /// The Kalman update for one relation between surfaces. `shared` is its covariance with each number of the filter.
    fn constrain(&mut self, shared: &DVector<f64>, residual: f64, variance: f64) {
        let before = self.position();
        self.mean += shared * (residual / variance);
        self.covariance.ger(-1.0 / variance, shared, shared, 1.0);
        self.carry_yaw_from(before);
    }

    fn update(&mut self, row: &Row, target: &TouchedSurface) {
        let mut shared = self.covariance.fixed_columns::<STATE_SIZE>(0) * row.by_robot;
        for (index, &slope) in target.rows().zip(&row.by_shape) {
            shared.axpy(slope, &self.covariance.column(index), 1.0);
        }
        let variance = self.residual_variance(row, target);
        let gain = allowed_gain(&shared / variance, row, target);
        let before = self.position();
        self.mean += &gain * row.residual;
        // Joseph's form, which holds for any gain.
        let half = shared - &gain * (variance / 2.0);
        self.covariance.ger(-1.0, &gain, &half, 1.0);
        self.covariance.ger(-1.0, &half, &gain, 1.0);
        self.carry_yaw_from(before);
    }
}

/// The part of the optimal gain that the target is trusted with.
fn allowed_gain(optimal: DVector<f64>, row: &Row, target: &TouchedSurface) -> DVector<f64> {
    let mut gain = DVector::zeros(optimal.len());
    match target.trust {
        Trust::Flat | Trust::Round | Trust::Narrow | Trust::Curved => {
            return optimal;
        }
        Trust::Patch => {
            let normal = row.by_robot.fixed_rows::<3>(POSITION);
            let along = normal * optimal.fixed_rows::<3>(POSITION).dot(&normal);
            gain.fixed_rows_mut::<3>(POSITION).copy_from(&along);
        }
        Trust::Unproven => {
            for index in target.rows() {
                gain[index] = optimal[index];
            }
        }
    }
    gain
}

#[cfg(test)]
mod tests {
    use super::*;

    /// After 4 m along y, the robot feels a wall 5 cm sooner than it expects.
    fn after_touching(trust: Trust) -> (Kalman, Kalman) {
        let grade = Grade(1.0);
        let mut before = Kalman::new(
            State::zeros(),
            grade.prior(PoseDeviation::by_hand(grade), true),
        );
        before.predict(&Motion::example(Vector::y() * 4.0), grade);
        let target = TouchedSurface {
            shape: Shape::Plane(Plane::new(Point::new(-0.3, 0.0, 0.0), Vector::x())),
            slot: None,
            trust,
            role: None,
        };
        let mut after = before.clone();
        assert!(after.touch(&target, &Observation::example(-Vector::x())));
        (before, after)
    }

    #[test]
    fn the_faces_of_a_wall_that_have_passed_through_each_other_are_parted() {
        for (thickness, wanted) in [(-0.3, 0.0), (0.2, 0.2)] {
            let mut filter = Kalman::new(State::zeros(), Square::identity());
            let mut face = |x: f64, normal: Vector| TouchedSurface {
                shape: Shape::Plane(Plane::new(Point::new(x, 0.0, 0.0), normal)),
                slot: Some(filter.add_surface(&[0.3, 0.01, 0.01])),
                trust: Trust::Flat,
                role: None,
            };
            let faces = [&face(0.0, -Vector::x()), &face(thickness, Vector::x())];
            filter.part(faces, Point::origin());
            let found = -filter.overlap(faces, Point::origin());
            assert!((found - wanted).abs() < 0.01, "{found}");
        }
    }

    #[test]
    fn a_touch_corrects_only_what_its_surface_is_trusted_with() {
        for trust in [Trust::Flat, Trust::Patch] {
            let (before, after) = after_touching(trust);
            assert!((after.position().x + 0.05).abs() < 0.015);
            assert!(after.deviation_along(Vector::x()) < 0.04);
            assert!(after.deviation_along(Vector::z()) > 0.05);
            assert_eq!(
                after.pose_deviation().yaw < before.pose_deviation().yaw,
                trust == Trust::Flat
            );
        }
        let (before, after) = after_touching(Trust::Unproven);
        assert_eq!(after.state(), before.state());
    }
}
