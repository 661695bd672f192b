//! Where a building is: round its walls, and from its floor to its roof or the top of its walls.

use super::{scene::World, solid::Solid};
use crate::{
    base::geometry::{Bounds, Point, Vector},
    freespace::{Obstacles, tightest_yaw, turned_bounds},
};

/// A solid that is lower than this share of its width is a floor or the ground, however far it spreads.
const FLAT: f64 = 0.02;
/// What rises above the walls is a pole, and no roof, if it has less than this share of their face.
const POLE_SHARE: f64 = 0.05;
/// It must also cover less than this area, m².
const POLE_AREA: f64 = 1.0;
/// A floor covers this share of the building, and its top is within this height of the bottom, m.
const FLOOR_SHARE: f64 = 0.4;
pub(super) const THICKEST_FLOOR: f64 = 1.2;
/// A wall is at least this high and this long, m. Those round a room add up to at least this length.
const LEAST_WALL: f64 = 1.8;
const LEAST_ROOM_WALLS: f64 = 20.0;
/// The robot can fly over a wall that has this much open air above it, m.
const HEADROOM: f64 = 1.0;
/// Only so many of the longest walls are looked at.
const MOST_WALLS: usize = 200;
/// A line that comes this near a solid has met it, m.
const GRAZE: f64 = 0.01;
/// A plane is the ground if its normal has this much z.
const LEVEL: f64 = 0.99;

#[derive(Clone, Copy, Debug)]
pub struct Extent {
    /// Turned to fit the walls.
    pub walls: Bounds,
    /// The same, square to the axes.
    pub square: Bounds,
    /// The height at which the walls stand.
    pub ground: f64,
}

fn is_standing(bounds: &Bounds) -> bool {
    bounds.size().z > FLAT * bounds.size().xy().min()
}

fn is_floor(bounds: &Bounds, building: &Bounds) -> bool {
    let is_low = bounds.max.z < (building.min.z + THICKEST_FLOOR).min(building.middle().z);
    is_low && bounds.size().xy().product() > FLOOR_SHARE * building.size().xy().product()
}

impl World {
    /// The usual height of the walls that have open air above them, if they are enough to make a room.
    pub fn open_wall_top(&self, extent: Extent) -> Option<f64> {
        let length = |wall: &Bounds| wall.size().xy().norm();
        let is_low_wall = |wall: &Bounds| {
            wall.size().z.min(length(wall)) > LEAST_WALL
                && wall.max.z + HEADROOM < extent.square.max.z
        };
        let mut walls: Vec<_> = self
            .solids()
            .filter_map(Solid::bounds)
            .filter(is_low_wall)
            .collect();
        walls.sort_by(|a, b| length(b).total_cmp(&length(a)));
        walls.truncate(MOST_WALLS);
        walls.retain(|wall| {
            let above = wall.middle() + Vector::z() * (wall.size().z / 2.0 + 2.0 * GRAZE);
            self.clearance_along([above, above + Vector::z() * extent.square.size().z], GRAZE)
                >= GRAZE
        });
        walls.sort_by(|a, b| a.max.z.total_cmp(&b.max.z));
        (walls.iter().map(length).sum::<f64>() > LEAST_ROOM_WALLS)
            .then(|| walls[walls.len() / 2].max.z)
    }

    /// None if it has nothing but planes.
    pub fn extent(&self) -> Option<Extent> {
        let mut boxes: Vec<_> = self.solids().filter_map(Solid::bounds).collect();
        let has_walls = boxes.iter().any(is_standing);
        let is_wall = |solid: &&Solid| {
            !has_walls || solid.bounds().is_some_and(|bounds| is_standing(&bounds))
        };
        let corners: Vec<Point> = self
            .solids()
            .filter(is_wall)
            .flat_map(Solid::corners)
            .collect();
        let mut square = Bounds::around(corners.iter().copied())?;
        let mut walls = turned_bounds(corners.iter().copied(), tightest_yaw(&corners))?;
        let plane = self.ground_plane().filter(|&height| height < square.max.z);
        let lowest = boxes
            .iter()
            .map(|bounds| bounds.min.z)
            .fold(f64::INFINITY, f64::min);
        let floors = boxes
            .iter()
            .filter(|bounds| is_floor(bounds, &square))
            .map(|floor| floor.max.z);
        let ground = floors.chain(plane).fold(square.min.z, f64::max);
        let top = top_without_poles(&mut boxes);
        for bounds in [&mut square, &mut walls] {
            bounds.min.z = plane.unwrap_or(lowest);
            bounds.max.z = top.max(bounds.min.z);
        }
        Some(Extent {
            walls,
            square,
            ground,
        })
    }

    /// The height of the highest level plane that faces up.
    pub fn ground_plane(&self) -> Option<f64> {
        let height = |solid: &Solid| match solid {
            Solid::HalfSpace { point, normal } if normal.z > LEVEL => Some(point.z),
            _ => None,
        };
        self.solids().filter_map(height).reduce(f64::max)
    }
}

/// Over a building with no roof, a lid at the tip of a pole would join every room to every other.
fn top_without_poles(boxes: &mut [Bounds]) -> f64 {
    let face = |bounds: &Bounds| bounds.size().xy().norm() * bounds.size().z;
    let whole_face: f64 = boxes.iter().map(face).sum();
    boxes.sort_by(|a, b| b.max.z.total_cmp(&a.max.z));
    let mut face_above = 0.0;
    let mut area_above = 0.0;
    let is_building = |bounds: &&Bounds| {
        face_above += face(bounds);
        area_above += bounds.size().xy().product();
        face_above >= POLE_SHARE * whole_face || area_above >= POLE_AREA
    };
    boxes
        .iter()
        .find(is_building)
        .map_or(0.0, |bounds| bounds.max.z)
}
