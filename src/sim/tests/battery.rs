//! The battery guard, with gauges and chargers that fail.

use super::rig::*;
use crate::{
    base::{failure::ErrorCode, geometry::Seconds},
    behavior::Mode,
    mission::Mission,
    navigator::Input,
    sim::simulation::{HOUSE_MAP, HOUSE_START, Simulation},
    vehicle::{BatteryReading, Fault},
};

const PATROL: &str = include_str!("../../../config/missions/patrol.yaml");
const ENDLESS: &str = "{repeat: forever, steps: [{go: hall_s}, {go: kitchen_n}]}";

/// In the house, with a battery of five minutes and a charger where the map has one.
fn with_battery(settings: &str) -> Simulation {
    let mut robot = with_surfaces(&format!("sim.battery_time=300 {settings}"));
    robot.battery.as_mut().unwrap().chargers = vec![CHARGER.into()];
    robot
}

fn state(robot: &Simulation) -> &'static str {
    robot.status().battery.unwrap().state
}

fn is_charging(robot: &Simulation) -> bool {
    state(robot) == "charging"
}

fn has_fault(robot: &Simulation, fault: Fault) -> bool {
    robot.status().faults.contains(&fault)
}

/// Flies until `until` holds. `gauge` turns the time and the true charge into what the robot hears. Gives the true charge.
fn fly_with_gauge(
    robot: &mut Simulation,
    mut gauge: impl FnMut(Seconds, f64) -> Vec<(&'static str, f64)>,
    until: impl Fn(&Simulation) -> bool,
) -> f64 {
    let mut battery = robot.battery.take().unwrap();
    while !until(robot) {
        assert!(!battery.has_run_flat(), "it ran flat");
        let before = robot.now();
        robot.step();
        battery.step(&robot.body, robot.now() - before);
        for (pack, charge) in gauge(robot.now(), battery.charge) {
            let reading = Input::Battery(BatteryReading::new(pack, charge));
            robot.navigator.handle(robot.now(), reading).unwrap();
        }
    }
    robot.battery.insert(battery).charge
}

#[test]
fn a_robot_that_drifts_off_its_charger_finds_it_again_and_finishes() {
    for seed in 1..4 {
        let mut robot = with_battery(&format!("sim.odometry=ordinary seed={seed}"));
        robot.start(PATROL);
        assert_eq!(robot.run(40_000.0), Some(Ok(())), "seed {seed}");
        assert!(!robot.has_run_flat(), "seed {seed}");
        assert!(
            !robot.record.mission.unwrap().recharges.is_empty(),
            "seed {seed}"
        );
    }
}

#[test]
fn a_charger_that_stands_beside_its_place_is_found() {
    let mut robot = with_battery("sim.charging_time=300");
    robot.battery.as_mut().unwrap().chargers[0].y += 0.8;
    robot.start(PATROL);
    assert_eq!(robot.run(10_000.0), Some(Ok(())));
    assert!(!robot.has_run_flat());
}

#[test]
fn a_dead_charger_is_reported_while_there_is_charge_left() {
    let mut robot = with_battery("sim.full_charge=0");
    robot.start(PATROL);
    robot.run_until(400.0, is_charging);
    let arrived_after = robot.record.distance;
    assert_eq!(robot.finish().unwrap_err().error, ErrorCode::LowBattery);
    assert!(has_fault(&robot, Fault::NotCharging));
    assert!(
        robot.record.distance > arrived_after + 1.0,
        "it tried nowhere else"
    );
    assert!(!robot.has_run_flat());
}

#[test]
fn it_goes_on_when_the_pack_stops_filling() {
    let mut robot = with_battery("sim.full_charge=0.9 sim.charging_time=300");
    robot.start(PATROL);
    assert_eq!(robot.run(5000.0), Some(Ok(())));
    assert!(!robot.record.mission.unwrap().recharges.is_empty());
}

#[test]
fn every_mode_but_idle_goes_home_in_time() {
    type Begin = fn(&mut Simulation);
    let tasks: [(&str, Begin); 6] = [
        ("hover", |robot| {
            robot.navigator.set_mode(Mode::HOVER).unwrap()
        }),
        ("wander", |robot| {
            robot.navigator.set_mode(Mode::WANDER).unwrap()
        }),
        ("after a goal", |robot| robot.go("hall_s").unwrap()),
        ("no home", |robot| robot.start(ENDLESS)),
        ("paused", |robot| {
            robot.start(ENDLESS);
            robot.navigator.pause_mission(true).unwrap();
        }),
        ("after a failure", |robot| {
            robot.close("study");
            robot.go("study_s").unwrap_err();
        }),
    ];
    for (name, begin) in tasks {
        let mut robot = with_battery("");
        begin(&mut robot);
        robot.run_until(400.0, is_charging);
        assert!(robot.distance_to(CHARGER) < 0.3, "{name}");
        assert!(!robot.has_run_flat(), "{name}");
    }
    let mut robot = with_battery("");
    robot.run(360.0);
    assert!(robot.distance_to(HOUSE_START) < 0.01);
    assert!(has_fault(&robot, Fault::LowBattery));
}

#[test]
fn a_goal_goes_on_after_the_charge_that_interrupted_it() {
    let mut robot = with_battery("sim.charging_time=100");
    robot.go("charger").unwrap();
    robot.battery.as_mut().unwrap().charge = 0.4;
    assert_eq!(robot.go("hall_s"), Ok(()));
    assert!(robot.battery.unwrap().charge > 0.5);
}

#[test]
fn with_no_home_a_low_battery_is_reported() {
    let map = HOUSE_MAP.replace("charger", "lamp");
    let mut robot = on_map(&map, "sim.battery_time=300");
    robot.start(ENDLESS);
    assert_eq!(robot.finish().unwrap_err().error, ErrorCode::LowBattery);
    assert!(has_fault(&robot, Fault::LowBattery));
    assert!(!robot.has_run_flat());
}

#[test]
fn a_gauge_that_falls_silent_or_unknown_is_reported_and_the_robot_comes_home() {
    for (heard_for, afterwards) in [
        (40.0, vec![]),
        (40.0, vec![("", -0.01)]),
        (40.0, vec![("", f64::NAN)]),
        (4.0, vec![]),
    ] {
        let mut robot = with_battery("");
        robot.start(PATROL);
        let gauge = |now, charge| {
            if now < heard_for {
                vec![("", charge)]
            } else {
                afterwards.clone()
            }
        };
        fly_with_gauge(&mut robot, gauge, is_charging);
        assert!(has_fault(&robot, Fault::BatteryUnheard));
        assert!(robot.distance_to(CHARGER) < 0.3);
    }
}

#[test]
fn one_wild_sample_changes_nothing() {
    let drain_with = |glitch_at: Seconds| {
        let mut robot = with_battery("");
        robot.start(PATROL);
        let gauge = |now: Seconds, charge| {
            vec![(
                "",
                if (now - glitch_at).abs() < 0.01 {
                    0.0
                } else {
                    charge
                },
            )]
        };
        fly_with_gauge(&mut robot, gauge, |robot| {
            robot.now() > 30.0 || state(robot) != "flying"
        });
        assert_eq!(state(&robot), "flying");
        robot.status().battery.unwrap().drain
    };
    assert!((drain_with(10.0) / drain_with(-1.0) - 1.0).abs() < 0.01);
}

#[test]
fn the_lowest_of_two_packs_counts() {
    let mut robot = with_battery("");
    robot.start(PATROL);
    let gauge = |_, charge| vec![("", 1.0), ("motors", charge)];
    let charge = fly_with_gauge(&mut robot, gauge, is_charging);
    assert!(robot.now() > 100.0, "it went home at once");
    assert!(charge < 0.5);
}

#[test]
fn the_way_home_allows_for_a_current() {
    let mut robot = with_battery("sim.drift=-0.25,0,0 max_trim=0.4 sim.battery_time=600");
    robot.go("hall_s").unwrap();
    robot.run_until(900.0, is_charging);
    assert!(robot.distance_to(CHARGER) < 0.3);
    assert!(!robot.has_run_flat());
}

#[test]
fn a_home_that_is_fenced_off_is_refused_before_the_robot_moves() {
    let mut robot = with_battery("keep_out=11,0.5,3.4,12,1.5,4.2");
    let mission = Mission::parse("{home: charger, steps: [{go: hall_s}]}").unwrap();
    let refusal = robot.navigator.start_mission(mission).unwrap_err();
    assert!(refusal.message.contains("charger"), "{refusal}");
}
