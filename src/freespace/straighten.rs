//! Simplifies a line of points, much as Ramer, Douglas and Peucker's method does.

use crate::base::geometry::Point;

/// Splits `line` until `is_straight` accepts each piece, given by its indices. Gives the indices kept.
pub fn straighten(line: &[Point], is_straight: &impl Fn(usize, usize) -> bool) -> Vec<usize> {
    let mut kept = vec![0];
    let mut pending = vec![line.len() - 1];
    while let Some(&end) = pending.last() {
        let start = kept[kept.len() - 1];
        let detour =
            |&index: &usize| (line[index] - line[start]).norm() + (line[end] - line[index]).norm();
        match (start + 1..end)
            .max_by(|a, b| detour(a).total_cmp(&detour(b)))
            .filter(|_| !is_straight(start, end))
        {
            Some(corner) => pending.push(corner),
            None => kept.extend(pending.pop()),
        }
    }
    kept
}
