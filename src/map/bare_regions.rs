//! *Bare regions*: those with no nodes, which pipes join directly. Each gets one node, named as the region is.

use crate::base::document::{Shape, Value};
use rustc_hash::FxHashSet;

/// The names of a map file's bare regions. There are none unless a pipe names one.
pub fn bare_regions<'a>(
    regions: Option<Value<'a>>,
    pipes: Option<Value<'a>>,
) -> FxHashSet<&'a str> {
    let regions = || regions.into_iter().flat_map(Value::children);
    let has_nodes = |region: Value| {
        region
            .get("nodes")
            .is_some_and(|nodes| nodes.children().next().is_some())
    };
    let mut bare: FxHashSet<_> = regions()
        .filter(|&region| !has_nodes(region))
        .filter_map(|region| region.get("name")?.scalar())
        .collect();
    if bare.is_empty() {
        return bare;
    }
    // A name that a node has means that node.
    let nodes = regions()
        .filter_map(|region| region.get("nodes"))
        .filter(|nodes| nodes.shape() == Shape::Mapping);
    for name in nodes
        .flat_map(Value::entries)
        .filter_map(|(name, _)| name.scalar())
    {
        bare.remove(name);
    }
    let pipes = pipes.into_iter().flat_map(Value::children);
    let mut ends = pipes
        .flat_map(|pipe| [pipe.get("from"), pipe.get("to")])
        .filter_map(|end| end?.scalar());
    if !ends.any(|end| bare.contains(end)) {
        bare.clear();
    }
    bare
}
