//! Gives each room, door and node of a sketch the name that its place had on an earlier map, or a new one.

use super::{
    edits::{SAME_DOOR, unlabelled_doors},
    numbering::{DOOR, NODE, ROOM, Stem},
};
use crate::{
    base::{geometry::Point, point_index::PointIndex},
    freespace::{PipeLabel, Sketch},
    map::{Kind, Map, NodeId, Region},
};
use rustc_hash::FxHashSet;
use std::{
    cmp::Reverse,
    collections::{BTreeMap, BTreeSet},
};

/// A node within this many lane spacings of an earlier one takes its name.
const SAME_NODE: f64 = 0.4;

pub struct Namer<'a> {
    /// Those that come first have the first claim.
    pub earlier: &'a [&'a Map],
    /// The given map, whose parts have their names already.
    pub base: Option<&'a Map>,
    pub lane_spacing: f64,
    /// Of the rooms that are wholly new, if it is not the map format's default.
    pub environment: Option<String>,
}

impl Namer<'_> {
    fn base_regions(&self) -> usize {
        self.base.map_or(0, |base| base.regions.len())
    }

    /// Whether a new room may stand for this region of an earlier map.
    fn is_replaced(&self, region: &Region) -> bool {
        let has_name = |base: &Map| base.of_kind(Kind::Region, &region.name).is_some();
        region.is_learned && !self.base.is_some_and(has_name)
    }

    /// A room inherits from the region that it has the most nodes of. Only one room gets a region's name.
    pub fn name_rooms(&self, sketch: &mut Sketch) {
        let mut heirs: BTreeMap<usize, Region> = BTreeMap::new();
        let mut kin: BTreeMap<usize, &Region> = BTreeMap::new();
        for (room, region) in self
            .earlier
            .iter()
            .flat_map(|map| self.overlaps(sketch, map))
        {
            kin.entry(room).or_insert(region);
            if !heirs.values().any(|heir| heir.name == region.name) {
                heirs.entry(room).or_insert_with(|| region.clone());
            }
        }
        let mut names = ROOM.fresh_names(self.earlier);
        let rooms: BTreeSet<_> = sketch.nodes.iter().map(|node| node.room).collect();
        for &room in rooms.range(self.base_regions()..) {
            let new = || self.new_region(names.next().unwrap_or_default(), kin.get(&room).copied());
            let region = Region {
                items: Vec::new(),
                is_learned: true,
                ..heirs.remove(&room).unwrap_or_else(new)
            };
            sketch.labels.rooms.insert(room, region);
        }
    }

    fn new_region(&self, name: String, cut_from: Option<&Region>) -> Region {
        let mut region = Region::named(name);
        if let Some(whole) = cut_from {
            region.environment = whole.environment.clone();
            region.cost_factor = whole.cost_factor;
        } else if let Some(environment) = &self.environment {
            region.environment = environment.clone();
        }
        region
    }

    /// The new rooms and learned regions of `map` that share space, those that share most first.
    ///
    /// An item counts for as much as its whole region, so that a room which proves to be two keeps its name where people put things.
    fn overlaps<'a>(&self, sketch: &Sketch, map: &'a Map) -> Vec<(usize, &'a Region)> {
        let rooms: PointIndex<usize> = sketch
            .nodes
            .iter()
            .map(|node| (node.point, node.room))
            .collect();
        let item_nodes: FxHashSet<_> = map.items().flat_map(|(_, nodes)| nodes).collect();
        let mut shares = BTreeMap::new();
        for region in map
            .regions()
            .filter(|&region| self.is_replaced(map.region(region)))
        {
            for node in map.region(region).nodes() {
                let nearest = rooms.nearest_first(map.point(node)).next();
                if let Some((_, room)) = nearest.filter(|&(_, room)| room >= self.base_regions()) {
                    let (nodes, has_item) = shares.entry((room, region)).or_insert((0, false));
                    *nodes += 1;
                    *has_item |= item_nodes.contains(&node);
                }
            }
        }
        let mut shares = Vec::from_iter(shares);
        shares.sort_by_key(|&((_, region), (nodes, has_item))| {
            let size = map.region(region).nodes().count();
            let claim = if has_item { size } else { nodes };
            Reverse((claim, nodes))
        });
        let pairs = shares.into_iter().map(|(pair, _)| pair);
        pairs
            .map(|(room, region)| (room, map.region(region)))
            .collect()
    }

    /// Those that have no label yet.
    pub fn name_doors_and_nodes(&self, sketch: &mut Sketch) {
        let labels = &sketch.labels;
        let pipe_names = labels.pipes.values().map(|label| label.name.clone());
        let mut used: FxHashSet<_> = labels.nodes.values().cloned().chain(pipe_names).collect();

        let doors: Vec<_> = unlabelled_doors(sketch).collect();
        let old_doors = |map: &Map| {
            let pipes = map.pipe_entries();
            let learned =
                pipes.filter(|(_, pipe)| pipe.ends.iter().any(|&end| map.is_learned(end)));
            learned.map(|(id, _)| id).collect()
        };
        for (edge, name) in self.names(&doors, DOOR, old_doors, SAME_DOOR, &mut used) {
            let label = PipeLabel {
                name,
                one_way: false,
            };
            sketch.labels.pipes.insert(edge, label);
        }

        let unnamed = sketch.nodes.iter().enumerate().filter(|(index, node)| {
            node.base.is_none() && !sketch.labels.nodes.contains_key(index)
        });
        let nodes: Vec<_> = unnamed.map(|(index, node)| (index, node.point)).collect();
        let old_nodes = |map: &Map| map.nodes().filter(|&node| map.is_learned(node)).collect();
        let names = self.names(&nodes, NODE, old_nodes, SAME_NODE, &mut used);
        sketch.labels.nodes.extend(names);
    }

    /// Pairs `places` with the numbered `old` ones of the earlier maps within `lanes` of them, the nearest first.
    /// Those that are left over get new numbers.
    fn names(
        &self,
        places: &[(usize, Point)],
        stem: Stem,
        old: impl Fn(&Map) -> Vec<NodeId>,
        lanes: f64,
        used: &mut FxHashSet<String>,
    ) -> BTreeMap<usize, String> {
        let index: PointIndex<usize> = places.iter().map(|&(place, at)| (at, place)).collect();
        let mut names = BTreeMap::new();
        for map in self.earlier {
            let mut pairs = Vec::new();
            let is_numbered = |&node: &NodeId| stem.number_in(map.name(node)).is_some();
            for node in old(map).into_iter().filter(is_numbered) {
                let was_at = map.point(node);
                let near = index.within(was_at, lanes * self.lane_spacing);
                pairs.extend(near.map(|(at, place)| ((at - was_at).norm(), place, node)));
            }
            pairs.sort_by(|a, b| a.0.total_cmp(&b.0));
            for (_, place, node) in pairs {
                if !names.contains_key(&place) && used.insert(map.name(node).to_owned()) {
                    names.insert(place, map.name(node).to_owned());
                }
            }
        }
        let mut fresh = stem.fresh_names(self.earlier);
        for &(place, _) in places {
            let new_name = || fresh.next().unwrap_or_default();
            names.entry(place).or_insert_with(new_name);
        }
        names
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::freespace::SketchNode;

    /// The names of the two rooms that a hall proves to be. The first has one of its nodes, and the second has two.
    fn names_of_parts(items: &str) -> Vec<String> {
        let nodes = "{a: [0, 0, 0], b: [5, 0, 0], c: [6, 0, 0]}";
        let hall =
            format!("{{name: hall, nodes: {nodes}, links: [[a, b], [b, c]], items: {items}}}");
        let mut map = Map::parse(&format!("{{version: 1, regions: [{hall}]}}")).unwrap();
        map.regions[0].is_learned = true;
        let mut sketch = Sketch::default();
        for (room, x) in [(0, 0.0), (1, 5.5)] {
            sketch.add_node(SketchNode {
                point: Point::new(x, 0.0, 0.0),
                room,
                base: None,
            });
        }
        let namer = Namer {
            earlier: &[&map],
            base: None,
            lane_spacing: 1.0,
            environment: None,
        };
        namer.name_rooms(&mut sketch);
        let rooms = sketch.labels.rooms.into_values();
        rooms.map(|room| room.name).collect()
    }

    #[test]
    fn a_room_that_is_cut_in_two_keeps_its_name_where_its_item_is() {
        assert_eq!(names_of_parts("{desk: a}"), ["hall", "room_1"]);
    }

    #[test]
    fn with_an_item_in_both_parts_or_in_neither_the_larger_keeps_the_name() {
        assert_eq!(names_of_parts("{desk: a, lamp: b}"), ["room_1", "hall"]);
        assert_eq!(names_of_parts("{}"), ["room_1", "hall"]);
    }
}
