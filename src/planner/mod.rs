//! SRP II: routes over regions and pipes, refined to nodes. `docs/how-it-works.md` has the design.

mod alternatives;
mod explain;
mod filter;
mod flood;
mod join;
mod landmarks;
mod layout;
mod outline;
mod places;
mod recursive;
mod request;
mod search;
mod table;

pub(crate) use join::{Journey, JourneyError};
pub use outline::Outline;
pub use request::{Closure, Method, Options, Place, Plan, PlanError, Route};

use crate::map::{Kind, Map, NodeId, RegionId, Way};
use filter::{Closed, Filter, Found};
use places::{End, Spot};
use std::{collections::BTreeMap, sync::Arc};
use table::Shut;

/// With preferred items, at least this many of the cheapest candidates are weighed.
const LEAST_WEIGHED: usize = 8;

#[derive(Debug)]
struct Prepared {
    map: Arc<Map>,
    layout: layout::Layout,
    landmarks: landmarks::Landmarks,
}

/// Plans routes on one map, from any number of threads.
///
/// A clone is cheap, and is a snapshot: closing something in one leaves the other as it was.
#[derive(Clone, Debug)]
pub struct Planner {
    prepared: Arc<Prepared>,
    closed: Arc<Closed>,
}

impl Planner {
    /// Prepares a map, in time and memory proportional to its size.
    pub fn new(map: impl Into<Arc<Map>>) -> Planner {
        let map = map.into();
        let layout = layout::Layout::new(&map);
        let landmarks = landmarks::Landmarks::new(&map, &layout);
        Planner { prepared: Arc::new(Prepared { map, layout, landmarks }), closed: Arc::default() }
    }

    /// The map, which gives the names and positions of a route's nodes.
    pub fn map(&self) -> &Map {
        &self.prepared.map
    }

    pub(crate) fn shared_map(&self) -> Arc<Map> {
        self.prepared.map.clone()
    }

    /// Closes something until it is reopened. The next route to need its region recomputes that alone.
    pub fn close(&mut self, closure: &Closure) -> Result<(), PlanError> {
        self.set(closure.find(self.map())?.0, true);
        Ok(())
    }

    /// Undoes [`close`](Planner::close).
    pub fn reopen(&mut self, closure: &Closure) -> Result<(), PlanError> {
        self.set(closure.find(self.map())?.0, false);
        Ok(())
    }

    pub(crate) fn close_ways(&mut self, ways: impl Iterator<Item = Way>) {
        let part = |way| match way {
            Way::Link(link) => Shut::Link(link),
            Way::Pipe(pipe) => Shut::Node(pipe),
        };
        self.set(Found::Parts(ways.map(part).collect()), true);
    }

    fn set(&mut self, found: Found, closed: bool) {
        Arc::make_mut(&mut self.closed).set(&self.prepared, found, closed);
    }

    /// The routes from `start` to `goal`, with all their nodes.
    pub fn plan(&self, start: &Place, goal: &Place, options: &Options) -> Result<Plan, PlanError> {
        self.answer(start, goal, options, |filter, starts, goals| filter.ranked(starts, goals, options))
    }

    /// The first route that [`plan`](Planner::plan) would give, as its pipes, to refine a region at a time.
    pub fn outline(&self, start: &Place, goal: &Place, options: &Options) -> Result<Outline, PlanError> {
        self.answer(start, goal, options, |filter, starts, goals| filter.best(starts, goals, options))
    }

    fn answer<T>(
        &self,
        start: &Place,
        goal: &Place,
        options: &Options,
        search: impl Fn(&Filter, &Spot, &Spot) -> Result<T, PlanError>,
    ) -> Result<T, PlanError> {
        let filter = Filter::new(&self.prepared, &self.closed, options)?;
        let answer = match [start, goal].map(|place| filter.resolve(place, options.max_snap)) {
            [Ok(starts), Ok(goals)] => search(&filter, &starts, &goals),
            // A fault in the request itself comes before one that the map gives.
            [_, Err(error @ (PlanError::UnknownPlace(_) | PlanError::InvalidRequest(_)))]
            | [Err(error), _]
            | [_, Err(error)] => Err(error),
        };
        answer.map_err(|error| error.between(start, goal))
    }

    /// The faults of a request that need no search to find.
    pub(crate) fn check(&self, place: &Place, options: &Options) -> Result<(), PlanError> {
        let filter = Filter::new(&self.prepared, &self.closed, options)?;
        filter.bonuses(options)?;
        match place {
            Place::Position(position) => places::sane_point(*position).map(drop),
            Place::Name(name) => Ok(self.map().lookup(name, &Kind::ALL).map(drop)?),
        }
    }

    /// The regions that may not be used, and the pipes that may not be used in both directions.
    pub(crate) fn forbidden(&self, options: &Options) -> (Vec<RegionId>, Vec<NodeId>) {
        let (map, Ok(filter)) = (self.map(), Filter::new(&self.prepared, &self.closed, options)) else {
            return Default::default();
        };
        let regions =
            (0..map.regions.len() as u32).map(RegionId).filter(|&region| filter.region_obstacle(region).is_some());
        let pipes = map.pipes().filter(|&(id, pipe)| pipe.one_way || filter.node_obstacle(id).is_some());
        (regions.collect(), pipes.map(|(id, _)| id).collect())
    }

    /// Whether a route that is still to be flown may go on along `nodes`.
    pub(crate) fn allows(&self, nodes: &[NodeId], options: &Options) -> bool {
        let Ok(filter) = Filter::new(&self.prepared, &self.closed, options) else { return false };
        let is_joined = |pair: &[NodeId]| {
            let mut links = self.map().links_between(pair[0], pair[1]).peekable();
            links.peek().is_none() || links.any(|link| filter.way_obstacle(Way::Link(link)).is_none())
        };
        nodes.iter().skip(1).all(|&node| filter.node_obstacle(node).is_none()) && nodes.windows(2).all(is_joined)
    }
}

impl PlanError {
    /// Puts the places before the bare reason of a `NoRoute`.
    fn between(self, start: &Place, goal: &Place) -> PlanError {
        match self {
            PlanError::NoRoute(reason) => PlanError::NoRoute(format!("no route from {start} to {goal}: {reason}")),
            other => other,
        }
    }
}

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

    fn best(&self, start: &Spot, goal: &Spot, options: &Options) -> Result<Outline, PlanError> {
        if options.method == Method::Exact && options.prefer.is_empty() {
            return self.cheapest(start, goal);
        }
        let plan = self.ranked(start, goal, options)?;
        Ok(Outline::of_nodes(self.prepared, &plan.routes[0].nodes, plan.routes[0].cost))
    }

    /// The nodes and the bonus of each preferred item. One given twice counts once, at its last bonus.
    fn bonuses(&self, options: &Options) -> Result<Vec<(&[NodeId], f64)>, PlanError> {
        let map = &self.prepared.map;
        let bare = |item| str::strip_prefix(item, "item:").filter(|rest| map.item(rest).is_some()).unwrap_or(item);
        let by_name: BTreeMap<_, _> =
            options.prefer.iter().map(|(item, bonus)| (bare(item.as_str()), *bonus)).collect();
        by_name
            .into_iter()
            .map(|(item, bonus)| Ok((map.item(item).ok_or_else(|| map.unknown(item, &[Kind::Item]))?, bonus)))
            .collect()
    }

    fn ranked(&self, start: &Spot, goal: &Spot, options: &Options) -> Result<Plan, PlanError> {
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
