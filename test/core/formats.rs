//! Files as real tools write them, from `test/cases/formats`.

use crate::{
    imported::{Surface, import, world},
    program::{Scratch, hover_nav},
};
use hover_nav::Map;
use std::path::PathBuf;

fn case(name: &str) -> PathBuf {
    ["test/cases/formats", name].iter().collect()
}

#[test]
fn each_mesh_stands_where_its_format_says() {
    let z_up = [[0.0, 0.0, 0.0], [4.0, 3.0, 2.5]];
    let y_up = [[0.0, -2.5, 0.0], [4.0, 0.0, 3.0]];
    for (name, extent) in [
        ("dae_bind.dae", [[10.0, 0.0, 0.0], [14.0, 3.0, 2.5]]),
        ("dae_no_up.dae", y_up),
        ("dae_offset.dae", z_up),
        ("gltf_empty_scene.gltf", y_up),
        ("gltf_features.gltf", y_up),
        ("gltf_instancing.gltf", [[0.0, -5.0, 0.0], [8.0, 0.0, 6.0]]),
        ("gltf_points.gltf", y_up),
        ("gltf_webp.gltf", y_up),
        ("obj_continuation.obj", z_up),
        ("obj_empty_usemtl.obj", z_up),
        ("obj_nan_normal.obj", z_up),
        ("obj_trailing_comment.obj", z_up),
        ("obj_vt1.obj", z_up),
        ("ply_latin.ply", z_up),
    ] {
        let surface = Surface::of(&case(name), "");
        assert_eq!(surface.extent(), extent, "{name}");
        // The first face is the one that most of the files spell oddly.
        let [[x, y, z], _] = extent;
        assert!(surface.clearance([x, y + 1.0, z + 1.0]) < 1e-5, "{name}");
    }
}

#[test]
fn a_cloud_may_have_unseen_points_and_fields_of_any_name() {
    for name in ["ply_nan.ply", "ply_cc_name.ply"] {
        assert_eq!(import(&case(name), "").2["regions"], 1, "{name}");
    }
}

#[test]
fn what_a_saver_did_not_see_is_blocked_unless_it_is_asked_for() {
    for name in ["saver_jazzy.yaml", "saver_rgba.yaml"] {
        let spots = |words: &str| {
            let map = Map::parse(&import(&case(name), words).1).unwrap();
            Vec::from_iter(map.nodes().map(|node| map.position(node)))
        };
        let image = image::open(case("saver.pgm")).unwrap().into_luma8();
        let is_seen = |[x, y, _]: [f64; 3]| {
            let [column, row] = [x, y].map(|value| ((value + 1.0) / 0.05) as u32);
            image[(column, image.height() - 1 - row)][0] == 254
        };
        assert!(spots("").into_iter().all(is_seen), "{name}");
        let is_freed = !spots("--unknown free").into_iter().all(is_seen);
        assert!(is_freed || name == "saver_rgba.yaml");
    }
}

#[test]
fn a_world_has_the_solids_of_gazebos_physics_or_a_warning() {
    let hull = Surface::of(&case("sdf_hull.sdf"), "");
    assert!(hull.clearance([7.0, 0.0, 1.0]) < 1e-5);
    let scratch = Scratch::new();
    for (name, warning) in [
        ("sdf_submesh.sdf", "misreads a <submesh>"),
        ("sdf_heightmap_pos.sdf", "ignores its <pos>"),
        ("sdf_plane_down.sdf", "<normal> points down"),
        ("sdf_bitmask.sdf", "<collide_bitmask> is 0"),
    ] {
        let run = hover_nav("world {} -o {}", &[&case(name), &scratch.path(name)]).ok();
        assert!(run.err.contains(warning), "{run:?}");
        let again = hover_nav(
            "world {} -o {}",
            &[&scratch.path(name), &scratch.path("again")],
        );
        assert_eq!(again.ok().err, "", "{name}");
    }
    assert!(!scratch.path("sdf_bitmask.sdf.stl").exists());
    let roofed = scratch.path("sdf_plane_down.sdf");
    hover_nav("simulate {} --seconds 0 --start 2,2,2.5", &[&roofed]).ok();
    hover_nav("simulate {} --seconds 0 --start 2,2,3.5", &[&roofed]).fails(2, "inside a solid");
}

#[test]
fn levels_are_stacked_by_their_numbers() {
    let yaml = import(&case("rmf_sorted.yaml"), "").1;
    let map = Map::parse(&yaml).unwrap();
    let heights = ["B2", "B1", "L1", "L2", "L3", "L10"]
        .map(|level| map.position(map.node(&format!("{level}_0")).unwrap())[2]);
    assert!(heights.is_sorted_by(|a, b| a < b), "{heights:?}");
}

#[test]
fn what_cannot_be_imported_is_refused_with_a_way_on() {
    let scratch = Scratch::new();
    let visual = "<visual name='v'><geometry><box><size>4 4 3</size></box></geometry></visual>";
    let unsolid = world(&format!(
        "<model name='m'><link name='l'>{visual}</link></model>"
    ));
    let short_pose = world("<model name='m'><pose>1 2 3 4</pose></model>");
    for (contents, cause) in [
        (unsolid.as_str(), "none of its models has a <collision>"),
        (short_pose.as_str(), "Gazebo refuses it too"),
        ("ISO-10303-21;\nHEADER;", "IfcConvert"),
        ("Kaydara FBX Binary  \0\x1a\0", "export it as glTF"),
    ] {
        let file = scratch.file("source", contents);
        hover_nav("import {} -o /dev/null", &[&file]).fails(2, cause);
    }
    let stray = case("ply_stray_vertex.ply");
    hover_nav("import {} -o /dev/null", &[&stray]).fails(2, "stray vertex");
}
