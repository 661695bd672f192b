//! Cuts a map into storeys, and each storey into the lines of a floor plan.

use super::style::middle_of;
use crate::{
    base::geometry::{Point, extent, level_crossing},
    map::{Map, RegionId, Surface},
};
use itertools::Itertools;
use std::ops::Range;

/// A plan is cut this share of the way up its storey's nodes, which is below the tops of doors.
const CUT_SHARE: f64 = 0.35;
/// A surface that the cut misses is cut at these instead, since a felt wall is known only in strips.
const OTHER_SHARES: [f64; 3] = [0.5, 0.18, 0.01];
/// A region whose middle is this near a storey's heights is still on it, m.
const HEIGHT_MARGIN: f64 = 0.5;

#[derive(Debug)]
pub struct Storey {
    pub regions: Vec<RegionId>,
    /// The lowest and the highest of its lowest region's nodes, m.
    heights: Range<f64>,
}

impl Storey {
    pub fn cut_height(&self) -> f64 {
        self.height_at(CUT_SHARE)
    }

    fn height_at(&self, share: f64) -> f64 {
        self.heights.start + share * (self.heights.end - self.heights.start)
    }

    /// Where the map's surfaces meet the cut.
    pub fn walls(&self, map: &Map) -> impl Iterator<Item = [Point; 2]> {
        map.surfaces().iter().filter_map(|surface| {
            let mut shares = std::iter::once(CUT_SHARE).chain(OTHER_SHARES);
            shares.find_map(|share| section(surface, self.height_at(share)))
        })
    }
}

/// From the lowest up. A region is on the storey that its middle is on.
pub fn storeys(map: &Map) -> Vec<Storey> {
    let with_middle = |region| Some((region, middle_of(map.region(region), map)?.z));
    let mut regions: Vec<_> = map.regions().filter_map(with_middle).collect();
    regions.sort_by(|(_, a), (_, b)| a.total_cmp(b));
    let mut storeys: Vec<Storey> = Vec::new();
    for (region, middle) in regions {
        match storeys.last_mut() {
            Some(storey) if middle < storey.heights.end + HEIGHT_MARGIN => {
                storey.regions.push(region)
            }
            _ => storeys.push(Storey {
                regions: vec![region],
                heights: extent(map.region(region).nodes().map(|node| map.point(node).z)),
            }),
        }
    }
    storeys
}

/// The line in which `surface` meets the level plane at `height`.
fn section(surface: &Surface, height: f64) -> Option<[Point; 2]> {
    let edges = surface.corners().into_iter().circular_tuple_windows();
    let mut crossings = edges.filter_map(|(from, to)| level_crossing([from, to], height));
    Some([crossings.next()?, crossings.next()?])
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_house_has_two_storeys_of_three_rooms_whose_plans_leave_the_doors_open() {
        let map = Map::parse(include_str!("../../config/maps/house_with_surfaces.yaml")).unwrap();
        let storeys = storeys(&map);
        assert_eq!(
            Vec::from_iter(storeys.iter().map(|storey| storey.regions.len())),
            [3, 3]
        );
        let door = map.point(map.node("hall_door").unwrap());
        let gap = |[a, b]: [Point; 2]| {
            let nearest = crate::base::geometry::nearest_on_segment(a, b, door);
            (nearest - door).xy().norm()
        };
        let least_gap = storeys[0]
            .walls(&map)
            .map(gap)
            .fold(f64::INFINITY, f64::min);
        assert!((least_gap - 0.6).abs() < 0.05, "{least_gap}");
    }
}
