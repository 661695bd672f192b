//! What the robot knows of one surface that it is touching, whichever sensors told it.

use super::{direction::MeasuredDirection, hull::Hull};
use crate::base::geometry::{Point, Pose, Vector};

/// Names one contact, for as long as it lasts.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct ContactId(pub u64);

/// Any touch says that the distance to some surface is the hull's reach toward it. Sensors differ only in what else they give, and how well.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Observation {
    /// None for what no sensor felt: a stall, or a fence.
    pub contact: Option<ContactId>,
    /// No earlier observation of that contact has been given.
    pub is_first: bool,
    /// Where the body's centre was, and how the body was turned.
    pub centre: Point,
    pub hull: Hull,
    /// Into the surface.
    pub toward: MeasuredDirection,
    /// From the centre to where the hull was touched, if the sensor can tell.
    pub point: Option<Vector>,
    /// The standard deviation of the distance to the surface, m.
    pub deviation: f64,
}

impl Observation {
    /// Where the body met the surface, if the unit vector `toward` leads into that.
    pub fn point_toward(&self, toward: Vector) -> Point {
        self.centre
            + self
                .point
                .unwrap_or_else(|| self.hull.support_point(toward))
    }

    /// Where the body met the surface, as far as can be told.
    pub fn place(&self) -> Point {
        self.point_toward(self.toward.mean)
    }

    /// With this standard deviation more in its distance, m.
    pub fn blurred(self, deviation: f64) -> Observation {
        Observation {
            deviation: self.deviation.hypot(deviation),
            ..self
        }
    }

    pub fn moved(self, by: &Pose) -> Observation {
        Observation {
            centre: by * self.centre,
            hull: self.hull.turned(by.rotation),
            toward: self.toward.turned(by.rotation),
            point: self.point.map(|point| by * point),
            ..self
        }
    }
}

#[cfg(test)]
impl Observation {
    /// By a sphere of 0.25 m at the origin, with a good skin.
    pub fn example(toward: Vector) -> Observation {
        Observation {
            contact: Some(ContactId(0)),
            is_first: true,
            centre: Point::origin(),
            hull: Hull::sphere(0.25),
            toward: MeasuredDirection::new(toward, 0.03),
            point: None,
            deviation: 0.01,
        }
    }
}
