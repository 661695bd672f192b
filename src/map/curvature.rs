//! Finds the facets that are strips of a cylinder, as of a tank, a pipe or a column, and gives each its radius.

use super::surface::{Surface, SurfaceIndex};
use crate::base::geometry::tangential;

/// A strip is at least this long, m, and this many times as long as it is wide.
const LEAST_LENGTH: f64 = 1.0;
const LEAST_SLENDERNESS: f64 = 2.0;
/// Its neighbours are looked for this far from its middle, m, and run along it with at least this cosine.
const NEIGHBOURING: f64 = 1.0;
const PARALLEL: f64 = 0.999;
/// A neighbour's normal differs from its own by between these angles, rad.
const TURNS: [f64; 2] = [0.04, 1.3];
/// Both must then lie on one circle to within this, m.
const ON_CIRCLE: f64 = 0.02;
/// A radius is believed if this many neighbours give it, to within this share.
const LEAST_AGREEING: usize = 2;
const AGREEING: f64 = 0.15;
/// Anything sharper is an edge, m.
const LEAST_RADIUS: f64 = 0.1;

/// The same surfaces, each with its [`radius`](Surface::radius) if it has one.
pub fn with_radii(surfaces: SurfaceIndex) -> SurfaceIndex {
    let measured = |&surface: &Surface| Surface {
        radius: radius(&surface, &surfaces),
        ..surface
    };
    surfaces.iter().map(measured).collect()
}

fn is_strip(surface: &Surface) -> bool {
    let [width, height] = surface.size;
    width.max(height) > LEAST_LENGTH.max(LEAST_SLENDERNESS * width.min(height))
}

fn radius(strip: &Surface, all: &SurfaceIndex) -> Option<f64> {
    if !is_strip(strip) || !(strip.is_curved || strip.is_narrow()) {
        return None;
    }
    let neighbours = all.within(strip.middle, NEIGHBOURING);
    let radii: Vec<_> = neighbours
        .filter(|other| other.is_curved && is_strip(other))
        .filter_map(|other| shared_radius(strip, other))
        .collect();
    let agreeing = |radius: f64| {
        let is_near = move |other: &f64| (other - radius).abs() < AGREEING * radius.abs();
        Vec::from_iter(radii.iter().copied().filter(is_near))
    };
    let most = radii.iter().copied().map(agreeing).max_by_key(Vec::len)?;
    (most.len() >= LEAST_AGREEING).then(|| most.iter().sum::<f64>() / most.len() as f64)
}

/// That of the cylinder which both strips touch along their midlines, if there is one.
fn shared_radius(strip: &Surface, other: &Surface) -> Option<f64> {
    let along = strip.long_axis();
    let is_parallel = other.long_axis().dot(&along).abs() > PARALLEL;
    let turn = other.normal - strip.normal;
    let is_turned = (TURNS[0]..TURNS[1]).contains(&other.normal.angle(&strip.normal));
    let step = tangential(other.middle - strip.middle, along);
    let radius = -step.dot(&turn) / turn.norm_squared();
    let is_on_circle = (step + turn * radius).norm() < ON_CIRCLE && radius.abs() > LEAST_RADIUS;
    (is_parallel && is_turned && is_on_circle).then_some(radius)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::geometry::{Point, Vector, turned};
    use std::f64::consts::TAU;

    /// The radii that are found for a ring of upright strips, which face its axis if `radius` is above 0.
    fn found(radius: f64, sides: u32) -> Vec<Option<f64>> {
        let strip = |side: u32| {
            let normal = turned(Vector::x(), TAU * f64::from(side) / f64::from(sides));
            let width = TAU * radius.abs() / f64::from(sides);
            Surface {
                is_curved: true,
                ..Surface::new(Point::from(-normal * radius), normal, [width, 4.0])
            }
        };
        let measured = with_radii((0..sides).map(strip).collect());
        measured.iter().map(|strip| strip.radius).collect()
    }

    #[test]
    fn a_tank_and_a_column_have_a_radius_and_a_square_post_has_none() {
        for (radius, sides) in [(5.0, 72), (-0.25, 8)] {
            for found in found(radius, sides) {
                assert!((found.unwrap() - radius).abs() < 1e-6, "{found:?}");
            }
        }
        assert_eq!(found(-0.25, 4), [None; 4]);
    }
}
