//! From the parameters to each part's config, with the rules that span several parameters.

use crate::{
    base::{
        failure::Failure,
        geometry::{Bounds, Point, level_pose},
    },
    behavior::{BatteryConfig, BehaviorConfig, GoalConfig},
    contact::{CollisionConfig, SensorConfig},
    control::{ControlConfig, Geofence},
    localization::LocalizerConfig,
    mapping::{MapConfig, MappingConfig},
    mission::Situation,
    monitor::MonitorConfig,
    params::{ParameterError, Params},
    planner::{Options, Planner},
    vehicle::{Axis, MotionLimits, OdometryConfig, VehicleConfig},
    wanderer::{Direction, Probabilities, WanderConfig, Wanderer},
};
use std::{ops::RangeInclusive, sync::Arc};

/// Lanes this far apart find the doors and hatches that are built for people, m.
const USUAL_LANE: f64 = 1.0;
/// The lanes' spacing in robot radii: by default, and what is allowed.
const DEFAULT_LANE_RADII: RangeInclusive<f64> = 3.0..=4.5;
const LANE_RADII: RangeInclusive<f64> = 2.0..=20.0;
/// An opening to be looked for is at least this many times the body's least width.
const LEAST_OPENING: f64 = 1.1;
/// A robot's name goes in every broadcast, so it has at most this many bytes.
const LONGEST_NAME: usize = 100;

/// The checked settings of a [`Navigator`](crate::Navigator). [`Params::config`] makes them.
#[derive(Clone, Debug)]
pub struct Config {
    pub(crate) params: Params,
    pub(crate) localizer: LocalizerConfig,
    pub(crate) monitor: MonitorConfig,
    pub(crate) sensors: SensorConfig,
    pub(crate) collisions: CollisionConfig,
    pub(crate) control: ControlConfig,
    pub(crate) map: Arc<MapConfig>,
    pub(crate) behavior: BehaviorConfig,
}

impl Config {
    /// The Great Wanderer by itself, for a program that steers its own vehicle.
    pub fn wanderer(&self) -> Wanderer {
        Wanderer::new(self.behavior.wander)
    }

    pub(crate) fn limits(&self) -> &MotionLimits {
        &self.behavior.limits
    }

    /// What a mission is checked against, for a robot of whose place and battery nothing is known.
    pub(crate) fn situation(&self, planner: Planner) -> Situation<'_> {
        Situation {
            planner,
            options: &self.behavior.options,
            geofence: &self.behavior.geofence,
            max_off_graph: self.behavior.goal.max_off_graph,
            may_touch: self.behavior.may_touch,
            usual_home: None,
            robot: None,
            is_mark: &|_| false,
        }
    }
}

impl Params {
    /// The settings for a [`Navigator`](crate::Navigator), unless some parameters contradict each other.
    pub fn config(&self) -> Result<Config, Failure> {
        self.check()?;
        let behavior = self.behavior_config()?;
        Ok(Config {
            params: self.clone(),
            localizer: self.localizer_config(),
            monitor: MonitorConfig {
                max_tilt: self.max_tilt,
                max_deviation: self.odom_max_deviation,
                max_jump: self.odom_max_jump,
                odometry_timeout: self.odom_timeout,
            },
            sensors: SensorConfig {
                hull: self.hull(),
                switches: self.switch_directions(),
                force_threshold: self.wrench_threshold,
                acceleration: self.max_acceleration,
            },
            collisions: CollisionConfig {
                debounce: self.bump_debounce,
                stall_period: self.stall_period,
            },
            control: ControlConfig {
                command_frame: self.cmd_vel_frame,
                geofence: behavior.geofence.clone(),
            },
            map: Arc::new(MapConfig {
                mapping: self.mapping_config(),
                options: behavior.options.clone(),
                geofence: behavior.geofence.clone(),
                forgets_exploration: self.explore_afresh,
                uses_unflown_ways: self.trust_open_space,
                closure_time: self.closure_time,
            }),
            behavior,
        })
    }

    fn localizer_config(&self) -> LocalizerConfig {
        let level = |&[x, y, z, yaw]: &[f64; 4]| level_pose(Point::new(x, y, z), yaw);
        LocalizerConfig {
            localization: self.localization,
            is_odometry_exact: self.exact_odometry,
            drift_free_axes: self.drift_free_axes.clone(),
            odometry: OdometryConfig {
                twist_frame: self.odom_twist_frame,
                timeout: self.odom_timeout,
                max_outage: self.odom_max_outage,
                max_jump: self.odom_max_jump,
            },
            map_from_odom: self.map_to_odom.first_chunk().map(level),
            base_frame: self.base_frame.clone(),
            transform_timeout: self.tf_timeout,
            largest_correction: self.radius(),
        }
    }

    fn mapping_config(&self) -> MappingConfig {
        MappingConfig {
            robot_radius: self.radius(),
            swept_hull: self.hull().swept(),
            lane_spacing: self.lane_spacing(),
            smallest_opening: self
                .explore_smallest_opening
                .iter()
                .copied()
                .reduce(f64::min),
            environments: self.allowed_environments.clone(),
            // Lanes at one height enclose nothing.
            trusts_open_space: self.trust_open_space
                && !self.missing_axes.contains(&Axis::Vertical),
        }
    }

    fn wander_probabilities(&self) -> Result<Probabilities, ParameterError> {
        let has = |axis| !self.missing_axes.contains(&axis);
        let is_possible = |direction| match direction {
            Direction::Forward | Direction::Backward => true,
            Direction::Left | Direction::Right => has(Axis::Sideways),
            Direction::Up | Direction::Down => has(Axis::Vertical),
        };
        let weights = <[f64; 6]>::try_from(self.wander_weights.as_slice()).ok();
        let weights = weights.filter(|weights| weights.iter().all(|&weight| weight >= 0.0));
        let refusal =
            "each must be 0 or more, and above 0 for some direction that the vehicle can fly";
        weights
            .and_then(|weights| Probabilities::new(weights, is_possible))
            .ok_or_else(|| ParameterError::invalid("wander.weights", refusal))
    }

    fn behavior_config(&self) -> Result<BehaviorConfig, Failure> {
        let limits = MotionLimits::new(&VehicleConfig {
            radius: self.radius(),
            max_speed: self.max_speed,
            max_acceleration: self.max_acceleration,
            max_yaw_rate: self.max_yaw_rate,
            max_trim: self.max_trim,
            response_time: self.response_time,
            missing_axes: self.missing_axes.clone(),
            rate: self.rate,
        });
        Ok(BehaviorConfig {
            limits,
            options: Options {
                environments: self.allowed_environments.clone(),
                radius: self.passing_radius(),
                max_snap: self.max_snap,
                ..Options::default()
            },
            geofence: Geofence::new(&boxes(&self.keep_in), &boxes(&self.keep_out), self.radius()),
            goal: GoalConfig {
                tolerance: self.goal_tolerance,
                yaw_tolerance: self.yaw_tolerance,
                ignores_height: self.ignore_height,
                max_off_graph: self.max_off_graph,
                corner_cut: self.corner_cut,
                unflown_speed: self.unflown_speed,
                faces_travel: self.face_travel,
                closure_time: self.closure_time,
                max_replans: self.max_replans as usize,
                wander_time: self.wander_time,
            },
            wander: WanderConfig {
                seed: self.seed,
                probabilities: self.wander_probabilities()?,
                radius: self.radius(),
                yaw_rate: limits.can_turn.then_some(limits.yaw_rate),
                can_strafe: limits.can_strafe,
                step: self.wander_step,
                floor: self.wander_floor,
                trim_timeout: self.wander_trim_timeout,
                // Such a vehicle would otherwise fly along one line for ever.
                turns_after_bump: self.wander_turn_after_bump || !limits.can_strafe,
                max_leg_time: Some(self.wander_max_leg_time).filter(|&time| time > 0.0),
                skips_blocked: self.wander_skip_blocked,
                max_slant: if self.wander_turn_after_bump {
                    self.wander_max_slant
                } else {
                    0.0
                },
            },
            battery: BatteryConfig {
                home: (!self.battery_home.is_empty()).then(|| self.battery_home.as_str().into()),
                reserve: self.battery_reserve,
                full: self.battery_full,
            },
            robot_name: self.robot_name.clone(),
            may_touch: self.touch_on_purpose,
            max_stray: Some(self.max_stray_distance)
                .filter(|&distance| distance > 0.0 && self.keep_in.is_empty()),
            max_headroom: self.max_headroom,
            localize_timeout: self.localize_timeout,
        })
    }

    fn lane_spacing(&self) -> f64 {
        if self.explore_lane_spacing > 0.0 {
            self.explore_lane_spacing
        } else {
            let [least, most] = [DEFAULT_LANE_RADII.start(), DEFAULT_LANE_RADII.end()];
            USUAL_LANE.clamp(least * self.radius(), most * self.radius())
        }
    }

    fn check(&self) -> Result<(), ParameterError> {
        self.check_body()?;
        if [Axis::Sideways, Axis::Yaw]
            .iter()
            .all(|axis| self.missing_axes.contains(axis))
        {
            let cause = "a vehicle that cannot move sideways must be able to yaw";
            return Err(ParameterError::invalid("missing_axes", cause));
        }
        if !LANE_RADII.contains(&(self.lane_spacing() / self.radius())) {
            let cause = format!(
                "it must be {} to {} times 'robot_radius', or 0",
                LANE_RADII.start(),
                LANE_RADII.end()
            );
            return Err(ParameterError::invalid("explore.lane_spacing", cause));
        }
        let least_opening = 2.0 * self.hull().inner_radius() * LEAST_OPENING;
        if self
            .explore_smallest_opening
            .iter()
            .any(|&side| side < least_opening)
        {
            let cause = format!("this robot needs an opening of {least_opening:.2} m each way");
            return Err(ParameterError::invalid("explore.smallest_opening", cause));
        }
        if self.robot_name.len() > LONGEST_NAME {
            let cause = format!("it may have at most {LONGEST_NAME} bytes");
            return Err(ParameterError::invalid("robot_name", cause));
        }
        if self.battery_full <= self.battery_reserve {
            return Err(ParameterError::invalid(
                "battery.full",
                "it must be more than 'battery.reserve'",
            ));
        }
        let is_too_small = |bounds: &Bounds| (bounds.max - bounds.min).min() <= 2.0 * self.radius();
        if boxes(&self.keep_in).iter().any(is_too_small) {
            let cause = "a box is too small to hold a robot of 'robot_radius'";
            return Err(ParameterError::invalid("keep_in", cause));
        }
        Ok(())
    }
}

fn boxes(numbers: &[f64]) -> Vec<Bounds> {
    let bounds = |&[x0, y0, z0, x1, y1, z1]: &[f64; 6]| {
        Bounds::new(Point::new(x0, y0, z0), Point::new(x1, y1, z1))
    };
    numbers.as_chunks().0.iter().map(bounds).collect()
}
