//! Several robots in one building. `docs/figures.md` has the method.
//!
//! `cargo bench --bench fleet [-- TRIALS GRADES FIRST_SEED COUNT MINUTES]`, where the first two are lists with commas.

#[path = "../support/buildings.rs"]
mod buildings;
#[path = "../support/confined.rs"]
mod confined;
#[path = "../support/fleet_trials.rs"]
mod fleet_trials;
#[path = "../support/model.rs"]
mod model;
#[path = "../support/program.rs"]
mod program;
#[path = "../support/touch_trials.rs"]
mod touch_trials;
#[path = "../support/tubes.rs"]
mod tubes;

use buildings::Building;
use fleet_trials::{Tally, Venue, fleet, send};
use hover_nav::Input;
use rand::{SeedableRng, rngs::ChaCha8Rng};
use rayon::prelude::*;
use std::{
    ops::Range,
    time::{Duration, Instant},
};
use touch_trials::Site;

/// Nothing is tuned on these seeds. Tuning used those below 100.
const REPORTED: [&str; 5] = [
    "house,ballast,charger,ticks",
    "good,ordinary",
    "9000",
    "25",
    "60",
];
const BATTERY: &str = "sim.battery_time=1200 sim.charging_time=600";
const CHARGER_TIME: f64 = 8.0 * 3600.0;
/// Deaf robots collide so often that this share of the time gives their rate.
const DEAF_SHARE: f64 = 0.2;
const PEERS: usize = 50;

fn sum(tallies: &[Tally], of: impl Fn(&Tally) -> usize) -> usize {
    tallies.iter().map(of).sum()
}

/// Four robots, the same four when deaf, and one alone.
fn roam(kind: &str, settings: &str, seeds: Range<u64>, seconds: f64) -> String {
    let body = if kind == "ballast" {
        confined::QUAD
    } else {
        ""
    };
    let fly = |robots, seconds, more: &str| -> Vec<Tally> {
        let settings = format!("{body} {settings} {more}");
        let fly = |seed| Venue::of(kind, seed).roam(robots, seconds, seed, &settings);
        seeds.clone().into_par_iter().map(fly).collect()
    };
    let four = fly(4, seconds, "");
    for (seed, tally) in seeds.clone().zip(&four) {
        eprintln!("{seed}: {tally:.0?}");
    }
    let deaf = fly(4, DEAF_SHARE * seconds, "sim.message_loss=1");
    let one = fly(1, seconds, "");
    let collisions = |tallies| sum(tallies, |tally| tally.collisions.len());
    let reached = |tallies| sum(tallies, |tally| tally.reached);
    let failed = |tallies| sum(tallies, |tally| tally.failures.len());
    format!(
        "collisions {} against {:.0} in as long | goals {} against {} alone, {:.0}% | failed {} against {} alone | deadlocks {} | lost {} against {} deaf | slowest goal {:.0} s",
        collisions(&four),
        collisions(&deaf) as f64 / DEAF_SHARE,
        reached(&four),
        reached(&one),
        100.0 * reached(&four) as f64 / (4 * reached(&one)) as f64,
        failed(&four),
        failed(&one),
        sum(&four, |tally| tally.deadlocks.len()),
        sum(&four, |tally| tally.lost),
        sum(&deaf, |tally| tally.lost),
        four.iter().map(|tally| tally.longest).fold(0.0, f64::max),
    )
}

fn charger(settings: &str, seeds: Range<u64>) -> String {
    let fly = |seed| {
        let tally = Venue::of("house", seed).with_charger().roam(
            2,
            CHARGER_TIME,
            seed,
            &format!("{BATTERY} {settings}"),
        );
        eprintln!("{seed}: {tally:.2?}");
        tally
    };
    let tallies: Vec<_> = seeds.into_par_iter().map(fly).collect();
    format!(
        "flat in {} of {} | least charge {:.1}% | goals {} | collisions {}",
        sum(&tallies, |tally| usize::from(tally.least_charge == 0.0)),
        tallies.len(),
        100.0
            * tallies
                .iter()
                .map(|tally| tally.least_charge)
                .fold(1.0, f64::min),
        sum(&tallies, |tally| tally.reached),
        sum(&tallies, |tally| tally.collisions.len()),
    )
}

/// The mean times of one robot's tick, of its hearing the others, and of its jobs, in microseconds.
fn tick_times(peers: usize, is_deaf: bool, settings: &str, seed: u64) -> [f64; 3] {
    const TICKS: u32 = 4000;
    let terrace = Building::terrace(seed);
    let rng = &mut ChaCha8Rng::seed_from_u64(seed);
    let mut venue = Venue {
        site: Site::of(&terrace),
        spots: (0..1000).map(|_| terrace.random_spot(rng)).collect(),
        charger: None,
    };
    let starts = venue.starts(peers + 1);
    let mut fleet = fleet(&mut venue.site, &starts, seed, settings);
    let mut spots = venue.spots.iter().cycle();
    let mut times = [Duration::ZERO; 3];
    let mut timed = |part: usize, work: &mut dyn FnMut()| {
        let began = Instant::now();
        work();
        times[part] += began.elapsed();
    };
    // Each robot is flown alone for the whole of a step, as on a computer of its own.
    for _ in 0..TICKS {
        let said: Vec<_> = fleet
            .robots
            .iter_mut()
            .filter_map(|robot| robot.navigator.poll_broadcast())
            .filter(|_| !is_deaf)
            .collect();
        for index in 0..fleet.robots.len() {
            if fleet.robots[index].navigator.mode() != hover_nav::Mode::NAVIGATE {
                send(&mut fleet, index, *spots.next().unwrap());
            }
            let robot = &mut fleet.robots[index];
            let now = robot.now();
            timed(1, &mut || {
                said.iter()
                    .for_each(|text| drop(robot.navigator.handle(now, Input::Peer(text.clone()))))
            });
            timed(0, &mut || robot.tick());
            timed(2, &mut || robot.navigator.run_jobs());
            robot.finish_step();
        }
    }
    times.map(|time| 1e6 * time.as_secs_f64() / f64::from(TICKS) / (peers + 1) as f64)
}

fn ticks(settings: &str, seed: u64) -> String {
    // Robots in one process share its caches, so a deaf crowd is the fair peer of one that hears.
    let [alone, deaf, crowd] = [(0, true), (PEERS, true), (PEERS, false)]
        .map(|(peers, is_deaf)| tick_times(peers, is_deaf, settings, seed));
    format!(
        "tick, hearing and jobs in µs: {alone:.1?} alone | {deaf:.1?} in a deaf crowd | {crowd:.1?} with {PEERS} peers"
    )
}

fn main() {
    let words = program::benchmark_words(&REPORTED);
    let [first, count, minutes] = [2, 3, 4].map(|index| words[index].parse::<u64>().unwrap());
    for trial in words[0].split(',') {
        for grade in words[1].split(',') {
            let settings = format!(
                "sim.odometry={grade} navigate.goal_tolerance=0.25 {}",
                words[5..].join(" ")
            );
            let seeds = first..first + count;
            let row = match trial {
                "house" | "ballast" => roam(trial, &settings, seeds, 60.0 * minutes as f64),
                "charger" => charger(&settings, seeds),
                "ticks" => ticks(&settings, first),
                _ => panic!("the trial is house, ballast, charger or ticks"),
            };
            println!("| {trial} | {grade} | {row} |");
        }
    }
}
