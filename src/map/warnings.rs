//! What is legal in a map but seldom meant.

use super::{
    ids::NodeId,
    lookup::Kind,
    model::Map,
    parts::{Link, Way},
};
use crate::base::{
    graph::{UnionFind, strong_components},
    spelling::listed,
};
use itertools::Itertools;
use std::collections::BTreeMap;

/// A generated map can repeat one fault a million times.
const MOST_OF_A_KIND: usize = 20;

fn capped(mut warnings: impl Iterator<Item = String>) -> Vec<String> {
    let mut shown: Vec<_> = warnings.by_ref().take(MOST_OF_A_KIND).collect();
    let more = warnings.count();
    shown.extend((more > 0).then(|| format!("and {more} more of that kind")));
    shown
}

impl Map {
    /// What `hover-nav check` warns of: split regions, traps, unreachable parts and repeats.
    pub fn warnings(&self) -> Vec<String> {
        let mut pieces = UnionFind::new(self.node_count());
        for (_, link) in self.link_entries() {
            pieces.join(link.ends[0].index(), link.ends[1].index());
        }
        let piece_of: Vec<u32> = self
            .nodes()
            .map(|node| pieces.find(node.index()) as u32)
            .collect();
        [
            capped(self.split_regions(&piece_of)),
            capped(self.stranded_parts(&piece_of)),
            capped(self.unlinked_items()),
            capped(self.odd_links()),
            capped(self.shared_positions()),
            capped(self.shared_names()),
        ]
        .concat()
    }

    fn split_regions(&self, piece_of: &[u32]) -> impl Iterator<Item = String> {
        self.regions.iter().filter_map(|region| {
            let firsts: Vec<_> = region
                .nodes()
                .filter(|node| piece_of[node.index()] == node.0)
                .collect();
            let names = listed(firsts.iter().map(|&node| self.name(node)));
            match firsts.len() {
                0 => Some(format!("region {} has no nodes", region.name)),
                1 => None,
                count => Some(format!(
                    "region {} is in {count} pieces, which hold {names}",
                    region.name
                )),
            }
        })
    }

    /// Compares each part with the main one: the largest in which every node can reach every other.
    fn stranded_parts(&self, piece_of: &[u32]) -> impl Iterator<Item = String> {
        let mut arcs = Vec::new();
        for (_, pipe) in self.pipe_entries() {
            let [from, to] = pipe.ends.map(|end| piece_of[end.index()]);
            arcs.push((from, to));
            arcs.extend((!pipe.one_way).then_some((to, from)));
        }
        let part_of = strong_components(self.node_count(), &arcs);
        let mut sizes: BTreeMap<u32, usize> = BTreeMap::new();
        for &piece in piece_of.iter() {
            *sizes.entry(part_of[piece as usize]).or_default() += 1;
        }
        let main = sizes
            .iter()
            .rev()
            .max_by_key(|&(_, size)| size)
            .map_or(0, |(&part, _)| part);
        // With a way back to the main part from everywhere, only what it reaches stays joined to it.
        let joined_to_main = |arc: fn(u32, u32) -> (u32, u32)| {
            let all: Vec<_> = arcs
                .iter()
                .copied()
                .chain(sizes.keys().map(|&part| arc(part, main)))
                .collect();
            strong_components(self.node_count(), &all)
        };
        let reached = joined_to_main(|part, main| (part, main));
        let leaves = joined_to_main(|part, main| (main, part));
        let pieces = self.nodes().filter(|node| piece_of[node.index()] == node.0);
        pieces.filter_map(move |piece| {
            let as_main = |labels: &[u32]| labels[piece.index()] == labels[main as usize];
            let fault = match (as_main(&reached), as_main(&leaves)) {
                (true, true) => return None,
                (true, false) => "is a one-way trap: it can be entered, but cannot be left for",
                (false, true) => "can be left, but cannot be reached from",
                (false, false) => "cannot be reached from, or left for,",
            };
            let region = self.region_name(self.region_of(piece)?);
            Some(format!(
                "region {region} (at node {}) {fault} the rest of the map",
                self.name(piece)
            ))
        })
    }

    fn unlinked_items(&self) -> impl Iterator<Item = String> {
        let places = self
            .items
            .iter()
            .flat_map(|(item, nodes)| nodes.iter().map(move |&node| (item, node)));
        let is_walled_off = |&(_, node): &(&String, NodeId)| {
            let nearest_other = self.nodes_near(self.point(node), f64::INFINITY).nth(1);
            let is_hidden = |(other, _)| {
                !self
                    .surfaces()
                    .is_clear([self.point(node), self.point(other)])
            };
            self.neighbours(node).is_empty() && nearest_other.is_some_and(is_hidden)
        };
        places
            .filter(is_walled_off)
            .map(|(item, _)| format!("item {item} is behind a surface, and has no link"))
    }

    fn odd_links(&self) -> impl Iterator<Item = String> {
        let sorted = self
            .link_entries()
            .map(|(id, &Link { ends: [a, b], .. })| (a.min(b), a.max(b), id))
            .sorted_unstable();
        let mut previous = None;
        sorted.filter_map(move |(a, b, link)| {
            if previous.replace((a, b)) == Some((a, b)) {
                Some(format!("{} is repeated", self.describe(Way::Link(link))))
            } else {
                (a == b).then(|| format!("node {} is linked to itself", self.name(a)))
            }
        })
    }

    fn shared_positions(&self) -> impl Iterator<Item = String> {
        // Adding zero turns -0.0 into 0.0.
        let bits = |node: NodeId| self.position(node).map(|value| (value + 0.0).to_bits());
        let placed = self.nodes().filter(|&node| !self.is_whole_region(node));
        let sorted = placed.map(|node| (bits(node), node)).sorted_unstable();
        sorted
            .tuple_windows()
            .filter_map(|((here, a), (there, b))| {
                let [a, b] = [a, b].map(|node| self.name(node));
                (here == there).then(|| format!("nodes {a} and {b} are at one position"))
            })
    }

    fn shared_names(&self) -> impl Iterator<Item = String> {
        let regions = self.regions.iter().map(|region| &region.name);
        let names = regions.chain(self.items.keys()).sorted().dedup();
        names.filter_map(|name| {
            let kinds: Vec<_> = Kind::ALL
                .into_iter()
                .filter(|&kind| self.of_kind(kind, name).is_some())
                .map(Kind::word)
                .collect();
            (kinds.len() > 1).then(|| {
                format!(
                    "the name {name} is shared ({}); as a place, write {}:{name}",
                    kinds.join(", "),
                    kinds[0]
                )
            })
        })
    }
}
