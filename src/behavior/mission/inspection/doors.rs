//! The doors of a region, each of which an inspection tries by flying through it.

use crate::{
    base::geometry::Point,
    behavior::{context::Context, route::Goal},
    map::{Map, RegionId, Way},
    planner::{Closure, Place},
};

#[derive(Clone, Debug)]
pub struct Door {
    pub name: String,
    pub point: Point,
    pub max_radius: f64,
    /// Its node in the other region.
    beyond: Place,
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
                beyond: Place::Name(format!("node:{}", map.name(beyond))),
                others: others
                    .map(|(other, _)| Closure::of_way(map, Way::Pipe(other)))
                    .collect(),
            })
        });
        doors.collect()
    }

    /// The flight through it. None if the robot may not go that way.
    pub fn goal(&self, context: &Context) -> Option<Goal> {
        let mut goal = context.config.goal_at(self.beyond.clone());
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
