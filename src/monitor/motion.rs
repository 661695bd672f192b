//! Three accounts of the robot's motion between two samples: by its position, by its twist, and by
//! what it was told. All are in the odometry's frame.

use crate::{
    base::{
        filter::smoothing,
        geometry::{Point, Seconds, Vector},
    },
    contact::Reading,
    vehicle::{MotionLimits, OdometrySample},
};

/// The position's rate is smoothed over this time, s.
const RATE_SMOOTHING: Seconds = 0.2;
/// A twist counts for at most this many times the top speed, since a simulator's first is wild.
const FASTEST_TWIST: f64 = 4.0;

pub struct Measurements<'a> {
    pub now: Seconds,
    pub odometry: &'a OdometrySample,
    /// The angle of the body's z from the vertical, rad.
    pub tilt: f64,
    /// What the touch sensors have said meanwhile.
    pub touching: Vec<Reading>,
}

#[derive(Clone, Copy, Debug, Default)]
pub struct SentCommand {
    pub velocity: Vector,
    /// The robot was meant to stay where it is.
    pub is_holding: bool,
    /// False while a pilot or another node may be flying it.
    pub is_in_control: bool,
}

/// From one odometry sample to the next.
#[derive(Clone, Debug, Default)]
pub struct Displacement {
    pub dt: Seconds,
    pub position: Point,
    /// The body's x axis.
    pub forward: Vector,
    /// The change of position.
    pub moved: Vector,
    /// The twist, integrated.
    pub reported: Vector,
    /// The command, integrated.
    pub commanded: Vector,
    /// The same, after the vehicle's lag.
    pub expected: Vector,
    /// What the touch sensors have said meanwhile.
    pub touching: Vec<Reading>,
    pub last_command: SentCommand,
}

impl Displacement {
    /// Toward each surface that is touched. None if a sensor cannot tell where one is.
    pub fn touch_directions(&self) -> Option<Vec<Vector>> {
        let toward = |reading: &Reading| Some(reading.telling_direction()?.mean);
        self.touching.iter().map(toward).collect()
    }
}

#[derive(Debug, Default)]
pub struct MotionTracker {
    last_tick: Option<Seconds>,
    last_sample: Option<OdometrySample>,
    command: SentCommand,
    /// The velocity that the commands should have given.
    response: Vector,
    position_rate: Vector,
    /// What has built up since the last sample.
    pending: Displacement,
}

impl MotionTracker {
    pub fn note_command(&mut self, command: SentCommand) {
        self.command = command;
    }

    pub fn skip_step(&mut self) {
        self.last_sample = None;
    }

    pub fn position_rate(&self) -> Vector {
        self.position_rate
    }

    /// None until a new sample can be compared with the one before, which is at most `timeout` older.
    pub fn observe(
        &mut self,
        observation: &Measurements,
        timeout: Seconds,
        limits: &MotionLimits,
    ) -> Option<Displacement> {
        let last_tick = self.last_tick.replace(observation.now);
        let dt = last_tick.map_or(0.0, |last| observation.now - last);
        self.response +=
            (self.command.velocity - self.response) * smoothing(dt, limits.response_time);
        self.pending.commanded += self.command.velocity * dt;
        self.pending.expected += self.response * dt;
        if !observation.touching.is_empty() {
            self.pending.touching = observation.touching.clone();
        }
        let sample = *observation.odometry;
        let previous = self.last_sample.replace(sample)?;
        let elapsed = sample.received - previous.received;
        if elapsed <= 0.0 {
            return None;
        }
        let pending = std::mem::take(&mut self.pending);
        if elapsed > timeout {
            return None;
        }
        let position = Point::from(sample.pose.translation.vector);
        let moved = position.coords - previous.pose.translation.vector;
        self.position_rate +=
            (moved / elapsed - self.position_rate) * smoothing(elapsed, RATE_SMOOTHING);
        Some(Displacement {
            dt: elapsed,
            position,
            forward: sample.pose.rotation * Vector::x(),
            moved,
            reported: sample.velocity.cap_magnitude(FASTEST_TWIST * limits.speed) * elapsed,
            last_command: self.command,
            ..pending
        })
    }
}
