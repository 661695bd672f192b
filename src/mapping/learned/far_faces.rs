//! A wall has two faces. Where only one was felt, the other is taken to go on as it does nearby.

use crate::{
    base::{geometry::Point, parallel, point_index::PointIndex},
    mapping::surfaces::SurfaceTouch,
};

/// In lane spacings: how far along the wall its other face is looked for, and how thick a wall may be.
const SEARCH: f64 = 1.6;
const THICKEST: f64 = 0.6;
/// Two touches face each other if the cosine between their directions is below this.
const OPPOSED: f64 = -0.99;

/// The touch that would be made straight opposite each of `touches`, where the wall's thickness is known.
pub fn far_faces(touches: &[SurfaceTouch], radius: f64, lane_spacing: f64) -> Vec<SurfaceTouch> {
    let index: PointIndex<usize> = touches.iter().map(|touch| touch.centre).zip(0..).collect();
    let thicknesses = 0.0..THICKEST * lane_spacing;
    let opposite = |touch: &SurfaceTouch| {
        let depth = |point: Point| (point - touch.centre).dot(&touch.toward);
        let faces_it = |other: &&SurfaceTouch| {
            other.toward.dot(&touch.toward) < OPPOSED
                && thicknesses.contains(&(depth(other.centre) - 2.0 * radius))
        };
        let around = index.within(touch.centre, SEARCH * lane_spacing);
        let facing = around.map(|(_, other)| &touches[other]).filter(faces_it);
        let across = facing.map(|other| depth(other.centre)).reduce(f64::min)?;
        Some(SurfaceTouch {
            centre: touch.centre + touch.toward * across,
            toward: -touch.toward,
            reach: touch.reach,
        })
    };
    let found = parallel::map(touches.len(), touches.len() as u32, |index| {
        opposite(&touches[index as usize])
    });
    found.into_iter().flatten().collect()
}
