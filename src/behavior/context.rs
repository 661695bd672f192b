//! All that a behaviour may read on one tick.

use super::route::{Goal, GoalConfig, RouteJob};
use crate::{
    base::{
        failure::{ErrorCode, Failure},
        geometry::{Point, Seconds, Vector},
        spelling::quoted,
    },
    control::Geofence,
    localization::{Localizer, Uncertainty},
    mapping::MapKeeper,
    peers::{Roster, margin_for},
    planner::{Options, Place},
    vehicle::{MotionLimits, VehicleState},
    wanderer::WanderConfig,
};

/// Nothing is claimed while the position has a standard deviation of more than the tolerance and this, m.
const VOUCHED_DEVIATION: f64 = 0.22;
/// The same for the place that a mark names.
const VOUCHED_MARK: f64 = 0.25;

/// The `battery.*` parameters, which `docs/parameters.md` explains.
#[derive(Clone, Debug)]
pub struct BatteryConfig {
    pub home: Option<Place>,
    pub reserve: f64,
    pub full: f64,
}

#[derive(Clone, Debug)]
pub struct BehaviorConfig {
    pub limits: MotionLimits,
    /// What the robot may use of the map, unless a goal says otherwise.
    pub options: Options,
    pub geofence: Geofence,
    pub goal: GoalConfig,
    pub wander: WanderConfig,
    pub battery: BatteryConfig,
    /// Empty for a robot that is alone.
    pub robot_name: String,
    /// Whether the robot may touch things on purpose.
    pub may_touch: bool,
    /// How far it may roam from all walls and roofs, m. None if it may roam open air.
    pub max_stray: Option<f64>,
    /// How far a roof may be above all that it has touched, m.
    pub max_headroom: f64,
    pub localize_timeout: Seconds,
}

impl BehaviorConfig {
    /// With the tolerance and the planning options that the parameters give.
    pub fn goal_at(&self, place: Place) -> Goal {
        Goal::new(place, &self.options, &self.goal)
    }
}

#[derive(Clone, Copy)]
pub struct Context<'a> {
    pub state: &'a VehicleState,
    /// Since the last tick.
    pub dt: Seconds,
    pub limits: &'a MotionLimits,
    pub config: &'a BehaviorConfig,
    pub localizer: &'a Localizer,
    pub map: &'a MapKeeper,
    pub peers: &'a Roster,
    /// Why the flight to a goal is to fail on this tick: another robot has been in its way for too long.
    pub obstruction: Option<&'a Failure>,
    /// No fault keeps the robot from flying anywhere.
    pub is_fit: bool,
}

impl Context<'_> {
    pub fn is_placed(&self) -> bool {
        self.localizer.transform(self.state.now).is_ok()
    }

    /// The job that plans from where the robot is, round what it has lately bumped into.
    pub fn route_job(&self, goal: Goal) -> Result<RouteJob, Failure> {
        let margin = margin_for(self.localizer.deviation());
        let fixed = self
            .peers
            .all()
            .iter()
            .filter(|peer| !peer.intent().gives_way);
        let fixed = fixed.map(|peer| (peer.position, peer.separation(self.limits.radius, margin)));
        Ok(RouteJob {
            planner: self.map.planner()?.clone(),
            from: self.state.position,
            goal,
            geofence: self.config.geofence.clone(),
            barriers: Vec::new(),
            obstacles: self.map.obstacles(),
            fixed_robots: fixed.collect(),
            config: self.config.goal,
            limits: *self.limits,
            trim: self.state.trim,
        })
    }

    /// Whether the map has no surface on this straight way. With no map, it has none.
    pub fn is_in_sight(&self, way: [Point; 2]) -> bool {
        let planner = self.map.planner().ok();
        planner.is_none_or(|planner| planner.map().surfaces().is_clear(way))
    }

    /// Whether another robot may be what has stopped this one in the direction `toward`.
    pub fn may_be_robot(&self, toward: Vector) -> bool {
        let deviation = self.localizer.deviation();
        self.peers.may_be_touched(self.state, deviation, toward)
    }

    /// None if the robot is not to settle its uncertainty by touching.
    pub fn uncertainty_to_settle(&self) -> Option<Uncertainty> {
        let has_pose = self.is_placed() || self.localizer.is_searching();
        let may_touch = self.config.may_touch && self.is_fit && has_pose;
        self.localizer.uncertainty().filter(|_| may_touch)
    }

    /// The one rule for claims: nothing is reached while the robot is too unsure of where it is.
    pub fn check_claim(&self, tolerance: f64) -> Result<(), Failure> {
        if self.localizer.deviation() <= tolerance.max(VOUCHED_DEVIATION) {
            return Ok(());
        }
        Err(self.too_unsure("the robot seems to be there"))
    }

    /// The same rule for the place at `point`, if that was marked.
    pub fn check_mark(&self, point: Point, tolerance: f64) -> Result<(), Failure> {
        let planner = self.map.planner().ok();
        match planner.and_then(|planner| planner.map().unsure_item_at(point)) {
            Some((name, deviation)) if deviation > tolerance.max(VOUCHED_MARK) => {
                Err(ErrorCode::UncertainPose.because(format!(
                    "the robot seems to be there, but {} was marked with a standard deviation of {deviation:.2} m; \
                     mark it again, or allow a tolerance of that much",
                    quoted(name)
                )))
            }
            _ => Ok(()),
        }
    }

    /// `seeming` says what the robot would otherwise have believed.
    pub fn too_unsure(&self, seeming: &str) -> Failure {
        let advice = "if the odometry does not drift, set `localization: off`";
        let cause = if !self.localizer.estimates_drift() {
            "that is the odometry's own figure".to_owned()
        } else if self.localizer.uncertainty().is_none() {
            format!("it knows no surfaces to correct that by; {advice}")
        } else if !self.config.may_touch {
            format!("touch_on_purpose is false; {advice}")
        } else {
            format!("nothing in reach could settle that; {advice}")
        };
        let deviation = self.localizer.deviation();
        ErrorCode::UncertainPose.because(format!(
            "{seeming}, but its position has a standard deviation of {deviation:.2} m, and {cause}"
        ))
    }
}
