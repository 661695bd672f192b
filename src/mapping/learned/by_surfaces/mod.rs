//! A sketch of the space that the felt surfaces enclose. Rooms, doors and links are found as `import` finds them.

mod facets;
mod far_faces;
mod joining;
mod space;
mod unknown;

use super::evidence::Evidence;
use crate::{
    base::geometry::{Bounds, Point},
    freespace::{Cells, Enclosure, Rooms, Sketch, Spaces, join_unwalled, roadmap, turned_back},
};
pub use space::Space;

/// An opening of over this many lane spacings each way is no door.
const WIDEST_DOOR: f64 = 2.2;
/// The corner of the cubes keeps to a lattice of this many robot radii, so that nodes stay put as the map grows.
const CORNER_LATTICE: f64 = 25.6;
/// What lies beside a link that has not been flown is a guess, so this share of its room to spare is not counted on.
const DOUBTED_SHARE: f64 = 0.5;
const CENTIMETRES: f64 = 100.0;
/// The yaw of a room's bounds is saved to this many parts of a radian.
const YAW_PARTS: f64 = 1e4;

/// None if the space is too large to measure.
pub fn sketch(evidence: &Evidence, space: &Space) -> Option<Sketch> {
    let (points, steps) = evidence.flown_track();
    let points: Vec<_> = points.into_iter().map(|at| space.in_building(at)).collect();
    let enclosure = Enclosure {
        obstacles: space,
        bounds: bounds_around(&points, evidence.robot_radius)?,
    };
    let mut cells = Cells::measure(&enclosure, evidence.robot_radius, &|_| {})?;
    cells.add_track(&points, &steps, space);
    let mut rooms = visited_rooms(&cells);
    let widest = WIDEST_DOOR * evidence.lane_spacing;
    join_unwalled(&cells, &mut rooms, &space.walls, widest);
    let mut sketch = roadmap(&cells, &rooms, space, &|_| {});
    turn_to_map(&mut sketch, space);
    for (ends, rules) in &mut sketch.edges {
        let [from, to] = ends.map(|end| sketch.nodes[end].point);
        rules.is_flown = evidence.trail.has_swept(from, to);
        if !rules.is_flown {
            rules.max_radius = cautious(rules.max_radius, evidence.robot_radius);
        }
    }
    joining::join_to_base(&mut sketch, evidence, space);
    Some(sketch)
}

fn cautious(max_radius: f64, robot_radius: f64) -> f64 {
    let estimate = max_radius - DOUBTED_SHARE * (max_radius - robot_radius);
    ((estimate * CENTIMETRES).floor() / CENTIMETRES).max(robot_radius.min(max_radius))
}

fn bounds_around(points: &[Point], radius: f64) -> Option<Bounds> {
    let lattice = CORNER_LATTICE * radius;
    let mut bounds = Bounds::around(points.iter().copied())?.grown(2.0 * radius);
    bounds.min = bounds.min.map(|low| (low / lattice).floor() * lattice);
    Some(bounds)
}

/// Without the spaces that the robot has never been in, such as the inside of a cupboard.
fn visited_rooms(cells: &Cells) -> Rooms {
    let spaces = Spaces::find(cells);
    let mut is_visited = vec![false; spaces.volumes.len()];
    for cell in cells.track_cells() {
        is_visited[spaces.of(cell)] = true;
    }
    Rooms::find(cells, |cell| is_visited[spaces.of(cell)])
}

fn turn_to_map(sketch: &mut Sketch, space: &Space) {
    for node in &mut sketch.nodes {
        node.point = space.on_map(node.point);
    }
    for bounds in sketch.bounds.values_mut().flatten() {
        *bounds = turned_back(*bounds, space.yaw);
        bounds.yaw = (bounds.yaw * YAW_PARTS).round() / YAW_PARTS + 0.0;
    }
}
