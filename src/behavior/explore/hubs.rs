//! *Hubs*: places that most routes pass. Each doorway is one. For a map that keeps to the trail each
//! room has a few more, and the robot flies straight lines between them.

use super::{
    frontiers::{AT_NODE, Frontier, Frontiers, Stage},
    travel::LONGEST_CUT,
};
use crate::{
    base::{geometry::Point, point_index::PointIndex},
    behavior::outbox::Outbox,
    mapping::{Discovery, MapUpdate, TouchMap, TrailEdge, TrailNode, TrailNodeId, trail_edge},
};
use rustc_hash::{FxHashMap, FxHashSet};

const HUB_SPACING: f64 = 1.9;
/// A doorway this near the middle of a door that was measured is that door.
const SAME_DOOR: f64 = 1.3;
/// Other hubs are looked for this far along the trail.
const SEARCH_REACH: f64 = 1.8 * LONGEST_CUT;
/// The most trail nodes to look at on one tick.
const MOST_NODES_PER_TICK: u32 = 1000;

/// A shortcut is worth flying when the trail is `factor` times as long, and `extra` more.
struct Worthwhile {
    factor: f64,
    extra: f64,
}

const IN_A_ROOM: Worthwhile = Worthwhile {
    factor: 1.4,
    extra: 0.8,
};
/// Less will do at a doorway, since many routes will share the shortcut.
const AT_A_DOOR: Worthwhile = Worthwhile {
    factor: 1.15,
    extra: 0.4,
};

struct Shortcut {
    hubs: TrailEdge,
    to: Point,
    ends_at_door: bool,
    /// In metres, beyond what makes it worthwhile.
    saving: f64,
}

#[derive(Debug, Default)]
pub struct Hubs {
    /// For each hub, whether it is a doorway.
    is_door: FxHashMap<TrailNodeId, bool>,
    index: PointIndex<TrailNodeId>,
    tried: FxHashSet<TrailEdge>,
    /// The trail nodes before this one have been looked at.
    next_node: u32,
}

impl Hubs {
    /// Looks for hubs among some more trail nodes, and opens a frontier at each. Returns whether none are left.
    pub fn catch_up(
        &mut self,
        map: &TouchMap,
        frontiers: &mut Frontiers,
        outbox: &mut Outbox,
    ) -> bool {
        let first = self.next_node;
        let count = map.graph().node_count() as u32;
        self.next_node = count.min(first + MOST_NODES_PER_TICK);
        for node in (first..self.next_node).map(TrailNodeId) {
            let TrailNode {
                point, is_flown, ..
            } = *map.graph().node(node);
            if !is_flown
                || frontiers.is_barred(node)
                || map.trail().is_near_given_map(point, map.lane_spacing())
            {
                continue;
            }
            let doorway = map.surfaces().doorway(point);
            if let Some(opening) = doorway {
                outbox.update_map(MapUpdate::Discovery(Discovery::Opening(opening)));
            }
            // A doorway gives way only to another doorway.
            let is_door = doorway.is_some();
            if map.trusts_open_space() && (!is_door || is_measured(point, map)) {
                continue;
            }
            let crowds = |(_, other)| self.is_door[&other] || !is_door;
            if !self
                .index
                .within(point, HUB_SPACING * map.lane_spacing())
                .any(crowds)
            {
                self.is_door.insert(node, is_door);
                self.index.insert(point, node);
                let stage = if is_door {
                    Stage::Doorways
                } else {
                    Stage::Link
                };
                frontiers.add(
                    node,
                    Frontier {
                        stage,
                        wanted: point,
                        from: point,
                        surface: None,
                    },
                );
            }
        }
        self.next_node == count
    }

    /// From the hub that the robot is at: the hub that flying straight to would help most. Each is given once.
    pub fn next_shortcut(&mut self, map: &TouchMap, only_doors: bool) -> Option<Point> {
        let here = map.graph().point(map.current_node());
        let mut shortcuts = Vec::new();
        for (_, hub) in self.index.within(here, AT_NODE * map.lane_spacing()) {
            let visit = |node, along_trail| {
                shortcuts.extend(self.shortcut(hub, node, along_trail, only_doors, map));
                true
            };
            map.graph()
                .search(hub, SEARCH_REACH * map.lane_spacing(), visit);
        }
        let best = shortcuts.into_iter().max_by(|a, b| {
            let by_door = a.ends_at_door.cmp(&b.ends_at_door);
            by_door.then(a.saving.total_cmp(&b.saving))
        })?;
        self.tried.insert(best.hubs);
        Some(best.to)
    }

    /// None unless `to` is a hub that is worth flying straight to.
    fn shortcut(
        &self,
        from: TrailNodeId,
        to: TrailNodeId,
        along_trail: f64,
        only_doors: bool,
        map: &TouchMap,
    ) -> Option<Shortcut> {
        let ends_at_door = *self.is_door.get(&to)?;
        let has_door = ends_at_door || self.is_door[&from];
        let Worthwhile { factor, extra } = if has_door { AT_A_DOOR } else { IN_A_ROOM };
        let [here, there] = [from, to].map(|hub| map.graph().point(hub));
        let straight = (there - here).norm();
        let saving = along_trail - factor * straight - extra * map.lane_spacing();
        let hubs = trail_edge(from, to);
        let is_wanted = saving > 0.0
            && (has_door || !only_doors)
            && straight < LONGEST_CUT * map.lane_spacing()
            && !self.tried.contains(&hubs)
            && map.surfaces().is_clear(here, there);
        is_wanted.then_some(Shortcut {
            hubs,
            to: there,
            ends_at_door,
            saving,
        })
    }
}

pub fn is_measured(doorway: Point, map: &TouchMap) -> bool {
    let doors = &map.logbook().doors;
    doors.has_any(doorway, SAME_DOOR * map.lane_spacing())
}
