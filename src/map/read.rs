//! Map format 1, read.

use super::{
    bare_regions::bare_regions,
    builder::MapBuilder,
    exploration::Exploration,
    frame_deviation::FrameDeviation,
    ids::{NodeId, RegionId},
    item_spots,
    limits::Limits,
    model::Map,
    parts::{Metadata, Region, Rules},
    surface::{Role, SurfaceEntry},
};
use crate::base::{
    document::{Document, Shape, Value},
    file_error::Problem,
    geometry::{Bounds, Point},
    reader::Reader,
    scalar::{Text, at_least, flag, number, positive},
    spelling::{quoted, suggestion},
};
use itertools::Itertools;
use rustc_hash::FxHashSet;
use std::fmt;

const USE_IMPORT: &str = "not a hover_nav map; convert it with `hover-nav import FILE -o MAP`";

pub fn refuse_other_formats(bytes: &[u8]) -> Result<(), String> {
    let start = bytes
        .strip_prefix("\u{feff}".as_bytes())
        .unwrap_or(bytes)
        .trim_ascii_start();
    if start.starts_with(b"# Octomap") {
        Err(format!("this is an OctoMap, {USE_IMPORT}"))
    } else if start.starts_with(b"<") && !start.starts_with(b"<<") {
        Err(format!("this is XML, perhaps a Gazebo world, {USE_IMPORT}"))
    } else {
        Ok(())
    }
}

pub fn read_map(text: &str, limits: Limits) -> Result<Map, Vec<Problem>> {
    let document = Document::parse(text, limits.nodes).map_err(|problem| vec![problem])?;
    let mut reading = MapReading::default();
    reading.builder.reserve(document.node_count());
    reading.map(document.root());
    drop(document);
    reading.reader.finish()?;
    Ok(reading.builder.finish())
}

/// The items of a list, or the value alone.
fn one_or_many<'a>(value: Value<'a>) -> Vec<Value<'a>> {
    if value.shape() == Shape::List {
        value.children().collect()
    } else {
        vec![value]
    }
}

/// Whether most of the map's first few nodes have only an x and a y. Then every position must.
fn is_flat(regions: Option<Value>) -> bool {
    const NODES_POLLED: usize = 5;
    let nodes = regions
        .into_iter()
        .flat_map(Value::children)
        .filter_map(|region| region.get("nodes"));
    let positions = nodes
        .flat_map(|nodes| nodes.children().skip(1).step_by(2))
        .take(NODES_POLLED);
    let (flat, others): (Vec<_>, Vec<_>) = positions.partition(|position| match position.shape() {
        Shape::List => position.children().count() == 2,
        _ => position.get("y").is_some() && position.get("z").is_none(),
    });
    flat.len() > others.len()
}

/// A node as a message names it. It is spelt out only for a fault, since there may be millions.
struct NodeTitle<'a>(&'a str);

impl fmt::Display for NodeTitle<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "node {}", quoted(self.0))
    }
}

#[derive(Default)]
struct MapReading {
    reader: Reader,
    builder: MapBuilder,
    region_names: FxHashSet<String>,
    /// The nodes that were added for items that are positions.
    item_spots: Vec<NodeId>,
}

/// An item's name, and those of its places that are names of nodes.
type UnreadItem<'a> = (&'a str, Vec<Value<'a>>);

impl MapReading {
    fn map(&mut self, root: Value) {
        if root.get("features").is_some() {
            return self
                .reader
                .note(root, || format!("this is GeoJSON, {USE_IMPORT}"));
        }
        // The other keys may mean anything in another version.
        if let Some(version) = root.get("version")
            && let Some(text) = version.scalar()
            && number(text) != Ok(1.0)
        {
            return self.reader.note(version, || {
                format!(
                    "unknown version {}; this program reads version 1",
                    quoted(text)
                )
            });
        }
        let keys = [
            "version",
            "regions",
            "frame",
            "frame_deviation",
            "pipes",
            "item_deviations",
            "surfaces",
            "cramped_surfaces",
            "metadata",
            "exploration",
            "earlier_explorations",
        ];
        let [
            version,
            regions,
            frame,
            frame_deviation,
            pipes,
            item_deviations,
            surfaces,
            cramped,
            data,
            exploration,
            earlier,
        ] = self.reader.fields(root, "the map", keys, 2);
        self.reader.scalar(version, "version", number);
        self.builder.frame = frame
            .and_then(|frame| self.reader.name(frame, "frame"))
            .map(str::to_owned);
        self.builder.frame_deviation =
            frame_deviation.and_then(|value| FrameDeviation::read(&mut self.reader, value));
        self.builder.metadata = metadata(data);
        if is_flat(regions) {
            self.reader.expect_flat_positions();
        }
        let bare = bare_regions(regions, pipes);
        // Every node first, so that a link that leaves its region can be told from a misspelt one.
        let contents: Vec<_> = self
            .reader
            .list(regions, "regions")
            .map(|region| self.region(region, &bare))
            .collect();
        for (region, links, items) in contents {
            for link in self.reader.list(links, "links") {
                self.link(link, region);
            }
            self.items(items, region);
        }
        for pipe in self.reader.list(pipes, "pipes") {
            self.pipe(pipe);
        }
        self.item_deviations(item_deviations);
        self.builder.surfaces = self.surfaces(surfaces, "surfaces");
        self.builder.cramped_surfaces = self.surfaces(cramped, "cramped_surfaces");
        item_spots::link(&mut self.builder, &self.item_spots);
        self.builder.exploration =
            exploration.and_then(|value| Exploration::read(&mut self.reader, value));
        for value in self.reader.list(earlier, "earlier_explorations") {
            self.builder
                .earlier_explorations
                .extend(Exploration::read(&mut self.reader, value));
        }
    }

    /// Returns the region, and its links and items still unread.
    fn region<'a>(
        &mut self,
        value: Value<'a>,
        bare: &FxHashSet<&str>,
    ) -> (RegionId, Option<Value<'a>>, Vec<UnreadItem<'a>>) {
        let keys = [
            "name",
            "nodes",
            "environment",
            "cost_factor",
            "bounds",
            "items",
            "links",
            "metadata",
            "learned",
        ];
        let [
            name,
            nodes,
            environment,
            factor,
            bounds,
            items,
            links,
            data,
            learned,
        ] = self.reader.fields(value, "a region", keys, 1);
        let text = name.and_then(|name| self.reader.name(name, "a region's name"));
        if let Some((name, text)) = name.zip(text)
            && !self.region_names.insert(text.to_owned())
        {
            self.reader.note(name, || {
                format!("the region name {} is repeated", quoted(text))
            });
        }
        let mut region = Region::named(text.unwrap_or("?"));
        if let Some(environment) =
            environment.and_then(|word| self.reader.name(word, "environment"))
        {
            region.environment = environment.trim().to_lowercase();
        }
        region.cost_factor = self
            .reader
            .scalar(factor, "cost_factor", positive)
            .unwrap_or(1.0);
        let boxes = bounds
            .filter(|bounds| !bounds.is_null())
            .map(one_or_many)
            .unwrap_or_default();
        region.bounds = boxes
            .into_iter()
            .filter_map(|bounds| self.bounds(bounds))
            .collect();
        region.metadata = metadata(data);
        region.is_learned = self.reader.scalar(learned, "learned", flag) == Some(true);
        let bare_name = text.filter(|name| bare.contains(name));
        region.is_bare = bare_name.is_some();
        let id = self.builder.add_region(region);
        let whole = bare_name.and_then(|name| self.builder.add_node(name, Point::origin()));
        if let Some(whole) = whole
            && items.is_some_and(|items| items.shape() == Shape::List)
        {
            for item in self.reader.list(items, "items") {
                if let Some(name) = self.reader.name(item, "an item") {
                    self.builder.add_item(name, whole);
                }
            }
            return (id, links, Vec::new());
        }
        for (key, position) in self.reader.mapping(nodes, "nodes") {
            let Some(name) = self.reader.name(key, "a node") else {
                continue;
            };
            // A node whose position is bad still exists, so its links bring no further errors.
            let position = self.reader.position(position, NodeTitle(name));
            let position = position.unwrap_or_default();
            if self.builder.add_node(name, position).is_none() {
                self.reader.note(key, || {
                    format!("the node name {} is repeated", quoted(name))
                });
            }
        }
        (id, links, self.item_positions(items))
    }

    fn bounds(&mut self, value: Value) -> Option<Bounds> {
        let [min, max, yaw] = self
            .reader
            .fields(value, "bounds", ["min", "max", "yaw"], 2);
        let yaw = self.reader.scalar(yaw, "yaw", number).unwrap_or(0.0);
        let [min, max] =
            [(min, "min"), (max, "max")].map(|(corner, what)| self.reader.position(corner?, what));
        let min = min?;
        let max = max?;
        match (0..3).find(|&axis| min[axis] > max[axis]) {
            Some(axis) => self.reader.fail(value, || {
                format!("bounds: min is above max in {}", ["x", "y", "z"][axis])
            }),
            None => Some(Bounds { min, max, yaw }),
        }
    }

    fn surfaces(&mut self, list: Option<Value>, what: &str) -> Vec<SurfaceEntry> {
        let values = self.reader.list(list, what);
        values.filter_map(|value| self.surface(value)).collect()
    }

    fn surface(&mut self, value: Value) -> Option<SurfaceEntry> {
        let keys = [
            "at",
            "normal",
            "size",
            "along",
            "deviation",
            "curved",
            "role",
        ];
        let [at, normal, size, along, deviation, curved, role] =
            self.reader.fields(value, "a surface", keys, 3);
        let along = along.filter(|along| !along.is_null());
        let [at, normal, along] = [(at, "at"), (normal, "normal"), (along, "along")]
            .map(|(field, what)| self.reader.position(field?, what));
        let size = size.and_then(|size| self.size(size));
        let deviation = self.reader.scalar(deviation, "deviation", at_least(0.0));
        let is_curved = self.reader.scalar(curved, "curved", flag);
        let role = self.reader.scalar(role, "role", surface_role);
        let entry = SurfaceEntry {
            at: at?,
            normal: normal?.coords,
            along: along.map(|along| along.coords),
            size: size?,
            deviation: deviation.unwrap_or(0.0),
            is_curved: is_curved.unwrap_or(false),
            role,
        };
        match entry.surface() {
            Ok(_) => Some(entry),
            Err(cause) => self.reader.fail(value, || cause.to_owned()),
        }
    }

    fn size(&mut self, value: Value) -> Option<[f64; 2]> {
        let sides = value.children().collect_array();
        let sides = sides.filter(|sides: &[Value; 2]| !sides.iter().any(|side| side.is_null()));
        let (Shape::List, Some(sides)) = (value.shape(), sides) else {
            return self.reader.fail(value, || {
                "size is [width, height]; write a point for any decimal comma".to_owned()
            });
        };
        let [width, height] = sides.map(|side| self.reader.scalar(Some(side), "size", positive));
        Some([width?, height?])
    }

    /// The path node that `value` names, which must be in the region `within` if one is given.
    fn node(&mut self, value: Value, what: &str, within: Option<RegionId>) -> Option<NodeId> {
        let name = value.scalar().unwrap_or_default();
        let builder = &self.builder;
        let Some(node) = builder.node(name) else {
            // A known name was checked when its node was read, so only an unknown one is checked here.
            self.reader.name(value, what)?;
            if within.is_none() && self.region_names.contains(name) {
                return self.reader.fail(value, || {
                    format!(
                        "{what} names the region {}, which has nodes; name one of those",
                        quoted(name)
                    )
                });
            }
            return self.reader.fail(value, || {
                let local = within
                    .into_iter()
                    .flat_map(|region| builder.regions[region.index()].nodes())
                    .map(|node| builder.name(node));
                let hint = suggestion(name, local.chain(builder.node_names()));
                format!("{what} names the unknown node {}{hint}", quoted(name))
            });
        };
        match (builder.region_of(node), within) {
            (None, _) => {
                self.reader.fail(value, || format!("{what} names the pipe {}, and needs a node", quoted(name)))
            }
            (Some(actual), Some(wanted)) if actual != wanted => self.reader.fail(value, || {
                let [actual, wanted] = [actual, wanted].map(|region| quoted(&builder.regions[region.index()].name));
                format!(
                    "{what} leaves region {wanted}: {} is in region {actual}, and only pipes join regions",
                    quoted(name)
                )
            }),
            _ => Some(node),
        }
    }

    fn rules(
        &mut self,
        [cost_factor, cost, max_radius, max_speed, flown, data]: [Option<Value>; 6],
    ) -> Rules {
        let cost_factor = self.reader.scalar(cost_factor, "cost_factor", positive);
        let cost = self.reader.scalar(cost, "cost", at_least(0.0));
        let max_radius = self.reader.scalar(max_radius, "max_radius", at_least(0.0));
        let max_speed = self.reader.scalar(max_speed, "max_speed", positive);
        Rules {
            cost_factor: cost_factor.unwrap_or(1.0),
            cost,
            max_radius: max_radius.unwrap_or(f64::INFINITY),
            max_speed: max_speed.unwrap_or(f64::INFINITY),
            is_flown: self.reader.scalar(flown, "flown", flag) != Some(false),
            metadata: metadata(data),
        }
    }

    fn link(&mut self, value: Value, region: RegionId) {
        let (between, rules) = if value.shape() == Shape::Mapping {
            let keys = [
                "between",
                "cost_factor",
                "cost",
                "max_radius",
                "max_speed",
                "flown",
                "metadata",
            ];
            let [between, rules @ ..] = self.reader.fields(value, "a link", keys, 1);
            (between, self.rules(rules))
        } else {
            (Some(value), Rules::default())
        };
        let Some(between) = between else { return };
        let (Shape::List, Some([a, b])) = (between.shape(), between.children().collect_array())
        else {
            return self
                .reader
                .note(between, || "a link joins two nodes, as [a, b]".to_owned());
        };
        if let [Some(a), Some(b)] = [a, b].map(|end| self.node(end, "a link", Some(region))) {
            self.builder.add_link([a, b], rules);
        }
    }

    /// Adds the newest region's items, at those of their places that are positions.
    fn item_positions<'a>(&mut self, items: Option<Value<'a>>) -> Vec<UnreadItem<'a>> {
        let mut seen = FxHashSet::default();
        let mut unread = Vec::new();
        for (key, value) in self.reader.mapping(items, "items") {
            let Some(name) = self.reader.name(key, "an item") else {
                continue;
            };
            let what = format!("item {}", quoted(name));
            let is_position = |place: &Value| item_spots::is_position(*place, &self.builder);
            let places = if is_position(&value) {
                vec![value]
            } else {
                one_or_many(value)
            };
            if !seen.insert(name) {
                self.reader.note(key, || {
                    format!("{what} is repeated; give its nodes as one list")
                });
            } else if places.is_empty() {
                self.reader.note(key, || format!("{what} is at no node"));
            }
            let (positions, names): (Vec<_>, _) = places.into_iter().partition(is_position);
            let add_node = |position| {
                let point = self.reader.position(position, &what)?;
                item_spots::add_node(&mut self.builder, name, point)
            };
            let spots: Vec<_> = positions.into_iter().filter_map(add_node).collect();
            self.item_spots.extend(&spots);
            if let Some(region) = self.builder.regions.last_mut() {
                region.items.push((name.to_owned(), spots));
            }
            unread.push((name, names));
        }
        unread
    }

    fn items(&mut self, items: Vec<UnreadItem>, region: RegionId) {
        for (index, (name, places)) in items.into_iter().enumerate() {
            let what = format!("item {}", quoted(name));
            for place in places {
                let node = self.node(place, &what, Some(region));
                let (_, nodes) = &mut self.builder.regions[region.index()].items[index];
                nodes.extend(node);
            }
        }
    }

    fn item_deviations(&mut self, deviations: Option<Value>) {
        let items = self.builder.regions.iter().flat_map(|region| &region.items);
        let known: FxHashSet<_> = items.map(|(name, _)| name.as_str()).collect();
        for (key, value) in self.reader.mapping(deviations, "item_deviations") {
            let Some(name) = self.reader.name(key, "an item") else {
                continue;
            };
            let what = format!("the deviation of {}", quoted(name));
            if !known.contains(name) {
                self.reader.note(key, || {
                    format!("{what} is given, but no item has that name")
                });
            }
            if let Some(deviation) = self.reader.scalar(Some(value), what, at_least(0.0)) {
                self.builder
                    .item_deviations
                    .insert(name.to_owned(), deviation);
            }
        }
    }

    fn pipe(&mut self, value: Value) {
        let keys = [
            "name",
            "from",
            "to",
            "at",
            "one_way",
            "cost_factor",
            "cost",
            "max_radius",
            "max_speed",
            "flown",
            "metadata",
        ];
        let [key, from, to, at, one_way, rules @ ..] = self.reader.fields(value, "a pipe", keys, 3);
        let name = key.and_then(|key| self.reader.name(key, "a pipe's name"));
        let what = name.map_or("a pipe".to_owned(), |name| format!("pipe {}", quoted(name)));
        let ends = [from, to].map(|end| self.node(end?, &what, None));
        let at = at
            .filter(|at| !at.is_null())
            .and_then(|at| self.reader.position(at, "at"));
        let one_way = self.reader.scalar(one_way, "one_way", flag) == Some(true);
        let rules = self.rules(rules);
        if let (Some(key), Some(name), [Some(from), Some(to)]) = (key, name, ends)
            && self
                .builder
                .add_pipe(name, [from, to], at, one_way, rules)
                .is_none()
        {
            self.reader.note(key, || {
                format!(
                    "the name {} is repeated; nodes and pipes share one set of names",
                    quoted(name)
                )
            });
        }
    }
}

/// The value as YAML on one line, spelt as it was.
fn metadata(value: Option<Value>) -> Metadata {
    fn spelt(value: Value) -> String {
        let is_simple = |text: &str| {
            text != "-"
                && text
                    .chars()
                    .all(|c| c.is_alphanumeric() || "_.+-~".contains(c))
        };
        match (value.shape(), value.scalar()) {
            (Shape::List, _) => format!("[{}]", value.children().map(spelt).join(", ")),
            (Shape::Mapping, _) => {
                let entry = |(key, value)| format!("{}: {}", spelt(key), spelt(value));
                format!("{{{}}}", value.entries().into_iter().map(entry).join(", "))
            }
            (Shape::Plain, Some(text)) if is_simple(text) => text.to_owned(),
            (_, Some(text)) => Text(text).to_string(),
            (_, None) => "null".to_owned(),
        }
    }
    value.map(|value| spelt(value).into())
}

fn surface_role(text: &str) -> Result<Role, String> {
    let unknown = |_| format!("{} is neither solid nor fitting", quoted(text));
    text.trim().parse().map_err(unknown)
}
