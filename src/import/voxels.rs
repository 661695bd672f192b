//! A grid of blocked and free voxels, and the few large boxes that fill its blocked ones.

use crate::{
    base::{
        file_error::Problem,
        geometry::{Bounds, Point, Vector},
    },
    world::Solid,
};
use std::ops::Range;

/// A larger grid gets larger voxels.
const MOST_VOXELS: f64 = 150e6;
/// They are never made larger than this, m.
const COARSEST: f64 = 1.0;
/// A face this near a voxel's is on it, as a share of its side.
const SLACK: f64 = 1e-6;

/// What a floor plan or a scan says of a place.
#[derive(Clone, Copy, PartialEq)]
pub enum Occupancy {
    Free,
    Occupied,
    Unknown,
}

impl Occupancy {
    pub fn is_blocked(self, unknown_is_free: bool) -> bool {
        self == Occupancy::Occupied || self == Occupancy::Unknown && !unknown_is_free
    }
}

pub struct Voxels {
    /// The low corner of the first voxel.
    origin: Point,
    step: Vector,
    size: [usize; 3],
    is_blocked: Vec<bool>,
}

impl Voxels {
    pub fn new(origin: Point, step: Vector, size: [usize; 3], is_blocked: bool) -> Voxels {
        Voxels {
            origin,
            step,
            size,
            is_blocked: vec![is_blocked; size.iter().product()],
        }
    }

    /// Cubes of `side`, or of a multiple if need be, with one more all round `bounds`.
    pub fn around(
        bounds: Bounds,
        side: f64,
        is_blocked: bool,
        notes: &mut Vec<String>,
    ) -> Result<Voxels, Problem> {
        let layout = |side: f64| {
            let first = (bounds.min / side).map(|index| index.floor() - 1.0);
            let last = (bounds.max / side).map(|index| index.floor() + 2.0);
            (first * side, (last - first).sup(&Vector::zeros()))
        };
        let doubled = |side: &f64| Some(side * 2.0).filter(|&side| side <= COARSEST);
        let fitting = std::iter::successors(Some(side), doubled)
            .find(|&side| layout(side).1.product() <= MOST_VOXELS);
        let Some(used) = fitting else {
            let [x, y, z]: [f64; 3] = bounds.size().into();
            return Err(Problem::whole(format!(
                "it spans {x:.0} x {y:.0} x {z:.0} m, which is over the limit of {} million voxels; give --bounds",
                MOST_VOXELS / 1e6
            )));
        };
        if used > side {
            notes.push(format!("it is so large that voxels of {used:.2} m were used; --bounds would keep its detail"));
        }
        let (origin, size) = layout(used);
        Ok(Voxels::new(
            origin,
            Vector::repeat(used),
            size.map(|count| count as usize).into(),
            is_blocked,
        ))
    }

    pub fn side(&self) -> f64 {
        self.step.min()
    }

    fn index(&self, [x, y, z]: [usize; 3]) -> usize {
        x + self.size[0] * (y + self.size[1] * z)
    }

    pub fn set(&mut self, place: [usize; 3], is_blocked: bool) {
        let index = self.index(place);
        self.is_blocked[index] = is_blocked;
    }

    /// Sets the voxel that holds `point`, if there is one.
    pub fn set_at(&mut self, point: Point, is_blocked: bool) {
        let place = (point - self.origin).component_div(&self.step);
        if (0..3).all(|axis| (0.0..self.size[axis] as f64).contains(&place[axis])) {
            self.set(place.map(|value| value as usize).into(), is_blocked);
        }
    }

    /// Sets every voxel that `bounds` overlaps.
    pub fn fill(&mut self, bounds: Bounds, is_blocked: bool) {
        let [low, high] =
            [bounds.min, bounds.max].map(|corner| (corner - self.origin).component_div(&self.step));
        let block = std::array::from_fn(|axis| {
            let end = ((high[axis] - SLACK).ceil() as usize).min(self.size[axis]);
            ((low[axis] + SLACK) as usize).min(end)..end
        });
        for row in self.rows(&block) {
            self.is_blocked[row].fill(is_blocked);
        }
    }

    /// The indices of a block of voxels, a row at a time.
    fn rows(&self, [x, y, z]: &[Range<usize>; 3]) -> Vec<Range<usize>> {
        let firsts = z
            .clone()
            .flat_map(|z| y.clone().map(move |y| self.index([x.start, y, z])));
        firsts.map(|first| first..first + x.len()).collect()
    }

    /// Each box grows from the first voxel that is left, along x, then y, then z.
    pub fn into_solids(mut self) -> Vec<Solid> {
        let mut solids = Vec::new();
        for index in 0..self.is_blocked.len() {
            if !self.is_blocked[index] {
                continue;
            }
            let [width, depth, _] = self.size;
            let mut block = [
                index % width,
                index / width % depth,
                index / (width * depth),
            ]
            .map(|at| at..at + 1);
            for axis in 0..3 {
                while self.can_grow(&block, axis) {
                    block[axis].end += 1;
                }
            }
            for row in self.rows(&block) {
                self.is_blocked[row].fill(false);
            }
            let min = Vector::from_fn(|axis, _| block[axis].start as f64).component_mul(&self.step);
            let max = Vector::from_fn(|axis, _| block[axis].end as f64).component_mul(&self.step);
            solids.push(Solid::block(self.origin + min, self.origin + max));
        }
        solids
    }

    fn can_grow(&self, block: &[Range<usize>; 3], axis: usize) -> bool {
        let mut layer = block.clone();
        layer[axis] = block[axis].end..block[axis].end + 1;
        block[axis].end < self.size[axis]
            && self
                .rows(&layer)
                .into_iter()
                .all(|row| !self.is_blocked[row].contains(&false))
    }
}
