//! The outside of a column or a pipe on a given map.
//!
//! It may be thinner than the robot's position is sure, so the side that was touched is told by the felt normal alone.

use super::{
    drift::{POSITION, State},
    measurement::{Changes, Row, touched},
    plane::Plane,
};
use crate::{
    base::geometry::{Point, Vector, tangential, tangents, unit},
    vehicle::Observation,
};

/// The standard deviation of its true face, m.
const OUT_OF_ROUND: f64 = 0.02;

#[derive(Clone, Copy, Debug)]
pub struct Column {
    pub on_axis: Point,
    /// A unit vector.
    pub along: Vector,
    pub radius: f64,
}

impl Column {
    /// The plane that touches it where it is nearest to `point`.
    pub fn tangent(&self, point: Point) -> Plane {
        self.side(point - self.on_axis)
    }

    /// The plane that touches it on the side that faces `outward`. Its first direction is that of the axis.
    fn side(&self, outward: Vector) -> Plane {
        let normal = unit(tangential(outward, self.along)).unwrap_or(tangents(self.along).0);
        let foot = self.on_axis + normal * self.radius;
        Plane::along(foot, normal, self.along).blurred(OUT_OF_ROUND)
    }

    /// How far the robot's centre is from the axis, m.
    fn arm(&self, observation: &Observation) -> f64 {
        self.radius + observation.hull.support(observation.toward.mean)
    }

    pub fn distance_row(&self, state: &State, observation: &Observation) -> Row {
        let (_, felt) = touched(state, observation);
        // The column falls away from a side that was felt a little askew.
        let sagitta = self.arm(observation) * observation.toward.worst_spread().powi(2);
        let side = self.side(felt).blurred(sagitta);
        side.distance_row(state, observation)
    }

    /// The felt normal is square to the axis, and its line passes through that.
    pub fn direction_rows(&self, state: &State, observation: &Observation) -> [Row; 2] {
        let (point, felt) = touched(state, observation);
        let side = self.side(felt);
        let [along, around] = side.direction_rows(state, observation);
        let turning = side.normal().cross(&self.along) / self.arm(observation);
        let mut by_robot = State::zeros();
        by_robot.fixed_rows_mut::<3>(POSITION).copy_from(&turning);
        let around = Row {
            residual: (self.on_axis - point).dot(&turning),
            variance: around.variance + (OUT_OF_ROUND / self.radius).powi(2),
            by_robot,
            by_shape: Changes::zeros(),
        };
        [along, around]
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::localization::drift::state_at;

    #[test]
    fn one_touch_tells_both_level_axes() {
        let column = Column {
            on_axis: Point::origin(),
            along: Vector::z(),
            radius: 0.25,
        };
        // The robot is truly at x = 0.5, y = 0.
        let believed = state_at(Point::new(0.4, 0.3, 1.0), 0.0);
        let touch = Observation::example(-Vector::x());
        let [_, around] = column.direction_rows(&believed, &touch);
        let asked = |row: Row| {
            let slope = row.by_robot.fixed_rows::<3>(POSITION);
            slope * row.residual / slope.norm_squared()
        };
        let shift = asked(column.distance_row(&believed, &touch)) + asked(around);
        assert!(
            (shift - Vector::new(0.1, -0.3, 0.0)).norm() < 1e-9,
            "{shift}"
        );
    }
}
