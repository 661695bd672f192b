//! Exploring beside three kinds of wandering, through `hover-nav simulate`. `docs/figures.md` has the method.
//!
//! `cargo bench --bench explore [-- house others shapes senses drift]`. It redraws `docs/images/coverage.svg`.

#[path = "../support/buildings.rs"]
mod buildings;
#[path = "../support/model.rs"]
mod model;
#[path = "../support/program.rs"]
mod program;

use buildings::{Building, median};
use program::{Scratch, hover_nav};
use rayon::prelude::*;
use std::{collections::HashSet, fmt::Write, time::Instant};

const EXPLORE: &str = "--mode explore";
const PURE: &str = "--set wander.turn_after_bump=false --set wander.max_leg_time=0 --set wander.skip_blocked=false";
const HEADER: &str = "| | Coverage | Minutes to 90% | Every room | Minutes to finish | Regions | Nodes | Least margin, m | Route / shortest | With legs | Seconds to run |\n|---|---|---|---|---|---|---|---|---|---|---|";

#[derive(Default)]
struct Flight {
    /// At each minute.
    coverage: Vec<f64>,
    minutes_to_90: f64,
    has_every_room: bool,
    minutes: f64,
    seconds_to_run: f64,
    regions_and_nodes: Option<[f64; 2]>,
    margin: Option<f64>,
    /// From node to node, and with the legs to and from the graph.
    stretches: [Vec<f64>; 2],
}

/// The baseline that flies a random direction after each bump. It is no mode of the product, so it
/// is flown here: at 0.5 m/s, with no inertia, stopping on contact.
fn random_bounces(building: &Building, seed: u64) -> String {
    use rand::{RngExt, SeedableRng};
    let mut rng = rand::rngs::ChaCha8Rng::seed_from_u64(seed);
    let mut at = building.start;
    let mut step = None;
    let mut trace = "t,x,y,z\n".to_owned();
    for tick in 0..36_000 {
        let mut cube = std::iter::repeat_with(|| {
            nalgebra::Vector3::<f64>::from_fn(|_, _| rng.random_range(-1.0..1.0))
        });
        let direction = *step
            .get_or_insert_with(|| cube.find(|point| point.norm() <= 1.0).unwrap().normalize());
        let next = [0, 1, 2].map(|axis| at[axis] + direction[axis] * 0.05);
        if building.clearance_along(next, next) >= 0.25 {
            at = next
        } else {
            step = None
        }
        writeln!(
            trace,
            "{},{},{},{}",
            f64::from(tick) / 10.0,
            at[0],
            at[1],
            at[2]
        )
        .unwrap();
    }
    trace
}

fn fly(building: &Building, seed: u64, words: Option<&str>) -> Flight {
    let scratch = Scratch::new();
    let mut flight = Flight::default();
    let [x, y, z] = building.start;
    let world = scratch.file("world.sdf", building.sdf());
    let trace = scratch.path("trace.csv");
    let map = scratch.path("map.yaml");
    let trace = words.map_or_else(
        || random_bounces(building, seed),
        |words| {
            let began = Instant::now();
            let save = if words.contains(EXPLORE) { "--save-map {}" } else { "" };
            let command = format!(
                "simulate {{}} --start {x},{y},{z} --seconds 3600 --seed {seed} --json --trace {{}} {save} {words}"
            );
            flight.minutes =
                hover_nav(&command, &[&world, &trace, &map]).ok().json()["seconds"].as_f64().unwrap() / 60.0;
            flight.seconds_to_run = began.elapsed().as_secs_f64();
            std::fs::read_to_string(&trace).unwrap()
        },
    );
    let visits = building.visits(&trace);
    let cells = building.cells.len() as f64;
    flight.coverage = (0..=60)
        .map(|minute| {
            visits.partition_point(|&(time, _)| time <= f64::from(minute) * 60.0) as f64 / cells
        })
        .collect();
    flight.minutes_to_90 = visits
        .get((cells * 0.9).ceil() as usize - 1)
        .map_or(f64::INFINITY, |(time, _)| time / 60.0);
    flight.has_every_room = visits.iter().map(|visit| visit.1).collect::<HashSet<_>>()
        == building.cells.iter().map(|cell| cell.1).collect();
    if let Ok(yaml) = std::fs::read_to_string(&map) {
        let report = hover_nav("check {} --json", &[&map]).ok().json();
        flight.regions_and_nodes =
            Some(["regions", "nodes"].map(|key| report[key].as_f64().unwrap()));
        flight.margin = Some(building.least_margin(&yaml));
        flight.stretches = [false, true]
            .map(|legs| building.stretches(hover_nav::Map::parse(&yaml).unwrap(), 1, seed, legs));
    }
    flight
}

/// Prints a row of medians, and gives the median coverage at each minute.
fn row(name: &str, build: fn(u64) -> Building, count: u64, words: Option<&str>) -> Vec<f64> {
    let flight = |seed| fly(&build(seed), seed, words);
    let flights: Vec<Flight> = (0..count).into_par_iter().map(flight).collect();
    let of = |value: &dyn Fn(&Flight) -> Option<f64>| median(flights.iter().filter_map(value));
    let shown = |value: f64, digits: usize| {
        if value.is_finite() {
            format!("{value:.digits$}")
        } else {
            "-".to_owned()
        }
    };
    let cells = [
        format!("{:.0}%", 100.0 * of(&|flight| Some(flight.coverage[60]))),
        shown(of(&|flight| Some(flight.minutes_to_90)), 1),
        format!(
            "{} of {count}",
            flights
                .iter()
                .filter(|flight| flight.has_every_room)
                .count()
        ),
        shown(
            of(&|flight| {
                Some(if (0.1..59.99).contains(&flight.minutes) {
                    flight.minutes
                } else {
                    f64::INFINITY
                })
            }),
            0,
        ),
        shown(of(&|flight| Some(flight.regions_and_nodes?[0])), 0),
        shown(of(&|flight| Some(flight.regions_and_nodes?[1])), 0),
        shown(
            flights
                .iter()
                .filter_map(|flight| flight.margin)
                .fold(f64::INFINITY, f64::min),
            3,
        ),
        [0, 1]
            .map(|legs| {
                shown(
                    median(
                        flights
                            .iter()
                            .flat_map(|flight| flight.stretches[legs].clone()),
                    ),
                    2,
                )
            })
            .join(" | "),
        shown(of(&|flight| words.map(|_| flight.seconds_to_run)), 1),
    ];
    println!("| {name} | {} |", cells.join(" | "));
    (0..=60)
        .map(|minute| of(&|flight| Some(flight.coverage[minute])))
        .collect()
}

fn draw(curves: &[(&str, Vec<f64>)]) -> String {
    let mut svg = "<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 760 330' font-family='sans-serif' font-size='13'><rect width='760' height='330' fill='white'/>\n".to_owned();
    let x = |minute: usize| 50 + 8 * minute;
    let y = |share: f64| 285.0 - 260.0 * share;
    for step in 0..=5 {
        let height = y(f64::from(step) / 5.0);
        writeln!(
            svg,
            "<path d='M50 {height}H530' stroke='#ddd'/><text x='44' y='{}' text-anchor='end'>{}%</text>",
            height + 4.0,
            20 * step
        )
        .unwrap();
    }
    for step in 0..=6 {
        writeln!(
            svg,
            "<text x='{}' y='303' text-anchor='middle'>{}</text>",
            x(10 * step),
            10 * step
        )
        .unwrap()
    }
    for ((name, curve), colour) in curves.iter().zip(["#777", "#e69f00", "#009e73", "#0072b2"]) {
        let points: Vec<_> = curve
            .iter()
            .enumerate()
            .map(|(minute, &share)| format!("{},{:.1}", x(minute), y(share)))
            .collect();
        writeln!(svg, "<polyline points='{}' fill='none' stroke='{colour}' stroke-width='2.5'/><text x='536' y='{:.0}' fill='{colour}'>{name}</text>", points.join(" "), y(curve[60]) + 4.0).unwrap();
    }
    svg + "<text x='290' y='322' text-anchor='middle'>Minutes flown; median coverage of 50 houses</text></svg>\n"
}

fn main() {
    let words: Vec<_> = std::env::args()
        .skip(1)
        .filter(|word| !word.starts_with('-'))
        .collect();
    let is_wanted = |name: &str| words.is_empty() || words.iter().any(|word| word == name);
    println!("{HEADER}");
    if is_wanted("house") {
        let contenders = [
            ("The pure wanderer", Some(PURE)),
            ("A random direction after each bump", None),
            ("The shipped wanderer", Some("")),
            ("explore", Some(EXPLORE)),
        ];
        let curves = contenders.map(|(name, words)| (name, row(name, Building::house, 50, words)));
        std::fs::write("docs/images/coverage.svg", draw(&curves)).unwrap();
    }
    if is_wanted("others") {
        row(
            "Houses 100 to 103",
            |seed| Building::house(100 + seed),
            4,
            Some(EXPLORE),
        );
    }
    if is_wanted("shapes") {
        for (name, build) in [
            ("Maze", Building::maze as fn(u64) -> Building),
            ("Round hall with pillars", Building::round_hall),
            ("Sloping tunnel", Building::sloping_tunnel),
        ] {
            row(name, build, 6, Some(EXPLORE));
        }
    }
    let senses = [
        "sim.noise=0.02 sim.delay=0.1",
        "sim.contacts=bump",
        "sim.contacts=none",
        "missing_axes=sideways",
        "sim.lag=3 response_time=3",
    ];
    let drifts = [
        "sim.odom_drift=0.00003",
        "sim.odom_drift=0.0001",
        "sim.odom_drift=0.0003",
        "sim.odom_drift=0.001",
        "sim.odom_drift=0.003",
    ];
    for (_, settings) in [("senses", senses), ("drift", drifts)]
        .into_iter()
        .filter(|(name, _)| is_wanted(name))
    {
        for setting in settings {
            row(
                &format!("`{setting}`"),
                Building::house,
                6,
                Some(&format!(
                    "{EXPLORE} --set {}",
                    setting.replace(' ', " --set ")
                )),
            );
        }
    }
}
