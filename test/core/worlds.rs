//! Gazebo's worlds: poses, includes, shapes, and what is missing.
//!
//! `test/ros/test_worlds.py` compares Gazebo's own example worlds with libsdformat's reading of them.

use crate::{
    imported::{Surface, import, walls, world},
    program::{Scratch, hover_nav},
};
use std::{path::Path, process::Command};

const CUBE: &str = "<geometry><box><size>2 2 2</size></box></geometry>";

fn cube_at([x, y, z]: [f64; 3]) -> [[f64; 3]; 2] {
    [[x - 1.0, y - 1.0, z - 1.0], [x + 1.0, y + 1.0, z + 1.0]]
}

/// A model whose cube is 1 m along x from its origin, at its frame `middle`.
fn add_model(scratch: &Scratch, folder: &str, more: &str) {
    let offers = "<sdf version='1.4'>old.sdf</sdf><sdf version='1.10'>new.sdf</sdf><sdf version='1.9'>old.sdf</sdf>";
    scratch.file(
        &format!("{folder}/model.config"),
        format!("<model>{offers}</model>"),
    );
    let link =
        format!("<link name='middle'><pose>1 0 0 0 0 0</pose><collision>{CUBE}</collision></link>");
    let model = format!(
        "<sdf version='1.10'><model name='crate'><pose>0 0 7 0 0 0</pose>{link}{more}</model></sdf>"
    );
    scratch.file(&format!("{folder}/new.sdf"), model);
}

#[test]
fn every_form_of_pose_puts_a_solid_in_the_same_place() {
    let link = |pose: &str| format!("<link name='l'>{pose}<collision>{CUBE}</collision></link>");
    let plain = link("");
    let along = link("<pose>3 0 0 0 0 0</pose>");
    let include = |more: &str| format!("<include><uri>model://crate</uri>{more}</include>");
    let forms = [
        format!("<model><pose degrees='True'>3 1 0 0 0 90</pose>{along}</model>"),
        format!(
            "<model><pose rotation_format='quat_xyzw'>3 1 0 0 0 0.7071 0.7071</pose><model>{along}</model></model>"
        ),
        format!(
            "<model gz:odd='1'><!-- a -- b --><pose relative_to='f'>0 4 0 0 0 0</pose>{plain}</model><frame name='f'><pose>3 0 0 0 0 0</pose></frame>"
        ),
        format!(
            "<model><frame name='f' attached_to='j'/><joint name='j'><child>k</child><pose>0 4 0 0 0 0</pose></joint>\
             <link name='k'><pose>3 0 0 0 0 0</pose></link>{}</model>",
            link("<pose frame='f'/>")
        ),
        format!(
            "<model name='a'><model name='b'><pose>3 4 0 0 0 0</pose></model></model><model><pose relative_to='a::b'/>{plain}</model>"
        ),
        format!("<model placement_frame='l'><pose>3 4 0 0 0 3.14159265</pose>{along}</model>"),
        include("<pose>2 4 0 0 0 0</pose>"),
        include("<placement_frame>middle</placement_frame><pose>3 4 0 0 0 0</pose>"),
        format!("<model><pose>2 4 -7 0 0 0</pose>{}</model>", include("")),
        format!(
            "<model><include merge='true'><uri>package://crate</uri><pose>2 4 0 0 0 0</pose></include>{}</model>",
            link("<pose relative_to='middle'/>")
        ),
    ];
    let scratch = Scratch::new();
    add_model(&scratch, "models/crate", "");
    for form in forms {
        let path = scratch.file("worlds/world.sdf", world(&form));
        assert_eq!(
            Surface::of(&path, "").extent(),
            cube_at([3.0, 4.0, 0.0]),
            "{form}"
        );
    }
}

#[test]
fn a_saved_state_is_used_only_if_asked_and_the_import_says_which() {
    let state = "<state><model name='walls'><pose>5 0 0 0 0 0</pose></model></state>";
    let scratch = Scratch::new();
    let path = scratch.file(
        "world.sdf",
        world(&(walls(&[([0.0; 3], [2.0; 3])]) + state)),
    );
    for (words, x, note) in [
        ("", 0.0, "ignored the saved <state>"),
        ("--use-state", 5.0, "placed these by"),
    ] {
        assert_eq!(Surface::of(&path, words).extent(), cube_at([x, 0.0, 0.0]));
        assert!(import(&path, words).0.err.contains(note));
    }
}

#[test]
fn models_are_found_by_the_flag_the_variables_and_fuels_cache() {
    let scratch = Scratch::new();
    add_model(&scratch, "shelf/crate", "");
    add_model(
        &scratch,
        "home/.gz/fuel/example.org/someone/models/big crate/10",
        "",
    );
    scratch.file(
        "home/.gz/fuel/example.org/someone/models/big crate/9/model.sdf",
        "too old",
    );
    let shelf = scratch.path("shelf");
    let is_found = |uri: &str, flag: &[&Path], variable: &str| {
        let path = scratch.file(
            "site/world.sdf",
            world(&format!("<include><uri>{uri}</uri></include>")),
        );
        let mut command = Command::new(env!("CARGO_BIN_EXE_hover-nav"));
        command
            .env_clear()
            .env("HOME", scratch.path("home"))
            .env(variable, &shelf);
        command
            .arg("world")
            .arg(path)
            .arg("-o")
            .arg(scratch.path("out.sdf"))
            .args(flag);
        command.output().unwrap().status.success()
    };
    assert!(!is_found("model://crate", &[], "UNUSED"));
    assert!(is_found(
        "model://crate",
        &["--model-path".as_ref(), &shelf],
        "UNUSED"
    ));
    for variable in ["GZ_SIM_RESOURCE_PATH", "GAZEBO_MODEL_PATH"] {
        assert!(is_found("model://crate/", &[], variable));
    }
    let absolute = format!("file://{}/crate", shelf.display());
    let fuel = "https://example.org/1.0/Someone/models/Big";
    for uri in [
        &absolute,
        "../shelf/crate/new.sdf",
        &format!("{fuel} Crate"),
        &format!("{fuel}%20Crate/10"),
    ] {
        assert!(is_found(uri, &[], "UNUSED"), "{uri}");
    }
}

#[test]
fn a_solid_that_cannot_be_read_is_an_error_unless_it_is_allowed() {
    let gaps = "<include><uri>model://sofa</uri></include>\n\
        <model name='bust'><link name='l'><collision><geometry><mesh><uri>bust.stl</uri></mesh></geometry></collision></link></model>";
    let scratch = Scratch::new();
    scratch.file("bust.stl", "solid broken\nfacet");
    let path = scratch.file("world.sdf", world(gaps));
    let folder = scratch.path("").canonicalize().unwrap();
    for command in [
        "import {} -o /dev/null",
        "simulate {}",
        "view config/maps/house.yaml --world {} -o /dev/null",
    ] {
        let run = hover_nav(command, &[&path])
            .fails(2, "world.sdf:3: an include cannot be read: 'model://sofa'");
        for words in [
            folder.to_str().unwrap(),
            "world.sdf:4: a collision of 'bust::l'",
            "not a valid STL",
            "--allow-missing",
        ] {
            assert!(run.err.contains(words), "{words}: {run:?}");
        }
    }
    let map: serde_yaml::Value = serde_yaml::from_str(&import(&path, "--allow-missing").1).unwrap();
    assert!(
        map["metadata"]["missing"][0]
            .as_str()
            .unwrap()
            .contains("model://sofa")
    );
}

#[test]
fn the_sun_and_the_ground_need_not_be_there() {
    let scratch = Scratch::new();
    let includes = "<include><uri>model://sun</uri></include><include><uri>model://ground_plane</uri></include>";
    let path = scratch.file("world.sdf", world(includes));
    assert!(import(&path, "").0.err.is_empty());
    hover_nav("simulate {} --start 0,0,0.1", &[&path]).fails(2, "inside a solid");
}

#[test]
fn includes_that_loop_or_multiply_are_refused() {
    let scratch = Scratch::new();
    let include = |name: &str| format!("<include><uri>model://{name}</uri></include>");
    add_model(&scratch, "models/a", &include("b"));
    add_model(&scratch, "models/b", &include("a"));
    for level in 0..20 {
        let more = if level == 19 {
            String::new()
        } else {
            include(&format!("m{}", level + 1)).repeat(9)
        };
        add_model(&scratch, &format!("models/m{level}"), &more);
    }
    for (name, cause) in [("a", "the includes loop"), ("m0", "over the limit")] {
        let path = scratch.file("world.sdf", world(&include(name)));
        hover_nav("import {} -o /dev/null --allow-missing", &[&path]).fails(2, cause);
    }
}

#[test]
fn each_shape_is_solid_where_gazebo_has_it() {
    let square = |half: f64| {
        let points = [(-1.0, -1.0), (1.0, -1.0), (1.0, 1.0), (-1.0, 1.0)];
        let points = points
            .map(|(x, y)| format!("<point>{} {}</point>", x * half, y * half))
            .concat();
        format!("<polyline>{points}<height>2</height></polyline>")
    };
    let terrain = "<heightmap><uri>hill.pgm</uri><size>8 8 4</size><pos>0 0 -1</pos></heightmap>";
    // Each has a start that is inside it, and one just outside.
    let shapes = [
        (
            "<cone><radius>2</radius><length>4</length></cone>".to_owned(),
            "1.5,0,-1.5",
            "1.5,0,1.5",
        ),
        (
            "<ellipsoid><radii>3 1 1</radii></ellipsoid>".to_owned(),
            "2.9,0,0",
            "0,1.4,0",
        ),
        (
            "<capsule><radius>0.5</radius><length>2</length></capsule>".to_owned(),
            "0,0,1.6",
            "0,0.8,0",
        ),
        (square(3.0) + &square(1.0), "2,0,1", "0,0,1"),
        (terrain.to_owned(), "0.5,3,0.5", "0.5,-3,0.5"),
    ];
    let scratch = Scratch::new();
    scratch.file("hill.pgm", "P2 3 3 255\n100 100 100\n50 50 50\n0 0 0\n");
    for (shape, inside, outside) in shapes {
        let model = format!(
            "<model><link><collision><geometry>{shape}</geometry></collision></link></model>"
        );
        let path = scratch.file("world.sdf", world(&model));
        hover_nav(
            &format!("simulate {{}} --seconds 1 --start {inside}"),
            &[&path],
        )
        .fails(2, "inside a solid");
        hover_nav(
            &format!("simulate {{}} --seconds 1 --start {outside}"),
            &[&path],
        )
        .ok();
    }
}
