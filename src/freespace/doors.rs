//! Doors: the middle of the clearest part of each opening between two rooms.

use super::{cells::Cells, grid::FACES, narrows::is_faced, obstacles::Obstacles, rooms::Rooms};
use crate::base::{
    geometry::{Point, Vector},
    point_index::PointIndex,
};
use std::collections::BTreeMap;

/// Two doors in the same opening are at least this many robot radii apart.
const SPACING_RADII: f64 = 8.0;
/// In a wide opening, they are at least this many times their clearance apart.
const SPACING_CLEARANCES: f64 = 2.5;
/// The part of an opening within this of its greatest clearance is as good as level, m.
const PLATEAU: f64 = 0.01;
/// Two crossings are in the same opening if the way between them has this many robot radii of clearance.
const SAME_OPENING: f64 = 0.75;
/// A learned door is within this many robot radii of where the robot has flown through.
const BESIDE_TRACK: f64 = 0.6;
/// The walls of a door are looked for from these many robot radii to each side of it.
const SHIFTS: [f64; 3] = [0.0, 0.8, 1.6];

/// Two neighbouring cells of different rooms.
pub type Door = [usize; 2];

pub fn doors(cells: &Cells, rooms: &Rooms, obstacles: &dyn Obstacles) -> Vec<Door> {
    let mut borders: BTreeMap<[usize; 2], Vec<Door>> = BTreeMap::new();
    for cell in rooms.cells() {
        for next in cells
            .neighbours(cell)
            .filter(|&next| rooms.has(next) && rooms.of(next) > rooms.of(cell))
        {
            borders
                .entry([rooms.of(cell), rooms.of(next)])
                .or_default()
                .push([cell, next]);
        }
    }
    borders
        .into_values()
        .flat_map(|border| doors_in(cells, where_flown(cells, border), obstacles))
        .collect()
}

/// The crossings of a border that are beside the robot's track, if that crosses it. The rest of a learned wall may only seem open.
fn where_flown(cells: &Cells, mut border: Vec<Door>) -> Vec<Door> {
    let is_flown = |door: &&Door| door.iter().all(|cell| cells.track_cells().contains(cell));
    let flown = border
        .iter()
        .filter(is_flown)
        .map(|door| (cells.point(door[0]), ()));
    let flown: PointIndex<()> = flown.collect();
    if flown.len() > 0 {
        border.retain(|door| flown.has_any(cells.point(door[0]), BESIDE_TRACK * cells.radius));
    }
    border
}

/// Joins rooms that meet where `walls` leave more than `widest` open. Such a pass is narrow only for lack of knowledge.
pub fn join_unwalled(cells: &Cells, rooms: &mut Rooms, walls: &dyn Obstacles, widest: f64) {
    let is_narrow = |point: Point| {
        let nearest = walls.nearest(point, widest / 2.0);
        let in_the_open = nearest.filter(|nearest| nearest.distance > 0.0);
        in_the_open.is_some_and(|nearest| is_faced(walls, point, nearest, widest / 2.0))
    };
    // The border may lie a little to one side of the wall.
    let is_walled = |door: &Door| {
        let around = FACES.into_iter().flat_map(|(axis, sign)| {
            SHIFTS.map(|radii| Vector::ith(axis, f64::from(sign) * radii * cells.radius))
        });
        around
            .map(|shift| cells.point(door[0]) + shift)
            .any(is_narrow)
    };
    let mut passes = doors(cells, rooms, walls);
    passes.retain(|door| !is_walled(door));
    rooms.join(passes);
}

/// `border` has every crossing between two rooms.
fn doors_in(cells: &Cells, mut border: Vec<Door>, obstacles: &dyn Obstacles) -> Vec<Door> {
    let width = |door: Door| cells.clearance(door[0]).min(cells.clearance(door[1]));
    let distance = |door: Door, point: Point| (cells.point(door[0]) - point).norm();
    border.sort_by(|&a, &b| width(b).total_cmp(&width(a)));
    let mut doors = Vec::new();
    while let Some(&widest) = border.first() {
        let spacing = (SPACING_RADII * cells.radius).max(SPACING_CLEARANCES * width(widest));
        let is_beside = |a: Door, b: Door, reach: f64| {
            let ends = [a, b].map(|door| cells.point(door[0]));
            // What is only guessed of a wall may seem to split one door in two.
            let is_split = || {
                cells.grid.assured.is_some()
                    && !obstacles.is_clear(ends, SAME_OPENING * cells.radius)
            };
            distance(a, ends[1]) < reach && !is_split()
        };
        let plateau: Vec<Door> = border
            .iter()
            .copied()
            .take_while(|&door| width(door) > width(widest) - PLATEAU)
            .filter(|&door| is_beside(door, widest, spacing / 2.0))
            .collect();
        let sum: Vector = plateau.iter().map(|door| cells.point(door[0]).coords).sum();
        let middle = Point::from(sum / plateau.len() as f64);
        let door = plateau
            .into_iter()
            .min_by(|&a, &b| distance(a, middle).total_cmp(&distance(b, middle)))
            .unwrap_or(widest);
        border.retain(|&other| other != door && !is_beside(other, door, spacing));
        doors.push(door);
    }
    doors
}
