//! Grows a rectangle over a surface, from one point of it.

use crate::{base::geometry::Point, map::Surface};

/// A side stops growing at this length, m. Rectangles overlap, and this bounds the work that they repeat.
const LONGEST_SIDE: f64 = 16.0;

/// `seed`, widened by each of `steps` in turn for as long as `is_on` accepts the points along its new edge.
/// Those points are at most the first step apart.
pub fn grow(seed: Surface, steps: &[f64], is_on: impl Fn(Point) -> bool) -> Surface {
    grow_up_to(seed, steps, LONGEST_SIDE, is_on)
}

/// As [`grow`], until a side is `longest`.
pub fn grow_up_to(
    seed: Surface,
    steps: &[f64],
    longest: f64,
    is_on: impl Fn(Point) -> bool,
) -> Surface {
    let mut patch = seed;
    for &step in steps {
        let mut growing = vec![(0, 1.0), (0, -1.0), (1, 1.0), (1, -1.0)];
        while !growing.is_empty() {
            growing.retain(|&(side, sign)| {
                let outward = patch.axes[side] * sign;
                let edge_middle = patch.middle + outward * (patch.size[side] / 2.0 + step);
                let edge = patch.axes[1 - side] * patch.size[1 - side];
                let pieces = (edge.norm() / steps[0]).ceil().max(1.0);
                let point = |index| edge_middle + edge * (f64::from(index) / pieces - 0.5);
                let grows = patch.size[side] + step <= longest
                    && (0..=pieces as u32).map(point).all(&is_on);
                if grows {
                    patch.middle += outward * step / 2.0;
                    patch.size[side] += step;
                }
                grows
            });
        }
    }
    patch
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::geometry::Vector;

    #[test]
    fn it_fills_a_wall_up_to_a_door() {
        let is_on = |point: Point| {
            let is_door = point.y > 3.0 && point.z < 2.0;
            (0.0..=5.0).contains(&point.y) && (0.0..=3.0).contains(&point.z) && !is_door
        };
        let seed = Surface::new(Point::new(0.0, 1.01, 1.01), Vector::x(), [0.0; 2]);
        let patch = grow(seed, &[0.4, 0.05], is_on);
        assert!(patch.size.iter().all(|side| (2.9..=3.0).contains(side)));
        assert!(patch.corners().into_iter().all(is_on));
    }
}
