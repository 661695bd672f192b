//! The map in use and what is closed on it. Closures are kept by name, so they outlast a reload.

use super::fences::Fences;
use crate::{
    failure::{Code, Failure},
    geometry::{Point, Seconds, fraction_along},
    map::{Kind, Map, Way},
    params::Params,
    planner::{Closure, Planner},
};
use std::collections::{BTreeMap, BTreeSet};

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
    /// 0 without a map.
    pub revision: u64,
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
        let spelling = |closure: &Closure| match closure.find(map) {
            Ok((_, spelling)) => Ok(spelling),
            // What an earlier map had can still be reopened.
            Err(error) => self.closed().find(|known| !closed && is_spelling_of(closure, known)).cloned().ok_or(error),
        };
        for closure in closures.iter().map(spelling).collect::<Result<Vec<_>, _>>()? {
            if closed {
                self.by_operator.insert(closure);
            } else {
                self.by_operator.remove(&closure);
                self.timed.remove(&closure);
            }
        }
        self.apply();
        Ok(())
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
            if closed.close(closure).is_err() {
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

fn is_spelling_of(given: &Closure, known: &Closure) -> bool {
    match (given, known) {
        (Closure::Name(given), Closure::Name(known)) => {
            given == known || Kind::ALL.iter().any(|kind| *known == format!("{}:{given}", kind.word()))
        }
        (Closure::Link(a, b), Closure::Link(c, d)) => (a, b) == (c, d) || (a, b) == (d, c),
        _ => false,
    }
}
