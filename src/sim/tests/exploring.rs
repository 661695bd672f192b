use super::rig::*;
use crate::{
    base::{
        failure::ErrorCode,
        geometry::{Point, metre_cell},
    },
    behavior::Mode,
    map::Map,
    sim::simulation::{HOUSE_MAP, HOUSE_START, Simulation},
    vehicle::Fault,
};
use itertools::{Itertools, iproduct};
use std::sync::Arc;

fn learned(robot: &Simulation) -> Arc<Map> {
    robot.navigator.make_map().unwrap()
}

fn explore_all(robot: &mut Simulation) {
    robot.run_until(7200.0, |robot| robot.status().is_exploration_complete);
    assert!(robot.status().is_exploration_complete);
    assert!(robot.status().frontiers == 0);
}

#[test]
fn it_says_when_nothing_is_left_and_then_hovers() {
    let mut robot = unmapped(
        house_without(&["hall_door", "west_hatch"]),
        "mode=explore sim.yaw=0.5",
    );
    explore_all(&mut robot);
    robot.run(5.0);
    assert!(robot.status().explored_volume >= 72.0);
    assert!(robot.body.velocity.norm() < 0.01);
    assert!(
        robot
            .record
            .notices
            .iter()
            .any(|(_, notice)| notice.starts_with("nothing is left"))
    );
    assert_eq!(learned(&robot).regions.len(), 1);
}

#[test]
fn the_learned_map_can_be_flown_at_once_and_after_a_restart_elsewhere() {
    let mut robot = unmapped(house_with(&[]), "mode=explore sim.yaw=1");
    robot.run(2400.0);
    let saved = learned(&robot).to_yaml();
    assert_eq!(Map::parse(&saved).unwrap().warnings(), [""; 0]);

    robot.run(30.0);
    let mut restarted = simulation(
        house_with(&[]),
        &saved,
        [13.0, 1.0, 5.0],
        "map_to_odom=13,1,5,2 sim.yaw=2 sim.noise=0.01 sim.delay=0.1",
    );
    for goal in [
        CHARGER,
        [1.0, 1.0, 1.0],
        [8.0, 4.0, 5.0],
        [14.0, 4.0, 0.6],
        [2.0, 1.0, 5.5],
        [7.0, 1.0, 2.0],
    ] {
        for robot in [&mut robot, &mut restarted] {
            assert!(robot.go(goal) == Ok(()), "{goal:?}");
            assert!(robot.distance_to(goal) < 0.15, "{goal:?}");
            assert!(robot.navigator.map().closed().is_empty(), "{goal:?}");
        }
    }
}

#[test]
fn wandering_learns_only_if_asked_and_memory_follows_the_space() {
    let cupboard = "mode=wander keep_in=1.7,1.7,0.7,3.3,3.3,1.7";
    let mut robot = unmapped(house_with(&[]), cupboard);
    robot.run(60.0);
    assert!(robot.navigator.snapshot().is_err());

    let mut robot = unmapped(house_with(&[]), &format!("{cupboard} learn_map=true"));
    let [early, late] = [3.0 * 3600.0, 6.0 * 3600.0].map(|seconds| {
        robot.run(seconds);
        robot.navigator.map().progress().trail_nodes
    });
    assert!(early > 50, "{early} nodes, then {late}");
    assert!(late < early + early / 4, "{early} nodes, then {late}");
    let map = learned(&robot);
    let fence = &robot.navigator.config().control.geofence;
    assert!(map.nodes().all(|node| fence.allows_point(map.point(node))));
    for corner in [Point::new(2.0, 2.0, 1.0), Point::new(3.0, 3.0, 1.4)] {
        assert!(
            map.regions[0]
                .bounds
                .iter()
                .any(|bounds| bounds.contains(corner)),
            "{corner}"
        );
    }
}

#[test]
fn exploring_resumes_from_a_written_map_and_keeps_all_of_it() {
    let start = HOUSE_MAP.find("  - name: workshop").unwrap();
    let two_rooms = format!(
        "{}pipes: [{{name: hall_door, from: hall_e, to: kitchen_w, metadata: {{colour: red}}}}]",
        &HOUSE_MAP[..start]
    )
    .replace("kitchen_n", "room_1");
    let mut robot = on_map(&two_rooms, "mode=explore");
    robot.run(2700.0);
    let before = Map::parse(&two_rooms).unwrap();
    let after = learned(&robot);
    let saved = after.to_yaml();
    assert!(
        before.to_yaml().lines().all(|line| saved.contains(line)),
        "something of the old map is lost"
    );
    let regions = after.regions.len();
    let warnings = after.warnings();
    assert!((6..=7).contains(&regions), "{regions}: {warnings:?}");
    assert!(warnings.is_empty(), "{regions}: {warnings:?}");
    assert!(
        after.pipes().len() <= 8,
        "one pipe for each opening, not {}",
        after.pipes().len()
    );
    let mut robot = simulation(house_with(&[]), &saved, [13.0, 1.0, 5.0], "");
    assert!(robot.go("hall_s").is_ok());
    assert!(robot.distance_to([1.5, 1.0, 1.2]) < 0.15);
}

#[test]
fn exploring_resumes_from_its_own_map_without_starting_again() {
    let mut first = unmapped(house_with(&[]), "mode=explore");
    first.run(700.0);
    let mut second = on_map(&learned(&first).to_yaml(), "mode=explore sim.yaw=2");
    second.run(1100.0);
    let cells = |robots: &[&Simulation]| {
        let track = robots.iter().flat_map(|robot| robot.track());
        track.map(metre_cell).unique().count()
    };
    let old = cells(&[&first]);
    let all = cells(&[&first, &second]);
    let warnings = learned(&second).warnings();
    assert!(all > old + 120, "{old} cells, then {all}: {warnings:?}");
    assert!(warnings.is_empty(), "{old} cells, then {all}: {warnings:?}");
}

#[test]
fn with_no_route_it_still_keeps_to_what_the_map_allows() {
    let maps = [
        (
            HOUSE_MAP.replace("name: hall_door,", "name: hall_door, one_way: true,"),
            None,
        ),
        (
            HOUSE_MAP.replace("name: kitchen\n", "name: kitchen\n    environment: water\n"),
            None,
        ),
        (HOUSE_MAP.to_owned(), Some("hall_door")),
    ];
    for ((map, closed), mode) in iproduct!(&maps, ["explore", "wander"]) {
        let mut robot = simulation(
            house_without(&["west_hatch"]),
            map,
            HOUSE_START,
            &format!("mode={mode}"),
        );
        for &name in closed.iter() {
            robot.close(name);
        }
        robot.run(1500.0);
        assert!(robot.record.cells() > 40, "{mode} {closed:?}");
        assert!(robot.track().all(|at| at.x < 5.25), "{mode} {closed:?}");
    }
}

#[test]
fn a_closed_door_stays_closed_while_the_map_grows() {
    let mut robot = unmapped(
        house_without(&["west_hatch", "kitchen_door"]),
        "mode=explore",
    );
    let grow = |robot: &mut Simulation, seconds| {
        robot.run(seconds);
        robot.step();
    };
    grow(&mut robot, 500.0);
    let map = robot.navigator.planner().unwrap().shared_map();
    for (pipe, _) in map.pipe_entries() {
        robot.close(map.name(pipe));
    }
    for _ in 0..5 {
        let planner = robot.navigator.planner().unwrap();
        let plan = planner.plan(
            &[1.0, 1.0, 1.0].into(),
            &[9.0, 1.0, 1.0].into(),
            &Default::default(),
        );
        assert_eq!(plan.unwrap_err().error, ErrorCode::NoRoute);
        grow(&mut robot, 200.0);
    }
}

#[test]
fn after_a_jump_nothing_is_learned_until_the_robot_is_placed_again() {
    let mut robot = unmapped(house_with(&[]), "mode=explore");
    robot.run(30.0);
    let nodes = robot.navigator.map().progress().trail_nodes;
    robot.body.position = Point::new(12.0, 2.0, 5.0);
    robot.run(2.0);
    assert_eq!(
        robot.navigator.set_mode(Mode::EXPLORE),
        Err(Fault::Lost.into())
    );
    assert!(robot.navigator.map().progress().trail_nodes < nodes + 2);
    robot.place();
    robot.navigator.set_mode(Mode::EXPLORE).unwrap();
    robot.run(60.0);
    assert!(robot.navigator.map().progress().trail_nodes > nodes + 100);
}

#[test]
fn a_late_transform_takes_away_the_map_learned_without_it() {
    for shift in [0.1, 3.0] {
        let mut robot = unmapped(house_with(&[]), "mode=explore");
        robot.run(60.0);
        robot.run(5.0);
        let revision = robot.status().map_revision;
        robot.send(HOUSE_START);
        robot.hear_transform(shift);
        assert_eq!(robot.finish().unwrap_err().error, ErrorCode::NoMap);
        assert!(robot.status().map_revision == 0);
        assert!(robot.navigator.snapshot().is_err());
        robot.navigator.set_mode(Mode::EXPLORE).unwrap();
        robot.run(5.0);
        robot.step();
        assert!(robot.status().map_revision > revision);
    }
}
