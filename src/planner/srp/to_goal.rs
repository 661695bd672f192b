//! The exact cost from every portal to a goal, by one search backward.

use super::overlay::Flow;
use crate::{
    base::graph::MinHeap,
    planner::query::{filter::Filter, places::Terminal},
};

/// By portal. Infinite where there is no way.
pub fn costs_to_goal(filter: &Filter, goals: &[Terminal]) -> Vec<f64> {
    let overlay = &filter.prepared.overlay;
    let mut costs = vec![f64::INFINITY; overlay.portal_count()];
    let mut queue = MinHeap::default();
    for goal in goals {
        queue.push(goal.extra, goal.node);
    }
    while let Some((so_far, node)) = queue.pop() {
        filter.exits(node, |portal, inside| {
            let cost = so_far + inside;
            if cost >= costs[portal.index()] {
                return;
            }
            costs[portal.index()] = cost;
            for crossing in overlay.crossings(portal) {
                let is_gain = cost + crossing.cost < costs[crossing.to.index()];
                if is_gain && crossing.flow != Flow::With && filter.is_open(crossing) {
                    queue.push(cost + crossing.cost, overlay.portal_node(crossing.to));
                }
            }
        });
    }
    costs
}
