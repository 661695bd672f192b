//! Maps as people type them: the same map in many forms, and mistakes named by line.

use crate::program::{Scratch, hover_nav};
use hover_nav::Map;

const PLAIN: &str = "\
version: 1
regions:
  - name: hall
    nodes:
      a: [1, 2.5, 0]
      b: [4, 2.5, 0]
    links:
      - [a, b]
  - name: tank
    environment: water
    nodes:
      c: [6, 2.5, 0]
pipes:
  - {name: sluice, from: b, to: c, one_way: true}
";

fn changed(from: &str, to: &str) -> String {
    assert!(PLAIN.contains(from), "{from}");
    PLAIN.replacen(from, to, 1)
}

#[test]
fn every_spelling_gives_the_same_map() {
    let utf16 = |text: &str, bytes: fn(u16) -> [u8; 2]| {
        text.encode_utf16().flat_map(bytes).collect::<Vec<_>>()
    };
    let json =
        serde_json::to_string_pretty(&serde_yaml::from_str::<serde_json::Value>(PLAIN).unwrap())
            .unwrap();
    let texts = [
        format!("\u{feff}{PLAIN}"),
        format!("%YAML 1.2\n---\n# a comment\n{PLAIN}...\n"),
        format!("---\n{PLAIN}---\n"),
        PLAIN.replace('\n', "\r\n"),
        PLAIN.replace('\n', "\r"),
        PLAIN.replace('\n', "  # note\n\n"),
        json.replace("  ", "\t"),
        json.replace(['\n', ' '], ""),
        changed("[1, 2.5, 0]", "[1e0, \"2.5\", 0.0]"),
        changed("[1, 2.5, 0]", "[+1.,2.5,0x0]"),
        changed("[1, 2.5, 0]", "{z: 0, y: 2.5, x: '1.0'}"),
        changed(
            "[1, 2.5, 0]\n      b: [4, 2.5, 0]",
            "&p {x: 1, y: 2.5, z: 0}\n      b: {<<: *p, x: 4}",
        ),
        changed("- [a, b]", "- {between: [a, b], cost_factor: 1}"),
        changed("true", "yes"),
        changed("c: [6, 2.5, 0]", "c: [\n        6, 2.5, 0\n      ]"),
        json.replace('"', ""),
        changed("true", "True"),
        changed("water", "WATER\n    links:\n    items: {}\n    bounds: ~"),
        changed("version: 1", "version: \"1.0\"\nframe: map"),
    ];
    let encoded = [
        utf16(&format!("\u{feff}{PLAIN}"), u16::to_le_bytes),
        utf16(&format!("\u{feff}{PLAIN}"), u16::to_be_bytes),
    ];
    let scratch = Scratch::new();
    let wanted = Map::parse(PLAIN).unwrap().to_yaml();
    for bytes in texts.map(String::into_bytes).into_iter().chain(encoded) {
        let loaded = Map::load(scratch.file("map.yaml", &bytes)).map(|map| map.to_yaml());
        assert_eq!(
            loaded.as_ref(),
            Ok(&wanted),
            "{}",
            String::from_utf8_lossy(&bytes)
        );
    }
}

#[test]
fn names_and_metadata_keep_their_spelling_through_saving() {
    let names = [
        "7",
        "007",
        "1.10",
        "no",
        "null",
        "~",
        "1e3",
        "front door",
        "кухня",
        "倉庫",
        "'a, b'",
        "'x: #y'",
        "'<<'",
        "'q\"\\'",
    ];
    let nodes: String = names
        .iter()
        .map(|name| format!("    {name}: [0.1, 1e-7, -3]\n"))
        .collect();
    let text = format!(
        "version: 1\nmetadata: {{rev: 1.10, text: \"two\\nlines\", list: [true, '007', ~], b: {{c: 'it''s'}}}}\nregions:\n- name: 007\n  metadata: lab\n  \
         cost_factor: 2\n  bounds: [{{min: [0,0,0], max: [1,1,1], yaw: 0.5}}]\n  items: {{no: [7, 007]}}\n  nodes:\n{nodes}  \
         links: [{{between: [7, 1.10], cost: 0, max_speed: 0.2, metadata: [1]}}]\npipes: [{{name: yes, from: no, to: null, max_radius: 1, metadata: {{k: v}}}}]"
    );
    let saved = Map::parse(&text).unwrap().to_yaml();
    let map = Map::parse(&saved).unwrap();
    assert_eq!(map.to_yaml(), saved);
    assert!(
        names.iter().all(
            |name| map.position(map.node(name.trim_matches('\'')).unwrap()) == [0.1, 1e-7, -3.0]
        )
    );
    assert!(
        [
            "rev: 1.10",
            "metadata: lab",
            "cost: 0, max_speed: 0.2, metadata: [1]",
            "max_radius: 1, metadata: {k: v}",
            "yaw: 0.5"
        ]
        .iter()
        .all(|part| saved.contains(part)),
        "{saved}"
    );
    // Another YAML reader sees text, and the same metadata.
    let [before, after] =
        [&text, &saved].map(|text| serde_yaml::from_str::<serde_yaml::Value>(text));
    let after = after.unwrap();
    assert!(
        after["regions"][0]["nodes"]
            .as_mapping()
            .unwrap()
            .keys()
            .all(serde_yaml::Value::is_string)
    );
    assert!(before.is_err(), "to such a reader, null and ~ were one key");
    let metadata: serde_yaml::Value = serde_yaml::from_str(text.lines().nth(1).unwrap()).unwrap();
    assert_eq!(after["metadata"], metadata["metadata"]);
}

#[test]
fn a_mistake_gets_its_line_and_its_cause() {
    let mistakes = [
        ("version: 1", "version: 2", 1, "unknown version '2'"),
        ("version: 1\n", "", 1, "needs 'version'"),
        (
            "    links:",
            "    linsk:",
            7,
            "unknown key 'linsk' in a region; did you mean 'links'?",
        ),
        (
            "to: c",
            "to: cc",
            14,
            "unknown node 'cc'; did you mean 'c'?",
        ),
        (
            "[a, b]",
            "[a, c]",
            8,
            "leaves region 'hall': 'c' is in region 'tank'",
        ),
        ("[a, b]", "[a, b, a]", 8, "joins two nodes"),
        (
            "c: [6, 2.5, 0]",
            "c: [6, 2.5, 0]\n      a: [0, 0, 0]",
            13,
            "'a' is repeated",
        ),
        ("name: tank", "name: hall", 9, "'hall' is repeated"),
        ("name: sluice", "name: a", 14, "'a' is repeated"),
        (
            "water",
            "water\n    environment: air",
            11,
            "'environment' is repeated",
        ),
        (
            "[1, 2.5, 0]",
            "[1, .nan, 0]",
            5,
            "node 'a': '.nan' is not finite",
        ),
        ("[1, 2.5, 0]", "[1, 1e999, 0]", 5, "not finite"),
        ("[1, 2.5, 0]", "[1, 2,5, 0]", 5, "decimal comma"),
        ("[1, 2.5, 0]", "[1, 2,5]", 5, "decimal comma"),
        ("[1, 2.5, 0]", "[1, \"2,5\", 0]", 5, "decimal comma"),
        ("[1, 2.5, 0]", "{x: 1, y: 2,5, z: 0}", 5, "decimal comma"),
        ("[1, 2.5, 0]", "[1, 2.5]", 5, "2 coordinates"),
        ("[1, 2.5, 0]", "[1, ~, 0]", 5, "empty coordinate"),
        ("      b:", "\tb:", 6, "tab"),
        (
            "true",
            "true, cost_factor: 0",
            14,
            "cost_factor: 0 is not above 0",
        ),
        ("true", "true, cost: -1", 14, "cost: -1 is below 0"),
        ("true", "", 14, "'one_way' has no value"),
        ("one_way: true", "one_way:true", 14, "needs a space"),
        ("true", "perhaps", 14, "one_way: 'perhaps'"),
        (
            "water",
            "water\n    bounds: {min: [1, 0, 0], max: [0, 1, 1]}",
            11,
            "min is above max in x",
        ),
        (
            "water",
            "water\n    items: {pump: a}",
            11,
            "item 'pump' leaves region",
        ),
        ("pipes:", "---\npipes:", 14, "second YAML document"),
        (
            "pipes:",
            "item_deviations: {dock: 0.4}\npipes:",
            13,
            "no item has that name",
        ),
        (
            "pipes:",
            "frame_deviation: {position: -1, yaw: 0}\npipes:",
            13,
            "position",
        ),
        ("pipes:", "\0pipes:", 13, "NUL"),
    ];
    let scratch = Scratch::new();
    for (from, to, line, cause) in mistakes {
        let path = scratch.file("map.yaml", changed(from, to));
        let message = Map::load(&path).unwrap_err().to_string();
        assert!(
            message.starts_with(&format!("{}:{line}: ", path.display())),
            "{to}: {message}"
        );
        assert!(message.contains(cause), "{to}: {message}");
        assert!(!message.contains('\n'), "{to}: {message}");
    }
}

#[test]
fn every_mistake_is_listed() {
    let error = Map::parse(
        &changed("[1, 2.5, 0]", "[1]")
            .replace("environment", "enviroment")
            .replace("from: b", "from: d"),
    )
    .unwrap_err();
    assert_eq!(
        error
            .problems
            .iter()
            .map(|problem| problem.line)
            .collect::<Vec<_>>(),
        [Some(5), Some(10), Some(14)]
    );
}

#[test]
fn another_format_is_pointed_to_import() {
    let scratch = Scratch::new();
    for contents in [
        &b"<?xml version='1.0'?><sdf/>"[..],
        b"# Octomap OcTree binary file\ndata\n\xff\x00",
        br#"{"type": "FeatureCollection", "features": []}"#,
    ] {
        assert!(
            Map::load(scratch.file("map.yaml", contents))
                .unwrap_err()
                .to_string()
                .contains("hover-nav import")
        );
    }
}

#[test]
fn what_is_legal_but_odd_is_warned_of() {
    let warnings = |text: &str| Map::parse(text).unwrap().warnings().join("\n");
    let two_way = PLAIN.replace("true", "false");
    assert_eq!(warnings(&two_way), "");
    assert!(warnings(PLAIN).contains("region tank (at node c) is a one-way trap"));
    assert!(
        warnings(&changed("from: b, to: c", "from: c, to: b"))
            .contains("region tank (at node c) can be left, but cannot be reached")
    );
    let oddities = [
        ("- [a, b]", "", "region hall is in 2 pieces"),
        (
            "- [a, b]",
            "- [a, b]\n      - [b, a]",
            "link b - a is repeated",
        ),
        (
            "- [a, b]",
            "- [a, b]\n      - [a, a]",
            "a is linked to itself",
        ),
        ("[4, 2.5", "[1, 2.5", "a and b are at one position"),
        ("tank", "sluice", "sluice is shared"),
    ];
    for (from, to, warning) in oddities {
        assert!(
            warnings(&two_way.replace(from, to)).contains(warning),
            "{warning}"
        );
    }
    for shipped in ["house", "mine", "srp_example"] {
        assert_eq!(
            Map::load(format!("config/maps/{shipped}.yaml"))
                .unwrap()
                .warnings(),
            [""; 0]
        );
    }
}

#[test]
fn a_file_that_would_cost_too_much_is_refused() {
    let refusal = |text: String| Map::parse(&text).unwrap_err().to_string();
    let bomb: String = (1..40)
        .map(|level| {
            format!(
                "  k{level}: &k{level} [{0}, {0}, {0}]\n",
                format_args!("*k{}", level - 1)
            )
        })
        .collect();
    assert!(refusal(format!("{PLAIN}metadata:\n  k0: &k0 [x]\n{bomb}")).contains("aliases"));
    let chain: String = (1..200)
        .map(|level| format!("  k{level}: &k{level} [*k{}]\n", level - 1))
        .collect();
    for deep in [
        "[".repeat(200_000),
        "- ".repeat(200_000),
        "{a: ".repeat(200_000),
        format!("metadata:\n  k0: &k0 [x]\n{chain}"),
    ] {
        assert!(refusal(deep).contains("nested"));
    }
    let scratch = Scratch::new();
    let huge = scratch.file("huge.yaml", PLAIN);
    std::fs::File::options()
        .write(true)
        .open(&huge)
        .unwrap()
        .set_len(129 << 20)
        .unwrap();
    assert!(
        Map::load(&huge)
            .unwrap_err()
            .to_string()
            .contains("limit of 128 MiB")
    );
    let small = scratch.file("map.yaml", PLAIN);
    let flight = "simulate --seconds 1 --map {} --set limits.map_nodes=";
    hover_nav(&format!("{flight}3"), &[&small]).ok();
    hover_nav(&format!("{flight}2"), &[&small]).fails(2, "limit of 2 nodes");
}

#[test]
fn a_map_lists_what_it_holds() {
    let map = Map::parse(
        "version: 1
regions:
- {name: hall, nodes: {a: [0, 0, 0], b: [3, 0, 0]}, links: [{between: [a, b], max_speed: 0.2}]}
- {name: tank, environment: Water, items: {valve: c}, nodes: {c: [5, 0, 0]}}
pipes: [{name: sluice, from: b, to: c, one_way: true, max_radius: 0.6}]",
    )
    .unwrap();
    let regions: Vec<_> = map.regions().collect();
    assert_eq!(
        (map.region_name(regions[1]), map.environment(regions[1])),
        ("tank", "water")
    );
    let nodes: Vec<_> = map.nodes().collect();
    assert_eq!(
        (nodes.len(), map.name(nodes[2]), map.region_of(nodes[2])),
        (3, "c", Some(regions[1]))
    );
    let link = map.links().next().unwrap();
    assert_eq!((link.ends, link.cost), ([nodes[0], nodes[1]], 3.0));
    assert_eq!((link.max_speed, link.max_radius), (Some(0.2), None));
    let pipe = map.pipes().next().unwrap();
    assert_eq!((map.name(pipe.id), pipe.one_way), ("sluice", true));
    assert_eq!((pipe.link.cost, pipe.link.max_radius), (2.0, Some(0.6)));
    assert_eq!(Vec::from_iter(map.items()), [("valve", &nodes[2..])]);
}
