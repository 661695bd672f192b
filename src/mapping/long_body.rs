//! What a long body may not use of a map that was imported for its cross-section.

use crate::{
    base::graph::UnionFind,
    map::{Map, NodeId, Way},
};
use rustc_hash::{FxHashMap, FxHashSet};

#[derive(Debug)]
pub struct Unusable {
    pub ways: Vec<Way>,
    /// Only those ways lead to these, as in a nook between stiffeners. A robot that joined the graph at one would find no route.
    pub nodes: Vec<NodeId>,
}

/// For a body whose enclosing sphere has this `radius`. It turns to fit a level opening, and squeezes along links that are the only way on.
pub fn unusable(map: &Map, radius: f64) -> Unusable {
    let is_narrow = |way: Way| map.rules(way).max_radius < radius;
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
        .map(|(id, link)| (Way::Link(id), link.ends));
    let (narrow, roomy): (Vec<_>, Vec<_>) = links
        .partition(|(way, ends)| is_narrow(*way) && !ends.iter().any(|end| mouths.contains(end)));
    let mut unusable = nooks(map, &narrow, &roomy);
    unusable
        .ways
        .extend(others.into_iter().map(|(id, _)| Way::Pipe(id)));
    unusable
}

/// The `roomy` links join the map into *pieces*. A *nook* is a run of `narrow` links that does not lead from one piece to another.
fn nooks(map: &Map, narrow: &[(Way, [NodeId; 2])], roomy: &[(Way, [NodeId; 2])]) -> Unusable {
    let mut pieces = UnionFind::new(map.node_count());
    let mut in_piece: FxHashSet<_> = map.pipe_entries().flat_map(|(_, pipe)| pipe.ends).collect();
    for &(_, [a, b]) in roomy {
        pieces.join(a.index(), b.index());
        in_piece.extend([a, b]);
    }
    // In this, the narrow links are numbered after the nodes.
    let mut runs = UnionFind::new(map.node_count() + narrow.len());
    let numbered = || (map.node_count()..).zip(narrow);
    let ends = || numbered().flat_map(|(link, (_, ends))| ends.map(|end| (link, end)));
    for (link, end) in ends().filter(|(_, end)| !in_piece.contains(end)) {
        runs.join(link, end.index());
    }
    let mut exits: FxHashMap<usize, FxHashSet<usize>> = FxHashMap::default();
    for (link, end) in ends().filter(|(_, end)| in_piece.contains(end)) {
        let piece = pieces.find(end.index());
        exits.entry(runs.find(link)).or_default().insert(piece);
    }
    let mut is_in_nook = |member| {
        exits
            .get(&runs.find(member))
            .is_some_and(|exits| exits.len() == 1)
    };
    let links = numbered().filter(|&(link, _)| is_in_nook(link));
    Unusable {
        ways: links.map(|(_, &(way, _))| way).collect(),
        nodes: map
            .nodes()
            .filter(|node| is_in_nook(node.index()))
            .collect(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_nook_is_closed_and_the_only_way_on_is_not() {
        let nodes = "{a: [0, 0, 0], b: [1, 0, 0], squeeze: [2, 0, 0], c: [3, 0, 0], d: [4, 0, 0], nook: [0, 1, 0]}";
        let narrow = ["b, squeeze", "squeeze, c", "a, nook", "nook, b"]
            .map(|ends| format!("{{between: [{ends}], max_radius: 0.25}}"))
            .join(", ");
        let links = format!("[[a, b], [c, d], {narrow}]");
        let text =
            format!("{{version: 1, regions: [{{name: r, nodes: {nodes}, links: {links}}}]}}");
        let map = Map::parse(&text).unwrap();
        let Unusable { ways, nodes } = unusable(&map, 0.3);
        assert_eq!(nodes, [map.node("nook").unwrap()]);
        assert_eq!(ways.len(), 2);
        assert!(ways.iter().all(|&way| map.describe(way).contains("nook")));
        assert!(unusable(&map, 0.2).ways.is_empty());
    }
}
