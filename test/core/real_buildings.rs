//! Other people's buildings, imported and flown.

use crate::{
    buildings::ways,
    imported::{Surface, import, route, spots_along},
    program::{Scratch, hover_nav, shared},
};
use rand::{SeedableRng, rngs::ChaCha8Rng, seq::IndexedRandom};

const AWS_HOUSE: &str = "worlds/aws_house/worlds/small_house.world";

#[test]
#[ignore = "needs ../shared/data"]
fn no_link_is_nearer_a_solid_than_its_radius_and_the_listed_points_are_joined() {
    let buildings = [
        (AWS_HOUSE, "", Some(([-6.0, 1.0, 1.5], [6.0, -3.0, 1.5]))),
        (
            "worlds/tb3_house/worlds/turtlebot3_house.world",
            "",
            Some(([-6.3, -2.5, 1.5], [6.2, -3.0, 1.5])),
        ),
        (
            "worlds/px4/worlds/kth_marinarium.sdf",
            "",
            Some(([-5.0, -2.5, -95.7], [1.0, 0.5, -95.7])),
        ),
        (
            "worlds/px4/worlds/walls.sdf",
            "",
            Some(([0.0, 0.0, 2.0], [8.5, 0.0, 2.0])),
        ),
        ("worlds/building_2f_static.world", "", None),
        ("worlds/building_2f_static.world", "--use-state", None),
        (
            "worlds/uav_tunnel/worlds/tunnel/tunnel_static.world",
            "",
            None,
        ),
        ("worlds/raise_maze.sdf", "", None),
        ("meshes/floor_is_lava.ply", "", None),
        (
            "meshes/parking_garage.dae",
            "--bounds -8,-22,0,28,0,9",
            None,
        ),
        ("clouds/room_scan1.pcd", "", None),
        ("octomap/laberynth.bt", "--unknown free", None),
        ("octomap/map.ot", "", None),
    ];
    for (name, words, listed) in buildings {
        let (_, yaml, report) = import(&shared(name), words);
        let surface = Surface::of(&shared(name), words);
        assert!(report["links"].as_u64() > Some(20), "{name}");
        for (line, radius) in ways(&yaml) {
            assert!(
                spots_along(&line).all(|spot| surface.clearance(spot) >= radius - 1e-4),
                "{name}: {line:?}"
            );
        }
        assert!(
            listed.is_none_or(|(from, to)| route(&yaml, from, to).is_some()),
            "{name}"
        );
    }
}

/// With `CAMPAIGN=N`, it flies N times as many goals, from a seed that nothing was tuned on.
#[test]
#[ignore = "needs ../shared/data"]
fn random_goals_in_a_furnished_house_are_flown_with_no_bump() {
    let times = std::env::var("CAMPAIGN")
        .ok()
        .map(|times| times.parse::<usize>().unwrap());
    let mut rng = ChaCha8Rng::seed_from_u64(if times.is_some() { 1000 } else { 0 });
    let goals = 100 * times.unwrap_or(1);
    let scratch = Scratch::new();
    let house = shared(AWS_HOUSE);
    let map = scratch.file("map.yaml", import(&house, "").1);
    let spots = Surface::of(&house, "")
        .reachable([-6.0, 1.0, 1.5], 0.3, |[_, _, z]| (0.3..=2.5).contains(&z));
    let mut random_spot = || {
        spots
            .choose(&mut rng)
            .unwrap()
            .map(|value| value.to_string())
            .join(",")
    };
    let mut failed = Vec::new();
    for _ in 0..goals {
        let words = format!(
            "simulate {{}} --map {{}} --json --start {} --to {}",
            random_spot(),
            random_spot()
        );
        let report = hover_nav(&words, &[&house, &map]).json();
        if report["reached"] != true || report["bumps"] != 0 {
            failed.push(format!(
                "{words}: {} bumps, {}",
                report["bumps"], report["error"]
            ));
        }
    }
    println!(
        "{} of {goals} goals with no bump\n{}",
        goals - failed.len(),
        failed.join("\n")
    );
    assert!(failed.len() * 50 <= goals);
}
