//! A few of the localization benchmark's trials, held to its targets.

use crate::{
    buildings::Building,
    driver::Driver,
    program::{Scratch, hover_nav},
    touch_trials::{Flight, Sample, Site, random_goals, seconds, share},
};
use hover_nav::{ErrorCode, Map};
use serde_json::json;

const ORDINARY: &str = "sim.odometry=ordinary";

#[test]
fn goals_on_an_imported_map_are_reached_in_spite_of_drift() {
    let mut flights = [(); 4].map(|()| Vec::new());
    let mut samples = Vec::new();
    for seed in 0..4 {
        let house = Building::house(seed);
        let site = Site::of(&house);
        let settings = [
            "localization=off",
            "",
            ORDINARY,
            "sim.odometry=ordinary localization=off",
        ];
        let mut robots = settings.map(|settings| site.robot(true, seed, settings));
        for (robot, flights) in robots.iter_mut().zip(&mut flights) {
            flights.extend(robot.tour(&random_goals(&house, 20, seed)));
        }
        assert!(robots[1].worst_error() < 0.05, "house {seed}");
        samples.append(&mut robots[2].samples);
    }
    assert!(share(&samples, Sample::is_honest) >= 0.95);
    let [ideal, perfect, corrected, uncorrected] = &flights;
    let reached = |flights| share(flights, |flight: &Flight| flight.is_within(0.5));
    assert!(reached(perfect) == 1.0);
    assert!(seconds(perfect) < 1.1 * seconds(ideal));
    assert!(reached(corrected) >= 0.95);
    assert!(seconds(corrected) <= 1.3 * seconds(ideal));
    assert!(!corrected.iter().any(Flight::is_false_claim));
    assert!(reached(uncorrected) < 0.6);
}

#[test]
fn furniture_that_the_map_lacks_neither_moves_perfect_odometry_nor_gets_it_lost() {
    for seed in [6002, 6114] {
        let furnished = Building::furnished_house(seed);
        let site = Site::of(&Building::house(seed)).rebuilt_as(&furnished);
        let mut robot = site.robot(true, seed, "");
        let flights = robot.tour(&random_goals(&furnished, 20, seed));
        assert!(
            flights.iter().all(|flight| flight.is_within(0.5)),
            "house {seed}"
        );
        assert!(robot.worst_error() < 0.1, "house {seed}");
    }
}

#[test]
fn a_wrench_and_a_plain_bumper_correct_drift_too() {
    let house = Building::house(0);
    let site = Site::of(&house);
    for sensor in ["wrench", "bump"] {
        let mut robot = site.robot(true, 0, &format!("{ORDINARY} sim.contacts={sensor}"));
        let flights = robot.tour(&random_goals(&house, 20, 0));
        assert!(
            share(&flights, |flight| flight.is_within(0.5)) >= 0.9,
            "{sensor}"
        );
    }
}

#[test]
fn marks_made_while_exploring_are_found_again_and_after_a_restart() {
    let mut flights = Vec::new();
    for seed in [0, 3] {
        let house = Building::house(seed);
        let mut site = Site::of(&house);
        let mut robot = site.robot(false, seed, ORDINARY);
        let marks = robot.explore(&house, 2700.0, seed);
        assert!(
            robot.fitted_error() <= 0.35,
            "house {seed}: {}",
            robot.fitted_error()
        );
        assert!(marks.len() >= 3, "house {seed}: {}", robot.fitted_error());
        assert!(robot.honest_share() >= 0.95, "house {seed}");
        site.map = robot.saved_map();
        assert_eq!(Map::parse(&site.map).unwrap().to_yaml(), site.map);
        let mut restarted = site.robot(true, seed, ORDINARY);
        for (name, spot) in marks {
            flights.extend([&mut robot, &mut restarted].map(|robot| robot.go(name.as_str(), spot)));
        }
    }
    assert!(
        share(&flights, |flight| flight.is_within(0.5)) >= 0.9,
        "{flights:?}"
    );
}

#[test]
fn a_mark_that_was_made_on_an_unsure_pose_is_not_claimed_until_it_is_made_again() {
    let mut site = Site::of(&Building::house(0));
    let mut unsure = site.robot(true, 0, &format!("{ORDINARY} touch_on_purpose=false"));
    unsure.run_until(900.0, |robot| {
        robot.simulation.navigator.uncertainty() > Some(0.4)
    });
    unsure.simulation.navigator.mark("dock").unwrap();
    site.map = unsure.saved_map();
    assert!(site.map.contains("item_deviations:\n  dock: 0.4\n"));
    assert_eq!(Map::parse(&site.map).unwrap().to_yaml(), site.map);

    let mut robot = site.robot(true, 0, "");
    let flight = robot.go("dock", unsure.truth());
    assert_eq!(flight.error, Some(ErrorCode::UncertainPose));
    robot.simulation.navigator.mark("dock").unwrap();
    assert!(robot.go("dock", robot.truth()).is_within(0.2));
    let mended = robot.saved_map();
    assert!(!mended.contains("item_deviations"));
}

#[test]
fn a_pose_in_a_doubtful_frame_is_checked_by_touch_before_anything_is_claimed() {
    let miss_with = |line: &str| {
        let mut site = Site::of(&Building::house(0));
        site.map += line;
        let mut robot = site.robot(true, 0, "");
        let [x, y, z] = site.start;
        let navigator = &mut robot.simulation.navigator;
        let [.., yaw] = navigator.pose().unwrap();
        navigator.set_pose([x + 0.4, y - 0.3, z], yaw).unwrap();
        let flight = robot.go(site.start, site.start);
        assert_eq!(flight.error, None);
        flight.miss
    };
    assert!(miss_with("") > 0.3);
    assert!(miss_with("frame_deviation: {position: 0.4, yaw: 0.02}\n") < 0.2);
}

#[test]
fn an_unknown_pose_is_found_but_not_where_two_would_fit() {
    let found = (0..10).map(|seed| {
        Site::of(&Building::house(seed))
            .robot(true, seed, ORDINARY)
            .localize(720.0)
    });
    let errors: Vec<_> = found.flatten().map(|(_, error)| error).collect();
    assert!(errors.len() >= 9, "{errors:?}");
    assert!(errors.iter().all(|&error| error < 0.5), "{errors:?}");
    let tank = Site::of(&Building::round_tank(0));
    assert_eq!(tank.robot(true, 0, ORDINARY).localize(720.0), None);
}

#[test]
fn most_unknown_poses_are_found_among_furniture_that_the_map_lacks() {
    let search = |seed: u64| {
        let site = Site::of(&Building::house(seed)).rebuilt_as(&Building::furnished_house(seed));
        site.robot(true, seed, ORDINARY).localize(720.0)
    };
    let found = Vec::from_iter((0..8).filter_map(search));
    assert!(found.len() >= 6, "{found:?}");
    assert!(found.iter().all(|&(_, error)| error < 0.5), "{found:?}");
}

#[test]
fn round_a_tank_the_doubt_grows_until_goals_are_not_vouched_for() {
    let tank = Building::round_tank(0);
    let mut robot = Site::of(&tank).robot(true, 0, ORDINARY);
    let flights = robot.tour(&random_goals(&tank, 60, 0));
    assert!(
        flights
            .iter()
            .any(|flight| flight.error == Some(ErrorCode::UncertainPose))
    );
    assert!(!flights.iter().any(Flight::is_false_claim));
    assert!(robot.honest_share() >= 0.95);
}

#[test]
fn no_trip_is_made_to_the_walls_that_stand_outside_a_tank() {
    let tank = Building::round_tank(0);
    let site = Site::of(&tank);
    let goals = random_goals(&tank, 20, 0);
    let [ideal, drifting] = ["localization=off", ORDINARY]
        .map(|settings| seconds(&site.robot(true, 0, settings).tour(&goals)));
    assert!(drifting < 2.0 * ideal, "{drifting} s against {ideal} s");
}

#[test]
fn a_mark_in_an_explored_round_tank_is_not_claimed_falsely() {
    for seed in 0..3 {
        let tank = Building::round_tank(seed);
        let mut robot = Site::of(&tank).robot(false, seed, ORDINARY);
        let (name, spot) = robot.explore(&tank, 1800.0, seed).remove(0);
        assert!(!robot.go(name.as_str(), spot).is_false_claim(), "{seed}");
    }
}

#[test]
fn simulate_localizes_in_the_built_in_house() {
    let words = "simulate --mode localize --start 13,1,5 --set sim.odometry=ordinary --json";
    let report = hover_nav(words, &[]).ok().json();
    assert!(report["pose_error"].as_f64().unwrap() < 0.5);
    assert!(report["touches"].as_u64() > Some(5));
    hover_nav("simulate --mode localize --seconds 5", &[]).fails(1, "not found within 5 s");
    hover_nav("simulate --mode localize --map config/maps/house.yaml", &[]).fails(2, "no surfaces");
}

#[test]
fn drive_marks_places_and_gives_its_uncertainty() {
    let mut robot = Driver::start("--map config/maps/house_with_surfaces.yaml");
    let unplaced = robot.tick(json!({"mark": "dock"}));
    assert!(unplaced["uncertainty"].is_null());
    assert!(unplaced["refused"]["error"] == "no_transform");
    let placed =
        robot.tick(json!({"set_pose": [2.0, 2.0, 1.0, 0], "mark": "charger", "goal": "hall_e"}));
    assert!(placed["uncertainty"].as_f64().unwrap() < 0.1);
    assert!(placed.get("refused").is_none());
    robot.ending();
    for name in ["", "hall", "hall_door", "a\nb"] {
        assert_eq!(
            robot.tick(json!({"mark": name}))["refused"]["error"],
            "invalid_request"
        );
    }
    let scratch = Scratch::new();
    robot.tick(json!({"goal": "charger", "save_map": scratch.path("marked.yaml")}));
    assert_eq!(robot.ending(), json!({"reached": true}));
    assert!((robot.position - nalgebra::Vector3::new(2.5, 2.5, 1.2)).norm() < 0.15);
    let plan = hover_nav(
        "plan {} --from 2,2,1 --to charger --json",
        &[&scratch.path("marked.yaml")],
    );
    assert_eq!(plan.ok().json()["routes"][0]["length"], 0.0);
}
