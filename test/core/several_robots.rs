//! Robots that share a building, judged by where their bodies truly go.

use crate::{
    buildings::{Building, Spot},
    confined::QUAD,
    driver::Driver,
    fleet_trials::{Venue, fleet, send, truth},
    model::distance,
    program::{Scratch, hover_nav},
    touch_trials::Site,
};
use hover_nav::{ErrorCode, Failure, Fleet, Map, Mission, Mode};
use serde_json::{Value, json};

const GRADES: [&str; 2] = ["sim.odometry=perfect", "sim.odometry=ordinary"];
const WEST: Spot = [1.5, 2.0, 1.2];
const EAST: Spot = [14.5, 2.0, 1.2];
const HOUSE: &str = "--map config/maps/house.yaml --set map_to_odom=0,0,0,0 --set localization=off";

type Outcome = Result<(), Failure>;

/// Two rooms of 4 m, and between them a wall from `x` = 4 to `end`, with an opening of 1 by 1.2 m at each of `ys`.
fn two_rooms(end: f64, ys: &[f64]) -> Building {
    let mut building = Building::shell([end + 4.0, 4.0 * ys.len() as f64, 2.6]);
    for (index, y) in ys.iter().enumerate() {
        let side = 4.0 * index as f64;
        let wall = [[4.0, side, 0.0], [end, side + 4.0, 2.6]];
        building.holed(wall, [[4.0, y - 0.5, 0.6], [end, y + 0.5, 1.8]], 0);
    }
    building.start = WEST;
    building
}

fn corridor() -> Building {
    two_rooms(12.0, &[2.0])
}

fn hovering(building: &Building, starts: &[Spot], settings: &str) -> Fleet {
    let settings = format!("navigate.goal_tolerance=0.25 {settings}");
    let mut fleet = fleet(&mut Site::of(building), starts, 1, &settings);
    run(&mut fleet, 1.0);
    fleet
}

fn run(fleet: &mut Fleet, seconds: f64) {
    let end = fleet.now() + seconds;
    while fleet.now() < end {
        fleet.step();
    }
}

/// Each robot that has a goal, in the order in which those end.
fn finish(fleet: &mut Fleet) -> Vec<(usize, Outcome)> {
    let end = fleet.now() + 400.0;
    let mut outcomes = Vec::new();
    while (fleet.robots.iter()).any(|robot| robot.navigator.mode() == Mode::NAVIGATE) {
        assert!(fleet.now() < end, "a deadlock");
        let ended = fleet.step().into_iter().enumerate();
        outcomes.extend(ended.filter_map(|(robot, outcome)| Some((robot, outcome?))));
    }
    outcomes
}

/// Sends the robots in turn, and gives the order in which they arrive.
fn all_arrive(fleet: &mut Fleet, goals: &[(usize, Spot)]) -> Vec<usize> {
    for &(robot, goal) in goals {
        assert!(send(fleet, robot, goal));
        run(fleet, 1.0);
    }
    let (order, outcomes): (Vec<_>, Vec<_>) = finish(fleet).into_iter().unzip();
    assert_eq!(outcomes, vec![Ok(()); goals.len()]);
    assert_eq!(fleet.collisions, []);
    for &(robot, goal) in goals {
        let samples = fleet.robots[robot].record.samples.iter();
        let misses = samples.map(|sample| distance(sample.position.into(), goal));
        assert!(misses.fold(f64::MAX, f64::min) < 0.5);
    }
    order
}

fn has_told(fleet: &Fleet, robot: usize, words: &str) -> bool {
    let mut notices = fleet.robots[robot].record.notices.iter();
    notices.any(|(_, notice)| notice.contains(words))
}

#[test]
fn in_the_open_two_pass_each_other_with_hardly_a_delay_and_when_deaf_they_collide() {
    let mut hall = Building::shell([16.0, 4.0, 3.0]);
    hall.start = WEST;
    let mut alone = hovering(&hall, &[WEST], "");
    all_arrive(&mut alone, &[(0, EAST)]);
    let mut both = hovering(&hall, &[WEST, EAST], "");
    all_arrive(&mut both, &[(0, EAST), (1, WEST)]);
    assert!(both.now() < 1.3 * alone.now(), "{} s", both.now());

    let mut deaf = hovering(&corridor(), &[WEST, EAST], "sim.message_loss=1");
    send(&mut deaf, 0, EAST);
    send(&mut deaf, 1, WEST);
    run(&mut deaf, 30.0);
    assert!(!deaf.collisions.is_empty());
}

#[test]
fn one_robot_at_a_time_uses_a_corridor_and_the_earlier_goal_goes_first() {
    for grade in GRADES {
        let mut fleet = hovering(&corridor(), &[WEST, EAST], grade);
        assert_eq!(all_arrive(&mut fleet, &[(1, WEST), (0, EAST)]), [1, 0]);
    }
}

#[test]
fn two_that_meet_head_on_in_a_corridor_both_arrive_and_so_does_one_behind_them() {
    for grade in GRADES {
        let starts = [[7.0, 2.0, 1.2], [9.0, 2.0, 1.2], [10.6, 2.0, 1.2]];
        let mut fleet = hovering(&corridor(), &starts, grade);
        all_arrive(&mut fleet, &[(0, EAST), (1, WEST), (2, [1.0, 1.0, 1.0])]);
    }
}

#[test]
fn a_robot_in_a_dead_end_is_let_out_by_the_one_that_wants_its_place() {
    let mut building = corridor();
    building.block([11.0, 0.0, 0.0], [16.0, 4.0, 2.6]);
    let end = [10.4, 2.0, 1.2];
    for grade in GRADES {
        for goals in [&[(0, end), (1, WEST)][..], &[(0, end)]] {
            let mut fleet = hovering(&building, &[[6.0, 2.0, 1.2], end], grade);
            all_arrive(&mut fleet, goals);
        }
    }
}

#[test]
fn a_robot_that_hovers_in_a_doorway_makes_way_and_goes_back() {
    let doorway = [4.1, 2.0, 1.2];
    for grade in GRADES {
        let mut fleet = hovering(&two_rooms(4.2, &[2.0]), &[WEST, doorway], grade);
        all_arrive(&mut fleet, &[(0, [7.2, 2.0, 1.2])]);
        run(&mut fleet, 10.0);
        assert_eq!(fleet.collisions, []);
        if grade == GRADES[0] {
            assert!(distance(truth(&fleet, 1), doorway) < 0.5);
        }
    }
}

#[test]
fn an_idle_robot_in_a_doorway_is_gone_round_or_else_named() {
    let [doorway, goal] = [[4.1, 2.0, 1.2], [7.2, 2.0, 1.2]];
    let with_idler = |doors: &[f64]| {
        let mut fleet = hovering(&two_rooms(4.2, doors), &[WEST, doorway], "");
        fleet.robots[1].navigator.set_mode(Mode::IDLE).unwrap();
        fleet
    };
    all_arrive(&mut with_idler(&[2.0, 6.0]), &[(0, goal)]);

    let mut fleet = with_idler(&[2.0]);
    send(&mut fleet, 0, goal);
    let failure = finish(&mut fleet).remove(0).1.unwrap_err();
    assert_eq!(failure.error, ErrorCode::Blocked);
    assert!(failure.message.contains("'r1'"), "{failure}");
    assert_eq!(fleet.collisions, []);
    assert!(!has_told(&fleet, 0, "closed"));
}

#[test]
fn the_robot_that_is_low_on_charge_goes_first() {
    let building = corridor();
    let map = Map::parse(&Site::of(&building).map).unwrap();
    let away = |node: &_| distance(map.position(*node), WEST);
    let home = map
        .nodes()
        .min_by(|a, b| away(a).total_cmp(&away(b)))
        .unwrap();
    let settings = format!("sim.battery_time=3000 battery.home={}", map.name(home));
    let mut fleet = hovering(&building, &[[0.6, 0.6, 2.0], [12.8, 2.0, 1.2]], &settings);
    fleet.robots[1].battery.as_mut().unwrap().charge = 0.1;
    send(&mut fleet, 0, EAST);
    while truth(&fleet, 1)[0] > 4.0 {
        assert!(fleet.now() < 120.0);
        assert!(truth(&fleet, 0)[0] < 6.0);
        fleet.step();
    }
    assert_eq!(finish(&mut fleet), [(0, Ok(()))]);
    assert_eq!(fleet.collisions, []);
}

#[test]
fn two_robots_take_turns_on_one_charger() {
    let settings = "sim.odometry=ordinary sim.battery_time=900 sim.charging_time=450 navigate.goal_tolerance=0.25";
    let tally = Venue::of("house", 1)
        .with_charger()
        .roam(2, 3600.0, 1, settings);
    assert!(tally.least_charge > 0.0, "{tally:?}");
    assert!(tally.reached > 20, "{tally:?}");
}

#[test]
fn robots_on_one_patrol_take_turns_at_the_place_where_each_waits() {
    let patrol = "simulate --json --robots 3 --mission config/missions/patrol.yaml --seconds 2000";
    assert_eq!(hover_nav(patrol, &[]).ok().json()["collisions"], 0);
}

#[test]
fn two_that_come_home_together_share_a_charger_that_is_barely_enough() {
    let robots = "--robot a:2.5,2.5,1.2 --robot b:9.4,1.5,1.2 --seconds 8000";
    let battery = "--set sim.battery_time=3600 --set sim.charging_time=2400";
    let flight = format!("simulate --json {robots} {battery} --set sim.odometry=ordinary");
    assert_eq!(hover_nav(&flight, &[]).ok().json()["collisions"], 0);
}

#[test]
fn a_robot_does_not_queue_in_silence_behind_one_that_is_idle_on_the_charger() {
    let [mut idle, mut low] =
        ["a", "b"].map(|name| Driver::start(&format!("{HOUSE} --set robot_name={name}")));
    let house = Map::load("config/maps/house.yaml").unwrap();
    let (_, chargers) = house.items().find(|&(name, _)| name == "charger").unwrap();
    idle.position = house.position(chargers[0]).into();
    low.tick(json!({"mode": "hover"}));
    let fault = loop {
        let peers = Vec::from_iter(idle.tick(json!({})).get("broadcast").cloned());
        let answer = low.tick(json!({"battery": 0.09, "peers": peers}));
        assert!(low.time < 400.0);
        if let Some(fault) = answer.get("fault") {
            break fault.clone();
        }
    };
    assert_eq!(fault["name"], "low_battery");
}

#[test]
fn a_pause_is_not_counted_as_time_behind_another_robot() {
    let mut fleet = hovering(&corridor(), &[WEST, [8.0, 2.0, 1.2]], "");
    fleet.robots[1].navigator.set_mode(Mode::IDLE).unwrap();
    let mission = Mission::parse("steps: [go: [14.5, 2, 1.2]]").unwrap();
    fleet.robots[0].navigator.start_mission(mission).unwrap();
    for (is_paused, seconds) in [(false, 30.0), (true, 100.0), (false, 30.0)] {
        fleet.robots[0].navigator.pause_mission(is_paused).unwrap();
        run(&mut fleet, seconds);
    }
    assert_eq!(fleet.robots[0].navigator.mode(), Mode::MISSION);
}

#[test]
fn a_closure_that_is_heard_outlasts_a_new_pose_but_not_the_robots_own_closure_time() {
    let named = |name: &str| Driver::start(&format!("{HOUSE} --set robot_name={name}"));
    let mut message = broadcast_of(&mut named("b"));
    message["shut"] = json!([["pipe:hall_door", 1e300]]);
    let mut driver = named("a");
    let mut closed_after = |ticks: usize, line: Value| {
        driver.tick(line);
        (0..ticks).for_each(|_| drop(driver.tick(json!({}))));
        driver.tick(json!({"status": true}))["status"]["closed"].clone()
    };
    assert_eq!(
        closed_after(0, json!({"peers": [message]})),
        json!(["pipe:hall_door"])
    );
    assert_eq!(
        closed_after(20, json!({"set_pose": [2, 1, 1.2, 0]})),
        json!(["pipe:hall_door"])
    );
    assert_eq!(closed_after(20 * 300, json!({})), json!([]));
}

#[test]
fn a_door_that_one_has_found_shut_is_avoided_by_all_until_that_ends() {
    let mut building = two_rooms(4.2, &[2.0, 6.0]);
    let site = Site::of(&building);
    building.block([4.0, 1.0, 0.0], [4.2, 3.0, 2.6]);
    let starts = [WEST, [0.8, 0.8, 1.2]];
    let mut fleet = fleet(&mut site.rebuilt_as(&building), &starts, 1, "");
    all_arrive(&mut fleet, &[(0, [7.2, 3.0, 1.2])]);
    assert!(has_told(&fleet, 0, "is blocked"));
    let route_length = |fleet: &Fleet| {
        let planner = fleet.robots[1].navigator.planner().unwrap();
        let [from, to] = [WEST, [7.0, 2.0, 1.2]].map(Into::into);
        planner
            .plan(&from, &to, &Default::default())
            .unwrap()
            .routes[0]
            .length
    };
    let round = route_length(&fleet);
    all_arrive(&mut fleet, &[(1, [7.2, 0.8, 1.2])]);
    assert!(!has_told(&fleet, 1, "is blocked"));
    run(&mut fleet, 300.0);
    assert!(route_length(&fleet) < round - 2.0);
}

#[test]
fn a_touch_where_another_robot_is_does_not_correct_the_pose() {
    let settings =
        "--map config/maps/house_with_surfaces.yaml --set map_to_odom=0,0,0,0 --set robot_name=";
    let mut other = Driver::start(&format!("{settings}b"));
    other.position = [-0.1, 2.5, 1.2].into();
    let beside_wall = broadcast_of(&mut other);
    let believed_x = |peers: Value| {
        let mut driver = Driver::start(&format!("{settings}a"));
        // By the map, the wall is 0.1 m beyond where the robot is touched.
        driver.position = [0.35, 2.5, 1.2].into();
        for _ in 0..1000 {
            driver.tick(json!({}));
        }
        let touched = json!({"contacts": [[-0.25, 0, 0]], "peers": peers});
        let answers = (0..20).map(|_| driver.tick(touched.clone()));
        answers.last().unwrap()["pose"][0].as_f64().unwrap()
    };
    assert!(believed_x(json!([])) < 0.3);
    assert_eq!(believed_x(json!([beside_wall])), 0.35);
}

#[test]
fn a_robot_that_falls_silent_is_kept_clear_of_for_a_while() {
    let mut fleet = hovering(&corridor(), &[WEST, [8.0, 2.0, 1.2]], "");
    fleet.robots.pop();
    let mut fleet = Fleet::new(fleet.robots, 1);
    run(&mut fleet, 10.0);
    send(&mut fleet, 0, EAST);
    assert_eq!(
        finish(&mut fleet)[0].1.as_ref().unwrap_err().error,
        ErrorCode::Blocked
    );
    assert!(truth(&fleet, 0)[0] < 7.5);
    run(&mut fleet, 60.0);
    all_arrive(&mut fleet, &[(0, EAST)]);
}

#[test]
fn four_robots_roam_a_house_and_a_ballast_tank() {
    for (kind, body) in [("house", ""), ("ballast", QUAD)] {
        let settings = format!("{body} sim.odometry=ordinary navigate.goal_tolerance=0.25");
        let tally = Venue::of(kind, 1).roam(4, 900.0, 1, &settings);
        assert!(tally.reached > 20, "{tally:?}");
        assert!(tally.collisions.len() <= 1, "{tally:?}");
        assert_eq!(tally.deadlocks, []);
    }
}

fn broadcast_of(driver: &mut Driver) -> Value {
    driver.until(|answer| answer.get("broadcast").is_some())["broadcast"].clone()
}

#[test]
fn two_drives_pass_each_other_by_their_broadcasts_and_replay_exactly() {
    let scratch = Scratch::new();
    let recording = scratch.path("a.mcap");
    let record = format!("--record {}", recording.display());
    let mut drivers = [("a", record.as_str()), ("b", "")]
        .map(|(name, more)| Driver::start(&format!("{HOUSE} --set robot_name={name} {more}")));
    let ends = [[2.5, 2.5, 1.2], [9.4, 1.5, 1.2]];
    drivers[1].position = ends[1].into();
    let mut lines = [json!({"goal": ends[1]}), json!({"goal": ends[0]})];
    let mut arrivals = 0;
    while arrivals < 2 {
        let answers = [0, 1].map(|index| drivers[index].tick(lines[index].take()));
        for (index, answer) in answers.iter().enumerate() {
            lines[1 - index] = json!({"peers": Vec::from_iter(answer.get("broadcast"))});
            arrivals += usize::from(answer["ended"]["reached"] == true);
        }
        assert!((drivers[0].position - drivers[1].position).norm() > 0.5);
        assert!(drivers[0].time < 90.0);
    }
    drop(drivers);
    hover_nav("replay {}", &[&recording]).ok();
}

#[test]
fn a_message_that_cannot_be_used_draws_one_notice_and_stops_nothing() {
    let named = |map: &str, name: &str| Driver::start(&format!("{map} --set robot_name={name}"));
    let good = broadcast_of(&mut named(HOUSE, "b"));
    let with = |key: &str, value: Value| {
        let mut message = good.clone();
        message[key] = value;
        message
    };
    let queue = |charge: f64| json!({"queue": {"behind": "a", "low_charge": charge}});
    for (message, cause) in [
        (json!("hello"), "malformed"),
        (json!({}), "missing field `name`"),
        (with("radius", json!(-1)), "out of range"),
        (with("pose", json!([1e300, 0, 0, 0])), "out of range"),
        (
            with("intent", json!({"stays_at": [1e300, 0, 0]})),
            "out of range",
        ),
        (with("intent", queue(-0.1)), "out of range"),
        (with("intent", queue(1.1)), "out of range"),
        (with("shut", json!([["hall_door", -1]])), "out of range"),
        (with("name", json!("x".repeat(20_000))), "bytes long"),
        (
            with(
                "intent",
                json!({"claims": [{"rank": [0, 0, 0, 0], "line": []}]}),
            ),
            "no points",
        ),
        (with("name", json!("a")), "both are named 'a'"),
        (
            broadcast_of(&mut named(&HOUSE.replace("house", "mine"), "b")),
            "'b' has another map",
        ),
    ] {
        let mut driver = named(HOUSE, "a");
        let answer = driver.tick(json!({"peers": [message], "goal": "hall_s"}));
        assert!(answer["notices"].to_string().contains(cause), "{answer}");
        assert_eq!(
            driver.tick(json!({"peers": [message]})).get("notices"),
            None
        );
        assert_eq!(driver.ending()["reached"], true);
    }
    let mut driver = named(HOUSE, "a");
    let echo = broadcast_of(&mut driver);
    assert_eq!(driver.tick(json!({"peers": [echo]})).get("notices"), None);
}

#[test]
fn a_robot_with_no_name_says_nothing_and_heeds_nobody() {
    let mut other = Driver::start(&format!("{HOUSE} --set robot_name=b"));
    other.position = [4.2, 2.5, 1.2].into();
    let in_the_way = broadcast_of(&mut other);
    let commands = |peers: Value| {
        let mut driver = Driver::start(HOUSE);
        driver.tick(json!({"goal": "kitchen_w", "peers": peers}));
        assert_eq!(driver.ending()["reached"], true);
        assert!(!driver.received.contains("broadcast"));
        driver.received.split_once('\n').unwrap().1.to_owned()
    };
    assert_eq!(commands(json!([in_the_way])), commands(json!([])));
}

#[test]
fn simulate_flies_several_robots_and_refuses_a_muddle() {
    let simulate = |words: &str| hover_nav(&format!("simulate --json {words}"), &[]);
    let report = |words: &str| simulate(words).ok().json();
    let swap = "--robot a:2.5,2.5,1.2:kitchen_e --robot b:9.4,1.5,1.2:hall_mid";
    let swapped = report(swap);
    assert_eq!(swapped["collisions"], 0);
    assert_eq!(swapped["robots"][1]["reached"], 1);
    let deaf = report("--robots 4 --seconds 600 --set sim.message_loss=1");
    assert!(deaf["collisions"].as_u64().unwrap() > 5);
    for (words, cause) in [
        (
            "--robot a:2,2,1 --robot a:4,2,1",
            "two robots are named 'a'",
        ),
        (
            "--robot a:2,2,1 --robot b:2.1,2,1",
            "start inside each other",
        ),
        ("--robot 2,2,1", "give a name and a start"),
        ("--robots 60", "has room for only"),
    ] {
        hover_nav(&format!("simulate {words}"), &[]).fails(2, cause);
    }
}

#[test]
fn numbered_robots_pass_over_the_names_that_are_taken() {
    let command = "simulate --robot robot_2:2.5,2.5,1.2 --robots 2 --seconds 1 --json";
    let report = hover_nav(command, &[]).ok().json();
    let robots = report["robots"].as_array().unwrap();
    let names = Vec::from_iter(robots.iter().map(|robot| robot["name"].clone()));
    assert_eq!(names, ["robot_2", "robot_1", "robot_3"]);
}
