//! Nav2's route graphs: GeoJSON, with a Point for each node and a line for each directed edge.

use super::route_graph::{Node, RouteGraph};
use crate::{
    base::{
        file_error::Problem,
        geometry::{Point, is_sane},
        scalar::{Text, check_name, flag, number},
        spelling::{listed, quoted},
    },
    import::options::MapOptions,
    map::Rules,
};
use itertools::Itertools;
use serde_json::Value;
use std::collections::{BTreeMap, BTreeSet};

/// A `speed_limit` above 1 is in percent.
const PERCENT: f64 = 100.0;

struct Features<'a> {
    options: &'a MapOptions,
    graph: RouteGraph,
    by_id: BTreeMap<String, usize>,
    frames: BTreeSet<String>,
}

pub fn read(text: &str, options: &MapOptions) -> Result<RouteGraph, Problem> {
    let root: Value = serde_json::from_str(text)
        .map_err(|error| Problem::at(error.line(), format!("not valid JSON: {error}")))?;
    let features = root["features"].as_array();
    let features = features.ok_or_else(|| {
        Problem::whole("this JSON has no list of `features`, so it is no Nav2 route graph")
    })?;
    let mut read = Features {
        options,
        graph: RouteGraph::default(),
        by_id: BTreeMap::new(),
        frames: BTreeSet::new(),
    };
    let located = |index, cause| Problem::whole(format!("features[{index}]: {cause}"));
    // An edge may come before its nodes.
    let mut edges = Vec::new();
    for (index, feature) in features.iter().enumerate() {
        match feature["geometry"]["type"].as_str() {
            Some("Point") => read
                .add_node(feature)
                .map_err(|cause| located(index, cause))?,
            Some("LineString" | "MultiLineString") => edges.push((index, &feature["properties"])),
            _ => read.graph.note(
                "dropped features that are neither points nor lines, numbered here from 0",
                &index.to_string(),
            ),
        }
    }
    for (index, edge) in edges {
        read.add_edge(edge).map_err(|cause| located(index, cause))?;
    }
    if read.frames.len() > 1 {
        let frames = listed(read.frames.iter().map(|frame| quoted(frame)));
        return Err(Problem::whole(format!(
            "the nodes are in several frames ({frames}), and a map has one"
        )));
    }
    read.graph.frame = read.frames.pop_first();
    Ok(read.graph)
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
        Value::Array(items) => format!("[{}]", items.iter().map(flow).join(", ")),
        Value::Object(entries) => {
            let entry = |(key, value): (&String, _)| format!("{}: {}", Text(key), flow(value));
            format!("{{{}}}", entries.iter().map(entry).join(", "))
        }
        other => other.to_string(),
    }
}

impl Features<'_> {
    fn add_node(&mut self, feature: &Value) -> Result<(), String> {
        let properties = &feature["properties"];
        let id = as_name(&properties["id"]).ok_or("a node has no id")?;
        let height = self.options.height();
        let coordinates: Option<Vec<_>> = feature["geometry"]["coordinates"]
            .as_array()
            .into_iter()
            .flatten()
            .map(as_number)
            .collect();
        let (point, has_height) = match coordinates.as_deref() {
            Some(&[x, y]) => (Point::new(x, y, height), false),
            Some(&[x, y, z, ..]) => (Point::new(x, y, z), true),
            _ => return Err(format!("node {id} needs two or three finite coordinates")),
        };
        if self
            .by_id
            .insert(id.clone(), self.graph.nodes.len())
            .is_some()
        {
            return Err(format!("the node id {id} is repeated"));
        }
        self.frames
            .insert(as_name(&properties["frame"]).unwrap_or_else(|| "map".to_owned()));
        let has_metadata = properties["metadata"]
            .as_object()
            .is_some_and(|data| data.keys().any(|key| key != "name"));
        let graph = &mut self.graph;
        if !has_height {
            let what = format!("put nodes that have no z at a height of {height} m");
            graph.note(&what, &id);
        }
        if !properties["operations"].is_null() {
            graph.note("dropped the operations of nodes", &id);
        }
        if has_metadata {
            graph.note("dropped the metadata of nodes", &id);
        }
        let name =
            as_name(&properties["name"]).or_else(|| as_name(&properties["metadata"]["name"]));
        let items = name.into_iter().filter(|name| *name != id).collect();
        graph.nodes.push(Node { id, point, items });
        Ok(())
    }

    fn add_edge(&mut self, properties: &Value) -> Result<(), String> {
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
            Some(amount) if amount >= 0.0 => Ok(Some(amount)),
            _ => Err(format!(
                "the {key} of edge {id} is not a number of 0 or more"
            )),
        };
        let overridable = &properties["overridable"];
        let is_fixed = overridable == false
            || overridable
                .as_str()
                .is_some_and(|text| flag(text) == Ok(false));
        let fixed = if is_fixed {
            amount(properties, "cost")?
        } else {
            None
        };
        // To Nav2, a limit of 0 is no limit.
        let absolute = amount(data, "abs_speed_limit")?.filter(|&limit| limit > 0.0);
        let share = amount(data, "speed_limit")?.filter(|&limit| limit > 0.0);
        let share = share.map(|share| {
            if share > 1.0 {
                share.min(PERCENT) / PERCENT
            } else {
                share
            }
        });
        let full_speed = self.options.full_speed();
        // Nav2 divides an edge's level length by its share of the full speed.
        let cost_factor = share.filter(|_| fixed.is_none()).map_or(1.0, f64::recip);
        let span = self.graph.nodes[ends[1]].point - self.graph.nodes[ends[0]].point;
        let rules = Rules {
            cost_factor,
            cost: fixed.or((span.z != 0.0).then_some(span.xy().norm() * cost_factor)),
            max_speed: absolute
                .into_iter()
                .chain(share.map(|share| share * full_speed))
                .fold(f64::INFINITY, f64::min),
            metadata: (!data.is_null()).then(|| flow(data).into()),
            ..Rules::default()
        };
        let has_cost = as_number(&properties["cost"]).is_some_and(|cost| cost != 0.0);
        let graph = &mut self.graph;
        if fixed.is_none() && has_cost {
            graph.note("ignored a cost that is overridable, as Nav2 does", &id);
        }
        if share.is_some() {
            let what = format!("took speed_limit as a share of {full_speed} m/s (--full-speed)");
            graph.note(&what, &id);
        }
        if fixed.is_none() && span.z != 0.0 {
            graph.note("kept Nav2's cost, which ignores height", &id);
        }
        if !data["penalty"].is_null() || !data["class"].is_null() {
            graph.note("kept penalty and class as metadata, not as cost", &id);
        }
        if !properties["operations"].is_null() {
            graph.note("dropped the operations of edges", &id);
        }
        graph.add_edge(&id, ends, rules, None);
        Ok(())
    }
}
