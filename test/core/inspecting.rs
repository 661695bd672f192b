//! `inspect`: what it touches, and what it finds that the map lacks.

use crate::{
    buildings::Building,
    mission_trials::{house_without, inspect},
    program::{Scratch, hover_nav},
};
use serde_json::Value;
use std::{fs, path::Path};

/// The report of inspecting the hall of `world`, by the house's map.
fn inspect_hall(world: &Path, map: &Path, settings: &str) -> Value {
    let scratch = Scratch::new();
    let mission = scratch.file("mission.yaml", "steps: [{inspect: hall, spacing: 0.7}]");
    let [report, page] = ["report.json", "page.html"].map(|name| scratch.path(name));
    let command =
        format!("simulate {{}} --map {{}} --start 7,2,1 --mission {{}} --report {{}} {settings}");
    hover_nav(&command, &[world, map, &mission, &report]).ok();
    hover_nav("view {} --report {} -o {}", &[map, &report, &page]).ok();
    let report: Value = serde_json::from_str(&fs::read_to_string(report).unwrap()).unwrap();
    report["steps"][0]["inspection"].clone()
}

const HOUSE: &str = "config/worlds/house.sdf";
const MAP: &str = "config/maps/house_with_surfaces.yaml";

#[test]
fn a_room_and_a_tank_are_touched_all_over_and_a_strange_box_is_found() {
    for seed in 0..3 {
        for building in [Building::furnished_room(seed), Building::round_tank(seed)] {
            let run = inspect(building, seed, "");
            assert!(run.truth >= 0.95, "{run:?}");
            assert!(run.has_found_box, "{run:?}");
            assert!(run.false_findings == 0, "{run:?}");
            assert!(
                (run.truth - run.reported).abs() <= 0.05 || run.is_unsure,
                "{run:?}"
            );
        }
    }
}

#[test]
fn a_room_that_is_as_mapped_has_no_differences_whatever_the_vehicle() {
    let vehicles = [
        "",
        "--set sim.contacts=bump",
        "--set sim.contacts=none",
        "--set sim.battery_time=300 --set battery.home=charger",
        "--params config/params/blimp.yaml --set sim.lag=3",
    ];
    for settings in vehicles {
        let found = inspect_hall(Path::new(HOUSE), Path::new(MAP), settings);
        assert_eq!(found["differences"].to_string(), "[]", "{settings}");
        let [reported, truth] =
            ["coverage", "true_coverage"].map(|key| found[key].as_f64().unwrap());
        assert!(truth > 0.95, "{settings}: {reported}, {truth}");
        assert!(
            (truth - reported).abs() < 0.05,
            "{settings}: {reported}, {truth}"
        );
    }
}

#[test]
fn a_shut_door_and_a_missing_wall_are_reported() {
    let scratch = Scratch::new();
    let shut = inspect_hall(&house_without("west_hatch", &scratch), Path::new(MAP), "");
    assert_eq!(
        shut["differences"].as_array().unwrap().len(),
        1,
        "{}",
        shut["differences"]
    );
    assert_eq!(shut["differences"][0]["kind"], "shut_door");
    assert_eq!(shut["differences"][0]["name"], "west_hatch");

    let partition = "surfaces:\n  - {at: [2.5, 1.2, 1.5], normal: [0, 1, 0], size: [2, 2]}\n";
    let map = scratch.file(
        "map.yaml",
        fs::read_to_string(MAP)
            .unwrap()
            .replace("surfaces:\n", partition),
    );
    let open = inspect_hall(Path::new(HOUSE), &map, "");
    assert_eq!(
        open["differences"].as_array().unwrap().len(),
        1,
        "{}",
        open["differences"]
    );
    assert_eq!(open["differences"][0]["kind"], "missing_wall");
    assert_eq!(open["differences"][0]["position"][1], 1.2);
    assert!(open["unreached"].as_array().unwrap().len() >= 4);
}
