//! The mode `calibrate`, on simulated bodies whose figures are known.

use crate::{
    driver::Driver,
    program::{Scratch, hover_nav},
};
use serde_json::{Value, json};

fn calibration(settings: &str) -> Value {
    let run = hover_nav(&format!("simulate --mode calibrate --json {settings}"), &[]);
    run.ok().json()["calibration"].clone()
}

#[track_caller]
fn assert_near(found: &Value, truth: f64, tolerance: f64) {
    assert!(
        (found.as_f64().unwrap() - truth).abs() <= tolerance,
        "{found}, not {truth}"
    );
}

#[test]
fn it_finds_the_lag_and_the_limits_of_the_body() {
    assert_near(&calibration("")["response_time"], 0.0, 0.06);
    let blimp = calibration("--params config/params/blimp.yaml --set sim.lag=3");
    assert_near(&blimp["response_time"], 3.0, 0.2);
    assert_eq!(
        (&blimp["max_acceleration"], &blimp["missing_axes"]),
        (&json!(0.5), &json!(["sideways"]))
    );
    let sinking = calibration(
        "--set sim.lag=0.5 --set sim.delay=0.1 --set sim.noise=0.02 --set sim.drift=0,0.05,-0.15",
    );
    assert_near(&sinking["response_time"], 0.6, 0.12);
    assert_near(&sinking["max_trim"], 1.5 * 0.15, 0.03);
    assert_near(
        &calibration("--set sim.acceleration=0.3")["max_acceleration"],
        0.3,
        0.05,
    );
}

#[test]
fn what_it_prints_is_a_parameter_file() {
    let log = hover_nav("simulate --mode calibrate --set sim.lag=2", &[])
        .ok()
        .err;
    let line = &log[log.find('{').unwrap()..=log.find('}').unwrap()];
    let scratch = Scratch::new();
    let flight = "simulate --to charger --set sim.lag=2 --params {} --json";
    assert_eq!(
        hover_nav(flight, &[&scratch.file("p.yaml", line)])
            .ok()
            .json()["bumps"],
        0
    );
}

#[test]
fn it_says_what_it_has_found_of_the_touch_sensor() {
    for (setting, verdict) in [
        ("sim.contacts=points", "right"),
        ("sim.contacts=imu", "right"),
        ("sim.contacts=wrench", "right"),
        ("sim.contacts=bump", "felt"),
        ("sim.contacts=none", "silent"),
        ("touch_on_purpose=false", "untested"),
    ] {
        assert_eq!(
            calibration(&format!("--set {setting}"))["touch"],
            verdict,
            "{setting}"
        );
    }
}

#[test]
fn it_fails_for_a_sensor_whose_y_is_to_the_right() {
    let mut robot = Driver::start("");
    robot.position.y = robot.room.y - 1.2;
    let mut answer = robot.tick(json!({"mode": "calibrate"}));
    let mut notices = String::new();
    while answer["mode"] == "calibrate" {
        let mirrored = robot.contacts.iter().map(|&[x, y, z]| [x, -y, z]);
        answer = robot.tick(json!({"contacts": Vec::from_iter(mirrored)}));
        notices += &answer.to_string();
    }
    assert!(
        notices.contains("flying left, the robot was stopped from"),
        "{answer}"
    );
    assert!(notices.contains("these parameters suit the vehicle"));
}

#[test]
fn it_refuses_to_measure_against_a_wall() {
    hover_nav("simulate --mode calibrate --start 4.6,0.6,1.2", &[]).fails(1, "touched something");
}

#[test]
fn a_pilots_turn_is_not_taken_for_the_vehicles_answer() {
    let mut robot = Driver::start("--set touch_on_purpose=false");
    let mut answer = robot.tick(json!({"mode": "calibrate", "enable": true}));
    while robot.yaw < 2.0 {
        assert_eq!(answer["mode"], "calibrate");
        answer = robot.tick(json!({"enable": true}));
    }
    for _ in 0..20 {
        robot.yaw -= 0.05;
        robot.tick(json!({"enable": false}));
    }
    while answer["mode"] == "calibrate" {
        answer = robot.tick(json!({"enable": true}));
    }
    let status = &robot.tick(json!({"enable": true, "status": true}))["status"];
    assert_eq!(status["calibration"]["max_yaw_rate"], 1.0);
}
