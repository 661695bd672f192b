//! Recording a flight, replaying it, and what its page says of its end.

use crate::{
    driver::Driver,
    mission_trials::house_without,
    program::{Scratch, hover_nav},
};
use serde_json::{Value, json};
use std::{fs, path::Path, thread, time::Duration};

/// What the page of a recording is given to draw.
fn drawn(recording: &Path) -> Value {
    let page = recording.with_extension("html");
    hover_nav("view {} -o {}", &[recording, &page]).ok();
    data_of(&page)
}

fn data_of(page: &Path) -> Value {
    let text = fs::read_to_string(page).unwrap();
    let (_, data) = text
        .split_once(r#"<script id="data" type="application/json">"#)
        .unwrap();
    serde_json::from_str(data.split_once("</script>").unwrap().0).unwrap()
}

fn title(data: &Value) -> &str {
    data["title"].as_str().unwrap()
}

fn ticks_replayed(recording: &Path) -> usize {
    let said = hover_nav("replay {}", &[recording]).ok().out;
    said.split_whitespace().nth(1).unwrap().parse().unwrap()
}

#[test]
fn every_kind_of_simulated_flight_replays_exactly() {
    let scratch = Scratch::new();
    let recording = scratch.path("flight.mcap");
    for flight in [
        "--mode wander --set sim.contacts=bump --set sim.noise=0.02 --set keep_out=3,3,0,4,4,1",
        "--mode explore --set sim.odometry=ordinary --set sim.battery_time=200 --params config/params/blimp.yaml",
        "--mode localize --set sim.odometry=good --set sim.contacts=wrench",
        "--mission config/missions/patrol.yaml --set sim.battery_time=150",
    ] {
        let run = hover_nav(
            &format!("simulate {flight} --seconds 200 --json --record {{}}"),
            &[&recording],
        );
        let seconds = run.json()["seconds"].as_f64().unwrap();
        assert!(seconds > 30.0, "{flight}");
        assert!(
            ticks_replayed(&recording).abs_diff((seconds * 20.0) as usize) <= 2,
            "{flight}"
        );
    }
}

#[test]
fn another_setting_is_found_where_it_first_matters() {
    let scratch = Scratch::new();
    let recording = scratch.path("flight.mcap");
    hover_nav("simulate --to charger --record {}", &[&recording]).ok();
    hover_nav("replay {} --set wander.step=0.2", &[&recording]).ok();
    let slower =
        hover_nav("replay {} --set max_speed=0.3", &[&recording]).fails(1, "first differ after 0.");
    assert!(slower.out.contains("recorded: velocity"), "{slower:?}");
    hover_nav("replay {} --set max_sped=0.3", &[&recording]).fails(2, "max_speed");
}

#[test]
fn drives_orders_replay_without_their_files_and_write_none() {
    let scratch = Scratch::new();
    let [recording, saved] = ["flight.mcap", "saved.yaml"].map(|name| scratch.path(name));
    let mut robot = Driver::start(&format!(
        "--set mode=explore --record {}",
        recording.display()
    ));
    robot.room = [6.0, 4.0, 2.5].into();
    let orders = [
        json!({"mark": "charger", "battery": 0.9}),
        json!({"save_map": saved, "set": {"max_speed": 0.4}}),
        json!({"load_map": saved}),
        json!({"goal": "nowhere", "battery": -1}),
        json!({"goal": {"place": "charger", "yaw": 1.0, "closed": []}}),
        json!({"mission": {"steps": [{"go": [2, 2, 1]}]}, "enable": true}),
    ];
    let count = orders.len();
    for order in orders {
        robot.tick(order);
        for _ in 0..599 {
            robot.tick(json!({}));
        }
    }
    drop(robot);
    fs::remove_file(&saved).unwrap();
    assert_eq!(ticks_replayed(&recording), 600 * count);
    assert!(!saved.exists());
    assert!(
        drawn(&recording)["timeline"]["events"]
            .to_string()
            .contains("refused: no node")
    );
}

#[test]
fn a_killed_flight_opens_and_says_that_it_breaks_off() {
    let scratch = Scratch::new();
    let recording = scratch.path("flight.mcap");
    let mut robot = Driver::start(&format!(
        "--set mode=wander --record {}",
        recording.display()
    ));
    for _ in 0..300 {
        robot.tick(json!({}));
    }
    // With no more lines, and no end of the input, all of it must still reach the file.
    let is_written = || {
        hover_nav("replay {}", &[&recording])
            .out
            .contains("all 300 ")
    };
    assert!((0..300).any(|_| is_written() || {
        thread::sleep(Duration::from_millis(100));
        false
    }));
    robot.kill();
    assert_eq!(ticks_replayed(&recording), 300);
    assert!(title(&drawn(&recording)).contains("breaks off at 15 s"));
}

#[test]
fn a_file_that_is_cut_short_or_damaged_is_read_as_far_as_it_goes() {
    let scratch = Scratch::new();
    let recording = scratch.path("flight.mcap");
    hover_nav(
        "simulate --mode wander --seconds 120 --record {}",
        &[&recording],
    )
    .ok();
    let whole = fs::read(&recording).unwrap();
    let mut last = 0;
    for quarters in 1..4 {
        let length = whole.len() * quarters / 4;
        let cut = scratch.file("cut.mcap", &whole[..length]);
        let ticks = ticks_replayed(&cut);
        assert!((last + 1..2400).contains(&ticks), "{quarters}: {ticks}");
        assert!(title(&drawn(&cut)).contains("breaks off"));
        let zeroed = [&whole[..length], &vec![0; whole.len() - length]].concat();
        assert_eq!(ticks_replayed(&scratch.file("zeroed.mcap", zeroed)), ticks);
        last = ticks;
    }
}

#[test]
fn other_files_are_neither_read_nor_replaced() {
    let scratch = Scratch::new();
    let page = scratch.path("page.html");
    for contents in [&b""[..], b"version: 1", b"\x89MCAP0\r\n\x01"] {
        let other = scratch.file("other.mcap", contents);
        hover_nav("replay {}", &[&other]).fails(2, "not a recording");
        hover_nav("view {} -o {}", &[&other, &page]).fails(2, "not a recording");
    }
    let notes = scratch.file("notes.txt", "keep this");
    hover_nav("simulate --seconds 1 --record {}", &[&notes]).fails(2, "not a recording");
    hover_nav("drive --record {}", &[&notes]).fails(2, "not a recording");
    assert_eq!(fs::read_to_string(notes).unwrap(), "keep this");
}

#[test]
fn no_refused_flight_and_no_page_replaces_a_recording() {
    let scratch = Scratch::new();
    let recording = scratch.path("flight.mcap");
    hover_nav("simulate --seconds 5 --record {}", &[&recording]).ok();
    let before = fs::read(&recording).unwrap();
    hover_nav("simulate --to nowhere --record {}", &[&recording]).fails(2, "nowhere");
    hover_nav("simulate --seconds 1 --plot {}", &[&recording]).fails(2, "not replaced");
    hover_nav("view config/maps/house.yaml -o {}", &[&recording]).fails(2, "not replaced");
    assert_eq!(fs::read(&recording).unwrap(), before);
    let map = scratch.file("map.yaml", "{version: 1, regions: []}");
    hover_nav("view {} -o {}", &[&recording, &map]).fails(2, "not replaced");
}

#[test]
fn the_page_tells_of_refusals_cancellations_and_skipped_steps() {
    let skipping = json!({"steps": [{"go": "kitchen_n", "on_failure": "skip"}]});
    for (order, ending) in [
        (json!({"goal": "nowhere"}), "refused: no node"),
        (json!({"battery": 87}), "the last order or line was refused"),
        (json!({"cancel": true}), "the goal was stopped"),
        (
            json!({"close": ["kitchen_n"], "mission": skipping}),
            "1 of its steps failed",
        ),
    ] {
        let scratch = Scratch::new();
        let recording = scratch.path("flight.mcap");
        let mut robot = Driver::start(&format!(
            "--map config/maps/house.yaml --record {}",
            recording.display()
        ));
        robot.tick(json!({"set_pose": [2.5, 2.5, 1.2, 0], "goal": "charger"}));
        robot.tick(order);
        for _ in 0..20 {
            robot.tick(json!({}));
        }
        drop(robot);
        let data = drawn(&recording);
        assert!(title(&data).contains(ending), "{}", title(&data));
    }
}

#[test]
fn a_later_format_is_named() {
    let scratch = Scratch::new();
    let mut bytes = fs::read("test/released/flight.mcap").unwrap();
    let format = br#""format":1"#;
    let at = bytes
        .windows(format.len())
        .position(|found| found == format)
        .unwrap();
    bytes[at + format.len() - 1] = b'9';
    hover_nav("replay {}", &[&scratch.file("later.mcap", bytes)])
        .fails(2, "unknown recording format 9");
}

#[test]
fn a_full_disk_stops_the_recording_and_not_the_flight() {
    let run = hover_nav("simulate --to charger --json --record /dev/full", &[]).ok();
    assert_eq!(run.json()["reached"], true);
    assert!(run.err.contains("No space left"), "{run:?}");
}

#[test]
fn the_page_opens_with_how_the_flight_ended() {
    let scratch = Scratch::new();
    let [recording, page] = ["flight.mcap", "plot.html"].map(|name| scratch.path(name));
    let shut = house_without("landing_door", &scratch);
    let round_a_door = format!(
        "{} --map config/maps/house.yaml --start 2.5,2.5,1.2 --to charger",
        shut.display()
    );
    for (flight, has_failed, ending) in [
        (round_a_door.as_str(), false, "the goal was reached"),
        (
            "--mode wander --seconds 20",
            false,
            "After 20 s, the flight ended in the mode wander",
        ),
        ("--to charger --seconds 5", true, "not reached within 5 s"),
        (
            "--to charger --map config/maps/house.yaml --set sim.odometry=ordinary",
            true,
            "standard deviation",
        ),
        (
            "--mode hover --seconds 900 --set sim.battery_time=300 --set sim.full_charge=0",
            true,
            "the battery ran flat",
        ),
    ] {
        hover_nav(
            &format!("simulate {flight} --record {{}} --plot {{}}"),
            &[&recording, &page],
        );
        let data = drawn(&recording);
        assert!(title(&data).contains(ending), "{}", title(&data));
        assert_eq!(data["hasFailed"], has_failed, "{flight}");
        let plotted = data_of(&page);
        assert_eq!(title(&plotted), title(&data));
        assert_eq!(plotted["timeline"], data["timeline"]);
        assert!(plotted["lines"]["true track"].is_array());
    }
}
