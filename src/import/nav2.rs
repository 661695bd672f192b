//! Nav2's route graphs: GeoJSON, with a Point for each node and a line for each directed edge.

use super::settings::{Imported, Settings, ignored};
use crate::{
    base::{
        file_error::Problem,
        geometry::{Point, is_sane},
        graph::{Csr, UnionFind},
        scalar::{Text, check_name, flag, number},
        spelling::{listed, quoted},
    },
    map::{MapBuilder, NodeId, Region, Rules},
};
use serde_json::Value;
use std::collections::{BTreeMap, BTreeSet};

const LARGEST_FILE: usize = 32 << 20;

struct Node {
    id: String,
    point: Point,
    name: Option<String>,
}

#[derive(Default)]
struct Graph {
    nodes: Vec<Node>,
    by_id: BTreeMap<String, usize>,
    frames: BTreeSet<String>,
    /// The cheapest edge from one node to another, and its cost.
    edges: BTreeMap<[usize; 2], (f64, Rules)>,
    /// Each kind of thing dropped or guessed, and the ids that it was done to.
    notes: BTreeMap<String, Vec<String>>,
}

fn as_number(value: &Value) -> Option<f64> {
    value
        .as_f64()
        .filter(|&value| is_sane(value))
        .or_else(|| number(value.as_str()?).ok())
}

/// An id or a name as text, in which 7.0 is 7.
fn as_name(value: &Value) -> Option<String> {
    let text = value
        .as_str()
        .map(|text| text.trim().to_owned())
        .or_else(|| value.as_u64().map(|whole| whole.to_string()))
        .or_else(|| Some(as_number(value)?.to_string()));
    text.filter(|text| check_name(text).is_ok())
}

/// JSON as a map's metadata.
fn flow(value: &Value) -> String {
    match value {
        Value::String(text) => Text(text).to_string(),
        Value::Array(items) => format!(
            "[{}]",
            items.iter().map(flow).collect::<Vec<_>>().join(", ")
        ),
        Value::Object(entries) => format!(
            "{{{}}}",
            entries
                .iter()
                .map(|(key, value)| format!("{}: {}", Text(key), flow(value)))
                .collect::<Vec<_>>()
                .join(", ")
        ),
        other => other.to_string(),
    }
}

impl Graph {
    fn note(&mut self, applies: bool, what: impl Into<String>, id: &str) {
        if applies {
            self.notes
                .entry(what.into())
                .or_default()
                .push(id.to_owned());
        }
    }

    fn add_node(&mut self, feature: &Value, settings: Settings) -> Result<(), String> {
        let properties = &feature["properties"];
        let id = as_name(&properties["id"]).ok_or("a node has no id")?;
        let coordinates: Option<Vec<_>> = feature["geometry"]["coordinates"]
            .as_array()
            .into_iter()
            .flatten()
            .map(as_number)
            .collect();
        let (point, has_height) = match coordinates.as_deref() {
            Some(&[x, y]) => (Point::new(x, y, settings.height()), false),
            Some(&[x, y, z, ..]) => (Point::new(x, y, z), true),
            _ => return Err(format!("node {id} needs two or three finite coordinates")),
        };
        if self.by_id.insert(id.clone(), self.nodes.len()).is_some() {
            return Err(format!("the node id {id} is repeated"));
        }
        self.frames
            .insert(as_name(&properties["frame"]).unwrap_or_else(|| "map".to_owned()));
        self.note(
            !has_height,
            format!(
                "put nodes that have no z at a height of {} m",
                settings.height()
            ),
            &id,
        );
        self.note(
            !properties["operations"].is_null(),
            "dropped the operations of nodes",
            &id,
        );
        self.note(
            properties["metadata"]
                .as_object()
                .is_some_and(|data| data.keys().any(|key| key != "name")),
            "dropped the metadata of nodes",
            &id,
        );
        let name = as_name(&properties["name"])
            .or_else(|| as_name(&properties["metadata"]["name"]))
            .filter(|name| *name != id);
        self.nodes.push(Node { id, point, name });
        Ok(())
    }

    fn add_edge(&mut self, properties: &Value, settings: Settings) -> Result<(), String> {
        let id = as_name(&properties["id"]).unwrap_or_else(|| "?".to_owned());
        let data = &properties["metadata"];
        let end = |key: &str| {
            let dialect = if properties["from"].is_null() {
                ""
            } else {
                "; `from` and `to` are not Nav2's"
            };
            let node = as_name(&properties[key])
                .ok_or_else(|| format!("edge {id} has no {key}{dialect}"))?;
            self.by_id
                .get(&node)
                .copied()
                .ok_or_else(|| format!("edge {id} names the unknown node {node}"))
        };
        let ends = [end("startid")?, end("endid")?];
        let amount = |value: &Value, key: &str| match as_number(&value[key]) {
            None if value[key].is_null() => Ok(None),
            found => found
                .filter(|&amount| amount >= 0.0)
                .map(Some)
                .ok_or_else(|| format!("the {key} of edge {id} is not a number of 0 or more")),
        };
        let fixed = if properties["overridable"] == false
            || properties["overridable"]
                .as_str()
                .is_some_and(|text| flag(text) == Ok(false))
        {
            amount(properties, "cost")?
        } else {
            None
        };
        // To Nav2, a limit of 0 is no limit.
        let [absolute, share] = [
            amount(data, "abs_speed_limit")?,
            amount(data, "speed_limit")?,
        ]
        .map(|limit| limit.filter(|&limit| limit > 0.0));
        let share = share.map(|share| {
            settings.full_speed()
                * if share > 1.0 {
                    share.min(100.0) / 100.0
                } else {
                    share
                }
        });
        let span = self.nodes[ends[1]].point - self.nodes[ends[0]].point;
        let rules = Rules {
            cost: fixed.or((span.z != 0.0).then_some(span.xy().norm())),
            max_speed: absolute
                .into_iter()
                .chain(share)
                .fold(f64::INFINITY, f64::min),
            metadata: (!data.is_null()).then(|| flow(data).into()),
            ..Rules::default()
        };
        self.note(
            fixed.is_none() && as_number(&properties["cost"]).is_some_and(|cost| cost != 0.0),
            "ignored a cost that is overridable, as Nav2 does",
            &id,
        );
        self.note(
            share.is_some(),
            format!(
                "took speed_limit as a share of {} m/s (--full-speed)",
                settings.full_speed()
            ),
            &id,
        );
        self.note(
            fixed.is_none() && span.z != 0.0,
            "kept Nav2's cost, which ignores height",
            &id,
        );
        self.note(
            !data["penalty"].is_null() || !data["class"].is_null(),
            "kept penalty and class as metadata, not as cost",
            &id,
        );
        self.note(
            !properties["operations"].is_null(),
            "dropped the operations of edges",
            &id,
        );
        self.note(
            ends[0] == ends[1],
            "dropped edges from a node to itself",
            &id,
        );
        self.note(
            self.edges.contains_key(&ends),
            "kept only the cheapest of repeated edges",
            &id,
        );
        let cost = rules.cost.unwrap_or(span.norm());
        if ends[0] != ends[1] && self.edges.get(&ends).is_none_or(|(known, _)| cost < *known) {
            self.edges.insert(ends, (cost, rules));
        }
        Ok(())
    }

    /// Edges that match both ways become links, and the nodes that links join become a region.
    fn into_builder(self) -> MapBuilder {
        let is_link = |[a, b]: [usize; 2]| {
            self.edges
                .get(&[b, a])
                .is_some_and(|back| back.1 == self.edges[&[a, b]].1)
        };
        let mut regions = UnionFind::new(self.nodes.len());
        for &[a, b] in self.edges.keys().filter(|&&ends| is_link(ends)) {
            regions.join(a, b);
        }
        let region_of: Vec<_> = (0..self.nodes.len())
            .map(|node| regions.find(node))
            .collect();
        let members = Csr::new(self.nodes.len(), region_of.iter().copied().zip(0..));
        let mut builder = MapBuilder::default();
        let mut ids = vec![NodeId::default(); self.nodes.len()];
        for first in (0..self.nodes.len()).filter(|&node| region_of[node] == node) {
            let region = builder.add_region(Region::named(format!(
                "region_{}",
                builder.regions.len() + 1
            )));
            let mut items = BTreeMap::<_, Vec<_>>::new();
            for &index in &members[first] {
                let Node { id, point, name }: &Node = &self.nodes[index];
                ids[index] = builder.add_node(id, *point).unwrap_or_default();
                for name in name.iter() {
                    items.entry(name.clone()).or_default().push(ids[index]);
                }
            }
            builder.regions[region.index()].items = items.into_iter().collect();
        }
        for (&[a, b], (_, rules)) in &self.edges {
            if !is_link([a, b]) {
                let mut names = (builder.pipe_count() + 1..).map(|number| format!("edge_{number}"));
                names.find_map(|name| {
                    builder.add_pipe(&name, [ids[a], ids[b]], None, true, rules.clone())
                });
            } else if a < b {
                builder.add_link([ids[a], ids[b]], rules.clone());
            }
        }
        builder.frame = self.frames.into_iter().next();
        builder
    }
}

pub fn import(text: &str, settings: Settings) -> Result<Imported, Problem> {
    if text.len() > LARGEST_FILE {
        return Err(Problem::whole(format!(
            "a route graph is over the limit of {} MiB",
            LARGEST_FILE >> 20
        )));
    }
    let root: Value = serde_json::from_str(text)
        .map_err(|error| Problem::at(error.line(), format!("not valid JSON: {error}")))?;
    let features = root["features"].as_array().ok_or_else(|| {
        Problem::whole("this JSON has no list of `features`, so it is no Nav2 route graph")
    })?;
    let mut graph = Graph::default();
    // An edge may come before its nodes.
    for wants_nodes in [true, false] {
        for (index, feature) in features.iter().enumerate() {
            let read = match feature["geometry"]["type"].as_str() {
                Some("Point") if wants_nodes => graph.add_node(feature, settings),
                Some("LineString" | "MultiLineString") if !wants_nodes => {
                    graph.add_edge(&feature["properties"], settings)
                }
                Some("Point" | "LineString" | "MultiLineString") => Ok(()),
                _ => {
                    graph.note(
                        wants_nodes,
                        "dropped features that are neither points nor lines, numbered here from 0",
                        &index.to_string(),
                    );
                    Ok(())
                }
            };
            read.map_err(|cause| Problem::whole(format!("features[{index}]: {cause}")))?;
        }
    }
    if graph.nodes.is_empty() {
        return Err(Problem::whole("the graph has no nodes"));
    } else if graph.frames.len() > 1 {
        return Err(Problem::whole(format!(
            "the nodes are in several frames ({}), and a map has one",
            listed(graph.frames.iter().map(|frame| quoted(frame)))
        )));
    }
    let mut notes: Vec<_> = graph
        .notes
        .iter()
        .map(|(what, ids)| format!("{what} (id {})", listed(ids)))
        .collect();
    let flags = [
        ("--radius", settings.radius.is_some()),
        ("--seed-point", settings.seed_point.is_some()),
    ];
    notes.extend(ignored(flags, "worlds and scans"));
    Ok(Imported {
        map: graph.into_builder().finish(),
        notes,
    })
}
