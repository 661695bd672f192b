//! Open-RMF's navigation graphs: for each level, its vertices, and a lane for each direction between two.

use super::route_graph::{Node, RouteGraph};
use crate::{
    base::{
        document::{Document, Shape, Value},
        file_error::Problem,
        geometry::Point,
        scalar::{check_name, flag, number},
        spelling::quoted,
    },
    map::{Limits, Rules},
};
use std::collections::{BTreeMap, BTreeSet};

/// A vertex with one of these flags is also the item beside it.
const KINDS: [(&str, &str); 3] = [
    ("is_charger", "charger"),
    ("is_parking_spot", "parking_spot"),
    ("is_holding_point", "holding_point"),
];

/// Levels have no height, so they are stacked `storey` apart, with their nodes `height` above each floor.
pub fn read(text: &str, height: f64, storey: f64) -> Result<RouteGraph, Problem> {
    let document = Document::parse(text, Limits::default().nodes)?;
    let levels = document
        .root()
        .get("levels")
        .filter(|levels| levels.shape() == Shape::Mapping);
    let levels =
        levels.ok_or_else(|| Problem::whole("`levels` must map each level's name to its graph"))?;
    if let Some((_, level)) = levels.entries().into_iter().find(|(_, level)| {
        ["drawing", "walls", "elevation"]
            .iter()
            .any(|key| level.get(key).is_some())
    }) {
        let cause = "this is the traffic editor's own file; give the navigation graph that building_map_generator makes of it";
        return Err(Problem::at(level.line(), cause));
    }
    let mut graph = RouteGraph::default();
    // The newest stop of each lift.
    let mut lifts = BTreeMap::new();
    let mut stack = Vec::new();
    let mut names = BTreeSet::new();
    for (key, level) in levels.entries() {
        let name = name_in(key)?;
        if !names.insert(name) {
            let cause = format!("the level {} is repeated", quoted(name));
            return Err(Problem::at(key.line(), cause));
        }
        stack.push((name, level));
    }
    // Open-RMF writes its levels in the alphabet's order. Other names keep the file's.
    if stack.iter().all(|(name, _)| storey_number(name).is_some()) {
        stack.sort_by_key(|(name, _)| storey_number(name));
    }
    for (floor, (name, level)) in stack.into_iter().enumerate() {
        let z = floor as f64 * storey + height;
        let what = format!("put a level, which has no height, at z = {z} m (--height, --ceiling)");
        graph.note(&what, name);
        let first = graph.nodes.len();
        for (index, vertex) in list(level, "vertices")?.into_iter().enumerate() {
            let (position, properties) = entry(vertex, "a vertex is [x, y, properties]")?;
            let [x, y] = [number_in(position[0])?, number_in(position[1])?];
            graph.nodes.push(Node {
                id: format!("{name}_{index}"),
                point: Point::new(x, y, z),
                items: items(properties)?,
            });
            if let Some(lift) = name_at(properties, "lift")?
                && let Some(below) = lifts.insert(lift, first + index)
            {
                for ends in [[below, first + index], [first + index, below]] {
                    graph.add_edge(lift, ends, Rules::default(), Some(lift));
                }
            }
        }
        for (index, lane) in list(level, "lanes")?.into_iter().enumerate() {
            add_lane(&mut graph, &format!("{name} lane {index}"), lane, first)?;
        }
    }
    Ok(graph)
}

/// The storey that a level's name stands for, as in `B2`, `G`, `L10`, `3F` or `level_-1`.
fn storey_number(name: &str) -> Option<i32> {
    let name = name.to_lowercase();
    let Some(first_digit) = name.find(|letter: char| letter.is_ascii_digit()) else {
        let word = name.split([' ', '_']).next()?;
        return match word {
            "g" | "gf" | "ground" => Some(0),
            "b" | "basement" => Some(-1),
            "r" | "rf" | "roof" => Some(i32::MAX),
            _ => None,
        };
    };
    let (prefix, rest) = name.split_at(first_digit);
    let digits = rest.trim_end_matches(|letter: char| !letter.is_ascii_digit());
    let number: i32 = digits.parse().ok()?;
    let word = prefix.trim_end_matches([' ', '_', '-']);
    // A hyphen straight after a word only parts it from the number.
    let has_minus = prefix == "-" || prefix.ends_with("_-") || prefix.ends_with(" -");
    let is_below = has_minus || matches!(word, "b" | "basement");
    Some(if is_below { -number } else { number })
}

/// The level's vertices are the graph's from `first` on.
fn add_lane(graph: &mut RouteGraph, id: &str, lane: Value, first: usize) -> Result<(), Problem> {
    let (ends, properties) = entry(lane, "a lane is [from, to, properties]")?;
    let count = graph.nodes.len() - first;
    let vertex = |end: Value| {
        let index = number_in(end)?;
        if index.fract() != 0.0 || !(0.0..count as f64).contains(&index) {
            return Err(Problem::at(
                end.line(),
                format!("a lane names vertex {index}, and its level has {count}"),
            ));
        }
        Ok(first + index as usize)
    };
    let ends = [vertex(ends[0])?, vertex(ends[1])?];
    // A limit of 0 is no limit.
    let limit = property(properties, "speed_limit")
        .map(number_in)
        .transpose()?
        .filter(|&limit| limit > 0.0);
    let door = name_at(properties, "door_name")?;
    let rules = Rules {
        max_speed: limit.unwrap_or(f64::INFINITY),
        ..Rules::default()
    };
    graph.add_edge(id, ends, rules, door);
    Ok(())
}

fn items(properties: Option<Value>) -> Result<Vec<String>, Problem> {
    let mut items = Vec::from_iter(name_at(properties, "name")?);
    for (key, item) in KINDS {
        if let Some(value) = property(properties, key)
            && flag(value.scalar().unwrap_or_default())
                .map_err(|cause| Problem::at(value.line(), format!("{key} {cause}")))?
            && !items.contains(&item)
        {
            items.push(item);
        }
    }
    Ok(items.into_iter().map(str::to_owned).collect())
}

fn list<'a>(level: Value<'a>, key: &str) -> Result<Vec<Value<'a>>, Problem> {
    let found = level.get(key).filter(|list| list.shape() == Shape::List);
    let found = found
        .ok_or_else(|| Problem::at(level.line(), format!("a level needs a list of `{key}`")))?;
    Ok(found.children().collect())
}

/// Two values, and perhaps a mapping. `form` is the message for anything else.
fn entry<'a>(value: Value<'a>, form: &str) -> Result<([Value<'a>; 2], Option<Value<'a>>), Problem> {
    match (value.shape(), &value.children().collect::<Vec<_>>()[..]) {
        (Shape::List, &[first, second]) => Ok(([first, second], None)),
        (Shape::List, &[first, second, more]) if more.shape() == Shape::Mapping => {
            Ok(([first, second], Some(more)))
        }
        _ => Err(Problem::at(value.line(), form)),
    }
}

/// None if it is absent or empty.
fn property<'a>(properties: Option<Value<'a>>, key: &str) -> Option<Value<'a>> {
    properties?
        .get(key)
        .filter(|value| !value.is_null() && value.scalar() != Some(""))
}

fn name_at<'a>(properties: Option<Value<'a>>, key: &str) -> Result<Option<&'a str>, Problem> {
    property(properties, key).map(name_in).transpose()
}

fn number_in(value: Value) -> Result<f64, Problem> {
    number(value.scalar().unwrap_or_default()).map_err(|cause| Problem::at(value.line(), cause))
}

fn name_in(value: Value<'_>) -> Result<&str, Problem> {
    let name = value.scalar().unwrap_or_default().trim();
    check_name(name)
        .map_err(|cause| Problem::at(value.line(), format!("{} {cause}", quoted(name))))?;
    Ok(name)
}
