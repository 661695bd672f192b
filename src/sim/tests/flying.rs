use super::rig::*;
use crate::{
    base::{failure::ErrorCode, geometry::Vector},
    behavior::{Goal, Mode},
    planner::{Closure, Place},
    sim::simulation::{HOUSE_MAP, HOUSE_START, Simulation},
    world::World,
};

#[test]
fn every_kind_of_vehicle_flies_upstairs_touching_nothing() {
    let vehicles = [
        "",
        "sim.yaw=2.5 cmd_vel_frame=world odom_twist_frame=world map_to_odom=3,-2,1,0.8",
        "sim.yaw=-2 map_to_odom=3,-2,1,0.8 sim.noise=0.02 sim.delay=0.1",
        "sim.yaw=3 missing_axes=sideways",
        "sim.drift=0.05,0.05,-0.05",
        "max_speed=2 max_acceleration=2 sim.acceleration=2",
        "rate=5",
        HEAVY,
        "sim.lag=3 response_time=3 sim.noise=0.01 sim.delay=0.1",
        "sim.lag=3 response_time=3 missing_axes=sideways max_speed=0.4 max_acceleration=0.5 max_yaw_rate=0.6 navigate.goal_tolerance=0.25",
    ];
    for vehicle in vehicles {
        let mut robot = in_house(vehicle);
        assert_eq!(robot.go("charger"), Ok(()), "{vehicle}");
        assert!(
            robot.distance_to(CHARGER) < robot.navigator.config().behavior.goal.tolerance,
            "{vehicle}"
        );
        robot.run(20.0);
        let bumps = &robot.record.collisions;
        assert!(!robot.has_touched(), "{vehicle}: {bumps:?}");
        assert!(robot.status().counts.stalls == 0, "{vehicle}: {bumps:?}");
        assert!(robot.distance_to(CHARGER) < 0.15, "{vehicle}");
        assert!(robot.status().mode == Mode::HOVER, "{vehicle}");
        assert!(robot.command.is_some(), "{vehicle}");
    }
}

#[test]
fn it_keeps_to_the_limits_and_takes_corners_without_stopping() {
    let map = HOUSE_MAP.replace(
        "[[study_w, study_e],",
        "[{between: [study_w, study_e], max_speed: 0.2},",
    );
    let mut robot = on_map(&map, "sim.yaw=1");
    robot.send("charger");
    let mut last = Vector::zeros();
    let mut left = f64::INFINITY;
    let outcome = robot.run_until(200.0, |robot| {
        let command = Vector::from(robot.command.unwrap_or_default().velocity);
        let at = robot.body.position;
        let speed = robot.body.velocity.norm();
        assert!(command.norm() <= 0.5 + 1e-9);
        assert!((command - std::mem::replace(&mut last, command)).norm() <= 0.05 + 1e-9);
        assert!(
            !(6.0..9.4).contains(&at.x) || speed <= 0.201,
            "{speed} at {at}"
        );
        assert!(
            robot.now() < 1.0 || robot.distance_to(CHARGER) < 0.3 || speed > 0.19,
            "{speed} at {at}"
        );
        if let Some(feedback) = robot.navigator.supervisor().feedback() {
            assert!(
                feedback.left.distance
                    <= std::mem::replace(&mut left, feedback.left.distance) + 1e-9
            );
            assert!(
                !(6.5..9.0).contains(&at.x)
                    || feedback.region == "study"
                        && feedback.left.time > feedback.left.distance / 0.5
            );
        }
        false
    });
    assert!(outcome == Some(Ok(())));
    assert!(robot.body.yaw == 1.0);
    assert!(left < 0.2);
}

#[test]
fn it_joins_and_leaves_in_the_middle_of_a_link() {
    let corridor = "{version: 1, regions: [{name: r, nodes: {a: [-40, 0, 1], b: [0, 0, 1], c: [40, 0, 1]}, links: [[a, b], [b, c]]}]}";
    for (start, goal, length) in [
        ([-20.0, 0.0, 1.0], [-25.0, 0.0, 1.0], 5.0),
        ([-3.0, 1.0, 1.0], [4.0, 0.0, 2.0], 9.0),
    ] {
        let mut robot = simulation(World::default(), corridor, start, "");
        assert!(robot.go(goal).is_ok(), "{}", robot.record.distance);
        assert!(robot.distance_to(goal) < 0.15, "{}", robot.record.distance);
        assert!(robot.record.distance < length, "{}", robot.record.distance);
        assert_eq!(
            robot.go([0.0, 3.5, 1.0]).unwrap_err().error,
            ErrorCode::TooFar
        );
    }
}

#[test]
fn sent_to_where_it_is_it_stays() {
    let mut robot = in_house("");
    for place in ["hall_mid".into(), "hall".into(), Place::from(HOUSE_START)] {
        assert!(robot.go(place).is_ok());
        assert!(robot.record.distance < 1e-6);
    }
    let mut off_graph = simulation(house_with(&[]), HOUSE_MAP, [4.0, 4.5, 0.5], "");
    assert!(off_graph.go([4.0, 4.5, 0.55]).is_ok());
    assert!(off_graph.record.distance < 0.1);
}

#[test]
fn yaw_faces_the_travel_if_asked_and_ends_as_asked() {
    for vehicle in ["navigate.face_travel=true", "missing_axes=sideways"] {
        let mut robot = in_house(&format!("sim.yaw=2 {vehicle}"));
        let goal = Goal {
            final_yaw: Some(-2.0),
            tolerance: 0.12,
            ..robot.navigator.goal("kitchen_w")
        };
        robot.navigator.start_goal(goal).unwrap();
        robot.run_until(60.0, |robot| robot.body.position.x > 5.0);
        assert!(robot.body.yaw.abs() < 0.1, "{vehicle}");
        assert!(robot.finish().is_ok(), "{vehicle}");
        assert!((robot.body.yaw + 2.0).abs() < 0.06, "{vehicle}");
        assert!(robot.distance_to([6.0, 2.5, 1.2]) < 0.12, "{vehicle}");
    }
}

#[test]
fn a_goal_ends_once_when_cancelled_replaced_overruled_or_late() {
    let mut robot = in_house("");
    let mut interrupt = |interruption: fn(&mut Simulation)| {
        robot.send("charger");
        robot.run(3.0);
        interruption(&mut robot);
        let code = robot.finish().unwrap_err().error;
        (
            code,
            robot.run(1.5),
            robot.body.velocity.norm() < 0.05,
            robot.status().mode,
        )
    };
    assert_eq!(
        interrupt(|robot| robot.navigator.cancel_goal()),
        (ErrorCode::Canceled, None, true, Mode::HOVER)
    );
    assert_eq!(
        interrupt(|robot| robot.navigator.set_mode(Mode::IDLE).unwrap()),
        (ErrorCode::Preempted, None, true, Mode::IDLE)
    );
    assert_eq!(
        interrupt(|robot| robot.send("hall_s")),
        (ErrorCode::Preempted, None, false, Mode::NAVIGATE)
    );
    let hasty = Goal {
        timeout: Some(2.0),
        ..robot.navigator.goal("charger")
    };
    let refused = robot.navigator.goal("cellar");
    assert_eq!(
        robot.navigator.start_goal(refused).unwrap_err().error,
        ErrorCode::UnknownPlace
    );
    assert_eq!(
        robot.finish(),
        Ok(()),
        "a refused goal leaves the running one alone"
    );
    robot.navigator.start_goal(hasty).unwrap();
    assert_eq!(robot.finish().unwrap_err().error, ErrorCode::Timeout);
}

#[test]
fn a_closure_ahead_replans_underfoot_backs_out_and_behind_changes_nothing() {
    let link = || Closure::Link("kitchen_w".into(), "kitchen_e".into());
    for (closure, at_x, replans, turns_back) in [
        (link(), 3.0, 1, false),
        (link(), 8.5, 1, true),
        (link(), 9.9, 0, false),
        ("hall_door".into(), 5.5, 0, false),
        ("hall".into(), 7.0, 0, false),
    ] {
        let mut robot = in_house("");
        robot.send("toolbox");
        robot.run_until(60.0, |robot| robot.body.position.x > at_x);
        robot.close(closure.clone());
        let mut least_x = at_x;
        let outcome = robot.run_until(200.0, |robot| {
            least_x = least_x.min(robot.body.position.x);
            false
        });
        assert_eq!(
            (outcome, robot.record.replans, least_x < at_x - 2.0),
            (Some(Ok(())), replans, turns_back),
            "{closure} at {at_x}"
        );
    }
}

#[test]
fn closures_outlast_a_reload_and_a_late_route_is_checked_against_them() {
    let mut robot = in_house("");
    robot.send("landing");
    robot.navigator.tick(0.0);
    let late = robot.navigator.poll_job().unwrap().run();
    robot.close("west_hatch");
    robot.navigator.handle_done(late);
    robot.run(10.0);
    load(&mut robot.navigator, &HOUSE_MAP.replace("hall_s", "porch"));
    assert!(robot.finish().is_ok());
    assert!(robot.record.distance > 20.0);
    assert_eq!(
        robot
            .navigator
            .close(&["kitchen".into(), "cellar".into()])
            .unwrap_err()
            .error,
        ErrorCode::UnknownPlace
    );
    load(&mut robot.navigator, "{version: 1, regions: []}");
    assert_eq!(robot.navigator.map().closed(), ["pipe:west_hatch"]);
    robot.navigator.reopen(&["west_hatch".into()]).unwrap();
    assert!(robot.navigator.map().closed().is_empty());
}

#[test]
fn a_vehicle_that_cannot_climb_flies_the_route_at_its_own_height() {
    let mut robot = simulation(
        house_with(&[]),
        HOUSE_MAP,
        [2.5, 2.5, 0.7],
        "missing_axes=vertical navigate.ignore_height=true",
    );
    assert!(robot.go("toolbox").is_ok());
    assert!(robot.distance_to([14.2, 1.0, 0.7]) < 0.15);
}

#[test]
fn backing_off_keeps_to_the_speed_limit() {
    let map = HOUSE_MAP.replace(
        "[[kitchen_w, kitchen_e],",
        "[{between: [kitchen_w, kitchen_e], max_speed: 0.2},",
    );
    let mut robot = simulation(
        house_with(&[([8.5, 1.7, 1.2], [0.2, 1.6, 2.0])]),
        &map,
        [6.0, 2.5, 1.2],
        "",
    );
    robot.send("kitchen_e");
    robot.run_until(200.0, |robot| {
        assert!(robot.body.velocity.norm() < 0.21);
        robot
            .navigator
            .supervisor()
            .feedback()
            .is_some_and(|feedback| feedback.replans > 0)
    });
    assert!(robot.record.collisions.len() == 2);
    assert!(robot.finish().is_ok());
}

#[test]
fn a_robot_that_has_stopped_in_a_narrow_door_can_leave_it_either_way() {
    // The robot is just beyond the door, beside its line, and still within the bounds of the near room.
    let map = "{version: 1, regions: [
        {name: near, bounds: [{min: [0, 0, 0], max: [2.6, 5, 3]}], nodes: {behind: [1.5, 2.4, 1.2]}},
        {name: far, nodes: {ahead: [3.5, 2.4, 1.2]}}],
      pipes: [{name: door, from: behind, to: ahead, at: [2.4, 2.4, 1.2], max_radius: 0.3}],
      surfaces: [{at: [2.5, 2.5, 0], normal: [0, 0, 1], size: [5, 5]}]}";
    for goal in ["behind", "ahead"] {
        on_map(map, "").go(goal).unwrap();
    }
}
