//! One route through several places.

use super::{
    choice::Query,
    filter::Filter,
    ordering::{TourProblem, least},
    places::{End, Endpoint, usable_node},
    request::{Options, Place, Route},
};
use crate::{
    base::failure::{Failure, invalid},
    map::NodeId,
    planner::srp::search::search_between,
};
use rustc_hash::FxHashMap;
use std::cell::RefCell;

/// The most places of one tour, apart from its two ends.
pub const MOST_PLACES: usize = 200;
/// An item or a region stands for at most this many of its nodes or doors: those nearest the start.
const MOST_CHOICES: usize = 24;
/// The cost of a leg that has no route, so that an order has as few of those as it can.
const IMPOSSIBLE: f64 = 1e9;

/// The order in which a [`Tour`] visits its places.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum VisitOrder {
    /// As they are listed.
    Given,
    /// The cheapest for up to 12 places, and a good one for more.
    Any,
}

/// The answer of [`Planner::tour`](crate::Planner::tour).
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Tour {
    /// The indices of the places, as they are visited.
    pub order: Vec<usize>,
    /// From the start, through them all, to the goal. It may pass a node more than once.
    pub route: Route,
}

pub struct Touring<'a> {
    filter: Filter<'a>,
    max_snap: f64,
    costs: RefCell<FxHashMap<[NodeId; 2], f64>>,
}

impl<'a> Touring<'a> {
    pub fn new(filter: Filter<'a>, max_snap: f64) -> Touring<'a> {
        Touring {
            filter,
            max_snap,
            costs: RefCell::default(),
        }
    }

    pub fn tour(
        &self,
        start: &Place,
        via: &[Place],
        goal: &Place,
        order: VisitOrder,
    ) -> Result<Tour, Failure> {
        if via.len() > MOST_PLACES {
            let cause = format!("a tour has at most {MOST_PLACES} places, not {}", via.len());
            return Err(invalid(cause));
        }
        let places: Vec<_> = [start].into_iter().chain(via).chain([goal]).collect();
        let resolve = |&place| {
            self.resolve(place)
                .map_err(|error| error.between(start, place))
        };
        let endpoints: Vec<_> = places.iter().map(resolve).collect::<Result<_, _>>()?;
        let choices = self.choices(&endpoints);
        let last = places.len() - 1;
        let order = match order {
            VisitOrder::Given => (0..via.len()).collect(),
            VisitOrder::Any => self.order(&choices[..last], Some(&choices[last])),
        };
        let between = order.iter().map(|index| index + 1);
        let visits: Vec<_> = [0].into_iter().chain(between).chain([last]).collect();
        let stops = self.cheapest_stops(&Vec::from_iter(visits.iter().map(|&at| &choices[at][..])));
        let mut nodes = vec![stops[0]];
        let mut cost = 0.0;
        for (ends, visit) in stops.windows(2).zip(visits.windows(2)) {
            let query = Query {
                filter: &self.filter,
                start: &Endpoint::node(ends[0]),
                goal: &Endpoint::node(ends[1]),
                options: &Options::default(),
            };
            let leg = query
                .best()
                .map_err(|error| error.between(places[visit[0]], places[visit[1]]))?;
            nodes.extend(&leg.nodes()[1..]);
            cost += leg.cost;
        }
        let route = Route::through(&self.filter.prepared.map, nodes, cost);
        Ok(Tour { order, route })
    }

    /// The indices of `places`, for a tour that may end anywhere. Those that cannot be used come last.
    pub fn open_order(&self, start: &Place, places: &[Place]) -> Vec<usize> {
        let Ok(start) = self.resolve(start) else {
            return (0..places.len()).collect();
        };
        let mut endpoints = vec![start];
        let mut usable = Vec::new();
        let mut unusable = Vec::new();
        for (index, place) in places.iter().enumerate() {
            match self.resolve(place) {
                Ok(endpoint) => {
                    endpoints.push(endpoint);
                    usable.push(index);
                }
                Err(_) => unusable.push(index),
            }
        }
        let order = self.order(&self.choices(&endpoints), None);
        order
            .into_iter()
            .map(|index| usable[index])
            .chain(unusable)
            .collect()
    }

    fn resolve(&self, place: &Place) -> Result<Endpoint, Failure> {
        Endpoint::resolve(&self.filter, place, self.max_snap)
    }

    /// The first of `choices` is the start's.
    fn order(&self, choices: &[Vec<NodeId>], goal: Option<&[NodeId]>) -> Vec<usize> {
        let problem = TourProblem {
            start: &choices[0],
            places: &choices[1..],
            goal,
            cost: &|from, to| self.cost(from, to),
        };
        problem.order()
    }

    /// The nodes at which each place may be visited. A tour meets a region at a door, or at another of its places.
    fn choices(&self, endpoints: &[Endpoint]) -> Vec<Vec<NodeId>> {
        let map = &self.filter.prepared.map;
        let own_nodes = |endpoint: &Endpoint| match endpoint {
            Endpoint::Nodes(nodes) => nodes.iter().map(|&(node, _)| node).collect(),
            Endpoint::Region(region) => {
                let doors = endpoint.terminals(&self.filter, End::Goal);
                let doors = doors.iter().map(|door| door.node);
                doors.chain(usable_node(&self.filter, *region)).collect()
            }
        };
        let mut choices: Vec<Vec<NodeId>> = endpoints.iter().map(own_nodes).collect();
        let all = choices.concat();
        let origin = map.point(choices[0][0]);
        let distance = |&node: &NodeId| (map.point(node) - origin).norm();
        for (endpoint, nodes) in endpoints.iter().zip(&mut choices) {
            if let Endpoint::Region(region) = *endpoint {
                nodes.extend(
                    all.iter()
                        .filter(|&&node| map.region_of(node) == Some(region)),
                );
            }
            nodes.sort_by(|a, b| distance(a).total_cmp(&distance(b)).then(a.cmp(b)));
            nodes.dedup();
            nodes.truncate(MOST_CHOICES);
        }
        choices
    }

    /// One node of each of `layers`, so that going through them in turn costs least.
    fn cheapest_stops(&self, layers: &[&[NodeId]]) -> Vec<NodeId> {
        // For each node of each layer: the best one before it, and the cost so far.
        let mut best = vec![vec![(0, 0.0); layers[0].len()]];
        for (index, pair) in layers.windows(2).enumerate() {
            let arrive = |&to| {
                let ways = pair[0].iter().zip(&best[index]);
                least(ways.map(|(&from, (_, so_far))| so_far + self.cost(from, to)))
            };
            best.push(pair[1].iter().map(arrive).collect());
        }
        let (mut choice, _) = least(best[layers.len() - 1].iter().map(|&(_, cost)| cost));
        let mut stops = Vec::new();
        for (layer, best) in layers.iter().zip(&best).rev() {
            stops.push(layer[choice]);
            choice = best[choice].0;
        }
        stops.reverse();
        stops
    }

    fn cost(&self, from: NodeId, to: NodeId) -> f64 {
        let search = || {
            let starts = Endpoint::node(from).terminals(&self.filter, End::Start);
            let goals = Endpoint::node(to).terminals(&self.filter, End::Goal);
            search_between(&self.filter, &starts, &goals).map_or(IMPOSSIBLE, |leg| leg.cost)
        };
        if from == to {
            return 0.0;
        }
        let mut costs = self.costs.borrow_mut();
        *costs.entry([from, to]).or_insert_with(search)
    }
}
