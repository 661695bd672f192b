//! What one sensor says at one moment, in the odometry's frame.

use crate::{
    base::geometry::{Seconds, Vector},
    vehicle::MeasuredDirection,
};

/// A direction with a larger spread than this says little more than that something is touched, rad.
const VAGUE: f64 = 0.5;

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
