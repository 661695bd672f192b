//! From places to the nodes where a search starts and ends.

use super::{filter::Filter, request::Place};
use crate::{
    base::{
        failure::{ErrorCode, Failure, invalid},
        geometry::{LARGEST, Point, all_sane},
        spelling::listed,
    },
    map::{Kind, Named, NodeId, RegionId},
};

/// A path node where a search starts or ends.
#[derive(Clone, Copy, Debug)]
pub struct Terminal {
    pub node: NodeId,
    /// The pipe just beyond `node` that is the route's true end, if there is one.
    pub pipe: Option<NodeId>,
    /// The cost between `node` and the place.
    pub extra: f64,
}

impl Terminal {
    /// One with no pipe beyond it.
    pub fn at(node: NodeId, extra: f64) -> Terminal {
        Terminal {
            node,
            pipe: None,
            extra,
        }
    }
}

#[derive(Clone, Copy, PartialEq)]
pub enum End {
    Start,
    Goal,
}

/// The usable nodes that a place stands for.
pub enum Endpoint {
    /// Path nodes or pipes, each with the cost between it and the place.
    Nodes(Vec<(NodeId, f64)>),
    Region(RegionId),
}

pub fn sane_point(position: [f64; 3]) -> Result<Point, Failure> {
    let point = Point::from(position);
    if !all_sane(&point.coords) {
        let cause = format!("a position must be finite and within {LARGEST:e} m, not {position:?}");
        return Err(invalid(cause));
    }
    Ok(point)
}

impl Endpoint {
    pub fn node(node: NodeId) -> Endpoint {
        Endpoint::Nodes(vec![(node, 0.0)])
    }

    /// A named place with no usable node gives `NoRoute` with the bare reason.
    pub fn resolve(filter: &Filter, place: &Place, max_snap: f64) -> Result<Endpoint, Failure> {
        let map = &filter.prepared.map;
        let name = match place {
            Place::Position(position) => {
                return snap(filter, sane_point(*position)?, max_snap).map(Endpoint::node);
            }
            Place::Name(name) if name.is_empty() => {
                return Err(invalid("a place's name is empty"));
            }
            Place::Name(name) => name,
        };
        let usable = |node: &NodeId| filter.node_obstacle(*node).is_none();
        let first = match map.lookup(name, &Kind::ALL)?.1 {
            Named::Node(node) if usable(&node) => return Ok(Endpoint::node(node)),
            Named::Item(nodes) if nodes.iter().any(usable) => {
                let nodes = nodes.iter().copied().filter(usable);
                return Ok(Endpoint::Nodes(nodes.map(|node| (node, 0.0)).collect()));
            }
            Named::Region(region) if usable_node(filter, region).is_some() => {
                return Ok(Endpoint::Region(region));
            }
            Named::Node(node) => Some(node),
            Named::Item(nodes) => nodes.first().copied(),
            Named::Region(region) => map.region(region).nodes().next(),
        };
        let obstacle = first.and_then(|node| filter.node_obstacle(node));
        Err(ErrorCode::NoRoute.because(obstacle.map_or_else(
            || format!("{name} has no nodes"),
            |obstacle| filter.describe(obstacle),
        )))
    }

    /// A node that both places stand for, and the cost of the route that is that node alone.
    pub fn shared_node(&self, goal: &Endpoint, filter: &Filter) -> Option<(NodeId, f64)> {
        let map = &filter.prepared.map;
        let cheapest = |a: &(NodeId, f64), b: &(NodeId, f64)| a.1.total_cmp(&b.1);
        match (self, goal) {
            (Endpoint::Region(a), Endpoint::Region(b)) => {
                Some((usable_node(filter, Some(*a).filter(|a| a == b)?)?, 0.0))
            }
            (Endpoint::Region(region), Endpoint::Nodes(nodes))
            | (Endpoint::Nodes(nodes), Endpoint::Region(region)) => nodes
                .iter()
                .copied()
                .filter(|&(node, _)| map.region_of(node) == Some(*region))
                .min_by(cheapest),
            // The search finds shared path nodes, but it never stops on a pipe.
            (Endpoint::Nodes(starts), Endpoint::Nodes(goals)) => {
                let pipes = starts.iter().filter(|(node, _)| map.pipe(*node).is_some());
                let shared = pipes.filter_map(|&(pipe, to_start)| {
                    let (_, to_goal) = goals.iter().find(|(node, _)| *node == pipe)?;
                    Some((pipe, to_start + to_goal))
                });
                shared.min_by(cheapest)
            }
        }
    }

    /// Where a search starts or ends for this place.
    pub fn terminals(&self, filter: &Filter, end: End) -> Vec<Terminal> {
        let map = &filter.prepared.map;
        let mut terminals = Vec::new();
        match self {
            // The other place is outside the region, so the route passes one of its doors.
            Endpoint::Region(region) => {
                let doors = map
                    .doors(*region)
                    .flat_map(|(_, pipe)| pipe.ends)
                    .filter(|&node| map.region_of(node) == Some(*region));
                terminals.extend(doors.map(|node| Terminal::at(node, 0.0)));
            }
            Endpoint::Nodes(nodes) => {
                for &(node, extra) in nodes {
                    let Some(pipe) = map.pipe(node) else {
                        terminals.push(Terminal::at(node, extra));
                        continue;
                    };
                    let sides = (0..2)
                        .filter(|&side| !pipe.one_way || side == usize::from(end == End::Start));
                    terminals.extend(sides.map(|side| Terminal {
                        node: pipe.ends[side],
                        pipe: Some(node),
                        extra: extra + pipe.halves[side],
                    }));
                }
            }
        }
        terminals.retain(|terminal| filter.node_obstacle(terminal.node).is_none());
        terminals
    }
}

pub fn usable_node(filter: &Filter, region: RegionId) -> Option<NodeId> {
    if filter.region_obstacle(region).is_some() {
        return None;
    }
    let mut nodes = filter.prepared.map.region(region).nodes();
    nodes.find(|&node| filter.node_obstacle(node).is_none())
}

/// The closest usable node to `point`.
fn snap(filter: &Filter, point: Point, max_snap: f64) -> Result<NodeId, Failure> {
    let map = &filter.prepared.map;
    map.check_positions("take a position for a place")?;
    let around = map.regions_at(point);
    let counts = |node| map.may_snap_to(&around, node);
    if let Some((node, _)) = map.closest_node(point, max_snap, |node| {
        counts(node) && filter.node_obstacle(node).is_none()
    }) {
        return Ok(node);
    }
    let place = Place::Position(point.into());
    let mut message = format!("{place} is more than {max_snap} m from any usable node");
    if let Some((closest, _)) = map.closest_node(point, max_snap, counts)
        && let Some(obstacle) = filter.node_obstacle(closest)
    {
        let reason = filter.describe(obstacle);
        message = format!("no node near {place} is usable: {reason}");
    } else if !around.is_empty() {
        let regions = listed(around.iter().map(|&region| map.region_name(region)));
        message += &format!(" of {regions}, whose bounds it is in");
    }
    Err(ErrorCode::TooFar.because(message))
}
