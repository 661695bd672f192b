//! Localization by touch, beside uncorrected odometry. `docs/figures.md` has the method.
//!
//! `cargo bench --bench localization [-- goals others shapes marks other_marks localize ticks]`. With `tuning` among the
//! words, it flies the houses that the code was tuned on.

#[path = "../support/buildings.rs"]
mod buildings;
#[path = "../support/model.rs"]
mod model;
#[path = "../support/program.rs"]
mod program;
#[path = "../support/touch_trials.rs"]
mod touch_trials;

use buildings::{Building, Spot, median};
use hover_nav::{Map, Mode};
use program::{Scratch, shared};
use rayon::prelude::*;
use std::{collections::BTreeMap, time::Instant};
use touch_trials::{Flight, Site, percentile, random_goals, seconds, share};

const HOUSES: u64 = 20;
const FIRST_UNTUNED: u64 = 6200;
const GOALS: usize = 20;
const EXPLORING_TIME: f64 = 2700.0;
const ORDINARY: &str = "sim.odometry=ordinary";
const UNCORRECTED: &str = "sim.odometry=ordinary localization=off";

fn for_each<T: Send>(seeds: &[u64], trial: impl Fn(u64) -> T + Sync) -> Vec<T> {
    seeds.par_iter().map(|&seed| trial(seed)).collect()
}

fn percent(share: f64) -> String {
    format!("{:.1}%", 100.0 * share)
}

fn errors(flights: &[Flight]) -> String {
    let mut counts = BTreeMap::<String, u32>::new();
    for error in flights.iter().filter_map(|flight| flight.error) {
        *counts.entry(format!("{error:?}")).or_default() += 1;
    }
    format!("{counts:?}")
}

/// One row for each of `settings`. `site` gives a seed's site and its goals.
fn goals(
    title: &str,
    seeds: &[u64],
    settings: &[&str],
    site: impl Fn(u64) -> (Site, Vec<Spot>) + Sync,
) {
    let runs = for_each(seeds, |seed| {
        let (site, goals) = site(seed);
        let run = |settings: &&str| {
            let perfect = format!("{settings} sim.odometry=perfect localization=off");
            let ideal = seconds(&site.robot(true, seed, &perfect).tour(&goals));
            let mut robot = site.robot(true, seed, settings);
            let flights = robot.tour(&goals);
            let error = percentile(robot.samples.iter().map(|sample| sample.error()), 0.95);
            (
                flights,
                [ideal, robot.honest_share(), error, robot.worst_error()],
            )
        };
        settings.iter().map(run).collect::<Vec<_>>()
    });
    for (index, settings) in settings.iter().enumerate() {
        let flights: Vec<_> = runs.iter().flat_map(|run| run[index].0.clone()).collect();
        let column = |column: usize| runs.iter().map(move |run| run[index].1[column]);
        println!(
            "| {title}: {settings} | {} | {} | {:.2} | {} | {:.2} | {:.2} | {} |",
            percent(share(&flights, |flight| flight.is_within(0.5))),
            percent(share(&flights, Flight::is_false_claim)),
            seconds(&flights) / column(0).sum::<f64>(),
            percent(column(1).sum::<f64>() / runs.len() as f64),
            median(column(2)),
            column(3).fold(0.0, f64::max),
            errors(&flights),
        );
    }
}

const GOALS_HEADER: &str = "\n| | Within 0.5 m | Claimed from over 0.75 m | Time | Error within 3 x uncertainty | 95% of error, m | Worst error, m | Failures |";

fn site_of(building: &Building, seed: u64) -> (Site, Vec<Spot>) {
    (Site::of(building), random_goals(building, GOALS, seed))
}

fn houses(seeds: &[u64]) {
    let settings = [
        "",
        "sim.odometry=good",
        ORDINARY,
        "sim.odometry=poor",
        UNCORRECTED,
    ];
    println!("{GOALS_HEADER}");
    goals("Houses", seeds, &settings, |seed| {
        site_of(&Building::house(seed), seed)
    });
}

fn others(seeds: &[u64]) {
    let senses = [
        "sim.contacts=wrench",
        "sim.contacts=bump",
        "sim.contacts=none",
        "touch_on_purpose=false",
        "sim.noise=0.02 sim.delay=0.1",
        "sim.lag=3 response_time=3 missing_axes=sideways max_speed=0.4 navigate.goal_tolerance=0.25",
    ];
    let senses = senses.map(|settings| format!("{ORDINARY} {settings}"));
    println!("{GOALS_HEADER}");
    goals(
        "Houses",
        seeds,
        &senses.each_ref().map(String::as_str),
        |seed| site_of(&Building::house(seed), seed),
    );
    let settings = ["", ORDINARY, UNCORRECTED];
    goals("Unmapped furniture", seeds, &settings, |seed| {
        let furnished = Building::furnished_house(seed);
        (
            Site::of(&Building::house(seed)).rebuilt_as(&furnished),
            random_goals(&furnished, GOALS, seed),
        )
    });
}

fn shapes(seeds: &[u64]) {
    let settings = ["", ORDINARY, UNCORRECTED];
    println!("{GOALS_HEADER}");
    goals("Round tank", &seeds[..6], &settings, |seed| {
        site_of(&Building::round_tank(seed), seed)
    });
    let aws_house = shared("worlds/aws_house/worlds/small_house.world");
    if !aws_house.exists() {
        return println!("aws_house is skipped, since ../shared/data is absent");
    }
    goals("aws_house", &seeds[..6], &settings, |seed| {
        let site = Site::imported(&aws_house, [-6.0, 1.0, 1.5], Scratch::new());
        let map = Map::parse(&site.map).unwrap();
        let indoors = map
            .nodes()
            .map(|node| map.position(node))
            .filter(|spot| spot[2] < 2.4);
        let nodes: Vec<_> = indoors.collect();
        let goals =
            (0..GOALS).map(|goal| nodes[(seed as usize * GOALS + goal) * 7919 % nodes.len()]);
        (site, goals.collect())
    });
}

fn marks(title: &str, seeds: &[u64], build: fn(u64) -> Building, all_settings: &[&str]) {
    println!(
        "\n| | Marks | Within 0.35 m | Within 0.5 m | Claimed from over 0.75 m | Fitted 95% of error: median, worst, m | Worst error, m | Error within 3 x uncertainty | Minutes to 90% | Reach 90% | Failures |"
    );
    for settings in all_settings {
        let runs = for_each(seeds, |seed| {
            let building = build(seed);
            let mut robot = Site::of(&building).robot(false, seed, settings);
            let marks = robot.explore(&building, EXPLORING_TIME, seed);
            let figures = [
                robot.fitted_error(),
                robot.worst_error(),
                robot.minutes_to_cover(&building),
                robot.honest_share(),
            ];
            (robot.go_to_marks(&marks), figures)
        });
        let flights: Vec<_> = runs.iter().flat_map(|run| run.0.clone()).collect();
        let column = |column: usize| runs.iter().map(move |run| run.1[column]);
        println!(
            "| {title}: {settings} | {} | {} | {} | {} | {:.2}, {:.2} | {:.2} | {} | {:.1} | {} | {} |",
            flights.len(),
            percent(share(&flights, |flight| flight.is_within(0.35))),
            percent(share(&flights, |flight| flight.is_within(0.5))),
            percent(share(&flights, Flight::is_false_claim)),
            median(column(0)),
            column(0).fold(0.0, f64::max),
            column(1).fold(0.0, f64::max),
            percent(column(3).sum::<f64>() / runs.len() as f64),
            median(column(2)),
            column(2).filter(|minutes| minutes.is_finite()).count(),
            errors(&flights),
        );
    }
}

fn localize(title: &str, seeds: &[u64], build: fn(u64) -> Building) {
    let runs = for_each(seeds, |seed| {
        let site = Site::of(&Building::house(seed)).rebuilt_as(&build(seed));
        site.robot(true, seed, ORDINARY).localize(720.0)
    });
    let is_right = |run: &Option<(f64, f64)>| run.is_some_and(|(_, error)| error <= 0.5);
    println!(
        "{title}: of {} searches, {} right and {} wrong within 12 minutes, in a median of {:.1} minutes",
        runs.len(),
        percent(share(&runs, is_right)),
        percent(share(&runs, |run| run.is_some() && !is_right(run))),
        median(
            runs.iter()
                .map(|run| run.map_or(f64::INFINITY, |(seconds, _)| seconds / 60.0))
        ),
    );
}

/// The time of a whole simulated tick, early and late in a flight, with and without the localizer.
fn ticks(seed: u64) {
    println!("\n| | Median tick, µs | 99%, µs | 99.9%, µs |");
    for (name, building) in [
        ("house", Building::house(seed)),
        ("ten houses", Building::terrace(seed)),
    ] {
        let site = Site::of(&building);
        let hours = if name == "house" { 1.0 } else { 8.0 };
        for (mode, has_map, settings, seconds) in [
            (Mode::EXPLORE, false, "localization=off", hours * 3600.0),
            (Mode::EXPLORE, false, ORDINARY, hours * 3600.0),
            (Mode::WANDER, true, ORDINARY, 600.0),
            (Mode::LOCALIZE, true, ORDINARY, 120.0),
        ] {
            let mut robot = site.robot(has_map, seed, settings);
            robot.simulation.navigator.set_mode(mode).unwrap();
            let mut times = Vec::new();
            while robot.simulation.now() < seconds
                && !robot.simulation.navigator.is_exploration_complete()
            {
                let began = Instant::now();
                robot.simulation.tick();
                times.push(began.elapsed().as_secs_f64() * 1e6);
                robot.simulation.finish_step();
            }
            let [half, most, nearly_all] =
                [0.5, 0.99, 0.999].map(|share| percentile(times.clone(), share));
            println!(
                "| {name}, {}, {settings} | {half:.0} | {most:.0} | {nearly_all:.0} |",
                mode.name()
            );
        }
    }
}

fn main() {
    let words: Vec<_> = std::env::args()
        .skip(1)
        .filter(|word| !word.starts_with('-'))
        .collect();
    let has = |wanted: &str| words.iter().any(|word| word == wanted);
    let runs = |part: &str| has(part) || words.iter().all(|word| word == "tuning");
    let first = if has("tuning") { 0 } else { FIRST_UNTUNED };
    let seeds: Vec<_> = (first..first + HOUSES).collect();
    if runs("goals") {
        houses(&seeds);
    }
    if runs("others") {
        others(&seeds);
    }
    if runs("shapes") {
        shapes(&seeds);
    }
    if runs("marks") {
        marks(
            "Houses",
            &seeds,
            Building::house,
            &["localization=off", "", "sim.odometry=good", ORDINARY],
        );
    }
    if runs("other_marks") {
        let wrench = "sim.odometry=ordinary sim.contacts=wrench";
        let bump = "sim.odometry=ordinary sim.contacts=bump";
        let poor = ["sim.odometry=poor", "sim.odometry=poor localization=off"];
        marks(
            "Houses",
            &seeds[..6],
            Building::house,
            &[UNCORRECTED, wrench, bump, poor[0], poor[1]],
        );
        marks(
            "Round tank",
            &seeds[..6],
            Building::round_tank,
            &["", ORDINARY, UNCORRECTED],
        );
    }
    if runs("localize") {
        let seeds: Vec<_> = (first..first + 5 * HOUSES).collect();
        localize("Houses", &seeds, Building::house);
        localize("Unmapped furniture", &seeds, Building::furnished_house);
    }
    if runs("ticks") {
        ticks(first);
    }
}
