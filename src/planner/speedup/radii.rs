//! Which radii leave out the same ways, so that they can share what is prepared for one of them.

use crate::map::{Map, Way};

/// The distinct values of `max_radius` among some ways, rising.
#[derive(Debug)]
pub struct Radii(Vec<f64>);

impl Radii {
    pub fn of(map: &Map, ways: impl Iterator<Item = Way>) -> Radii {
        let all = ways.map(|way| map.rules(way).max_radius);
        let mut radii: Vec<_> = all.filter(|radius| radius.is_finite()).collect();
        radii.sort_unstable_by(f64::total_cmp);
        radii.dedup();
        radii.shrink_to_fit();
        Radii(radii)
    }

    /// The least radius that leaves out the same ways as `radius` does.
    pub fn round_down(&self, radius: f64) -> f64 {
        let too_narrow = &self.0[..self.0.partition_point(|&most| most < radius)];
        too_narrow.last().map_or(0.0, |most| most.next_up())
    }
}
