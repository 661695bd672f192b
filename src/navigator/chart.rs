//! The map in use and what is closed on it. Closures are kept by name, so they outlast a reload.

use super::fences::Fences;
use crate::{
    failure::{Code, Failure},
    geometry::{Point, Seconds, fraction_along},
    map::{Map, Way},
    params::Params,
    planner::{Closure, PlanError, Planner},
};
use std::collections::{BTreeMap, BTreeSet};

/// Each change applies them all again, on the control path.
const MOST_CLOSURES: usize = 10_000;

/// A planner for `map`, with every way that crosses a fence closed. Slow: keep it off the control path.
pub fn prepare(map: Map, params: &Params) -> Planner {
    let (mut planner, fences) = (Planner::new(map), Fences::new(params));
    if !fences.is_empty() {
        let map = planner.map();
        let is_barred = |a, b| !fences.allow(map.point(a), map.point(b));
        let links = map.links().filter(|(_, link)| is_barred(link.ends[0], link.ends[1])).map(|(id, _)| Way::Link(id));
        let pipes = map
            .pipes()
            .filter(|(id, pipe)| pipe.ends.iter().any(|&end| is_barred(end, *id)))
            .map(|(id, _)| Way::Pipe(id));
        let barred: Vec<_> = links.chain(pipes).collect();
        planner.close_ways(barred.into_iter());
    }
    planner
}

/// The planner cannot tell what [`prepare`] closed from what an operator did.
pub fn explain(error: PlanError, params: &Params) -> Failure {
    let mut failure = Failure::from(error);
    if failure.error == Code::NoRoute && failure.message.contains("closed") && !Fences::new(params).is_empty() {
        failure.message += "; what leaves keep_in or enters keep_out counts as closed";
    }
    failure
}

/// `way`, by name.
pub fn closure_of(map: &Map, way: Way) -> Closure {
    let closure = match way {
        Way::Pipe(pipe) => Closure::Name(format!("pipe:{}", map.name(pipe))),
        Way::Link(link) => {
            let [a, b] = map.link(link).ends.map(|end| format!("node:{}", map.name(end)));
            Closure::Link(a, b)
        }
    };
    closure.find(map).map_or(closure, |(_, spelling)| spelling)
}

#[derive(Debug, Default)]
pub struct Chart {
    /// The map as prepared, and with the closures.
    planners: Option<(Planner, Planner)>,
    /// How many maps there have been.
    revision: u64,
    /// Rises with every change of the map or of what is closed.
    pub version: u64,
    /// Where the closed pipes and links are. A growing map renames them, and they must stay closed.
    places: BTreeMap<Closure, (Point, bool)>,
    by_operator: BTreeSet<Closure>,
    /// The robot's own, each with the time when it reopens.
    timed: BTreeMap<Closure, Seconds>,
}

impl Chart {
    pub fn planner(&self) -> Result<&Planner, Failure> {
        self.planners.as_ref().map(|(_, closed)| closed).ok_or_else(|| Code::NoMap.because("no map is loaded"))
    }

    pub fn has_map(&self) -> bool {
        self.planners.is_some()
    }

    /// 0 without a map.
    pub fn revision(&self) -> u64 {
        if self.has_map() { self.revision } else { 0 }
    }

    /// Returns the old planner, as [`replace`](Chart::replace) does.
    pub fn clear(&mut self) -> Option<Planner> {
        self.places.clear();
        self.version += 1;
        self.planners.take().map(|(old, _)| old)
    }

    /// Returns the old planner, which for a large map is slow to drop.
    pub fn replace(&mut self, planner: Planner, has_grown: bool) -> Option<Planner> {
        self.places.retain(|_, _| has_grown);
        let old = self.planners.replace((planner.clone(), planner));
        self.revision += 1;
        self.apply();
        old.map(|(old, _)| old)
    }

    pub fn closed(&self) -> impl Iterator<Item = &Closure> {
        self.by_operator.iter().chain(self.timed.keys().filter(|closure| !self.by_operator.contains(closure)))
    }

    /// Changes all of `closures`, or none. Reopening also lifts the robot's own.
    pub fn set_closed(&mut self, closures: &[Closure], closed: bool) -> Result<(), Failure> {
        let map = self.planner()?.map();
        let too_many = || Code::InvalidRequest.because(format!("at most {MOST_CLOSURES} things can be closed at once"));
        if closures.len() > MOST_CLOSURES {
            return Err(too_many());
        }
        let spelling = |closure: &Closure| match (!closed).then(|| self.closed_as(closure)).flatten() {
            Some(known) => Ok(known),
            None => closure.find(map).map(|(_, spelling)| spelling),
        };
        let mut spelt = closures.iter().map(spelling).collect::<Result<BTreeSet<_>, _>>()?;
        if !closed {
            self.by_operator.retain(|closure| !spelt.contains(closure));
            self.timed.retain(|closure, _| !spelt.contains(closure));
        } else if self.by_operator.union(&spelt).count() > MOST_CLOSURES {
            return Err(too_many());
        } else {
            self.by_operator.append(&mut spelt);
        }
        self.apply();
        Ok(())
    }

    /// The one closed thing that `closure` can mean. It may be something that only an earlier map had.
    fn closed_as(&self, closure: &Closure) -> Option<Closure> {
        let mut known = closure.spellings();
        known.retain(|spelling| self.by_operator.contains(spelling) || self.timed.contains_key(spelling));
        known.pop().filter(|_| known.is_empty())
    }

    pub fn close_until(&mut self, closure: Closure, until: Seconds) {
        self.timed.insert(closure, until);
        self.apply();
    }

    pub fn expire(&mut self, now: Seconds) {
        let before = self.timed.len();
        self.timed.retain(|_, until| *until > now);
        if self.timed.len() < before {
            self.apply();
        }
    }

    fn apply(&mut self) {
        let Some((open, closed)) = &mut self.planners else { return };
        (*closed, self.version) = (open.clone(), self.version + 1);
        let (map, mut places) = (open.map(), BTreeMap::new());
        for closure in self.by_operator.iter().chain(self.timed.keys()) {
            let known = self.places.get(closure).copied();
            // One that this map lacks waits for a map that has it, and meanwhile closes what stands in its place.
            if !closure.is_on(map) || closed.close(closure).is_err() {
                closed.close_ways(known.iter().flat_map(|&(point, is_pipe)| ways_at(map, point, is_pipe)));
            }
            places.extend(place_of(map, closure).or(known).map(|place| (closure.clone(), place)));
        }
        self.places = places;
    }
}

/// The middle of a closed pipe or link, and whether it is a pipe.
fn place_of(map: &Map, closure: &Closure) -> Option<(Point, bool)> {
    match closure {
        Closure::Name(name) => Some((map.point(map.node(name.strip_prefix("pipe:")?)?), true)),
        Closure::Link(a, b) => Some((nalgebra::center(&map.point(map.node(a)?), &map.point(map.node(b)?)), false)),
    }
}

fn ways_at(map: &Map, point: Point, is_pipe: bool) -> impl Iterator<Item = Way> {
    const SAME_DOOR: f64 = 1.5;
    const SAME_LINK: f64 = 0.15;
    map.ways_near(point, SAME_LINK).filter(move |&way| match way {
        Way::Pipe(pipe) => is_pipe && (map.point(pipe) - point).norm() < SAME_DOOR,
        Way::Link(link) => {
            let [a, b] = map.link(link).ends.map(|end| map.point(end));
            !is_pipe && (a.lerp(&b, fraction_along(a, b, point)) - point).norm() < SAME_LINK
        }
    })
}
