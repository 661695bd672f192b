//! `hover-nav drive`, as another program uses it.

use crate::{
    driver::{Driver, drive},
    program::Scratch,
};
use nalgebra::Vector3;
use serde_json::{Value, json};
use std::{fs, path::Path, process::Command};

const HOUSE: &str = "--map config/maps/house.yaml --set localization=off";
const PLACED: &str =
    "--map config/maps/house.yaml --set localization=off --set map_to_odom=0,0,0,0";

fn is_zero(answer: &Value) -> bool {
    answer["velocity"] == json!([0.0, 0.0, 0.0]) && answer["yaw_rate"] == 0.0
}

#[test]
fn on_a_map_it_flies_only_once_it_is_placed() {
    let mut robot = Driver::start(HOUSE);
    robot.yaw = 1.0;
    let unplaced = robot.tick(json!({"goal": "charger"}));
    assert!(is_zero(&unplaced));
    assert!(unplaced["pose"].is_null());
    assert!(unplaced["mode"] == "idle");
    assert_eq!(unplaced["refused"]["error"], "no_transform");
    // The odometry is 1 m off in x.
    let placed = robot.tick(json!({"set_pose": [1.5, 2.5, 1.2, 1.0], "goal": "charger"}));
    assert!((placed["pose"][0].as_f64().unwrap() - 1.5).abs() < 1e-9);
    assert_eq!(placed["mode"], "navigate");
    assert!(placed["route"].as_array().unwrap().len() > 5);
    assert_eq!(robot.ending(), json!({"reached": true}));
    assert!((robot.position - Vector3::new(12.4, 0.9, 3.8)).norm() < 0.15);
}

#[test]
fn a_goal_takes_options_and_each_one_ends_once() {
    let mut robot = Driver::start(PLACED);
    robot.tick(json!({"goal": {"place": [4, 2.5, 1.2], "yaw": 2}}));
    assert!(robot.ending()["reached"] == true);
    assert!((robot.yaw - 2.0).abs() < 0.06);
    robot.tick(json!({"goal": {"place": "charger", "timeout": 1}}));
    assert_eq!(robot.ending()["error"], "timeout");
    robot.tick(json!({"goal": "charger"}));
    let replaced = robot.tick(json!({"goal": "toolbox"}));
    assert_eq!(replaced["ended"]["error"], "preempted");
    assert_eq!(
        robot.tick(json!({"cancel": true}))["ended"]["error"],
        "canceled"
    );

    let closures = json!(["west_hatch", ["kitchen_w", "kitchen_e"]]);
    let closed = robot.tick(json!({"close": closures, "status": true}));
    assert_eq!(
        closed["status"]["closed"],
        json!(["pipe:west_hatch", "link kitchen_e - kitchen_w"])
    );
    let shut_in = json!({"place": "charger", "closed": ["hall_door"]});
    robot.tick(json!({"goal": shut_in}));
    assert_eq!(robot.ending()["error"], "no_route");
    robot.tick(json!({"reopen": closures, "goal": shut_in}));
    assert_eq!(robot.ending()["reached"], true);
}

#[test]
fn a_bad_line_gets_its_cause_and_zero_and_the_flight_goes_on() {
    let mut robot = Driver::start(PLACED);
    robot.tick(json!({"goal": "charger"}));
    robot.until(|answer| answer["velocity"][2].as_f64() > Some(0.1));
    let with = |fields| robot.line(fields).into_bytes();
    let lines = [
        (b"".to_vec(), "not a JSON object"),
        (b"[1, 2]".to_vec(), "not a JSON object"),
        (b"{\"mode\": \"\xff\"}".to_vec(), "unicode"),
        (b"{\"t\": 1".to_vec(), "EOF"),
        (b"{\"t\": 1}".to_vec(), "missing field `position`"),
        (b"{\"t\": NaN}".to_vec(), "t: expected"),
        (b"{".repeat(3 << 20), "over the limit"),
        (
            with(json!({"position": [1, 2]})),
            "position: invalid length",
        ),
        (with(json!({"position": [1e300, 0, 0]})), "not finite"),
        (
            with(json!({"orientation": [0, 0, 0, 0]})),
            "unit quaternion",
        ),
        (with(json!({"contact": []})), "unknown field `contact`"),
        (with(json!({"battery": 80})), "from 0 to 1"),
        (with(json!({"goal": [1, 2]})), "goal: expected a name"),
        (with(json!({"t": -1})), "t went back"),
    ];
    for (line, cause) in lines {
        let answer = robot.exchange(line);
        let message = answer["refused"]["message"].as_str().unwrap();
        assert!(is_zero(&answer), "{cause}: {answer}");
        assert!(message.contains(cause), "{cause}: {answer}");
    }
    for (order, error) in [
        (json!({"goal": "cellar"}), "unknown_place"),
        (
            json!({"goal": {"place": "hall", "timout": 1}}),
            "invalid_request",
        ),
        (json!({"mode": "wonder"}), "invalid_request"),
        (json!({"load_map": "absent.yaml"}), "file_error"),
    ] {
        let answer = robot.tick(order);
        assert!(answer["refused"]["error"] == error, "{answer}");
        assert!(!is_zero(&answer), "{answer}");
    }
    assert_eq!(robot.ending()["reached"], true);
}

#[test]
fn the_switches_and_the_force_reach_the_navigator() {
    let mut robot = Driver::start("--set mode=wander");
    let is_moving = |answer: &Value| {
        Vector3::from_fn(|axis, _| answer["velocity"][axis].as_f64().unwrap()).norm() > 0.45
    };
    robot.until(is_moving);
    assert_eq!(
        robot.tick(json!({"bump": true, "status": true}))["status"]["bumps"],
        1
    );
    let command = robot.until(is_moving)["velocity"].clone();
    let push = [0, 1, 2].map(|axis| -20.0 * command[axis].as_f64().unwrap());
    assert_eq!(
        robot.tick(json!({"force": push, "status": true}))["status"]["bumps"],
        2
    );
    robot.until(is_moving);
    let disabled = robot.tick(json!({"enable": 0}));
    assert!(is_zero(&disabled));
    assert!(
        disabled["fault"]["message"]
            .as_str()
            .unwrap()
            .contains("enable")
    );
}

#[test]
fn it_explores_in_the_frame_given_saves_and_repeats_itself_exactly() {
    let scratch = Scratch::new();
    let map = scratch.path("site.yaml");
    let mut robot = Driver::start("");
    robot.room = Vector3::new(4.0, 3.0, 2.5);
    robot.tick(json!({"set_pose": [102.5, 2.5, 1.2, 0], "mode": "explore"}));
    robot.until(|answer| answer["exploration_complete"] == true);
    let notes = scratch.file("notes.yaml", "keep: this");
    assert_eq!(
        robot.tick(json!({"save_map": notes}))["refused"]["error"],
        "forbidden_path"
    );
    assert!(
        robot
            .tick(json!({"save_map": map}))
            .get("refused")
            .is_none()
    );
    hover_nav::Map::load(&map).unwrap();
    robot.tick(json!({"load_map": map, "goal": [101, 1, 1]}));
    assert!(robot.ending()["reached"] == true);
    assert!((robot.position - Vector3::repeat(1.0)).norm() < 0.15);

    let lines = fs::File::open(scratch.file("lines", &robot.sent)).unwrap();
    let replay = drive("").stdin(lines).output().unwrap();
    assert!(replay.status.success());
    assert!(replay.stdout == robot.received.as_bytes());
}

#[test]
fn the_python_example_reaches_its_corner() {
    let programs = Path::new(env!("CARGO_BIN_EXE_hover-nav")).parent().unwrap();
    let path = format!("{}:{}", programs.display(), std::env::var("PATH").unwrap());
    let scratch = Scratch::new();
    let map = scratch.path("room.yaml");
    let run = Command::new("python3")
        .arg("examples/drive.py")
        .arg(&map)
        .env("PATH", path)
        .output()
        .unwrap();
    assert!(run.status.success(), "{run:?}");
    let out = String::from_utf8(run.stdout).unwrap();
    let reached: [f64; 3] = serde_json::from_str(out.split("Reached").nth(1).unwrap()).unwrap();
    assert!((Vector3::from(reached) - Vector3::new(3.0, 2.0, 1.8)).norm() < 0.15);
    assert_eq!(hover_nav::Map::load(map).unwrap().regions().len(), 1);
}
