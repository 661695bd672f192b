//! The navigator flying `simulate`'s body in the house, on a virtual clock.

mod blocked;
mod closures;
mod exploring;
mod faults;
mod flying;
mod wandering;

use super::*;
use crate::{
    geometry::{Vector, level_pose, turned},
    map::Map,
    planner::{Closure, Place},
    sim::{HOUSE_MAP, HOUSE_START, Simulation},
    world::{HOUSE, World},
};

/// `settings` are `KEY=VALUE`, with spaces between.
fn params(settings: &str) -> Params {
    let mut params = Params::default();
    settings
        .split_whitespace()
        .filter_map(|setting| setting.split_once('='))
        .for_each(|(key, value)| params.set_from_text(key, value).unwrap());
    params
}

/// The house with more boxes in it, each as its middle and its size.
fn house_with(boxes: &[([f64; 3], [f64; 3])]) -> World {
    let model = |([x, y, z], [a, b, c]): &([f64; 3], [f64; 3])| {
        format!(
            "<model name='extra'><pose>{x} {y} {z} 0 0 0</pose><link name='l'><collision name='c'><geometry><box><size>{a} {b} {c}</size></box></geometry></collision></link></model>"
        )
    };
    World::parse(&HOUSE.replace("</world>", &(boxes.iter().map(model).collect::<String>() + "</world>"))).unwrap()
}

/// The house with these doors and hatches walled up.
fn house_without(pipes: &[&str]) -> World {
    let map = Map::parse(HOUSE_MAP).unwrap();
    let plug = |name: &&str| {
        (map.position(map.node(name).unwrap()), if name.ends_with("hatch") { [1.6, 1.6, 0.2] } else { [0.2, 1.3, 2.4] })
    };
    house_with(&pipes.iter().map(plug).collect::<Vec<_>>())
}

fn simulation(world: World, map: &str, start: [f64; 3], settings: &str) -> Simulation {
    Simulation::new(world, Some(Map::parse(map).unwrap()), start.into(), params(settings)).unwrap()
}

fn in_house(settings: &str) -> Simulation {
    simulation(house_with(&[]), HOUSE_MAP, HOUSE_START, settings)
}

fn load(navigator: &mut Navigator, map: &str) {
    navigator.set_map(prepare(Map::parse(map).unwrap(), &Params::default()));
}

impl Simulation {
    /// Until a goal ends, or `until` holds, or `seconds` pass.
    fn run_until(
        &mut self,
        seconds: Seconds,
        mut until: impl FnMut(&Simulation) -> bool,
    ) -> Option<Result<(), Failure>> {
        let end = self.now() + seconds;
        while self.now() < end && !until(self) {
            if let Some(outcome) = self.step() {
                return Some(outcome);
            }
        }
        None
    }

    fn run(&mut self, seconds: Seconds) -> Option<Result<(), Failure>> {
        self.run_until(seconds, |_| false)
    }

    fn send(&mut self, place: impl Into<Place>) {
        let goal = Goal::new(place.into(), &self.navigator.params);
        self.navigator.start_goal(self.now(), goal).unwrap();
    }

    fn finish(&mut self) -> Result<(), Failure> {
        self.run(900.0).expect("the goal hangs")
    }

    fn go(&mut self, place: impl Into<Place>) -> Result<(), Failure> {
        self.send(place);
        self.finish()
    }

    fn status(&self) -> status::Status {
        self.navigator.status(self.now())
    }

    fn distance_to(&self, position: [f64; 3]) -> f64 {
        (self.body.position - Point::from(position)).norm()
    }

    fn has_touched(&self) -> bool {
        self.record.samples.iter().any(|sample| sample.is_touching)
    }

    fn close(&mut self, closure: impl Into<Closure>) {
        self.navigator.set_closed(&[closure.into()], true).unwrap();
    }
}

const CHARGER: [f64; 3] = [11.4, 0.9, 3.8];
const HEAVY: &str = "sim.lag=3 response_time=3";
