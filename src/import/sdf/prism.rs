//! SDF's `<polyline>`s: outlines that are raised to a height. One inside another is a hole.

use crate::{
    base::{file_error::Problem, geometry::Point},
    import::xml::Element,
    world::Solid,
};
use itertools::Itertools;

/// The work grows with the square of this.
const MOST_POINTS: usize = 5_000;

/// Cuts the outlines into trapezoids, between the lines through their corners that run along x.
pub fn solids(polylines: &[&Element]) -> Result<Vec<Solid>, Problem> {
    let mut sides = Vec::new();
    for polyline in polylines {
        let corners: Vec<[f64; 2]> = polyline
            .all("point")
            .map(Element::exactly)
            .collect::<Result<_, _>>()?;
        sides.extend(corners.into_iter().circular_tuple_windows::<(_, _)>());
        if sides.len() > MOST_POINTS {
            return Err(polyline.problem(format!(
                "<polyline> is over the limit of {MOST_POINTS} points"
            )));
        }
    }
    // Gazebo raises them all to the height of the first.
    let height = polylines.first().and_then(|first| first.child("height"));
    let [height] = height.map_or(Ok([1.0]), Element::exactly)?;
    let mut levels: Vec<f64> = sides.iter().map(|&([_, y], _)| y).collect();
    levels.sort_by(f64::total_cmp);
    levels.dedup();
    let mut solids = Vec::new();
    for band in levels.windows(2) {
        let crossing = |&([x0, y0], [x1, y1]): &([f64; 2], [f64; 2])| {
            let spans_band = y0.min(y1) <= band[0] && y0.max(y1) >= band[1];
            spans_band
                .then(|| [band[0], band[1]].map(|y| [x0 + (x1 - x0) * (y - y0) / (y1 - y0), y]))
        };
        let mut crossings: Vec<_> = sides.iter().filter_map(crossing).collect();
        crossings.sort_by(|a, b| (a[0][0] + a[1][0]).total_cmp(&(b[0][0] + b[1][0])));
        for trapezoid in crossings.chunks_exact(2) {
            let raised = |&[x, y]: &[f64; 2]| [0.0, height].map(|z| Point::new(x, y, z));
            solids.extend(Solid::hull(trapezoid.iter().flatten().flat_map(raised)));
        }
    }
    Ok(solids)
}
