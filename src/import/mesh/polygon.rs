//! From faces of any shape to triangles. Corners are indices of the mesh's points.

use crate::base::geometry::{Point, Vector, all_sane, tangents, unit};
use itertools::Itertools;

/// A face with more corners is taken to be convex, since the work can grow with the square of this.
const MOST_CORNERS: usize = 10_000;

/// A flat face, which may be concave, as a wall is that has a doorway cut into it.
pub fn triangulate(points: &[Point], outline: &[usize], holes: &[Vec<usize>]) -> Vec<[usize; 3]> {
    let is_triangle = outline.len() <= 3 && holes.is_empty();
    // A corner that is wrong is reported when the triangles are added to the mesh.
    (!is_triangle)
        .then(|| clip_ears(points, outline, holes))
        .flatten()
        .unwrap_or_else(|| fan(outline))
}

fn clip_ears(points: &[Point], outline: &[usize], holes: &[Vec<usize>]) -> Option<Vec<[usize; 3]>> {
    let mut corners = outline.to_vec();
    let mut hole_starts = Vec::new();
    for hole in holes.iter().filter(|hole| hole.len() >= 3) {
        hole_starts.push(corners.len());
        corners.extend(hole);
    }
    let origin = points
        .get(*outline.first()?)
        .filter(|_| corners.len() <= MOST_CORNERS)?;
    let offset = |&corner: &usize| Some(points.get(corner)? - origin).filter(all_sane);
    let offsets: Vec<Vector> = corners.iter().map(offset).collect::<Option<_>>()?;
    let area: Vector = offsets[..outline.len()]
        .windows(2)
        .map(|side| side[0].cross(&side[1]))
        .sum();
    let (across, up) = tangents(unit(area)?);
    let flat: Vec<f64> = offsets
        .iter()
        .flat_map(|offset| [offset.dot(&across), offset.dot(&up)])
        .collect();
    let triangles = earcutr::earcut(&flat, &hole_starts, 2).ok()?;
    let triangles = triangles.into_iter().map(|at| corners[at]);
    Some(triangles.tuples().map(|(a, b, c)| [a, b, c]).collect())
}

/// The triangles of a convex face.
pub fn fan(corners: &[usize]) -> Vec<[usize; 3]> {
    let sides = corners.iter().skip(1).tuple_windows();
    sides.map(|(&b, &c)| [corners[0], b, c]).collect()
}

pub fn strip(corners: &[usize]) -> Vec<[usize; 3]> {
    let threes = corners.iter().tuple_windows();
    threes.map(|(&a, &b, &c)| [a, b, c]).collect()
}
