//! What the robot claims and where it holds, on odometry that errs.

use super::rig::*;
use crate::{
    base::failure::ErrorCode, behavior::Mode, control::Command, sim::simulation::HOUSE_START,
};

const OFFSET: &str = "sim.velocity_offset=0.1";

#[test]
fn a_velocity_that_is_out_blocks_nothing() {
    for vehicle in ["", "sim.contacts=none", HEAVY] {
        let mut robot = in_house(&format!("{OFFSET} {vehicle}"));
        for place in ["charger", "hall_s", "toolbox"] {
            assert_eq!(robot.go(place), Ok(()), "{vehicle}");
            assert_eq!(robot.record.replans, 0, "{vehicle}");
        }
        assert_eq!(robot.status().counts.stalls, 0, "{vehicle}");
    }
}

#[test]
fn a_shut_door_is_found_though_the_velocity_is_out() {
    for vehicle in ["", "sim.contacts=none"] {
        let settings = format!("{OFFSET} {vehicle}");
        let mut robot = in_world(house_without(&["hall_door"]), &settings);
        assert_eq!(robot.go("kitchen_n"), Ok(()), "{vehicle}");
        assert_eq!(
            robot.navigator.map().closed(),
            ["pipe:hall_door"],
            "{vehicle}"
        );
    }
}

#[test]
fn a_variance_that_only_grows_halts_nothing() {
    let mut robot = with_surfaces("sim.variance_growth=0.06 sim.odometry=good");
    while robot.now() < 2400.0 {
        for place in ["charger", "hall_s"] {
            assert_eq!(robot.go(place), Ok(()), "at {} s", robot.now());
        }
    }
}

#[test]
fn with_no_surfaces_and_drifting_odometry_a_goal_is_not_claimed() {
    let failure = in_house("sim.odometry=ordinary").go("charger").unwrap_err();
    assert_eq!(failure.error, ErrorCode::UncertainPose);
    assert!(failure.message.contains("`localization: off`"), "{failure}");
    assert_eq!(
        in_house("sim.odometry=ordinary localization=off").go("hall_s"),
        Ok(())
    );
}

#[test]
fn no_goal_is_reached_beside_a_large_uncertainty() {
    let mut reached = 0;
    for settings in [
        "sim.contacts=bump",
        "sim.contacts=none",
        "touch_on_purpose=false",
        "",
    ] {
        let mut robot = with_surfaces(&format!("sim.odometry=ordinary {settings}"));
        for place in ["hall_s", "charger", "toolbox", "hall_s"] {
            if robot.go(place).is_ok() {
                reached += 1;
                assert!(robot.navigator.uncertainty() < Some(0.25), "{settings}");
            }
        }
    }
    assert!(reached >= 4);
}

#[test]
fn a_hovering_robot_keeps_its_place_on_the_map() {
    for seed in 1..5 {
        let mut robot = with_surfaces(&format!("sim.odometry=ordinary seed={seed}"));
        robot.navigator.set_mode(Mode::HOVER).unwrap();
        robot.run(900.0);
        robot.run_until(120.0, |robot| robot.distance_to(HOUSE_START) < 0.5);
        assert!(robot.distance_to(HOUSE_START) < 0.5, "seed {seed}");
        assert_eq!(robot.go("charger"), Ok(()), "seed {seed}");
        assert_eq!(robot.navigator.map().closed(), [""; 0], "seed {seed}");
    }
}

#[test]
fn a_robot_that_a_pilot_has_lifted_holds_where_it_was_handed_over() {
    let mut robot = in_house("mode=hover");
    robot.run(5.0);
    // Until the hand-over, the vehicle obeys its pilot.
    let climb = Command {
        velocity: [0.0, 0.0, 0.5],
        yaw_rate: 0.0,
    };
    for _ in 0..20 {
        robot.tick();
        robot.command = Some(climb);
        robot.finish_step();
    }
    robot.run(20.0);
    let height = robot.body.position.z - HOUSE_START[2];
    assert!((0.35..0.65).contains(&height), "{height}");
}
