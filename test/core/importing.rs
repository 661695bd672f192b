//! `hover-nav import`, checked against the sources' own geometry.

use crate::{
    buildings::{Building, median},
    imported::{import, route, walls, world},
    model::distance,
    program::{Scratch, hover_nav},
};
use hover_nav::Map;
use serde_json::json;
use std::process::Command;

#[test]
fn a_world_gives_a_region_for_each_room_clear_links_and_short_routes() {
    let scratch = Scratch::new();
    let buildings = [
        ("house", Building::house(1)),
        ("house", Building::house(2)),
        ("maze", Building::maze(1)),
        ("hall", Building::round_hall(1)),
        ("tunnel", Building::sloping_tunnel(1)),
    ];
    for (name, building) in buildings {
        let [x, y, z] = building.start;
        let (_, yaml, report) = import(
            &scratch.file("world.txt", building.sdf()),
            &format!("--seed-point {x},{y},{z}"),
        );
        assert!(building.least_margin(&yaml) >= 0.0, "{name}: {report}");
        assert!(report["warnings"] == json!([]), "{name}: {report}");
        assert!(
            name != "house"
                || report["regions"] == 6 && report["pipes"] == 5 && yaml.contains("bounds"),
            "{report}"
        );
        let [stretch, with_legs] = [false, true]
            .map(|legs| median(building.stretches(Map::parse(&yaml).unwrap(), 3, 0, legs)));
        println!(
            "{name}: routes are {stretch:.2} times the shortest, or {with_legs:.2} with the legs to and from them"
        );
        assert!(stretch <= 1.2, "{name}");
    }
    assert_eq!(
        import("config/worlds/house.sdf".as_ref(), "--radius 0.65").2["pipes"],
        2,
        "only the hatches are wide enough"
    );
}

#[test]
fn a_bad_source_is_refused_and_nothing_is_lost() {
    let solid = |size: &str| {
        world(&format!(
            "<model name='m'><link name='l'><collision name='c'><geometry><box><size>{size}</size></box></geometry></collision></link></model>"
        ))
    };
    let scan = |tree: &[u8]| {
        [
            b"# Octomap OcTree binary file\nid OcTree\nres 0.1\ndata\n",
            tree,
        ]
        .concat()
    };
    let node = r#"{"properties": {"id": 1}, "geometry": {"type": "Point", "coordinates": [0, 0]}}"#;
    let edge = |ends: &str| {
        format!(
            r#"{{"features": [{node}, {{"properties": {{"id": 2, {ends}}}, "geometry": {{"type": "LineString"}}}}]}}"#
        )
    };
    let sources = [
        (Vec::new(), "empty"),
        (b"{}".to_vec(), "no list of `features`"),
        (edge(r#""from": 1, "to": 1"#).into(), "has no startid"),
        (edge(r#""startid": 1, "endid": 9"#).into(), "unknown node 9"),
        ("[".repeat(100_000).into(), "not valid JSON"),
        (
            std::fs::read("config/maps/house.yaml").unwrap(),
            "already a hover_nav map",
        ),
        (solid("1e6 1e6 1e6").into(), "over the limit"),
        (
            vec![0x7f, 0x45, 0xff, 0xfe, 0x80],
            "is not a Gazebo world (SDF), a mesh",
        ),
        (b"P5 1 1 255 x".to_vec(), "give the map_server YAML"),
        (
            solid("1,5 1 1").into(),
            "source:3: <size>: '1,5' has a decimal comma",
        ),
        (world(&"<model>".repeat(100_000)).into(), "nested"),
        (scan(&[0x55, 0x55]), "over the limit"),
        (scan(&[0x03]), "cut short"),
        (scan(&[0x03, 0x00].repeat(99)), "16 levels"),
    ];
    let scratch = Scratch::new();
    let output = scratch.file("old.yaml", "precious");
    for (contents, cause) in sources {
        hover_nav(
            "import {} -o {}",
            &[&scratch.file("source", contents), &output],
        )
        .fails(2, cause);
    }
    std::os::unix::fs::symlink(&output, scratch.path("link")).unwrap();
    for command in [
        "import {} -o {}",
        "view {} -o {}",
        "plan {} --from a --to b --plot {}",
        "simulate {} --trace {}",
    ] {
        hover_nav(command, &[&output, &scratch.path("link")]).fails(2, "would overwrite");
    }
    assert_eq!(std::fs::read_to_string(output).unwrap(), "precious");
}

#[test]
fn a_write_that_fails_or_is_killed_half_way_leaves_the_old_file() {
    let scratch = Scratch::new();
    let output = scratch.file("map.yaml", "precious");
    // At the limit on a file's size the system kills the writer, or refuses the write if that signal is ignored.
    for (trap, is_killed) in [("", true), ("trap '' XFSZ;", false)] {
        let script = format!(
            "{trap} ulimit -c 0; ulimit -f 8; exec \"$0\" import config/worlds/house.sdf --radius 0.4 -o \"$1\""
        );
        let run = Command::new("sh")
            .args(["-c", &script, env!("CARGO_BIN_EXE_hover-nav")])
            .arg(&output)
            .output()
            .unwrap();
        assert_eq!(run.status.code(), (!is_killed).then_some(2));
        assert!(
            is_killed || String::from_utf8_lossy(&run.stderr).contains("the old file is unchanged")
        );
        assert_eq!(std::fs::read_to_string(&output).unwrap(), "precious");
    }
}

#[test]
fn it_warns_of_flags_that_do_not_apply_and_of_faults_in_the_map() {
    let scratch = Scratch::new();
    let point = json!({"type": "Point", "coordinates": [0, 0]});
    let features = [json!({"id": 1, "name": "2"}), json!({"id": 2})]
        .map(|id| json!({"properties": id, "geometry": point}));
    let graph = scratch.file("graph", json!({"features": features}).to_string());
    let map = scratch.path("map.yaml");
    let told = hover_nav("import {} -o {} --radius 1 --height 2", &[&graph, &map])
        .ok()
        .err;
    assert!(told.contains("ignored --radius"), "{told}");
    assert!(!told.contains("--height"), "{told}");
    assert!(told.contains("name 2 is shared"), "{told}");
    let told = hover_nav(
        "import config/worlds/house.sdf -o {} --radius 0.4 --height 2",
        &[&map],
    )
    .ok()
    .err;
    assert!(told.contains("ignored --height"), "{told}");
    assert!(!told.contains("--radius"), "{told}");
}

const ROOM: [([f64; 3], [f64; 3]); 5] = [
    ([4.0, 2.0, -0.1], [8.4, 4.4, 0.2]),
    ([4.0, -0.1, 1.5], [8.4, 0.2, 3.0]),
    ([4.0, 4.1, 1.5], [8.4, 0.2, 3.0]),
    ([-0.1, 2.0, 1.5], [0.2, 4.0, 3.0]),
    ([8.1, 2.0, 1.5], [0.2, 4.0, 3.0]),
];

/// Two rooms with a door between them and no roof, and a mast that is taller than their walls.
fn roofless() -> String {
    let more = [
        ([4.0, 0.75, 1.5], [0.2, 1.5, 3.0]),
        ([4.0, 3.25, 1.5], [0.2, 1.5, 3.0]),
        ([0.0, 0.0, 4.0], [0.1, 0.1, 8.0]),
    ];
    world(&walls(&[&ROOM[..], &more].concat()))
}

#[test]
fn a_building_with_no_roof_divides_into_rooms_and_simulate_says_when_the_robot_leaves() {
    let scratch = Scratch::new();
    let path = scratch.file("world.sdf", roofless());
    let (_, _, report) = import(&path, "");
    assert!(report["regions"] == 2, "{report}");
    assert!(report["warnings"] == json!([]), "{report}");
    let run = hover_nav("simulate {} --seconds 600 --json", &[&path]).ok();
    assert!(run.err.contains("left the building"), "{run:?}");
    assert!(run.json()["left_building"].as_f64() > Some(0.0), "{run:?}");
    let run = hover_nav("simulate {} --seconds 600 --json --ceiling 3", &[&path]).ok();
    assert!(!run.err.contains("left"), "{run:?}");
    assert!(run.json()["left_building"].is_null(), "{run:?}");
}

#[test]
fn simulate_starts_indoors_and_says_where() {
    // The middle of the whole is outside both wings.
    let wing = |x: f64| ROOM.map(|([middle_x, y, z], size)| ([middle_x + x, y, z], size));
    let scratch = Scratch::new();
    let path = scratch.file(
        "world.sdf",
        world(&walls(&[wing(0.0), wing(20.0)].concat())),
    );
    let run = hover_nav("simulate {} --seconds 1 --json", &[&path]).ok();
    let x = run.json()["start"][0].as_f64().unwrap();
    assert!((0.0..8.0).contains(&(x % 20.0)), "{run:?}");
    assert!(run.err.contains("the robot starts at ("), "{run:?}");
}

#[test]
fn free_space_reaches_past_the_solids_unless_bounds_are_given() {
    let path = "test/cases/open.sdf".as_ref();
    let (_, yaml, _) = import(path, "");
    assert!((5.0..8.0).contains(&route(&yaml, [-2.0, 0.0, 1.0], [2.0, 0.0, 1.0]).unwrap()));
    let (_, yaml, _) = import(path, "--bounds -4,-2,0,4,2,2");
    assert_eq!(route(&yaml, [-2.0, 0.0, 1.0], [2.0, 0.0, 1.0]), None);
    hover_nav("import {} -o /dev/null --bounds -4,-2,0,4,2,0.4", &[path]).fails(2, "fits nowhere");
}

#[test]
fn the_water_level_parts_the_regions_with_pipes_on_the_surface() {
    let (_, yaml, _) = import(
        "test/cases/tank.sdf".as_ref(),
        "--water-level 4.3 --environment Vapour --frame tank",
    );
    let map = Map::parse(&yaml).unwrap();
    let tree: serde_yaml::Value = serde_yaml::from_str(&yaml).unwrap();
    let regions = tree["regions"].as_sequence().unwrap();
    assert_eq!((map.frame(), regions.len()), ("tank", 2));
    for region in regions {
        for position in region["nodes"].as_mapping().unwrap().values() {
            let wanted = if position[2].as_f64().unwrap() < 4.3 {
                "water"
            } else {
                "vapour"
            };
            assert_eq!(region["environment"], wanted);
        }
    }
    let pipes = tree["pipes"].as_sequence().unwrap();
    assert!(pipes.len() > 1);
    for pipe in pipes {
        assert_eq!(
            map.position(map.node(pipe["name"].as_str().unwrap()).unwrap())[2],
            4.3
        );
    }
}

#[test]
fn an_empty_hall_is_sparse_and_its_routes_are_nearly_straight() {
    let (run, yaml, report) = import("test/cases/big_hall.sdf".as_ref(), "");
    assert!(report["nodes"].as_u64().unwrap() < 3000, "{report} {run:?}");
    assert!(run.err.is_empty(), "{report} {run:?}");
    let map = Map::parse(&yaml).unwrap();
    let nodes: Vec<_> = map.nodes().map(|node| map.position(node)).collect();
    let planner = hover_nav::Planner::new(map);
    let mut worst = 0.0_f64;
    for (&from, &to) in nodes
        .iter()
        .zip(nodes.iter().cycle().step_by(37).skip(5))
        .filter(|(a, b)| a != b)
    {
        let plan = planner
            .plan(&from.into(), &to.into(), &Default::default())
            .unwrap();
        worst = worst.max(plan.routes[0].length / distance(from, to));
    }
    println!(
        "the hall: {} nodes; routes are at most {worst:.3} times the straight line",
        report["nodes"]
    );
    assert!(worst <= 1.1);
    assert!(route(&yaml, [0.3, 0.3, 0.3], [149.7, 49.7, 19.7]).is_some());
}

#[test]
fn a_taller_neighbour_draws_a_warning_and_a_ceiling_is_measured_from_the_floors_top() {
    let scratch = Scratch::new();
    let neighbour = walls(&[
        ([14.0, 2.0, 4.0], [4.0, 4.0, 8.0]),
        ([8.0, 2.0, -0.5], [20.0, 12.0, 1.0]),
    ]);
    let path = scratch.file(
        "world.sdf",
        roofless().replace("</world>", &(neighbour + "</world>")),
    );
    assert!(
        import(&path, "")
            .0
            .err
            .contains("--ceiling 3.0 would divide")
    );
    assert!(
        import(&path, "--ceiling 3")
            .0
            .err
            .contains("--seed-point would keep only one")
    );
    assert_eq!(
        import(&path, "--ceiling 3 --seed-point 2,2,1").2["regions"],
        2
    );
    hover_nav(
        "simulate {} --ceiling 3 --seconds 1 --start 2,2,2.7",
        &[&path],
    )
    .ok();
    hover_nav("import {} -o /dev/null --seed-point 99,2,1", &[&path]).fails(2, "outside the space");
}

#[test]
fn no_output_replaces_a_file_that_the_building_names() {
    let scratch = Scratch::new();
    let image = scratch.file("plan.pgm", crate::scans::plan_image(|shade| shade));
    let plan = scratch.file("plan.yaml", crate::scans::PLAN);
    let model = scratch.file("part.sdf", format!("<sdf>{}</sdf>", walls(&ROOM)));
    let site = scratch.file("site.sdf", world("<include><uri>part.sdf</uri></include>"));
    for command in [
        "import {} -o {}",
        "world {} -o {}",
        "simulate {} --trace {}",
        "view config/maps/house.yaml --world {} -o {}",
    ] {
        for files in [[&plan, &image], [&site, &model]] {
            hover_nav(command, &files.map(|path| path.as_path())).fails(2, "would overwrite");
        }
    }
}

#[test]
fn no_output_replaces_stored_data_of_another_kind() {
    let scratch = Scratch::new();
    let world = "world test/cases/room.sdf -o {}";
    let import = "import test/cases/room.sdf -o {}";
    let view = "view config/maps/house.yaml -o {}";
    let trace = "simulate --seconds 1 --trace {}";
    for (name, kind, commands) in [
        ("imported.yaml", "a map,", &[world, view, trace][..]),
        ("explored.yaml", "learned", &[world, import, view, trace]),
        ("mission.yaml", "a mission", &[world, import, view, trace]),
        ("report.json", "a report", &[world, import, view, trace]),
        ("flight.mcap", "a recording", &[world, import, view, trace]),
    ] {
        let before = std::fs::read(format!("test/released/{name}")).unwrap();
        let stored = scratch.file("stored", &before);
        for command in commands {
            hover_nav(command, &[&stored]).fails(2, kind);
            assert!(std::fs::read(&stored).unwrap() == before, "{command}");
        }
    }
}

#[test]
fn an_output_replaces_an_earlier_one_of_its_kind() {
    let inputs = Scratch::new();
    let mission = inputs.file("mission.yaml", "steps: [{go: hall}]");
    let report = format!("simulate --mission {} --report {{}}", mission.display());
    for command in [
        "world test/cases/room.sdf -o {}",
        "import test/cases/room.sdf -o {}",
        &report,
    ] {
        let scratch = Scratch::new();
        let output = scratch.path("output");
        hover_nav(command, &[&output]).ok();
        hover_nav(command, &[&output]).ok();
    }
}
