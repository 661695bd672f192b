//! Lists the wall of a tank in upright strips, as `import` does. Only those show a reader of the map that it is round.

use super::cylinder::Cylinder;
use crate::{
    base::{
        geometry::{Point, Vector, extent, turned},
        point_index::PointIndex,
    },
    map::Surface,
};
use itertools::Itertools;
use std::f64::consts::TAU;

/// A strip is at most this wide, m, and there are at least so many round the wall.
const WIDEST: f64 = 0.4;
const FEWEST: f64 = 16.0;
/// Its length is found in steps of this, m.
const STEP: f64 = 0.2;
/// The wall is taken to go on this far round from where it was touched, m.
const BRIDGED: f64 = 1.5;
/// It has an opening, such as a manhole, within this distance of where the robot has flown out through it, m.
const OPENING_REACH: f64 = 0.7;

/// `spots` are where `tank` was touched, and `track` is where the robot's centre has been.
pub fn strips(tank: &Cylinder, spots: &[Point], track: &[Point]) -> Vec<Surface> {
    let touched: PointIndex<()> = spots.iter().map(|&spot| (spot, ())).collect();
    let outside = track.iter().filter(|&&point| tank.gap(point) < 0.0);
    let outside: PointIndex<()> = outside.map(|&point| (point, ())).collect();
    let is_wall =
        |point: &Point| touched.has_any(*point, BRIDGED) && !outside.has_any(*point, OPENING_REACH);

    let along = tank.along();
    let on_axis = tank.anchor() - tank.outward(tank.anchor());
    let felt = extent(spots.iter().map(|spot| (spot - on_axis).dot(&along)));
    let steps = ((felt.end - felt.start) / STEP).ceil() as u32;
    let circumference = TAU * tank.radius();
    let count = (circumference / WIDEST).ceil().max(FEWEST);

    let mut strips = Vec::new();
    for index in 0..count as u32 {
        let outward = turned(Vector::x(), TAU * f64::from(index) / count);
        let first = on_axis + along * felt.start + outward * tank.radius();
        let line = (0..=steps).map(|step| first + along * STEP * f64::from(step));
        for (_, run) in line.chunk_by(is_wall).into_iter().filter(|(is, _)| *is) {
            let run = Vec::from_iter(run);
            let middle = nalgebra::center(&run[0], &run[run.len() - 1]);
            let size = [STEP * run.len() as f64, circumference / count];
            strips.extend(Surface::new(middle, -outward, size).along(along));
        }
    }
    strips
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_tank_is_listed_between_its_lanes_but_not_at_a_manhole_or_where_it_was_never_felt() {
        let tank = Cylinder::new(Point::origin(), Vector::z(), 3.0);
        let on_wall = |bearing: f64, z: f64| Point::from(turned(Vector::new(3.0, 0.0, z), bearing));
        let half_round = (0..=30).map(|step| 0.1 * f64::from(step));
        let spots = half_round.flat_map(|bearing| [0.0, 2.0, 4.0].map(|z| on_wall(bearing, z)));
        let way_out = [2.6, 3.1].map(|y| Point::new(0.0, y, 1.0));
        let strips = strips(&tank, &Vec::from_iter(spots), &way_out);
        let is_wall = |bearing: f64, z: f64| {
            let place = on_wall(bearing, z);
            let is_at = |strip: &Surface| (strip.nearest(place, 0.0) - place).norm() < 0.02;
            strips.iter().any(is_at)
        };
        let manhole = TAU / 4.0;
        assert!(is_wall(0.5, 1.0) && is_wall(manhole, 3.0));
        assert!(!is_wall(manhole, 1.0) && !is_wall(0.5, 5.0) && !is_wall(-manhole, 2.0));
    }
}
