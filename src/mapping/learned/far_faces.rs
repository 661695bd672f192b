//! A wall has two faces. Where only one was felt, the other is taken to go on as it does nearby.

use crate::{
    base::{parallel, point_index::PointIndex},
    mapping::surfaces::Surfel,
};

/// In lane spacings: how far along the wall its other face is looked for, and how thick a wall may be.
const SEARCH: f64 = 1.6;
const THICKEST: f64 = 0.6;
/// Two touches face each other if the cosine between their directions is below this.
const OPPOSED: f64 = -0.99;

/// The touch that would be made straight opposite each of `touches`, where the wall's thickness is known.
pub fn far_faces(touches: &[Surfel], radius: f64, lane_spacing: f64) -> Vec<Surfel> {
    let index: PointIndex<usize> = touches.iter().map(|touch| touch.point).zip(0..).collect();
    let thicknesses = 0.0..THICKEST * lane_spacing;
    let opposite = |touch: &Surfel| {
        let faces_it = |other: &&Surfel| {
            other.normal.dot(&touch.normal) < OPPOSED
                && thicknesses.contains(&(touch.depth(other.point) - 2.0 * radius))
        };
        let around = index.within(touch.point, SEARCH * lane_spacing);
        let facing = around.map(|(_, other)| &touches[other]).filter(faces_it);
        let depths = facing.map(|other| touch.depth(other.point));
        let across = depths.reduce(f64::min)?;
        Some(touch.moved_to(touch.point + touch.normal * across, -touch.normal))
    };
    let found = parallel::map(touches.len(), touches, opposite);
    found.into_iter().flatten().collect()
}
