//! What the planner is asked, and what it answers.

use crate::{
    base::{
        failure::{ErrorCode, Failure, invalid},
        geometry::{LARGEST, is_sane},
        spelling::{quoted, suggestion},
    },
    map::{NodeId, RegionId},
};
use serde::{Deserialize, Serialize};
use std::fmt;
use strum::VariantNames;

/// The most routes that one request may ask for.
pub const MOST_ALTERNATIVES: usize = 100;
const MOST_ENTRIES: usize = 10_000;

/// Where a route starts or ends.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(untagged, expecting = "expected a name, or [x, y, z]")]
#[non_exhaustive]
pub enum Place {
    /// A node, pipe, region or item. `node:NAME`, `pipe:NAME`, `region:NAME` and `item:NAME` say which.
    Name(String),
    /// The closest usable node to this position, in metres in the map's frame.
    Position([f64; 3]),
}

impl From<&str> for Place {
    fn from(name: &str) -> Place {
        Place::Name(name.to_owned())
    }
}

impl From<[f64; 3]> for Place {
    fn from(position: [f64; 3]) -> Place {
        Place::Position(position)
    }
}

impl fmt::Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Place::Name(name) => f.write_str(name),
            Place::Position([x, y, z]) => write!(f, "({x:.2}, {y:.2}, {z:.2})"),
        }
    }
}

/// Something that routes may not use.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(
    untagged,
    expecting = "expected a name, or the two names of a link's nodes"
)]
#[non_exhaustive]
pub enum Closure {
    /// A node, pipe or region, with the same prefixes as [`Place::Name`].
    Name(String),
    /// The links between two nodes.
    Link(String, String),
}

impl From<&str> for Closure {
    fn from(name: &str) -> Closure {
        Closure::Name(name.to_owned())
    }
}

impl fmt::Display for Closure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Closure::Name(name) => f.write_str(name),
            Closure::Link(a, b) => write!(f, "link {a} - {b}"),
        }
    }
}

/// How routes are searched for.
#[derive(
    Clone,
    Copy,
    Debug,
    Default,
    PartialEq,
    Eq,
    Serialize,
    Deserialize,
    strum::IntoStaticStr,
    strum::EnumString,
    VariantNames,
)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case", ascii_case_insensitive)]
#[strum(parse_err_ty = Failure, parse_err_fn = unknown_method)]
#[non_exhaustive]
pub enum Method {
    /// The cheapest route, to 1 part in 10,000.
    #[default]
    Exact,
    /// SRP II's own search, level by level. It returns all that it finds, and may miss the cheapest.
    Recursive,
}

fn unknown_method(word: &str) -> Failure {
    let hint = suggestion(word, Method::VARIANTS.iter().copied());
    invalid(format!(
        "the method is exact or recursive, not {}{hint}",
        quoted(word)
    ))
}

/// How to plan. The default filters nothing and asks for the one cheapest route.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct Options {
    /// How routes are searched for.
    pub method: Method,
    /// How many routes [`Method::Exact`] lists, 1 to 100. They differ in their pipes.
    pub alternatives: usize,
    /// Use only regions of these environments. Empty allows all.
    pub environments: Vec<String>,
    /// Items, each with the bonus that a route earns by passing through a region that holds it.
    pub prefer: Vec<(String, f64)>,
    /// Closed for this request alone.
    pub closed: Vec<Closure>,
    /// Leave out links and pipes whose `max_radius` is less. Metres.
    pub radius: f64,
    /// How far a position may be from its node. 5 m by default.
    pub max_snap: f64,
}

impl Default for Options {
    fn default() -> Options {
        Options {
            method: Method::Exact,
            alternatives: 1,
            environments: vec![],
            prefer: vec![],
            closed: vec![],
            radius: 0.0,
            max_snap: 5.0,
        }
    }
}

impl Options {
    pub(crate) fn check(&self) -> Result<(), Failure> {
        let is_length = |value: f64| value >= 0.0 && is_sane(value);
        let sizes = [
            self.environments.len(),
            self.prefer.len(),
            self.closed.len(),
        ];
        let cause = if !(1..=MOST_ALTERNATIVES).contains(&self.alternatives) {
            format!(
                "alternatives must be 1 to {MOST_ALTERNATIVES}, not {}",
                self.alternatives
            )
        } else if !is_length(self.radius) {
            format!("the radius must be 0 to {LARGEST:e}, not {:?}", self.radius)
        } else if !is_length(self.max_snap) {
            format!("max_snap must be 0 to {LARGEST:e}, not {:?}", self.max_snap)
        } else if sizes.iter().any(|&size| size > MOST_ENTRIES) {
            format!("a list in a request holds at most {MOST_ENTRIES} entries")
        } else if let Some((item, bonus)) = self.prefer.iter().find(|(_, bonus)| !is_sane(*bonus)) {
            let item = quoted(item);
            format!("the bonus of {item} must be finite and within {LARGEST:e}, not {bonus:?}")
        } else {
            return Ok(());
        };
        Err(invalid(cause))
    }
}

/// A way from one node to another. [`Map`](crate::Map) gives the names and positions.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Route {
    /// The sum of its links' and pipes' costs.
    pub cost: f64,
    /// Metres.
    pub length: f64,
    /// The cost less the bonuses of preferred items.
    pub score: f64,
    /// In the order that they are entered.
    pub regions: Vec<RegionId>,
    /// In the order that they are passed.
    pub pipes: Vec<NodeId>,
    /// From the first node to the last, pipes included.
    pub nodes: Vec<NodeId>,
}

/// The answer to a request.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Plan {
    /// Best score first. Never empty.
    pub routes: Vec<Route>,
    /// The search for alternatives reached its bound, so some may be missing.
    pub truncated: bool,
}

impl Failure {
    /// Puts the places before the bare reason of a `NoRoute`.
    pub(in crate::planner) fn between(mut self, start: &Place, goal: &Place) -> Failure {
        if self.error == ErrorCode::NoRoute {
            self.message = format!("no route from {start} to {goal}: {}", self.message);
        }
        self
    }
}
