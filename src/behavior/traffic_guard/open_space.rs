//! Where a robot may fly off the map's links, to make way for another.

use crate::{
    base::geometry::{Bounds, Point},
    behavior::route::RouteJob,
    control::forbidden_boxes,
    map::{Map, clearance_along},
    peers::Line,
};

/// The robot stops and turns at least this far from every surface, m.
const WALL_MARGIN: f64 = 0.12;
/// On its way it may pass within this share of its radius of one, since it may start against a wall.
const GRAZING_SHARE: f64 = 0.75;

pub struct OpenSpace<'a> {
    route: &'a RouteJob,
    forbidden: Vec<Bounds>,
}

impl<'a> OpenSpace<'a> {
    /// For the robot that `route` would plan for.
    pub fn new(route: &'a RouteJob) -> OpenSpace<'a> {
        OpenSpace {
            forbidden: forbidden_boxes(&route.planner, &route.goal.options),
            route,
        }
    }

    fn map(&self) -> &Map {
        self.route.planner.map()
    }

    /// Whether the robot may fly straight from `from`, which is free, to `spot`, and stay there.
    pub fn has_spot(&self, from: Point, spot: Point) -> bool {
        let room = self.route.limits.radius + WALL_MARGIN;
        self.has_room(spot, room)
            && self.is_in_same_region(from, spot, room)
            && self.has_way(from, spot)
    }

    pub fn has_way(&self, from: Point, to: Point) -> bool {
        let RouteJob { limits, .. } = self.route;
        let is_level = (to.z - from.z).abs() < limits.radius;
        let is_entered = |bounds: &Bounds| bounds.is_entered([from, to]);
        let reach = GRAZING_SHARE * limits.radius;
        (is_level || limits.can_climb)
            && self.route.geofence.allows(from, to)
            && !self.forbidden.iter().any(is_entered)
            && clearance_along(&self.route.obstacles, [from, to]) >= limits.radius
            && self.map().surfaces().is_clear([from, to])
            && Line::new(from, [to])
                .samples(reach)
                .skip(1)
                .all(|(_, point)| self.has_room(point, reach))
    }

    fn has_room(&self, point: Point, room: f64) -> bool {
        self.map().walls_near(point, room).next().is_none()
    }

    /// On a map with no surfaces, the regions' bounds are all that shows where the walls are.
    fn is_in_same_region(&self, from: Point, spot: Point, room: f64) -> bool {
        let map = self.map();
        let inset = if map.surfaces().is_empty() { room } else { 0.0 };
        let regions = map.regions_at(from);
        let mut bounds = regions
            .iter()
            .flat_map(|&region| &map.region(region).bounds);
        let is_unbounded =
            regions.is_empty() && map.regions_at(spot).is_empty() && !map.has_bounds();
        is_unbounded || bounds.any(|bounds| bounds.grown(-inset).contains(spot))
    }
}
