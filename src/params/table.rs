//! Every parameter, with its default, its range and its meaning. `docs/parameters.md` is made from this.

use super::{
    choice::{OdometryGrade, SimulatedSensor, one_of, settable_modes},
    error::ParameterError,
    value::{
        Field, ParameterValue, Rule,
        Rule::{Any, Boxes, Directions, Lengths, Range},
    },
};
use crate::{
    base::{failure::Failure, file::MEBIBYTE},
    behavior::Mode,
    contact::ContactFrame,
    localization::{DriftFreeAxis, Localization},
    map::Limits,
    vehicle::{Axis, BodyShape, VelocityFrame},
};

/// The parameters that may be changed in flight.
pub const LIVE: [&str; 8] = [
    "max_speed",
    "max_acceleration",
    "max_yaw_rate",
    "keep_in",
    "keep_out",
    "navigate.goal_tolerance",
    "navigate.yaw_tolerance",
    "navigate.corner_cut",
];

/// One parameter, as it now stands.
pub struct Description {
    pub name: &'static str,
    pub value: ParameterValue,
    pub rule: Rule,
    pub meaning: &'static str,
}

macro_rules! parameters {
    ($($name:literal $field:ident: $type:ty = $default:expr, $rule:expr, $meaning:literal;)*) => {
        /// The parameters, by the names that `docs/parameters.md` lists.
        #[derive(Clone, Debug, PartialEq)]
        pub struct Params {
            $(#[doc = $meaning] pub(crate) $field: $type,)*
        }

        impl Default for Params {
            fn default() -> Params {
                Params { $($field: $default,)* }
            }
        }

        impl Params {
            /// `items` is a list's items, or a scalar alone.
            pub(crate) fn set_items(&mut self, name: &str, items: &[&str]) -> Result<(), ParameterError> {
                let refused = |cause| ParameterError::invalid(name, cause);
                match name {
                    // A launch argument that was not given arrives empty.
                    "map" | "mode" | "map_folder" | "use_sim_time" | "robot_name"
                        if items.iter().all(|item| item.is_empty()) => {}
                    $($name => self.$field = Field::parse(items, &$rule).map_err(refused)?,)*
                    _ => return Err(ParameterError::unknown(name, &[$($name),*])),
                }
                Ok(())
            }

            pub(crate) fn describe(&self) -> Vec<Description> {
                vec![$(Description {
                    name: $name,
                    value: self.$field.value(),
                    rule: $rule,
                    meaning: $meaning,
                }),*]
            }
        }
    };
}

parameters! {
    "use_sim_time" use_sim_time: bool = false, Any,
        "The node follows `/clock` in place of the computer's clock.";
    "mode" mode: Mode = Mode::IDLE, settable_modes(),
        "The robot starts in this mode.";
    "seed" seed: u64 = 0, Any,
        "This number seeds every random choice.";
    "rate" rate: f64 = 20.0, Range(5.0..=200.0),
        "The node sends this many commands a second. Send `drive` its lines at about this rate.";
    "map" map: String = String::new(), Any,
        "This map file is loaded at start-up. Without one, the robot can still hover, wander and explore.";
    "map_folder" map_folder: String = String::new(), Any,
        "`~/load_map` and `~/save_map` may use only this folder. If it is empty, they use the folder of `map`. With no map, or one that was installed with a package, they save in `~/.ros/hover_nav`.";
    "autosave_period" autosave_period: f64 = 30.0, Range(0.0..=1e6),
        "While the node learns, it saves the map to a new file in the map folder every this many seconds, and on exit. With 0 it never does.";
    "recordings_mib" recordings_mib: f64 = 500.0, Range(0.0..=1e6),
        "The node [records each flight](recordings.md) in the map folder, and deletes its oldest recordings to keep them under this many MiB. With 0 it records nothing.";
    "map_to_odom" map_to_odom: Vec<f64> = vec![], Lengths(&[4, 0]),
        "The odometry's origin lies at this x, y, z and yaw on the map. `/tf` and `~/set_pose` replace it.";
    "localization" localization: Localization = Localization::Auto, one_of::<Localization>(),
        "With `auto`, drift is [corrected by touch](localization.md) unless another node publishes `map` to `odom`. With `touch` it always is, and `off` trusts the odometry.";
    "exact_odometry" exact_odometry: bool = false, Any,
        "The odometry does not drift, so it is taken at its word on a map with no surfaces. `simulate` and the Gazebo launch file set this when it is so.";
    "drift_free_axes" drift_free_axes: Vec<DriftFreeAxis> = vec![], one_of::<DriftFreeAxis>(),
        "The odometry does not drift on these axes: `vertical` where it has a depth sensor, and `yaw` where it has a compass.";
    "touch_on_purpose" touch_on_purpose: bool = true, Any,
        "The robot goes and touches a surface when it is too unsure of its position. Set it to false for a vehicle that must not touch.";
    "localize_timeout" localize_timeout: f64 = 1800.0, Range(1.0..=1e6),
        "The mode `localize` gives up after this many seconds of flight.";
    "learn_map" learn_map: bool = false, Any,
        "The map grows in every mode, as it always does in `explore`.";
    "trust_open_space" trust_open_space: bool = true, Any,
        "Learned maps link the space that the felt surfaces enclose. With false, the robot keeps to the space that it has flown through.";
    "max_snap" max_snap: f64 = 5.0, Range(0.0..=1e6),
        "A position given to `~/plan_route` may be this many metres from the node that stands for it.";
    "allowed_environments" allowed_environments: Vec<String> = vec!["air".into()], Any,
        "The robot uses only regions of these environments, unless a request names others. An empty list allows all. Rooms that it learns get the first.";

    "robot_name" robot_name: String = String::new(), Any,
        "Robots that have names and the same map [give way to one another](several-robots.md). With no name, the robot tells the others nothing and heeds none of them.";
    "robot_radius" robot_radius: f64 = 0.25, Range(0.01..=50.0),
        "The robot fits inside a sphere of this radius, in metres. With `body.size` it is that of the enclosing sphere, unless you change it to a larger one.";
    "body.shape" body_shape: BodyShape = BodyShape::Sphere, one_of::<BodyShape>(),
        "The [body](touch.md#the-body) has this shape. A cylinder's axis is z.";
    "body.size" body_size: Vec<f64> = vec![], Lengths(&[3, 0]),
        "The body's whole length, width and height, in metres. Without it the body is the sphere of `robot_radius`.";
    "max_speed" max_speed: f64 = 0.5, Range(0.05..=20.0),
        "This is the fastest velocity that is commanded, in m/s. Only a trim of over half of it can raise the command further.";
    "max_acceleration" max_acceleration: f64 = 1.0, Range(0.01..=50.0),
        "The commanded velocity changes by at most this many m/s each second.";
    "max_yaw_rate" max_yaw_rate: f64 = 1.0, Range(0.05..=10.0),
        "This is the fastest turn that is commanded, in rad/s.";
    "response_time" response_time: f64 = 0.0, Range(0.0..=20.0),
        "The vehicle takes this many seconds to reach 63% of a commanded velocity.";
    "missing_axes" missing_axes: Vec<Axis> = vec![], one_of::<Axis>(),
        "The vehicle cannot move in these ways. One that cannot move sideways turns to face its course.";
    "max_trim" max_trim: f64 = 0.2, Range(0.0..=5.0),
        "The robot learns to cancel sinking or a draught of up to this many m/s.";
    "max_tilt" max_tilt: f64 = 1.05, Range(0.1..=3.2),
        "A robot that leans this many radians from upright has capsized. A value over pi turns the check off.";
    "keep_in" keep_in: Vec<f64> = vec![], Boxes,
        "The whole robot stays inside these boxes, which are in the map's frame.";
    "keep_out" keep_out: Vec<f64> = vec![], Boxes,
        "The whole robot stays outside these boxes, which are in the map's frame.";
    "max_stray_distance" max_stray_distance: f64 = 30.0, Range(0.0..=1e6),
        "Wandering and exploring [keep to the building](exploring.md#staying-inside), and turn back this many metres from every wall and roof that the robot knows. With 0, or with `keep_in`, they go on into open air.";
    "max_headroom" max_headroom: f64 = 5.0, Range(1.0..=1e6),
        "A roaming robot that finds no roof this many metres above the highest thing that it has touched is outdoors.";

    "cmd_vel_stamped" cmd_vel_stamped: bool = false, Any,
        "The node publishes `TwistStamped` in place of `Twist`.";
    "cmd_vel_frame" cmd_vel_frame: VelocityFrame = VelocityFrame::Body, one_of::<VelocityFrame>(),
        "Commands are in this frame. `body` turns with the robot's yaw and stays level, and `world` is the odometry's frame.";
    "odom_twist_frame" odom_twist_frame: VelocityFrame = VelocityFrame::Body, one_of::<VelocityFrame>(),
        "The odometry's velocity is in this frame. `body` is its child frame, as ROS has it, and `world` is its own.";
    "odom_timeout" odom_timeout: f64 = 0.5, Range(0.02..=60.0),
        "After this many seconds without new odometry, the robot is sent zero until some comes.";
    "odom_max_outage" odom_max_outage: f64 = 3.0, Range(0.02..=3600.0),
        "After this many seconds without good odometry, the goal or mode ends and the robot hovers.";
    "odom_max_jump" odom_max_jump: f64 = 1.0, Range(0.01..=1e6),
        "If the position jumps this many metres further than the robot could have flown, the goal or mode ends and the robot hovers.";
    "odom_max_deviation" odom_max_deviation: f64 = 10.0, Range(0.001..=1e9),
        "The robot is stopped while the odometry's covariance gives its position a standard deviation of over this many metres. A tenth of it draws a warning.";
    "base_frame" base_frame: String = "base_link".into(), Any,
        "This frame is at the robot's centre, with x forward and z up. Odometry of another frame is moved to it, if `/tf` joins the two.";
    "tf_timeout" tf_timeout: f64 = 10.0, Range(0.1..=1e9),
        "A transform from the map that was repeated on `/tf` is no longer flown on after this many seconds of silence. A fifth of that draws a warning.";
    "enable_timeout" enable_timeout: f64 = 1.0, Range(0.02..=1e6),
        "Once `enable` has been heard, this many seconds of silence count as false.";
    "contact_frame" contact_frame: ContactFrame = ContactFrame::Odom, one_of::<ContactFrame>(),
        "The points on the topic `contacts` are in this frame, unless the message names one that is known. Gazebo names none.";
    "switches" switches: Vec<f64> = vec![], Directions,
        "Each of several bump switches faces in this direction, in the body's frame.";
    "wrench_threshold" wrench_threshold: f64 = 2.0, Range(0.0..=1e6),
        "A force of more than this many newtons is a contact.";
    "bump_debounce" bump_debounce: f64 = 0.3, Range(0.0..=10.0),
        "Contacts that are fewer than this many seconds apart count as one bump.";
    "stall_period" stall_period: f64 = 1.0, Range(0.2..=60.0),
        "The robot's travel is checked for a stall over periods of this many seconds. The first period of each leg is left for speeding up.";

    "wander.weights" wander_weights: Vec<f64> = vec![1.0; 6], Lengths(&[6]),
        "The wanderer's weights at the start: forward, backward, left, right, up and down. A direction on a missing axis gets none.";
    "wander.step" wander_step: f64 = 0.05, Range(0.0..=1.0),
        "A collision takes this much probability from its direction, and shares it among the others that the vehicle can fly.";
    "wander.floor" wander_floor: f64 = 0.02, Range(0.0..=0.16),
        "No direction's probability falls below this.";
    "wander.trim_timeout" wander_trim_timeout: f64 = 8.0, Range(0.0..=600.0),
        "The wanderer waits at most this many seconds in its state `default` for the trim to settle.";
    "wander.turn_after_bump" wander_turn_after_bump: bool = true, Any,
        "The wanderer turns by a random angle after each collision. A vehicle that cannot move sideways always does.";
    "wander.max_leg_time" wander_max_leg_time: f64 = 12.0, Range(0.0..=1e6),
        "After flying one way for this many seconds, the wanderer draws again at no penalty. With 0 it flies until it collides.";
    "wander.skip_blocked" wander_skip_blocked: bool = true, Any,
        "The wanderer does not draw a direction that it has found blocked since the robot last moved.";
    "wander.max_slant" wander_max_slant: f64 = 0.7, Range(0.0..=0.78),
        "With `wander.turn_after_bump`, each leg slants up to this many radians from its axis, toward where the robot has been least.";

    "navigate.goal_tolerance" goal_tolerance: f64 = 0.15, Range(0.01..=100.0),
        "The robot must stop within this many metres of its goal.";
    "navigate.yaw_tolerance" yaw_tolerance: f64 = 0.05, Range(0.005..=3.2),
        "The robot must face within this many radians of a goal's final yaw.";
    "navigate.ignore_height" ignore_height: bool = false, Any,
        "A vehicle that cannot climb has reached a goal when it is above or below it. Otherwise a goal at another height fails.";
    "navigate.max_off_graph" max_off_graph: f64 = 3.0, Range(0.05..=1000.0),
        "The straight flights from the robot to the map's links, and from them to the goal, may each be this many metres long.";
    "navigate.corner_cut" corner_cut: f64 = 0.08, Range(0.005..=10.0),
        "The robot slows enough to cut a corner of its route by no more than about this many metres.";
    "navigate.unflown_speed" unflown_speed: f64 = 0.75, Range(0.1..=1.0),
        "A link or pipe that is marked `flown: false` is flown at this share of `max_speed`.";
    "navigate.face_travel" face_travel: bool = false, Any,
        "The robot turns to face the way that it flies. Otherwise it keeps its yaw.";
    "navigate.closure_time" closure_time: f64 = 300.0, Range(1.0..=1e6),
        "A link or pipe that was found blocked stays closed for this many seconds.";
    "navigate.max_replans" max_replans: u64 = 20, Range(0.0..=1e4),
        "A goal fails once it has found more than this many links and pipes blocked.";
    "navigate.wander_time" wander_time: f64 = 0.0, Range(0.0..=1e6),
        "When no link is in reach, the robot wanders for up to this many seconds in search of one. With 0 the goal fails at once.";
    "navigate.goal_pose_keeps_height" goal_pose_keeps_height: bool = true, Any,
        "A goal on the topic `goal_pose` is taken at the robot's present height, since RViz always sends a z of 0.";

    "explore.lane_spacing" explore_lane_spacing: f64 = 0.0, Range(0.0..=200.0),
        "Exploring flies lanes this many metres apart, and says [what width of opening](exploring.md#the-end) that rules out. With 0 the spacing is 1 m, or as near to that as it can be between 3 and 4.5 times `robot_radius`.";
    "explore.smallest_opening" explore_smallest_opening: Vec<f64> = vec![], Lengths(&[2, 0]),
        "The width and the height, in metres, of the smallest opening that exploring must not miss. It sets the lanes along each surface.";
    "explore.afresh" explore_afresh: bool = false, Any,
        "Exploring ignores the record of a loaded map, and feels every wall again, as it must after a door has been opened.";

    "battery.home" battery_home: String = String::new(), Any,
        "The robot goes to the place of this name when its [battery is low](missions.md#the-battery), unless its mission names another. If this is empty, its home is the item `home`, or else `charger`.";
    "battery.reserve" battery_reserve: f64 = 0.1, Range(0.0..=0.9),
        "The robot leaves for home in time to arrive with at least this share of its charge.";
    "battery.full" battery_full: f64 = 0.95, Range(0.1..=1.0),
        "It goes on with its work once it has been charged to this share.";

    "limits.map_mib" map_mib: f64 = 128.0, Range(0.001..=128.0),
        "A map file of more than this many MiB is refused.";
    "limits.map_nodes" map_nodes: u64 = 2_000_000, Range(1.0..=2e6),
        "A map of more than this many nodes is refused.";

    "sim.acceleration" sim_acceleration: f64 = 1.0, Range(0.01..=1000.0),
        "The simulated body accelerates by at most this many m/s².";
    "sim.lag" sim_lag: f64 = 0.0, Range(0.0..=20.0),
        "The simulated body takes this many seconds to reach 63% of a commanded velocity.";
    "sim.delay" sim_delay: f64 = 0.0, Range(0.0..=5.0),
        "A command takes this many seconds to reach the simulated body.";
    "sim.drift" sim_drift: Vec<f64> = vec![0.0; 3], Lengths(&[3]),
        "The simulated body is carried along at this steady velocity, in m/s, as by sinking or a draught.";
    "sim.friction" sim_friction: f64 = 0.0, Range(0.0..=5.0),
        "This is the Coulomb coefficient of friction between the simulated body and what it touches.";
    "sim.mass" sim_mass: f64 = 20.0, Range(0.001..=1e6),
        "The simulated body has this mass, in kg. It sets only the size of the forces that `wrench` feels.";
    "sim.odometry" sim_odometry: OdometryGrade = OdometryGrade::Perfect, one_of::<OdometryGrade>(),
        "The simulated odometry is of this [grade](command-line.md#odometry-that-drifts). This sets the five errors below. One that you set yourself wins.";
    "sim.scale_error" sim_scale_error: f64 = 0.0, Range(0.0..=0.5),
        "The simulated odometry's distances are too long or too short by this share.";
    "sim.yaw_drift" sim_yaw_drift: f64 = 0.0, Range(0.0..=0.1),
        "Its yaw drifts at about this many rad/s.";
    "sim.random_walk" sim_random_walk: f64 = 0.0, Range(0.0..=1.0),
        "Each axis of its position gains a random error of this many metres in the first metre flown. That grows with the root of the distance.";
    "sim.velocity_bias" sim_velocity_bias: f64 = 0.0, Range(0.0..=1.0),
        "Its velocity is out by about this many m/s, in the body's frame.";
    "sim.touch_noise" sim_touch_noise: f64 = 0.0, Range(0.0..=1.0),
        "The direction of a simulated touch has noise of this standard deviation, in radians.";
    "sim.noise" sim_noise: f64 = 0.0, Range(0.0..=1.0),
        "The simulated odometry has noise of this standard deviation, in metres for its position and m/s for its velocity.";
    "sim.odom_drift" sim_odom_drift: f64 = 0.0, Range(0.0..=1.0),
        "The simulated odometry creeps by this many metres for each metre flown, in a direction that the seed chooses.";
    "sim.velocity_offset" sim_velocity_offset: f64 = 0.0, Range(0.0..=1.0),
        "The odometry's velocity is this many m/s off the rate of its position, in a direction that the seed chooses. The body follows that velocity, as it does under an autopilot.";
    "sim.variance_growth" sim_variance_growth: f64 = 0.0, Range(0.0..=100.0),
        "The variance that the odometry gives for its position grows by this many m² each second.";
    "sim.battery_time" sim_battery_time: f64 = 0.0, Range(0.0..=1e6),
        "The simulated battery lasts for this many seconds at top speed, and a quarter longer at rest. With 0 there is none.";
    "sim.charging_time" sim_charging_time: f64 = 1800.0, Range(1.0..=1e6),
        "It takes this many seconds to charge from flat, while the body rests within 0.5 m of its home.";
    "sim.full_charge" sim_full_charge: f64 = 1.0, Range(0.0..=1.0),
        "The charger fills the simulated battery to this share. With 0 it is dead.";
    "sim.message_loss" sim_message_loss: f64 = 0.0, Range(0.0..=1.0),
        "A simulated robot misses this share of the other robots' messages. With 1 it is deaf.";
    "sim.message_delay" sim_message_delay: f64 = 0.0, Range(0.0..=10.0),
        "The rest reach it this many seconds late.";
    "sim.yaw" sim_yaw: f64 = 0.0, Range(-7.0..=7.0),
        "The simulated body starts at this yaw, in radians.";
    "sim.contacts" sim_contacts: SimulatedSensor = SimulatedSensor::Points, one_of::<SimulatedSensor>(),
        "The simulated body feels where it is touched (`points`), the force on it (`wrench`), which of its `switches` is pressed, its jolts (`imu`), only that it is touched (`bump`), or nothing (`none`).";
    "sim.vibration" sim_vibration: f64 = 0.2, Range(0.0..=50.0),
        "Each axis of the simulated IMU has noise of this standard deviation, in m/s².";
    "sim.wrench_bias" sim_wrench_bias: f64 = 0.0, Range(0.0..=1e6),
        "The simulated wrench is out by this many newtons, in a direction that the seed chooses.";
    "sim.wrench_lag" sim_wrench_lag: f64 = 0.0, Range(0.0..=5.0),
        "It takes this many seconds to reach 63% of a force.";
    "sim.contact_delay" sim_contact_delay: f64 = 0.0, Range(0.0..=5.0),
        "What the simulated touch sensor feels reaches the navigator this many seconds late.";
    "sim.false_contacts" sim_false_contacts: f64 = 0.0, Range(0.0..=20.0),
        "It reports this many touches a second that did not happen.";
}

impl Params {
    /// Sets one parameter from text, as a command line gives it. A list is `A,B` or `[A, B]`.
    pub fn set(&mut self, name: &str, text: &str) -> Result<(), Failure> {
        let is_list = |known: &Description| known.name == name && known.value.is_list();
        let items = if self.describe().iter().any(is_list) {
            text.trim().trim_matches(['[', ']']).split(',').collect()
        } else {
            vec![text]
        };
        let unquoted: Vec<_> = items
            .iter()
            .map(|item| item.trim().trim_matches(['"', '\'']))
            .collect();
        Ok(self.set_items(name, &unquoted)?)
    }

    pub(crate) fn map_limits(&self) -> Limits {
        Limits {
            bytes: (self.map_mib * MEBIBYTE) as usize,
            nodes: self.map_nodes as usize,
        }
    }

    /// Whether `name` is so unlike any of ours that it may be meant for another node.
    pub(crate) fn is_foreign(name: &str) -> bool {
        let outcome = Params::default().set_items(name, &[]);
        matches!(outcome, Err(ParameterError::Foreign(_)))
    }

    /// As `set`, for a navigator that is already running.
    pub(crate) fn change(&mut self, name: &str, text: &str) -> Result<(), Failure> {
        let mut changed = self.clone();
        changed.set(name, text)?;
        if changed != *self && !LIVE.contains(&name) {
            let cause = "it is read at start-up; restart to change it";
            return Err(ParameterError::invalid(name, cause).into());
        }
        *self = changed;
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// With `UPDATE_DOCS=1` it rewrites the table.
    #[test]
    fn the_table_in_the_docs_is_true() {
        let path = "docs/parameters.md";
        let header = "| Name | Default | Allowed | Meaning |\n|---|---|---|---|\n";
        let page = std::fs::read_to_string(path).unwrap();
        let mut wanted = page.split(header).next().unwrap().to_owned() + header;
        for Description {
            name,
            value,
            rule,
            meaning,
        } in Params::default().describe()
        {
            let value = serde_json::json!(value);
            wanted += &format!("| `{name}` | `{value}` | {rule} | {meaning} |\n");
        }
        if std::env::var_os("UPDATE_DOCS").is_some() {
            std::fs::write(path, &wanted).unwrap();
        }
        assert!(
            std::fs::read_to_string(path).unwrap() == wanted,
            "run UPDATE_DOCS=1 cargo test"
        );
    }
}
