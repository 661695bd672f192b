//! Every format of mesh, alone and in a world.

use crate::{
    imported::{Surface, world},
    program::{Scratch, hover_nav},
};
use serde_json::json;

/// Each sample is this rectangle, with z up, in metres.
const CORNERS: [[f32; 3]; 4] = [
    [1.0, 2.0, 0.0],
    [5.0, 2.0, 0.0],
    [5.0, 4.0, 3.0],
    [1.0, 4.0, 3.0],
];
const EXTENT: [[f64; 3]; 2] = [[1.0, 2.0, 0.0], [5.0, 4.0, 3.0]];
const FACES: [[usize; 3]; 2] = [[0, 1, 2], [0, 2, 3]];

/// In centimetres with y up, and put in its place by a node that is used by another.
const COLLADA: &str = r##"<?xml version="1.0"?>
<COLLADA><asset><unit meter="0.01"/><up_axis>Y_UP</up_axis></asset>
<library_geometries><geometry id="g"><mesh>
<source id="s"><float_array>0 0 0  200 0 0  200 150 -100  0 150 -100</float_array></source>
<vertices id="v"><input semantic="POSITION" source="#s"/></vertices>
<polylist><input semantic="NORMAL" offset="0"/><input semantic="VERTEX" source="#v" offset="1"/>
<vcount>4</vcount><p>9 0 9 1 9 2 9 3</p></polylist></mesh></geometry></library_geometries>
<library_nodes><node id="n" name="ramp"><scale>2 2 2</scale><instance_geometry url="#g"/></node></library_nodes>
<library_visual_scenes><visual_scene id="scene"><node><translate>100 0 -200</translate><rotate>0 1 0 360</rotate>
<instance_node url="#n"/></node></visual_scene></library_visual_scenes>
<scene><instance_visual_scene url="#scene"/></scene></COLLADA>"##;

fn glb() -> Vec<u8> {
    let points = CORNERS
        .iter()
        .flat_map(|&[x, y, z]| [x - 1.0, z, -y])
        .flat_map(f32::to_le_bytes);
    let data: Vec<u8> = points.chain([0, 1, 2, 0, 2, 3, 0, 0]).collect();
    let scene = json!({
        "asset": {"version": "2.0"},
        "scenes": [{"nodes": [0]}],
        "nodes": [{"translation": [1, 0, 0], "children": [1]}, {"mesh": 0}],
        "meshes": [{"primitives": [{"attributes": {"POSITION": 0}, "indices": 1}]}],
        "accessors": [
            {"bufferView": 0, "componentType": 5126, "count": 4, "type": "VEC3", "min": [0, 0, -4], "max": [4, 3, -2]},
            {"bufferView": 1, "componentType": 5121, "count": 6, "type": "SCALAR"}
        ],
        "bufferViews": [{"buffer": 0, "byteLength": 48}, {"buffer": 0, "byteOffset": 48, "byteLength": 6}],
        "buffers": [{"byteLength": 56}]
    });
    let text = format!("{:600}", scene.to_string());
    let chunk =
        |kind: &[u8], body: &[u8]| [&(body.len() as u32).to_le_bytes(), kind, body].concat();
    let body = [chunk(b"JSON", text.as_bytes()), chunk(b"BIN\0", &data)].concat();
    [
        &b"glTF"[..],
        &2_u32.to_le_bytes(),
        &(body.len() as u32 + 12).to_le_bytes(),
        &body,
    ]
    .concat()
}

pub fn samples() -> [(&'static str, Vec<u8>); 6] {
    let rows = |start: &str, corners: &[[f32; 3]]| -> String {
        corners
            .iter()
            .map(|[x, y, z]| format!("{start}{x} {y} {z}\n"))
            .collect()
    };
    let facet = |face: [usize; 3]| {
        let corners = rows("vertex ", &face.map(|corner| CORNERS[corner]));
        format!("facet normal 0 0 0\nouter loop\n{corners}endloop\nendfacet\n")
    };
    let packed = |face: [usize; 3]| {
        let numbers = face
            .into_iter()
            .flat_map(|corner| CORNERS[corner])
            .flat_map(f32::to_le_bytes);
        [vec![0; 12], numbers.collect(), vec![0; 2]].concat()
    };
    let ply = "ply\nformat ascii 1.0\nelement vertex 4\nproperty float x\nproperty float y\nproperty float z\n\
        element face 1\nproperty list uchar int vertex_indices\nend_header\n";
    [
        (
            "ASCII STL",
            format!("solid s\n{}endsolid s\n", FACES.map(facet).concat()).into(),
        ),
        (
            "binary STL",
            [
                format!("{:80}\x02\0\0\0", "solid, though binary").into(),
                FACES.map(packed).concat(),
            ]
            .concat(),
        ),
        (
            "OBJ",
            format!("mtllib gone.mtl\n{}f 1 2 3 4\n", rows("v ", &CORNERS)).into(),
        ),
        (
            "PLY",
            format!("{ply}{}4 0 1 2 3\n", rows("", &CORNERS)).into(),
        ),
        ("COLLADA", COLLADA.into()),
        ("GLB", glb()),
    ]
}

#[test]
fn every_format_gives_the_same_surface() {
    let scratch = Scratch::new();
    for (format, bytes) in samples() {
        let surface = Surface::of(&scratch.file("mesh", bytes), "");
        assert_eq!(surface.extent(), EXTENT, "{format}");
        for spot in [[2.0, 3.0, 1.5], [4.0, 3.0, 1.5]] {
            assert!(surface.clearance(spot) < 1e-5, "{format}");
        }
    }
    let turned = Surface::of(&scratch.file("mesh", &samples()[2].1), "--up y --scale 2");
    assert_eq!(turned.extent(), [[2.0, -6.0, 4.0], [10.0, 0.0, 8.0]]);
}

#[test]
fn in_a_world_a_mesh_keeps_its_unit_and_is_not_turned_upright() {
    let scratch = Scratch::new();
    scratch.file("Ramp.DAE", COLLADA);
    let with = |more: &str| {
        let geometry = format!(
            "<geometry><mesh><uri>Ramp.DAE</uri><scale>1 2 1</scale>{more}</mesh></geometry>"
        );
        scratch.file(
            "world.sdf",
            world(&format!(
                "<model><link><collision>{geometry}</collision></link></model>"
            )),
        )
    };
    assert_eq!(
        Surface::of(&with(""), "").extent(),
        [[1.0, 0.0, -4.0], [5.0, 6.0, -2.0]]
    );
    let centred = with("<submesh><name>ramp</name><center>true</center></submesh>");
    assert_eq!(
        Surface::of(&centred, "").extent(),
        [[-2.0, -3.0, -1.0], [2.0, 3.0, 1.0]]
    );
    hover_nav(
        "simulate {}",
        &[&with("<submesh><name>step</name></submesh>")],
    )
    .fails(2, "no submesh 'step'");
}

#[test]
fn nodes_that_hold_one_another_are_refused() {
    let looped = COLLADA.replace("<scale>2 2 2</scale>", r##"<instance_node url="#n"/>"##);
    hover_nav(
        "import {} -o /dev/null",
        &[&Scratch::new().file("mesh", looped)],
    )
    .fails(2, "in a circle");
}

#[test]
fn a_doorway_in_a_face_stays_open_and_far_coordinates_stay_exact() {
    let notched = [
        (0, 0),
        (2, 0),
        (2, 2),
        (4, 2),
        (4, 0),
        (6, 0),
        (6, 3),
        (0, 3),
    ];
    let obj =
        |y: f64| notched.map(|(x, z)| format!("v {x} {y} {z}\n")).concat() + "f 1 2 3 4 5 6 7 8\n";
    let holed = r##"<COLLADA><asset><up_axis>Z_UP</up_axis></asset><geometry id="g"><mesh>
        <source id="s"><float_array>0 0 -1 6 0 -1 6 0 3 0 0 3  2 0 0 4 0 0 4 0 2 2 0 2</float_array></source>
        <vertices><input semantic="POSITION" source="#s"/></vertices>
        <polygons><input semantic="VERTEX"/><ph><p>0 1 2 3</p><h>4 5 6 7</h></ph></polygons></mesh></geometry>
        <visual_scene id="v"><node><instance_geometry url="#g"/></node></visual_scene>
        <scene><instance_visual_scene url="#v"/></scene></COLLADA>"##;
    let scratch = Scratch::new();
    for text in [&obj(0.0), holed] {
        let surface = Surface::of(&scratch.file("mesh", text), "");
        assert!(surface.clearance([3.0, 0.0, 1.0]) > 0.99);
        assert!(surface.clearance([3.0, 0.0, 2.5]) < 1e-6);
    }
    let far = scratch.file("mesh", obj(6_500_000.3));
    hover_nav("simulate {} --seconds 0 --start 1,6500000.1,1", &[&far]).fails(2, "inside a solid");
    hover_nav("simulate {} --seconds 0 --start 1,6500000.6,1", &[&far]).ok();
}

#[test]
fn what_is_wrong_with_a_mesh_is_named() {
    let scratch = Scratch::new();
    let [(_, text), (_, binary), ..] = samples();
    assert_eq!(
        Surface::of(&scratch.file("loud.stl", text.to_ascii_uppercase()), "").extent(),
        EXTENT
    );
    hover_nav("simulate {}", &[&scratch.file("cut.stl", &binary[6..120])]).fails(2, "cut short");
    let run = hover_nav(
        "simulate {} --seconds 0 --scale 1000",
        &[&scratch.file("huge.stl", binary)],
    )
    .ok();
    assert!(run.err.contains("4000.00 m across"), "{run:?}");
    for (uri, cause) in [
        ("gone.bin", "gone.bin cannot be read"),
        ("B%FCro.bin", "is not UTF-8"),
    ] {
        let gltf = json!({"asset": {"version": "2.0"}, "buffers": [{"uri": uri, "byteLength": 4}]});
        hover_nav(
            "simulate {}",
            &[&scratch.file("scene.gltf", gltf.to_string())],
        )
        .fails(2, cause);
    }
}
