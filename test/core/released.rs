//! What users have stored, which every later release opens. Released programs wrote the files in `test/released/`.
//! Never regenerate them.

use crate::program::{Scratch, hover_nav};
use hover_nav::{Map, Mission, Options, Place, Planner};
use serde_json::Value;
use std::{fs, path::Path};

const LEARNED: &str = "test/released/learned.yaml";
const EXPLORED: &str = "test/released/explored.yaml";
const IMPORTED: &str = "test/released/imported.yaml";

#[track_caller]
fn assert_has_keys(object: &Value, keys: &str) {
    for key in keys.split_whitespace() {
        assert!(object.get(key).is_some(), "{key} is gone from {object}");
    }
}

#[test]
fn its_maps_open_whole_and_give_the_same_routes() {
    for (path, cost) in [(LEARNED, 9.877717966369863), (IMPORTED, 5.674843034940962)] {
        let map = Map::load(path).unwrap();
        assert_eq!(map.to_yaml(), fs::read_to_string(path).unwrap());
        let start = Place::from([2.0, 2.0, 1.0]);
        let goal = Place::from([7.0, 2.0, 1.0]);
        let plan = Planner::new(map).plan(&start, &goal, &Options::default());
        assert!((plan.unwrap().routes[0].cost - cost).abs() < 1e-9);
    }
}

#[test]
fn its_maps_are_flown_and_explored_further() {
    let flight = "simulate config/worlds/house.sdf --start 2,2,1 --json --map {}";
    for path in [LEARNED, IMPORTED] {
        let report = hover_nav(&format!("{flight} --to 7,2,1"), &[Path::new(path)]);
        assert_eq!(report.ok().json()["reached"], true);
    }
    let scratch = Scratch::new();
    let grown = scratch.path("grown.yaml");
    let resume = format!("{flight} --mode explore --seconds 300 --save-map {{}}");
    hover_nav(&resume, &[Path::new(LEARNED), &grown]).ok();
    let before = fs::read_to_string(LEARNED).unwrap();
    let after = fs::read_to_string(grown).unwrap();
    assert!(after.len() > before.len());
    assert!(before.lines().all(|line| after.contains(line)));
}

#[test]
fn its_json_keys_remain() {
    let json = |words: &str| hover_nav(words, &[]).json();
    let check = json("check config/maps/house.yaml --json --table");
    assert_has_keys(&check, "regions nodes links pipes warnings table");
    assert_has_keys(&check["table"][0], "from to pipes");
    let bad_map = json("check config/params/quad.yaml --json");
    assert_eq!(bad_map["error"], "bad_map");
    assert_has_keys(&bad_map, "message errors");
    assert_has_keys(&bad_map["errors"][0], "line message");

    let plan = json("plan config/maps/house.yaml --from hall --to charger --json");
    assert_has_keys(&plan, "routes planning_time");
    assert_has_keys(&plan["routes"][0], "cost length score regions pipes nodes");
    let unknown = json("plan config/maps/house.yaml --from hall --to cellar --json");
    assert_eq!(unknown["error"], "unknown_place");

    let flight = json("simulate --to charger --json");
    assert_has_keys(&flight, "mode seconds distance position cells_visited");
    assert_has_keys(&flight, "bumps stalls trim goal reached replans");
    let directions = "forward backward left right up down";
    assert_has_keys(&flight["probabilities"], directions);
    let late = json("simulate --to charger --seconds 1 --json");
    assert_eq!(late["error"], "timeout");

    let scratch = Scratch::new();
    let trace = scratch.path("trace.csv");
    let explore = "simulate --mode explore --seconds 5 --json --save-map {} --trace {}";
    let explored = hover_nav(explore, &[&scratch.path("map.yaml"), &trace]);
    assert_has_keys(&explored.json(), "complete saved_map");
    let columns = "t,x,y,z,yaw,touching,state";
    assert!(fs::read_to_string(trace).unwrap().starts_with(columns));
}

#[test]
fn an_explored_map_opens_with_its_surfaces_and_its_record() {
    let map = Map::load(EXPLORED).unwrap();
    assert_eq!(map.to_yaml(), fs::read_to_string(EXPLORED).unwrap());
    let resume = format!(
        "simulate test/cases/room.sdf --start 2,2,1 --mode explore --json --map {EXPLORED}"
    );
    let report = hover_nav(&resume, &[]).ok().json();
    assert_eq!(report["complete"], true);
    assert!(report["seconds"].as_f64().unwrap() < 30.0, "{report}");
}

#[test]
fn a_mission_and_its_report_open() {
    Mission::load("test/released/mission.yaml").unwrap();
    let scratch = Scratch::new();
    let page = scratch.path("report.html");
    let view = format!("view {EXPLORED} --report test/released/report.json -o {{}}");
    hover_nav(&view, &[&page]).ok();
    assert!(fs::read_to_string(page).unwrap().contains("touched"));
}

#[test]
fn a_recording_is_drawn_and_replayed() {
    const FLIGHT: &str = "test/released/flight.mcap";
    let scratch = Scratch::new();
    let page = scratch.path("flight.html");
    hover_nav(&format!("view {FLIGHT} -o {{}}"), &[&page]).ok();
    assert!(
        fs::read_to_string(page)
            .unwrap()
            .contains("the mission was finished")
    );
    // Another build may command otherwise, but it must read every call up to there.
    let replay = hover_nav(&format!("replay {FLIGHT}"), &[]);
    assert!([0, 1].contains(&replay.status), "{replay:?}");
    assert!(!replay.err.contains("warning"), "{replay:?}");
}
