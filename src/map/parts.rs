//! What a map is made of: regions, links and pipes.

use super::ids::{LinkId, NodeId};
use crate::base::geometry::Bounds;
use std::ops::Range;

/// Free-form data, as YAML on one line, so that it is saved as it was spelt.
pub type Metadata = Option<Box<str>>;

#[derive(Clone, Debug)]
pub struct Region {
    pub name: String,
    /// In lower case.
    pub environment: String,
    pub cost_factor: f64,
    pub bounds: Vec<Bounds>,
    pub items: Vec<(String, Vec<NodeId>)>,
    pub metadata: Metadata,
    /// Exploring made it, and may cut it again.
    pub is_learned: bool,
    /// It was written with no nodes. Its one node stands for all of it, and has no true position.
    pub is_bare: bool,
    /// Set by the builder.
    pub nodes: Range<u32>,
}

impl Region {
    /// The environment below `import --water-level`.
    pub const WATER: &str = "water";

    pub fn named(name: impl Into<String>) -> Region {
        Region {
            name: name.into(),
            environment: "air".to_owned(),
            cost_factor: 1.0,
            bounds: vec![],
            items: vec![],
            metadata: None,
            is_learned: false,
            is_bare: false,
            nodes: 0..0,
        }
    }

    pub fn nodes(&self) -> impl ExactSizeIterator<Item = NodeId> + Clone + use<> {
        self.nodes.clone().map(NodeId)
    }
}

/// What a link or a pipe costs and allows. An absent limit is infinite.
#[derive(Clone, Debug, PartialEq)]
pub struct Rules {
    pub cost_factor: f64,
    pub cost: Option<f64>,
    pub max_radius: f64,
    pub max_speed: f64,
    /// False for a way through space that is only likely to be free.
    pub is_flown: bool,
    pub metadata: Metadata,
}

impl Default for Rules {
    fn default() -> Rules {
        Rules {
            cost_factor: 1.0,
            cost: None,
            max_radius: f64::INFINITY,
            max_speed: f64::INFINITY,
            is_flown: true,
            metadata: None,
        }
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Link {
    pub ends: [NodeId; 2],
    pub cost: f64,
    /// An index into the map's rules, which runs of like links share.
    pub(super) rules: u32,
}

#[derive(Clone, Debug)]
pub struct Pipe {
    /// `from` and `to`.
    pub ends: [NodeId; 2],
    /// The cost between the pipe and each end.
    pub halves: [f64; 2],
    pub one_way: bool,
    pub rules: Rules,
}

impl Pipe {
    /// From one end to the other.
    pub fn cost(&self) -> f64 {
        self.halves[0] + self.halves[1]
    }
}

/// A link, or a pipe with both its halves.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Way {
    Link(LinkId),
    Pipe(NodeId),
}
