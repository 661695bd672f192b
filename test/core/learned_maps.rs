//! Exploring to the end, and the maps that it makes: what they hold, and how they are edited and resumed.

use crate::{
    buildings::{Building, median},
    explored::{Explored, explore},
    program::{Scratch, hover_nav},
};
use hover_nav::{Map, Options, Planner};
use serde_json::Value;
use std::{fs, path::Path};

const THREE_ROOMS: &str = "test/cases/narrow_doors.sdf --start 2,2,1";

/// Explores with friction, and gives the report.
fn learn(words: &str, map: &Path) -> Value {
    let command =
        format!("simulate {words} --mode explore --set sim.friction=0.5 --json --save-map {{}}");
    hover_nav(&command, &[map]).ok().json()
}

fn region_at(map: &Path, position: [f64; 3]) -> String {
    let planner = Planner::new(Map::load(map).unwrap());
    let plan = planner.plan(&position.into(), &position.into(), &Options::default());
    let region = plan.unwrap().routes[0].regions[0];
    planner.map().region_name(region).to_owned()
}

#[test]
fn a_few_houses_meet_the_benchmarks_targets() {
    let houses = [7000, 7001, 7002].map(|seed| explore(&Building::house(seed), seed, ""));
    for house in &houses {
        assert!(house.has_every_room, "{house:?}");
        assert!(house.warnings == 0, "{house:?}");
        assert_eq!((house.regions, house.pipes), (6, 5), "{house:?}");
        assert!(house.nodes <= 500, "{house:?}");
        assert!(house.margin >= -0.03, "{house:?}");
        assert!(house.arrivals == 1.0, "{house:?}");
        assert!(house.touching <= 0.05, "{house:?}");
    }
    let of = |figure: fn(&Explored) -> f64| median(houses.iter().map(figure));
    assert!(of(|house| house.minutes_to_90) <= 24.0, "{houses:?}");
    assert!(of(|house| house.minutes) <= 45.0, "{houses:?}");
    assert!(of(|house| house.route) <= 1.15, "{houses:?}");
}

#[test]
fn narrow_doors_are_found_and_get_a_pipe_at_their_middle() {
    let scratch = Scratch::new();
    let path = scratch.path("map.yaml");
    let report = learn(THREE_ROOMS, &path);
    assert_eq!(report["complete"], true);
    assert_eq!(report["ruled_out_width"], 1.54);
    let map = Map::load(&path).unwrap();
    assert_eq!((map.regions().len(), map.pipes().len()), (3, 2));
    for [x, y] in [[4.0, 1.67], [8.0, 3.05]] {
        let mut pipes = map.pipes().map(|pipe| map.position(pipe.id));
        assert!(pipes.any(|at| (at[0] - x).hypot(at[1] - y) < 0.3), "{x}");
    }
    assert!(map.links().any(|link| !link.flown));
}

#[test]
fn a_hall_that_is_partly_explored_is_one_region_and_is_crossed_directly() {
    let scratch = Scratch::new();
    let map = scratch.path("map.yaml");
    let hall = "test/cases/hall.sdf --start 2,2,1";
    assert_eq!(learn(hall, &map)["complete"], false);
    assert_eq!(Map::load(&map).unwrap().regions().len(), 1);
    let flight = format!("simulate {hall} --map {{}} --to 28,18,6 --set localization=off --json");
    let flown = hover_nav(&flight, &[&map]).ok().json()["distance"].as_f64();
    assert!(flown.unwrap() <= 1.5 * 30.9, "{flown:?}");
}

#[test]
fn a_round_tunnel_is_followed_to_its_end() {
    let scratch = Scratch::new();
    let tunnel = "test/cases/tunnel.sdf --start 0.88,0,0.48";
    let report = learn(tunnel, &scratch.path("map.yaml"));
    assert_eq!(report["complete"], true);
    assert!(report["stalls"].as_u64().unwrap() < 250, "{report}");
}

#[test]
fn a_resumed_exploration_keeps_peoples_edits_and_does_not_repeat_itself() {
    let scratch = Scratch::new();
    let map = scratch.path("map.yaml");
    let whole = learn(THREE_ROOMS, &map)["seconds"].as_f64().unwrap();
    learn(&format!("{THREE_ROOMS} --seconds 400"), &map);
    let first_room = region_at(&map, [2.0, 2.0, 1.0]);
    let edited = fs::read_to_string(&map).unwrap().replace(
        &format!("- name: {first_room}\n"),
        "- name: pantry\n    items: {kettle: [1, 3, 1.5]}\n",
    );
    let edited = edited.replace("name: door_1,", "name: front door, max_speed: 0.1,");
    fs::write(&map, edited).unwrap();

    let resume = format!("{THREE_ROOMS} --map {}", map.display());
    let rest = learn(&resume, &map);
    assert_eq!(rest["complete"], true);
    assert!(
        400.0 + rest["seconds"].as_f64().unwrap() < 1.2 * whole,
        "{rest}"
    );
    assert_eq!(region_at(&map, [2.0, 2.0, 1.0]), "pantry");
    let grown = Map::load(&map).unwrap();
    assert_eq!((grown.regions().len(), grown.pipes().len()), (3, 2));
    let (_, kettle) = grown.items().find(|&(name, _)| name == "kettle").unwrap();
    assert_eq!(grown.position(kettle[0]), [1.0, 3.0, 1.5]);
    let door = grown
        .pipes()
        .find(|pipe| grown.name(pipe.id) == "front door");
    assert_eq!(door.unwrap().link.max_speed, Some(0.1));

    let again = learn(&resume, &map);
    assert!(again["seconds"].as_f64().unwrap() < 0.1 * whole, "{again}");
}

#[test]
fn a_robot_that_does_not_trust_open_space_keeps_to_what_was_flown() {
    let scratch = Scratch::new();
    let [wary, trusting] = ["wary.yaml", "trusting.yaml"].map(|name| scratch.path(name));
    let setting = "--set trust_open_space=false";
    learn(&format!("{THREE_ROOMS} {setting}"), &wary);
    assert!(Map::load(&wary).unwrap().links().all(|link| link.flown));
    learn(THREE_ROOMS, &trusting);
    let flown = |setting: &str| {
        let flight = format!("simulate {THREE_ROOMS} --map {{}} --to 10,2,1 --json {setting}");
        hover_nav(&flight, &[&trusting]).ok().json()["distance"].as_f64()
    };
    assert_ne!(flown(setting), flown(""));
}

#[test]
fn an_item_may_be_a_position() {
    let region = "{name: r, items: {lamp: [1, 2, 3]}, nodes: {a: [0, 0, 0]}}";
    let typed = Map::parse(&format!("{{version: 1, regions: [{region}]}}")).unwrap();
    let planner = Planner::new(Map::parse(&typed.to_yaml()).unwrap());
    let plan = planner.plan(&"a".into(), &"lamp".into(), &Options::default());
    let last = *plan.unwrap().routes[0].nodes.last().unwrap();
    assert_eq!(planner.map().position(last), [1.0, 2.0, 3.0]);
}
