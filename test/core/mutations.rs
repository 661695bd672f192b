//! Seeded damage to every kind of file that is read: an answer or an error, never a panic.

use crate::{
    meshes,
    program::{Scratch, hover_nav},
    scans,
};
use hover_nav::{Map, Options, Planner};
use rand::{RngExt, SeedableRng, rngs::ChaCha8Rng, seq::IndexedRandom};

const SHARDS: &[&str] = &[
    "\0", "\n", "\t", " ", "-", ":", ",", "[", "]", "{", "}", "<", ">", "\"", "'", "&a ", "*a",
    "<<: ", "!", "|", "?", "#", "%", "é", "\u{feff}", "0", "-1", "1e9", "1e-320", "1e308", ".nan",
    "NaN", "null", "---\n",
];

fn mutated(sample: &[u8], seed: u64) -> Vec<u8> {
    let mut bytes = sample.to_vec();
    let mut rng = ChaCha8Rng::seed_from_u64(seed);
    for _ in 0..rng.random_range(1..4) {
        let from = rng.random_range(0..=bytes.len());
        let digits = bytes[from..]
            .iter()
            .position(u8::is_ascii_digit)
            .map_or(from..from, |offset| from + offset..from + offset + 1);
        let span = from..(from + rng.random_range(0..12)).min(bytes.len());
        let (range, with) = match rng.random_range(0..8) {
            0 => (from..bytes.len(), Vec::new()),
            1 => (span, vec![rng.random()]),
            2 => (span.clone(), bytes[span].repeat(rng.random_range(0..300))),
            3..6 => (
                digits,
                SHARDS[25..32].choose(&mut rng).unwrap().bytes().collect(),
            ),
            _ => (span, SHARDS.choose(&mut rng).unwrap().bytes().collect()),
        };
        bytes.splice(range, with);
    }
    bytes
}

#[test]
fn a_damaged_map_is_refused_or_else_plans_and_saves() {
    let scratch = Scratch::new();
    let mut options = Options::default();
    let mut loaded = 0;
    options.alternatives = 3;
    for (name, goal) in [("house", "charger"), ("mine", "ore")] {
        let sample = std::fs::read(format!("config/maps/{name}.yaml")).unwrap();
        for seed in 0..2500 {
            let Ok(map) = Map::load(scratch.file("map.yaml", mutated(&sample, seed))) else {
                continue;
            };
            assert_eq!(
                Map::parse(&map.to_yaml()).map(|again| (again.to_yaml(), again.warnings())),
                Ok((map.to_yaml(), map.warnings())),
                "seed {seed}"
            );
            let plan = Planner::new(map).plan(&[1.0, 1.0, 1.0].into(), &goal.into(), &options);
            assert!(
                plan.iter()
                    .flat_map(|plan| &plan.routes)
                    .all(|route| route.cost.is_finite()),
                "seed {seed}"
            );
            loaded += 1;
        }
    }
    assert!((300..4500).contains(&loaded), "{loaded}");
}

#[test]
fn other_damaged_files_get_an_exit_status() {
    let world = "<sdf><world><model name='m'><pose degrees='true'>0 0 1 0 0 30</pose><link name='l'><collision><geometry><sphere><radius>1</radius></sphere></geometry></collision>\
        <collision><pose>2 1 0 0 0 0</pose><geometry><cylinder><radius>0.3</radius><length>2</length></cylinder></geometry></collision>\
        <collision><geometry><box><size>1 3 1</size></box></geometry></collision><collision><geometry><plane><normal>0 0 1</normal></plane></geometry></collision></link></model></world></sdf>";
    let graph = r#"{"features": [{"properties": {"id": 1, "name": "a"}, "geometry": {"type": "Point", "coordinates": [0, 1]}}, {"properties": {"id": 2}, "geometry": {"type": "Point", "coordinates": [3, 1, 2]}},
        {"properties": {"id": 3, "startid": 1, "endid": 2, "cost": 4, "overridable": false, "metadata": {"speed_limit": 0.5}}, "geometry": {"type": "LineString"}}]}"#;
    let scan = [
        &b"# Octomap OcTree binary file\nid OcTree\nsize 9\nres 0.1\ndata\n"[..],
        &[0x03, 0x00].repeat(11),
        &[0x55, 0x59],
    ]
    .concat();
    let params = "/**:\n  ros__parameters:\n    max_speed: 1\n    rate: 10\n    keep_in: [0, 0, 0, 4, 4, 3]\n    map_to_odom: [1, 2, 3, 1]\n    wander: {step: 0.1, floor: 0}\n    sim: {drift: [0, 0, 0], lag: 1, delay: 0}";
    let kinds: [(&[u8], &str); 6] = [
        (world.as_bytes(), "import {} -o {} --radius 0.4"),
        (
            world.as_bytes(),
            "simulate {} --mode explore --seconds 20 --save-map {}",
        ),
        (graph.as_bytes(), "import {} -o {}"),
        (&scan, "import {} -o {}"),
        (
            params.as_bytes(),
            "simulate --mode explore --seconds 20 --params {}",
        ),
        (
            b"hall charger\n\"hall_e\" 1,2,1\n[1, 2, 1] item:toolbox\n",
            "plan config/maps/house.yaml --queries {}",
        ),
    ];
    for (sample, command) in kinds {
        let scratch = Scratch::new();
        let run = |bytes: &[u8]| {
            hover_nav(
                command,
                &[&scratch.file("input", bytes), &scratch.path("output")],
            )
        };
        run(sample).ok();
        for seed in 0..80 {
            let run = run(&mutated(sample, seed));
            assert!(
                run.status == 0 || run.status == 2 && run.err.contains("error: "),
                "{command}, seed {seed}: {run:?}"
            );
        }
    }
}

/// `world` reads every solid of a file, and does little else.
#[test]
fn a_damaged_building_gets_an_exit_status() {
    let scratch = Scratch::new();
    scratch.file("plan.pgm", scans::plan_image(|shade| shade));
    scratch.file(
        "part.sdf",
        "<sdf><model name='part'><link name='l'/></model></sdf>",
    );
    let world = "<sdf><world><include><uri>part.sdf</uri><placement_frame>l</placement_frame><pose>1 0 0 0 0 1</pose></include>\
        <model name='m'><pose relative_to='part::l'/><link name='l'>\
        <collision><geometry><ellipsoid><radii>1 2 3</radii></ellipsoid></geometry></collision>\
        <collision><geometry><heightmap><uri>plan.pgm</uri><size>8 4 1</size></heightmap></geometry></collision>\
        <collision><geometry><polyline><point>0 0</point><point>2 1</point><point>1 3</point><height>1</height></polyline></geometry></collision>\
        </link></model><state><model name='m'><pose>1 2 3 0 0 0</pose></model></state></world></sdf>";
    let points = [[0.0, 0.0, 0.0], [1.0, 2.0, 1.5], [2.0, 1.0, 1.0]];
    let mut samples = meshes::samples().to_vec();
    samples.extend(
        ["ascii", "binary", "binary_compressed"].map(|kind| (kind, scans::pcd(&points, kind))),
    );
    samples.extend([
        ("world", world.into()),
        ("floor plan", scans::PLAN.into()),
        ("full tree", scans::full_tree("ColorOcTree", 3)),
        ("Open-RMF", std::fs::read("test/cases/rmf.yaml").unwrap()),
    ]);
    let seeds = std::env::var("CAMPAIGN").map_or(1, |times| times.parse().unwrap()) * 100;
    for (name, sample) in samples {
        let command = if name == "Open-RMF" {
            "import {} -o {}"
        } else {
            "world {} -o {}"
        };
        let run = |bytes: &[u8]| {
            hover_nav(
                command,
                &[&scratch.file("input", bytes), &scratch.path("output")],
            )
        };
        run(&sample).ok();
        for seed in 0..seeds {
            let run = run(&mutated(&sample, seed));
            assert!(
                run.status == 0 || run.status == 2 && run.err.contains("error: "),
                "{name}, seed {seed}: {run:?}"
            );
        }
    }
}
