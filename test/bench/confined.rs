//! Goals, inspections and exploring in confined spaces. `docs/figures.md` has the method.
//!
//! `cargo bench --bench confined [-- TRIALS SPACES BODIES SENSORS FIRST_SEED COUNT]`, where the first four are lists with commas.

#[path = "../support/buildings.rs"]
mod buildings;
#[path = "../support/confined.rs"]
mod confined;
#[path = "../support/model.rs"]
mod model;
#[path = "../support/program.rs"]
mod program;
#[path = "../support/touch_trials.rs"]
mod touch_trials;
#[path = "../support/tubes.rs"]
mod tubes;

use buildings::median;
use confined::{QUAD, ROV, Space, Survey};
use rayon::prelude::*;
use std::ops::Range;
use touch_trials::Flight;

/// Nothing is tuned on these seeds. Tuning used those below 400, and from 9000 to 10103.
const REPORTED: [&str; 6] = [
    "goals,inspect,explore,saved",
    "ballast,tank,dome,culvert",
    "quad,rov",
    "points,wrench,imu",
    "10200",
    "4",
];
const GOALS: usize = 20;
const EXPLORING_TIME: f64 = 5400.0;
/// A map is saved after this many seconds of exploring, and its marks are then flown to this many times.
const SAVED_AFTER: f64 = 3600.0;
const ROUNDS: usize = 3;

fn settings(body: &str, sensor: &str) -> String {
    let body = if body == "rov" { ROV } else { QUAD };
    format!(
        "{body} sim.contacts={sensor} sim.wrench_lag=0.1 sim.odometry=ordinary navigate.goal_tolerance=0.25"
    )
}

/// As two cells of a table. What went wrong is told on the standard error.
fn tally(runs: &[(u64, Vec<Flight>)]) -> String {
    for (seed, flights) in runs {
        let missed = flights.iter().filter(|flight| !flight.is_within(0.5));
        let missed: Vec<_> = missed.map(|flight| (flight.error, flight.miss)).collect();
        if !missed.is_empty() {
            eprintln!("{seed}: {missed:.2?}");
        }
    }
    let all = || runs.iter().flat_map(|(_, flights)| flights);
    let reached = all().filter(|flight| flight.is_within(0.5)).count();
    let false_claims = all().filter(|flight| flight.is_false_claim()).count();
    format!(
        "{reached} of {} | {false_claims} false claims",
        all().count()
    )
}

fn goals(kind: &str, settings: &str, seeds: Range<u64>) -> String {
    let fly = |seed| {
        let space = Space::of(kind, seed);
        let mut robot = space.site().robot(true, seed, settings);
        (seed, robot.tour(&space.random_goals(GOALS, seed)))
    };
    let runs: Vec<_> = seeds.into_par_iter().map(fly).collect();
    let seconds = runs
        .iter()
        .flat_map(|(_, flights)| flights)
        .map(|flight| flight.seconds);
    format!("{} | {:.0} s each", tally(&runs), median(seconds))
}

fn explore(kind: &str, settings: &str, seeds: Range<u64>) -> String {
    let fly = |seed| {
        let space = Space::of(kind, seed);
        let mut robot = space.site().robot(false, seed, settings);
        let (bays, flights) = space.explore(&mut robot, EXPLORING_TIME);
        let minutes = (robot.simulation.now() - touch_trials::seconds(&flights)) / 60.0;
        let honest = 100.0 * robot.honest_share();
        ((bays, minutes, honest), (seed, flights))
    };
    let (ends, runs): (Vec<_>, Vec<_>) = seeds.into_par_iter().map(fly).unzip();
    format!(
        "{} | bays, minutes and percent honest: {ends:.0?}",
        tally(&runs)
    )
}

fn saved(kind: &str, settings: &str, seeds: Range<u64>) -> String {
    let fly = |seed| {
        let space = Space::of(kind, seed);
        (
            seed,
            space.fly_saved_map(seed, settings, SAVED_AFTER, ROUNDS),
        )
    };
    tally(&seeds.into_par_iter().map(fly).collect::<Vec<_>>())
}

fn inspect(kind: &str, settings: &str, seeds: Range<u64>) -> String {
    let surveys: Vec<_> = seeds
        .into_par_iter()
        .map(|seed| Survey::fly(kind, seed, settings))
        .collect();
    let how_many =
        |holds: &dyn Fn(&Survey) -> bool| surveys.iter().filter(|survey| holds(survey)).count();
    let all = || surveys.iter().flat_map(Survey::inspections);
    let errors = all()
        .filter_map(|found| Some(found["coverage"].as_f64()? - found["true_coverage"].as_f64()?));
    let sum = |part: usize| {
        surveys
            .iter()
            .map(|survey| survey.found_and_false()[part])
            .sum::<usize>()
    };
    format!(
        "home {} of {} | too unsure {} | true coverage {:.0}% | stated within {:.1} points | found {} of {} | {} false | {} shut manholes missed | {:.0} min",
        how_many(&Survey::is_home),
        surveys.len(),
        how_many(&|survey| survey
            .inspections()
            .any(|found| found["pose_too_unsure"] == true)),
        100.0
            * median(
                all()
                    .filter_map(|found| found["true_coverage"].as_f64())
                    .collect::<Vec<_>>()
            ),
        100.0 * errors.map(f64::abs).fold(0.0, f64::max),
        sum(0),
        surveys
            .iter()
            .map(|survey| survey.planted.len())
            .sum::<usize>(),
        sum(1),
        how_many(&Survey::has_missed_shut_manhole),
        median(
            surveys
                .iter()
                .map(|survey| survey.report["seconds"].as_f64().unwrap() / 60.0)
        ),
    )
}

fn main() {
    let words = program::benchmark_words(&REPORTED);
    let [first, count] = [4, 5].map(|index| words[index].parse::<u64>().unwrap());
    for trial in words[0].split(',') {
        let fly = match trial {
            "goals" => goals,
            "inspect" => inspect,
            "explore" => explore,
            "saved" => saved,
            _ => panic!("the trial is goals, inspect, explore or saved"),
        };
        for kind in words[1].split(',') {
            for body in words[2].split(',') {
                for sensor in words[3].split(',') {
                    let settings = settings(body, sensor) + " " + &words[6..].join(" ");
                    let row = fly(kind, &settings, first..first + count);
                    println!("| {trial} | {kind} | {body} | {sensor} | {row} |");
                }
            }
        }
    }
}
