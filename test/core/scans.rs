//! Importing floor plans, OctoMap's trees and clouds.

use crate::{
    buildings::ways,
    imported::{import, route},
    model::distance,
    program::{Scratch, hover_nav, shared},
};
use hover_nav::{Map, Options, Planner};
use std::collections::HashSet;

/// A plan of 8 x 4 m. Its wall has a door near the top, and grey 205 fills its east end.
pub fn plan_image(shade: impl Fn(u8) -> u8) -> Vec<u8> {
    let pixel = |index: usize| match (index % 80, index / 80) {
        (30, 13..) => 0,
        (60.., _) => 205,
        _ => 254,
    };
    b"P5\n# a comment\n80 40\n255\n"
        .iter()
        .copied()
        .chain((0..3200).map(pixel).map(shade))
        .collect()
}

pub const PLAN: &str = "image: plan.pgm\nresolution: 0.1\norigin: [10, 0, 0]\nnegate: 0\noccupied_thresh: 0.65\nfree_thresh: 0.196\n";

#[test]
fn a_floor_plan_is_read_by_its_own_origin_thresholds_and_negate() {
    let scratch = Scratch::new();
    scratch.file("plan.pgm", plan_image(|shade| shade));
    scratch.file("dark.pgm", plan_image(|shade| 255 - shade));
    let read = |text: &str, words: &str| import(&scratch.file("plan.yaml", text), words).1;
    let furthest = |yaml: &str, axis: usize| {
        let map = Map::parse(yaml).unwrap();
        map.nodes()
            .map(|node| map.position(node)[axis])
            .fold(f64::MIN, f64::max)
    };
    let plain = read(PLAN, "");
    assert!(route(&plain, [12.0, 0.5, 1.0], [14.0, 0.5, 1.0]).unwrap() > 4.0);
    assert!(route(&plain, [12.0, 3.5, 1.0], [14.0, 3.5, 1.0]).unwrap() < 4.0);
    assert!(furthest(&plain, 0) < 15.75);
    assert!(furthest(&plain, 2) < 2.25);
    assert_eq!(
        read(
            &PLAN
                .replace("plan.pgm", "dark.pgm")
                .replace("negate: 0", "negate: true"),
            ""
        ),
        plain
    );
    assert_eq!(
        read(
            &format!("\u{feff}{PLAN}author: me\n").replace('\n', "\r\n"),
            ""
        ),
        plain
    );
    assert_eq!(read(&PLAN.replace("0.196", "0.25"), ""), plain);
    scratch.file(
        "grey.pgm",
        plan_image(|shade| if shade == 205 { 200 } else { shade }),
    );
    let grey = PLAN.replace("plan.pgm", "grey.pgm");
    assert_eq!(read(&grey, ""), plain);
    assert!(furthest(&read(&grey.replace("0.196", "0.25"), ""), 0) > 16.0);
    assert!(furthest(&read(PLAN, "--ceiling 6"), 2) > 4.0);
    let turned = read(&PLAN.replace("0, 0]", "0, 1.5707963]"), "");
    assert!(route(&turned, [9.5, 2.0, 1.0], [9.5, 4.0, 1.0]).unwrap() > 4.0);
    let askew = import(
        &scratch.file("plan.yaml", PLAN.replace("0, 0]", "0, 0.6]")),
        "",
    )
    .2;
    assert!(askew["regions"] == 2, "{askew}");
    assert!(askew["warnings"] == serde_json::json!([]), "{askew}");
    for (from, to, cause) in [
        ("plan.pgm", "gone.pgm", "gone.pgm: cannot be read"),
        ("negate", "negat", "did you mean 'negate'"),
        ("0.1\n", "0,1\n", "plan.yaml:2: resolution"),
        ("origin: [10, 0, 0]\n", "", "needs 'origin'"),
        ("0.196", "0", "no pixel of its image is free"),
    ] {
        hover_nav(
            "import {} -o /dev/null",
            &[&scratch.file("plan.yaml", PLAN.replace(from, to))],
        )
        .fails(2, cause);
    }
}

#[test]
#[ignore = "needs ../shared/data"]
fn no_link_of_a_real_floor_plan_comes_near_a_pixel_that_is_not_free() {
    for name in ["depot.yaml", "levine.yaml", "aws_house/map.yaml"] {
        let path = shared("floorplans").join(name);
        let plan: serde_yaml::Value =
            serde_yaml::from_str(&std::fs::read_to_string(&path).unwrap()).unwrap();
        let image = image::open(path.with_file_name(plan["image"].as_str().unwrap()))
            .unwrap()
            .into_luma8();
        let step = plan["resolution"].as_f64().unwrap();
        let origin = [0, 1].map(|axis| plan["origin"][axis].as_f64().unwrap());
        let darkest_free = 255.0 * (1.0 - plan["free_thresh"].as_f64().unwrap());
        let is_blocked = |column: i64, row: i64| {
            let pixel = image
                .get_pixel_checked(column as u32, (i64::from(image.height()) - 1 - row) as u32);
            pixel.is_none_or(|pixel| f64::from(pixel[0]) <= darkest_free)
        };
        let corner = |column: i64, row: i64| {
            [
                origin[0] + column as f64 * step,
                origin[1] + row as f64 * step,
            ]
        };
        let pixels = (-1..=i64::from(image.width()))
            .flat_map(|x| (-1..=i64::from(image.height())).map(move |y| (x, y)));
        let edges = pixels.filter(|&(x, y)| {
            is_blocked(x, y)
                && [(1, 0), (-1, 0), (0, 1), (0, -1)]
                    .iter()
                    .any(|(dx, dy)| !is_blocked(x + dx, y + dy))
        });
        let squares = edges.map(|(x, y)| {
            rstar::primitives::Rectangle::from_corners(corner(x, y), corner(x + 1, y + 1))
        });
        let walls = rstar::RTree::bulk_load(squares.collect());
        for (line, radius) in ways(&import(&path, "").1) {
            for [x, y, z] in crate::imported::spots_along(&line) {
                let (_, squared) = walls
                    .nearest_neighbor_iter_with_distance_2([x, y])
                    .next()
                    .unwrap();
                assert!(
                    squared.sqrt().min(z).min(2.5 - z) >= radius - 1e-6,
                    "{name}: {line:?}"
                );
                assert!(!is_blocked(
                    ((x - origin[0]) / step) as i64,
                    ((y - origin[1]) / step) as i64
                ));
            }
        }
    }
}

#[test]
fn a_tree_with_no_free_voxel_needs_a_flag_and_an_empty_one_is_named() {
    hover_nav("import test/cases/empty.bt -o /dev/null", &[]).fails(2, "the scan is empty");
    hover_nav("import test/cases/occupied.bt -o /dev/null", &[]).fails(2, "--unknown free");
    assert_eq!(
        import("test/cases/occupied.bt".as_ref(), "--unknown free").2["regions"],
        1
    );
}

/// A cube of 3.2 m, with one eighth of it occupied. `extra` is the size of what follows each log-odds.
pub fn full_tree(kind: &str, extra: usize) -> Vec<u8> {
    let node = |log_odds: f32, children: u8| {
        [&log_odds.to_le_bytes()[..], &vec![7; extra], &[children]].concat()
    };
    let header = format!("# Octomap OcTree file\nid {kind}\nsize 20\nres 0.1\ndata\n").into_bytes();
    [
        header,
        node(2.0, 0x80),
        node(2.0, 1).repeat(10),
        node(2.0, 0xff),
        node(2.0, 0),
        node(-2.0, 0).repeat(7),
    ]
    .concat()
}

#[test]
fn both_kinds_of_octomap_file_give_the_same_map() {
    let header = b"# Octomap OcTree binary file\nid OcTree\nsize 20\nres 0.1\ndata\n";
    let binary = [
        &header[..],
        &[0x00, 0xc0],
        &[0x03, 0x00].repeat(10),
        &[0x56, 0x55],
    ]
    .concat();
    let scratch = Scratch::new();
    let [binary, plain, coloured] = [binary, full_tree("OcTree", 0), full_tree("ColorOcTree", 3)]
        .map(|bytes| import(&scratch.file("scan", bytes), "").1);
    assert!(binary == plain);
    assert!(plain == coloured);
    let map = Map::parse(&binary).unwrap();
    for position in map.nodes().map(|node| map.position(node)) {
        assert!(position.iter().all(|value| (0.25..2.95).contains(value)));
        assert!(position.iter().any(|&value| value > 1.6));
    }
}

/// A box of 6 x 3 x 3 m with points 0.25 m apart, and a wall across it that may have a door.
fn room_cloud(has_door: bool) -> Vec<[f32; 3]> {
    let places = (0..25 * 13 * 13).map(|index| [index % 25, index / 25 % 13, index / (25 * 13)]);
    let is_on_wall = |&[x, y, z]: &[u16; 3]| {
        let is_door = has_door && (4..9).contains(&y) && z < 9;
        x % 24 == 0 || y % 12 == 0 || z % 12 == 0 || x == 12 && !is_door
    };
    places
        .filter(is_on_wall)
        .map(|place| place.map(|index| f32::from(index) * 0.25))
        .collect()
}

pub fn pcd(points: &[[f32; 3]], kind: &str) -> Vec<u8> {
    let count = points.len();
    let header = format!(
        "# .PCD v0.7\nVERSION 0.7\nFIELDS intensity x y z\nSIZE 4 4 4 4\nTYPE F F F F\nCOUNT 1 1 1 1\n\
         WIDTH {count}\nHEIGHT 1\nVIEWPOINT 1.5 1.5 1.5 1 0 0 0\nPOINTS {count}\nDATA {kind}\n"
    );
    let records = points.iter().map(|&[x, y, z]| [9.0, x, y, z]);
    let data: Vec<u8> = match kind {
        "ascii" => records
            .flat_map(|[i, x, y, z]| format!("{i} {x} {y} {z}\n").into_bytes())
            .collect(),
        "binary" => records.flatten().flat_map(f32::to_le_bytes).collect(),
        _ => {
            let fields = (0..4).flat_map(|field| records.clone().map(move |record| record[field]));
            let plain: Vec<u8> = fields.flat_map(f32::to_le_bytes).collect();
            // LZF may be nothing but runs of up to 32 literal bytes.
            let packed: Vec<u8> = plain
                .chunks(32)
                .flat_map(|run| [&[run.len() as u8 - 1], run].concat())
                .collect();
            [
                &(packed.len() as u32).to_le_bytes()[..],
                &(plain.len() as u32).to_le_bytes(),
                &packed,
            ]
            .concat()
        }
    };
    [header.into_bytes(), data].concat()
}

#[test]
fn every_kind_of_cloud_gives_the_same_map_and_its_small_gaps_are_closed() {
    let scratch = Scratch::new();
    let read = |bytes: Vec<u8>, words: &str| import(&scratch.file("cloud", bytes), words).1;
    let across = |yaml: &str| route(yaml, [1.5, 1.5, 1.5], [4.5, 1.5, 1.5]);
    let mut points = room_cloud(true);
    let rows: String = points
        .iter()
        .map(|[x, y, z]| format!("{x} {z} {}\n", -y))
        .collect();
    let ply = format!(
        "ply\nformat ascii 1.0\nelement vertex {}\nproperty float x\nproperty float y\nproperty float z\nend_header\n{rows}",
        points.len()
    );
    let wanted = read(ply.into(), "--up y");
    assert!(across(&wanted).is_some());
    points.push([f32::NAN; 3]);
    for kind in ["ascii", "binary", "binary_compressed"] {
        assert_eq!(read(pcd(&points, kind), ""), wanted, "{kind}");
    }
    let mut padded = pcd(&points, "binary");
    let name = padded
        .windows(9)
        .position(|word| word == b"intensity")
        .unwrap();
    padded.splice(name..name + 9, *b"_");
    assert_eq!(read(padded, ""), wanted);
    assert_eq!(across(&read(pcd(&room_cloud(false), "binary"), "")), None);
    // The scanner sees one room, and one stray point beyond it.
    let mut seen = room_cloud(false);
    seen.retain(|point| point[0] <= 3.0);
    seen.push([6.0, 1.5, 1.5]);
    for (words, reaches_beyond) in [("", true), ("--unknown blocked", false)] {
        let map = Map::parse(&read(pcd(&seen, "binary"), words)).unwrap();
        assert_eq!(
            map.nodes().any(|node| map.position(node)[0] > 3.0),
            reaches_beyond
        );
    }
}

#[test]
#[ignore = "needs ../shared/data"]
fn the_corridor_scan_plans_from_end_to_end_through_known_free_space() {
    fn free_voxels(
        data: &mut std::slice::Iter<u8>,
        corner: [i32; 3],
        side: i32,
        free: &mut HashSet<[i32; 3]>,
    ) {
        let codes: Vec<_> = data
            .take(2)
            .flat_map(|byte| [0, 2, 4, 6].map(|shift| byte >> shift & 3))
            .collect();
        for (child, code) in (0..8).zip(codes) {
            let [x, y, z] = [0, 1, 2].map(|axis| corner[axis] + (child >> axis & 1) * side);
            match code {
                1 => free.extend(
                    (0..side.pow(3))
                        .map(|i| [x + i % side, y + i / side % side, z + i / (side * side)]),
                ),
                3 => free_voxels(data, [x, y, z], side / 2, free),
                _ => {}
            }
        }
    }
    let path = shared("octomap/geb079.bt");
    let bytes = std::fs::read(&path).unwrap();
    let mut free = HashSet::new();
    free_voxels(
        &mut bytes[bytes
            .windows(6)
            .position(|word| word == b"\ndata\n")
            .unwrap()
            + 6..]
            .iter(),
        [-32768; 3],
        32768,
        &mut free,
    );
    let yaml = import(&path, "").1;
    for (line, radius) in crate::buildings::ways(&yaml) {
        for at in line.windows(2).flat_map(|ends| {
            (0..=40).map(move |step| {
                [0, 1, 2].map(|axis| {
                    ends[0][axis] + (ends[1][axis] - ends[0][axis]) * f64::from(step) / 40.0
                })
            })
        }) {
            for voxel in (0..729)
                .map(|i| [i % 9, i / 9 % 9, i / 81])
                .map(|step| [0, 1, 2].map(|axis| (at[axis] / 0.08).floor() as i32 + step[axis] - 4))
            {
                let nearest = [0, 1, 2].map(|axis| {
                    at[axis].clamp(
                        f64::from(voxel[axis]) * 0.08,
                        f64::from(voxel[axis] + 1) * 0.08,
                    )
                });
                assert!(
                    distance(at, nearest) >= radius || free.contains(&voxel),
                    "{line:?}"
                );
            }
        }
    }
    let plan = Planner::new(Map::parse(&yaml).unwrap())
        .plan(
            &[-6.0, 0.0, 1.0].into(),
            &[27.0, 0.0, 1.0].into(),
            &Options::default(),
        )
        .unwrap();
    println!("the corridor: {:.1} m", plan.routes[0].length);
    assert!((30.0..42.0).contains(&plan.routes[0].length));
}
