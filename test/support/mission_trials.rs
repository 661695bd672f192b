//! Patrols and inspections through `hover-nav simulate`, judged by the truth.
#![allow(dead_code)]

use crate::{
    buildings::{Building, Spot},
    model::distance,
    program::{Scratch, hover_nav},
};
use hover_nav::Map;
use rand::{RngExt, SeedableRng, rngs::ChaCha8Rng, seq::IndexedRandom};
use rstar::RTree;
use serde_json::Value;
use std::{fs, path::PathBuf};

const HOUSE_MAP: &str = "config/maps/house.yaml";
const RADIUS: f64 = 0.25;
const SPACING: f64 = 0.5;
/// The true surface is sampled from a lattice this fine, m.
const SAMPLE_STEP: f64 = 0.15;
const BOX_SIDE: f64 = 0.5;

/// The built-in house, with this door or hatch walled up.
pub fn house_without(pipe: &str, scratch: &Scratch) -> PathBuf {
    let map = Map::load(HOUSE_MAP).unwrap();
    let [x, y, z] = map.position(map.node(pipe).unwrap());
    let size = if pipe.ends_with("hatch") {
        "1.6 1.6 0.2"
    } else {
        "0.2 1.3 2.4"
    };
    let plug = format!(
        "<model name='plug'><static>true</static><pose>{x} {y} {z} 0 0 0</pose><link name='l'><collision name='c'>\
         <geometry><box><size>{size}</size></box></geometry></collision></link></model></world>"
    );
    let house = fs::read_to_string("config/worlds/house.sdf").unwrap();
    scratch.file("house.sdf", house.replace("</world>", &plug))
}

#[derive(Debug)]
pub struct Patrol {
    pub is_done: bool,
    pub least_charge: f64,
    pub recharges: Vec<f64>,
}

/// Eight rounds of five random nodes, on a battery of 6 to 15 minutes. One door is shut, and the map does not know.
pub fn patrol(seed: u64, settings: &str) -> Patrol {
    let rng = &mut ChaCha8Rng::seed_from_u64(seed);
    let map = Map::load(HOUSE_MAP).unwrap();
    let pipes: Vec<_> = map.pipes().map(|pipe| map.name(pipe.id)).collect();
    let nodes: Vec<_> = map.nodes().map(|node| map.name(node)).collect();
    let scratch = Scratch::new();
    let world = house_without(pipes.choose(rng).unwrap(), &scratch);
    let steps = [(); 5].map(|()| format!("{{go: {}}}", nodes.choose(rng).unwrap()));
    let mission = format!(
        "{{repeat: 8, home: charger, steps: [{}]}}",
        steps.join(", ")
    );
    let battery = rng.random_range(360..900);
    let command = format!(
        "simulate {{}} --map {HOUSE_MAP} --start 11.4,0.9,3.8 --mission {{}} --seed {seed} --json \
         --set sim.battery_time={battery} --set sim.friction=0.3 {settings}"
    );
    let report = hover_nav(&command, &[&world, &scratch.file("patrol.yaml", mission)]).json();
    Patrol {
        is_done: report["mission"]["reached"] == true,
        least_charge: report["battery"]["least"].as_f64().unwrap(),
        recharges: serde_json::from_value(report["mission"]["recharges"].clone()).unwrap(),
    }
}

#[derive(Debug)]
pub struct Shift {
    pub hours: f64,
    pub least_charge: f64,
    pub recharges: usize,
}

/// Rounds of five random nodes for `hours`, on ordinary odometry, with a battery of 10 minutes and a charge of 30.
pub fn shift(seed: u64, hours: f64, settings: &str) -> Shift {
    let rng = &mut ChaCha8Rng::seed_from_u64(seed);
    let map = Map::load(HOUSE_MAP).unwrap();
    let nodes: Vec<_> = map.nodes().map(|node| map.name(node)).collect();
    let steps = [(); 5].map(|()| format!("{{go: {}}}", nodes.choose(rng).unwrap()));
    let mission = format!("{{repeat: forever, steps: [{}]}}", steps.join(", "));
    let scratch = Scratch::new();
    let command = format!(
        "simulate --map config/maps/house_with_surfaces.yaml --start 11.4,0.9,3.8 --mission {{}} --seed {seed} --json \
         --seconds {} --set sim.odometry=ordinary --set sim.battery_time=600 --set sim.friction=0.3 {settings}",
        hours * 3600.0
    );
    let report = hover_nav(&command, &[&scratch.file("patrol.yaml", mission)]).json();
    Shift {
        hours: report["seconds"].as_f64().unwrap() / 3600.0,
        least_charge: report["battery"]["least"].as_f64().unwrap(),
        recharges: report["mission"]["recharges"].as_array().unwrap().len(),
    }
}

#[derive(Debug)]
pub struct OffsetGoal {
    pub has_arrived: bool,
    pub replans: u64,
}

/// From one random node to another, with a velocity that is 0.05 to 0.1 m/s out. With `is_shut`, the hall's door is in the way.
pub fn offset_goal(seed: u64, is_shut: bool, settings: &str) -> OffsetGoal {
    let rng = &mut ChaCha8Rng::seed_from_u64(seed);
    let map = Map::load(HOUSE_MAP).unwrap();
    let nodes: Vec<_> = map.nodes().collect();
    let scratch = Scratch::new();
    let (world, [start, goal]) = if is_shut {
        (
            house_without("hall_door", &scratch),
            ["hall_mid", "kitchen_n"].map(|name| map.node(name).unwrap()),
        )
    } else {
        (
            "config/worlds/house.sdf".into(),
            [(); 2].map(|()| *nodes.choose(rng).unwrap()),
        )
    };
    let [x, y, z] = map.position(start);
    let command = format!(
        "simulate {{}} --map {HOUSE_MAP} --start {x},{y},{z} --to {} --seed {seed} --json \
         --set sim.velocity_offset={} {settings}",
        map.name(goal),
        rng.random_range(0.05..=0.1)
    );
    let report = hover_nav(&command, &[&world]).json();
    OffsetGoal {
        has_arrived: report["reached"] == true,
        replans: report["replans"].as_u64().unwrap(),
    }
}

#[derive(Debug)]
pub struct Inspected {
    /// The share of the reachable surface that is truly within the spacing of a touch.
    pub truth: f64,
    pub reported: f64,
    pub is_unsure: bool,
    pub has_found_box: bool,
    /// The differences that are not the box.
    pub false_findings: usize,
    pub minutes: f64,
}

/// Imports `building`, stands a box on its floor, and inspects it with `good` odometry.
pub fn inspect(mut building: Building, seed: u64, settings: &str) -> Inspected {
    let scratch = Scratch::new();
    let [map, trace] = ["map.yaml", "trace.csv"].map(|name| scratch.path(name));
    let [x, y, z] = building.start;
    let import = format!("import {{}} -o {{}} --seed-point={x},{y},{z}");
    hover_nav(
        &import,
        &[&scratch.file("mapped.sdf", building.sdf()), &map],
    )
    .ok();
    let stranger = add_box(&mut building, seed);
    let world = scratch.file("world.sdf", building.sdf());
    let imported = Map::load(&map).unwrap();
    let steps = imported.regions().map(|region| {
        format!(
            "{{inspect: {}, spacing: {SPACING}}}",
            imported.region_name(region)
        )
    });
    let mission = scratch.file(
        "mission.yaml",
        format!("steps: [{}]", Vec::from_iter(steps).join(", ")),
    );
    let command = format!(
        "simulate {{}} --map {{}} --mission {{}} --trace {{}} --start={x},{y},{z} --seed {seed} --json \
         --set sim.odometry=good --set sim.friction=0.3 {settings}"
    );
    let report = hover_nav(&command, &[&world, &map, &mission, &trace]).json();
    let steps = report["mission"]["steps"].as_array().unwrap();
    let inspections: Vec<_> = steps.iter().map(|step| &step["inspection"]).collect();
    let differences: Vec<_> = inspections
        .iter()
        .flat_map(|found| found["differences"].as_array().unwrap())
        .collect();
    let is_box = |difference: &&&Value| {
        let position = serde_json::from_value(difference["position"].clone()).unwrap();
        difference["kind"] == "new_obstacle" && distance(position, stranger) < 1.5 * BOX_SIDE
    };
    let boxes = differences.iter().filter(is_box).count();
    Inspected {
        truth: true_coverage(&building, &fs::read_to_string(trace).unwrap()),
        reported: inspections
            .iter()
            .map(|found| found["coverage"].as_f64().unwrap())
            .sum::<f64>()
            / inspections.len() as f64,
        is_unsure: inspections
            .iter()
            .any(|found| found["pose_too_unsure"] == true),
        has_found_box: boxes > 0,
        false_findings: differences.len() - boxes,
        minutes: report["seconds"].as_f64().unwrap() / 60.0,
    }
}

/// Gives its middle, in the world.
fn add_box(building: &mut Building, seed: u64) -> Spot {
    let rng = &mut ChaCha8Rng::seed_from_u64(!seed);
    let half = BOX_SIDE / 2.0;
    let [x, y, _] = loop {
        let [x, y, _] = building.local(building.random_spot(rng));
        let is_free = building.clearance([x, y, 0.4]) > 0.39;
        if is_free && distance(building.in_world([x, y, half]), building.start) > 1.0 {
            break [x, y, 0.0];
        }
    };
    building.block([x - half, y - half, 0.0], [x + half, y + half, BOX_SIDE]);
    building.in_world([x, y, half])
}

/// By the building's own solids. A point is reachable if the body fits against it, indoors.
fn true_coverage(building: &Building, trace: &str) -> f64 {
    let touch = |row: &str| {
        let numbers: Vec<f64> = row
            .split(',')
            .take(6)
            .map(|text| text.parse().unwrap())
            .collect();
        (numbers[5] == 1.0)
            .then(|| building.foot(building.local([numbers[1], numbers[2], numbers[3]])))
    };
    let touched = RTree::bulk_load(trace.lines().skip(1).filter_map(touch).collect());
    let cells = RTree::bulk_load(
        building
            .cells
            .iter()
            .map(|(corner, _)| corner.map(|low| low + 0.5))
            .collect(),
    );
    let [nx, ny, nz] = building.extent[1].map(|side| (side / SAMPLE_STEP) as usize);
    let lattice = (0..nx * ny * nz).map(|at| {
        [at % nx, at / nx % ny, at / nx / ny].map(|steps| (steps as f64 + 0.5) * SAMPLE_STEP)
    });
    let is_indoors = |&spot: &Spot| distance(*cells.nearest_neighbor(spot).unwrap(), spot) < 1.0;
    let is_resting =
        |&spot: &Spot| (RADIUS..RADIUS + SAMPLE_STEP).contains(&building.clearance(spot));
    let surface: Vec<_> = lattice
        .filter(is_indoors)
        .filter(is_resting)
        .map(|spot| building.foot(spot))
        .collect();
    let is_covered = |&&point: &&Spot| {
        touched
            .nearest_neighbor(point)
            .is_some_and(|&touch| distance(touch, point) <= SPACING)
    };
    surface.iter().filter(is_covered).count() as f64 / surface.len() as f64
}
