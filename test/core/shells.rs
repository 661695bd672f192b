//! What is inside a shell with open ends, and what is outside.

use crate::{
    buildings::{Spot, ways},
    imported::{Surface, import, route, spots_along, walls, world},
    program::{Scratch, hover_nav, shared},
    tubes::{Tube, obj},
};
use nalgebra::{Isometry3, Point3, Vector3};
use parry3d_f64::{
    query::{Ray, RayCast},
    shape::TriMesh,
};
use std::f64::consts::{FRAC_PI_2, PI};

fn spots_of(yaml: &str) -> Vec<Spot> {
    let lines = ways(yaml).into_iter();
    lines
        .flat_map(|(line, _)| spots_along(&line).collect::<Vec<_>>())
        .collect()
}

/// A pipe of 1.2 m that turns back on itself, with both ends open.
fn hairpin() -> Tube {
    let mut tube = Tube::new(16);
    tube.ring([0.0; 3], 0.6).ring([6.0, 0.0, 0.0], 0.6);
    tube.bend(PI, 1.5, 0.6).ring([6.0, 0.0, 0.0], 0.6);
    tube
}

#[test]
fn the_map_of_an_open_pipe_ends_at_its_mouths_however_it_lies() {
    let scratch = Scratch::new();
    let turns = [
        [0.0, 0.0, 0.5],
        [FRAC_PI_2, 0.0, 0.0],
        [0.0, FRAC_PI_2, 0.0],
        [0.0, -FRAC_PI_2, 0.0],
        [0.3, 0.5, 1.0],
    ];
    for turn in turns {
        let pose = Isometry3::rotation(Vector3::from(turn));
        let file = scratch.file("pipe.obj", obj(&hairpin().triangles(&pose)));
        let (_, yaml, report) = import(&file, "");
        assert_eq!(report["warnings"], serde_json::json!([]), "{turn:?}");
        for spot in spots_of(&yaml) {
            let [x, y, z]: Spot = pose.inverse_transform_point(&Point3::from(spot)).into();
            let from_axis = ((x - 6.0).max(0.0).hypot(y - 1.5) - 1.5).hypot(z);
            assert!(from_axis < 0.4 && x > -0.3, "{turn:?}: {x}, {y}, {z}");
        }
        let [from, to] = [0.0, 3.0].map(|y| (pose * Point3::new(0.5, y, 0.0)).into());
        assert!(route(&yaml, from, to).unwrap() > 13.0, "{turn:?}");
    }
}

#[test]
fn the_outside_is_kept_on_request_and_where_there_is_ground() {
    let scratch = Scratch::new();
    let pipe = scratch.file(
        "pipe.obj",
        obj(&hairpin().triangles(&Isometry3::identity())),
    );
    let shortcut = |yaml: &str| route(yaml, [0.5, 0.0, 0.0], [0.5, 3.0, 0.0]).unwrap();
    assert!(import(&pipe, "").0.err.contains("--outside free"));
    assert!(shortcut(&import(&pipe, "--outside free").1) < 8.0);
    assert!(shortcut(&import(&pipe, "--seed-point=-1.5,1.5,0").1) < 8.0);
    let model = "<model><static>1</static><link><collision><geometry><mesh><uri>pipe.obj</uri></mesh></geometry></collision></link></model>";
    let on_slab = |size: Spot| {
        let slab = walls(&[([4.0, 1.5, -0.8], size)]);
        scratch.file("site.sdf", world(&format!("{model}{slab}")))
    };
    let site = on_slab([30.0, 30.0, 0.2]);
    assert!(shortcut(&import(&site, "").1) < 8.0);
    assert!(shortcut(&import(&site, "--outside blocked").1) > 13.0);
    hover_nav("import {} -o /dev/null", &[&on_slab([12.0, 7.5, 0.2])])
        .fails(2, "--outside blocked");
}

#[test]
fn loose_objects_with_no_ground_make_no_inside() {
    let mut boxes = vec![
        ([4.0, -0.1, 1.5], [8.4, 0.2, 3.0]),
        ([4.0, 8.1, 1.5], [8.4, 0.2, 3.0]),
        ([-0.1, 4.0, 1.5], [0.2, 8.0, 3.0]),
        ([8.1, 4.0, 1.5], [0.2, 8.0, 3.0]),
    ];
    let corners = [[1.5, 1.5], [1.5, 6.5], [6.5, 1.5], [6.5, 6.5]];
    boxes.extend(corners.map(|[x, y]| ([x, y, 0.4], [2.4, 2.4, 0.8])));
    let scratch = Scratch::new();
    let yaml = import(&scratch.file("room.sdf", world(&walls(&boxes))), "").1;
    assert!(route(&yaml, [1.5, 1.5, 2.0], [6.5, 6.5, 2.0]).is_some());
}

#[test]
#[ignore = "needs ../shared/data"]
fn real_sewers_a_mine_and_a_pool_keep_to_their_insides() {
    for radius in [0.2, 0.25, 0.35] {
        let sewer = shared("confined/sewer/T114A_Y_5m_5m.dae");
        let yaml = import(&sewer, &format!("--radius {radius}")).1;
        let length = route(&yaml, [0.0, -0.6, 0.9], [-4.4, -5.0, 0.9]).unwrap();
        assert!((7.0..8.6).contains(&length), "{radius}: {length}");
    }
    let pool = import(&shared("confined/pool/pool.obj"), "--up y").1;
    assert!(route(&pool, [-3.0, -6.0, -3.5], [3.0, 6.0, -0.8]).unwrap() < 16.0);

    // Only the galleries have a floor.
    let mine = shared("confined/mine/worlds/edgar_mine.world");
    let yaml = import(&mine, "").1;
    let corners: Vec<_> = Surface::of(&mine, "")
        .triangles()
        .flatten()
        .map(Into::into)
        .collect();
    let faces = (0..corners.len() as u32)
        .step_by(3)
        .map(|first| [first, first + 1, first + 2]);
    let mesh = TriMesh::new(corners, faces.collect()).unwrap();
    let has_floor = |[x, y, z]: Spot| {
        let steps = [0.0, 0.05, -0.05, 0.1, -0.1, 0.15, -0.15, 0.2, -0.2];
        let shifts = steps
            .into_iter()
            .flat_map(|east| steps.map(|north| [east, north]));
        let down = |[east, north]: [f64; 2]| {
            Ray::new([x + east, y + north, z].into(), [0.0, 0.0, -1.0].into())
        };
        shifts
            .into_iter()
            .any(|shift| mesh.intersects_local_ray(&down(shift), 10.0))
    };
    let in_rock: Vec<_> = spots_of(&yaml)
        .into_iter()
        .filter(|&spot| !has_floor(spot))
        .collect();
    assert!(
        in_rock.is_empty(),
        "{} spots, first {:?}",
        in_rock.len(),
        in_rock[0]
    );
    for chamber in [
        [435.0, 215.0, 3.0],
        [485.0, 200.0, 3.0],
        [248.0, 152.0, 3.0],
    ] {
        assert!(route(&yaml, [-10.0, 0.0, 3.0], chamber).is_some());
    }
}
