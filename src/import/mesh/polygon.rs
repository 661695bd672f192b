//! From faces of any shape to triangles. Corners are indices of the mesh's points.

use crate::base::geometry::{Point, Vector, all_sane, tangents, unit};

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
    Some(
        triangles
            .as_chunks()
            .0
            .iter()
            .map(|triangle| triangle.map(|at| corners[at]))
            .collect(),
    )
}

/// The triangles of a convex face.
pub fn fan(corners: &[usize]) -> Vec<[usize; 3]> {
    corners
        .windows(2)
        .skip(1)
        .map(|side| [corners[0], side[0], side[1]])
        .collect()
}

pub fn strip(corners: &[usize]) -> Vec<[usize; 3]> {
    corners
        .windows(3)
        .map(|three| [three[0], three[1], three[2]])
        .collect()
}
