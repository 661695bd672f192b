//! What is in the way when there is no route.

use super::{
    filter::{Filter, Restriction},
    places::{End, Endpoint, Terminal},
};
use crate::{
    base::spelling::{listed, listed_as},
    map::{NodeId, Way},
    planner::{
        speedup::prepared::Prepared,
        srp::{
            flood::Flood,
            overlay::{Crossing, Flow, PortalId},
            search::search_between,
        },
    },
};
use rustc_hash::FxHashSet;

/// A reason is worth this many portals' work.
const EFFORT: usize = 8192;

/// The two sides of what parts two places are flooded in turn, each until it is this many portals ahead.
const LEAD: usize = 16;

/// On a map with more portals than this, searching again with each limit lifted is the last resort.
const MANY_PORTALS: usize = 512;

/// Why nothing that `filter` allows joins two places, in words.
pub fn explain(filter: &Filter, start: &Endpoint, goal: &Endpoint) -> String {
    let mut reasons = reasons(filter, start, goal);
    reasons.retain(|reason| !reason.is_empty());
    if reasons.is_empty() {
        "nothing joins them".to_owned()
    } else {
        reasons.join("; ")
    }
}

/// Some of them may be empty.
fn reasons(filter: &Filter, start: &Endpoint, goal: &Endpoint) -> Vec<String> {
    let open = Filter::none(filter.prepared);
    let ends = |under: &Filter| {
        (
            start.terminals(under, End::Start),
            goal.terminals(under, End::Goal),
        )
    };
    let barring = |relaxed: &Filter| {
        let (starts, goals) = ends(relaxed);
        let route = search_between(relaxed, &starts, &goals)?.nodes();
        Some(listed(obstacles(filter, &route, &ends(filter).0)))
    };
    if filter.prepared.overlay.portal_count() > MANY_PORTALS {
        let (starts, goals) = ends(filter);
        let walls = known_walls(filter, &starts, &goals)
            .or_else(|| flooded_walls(filter, &open, &starts, &goals));
        if let Some(walls) = walls {
            return vec![walls];
        }
    }
    // Each kind of limit that would give a route if it alone were lifted, or else all together.
    let mut reasons: Vec<_> = filter
        .relaxations()
        .filter_map(|relaxed| barring(&relaxed))
        .collect();
    if reasons.is_empty() {
        let (starts, goals) = ends(&open);
        let together = if filter.allows_all {
            None
        } else {
            barring(&open)
        };
        reasons.push(together.unwrap_or_else(|| listed(one_way_pipes(&open, &starts, &goals))));
    }
    reasons
}

/// Why a crossing leads out of a pocket in vain.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Wall {
    Restriction(Restriction),
    OneWay(Way),
}

/// What shuts the start in or the goal out, if either is in a pocket that the profile knows.
fn known_walls(filter: &Filter, starts: &[Terminal], goals: &[Terminal]) -> Option<String> {
    let profile = filter.profile.as_ref().filter(|_| !filter.has_closures())?;
    let [starts, goals] = [starts, goals].map(|terminals| portals_of(filter, terminals));
    let pocket = profile.pockets.parting(&starts, &goals)?;
    Some(describe_walls(filter, pocket.walls.iter()))
}

/// The portals that `terminals` reach inside their cells.
fn portals_of(filter: &Filter, terminals: &[Terminal]) -> Vec<PortalId> {
    let mut portals = Vec::new();
    for terminal in terminals {
        filter.exits(terminal.node, |portal, _| portals.push(portal));
    }
    portals
}

/// What shuts the start in or the goal out, if a flood finds either in a small pocket whose walls are all crossings.
fn flooded_walls(
    filter: &Filter,
    open: &Filter,
    starts: &[Terminal],
    goals: &[Terminal],
) -> Option<String> {
    let pocket = smaller_side(filter, starts, goals)?;
    let is_walled_inside = |&(node, exits): &(NodeId, usize)| {
        let mut unbarred = 0;
        open.exits(node, |_, _| unbarred += 1);
        exits != unbarred
    };
    if pocket.entries.is_empty() || pocket.entries.iter().any(is_walled_inside) {
        return None;
    }
    Some(describe_walls(filter, pocket.ways_out()))
}

fn describe_walls<'a>(filter: &Filter, crossings: impl Iterator<Item = &'a Crossing>) -> String {
    let Prepared { map, overlay, .. } = &**filter.prepared;
    let wall = |crossing: &Crossing| {
        let beyond = || filter.node_obstacle(overlay.portal_node(crossing.to));
        let obstacle = filter.way_obstacle(crossing.way).or_else(beyond);
        obstacle.map_or(Wall::OneWay(crossing.way), Wall::Restriction)
    };
    let mut seen = FxHashSet::default();
    let walls = crossings.map(wall).filter(|&wall| seen.insert(wall));
    listed_as(walls, |wall| match wall {
        Wall::Restriction(obstacle) => filter.describe(obstacle),
        Wall::OneWay(way) => format!("{} is one-way", map.describe(way)),
    })
}

/// The flood from one end.
struct Side {
    flood: Flood,
    /// It does not follow a one-way pipe that flows so.
    barred: Flow,
}

/// All that the starts reach, or all that reaches the goals, whichever is found sooner.
fn smaller_side(filter: &Filter, starts: &[Terminal], goals: &[Terminal]) -> Option<Flood> {
    let side = |terminals: &[Terminal], barred| Side {
        flood: Flood::at(terminals.iter().map(|terminal| terminal.node)),
        barred,
    };
    let mut this = side(starts, Flow::Against);
    let mut other = side(goals, Flow::With);
    while this.flood.portals.len() <= EFFORT {
        let follows =
            |crossing: &Crossing| crossing.flow != this.barred && filter.is_open(crossing);
        if !this.flood.spread(filter, follows) {
            return Some(this.flood);
        }
        if this.flood.portals.len() > other.flood.portals.len() + LEAD {
            std::mem::swap(&mut this, &mut other);
        }
    }
    None
}

/// What bars `route`, after the last of its portals that can still be reached somehow.
fn obstacles(filter: &Filter, route: &[NodeId], starts: &[Terminal]) -> Vec<String> {
    let Prepared { map, overlay, .. } = &**filter.prepared;
    let starts = starts.iter().map(|start| start.node);
    let flood = Flood::new(filter, starts, EFFORT, |crossing| filter.allows(crossing));
    let reached = flood.map(|flood| flood.portals).unwrap_or_default();
    let is_reached = |&node: &NodeId| {
        let is_in_flood = |portal| reached.contains(&portal);
        map.pipe(node).is_none() && overlay.portal_at(node).is_some_and(is_in_flood)
    };
    let rest = &route[route.iter().rposition(is_reached).unwrap_or(0)..];
    let mut obstacles = Vec::new();
    for (index, &node) in rest.iter().enumerate() {
        obstacles.extend(filter.node_obstacle(node));
        let links = rest
            .get(index + 1)
            .into_iter()
            .flat_map(|&next| map.links_between(node, next));
        let barred: Option<Vec<_>> = links
            .map(|link| filter.way_obstacle(Way::Link(link)))
            .collect();
        obstacles.extend(barred.and_then(|barred| barred.first().copied()));
    }
    obstacles.dedup();
    obstacles
        .into_iter()
        .map(|obstacle| filter.describe(obstacle))
        .collect()
}

/// The one-way pipes that shut the start in or the goal out, whichever is found sooner.
fn one_way_pipes(filter: &Filter, starts: &[Terminal], goals: &[Terminal]) -> Vec<String> {
    let map = &filter.prepared.map;
    let landmarks = &filter.prepared.landmarks;
    let islands = |terminals: &[Terminal]| -> FxHashSet<_> {
        let portals = portals_of(filter, terminals).into_iter();
        portals.map(|portal| landmarks.island(portal)).collect()
    };
    if islands(starts).is_disjoint(&islands(goals)) {
        return Vec::new();
    }
    let Some(flood) = smaller_side(filter, starts, goals) else {
        return vec!["one-way pipes lead only the other way".to_owned()];
    };
    flood
        .ways_out()
        .map(|crossing| format!("{} is one-way", map.describe(crossing.way)))
        .collect()
}
