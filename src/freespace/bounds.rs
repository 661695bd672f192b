//! Boxes that fit a room. A position inside them snaps only to that room's nodes.

use super::{cells::Cells, obstacles::Obstacles, rooms::Rooms};
use crate::base::{
    geometry::{Bounds, Point, Vector, to_millimetres, turned},
    parallel,
    point_index::PointIndex,
};
use nalgebra::Rotation3;
use std::collections::BTreeMap;

/// The tightest yaw is judged by about this many points.
const MOST_YAW_POINTS: usize = 4000;
/// A box stays square to the axes unless turning it saves this share of its area.
const WORTH_TURNING: f64 = 0.01;
/// A room that wraps round others is cut in two at most this many times over.
const MOST_CUTS: u32 = 5;
/// A cut that saves less than this share of the volume has found no corner.
const WORTH_CUTTING: f64 = 0.1;
/// Another room's node may be this many robot radii inside a box, as one in a doorway is.
const DOORWAY: f64 = 2.0;

/// The box around `points` that is turned by `yaw`.
pub fn turned_bounds(points: impl Iterator<Item = Point>, yaw: f64) -> Option<Bounds> {
    let yaw = (yaw * 1e4).round() / 1e4 + 0.0;
    let unturn = Rotation3::from_axis_angle(&Vector::z_axis(), -yaw);
    let square = Bounds::around(points.map(|point| unturn * point))?;
    Some(turned_back(square, yaw))
}

/// `square` is in the frame that is turned by `yaw`.
pub fn turned_back(square: Bounds, yaw: f64) -> Bounds {
    let middle = Point::from(turned(square.middle().coords, yaw));
    let half = square.size() / 2.0;
    Bounds {
        min: to_millimetres(middle - half),
        max: to_millimetres(middle + half),
        yaw: square.yaw + yaw,
    }
}

/// The yaw, to a whole degree, of the smallest box around `points`.
pub fn tightest_yaw(points: &[Point]) -> f64 {
    let stride = points.len() / MOST_YAW_POINTS + 1;
    let sample = || points.iter().copied().step_by(stride);
    let area =
        |yaw: f64| turned_bounds(sample(), yaw).map_or(0.0, |bounds| bounds.size().xy().product());
    let yaws = (1..90).map(|degrees| f64::from(degrees).to_radians());
    let mut best = (0.0, area(0.0) * (1.0 - WORTH_TURNING));
    for (yaw, area) in yaws.map(|yaw| (yaw, area(yaw))) {
        if area < best.1 {
            best = (yaw, area);
        }
    }
    (best.0 * 1e4).round() / 1e4
}

/// Boxes for each room that hold none of the other rooms' `nodes`, which are given as cells.
pub fn room_bounds(
    cells: &Cells,
    rooms: &Rooms,
    nodes: &[usize],
    obstacles: &dyn Obstacles,
) -> BTreeMap<usize, Vec<Bounds>> {
    let mut members: BTreeMap<usize, Vec<u32>> = BTreeMap::new();
    for cell in rooms.cells() {
        members.entry(rooms.of(cell)).or_default().push(cell as u32);
    }
    // A track that strays from a room, as through a window, does not widen it.
    for members in members.values_mut() {
        let is_cube = |&cell: &u32| !cells.track_cells().contains(&(cell as usize));
        if members.iter().any(is_cube) {
            members.retain(is_cube);
        }
    }
    // A cell that is next to a wall reaches out to it.
    let edge = |cell: usize| {
        let point = cells.point(cell);
        let reach = cells.radius + cells.side(cell);
        let wall = (cells.clearance(cell) < reach).then(|| obstacles.nearest(point, reach));
        wall.flatten().map_or(point, |wall| wall.foot(point))
    };
    // Where the finest cubes are left out, the others stand for them too.
    let unsplit = cells.grid.side(cells.grid.least_level) - cells.finest();
    let placed = |&node: &usize| (cells.point(node), rooms.of(node));
    let nodes: PointIndex<usize> = nodes.iter().map(placed).collect();
    let fit = |room: usize| -> Vec<Bounds> {
        let members = members[&room].iter().map(|&cell| cell as usize);
        let sample = members.clone().step_by(members.len() / MOST_YAW_POINTS + 1);
        let yaw = tightest_yaw(&sample.map(edge).collect::<Vec<_>>());
        let unturn = Rotation3::from_axis_angle(&Vector::z_axis(), -yaw);
        let squared = |point: Point| unturn * point;
        let pieces = members.map(|cell| {
            let point = squared(cells.point(cell));
            let half =
                Vector::repeat((cells.side(cell) / 2.0 + unsplit).min(cells.clearance(cell)));
            let edge = squared(edge(cell));
            Bounds::new(edge.inf(&(point - half)), edge.sup(&(point + half)))
        });
        let whole = pieces.clone().reduce(union);
        let around = whole.into_iter().flat_map(|whole| {
            let middle = turned(whole.middle().coords, yaw).into();
            nodes.within(middle, whole.size().norm() / 2.0)
        });
        let strangers = around.filter(|&(_, other_room)| other_room != room);
        let mut cover = Cover {
            strangers: strangers.map(|(point, _)| squared(point)).collect(),
            doorway: DOORWAY * cells.radius,
            boxes: Vec::new(),
        };
        // Most rooms need one box, and so no list of their pieces.
        match whole {
            Some(whole) if cover.intruders(whole).is_none() => cover.boxes.push(whole),
            _ => cover.add(&mut pieces.collect::<Vec<_>>(), MOST_CUTS),
        }
        let boxes = cover.boxes.into_iter();
        boxes.map(|square| turned_back(square, yaw)).collect()
    };
    let numbers: Vec<usize> = members.keys().copied().collect();
    let fitted = parallel::map(cells.len(), &numbers, |&room| fit(room));
    numbers.into_iter().zip(fitted).collect()
}

fn union(a: Bounds, b: Bounds) -> Bounds {
    Bounds::new(a.min.inf(&b.min), a.max.sup(&b.max))
}

/// The boxes of one room, in its own turned frame.
struct Cover {
    /// The nodes of other rooms.
    strangers: Vec<Point>,
    doorway: f64,
    boxes: Vec<Bounds>,
}

impl Cover {
    /// The box around the strangers that are well inside `whole`.
    fn intruders(&self, whole: Bounds) -> Option<Bounds> {
        let inner = whole.grown(-self.doorway);
        let is_inside = |point: &Point| *point > inner.min && *point < inner.max;
        Bounds::around(self.strangers.iter().copied().filter(is_inside))
    }

    fn add(&mut self, pieces: &mut [Bounds], cuts_left: u32) {
        let Some(whole) = pieces.iter().copied().reduce(union) else {
            return;
        };
        let Some(intruders) = self.intruders(whole).filter(|_| cuts_left > 0) else {
            return self.boxes.push(whole);
        };
        let (axis, at) = corner_cut(pieces, whole).unwrap_or_else(|| {
            // A ring has no corner to cut off, so it is cut through what it surrounds.
            let axis = whole.size().imax();
            (axis, intruders.middle()[axis])
        });
        sort_along(pieces, axis);
        let count = pieces.partition_point(|piece| piece.middle()[axis] < at);
        let (low, high) = pieces.split_at_mut(count);
        self.add(low, cuts_left - 1);
        self.add(high, cuts_left - 1);
    }
}

fn sort_along(pieces: &mut [Bounds], axis: usize) {
    pieces.sort_unstable_by(|a, b| a.middle()[axis].total_cmp(&b.middle()[axis]));
}

/// The axis and the place of the cut that leaves the two smallest boxes, if it saves enough.
fn corner_cut(pieces: &mut [Bounds], whole: Bounds) -> Option<(usize, f64)> {
    fn growing_volumes<'a>(pieces: impl Iterator<Item = &'a Bounds>) -> Vec<f64> {
        let grow = |so_far: &mut Option<Bounds>, &piece: &Bounds| {
            let grown = so_far.insert(so_far.map_or(piece, |so_far| union(so_far, piece)));
            Some(grown.size().product())
        };
        pieces.scan(None, grow).collect()
    }
    let mut least = whole.size().product() * (1.0 - WORTH_CUTTING);
    let mut best = None;
    for axis in 0..3 {
        sort_along(pieces, axis);
        let below = growing_volumes(pieces.iter());
        let above = growing_volumes(pieces.iter().rev());
        for count in 1..pieces.len() {
            let volume = below[count - 1] + above[pieces.len() - count - 1];
            if volume < least {
                least = volume;
                best = Some((axis, pieces[count].middle()[axis]));
            }
        }
    }
    best
}
