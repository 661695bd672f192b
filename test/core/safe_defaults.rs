//! What the command line refuses, keeps and reports, so that nothing is lost in silence.

use crate::{
    driver::Driver,
    program::{Scratch, hover_nav},
};
use hover_nav::Map;
use nalgebra::Vector3;
use serde_json::json;
use std::fs;

const ENDLESS: &str = "{repeat: forever, steps: [{go: hall_s}, {go: kitchen_n}]}";

#[test]
fn check_warns_of_a_mission_with_no_home() {
    let scratch = Scratch::new();
    let mission = scratch.file("mission.yaml", ENDLESS);
    let house = fs::read_to_string("config/maps/house.yaml").unwrap();
    let homeless = scratch.file("map.yaml", house.replace("charger", "lamp"));
    let warned = hover_nav("check {} --mission {}", &[&homeless, &mission]).ok();
    assert!(warned.err.contains("no home"), "{warned:?}");
    let quiet = hover_nav("check config/maps/house.yaml --mission {}", &[&mission]).ok();
    assert_eq!(quiet.err, "");
}

#[test]
fn simulate_tells_a_flat_battery_from_a_mission_that_was_cut_short() {
    let scratch = Scratch::new();
    let mission = scratch.file("mission.yaml", ENDLESS);
    let healthy = hover_nav("simulate --json --mission {} --seconds 60", &[&mission]).ok();
    assert!(healthy.json().get("error").is_none());
    let flat = hover_nav(
        "simulate --json --mission {} --set sim.battery_time=15",
        &[&mission],
    );
    assert_eq!(flat.fails(1, "battery").json()["error"], "low_battery");
}

#[test]
fn drive_ignores_an_unknown_charge_and_flies_on() {
    let mut robot = Driver::start("--set mode=wander");
    for _ in 0..200 {
        assert!(
            robot
                .tick(json!({"battery": -0.01}))
                .get("refused")
                .is_none()
        );
    }
    assert!((robot.position - Vector3::new(2.5, 2.5, 1.2)).norm() > 0.1);
}

#[test]
fn drive_claims_no_goal_on_a_map_with_no_surfaces_until_it_is_told_that_the_odometry_holds() {
    let ending = |settings: &str| {
        let mut robot = Driver::start(&format!(
            "--map config/maps/house.yaml --set map_to_odom=0,0,0,0 {settings}"
        ));
        robot.tick(json!({"goal": "charger"}));
        robot.ending()
    };
    assert_eq!(ending("")["error"], "uncertain_pose");
    assert_eq!(ending("--set localization=off"), json!({"reached": true}));
}

#[test]
fn nothing_is_linked_through_a_listed_wall() {
    let map = "test/cases/item_behind_wall.yaml";
    let checked = hover_nav(&format!("check {map}"), &[]);
    assert!(checked.err.contains("box"), "{checked:?}");
    hover_nav(&format!("plan {map} --from a --to b"), &[]).ok();
    for ends in [
        "--from a --to box",
        "--from a --to 4,1,1",
        "--from 4,1,1 --to a",
    ] {
        assert_eq!(
            hover_nav(&format!("plan {map} {ends}"), &[]).status,
            1,
            "{ends}"
        );
    }
}

#[test]
fn null_is_refused_where_a_blank_is() {
    for nothing in ["", "null", "~"] {
        let text = format!(
            "version: 1
regions:
- {{name: a, nodes: {{p: [0, 0, 0]}}}}
- {{name: b, nodes: {{q: [1, 0, 0]}}}}
pipes:
- name: door
  from: p
  to: q
  one_way: {nothing}"
        );
        let error = Map::parse(&text).unwrap_err();
        assert!(error.to_string().contains("one_way"), "{error}");
    }
}

#[test]
fn a_map_that_cannot_be_saved_is_refused_before_the_flight() {
    let scratch = Scratch::new();
    let notes = scratch.file("notes.yaml", "keep: this");
    for path in [&notes, &scratch.path("absent/map.yaml")] {
        let run = hover_nav("simulate --mode explore --json --save-map {}", &[path]);
        assert_ne!(run.status, 0);
        assert!(run.json().get("distance").is_none(), "{run:?}");
    }
    assert_eq!(fs::read_to_string(notes).unwrap(), "keep: this");
}

#[test]
fn exploration_stays_complete_in_hover() {
    let mut robot = Driver::start("");
    robot.room = Vector3::new(4.0, 3.0, 2.5);
    robot.tick(json!({"mode": "explore"}));
    robot.until(|answer| answer["exploration_complete"] == true);
    robot.tick(json!({"mode": "hover"}));
    for _ in 0..200 {
        assert_eq!(robot.tick(json!({}))["exploration_complete"], true);
    }
}

#[test]
fn the_record_of_exploring_outlasts_another_radius() {
    let scratch = Scratch::new();
    let map = scratch.path("map.yaml");
    let explore = "simulate test/cases/room.sdf --start 2,2,1 --mode explore --json --save-map {}";
    let whole = hover_nav(explore, &[&map]).ok().json()["seconds"]
        .as_f64()
        .unwrap();
    let resumed_for = |radius: f64, seconds: u32| {
        let words = format!("{explore} --map {{}} --seconds {seconds} --set robot_radius={radius}");
        hover_nav(&words, &[&map, &map]).ok().json()["seconds"]
            .as_f64()
            .unwrap()
    };
    assert!(resumed_for(0.26, 600) < 0.2 * whole);
    assert_eq!(resumed_for(0.15, 60), 60.0);
    assert!(resumed_for(0.25, 600) < 0.2 * whole);
}
