//! Fits a first-order lag, with a limit on its acceleration, to the speeds that some commands gave.

use crate::base::{filter::smoothing, geometry::Seconds};
use nalgebra::{Matrix3, Vector3};

/// The response times that are tried begin at this, s, and rise by this factor, so many times.
const SHORTEST_TIME: Seconds = 0.02;
const TIME_FACTOR: f64 = 1.08;
const TIMES: i32 = 90;
/// These delays are tried, s.
const DELAYS: [Seconds; 6] = [0.0, 0.05, 0.1, 0.2, 0.3, 0.5];
/// The accelerations that are tried fall from the commanded limit by this factor, so many times.
const ACCELERATION_FACTOR: f64 = 0.85;
const ACCELERATIONS: i32 = 16;
/// A limit on acceleration is believed only if it leaves under this share of the squared error.
const CLEARLY_BETTER: f64 = 0.25;
/// Nor is one believed if the lag alone fits to within this, m/s.
const CLOSE_FIT: f64 = 0.005;

#[derive(Clone, Copy, Debug)]
pub struct Sample {
    /// Since the sample before, during which `command` held.
    pub dt: Seconds,
    pub command: f64,
    pub speed: f64,
}

#[derive(Clone, Copy, Debug)]
pub struct Response {
    /// To reach 63% of a step. A delay counts toward it.
    pub time: Seconds,
    /// In m/s².
    pub acceleration: f64,
    /// The steady speed over the commanded one.
    pub gain: f64,
    /// The steady speed with no command, m/s.
    pub drift: f64,
    squared_error: f64,
}

impl Response {
    /// The commands changed by at most `most_acceleration`.
    pub fn fit(samples: &[Sample], most_acceleration: f64) -> Response {
        let better = |a: Response, b: Response| {
            if b.squared_error < a.squared_error {
                b
            } else {
                a
            }
        };
        let best_at = |delay: usize, acceleration: f64| {
            let at = |step| {
                Response::at(
                    samples,
                    delay,
                    SHORTEST_TIME * TIME_FACTOR.powi(step),
                    acceleration,
                )
            };
            (1..TIMES).map(at).fold(at(0), better)
        };
        let rate = samples.len() as f64 / samples.iter().map(|sample| sample.dt).sum::<f64>();
        let delayed = DELAYS.map(|delay| best_at((delay * rate).round() as usize, f64::INFINITY));
        let free = Response {
            acceleration: most_acceleration,
            ..delayed.into_iter().fold(delayed[0], better)
        };
        let limits =
            (1..ACCELERATIONS).map(|step| most_acceleration * ACCELERATION_FACTOR.powi(step));
        let limited = limits.map(|limit| best_at(0, limit)).fold(free, better);
        let is_misfit = free.squared_error > samples.len() as f64 * CLOSE_FIT.powi(2);
        if is_misfit && limited.squared_error < CLEARLY_BETTER * free.squared_error {
            limited
        } else {
            free
        }
    }

    /// `delay` is in samples. The gain, the drift and the speed at the start follow by linear least squares.
    fn at(samples: &[Sample], delay: usize, time: Seconds, acceleration: f64) -> Response {
        let mut modelled = 0.0;
        let mut coasting = 1.0;
        let mut normal = Matrix3::zeros();
        let mut projected = Vector3::zeros();
        let mut total = 0.0;
        let commands =
            std::iter::repeat_n(0.0, delay).chain(samples.iter().map(|sample| sample.command));
        for (&Sample { dt, speed, .. }, command) in samples.iter().zip(commands) {
            let share = smoothing(dt, time);
            modelled += ((command - modelled) * share)
                .min(acceleration * dt)
                .max(-acceleration * dt);
            coasting *= 1.0 - share;
            let row = Vector3::new(modelled, 1.0, coasting);
            normal += row * row.transpose();
            projected += row * speed;
            total += speed * speed;
        }
        let solution = normal.lu().solve(&projected).unwrap_or_default();
        Response {
            time: time
                + samples
                    .iter()
                    .take(delay)
                    .map(|sample| sample.dt)
                    .sum::<f64>(),
            acceleration,
            gain: solution[0],
            drift: solution[1],
            squared_error: total - solution.dot(&projected),
        }
    }
}
