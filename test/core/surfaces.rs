//! The map's key `surfaces`: as people type it, and as `import` writes it.

use crate::{
    buildings::{Building, Spot},
    imported::{Surface, import},
    program::{Scratch, hover_nav, shared},
    tubes::{Tube, obj},
};
use hover_nav::Map;
use nalgebra::{Matrix3, Vector3};
use rand::{RngExt, SeedableRng, distr::weighted::WeightedIndex, rngs::ChaCha8Rng};
use std::{fs, path::Path};

fn with_surface(fields: &str) -> Result<String, String> {
    let map = Map::parse(&format!(
        "version: 1\nregions: []\nsurfaces:\n- {{{fields}}}"
    ));
    map.map(|map| map.to_yaml())
        .map_err(|error| error.to_string())
}

#[test]
fn a_surface_is_saved_as_it_was_typed_and_a_bad_one_is_named() {
    let whole = "at: [1, 2, 0.5], normal: [1, 1, 0], size: [4, 2.5], along: [0, 0, 1], deviation: 0.02, curved: true, role: fitting";
    assert!(
        with_surface(whole)
            .unwrap()
            .ends_with(&format!("  - {{{whole}}}\n"))
    );
    for (good, bad, cause) in [
        ("[1, 1, 0]", "[0, 0, 0]", "normal must not be zero"),
        ("[0, 0, 1]", "[2, 2, 0]", "'along' must lie along"),
        ("[4, 2.5]", "[4, 2,5]", "decimal comma"),
        ("[4, 2.5]", "[4, ~]", "[width, height]"),
        ("[4, 2.5]", "4", "[width, height]"),
        ("[4, 2.5]", "[4, 0]", "not above 0"),
        ("0.02", "-1", "below 0"),
        ("fitting", "wall", "neither solid nor fitting"),
        ("normal", "nromal", "normal"),
    ] {
        let error = with_surface(&whole.replace(good, bad)).unwrap_err();
        assert!(error.contains(cause), "{bad}: {error}");
        assert!(error.contains('4'), "{bad}: {error}");
    }
}

/// Each surface's middle, normal, area and whether it is curved.
fn surfaces(yaml: &str) -> Vec<(Vector3<f64>, Vector3<f64>, f64, bool)> {
    let tree: serde_yaml::Value = serde_yaml::from_str(yaml).unwrap();
    let vector =
        |value: &serde_yaml::Value| Vector3::from_fn(|axis, _| value[axis].as_f64().unwrap());
    let read = |surface: &serde_yaml::Value| {
        let area = surface["size"][0].as_f64().unwrap() * surface["size"][1].as_f64().unwrap();
        (
            vector(&surface["at"]),
            vector(&surface["normal"]),
            area,
            surface["curved"] == true,
        )
    };
    tree["surfaces"]
        .as_sequence()
        .unwrap()
        .iter()
        .map(read)
        .collect()
}

/// A robot resting against the middle of each surface truly touches the building. Gives their area.
fn check_against_solids(file: &Path, words: &str) -> f64 {
    let found = surfaces(&import(file, words).1);
    let solids = Surface::of(file, words);
    let is_true = |(at, normal, _, _): &&(Vector3<f64>, Vector3<f64>, f64, bool)| {
        (solids.clearance((at + normal * 0.25).into()) - 0.25).abs() < 0.06
    };
    let area = |true_only: bool| -> f64 {
        found
            .iter()
            .filter(|surface| !true_only || is_true(surface))
            .map(|surface| surface.2)
            .sum()
    };
    assert!(area(true) > 0.98 * area(false), "{file:?}");
    area(true)
}

/// The share of the walls that a robot can touch from `start` that lie within 6 cm of a listed surface, and their area.
/// It keeps within the solids' extent, and out of what `is_outside`.
fn coverage(
    file: &Path,
    words: &str,
    radius: f64,
    start: Spot,
    is_outside: fn(Spot) -> bool,
) -> (f64, f64) {
    const SAMPLES: usize = 20_000;
    let yaml = import(file, &format!("{words} --radius {radius}")).1;
    let tree: serde_yaml::Value = serde_yaml::from_str(&yaml).unwrap();
    let listed = tree["surfaces"].as_sequence().unwrap().iter();
    let rectangles: Vec<_> = listed
        .zip(surfaces(&yaml))
        .map(|(entry, (at, normal, ..))| {
            let level = Vector3::z()
                .cross(&normal)
                .try_normalize(0.05)
                .unwrap_or(Vector3::y().cross(&normal));
            let along =
                Vector3::from_fn(|axis, _| entry["along"][axis].as_f64().unwrap_or(level[axis]));
            let half = [0, 1].map(|side| entry["size"][side].as_f64().unwrap() / 2.0);
            (
                at,
                Matrix3::from_columns(&[along, normal.cross(&along), normal]),
                Vector3::new(half[0], half[1], 0.0),
            )
        })
        .collect();
    let is_covered = |point: Vector3<f64>, normal: Vector3<f64>| {
        rectangles.iter().any(|(at, axes, half)| {
            let excess = axes.tr_mul(&(point - at)).abs() - half;
            axes.column(2).dot(&normal) > 0.8 && excess.sup(&Vector3::zeros()).norm() < 0.06
        })
    };
    let solids = Surface::of(file, words);
    let [low, high] = solids.extent();
    let is_within = |spot: Spot| {
        !is_outside(spot) && (0..3).all(|axis| (low[axis]..=high[axis]).contains(&spot[axis]))
    };
    let free = rstar::RTree::bulk_load(solids.reachable(start, radius, is_within));
    let triangles: Vec<_> = solids
        .triangles()
        .map(|corners| corners.map(Vector3::from))
        .collect();
    let area = |[a, b, c]: &[Vector3<f64>; 3]| (b - a).cross(&(c - a)) / 2.0;
    let areas = WeightedIndex::new(triangles.iter().map(|corners| area(corners).norm())).unwrap();
    let mut rng = ChaCha8Rng::seed_from_u64(0);
    let [mut touched, mut covered] = [0.0; 2];
    for _ in 0..SAMPLES {
        let corners @ [a, b, c] = triangles[rng.sample(&areas)];
        let point = a.lerp(&b.lerp(&c, rng.random()), rng.random::<f64>().sqrt());
        for normal in [1.0, -1.0].map(|sign| sign * area(&corners).normalize()) {
            let centre: Spot = (point + normal * radius).into();
            if solids.clearance(centre) > radius - 1e-3
                && free
                    .locate_within_distance(centre, 0.15_f64.powi(2))
                    .next()
                    .is_some()
            {
                touched += 1.0;
                covered += f64::from(is_covered(point, normal));
            }
        }
    }
    (
        covered / touched,
        touched / SAMPLES as f64 * areas.total_weight(),
    )
}

fn check_coverage(
    file: &Path,
    words: &str,
    radius: f64,
    start: Spot,
    is_outside: fn(Spot) -> bool,
) {
    let (share, area) = coverage(file, words, radius, start, is_outside);
    println!("{file:?}: {:.1}% of {area:.0} m²", 100.0 * share);
    assert!(share >= 0.98 && area > 20.0, "{file:?}: {share} of {area}");
}

#[test]
fn surfaces_cover_what_the_robot_can_touch() {
    let scratch = Scratch::new();
    let buildings = [
        ("house", Building::furnished_house(3)),
        ("hall", Building::round_hall(3)),
        ("tunnel", Building::sloping_tunnel(3)),
    ];
    for (name, building) in buildings {
        check_coverage(
            &scratch.file(name, building.sdf()),
            "",
            0.25,
            building.start,
            |_| false,
        );
    }
    check_coverage(
        "test/cases/ballast.sdf".as_ref(),
        "",
        0.2,
        [1.5, 1.5, 1.2],
        |_| false,
    );
    // A bent culvert that widens into a dome.
    let mut tube = Tube::new(40);
    tube.ring([0.0; 3], 0.0)
        .ring([0.0; 3], 0.6)
        .ring([5.0, 0.0, 0.0], 0.6);
    tube.bend(1.0, 2.0, 0.6).ring([2.0, 0.0, 0.0], 0.6);
    for slice in 1..=30 {
        let from_middle = f64::from(slice) / 10.0 - 1.5;
        tube.ring(
            [0.1, 0.0, 0.0],
            (1.6_f64.powi(2) - from_middle.powi(2)).sqrt(),
        );
    }
    tube.ring([0.1, 0.0, 0.0], 0.0);
    let culvert = scratch.file("culvert", obj(&tube.triangles(&Default::default())));
    check_coverage(&culvert, "", 0.25, [1.0, 0.0, 0.0], |_| false);
}

#[test]
#[ignore = "needs ../shared/data"]
fn surfaces_cover_real_sewers() {
    check_coverage(
        &shared("../cases/culvert_mm.stl"),
        "--scale 0.001",
        0.25,
        [1.0, 0.0, 0.6],
        |_| false,
    );
    check_coverage(
        &shared("confined/sewer/T114A_Y_5m_5m.dae"),
        "",
        0.2,
        [0.0, -0.6, 0.9],
        |[x, y, _]| x > -0.9 && y < -5.0,
    );
    check_coverage(
        &shared("confined/sewer/T130_X_5m_dark_brick.dae"),
        "",
        0.2,
        [2.5, 0.0, 0.9],
        |_| false,
    );
}

#[test]
fn imported_walls_are_flat_and_a_tank_is_curved() {
    let scratch = Scratch::new();
    let house = scratch.file("house.sdf", Building::house(0).sdf());
    // The robot can touch about 480 m² of the house.
    assert!(check_against_solids(&house, "") > 450.0);
    let tank = Building::round_tank(0);
    let mut inside = surfaces(&import(&scratch.file("tank.sdf", tank.sdf()), "").1);
    // The corners of the box round the tank are rooms too.
    inside.retain(|surface| {
        let [x, y, _] = tank.local(surface.0.into());
        (x - 4.0).hypot(y - 4.0) < 4.0
    });
    assert!(inside.iter().filter(|surface| surface.3).count() > 10);
    assert!(
        inside
            .iter()
            .all(|&(_, normal, _, is_curved)| is_curved || normal.z.abs() == 1.0)
    );
}

#[test]
#[ignore = "needs ../shared/data"]
fn every_kind_of_building_gives_surfaces() {
    for (name, words) in [
        ("worlds/aws_house/worlds/small_house.world", ""),
        ("meshes/parking_garage.dae", "--bounds -8,-22,0,28,0,9"),
        ("clouds/room_scan1.pcd", ""),
        ("octomap/laberynth.bt", "--unknown free"),
    ] {
        assert!(check_against_solids(&shared(name), words) > 30.0, "{name}");
    }
}

/// With `UPDATE_DOCS=1` it rewrites the file.
#[test]
fn the_shipped_house_with_surfaces_is_the_written_map_with_the_imported_surfaces() {
    let imported = import(Path::new("config/worlds/house.sdf"), "").1;
    let wanted = fs::read_to_string("config/maps/house.yaml").unwrap()
        + "# These are what `hover-nav import` finds in the world.\n"
        + &imported[imported.find("surfaces:").unwrap()..];
    let path = "config/maps/house_with_surfaces.yaml";
    if std::env::var_os("UPDATE_DOCS").is_some() {
        fs::write(path, &wanted).unwrap();
    }
    assert!(
        fs::read_to_string(path).unwrap() == wanted,
        "run UPDATE_DOCS=1 cargo test"
    );
}

#[test]
fn surfaces_are_exported_as_a_mesh_that_stands_where_the_building_does() {
    let scratch = Scratch::new();
    let mesh = scratch.path("walls.PLY");
    hover_nav("view config/maps/house_with_surfaces.yaml -o {}", &[&mesh]).ok();
    let exported = Surface::of(&mesh, "");
    for (spot, clearance) in [
        ([0.6, 1.0, 1.5], 0.6),
        ([7.7, 2.5, 0.4], 0.4),
        ([14.4, 1.5, 4.7], 1.0),
    ] {
        assert!(
            (exported.clearance(spot) - clearance).abs() < 0.03,
            "{spot:?}"
        );
    }
    hover_nav("view config/maps/house.yaml -o {}", &[&mesh]).fails(2, "no surfaces");
}
