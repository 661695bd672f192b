//! What the localizer may and may not do. `test/core/localizing.rs` measures how well it does it.

use super::rig::*;
use crate::{
    base::{
        failure::ErrorCode,
        geometry::{Point, Pose, Vector},
    },
    behavior::Mode,
    mapping::TrailNode,
    navigator::Order,
    sim::simulation::{HOUSE_WITH_SURFACES, Simulation},
    vehicle::Fault,
};

fn drifting(settings: &str) -> Simulation {
    with_surfaces(&format!(
        "sim.odometry=ordinary sim.friction=0.3 {settings}"
    ))
}

#[test]
fn a_correction_never_jerks_the_command() {
    let mut robot = drifting("sim.odometry=poor cmd_vel_frame=world");
    robot.start("steps: [{go: charger}, {go: hall_s}]");
    let mut corrections = 0;
    let mut before = (Vector::zeros(), Pose::identity());
    robot.run_until(300.0, |robot| {
        let command = Vector::from(robot.command.unwrap_or_default().velocity);
        let transform = robot.navigator.localizer().map_from_odom();
        corrections +=
            u32::from((transform.translation.vector - before.1.translation.vector).norm() > 0.1);
        // Only the push on a surface that has been met is dropped at once.
        let touching = robot
            .record
            .samples
            .iter()
            .rev()
            .take(3)
            .any(|sample| sample.is_touching);
        assert!(touching || (command - before.0).norm() < 0.05 + 1e-9);
        assert!(command.norm() < before.0.norm() + 0.05 + 1e-9);
        before = (command, transform);
        false
    });
    assert!(corrections > 2);
}

#[test]
fn a_robot_that_must_not_touch_does_not_vouch_for_a_goal() {
    let mut robot = drifting("sim.odometry=perfect touch_on_purpose=false");
    let failure = robot.go("charger").unwrap_err();
    assert!(failure.error == ErrorCode::UncertainPose);
    assert!(failure.message.contains("`localization: off`"));
    assert!(!robot.has_touched());
    assert!(robot.navigator.set_mode(Mode::LOCALIZE).is_err());
    let mut trusting = drifting("sim.odometry=perfect localization=off");
    assert!(trusting.go("charger").is_ok());
    assert!(!trusting.has_touched());
}

#[test]
fn it_yields_to_another_node_unless_told_not_to() {
    for (localization, touches) in [("auto", false), ("touch", true)] {
        let mut robot = drifting(&format!("sim.odometry=perfect localization={localization}"));
        robot.hear_transform(0.0);
        assert!(robot.go("charger").is_ok());
        assert_eq!(
            (robot.has_touched(), robot.navigator.owns_transform()),
            (touches, touches)
        );
    }
}

#[test]
fn it_touches_nothing_beyond_a_fence_or_in_water() {
    let mut robot = drifting("keep_in=-1,-1,0.6,16,6,7");
    _ = robot.go("toolbox");
    assert!(robot.has_touched());
    assert!(robot.track().all(|at| at.z > 0.5));
    let water = "regions:\n  - {name: sump, environment: water, bounds: {min: [0, 0, 0], max: [16, 5, 0.7]}}";
    let flooded = HOUSE_WITH_SURFACES.replace("regions:", water);
    let mut robot = on_map(&flooded, "sim.odometry=ordinary");
    _ = robot.go("toolbox");
    assert!(robot.has_touched());
    assert!(robot.track().all(|at| at.z > 0.5));
}

#[test]
fn a_robot_that_was_wrongly_placed_says_that_it_is_lost_and_can_find_itself() {
    let mut robot = drifting("mode=wander");
    robot.navigator.set_pose([2.5, 2.5, 1.2], 0.6).unwrap();
    robot.run_until(600.0, |robot| robot.navigator.pose().is_none());
    assert!(robot.status().fault() == Some(Fault::Lost));
    assert!(robot.navigator.uncertainty().is_none());
    robot.navigator.set_mode(Mode::LOCALIZE).unwrap();
    robot.run_until(720.0, |robot| robot.navigator.pose().is_some());
    assert!(robot.navigator.mode() == Mode::HOVER);
    assert!(robot.status().fault().is_none());
    assert!(robot.go("charger").is_ok());
    assert!(robot.distance_to(CHARGER) < 0.5);
}

#[test]
fn a_search_ends_at_its_time_out_and_is_refused_inside_fences() {
    let mut robot = drifting("localize_timeout=20");
    robot.navigator.set_mode(Mode::LOCALIZE).unwrap();
    robot.run(21.0);
    assert_eq!(
        robot.status().interruption.unwrap().error,
        ErrorCode::UncertainPose
    );
    assert!(robot.navigator.pose().is_none());
    let mut fenced = drifting("keep_in=0,0,0,9,9,9");
    assert!(fenced.navigator.set_mode(Mode::LOCALIZE).is_err());
    assert!(fenced.navigator.pose().is_some());
}

#[test]
fn a_rough_pose_with_no_height_is_settled_by_touch() {
    let mut robot = drifting("");
    robot.navigator.set_pose([2.5, 2.5, 0.5], 0.0).unwrap();
    robot.navigator.set_mode(Mode::LOCALIZE).unwrap();
    let rough = Order::SetRoughPose([2.9, 2.1, 0.15], [0.25, 0.25, 0.07]);
    robot.navigator.obey(rough).unwrap();
    assert!(robot.navigator.mode() == Mode::HOVER);
    assert!(robot.navigator.uncertainty() > Some(0.5));
    assert!(robot.go("charger").is_ok());
    assert!(robot.distance_to(CHARGER) < 0.5);
}

#[test]
fn after_an_hour_of_waiting_exact_odometry_loses_no_goal() {
    let mut robot = drifting("sim.odometry=perfect mode=hover");
    robot.run(3600.0);
    assert!(robot.go("charger").is_ok());
    assert!(robot.record.worst_pose_error < 0.05);
}

#[test]
fn hindsight_brings_the_trail_nearer_to_the_truth() {
    let settings = "sim.odometry=ordinary sim.friction=0.3 mode=explore";
    let mut robot = unmapped(house_with(&[]), settings);
    let mut track = Vec::new();
    robot.run_until(900.0, |robot| {
        let [x, y, z, _] = robot.navigator.pose().unwrap();
        // The navigator last placed the robot on the tick before.
        track.push((robot.now() - 0.05, Point::new(x, y, z), robot.body.position));
        false
    });
    let correction = robot
        .navigator
        .localizer()
        .survey()
        .unwrap()
        .smoothed()
        .correction();
    // Over ten seconds, so that the whole map's shift and turn count for little.
    let error = |place: &dyn Fn(f64, Point) -> Point| -> f64 {
        let spans = track.iter().zip(&track[200..]);
        spans
            .map(|(a, b)| (place(b.0, b.1) - place(a.0, a.1) - (b.2 - a.2)).norm_squared())
            .sum()
    };
    let [online, smoothed] = [
        error(&|_, point| point),
        error(&|time, point| correction.point(point, time)),
    ];
    assert!(smoothed < 0.6 * online, "{smoothed} against {online}");
}

#[test]
fn a_correction_moves_the_live_map_toward_the_truth() {
    let settings = "mode=explore sim.odometry=ordinary";
    let mut robot = unmapped(house_with(&[]), settings);
    let nodes = |robot: &Simulation| -> Vec<TrailNode> {
        let graph = robot.navigator.map().touch_map().map(|map| map.graph());
        graph.map_or(Vec::new(), |graph| {
            graph.ids().map(|id| *graph.node(id)).collect()
        })
    };
    let mut as_flown = Vec::new();
    while robot.now() < 600.0 {
        robot.run(1.0);
        as_flown.extend(nodes(&robot).split_off(as_flown.len()));
    }
    let error = |nodes: &[TrailNode]| -> f64 {
        let miss =
            |node: &TrailNode| (robot.record.position_at(node.time).unwrap() - node.point).norm();
        nodes.iter().map(miss).sum()
    };
    assert!(error(&nodes(&robot)) < error(&as_flown));
}
