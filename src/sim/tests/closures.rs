use super::rig::*;
use crate::{
    base::{failure::ErrorCode, geometry::Vector},
    planner::Closure,
    sim::simulation::HOUSE_MAP,
};
use std::sync::Arc;

#[test]
fn what_only_an_earlier_map_had_can_be_reopened() {
    let mut navigator = in_house("").navigator;
    let closures = [
        "hall_door".into(),
        Closure::Link("hall_mid".into(), "hall_e".into()),
    ];
    navigator.close(&closures).unwrap();
    load(
        &mut navigator,
        "{version: 1, regions: [{name: r, nodes: {a: [0, 0, 0]}}]}",
    );
    assert_eq!(
        navigator.map().closed(),
        ["pipe:hall_door", "link hall_e - hall_mid"]
    );
    assert_eq!(
        (navigator.reopen(&closures), navigator.map().closed().len()),
        (Ok(()), 0)
    );
    assert_eq!(
        navigator.reopen(&closures).unwrap_err().error,
        ErrorCode::UnknownPlace
    );
}

#[test]
fn closures_are_bounded_and_a_refusal_changes_nothing() {
    let mut navigator = unflown("");
    let nodes: String = (0..10_001)
        .map(|number| format!("    n{number}: [{number}, 0, 0]\n"))
        .collect();
    load(
        &mut navigator,
        &format!("version: 1\nregions:\n- name: r\n  nodes:\n{nodes}"),
    );
    let all: Vec<_> = (0..10_001)
        .map(|number| Closure::Name(format!("n{number}")))
        .collect();
    navigator.close(&all[..9_999]).unwrap();
    for too_many in [&all[..], &all[9_999..]] {
        assert!(
            navigator
                .close(too_many)
                .unwrap_err()
                .message
                .contains("at most 10000")
        );
        assert_eq!(navigator.map().closed().len(), 9_999);
    }
    assert_eq!(
        (
            navigator.close(&all[..10_000]),
            navigator.map().closed().len()
        ),
        (Ok(()), 10_000)
    );
}

#[test]
fn a_name_of_the_wrong_kind_is_explained() {
    let link = |a: &str, b: &str| Closure::Link(a.to_owned(), b.to_owned());
    for (closure, words) in [
        ("charger".into(), "that is an item"),
        (link("hall_e", "hall_door"), "that is a pipe"),
        (
            link("kitchen_w", "hall_e"),
            "close the pipe 'hall_door' by its name",
        ),
    ] {
        let refusal = in_house("").navigator.close(&[closure]).unwrap_err();
        assert!(refusal.message.contains(words), "{refusal}");
    }
}

#[test]
fn closing_the_node_that_is_being_joined_is_noticed() {
    for (goal, outcome) in [("hall_mid", Ok(())), ("hall_s", Err(ErrorCode::NoRoute))] {
        let mut robot = simulation(house_with(&[]), HOUSE_MAP, [0.4, 0.4, 1.2], "");
        robot.send(goal);
        robot.run(0.5);
        robot.close("hall_s");
        assert_eq!(robot.finish().map_err(|failure| failure.error), outcome);
        assert_eq!(robot.record.replans, u32::from(outcome.is_ok()));
    }
}

#[test]
fn a_door_closed_beside_the_robot_is_fenced_once_it_has_left() {
    let mut robot = simulation(
        house_without(&["west_hatch"]),
        HOUSE_MAP,
        [4.1, 2.5, 1.2],
        "mode=explore sim.yaw=3",
    );
    robot.close("hall_door");
    robot.run(1500.0);
    assert!(robot.record.cells() > 40);
    assert!(robot.track().all(|at| at.x < 5.0));
}

#[test]
fn the_old_map_is_not_freed_on_the_control_path() {
    let mut robot = in_house("");
    robot.send("charger");
    robot.run(1.0);
    let old = Arc::downgrade(&robot.navigator.planner().unwrap().shared_map());
    load(&mut robot.navigator, HOUSE_MAP);
    robot.tick();
    assert!(old.upgrade().is_some());
    robot.finish_step();
    assert!(old.upgrade().is_none());
    assert!(robot.finish().is_ok());
}

#[test]
fn being_placed_elsewhere_reopens_only_what_the_robot_closed() {
    let mut robot = in_world(house_without(&["landing_door"]), "");
    robot.go("charger").unwrap();
    robot.close("hall_s");
    for (shift, closed) in [(0.05, 2), (2.0, 1)] {
        robot
            .navigator
            .set_pose((robot.body.position + Vector::x() * shift).into(), 0.0)
            .unwrap();
        assert!(robot.navigator.map().closed().len() == closed);
        assert!(robot.navigator.map().closed()[0] == "node:hall_s");
    }
}

#[test]
fn a_route_cut_by_a_fence_names_the_fence() {
    let failure = in_house("keep_in=0,0,0,5,5,3").go("charger").unwrap_err();
    assert!(failure.message.contains("keep_in"), "{failure}");
}
