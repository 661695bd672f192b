//! What is in the way when there is no route.

use super::{
    filter::Filter,
    flood::Flood,
    overlay::Flow,
    places::{End, Endpoint, Terminal},
    search::search_between,
};
use crate::{
    base::spelling::listed,
    map::{NodeId, Way},
};
use rustc_hash::FxHashSet;

/// A reason is worth this many portals' work.
const EFFORT: usize = 8192;

/// The smaller side of a one-way pipe is found by flooding both sides with these bounds in turn.
const RISING_EFFORTS: [usize; 3] = [16, 256, EFFORT];

/// Why nothing that `filter` allows joins two places, in words.
pub fn explain(filter: &Filter, start: &Endpoint, goal: &Endpoint) -> String {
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
    // Each kind of limit that would give a route if it alone were lifted, or else all together.
    let mut reasons: Vec<_> = filter
        .relaxations()
        .filter_map(|relaxed| barring(&relaxed))
        .collect();
    if reasons.is_empty() {
        let (starts, goals) = ends(&open);
        let together = if filter.allows_all() {
            None
        } else {
            barring(&open)
        };
        reasons.push(together.unwrap_or_else(|| listed(one_way_pipes(&open, &starts, &goals))));
    }
    reasons.retain(|reason| !reason.is_empty());
    if reasons.is_empty() {
        "nothing joins them".to_owned()
    } else {
        reasons.join("; ")
    }
}

/// What bars `route`, after the last of its portals that can still be reached somehow.
fn obstacles(filter: &Filter, route: &[NodeId], starts: &[Terminal]) -> Vec<String> {
    let map = &filter.prepared.map;
    let overlay = &filter.prepared.overlay;
    let reached = Flood::new(
        filter,
        starts.iter().map(|start| start.node),
        EFFORT,
        |crossing| filter.allows(crossing),
    );
    let is_reached = |&node: &NodeId| {
        let portal = if map.pipe(node).is_none() {
            overlay.portal_at(node)
        } else {
            None
        };
        portal
            .zip(reached.as_ref())
            .is_some_and(|(portal, reached)| reached.portals.contains(&portal))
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
    let islands = |terminals: &[Terminal]| {
        let mut islands = FxHashSet::default();
        for terminal in terminals.iter() {
            filter.exits(terminal.node, |portal, _| {
                _ = islands.insert(landmarks.island(portal))
            })
        }
        islands
    };
    if islands(starts).is_disjoint(&islands(goals)) {
        return Vec::new();
    }
    let attempts = RISING_EFFORTS
        .into_iter()
        .flat_map(|most| [(starts, Flow::Against, most), (goals, Flow::With, most)]);
    let mut floods = attempts.filter_map(|(terminals, barred, most)| {
        Flood::new(
            filter,
            terminals.iter().map(|terminal| terminal.node),
            most,
            |crossing| crossing.flow != barred,
        )
    });
    let Some(flood) = floods.next() else {
        return vec!["one-way pipes lead only the other way".to_owned()];
    };
    let border = flood
        .border
        .iter()
        .filter(|crossing| !flood.portals.contains(&crossing.to));
    border
        .map(|crossing| format!("{} is one-way", map.describe(crossing.way)))
        .collect()
}
