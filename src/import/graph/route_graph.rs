//! Nodes and directed edges, and the map that they make.

use crate::{
    base::{
        geometry::{Point, level_crossing},
        graph::UnionFind,
        spelling::listed,
    },
    import::options::MapOptions,
    map::{Map, MapBuilder, NodeId, Region, Rules},
};
use std::collections::BTreeMap;

pub struct Node {
    pub id: String,
    pub point: Point,
    pub items: Vec<String>,
}

#[derive(PartialEq)]
struct Edge {
    rules: Rules,
    /// An edge with a name is a door or a lift, and so a pipe.
    name: Option<String>,
}

#[derive(Default)]
pub struct RouteGraph {
    pub frame: Option<String>,
    pub nodes: Vec<Node>,
    /// The cheapest edge from one node to another.
    edges: BTreeMap<[usize; 2], Edge>,
    /// Each kind of thing dropped or guessed, and the ids that it was done to.
    notes: BTreeMap<String, Vec<String>>,
}

impl RouteGraph {
    pub fn note(&mut self, what: &str, id: &str) {
        let ids = self.notes.entry(what.to_owned()).or_default();
        ids.push(id.to_owned());
    }

    pub fn notes(&self) -> impl Iterator<Item = String> {
        self.notes
            .iter()
            .map(|(what, ids)| format!("{what} (id {})", listed(ids)))
    }

    /// `id` names the edge in notes, and `name` is that of its door or lift.
    pub fn add_edge(&mut self, id: &str, ends: [usize; 2], rules: Rules, name: Option<&str>) {
        if ends[0] == ends[1] {
            return self.note("dropped edges from a node to itself", id);
        }
        if self.edges.contains_key(&ends) {
            self.note("kept only the cheapest of repeated edges", id);
        }
        let length = (self.nodes[ends[1]].point - self.nodes[ends[0]].point).norm();
        let cost = |rules: &Rules| rules.cost.unwrap_or(length * rules.cost_factor);
        let known = self.edges.get(&ends);
        if known.is_none_or(|known| cost(&rules) < cost(&known.rules)) {
            let name = name.map(str::to_owned);
            self.edges.insert(ends, Edge { rules, name });
        }
    }

    fn is_two_way(&self, [a, b]: [usize; 2]) -> bool {
        self.edges.get(&[b, a]) == self.edges.get(&[a, b])
    }

    /// Edges that match both ways become links, and the nodes that links join become a region.
    pub fn into_map(self, options: &MapOptions) -> Map {
        let is_wet = |node: usize| {
            options
                .water_level
                .is_some_and(|level| self.nodes[node].point.z < level)
        };
        let is_link = |ends: [usize; 2]| {
            self.is_two_way(ends)
                && self.edges[&ends].name.is_none()
                && is_wet(ends[0]) == is_wet(ends[1])
        };
        let mut regions = UnionFind::new(self.nodes.len());
        for &[a, b] in self.edges.keys().filter(|&&ends| is_link(ends)) {
            regions.join(a, b);
        }
        let mut members = BTreeMap::<usize, Vec<usize>>::new();
        for node in 0..self.nodes.len() {
            members.entry(regions.find(node)).or_default().push(node);
        }
        let mut builder = MapBuilder::default();
        let mut ids = vec![NodeId::default(); self.nodes.len()];
        for (first, members) in members {
            let mut region = Region::named(format!("region_{}", builder.regions.len() + 1));
            let environment = is_wet(first)
                .then(|| Region::WATER.to_owned())
                .or(options.environment.clone());
            region.environment = environment.unwrap_or(region.environment);
            let region = builder.add_region(region);
            let mut items = BTreeMap::<_, Vec<_>>::new();
            for index in members {
                let node = &self.nodes[index];
                let id = builder.add_node(&node.id, node.point);
                ids[index] = id.expect("the readers refuse a repeated id");
                for item in &node.items {
                    items.entry(item.clone()).or_default().push(ids[index]);
                }
            }
            builder.regions[region.index()].items = items.into_iter().collect();
        }
        for (&ends, edge) in &self.edges {
            let one_way = !self.is_two_way(ends);
            let nodes = ends.map(|end| ids[end]);
            if !one_way && ends[0] > ends[1] {
                continue;
            } else if is_link(ends) {
                builder.add_link(nodes, edge.rules.clone());
                continue;
            }
            let at = options
                .water_level
                .and_then(|level| level_crossing(ends.map(|end| self.nodes[end].point), level));
            let stem = edge.name.as_deref().unwrap_or("edge");
            let numbered = (builder.pipe_count() + 1..).map(|number| format!("{stem}_{number}"));
            // It takes the first name that is free.
            let mut names = edge.name.clone().into_iter().chain(numbered);
            names.find_map(|name| builder.add_pipe(&name, nodes, at, one_way, edge.rules.clone()));
        }
        builder.frame = self.frame;
        builder.finish()
    }
}
