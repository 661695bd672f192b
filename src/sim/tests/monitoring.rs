//! Each fault of `docs/faults.md`: it is named, it is answered, and it clears as the manual says.

use super::rig::*;
use crate::{
    base::{failure::ErrorCode, geometry::Vector},
    behavior::Mode,
    sim::{Simulation, failure::Failing},
    vehicle::Fault,
};

fn fault_name(robot: &Simulation) -> Option<&'static str> {
    robot.status().fault().map(Fault::name)
}

/// Flies for `seconds`, while another node says that the odometry's origin is at `x_at(time)`.
fn broadcast(robot: &mut Simulation, seconds: f64, x_at: impl Fn(f64) -> f64) -> Vec<ErrorCode> {
    let end = robot.now() + seconds;
    let mut errors = Vec::new();
    while robot.now() < end {
        robot.hear_transform(x_at(robot.now()));
        errors.extend(
            robot
                .step()
                .and_then(Result::err)
                .map(|failure| failure.error),
        );
    }
    errors
}

#[test]
fn a_frozen_position_stops_the_wanderer_and_is_not_blamed_on_the_bumper() {
    let mut robot = in_house("mode=wander");
    robot.run(20.0);
    let flown = robot.record.distance;
    robot.failure.begin(Failing::FrozenPosition);
    robot.run(120.0);
    assert!(robot.record.distance - flown < 3.0);
    assert_eq!(fault_name(&robot), Some("frozen_position"));
    assert!(!robot.status().lacks_contacts());
}

#[test]
fn after_a_jump_nothing_that_needs_the_map_is_accepted_until_the_robot_is_placed() {
    let mut robot = in_house("mode=hover keep_out=0,4,0,1,5,1");
    robot.run(1.0);
    robot.failure.begin(Failing::Jump(1.8));
    robot.run(5.0);
    assert_eq!(
        (fault_name(&robot), robot.navigator.pose()),
        (Some("lost"), None)
    );
    let goal = robot.navigator.goal("charger");
    let refusals = [
        robot.navigator.start_goal(goal).unwrap_err(),
        robot.navigator.set_mode(Mode::WANDER).unwrap_err(),
        robot.navigator.set_mode(Mode::EXPLORE).unwrap_err(),
    ];
    assert_eq!(
        refusals.map(|failure| failure.error),
        [ErrorCode::NoTransform; 3]
    );
    robot.place();
    assert_eq!(robot.go("charger"), Ok(()));
    assert!(robot.distance_to(CHARGER) < 0.15);
}

#[test]
fn a_current_that_sweeps_the_robot_away_ends_its_goal() {
    let open_water = crate::world::World::default();
    let map = include_str!("../../../test/cases/line.yaml");
    let mut robot = simulation(open_water, map, [2.5, 2.5, 1.2], "sim.drift=-0.8,0,0");
    let failure = robot.go("b").unwrap_err();
    assert!(failure.message.starts_with("swept_away"), "{failure}");
    assert!(robot.now() < 60.0, "{failure}");
}

#[test]
fn a_capsized_robot_gets_zero_until_it_is_upright() {
    let mut robot = in_house("");
    robot.send("charger");
    robot.run(3.0);
    robot.failure.begin(Failing::Leaning(0.9));
    robot.run(1.0);
    assert_eq!(fault_name(&robot), None);
    robot.failure.begin(Failing::Leaning(1.3));
    assert_eq!(robot.finish().unwrap_err().error, ErrorCode::VehicleFault);
    robot.run(1.0);
    assert_eq!(
        (fault_name(&robot), robot.command),
        (Some("capsized"), Some(Default::default()))
    );
    robot.failure.end();
    robot.run(2.0);
    assert_eq!(robot.go("charger"), Ok(()));
}

#[test]
fn a_robot_that_is_held_says_so_and_goes_on_exploring_when_it_is_freed() {
    for (start, seconds) in [
        (0.0, 10.0),
        (0.5, 10.0),
        (1.0, 10.0),
        (2.0, 10.0),
        (40.0, 10.0),
        (40.0, 100.0),
    ] {
        let mut robot = in_house("mode=explore");
        robot.run(start);
        robot.body.is_held = true;
        robot.run(seconds);
        assert_eq!(fault_name(&robot), Some("held"), "{start}");
        assert!(!robot.navigator.is_exploration_complete());
        robot.body.is_held = false;
        let cells = robot.record.cells();
        robot.run(300.0);
        assert_eq!(
            (fault_name(&robot), robot.navigator.mode()),
            (None, Mode::EXPLORE)
        );
        assert!(robot.record.cells() > cells + 30);
    }
}

#[test]
fn a_stuck_bumper_is_named_and_closes_nothing() {
    for failing in [Failing::StuckSwitch, Failing::StuckPoint] {
        let mut robot = in_house("");
        robot.run(1.0);
        robot.failure.begin(failing);
        assert_eq!(robot.go("charger"), Ok(()), "{failing:?}");
        assert_eq!(fault_name(&robot), Some("stuck_bumper"));
        assert_eq!(robot.navigator.map().closed(), [""; 0], "{failing:?}");
        robot.failure.end();
        robot.run(2.0);
        assert_eq!(fault_name(&robot), None);
    }
}

#[test]
fn a_flapping_transform_ends_the_goal_and_clears_when_it_is_steady() {
    let mut robot = in_house("");
    robot.send("charger");
    let errors = broadcast(&mut robot, 5.0, |time| 0.6 * ((time * 10.0).floor() % 2.0));
    assert_eq!(errors, [ErrorCode::NoTransform]);
    assert_eq!(fault_name(&robot), Some("flapping_transform"));
    broadcast(&mut robot, 6.0, |_| 0.0);
    assert_eq!(fault_name(&robot), None);
}

#[test]
fn a_transform_that_stops_draws_a_warning_and_then_ends_the_goal() {
    let mut robot = in_house("");
    broadcast(&mut robot, 1.0, |_| 0.01);
    robot.send("charger");
    robot.run(3.0);
    assert!(robot.status().is_transform_late);
    assert!(!robot.is_faulty());
    assert_eq!(robot.finish().unwrap_err().error, ErrorCode::NoTransform);
    assert_eq!(fault_name(&robot), Some("stale_transform"));
    broadcast(&mut robot, 0.1, |_| 0.01);
    assert_eq!(fault_name(&robot), None);
}

#[test]
fn a_huge_variance_stops_the_robot_for_as_long_as_it_lasts() {
    let mut robot = in_house("mode=wander");
    robot.run(10.0);
    robot.failure.begin(Failing::HugeVariance);
    robot.run(0.2);
    assert_eq!(fault_name(&robot), Some("uncertain_odometry"));
    assert_eq!(robot.command, Some(Default::default()));
    robot.failure.end();
    robot.run(0.2);
    assert_eq!(fault_name(&robot), None);
}

#[test]
fn a_wrong_twist_is_named_and_flown_without() {
    for failing in [Failing::ZeroTwist, Failing::ReversedTwist] {
        let mut robot = in_house("");
        robot.run(1.0);
        robot.failure.begin(failing);
        assert_eq!(robot.go("charger"), Ok(()), "{failing:?}");
        assert!(fault_name(&robot) == Some("bad_twist"));
        assert!(robot.distance_to(CHARGER) < 0.15);
    }
}

/// The greatest change of the command in a second, over `seconds` or until a wall stops the robot.
fn greatest_acceleration(robot: &mut Simulation, seconds: f64) -> f64 {
    let velocity = |robot: &Simulation| Vector::from(robot.command.unwrap().velocity);
    let end = robot.now() + seconds;
    let mut greatest = 0.0_f64;
    while robot.now() < end && robot.body.contacts.is_empty() {
        let before = velocity(robot);
        robot.step();
        greatest = greatest.max((velocity(robot) - before).norm() / 0.05);
    }
    greatest
}

#[test]
fn a_new_yaw_in_flight_keeps_to_the_acceleration_limit() {
    // In the body's frame, the command also changes because the robot turns.
    let mut robot = in_house("cmd_vel_frame=world");
    robot.send("charger");
    robot.run(2.0);
    robot
        .navigator
        .set_pose(robot.body.position.into(), 3.0)
        .unwrap();
    assert!(greatest_acceleration(&mut robot, 2.0) < 1.001);
}

#[test]
fn new_limits_and_fences_take_hold_in_flight() {
    let mut robot = in_house("");
    robot.send("charger");
    robot.run(2.0);
    robot.set(&[("max_speed", "0.2"), ("max_acceleration", "0.3")]);
    assert!(greatest_acceleration(&mut robot, 3.0) < 0.301);
    assert!(robot.body.velocity.norm() < 0.201);
    robot.set(&[("keep_out", "10,0,3,13,3,6")]);
    assert_eq!(robot.finish().unwrap_err().error, ErrorCode::NoRoute);
}

#[test]
fn a_goal_is_not_planned_by_fences_that_have_just_been_lifted() {
    let mut robot = in_house("keep_out=10,0,3,13,3,6");
    robot.run(1.0);
    robot.set(&[("keep_out", "")]);
    robot.send("charger");
    let now = robot.now();
    let navigator = &mut robot.navigator;
    navigator.tick(now);
    // As in the node, all the jobs are taken before any is done.
    let jobs: Vec<_> = std::iter::from_fn(|| navigator.poll_job()).collect();
    for job in jobs {
        navigator.handle_done(job.run());
    }
    assert_eq!(robot.finish(), Ok(()));
}

#[test]
fn it_holds_where_a_pilot_hands_over() {
    let mut robot = in_house("mode=hover");
    let fly = |robot: &mut Simulation, is_enabled, climb: f64| {
        for _ in 0..100 {
            robot.navigator.handle_enable(robot.now(), is_enabled);
            robot.body.position.z += climb;
            robot.step();
        }
    };
    fly(&mut robot, true, 0.0);
    fly(&mut robot, false, 0.01);
    fly(&mut robot, true, 0.0);
    assert!(robot.distance_to([2.5, 2.5, 2.2]) < 0.05);
    assert!(!robot.is_faulty());
}
