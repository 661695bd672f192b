//! Every parameter, with its default, its range and its meaning, for the node and `simulate` alike.

pub mod file;
mod value;

pub use value::{Rule, Value};

use crate::{
    planner::Options,
    spelling::{quoted, suggestion},
    store::Limits,
};
use value::{Field, Rule::*};

fn unknown(name: &str, known: &[&str]) -> String {
    match known.iter().find(|known| known.split_once('.').is_some_and(|(group, _)| group == name)) {
        Some(member) => format!("{} is a group; give it a parameter, such as '{member}', or remove it", quoted(name)),
        None => format!("unknown parameter {}{}", quoted(name), suggestion(name, known.iter().copied())),
    }
}

macro_rules! parameters {
    ($($name:literal $field:ident: $type:ty = $default:expr, $rule:expr, $meaning:literal;)*) => {
        #[derive(Clone, Debug, PartialEq)]
        pub struct Params {
            $(#[doc = $meaning] pub $field: $type,)*
        }

        impl Default for Params {
            fn default() -> Params {
                Params { $($field: $default,)* }
            }
        }

        impl Params {
            /// `items` is a list's items, or a scalar alone.
            pub fn set(&mut self, name: &str, items: &[&str]) -> Result<(), String> {
                let refused = |cause| format!("parameter {}: {cause}", quoted(name));
                match name {
                    // A launch argument that was not given arrives empty.
                    "map" | "mode" | "map_folder" | "use_sim_time" if items.iter().all(|item| item.is_empty()) => {}
                    $($name => self.$field = Field::parse(items, &$rule).map_err(refused)?,)*
                    _ => return Err(unknown(name, &[$($name),*])),
                }
                Ok(())
            }

            /// Each parameter's name, value, rule and meaning.
            pub fn all(&self) -> Vec<(&'static str, Value, Rule, &'static str)> {
                vec![$(($name, self.$field.value(), $rule, $meaning)),*]
            }
        }
    };
}

parameters! {
    "use_sim_time" use_sim_time: bool = false, Any, "Follow `/clock`.";
    "mode" mode: String = "idle".into(), OneOf(&["idle", "hover", "wander", "explore"]), "The mode at start-up.";
    "seed" seed: u64 = 0, Any, "Seeds every random choice.";
    "rate" rate: f64 = 20.0, Range(5.0..=200.0), "Commands a second.";
    "map" map: String = String::new(), Any, "The map file. Without one the robot can still hover, wander and explore.";
    "map_folder" map_folder: String = String::new(), Any, "The only folder that `~/load_map` and `~/save_map` may use. Empty means the folder of `map`, or else `~/.ros/hover_nav`.";
    "map_to_odom" map_to_odom: Vec<f64> = vec![], Lengths(&[4, 0]), "The odometry's origin on the map, as x, y, z and yaw. `/tf` and `~/set_pose` replace it.";
    "learn_map" learn_map: bool = false, Any, "Grow the map in every mode, as `explore` always does.";
    "max_snap" max_snap: f64 = 5.0, Range(0.0..=1e6), "How far a position given to `~/plan_route` may be from its node, m.";
    "allowed_environments" allowed_environments: Vec<String> = vec!["air".into()], Any, "Where a request gives none. Empty allows all.";

    "robot_radius" robot_radius: f64 = 0.25, Range(0.01..=50.0), "Of the sphere that holds the robot, m.";
    "max_speed" max_speed: f64 = 0.5, Range(0.05..=20.0), "The engine speed, m/s.";
    "max_acceleration" max_acceleration: f64 = 1.0, Range(0.01..=50.0), "Of the command, m/s².";
    "max_yaw_rate" max_yaw_rate: f64 = 1.0, Range(0.05..=10.0), "rad/s.";
    "response_time" response_time: f64 = 0.0, Range(0.0..=20.0), "How long the vehicle takes to reach 63% of a commanded velocity, s.";
    "missing_axes" missing_axes: Vec<String> = vec![], OneOf(&["sideways", "vertical", "yaw"]), "What the vehicle cannot do. Without `sideways` it turns instead.";
    "max_trim" max_trim: f64 = 0.2, Range(0.0..=5.0), "The largest vertical trim to learn, m/s.";
    "keep_in" keep_in: Vec<f64> = vec![], Boxes, "The robot stays inside these boxes, in the map's frame.";
    "keep_out" keep_out: Vec<f64> = vec![], Boxes, "The robot stays outside these boxes, in the map's frame.";

    "cmd_vel_stamped" cmd_vel_stamped: bool = false, Any, "Publish `TwistStamped` in place of `Twist`.";
    "cmd_vel_frame" cmd_vel_frame: String = "body".into(), OneOf(&["body", "world"]), "`body` turns with the robot's yaw and stays level. `world` is the odometry's frame.";
    "odom_twist_frame" odom_twist_frame: String = "body".into(), OneOf(&["body", "world"]), "The frame of the odometry's twist: its child frame, or its own.";
    "odom_timeout" odom_timeout: f64 = 0.5, Range(0.02..=60.0), "This long without new odometry stops the robot, s.";
    "odom_max_outage" odom_max_outage: f64 = 3.0, Range(0.02..=3600.0), "A longer outage ends the goal or mode and leaves `hover`, s.";
    "odom_max_jump" odom_max_jump: f64 = 1.0, Range(0.01..=1e6), "So does a step this much longer than the robot could have flown, m, or a turn 1 rad further than it could have spun.";
    "enable_timeout" enable_timeout: f64 = 1.0, Range(0.02..=1e6), "Once `enable` has been seen, silence this long counts as false, s.";
    "contact_frame" contact_frame: String = "odom".into(), OneOf(&["odom", "map"]), "The frame of the points in `contacts`, which Gazebo leaves unnamed.";
    "wrench_threshold" wrench_threshold: f64 = 2.0, Range(0.0..=1e6), "A larger force in `wrench` is a contact, N.";
    "bump_debounce" bump_debounce: f64 = 0.3, Range(0.0..=10.0), "Contacts closer together than this are one bump, s.";
    "stall_period" stall_period: f64 = 1.0, Range(0.2..=60.0), "How often the speed is checked. A leg's first period is for speeding up, s.";

    "wander.step" wander_step: f64 = 0.05, Range(0.0..=1.0), "The probability that a collision takes from its direction.";
    "wander.floor" wander_floor: f64 = 0.02, Range(0.0..=0.16), "No direction's probability falls below this.";
    "wander.trim_timeout" wander_trim_timeout: f64 = 8.0, Range(0.0..=600.0), "The longest wait in `default` for the trim to settle, s.";
    "wander.turn_after_bump" wander_turn_after_bump: bool = true, Any, "Turn by a random angle after each collision.";
    "wander.max_leg_time" wander_max_leg_time: f64 = 12.0, Range(0.0..=1e6), "Draw again, at no penalty, after this long, s. 0 is off.";
    "wander.skip_blocked" wander_skip_blocked: bool = true, Any, "Leave out of the draw the directions found blocked since the robot last moved.";

    "navigate.goal_tolerance" goal_tolerance: f64 = 0.15, Range(0.01..=100.0), "How near the goal the robot must stop, m.";
    "navigate.max_off_graph" max_off_graph: f64 = 3.0, Range(0.05..=1000.0), "The longest straight leg to or from the graph, m.";
    "navigate.corner_cut" corner_cut: f64 = 0.08, Range(0.005..=10.0), "About how far a corner may be cut, m.";
    "navigate.face_travel" face_travel: bool = false, Any, "Turn to face the travel, rather than keep the yaw.";
    "navigate.closure_time" closure_time: f64 = 300.0, Range(1.0..=1e6), "How long a link or pipe found blocked stays closed, s.";
    "navigate.max_replans" max_replans: u64 = 20, Range(0.0..=1e4), "A goal fails after finding this many ways blocked.";
    "navigate.wander_time" wander_time: f64 = 0.0, Range(0.0..=1e6), "How long to wander when the graph is out of reach, s. 0 fails at once.";
    "navigate.goal_pose_keeps_height" goal_pose_keeps_height: bool = true, Any, "Ignore the z of `goal_pose`, which RViz always sends as 0.";

    "explore.lane_spacing" explore_lane_spacing: f64 = 0.0, Range(0.0..=200.0), "The distance between the lanes flown, m. Openings a fifth wider are found. 0 means four times `robot_radius`.";

    "limits.map_mib" map_mib: f64 = 128.0, Range(0.001..=128.0), "The largest map file, MiB.";
    "limits.map_nodes" map_nodes: u64 = 2_000_000, Range(1.0..=2e6), "The most nodes in a map.";

    "sim.acceleration" sim_acceleration: f64 = 1.0, Range(0.01..=1000.0), "The most that the simulated body can do, m/s².";
    "sim.lag" sim_lag: f64 = 0.0, Range(0.0..=20.0), "The time constant by which its velocity lags the command, s.";
    "sim.delay" sim_delay: f64 = 0.0, Range(0.0..=5.0), "The delay before a command reaches it, s.";
    "sim.drift" sim_drift: Vec<f64> = vec![0.0; 3], Lengths(&[3]), "A steady velocity that carries it, as sinking or a draught does, m/s.";
    "sim.noise" sim_noise: f64 = 0.0, Range(0.0..=1.0), "The standard deviation of its odometry's position (m) and velocity (m/s).";
    "sim.odom_drift" sim_odom_drift: f64 = 0.0, Range(0.0..=1.0), "How far its odometry creeps, in a seeded direction, for each metre flown, m.";
    "sim.yaw" sim_yaw: f64 = 0.0, Range(-7.0..=7.0), "Its yaw at the start, rad.";
    "sim.contacts" sim_contacts: String = "points".into(), OneOf(&["points", "bump", "none"]), "What it feels: where it is touched, only that it is, or nothing.";
}

impl Params {
    /// Sets a parameter as a command line gives it: a list is `A,B` or `[A, B]`.
    pub fn set_from_text(&mut self, name: &str, text: &str) -> Result<(), String> {
        let is_list = self
            .all()
            .iter()
            .any(|(known, value, ..)| *known == name && matches!(value, Value::Numbers(_) | Value::Words(_)));
        let items = if is_list { text.trim().trim_matches(['[', ']']).split(',').collect() } else { vec![text] };
        self.set(name, &items.into_iter().map(|item| item.trim().trim_matches(['"', '\''])).collect::<Vec<_>>())
    }

    /// The rules that span several parameters.
    pub fn check(&self) -> Result<(), String> {
        if self.lacks("sideways") && self.lacks("yaw") {
            return Err("parameter 'missing_axes': a vehicle that cannot move sideways must be able to yaw".to_owned());
        }
        if !(2.0..=20.0).contains(&(self.lane_spacing() / self.robot_radius)) {
            return Err("parameter 'explore.lane_spacing' must be 2 to 20 times 'robot_radius', or 0".to_owned());
        }
        if self.keep_in.chunks(6).any(|b| (0..3).any(|axis| b[axis + 3] - b[axis] <= 2.0 * self.robot_radius)) {
            return Err("parameter 'keep_in': a box is too small to hold a robot of 'robot_radius'".to_owned());
        }
        Ok(())
    }

    pub fn lacks(&self, axis: &str) -> bool {
        self.missing_axes.iter().any(|missing| missing == axis)
    }

    pub fn lane_spacing(&self) -> f64 {
        if self.explore_lane_spacing > 0.0 { self.explore_lane_spacing } else { 4.0 * self.robot_radius }
    }

    pub fn limits(&self) -> Limits {
        Limits { bytes: (self.map_mib * 1048576.0) as usize, nodes: self.map_nodes as usize }
    }

    /// The planning options that apply where a request gives none.
    pub fn options(&self) -> Options {
        Options {
            environments: self.allowed_environments.clone(),
            radius: self.robot_radius,
            max_snap: self.max_snap,
            ..Options::default()
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// With `UPDATE_DOCS=1` it rewrites the table.
    #[test]
    fn the_table_in_the_docs_is_true() {
        let row = |(name, value, rule, meaning): (&str, Value, Rule, &str)| {
            format!("| `{name}` | `{}` | {rule} | {meaning} |\n", serde_json::json!(value))
        };
        let (path, header) = ("docs/parameters.md", "| Name | Default | Allowed | Meaning |\n|---|---|---|---|\n");
        let page = std::fs::read_to_string(path).unwrap();
        let wanted = [
            page.split(header).next().unwrap(),
            header,
            &Params::default().all().into_iter().map(row).collect::<String>(),
        ]
        .concat();
        if std::env::var_os("UPDATE_DOCS").is_some() {
            std::fs::write(path, &wanted).unwrap();
        }
        assert!(std::fs::read_to_string(path).unwrap() == wanted, "run UPDATE_DOCS=1 cargo test");
    }

    #[test]
    fn the_shipped_defaults_are_the_defaults() {
        let mut params = Params::default();
        file::apply(&mut params, "config/params/default.yaml".as_ref(), Some("/any/hover_nav")).unwrap();
        assert_eq!(params, Params::default());
    }
}
