//! Rooms and doors in a field, by watershed: a room is the space around a peak of clearance, and a
//! door is a pass between two that is much narrower than either.

use super::{distance_field::DistanceField, sketch::turned_bounds};
use crate::base::{
    geometry::{Bounds, Point, Vector, turned},
    graph::UnionFind,
};
use std::collections::BTreeMap;

pub const NO_ROOM: u32 = u32::MAX;
/// A pass is a door if its clearance is under this share of the lower peak's.
const NARROW: f32 = 0.7;
/// The smallest room has this floor area, m², for the robot's centre, to a height of one radius.
const SMALLEST_ROOM: f64 = 6.0;
/// In robot radii: two doors between the same rooms are at least this far apart.
const DOOR_SPACING: f64 = 8.0;

/// The part of an opening within this of its greatest clearance is as good as level, m.
const PLATEAU: f32 = 0.01;

#[derive(Debug)]
pub struct Rooms {
    /// For each cell.
    pub room_of: Vec<u32>,
    /// The cells of all the rooms, the clearest first.
    pub cells: Vec<u32>,
    /// Two neighbouring cells of different rooms.
    pub doors: Vec<[usize; 2]>,
    /// How many separate spaces were left out.
    pub dropped: usize,
}

impl Rooms {
    /// With a `seed` cell, only the space that it reaches. Otherwise all but the smallest pockets.
    pub fn find(field: &DistanceField, radius: f64, seed: Option<usize>) -> Rooms {
        let clearance = &field.clearance;
        let needed = field.needed(radius);
        let mut cells: Vec<u32> = (0..clearance.len() as u32)
            .filter(|&cell| clearance[cell as usize] >= needed)
            .collect();
        cells.sort_by(|&a, &b| clearance[b as usize].total_cmp(&clearance[a as usize]));
        // Each cell joins the basin of its clearest neighbour so far. Passes are met highest first.
        let mut room_of = vec![NO_ROOM; clearance.len()];
        let mut peaks = Vec::new();
        let mut sizes = Vec::new();
        let mut passes = BTreeMap::new();
        for cell in cells.iter().map(|&cell| cell as usize) {
            let earlier = field
                .neighbours(cell)
                .into_iter()
                .filter(|&next| room_of[next] != NO_ROOM);
            let basin = earlier
                .clone()
                .max_by(|&a, &b| clearance[a].total_cmp(&clearance[b]))
                .map_or(peaks.len() as u32, |next| room_of[next]);
            if basin as usize == peaks.len() {
                peaks.push(clearance[cell]);
                sizes.push(0_usize);
            }
            for other in earlier
                .map(|next| room_of[next])
                .filter(|&other| other != basin)
            {
                passes
                    .entry([basin.min(other) as usize, basin.max(other) as usize])
                    .or_insert(clearance[cell]);
            }
            room_of[cell] = basin;
            sizes[basin as usize] += 1;
        }
        let mut passes: Vec<_> = passes.into_iter().collect();
        passes.sort_by(|a, b| b.1.total_cmp(&a.1));
        // Basins are numbered from the highest peak down, so a set's least member has its peak.
        let mut rooms = UnionFind::new(peaks.len());
        let smallest = (SMALLEST_ROOM * radius / field.step.powi(3)) as usize;
        for by_size in [false, true] {
            for &(basins, height) in &passes {
                let [a, b] = basins.map(|basin| rooms.find(basin));
                let is_one_room = if by_size {
                    sizes[a].min(sizes[b]) < smallest
                } else {
                    height > NARROW * peaks[a.max(b)]
                };
                if is_one_room && rooms.join(a, b) {
                    sizes[a.min(b)] += sizes[a.max(b)];
                }
            }
        }
        let mut spaces = rooms.clone();
        for &([a, b], _) in passes.iter() {
            spaces.join(a, b);
        }
        let seeded = seed.map(|cell| spaces.find(room_of[cell] as usize));
        let is_kept = |space: usize| {
            seeded.map_or(sizes[space] >= smallest || space == 0, |seeded| {
                space == seeded
            })
        };
        let dropped = (0..peaks.len())
            .filter(|&basin| spaces.find(basin) == basin && !is_kept(basin))
            .count();
        for &cell in &cells {
            let basin = room_of[cell as usize] as usize;
            room_of[cell as usize] = if is_kept(spaces.find(basin)) {
                rooms.find(basin) as u32
            } else {
                NO_ROOM
            };
        }
        cells.retain(|&cell| room_of[cell as usize] != NO_ROOM);
        let doors = doors(field, &room_of, &cells, DOOR_SPACING * radius);
        Rooms {
            room_of,
            cells,
            doors,
            dropped,
        }
    }

    /// The smallest box, at any whole degree of yaw, around each room.
    pub fn bounds(&self, field: &DistanceField) -> BTreeMap<usize, Bounds> {
        let mut widest_door: BTreeMap<u32, f32> = BTreeMap::new();
        for &cell in self.doors.iter().flatten() {
            let widest = widest_door.entry(self.room_of[cell]).or_default();
            *widest = widest.max(field.clearance[cell]);
        }
        // The hull of a room's cells is that of the ends of its rows. Those clearer than any door
        // also reach out to the walls, and those in a doorway must not.
        let mut outlines: BTreeMap<usize, Vec<(Point, f64)>> = BTreeMap::new();
        for cell in self.cells.iter().map(|&cell| cell as usize) {
            let room = self.room_of[cell];
            let least = widest_door
                .get(&self.room_of[cell])
                .map_or(0.0, |door| door + field.step as f32);
            let kind = |cell: usize| (self.room_of[cell] == room, field.clearance[cell] > least);
            if kind(cell - 1) != kind(cell) || kind(cell + 1) != kind(cell) {
                outlines.entry(room as usize).or_default().push((
                    field.point(cell),
                    if kind(cell).1 {
                        f64::from(field.clearance[cell])
                    } else {
                        0.0
                    },
                ));
            }
        }
        let fit = |(room, outline): (usize, Vec<(Point, f64)>)| {
            let around = |yaw: f64| {
                let diagonal = turned(Vector::repeat(1.0), yaw);
                turned_bounds(
                    outline.iter().flat_map(|&(point, reach)| {
                        [point - diagonal * reach, point + diagonal * reach]
                    }),
                    yaw,
                    0.0,
                )
            };
            let area = |bounds: &Bounds| (bounds.max - bounds.min).xy().product();
            Some((
                room,
                (0..90)
                    .filter_map(|degrees| around(f64::from(degrees).to_radians()))
                    .min_by(|a, b| area(a).total_cmp(&area(b)))?,
            ))
        };
        outlines.into_iter().filter_map(fit).collect()
    }
}

/// The middle of the clearest part of each opening between two rooms.
fn doors(field: &DistanceField, room_of: &[u32], cells: &[u32], spacing: f64) -> Vec<[usize; 2]> {
    let mut borders: BTreeMap<[u32; 2], Vec<[usize; 2]>> = BTreeMap::new();
    for cell in cells.iter().map(|&cell| cell as usize) {
        for next in field
            .neighbours(cell)
            .into_iter()
            .filter(|&next| room_of[next] != NO_ROOM && room_of[next] > room_of[cell])
        {
            borders
                .entry([room_of[cell], room_of[next]])
                .or_default()
                .push([cell, next]);
        }
    }
    let width = |pair: &[usize; 2]| field.clearance[pair[0]].min(field.clearance[pair[1]]);
    let mut doors = Vec::new();
    for mut border in borders.into_values() {
        border.sort_by(|a, b| width(b).total_cmp(&width(a)));
        while let Some(&best) = border.first() {
            let from = |point: Point, pair: &[usize; 2]| (field.point(pair[0]) - point).norm();
            let plateau: Vec<_> = border
                .iter()
                .take_while(|pair| width(pair) > width(&best) - PLATEAU)
                .filter(|pair| from(field.point(best[0]), pair) < spacing / 2.0)
                .collect();
            let middle = Point::from(
                plateau
                    .iter()
                    .map(|pair| field.point(pair[0]).coords)
                    .sum::<Vector>()
                    / plateau.len() as f64,
            );
            let door = **plateau
                .iter()
                .min_by(|a, b| from(middle, a).total_cmp(&from(middle, b)))
                .unwrap_or(&&best);
            border.retain(|pair| from(field.point(door[0]), pair) >= spacing);
            doors.push(door);
        }
    }
    doors
}
