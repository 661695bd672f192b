//! Carries what people wrote in a map's learned regions over to the sketch that replaces those.

use super::{
    evidence::Evidence,
    numbering::{DOOR, NODE, ROOM},
    space::Space,
};
use crate::{
    base::{
        geometry::Point,
        point_index::{PointIndex, first_in_sight},
    },
    freespace::{PipeLabel, Sketch, SketchNode},
    map::{Map, NodeId, Rules, Way},
};
use rustc_hash::FxHashMap;

/// A node of the sketch this near is the same one, m.
const SAME_NODE: f64 = 0.005;
/// A pipe within this many lane spacings of an earlier one is the same door.
pub const SAME_DOOR: f64 = 1.0;
/// The cost factors that exploring writes, or wrote in maps that users have stored.
const LEARNED_COST_FACTORS: [f64; 2] = [1.0, 1.02];

/// The link to a kept node has at least this share of the room at that node.
const LEG_SHARE: f64 = 0.9;
/// No link has less room than about this many robot radii.
const TIGHTEST: f64 = 0.2;

pub struct Edits<'a> {
    loaded: &'a Map,
    evidence: &'a Evidence<'a>,
    space: &'a Space<'a>,
    sketch: &'a mut Sketch,
    /// The sketch's own nodes.
    index: PointIndex<usize>,
    kept: FxHashMap<NodeId, usize>,
}

impl<'a> Edits<'a> {
    /// The learned rooms of `sketch` must have their labels by now.
    pub fn carry_over(loaded: &Map, evidence: &Evidence, space: &Space, sketch: &mut Sketch) {
        let points = sketch.nodes.iter().map(|node| node.point);
        let mut edits = Edits {
            loaded,
            evidence,
            space,
            index: points.zip(0..).collect(),
            sketch,
            kept: FxHashMap::default(),
        };
        edits.keep_places();
        edits.keep_links();
        edits.keep_pipes();
    }

    /// Whether exploring could not have written them.
    fn is_edited(&self, rules: &Rules) -> bool {
        let as_learned = Rules {
            max_radius: rules.max_radius,
            is_flown: rules.is_flown,
            cost_factor: rules.cost_factor,
            ..Rules::default()
        };
        *rules != as_learned
            || !LEARNED_COST_FACTORS.contains(&rules.cost_factor)
            || !(self.evidence.robot_radius..f64::INFINITY).contains(&rules.max_radius)
    }

    /// Items, and nodes that were given names. A named region that is no room any more becomes an item.
    fn keep_places(&mut self) {
        let loaded = self.loaded;
        for region in loaded.regions.iter().filter(|region| region.is_learned) {
            for node in region.nodes() {
                if NODE.number_in(loaded.name(node)).is_none() {
                    self.keep(node);
                }
            }
            let mut rooms = self.sketch.labels.rooms.values();
            let is_lost = ROOM.number_in(&region.name).is_none()
                && !rooms.any(|room| room.name == region.name);
            let lost_name =
                is_lost.then(|| (region.name.clone(), region.nodes().take(1).collect()));
            for (name, nodes) in region.items.iter().cloned().chain(lost_name) {
                for node in nodes {
                    let kept = self.keep(node).map(|node| (name.clone(), node));
                    self.sketch.items.extend(kept);
                }
            }
        }
    }

    fn keep_links(&mut self) {
        for (id, link) in self.loaded.link_entries() {
            let rules = self.loaded.rules(Way::Link(id));
            if self.loaded.is_learned(link.ends[0]) && self.is_edited(rules) {
                self.keep_edge(link.ends, rules);
            }
        }
    }

    /// An edited pipe takes the place of the sketch's in its door. Where there is none, it stays as it was.
    fn keep_pipes(&mut self) {
        let loaded = self.loaded;
        for (id, pipe) in loaded.pipe_entries() {
            let is_named = DOOR.number_in(loaded.name(id)).is_none();
            let has_rules = pipe.one_way || self.is_edited(&pipe.rules);
            if !pipe.ends.iter().any(|&end| self.loaded.is_learned(end)) || !is_named && !has_rules
            {
                continue;
            }
            let edge = match self.door_at(loaded.point(id)) {
                Some(edge) if has_rules => Some(self.overrule(edge, pipe.ends, &pipe.rules)),
                Some(edge) => Some(edge),
                None => self.keep_edge(pipe.ends, &pipe.rules),
            };
            let label = PipeLabel {
                name: loaded.name(id).to_owned(),
                one_way: pipe.one_way,
            };
            self.sketch
                .labels
                .pipes
                .extend(edge.map(|edge| (edge, label)));
        }
    }

    /// The nearest edge between two rooms that has no label yet.
    fn door_at(&self, point: Point) -> Option<usize> {
        let doors = unlabelled_doors(self.sketch).map(|(edge, at)| (edge, (at - point).norm()));
        let (edge, distance) = doors.min_by(|a, b| a.1.total_cmp(&b.1))?;
        (distance < SAME_DOOR * self.evidence.lane_spacing).then_some(edge)
    }

    /// Gives `edge` these rules, and the direction from the first of `old_ends` to the second.
    fn overrule(&mut self, edge: usize, old_ends: [NodeId; 2], rules: &Rules) -> usize {
        let [old_from, old_to] = old_ends.map(|end| self.loaded.point(end));
        let (ends, new_rules) = &mut self.sketch.edges[edge];
        let [from, to] = ends.map(|end| self.sketch.nodes[end].point);
        if (to - from).dot(&(old_to - old_from)) < 0.0 {
            ends.reverse();
        }
        *new_rules = rules.clone();
        edge
    }

    /// Gives the edge's index.
    fn keep_edge(&mut self, [from, to]: [NodeId; 2], rules: &Rules) -> Option<usize> {
        let ends = [self.keep(from)?, self.keep(to)?];
        let edges = &mut self.sketch.edges;
        let is_same = |&([a, b], _): &([usize; 2], _)| [a, b] == ends || [b, a] == ends;
        let edge = edges.iter().position(is_same).unwrap_or_else(|| {
            edges.push((ends, Rules::default()));
            edges.len() - 1
        });
        edges[edge] = (ends, rules.clone());
        Some(edge)
    }

    /// The sketch's node for one of the loaded map's, which is added if need be. None in an empty sketch.
    fn keep(&mut self, node: NodeId) -> Option<usize> {
        if let Some(&known) = self.kept.get(&node) {
            return Some(known);
        }
        let index = if self.loaded.is_learned(node) {
            let index = self.node_at(self.loaded.point(node))?;
            let name = self.loaded.name(node).to_owned();
            self.sketch.labels.nodes.insert(index, name);
            index
        } else {
            let base = self.evidence.base?;
            let given = base.node(self.loaded.name(node))?;
            self.sketch.add_node(SketchNode {
                point: base.point(given),
                room: base.region_of(given)?.index(),
                base: Some(given),
            })
        };
        self.kept.insert(node, index);
        Some(index)
    }

    fn node_at(&mut self, point: Point) -> Option<usize> {
        let is_unnamed = |node: usize| {
            self.sketch.nodes[node].base.is_none() && !self.sketch.labels.nodes.contains_key(&node)
        };
        let mut same = self.index.within(point, SAME_NODE).map(|(_, node)| node);
        if let Some(node) = same.find(|&node| is_unnamed(node)) {
            return Some(node);
        }
        let radius = self.evidence.robot_radius;
        // A place that is itself tight is left by a way that is no tighter.
        let wanted = self
            .space
            .room_between([point; 2])
            .clamp(TIGHTEST * radius, radius)
            * LEG_SHARE;
        let fits = |other| self.space.room_between([point, other]) >= wanted;
        let seen = first_in_sight(self.index.nearest_first(point), fits);
        let (_, nearest) = self.index.nearest_first(point).next()?;
        let room = self.sketch.nodes[seen.unwrap_or(nearest)].room;
        let node = self.sketch.add_node(SketchNode {
            point,
            room,
            base: None,
        });
        if let Some(seen) = seen {
            let seen_at = self.sketch.nodes[seen].point;
            let rules = self.evidence.rules_between(point, seen_at);
            self.sketch.edges.push(([seen, node], rules));
        }
        Some(node)
    }
}

/// Each edge between two rooms that has no label, with its middle.
pub fn unlabelled_doors(sketch: &Sketch) -> impl Iterator<Item = (usize, Point)> {
    sketch
        .edges
        .iter()
        .enumerate()
        .filter_map(|(edge, (ends, _))| {
            let [a, b] = ends.map(|end| sketch.nodes[end]);
            let is_wanted = a.room != b.room && !sketch.labels.pipes.contains_key(&edge);
            is_wanted.then(|| (edge, nalgebra::center(&a.point, &b.point)))
        })
}
