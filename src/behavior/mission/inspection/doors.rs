//! The doors of a region, each of which an inspection tries by flying through it.

use super::checklist::Checklist;
use crate::{
    base::geometry::Point,
    behavior::{context::Context, route::Goal},
    map::{Map, NodeId, RegionId, Way},
    planner::{Closure, Place},
};

/// A robot that is nearer than this to a door may be on either side of it, m.
const AT_DOOR: f64 = 0.8;

#[derive(Clone, Debug)]
pub struct Door {
    pub name: String,
    pub point: Point,
    pub max_radius: f64,
    /// Its node in the other region.
    beyond: NodeId,
    /// The region's other doors, so that the robot does not go round.
    others: Vec<Closure>,
}

impl Door {
    /// Without those that are one-way, by which the robot might not come back.
    pub fn all(map: &Map, region: RegionId) -> Vec<Door> {
        let two_way = map.doors(region).filter(|(_, pipe)| !pipe.one_way);
        let doors = two_way.filter_map(|(id, pipe)| {
            let beyond = pipe
                .ends
                .into_iter()
                .find(|&end| map.region_of(end) != Some(region))?;
            let others = map.doors(region).filter(|&(other, _)| other != id);
            Some(Door {
                name: map.name(id).to_owned(),
                point: map.point(id),
                max_radius: pipe.rules.max_radius,
                beyond,
                others: others
                    .map(|(other, _)| Closure::of_way(map, Way::Pipe(other)))
                    .collect(),
            })
        });
        doors.collect()
    }

    /// Those of the checklist's region that have these `names`.
    pub fn among(names: &[String], checklist: &Checklist) -> Vec<Door> {
        let mut doors = Door::all(&checklist.map, checklist.region);
        doors.retain(|door| names.contains(&door.name));
        doors
    }

    /// The flight through it. None if the robot may not go that way.
    pub fn goal(&self, map: &Map, context: &Context) -> Option<Goal> {
        let inner = inner_node(map, map.region_of(self.beyond)?, self.point, context);
        let mut nodes = inner.into_iter().chain([self.beyond]);
        nodes.find_map(|node| self.goal_at(node, map, context))
    }

    fn goal_at(&self, node: NodeId, map: &Map, context: &Context) -> Option<Goal> {
        let mut goal = context.config.goal_at(place_of(node, map));
        goal.options.closed.clone_from(&self.others);
        let reach = context.config.goal.max_off_graph;
        let planner = context.map.planner_as_ordered()?;
        let journey = planner.journey(
            context.state.position,
            &goal.place,
            &goal.options,
            reach,
            |_, _| true,
        );
        journey.is_ok().then_some(goal)
    }
}

/// The flight to a place that is surely inside `region`, if the robot is at one of its doors.
pub fn way_inside(map: &Map, region: RegionId, context: &Context) -> Option<Goal> {
    let mut doors = map.doors(region).map(|(id, _)| map.point(id));
    let door = doors.find(|door| (door - context.state.position).norm() < AT_DOOR)?;
    let node = inner_node(map, region, door, context)?;
    Some(context.config.goal_at(place_of(node, map)))
}

/// The nearest to `door` that cannot be reached without going through it.
fn inner_node(map: &Map, region: RegionId, door: Point, context: &Context) -> Option<NodeId> {
    let distance = |&node: &NodeId| (map.point(node) - door).norm();
    let is_inner = |node: &NodeId| {
        distance(node) > AT_DOOR + context.config.goal.tolerance
            && context.config.geofence.allows_point(map.point(*node))
    };
    let inner = map.region(region).nodes().filter(is_inner);
    inner.min_by(|a, b| distance(a).total_cmp(&distance(b)))
}

fn place_of(node: NodeId, map: &Map) -> Place {
    Place::Name(format!("node:{}", map.name(node)))
}
