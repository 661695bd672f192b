//! Explores a building to the end, with friction, and judges the flight and its map by the truth.
#![allow(dead_code)]

use crate::{
    buildings::{Building, Spot, median},
    model::distance,
    program::{Scratch, hover_nav},
};
use hover_nav::{Map, Planner};
use rand::{SeedableRng, rngs::ChaCha8Rng};
use std::{collections::HashSet, path::Path};

const FRICTION: &str = "--set sim.friction=0.5";
const LONGEST_FLIGHT: u32 = 7200;
const ROUTES: usize = 40;
const LATER_FLIGHTS: usize = 4;

#[derive(Debug)]
pub struct Explored {
    pub has_every_room: bool,
    pub minutes_to_90: f64,
    /// Infinite if it did not stop by itself.
    pub minutes: f64,
    pub stalls: u64,
    pub regions: u64,
    pub pipes: u64,
    pub nodes: u64,
    pub warnings: usize,
    /// The median route between random spots, legs and all, over the imported map's.
    pub route: f64,
    /// Of the later flights between random spots: how many arrived, and the share of their time spent touching.
    pub arrivals: f64,
    pub touching: f64,
    /// The least true clearance of any link or pipe, less its `max_radius`.
    pub margin: f64,
}

fn typed([x, y, z]: Spot) -> String {
    format!("{x},{y},{z}")
}

/// `settings` are more words for `simulate`.
pub fn explore(building: &Building, seed: u64, settings: &str) -> Explored {
    let scratch = Scratch::new();
    let world = scratch.file("world.sdf", building.sdf());
    let [trace, learned, imported] =
        ["trace.csv", "learned.yaml", "imported.yaml"].map(|name| scratch.path(name));
    let start = typed(building.start);
    let command = format!(
        "simulate {{}} --mode explore --start={start} --seconds {LONGEST_FLIGHT} --seed {seed} \
         --json --trace {{}} --save-map {{}} {FRICTION} {settings}"
    );
    let report = hover_nav(&command, &[&world, &trace, &learned]).ok().json();
    let import = format!("import {{}} -o {{}} --seed-point={start}");
    hover_nav(&import, &[&world, &imported]).ok();
    let check = hover_nav("check {} --json", &[&learned]).ok().json();
    let visits = building.visits(&std::fs::read_to_string(&trace).unwrap());
    let rooms: HashSet<_> = visits.iter().map(|visit| visit.1).collect();
    let most = (building.cells.len() as f64 * 0.9).ceil() as usize;
    let rng = &mut ChaCha8Rng::seed_from_u64(seed);
    let pairs = [(); ROUTES].map(|()| [(); 2].map(|()| building.random_spot(rng)));
    let (arrivals, touching) = later_flights(&world, &learned, &pairs[..LATER_FLIGHTS], &trace);
    let [ours, theirs] = [&learned, &imported].map(|map| route_lengths(map, &pairs));
    Explored {
        has_every_room: building.cells.iter().all(|cell| rooms.contains(&cell.1)),
        minutes_to_90: visits
            .get(most - 1)
            .map_or(f64::INFINITY, |visit| visit.0 / 60.0),
        minutes: match report["complete"].as_bool() {
            Some(true) => report["seconds"].as_f64().unwrap() / 60.0,
            _ => f64::INFINITY,
        },
        stalls: report["stalls"].as_u64().unwrap(),
        regions: check["regions"].as_u64().unwrap(),
        pipes: check["pipes"].as_u64().unwrap(),
        nodes: check["nodes"].as_u64().unwrap(),
        warnings: check["warnings"].as_array().unwrap().len(),
        route: median(ours.iter().zip(theirs).map(|(ours, theirs)| ours / theirs)),
        arrivals,
        touching,
        margin: building.least_margin(&std::fs::read_to_string(&learned).unwrap()),
    }
}

fn route_lengths(map: &Path, pairs: &[[Spot; 2]]) -> Vec<f64> {
    let planner = Planner::new(Map::parse(&std::fs::read_to_string(map).unwrap()).unwrap());
    let length = |&[from, to]: &[Spot; 2]| {
        let plan = planner.plan(&from.into(), &to.into(), &Default::default());
        let route = plan.ok()?.routes.swap_remove(0);
        let [first, last] = [route.nodes[0], *route.nodes.last()?];
        let legs = distance(from, planner.map().position(first))
            + distance(to, planner.map().position(last));
        Some(route.length + legs)
    };
    let lengths = pairs.iter().map(length);
    lengths
        .map(|length| length.unwrap_or(f64::INFINITY))
        .collect()
}

/// The share that arrive, and the share of the time that is spent touching.
fn later_flights(world: &Path, map: &Path, pairs: &[[Spot; 2]], trace: &Path) -> (f64, f64) {
    let mut arrivals = 0.0;
    let mut touching = Vec::new();
    for [from, to] in pairs.iter().map(|pair| pair.map(typed)) {
        let command =
            format!("simulate {{}} --map {{}} --start={from} --to={to} --trace {{}} {FRICTION}");
        arrivals += f64::from(hover_nav(&command, &[world, map, trace]).status == 0);
        let rows = std::fs::read_to_string(trace).unwrap();
        touching.extend(
            rows.lines()
                .skip(1)
                .map(|row| row.split(',').nth(5) == Some("1")),
        );
    }
    let touches = touching.iter().filter(|&&is_touching| is_touching).count();
    (
        arrivals / pairs.len() as f64,
        touches as f64 / touching.len() as f64,
    )
}
