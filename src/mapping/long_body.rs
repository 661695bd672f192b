//! What a long body may not use of a map that was imported for its cross-section.

use crate::{
    base::graph::UnionFind,
    map::{Map, NodeId, Way},
};
use rustc_hash::{FxHashMap, FxHashSet};

/// The ways that a sphere of `radius` does not fit, but for those by which a long body turns through a level opening.
pub fn too_narrow(map: &Map, radius: f64) -> impl Iterator<Item = Way> {
    let is_narrow = move |way: Way| map.rules(way).max_radius < radius;
    let narrow_pipes = map
        .pipe_entries()
        .filter(|&(id, _)| is_narrow(Way::Pipe(id)));
    let (level, others): (Vec<_>, Vec<_>) = narrow_pipes.partition(|(id, pipe)| {
        map.doorway(*id, pipe.ends[0])
            .is_some_and(|doorway| doorway.is_level())
    });
    let mouths: FxHashSet<NodeId> = level.iter().flat_map(|(_, pipe)| pipe.ends).collect();
    let links = map
        .link_entries()
        .filter(move |(_, link)| !link.ends.iter().any(|end| mouths.contains(end)));
    let links = links
        .map(|(id, _)| Way::Link(id))
        .filter(move |&way| is_narrow(way));
    links.chain(others.into_iter().map(|(id, _)| Way::Pipe(id)))
}

/// The nodes that only the `closed` ways join to the rest of their region, as in a nook between stiffeners.
/// A robot that joined the graph at one would find no route.
pub fn cut_off(map: &Map, closed: &[Way]) -> Vec<NodeId> {
    let closed: FxHashSet<_> = closed.iter().collect();
    let mut whole = UnionFind::new(map.node_count());
    let mut pieces = UnionFind::new(map.node_count());
    for (id, link) in map.link_entries() {
        let [a, b] = link.ends.map(NodeId::index);
        whole.join(a, b);
        if !closed.contains(&Way::Link(id)) {
            pieces.join(a, b);
        }
    }
    let mut sizes = vec![0; map.node_count()];
    for node in map.nodes() {
        sizes[pieces.find(node.index())] += 1;
    }
    let mut largest = FxHashMap::default();
    for node in map.nodes() {
        let piece = pieces.find(node.index());
        let best = largest.entry(whole.find(node.index())).or_insert(piece);
        if sizes[piece] > sizes[*best] {
            *best = piece;
        }
    }
    let mouths = map.pipe_entries().flat_map(|(_, pipe)| pipe.ends);
    let mut kept: FxHashSet<_> = mouths.map(|end| pieces.find(end.index())).collect();
    kept.extend(largest.into_values());
    map.nodes()
        .filter(|node| !kept.contains(&pieces.find(node.index())))
        .collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_nook_behind_a_narrow_link_is_cut_off() {
        let nodes = "{a: [0, 0, 0], b: [1, 0, 0], c: [2, 0, 0], d: [3, 0, 0], e: [4, 0, 0]}";
        let links = "[[a, b], [b, c], {between: [c, d], max_radius: 0.25}, [d, e]]";
        let text =
            format!("{{version: 1, regions: [{{name: r, nodes: {nodes}, links: {links}}}]}}");
        let map = Map::parse(&text).unwrap();
        let names = |radius: f64| {
            let nodes = cut_off(&map, &Vec::from_iter(too_narrow(&map, radius)));
            Vec::from_iter(nodes.into_iter().map(|node| map.name(node)))
        };
        assert_eq!(names(0.3), ["d", "e"]);
        assert!(names(0.2).is_empty());
    }
}
