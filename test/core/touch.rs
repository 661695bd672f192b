//! Each body with each touch sensor, and sensors that go wrong. The MuJoCo benchmark flies the long campaigns.

use crate::{
    buildings::Building,
    driver::Driver,
    program::{Scratch, hover_nav, shared},
    touch_trials::{Flight, Robot, Site, random_goals, share},
};
use hover_nav::{Contact, Map, Mode};
use serde_json::{Value, json};
use std::{fs, path::Path};

const ORDINARY: &str = "sim.odometry=ordinary";
/// Each fits the sphere of 0.25 m that maps are imported for.
const BOX: &str = "body.shape=box body.size=0.36,0.26,0.2 sim.lag=0.6 response_time=0.6";
const ELLIPSOID: &str =
    "body.shape=ellipsoid body.size=0.5,0.28,0.28 sim.lag=1.5 response_time=1.5";
const CYLINDER: &str = "body.shape=cylinder body.size=0.44,0.44,0.2 sim.lag=0.3 response_time=0.3";
/// A light press gives it less than its threshold.
const WRENCH: &str =
    "sim.contacts=wrench sim.mass=1 wrench_threshold=1 sim.wrench_lag=0.1 sim.wrench_bias=0.5";
const SWITCHES: &str = "sim.contacts=switches \
    switches=1,0,0,1,1,0,0,1,0,-1,1,0,-1,0,0,-1,-1,0,0,-1,0,1,-1,0,0,0,1,0,0,-1";
const IMU: &str = "sim.contacts=imu";
const SENSORS: [&str; 5] = [
    "sim.contacts=points",
    WRENCH,
    SWITCHES,
    IMU,
    "sim.contacts=bump",
];

fn reached(flights: &[Flight]) -> f64 {
    share(flights, |flight| flight.is_within(0.5))
}

#[test]
fn every_body_reaches_its_goals_with_every_sensor() {
    let house = Building::house(1);
    let site = Site::of(&house);
    for body in [BOX, ELLIPSOID, CYLINDER] {
        for sensor in SENSORS {
            let mut robot = site.robot(true, 1, &format!("{ORDINARY} {body} {sensor}"));
            let flights = robot.tour(&random_goals(&house, 20, 1));
            assert!(reached(&flights) >= 0.9, "{body} {sensor}: {flights:?}");
            assert!(
                !flights.iter().any(Flight::is_false_claim),
                "{body} {sensor}"
            );
            assert!(robot.honest_share() >= 0.9, "{body} {sensor}");
        }
    }
}

#[test]
fn noisy_touch_does_not_spoil_perfect_odometry() {
    let room = Building::furnished_room(0);
    let site = Site::of(&room);
    for body in ["", BOX] {
        for sensor in SENSORS {
            let mut robot = site.robot(false, 0, &format!("sim.touch_noise=0.25 {body} {sensor}"));
            robot.explore(&room, 300.0, 0);
            assert!(
                robot.worst_error() < 0.1,
                "{body} {sensor}: {}",
                robot.worst_error()
            );
            assert!(robot.simulation.navigator.pose().is_some());
        }
    }
}

#[test]
fn false_and_late_contacts_are_outliers() {
    let house = Building::house(2);
    let site = Site::of(&house);
    for fault in ["sim.false_contacts=0.5", "sim.contact_delay=0.2"] {
        for sensor in SENSORS {
            let settings = format!("{ORDINARY} {CYLINDER} {fault} {sensor}");
            let flights = site
                .robot(true, 2, &settings)
                .tour(&random_goals(&house, 20, 2));
            assert!(reached(&flights) >= 0.9, "{fault} {sensor}: {flights:?}");
        }
    }
}

#[test]
fn a_contact_that_sticks_downward_leaves_the_rest_of_the_skin_in_use() {
    for seed in 0..3 {
        let house = Building::house(seed);
        let mut robot = Site::of(&house).robot(true, seed, ORDINARY);
        robot.stuck = Some(Contact::BodyPoints(vec![[0.0, 0.0, -0.25]]));
        let flights = robot.tour(&random_goals(&house, 10, seed));
        assert!(reached(&flights) >= 0.9, "{seed}: {flights:?}");
    }
}

#[test]
fn an_imu_alone_maps_a_house_and_finds_its_marks_again() {
    let house = Building::house(0);
    let mut robot = Site::of(&house).robot(false, 0, &format!("{ORDINARY} {IMU}"));
    let marks = robot.explore(&house, 1800.0, 0);
    assert!(marks.len() >= 3, "{marks:?}");
    let flights = robot.go_to_marks(&marks);
    assert!(reached(&flights) >= 0.8, "{flights:?}");
}

/// The report of inspecting the one room of a map of `test/cases/room.sdf`.
fn inspection(map: &Path, settings: &str) -> Value {
    let region = Map::load(map).unwrap();
    let region = region.region_name(region.regions().next().unwrap());
    let scratch = Scratch::new();
    let mission = scratch.file("mission.yaml", format!("steps: [{{inspect: {region}}}]"));
    let words = format!(
        "simulate test/cases/room.sdf --start 2,2,1 --json {settings} --map {{}} --mission {{}}"
    );
    let report = hover_nav(&words, &[map, &mission]).ok().json();
    report["mission"]["steps"][0]["inspection"].clone()
}

#[test]
fn a_room_is_explored_and_inspected_with_any_sensor_and_with_localization_off() {
    for settings in [
        "--set localization=off",
        "--set sim.contacts=bump",
        "--set sim.contacts=imu --set sim.friction=0.3 --set body.shape=box --set body.size=0.36,0.26,0.2",
    ] {
        let scratch = Scratch::new();
        let map = scratch.path("map.yaml");
        let explore = format!(
            "simulate test/cases/room.sdf --start 2,2,1 --mode explore --seconds 1500 {settings} --save-map {{}}"
        );
        hover_nav(&explore, &[&map]).ok();
        let found = inspection(&map, settings);
        assert!(
            found["true_coverage"].as_f64() > Some(0.9),
            "{settings}: {}",
            found["true_coverage"]
        );
        assert_eq!(found["differences"], json!([]), "{settings}");
    }
}

#[test]
fn resuming_from_a_wrong_pose_is_mended_or_noticed_and_spoils_no_map() {
    for (seed, sensor) in [(0, ""), (1, ""), (2, IMU), (3, ""), (14, IMU)] {
        let house = Building::house(seed);
        let mut site = Site::of(&house);
        let mut first = site.robot(false, seed, sensor);
        first.explore(&house, 600.0, seed);
        site.map = first.saved_map();

        let mut robot = site.robot(true, seed, &format!("{ORDINARY} {sensor}"));
        let navigator = &mut robot.simulation.navigator;
        let [x, y, z, yaw] = navigator.pose().unwrap();
        navigator
            .set_pose([x + 1.0, y - 0.66, z], yaw + 0.3)
            .unwrap();
        navigator.set_mode(Mode::EXPLORE).unwrap();
        let is_lost = |robot: &mut Robot| robot.simulation.navigator.pose().is_none();
        robot.run_until(600.0, is_lost);
        if is_lost(&mut robot) {
            let navigator = &robot.simulation.navigator;
            assert_eq!(navigator.fault().unwrap().0, "lost");
            assert!(
                navigator.make_map().unwrap().to_yaml() == site.map,
                "{seed}"
            );
        } else {
            assert!(robot.samples.last().unwrap().error() < 0.5, "{seed}");
        }
    }
}

#[test]
fn a_depth_sensor_and_a_compass_spare_touches() {
    let house = Building::house(3);
    let site = Site::of(&house);
    let [plain, aided] = ["", "drift_free_axes=vertical,yaw"].map(|settings| {
        let mut robot = site.robot(true, 3, &format!("{ORDINARY} {settings}"));
        assert!(reached(&robot.tour(&random_goals(&house, 20, 3))) >= 0.95);
        assert!(robot.honest_share() >= 0.95);
        robot.simulation.now()
    });
    assert!(aided < plain, "{aided} s, against {plain} s");
}

#[test]
fn a_body_that_is_described_wrongly_is_refused_with_the_cause() {
    for (settings, cause) in [
        ("body.shape=box", "needs its length, width and height"),
        ("body.size=0.4,0.3,0.2", "'body.shape' must be"),
        ("body.size=0.4,0.3", "it takes 3 numbers, not 2"),
        ("body.size=460,340,250", "each side must be"),
        ("switches=1,0,0,1", "three numbers for each direction"),
        ("switches=0,0,0", "must not be zero"),
        ("sim.contacts=switches", "'switches' gives none"),
        ("drift_free_axes=height", "vertical, yaw"),
    ] {
        hover_nav(&format!("simulate --set {settings}"), &[]).fails(2, cause);
    }
}

#[test]
fn drive_tells_what_is_felt_in_idle_and_names_what_is_wrong() {
    let mut robot = Driver::start("--set switches=1,0,0,0,2,0");
    robot.yaw = 1.0;
    assert!(
        robot
            .tick(json!({"switches": [false, false]}))
            .get("touches")
            .is_none()
    );
    let pressed = robot.tick(json!({"switches": [0, 1]}));
    assert!(pressed["touches"][0][1].as_f64() > Some(0.999), "{pressed}");

    let at_rest = |time: f64| json!([time, 0, 0, 9.8, 0, 0, 0]);
    for (line, cause) in [
        (
            json!({"switches": [true]}),
            "has 1 values, but the parameter 'switches' gives the directions of 2",
        ),
        (json!({"imu": [[0, 0, 0, 9.8]]}), "imu[0]"),
        (
            json!({"imu": [at_rest(0.2), at_rest(0.1)]}),
            "imu[1] has an earlier time",
        ),
        (
            json!({"imu": [[0, 0, 1e300, 9.8, 0, 0, 0]]}),
            "imu[0] has a number that is not finite",
        ),
    ] {
        let refusal = robot.tick(line)["refused"]["message"].to_string();
        assert!(refusal.contains(cause), "{refusal}");
    }
    let one_a_line = |_| robot.tick(json!({"imu": [at_rest(robot.time)]}))["notices"].to_string();
    let notices: String = (0..40).map(one_a_line).collect();
    assert_eq!(
        notices.matches("20 samples a second").count(),
        1,
        "{notices}"
    );
}

/// The times at which `drive` says that it has felt something in one of the logs of `../shared/data/imu`, with the height then.
fn felt_in(log: &Path) -> Vec<(f64, f64)> {
    let text = fs::read_to_string(log).unwrap();
    let numbers = |line: &str| line.split(',').map(|cell| cell.parse().unwrap()).collect();
    let rows: Vec<Vec<f64>> = text.lines().skip(1).map(numbers).collect();
    let mut robot = Driver::start("--set odom_twist_frame=world");
    let is_felt = |rows: &&[Vec<f64>]| {
        let last = &rows[rows.len() - 1];
        let line = json!({
            "t": last[0],
            "position": last[7..10],
            "orientation": last[10..14],
            "velocity": last[14..17],
            "imu": Vec::from_iter(rows.iter().map(|row| &row[..7])),
        });
        robot.exchange(line.to_string()).get("touches").is_some()
    };
    let felt = rows.chunks(5).filter(is_felt);
    felt.map(|rows| (rows[rows.len() - 1][0], rows[0][9]))
        .collect()
}

#[test]
#[ignore = "needs ../shared/data"]
fn a_real_imu_feels_its_touchdowns_and_nothing_in_flight() {
    let list = fs::read_to_string(shared("imu/touchdowns.csv")).unwrap();
    let touchdowns = list.lines().skip(1).filter_map(|line| line.split_once(','));
    let firm = touchdowns.filter(|(_, speed)| speed.parse::<f64>().unwrap() >= 0.25);
    let is_found = |(name, _)| {
        let felt = felt_in(&shared(&format!("imu/touchdowns/{name}.csv")));
        felt.iter().any(|(time, _)| (-0.05..0.15).contains(time))
    };
    let found: Vec<_> = firm.map(is_found).collect();
    println!(
        "{} of {} touchdowns",
        found.iter().filter(|&&is| is).count(),
        found.len()
    );
    assert!(share(&found, |&is_found| is_found) >= 0.95);

    let flights = fs::read_dir(shared("imu"))
        .unwrap()
        .map(|entry| entry.unwrap().path());
    let flights: Vec<_> = flights
        .filter(|path| path.to_string_lossy().contains("flight_"))
        .collect();
    assert!(!flights.is_empty());
    for flight in flights {
        let felt = felt_in(&flight);
        assert!(
            felt.iter().all(|&(_, height)| height < 0.3),
            "{flight:?}: {felt:?}"
        );
    }
}
