//! Maps for those who want only the planner: regions with no nodes, and positions with no height.

use crate::program::{Scratch, hover_nav};
use hover_nav::{ErrorCode, Map, Options, Planner};
use serde_json::json;

const REGIONS: &str = "test/cases/regions_only.yaml";
const FLAT: &str = "test/cases/flat.yaml";

const WITH_COSTS: &str = "version: 1
regions:
- {name: a}
- {name: b, environment: water, items: [key]}
- {name: c}
- {name: d, nodes: {p: [5, 0, 0], q: [8, 0, 0]}, links: [[p, q]]}
pipes:
- {name: ab, from: a, to: b}
- {name: bc, from: b, to: c, cost_factor: 2}
- {name: ac, from: a, to: c, cost: 7, one_way: true}
- {name: cd, from: c, to: p}";

#[test]
fn a_pipe_between_regions_costs_one() {
    let run = hover_nav(&format!("plan {REGIONS} --from a --to c --json"), &[]).ok();
    let route = &run.json()["routes"][0];
    assert_eq!(route["regions"], json!(["a", "b", "c"]));
    assert_eq!(route["pipes"], json!(["ab", "bc"]));
    assert_eq!(route["cost"], 2.0);
    assert_eq!(hover_nav(&format!("check {REGIONS}"), &[]).ok().err, "");
}

#[test]
fn costs_items_and_regions_with_nodes_outlast_saving() {
    let typed = Map::parse(WITH_COSTS).unwrap();
    let planner = Planner::new(Map::parse(&typed.to_yaml()).unwrap());
    assert!(!planner.map().has_positions());
    for (goal, cost) in [("key", 1.0), ("c", 3.0), ("q", 7.0)] {
        let plan = planner.plan(&"a".into(), &goal.into(), &Options::default());
        assert_eq!(plan.unwrap().routes[0].cost, cost, "{goal}");
    }
    let by_position = planner.plan(&[0.0; 3].into(), &"c".into(), &Options::default());
    assert_eq!(by_position.unwrap_err().error, ErrorCode::InvalidRequest);
}

#[test]
fn environments_are_a_list() {
    let scratch = Scratch::new();
    let map = scratch.file("map.yaml", WITH_COSTS);
    for (environments, cost) in [("air", 7.0), ("air,water", 3.0)] {
        let words = format!("plan {{}} --from a --to c --json --environment {environments}");
        let run = hover_nav(&words, &[&map]).ok();
        assert_eq!(run.json()["routes"][0]["cost"], cost);
        assert_eq!(run.err, "");
    }
}

#[test]
fn a_pipe_may_not_name_a_region_that_has_nodes() {
    let error = Map::parse(&WITH_COSTS.replace("to: p", "to: d")).unwrap_err();
    assert!(error.to_string().contains("which has nodes"), "{error}");
}

#[test]
fn a_map_with_no_positions_is_neither_flown_nor_drawn() {
    let scratch = Scratch::new();
    let page = scratch.path("page.html");
    hover_nav(&format!("simulate --map {REGIONS} --to c"), &[]).fails(2, "no positions");
    hover_nav(&format!("drive --map {REGIONS}"), &[]).fails(2, "no positions");
    hover_nav(&format!("view {REGIONS} -o {{}}"), &[&page]).fails(2, "no positions");
}

#[test]
fn positions_may_have_two_numbers_if_all_do() {
    for ends in ["--from p --to q", "--from 0.1,0 --to [1,0]"] {
        let run = hover_nav(&format!("plan {FLAT} {ends} --json"), &[]).ok();
        assert_eq!(run.json()["routes"][0]["length"], 1.0, "{ends}");
    }
    for nodes in ["{p: [0, 0], q: [1, 0, 2]}", "{p: [0, 0, 2], q: [1, 0]}"] {
        let text = format!("{{version: 1, regions: [{{name: a, nodes: {nodes}}}]}}");
        let error = Map::parse(&text).unwrap_err();
        assert!(error.to_string().contains("coordinates"), "{error}");
    }
}
