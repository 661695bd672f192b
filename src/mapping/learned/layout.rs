//! A sketch of the space that the felt surfaces enclose. Rooms, doors and links are found as `import` finds them.

use super::{
    evidence::Evidence,
    space::{FlownTube, Space},
};
use crate::{
    base::{
        geometry::{Bounds, Point},
        point_index::PointIndex,
    },
    freespace::{
        Cells, Enclosure, Gaps, Rooms, Sketch, Spaces, join_unwalled, roadmap, turned_back,
    },
};

/// An opening of over this many lane spacings each way is no door.
const WIDEST_DOOR: f64 = 2.2;
/// The corner of the cubes keeps to a lattice of this many robot radii, so that nodes stay put as the map grows.
const CORNER_LATTICE: f64 = 25.6;
/// What lies beside a link that has not been flown is a guess, so this share of its room to spare is not counted on.
const UNSURE_SHARE: f64 = 0.5;
const CENTIMETRES: f64 = 100.0;
/// The yaw of a room's bounds is saved to this many parts of a radian.
const YAW_PARTS: f64 = 1e4;

/// Unless the robot `trusts_open_space`, the links keep to its trail. None if there is no trail.
pub fn sketch(evidence: &Evidence, space: &Space, trusts_open_space: bool) -> Option<Sketch> {
    let (points, steps) = evidence.flown_track();
    let points: Vec<_> = points.into_iter().map(|at| space.in_building(at)).collect();
    let measure = |points: &[Point]| {
        let bounds = bounds_around(points, evidence)?;
        Cells::measure(
            &Enclosure {
                obstacles: space,
                bounds,
                interior: None,
            },
            evidence.robot_radius,
            Gaps::Wide,
            &|_| {},
        )
    };
    // In a space that is too large for cubes, the track has to serve alone.
    let mut cells = measure(&points).or_else(|| measure(points.get(..1)?))?;
    cells.add_track(&points, &steps, space);
    let mut rooms = visited_rooms(&cells);
    let widest = WIDEST_DOOR * evidence.lane_spacing;
    join_unwalled(&cells, &mut rooms, &space.walls, widest);
    let mut sketch = if trusts_open_space {
        roadmap(&cells, &rooms, space, &[], &|_| {})
    } else {
        rooms.keep_to_track(&cells);
        let track: PointIndex<usize> = points.iter().copied().zip(cells.track_cells()).collect();
        let cell_at = |place| Some(track.nearest_first(space.in_building(place)).next()?.1);
        let stops: Vec<_> = evidence.places().filter_map(cell_at).collect();
        roadmap(&cells, &rooms, &FlownTube(space), &stops, &|_| {})
    };
    turn_to_map(&mut sketch, space);
    for (ends, rules) in &mut sketch.edges {
        let [from, to] = ends.map(|end| sketch.nodes[end].point);
        if !trusts_open_space {
            rules.max_radius = evidence.robot_radius;
        } else if !evidence.trail.has_swept(from, to) {
            rules.is_flown = false;
            rules.max_radius = cautious(rules.max_radius, evidence.robot_radius);
        }
    }
    Some(sketch)
}

fn cautious(max_radius: f64, robot_radius: f64) -> f64 {
    let estimate = max_radius - UNSURE_SHARE * (max_radius - robot_radius);
    ((estimate * CENTIMETRES).floor() / CENTIMETRES).max(robot_radius.min(max_radius))
}

fn bounds_around(points: &[Point], evidence: &Evidence) -> Option<Bounds> {
    let lattice = CORNER_LATTICE * evidence.robot_radius;
    let mut bounds = Bounds::around(points.iter().copied())?.grown(2.0 * evidence.robot_radius);
    if evidence.only_height().is_some() {
        bounds.min.z -= evidence.lane_spacing;
        bounds.max.z += evidence.lane_spacing;
    }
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
