//! A cloud of points. Each blocks a voxel, so a gap between them that is narrower than the robot is closed to it.

use crate::{
    base::{
        file_error::Problem,
        geometry::{Bounds, Point, all_sane},
    },
    import::{
        building::Contents,
        options::{ReadOptions, Unknown, Up},
        voxels::Voxels,
    },
};

/// The side of a voxel, m. Rays spread, so what they clear must be coarser.
const VOXEL: f64 = 0.05;
const CLEARED_VOXEL: f64 = 0.15;

/// `viewpoint` is where the scanner stood.
pub fn read_cloud(
    mut points: Vec<Point>,
    viewpoint: Point,
    options: &ReadOptions,
) -> Result<Contents, Problem> {
    let placed =
        |point: Point| options.up.unwrap_or(Up::Z).righted(point) * options.scale.unwrap_or(1.0);
    // An organized cloud has NaN where nothing was seen.
    points.retain_mut(|point| {
        *point = placed(*point);
        all_sane(&point.coords)
    });
    let known = Bounds::around(points.iter().copied())
        .ok_or_else(|| Problem::whole("the scan is empty"))?;
    let bounds = options.bounds.unwrap_or(known);
    let mut notes = Vec::new();
    let mut voxels = if options.unknown == Some(Unknown::Blocked) {
        let mut voxels = Voxels::around(bounds, CLEARED_VOXEL, true, &mut notes)?;
        for &point in &points {
            clear_ray(&mut voxels, bounds, placed(viewpoint), point);
        }
        voxels
    } else {
        notes.push("what the cloud did not see is taken to be free; --unknown blocked keeps to what it saw".to_owned());
        Voxels::around(bounds, VOXEL, false, &mut notes)?
    };
    for point in points {
        voxels.set_at(point, true);
    }
    Ok(Contents {
        solids: voxels.into_solids(),
        known: Some(known),
        notes,
        ..Contents::default()
    })
}

fn clear_ray(voxels: &mut Voxels, bounds: Bounds, from: Point, to: Point) {
    let Some((enter, leave)) = bounds.clip(from, to) else {
        return;
    };
    let [start, end] = [enter, leave].map(|share| from.lerp(&to, share));
    let steps = (2.0 * (end - start).norm() / voxels.side()).ceil();
    for step in 0..steps as usize {
        voxels.set_at(start.lerp(&end, step as f64 / steps), false);
    }
}
