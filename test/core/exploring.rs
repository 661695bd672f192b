//! A few of the exploring benchmark's buildings, held to its targets.

use crate::{
    buildings::{Building, median},
    program::{Scratch, hover_nav},
};
use std::collections::HashSet;

/// Gives the share covered in 40 minutes, the rooms entered, the regions made and the routes' stretches.
fn explore(building: &Building) -> (f64, usize, u64, Vec<f64>) {
    let scratch = Scratch::new();
    let [x, y, z] = building.start;
    let world = scratch.file("world.sdf", building.sdf());
    let trace = scratch.path("trace.csv");
    let map = scratch.path("map.yaml");
    hover_nav(
        &format!("simulate {{}} --mode explore --start {x},{y},{z} --trace {{}} --save-map {{}}"),
        &[&world, &trace, &map],
    )
    .ok();
    let visits = building.visits(&std::fs::read_to_string(trace).unwrap());
    let yaml = std::fs::read_to_string(&map).unwrap();
    assert!(
        building.least_margin(&yaml) > -0.06,
        "a link is too near a wall: {}",
        building.least_margin(&yaml)
    );
    let report = hover_nav("check {} --json", &[&map]).ok().json();
    assert_eq!(report["warnings"], serde_json::json!([]));
    (
        visits.iter().filter(|(time, _)| *time < 2400.0).count() as f64
            / building.cells.len() as f64,
        visits
            .iter()
            .map(|visit| visit.1)
            .collect::<HashSet<_>>()
            .len(),
        report["regions"].as_u64().unwrap(),
        building.stretches(hover_nav::Map::parse(&yaml).unwrap(), 2, 0, false),
    )
}

#[test]
fn turned_houses_are_covered_and_mapped() {
    let mut coverages = Vec::new();
    let mut stretches = Vec::new();
    // House 103 has a door that lies between two lanes.
    for seed in [0, 1, 2, 3, 103] {
        let (coverage, rooms, regions, found) = explore(&Building::house(seed));
        coverages.push(coverage);
        assert!(rooms == 6, "seed {seed}: {coverage}, {rooms}, {regions}");
        assert!(
            (5..=7).contains(&regions),
            "seed {seed}: {coverage}, {rooms}, {regions}"
        );
        stretches.extend(found);
    }
    let coverage = median(coverages);
    let stretch = median(stretches);
    println!("coverage {coverage:.2}; routes are {stretch:.2} times the shortest");
    assert!(coverage >= 0.9);
    assert!(stretch <= 1.4);
}

#[test]
fn other_shapes_are_covered() {
    for build in [
        Building::maze,
        Building::round_hall,
        Building::sloping_tunnel,
    ] {
        assert!(explore(&build(100)).0 >= 0.9);
    }
}
