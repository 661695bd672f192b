//! Which routes answer a request: the cheapest, or candidates ranked by their score.

use super::{
    explain::explain,
    filter::Filter,
    places::{End, Endpoint},
    request::{Method, Options, Plan, Route},
};
use crate::{
    base::failure::{ErrorCode, Failure},
    map::{Kind, Map, NodeId},
    planner::srp::{
        alternatives::alternatives, outline::Outline, recursive::recursive, search::search_between,
    },
};
use std::collections::BTreeMap;

/// With preferred items, at least this many of the cheapest candidates are weighed.
const LEAST_WEIGHED: usize = 8;

/// One request, with its places resolved.
pub struct Query<'a> {
    pub filter: &'a Filter<'a>,
    pub start: &'a Endpoint,
    pub goal: &'a Endpoint,
    pub options: &'a Options,
}

impl Query<'_> {
    /// The route of the best score.
    pub fn best(&self) -> Result<Outline, Failure> {
        if self.options.method == Method::Exact && self.options.prefer.is_empty() {
            return self.cheapest();
        }
        let best = &self.ranked()?.routes[0];
        Ok(Outline::of_nodes(
            self.filter.prepared,
            &best.nodes,
            best.cost,
        ))
    }

    /// All the routes that were asked for, best score first.
    pub fn ranked(&self) -> Result<Plan, Failure> {
        let options = self.options;
        let map = &self.filter.prepared.map;
        let bonuses = bonuses(map, options)?;
        let cheapest = self.cheapest()?.route();
        let least_weighed = if bonuses.is_empty() { 1 } else { LEAST_WEIGHED };
        let mut plan = self.candidates(cheapest, options.alternatives.max(least_weighed));
        for route in &mut plan.routes {
            let is_passed = |&node: &NodeId| {
                map.region_of(node)
                    .is_some_and(|region| route.regions.contains(&region))
            };
            let earned = bonuses
                .iter()
                .filter(|(nodes, _)| nodes.iter().any(is_passed));
            route.score -= earned.map(|(_, bonus)| *bonus).sum::<f64>();
        }
        plan.routes.sort_by(|a, b| a.score.total_cmp(&b.score));
        if options.method == Method::Exact {
            plan.routes.truncate(options.alternatives);
        }
        Ok(plan)
    }

    fn cheapest(&self) -> Result<Outline, Failure> {
        let Query { start, goal, .. } = *self;
        let filter = self.filter;
        let shared = start.shared_node(goal, filter);
        let one_node = shared.map(|(node, cost)| Outline::of_nodes(filter.prepared, &[node], cost));
        let searched = match &one_node {
            Some(outline) if outline.cost == 0.0 => None,
            _ => search_between(
                filter,
                &start.terminals(filter, End::Start),
                &goal.terminals(filter, End::Goal),
            ),
        };
        let found = one_node.into_iter().chain(searched);
        found
            .min_by(|a, b| a.cost.total_cmp(&b.cost))
            .ok_or_else(|| ErrorCode::NoRoute.because(explain(filter, start, goal)))
    }

    /// Routes between the two ends of the cheapest, which is what a region or an item stands for.
    fn candidates(&self, cheapest: Route, count: usize) -> Plan {
        let wants_others = count > 1 || self.options.method != Method::Exact;
        if wants_others
            && let Some(plan) = self.between_ends_of(&cheapest.nodes, count)
            && !plan.routes.is_empty()
        {
            return plan;
        }
        Plan {
            routes: vec![cheapest],
            truncated: false,
        }
    }

    fn between_ends_of(&self, nodes: &[NodeId], count: usize) -> Option<Plan> {
        let filter = self.filter;
        let &[first, second] = nodes.first_chunk()?;
        let &[before_last, last] = nodes.last_chunk()?;
        // What a robot pays to reach the first node from the middle of a link is the same for all.
        let starts = Endpoint::node(first).terminals(filter, End::Start);
        let goals = Endpoint::node(last).terminals(filter, End::Goal);
        let start = starts
            .iter()
            .find(|start| start.pipe.is_none() || start.node == second);
        let goal = goals
            .iter()
            .find(|goal| goal.pipe.is_none() || goal.node == before_last);
        if let (Method::Recursive, Some(&start), Some(&goal)) = (self.options.method, start, goal) {
            return Some(Plan {
                routes: recursive(filter, start, goal),
                truncated: false,
            });
        }
        let cheapest = search_between(filter, &starts, &goals)?;
        Some(alternatives(filter, &starts, &goals, &cheapest, count))
    }
}

/// The nodes and the bonus of each preferred item. One given twice counts once, at its last bonus.
pub fn bonuses<'a>(map: &'a Map, options: &Options) -> Result<Vec<(&'a [NodeId], f64)>, Failure> {
    let bare = |item| {
        str::strip_prefix(item, "item:")
            .filter(|rest| map.item(rest).is_some())
            .unwrap_or(item)
    };
    let by_name: BTreeMap<_, _> = options
        .prefer
        .iter()
        .map(|(item, bonus)| (bare(item.as_str()), *bonus))
        .collect();
    let found = |(item, bonus)| {
        let nodes = map
            .item(item)
            .ok_or_else(|| map.unknown(item, &[Kind::Item]))?;
        Ok((nodes, bonus))
    };
    by_name.into_iter().map(found).collect()
}
