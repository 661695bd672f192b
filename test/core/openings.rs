//! An import loses no opening, and names rooms and doors along the way.

use crate::{
    buildings::Spot,
    imported::{Surface, import, walls, world},
    model::distance,
    program::Scratch,
    tubes::{Tube, obj},
};
use hover_nav::{Map, Planner};
use nalgebra::{Isometry3, Point3, Vector3};
use rand::{RngExt, SeedableRng, rngs::ChaCha8Rng, seq::IndexedRandom};
use std::{
    cmp::Reverse,
    collections::{BinaryHeap, HashSet},
    f64::consts::{FRAC_PI_2, PI},
};

const SPARE: f64 = 0.03;

/// Whether a ball can go from one spot to the other, by a flood on a grid of 1 cm that spreads toward the goal first.
fn fits(surface: &Surface, radius: f64, [from, to]: [Spot; 2]) -> bool {
    let spot = |place: [i32; 3]| place.map(|index| f64::from(index) / 100.0);
    let start = from.map(|value| (value * 100.0).round() as i32);
    let mut seen = HashSet::from([start]);
    let mut pending = BinaryHeap::from([(Reverse(0), start)]);
    while let Some((_, place)) = pending.pop() {
        if distance(spot(place), to) < 0.05 {
            return true;
        }
        for step in 0..6 {
            let mut next = place;
            next[step / 2] += if step % 2 == 0 { 1 } else { -1 };
            if seen.insert(next) && surface.clearance(spot(next)) >= radius {
                pending.push((Reverse(distance(spot(next), to).to_bits()), next));
            }
        }
    }
    false
}

/// Two closed chambers, with a manhole, a neck or a bent passage of this `clearance` between. Gives a spot in each.
fn chambers(rng: &mut ChaCha8Rng, clearance: f64) -> (Tube, [Spot; 2]) {
    let mut tube = Tube::new(*[3, 4, 6, 24].choose(rng).unwrap());
    let wide = clearance + rng.random_range(0.5..0.9);
    // The opening lies on the judge's grid, and off the chambers' middles.
    let [y, z] = [(); 2].map(|()| f64::from(rng.random_range(-20..20)) / 100.0);
    tube.ring([0.0; 3], 0.0).ring([0.0; 3], wide);
    tube.ring([1.0, 0.0, 0.0], wide);
    let first = tube.here();
    tube.ring([1.0, 0.0, 0.0], wide);
    match rng.random_range(0..4) {
        0 | 1 => tube.ring([0.0, y, z], clearance),
        2 => {
            let length = rng.random_range(0.02..1.5);
            tube.ring([0.0, y, z], clearance)
                .ring([length, 0.0, 0.0], clearance)
        }
        // The judge's grid cannot follow a bend exactly.
        _ => {
            let clearance = clearance + 0.009;
            tube.ring([0.0, y, z], clearance)
                .ring([0.3, 0.0, 0.0], clearance);
            tube.bend(rng.random_range(0.5..FRAC_PI_2), 3.0 * wide, clearance);
            tube.ring([0.3, 0.0, 0.0], clearance)
        }
    };
    tube.ring([0.0, z, y], wide).ring([1.0, 0.0, 0.0], wide);
    let second = tube.here();
    tube.ring([1.0, 0.0, 0.0], wide).ring([0.0; 3], 0.0);
    (tube, [first, second])
}

/// With `CAMPAIGN=N`, it tries N times as many, from seeds that nothing was tuned on.
#[test]
fn an_opening_with_3_cm_to_spare_is_found_however_it_lies() {
    let times = std::env::var("CAMPAIGN").map(|times| times.parse::<u64>().unwrap());
    let seeds = times.map_or(0..24, |times| 10_000..10_000 + 24 * times);
    let scratch = Scratch::new();
    let mut lost = Vec::new();
    for seed in seeds {
        let rng = &mut ChaCha8Rng::seed_from_u64(seed);
        let radius = rng.random_range(0.12..0.45);
        let (tube, spots) = chambers(rng, radius + SPARE + 1e-4);
        let unturned = Surface::of_triangles(&tube.triangles(&Isometry3::identity()));
        assert!(fits(&unturned, radius + SPARE, spots), "{seed}");
        let mut turn = Vector3::from_fn(|_, _| rng.random_range(-PI..PI));
        match seed % 4 {
            0 => turn = Vector3::z() * turn.z,
            1 => turn = Vector3::y() * FRAC_PI_2,
            _ => {}
        }
        let pose = Isometry3::rotation(turn);
        let file = scratch.file("tank.obj", obj(&tube.triangles(&pose)));
        let [from, to]: [Spot; 2] = spots.map(|spot| (pose * Point3::from(spot)).into());
        let is_joined = |radius: f64| {
            let yaml = import(&file, &format!("--radius {radius}")).1;
            let planner = Planner::new(Map::parse(&yaml).unwrap());
            let Ok(plan) = planner.plan(&from.into(), &to.into(), &Default::default()) else {
                return false;
            };
            // A spot in a chamber that was dropped may still be linked to the other, through the opening.
            let nodes = &plan.routes[0].nodes;
            let [first, last] =
                [nodes[0], nodes[nodes.len() - 1]].map(|node| planner.map().position(node));
            distance(first, from) < distance(first, to) && distance(last, to) < distance(last, from)
        };
        let smaller = radius * rng.random_range(0.8..1.0);
        lost.extend(
            [radius, smaller]
                .into_iter()
                .filter(|&radius| !is_joined(radius))
                .map(|radius| (seed, radius)),
        );
        assert!(seed % 8 > 0 || !is_joined(radius + 2.0 * SPARE), "{seed}");
    }
    assert_eq!(lost, []);
}

#[test]
fn two_manholes_side_by_side_are_two_doors() {
    let boxes = [
        ([3.0, 1.5, -0.1], [6.0, 3.0, 0.2]),
        ([3.0, 1.5, 2.6], [6.0, 3.0, 0.2]),
        ([3.0, -0.1, 1.25], [6.0, 0.2, 2.5]),
        ([3.0, 3.1, 1.25], [6.0, 0.2, 2.5]),
        ([-0.1, 1.5, 1.25], [0.2, 3.0, 2.5]),
        ([6.1, 1.5, 1.25], [0.2, 3.0, 2.5]),
        ([3.0, 1.5, 0.4], [0.02, 3.0, 0.8]),
        ([3.0, 1.5, 2.05], [0.02, 3.0, 0.9]),
        ([3.0, 0.35, 1.2], [0.02, 0.7, 0.8]),
        ([3.0, 1.5, 1.2], [0.02, 0.4, 0.8]),
        ([3.0, 2.65, 1.2], [0.02, 0.7, 0.8]),
    ];
    let scratch = Scratch::new();
    let file = scratch.file("tank.sdf", world(&walls(&boxes)));
    for radius in [0.27, 0.22, 0.15] {
        let map = Map::parse(&import(&file, &format!("--radius {radius}")).1).unwrap();
        let [a, b] = ["door_1to2", "door_1to2_2"].map(|name| map.position(map.node(name).unwrap()));
        assert!(distance(a, b) > 0.9, "{radius}");
    }
}

#[test]
fn rooms_are_numbered_from_the_seed_point_and_doors_are_named_for_them() {
    for (words, first_x, sign) in [("", 0.0, 1.0), ("--seed-point 13.5,1.5,1.2", 15.0, -1.0)] {
        let yaml = import(
            "test/cases/ballast.sdf".as_ref(),
            &format!("--radius 0.2 {words}"),
        )
        .1;
        let tree: serde_yaml::Value = serde_yaml::from_str(&yaml).unwrap();
        let along = |position: &serde_yaml::Value| sign * (position[0].as_f64().unwrap() - first_x);
        let regions = tree["regions"].as_sequence().unwrap();
        assert_eq!(regions.len(), 5);
        for (bay, region) in (1..).zip(regions) {
            assert_eq!(region["name"], format!("room_{bay}"));
            let middle = 3.0 * f64::from(bay) - 1.5;
            let mut nodes = region["nodes"].as_mapping().unwrap().values();
            assert!(nodes.all(|node| (along(node) - middle).abs() < 1.7));
        }
        let map = Map::parse(&yaml).unwrap();
        for bay in 1..5 {
            let door = map.node(&format!("door_{bay}to{}", bay + 1)).unwrap();
            assert!((sign * (map.position(door)[0] - first_x) - 3.0 * f64::from(bay)).abs() < 0.2);
        }
    }
}
