//! The simulated touch sensor, of any kind, with its faults. All is in the body's frame.

use super::{body::Body, dead_reckoning::ErrorSizes, random::jitter};
use crate::{
    base::{
        filter::smoothing,
        geometry::{Pose, Seconds, Vector, turned, unit},
    },
    contact::Contact,
    params::{Params, SimulatedSensor},
    vehicle::Hull,
};
use rand::{RngExt, SeedableRng, rngs::ChaCha8Rng};
use std::collections::VecDeque;

const GRAVITY: f64 = 9.81;
/// The IMU gives at least this many samples a second.
const IMU_RATE: f64 = 200.0;
/// A touch that did not happen feels like one that takes this speed away, m/s.
const FALSE_KNOCK: f64 = 0.3;
/// The seed's other streams are the wanderer's and the odometry's.
const RANDOM_STREAM: u64 = 2;

/// What has happened to the body in one tick.
struct Knocks {
    /// From its centre.
    points: Vec<Vector>,
    force: Vector,
    /// The change of velocity that its thrust could have given, and the rest, m/s.
    smooth: Vector,
    sudden: Vector,
}

#[derive(Debug)]
pub struct SimulatedTouch {
    kind: SimulatedSensor,
    hull: Hull,
    switches: Vec<Vector>,
    mass: f64,
    dt: Seconds,
    /// The standard deviations of a direction, rad, and of the IMU, m/s².
    noise: f64,
    vibration: f64,
    /// Of a false contact on each tick.
    false_chance: f64,
    wrench_bias: Vector,
    wrench_lag: Seconds,
    lagged_force: Vector,
    /// Messages on their way to the navigator.
    delayed: VecDeque<Option<Contact>>,
}

impl SimulatedTouch {
    pub fn new(params: &Params) -> SimulatedTouch {
        let mut rng = ChaCha8Rng::seed_from_u64(params.seed);
        rng.set_stream(RANDOM_STREAM);
        let delay_ticks = (params.sim_contact_delay * params.rate).round() as usize;
        SimulatedTouch {
            kind: params.sim_contacts,
            hull: params.hull(),
            switches: params.switch_directions(),
            mass: params.sim_mass,
            dt: 1.0 / params.rate,
            noise: ErrorSizes::of(params).touch_noise,
            vibration: params.sim_vibration,
            false_chance: (params.sim_false_contacts / params.rate).min(1.0),
            wrench_bias: unit(jitter(&mut rng)).unwrap_or_default() * params.sim_wrench_bias,
            wrench_lag: params.sim_wrench_lag,
            lagged_force: Vector::zeros(),
            delayed: vec![None; delay_ticks].into(),
        }
    }

    /// Once a tick.
    pub fn measure(&mut self, now: Seconds, body: &Body, rng: &mut ChaCha8Rng) -> Option<Contact> {
        let knocks = self.knocks(body, rng);
        let points = knocks.points.iter().map(|&point| self.jostled(point, rng));
        let message = match self.kind {
            SimulatedSensor::Points if !knocks.points.is_empty() => {
                Some(Contact::BodyPoints(points.map(Into::into).collect()))
            }
            SimulatedSensor::Switches => Some(self.switches(&points.collect::<Vec<_>>())),
            SimulatedSensor::Wrench => Some(self.wrench(knocks.force, rng)),
            SimulatedSensor::Imu => Some(self.imu(now, &knocks, body, rng)),
            SimulatedSensor::Bump => Some(Contact::Bump(!knocks.points.is_empty())),
            SimulatedSensor::Points | SimulatedSensor::None => None,
        };
        self.delayed.push_back(message);
        self.delayed.pop_front().flatten()
    }

    fn knocks(&self, body: &Body, rng: &mut ChaCha8Rng) -> Knocks {
        let in_body = |vector: Vector| turned(vector, -body.yaw);
        let smooth = body.speeding.cap_magnitude(body.acceleration() * self.dt);
        let mut knocks = Knocks {
            points: body.contacts.iter().copied().map(in_body).collect(),
            force: in_body(body.force),
            smooth: in_body(smooth),
            sudden: in_body(body.speeding - smooth),
        };
        if self.false_chance > 0.0 && rng.random_bool(self.false_chance) {
            let toward = unit(jitter(rng)).unwrap_or_else(Vector::x);
            knocks.points.push(self.hull.support_point(toward));
            knocks.force -= toward * FALSE_KNOCK * self.mass / self.dt;
            knocks.sudden -= toward * FALSE_KNOCK;
        }
        knocks
    }

    /// `vector`, with noise in its direction.
    fn jostled(&self, vector: Vector, rng: &mut ChaCha8Rng) -> Vector {
        if self.noise > 0.0 {
            Pose::rotation(jitter(rng) * self.noise) * vector
        } else {
            vector
        }
    }

    /// Each point presses the switch that most nearly faces it.
    fn switches(&self, points: &[Vector]) -> Contact {
        let mut pressed = vec![false; self.switches.len()];
        for point in points {
            let facing = |index: &usize| self.switches[*index].dot(point);
            let nearest = (0..pressed.len()).max_by(|a, b| facing(a).total_cmp(&facing(b)));
            if let Some(index) = nearest {
                pressed[index] = true;
            }
        }
        Contact::Switches(pressed)
    }

    fn wrench(&mut self, force: Vector, rng: &mut ChaCha8Rng) -> Contact {
        let share = smoothing(self.dt, self.wrench_lag);
        self.lagged_force = self.lagged_force.lerp(&self.jostled(force, rng), share);
        Contact::Force((self.lagged_force + self.wrench_bias).into())
    }

    fn imu(&self, now: Seconds, knocks: &Knocks, body: &Body, rng: &mut ChaCha8Rng) -> Contact {
        let count = (self.dt * IMU_RATE).ceil();
        let period = self.dt / count;
        let hit = (body.contact_phase * count).ceil().max(1.0);
        let sudden = self.jostled(knocks.sudden, rng) / period;
        let steady = knocks.smooth / self.dt + Vector::z() * GRAVITY;
        let sample = |index: f64| {
            let force = steady + sudden * f64::from(index == hit) + jitter(rng) * self.vibration;
            let time = now - (count - index) * period;
            [time, force.x, force.y, force.z, 0.0, 0.0, body.yaw_rate]
        };
        Contact::Imu((1..=count as u32).map(f64::from).map(sample).collect())
    }
}
