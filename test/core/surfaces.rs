//! The map's key `surfaces`: as people type it, and as `import` writes it.

use crate::{
    buildings::Building,
    imported::{Surface, import},
    program::{Scratch, hover_nav, shared},
};
use hover_nav::Map;
use nalgebra::Vector3;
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
    let whole = "at: [1, 2, 0.5], normal: [1, 1, 0], size: [4, 2.5], along: [0, 0, 1], deviation: 0.02, curved: true";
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
