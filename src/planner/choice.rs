//! Which routes answer a request: the cheapest, or candidates ranked by their score.

use super::{
    Method, Options, Outline, Plan, PlanError,
    filter::Filter,
    places::{End, Spot},
};
use crate::map::{Kind, NodeId};
use std::collections::BTreeMap;

/// With preferred items, at least this many of the cheapest candidates are weighed.
const LEAST_WEIGHED: usize = 8;

impl Filter<'_> {
    fn cheapest(&self, start: &Spot, goal: &Spot) -> Result<Outline, PlanError> {
        let alone = self.shared_node(start, goal).map(|(node, cost)| Outline::of_nodes(self.prepared, &[node], cost));
        let searched = match &alone {
            Some(alone) if alone.cost == 0.0 => None,
            _ => self.search_between(&self.terminals(start, End::Start), &self.terminals(goal, End::Goal)),
        };
        alone
            .into_iter()
            .chain(searched)
            .min_by(|a, b| a.cost.total_cmp(&b.cost))
            .ok_or_else(|| PlanError::NoRoute(self.explain(start, goal)))
    }

    pub fn best(&self, start: &Spot, goal: &Spot, options: &Options) -> Result<Outline, PlanError> {
        if options.method == Method::Exact && options.prefer.is_empty() {
            return self.cheapest(start, goal);
        }
        let plan = self.ranked(start, goal, options)?;
        Ok(Outline::of_nodes(self.prepared, &plan.routes[0].nodes, plan.routes[0].cost))
    }

    /// The nodes and the bonus of each preferred item. One given twice counts once, at its last bonus.
    pub fn bonuses(&self, options: &Options) -> Result<Vec<(&[NodeId], f64)>, PlanError> {
        let map = &self.prepared.map;
        let bare = |item| str::strip_prefix(item, "item:").filter(|rest| map.item(rest).is_some()).unwrap_or(item);
        let by_name: BTreeMap<_, _> =
            options.prefer.iter().map(|(item, bonus)| (bare(item.as_str()), *bonus)).collect();
        by_name
            .into_iter()
            .map(|(item, bonus)| Ok((map.item(item).ok_or_else(|| map.unknown(item, &[Kind::Item]))?, bonus)))
            .collect()
    }

    pub fn ranked(&self, start: &Spot, goal: &Spot, options: &Options) -> Result<Plan, PlanError> {
        let map = &self.prepared.map;
        let bonuses = self.bonuses(options)?;
        let cheapest = self.cheapest(start, goal)?;
        let weighed = options.alternatives.max(if bonuses.is_empty() { 1 } else { LEAST_WEIGHED });
        let mut plan = self.candidates(&cheapest, options.method, weighed);
        for route in &mut plan.routes {
            let is_passed = |&node: &NodeId| map.region_of(node).is_some_and(|region| route.regions.contains(&region));
            route.score -=
                bonuses.iter().filter(|(nodes, _)| nodes.iter().any(is_passed)).map(|(_, bonus)| *bonus).sum::<f64>();
        }
        plan.routes.sort_by(|a, b| a.score.total_cmp(&b.score));
        if options.method == Method::Exact {
            plan.routes.truncate(options.alternatives);
        }
        Ok(plan)
    }

    /// Routes between the two ends of the cheapest, which is what a region or an item stands for.
    fn candidates(&self, cheapest: &Outline, method: Method, count: usize) -> Plan {
        let route = cheapest.route();
        let ([first, second, ..], [.., before_last, last], true) =
            (&route.nodes[..], &route.nodes[..], count > 1 || method != Method::Exact)
        else {
            return Plan { routes: vec![route], truncated: false };
        };
        // What a robot pays to reach the first node from the middle of a link is the same for all.
        let (starts, goals) =
            (self.terminals(&Spot::node(*first), End::Start), self.terminals(&Spot::node(*last), End::Goal));
        let start = starts.iter().find(|start| start.pipe.is_none() || start.node == *second);
        let goal = goals.iter().find(|goal| goal.pipe.is_none() || goal.node == *before_last);
        let plan = match (method, start.zip(goal)) {
            (Method::Recursive, Some((&start, &goal))) => {
                Some(Plan { routes: self.recursive(start, goal), truncated: false })
            }
            _ => self
                .search_between(&starts, &goals)
                .map(|cheapest| self.alternatives(&starts, &goals, &cheapest, count)),
        };
        plan.filter(|plan| !plan.routes.is_empty()).unwrap_or(Plan { routes: vec![route], truncated: false })
    }
}
