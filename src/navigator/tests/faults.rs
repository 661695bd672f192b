use super::*;
use nalgebra::Quaternion;
use odometry::OdometryFault;

fn odometry(stamp: Seconds) -> Odometry {
    Odometry { stamp, position: HOUSE_START.into(), orientation: Quaternion::identity(), velocity: Vector::zeros() }
}

/// A navigator with a map, a second into a goal.
fn under_way() -> Navigator {
    let mut robot = in_house("");
    robot.send("charger");
    robot.run(1.0);
    robot.navigator
}

fn endings(navigator: &mut Navigator) -> Vec<Code> {
    let code = |event| {
        if let Event::GoalEnded { outcome, .. } = event { outcome.err().map(|failure| failure.error) } else { None }
    };
    std::iter::from_fn(|| navigator.poll_event()).filter_map(code).collect()
}

#[test]
fn bad_odometry_gives_zero_and_a_reason_and_a_long_outage_ends_the_goal() {
    type Spoil = fn(Odometry) -> Option<Odometry>;
    let faults: [(Spoil, OdometryFault); 5] = [
        (|_| None, OdometryFault::Stale),
        (|good| Some(Odometry { stamp: 1.0, ..good }), OdometryFault::Repeating),
        (|good| Some(Odometry { position: Point::new(f64::NAN, 0.0, 0.0), ..good }), OdometryFault::NotFinite),
        (|good| Some(Odometry { velocity: Vector::repeat(f64::INFINITY), ..good }), OdometryFault::NotFinite),
        (
            |good| Some(Odometry { orientation: Quaternion::new(0.0, 0.0, 0.0, 0.0), ..good }),
            OdometryFault::BadOrientation,
        ),
    ];
    for ((spoil, fault), outage) in faults.into_iter().flat_map(|fault| [(fault, 1.0), (fault, 4.0)]) {
        let mut navigator = under_way();
        for now in (1..).map(|tick| 1.0 + f64::from(tick) * 0.05).take_while(|&now| now < 1.0 + outage) {
            spoil(odometry(now)).iter().for_each(|bad| navigator.handle_odometry(now, bad));
            let command = navigator.tick(now);
            assert!(
                now < 1.52
                    || command == Some(Command::default())
                        && navigator.status(now).fault == Some(Fault::Odometry(fault))
            );
        }
        navigator.handle_odometry(1.0 + outage, &odometry(1.0 + outage));
        let status = navigator.status(1.0 + outage);
        let wanted = if outage > 3.0 { (Mode::Hover, vec![Code::NoOdometry]) } else { (Mode::Navigate, vec![]) };
        assert_eq!((status.fault, (status.mode, endings(&mut navigator))), (None, wanted));
    }
}

#[test]
fn after_a_jump_it_hovers_where_it_now_is() {
    let moved = Odometry { position: Point::new(9.0, 9.0, 9.0), ..odometry(1.05) };
    let turned = Odometry { orientation: Quaternion::new(0.0, 0.0, 0.0, 1.0), ..odometry(1.05) };
    for jumped in [moved, turned, odometry(0.01)] {
        let mut navigator = under_way();
        navigator.handle_odometry(1.05, &jumped);
        assert_eq!(
            (navigator.tick(1.05), endings(&mut navigator)),
            (Some(Command::default()), vec![Code::OdometryJump])
        );
        assert!(navigator.status(1.05).mode == Mode::Hover && navigator.status(1.05).upset.is_some());
    }
}

#[test]
fn a_quaternion_that_changes_sign_is_no_jump() {
    let mut navigator = under_way();
    navigator.handle_odometry(1.05, &Odometry { orientation: -Quaternion::identity(), ..odometry(1.05) });
    assert_eq!((navigator.status(1.05).mode, endings(&mut navigator)), (Mode::Navigate, vec![]));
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
            robot.navigator.handle_contact(robot.now(), &Contact::Bump(true));
            robot.step();
            assert_eq!((robot.command, robot.status().fault), (Some(Command::default()), Some(Fault::Disabled)));
        }
        assert_eq!((robot.status().counts.bumps, robot.status().counts.stalls, robot.status().trim), (0, 0, 0.0));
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
        robot.navigator.set_mode(Mode::Wander).unwrap();
        robot.run(4.0);
        robot.navigator.set_mode(Mode::Idle).unwrap();
    }
}

#[test]
fn without_a_transform_it_wanders_but_refuses_to_navigate_until_placed() {
    let mut navigator = Navigator::new(Arc::default());
    let goal = || Goal::new("charger".into(), &Params::default());
    assert_eq!(navigator.start_goal(0.0, goal()).unwrap_err().error, Code::NoMap);
    load(&mut navigator, HOUSE_MAP);
    assert_eq!(navigator.start_goal(0.0, goal()).unwrap_err().error, Code::NoOdometry);
    navigator.handle_odometry(0.0, &odometry(0.0));
    assert_eq!(navigator.start_goal(0.0, goal()).unwrap_err().error, Code::NoTransform);
    assert_eq!(
        (navigator.set_mode(Mode::Wander), navigator.set_mode(Mode::Explore).unwrap_err().error),
        (Ok(()), Code::NoTransform)
    );

    navigator.set_mode(Mode::Hover).unwrap();
    navigator.tick(0.0);
    navigator.set_pose(0.0, Point::new(7.0, 2.0, 1.0), 2.0).unwrap();
    assert!(
        (navigator.pose(0.0).unwrap().to_matrix() - level_pose(Point::new(7.0, 2.0, 1.0), 2.0).to_matrix()).norm()
            < 1e-9
    );
    assert!(navigator.tick(0.05).unwrap().velocity.norm() < 1e-9, "being placed must not move it");
    assert!(navigator.start_goal(0.05, goal()).is_ok());
}

#[test]
fn odometry_without_height_is_noticed() {
    let mut navigator = Navigator::new(Arc::new(params("mode=wander")));
    for now in (0..1000).map(|tick| f64::from(tick) * 0.05) {
        navigator.handle_odometry(now, &Odometry { position: Point::origin(), ..odometry(now) });
        navigator.tick(now);
    }
    assert!(navigator.status(50.0).lacks_height && !in_house("").status().lacks_height);
}

#[test]
fn odometry_that_sticks_on_an_axis_does_not_fly_a_hovering_robot_away() {
    // How far off it sticks, and the velocity that it goes on reporting.
    for (axis, error, rate) in [(2, -0.3, 0.0), (0, 0.2, 0.0), (1, 0.01, 0.0), (2, 0.0, -0.1)] {
        let (mut navigator, mut flown) = (Navigator::new(Arc::new(params("mode=hover"))), Vector::zeros());
        let mut fly = |navigator: &mut Navigator, ticks: std::ops::Range<u32>, is_stuck: bool| {
            let mut velocity = Vector::zeros();
            for now in ticks.map(|tick| f64::from(tick) * 0.05) {
                let mut seen = Odometry { position: Point::from(HOUSE_START) + flown, velocity, ..odometry(now) };
                if is_stuck {
                    (seen.position[axis], seen.velocity[axis]) = (HOUSE_START[axis] + error, rate);
                }
                navigator.handle_odometry(now, &seen);
                velocity = navigator.tick(now).unwrap().velocity;
                flown += velocity * 0.05;
            }
            flown.norm()
        };
        fly(&mut navigator, 0..20, false);
        assert!(fly(&mut navigator, 20..6000, true) < 1.1, "{axis} {error}");
        assert_eq!(navigator.status(299.95).fault, Some(Fault::Runaway));
        fly(&mut navigator, 6000..6001, false);
        assert_eq!(navigator.status(300.0).fault, None);
    }
}

#[test]
fn a_steady_draught_is_held_against_for_good() {
    let mut robot = in_house("mode=hover sim.drift=0.2,0,-0.05");
    robot.run(3600.0);
    assert!(robot.record.samples.iter().all(|sample| (sample.position - Point::from(HOUSE_START)).norm() < 0.2));
}
