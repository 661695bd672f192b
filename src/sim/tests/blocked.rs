use super::rig::*;
use crate::{
    base::{
        failure::{ErrorCode, Failure},
        geometry::Point,
    },
    behavior::Mode,
    sim::simulation::{HOUSE_MAP, HOUSE_START},
};
use rand::{RngExt, SeedableRng, rngs::ChaCha8Rng};

const PIPES: [&str; 6] = [
    "hall_door",
    "kitchen_door",
    "landing_door",
    "study_door",
    "west_hatch",
    "east_hatch",
];

/// Flies between two random spots of the house. Gives the outcome, and the time over the least possible.
fn random_flight(seed: u64, is_blocked: bool) -> (Result<(), Failure>, f64, u32) {
    let mut rng = ChaCha8Rng::seed_from_u64(seed);
    let [start, goal] = [(); 2].map(|()| {
        let corner = [
            f64::from(rng.random_range(0..3)) * 5.2,
            0.0,
            f64::from(rng.random_range(0..2)) * 3.2,
        ];
        [0, 1, 2].map(|axis| corner[axis] + rng.random_range(0.4..if axis < 2 { 4.6 } else { 2.6 }))
    });
    let world = house_without(&Vec::from_iter(
        is_blocked.then(|| PIPES[rng.random_range(0..6)]),
    ));
    let settings = format!(
        "seed={seed} sim.yaw={} sim.noise=0.02 sim.delay=0.1",
        rng.random_range(-3.1..3.1)
    );
    let mut robot = simulation(world, HOUSE_MAP, start, &settings);
    let outcome = robot.go(goal);
    assert!(
        outcome.is_err() || robot.distance_to(goal) < 0.15,
        "seed {seed}"
    );
    let length: f64 = robot
        .record
        .route
        .windows(2)
        .map(|pair| (pair[1] - pair[0]).norm())
        .sum();
    (outcome, robot.now() / (length / 0.5), robot.record.replans)
}

#[test]
fn nearly_every_goal_is_reached_with_one_pipe_blocked() {
    // The rooms form a ring, so every goal can still be reached.
    let flights: Vec<_> = (0..200)
        .map(|seed| (seed, random_flight(seed, true)))
        .collect();
    let failed: Vec<_> = flights
        .iter()
        .filter(|(_, flight)| flight.0.is_err())
        .collect();
    let detours = flights.iter().filter(|(_, flight)| flight.2 > 0).count();
    println!(
        "{} of 200 goals reached, {detours} by a detour",
        200 - failed.len()
    );
    assert!(failed.len() <= 2, "{failed:?}");
    assert!(detours > 30, "{failed:?}");
}

#[test]
fn with_nothing_blocked_it_flies_near_top_speed() {
    let mut ratios: Vec<_> = (0..200)
        .map(|seed| random_flight(seed, false))
        .map(|(outcome, ratio, _)| outcome.map(|()| ratio).unwrap())
        .collect();
    ratios.sort_by(f64::total_cmp);
    println!(
        "median simulated time over length at top speed: {:.3}",
        ratios[100]
    );
    assert!(ratios[100] < 1.25);
}

#[test]
fn a_shut_door_is_tried_twice_and_closed_for_a_time_by_any_vehicle() {
    for vehicle in [
        "",
        "sim.contacts=bump",
        "sim.contacts=none",
        "missing_axes=sideways",
        HEAVY,
    ] {
        let mut robot = in_world(house_without(&["landing_door"]), vehicle);
        assert_eq!(robot.go("charger"), Ok(()), "{vehicle}");
        assert_eq!(
            (robot.record.collisions.len(), robot.record.replans),
            (2, 1),
            "{vehicle}: {:?}",
            robot.record.collisions
        );
        assert!(
            (robot.record.collisions[0] - robot.record.collisions[1]).norm() > 0.1,
            "{vehicle}: the second try is to the side"
        );
        assert_eq!(robot.navigator.map().closed(), ["pipe:landing_door"]);
        robot.run(300.0);
        assert!(robot.navigator.map().closed().is_empty());
    }
}

#[test]
fn a_link_that_is_the_only_way_is_tried_again_by_the_next_goal() {
    let map = "{version: 1, regions: [{name: hall, nodes: {a: [1, 2.5, 1.2], b: [4.5, 2.5, 1.2]}, links: [[a, b]]}]}";
    let partition = ([3.0, 2.5, 1.5], [0.1, 5.0, 3.0]);
    let mut robot = simulation(house_with(&[partition]), map, [1.0, 2.5, 1.2], "");
    for _ in 0..2 {
        let failure = robot.go("b").unwrap_err();
        assert_eq!(failure.error, ErrorCode::NoRoute);
        assert!(
            failure.message.contains("found shut on the way"),
            "{failure}"
        );
    }
}

#[test]
fn a_small_obstacle_is_passed_on_the_second_try() {
    let mut robot = in_world(house_with(&[([3.6, 2.65, 1.5], [0.1, 0.1, 3.0])]), "");
    assert_eq!(
        (
            robot.go("kitchen"),
            robot.record.collisions.len(),
            robot.record.replans
        ),
        (Ok(()), 1, 0)
    );
}

#[test]
fn with_every_way_shut_it_stops_and_names_them() {
    let mut robot = in_world(house_without(&["west_hatch", "east_hatch"]), "");
    let failure = robot.go("charger").unwrap_err();
    assert!(failure.error == ErrorCode::NoRoute, "{failure}");
    assert!(
        failure
            .message
            .ends_with("found shut on the way: west_hatch, east_hatch"),
        "{failure}"
    );
    robot.run(5.0);
    assert!(robot.body.velocity.norm() < 0.01);
    assert!(robot.body.contacts.is_empty());
    assert!(robot.status().mode == Mode::HOVER);

    let mut robot = in_world(house_with(&[([4.0, 4.4, 1.5], [1.4, 1.2, 3.0])]), "");
    assert_eq!(
        robot.go([4.0, 4.5, 1.2]).unwrap_err().error,
        ErrorCode::Blocked
    );
}

#[test]
fn it_backs_out_of_a_one_way_pipe_but_never_flies_through_one_backward() {
    let map = HOUSE_MAP.replace("name: hall_door,", "name: hall_door, one_way: true,");
    let mut robot = simulation(house_without(&["hall_door"]), &map, HOUSE_START, "");
    assert!(robot.go("kitchen_w").is_ok());
    assert!(robot.record.replans == 1);
    for start in [[6.0, 2.5, 1.2], [5.3, 2.5, 1.2]] {
        let mut robot = simulation(house_with(&[]), &map, start, "");
        assert!(robot.go([4.4, 2.5, 1.2]).is_ok(), "{start:?}");
        assert!(robot.record.distance > 25.0, "{start:?}");
    }
    let mut at_the_mouth = simulation(house_with(&[]), &map, [4.3, 2.5, 1.2], "");
    assert!(at_the_mouth.go("hall_mid").is_ok());
    assert!(at_the_mouth.record.distance < 2.0);
}

#[test]
fn off_the_graph_it_wanders_only_if_allowed_and_only_for_so_long() {
    let lost = |settings: &str| {
        simulation(
            house_with(&[]),
            HOUSE_MAP,
            [4.5, 4.6, 0.4],
            &format!("navigate.max_off_graph=0.8 {settings}"),
        )
    };
    let mut forbidden = lost("");
    assert!(forbidden.go("charger").unwrap_err().error == ErrorCode::TooFar);
    assert!(forbidden.record.distance < 0.01);
    for seed in 0..5 {
        assert_eq!(
            lost(&format!("navigate.wander_time=300 seed={seed}")).go("charger"),
            Ok(())
        );
    }
    let mut hopeless =
        lost("navigate.wander_time=20 navigate.max_off_graph=0.05 keep_in=3.5,3.8,0,5,5,1");
    assert!(
        hopeless
            .go("charger")
            .unwrap_err()
            .message
            .contains("wandering for 20 s")
    );
    assert!(hopeless.now() < 30.0);
}

#[test]
fn each_time_off_the_graph_has_its_own_time_to_wander() {
    let settings =
        "navigate.max_off_graph=0.8 navigate.wander_time=300 odom_max_jump=20 enable_timeout=1000";
    let map = HOUSE_MAP.replace(
        "[[study_w, study_e],",
        "[{between: [study_w, study_e], max_speed: 0.01},",
    );
    let mut robot = simulation(house_with(&[]), &map, [4.5, 4.6, 0.4], settings);
    robot.close("east_hatch");
    robot.send("charger");
    assert_eq!(
        robot.run_until(600.0, |robot| robot.body.position.x > 6.1
            && robot.body.position.z > 3.2),
        None
    );
    assert_eq!(robot.run(301.0), None);
    robot.body.position = Point::new(4.5, 4.6, 0.4);
    // A tick with the pilot in control makes it start over.
    robot.navigator.handle_enable(robot.now(), false);
    robot.step();
    robot.navigator.handle_enable(robot.now(), true);
    assert!(robot.run(10.0).is_none());
    assert!(robot.distance_to([4.5, 4.6, 0.4]) > 0.1);
}
