//! Wandering and exploring: how much they cover, and that they turn back from open air.

use crate::{
    buildings::{Building, Spot, median},
    model::distance,
    program::{Scratch, hover_nav},
};
use serde_json::Value;

/// The report of `simulate`, and its trace.
fn simulate(words: &str) -> (Value, String) {
    let scratch = Scratch::new();
    let trace = scratch.path("trace.csv");
    let run = hover_nav(&format!("simulate {words} --json --trace {{}}"), &[&trace]);
    (run.ok().json(), std::fs::read_to_string(trace).unwrap())
}

fn track(trace: &str) -> Vec<Spot> {
    let position = |row: &str| {
        let mut numbers = row.split(',').skip(1);
        [(); 3].map(|()| numbers.next().unwrap().parse().unwrap())
    };
    trace.lines().skip(1).map(position).collect()
}

/// The furthest that the track is from the box between the origin and `corner`.
fn furthest_outside(track: &[Spot], corner: Spot) -> f64 {
    let outside = |spot: &Spot| {
        distance(
            *spot,
            [0, 1, 2].map(|axis| spot[axis].clamp(0.0, corner[axis])),
        )
    };
    track.iter().map(outside).fold(0.0, f64::max)
}

/// Each with its start and its inside's far corner.
const OPEN_BUILDINGS: [(&str, Spot); 2] = [
    ("test/cases/yard.sdf --start 2,2,1", [8.0, 8.0, 3.0]),
    ("test/cases/window.sdf --start 7,2,1", [10.0, 5.0, 3.0]),
];

#[test]
fn exploring_turns_back_from_open_air_and_finishes_the_inside() {
    for (building, corner) in OPEN_BUILDINGS {
        let (report, trace) = simulate(&format!("{building} --mode explore --seconds 7200"));
        let track = track(&trace);
        let furthest = furthest_outside(&track, corner);
        assert_eq!(report["complete"], true, "{building}");
        // It goes 6 m out, and then up to 10 m up.
        assert!(furthest < 12.0, "{building}: {furthest}");
        let inside = track
            .iter()
            .filter(|&&spot| furthest_outside(&[spot], corner) == 0.0);
        let cells: std::collections::HashSet<_> =
            inside.map(|spot| spot.map(|x| x as i32)).collect();
        assert!(
            cells.len() as f64 >= 0.9 * corner.iter().product::<f64>(),
            "{building}: {}",
            cells.len()
        );
    }
}

#[test]
fn exploring_that_meets_no_wall_at_all_comes_to_an_end() {
    let (report, _) =
        simulate("test/cases/open.sdf --start 0,0,50 --mode explore --set max_stray_distance=4");
    assert_eq!(report["complete"], true);
}

#[test]
fn wandering_turns_back_from_open_air_unless_that_is_switched_off() {
    let (yard, corner) = OPEN_BUILDINGS[0];
    let furthest = |settings: &str| {
        let (_, trace) = simulate(&format!("{yard} --mode wander --seconds 3600 {settings}"));
        furthest_outside(&track(&trace), corner)
    };
    // It flies over a wall before it has touched any.
    assert!(furthest("") < 30.0);
    assert!(furthest("--set max_stray_distance=10 --set sim.lag=3 --set response_time=3") < 10.0);
    assert!(furthest("--set max_stray_distance=0") > 35.0);
}

#[test]
fn a_robot_that_leaves_by_a_window_says_so_comes_back_and_stays_in() {
    const GROUND: &str = "<model name='ground'><static>true</static><link name='l'><collision name='c'>\
<geometry><plane><normal>0 0 1</normal></plane></geometry></collision></link></model></world>";
    let scratch = Scratch::new();
    let house = std::fs::read_to_string("test/cases/window.sdf").unwrap();
    let world = scratch.file("world.sdf", house.replace("</world>", GROUND));
    let trace = scratch.path("trace.csv");
    let corner = OPEN_BUILDINGS[1].1;
    for mode in [
        "wander --seed 1",
        "wander --seed 2",
        "wander --seed 3",
        "explore",
    ] {
        let words =
            format!("simulate {{}} --start 7,2,1 --mode {mode} --seconds 7200 --trace {{}}");
        let log = hover_nav(&words, &[&world, &trace]).ok().err;
        let track = track(&std::fs::read_to_string(&trace).unwrap());
        let departures = log.matches("has left its building").count();
        assert!((1..=2).contains(&departures), "{mode}: {log}");
        let furthest = furthest_outside(&track, corner);
        assert!(furthest < 8.0, "{mode}: {furthest}");
        assert_eq!(
            furthest_outside(&track[track.len() - 1..], corner),
            0.0,
            "{mode}"
        );
    }
}

#[test]
fn the_wanderer_covers_more_of_a_house_than_a_random_bounce() {
    /// From `docs/figures.md`.
    const RANDOM_BOUNCE: f64 = 0.73;
    let coverage = |seed| {
        let house = Building::house(seed);
        let scratch = Scratch::new();
        let world = scratch.file("world.sdf", house.sdf());
        let trace = scratch.path("trace.csv");
        let [x, y, z] = house.start;
        let words = format!(
            "simulate {{}} --mode wander --start {x},{y},{z} --seconds 3600 --seed {seed} --trace {{}}"
        );
        hover_nav(&words, &[&world, &trace]).ok();
        house.visits(&std::fs::read_to_string(trace).unwrap()).len() as f64
            / house.cells.len() as f64
    };
    assert!(median((0..9).map(coverage)) > RANDOM_BOUNCE);
}
