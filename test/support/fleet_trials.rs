//! Trials of several robots in one building, judged by their true positions.
#![allow(dead_code)]

use crate::{
    buildings::{Building, Spot},
    confined::Space,
    model::distance,
    touch_trials::Site,
};
use hover_nav::{ErrorCode, Fleet, Map, Mode, Place};
use rand::{SeedableRng, rngs::ChaCha8Rng};

/// A fifth of the messages are lost, and the rest are late.
pub const POOR_RADIO: &str = "sim.message_loss=0.2 sim.message_delay=0.2";
/// A robot whose goal has not ended after this long is in a deadlock, s.
const DEADLOCK: f64 = 600.0;

/// Robots named `r0`, `r1` and so on, which hover at `starts`.
pub fn fleet(site: &mut Site, starts: &[Spot], seed: u64, settings: &str) -> Fleet {
    let robot = |(index, &start): (usize, &Spot)| {
        site.start = start;
        let settings = format!("robot_name=r{index} {POOR_RADIO} {settings}");
        let mut robot = site
            .robot(true, 100 * seed + index as u64, &settings)
            .simulation;
        robot.navigator.set_mode(Mode::HOVER).unwrap();
        robot
    };
    Fleet::new(starts.iter().enumerate().map(robot).collect(), seed)
}

pub fn truth(fleet: &Fleet, robot: usize) -> Spot {
    fleet.robots[robot].body.position.into()
}

/// Whether the robot took the goal.
pub fn send(fleet: &mut Fleet, robot: usize, goal: impl Into<Place>) -> bool {
    let navigator = &mut fleet.robots[robot].navigator;
    navigator.start_goal(navigator.goal(goal)).is_ok()
}

/// A building, and endless places in it.
pub struct Venue {
    pub site: Site,
    pub spots: Vec<Spot>,
    pub charger: Option<(String, Spot)>,
}

impl Venue {
    /// `kind` is `house` or `ballast`.
    pub fn of(kind: &str, seed: u64) -> Venue {
        const SPOTS: usize = 4000;
        if kind == "ballast" {
            let space = Space::of(kind, seed);
            return Venue {
                site: space.site(),
                spots: space.random_goals(SPOTS, seed),
                charger: None,
            };
        }
        let house = Building::house(seed);
        let rng = &mut ChaCha8Rng::seed_from_u64(!seed);
        Venue {
            site: Site::of(&house),
            spots: (0..SPOTS).map(|_| house.random_spot(rng)).collect(),
            charger: None,
        }
    }

    /// With one charger, at the first node of its map.
    pub fn with_charger(mut self) -> Venue {
        let map = Map::parse(&self.site.map).unwrap();
        let node = map.nodes().next().unwrap();
        self.charger = Some((map.name(node).to_owned(), map.position(node)));
        self
    }

    pub fn starts(&self, count: usize) -> Vec<Spot> {
        let mut starts: Vec<Spot> = Vec::new();
        for &spot in self.spots.iter().rev() {
            if starts.len() < count && starts.iter().all(|&other| distance(spot, other) > 1.5) {
                starts.push(spot);
            }
        }
        starts
    }

    /// Each robot flies to one place after another.
    pub fn roam(&mut self, robots: usize, seconds: f64, seed: u64, settings: &str) -> Tally {
        let starts = self.starts(robots);
        let home = self.charger.as_ref().map_or("", |(name, _)| name);
        let settings = format!("battery.home={home} {settings}");
        let mut fleet = fleet(&mut self.site, &starts, seed, &settings);
        for battery in fleet
            .robots
            .iter_mut()
            .filter_map(|robot| robot.battery.as_mut())
        {
            battery.chargers = Vec::from_iter(self.charger.as_ref().map(|&(_, spot)| spot.into()));
        }
        let patience = if self.charger.is_some() {
            10.0 * DEADLOCK
        } else {
            DEADLOCK
        };
        let mut spots = self.spots.iter().cycle();
        let mut goals: Vec<Option<(Spot, f64)>> = vec![None; robots];
        let mut tally = Tally::default();
        while fleet.now() < seconds {
            let now = fleet.now();
            for (robot, goal) in goals.iter_mut().enumerate() {
                if goal.take_if(|(_, began)| now - *began > patience).is_some() {
                    tally.deadlocks.push((now, robot));
                    fleet.robots[robot].navigator.cancel_goal();
                } else if goal.is_none() {
                    let spot = *spots.next().unwrap();
                    *goal = send(&mut fleet, robot, spot).then_some((spot, now));
                }
            }
            for (robot, outcome) in fleet.step().into_iter().enumerate() {
                let Some((outcome, (spot, began))) =
                    outcome.and_then(|outcome| Some((outcome, goals[robot].take()?)))
                else {
                    continue;
                };
                tally.longest = tally.longest.max(now - began);
                match outcome {
                    Ok(()) if distance(spot, truth(&fleet, robot)) <= 0.5 => tally.reached += 1,
                    Ok(()) => tally.failures.push(ErrorCode::TooFar),
                    // A robot that gives up behind another ends its deadlock, but has had one.
                    Err(failure) if failure.message.contains("in the way") => {
                        tally.deadlocks.push((now, robot))
                    }
                    Err(failure) => tally.failures.push(failure.error),
                }
            }
        }
        tally.lost = fleet
            .robots
            .iter()
            .filter(|robot| robot.navigator.pose().is_none())
            .count();
        tally.collisions = fleet.collisions.iter().map(|&(time, _)| time).collect();
        tally.least_charge = (fleet.robots.iter())
            .filter_map(|robot| Some(robot.battery.as_ref()?.least_charge))
            .fold(1.0, f64::min);
        tally
    }
}

#[derive(Debug, Default)]
pub struct Tally {
    /// Goals that were claimed from within 0.5 m.
    pub reached: usize,
    pub failures: Vec<ErrorCode>,
    /// The time that the slowest goal took, s.
    pub longest: f64,
    /// The time of each, and its robot.
    pub deadlocks: Vec<(f64, usize)>,
    /// The time of each.
    pub collisions: Vec<f64>,
    /// How many robots had no pose at the end.
    pub lost: usize,
    pub least_charge: f64,
}
