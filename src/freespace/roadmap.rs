//! A sparse graph through the rooms, on which routes are nearly as short as they can be.

use super::{
    access::add_spurs, bounds::room_bounds, cells::Cells, doors::doors, graph::Graph,
    obstacles::Obstacles, rooms::Rooms, sketch::Sketch, spread::Spread, territory::Territories,
};
use crate::base::point_index::PointIndex;

/// Straight links are tried between nodes up to this many spacings apart.
const SIGHT: f64 = 3.2;
/// A link is left out if there is already a way at most this many times as long.
const DETOUR: f64 = 1.1;
/// The same two for links from a door, which most routes share.
const DOOR_SIGHT: f64 = 5.0;
const DOOR_DETOUR: f64 = 1.04;
/// The same for a link that must bend.
const BENT_DETOUR: f64 = 1.5;
/// Progress is told after so many pairs of nodes.
const PROGRESS_STEP: usize = 4096;

/// Each of the cells in `stops` gets a node. `progress` is told the share that is done.
pub fn roadmap(
    cells: &Cells,
    rooms: &Rooms,
    obstacles: &dyn Obstacles,
    stops: &[usize],
    progress: &dyn Fn(f64),
) -> Sketch {
    let spread = Spread::new(cells, rooms);
    let mut graph = Graph::new(cells, rooms, obstacles);
    for door in doors(cells, rooms, obstacles) {
        graph.link(door);
    }
    let door_nodes = graph.node_cells.len();
    for &stop in stops {
        graph.node(stop);
    }
    for key in spread.keys(&graph.node_cells) {
        graph.node(key);
    }
    link_in_sight(&mut graph, &spread, 0, door_nodes, progress);
    let first_bend = graph.node_cells.len();
    let territories = Territories::grow(cells, rooms, &graph.node_cells);
    link_round_corners(&mut graph, &territories);
    link_in_sight(&mut graph, &spread, first_bend, door_nodes, &|_| {});
    add_spurs(&mut graph, &spread, &territories);
    drop((spread, territories));
    Sketch {
        bounds: room_bounds(cells, rooms, &graph.node_cells, obstacles),
        ..graph.sketch
    }
}

/// A greedy spanner: straight links, shortest first, each only if it shortens the way.
///
/// It links the nodes from `first` on. The first `door_nodes` of the graph are at doors.
fn link_in_sight(
    graph: &mut Graph,
    spread: &Spread,
    first: usize,
    door_nodes: usize,
    progress: &dyn Fn(f64),
) {
    let nodes = &graph.sketch.nodes;
    let index: PointIndex<usize> = nodes.iter().map(|node| node.point).zip(0..).collect();
    let sight = |node: usize| {
        let spacings = if node < door_nodes { DOOR_SIGHT } else { SIGHT };
        spacings * spread.spacing(graph.node_cells[node])
    };
    let mut pairs = Vec::new();
    for (node, here) in nodes.iter().enumerate().skip(first) {
        for (there, other) in index.within(here.point, sight(node)) {
            let length = (there - here.point).norm();
            let is_listed = (first..=node).contains(&other) && length <= sight(other);
            if !is_listed && nodes[other].room == here.room {
                pairs.push((length as f32, [node as u32, other as u32]));
            }
        }
    }
    pairs.sort_unstable_by(|a, b| a.0.total_cmp(&b.0).then(a.1.cmp(&b.1)));
    for (done, &(length, pair)) in pairs.iter().enumerate() {
        let is_at_door = pair.iter().any(|&node| (node as usize) < door_nodes);
        let detour = if is_at_door { DOOR_DETOUR } else { DETOUR };
        let ends = pair.map(|node| graph.node_cells[node as usize]);
        if !graph.has_way(ends, detour * f64::from(length)) && graph.is_shortcut(&ends) {
            graph.link(ends);
        }
        if done % PROGRESS_STEP == 0 {
            progress(done as f64 / pairs.len() as f64);
        }
    }
}

/// Joins the nodes whose territories touch, by a bent way if need be, so that no room is in pieces.
fn link_round_corners(graph: &mut Graph, territories: &Territories) {
    for &[near, far] in &territories.crossings {
        let mut way = territories.way_home(near);
        way.reverse();
        way.extend(territories.way_home(far));
        let steps = way
            .windows(2)
            .map(|pair| (graph.point(pair[1]) - graph.point(pair[0])).norm());
        if !graph.has_way(
            [way[0], way[way.len() - 1]],
            BENT_DETOUR * steps.sum::<f64>(),
        ) {
            graph.link_along(&way);
        }
    }
}
