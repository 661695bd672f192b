use super::rig::*;
use crate::{
    base::{
        failure::ErrorCode,
        geometry::{Seconds, Vector, tangents, turned},
    },
    contact::Contact,
    control::Command,
    sim::simulation::{HOUSE_START, Simulation},
    wanderer::WandererState,
};
use itertools::iproduct;

fn longest_stillness(simulation: &Simulation) -> Seconds {
    let samples = &simulation.record.samples;
    let mut since = &samples[0];
    let mut longest = 0.0_f64;
    for sample in samples {
        since = if (sample.position - since.position).norm() > 0.1 {
            sample
        } else {
            since
        };
        longest = longest.max(sample.time - since.time);
    }
    longest
}

#[test]
fn default_learns_the_trim_of_a_sinking_body_and_every_mode_uses_it() {
    for vehicle in ["", HEAVY, "sim.noise=0.005 sim.delay=0.1"] {
        let mut sinking = in_house(&format!(
            "mode=wander sim.drift=0,0,-0.05 wander.trim_timeout=40 {vehicle}"
        ));
        sinking.run_until(60.0, |simulation| {
            simulation.status().wanderer != WandererState::Default
        });
        let status = sinking.status();
        let case = format!("{vehicle}: {status:?} at {}", sinking.now());
        assert!(sinking.now() < 20.0, "{case}");
        assert!((status.trim.z - 0.05).abs() < 0.008, "{case}");
        assert!(sinking.distance_to(HOUSE_START) < 0.05);
        sinking.send([9.0, 2.5, 1.2]);
        sinking.run(6.0);
        assert!(
            (sinking.command.unwrap().velocity[2] - 0.05).abs() < 0.02,
            "{vehicle}"
        );
        assert!((sinking.body.position.z - 1.2).abs() < 0.02, "{vehicle}");
    }
    let mut hurried = in_house("mode=wander wander.trim_timeout=0.5");
    hurried.run(0.7);
    assert_ne!(hurried.status().wanderer, WandererState::Default);
}

#[test]
fn it_keeps_moving_on_any_sense_of_touch_or_none() {
    for (contacts, seed) in iproduct!(["points", "bump", "none"], 0..4) {
        let mut robot = in_house(&format!(
            "mode=wander seed={seed} sim.contacts={contacts} sim.yaw=2 sim.delay=0.1"
        ));
        robot.run(1200.0);
        let status = robot.status();
        let still = longest_stillness(&robot);
        assert!(still < 10.0, "{contacts} {seed}: {still}");
        assert!(robot.record.distance > 300.0, "{contacts} {seed}: {still}");
        assert_eq!(
            (status.counts.bumps == 0, status.lacks_contacts()),
            (contacts == "none", contacts == "none")
        );
        assert!(contacts != "points" || status.counts.stalls == 0);
    }
}

#[test]
fn a_heavy_blimp_never_stalls_falsely_whether_or_not_its_lag_is_known() {
    for vehicle in [
        HEAVY,
        "sim.lag=3",
        "sim.lag=3 response_time=3 missing_axes=sideways sim.noise=0.005",
    ] {
        let mut robot = in_house(&format!("mode=wander {vehicle}"));
        robot.run(1800.0);
        let counts = robot.status().counts;
        assert!(counts.stalls == 0, "{vehicle}: {counts:?}");
        assert!(counts.bumps > 50, "{vehicle}: {counts:?}");
        assert!(robot.record.distance > 300.0, "{vehicle}: {counts:?}");
    }
}

#[test]
fn one_bump_costs_one_penalty_and_a_touch_that_does_not_oppose_costs_none() {
    let touch = |robot: &Simulation, toward: Vector| Contact::WorldPoints {
        points: vec![(robot.body.position + toward * 0.25).into()],
        normals: vec![(-toward).into()],
    };
    // The same wall, as a point, a normal of either sign, a bumper and a force.
    let kinds: [fn(&Simulation, Vector, usize) -> Contact; 4] = [
        |robot, toward, _| Contact::WorldPoints {
            points: vec![(robot.body.position + toward * 0.25).into()],
            normals: vec![],
        },
        |_, toward, count| Contact::WorldPoints {
            points: vec![],
            normals: vec![if count % 2 == 0 { toward } else { -toward }.into()],
        },
        |_, _, _| Contact::Bump(true),
        |robot, toward, _| Contact::Force(turned(toward * -10.0, -robot.body.yaw).into()),
    ];
    for contact in kinds {
        let mut robot = in_house("mode=wander sim.yaw=1 seed=2 wander.turn_after_bump=false");
        robot.run(2.8);
        let ahead = robot.body.velocity.normalize();
        for toward in [-ahead, tangents(ahead).0] {
            robot.feel(touch(&robot, toward));
            robot.feel(Contact::Force([1.0, 0.0, 0.0]));
            robot.step();
        }
        assert_eq!(robot.status().probabilities.chances(), [1.0 / 6.0; 6]);
        for count in 0..1000 {
            robot.feel(contact(&robot, ahead, count));
            if count % 50 == 49 {
                robot.step();
            }
        }
        let least = robot
            .status()
            .probabilities
            .chances()
            .into_iter()
            .fold(1.0, f64::min);
        let kind = contact(&robot, ahead, 0);
        assert_eq!(robot.status().counts.bumps, 1, "{kind:?}");
        assert!(
            (least - (1.0 / 6.0 - 0.05)).abs() < 1e-12,
            "{:?}",
            robot.status()
        );
    }
}

#[test]
fn fences_are_walls_in_every_mode() {
    for (mode, vehicle) in [
        ("wander", ""),
        ("wander", HEAVY),
        ("wander", "missing_axes=sideways sim.delay=0.1"),
        ("explore", ""),
    ] {
        let fences = "keep_in=0.5,0.5,0.5,4.5,3,2.5,3,0.5,0.5,4.5,4.5,2.5 keep_out=0,0,0,1.5,1.5,3";
        let mut robot = simulation(
            house_with(&[]),
            "{version: 1, regions: []}",
            [2.5, 2.2, 1.2],
            &format!("mode={mode} {fences} {vehicle}"),
        );
        robot.run(900.0);
        let slack = params(&format!("{fences} robot_radius=0.22"))
            .config()
            .unwrap()
            .control
            .geofence;
        let outside = robot.track().find(|&at| !slack.allows(at, at));
        assert!(outside.is_none(), "{mode} {vehicle}: {outside:?}");
        assert!(!robot.has_touched(), "{mode} {vehicle}: {outside:?}");
        assert!(
            robot.track().any(|at| at.y > 3.5),
            "{mode} {vehicle}: it never entered the second box"
        );
    }
    let mut robot = in_house("keep_out=0,2.5,2.9,3,5,3.3");
    let inside = robot.navigator.goal([1.5, 3.5, 3.0]);
    assert_eq!(
        robot.navigator.start_goal(inside).unwrap_err().error,
        ErrorCode::NoRoute
    );
    robot.go("landing").unwrap();
    assert!(
        robot.record.distance > 20.0,
        "it is to go round by the other hatch"
    );
    assert!(
        robot.status().counts.bumps == 0,
        "it is to go round by the other hatch"
    );
}

#[test]
fn a_vehicle_is_never_asked_for_an_axis_that_it_lacks() {
    for (axis, mode) in iproduct!(["sideways", "vertical", "yaw"], ["wander", "explore"]) {
        let mut robot = in_house(&format!("mode={mode} missing_axes={axis} sim.yaw=0.7"));
        robot.run_until(300.0, |robot| {
            let Command { velocity, yaw_rate } = robot.command.unwrap_or_default();
            assert!(
                [
                    ("sideways", velocity[1]),
                    ("vertical", velocity[2]),
                    ("yaw", yaw_rate)
                ]
                .iter()
                .all(|&(name, value)| name != axis || value.abs() < 1e-9)
            );
            false
        });
        assert!(
            robot.record.distance > 50.0,
            "{axis} {mode}: {}",
            robot.record.distance
        );
    }
}
