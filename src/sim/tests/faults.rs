use super::rig::*;
use crate::{
    base::{
        failure::ErrorCode,
        geometry::{Point, Seconds, Vector, level_pose},
    },
    behavior::{Event, Mode},
    contact::Contact,
    control::Command,
    navigator::Navigator,
    sim::{
        failure::Failing,
        simulation::{HOUSE_MAP, HOUSE_START},
    },
    vehicle::{Fault, Odometry, OdometryFault},
};
use itertools::iproduct;

fn odometry(stamp: Seconds) -> Odometry {
    Odometry::new(stamp, HOUSE_START, [0.0, 0.0, 0.0, 1.0], [0.0; 3])
}

/// A navigator with a map, a second into a goal.
fn under_way() -> Navigator {
    let mut robot = in_house("");
    robot.send("charger");
    robot.run(1.0);
    robot.navigator
}

fn endings(navigator: &mut Navigator) -> Vec<ErrorCode> {
    let code = |event| {
        if let Event::GoalEnded { outcome, .. } = event {
            outcome.err().map(|failure| failure.error)
        } else {
            None
        }
    };
    std::iter::from_fn(|| navigator.poll_event())
        .filter_map(code)
        .collect()
}

#[test]
fn bad_odometry_gives_zero_and_a_reason_and_a_long_outage_ends_the_goal() {
    type Spoil = fn(Odometry) -> Option<Odometry>;
    let faults: [(Spoil, OdometryFault); 5] = [
        (|_| None, OdometryFault::Stale),
        (
            |good| Some(Odometry { stamp: 1.0, ..good }),
            OdometryFault::Repeating,
        ),
        (
            |good| {
                Some(Odometry {
                    position: [f64::NAN, 0.0, 0.0],
                    ..good
                })
            },
            OdometryFault::NotFinite,
        ),
        (
            |good| {
                Some(Odometry {
                    velocity: [f64::INFINITY; 3],
                    ..good
                })
            },
            OdometryFault::NotFinite,
        ),
        (
            |good| {
                Some(Odometry {
                    orientation: [0.0; 4],
                    ..good
                })
            },
            OdometryFault::BadOrientation,
        ),
    ];
    for ((spoil, fault), outage) in iproduct!(faults, [1.0, 4.0]) {
        let mut navigator = under_way();
        for now in (1..)
            .map(|tick| 1.0 + f64::from(tick) * 0.05)
            .take_while(|&now| now < 1.0 + outage)
        {
            for bad in spoil(odometry(now)).iter() {
                navigator.handle_odometry(now, bad);
            }
            let command = navigator.tick(now);
            assert!(
                now < 1.52
                    || command == Some(Command::default())
                        && navigator.status().fault() == Some(Fault::BadOdometry(fault))
            );
        }
        navigator.handle_odometry(1.0 + outage, &odometry(1.0 + outage));
        let status = navigator.status();
        let wanted = if outage > 3.0 {
            (Mode::HOVER, vec![ErrorCode::NoOdometry])
        } else {
            (Mode::NAVIGATE, vec![])
        };
        assert_eq!(
            (status.fault(), (status.mode, endings(&mut navigator))),
            (None, wanted)
        );
    }
}

#[test]
fn after_a_jump_it_hovers_where_it_now_is() {
    let moved = Odometry {
        position: [9.0; 3],
        ..odometry(1.05)
    };
    let turned = Odometry {
        orientation: [0.0, 0.0, 1.0, 0.0],
        ..odometry(1.05)
    };
    for jumped in [moved, turned, odometry(0.01)] {
        let mut navigator = under_way();
        navigator.handle_odometry(1.05, &jumped);
        assert_eq!(
            (navigator.tick(1.05), endings(&mut navigator)),
            (Some(Command::default()), vec![ErrorCode::OdometryJump])
        );
        assert!(navigator.status().mode == Mode::HOVER);
        assert!(navigator.status().interruption.is_some());
    }
}

#[test]
fn a_quaternion_that_changes_sign_is_no_jump() {
    let mut navigator = under_way();
    navigator.handle_odometry(
        1.05,
        &Odometry {
            orientation: [0.0, 0.0, 0.0, -1.0],
            ..odometry(1.05)
        },
    );
    assert_eq!(
        (navigator.status().mode, endings(&mut navigator)),
        (Mode::NAVIGATE, vec![])
    );
}

#[test]
fn while_disabled_nothing_moves_stalls_or_is_learned() {
    for goes_silent in [false, true] {
        let mut robot = in_house("mode=wander");
        robot.navigator.handle_enable(0.0, true);
        robot.run(1.1);
        for _ in 0..400 {
            if !goes_silent {
                robot.navigator.handle_enable(robot.now(), false);
            }
            robot.feel(Contact::Bump(true));
            robot.step();
            assert_eq!(
                (robot.command, robot.status().fault()),
                (Some(Command::default()), Some(Fault::Disabled))
            );
        }
        assert_eq!(
            (
                robot.status().counts.bumps,
                robot.status().counts.stalls,
                robot.status().trim.z
            ),
            (0, 0, 0.0)
        );
        for _ in 0..80 {
            robot.navigator.handle_enable(robot.now(), true);
            robot.step();
        }
        assert!(robot.record.distance > 0.5);
    }
}

#[test]
fn idle_sends_one_zero_and_then_nothing() {
    let mut robot = in_house("");
    for _ in 0..2 {
        let commands = [(); 3].map(|()| (robot.step(), robot.command).1);
        assert_eq!(commands, [Some(Command::default()), None, None]);
        robot.navigator.set_mode(Mode::WANDER).unwrap();
        robot.run(4.0);
        robot.navigator.set_mode(Mode::IDLE).unwrap();
    }
}

#[test]
fn without_a_transform_it_wanders_but_refuses_to_navigate_until_placed() {
    let mut navigator = unflown("");
    let charger = navigator.goal("charger");
    let goal = || charger.clone();
    assert_eq!(
        navigator.start_goal(goal()).unwrap_err().error,
        ErrorCode::NoMap
    );
    load(&mut navigator, HOUSE_MAP);
    assert_eq!(
        navigator.start_goal(goal()).unwrap_err().error,
        ErrorCode::NoOdometry
    );
    navigator.handle_odometry(0.0, &odometry(0.0));
    assert_eq!(
        navigator.start_goal(goal()).unwrap_err().error,
        ErrorCode::NoTransform
    );
    assert_eq!(
        (
            navigator.set_mode(Mode::WANDER),
            navigator.set_mode(Mode::EXPLORE).unwrap_err().error
        ),
        (Ok(()), ErrorCode::NoTransform)
    );

    navigator.set_mode(Mode::HOVER).unwrap();
    navigator.tick(0.0);
    navigator.set_pose([7.0, 2.0, 1.0], 2.0).unwrap();
    assert!(
        (navigator.localizer().pose(0.0).unwrap().to_matrix()
            - level_pose(Point::new(7.0, 2.0, 1.0), 2.0).to_matrix())
        .norm()
            < 1e-9
    );
    assert!(
        Vector::from(navigator.tick(0.05).unwrap().velocity).norm() < 1e-9,
        "being placed must not move it"
    );
    assert!(navigator.start_goal(goal()).is_ok());
}

#[test]
fn odometry_without_height_is_noticed() {
    let mut robot = in_house("mode=wander");
    robot.failure.begin(Failing::FrozenAxis(2));
    robot.run(300.0);
    let navigator = robot.navigator;
    assert!(
        navigator
            .status()
            .fault()
            .unwrap()
            .to_string()
            .contains("has no height")
    );
}

#[test]
fn odometry_that_sticks_on_an_axis_does_not_fly_a_hovering_robot_away() {
    // How far off it sticks, and the velocity that it goes on reporting.
    for (axis, error, rate) in [
        (2, -0.3, 0.0),
        (0, 0.2, 0.0),
        (1, 0.01, 0.0),
        (2, 0.0, -0.1),
    ] {
        let mut navigator = unflown("mode=hover");
        let mut flown = Vector::zeros();
        let mut fly = |navigator: &mut Navigator, ticks: std::ops::Range<u32>, is_stuck: bool| {
            let mut velocity = Vector::zeros();
            for now in ticks.map(|tick| f64::from(tick) * 0.05) {
                let mut seen = Odometry {
                    position: (Point::from(HOUSE_START) + flown).into(),
                    velocity: velocity.into(),
                    ..odometry(now)
                };
                if is_stuck {
                    seen.position[axis] = HOUSE_START[axis] + error;
                    seen.velocity[axis] = rate;
                }
                navigator.handle_odometry(now, &seen);
                velocity = navigator.tick(now).unwrap().velocity.into();
                flown += velocity * 0.05;
            }
            flown.norm()
        };
        fly(&mut navigator, 0..20, false);
        assert!(fly(&mut navigator, 20..6000, true) < 1.1, "{axis} {error}");
        assert!(
            matches!(
                navigator.status().fault(),
                Some(Fault::FrozenPosition(_) | Fault::Held)
            ),
            "{:?}",
            navigator.status().faults
        );
        // The position leaps as it comes unstuck, and is believed once that has faded.
        fly(&mut navigator, 6000..6400, false);
        let faults = navigator.status().faults;
        assert!(
            faults.iter().all(|&fault| fault == Fault::Lost),
            "{axis} {error} {faults:?}"
        );
    }
}

#[test]
fn a_steady_draught_is_held_against_for_good() {
    let mut robot = in_house("mode=hover sim.drift=0.2,0,-0.05");
    robot.run(3600.0);
    assert!(
        robot
            .track()
            .all(|at| (at - Point::from(HOUSE_START)).norm() < 0.2)
    );
}
