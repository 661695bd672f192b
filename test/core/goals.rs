//! Goals that are easy to end wrongly, flown by `hover-nav simulate`.

use crate::program::{Run, Scratch, hover_nav};
use std::path::Path;

const HOUSE: &str = "config/worlds/house.sdf --map config/maps/house.yaml";

fn simulate(words: &str, paths: &[&Path]) -> Run {
    hover_nav(&format!("simulate --json {words}"), paths)
}

#[test]
fn a_robot_that_cannot_climb_has_not_reached_another_storey_unless_told_so() {
    let flat = "--to charger --set missing_axes=vertical";
    simulate(flat, &[]).fails(1, "navigate.ignore_height");
    simulate(&format!("{flat} --set navigate.ignore_height=true"), &[]).ok();
}

#[test]
fn simulate_judges_by_the_true_position() {
    let drifting =
        "--start 2,2,1 --to 12,2,4 --seed 4 --set sim.odom_drift=0.05 --set localization=off";
    let run = simulate(&format!("{HOUSE} {drifting}"), &[]).fails(1, "truly");
    assert!(run.json()["reached"] == false);
    assert!(run.json()["miss"].as_f64().unwrap() > 0.5);
}

#[test]
fn a_dock_that_is_touched_inside_the_tolerance_is_reached() {
    let scratch = Scratch::new();
    let map = scratch.path("room.yaml");
    hover_nav("import test/cases/room.sdf -o {}", &[&map]).ok();
    simulate(
        "test/cases/room.sdf --map {} --start 2,3,1.5 --to 9.8,3,1.5",
        &[&map],
    )
    .ok();
}

#[test]
fn a_goal_just_behind_on_a_one_way_ring_is_reached_in_place() {
    let ring = "test/cases/room.sdf --map test/cases/ring.yaml --start 4,1,1.5 --to 3.95,1,1.5";
    assert!(
        simulate(ring, &[]).ok().json()["distance"]
            .as_f64()
            .unwrap()
            < 0.1
    );
}

#[test]
fn a_blocked_way_onto_the_graph_is_not_the_only_one_tried() {
    let floors = "test/cases/floors.sdf --map test/cases/floors.yaml --start 2,3.4,1 --to low_w";
    simulate(floors, &[]).ok();
}

#[test]
fn a_blimp_in_a_draught_crosses_a_tank() {
    let scratch = Scratch::new();
    let map = scratch.path("tank.yaml");
    hover_nav("import test/cases/tank.sdf -o {}", &[&map]).ok();
    let blimp = "--params config/params/blimp.yaml --set sim.lag=3 --set sim.drift=0.1,0,0";
    for index in 0..20 {
        let (sin, cos) = f64::from(index).sin_cos();
        let goal = format!("{},{},{}", 2.8 * cos, 2.8 * sin, 1 + index % 5);
        simulate(
            &format!("test/cases/tank.sdf --map {{}} --start 2,0,3 --to {goal} {blimp}"),
            &[&map],
        )
        .ok();
    }
}

#[test]
fn a_map_is_learned_in_the_robots_environment_and_an_error_names_the_filter() {
    let scratch = Scratch::new();
    let map = scratch.path("flooded.yaml");
    let start = "test/cases/flooded.sdf --start 2,1.5,-2";
    let diver = "--set allowed_environments=water";
    simulate(
        &format!("{start} {diver} --mode explore --seconds 200 --save-map {{}}"),
        &[&map],
    )
    .ok();
    simulate(
        &format!("{start} {diver} --map {{}} --to 3,1.5,-2"),
        &[&map],
    )
    .ok();
    simulate(&format!("{start} --map {{}} --to 3,1.5,-2"), &[&map]).fails(1, "water");
}

#[test]
fn drifting_odometry_is_judged_by_the_truth() {
    let perfect = simulate("--to charger --set sim.friction=0.3", &[])
        .ok()
        .json();
    assert_eq!(perfect["worst_pose_error"], 0.0);
    let poor = simulate(
        "--to charger --set sim.odometry=poor --set localization=off",
        &[],
    );
    assert!(poor.status == 1, "{poor:?}");
    assert!(
        poor.json()["worst_pose_error"].as_f64() > Some(0.15),
        "{poor:?}"
    );
}

#[test]
fn a_wrench_feels_the_walls_and_drift_raises_no_fault() {
    let settings = "--set sim.contacts=wrench --set sim.friction=0.3 --set sim.odometry=poor";
    let report = simulate(&format!("--mode wander --seconds 1200 {settings}"), &[])
        .ok()
        .json();
    assert!(report["bumps"].as_u64() > Some(100), "{report}");
    assert!(report["fault"].is_null(), "{report}");
}

#[test]
fn a_cabinet_that_the_map_lacks_is_gone_round_in_a_few_bumps() {
    let scratch = Scratch::new();
    let map = scratch.path("map.yaml");
    hover_nav("import test/cases/cabinet_absent.sdf -o {}", &[&map]).ok();
    let words = "simulate test/cases/cabinet.sdf --map {} --start 1,3,1 --to 11,3,1 --json";
    let report = hover_nav(words, &[&map]).ok().json();
    assert!(
        (1..=10).contains(&report["bumps"].as_u64().unwrap()),
        "{report}"
    );
}
