//! The velocity that something is taking from the robot: what its commands should give, less what the odometry shows.

use crate::{
    base::{
        filter::smoothing,
        geometry::{Point, Seconds, Vector, nearest_on_segment},
    },
    vehicle::MotionLimits,
};

/// The vehicle may answer up to this much later than its `response_time` says, s.
const UNKNOWN_DELAY: Seconds = 0.2;
/// The model is drawn to the measured velocity over this time, s, so that a slow vehicle's soon forgets a wall.
const FORGETTING_TIME: Seconds = 1.5;
/// The loss is a mean over this time, s.
pub const LOSS_TIME: Seconds = 0.15;
/// The odometry's noise is a mean over this time, s, of changes of velocity that count for at most this, m/s.
const NOISE_TIME: Seconds = 5.0;
const LARGEST_NOISE: f64 = 0.4;

/// An autopilot's integrator winds up against a surface over this time, s, and then pushes on for this long.
const WINDING_TIME: Seconds = 2.0;
const UNWINDING_TIME: Seconds = 4.0;
/// A smaller push is forgotten, m/s. Two whose cosine is above this are one.
const LEAST_WINDUP: f64 = 0.002;
const SAME_WINDUP: f64 = 0.8;

/// How hard an autopilot may still be pushing toward a surface that held it back.
#[derive(Debug)]
struct Windup {
    toward: Vector,
    /// In m/s.
    size: f64,
}

#[derive(Debug, Default)]
pub struct Hindrance {
    /// The velocity of a vehicle that answers on time, and of one that is late.
    prompt: Vector,
    late: Vector,
    loss: Vector,
    windups: Vec<Windup>,
    last_velocity: Vector,
    /// Of each axis of one measured velocity, m²/s².
    variance: f64,
    dt: Seconds,
}

impl Hindrance {
    /// With no `command`, another is flying the robot, and nothing can be told.
    pub fn update(
        &mut self,
        command: Option<Vector>,
        velocity: Vector,
        response_time: Seconds,
        dt: Seconds,
    ) {
        match command {
            Some(command) => {
                self.prompt += (velocity - self.prompt) * smoothing(dt, FORGETTING_TIME);
                self.prompt += (command - self.prompt) * smoothing(dt, response_time);
                self.late += (self.prompt - self.late) * smoothing(dt, UNKNOWN_DELAY);
            }
            None => [self.prompt, self.late] = [velocity; 2],
        }
        let [prompt, late, seen] = [self.prompt, self.late, velocity].map(Point::from);
        let likeliest = nearest_on_segment(prompt, late, seen);
        let unwound = self.windups.iter().fold(likeliest - seen, |loss, windup| {
            loss - windup.toward * loss.dot(&windup.toward).clamp(-windup.size, 0.0)
        });
        self.loss += (unwound - self.loss) * smoothing(dt, LOSS_TIME);

        let change = (velocity - self.last_velocity).cap_magnitude(LARGEST_NOISE);
        // Two velocities, each with three axes, share it.
        self.variance += (change.norm_squared() / 6.0 - self.variance) * smoothing(dt, NOISE_TIME);
        self.last_velocity = velocity;
        self.dt = dt;
    }

    /// Once a tick, with the direction of each surface that is touched.
    pub fn note_touches(&mut self, touches: impl Iterator<Item = Vector>) {
        for windup in &mut self.windups {
            windup.size *= 1.0 - smoothing(self.dt, UNWINDING_TIME);
        }
        self.windups.retain(|windup| windup.size > LEAST_WINDUP);
        for toward in touches {
            let is_same = |windup: &mut Windup| windup.toward.dot(&toward) > SAME_WINDUP;
            let earlier: f64 = self
                .windups
                .extract_if(.., is_same)
                .map(|old| old.size)
                .sum();
            let added = self.loss.dot(&toward).max(0.0) * smoothing(self.dt, WINDING_TIME);
            self.windups.push(Windup {
                toward,
                size: earlier + added,
            });
        }
    }

    /// What would be lost by a robot that a wall stops from flying at its top speed, m/s.
    pub fn full_loss(limits: &MotionLimits) -> f64 {
        limits.speed * FORGETTING_TIME / (FORGETTING_TIME + limits.response_time)
    }

    /// It points into whatever holds the robot back, m/s.
    pub fn loss(&self) -> Vector {
        self.loss
    }

    /// The standard deviation of each axis of a velocity that is smoothed over this time, m/s.
    pub fn noise_over(&self, time: Seconds) -> f64 {
        let share = smoothing(self.dt, time);
        (self.variance * share / (2.0 - share)).sqrt()
    }
}
