//! Chooses which frontier to try next.

use super::{
    frontiers::{AT_NODE, Frontier, Frontiers, Stage},
    hall::Hall,
    hubs::{Hubs, is_measured},
    travel::TravelJob,
};
use crate::{
    base::{
        geometry::{Point, Vector, unit},
        point_index::PointIndex,
    },
    behavior::outbox::Outbox,
    mapping::{Opening, Probing, TouchMap, TrailNodeId},
};
use strum::VariantArray;

/// How near a frontier must be to fly straight at it.
const NEAR: f64 = 1.9;
/// Its trail node may be this much further off.
const NODE_MARGIN: f64 = 0.4;
/// How far along the trail a frontier is looked for before the search becomes a job.
const FAR: f64 = 12.0;
/// A frontier that is this near along the trail belongs to the place where the robot is.
const SHORT_WAY: f64 = 3.0;
/// What a turn, and each metre of climb, add to the distance of a frontier. They make level lanes.
const TURNING: f64 = 0.35;
const CLIMBING: f64 = 0.8;
/// But a climb goes on to the ceiling, since a layer flown just short of it would have to be flown again.
const CLIMBING_ON: f64 = -0.3;
/// A step goes on with a climb when the product of their slopes' sines is above this.
const STEEP: f64 = 0.7;
/// The most trail nodes whose frontiers are checked on one tick.
const MOST_CHECKED: usize = 300;
/// The most nodes of a given map that are considered for a call on one tick.
const MOST_CALLS: usize = 8;

pub enum Choice {
    Probe {
        node: TrailNodeId,
        frontier: Frontier,
        target: Probing,
    },
    /// Fly straight through this point, to add a track.
    Shortcut(Point),
    Measure(Opening),
    /// Slide along the wall that `normal` leads into, as far as `end`.
    Comb {
        end: Point,
        normal: Vector,
    },
    /// Follow these trail nodes to a frontier.
    Travel(Vec<TrailNodeId>),
    /// The frontiers of this stage are too far to search for on the control path.
    Plan(Stage, TravelJob),
    /// A long trail from before is still being looked over.
    CatchingUp,
    /// One tick's share of the work was not enough.
    Undecided,
    Finished,
}

#[derive(Debug)]
pub struct Chooser {
    frontiers: Frontiers,
    hubs: Hubs,
    hall: Hall,
    /// The given map's nodes that the robot has flown to.
    called_at: PointIndex<()>,
    has_rejoined: bool,
    /// Of the last choice.
    stage: Stage,
}

impl Chooser {
    pub fn new(frontiers: Frontiers) -> Chooser {
        Chooser {
            frontiers,
            hubs: Hubs::default(),
            hall: Hall::default(),
            called_at: PointIndex::default(),
            has_rejoined: false,
            stage: Stage::Cover,
        }
    }

    pub fn frontiers(&self) -> &Frontiers {
        &self.frontiers
    }

    pub fn stage(&self) -> Stage {
        self.stage
    }

    pub fn frontiers_mut(&mut self) -> &mut Frontiers {
        &mut self.frontiers
    }

    /// A pose that `has_drifted` has left gaps between the lanes.
    pub fn choose(
        &mut self,
        position: Point,
        heading: Vector,
        has_drifted: bool,
        map: &TouchMap,
        outbox: &mut Outbox,
    ) -> Choice {
        if map.is_full() {
            return Choice::Finished;
        }
        if !self.frontiers.has_caught_up(map) {
            return Choice::CatchingUp;
        }
        if let Some((end, normal)) = self.frontiers.bulkheads.lane() {
            return Choice::Comb { end, normal };
        }
        let old_place = self.old_trail(position, map);
        if let Some(node) = old_place.or_else(|| self.node_to_call_at(position, map)) {
            return Choice::Shortcut(node);
        }
        if let Some(corner) = self.hall.next_corner(position, map) {
            return Choice::Shortcut(corner);
        }
        for &stage in Stage::VARIANTS {
            // Hubs are found only now, because a doorway shows only once the wall around it is known.
            if stage == Stage::Doorways && !self.hubs.catch_up(map, &mut self.frontiers, outbox) {
                return Choice::Undecided;
            }
            self.stage = stage;
            let nearby = if stage == Stage::Bulkheads {
                self.wall_to_comb(position, heading, map)
            } else if stage.is_linking() && map.trusts_open_space() {
                self.door_to_measure(stage, position, map)
            } else if stage.is_linking() {
                self.shortcut(stage, position, map)
            } else {
                self.probe(stage, position, heading, map)
            };
            if let Some(choice) = nearby {
                return choice;
            }
            if stage == Stage::Cover
                && has_drifted
                && let Some(choice) = self.finish_this_place(position, heading, map)
            {
                return choice;
            }
            if let Some(choice) = self.journey(stage, map) {
                return choice;
            }
        }
        Choice::Finished
    }

    /// The lanes that are left here, and then the gaps between those. A gap that is felt now saves a journey back to it.
    fn finish_this_place(
        &mut self,
        position: Point,
        heading: Vector,
        map: &TouchMap,
    ) -> Option<Choice> {
        // Closer lanes are a sweep of their own, and wait for their stage.
        if self.frontiers.sweep_spacing() < map.lane_spacing() {
            return None;
        }
        if let Some(way) = self.short_way_to(Stage::Cover, map) {
            return Some(Choice::Travel(way));
        }
        self.probe(Stage::Sweep, position, heading, map)
            .or_else(|| self.short_way_to(Stage::Sweep, map).map(Choice::Travel))
    }

    fn short_way_to(&mut self, stage: Stage, map: &TouchMap) -> Option<Vec<TrailNodeId>> {
        let is_open = |node| !self.frontiers.open_at(node, stage, map).is_empty();
        let reach = SHORT_WAY * map.lane_spacing();
        map.graph()
            .path_to_nearest(map.current_node(), reach, is_open)
    }

    /// A robot that resumes first flies onto its old trail, since that is its way to the frontiers.
    fn old_trail(&mut self, position: Point, map: &TouchMap) -> Option<Point> {
        if std::mem::replace(&mut self.has_rejoined, true) {
            return None;
        }
        let nearest = map.trail().flown().nearest_first(position);
        let old = nearest.filter(|&(_, node)| map.is_old(node));
        let mut points = old.take(MOST_CHECKED).map(|(point, _)| point);
        points.find(|&point| map.surfaces().is_clear(position, point))
    }

    /// Its lanes are chosen from the next tick on.
    fn wall_to_comb(&mut self, position: Point, heading: Vector, map: &TouchMap) -> Option<Choice> {
        let Choice::Probe { node, frontier, .. } =
            self.probe(Stage::Bulkheads, position, heading, map)?
        else {
            return None;
        };
        // It may lie outside its own panel, and must not be chosen for ever.
        self.frontiers.retain(node, |other| {
            other.stage != Stage::Bulkheads || other.surface != frontier.surface
        });
        self.frontiers
            .bulkheads
            .begin(frontier.from, frontier.surface?, map);
        Some(Choice::Undecided)
    }

    fn door_to_measure(&mut self, stage: Stage, position: Point, map: &TouchMap) -> Option<Choice> {
        for node in self.nodes_around(position, map) {
            if is_at(node, position, map) && !self.frontiers.open_at(node, stage, map).is_empty() {
                self.frontiers
                    .retain(node, |frontier| frontier.stage != stage);
                let point = map.graph().point(node);
                let doorway = map.surfaces().doorway(point);
                if let Some(opening) = doorway.filter(|_| !is_measured(point, map)) {
                    return Some(Choice::Measure(opening));
                }
            }
        }
        None
    }

    /// What is learned joins a given map only at nodes that the robot has flown through.
    fn node_to_call_at(&mut self, position: Point, map: &TouchMap) -> Option<Point> {
        let base = map.base()?;
        let reach = NEAR * map.lane_spacing();
        let near = base
            .nodes_near(position, reach)
            .take(MOST_CALLS)
            .map(|(node, _)| base.point(node));
        let mut in_sight = near.filter(|&node| map.surfaces().is_clear(position, node));
        in_sight.find(|&node| self.called_at.insert_apart(node, reach, ()))
    }

    /// The trail nodes around `position` that may have frontiers.
    fn nodes_around(&self, position: Point, map: &TouchMap) -> Vec<TrailNodeId> {
        let reach = (NEAR + NODE_MARGIN) * map.lane_spacing();
        let flown = map.trail().flown().within(position, reach);
        let given = map.trail().given().within(position, reach);
        flown
            .chain(given)
            .map(|(_, node)| node)
            .filter(|&node| self.frontiers.has_any_at(node))
            .collect()
    }

    fn shortcut(&mut self, stage: Stage, position: Point, map: &TouchMap) -> Option<Choice> {
        if let Some(hub) = self.hubs.next_shortcut(map, stage == Stage::Doorways) {
            return Some(Choice::Shortcut(hub));
        }
        for node in self.nodes_around(position, map) {
            if is_at(node, position, map) {
                self.frontiers
                    .retain(node, |frontier| frontier.stage != stage);
            }
        }
        None
    }

    /// The cheapest frontier of `stage` that can be flown to straight.
    fn probe(
        &mut self,
        stage: Stage,
        position: Point,
        heading: Vector,
        map: &TouchMap,
    ) -> Option<Choice> {
        let lane_spacing = map.lane_spacing();
        let mut options = Vec::new();
        for node in self.nodes_around(position, map) {
            for (frontier, target) in self.frontiers.open_at(node, stage, map) {
                let offset = target.at - position;
                // The frontiers of a node that the robot is at always count, so travelling to one always leads on.
                if offset.norm() < NEAR * lane_spacing || is_at(node, position, map) {
                    options.push((cost(offset, heading, lane_spacing), node, frontier, target));
                }
            }
        }
        options.sort_by(|a, b| a.0.total_cmp(&b.0));
        let sees = |point| map.surfaces().is_clear(position, point);
        options.into_iter().find_map(|(_, node, frontier, target)| {
            let is_reachable = is_at(node, position, map) || sees(frontier.from) && sees(target.at);
            is_reachable.then_some(Choice::Probe {
                node,
                frontier,
                target,
            })
        })
    }

    /// The way along the trail to the nearest frontier of `stage`. None if there are none.
    fn journey(&mut self, stage: Stage, map: &TouchMap) -> Option<Choice> {
        // Frontiers go stale as the robot passes them. They are checked a few on each tick.
        let nodes: Vec<_> = self.frontiers.nodes(stage).collect();
        let mut is_open = |node| !self.frontiers.open_at(node, stage, map).is_empty();
        let Some(first_open) = nodes
            .iter()
            .take(MOST_CHECKED)
            .position(|&node| is_open(node))
        else {
            return (nodes.len() > MOST_CHECKED).then_some(Choice::Undecided);
        };
        let from = map.current_node();
        let reach = FAR * map.lane_spacing();
        if let Some(path) = map.graph().path_to_nearest(from, reach, &mut is_open) {
            return Some(Choice::Travel(path));
        }
        let candidates = nodes[first_open..].iter().enumerate();
        let goals = candidates.filter(|&(index, &node)| index > MOST_CHECKED || is_open(node));
        let goals = goals.map(|(_, &node)| node).collect();
        Some(Choice::Plan(
            stage,
            TravelJob {
                graph: map.graph().clone(),
                from,
                goals,
            },
        ))
    }
}

fn is_at(node: TrailNodeId, position: Point, map: &TouchMap) -> bool {
    (map.graph().point(node) - position).norm() < AT_NODE * map.lane_spacing()
}

/// Of flying by `offset`, for a robot that last flew along `heading`. In metres.
fn cost(offset: Vector, heading: Vector, lane_spacing: f64) -> f64 {
    let turn = 1.0 - unit(offset).map_or(1.0, |direction| direction.dot(&heading));
    let climbs_on = offset.z * heading.z > STEEP * offset.norm();
    let climbing = if climbs_on { CLIMBING_ON } else { CLIMBING };
    offset.norm() + TURNING * lane_spacing * turn + climbing * offset.z.abs()
}
