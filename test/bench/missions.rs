//! Patrols on a draining battery, and inspections. `docs/figures.md` has the method.
//!
//! `cargo bench --bench missions [-- patrol|shift|offset|room|tank FIRST_SEED COUNT [SIMULATE'S WORDS]...]`.

#[path = "../support/buildings.rs"]
mod buildings;
#[path = "../support/mission_trials.rs"]
mod mission_trials;
#[path = "../support/model.rs"]
mod model;
#[path = "../support/program.rs"]
mod program;

use buildings::{Building, median};
use mission_trials::{Inspected, inspect, offset_goal, patrol, shift};
use rayon::prelude::*;
use std::{fmt::Debug, ops::Range};

/// Nothing is tuned on these seeds. Tuning uses those from 1000 on.
const REPORTED: [(&str, Range<u64>); 5] = [
    ("patrol", 8000..8100),
    ("shift", 8000..8100),
    ("offset", 8000..8200),
    ("room", 8000..8020),
    ("tank", 8000..8020),
];

fn each<T: Debug + Send>(seeds: Range<u64>, trial: impl Fn(u64) -> T + Sync) -> Vec<T> {
    let told = |seed| {
        let result = trial(seed);
        eprintln!("{seed}: {result:.3?}");
        result
    };
    seeds.into_par_iter().map(told).collect()
}

fn patrols(seeds: Range<u64>, settings: &str) {
    let all = each(seeds, |seed| patrol(seed, settings));
    let recharges = || {
        all.iter()
            .flat_map(|patrol| patrol.recharges.iter().copied())
    };
    println!(
        "{} patrols: {} done, {} ran flat; {} returns, with a median charge of {:.3} and a least of {:.3}",
        all.len(),
        all.iter().filter(|patrol| patrol.is_done).count(),
        all.iter()
            .filter(|patrol| patrol.least_charge == 0.0)
            .count(),
        recharges().count(),
        median(recharges()),
        recharges().fold(1.0, f64::min),
    );
}

fn shifts(seeds: Range<u64>, settings: &str) {
    const HOURS: f64 = 8.0;
    let all = each(seeds, |seed| shift(seed, HOURS, settings));
    println!(
        "{} shifts: {} lasted {HOURS} hours, {} ran flat; {} returns; the least charge was {:.3}",
        all.len(),
        all.iter().filter(|shift| shift.hours >= HOURS).count(),
        all.iter().filter(|shift| shift.least_charge == 0.0).count(),
        all.iter().map(|shift| shift.recharges).sum::<usize>(),
        all.iter()
            .map(|shift| shift.least_charge)
            .fold(1.0, f64::min),
    );
}

fn offset_goals(seeds: Range<u64>, settings: &str) {
    for (is_shut, way) in [(false, "open"), (true, "shut")] {
        let all = each(seeds.clone(), |seed| offset_goal(seed, is_shut, settings));
        println!(
            "{} goals with the way {way}: {} arrived, {} found something blocked",
            all.len(),
            all.iter().filter(|goal| goal.has_arrived).count(),
            all.iter().filter(|goal| goal.replans > 0).count(),
        );
    }
}

fn inspections(build: fn(u64) -> Building, seeds: Range<u64>, settings: &str) {
    let all = each(seeds, |seed| inspect(build(seed), seed, settings));
    let count = |holds: fn(&Inspected) -> bool| all.iter().filter(|one| holds(one)).count();
    println!(
        "{} inspections: truly touched {:.3} (least {:.3}); report out by at most {:.3}; {} too unsure; \
         box found in {}; {} with false findings; {:.0} minutes",
        all.len(),
        median(all.iter().map(|one| one.truth)),
        all.iter().map(|one| one.truth).fold(1.0, f64::min),
        all.iter()
            .map(|one| (one.truth - one.reported).abs())
            .fold(0.0, f64::max),
        count(|one| one.is_unsure),
        count(|one| one.has_found_box),
        count(|one| one.false_findings > 0),
        median(all.iter().map(|one| one.minutes)),
    );
}

fn run(kind: &str, seeds: Range<u64>, settings: &str) {
    match kind {
        "patrol" => patrols(seeds, settings),
        "shift" => shifts(seeds, settings),
        "offset" => offset_goals(seeds, settings),
        "room" => inspections(Building::furnished_room, seeds, settings),
        "tank" => inspections(Building::round_tank, seeds, settings),
        _ => panic!("the trial is patrol, shift, offset, room or tank"),
    }
}

fn main() {
    let words: Vec<_> = std::env::args()
        .skip(1)
        .filter(|word| word != "--bench")
        .collect();
    if let [kind, first, count, settings @ ..] = &words[..] {
        let [first, count] = [first, count].map(|word| word.parse::<u64>().unwrap());
        return run(kind, first..first + count, &settings.join(" "));
    }
    for (kind, seeds) in REPORTED {
        run(kind, seeds, "");
    }
}
