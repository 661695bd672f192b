//! `hover-nav report`. `test/browser` looks at the page as a browser lays it out.

use crate::program::{Run, Scratch, hover_nav};
use serde_json::{Value, json};
use std::{fs, path::Path};

/// The hall is a box of 5 x 5 x 3 m.
const MAP: &str = "config/maps/house_with_surfaces.yaml";

fn obstacle(position: [f64; 3]) -> Value {
    json!({"kind": "new_obstacle", "position": position})
}

/// Of an inspection that touched the hall's floor, as far as x = 2.5.
fn report(region: &str, differences: Value) -> Value {
    let floor =
        (0..25).flat_map(|x| (0..50).map(move |y| [x, y, 0].map(|part| f64::from(part) / 10.0)));
    let inspection = json!({
        "region": region, "spacing": 0.5, "coverage": 1.0, "pose_too_unsure": false, "pose_deviation": 0.1,
        "differences": differences, "touched": Vec::from_iter(floor), "unreached": [],
    });
    json!({"reached": true, "steps": [{"step": 1, "kind": "inspect", "inspection": inspection}]})
}

/// The run, the page and the spreadsheet.
fn written(map: &Path, now: &Value, earlier: &Value) -> (Run, String, String) {
    let scratch = Scratch::new();
    let now = scratch.file("now.json", now.to_string());
    let earlier = scratch.file("earlier.json", earlier.to_string());
    let [page, sheet] = ["page.html", "findings.csv"].map(|name| scratch.path(name));
    let run = hover_nav(
        "report {} {} --against {} -o {} --csv {}",
        &[map, &now, &earlier, &page, &sheet],
    );
    let [page, sheet] = [page, sheet].map(|path| fs::read_to_string(path).unwrap_or_default());
    (run, page, sheet)
}

fn changes(sheet: &str) -> Vec<&str> {
    let rows = sheet.lines().skip(1);
    rows.map(|row| row.split(',').nth(4).unwrap().trim_matches('"'))
        .collect()
}

#[test]
fn a_finding_is_gone_only_if_its_place_was_surely_covered() {
    let earlier = report(
        "hall",
        json!([[1.0, 1.0, 0.3], [1.0, 3.0, 0.3], [4.0, 3.0, 0.3]].map(obstacle)),
    );
    let mut now = report(
        "hall",
        json!([[1.2, 1.1, 0.3], [2.0, 4.5, 0.3]].map(obstacle)),
    );
    let (_, page, sheet) = written(Path::new(MAP), &now, &earlier);
    assert_eq!(changes(&sheet), ["unchanged", "new", "gone", "not checked"]);
    // The report says 100%, as the released program's could, but its touches do not.
    assert!(page.contains("The job is not whole"));

    now["steps"][0]["inspection"]["pose_too_unsure"] = true.into();
    let (_, page, sheet) = written(Path::new(MAP), &now, &earlier);
    assert_eq!(changes(&sheet)[2..], ["not checked"; 2]);
    assert!(page.contains("cannot be trusted"));
}

#[test]
fn a_report_of_another_map_is_refused_by_name() {
    let ours = report("hall", json!([]));
    let mut larger = ours.clone();
    larger["steps"][0]["inspection"]["area"] = 200.into();
    let mut elsewhere = ours.clone();
    elsewhere["steps"][0]["inspection"]["touched"] = json!([[2.0, 2.0, 1.5]]);
    for other in [report("cellar", json!([])), larger, elsewhere] {
        let (run, page, _) = written(Path::new(MAP), &ours, &other);
        run.fails(2, "earlier.json").fails(2, "another map");
        assert_eq!(page, "");
    }
    let (run, ..) = written(Path::new(MAP), &json!({"steps": []}), &ours);
    run.fails(2, "inspected nothing");
}

#[test]
fn names_stay_text_on_the_page_and_in_the_spreadsheet() {
    let name = "=cmd|\"/c x\"!A1, <script>";
    let scratch = Scratch::new();
    let text = fs::read_to_string(MAP).unwrap();
    let map = scratch.file(
        "map.yaml",
        text.replace("name: hall\n", &format!("name: {}\n", json!(name))),
    );
    let found = report(name, json!([obstacle([1.0, 1.0, 0.3])]));
    let (run, page, sheet) = written(&map, &found, &found);
    run.ok();
    assert!(!page.contains("<script"));
    assert!(
        sheet.contains("\n1,\"'=cmd|\"\"/c x\"\"!A1, <script>\","),
        "{sheet}"
    );
}

#[test]
fn a_released_report_opens() {
    let scratch = Scratch::new();
    let page = scratch.path("page.html");
    let command = "report test/released/explored.yaml test/released/report.json -o {}";
    hover_nav(command, &[&page]).ok();
    let page = fs::read_to_string(page).unwrap();
    assert!(page.contains("<h2>room_1</h2>") && page.contains("within 2 m of a touch"));
}
