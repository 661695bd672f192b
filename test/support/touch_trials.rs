//! Trials of localization by touch, flown in closed loop and judged by the true position.
#![allow(dead_code)]

use crate::{
    buildings::{Building, Spot},
    model::distance,
    program::{Scratch, hover_nav},
};
use hover_nav::{Contact, ErrorCode, Map, Mode, Params, Place, Simulation};
use nalgebra::{Complex, Vector3};
use rand::{RngExt, SeedableRng, rngs::ChaCha8Rng};
use std::path::{Path, PathBuf};

/// A goal that takes longer has failed, s.
const GOAL_TIME: f64 = 600.0;

/// A world's file, and the map that `import` makes of it.
pub struct Site {
    pub world: PathBuf,
    pub map: String,
    pub start: Spot,
    scratch: Scratch,
}

impl Site {
    pub fn of(building: &Building) -> Site {
        let scratch = Scratch::new();
        let world = scratch.file("world.sdf", building.sdf());
        Site::imported(&world, building.start, scratch)
    }

    pub fn imported(world: &Path, start: Spot, scratch: Scratch) -> Site {
        Site::imported_with(world, "", start, scratch)
    }

    /// `words` are more for `import`.
    pub fn imported_with(world: &Path, words: &str, start: Spot, scratch: Scratch) -> Site {
        let map = scratch.path("map.yaml");
        hover_nav(&format!("import {{}} -o {{}} {words}"), &[world, &map]).ok();
        Site {
            world: world.to_owned(),
            map: std::fs::read_to_string(map).unwrap(),
            start,
            scratch,
        }
    }

    /// The map stays as it was.
    pub fn rebuilt_as(mut self, building: &Building) -> Site {
        self.world = self.scratch.file("rebuilt.sdf", building.sdf());
        self.start = building.start;
        self
    }

    /// `settings` are `KEY=VALUE`, with spaces between. The walls have a friction of 0.3.
    pub fn robot(&self, has_map: bool, seed: u64, settings: &str) -> Robot {
        let yaw = ChaCha8Rng::seed_from_u64(seed).random_range(-3.0..3.0);
        let mut params = Params::default();
        let all = format!("seed={seed} sim.yaw={yaw} sim.friction=0.3 {settings}");
        for (key, value) in all
            .split_whitespace()
            .filter_map(|pair| pair.split_once('='))
        {
            params.set(key, value).unwrap();
        }
        let map = has_map.then(|| Map::parse(&self.map).unwrap());
        Robot {
            simulation: Simulation::in_file(&self.world, map, self.start, &params, None).unwrap(),
            samples: Vec::new(),
            stuck: None,
        }
    }
}

#[derive(Clone, Copy)]
pub struct Sample {
    pub truth: Spot,
    pub believed: Spot,
    pub uncertainty: f64,
}

impl Sample {
    pub fn error(&self) -> f64 {
        distance(self.truth, self.believed)
    }

    pub fn is_honest(&self) -> bool {
        self.error() <= 3.0 * self.uncertainty
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Flight {
    pub error: Option<ErrorCode>,
    /// The true distance from the goal at the end.
    pub miss: f64,
    pub seconds: f64,
}

impl Flight {
    pub fn is_within(&self, metres: f64) -> bool {
        self.error.is_none() && self.miss <= metres
    }

    pub fn is_false_claim(&self) -> bool {
        self.error.is_none() && self.miss > 0.75
    }
}

pub struct Robot {
    pub simulation: Simulation,
    /// One for each tick on which the robot had a pose.
    pub samples: Vec<Sample>,
    /// What the touch sensor reports on every tick, whatever it truly feels.
    pub stuck: Option<Contact>,
}

impl Robot {
    pub fn truth(&self) -> Spot {
        self.simulation.body.position.into()
    }

    /// How a goal ended, if one did.
    pub fn step(&mut self) -> Option<Option<ErrorCode>> {
        if let Some(contact) = &self.stuck {
            let now = self.simulation.now();
            self.simulation.navigator.handle_contact(now, contact);
        }
        let outcome = self.simulation.step();
        let navigator = &self.simulation.navigator;
        if let Some(([x, y, z, _], uncertainty)) = navigator.pose().zip(navigator.uncertainty()) {
            self.samples.push(Sample {
                truth: self.truth(),
                believed: [x, y, z],
                uncertainty,
            });
        }
        outcome.map(|outcome| outcome.err().map(|failure| failure.error))
    }

    pub fn run_until(&mut self, seconds: f64, mut is_over: impl FnMut(&mut Robot) -> bool) {
        let end = self.simulation.now() + seconds;
        while self.simulation.now() < end && !is_over(self) {
            self.step();
        }
    }

    /// `truly` is where the place is.
    pub fn go(&mut self, place: impl Into<Place>, truly: Spot) -> Flight {
        let began = self.simulation.now();
        let navigator = &mut self.simulation.navigator;
        let mut goal = navigator.goal(place);
        goal.timeout = Some(GOAL_TIME);
        let error = match navigator.start_goal(goal) {
            Ok(_) => std::iter::repeat_with(|| self.step())
                .flatten()
                .next()
                .unwrap(),
            Err(failure) => Some(failure.error),
        };
        Flight {
            error,
            miss: distance(self.truth(), truly),
            seconds: self.simulation.now() - began,
        }
    }

    pub fn go_to_marks(&mut self, marks: &[(String, Spot)]) -> Vec<Flight> {
        let go = |(name, spot): &(String, Spot)| self.go(name.as_str(), *spot);
        marks.iter().map(go).collect()
    }

    /// As its file would have it.
    pub fn saved_map(&self) -> String {
        self.simulation.navigator.make_map().unwrap().to_yaml()
    }

    pub fn tour(&mut self, goals: &[Spot]) -> Vec<Flight> {
        goals.iter().map(|&goal| self.go(goal, goal)).collect()
    }

    /// Explores, and marks a spot in each room at a random moment. Gives each mark's name and true place.
    pub fn explore(&mut self, building: &Building, seconds: f64, seed: u64) -> Vec<(String, Spot)> {
        let mut rng = ChaCha8Rng::seed_from_u64(seed);
        let mut marks: Vec<(String, Spot)> = Vec::new();
        self.simulation.navigator.set_mode(Mode::EXPLORE).unwrap();
        self.run_until(seconds, |robot| {
            let truth = robot.truth();
            let is_moment = rng.random_bool(0.002) && building.clearance_along(truth, truth) > 0.5;
            if let Some(room) = is_moment.then(|| building.room_at(truth)).flatten() {
                let name = format!("spot_{room}");
                if marks.iter().all(|(other, _)| *other != name) {
                    robot.simulation.navigator.mark(&name).unwrap();
                    marks.push((name, truth));
                }
            }
            robot.simulation.navigator.is_exploration_complete()
        });
        marks
    }

    /// From a pose that it is not told. Gives the seconds taken and the error, if it finds one within `seconds`.
    pub fn localize(&mut self, seconds: f64) -> Option<(f64, f64)> {
        let navigator = &mut self.simulation.navigator;
        navigator.set_pose([50.0, -20.0, 9.0], 1.0).unwrap();
        navigator.set_mode(Mode::LOCALIZE).unwrap();
        self.run_until(seconds, |robot| !robot.samples.is_empty());
        Some((self.simulation.now(), self.samples.first()?.error()))
    }

    /// When 90% of the building's cells had been entered, in minutes.
    pub fn minutes_to_cover(&self, building: &Building) -> f64 {
        let visits = building.visits(&self.simulation.record.to_csv());
        let needed = (0.9 * building.cells.len() as f64).ceil() as usize;
        visits
            .get(needed - 1)
            .map_or(f64::INFINITY, |visit| visit.0 / 60.0)
    }

    pub fn worst_error(&self) -> f64 {
        self.samples.iter().map(Sample::error).fold(0.0, f64::max)
    }

    /// The share of the ticks on which the error was within three times the uncertainty.
    pub fn honest_share(&self) -> f64 {
        share(&self.samples, Sample::is_honest)
    }

    /// The 95th percentile of the error, after the least-squares fit of yaw, shift and scale.
    pub fn fitted_error(&self) -> f64 {
        let centred = |pick: fn(&Sample) -> Spot| {
            let points = self
                .samples
                .iter()
                .map(move |sample| Vector3::from(pick(sample)));
            let mean = points.clone().sum::<Vector3<f64>>() / self.samples.len() as f64;
            points.map(move |point| point - mean)
        };
        let pairs = centred(|sample| sample.believed).zip(centred(|sample| sample.truth));
        let level = |point: Vector3<f64>| Complex::new(point.x, point.y);
        let turn: Complex<f64> = pairs
            .clone()
            .map(|(from, to)| level(to) * level(from).conj())
            .sum();
        let rotation = nalgebra::Rotation3::from_euler_angles(0.0, 0.0, turn.im.atan2(turn.re));
        let overlap: f64 = pairs
            .clone()
            .map(|(from, to)| (rotation * from).dot(&to))
            .sum();
        let scale = overlap
            / pairs
                .clone()
                .map(|(from, _)| from.norm_squared())
                .sum::<f64>();
        percentile(
            pairs.map(|(from, to)| (rotation * from * scale - to).norm()),
            0.95,
        )
    }
}

pub fn random_goals(building: &Building, count: usize, seed: u64) -> Vec<Spot> {
    let rng = &mut ChaCha8Rng::seed_from_u64(!seed);
    (0..count).map(|_| building.random_spot(rng)).collect()
}

pub fn share<T>(items: &[T], counts: impl Fn(&T) -> bool) -> f64 {
    items.iter().filter(|item| counts(item)).count() as f64 / items.len() as f64
}

pub fn percentile(values: impl IntoIterator<Item = f64>, share: f64) -> f64 {
    let mut values: Vec<_> = values.into_iter().collect();
    values.sort_by(f64::total_cmp);
    let index = (values.len() as f64 * share) as usize;
    values
        .get(index)
        .or(values.last())
        .copied()
        .unwrap_or(f64::NAN)
}

pub fn seconds(flights: &[Flight]) -> f64 {
    flights.iter().map(|flight| flight.seconds).sum()
}
