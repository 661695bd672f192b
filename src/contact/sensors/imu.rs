//! Finds *jolts*: sudden changes of velocity, which neither the vehicle's thrust nor its vibration explains.

use crate::base::{
    filter::smoothing,
    geometry::{Seconds, Vector, is_sane},
};
use nalgebra::UnitQuaternion;
use std::collections::VecDeque;

/// A knock on something hard and a soft bump each have a time in which they show best, s, and a least change of velocity, m/s.
const KNOCK: (Seconds, f64) = (0.02, 0.06);
const BUMP: (Seconds, f64) = (0.06, 0.06);
/// A jolt is more than this many standard deviations of the vibration, which is a mean over this time, s.
const VIBRATION_DEVIATIONS: f64 = 5.0;
const VIBRATION_TIME: Seconds = 2.0;
/// Nothing is felt until the vibration has been heard for this long, s.
const LISTENING_TIME: Seconds = 0.4;
/// A change teaches the vibration no more than if it were this share of the threshold.
const TEACHING_SHARE: f64 = 0.5;
/// Thrust and gravity are taken to be the mean over this time, s.
const STEADY_TIME: Seconds = 0.1;
/// That mean swings back after a jolt, so a weaker one the other way is ignored for this long, s.
const REBOUND_TIME: Seconds = 0.3;
/// Samples further apart than this say nothing of what happened between them, s.
const LONGEST_GAP: Seconds = 0.2;
/// Below this rate a knock can fall between two samples, Hz. The rate is measured over so many, to within this share.
const LEAST_RATE: f64 = 50.0;
const RATE_SAMPLES: u32 = 20;
const RATE_TOLERANCE: f64 = 0.05;
/// A vehicle that feels less than this share of gravity on average has its IMU's units or meaning wrong.
const GRAVITY: f64 = 9.81;
const LEAST_GRAVITY_SHARE: f64 = 0.3;
/// Allows for rounding in the samples' times, s.
const ROUNDING: Seconds = 1e-4;

#[derive(Clone, Copy, Debug)]
pub struct Jolt {
    pub stamp: Seconds,
    /// The unit vector toward what was hit, in the IMU's frame.
    pub toward: Vector,
    /// In m/s.
    size: f64,
}

/// Watches the change of velocity over one length of time.
#[derive(Debug)]
struct Window {
    length: Seconds,
    least: f64,
    /// Of that change on each axis, with nothing touched.
    variance: Vector,
}

impl Window {
    fn new((length, least): (Seconds, f64), acceleration: f64) -> Window {
        Window {
            length,
            // The thrust may swing from one limit to the other.
            least: least.max(2.0 * acceleration * length),
            variance: Vector::zeros(),
        }
    }

    fn thresholds(&self) -> Vector {
        self.variance
            .map(|variance| self.least.max(VIBRATION_DEVIATIONS * variance.sqrt()))
    }

    /// Whether `change` is a jolt. The IMU has been `heard` for so long.
    fn judge(&mut self, change: Vector, dt: Seconds, heard: Seconds) -> bool {
        let thresholds = self.thresholds();
        let is_ready = heard > LISTENING_TIME;
        let lesson = if is_ready {
            change.abs().inf(&(thresholds * TEACHING_SHARE))
        } else {
            change
        };
        let share = smoothing(dt, heard.min(VIBRATION_TIME));
        self.variance += (lesson.component_mul(&lesson) - self.variance) * share;
        is_ready && change.component_div(&thresholds).norm() > 1.0
    }
}

/// What the IMU would feel with nothing touched, in its own frame.
#[derive(Clone, Copy, Debug)]
struct Steady {
    /// A multirotor's thrust turns with it.
    on_body: Vector,
    /// The buoyancy of a blimp or a submarine does not.
    in_world: Vector,
}

impl Steady {
    /// The part of `force` that neither explains. They follow it by no more than `most`, so that a jolt moves them little.
    fn update(&mut self, force: Vector, spin: Vector, dt: Seconds, most: f64) -> Vector {
        self.in_world = UnitQuaternion::new(-spin * dt) * self.in_world;
        let between = self.in_world - self.on_body;
        let squared_length = between.norm_squared().max(f64::MIN_POSITIVE);
        let share = (force - self.on_body).dot(&between) / squared_length;
        let nearest = self.on_body + between * share.clamp(0.0, 1.0);
        for mean in [&mut self.on_body, &mut self.in_world] {
            *mean += (force - *mean).cap_magnitude(most) * smoothing(dt, STEADY_TIME);
        }
        force - nearest
    }
}

/// The first samples, by which the IMU is checked.
#[derive(Debug, Default)]
struct Audit {
    count: u32,
    time: Seconds,
    force: f64,
    warning: Option<String>,
}

impl Audit {
    fn note(&mut self, dt: Seconds, force: Vector) {
        if self.count == RATE_SAMPLES {
            return;
        }
        self.count += 1;
        self.time += dt;
        self.force += force.norm() / f64::from(RATE_SAMPLES);
        if self.count == RATE_SAMPLES {
            self.warning = self.complaint();
        }
    }

    fn complaint(&self) -> Option<String> {
        let rate = f64::from(self.count) / self.time;
        if rate < LEAST_RATE * (1.0 - RATE_TOLERANCE) {
            return Some(format!(
                "the IMU gives {rate:.0} samples a second; touch needs at least {LEAST_RATE} Hz, with times in seconds"
            ));
        }
        (self.force < LEAST_GRAVITY_SHARE * GRAVITY).then(|| {
            format!(
                "the IMU's acceleration is about {:.1}; it must be in m/s², and include gravity",
                self.force
            )
        })
    }
}

#[derive(Debug)]
pub struct JoltDetector {
    knock: Window,
    bump: Window,
    /// The last sample's time, and what was steady then.
    last: Option<(Seconds, Steady)>,
    heard: Seconds,
    /// The velocity that each of the latest samples has added, newest first.
    steps: VecDeque<(Seconds, Vector)>,
    last_jolt: Option<Jolt>,
    audit: Audit,
}

impl JoltDetector {
    /// `acceleration` is the most that the vehicle is commanded, m/s².
    pub fn new(acceleration: f64) -> JoltDetector {
        JoltDetector {
            knock: Window::new(KNOCK, acceleration),
            bump: Window::new(BUMP, acceleration),
            last: None,
            heard: 0.0,
            steps: VecDeque::new(),
            last_jolt: None,
            audit: Audit::default(),
        }
    }

    pub fn poll_warning(&mut self) -> Option<String> {
        self.audit.warning.take()
    }

    /// The strongest jolt in `samples`, with the time at which the first was felt.
    pub fn read(&mut self, samples: &[[f64; 7]]) -> Result<Option<Jolt>, String> {
        check(samples)?;
        let jolts = samples.iter().filter_map(|sample| self.add(sample));
        Ok(jolts.reduce(|first, later| Jolt {
            stamp: first.stamp,
            ..if later.size > first.size {
                later
            } else {
                first
            }
        }))
    }

    fn add(&mut self, &[stamp, ax, ay, az, gx, gy, gz]: &[f64; 7]) -> Option<Jolt> {
        let force = Vector::new(ax, ay, az);
        let fresh = Steady {
            on_body: force,
            in_world: force,
        };
        let (before, mut steady) = *self.last.get_or_insert((stamp, fresh));
        let dt = stamp - before;
        if dt > 0.0 {
            self.audit.note(dt, force);
        }
        if dt.abs() > LONGEST_GAP {
            self.last = Some((stamp, fresh));
            self.steps.clear();
            self.last_jolt = None;
            return None;
        }
        if dt <= 0.0 {
            return None;
        }
        let most = self.bump.thresholds().max() / self.bump.length;
        let excess = steady.update(force, Vector::new(gx, gy, gz), dt, most);
        self.last = Some((stamp, steady));
        self.heard += dt;
        self.steps.push_front((stamp, excess * dt));
        self.steps
            .retain(|(time, _)| stamp - time < self.bump.length - ROUNDING);
        self.detect(stamp, dt)
    }

    fn detect(&mut self, stamp: Seconds, dt: Seconds) -> Option<Jolt> {
        let [knock, bump] = [&mut self.knock, &mut self.bump].map(|window| {
            let recent = self.steps.iter();
            let recent = recent.take_while(|(time, _)| stamp - time < window.length - ROUNDING);
            let change: Vector = recent.map(|(_, step)| step).sum();
            window.judge(change, dt, self.heard).then_some(change)
        });
        let change = bump.or(knock)?;
        let jolt = Jolt {
            stamp,
            toward: -change.normalize(),
            size: change.norm(),
        };
        let outweighs = |last: &Jolt| stamp - last.stamp < REBOUND_TIME && last.size > jolt.size;
        match self.last_jolt.filter(outweighs) {
            Some(last) => (last.toward.dot(&jolt.toward) > 0.0).then_some(jolt),
            None => Some(*self.last_jolt.insert(jolt)),
        }
    }
}

fn check(samples: &[[f64; 7]]) -> Result<(), String> {
    for (index, [stamp, values @ ..]) in samples.iter().enumerate() {
        if !stamp.is_finite() || !values.iter().copied().all(is_sane) {
            return Err(format!(
                "imu[{index}] has a number that is not finite, or is huge"
            ));
        }
        if index > 0 && *stamp < samples[index - 1][0] {
            return Err(format!(
                "imu[{index}] has an earlier time than the sample before it"
            ));
        }
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The jolts in three seconds at 200 Hz. `sample` gives the force and the spin at each time.
    fn jolts(sample: impl Fn(Seconds) -> [Vector; 2]) -> Vec<Jolt> {
        let mut detector = JoltDetector::new(1.0);
        let read = |time: Seconds| {
            let [force, spin] = sample(time);
            let sample = [time, force.x, force.y, force.z, spin.x, spin.y, spin.z];
            detector.read(&[sample]).unwrap()
        };
        (0..600)
            .map(|step| f64::from(step) / 200.0)
            .filter_map(read)
            .collect()
    }

    #[test]
    fn a_knock_and_a_soft_bump_are_felt_through_vibration_and_neither_rebounds() {
        for (length, vibration) in [(0.01, 4.0), (0.1, 0.2)] {
            let found = jolts(|time| {
                let is_hit = (2.0..2.0 + length).contains(&time);
                let push = if is_hit { -0.4 / length } else { 0.0 };
                let shake = vibration * (time * 500.0).sin();
                [Vector::new(push, shake, GRAVITY + shake), Vector::zeros()]
            });
            assert!((2.0..2.05).contains(&found[0].stamp), "{found:?}");
            assert!(found.iter().all(|jolt| jolt.toward.x > 0.8), "{found:?}");
        }
    }

    #[test]
    fn a_sudden_roll_is_no_jolt_whether_or_not_the_thrust_rolls_too() {
        for rolls_thrust in [true, false] {
            let found = jolts(|time| {
                let rate = if (2.0..2.2).contains(&time) { 4.0 } else { 0.0 };
                let roll = 4.0 * (time - 2.0).clamp(0.0, 0.2) * f64::from(!rolls_thrust);
                let up = Vector::new(0.0, roll.sin(), roll.cos());
                [up * GRAVITY, Vector::x() * rate]
            });
            assert!(found.is_empty(), "{found:?}");
        }
    }
}
