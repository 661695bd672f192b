//! Explores houses to the end, and judges their maps. `docs/figures.md` has the method.
//!
//! `cargo bench --bench mapping [-- SHAPE FIRST_SEED COUNT [SIMULATE'S WORDS]...]`.

#[path = "../support/buildings.rs"]
mod buildings;
#[path = "../support/explored.rs"]
mod explored;
#[path = "../support/model.rs"]
mod model;
#[path = "../support/program.rs"]
mod program;

use buildings::{Building, median};
use explored::{Explored, explore};
use rayon::prelude::*;

/// Nothing is tuned on these houses. Tuning used those from 1000 and from 7000 on.
const REPORTED: [&str; 3] = ["house", "8000", "50"];

fn builder(shape: &str) -> fn(u64) -> Building {
    match shape {
        "house" => Building::house,
        "furnished" => Building::furnished_house,
        "maze" => Building::maze,
        "hall" => Building::round_hall,
        "tunnel" => Building::sloping_tunnel,
        "tank" => Building::round_tank,
        _ => panic!("the shape is house, furnished, maze, hall, tunnel or tank"),
    }
}

fn main() {
    let words = program::benchmark_words(&REPORTED);
    let build = builder(&words[0]);
    let [first, count] = [1, 2].map(|index| words[index].parse::<u64>().unwrap());
    let settings = &words[3..].join(" ");
    let fly = |seed| {
        let explored = explore(&build(seed), seed, settings);
        eprintln!("{seed}: {explored:.3?}");
        explored
    };
    let all: Vec<Explored> = (first..first + count).into_par_iter().map(fly).collect();
    let how_many = |holds: fn(&Explored) -> bool| all.iter().filter(|one| holds(one)).count();
    println!(
        "Every room found: {} of {count}",
        how_many(|one| one.has_every_room)
    );
    println!(
        "Exactly six regions: {} of {count}",
        how_many(|one| one.regions == 6)
    );
    println!(
        "A link over 3 cm too near a wall: {} of {count}",
        how_many(|one| one.margin < -0.03)
    );
    println!("| | Median | Least | Most |\n|---|---|---|---|");
    let row = |name: &str, value: fn(&Explored) -> f64| {
        let values = || all.iter().map(value);
        let least = values().fold(f64::INFINITY, f64::min);
        let most = values().fold(f64::NEG_INFINITY, f64::max);
        println!(
            "| {name} | {:.3} | {least:.3} | {most:.3} |",
            median(values())
        );
    };
    row("Minutes to 90%", |one| one.minutes_to_90);
    row("Minutes until it stops", |one| one.minutes);
    row("Regions", |one| one.regions as f64);
    row("Nodes", |one| one.nodes as f64);
    row("Route over the imported map's", |one| one.route);
    row("Later flights that arrive", |one| one.arrivals);
    row("Their time spent touching", |one| one.touching);
    row("Margin, m", |one| one.margin);
}
