//! Goals and closures, as a line gives them.

use crate::{
    base::{
        failure::{ErrorCode, Failure},
        geometry::Seconds,
    },
    behavior::Goal,
    navigator::Navigator,
    planner::{Closure, Options, Place},
};
use serde::Deserialize;
use std::collections::BTreeMap;

#[derive(Debug, Deserialize)]
#[serde(untagged, expecting = "expected a name, or [x, y, z]")]
pub enum PlaceOrder {
    Name(String),
    Position([f64; 3]),
}

#[derive(Debug, Deserialize)]
#[serde(
    untagged,
    expecting = "expected a name, or the two names of a link's nodes"
)]
pub enum ClosureOrder {
    Name(String),
    Link(String, String),
}

/// The fields of an object are read later, so that a mistake among them can be named.
#[derive(Debug, Deserialize)]
#[serde(
    untagged,
    expecting = "expected a name, [x, y, z], or an object with a place"
)]
pub enum GoalOrder {
    Place(PlaceOrder),
    Detailed(serde_json::Map<String, serde_json::Value>),
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct GoalDetails {
    place: PlaceOrder,
    yaw: Option<f64>,
    tolerance: Option<f64>,
    timeout: Option<Seconds>,
    method: Option<String>,
    environments: Option<Vec<String>>,
    prefer: Option<BTreeMap<String, f64>>,
    closed: Option<Vec<ClosureOrder>>,
    radius: Option<f64>,
}

impl From<PlaceOrder> for Place {
    fn from(order: PlaceOrder) -> Place {
        match order {
            PlaceOrder::Name(name) => Place::Name(name),
            PlaceOrder::Position(position) => Place::Position(position),
        }
    }
}

pub fn closures(orders: Vec<ClosureOrder>) -> Vec<Closure> {
    let closure = |order| match order {
        ClosureOrder::Name(name) => Closure::Name(name),
        ClosureOrder::Link(a, b) => Closure::Link(a, b),
    };
    orders.into_iter().map(closure).collect()
}

impl GoalOrder {
    pub fn into_goal(self, navigator: &Navigator) -> Result<Goal, Failure> {
        let fields = match self {
            GoalOrder::Place(place) => return Ok(navigator.goal(place)),
            GoalOrder::Detailed(fields) => serde_json::Value::Object(fields),
        };
        let refusal = |error| ErrorCode::InvalidRequest.because(format!("goal: {error}"));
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
                closed: closures(details.closed.unwrap_or_default()),
                radius: details.radius.unwrap_or(defaults.options.radius),
                ..defaults.options
            },
        })
    }
}
