//! The manual's examples and the schema, held to the program.

use crate::program::{Scratch, hover_nav};
use hover_nav::{Map, Mission};
use serde_json::Value;
use std::{fs, path::PathBuf};

fn pages() -> impl Iterator<Item = (PathBuf, String)> {
    let docs = fs::read_dir("docs")
        .unwrap()
        .map(|entry| entry.unwrap().path())
        .filter(|path| path.is_file());
    docs.chain(["README.md".into()])
        .map(|path| (path.clone(), fs::read_to_string(path).unwrap()))
}

fn blocks(language: &str) -> Vec<String> {
    let fence = format!("```{language}\n");
    pages()
        .flat_map(|(_, text)| {
            text.split(&fence)
                .skip(1)
                .map(|rest| rest.split("```").next().unwrap().to_owned())
                .collect::<Vec<_>>()
        })
        .collect()
}

#[test]
fn every_command_in_the_manual_works() {
    let scratch = Scratch::new();
    let mut count = 0;
    std::os::unix::fs::symlink(fs::canonicalize("config").unwrap(), scratch.path("config"))
        .unwrap();
    for block in blocks("sh") {
        let commands: Vec<_> = block
            .lines()
            .filter(|line| {
                ["hover-nav ", "printf ", "sed "]
                    .iter()
                    .any(|word| line.starts_with(word))
            })
            .collect();
        let script = commands.join("\n").replace("hover-nav ", "\"$0\" ");
        let run = std::process::Command::new("sh")
            .args(["-ec", &script, env!("CARGO_BIN_EXE_hover-nav")])
            .current_dir(scratch.path(""))
            .output()
            .unwrap();
        assert!(
            run.status.success(),
            "{script}\n{}",
            String::from_utf8_lossy(&run.stderr)
        );
        count += commands.len();
    }
    assert!(count > 10);
}

#[test]
fn every_yaml_example_loads() {
    let (missions, others): (Vec<_>, Vec<_>) = blocks("yaml")
        .into_iter()
        .partition(|block| block.contains("steps:"));
    assert!(!missions.is_empty());
    for mission in &missions {
        Mission::parse(mission).unwrap();
    }
    let (maps, parameters): (Vec<_>, Vec<_>) = others
        .into_iter()
        .partition(|block| block.contains("version: 1"));
    assert!(!maps.is_empty());
    assert!(!parameters.is_empty());
    for map in maps.iter() {
        Map::parse(map).unwrap();
    }
    let scratch = Scratch::new();
    for file in parameters.iter() {
        hover_nav(
            "simulate --seconds 1 --params {}",
            &[&scratch.file("p.yaml", file)],
        )
        .ok();
    }
}

#[test]
fn every_link_in_the_manual_leads_somewhere() {
    for (path, text) in pages() {
        let links = text
            .split("](")
            .skip(1)
            .filter_map(|rest| rest.split(')').next());
        for link in links.filter(|link| !link.starts_with("http")) {
            let (file, anchor) = link.split_once('#').unwrap_or((link, ""));
            let target = if file.is_empty() {
                path.clone()
            } else {
                path.with_file_name(file)
            };
            let is_heading = |line: &str| {
                line.trim_start_matches('#')
                    .to_lowercase()
                    .replace(' ', "-")
                    == format!("-{anchor}")
            };
            let has_anchor = || fs::read_to_string(&target).unwrap().lines().any(is_heading);
            assert!(target.exists(), "{path:?} links to {link}");
            assert!(
                anchor.is_empty() || has_anchor(),
                "{path:?} links to {link}"
            );
        }
    }
}

#[test]
fn the_schema_has_exactly_the_keys_that_are_read() {
    let schema = hover_nav("schema", &[]).ok().json();
    let places = [
        (&schema, "{KEY}"),
        (
            &schema["definitions"]["region"],
            "{version: 1, regions: [{KEY}]}",
        ),
        (
            &schema["definitions"]["bounds"],
            "{version: 1, regions: [{name: a, bounds: {KEY}}]}",
        ),
        (
            &schema["definitions"]["link"],
            "{version: 1, regions: [{name: a, links: [{KEY}]}]}",
        ),
        (
            &schema["definitions"]["surface"],
            "{version: 1, regions: [], surfaces: [{KEY}]}",
        ),
        (
            &schema["definitions"]["pipe"],
            "{version: 1, regions: [], pipes: [{KEY}]}",
        ),
    ];
    for (object, map) in places {
        let keys: Vec<_> = object["properties"]
            .as_object()
            .unwrap()
            .keys()
            .cloned()
            .collect();
        assert!(
            Map::parse(&map.replace("KEY", "qqqqqq: 1"))
                .unwrap_err()
                .to_string()
                .ends_with(&format!("the keys are {}", keys.join(", ")))
        );
        assert_eq!(
            Value::from(
                Map::parse(&map.replace("KEY", ""))
                    .unwrap_err()
                    .problems
                    .len()
            ),
            object["required"].as_array().unwrap().len()
        );
    }
    for name in ["house", "mine", "srp_example"] {
        assert!(
            fs::read_to_string(format!("config/maps/{name}.yaml"))
                .unwrap()
                .starts_with("# yaml-language-server: $schema=map.schema.json")
        );
    }
}

#[test]
fn no_command_block_goes_on_after_a_launch() {
    for block in blocks("sh") {
        let joined = block.replace("\\\n", "");
        let mut after_launch = joined
            .lines()
            .skip_while(|line| !line.contains("ros2 launch"));
        assert_eq!(
            after_launch.nth(1),
            None,
            "pasted, it would wait for the launch"
        );
    }
}
