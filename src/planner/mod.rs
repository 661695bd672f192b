//! SRP II: routes over regions and pipes, refined to nodes. `docs/how-it-works.md` has the design.

mod query;
mod speedup;
mod srp;

use crate::{
    base::{failure::Failure, geometry::Point},
    map::{Kind, Map, NodeId, RegionId, Way},
};
pub(crate) use query::journey::{Journey, JourneyError};
pub use query::request::{Closure, Method, Options, Place, Plan, Route};
pub(crate) use query::tour::MOST_PLACES;
pub use query::tour::{Tour, VisitOrder};
use query::{
    choice::{Query, bonuses},
    closed::{Closed, Found},
    filter::Filter,
    places::{Endpoint, sane_point},
    tour::Touring,
};
use speedup::{prepared::Prepared, profile::Profile};
use srp::interior::Part;
pub use srp::outline::Outline;
use std::sync::Arc;

/// Plans routes on one map, from any number of threads.
///
/// A clone is cheap, and is a snapshot: closing something in one leaves the other as it was.
#[derive(Clone, Debug)]
pub struct Planner {
    prepared: Arc<Prepared>,
    closed: Arc<Closed>,
    /// The one that no other options can push out.
    own_profile: Option<Arc<Profile>>,
}

impl Planner {
    /// Prepares a map, in time and memory proportional to its size.
    pub fn new(map: impl Into<Arc<Map>>) -> Planner {
        Planner {
            prepared: Arc::new(Prepared::new(map.into())),
            closed: Arc::default(),
            own_profile: None,
        }
    }

    /// Prepares for requests with the radius and the environments of `options`, and keeps that for good.
    ///
    /// Other options are prepared for when they come up again, and only the last few are kept.
    pub fn prepare_for(&mut self, options: &Options) -> Result<(), Failure> {
        let key = self.filter(options)?.key();
        self.own_profile = key
            .and_then(|key| self.prepared.make_profile(key))
            .map(Arc::new);
        Ok(())
    }

    /// The map, which gives the names and positions of a route's nodes.
    pub fn map(&self) -> &Map {
        &self.prepared.map
    }

    pub(crate) fn shared_map(&self) -> Arc<Map> {
        self.prepared.map.clone()
    }

    /// Closes something until it is reopened. The next route to need its region recomputes that alone.
    pub fn close(&mut self, closure: &Closure) -> Result<(), Failure> {
        self.set(closure.find(self.map())?.0, true);
        Ok(())
    }

    /// Undoes [`close`](Planner::close).
    pub fn reopen(&mut self, closure: &Closure) -> Result<(), Failure> {
        self.set(closure.find(self.map())?.0, false);
        Ok(())
    }

    pub(crate) fn close_ways(&mut self, ways: impl Iterator<Item = Way>) {
        self.set(Found::Parts(ways.map(Part::from).collect()), true);
    }

    pub(crate) fn close_nodes(&mut self, nodes: Vec<NodeId>) {
        let parts = nodes.into_iter().map(Part::Node).collect();
        self.set(Found::Parts(parts), true);
    }

    pub(crate) fn wholly_open(self) -> Planner {
        Planner {
            closed: Arc::default(),
            ..self
        }
    }

    /// Closes ways for good, because they cross a geofence.
    pub(crate) fn fence_off(&mut self, ways: Vec<Way>) {
        Arc::make_mut(&mut self.closed).fence_off(&self.prepared, ways);
    }

    fn set(&mut self, found: Found, closed: bool) {
        Arc::make_mut(&mut self.closed).set(&self.prepared, found, closed);
    }

    /// The routes from `start` to `goal`, with all their nodes.
    pub fn plan(&self, start: &Place, goal: &Place, options: &Options) -> Result<Plan, Failure> {
        self.answer(start, goal, options, |query| query.ranked())
    }

    /// The first route that [`plan`](Planner::plan) would give, as its pipes, to refine a region at a time.
    pub fn outline(
        &self,
        start: &Place,
        goal: &Place,
        options: &Options,
    ) -> Result<Outline, Failure> {
        self.answer(start, goal, options, |query| query.best())
    }

    /// The cheapest route from `start` to `goal` through all of `via`, which holds at most 200 places.
    ///
    /// The options `method`, `alternatives` and `prefer` do not apply.
    pub fn tour(
        &self,
        start: &Place,
        via: &[Place],
        goal: &Place,
        order: VisitOrder,
        options: &Options,
    ) -> Result<Tour, Failure> {
        Touring::new(self.prepared_filter(options)?, options.max_snap).tour(start, via, goal, order)
    }

    /// The cheapest order of `places`, as their indices, for a tour that may end anywhere.
    pub(crate) fn order(&self, start: &Place, places: &[Place], options: &Options) -> Vec<usize> {
        match self.filter(options) {
            Ok(filter) => Touring::new(filter, options.max_snap).open_order(start, places),
            Err(_) => (0..places.len()).collect(),
        }
    }

    fn answer<T>(
        &self,
        start: &Place,
        goal: &Place,
        options: &Options,
        search: impl Fn(Query) -> Result<T, Failure>,
    ) -> Result<T, Failure> {
        let filter = self.prepared_filter(options)?;
        let answer =
            match [start, goal].map(|place| Endpoint::resolve(&filter, place, options.max_snap)) {
                [Ok(start), Ok(goal)] => search(Query {
                    filter: &filter,
                    start: &start,
                    goal: &goal,
                    options,
                }),
                // A fault in the request itself comes before one that the map gives.
                [_, Err(error)] if error.error.is_bad_usage() => Err(error),
                [Err(error), _] | [_, Err(error)] => Err(error),
            };
        answer.map_err(|error| error.between(start, goal))
    }

    fn filter(&self, options: &Options) -> Result<Filter<'_>, Failure> {
        let mut filter = Filter::new(&self.prepared, &self.closed, options)?;
        let is_meant = |profile: &&Arc<Profile>| filter.key().as_ref() == Some(&profile.key);
        filter.profile = self.own_profile.as_ref().filter(is_meant).cloned();
        Ok(filter)
    }

    /// The same, with a profile for these options if they are used often. Making that is too slow for the control path.
    fn prepared_filter(&self, options: &Options) -> Result<Filter<'_>, Failure> {
        let mut filter = self.filter(options)?;
        if filter.profile.is_none()
            && let Some((profiles, key)) = self.prepared.profiles.as_ref().zip(filter.key())
        {
            filter.profile = profiles.get(key, |key| self.prepared.make_profile(key));
        }
        Ok(filter)
    }

    /// The best journey for a robot at `from`. See [`Journey::plan`].
    pub(crate) fn journey(
        &self,
        from: Point,
        goal: &Place,
        options: &Options,
        reach: f64,
        is_clear: impl Fn(Point, Point) -> bool,
    ) -> Result<Journey, JourneyError> {
        Journey::plan(&self.filter(options)?, from, goal, options, reach, is_clear)
    }

    /// The faults of a request that need no search to find.
    pub(crate) fn check(&self, place: &Place, options: &Options) -> Result<(), Failure> {
        self.filter(options)?;
        bonuses(self.map(), options)?;
        match place {
            Place::Position(position) => sane_point(*position).map(drop),
            Place::Name(name) => self.map().lookup(name, &Kind::ALL).map(drop),
        }
    }

    /// The regions that may not be used, and the pipes that may not be used in both directions.
    pub(crate) fn forbidden(&self, options: &Options) -> (Vec<RegionId>, Vec<NodeId>) {
        let map = self.map();
        let Ok(filter) = self.filter(options) else {
            return Default::default();
        };
        let regions = map
            .regions()
            .filter(|&region| filter.region_obstacle(region).is_some());
        let pipes = map
            .pipe_entries()
            .filter(|&(id, pipe)| pipe.one_way || filter.node_obstacle(id).is_some());
        (regions.collect(), pipes.map(|(id, _)| id).collect())
    }

    /// Whether a route that is still to be flown may go on along `nodes`.
    pub(crate) fn allows(&self, nodes: &[NodeId], options: &Options) -> bool {
        let Ok(filter) = self.filter(options) else {
            return false;
        };
        let is_joined = |pair: &[NodeId]| {
            let mut links = self.map().links_between(pair[0], pair[1]).peekable();
            links.peek().is_none()
                || links.any(|link| filter.way_obstacle(Way::Link(link)).is_none())
        };
        nodes
            .iter()
            .skip(1)
            .all(|&node| filter.node_obstacle(node).is_none())
            && nodes.windows(2).all(is_joined)
    }
}
