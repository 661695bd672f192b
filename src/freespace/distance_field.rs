//! A distance field: free space as a grid of clearances.

use crate::base::geometry::{Point, Vector};

/// More cells than this are refused: each costs some 20 bytes on the way to a map.
pub const MOST_CELLS: usize = 24_000_000;

/// For each cell, at most the distance from its middle to the nearest obstacle. The outermost cells are 0.
#[derive(Debug)]
pub struct DistanceField {
    /// The middle of the first cell.
    pub origin: Point,
    pub step: f64,
    pub size: [usize; 3],
    pub clearance: Vec<f32>,
}

impl DistanceField {
    /// Clearances are measured up to this many robot radii. Any more says nothing new of rooms or doors.
    pub const FARTHEST: f64 = 10.0;

    pub fn blocked(origin: Point, step: f64, size: [usize; 3]) -> DistanceField {
        DistanceField {
            origin,
            step,
            size,
            clearance: vec![0.0; size.iter().product()],
        }
    }

    pub fn strides(&self) -> [usize; 3] {
        [1, self.size[0], self.size[0] * self.size[1]]
    }

    pub fn point(&self, cell: usize) -> Point {
        let strides = self.strides();
        self.origin
            + Vector::from_fn(|axis, _| (cell / strides[axis] % self.size[axis]) as f64) * self.step
    }

    /// Of a cell that is not outermost.
    pub fn neighbours(&self, cell: usize) -> [usize; 6] {
        let [x, y, z] = self.strides();
        [cell - x, cell + x, cell - y, cell + y, cell - z, cell + z]
    }

    /// The cell at the low corner of the eight around `point`, and how far toward the high corner the point is.
    pub fn locate(&self, point: Point) -> Option<(usize, Vector)> {
        let place = (point - self.origin) / self.step;
        let is_inside =
            (0..3).all(|axis| (0.0..(self.size[axis] - 1) as f64).contains(&place[axis]));
        is_inside.then(|| {
            (
                (0..3)
                    .map(|axis| place[axis] as usize * self.strides()[axis])
                    .sum(),
                place.map(f64::fract),
            )
        })
    }

    /// Turns the cells that are above 0 into their distances from the nearest face of any other cell.
    pub fn measure_from_cubes(&mut self, farthest: f64) {
        let reach = (farthest / self.step).ceil() as f32;
        for cell in self.clearance.iter_mut() {
            *cell = if *cell > 0.0 { reach * reach } else { 0.0 };
        }
        // Squared distances add up axis by axis.
        for (axis, stride) in self.strides().into_iter().enumerate() {
            let length = self.size[axis];
            let mut line = Vec::new();
            for first in
                (0..self.clearance.len()).filter(|cell| (cell / stride).is_multiple_of(length))
            {
                line.clear();
                line.extend((0..length).map(|index| self.clearance[first + index * stride]));
                for index in 0..length {
                    let mut least = line[index];
                    for (offset, gap) in (1..=index.min(length - 1 - index))
                        .map(|offset| (offset, (offset as f32 - 0.5).powi(2)))
                    {
                        if gap >= least {
                            break;
                        }
                        least = least.min(gap + line[index - offset].min(line[index + offset]));
                    }
                    self.clearance[first + index * stride] = least;
                }
            }
        }
        for cell in self.clearance.iter_mut() {
            *cell = cell.sqrt() * self.step as f32;
        }
    }

    /// At most the squared clearance at `point`. Squared distance to a set, less squared distance to
    /// the origin, is concave, so this blend of the eight cells around can only fall short.
    fn squared_at(&self, point: Point) -> f64 {
        let (Some((low, share)), strides) = (self.locate(point), self.strides()) else {
            return 0.0;
        };
        let corner = |bits: usize| {
            let is_high = |axis: usize| bits >> axis & 1 == 1;
            let weight: f64 = (0..3)
                .map(|axis| {
                    if is_high(axis) {
                        share[axis]
                    } else {
                        1.0 - share[axis]
                    }
                })
                .product();
            weight
                * f64::from(
                    self.clearance[low
                        + (0..3)
                            .filter(|&axis| is_high(axis))
                            .map(|axis| strides[axis])
                            .sum::<usize>()],
                )
                .powi(2)
        };
        (0..8).map(corner).sum::<f64>()
            - share.iter().map(|share| share * (1.0 - share)).sum::<f64>() * self.step * self.step
    }

    /// At most the least clearance on the way from `a` to `b`.
    pub fn clearance_along(&self, a: Point, b: Point) -> f64 {
        let steps = (2.0 * (b - a).norm() / self.step).ceil().max(1.0);
        let least = (0..=steps as usize)
            .map(|step| self.squared_at(a.lerp(&b, step as f64 / steps)))
            .fold(f64::INFINITY, f64::min);
        (least - ((b - a).norm() / steps / 2.0).powi(2))
            .max(0.0)
            .sqrt()
    }

    /// The clearance that a cell needs for `clearance_along` to pass `radius` on the way to a like neighbour.
    pub fn needed(&self, radius: f64) -> f32 {
        /// Saving a map rounds its points to the millimetre, m.
        const ROUNDING: f64 = 0.002;
        /// What `clearance_along` takes off between two neighbours, in cells: just over root 5 / 4.
        const BLENDING_LOSS: f64 = 0.56;
        (radius + ROUNDING).hypot(BLENDING_LOSS * self.step) as f32
    }
}
