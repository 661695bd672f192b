//! What touch has shown of the building that the robot is in, and the way back to where it was surely inside.

use super::extent::IndoorHull;
use crate::{
    base::{
        geometry::{Point, Seconds, Vector},
        point_index::PointIndex,
    },
    behavior::context::Context,
    map::Map,
    mapping::FLOOR_Z,
};

/// Touches are remembered this far apart, m.
const TOUCH_SPACING: f64 = 0.5;
/// A wall is taken to go on this far from where it was touched, m.
const WALL_REACH: f64 = 6.0;
/// The robot has come through a wall once its centre is this many radii beyond where it was at a touch.
const THROUGH: f64 = 2.0;
/// What is overhead and leans back toward a wall by more than this cosine may be the outer edge of a lintel.
const LEANING_BACK: f64 = 0.25;
/// The track's points are this many robot radii apart. After a gap of this many, another has flown the robot.
const TRACK_SPACING: f64 = 1.5;
const TRACK_GAP: f64 = 10.0;
/// It has at most this many, and keeps this many from before the last place that was surely inside.
const MOST_TRACK_POINTS: usize = 2000;
const TRACK_KEPT: usize = 4;
/// The way back ends this far inside the wall, m.
const WELL_INSIDE: f64 = 1.0;
/// A region with no bounds is taken to reach this far from its nodes, m.
const NEAR_NODE: f64 = 2.0;

/// Where the robot has passed through the plane of a wall or a roof.
#[derive(Clone, Copy, Debug)]
pub struct WallCrossing {
    /// Where the robot's centre would have been at a touch.
    pub point: Point,
    /// A unit vector.
    pub outward: Vector,
    pub time: Seconds,
    /// The greatest height of this and the earlier crossings of the same outing, m. One may have been over a wall, and the next round a corner.
    pub highest: f64,
}

impl WallCrossing {
    fn depth(&self, point: Point) -> f64 {
        (point - self.point).dot(&self.outward)
    }
}

#[derive(Debug, Default)]
pub struct KnownBuilding {
    extent: IndoorHull,
    has_roof: bool,
    /// Where the robot has met a wall or a roof, with the direction toward it.
    walls: PointIndex<Vector>,
    /// Those places, and any others that are surely inside.
    anchors: PointIndex<()>,
    /// From the last place that was surely inside, with its loops cut out. Empty until the robot is first flown.
    track: Vec<Point>,
    /// Where the robot left the extent, if it is outside that and is known to have come through a wall.
    crossing: Option<WallCrossing>,
    last_inside_extent: Seconds,
    /// The greatest height at which it has come through a wall since then, m.
    highest_crossing: Option<f64>,
}

impl KnownBuilding {
    pub fn extent(&self) -> &IndoorHull {
        &self.extent
    }

    pub fn has_roof(&self) -> bool {
        self.has_roof
    }

    /// Whether the robot has touched any wall or roof.
    pub fn is_known(&self) -> bool {
        self.walls.points().next().is_some()
    }

    pub fn crossing(&self) -> Option<WallCrossing> {
        self.crossing
    }

    /// When the robot went out, if it is outside.
    pub fn left_at(&self) -> Seconds {
        self.crossing
            .map_or(self.last_inside_extent, |crossing| crossing.time)
    }

    pub fn distance_to_anchor(&self, position: Point) -> f64 {
        self.anchors
            .nearest(position)
            .map_or(0.0, |anchor| (anchor - position).norm())
    }

    /// From the robot's last place back to one inside.
    pub fn way_back(&self) -> Vec<Point> {
        let is_well_inside = |&point: &Point| {
            self.extent.distance_outside(point) <= 0.0
                && self
                    .crossing
                    .is_some_and(|crossing| crossing.depth(point) < -WELL_INSIDE)
        };
        let end = self
            .track
            .iter()
            .rposition(is_well_inside)
            .filter(|_| self.has_roof);
        self.track[end.unwrap_or(0)..]
            .iter()
            .rev()
            .copied()
            .collect()
    }

    /// Once a tick. Returns whether the robot has flown on far enough to be judged again.
    pub fn observe(&mut self, context: &Context) -> bool {
        let state = context.state;
        // The robot is taken to start inside.
        if self.track.is_empty() {
            self.add_anchor(state.position);
            self.track.push(state.position);
            self.last_inside_extent = state.now;
        }
        for toward in state.solid_obstructions() {
            self.note_touch(state.position, toward);
        }
        let last = self.track.last().copied().unwrap_or(state.position);
        let step = (state.position - last).norm() / context.limits.radius;
        if step < TRACK_SPACING {
            return false;
        }
        if step > TRACK_GAP {
            self.track.clear();
            self.note_inside(state.position);
        } else {
            self.note_crossing([last, state.position], context);
        }
        self.extend_track(state.position, context.limits.radius);
        if context
            .map
            .loaded()
            .is_some_and(|map| is_on(map, state.position))
        {
            self.note_inside(state.position);
        }
        if self.extent.distance_outside(state.position) <= 0.0 {
            self.last_inside_extent = state.now;
            self.highest_crossing = None;
            self.crossing = None;
        }
        true
    }

    pub fn note_roof(&mut self, position: Point) {
        self.has_roof = true;
        self.note_inside(position);
    }

    fn note_inside(&mut self, position: Point) {
        self.add_anchor(position);
        self.crossing = None;
        self.track
            .drain(..self.track.len().saturating_sub(TRACK_KEPT));
    }

    fn add_anchor(&mut self, position: Point) {
        self.extent.extend_to(position);
        self.anchors.insert_apart(position, TOUCH_SPACING, ());
    }

    fn note_touch(&mut self, position: Point, toward: Vector) {
        // The ground goes on outdoors.
        if toward.z < -FLOOR_Z {
            return;
        }
        let is_outside = self.extent.distance_outside(position) > 0.0;
        if toward.z > FLOOR_Z && is_outside && self.may_be_outer_edge(position, toward) {
            return;
        }
        let is_known = |(_, other): (Point, Vector)| other.dot(&toward) > FLOOR_Z;
        if !self.walls.within(position, TOUCH_SPACING).any(is_known) {
            self.walls.insert(position, toward);
        }
        let may_be_outer_face = is_outside && self.crossing.is_some();
        match (toward.z > FLOOR_Z, self.has_roof) {
            (true, _) => self.note_roof(position),
            _ if may_be_outer_face => {}
            (false, true) => self.add_anchor(position),
            (false, false) => self.note_inside(position),
        }
    }

    /// Whether the robot is beyond the plane of a wall, and what it touches lies back that way.
    fn may_be_outer_edge(&self, position: Point, toward: Vector) -> bool {
        let mut walls = self.walls.within(position, WALL_REACH);
        walls.any(|(touched, outward)| {
            (position - touched).dot(&outward) > 0.0 && toward.dot(&outward) < -LEANING_BACK
        })
    }

    fn note_crossing(&mut self, [from, to]: [Point; 2], context: &Context) {
        self.crossing.take_if(|crossing| crossing.depth(to) < 0.0);
        let through = THROUGH * context.limits.radius;
        let crossed = |&(touched, outward): &(Point, Vector)| {
            let depth = |point: Point| (point - touched).dot(&outward);
            depth(from) <= through && depth(to) > through
        };
        // The planes of the walls behind it go on outdoors, so only a wall that was met out here counts again.
        let counts = |&(touched, _): &(Point, Vector)| {
            self.crossing.is_none() || self.extent.distance_outside(touched) > 0.0
        };
        let walls = self
            .walls
            .within(to, WALL_REACH)
            .filter(crossed)
            .filter(counts);
        let nearest = walls.min_by(|a, b| (a.0 - to).norm().total_cmp(&(b.0 - to).norm()));
        if let Some((touched, outward)) = nearest {
            let depth = |point: Point| (point - touched).dot(&outward);
            // The wall itself is half way through, and the robot may have come at a slant.
            let share = (through / 2.0 - depth(from)) / (depth(to) - depth(from));
            let in_wall = from.lerp(&to, share.max(-1.0));
            let point = in_wall - outward * depth(in_wall);
            let highest = self.highest_crossing.map_or(point.z, |z| z.max(point.z));
            self.highest_crossing = Some(highest);
            self.crossing = Some(WallCrossing {
                highest,
                point,
                outward,
                time: context.state.now,
            });
        }
    }

    fn extend_track(&mut self, position: Point, radius: f64) {
        if let Some(loop_start) = self
            .track
            .iter()
            .position(|&point| (point - position).norm() < radius)
        {
            self.track.truncate(loop_start + 1);
        }
        self.track
            .drain(..self.track.len().saturating_sub(MOST_TRACK_POINTS));
        self.track.push(position);
    }
}

fn is_on(map: &Map, position: Point) -> bool {
    let is_unbounded = |(node, _)| {
        map.region_of(node)
            .is_some_and(|region| map.region(region).bounds.is_empty())
    };
    !map.regions_at(position).is_empty()
        || map
            .nodes_near(position, NEAR_NODE)
            .next()
            .is_some_and(is_unbounded)
}
