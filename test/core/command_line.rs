//! `check`, `plan` and `simulate` as a user runs them.

use crate::program::{Scratch, hover_nav, shared};
use serde_json::{Value, json};

#[test]
fn plan_prints_a_route_or_a_typed_error_with_its_exit_status() {
    let plan = |words: &str| hover_nav(&format!("plan config/maps/house.yaml --json {words}"), &[]);
    let answer = plan("--from 4,2.5,1 --to kitchen").ok().json();
    assert_eq!(
        answer["routes"][0]["nodes"],
        json!(["hall_e", "hall_door", "kitchen_w"])
    );
    assert!((answer["routes"][0]["cost"].as_f64().unwrap() - 1.8).abs() < 1e-9);
    assert!(answer["planning_time"].as_f64().unwrap() > 0.0);
    let detour =
        plan("--from -1,1,1 --to charger --closed west_hatch --closed-link kitchen_w kitchen_e --alternatives 3")
            .ok()
            .json();
    assert!(detour["routes"].as_array().unwrap().len() == 1);
    assert!(detour.to_string().contains("kitchen_n"));
    let failures = [
        ("--to attic --radius 0.8", 1, "no_route"),
        ("--to 99,0,0", 1, "too_far"),
        ("--to cellar", 2, "unknown_place"),
        ("--to 1,2", 2, "invalid_request"),
        ("--to nan,0,0", 2, "invalid_request"),
        ("--to attic --alternatives 101", 2, "invalid_request"),
        ("--to attic --method fast", 2, "invalid_request"),
        ("--to attic --prefer charger", 2, "invalid_request"),
        ("--to attic --radius -1", 2, "invalid_request"),
    ];
    for (words, status, error) in failures {
        assert_eq!(
            plan(&format!("--from hall {words}"))
                .fails(status, "error: ")
                .json()["error"],
            error
        );
    }
    hover_nav("plan absent.yaml --from a --to b", &[]).fails(2, "absent.yaml: cannot be read");
}

#[test]
fn each_query_gets_one_line_whatever_is_wrong_with_it() {
    let scratch = Scratch::new();
    let lines = "\u{feff}# from to\r\nhall\tcharger\r\n\r\n\"hall_e\"  'kitchen_w' # note\r\n2.5, 2.5, 1.2 [4, 2.5, 1]\r\nhall\r\nhall \"open\r\nhall cellar";
    let run = hover_nav(
        "plan config/maps/house.yaml --json --queries {}",
        &[&scratch.file("queries.txt", lines)],
    )
    .ok();
    let answers: Vec<Value> = run
        .out
        .lines()
        .map(|line| serde_json::from_str(line).unwrap())
        .collect();
    let ends = answers.iter().map(|answer| {
        answer["routes"][0]["nodes"]
            .as_array()
            .map_or(&answer["error"], |nodes| nodes.last().unwrap())
    });
    assert_eq!(
        ends.collect::<Vec<_>>(),
        [
            "attic_dock",
            "kitchen_w",
            "hall_e",
            "invalid_request",
            "invalid_request",
            "unknown_place"
        ]
    );
    assert!(
        answers[3]["message"]
            .as_str()
            .unwrap()
            .contains("queries.txt:6: ")
    );
}

#[test]
fn check_prints_the_region_table_and_lists_errors() {
    let table = hover_nav("check config/maps/srp_example.yaml --table", &[])
        .ok()
        .out;
    assert_eq!(
        table
            .lines()
            .nth(5)
            .unwrap()
            .split_whitespace()
            .collect::<Vec<_>>(),
        [
            "4", ".", ".", "L3-4", ".", ".", "L6-4", "L7-4", "L8-4", "L9-4"
        ]
    );
    let report = hover_nav("check config/maps/mine.yaml --table --json", &[])
        .ok()
        .json();
    assert!(
        report["table"]
            .as_array()
            .unwrap()
            .contains(&json!({"from": "sump", "to": "east_drift", "pipes": ["current", "siphon"]}))
    );
    assert!(
        report["table"]
            .as_array()
            .unwrap()
            .contains(&json!({"from": "east_drift", "to": "sump", "pipes": ["siphon"]}))
    );
    let scratch = Scratch::new();
    let bad = scratch.file(
        "bad.yaml",
        "version: 1\nregions:\n- nmae: a\n- name: b\n  nodes: {c: [1]}",
    );
    assert_eq!(
        hover_nav("check {} --json", &[&bad])
            .fails(2, "bad.yaml:3: unknown key 'nmae'")
            .json()["errors"][1]["line"],
        5
    );
}

#[test]
fn simulate_alone_wanders_and_then_flies_to_the_charger() {
    let report = hover_nav("simulate --json", &[]).ok().json();
    assert!(report["reached"] == true, "{report}");
    assert!(report["bumps"].as_u64().unwrap() > 5, "{report}");
}

#[test]
fn a_seed_gives_one_trace_of_ten_rows_a_second() {
    let scratch = Scratch::new();
    let trace = |seed: u32| {
        hover_nav(
            &format!(
                "simulate --seconds 60 --seed {seed} --set rate=5 --set sim.noise=0.01 --trace {{}}"
            ),
            &[&scratch.path("t.csv")],
        )
        .ok();
        std::fs::read_to_string(scratch.path("t.csv")).unwrap()
    };
    assert!(trace(1).starts_with("t,x,y,z"));
    assert!(trace(1).lines().count() > 600);
    assert!(trace(1) == trace(1));
    assert!(trace(1) != trace(2));
}

#[test]
fn simulate_refuses_what_it_cannot_do_and_says_why() {
    let refusals = [
        (
            "--set max_sped=1",
            2,
            "unknown parameter 'max_sped'; did you mean 'max_speed'?",
        ),
        (
            "--set wander.floor=0.5",
            2,
            "parameter 'wander.floor': 0.5 is outside",
        ),
        ("--set max_speed=0,5", 2, "decimal comma"),
        ("--set keep_in=0,0,0,1", 2, "six numbers"),
        ("--start 5.1,0.5,1", 2, "inside a solid"),
        ("--seconds nan", 2, "--seconds"),
        ("--mode navigate", 2, "needs --to"),
        ("--to cellar", 2, "cellar"),
        ("--to charger --seconds 3", 1, "not reached within 3 s"),
        ("config/worlds/house.sdf --to charger", 2, "needs --map"),
        ("config/maps/house.yaml", 2, "already a hover_nav map"),
    ];
    for (words, status, cause) in refusals {
        hover_nav(&format!("simulate {words}"), &[]).fails(status, cause);
    }
}

#[test]
fn a_parameter_file_may_take_any_of_the_usual_forms() {
    let scratch = Scratch::new();
    let run = |text: &str| {
        hover_nav(
            "simulate --seconds 40 --json --params {}",
            &[&scratch.file("p.yaml", text)],
        )
    };
    let wanted = hover_nav(
        "simulate --seconds 40 --json --set max_speed=1 --set wander.skip_blocked=false",
        &[],
    )
    .ok()
    .out;
    let forms = [
        "max_speed: 1\nwander.skip_blocked: no",
        "\u{feff}---\r\n/**:\r\n  ros__parameters:\r\n    max_speed: \"1.0\"\r\n    wander: {skip_blocked: False}\r\n    keep_in: []\r\n",
        "other: {ros__parameters: {colour: red}}\nrobot:\n  hover_nav: {ros__parameters: {<<: {max_speed: 1e0}, wander: {skip_blocked: off}}}",
    ];
    for form in forms.iter() {
        assert_eq!(run(form).ok().out, wanted);
    }
    run("seed: 1\nwander:\n  stpe: 0.1").fails(
        2,
        "p.yaml:3: unknown parameter 'wander.stpe'; did you mean 'wander.step'?",
    );
    run("wander:\n  # step: 0.1").fails(2, "p.yaml:1: 'wander' is a group; give it a parameter");
    run("seed: 1\nseed: 2").fails(2, "p.yaml:2: parameter 'seed' is repeated");
    run("hovernav: {ros__parameters: {seed: 1}}").fails(2, "no ros__parameters here are for");
    run("hover_nav: {ros_parameters: {seed: 1}}").fails(2, "did you mean 'ros__parameters'?");
    for shipped in std::fs::read_dir("config/params").unwrap() {
        hover_nav(
            "simulate --seconds 1 --params {}",
            &[&shipped.unwrap().path()],
        )
        .ok();
    }
}

#[test]
#[ignore = "needs ../shared/data"]
fn someone_elses_world_is_flown_without_leaving_its_walls() {
    let maze = shared("worlds/raise_maze.sdf");
    let report = hover_nav(
        "simulate {} --seconds 900 --json --set missing_axes=vertical",
        &[&maze],
    )
    .ok()
    .json();
    let at = |axis: usize| report["position"][axis].as_f64().unwrap();
    assert!(at(0).abs() < 5.3, "{report}");
    assert!(at(1).abs() < 5.3, "{report}");
    assert!(report["bumps"].as_u64().unwrap() > 20, "{report}");
}
