//! Mission files, patrols, and the battery.

use crate::{
    buildings::median,
    driver::Driver,
    mission_trials::{house_without, patrol},
    program::{Run, Scratch, hover_nav},
};
use serde_json::{Value, json};

fn simulate(mission: &str, words: &str) -> Run {
    let scratch = Scratch::new();
    hover_nav(
        &format!("simulate --json --mission {{}} {words}"),
        &[&scratch.file("mission.yaml", mission)],
    )
}

fn column(list: &Value, key: &str) -> Value {
    list.as_array()
        .unwrap()
        .iter()
        .map(|entry| entry[key].clone())
        .collect()
}

#[test]
fn each_fault_of_a_mission_gets_its_line_before_the_robot_moves() {
    let faults = [
        (
            "steps:\n- go: hall\n- go: kitchn",
            ":3: no node or pipe or region or item is named 'kitchn'; did you mean 'kitchen'",
        ),
        ("steps:\n- goo: hall", ":2: unknown key 'goo'"),
        (
            "steps:\n- go: hall\n  visit: [attic]",
            ":2: a step has only one",
        ),
        ("steps:\n- go: [1,5, 2, 3]", ":2: go has 4 coordinates"),
        ("steps:\n- go: 12,2,4", "a position is written [x, y, z]"),
        ("steps:\n- go: [hall, attic]", "'visit' takes a list"),
        (
            "steps:\n- go: hall\n  yaw: 90",
            ":3: yaw: 90 is more than a whole turn",
        ),
        ("steps:\n- go: hall\n  wait: -1", ":3: wait: -1 is below 0"),
        (
            "steps:\n- go: hall\n  spacing: 1",
            ":3: 'spacing' does not apply",
        ),
        (
            "steps:\n- go: hall\n  on_failure: skp",
            "did you mean 'skip'",
        ),
        ("steps:\n- inspect: charger", "that is an item"),
        ("steps:\n- visit: []", "1 to 200 places"),
        ("repeat: 0\nsteps: [{go: hall}]", ":1: repeat"),
        ("home: dock\nsteps: [{go: hall}]", ":1: home: no node"),
        ("steps: []", "no steps"),
    ];
    for (mission, words) in faults {
        let run = simulate(mission, "").fails(2, words);
        assert!(run.json().get("distance").is_none(), "{mission}");
    }
    simulate("steps: [{go: hall}, {go: [90, 0, 0]}]", "").fails(1, "not within 3 m");
    simulate("steps: [{inspect: hall}]", "--map config/maps/house.yaml").fails(2, "no surfaces");
    hover_nav(
        "check config/maps/house.yaml --mission config/missions/mine.yaml",
        &[],
    )
    .fails(2, "mine.yaml:4");
}

#[test]
fn the_schema_has_exactly_the_keys_that_are_read() {
    let schema = hover_nav("schema mission", &[]).ok().json();
    for (part, mission) in [
        (&schema, "{zzzzzzzz: 1}"),
        (&schema["definitions"]["step"], "steps: [{zzzzzzzz: 1}]"),
    ] {
        let keys: Vec<_> = part["properties"]
            .as_object()
            .unwrap()
            .keys()
            .map(String::as_str)
            .collect();
        simulate(mission, "").fails(2, &format!("the keys are {}\n", keys.join(", ")));
    }
}

#[test]
fn steps_are_flown_in_turn_with_their_order_their_waits_and_their_yaw() {
    let mission = "{repeat: 2, steps: [{go: hall_s, wait: 20}, {visit: [toolbox, hall_e, kitchen_n]}, {wait: 7}]}";
    let report = simulate(mission, "").ok().json();
    let steps = &report["mission"]["steps"];
    assert_eq!(
        column(steps, "kind"),
        json!(["go", "visit", "wait", "go", "visit", "wait"])
    );
    assert_eq!(
        column(&steps[1]["places"], "place"),
        json!(["hall_e", "kitchen_n", "toolbox"])
    );
    let seconds = |step: usize| steps[step]["seconds"].as_f64().unwrap();
    assert!((20.0..30.0).contains(&seconds(0)));
    assert!((seconds(2) - 7.0).abs() < 0.2);
    assert!(steps[1]["places"][2]["miss"].as_f64().unwrap() < 0.15);
}

#[test]
fn a_step_that_fails_ends_the_mission_unless_it_may_be_skipped() {
    let scratch = Scratch::new();
    let world = house_without("hall_door", &scratch);
    let words = format!(
        "{} --map config/maps/house.yaml --start 2.5,2.5,1.2 --set keep_out=0,0,3,16,5,7",
        world.display()
    );
    let mission = |rule: &str| {
        format!("steps: [{{visit: [toolbox, hall_s], on_failure: {rule}}}, {{go: hall_e}}]")
    };
    let stopped = simulate(&mission("stop"), &words)
        .fails(1, "hall_door")
        .json();
    assert_eq!(
        column(&stopped["mission"]["steps"], "reached"),
        json!([false])
    );
    let skipped = simulate(&mission("skip"), &words).ok().json();
    assert_eq!(
        column(&skipped["mission"]["steps"], "reached"),
        json!([false, true])
    );
    simulate(
        "{repeat: forever, steps: [{go: toolbox, on_failure: skip}]}",
        &words,
    )
    .fails(1, "no route");
}

#[test]
fn patrols_come_home_in_time_past_a_shut_door_and_go_on() {
    let patrols: Vec<_> = (0..12).map(|seed| patrol(seed, "")).collect();
    assert!(
        patrols
            .iter()
            .all(|patrol| patrol.is_done && patrol.least_charge > 0.0),
        "{patrols:?}"
    );
    let recharges: Vec<_> = patrols
        .iter()
        .flat_map(|patrol| patrol.recharges.clone())
        .collect();
    assert!(recharges.len() >= 12);
    assert!(median(recharges) < 0.3);
}

#[test]
fn a_place_that_one_charge_cannot_reach_is_given_up() {
    let mission = "{home: charger, steps: [{go: hall_s}]}";
    let run = simulate(mission, "--start 11.4,0.9,3.8 --set sim.battery_time=70")
        .fails(1, "too far from home");
    assert_eq!(run.json()["error"], "low_battery");
    assert!(run.json()["battery"]["least"].as_f64().unwrap() > 0.0);
}

#[test]
fn exploring_goes_home_to_charge_and_then_finishes() {
    let words = "simulate config/worlds/house.sdf --start 2,2,1 --mode explore --seconds 7200 --set sim.battery_time=600 --set sim.charging_time=60 --json";
    let run = hover_nav(words, &[]).ok();
    assert!(run.err.matches("charged to").count() >= 4, "{}", run.err);
    assert!(run.json()["complete"] == true);
    assert!(run.json()["cells_visited"].as_u64().unwrap() > 450);
}

#[test]
fn drive_runs_pauses_and_cancels_a_mission() {
    let mut robot = Driver::start("--map config/maps/house.yaml --set localization=off");
    let refused = robot
        .tick(json!({"set_pose": [2.5, 2.5, 1.2, 0], "mission": {"steps": [{"go": "celar"}]}}));
    assert_eq!(refused["refused"]["error"], "unknown_place");
    let mission = json!({"home": "hall_s", "steps": [{"go": "kitchen_n", "yaw": 1.0}]});
    assert_eq!(
        robot.tick(json!({"mission": mission, "pause": true}))["mode"],
        "mission"
    );
    let state = |answer: Value| answer["status"]["mission"]["state"].clone();
    for _ in 0..100 {
        assert_eq!(state(robot.tick(json!({"status": true}))), "paused");
    }
    assert!((robot.position.x - 2.5).abs() < 0.01);
    robot.tick(json!({"pause": false, "battery": 0.08}));
    while state(robot.tick(json!({"status": true, "battery": 0.08}))) != "charging" {
        assert!(robot.time < 60.0);
    }
    assert!((robot.position.y - 1.0).abs() < 0.15);
    robot.tick(json!({"battery": 1.0}));
    let last = robot.until(|answer| answer.get("ended").is_some());
    assert_eq!(last["ended"], json!({"reached": true}));
    assert_eq!(last["report"]["recharges"], json!([0.08]));
    assert!(last["step"]["reached"] == true);
    assert!((robot.yaw - 1.0).abs() < 0.06);

    robot.tick(json!({"mission": {"repeat": "forever", "steps": [{"go": "hall"}]}}));
    assert_eq!(
        robot.tick(json!({"cancel": true}))["ended"]["error"],
        "canceled"
    );
}
