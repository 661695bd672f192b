//! The orders of one line, as the navigator's own.

use super::map_files::MapFiles;
use crate::{
    base::{
        failure::{Failure, invalid},
        geometry::Seconds,
    },
    behavior::Goal,
    mission::Mission,
    navigator::{Input, Navigator, Order},
    planner::{Closure, Options, Place},
};
use itertools::Itertools;
use serde::Deserialize;
use serde_json::{Value, value::RawValue};
use std::{collections::BTreeMap, path::PathBuf};

/// In the order in which they take effect.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Orders {
    pub set: Option<serde_json::Map<String, Value>>,
    pub load_map: Option<PathBuf>,
    pub set_pose: Option<[f64; 4]>,
    pub mark: Option<String>,
    pub reopen: Option<Vec<Closure>>,
    pub close: Option<Vec<Closure>>,
    pub cancel: Option<bool>,
    pub mode: Option<String>,
    pub goal: Option<GoalOrder>,
    pub mission: Option<Value>,
    pub pause: Option<bool>,
    pub save_map: Option<PathBuf>,
    pub status: Option<bool>,
    /// These are no orders, and take effect at once.
    pub peers: Option<Vec<Box<RawValue>>>,
}

impl Orders {
    pub fn wants_status(&self) -> bool {
        self.status == Some(true)
    }

    /// Takes out what the other robots have said, and tells the navigator.
    pub fn relay_peers(&mut self, navigator: &mut Navigator, now: Seconds) {
        for broadcast in self.peers.take().into_iter().flatten() {
            // A bad one draws a notice, and is no fault of the line.
            let _ = navigator.handle(now, Input::Peer(broadcast.get().to_owned()));
        }
    }

    /// Whether there is nothing in it that needs an answer of its own.
    pub fn is_empty(&self) -> bool {
        matches!(
            self,
            Orders {
                set: None,
                load_map: None,
                set_pose: None,
                mark: None,
                reopen: None,
                close: None,
                cancel: None,
                mode: None,
                goal: None,
                mission: None,
                pause: None,
                save_map: None,
                status: None,
                peers: None,
            }
        )
    }

    /// A refused order stops those after it, which may count on it. The map is saved whatever became of them.
    pub fn give(mut self, navigator: &mut Navigator, files: &mut MapFiles) -> Result<(), Failure> {
        let save_as = self.save_map.take();
        let steered = self.steer(navigator, files);
        both(
            steered,
            save_as.map_or(Ok(()), |path| files.save(path, navigator)),
        )
    }

    fn steer(self, navigator: &mut Navigator, files: &mut MapFiles) -> Result<(), Failure> {
        if let Some(changes) = self.set {
            let texts = changes
                .into_iter()
                .map(|(name, value)| (name, as_text(&value)));
            navigator.obey(Order::SetParameters(texts.collect()))?;
        }
        if let Some(path) = self.load_map {
            let map = files.load(&path, navigator.config().params.map_limits())?;
            navigator.obey(Order::UseMap(map))?;
        }
        let plain = [
            self.set_pose.map(Order::SetPose),
            self.mark.map(Order::Mark),
            self.reopen.map(Order::Reopen),
            self.close.map(Order::Close),
            (self.cancel == Some(true)).then_some(Order::Cancel),
        ];
        for order in plain.into_iter().flatten() {
            navigator.obey(order)?;
        }
        if let Some(mode) = self.mode {
            navigator.set_mode(mode.parse()?)?;
        }
        if let Some(order) = self.goal {
            navigator.start_goal(order.into_goal(navigator)?)?;
        }
        if let Some(mission) = self.mission {
            // Laid out on lines, so that a fault's line tells something.
            navigator.start_mission(Mission::from_order(&format!("{mission:#}"))?)?;
        }
        self.pause
            .map_or(Ok(()), |is_paused| navigator.pause_mission(is_paused))
    }
}

/// With the code of the first failure, and the messages of both.
pub fn both(first: Result<(), Failure>, second: Result<(), Failure>) -> Result<(), Failure> {
    match (first, second) {
        (Err(first), Err(second)) => Err(first.error.because(format!("{first}; and {second}"))),
        (first, second) => first.and(second),
    }
}

/// As `--set` would give it.
fn as_text(value: &Value) -> String {
    match value {
        Value::String(text) => text.clone(),
        Value::Array(items) => items.iter().map(as_text).join(","),
        other => other.to_string(),
    }
}

/// The fields of an object are read later, so that a mistake among them can be named.
#[derive(Debug, Deserialize)]
#[serde(
    untagged,
    expecting = "expected a name, [x, y, z], or an object with a place"
)]
pub enum GoalOrder {
    Place(Place),
    Detailed(serde_json::Map<String, serde_json::Value>),
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct GoalDetails {
    place: Place,
    yaw: Option<f64>,
    tolerance: Option<f64>,
    timeout: Option<Seconds>,
    method: Option<String>,
    environments: Option<Vec<String>>,
    prefer: Option<BTreeMap<String, f64>>,
    closed: Option<Vec<Closure>>,
    radius: Option<f64>,
}

impl GoalOrder {
    pub fn into_goal(self, navigator: &Navigator) -> Result<Goal, Failure> {
        let fields = match self {
            GoalOrder::Place(place) => return Ok(navigator.goal(place)),
            GoalOrder::Detailed(fields) => serde_json::Value::Object(fields),
        };
        let refusal = |error| invalid(format!("goal: {error}"));
        let details: GoalDetails = serde_path_to_error::deserialize(fields).map_err(refusal)?;
        let defaults = navigator.goal(details.place);
        let method = details.method.map(|word| word.parse()).transpose()?;
        Ok(Goal {
            place: defaults.place,
            final_yaw: details.yaw,
            tolerance: details.tolerance.unwrap_or(defaults.tolerance),
            timeout: details.timeout,
            options: Options {
                method: method.unwrap_or_default(),
                environments: details
                    .environments
                    .unwrap_or(defaults.options.environments),
                prefer: details.prefer.into_iter().flatten().collect(),
                closed: details.closed.unwrap_or_default(),
                radius: details.radius.unwrap_or(defaults.options.radius),
                ..defaults.options
            },
        })
    }
}
