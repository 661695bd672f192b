//! The space that nothing is known of: wherever a large ball fits without holding any of the trail.
//!
//! The rest is the trail's *morphological closing*. It takes in the gaps between lanes, and nothing beyond them.

use crate::{
    base::{
        geometry::{Point, Vector, unit},
        parallel,
        point_index::PointIndex,
    },
    freespace::Nearest,
};
use rustc_hash::{FxHashMap, FxHashSet};

/// The ball's radius, in lane spacings. It must not fit between neighbouring lanes.
const BALL: f64 = 1.3;
/// Balls are tried on a lattice of this many lane spacings.
const STEP: f64 = 0.5;

#[derive(Debug)]
pub struct UnknownSpace {
    /// The middles of the balls that rest on the trail.
    balls: PointIndex<()>,
    /// The nearest of those to each lattice point that is nearer the trail than they are, or is beside one that is.
    nearest_balls: FxHashMap<[i64; 3], Point>,
    step: f64,
    ball: f64,
    robot_radius: f64,
}

impl UnknownSpace {
    pub fn around(trail: &PointIndex<()>, robot_radius: f64, lane_spacing: f64) -> UnknownSpace {
        let step = STEP * lane_spacing;
        let ball = BALL * lane_spacing;
        let mut near_trail = FxHashSet::default();
        let starts = trail.points().map(|point| lattice_point(point, step));
        let mut pending: Vec<_> = starts.filter(|&at| near_trail.insert(at)).collect();
        let mut balls = Vec::new();
        while let Some(at) = pending.pop() {
            let point = position(at, step);
            let flown = trail.nearest(point).unwrap_or(point);
            if let Some(outward) = (point - flown).try_normalize(ball) {
                balls.push((flown + outward * ball, ()));
                continue;
            }
            for (axis, sign) in (0..3).flat_map(|axis| [(axis, 1), (axis, -1)]) {
                let mut next = at;
                next[axis] += sign;
                if near_trail.insert(next) {
                    pending.push(next);
                }
            }
        }
        let balls: PointIndex<()> = balls.into_iter().collect();
        let mut near_trail = Vec::from_iter(near_trail);
        near_trail.sort_unstable();
        let with_balls = parallel::map(near_trail.len(), &near_trail, |&at| {
            Some((at, balls.nearest(position(at, step))?))
        });
        UnknownSpace {
            nearest_balls: with_balls.into_iter().flatten().collect(),
            balls,
            step,
            ball,
            robot_radius,
        }
    }

    /// Below 0 inside it. The robot's body has swept a little into each ball.
    pub fn nearest(&self, point: Point) -> Option<Nearest> {
        let solid = self.ball - self.robot_radius;
        if !self
            .nearest_balls
            .contains_key(&lattice_point(point, self.step))
        {
            let inward = self.balls.nearest(point)? - point;
            return Some(Nearest {
                distance: (self.step - inward.norm()).min(0.0) - solid,
                away: unit(inward).unwrap_or_else(Vector::z),
            });
        }
        // The balls stand so close that those of the eight lattice points around will do.
        let low = lattice_point(point - Vector::repeat(self.step / 2.0), self.step);
        let corner = |bits: i64| [0, 1, 2].map(|axis| low[axis] + (bits >> axis & 1));
        let balls = (0..8).filter_map(|bits| self.nearest_balls.get(&corner(bits)));
        let offsets = balls.map(|ball| point - ball);
        let offset = offsets.min_by(|a, b| a.norm_squared().total_cmp(&b.norm_squared()))?;
        Some(Nearest {
            distance: offset.norm() - solid,
            away: unit(offset).unwrap_or_else(Vector::z),
        })
    }
}

fn lattice_point(point: Point, step: f64) -> [i64; 3] {
    point.map(|value| (value / step).round() as i64).into()
}

fn position(lattice_point: [i64; 3], step: f64) -> Point {
    lattice_point.map(|steps| steps as f64 * step).into()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_space_between_lanes_is_known_and_the_space_beyond_them_is_not() {
        let lanes = [(0.0, 0.0), (0.0, 1.0), (1.0, 0.0), (1.0, 1.0)];
        let along = |(y, z)| (0..50).map(move |x| (Point::new(f64::from(x) / 10.0, y, z), ()));
        let unknown = UnknownSpace::around(&lanes.into_iter().flat_map(along).collect(), 0.25, 1.0);
        let distance = |y| unknown.nearest(Point::new(2.5, y, 0.5)).unwrap().distance;
        assert!((0.6..0.75).contains(&distance(0.5)), "{}", distance(0.5));
        assert!(distance(1.3) < 0.0);
        assert!(distance(9.0) < -5.0);
    }
}
