//! The opening that a pipe leads through, as the surfaces round it show it.

use super::{ids::NodeId, model::Map, parts::Way, surface::Surface};
use crate::base::geometry::{Point, Vector, extent, tangents, unit};
use std::ops::Range;

/// The wall is looked for this far beyond the pipe's `max_radius`, but no further than this, m.
const WALL_MARGIN: f64 = 0.35;
const FURTHEST_RIM: f64 = 1.3;
/// The pipe's own point is this far in front of a face of the wall, m.
const IN_THE_WALL: Range<f64> = -0.6..0.2;
/// A wall has at least this area, m², and the cosine between its normal and the pipe is above this.
const SMALLEST_WALL: f64 = 0.15;
const LEAST_COSINE: f64 = 0.25;
/// Faces with a cosine above this are of one wall.
const PARALLEL: f64 = 0.95;
/// The rim is found to this, m.
const RIM_STEP: f64 = 0.01;
/// An opening whose normal has less z than this is level.
const LEVEL: f64 = 0.3;

#[derive(Clone, Copy, Debug)]
pub struct Doorway {
    /// In the opening, and half way through the wall.
    pub middle: Point,
    /// The unit vector through it.
    pub through: Vector,
    /// Half the wall's thickness, m.
    pub half_depth: f64,
    /// The unit vectors across it. The first is level.
    pub axes: [Vector; 2],
    /// How far its rim is from the middle along each of those, where the surfaces show both sides.
    pub half_size: [Option<f64>; 2],
    /// Of the largest sphere that fits.
    pub max_radius: f64,
}

impl Doorway {
    /// One in a thin wall, whose rim is not known.
    pub fn at(middle: Point, through: Vector, max_radius: f64) -> Doorway {
        Doorway {
            middle,
            through,
            half_depth: 0.0,
            axes: tangents(through).into(),
            half_size: [None; 2],
            max_radius,
        }
    }

    pub fn is_level(&self) -> bool {
        self.through.z.abs() < LEVEL
    }

    /// How far `point` is beyond the middle.
    pub fn depth(&self, point: Point) -> f64 {
        (point - self.middle).dot(&self.through)
    }
}

impl Map {
    /// The mean direction from a pipe's `point` to its `end` and that one's neighbours. The pipe itself may be a short step in any direction.
    fn side_of(&self, point: Point, end: NodeId) -> Vector {
        let neighbours = self.neighbours(end).iter().map(|&(node, _)| node);
        let directions = neighbours
            .chain([end])
            .filter_map(|node| unit(self.point(node) - point));
        unit(directions.sum()).unwrap_or_default()
    }

    /// For a robot that comes from the pipe's end `from`. None if the map has no wall round the pipe.
    pub(crate) fn doorway(&self, pipe: NodeId, from: NodeId) -> Option<Doorway> {
        let to = self.pipe(pipe)?.ends.into_iter().find(|&end| end != from)?;
        let point = self.point(pipe);
        let along = unit(self.side_of(point, to) - self.side_of(point, from))?;
        let max_radius = self.rules(Way::Pipe(pipe)).max_radius;
        let around = || self.surfaces().within(point, FURTHEST_RIM);
        let is_face = |surface: &&Surface| IN_THE_WALL.contains(&surface.height(point));
        let is_wall = |surface: &&Surface| {
            surface.area() > SMALLEST_WALL
                && surface.normal.dot(&along).abs() > LEAST_COSINE
                && !surface.is_behind_or_before(point)
                && surface.gap(point).norm() < max_radius + WALL_MARGIN
        };
        let walls = around().filter(is_face).filter(is_wall);
        // A stiffener beside the opening may be larger than the known part of the wall, but it does not face the pipe.
        let facing_area = |wall: &Surface| wall.area() * wall.normal.dot(&along).powi(2);
        let wall = walls.max_by(|a, b| facing_area(a).total_cmp(&facing_area(b)))?;
        let through = wall.normal * wall.normal.dot(&along).signum();
        let is_parallel = |surface: &&Surface| surface.normal.dot(&through).abs() > PARALLEL;
        let faces: Vec<_> = around().filter(is_face).filter(is_parallel).collect();
        let depths = faces
            .iter()
            .map(|face| -face.height(point) * face.normal.dot(&through));
        let Range { start, end } = extent(depths);
        let mut middle = point + through * (start + end) / 2.0;
        let rim = |direction: Vector| {
            let mut steps =
                (1..(FURTHEST_RIM / RIM_STEP) as u32).map(|step| f64::from(step) * RIM_STEP);
            let is_wall_at = |at: Point| faces.iter().any(|face| face.is_behind_or_before(at));
            steps.find(|&distance| is_wall_at(point + direction * distance))
        };
        let axes: [Vector; 2] = tangents(through).into();
        let half_size = axes.map(|axis| {
            let [ahead, behind] = [rim(axis)?, rim(-axis)?];
            middle += axis * (ahead - behind) / 2.0;
            Some((ahead + behind) / 2.0)
        });
        Some(Doorway {
            middle,
            through,
            half_depth: (end - start) / 2.0,
            axes,
            half_size,
            max_radius,
        })
    }
}
