//! Turns each kind of message into readings, and keeps those until the next tick.

mod imu;
mod skin;
mod switches;
mod wrench;

use super::{
    message::Contact,
    reading::{Reading, Sensor},
    scatter::Scatter,
};
use crate::{
    base::geometry::{Point, Pose, Seconds, Vector, all_sane, unit},
    vehicle::Hull,
};
use imu::JoltDetector;
use skin::Skin;
use switches::SwitchRing;
use wrench::Wrench;

/// Friction tilts a direction that is taken from a force or a jolt. This is the standard deviation of that, rad.
const FRICTION_SPREAD: f64 = 0.25;
/// Two readings of one tick are one when the cosine between them is above this: about 11 degrees.
const SAME_READING: f64 = 0.98;
/// A skin with less scatter than this tells a surface's direction at once, rad.
const SHARP_SCATTER: f64 = 0.1;

#[derive(Clone, Debug)]
pub struct SensorConfig {
    pub hull: Hull,
    /// The unit vector that each switch faces along, in the body's frame.
    pub switches: Vec<Vector>,
    /// A larger force is a contact, N.
    pub force_threshold: f64,
    /// The most that is commanded, m/s².
    pub acceleration: f64,
}

/// Where things were when a message came. All is in the odometry's frame.
#[derive(Clone, Copy, Debug)]
pub struct MessageFrames {
    pub now: Seconds,
    pub body: Pose,
    /// The frames of a message that is given on the body, and of one that is given in the world.
    pub sensor: Pose,
    pub world: Pose,
    /// The direction in which the robot is touching something, or else is being sent.
    pub facing: Option<Vector>,
    /// It is being sent against something that it touches.
    pub is_pressing: bool,
}

#[derive(Debug)]
pub struct TouchSensors {
    skin: Skin,
    ring: SwitchRing,
    wrench: Wrench,
    jolts: JoltDetector,
    skin_scatter: Scatter,
    wrench_scatter: Scatter,
    /// Since the last tick, so that none is lost however fast they come.
    readings: Vec<Reading>,
    /// The sensors that have ever felt anything.
    proven: Vec<Sensor>,
    has_heard_wrench_or_imu: bool,
}

impl TouchSensors {
    pub fn new(config: &SensorConfig) -> TouchSensors {
        TouchSensors {
            skin: Skin::new(config.hull),
            ring: SwitchRing::new(&config.switches, &config.hull),
            wrench: Wrench::new(config.force_threshold),
            jolts: JoltDetector::new(config.acceleration),
            skin_scatter: Scatter::default(),
            wrench_scatter: Scatter::default(),
            readings: Vec::new(),
            proven: Vec::new(),
            has_heard_wrench_or_imu: false,
        }
    }

    /// A message that is refused changes nothing. The error is its cause.
    pub fn add(&mut self, contact: &Contact, frames: &MessageFrames) -> Result<(), String> {
        let rotation = frames.sensor.rotation;
        let readings = match contact {
            Contact::Bump(is_pressed) => {
                Vec::from_iter(is_pressed.then_some(Reading::somewhere(Sensor::Switch)))
            }
            Contact::Switches(pressed) => self.ring.read(pressed, frames.body.rotation)?,
            Contact::BodyPoints(points) if points.is_empty() => Vec::new(),
            Contact::BodyPoints(points) => self.read_points(points, frames.sensor, frames),
            Contact::WorldPoints { points, normals } if points.is_empty() => {
                read_normals(normals, frames)
            }
            Contact::WorldPoints { points, .. } => self.read_points(points, frames.world, frames),
            &Contact::Force(force) => {
                self.has_heard_wrench_or_imu = true;
                let push = self
                    .wrench
                    .read(frames.now, force.into(), frames.is_pressing);
                let toward = push.and_then(|push| unit(rotation * -push));
                let reading = |toward| Reading::toward(Sensor::Wrench, toward, FRICTION_SPREAD);
                Vec::from_iter(toward.map(reading))
            }
            Contact::Imu(samples) => {
                let jolt = self.jolts.read(samples)?;
                self.has_heard_wrench_or_imu |= !samples.is_empty();
                Vec::from_iter(jolt.map(|jolt| Reading {
                    stamp: Some(jolt.stamp),
                    ..Reading::toward(Sensor::Imu, rotation * jolt.toward, FRICTION_SPREAD)
                }))
            }
        };
        for reading in readings {
            self.keep(reading);
        }
        Ok(())
    }

    /// The readings since the last call, each with the scatter that its sensor has shown.
    pub fn take(&mut self) -> Vec<Reading> {
        let mut readings = std::mem::take(&mut self.readings);
        for (sensor, scatter) in [
            (Sensor::Skin, &mut self.skin_scatter),
            (Sensor::Wrench, &mut self.wrench_scatter),
        ] {
            let is_own = |reading: &Reading| reading.sensor == sensor;
            let own = readings.iter().filter(|reading| is_own(reading));
            scatter.update(own.filter_map(raw_direction).collect());
            for reading in readings.iter_mut().filter(|reading| is_own(reading)) {
                reading.scatter = scatter.deviation();
            }
        }
        readings
    }

    /// Something that the user should know of a sensor. Each is given once.
    pub fn poll_warning(&mut self) -> Option<String> {
        self.jolts.poll_warning()
    }

    pub fn has_felt(&self) -> bool {
        !self.proven.is_empty()
    }

    /// Whether the robot has only sensors that feel the start of a touch, and not a light press.
    pub fn feels_only_impacts(&self) -> bool {
        let feels_lasting = self
            .proven
            .iter()
            .any(|sensor| sensor.feels_lasting_touch());
        self.has_heard_wrench_or_imu && !feels_lasting
    }

    /// Whether the robot has to judge by its motion which way a surface faces.
    pub fn are_rough(&self) -> bool {
        let has_sharp_skin = self.proven.contains(&Sensor::Skin)
            && self.skin.tells_normals()
            && self.skin_scatter.deviation() < SHARP_SCATTER;
        self.has_felt() && !has_sharp_skin
    }

    fn read_points(
        &mut self,
        points: &[[f64; 3]],
        frame: Pose,
        frames: &MessageFrames,
    ) -> Vec<Reading> {
        let centre = Point::from(frames.body.translation.vector);
        let offsets = points
            .iter()
            .map(|&point| frame * Point::from(point) - centre);
        let scatter = self.skin_scatter.deviation();
        or_somewhere(self.skin.read(offsets, frames.body.rotation, scatter))
    }

    fn keep(&mut self, reading: Reading) {
        if !self.proven.contains(&reading.sensor) {
            self.proven.push(reading.sensor);
        }
        let repeats = |known: &Reading| {
            let are_alike = match [known, &reading].map(raw_direction) {
                [Some(old), Some(new)] => old.dot(&new) > SAME_READING,
                [old, new] => old == new,
            };
            known.sensor == reading.sensor && are_alike
        };
        if !self.readings.iter().any(repeats) {
            self.readings.push(reading);
        }
    }
}

/// The unit vector that the sensor itself measured.
fn raw_direction(reading: &Reading) -> Option<Vector> {
    let toward = reading.toward.map(|toward| toward.mean);
    reading.point.and_then(unit).or(toward)
}

/// A normal's sign is unreliable, so it is taken to face the robot.
fn read_normals(normals: &[[f64; 3]], frames: &MessageFrames) -> Vec<Reading> {
    let oriented = |normal: Vector| {
        let cosine = frames.facing.map_or(1.0, |facing| normal.dot(&facing));
        Reading::toward(Sensor::Skin, normal * cosine.signum(), skin::LASTING_SPREAD)
    };
    let sane = normals.iter().copied().map(Vector::from).filter(all_sane);
    let units = sane.filter_map(|normal| unit(frames.world * normal));
    or_somewhere(units.map(oriented).collect())
}

/// A contact that does not say where it is still says that there is one.
fn or_somewhere(mut readings: Vec<Reading>) -> Vec<Reading> {
    if readings.is_empty() {
        readings.push(Reading::somewhere(Sensor::Switch));
    }
    readings
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::geometry::level_pose;
    use std::f64::consts::FRAC_PI_2;

    #[test]
    fn every_kind_of_message_gives_the_same_direction_once() {
        // At (1, 0, 0), facing y and flying along y. The world's origin is 1 m up.
        let body = level_pose(Point::new(1.0, 0.0, 0.0), FRAC_PI_2);
        let frames = MessageFrames {
            now: 0.0,
            body,
            sensor: body,
            world: Pose::translation(0.0, 0.0, 1.0),
            facing: Some(Vector::y()),
            is_pressing: false,
        };
        let config = SensorConfig {
            hull: Hull::sphere(0.25),
            switches: vec![Vector::y(), Vector::x()],
            force_threshold: 2.0,
            acceleration: 1.0,
        };
        for contact in [
            Contact::BodyPoints(vec![[0.25, 0.0, 0.0], [0.25, 0.01, 0.0]]),
            Contact::WorldPoints {
                points: vec![[1.0, 0.25, -1.0]],
                normals: vec![],
            },
            Contact::WorldPoints {
                points: vec![],
                normals: vec![[0.0, -1.0, 0.0]],
            },
            Contact::Switches(vec![false, true]),
            Contact::Force([-5.0, 0.0, 0.0]),
        ] {
            let mut sensors = TouchSensors::new(&config);
            sensors.add(&contact, &frames).unwrap();
            sensors.add(&contact, &frames).unwrap();
            let readings = sensors.take();
            assert_eq!(readings.len(), 1, "{contact:?}");
            assert!(readings[0].toward.unwrap().mean.y > 0.999, "{contact:?}");
            assert!(sensors.take().is_empty());
        }
    }
}
