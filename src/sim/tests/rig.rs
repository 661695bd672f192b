//! What the tests of flight share.

use crate::{
    base::{
        failure::Failure,
        geometry::{Point, Seconds},
    },
    contact::Contact,
    import::{HOUSE, read_world_text},
    map::Map,
    mission::Mission,
    navigator::{Input, Navigator, Order, Status, Transform},
    params::Params,
    planner::{Closure, Place},
    sim::simulation::{HOUSE_MAP, HOUSE_START, HOUSE_WITH_SURFACES, Simulation},
    world::World,
};

/// `settings` are `KEY=VALUE`, with spaces between.
pub fn params(settings: &str) -> Params {
    with_settings(Params::default(), settings)
}

pub fn with_settings(mut params: Params, settings: &str) -> Params {
    for (key, value) in settings
        .split_whitespace()
        .filter_map(|setting| setting.split_once('='))
    {
        params.set(key, value).unwrap();
    }
    params
}

/// The house with more boxes in it, each as its middle and its size.
pub fn house_with(boxes: &[([f64; 3], [f64; 3])]) -> World {
    let model = |([x, y, z], [a, b, c]): &([f64; 3], [f64; 3])| {
        format!(
            "<model name='extra'><pose>{x} {y} {z} 0 0 0</pose><link name='l'><collision name='c'><geometry><box><size>{a} {b} {c}</size></box></geometry></collision></link></model>"
        )
    };
    let extras: String = boxes.iter().map(model).collect();
    let text = HOUSE.replace("</world>", &(extras + "</world>"));
    read_world_text(&text, &Default::default()).unwrap().world
}

/// The house with these doors and hatches walled up.
pub fn house_without(pipes: &[&str]) -> World {
    let map = Map::parse(HOUSE_MAP).unwrap();
    let plug = |name: &&str| {
        (
            map.position(map.node(name).unwrap()),
            if name.ends_with("hatch") {
                [1.6, 1.6, 0.2]
            } else {
                [0.2, 1.3, 2.4]
            },
        )
    };
    house_with(&pipes.iter().map(plug).collect::<Vec<_>>())
}

pub fn simulation(world: World, map: &str, start: [f64; 3], settings: &str) -> Simulation {
    let map = Map::parse(map).unwrap();
    Simulation::new(world, Some(map), start.into(), &params(settings)).unwrap()
}

/// At the house's start and with its map, in a world that may differ from that.
pub fn in_world(world: World, settings: &str) -> Simulation {
    simulation(world, HOUSE_MAP, HOUSE_START, settings)
}

pub fn in_house(settings: &str) -> Simulation {
    in_world(house_with(&[]), settings)
}

/// In the house, with another map.
pub fn on_map(map: &str, settings: &str) -> Simulation {
    simulation(house_with(&[]), map, HOUSE_START, settings)
}

pub fn with_surfaces(settings: &str) -> Simulation {
    on_map(HOUSE_WITH_SURFACES, settings)
}

pub fn unmapped(world: World, settings: &str) -> Simulation {
    Simulation::new(world, None, HOUSE_START.into(), &params(settings)).unwrap()
}

/// A navigator with no body.
pub fn unflown(settings: &str) -> Navigator {
    Navigator::new(params(settings).config().unwrap())
}

pub fn load(navigator: &mut Navigator, map: &str) {
    navigator.set_map(Map::parse(map).unwrap());
}

impl Simulation {
    /// Until a goal ends, or `until` holds, or `seconds` pass.
    pub fn run_until(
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

    pub fn run(&mut self, seconds: Seconds) -> Option<Result<(), Failure>> {
        self.run_until(seconds, |_| false)
    }

    pub fn send(&mut self, place: impl Into<Place>) {
        let goal = self.navigator.goal(place);
        self.navigator.start_goal(goal).unwrap();
    }

    pub fn finish(&mut self) -> Result<(), Failure> {
        self.run(900.0).expect("the goal hangs")
    }

    pub fn go(&mut self, place: impl Into<Place>) -> Result<(), Failure> {
        self.send(place);
        self.finish()
    }

    pub fn start(&mut self, mission: &str) {
        let mission = Mission::parse(mission).unwrap();
        self.navigator.start_mission(mission).unwrap();
    }

    /// Tells the navigator the truth, as an operator who has measured it would.
    pub fn place(&mut self) {
        let position = self.body.position.into();
        self.navigator.set_pose(position, self.body.yaw).unwrap();
    }

    pub fn feel(&mut self, contact: Contact) {
        self.navigator.handle_contact(self.now(), &contact);
    }

    /// Another node says that the odometry's origin is this far along the map's x.
    pub fn hear_transform(&mut self, x: f64) {
        let transform = Transform {
            parent: "map".to_owned(),
            child: "odom".to_owned(),
            translation: [x, 0.0, 0.0],
            rotation: [0.0, 0.0, 0.0, 1.0],
            is_static: false,
        };
        let frames = Input::Frames("odom".to_owned(), "base_link".to_owned());
        for input in [frames, Input::Transforms(vec![transform])] {
            self.navigator.handle(self.now(), input).unwrap();
        }
    }

    /// Changes parameters in flight.
    pub fn set(&mut self, settings: &[(&str, &str)]) {
        let changes = settings
            .iter()
            .map(|&(name, value)| (name.to_owned(), value.to_owned()));
        self.navigator
            .obey(Order::SetParameters(changes.collect()))
            .unwrap();
    }

    pub fn status(&self) -> Status {
        self.navigator.status()
    }

    pub fn distance_to(&self, position: [f64; 3]) -> f64 {
        (self.body.position - Point::from(position)).norm()
    }

    /// Where the body truly was, on each tick.
    pub fn track(&self) -> impl Iterator<Item = Point> {
        self.record.samples.iter().map(|sample| sample.position)
    }

    pub fn is_faulty(&self) -> bool {
        self.status().fault().is_some()
    }

    pub fn has_touched(&self) -> bool {
        self.record.samples.iter().any(|sample| sample.is_touching)
    }

    pub fn close(&mut self, closure: impl Into<Closure>) {
        self.navigator.close(&[closure.into()]).unwrap();
    }
}

pub const CHARGER: [f64; 3] = [11.4, 0.9, 3.8];
pub const HEAVY: &str = "sim.lag=3 response_time=3";
