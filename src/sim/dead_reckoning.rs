//! The errors that build up in odometry which has nothing to correct it.

use super::random::jitter;
use crate::{
    base::geometry::{Seconds, Vector, turned, unit},
    localization::DriftFreeAxis,
    params::{OdometryGrade, Params},
};
use rand::{RngExt, SeedableRng, rngs::ChaCha8Rng};
use rand_distr::StandardNormal;

/// The yaw drift and the velocity bias wander with this time constant, s.
const WANDER_TIME: Seconds = 600.0;
/// The seed's other streams are the wanderer's and the sensors' noise.
const RANDOM_STREAM: u64 = 1;

/// The size of each error. `docs/parameters.md` has their units.
#[derive(Clone, Copy, Debug, Default)]
pub struct ErrorSizes {
    scale: f64,
    yaw_drift: f64,
    random_walk: f64,
    velocity_bias: f64,
    pub touch_noise: f64,
    has_depth_sensor: bool,
    has_compass: bool,
}

/// Whether the simulated odometry's position strays ever further from the truth.
pub fn drifts(params: &Params) -> bool {
    let sizes = ErrorSizes::of(params);
    sizes.scale + sizes.yaw_drift + sizes.random_walk + sizes.velocity_bias + params.sim_odom_drift
        > 0.0
}

impl ErrorSizes {
    /// Those of the grade, unless a parameter gives its own.
    pub fn of(params: &Params) -> ErrorSizes {
        let graded = ErrorSizes::of_grade(params.sim_odometry);
        let chosen = |own: f64, graded: f64| if own > 0.0 { own } else { graded };
        ErrorSizes {
            scale: chosen(params.sim_scale_error, graded.scale),
            yaw_drift: chosen(params.sim_yaw_drift, graded.yaw_drift),
            random_walk: chosen(params.sim_random_walk, graded.random_walk),
            velocity_bias: chosen(params.sim_velocity_bias, graded.velocity_bias),
            touch_noise: chosen(params.sim_touch_noise, graded.touch_noise),
            has_depth_sensor: params.drift_free_axes.contains(&DriftFreeAxis::Vertical),
            has_compass: params.drift_free_axes.contains(&DriftFreeAxis::Yaw),
        }
    }

    fn of_grade(grade: OdometryGrade) -> ErrorSizes {
        let degrees_a_minute = |degrees: f64| degrees.to_radians() / 60.0;
        let touch_noise = 2_f64.to_radians();
        match grade {
            OdometryGrade::Perfect => ErrorSizes::default(),
            OdometryGrade::Good => ErrorSizes {
                scale: 0.005,
                yaw_drift: degrees_a_minute(0.2),
                random_walk: 0.005,
                velocity_bias: 0.0005,
                touch_noise,
                ..ErrorSizes::default()
            },
            OdometryGrade::Ordinary => ErrorSizes {
                scale: 0.02,
                yaw_drift: degrees_a_minute(1.0),
                random_walk: 0.02,
                velocity_bias: 0.002,
                touch_noise,
                ..ErrorSizes::default()
            },
            OdometryGrade::Poor => ErrorSizes {
                scale: 0.05,
                yaw_drift: degrees_a_minute(3.0),
                random_walk: 0.05,
                velocity_bias: 0.005,
                touch_noise,
                ..ErrorSizes::default()
            },
        }
    }
}

/// What the odometry says, less the truth, in the world's frame.
#[derive(Clone, Copy, Debug, Default)]
pub struct OdometryError {
    pub position: Vector,
    pub velocity: Vector,
    pub yaw: f64,
}

#[derive(Debug)]
pub struct DeadReckoning {
    sizes: ErrorSizes,
    /// These three have their signs. The last is in the body's frame.
    scale: f64,
    yaw_drift: f64,
    velocity_bias: Vector,
    error: OdometryError,
    rng: ChaCha8Rng,
}

impl DeadReckoning {
    pub fn new(sizes: ErrorSizes, seed: u64) -> DeadReckoning {
        let mut rng = ChaCha8Rng::seed_from_u64(seed);
        rng.set_stream(RANDOM_STREAM);
        DeadReckoning {
            sizes,
            scale: sizes.scale.copysign(rng.sample(StandardNormal)),
            yaw_drift: sizes.yaw_drift.copysign(rng.sample(StandardNormal)),
            velocity_bias: unit(jitter(&mut rng)).unwrap_or_default() * sizes.velocity_bias,
            error: OdometryError::default(),
            rng,
        }
    }

    pub fn error(&self) -> OdometryError {
        self.error
    }

    /// The body has truly flown at `velocity` for `dt`, and has this `yaw`.
    pub fn advance(&mut self, velocity: Vector, yaw: f64, dt: Seconds) {
        self.wander(dt);
        let walk = jitter(&mut self.rng) * self.sizes.random_walk * (velocity.norm() * dt).sqrt();
        let measured = velocity * (1.0 + self.scale) + turned(self.velocity_bias, yaw) + walk / dt;
        self.error.yaw += self.yaw_drift * dt * f64::from(!self.sizes.has_compass);
        self.error.velocity = turned(measured, self.error.yaw) - velocity;
        self.error.position += self.error.velocity * dt;
        self.error.position.z *= f64::from(!self.sizes.has_depth_sensor);
    }

    /// Each bias is a Gauss-Markov process, whose root mean square stays at its size.
    fn wander(&mut self, dt: Seconds) {
        let kept = (-dt / WANDER_TIME).exp();
        let renewed = (1.0 - kept * kept).sqrt();
        let bias_on_each_axis = self.sizes.velocity_bias / 3_f64.sqrt();
        self.yaw_drift = kept * self.yaw_drift
            + renewed * self.sizes.yaw_drift * self.rng.sample::<f64, _>(StandardNormal);
        self.velocity_bias =
            kept * self.velocity_bias + renewed * bias_on_each_axis * jitter(&mut self.rng);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The root mean square of `measure` over many seeds, after flying along x at 0.5 m/s.
    fn typical(
        name: &str,
        size: &str,
        seconds: u32,
        measure: impl Fn(OdometryError) -> f64,
    ) -> f64 {
        let mut params = Params::default();
        params.set(name, size).unwrap();
        let squares = (0..400).map(|seed| {
            let mut odometry = DeadReckoning::new(ErrorSizes::of(&params), seed);
            for _ in 0..seconds {
                odometry.advance(Vector::x() * 0.5, 0.0, 1.0);
            }
            measure(odometry.error()).powi(2)
        });
        (squares.sum::<f64>() / 400.0).sqrt()
    }

    #[test]
    fn each_error_has_the_size_that_is_asked() {
        let found_and_wanted = [
            (
                typical("sim.scale_error", "0.02", 200, |error| error.position.x),
                2.0,
            ),
            (
                typical("sim.random_walk", "0.02", 200, |error| error.position.z),
                0.2,
            ),
            (
                typical("sim.velocity_bias", "0.002", 3000, |error| {
                    error.velocity.norm()
                }),
                0.002,
            ),
            (
                typical("sim.odometry", "ordinary", 60, |error| {
                    error.yaw.to_degrees()
                }),
                1.0,
            ),
            // A steady drift would give 3 rad. One that wanders cancels some of itself.
            (
                typical("sim.yaw_drift", "0.001", 3000, |error| error.yaw),
                1.7,
            ),
        ];
        for (found, wanted) in found_and_wanted {
            assert!((found / wanted - 1.0).abs() < 0.1, "{found}, not {wanted}");
        }
        assert_eq!(
            typical("sim.odometry", "perfect", 200, |error| error
                .position
                .norm()),
            0.0
        );
    }
}
