//! What one sensor says at one moment, in the odometry's frame.

use crate::{
    base::geometry::{Seconds, Vector},
    vehicle::{Hull, MeasuredDirection},
};

/// A direction with a larger spread than this says little more than that something is touched, rad.
const VAGUE: f64 = 0.5;
/// A skin's points are not used if their directions have more scatter than this, rad. The hull's reach is then surer.
const MOST_POINT_SCATTER: f64 = 0.06;
/// A point on an edge may fall this far short of a surface that it touches, m.
const POINT_SLACK: f64 = 0.03;
/// The direction of that surface may be out by this much, rad.
const LEAN_SLACK: f64 = 0.2;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Sensor {
    Skin,
    Switch,
    Wrench,
    Imu,
}

impl Sensor {
    /// Whether it feels even a light press, so that its silence means that the touch is over.
    pub fn feels_lasting_touch(self) -> bool {
        matches!(self, Sensor::Skin | Sensor::Switch)
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Reading {
    pub sensor: Sensor,
    /// Into what is touched, if the sensor can tell. The spread is of the error that no mean of readings removes.
    pub toward: Option<MeasuredDirection>,
    /// The standard deviation of the error that is new in each reading, rad.
    pub scatter: f64,
    /// From the body's centre to where it is touched, if the sensor can tell.
    pub point: Option<Vector>,
    /// When it was felt, by the odometry's clock, if the sensor can tell.
    pub stamp: Option<Seconds>,
}

impl Reading {
    /// It says only that something is touched.
    pub fn somewhere(sensor: Sensor) -> Reading {
        Reading {
            sensor,
            toward: None,
            scatter: 0.0,
            point: None,
            stamp: None,
        }
    }

    pub fn toward(sensor: Sensor, mean: Vector, spread: f64) -> Reading {
        Reading {
            toward: Some(MeasuredDirection::new(mean, spread)),
            ..Reading::somewhere(sensor)
        }
    }

    /// Its point, if that can be relied on.
    pub fn sure_point(&self) -> Option<Vector> {
        self.point.filter(|_| self.scatter < MOST_POINT_SCATTER)
    }

    /// Whether it may be of a surface that lies in the direction `toward`. One edge of a box cannot touch what another would meet first.
    pub fn may_be_of(&self, toward: Vector, hull: &Hull) -> bool {
        let Some(point) = self.sure_point().filter(|_| !hull.is_smooth()) else {
            return true;
        };
        let to_furthest = hull.support_point(toward) - point / hull.scale_of(point);
        to_furthest.dot(&toward) < POINT_SLACK + LEAN_SLACK * to_furthest.norm()
    }

    /// With both of its errors.
    pub fn direction(&self) -> Option<MeasuredDirection> {
        Some(self.toward?.widened(self.scatter))
    }

    /// The same, if that is good enough to tell one surface from another.
    pub fn telling_direction(&self) -> Option<MeasuredDirection> {
        self.direction()
            .filter(|toward| toward.worst_spread() < VAGUE)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::vehicle::BodyShape;

    #[test]
    fn a_point_on_one_edge_of_a_box_is_not_of_a_surface_beyond_another() {
        let hull = Hull::new(BodyShape::Box, Vector::new(0.4, 0.4, 0.2));
        let on_top_left_edge = Reading {
            point: Some(Vector::new(0.0, 0.2, 0.1)),
            ..Reading::somewhere(Sensor::Skin)
        };
        let up_and_left = Vector::new(0.0, 0.6, 0.8);
        let up_and_right = Vector::new(0.0, -0.6, 0.8);
        assert!(on_top_left_edge.may_be_of(up_and_left, &hull));
        assert!(on_top_left_edge.may_be_of(Vector::z(), &hull));
        assert!(!on_top_left_edge.may_be_of(up_and_right, &hull));
        let noisy = Reading {
            scatter: 0.25,
            ..on_top_left_edge
        };
        assert!(noisy.may_be_of(up_and_right, &hull));
    }
}
