//! Items that a map file gives as positions. Each becomes a node, linked to the nearest that it can see.

use super::{builder::MapBuilder, ids::NodeId, parts::Rules, surface::SurfaceIndex};
use crate::base::{
    document::{Shape, Value},
    geometry::Point,
    point_index::PointIndex,
    scalar::number,
};
use rustc_hash::FxHashSet;

/// A node takes at most this many letters of its item's name, and of its region's, so that its own is legal.
const MOST_LETTERS: usize = 30;

/// Whether `value`, in the newest region, is a position. Numbers that name nodes mean those.
pub fn is_position(value: Value, builder: &MapBuilder) -> bool {
    let mut texts = value.children().map(Value::scalar);
    let is_node = |text: Option<&str>| text.is_some_and(|text| builder.node(text).is_some());
    let is_number = |text: Option<&str>| text.is_some_and(|text| number(text).is_ok());
    match value.shape() {
        Shape::Mapping => true,
        Shape::List if value.children().next().is_none() => false,
        Shape::List => !texts.clone().any(is_node) && texts.all(is_number),
        _ => false,
    }
}

/// Adds the item's node to the newest region.
pub fn add_node(builder: &mut MapBuilder, item: &str, point: Point) -> Option<NodeId> {
    let short = |name: &str| name.chars().take(MOST_LETTERS).collect::<String>();
    let stem = format!("{}@{}", short(item), short(&builder.regions.last()?.name));
    let numbered = format!("{stem}_{}", builder.node_count());
    builder
        .add_node(&stem, point)
        .or_else(|| builder.add_node(&numbered, point))
}

/// Links each of `spots`, which are in file order, to one of its region's own nodes. One that sees none gets no link.
pub fn link(builder: &mut MapBuilder, spots: &[NodeId]) {
    if spots.is_empty() {
        return;
    }
    let surfaces = SurfaceIndex::of_entries(&builder.surfaces);
    let is_spot: FxHashSet<_> = spots.iter().copied().collect();
    let mut links = Vec::new();
    for group in spots.chunk_by(|&a, &b| builder.region_of(a) == builder.region_of(b)) {
        let regions = builder.region_of(group[0]).into_iter();
        let nodes = regions.flat_map(|region| builder.regions[region.index()].nodes());
        let index: PointIndex<NodeId> = nodes
            .filter(|node| !is_spot.contains(node))
            .map(|node| (builder.point(node), node))
            .collect();
        for &spot in group {
            let point = builder.point(spot);
            let seen = surfaces.first_in_sight(point, index.nearest_first(point));
            links.extend(seen.map(|node| [node, spot]));
        }
    }
    for ends in links {
        builder.add_link(ends, Rules::default());
    }
}
