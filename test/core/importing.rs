//! `hover-nav import`, checked against the sources' own geometry and costs.

use crate::{
    buildings::{Building, median},
    model::{agree, dijkstra, distance},
    program::{Run, Scratch, hover_nav, shared},
};
use hover_nav::{Map, Options, Planner};
use serde_json::{Value, json};
use std::{collections::HashSet, path::Path, process::Command};

/// The run, the map's text and `check`'s report.
fn import(file: &Path, words: &str) -> (Run, String, Value) {
    let scratch = Scratch::new();
    let map = scratch.path("map.yaml");
    let run = hover_nav(&format!("import {{}} -o {{}} {words}"), &[file, &map]).ok();
    (
        run,
        std::fs::read_to_string(&map).unwrap(),
        hover_nav("check {} --json", &[&map]).ok().json(),
    )
}

fn world(models: &str) -> String {
    format!("<?xml version='1.0'?>\n<sdf version='1.9'><world name='w'>\n{models}\n</world></sdf>")
}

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
        assert!(
            building.least_margin(&yaml) >= 0.0 && report["warnings"] == json!([]),
            "{name}: {report}"
        );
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
fn poses_are_composed_and_what_is_skipped_is_named() {
    // Every form puts the same 2 m pillar at (3, 4), so a start there is refused.
    let pillar = "<geometry><cylinder><radius>0.1</radius><length>2</length></cylinder></geometry>";
    let forms = [
        format!(
            "<model name='m'><pose degrees='true'>3 1 0 0 0 90</pose><link name='l'><pose>2 0 0 0 0 0</pose><collision name='c'><pose>1 0 0 0 0 0</pose>{pillar}</collision></link></model>"
        ),
        format!(
            "<model name='m'><pose rotation_format='quat_xyzw'>3 1 0 0 0 0.7071 0.7071</pose><model name='n'><pose>3 0 0 0 0 0</pose><link name='l'><collision name='c'>{pillar}</collision></link></model></model>"
        ),
        format!(
            "<frame name='f'><pose>3 0 0 0 0 0</pose></frame><model name='m' gz:odd='1'><pose relative_to='f'>0 4 0 0 0 0</pose><link name='l'><collision name='c'>{pillar}</collision></link></model>"
        ),
    ];
    let scratch = Scratch::new();
    let others = "<include><uri>model://sofa</uri></include><model name='bust'><link name='l'><collision name='c'><geometry><mesh/></geometry></collision></link></model>";
    for form in forms {
        let path = scratch.file("world.sdf", world(&(form + others)));
        hover_nav("simulate {} --start 3,4.2,0.9 --seconds 1", &[&path]).fails(2, "inside a solid");
        let run = hover_nav("simulate {} --start 3,4.4,0.9 --seconds 1", &[&path]).ok();
        assert!(
            run.err.contains("skipped the include of 'model://sofa'")
                && run.err.contains("skipped a mesh in model 'bust'")
        );
    }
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
        (solid("1 1 1").into(), "fits nowhere"),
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

/// Every cheapest cost of the imported map is that of the GeoJSON, as Nav2 reckons it.
fn check_costs(path: &Path) -> (Run, String) {
    let (run, yaml, _) = import(path, "--height 1.5");
    let source = std::fs::read_to_string(path).unwrap();
    let source: Value = serde_json::from_str(&source).unwrap();
    let (nodes, edges): (Vec<_>, Vec<_>) = source["features"]
        .as_array()
        .unwrap()
        .iter()
        .partition(|feature| feature["geometry"]["type"] == "Point");
    let flat = |node: usize| {
        [0, 1, 9].map(|axis| {
            nodes[node]["geometry"]["coordinates"][axis]
                .as_f64()
                .unwrap_or(0.0)
        })
    };
    let mut arcs = vec![Vec::new(); nodes.len()];
    for edge in edges.iter().map(|edge| &edge["properties"]) {
        let [from, to] = ["startid", "endid"].map(|key| {
            nodes
                .iter()
                .position(|node| node["properties"]["id"] == edge[key])
                .unwrap()
        });
        arcs[from].push((
            to,
            edge["cost"]
                .as_f64()
                .filter(|_| edge["overridable"] == false)
                .unwrap_or(distance(flat(from), flat(to))),
        ));
    }
    let planner = Planner::new(Map::parse(&yaml).unwrap());
    let place = |node: usize| nodes[node]["properties"]["id"].to_string().as_str().into();
    for from in 0..nodes.len() {
        for (to, wanted) in dijkstra(&arcs, &[from]).into_iter().enumerate() {
            let found = planner
                .plan(&place(from), &place(to), &Options::default())
                .ok()
                .map(|plan| plan.routes[0].cost);
            assert!(
                found.is_some() == wanted.is_some()
                    && agree(found.unwrap_or(0.0), wanted.map_or(0.0, |way| way.0)),
                "{path:?}"
            );
        }
    }
    (run, yaml)
}

#[test]
fn a_route_graph_keeps_its_costs_heights_names_and_speed_limits() {
    let node = |id: u32, at: Value| json!({"properties": {"id": id, "name": format!("stop {id}")}, "geometry": {"type": "Point", "coordinates": at}});
    let edge = |from: u32, to: u32, mut more: Value| {
        more["startid"] = from.into();
        more["endid"] = to.into();
        json!({"properties": more, "geometry": {"type": "MultiLineString"}})
    };
    let features = [
        edge(
            1,
            2,
            json!({"cost": 99, "metadata": {"abs_speed_limit": 0.3}}),
        ),
        edge(
            2,
            1,
            json!({"cost": 7, "overridable": false, "operations": {}}),
        ),
        edge(2, 3, json!({"metadata": {"speed_limit": 0.5}})),
        node(1, json!([0, 0])),
        node(2, json!([3, 4])),
        node(3, json!([3, 8, 6])),
    ];
    let scratch = Scratch::new();
    let (run, yaml) =
        check_costs(&scratch.file("graph", json!({"features": features}).to_string()));
    assert!(
        [
            "\"1\": [0, 0, 1.5]",
            "\"3\": [3, 8, 6]",
            "max_speed: 0.3",
            "max_speed: 0.25",
            "\"stop 2\": \"2\""
        ]
        .iter()
        .all(|part| yaml.contains(part)),
        "{yaml}"
    );
    assert!(run.err.contains("dropped the operations") && run.err.contains("height of 1.5 m"));
}

#[test]
#[ignore = "needs ../shared/data"]
fn other_peoples_graphs_and_worlds_import() {
    let folder = shared("nav2");
    let (invalid, valid): (Vec<_>, Vec<_>) = std::fs::read_dir(folder)
        .unwrap()
        .map(|entry| entry.unwrap().path())
        .partition(|path| path.ends_with("test_invalid.json"));
    assert!(valid.len() >= 6);
    for path in valid.iter() {
        check_costs(path);
    }
    hover_nav(
        "import {} -o {}",
        &[&invalid[0], &Scratch::new().path("map.yaml")],
    )
    .fails(2, "test_invalid.json:1: not valid JSON");
    assert_eq!(
        import(&shared("worlds/raise_maze.sdf"), "").2["warnings"],
        json!([])
    );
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
    assert!(
        told.contains("ignored --radius")
            && !told.contains("--height")
            && told.contains("name 2 is shared"),
        "{told}"
    );
    let told = hover_nav(
        "import config/worlds/house.sdf -o {} --radius 0.4 --height 2",
        &[&map],
    )
    .ok()
    .err;
    assert!(
        told.contains("ignored --height") && !told.contains("--radius"),
        "{told}"
    );
}
