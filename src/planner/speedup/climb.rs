//! The cheapest route through any portal, by a profile's hierarchy.

use super::{hierarchy::Entrance, profile::Profile};
use crate::{
    map::NodeId,
    planner::{
        query::{filter::Filter, places::Terminal},
        srp::{
            outline::{Outline, Segment},
            overlay::PortalId,
            table::walk,
        },
    },
};
use std::sync::Arc;

/// Room for this many steps is taken for each hop, which is enough for most.
const STEPS_PER_HOP: usize = 6;

/// None unless there is a route that costs under `limit`. `filter` is the profile's, with no closures.
pub fn climb(
    filter: &Filter,
    profile: &Profile,
    starts: &[Terminal],
    goals: &[Terminal],
    limit: f64,
) -> Option<Outline> {
    let map = &filter.prepared.map;
    let (start_of, ways_on) = entrances(filter, starts);
    let (goal_of, ways_off) = entrances(filter, goals);
    let meeting = profile.hierarchy.search([&ways_on, &ways_off], limit)?;
    let [first, last] = meeting.entrances;
    let start = start_of[first];
    let way_on = ways_on[first];
    let head = to_portal(filter, start, way_on.portal);
    let mut tail = to_portal(filter, goal_of[last], ways_off[last].portal);
    tail.reverse();

    let mut steps =
        Vec::with_capacity(head.len() + STEPS_PER_HOP * meeting.hops.len() + tail.len());
    let mut add = |nodes: &[NodeId], cost| {
        steps.extend(nodes.iter().map(|&node| Segment::at(map, node, cost)));
    };
    add(&head, start.extra);
    let mut cost = way_on.cost;
    let mut length = map.length_along(&head) + map.length_along(&tail);
    for &index in &meeting.hops {
        let hop = &profile.hops.all[index];
        cost += hop.cost;
        length += hop.length;
        add(profile.hops.nodes(hop), cost);
    }
    add(&tail[1..], meeting.cost);
    Some(Outline {
        prepared: filter.prepared.clone(),
        steps,
        cost: meeting.cost,
        length: Some(length),
    })
}

/// The portals that `terminals` reach inside their cells, and the terminal that reaches each.
fn entrances<'a>(filter: &Filter, terminals: &'a [Terminal]) -> (Vec<&'a Terminal>, Vec<Entrance>) {
    let mut owners = Vec::new();
    let mut entrances = Vec::new();
    for terminal in terminals {
        filter.exits(terminal.node, |portal, inside| {
            let cost = inside + terminal.extra;
            owners.push(terminal);
            entrances.push(Entrance { portal, cost });
        });
    }
    (owners, entrances)
}

/// The nodes from the route's end at `terminal` to a portal of its cell.
fn to_portal(filter: &Filter, terminal: &Terminal, portal: PortalId) -> Vec<NodeId> {
    let overlay = &filter.prepared.overlay;
    let slot = overlay.slot(terminal.node);
    let table = filter.table(slot.cell);
    let table = table.as_deref().map(Arc::as_ref);
    let nodes = walk(overlay, table, slot, overlay.portal_slot(portal));
    terminal.pipe.into_iter().chain(nodes).collect()
}
