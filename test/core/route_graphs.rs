//! Importing route graphs, checked against their own costs.

use crate::{
    imported::{import, route},
    model::{agree, dijkstra, distance},
    program::{Run, Scratch, hover_nav, shared},
};
use hover_nav::{Map, Options, Planner};
use serde_json::{Value, json};
use std::path::Path;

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
        let limit = edge["metadata"]["speed_limit"]
            .as_f64()
            .filter(|&limit| limit > 0.0);
        let share = limit.map_or(1.0, |limit| if limit > 1.0 { limit / 100.0 } else { limit });
        arcs[from].push((
            to,
            edge["cost"]
                .as_f64()
                .filter(|_| edge["overridable"] == false)
                .unwrap_or(distance(flat(from), flat(to)) / share),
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
            assert!(found.is_some() == wanted.is_some(), "{path:?}");
            assert!(
                agree(found.unwrap_or(0.0), wanted.map_or(0.0, |way| way.0)),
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
    assert!(run.err.contains("dropped the operations"));
    assert!(run.err.contains("height of 1.5 m"));
}

#[test]
#[ignore = "needs ../shared/data"]
fn other_peoples_graphs_import() {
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
    let (_, yaml, report) = import(&shared("rmf/office_nav.yaml"), "");
    assert!(report["nodes"] == 24, "{report}");
    assert!(report["warnings"] == json!([]), "{report}");
    let plan = Planner::new(Map::parse(&yaml).unwrap()).plan(
        &"pantry".into(),
        &"charger".into(),
        &Options::default(),
    );
    assert!(plan.is_ok());
    assert!(yaml.contains("hardware_door"));
}

#[test]
fn a_slow_edge_costs_more_so_the_detour_is_taken() {
    let (_, yaml) = check_costs("test/cases/slow.geojson".as_ref());
    assert!(agree(
        route(&yaml, [0.0, 0.0, 1.5], [10.0, 0.0, 1.5]).unwrap(),
        2.0 * 34_f64.sqrt()
    ));
}

#[test]
fn an_open_rmf_graph_keeps_its_levels_doors_lifts_and_one_way_lanes() {
    let (run, yaml, _) = import(
        "test/cases/rmf.yaml".as_ref(),
        "--ceiling 4 --water-level 3",
    );
    let planner = Planner::new(Map::parse(&yaml).unwrap());
    let plan = |from: &str, to: &str| planner.plan(&from.into(), &to.into(), &Options::default());
    let up = plan("charger", "desk").unwrap();
    let pipes: Vec<_> = up.routes[0]
        .pipes
        .iter()
        .map(|&pipe| planner.map().name(pipe))
        .collect();
    assert!(agree(up.routes[0].length, 12.0), "{yaml}");
    assert!(pipes[..2] == ["main_door", "lift_a"], "{yaml}");
    assert!(plan("desk", "charger").is_err());
    assert!(yaml.contains("max_speed: 0.2"), "{yaml}");
    assert!(yaml.contains("water"), "{yaml}");
    assert!(run.err.contains("z = 5 m"), "{yaml}");
}

#[test]
fn a_repeated_level_is_refused_by_name() {
    let level = "  L1: {vertices: [[0, 0]], lanes: []}\n";
    let scratch = Scratch::new();
    let graph = scratch.file("graph.yaml", format!("levels:\n{level}{level}"));
    hover_nav("import {} -o /dev/null", &[&graph]).fails(2, ":3: the level 'L1' is repeated");
}
