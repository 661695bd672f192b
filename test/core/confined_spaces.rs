//! Manholes, stiffeners, round tanks and culverts, on odometry that drifts. `test/bench/confined.rs` flies the long campaigns.

use crate::{
    buildings::Building,
    confined::{QUAD, ROV, Space, Survey},
    program::{Run, Scratch, hover_nav},
    touch_trials::{Flight, Site, share},
};
use hover_nav::{ErrorCode, Map, Mode};
use serde_json::Value;
use std::{
    fs,
    path::{Path, PathBuf},
};

const DRIFTING: &str = "sim.odometry=ordinary navigate.goal_tolerance=0.25";

/// One of the shipped worlds, with its map.
struct Tank {
    world: PathBuf,
    map: PathBuf,
    scratch: Scratch,
}

impl Tank {
    fn imported(name: &str) -> Tank {
        let scratch = Scratch::new();
        let world = PathBuf::from(format!("config/worlds/{name}.sdf"));
        let map = scratch.path("map.yaml");
        hover_nav("import {} --radius 0.22 -o {}", &[&world, &map]).ok();
        Tank {
            world,
            map,
            scratch,
        }
    }

    /// A plate over the last manhole, which the map lacks.
    fn plugged(mut self) -> Tank {
        let plug = "<collision name='plug'><pose>12.8 1.9 1 0 0 0</pose>\
            <geometry><box><size>0.02 0.6 0.8</size></box></geometry></collision></link>";
        let text = fs::read_to_string(&self.world).unwrap();
        self.world = self
            .scratch
            .file("plugged.sdf", text.replace("</link>", plug));
        self
    }

    fn simulate(&self, words: &str, settings: &str) -> Run {
        let sets = settings
            .split_whitespace()
            .map(|pair| format!("--set {pair}"));
        let sets = Vec::from_iter(sets).join(" ");
        let command = format!(
            "simulate {{}} --start 1.6,1.5,1.3 --json {words} {sets} --set sim.friction=0.3"
        );
        hover_nav(&command, &[&self.world])
    }

    fn fly(&self, words: &str, settings: &str) -> Run {
        self.simulate(&format!("--map {} {words}", self.map.display()), settings)
    }

    fn mission(&self, steps: &str) -> String {
        let file = self.scratch.file("mission.yaml", format!("steps: {steps}"));
        format!("--seconds 20000 --mission {}", file.display())
    }
}

fn area_that_is(inspection: &Value, reason: &str) -> f64 {
    let parts = inspection["uncovered"].as_array().unwrap().iter();
    let own = parts.filter(|part| part["reason"] == reason);
    own.map(|part| part["area"].as_f64().unwrap()).sum::<f64>()
        / inspection["area"].as_f64().unwrap()
}

#[test]
fn goals_are_reached_in_each_kind_of_space() {
    for kind in ["ballast", "tank", "culvert"] {
        let space = Space::of(kind, 200);
        let site = space.site();
        let mut flights = Vec::new();
        for (body, sensor) in [(QUAD, "imu"), (ROV, "wrench")] {
            let mut robot = site.robot(
                true,
                200,
                &format!("{body} sim.contacts={sensor} {DRIFTING}"),
            );
            flights.extend(robot.tour(&space.random_goals(10, 200)));
        }
        let reached = flights
            .iter()
            .filter(|flight| flight.is_within(0.5))
            .count();
        assert!(reached >= 18, "{kind}: {flights:?}");
        assert!(
            !flights.iter().any(|flight| flight.is_false_claim()),
            "{kind}: {flights:?}"
        );
    }
}

#[test]
fn the_rov_and_a_drone_with_one_switch_thread_every_manhole() {
    let tank = Tank::imported("ballast_tank");
    for seed in 0..3 {
        let words = format!("--to 14.4,1.5,1.3 --seed {seed}");
        let drifting = "sim.odometry=ordinary navigate.goal_tolerance=0.5";
        tank.fly(
            &format!("{words} --params config/params/confined.yaml"),
            drifting,
        )
        .ok();
        tank.fly(&words, &format!("{QUAD} {drifting} sim.contacts=bump"))
            .ok();
    }
}

#[test]
fn an_open_manhole_is_not_called_shut_from_a_pose_that_is_further_out_than_it_seems() {
    let start = [1.6, 1.5, 1.3];
    let world = Path::new("config/worlds/ballast_tank.sdf");
    let site = Site::imported_with(world, "--radius 0.22", start, Scratch::new());
    for [y, z] in [[0.7, 0.0], [-0.7, 0.0], [0.0, 0.7], [0.0, -0.7]] {
        let mut robot = site.robot(true, 0, &format!("{QUAD} {DRIFTING} sim.contacts=wrench"));
        robot.step();
        let believed = [start[0], start[1] + y, start[2] + z];
        let yaw = robot.simulation.body.yaw;
        robot.simulation.navigator.set_pose(believed, yaw).unwrap();
        let flights = robot.tour(&[[4.8, 1.5, 1.3]]);
        assert!(flights[0].is_within(0.5), "{y}, {z}: {flights:?}");
    }
}

/// In these flights the robot is about 0.3 m higher than it believes, and its upper lanes run into the roof's stiffeners.
#[test]
fn a_lane_that_is_cut_short_does_not_hide_an_open_manhole() {
    for (seed, sensor) in [(9034, "wrench"), (9015, "points"), (9030, "points")] {
        let space = Space::of("ballast", seed);
        let settings = format!("{ROV} {DRIFTING} sim.contacts={sensor} sim.wrench_lag=0.1");
        let mut robot = space.site().robot(true, seed, &settings);
        let flights = robot.tour(&space.random_goals(8, seed));
        let has_route = |flight: &Flight| flight.error != Some(ErrorCode::NoRoute);
        assert!(flights.iter().all(has_route), "{seed}: {flights:?}");
    }
}

#[test]
fn a_shut_manhole_is_found_and_what_lies_behind_it_is_put_down_to_that() {
    let tank = Tank::imported("ballast_tank").plugged();
    let mission = tank.mission("[{inspect: [room_4, room_5], on_failure: skip}]");
    let run = tank.fly(&mission, &format!("{QUAD} {DRIFTING} sim.contacts=wrench"));
    assert!(run.err.contains("the job is not whole"), "{run:?}");
    let report = &run.json()["mission"];
    assert_eq!(report["whole"], false);
    let [near, far] = [0, 1].map(|step| &report["steps"][step]["inspection"]);
    let differences = near["differences"].as_array().unwrap();
    assert_eq!(differences.len(), 1, "{differences:?}");
    assert_eq!(differences[0]["name"], "door_4to5");
    assert!(area_that_is(far, "shut_door") > 0.9, "{}", far["uncovered"]);
    // Feeling for the manhole has covered nothing on the far side of its bulkhead.
    assert_eq!([&far["coverage"], &far["true_coverage"]], [0.0; 2]);
}

#[test]
fn a_manhole_that_shuts_the_robot_out_is_a_finding_too() {
    let tank = Tank::imported("ballast_tank").plugged();
    let run = tank.fly(&tank.mission("[{inspect: room_5}]"), QUAD);
    let differences = &run.json()["mission"]["steps"][0]["inspection"]["differences"];
    assert_eq!(differences[0]["name"], "door_4to5", "{differences}");
}

#[test]
fn what_is_fenced_off_is_not_counted_as_covered() {
    let tank = Tank::imported("ballast_tank");
    let mission = tank.mission("[{inspect: room_1}]");
    let run = tank.fly(&mission, &format!("{QUAD} keep_out=2.1,-1,-1,3.1,4,4"));
    let found = &run.json()["mission"]["steps"][0]["inspection"];
    let [stated, truth] = ["coverage", "true_coverage"].map(|key| found[key].as_f64().unwrap());
    assert!(
        truth < 0.8 && (stated - truth).abs() < 0.03,
        "{stated}, {truth}"
    );
    assert!((stated + area_that_is(found, "fenced_off") - 1.0).abs() < 0.03);
    assert_eq!(found["differences"].to_string(), "[]");
}

#[test]
fn a_tank_that_is_as_mapped_has_no_findings_and_spoils_no_perfect_pose() {
    let scratch = Scratch::new();
    let world = PathBuf::from("test/cases/ballast.sdf");
    let map = scratch.path("map.yaml");
    hover_nav("import {} --radius 0.22 -o {}", &[&world, &map]).ok();
    let tank = Tank {
        world,
        map,
        scratch,
    };
    let run = tank
        .fly(&tank.mission("[{inspect: all}]"), QUAD)
        .ok()
        .json();
    assert_eq!(run["whole"], true);
    assert!(run["worst_pose_error"].as_f64().unwrap() < 0.1);
    for step in run["mission"]["steps"].as_array().unwrap() {
        assert_eq!(step["inspection"]["differences"].to_string(), "[]");
    }
}

#[test]
fn a_round_tank_is_inspected_to_the_end_on_perfect_odometry() {
    let tank = Tank::imported("round_tank");
    let run = tank
        .fly(&tank.mission("[{inspect: all, spacing: 1}]"), QUAD)
        .ok();
    assert_eq!(run.json()["whole"], true);
}

#[test]
fn a_ballast_tank_is_inspected_truly_and_the_robot_comes_home() {
    let survey = Survey::fly("ballast", 200, &format!("{QUAD} {DRIFTING}"));
    assert!(survey.is_home());
    assert_eq!(survey.found_and_false(), [3, 0]);
}

#[test]
fn a_shut_manhole_is_reported_though_the_search_for_it_leaves_the_rov_unsure() {
    let settings = format!("{ROV} {DRIFTING} sim.contacts=imu sim.wrench_lag=0.1");
    assert!(!Survey::fly("ballast", 9005, &settings).has_missed_shut_manhole());
}

#[test]
fn a_box_on_the_curved_wall_of_a_culvert_is_found_with_an_imu() {
    let settings = format!("{QUAD} {DRIFTING} sim.contacts=imu");
    assert_eq!(
        Survey::fly("culvert", 2, &settings).found_and_false(),
        [1, 0]
    );
}

#[test]
fn a_robot_that_catches_on_the_lip_of_a_junction_does_not_close_the_pipe() {
    for (seed, sensor) in [(9000, "wrench"), (9103, "imu")] {
        let space = Space::of("culvert", seed);
        let settings = format!("{QUAD} {DRIFTING} sim.contacts={sensor} sim.wrench_lag=0.1");
        let mut robot = space.site().robot(true, seed, &settings);
        let flights = robot.tour(&space.random_goals(20, seed));
        assert!(flights.iter().all(|flight| flight.error.is_none()));
    }
}

#[test]
fn the_bearing_in_a_round_tank_is_not_lost_unawares() {
    for (seed, sensor) in [(5, "points"), (9201, "wrench")] {
        let space = Space::of("tank", seed);
        let settings = format!("{QUAD} {DRIFTING} sim.contacts={sensor} sim.wrench_lag=0.1");
        let mut robot = space.site().robot(true, seed, &settings);
        let flights = robot.tour(&space.random_goals(20, seed));
        assert!(!flights.iter().any(Flight::is_false_claim), "{flights:?}");
        assert!(
            share(&flights, |flight| flight.is_within(0.5)) >= 0.8,
            "{flights:?}"
        );
    }
}

#[test]
fn a_long_body_uses_a_manhole_whose_pipe_runs_along_the_bulkhead() {
    let space = Space::of("ballast", 9303);
    let mut robot = space.site().robot(true, 9303, ROV);
    let flights = robot.tour(&space.random_goals(4, 9303));
    assert_eq!(
        share(&flights, |flight| flight.is_within(0.5)),
        1.0,
        "{flights:?}"
    );
}

#[test]
fn a_drifting_rov_mostly_finds_every_bay() {
    let finds_all = |(sensor, seed): (&str, u64)| {
        let space = Space::of("ballast", seed);
        let settings = format!("{ROV} {DRIFTING} sim.contacts={sensor}");
        let (bays, _) = space.explore(&mut space.site().robot(false, seed, &settings), 3600.0);
        bays == 5
    };
    let outcomes = [("points", 200), ("wrench", 201), ("imu", 202)].map(finds_all);
    assert!(
        share(&outcomes, |&has_found| has_found) > 0.5,
        "{outcomes:?}"
    );
}

#[test]
fn a_drifting_robot_finds_every_bay() {
    for sensor in ["imu", "wrench sim.wrench_lag=0.1"] {
        let space = Space::of("ballast", 201);
        let settings = format!("{QUAD} {DRIFTING} sim.contacts={sensor}");
        let (bays, _) = space.explore(&mut space.site().robot(false, 201, &settings), 5400.0);
        assert_eq!(bays, 5, "{sensor}");
    }
}

#[test]
fn a_long_narrow_space_is_searched_for_manholes_though_it_is_not_small() {
    let scratch = Scratch::new();
    let world = scratch.file("duct.sdf", Building::shell([18.0, 3.0, 2.6]).sdf());
    let words = "simulate {} --mode explore --start 1,1,1 --seconds 9000 --json";
    let report = hover_nav(words, &[&world]).ok().json();
    assert!(report["cells_visited"].as_u64() > Some(130), "{report}");
    assert!(
        report["ruled_out_width"].as_f64().unwrap() < 1.0,
        "{report}"
    );
}

#[test]
fn exploring_finds_every_bay() {
    let tank = Tank::imported("ballast_tank");
    let trace = tank.scratch.path("trace.csv");
    tank.simulate(
        &format!("--mode explore --seconds 5400 --trace {}", trace.display()),
        QUAD,
    )
    .ok();
    let rows = fs::read_to_string(trace).unwrap();
    let xs = rows
        .lines()
        .filter_map(|row| row.split(',').nth(1)?.parse().ok());
    assert!(xs.fold(0.0, f64::max) > 15.0);
}

#[test]
fn marks_are_found_again_on_maps_that_are_learned_while_drifting() {
    for (kind, sensor) in [
        ("ballast", "wrench"),
        ("tank", "points"),
        ("culvert", "imu"),
    ] {
        let space = Space::of(kind, 200);
        let settings = format!("{QUAD} {DRIFTING} sim.contacts={sensor}");
        let mut robot = space.site().robot(false, 200, &settings);
        let (_, flights) = space.explore(&mut robot, 1500.0);
        let reached = flights.iter().filter(|flight| flight.is_within(0.5));
        assert!(reached.count() >= 4, "{kind}: {flights:?}");
        assert!(
            !flights.iter().any(|flight| flight.is_false_claim()),
            "{kind}: {flights:?}"
        );
    }
}

#[test]
fn a_pose_that_has_slipped_among_stiffeners_is_mended() {
    for seed in [9601, 9607] {
        let space = Space::of("ballast", seed);
        let settings = format!("{ROV} {DRIFTING} sim.contacts=imu");
        let (_, flights) = space.explore(&mut space.site().robot(false, seed, &settings), 2400.0);
        assert!(!flights.iter().any(Flight::is_false_claim), "{flights:?}");
        assert!(
            share(&flights, |flight| flight.is_within(0.5)) >= 0.8,
            "{flights:?}"
        );
    }
}

#[test]
fn marks_are_found_again_on_the_saved_map_of_a_round_tank() {
    let settings = format!("{ROV} {DRIFTING} sim.contacts=imu");
    let flights = Space::of("tank", 9211).fly_saved_map(9211, &settings, 1800.0, 2);
    assert!(flights.len() >= 6, "{flights:?}");
    assert!(!flights.iter().any(Flight::is_false_claim), "{flights:?}");
    assert!(
        share(&flights, |flight| flight.is_within(0.5)) >= 0.8,
        "{flights:?}"
    );
}

#[test]
fn a_saved_ballast_tank_tells_its_stiffeners_from_its_walls() {
    let space = Space::of("ballast", 9930);
    let settings = format!("{QUAD} {DRIFTING} sim.contacts=wrench");
    let mut robot = space.site().robot(false, 9930, &settings);
    space.explore_and_mark(&mut robot, 1200.0);
    let saved: serde_yaml::Value = serde_yaml::from_str(&robot.saved_map()).unwrap();
    let heights_of = |role: &str| {
        let surfaces = saved["surfaces"].as_sequence().unwrap().iter();
        let floors =
            surfaces.filter(|one| one["role"] == role && one["normal"][2].as_f64() > Some(0.9));
        Vec::from_iter(floors.map(|floor| floor["at"][2].as_f64().unwrap()))
    };
    let [solid, fittings] = ["solid", "fitting"].map(heights_of);
    assert!(!solid.is_empty() && !fittings.is_empty());
    assert!(solid.iter().all(|height| height.abs() < 0.3), "{solid:?}");
    assert!(fittings.iter().any(|&height| height > 0.5), "{fittings:?}");
}

#[test]
fn only_a_map_that_was_learned_while_drifting_doubts_its_frame() {
    let site = Space::of("tank", 9906).site();
    let doubts_frame = |odometry: &str| {
        let mut robot = site.robot(false, 0, &format!("{QUAD} sim.odometry={odometry}"));
        robot.simulation.navigator.set_mode(Mode::EXPLORE).unwrap();
        robot.run_until(600.0, |_| false);
        let saved = robot.saved_map();
        assert_eq!(Map::parse(&saved).unwrap().to_yaml(), saved);
        saved.contains("frame_deviation")
    };
    assert_eq!(["perfect", "ordinary"].map(doubts_frame), [false, true]);
}

#[test]
fn a_ladder_is_still_sought_after_a_trip_to_it_seemed_to_fail() {
    for (kind, seed) in [("tank", 9901), ("dome", 9904)] {
        let space = Space::of(kind, seed);
        let settings = format!("{QUAD} {DRIFTING} sim.contacts=points");
        let (_, flights) = space.explore(&mut space.site().robot(false, seed, &settings), 1500.0);
        assert!(!flights.iter().any(Flight::is_false_claim), "{flights:?}");
        assert!(
            share(&flights, |flight| flight.is_within(0.5)) >= 0.8,
            "{flights:?}"
        );
    }
}

#[test]
fn a_box_passes_a_link_that_is_narrower_than_its_length_in_a_culvert() {
    let space = Space::of("culvert", 9600);
    let mut robot = space.site().robot(true, 9600, ROV);
    let flights = robot.tour(&space.random_goals(10, 9600));
    assert!(
        flights.iter().all(|flight| flight.is_within(0.5)),
        "{flights:?}"
    );
}

#[test]
fn a_box_finds_its_marks_again_in_a_round_tank_and_a_culvert() {
    for (kind, sensor, seed) in [
        ("tank", "points", 9400),
        ("culvert", "imu", 5),
        ("culvert", "points", 9601),
    ] {
        let space = Space::of(kind, seed);
        let settings = format!("{ROV} {DRIFTING} sim.contacts={sensor}");
        let (_, flights) = space.explore(&mut space.site().robot(false, seed, &settings), 1500.0);
        assert!(!flights.iter().any(Flight::is_false_claim), "{flights:?}");
        let reached = share(&flights, |flight| flight.is_within(0.5));
        assert!(reached >= 0.8, "{kind}: {flights:?}");
    }
}

#[test]
fn one_mission_maps_an_unknown_room_inspects_it_and_comes_home() {
    let scratch = Scratch::new();
    let steps = "steps: [{explore: true}, {inspect: all, spacing: 1}, {go: [2, 2, 1]}]";
    let paths = [
        scratch.file("mission.yaml", steps),
        scratch.path("map.yaml"),
        scratch.path("report.json"),
    ];
    let [mission, map, report] = paths.each_ref().map(PathBuf::as_path);
    let flight = "simulate test/cases/room.sdf --start 2,2,1 --seconds 9000 --json --mission {} --save-map {} --report {}";
    let run = hover_nav(flight, &[mission, map, report]).ok();
    let found = &run.json()["mission"]["steps"][1]["inspection"];
    assert!(found["true_coverage"].as_f64().unwrap() > 0.95, "{found}");
    hover_nav(
        "report {} {} -o {}",
        &[map, report, &scratch.path("page.html")],
    )
    .ok();
}
