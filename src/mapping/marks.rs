//! *Marks*: the places that the robot was told to remember, which become items on its map.

use super::touch_map::MappingConfig;
use crate::{
    base::{
        failure::{Failure, invalid},
        geometry::{Point, Seconds},
        scalar::check_name,
        spelling::quoted,
    },
    freespace::{Sketch, SketchNode},
    map::{Kind, Map, Rules},
};
use std::collections::BTreeMap;

/// Each is copied on the control path whenever the map is made.
const MOST_MARKS: usize = 10_000;
/// Its node takes at most this many letters of its name, so that the node's own is legal.
const MOST_LETTERS: usize = 50;

/// A mark's standard deviation is put on the map if it is over this, m, and is rounded to this many parts of a metre.
const UNSURE: f64 = 0.2;
const DEVIATION_PARTS: f64 = 100.0;

/// Where the robot thought that it was, when, and how surely.
#[derive(Clone, Copy, Debug)]
pub struct Mark {
    pub point: Point,
    pub time: Seconds,
    /// A standard deviation, m.
    pub deviation: f64,
}

#[derive(Clone, Debug, Default)]
pub struct Marks(BTreeMap<String, Mark>);

impl Marks {
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn has(&self, name: &str) -> bool {
        self.0.contains_key(name)
    }

    pub fn iter_mut(&mut self) -> impl Iterator<Item = &mut Mark> {
        self.0.values_mut()
    }

    /// A mark or an item of this name moves. No other kind of thing on `map` may have it.
    pub fn add(&mut self, name: &str, mark: Mark, map: Option<&Map>) -> Result<(), Failure> {
        if let Err(cause) = check_name(name) {
            return Err(invalid(format!("a mark's name {cause}")));
        }
        let has_name = |&kind: &Kind| map.is_some_and(|map| map.of_kind(kind, name).is_some());
        if let Some(kind) = [Kind::Node, Kind::Pipe, Kind::Region]
            .into_iter()
            .find(has_name)
        {
            return Err(invalid(format!(
                "{} is the name of a {}; choose another",
                quoted(name),
                kind.word()
            )));
        }
        if self.0.len() >= MOST_MARKS && !self.has(name) {
            return Err(invalid(format!("there can be at most {MOST_MARKS} marks")));
        }
        self.0.insert(name.to_owned(), mark);
        Ok(())
    }

    /// `map`, with a node and an item for each mark. Their links fit the robot.
    pub fn put_on(&self, map: Option<&Map>, config: &MappingConfig) -> Map {
        let mut sketch = Sketch {
            environment: config.environment(),
            ..Sketch::default()
        };
        let regions = map.map_or(0, |map| map.regions.len());
        for (name, mark) in &self.0 {
            let anchor = map.and_then(|map| anchor(map, mark.point));
            let index = sketch.nodes.len();
            sketch.dropped_items.push(name.clone());
            let short: String = name.chars().take(MOST_LETTERS).collect();
            let label = format!("{short}@{}", index + 1);
            sketch.labels.nodes.insert(index, label);
            sketch.items.push((name.clone(), index));
            sketch.nodes.push(SketchNode {
                point: mark.point,
                room: anchor.map_or(regions + index, |anchor| anchor.room),
                base: None,
            });
            if let Some(anchor) = anchor {
                sketch.nodes.push(anchor);
                let rules = Rules {
                    max_radius: config.robot_radius,
                    ..Rules::default()
                };
                sketch.edges.push(([index, index + 1], rules));
            }
        }
        let mut marked = sketch.into_map(map);
        for (name, mark) in &self.0 {
            marked.item_deviations.remove(name);
            if mark.deviation > UNSURE {
                let rounded = (mark.deviation * DEVIATION_PARTS).round() / DEVIATION_PARTS;
                marked.item_deviations.insert(name.clone(), rounded);
            }
        }
        marked
    }
}

/// The node to link a mark at `point` to. None if it sees none.
fn anchor(map: &Map, point: Point) -> Option<SketchNode> {
    let regions = map.regions_at(point);
    let nearest = map
        .nodes_near(point, f64::INFINITY)
        .map(|(node, _)| (map.point(node), node));
    let in_region = nearest.filter(|&(_, node)| map.may_snap_to(&regions, node));
    let node = map.surfaces().first_in_sight(point, in_region)?;
    Some(SketchNode {
        point: map.point(node),
        room: map.region_of(node)?.index(),
        base: Some(node),
    })
}
