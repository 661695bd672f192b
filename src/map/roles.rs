//! Tells the stiffeners of an imported map from the plating that they stand on.

use super::surface::{Role, Surface, SurfaceIndex};
use crate::base::geometry::Point;
use std::ops::Range;

/// A stiffener's face, and the strip of plating between two stiffeners, are narrower than this, m.
const WIDEST_STRIP: f64 = 0.7;
/// Plating goes on in the same plane for this far to each side of a strip's midline, m. A stiffener may stand on that very place.
const PLATING_REACH: f64 = 0.6;
const GAP_IN_PLATING: f64 = 0.1;
/// Two planes are one if the cosine between them is above this, and they are this near, m.
const PARALLEL: f64 = 0.99;
const SAME_PLANE: f64 = 0.02;
/// A rib is at least this long, and stands within this distance of plating, m.
const SHORTEST_RIB: f64 = 1.0;
const ON_PLATING: f64 = 0.35;
/// The next in a row of them faces within this cosine, and is this far off, m.
const ALIKE: f64 = 0.9;
const SPACING: Range<f64> = 0.3..1.2;

/// The same `lists`, with a role for each stiffener and for each strip of plating beside one. A role that is given stands.
pub fn with_roles(lists: [SurfaceIndex; 2]) -> [SurfaceIndex; 2] {
    let all = lists.iter().flat_map(SurfaceIndex::iter);
    let stiffeners: SurfaceIndex = all
        .filter(|one| is_stiffener(one, &lists))
        .copied()
        .collect();
    if stiffeners.is_empty() {
        return lists;
    }
    let role = |surface: &Surface| {
        let around = || stiffeners.within(surface.middle, SPACING.end);
        if around().any(|stiffener| stiffener == surface) {
            return Some(Role::Fitting);
        }
        let is_stiffened = around().any(|stiffener| runs_along(stiffener, surface));
        (is_stiffened && is_strip(surface) && is_plating(surface, &lists)).then_some(Role::Solid)
    };
    let with_role = |surface: &Surface| Surface {
        role: surface.role.or_else(|| role(surface)),
        ..*surface
    };
    [0, 1].map(|index| lists[index].iter().map(with_role).collect())
}

/// Whether it is one of a row of ribs, and so could be taken for its neighbour.
fn is_stiffener(surface: &Surface, lists: &[SurfaceIndex; 2]) -> bool {
    let is_neighbour = |other: &Surface| {
        other.normal.dot(&surface.normal) > ALIKE
            && other.long_axis().dot(&surface.long_axis()).abs() > PARALLEL
            && (other.nearest(surface.middle, 0.0) - surface.middle).norm() > SPACING.start
            && is_rib(other, lists)
    };
    is_rib(surface, lists) && near(lists, surface.middle, SPACING.end).any(is_neighbour)
}

/// Whether it is a long strip that stands on plating.
fn is_rib(surface: &Surface, lists: &[SurfaceIndex; 2]) -> bool {
    let stands_on = |other: &Surface| runs_along(surface, other) && is_plating(other, lists);
    is_strip(surface)
        && surface.size[0].max(surface.size[1]) > SHORTEST_RIB
        && !is_plating(surface, lists)
        && near(lists, surface.middle, ON_PLATING).any(stands_on)
}

/// A rib that ends on a bulkhead does not run along that.
fn runs_along(rib: &Surface, plating: &Surface) -> bool {
    rib.long_axis().cross(&plating.normal).norm() > PARALLEL
}

/// A facet of a cylinder does not count.
fn is_strip(surface: &Surface) -> bool {
    surface.size[0].min(surface.size[1]) < WIDEST_STRIP && surface.radius.is_none()
}

/// Whether it is flat, and its plane goes on to some side.
fn is_plating(surface: &Surface, lists: &[SurfaceIndex; 2]) -> bool {
    let across = surface.normal.cross(&surface.long_axis());
    let is_in_plane = |other: &Surface| {
        other.normal.dot(&surface.normal) > PARALLEL
            && other.height(surface.middle).abs() < SAME_PLANE
    };
    let goes_on = |side: f64| {
        let is_covered = |share: f64| {
            let place = surface.middle + across * side * share * PLATING_REACH;
            near(lists, place, GAP_IN_PLATING).any(is_in_plane)
        };
        is_covered(0.5) && is_covered(1.0)
    };
    !surface.is_curved && (goes_on(1.0) || goes_on(-1.0))
}

fn near(lists: &[SurfaceIndex; 2], point: Point, reach: f64) -> impl Iterator<Item = &Surface> {
    lists.iter().flat_map(move |list| list.within(point, reach))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::geometry::Vector;

    #[test]
    fn a_floor_between_stiffeners_is_solid_and_they_are_fittings_but_a_lone_one_is_not() {
        let strip = |y: f64, z: f64, width: f64| {
            Surface::new(Point::new(0.0, y, z), Vector::z(), [3.0, width])
        };
        let side = |y: f64| Surface::new(Point::new(0.0, y, 0.1), Vector::y(), [3.0, 0.2]);
        let lane = strip(0.35, 0.0, 0.25);
        let nooks = [strip(0.1, 0.0, 0.25), strip(0.9, 0.0, 0.85)];
        let roles_beside = |neighbour: f64| {
            let reachable = [lane, side(0.0), side(neighbour)].into_iter().collect();
            let [reachable, _] = with_roles([reachable, nooks.into_iter().collect()]);
            let role_of = |one: Surface| {
                let found = reachable.iter().find(|other| other.middle == one.middle);
                found.unwrap().role
            };
            [lane, side(0.0)].map(role_of)
        };
        assert_eq!(roles_beside(0.7), [Some(Role::Solid), Some(Role::Fitting)]);
        assert_eq!(roles_beside(5.0), [None, None]);
    }
}
