//! What commit 46d0b2b released, which every later release keeps. `test/released/` holds the maps
//! that it wrote and the names that it had. Never regenerate those files.

use crate::program::{Scratch, hover_nav};
use hover_nav::{
    Closure, FileError, Limits, Map, Method, NodeId, Options, Outline, Place, Plan, PlanError,
    Planner, Problem, RegionId, Route,
};
use serde_json::Value;
use std::{fs, path::Path};

const LEARNED: &str = "test/released/learned.yaml";
const IMPORTED: &str = "test/released/imported.yaml";

fn released(section: &str) -> Vec<(String, Value)> {
    let text = fs::read_to_string("test/released/names.json").unwrap();
    let names: Value = serde_json::from_str(&text).unwrap();
    let entries = names[section].as_object().unwrap().clone();
    assert!(!entries.is_empty());
    entries.into_iter().collect()
}

fn words(list: &Value) -> impl Iterator<Item = &str> {
    let items = list.as_array().unwrap().iter();
    items.map(|word| word.as_str().unwrap())
}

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
fn its_flags_remain() {
    for (command, flags) in released("flags") {
        let help = hover_nav(&format!("{command} --help"), &[]).ok().out;
        for flag in words(&flags) {
            let is_listed = help.split_whitespace().any(|word| word == flag);
            assert!(is_listed, "{command} {flag} is gone");
        }
    }
}

#[test]
fn its_parameters_remain_with_their_defaults() {
    // A unit test holds this table to the code.
    let table = fs::read_to_string("docs/parameters.md").unwrap();
    let mut file = String::new();
    for (name, default) in released("parameters") {
        let row = format!("| `{name}` | `{default}` |");
        assert!(table.contains(&row), "{name} is gone, or has a new default");
        file += &format!("{name}: {default}\n");
    }
    let scratch = Scratch::new();
    let file = scratch.file("params.yaml", file);
    hover_nav("simulate --seconds 1 --params {}", &[&file]).ok();
}

#[test]
fn its_launch_arguments_remain() {
    for (file, arguments) in released("launch_arguments") {
        let launch = fs::read_to_string(Path::new("launch").join(&file)).unwrap();
        for name in words(&arguments) {
            let declaration = format!("<arg name=\"{name}\" default=");
            assert!(launch.contains(&declaration), "{file} lost {name}");
        }
    }
}

/// A constant is no part of a message's type, so more may be added. A field is.
#[test]
fn its_messages_keep_exactly_their_fields_and_all_their_codes() {
    let read = |file: &str| {
        let folder = file.rsplit('.').next().unwrap();
        fs::read_to_string(Path::new(folder).join(file)).unwrap()
    };
    let is_field = |line: &&str| !line.is_empty() && !line.starts_with('#') && !line.contains('=');
    let mut count = 0;
    for entry in fs::read_dir("test/released/interfaces").unwrap() {
        let path = entry.unwrap().path();
        let current = read(path.file_stem().unwrap().to_str().unwrap());
        let fields: Vec<_> = current.lines().filter(is_field).collect();
        let released_fields = fs::read_to_string(&path).unwrap();
        assert_eq!(fields, Vec::from_iter(released_fields.lines()), "{path:?}");
        count += 1;
    }
    assert_eq!(count, 12);
    for (file, codes) in released("error_codes") {
        for code in words(&codes) {
            assert!(read(&file).contains(&format!("uint16 {code}\n")), "{code}");
        }
    }
}

#[test]
fn a_program_on_its_rust_api_still_builds_and_runs() -> Result<(), Box<dyn std::error::Error>> {
    let mut limits = Limits::default();
    limits.bytes = 1 << 20;
    limits.nodes = 1000;
    let map: Map = Map::load_within("config/maps/house.yaml", limits)?;
    let door: NodeId = map.node("hall_door").unwrap();
    let _: [f64; 3] = map.position(door);
    assert_eq!((map.frame(), map.name(door)), ("map", "hall_door"));
    assert_eq!(map.warnings(), Vec::<String>::new());
    map.save(Scratch::new().path("copy.yaml"))?;

    let mut planner = Planner::new(std::sync::Arc::new(Map::parse(&map.to_yaml())?));
    let link = Closure::Link("hall_s".to_owned(), "hall_e".to_owned());
    planner.close(&link)?;
    planner.reopen(&link)?;
    let mut options = Options::default();
    options.method = "exact".parse::<Method>()?;
    options.alternatives = 2;
    options.environments = vec!["air".to_owned()];
    options.prefer = vec![("toolbox".to_owned(), 0.5)];
    options.closed = vec![Closure::Name("hall_s".to_owned())];
    options.radius = 0.25;
    options.max_snap = 3.0;
    let start = Place::Position([2.5, 2.5, 1.2]);
    let goal = Place::Name("charger".to_owned());
    let plan: Plan = planner.clone().plan(&start, &goal, &options)?;
    let best: &Route = &plan.routes[0];
    let first_region: RegionId = best.regions[0];
    assert_eq!(planner.map().region_name(first_region), "hall");
    assert!(!plan.truncated && best.score <= best.cost && best.length > 10.0);
    let outline: Outline = planner.outline(&start, &goal, &options)?;
    assert_eq!((outline.cost(), &outline.pipes()), (best.cost, &best.pipes));
    assert_eq!(outline.route().nodes, best.nodes);
    assert_eq!(outline.refine(0).unwrap()[0], best.nodes[0]);

    let refusal = planner.plan(&start, &"cellar".into(), &options);
    assert!(matches!(refusal, Err(PlanError::UnknownPlace(_))));
    let _: [fn(String) -> PlanError; 3] = [
        PlanError::NoRoute,
        PlanError::TooFar,
        PlanError::InvalidRequest,
    ];
    assert_ne!(Method::Exact, Method::Recursive);
    let error: FileError = Map::parse("version: 2").unwrap_err();
    let problem: &Problem = &error.problems[0];
    assert!(error.file.is_empty() && !error.is_io);
    assert!(problem.line == Some(1) && problem.message.contains("version"));
    Ok(())
}
