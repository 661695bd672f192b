//! The line that a robot means to fly.

use crate::base::geometry::{Point, fraction_along};
use serde::{Deserialize, Serialize};

/// It has at least one point. Distances are along it, from the first.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(try_from = "Vec<[f64; 3]>", into = "Vec<[f64; 3]>")]
pub struct Line {
    points: Vec<Point>,
    /// Of each point.
    distances: Vec<f64>,
    /// The least and the greatest corner of the box round it.
    extent: [Point; 2],
}

/// Points are sent to this many parts of a metre, which keeps a message small.
const PARTS_SENT: f64 = 100.0;

pub fn as_sent(value: f64) -> f64 {
    (value * PARTS_SENT).round() / PARTS_SENT + 0.0
}

impl From<Line> for Vec<[f64; 3]> {
    fn from(line: Line) -> Self {
        let rounded = |point: Point| point.map(as_sent).into();
        line.points.into_iter().map(rounded).collect()
    }
}

impl TryFrom<Vec<[f64; 3]>> for Line {
    type Error = &'static str;

    fn try_from(points: Vec<[f64; 3]>) -> Result<Line, Self::Error> {
        let mut points = points.into_iter().map(Point::from);
        let start = points.next().ok_or("a line has no points")?;
        Ok(Line::new(start, points))
    }
}

impl Line {
    pub fn new(start: Point, rest: impl IntoIterator<Item = Point>) -> Line {
        let points: Vec<_> = [start].into_iter().chain(rest).collect();
        let distances = points.iter().scan((start, 0.0), |(last, covered), &point| {
            *covered += (point - std::mem::replace(last, point)).norm();
            Some(*covered)
        });
        Line {
            distances: distances.collect(),
            extent: points.iter().fold([start; 2], |[min, max], point| {
                [min.inf(point), max.sup(point)]
            }),
            points,
        }
    }

    pub fn extent(&self) -> [Point; 2] {
        self.extent
    }

    /// A quick test. False means that it surely stays further than `reach` from the box with these corners.
    pub fn may_come_near(&self, [min, max]: [Point; 2], reach: f64) -> bool {
        let [own_min, own_max] = self.extent;
        (min - own_max).max() <= reach && (own_min - max).max() <= reach
    }

    pub fn points(&self) -> &[Point] {
        &self.points
    }

    pub fn start(&self) -> Point {
        self.points[0]
    }

    pub fn end(&self) -> Point {
        self.points[self.points.len() - 1]
    }

    /// Each with the distance at which it begins, and its length.
    fn segments(&self) -> impl Iterator<Item = ([Point; 2], f64, f64)> {
        let ends = self.points.windows(2).zip(self.distances.windows(2));
        ends.map(|(ends, along)| ([ends[0], ends[1]], along[0], along[1] - along[0]))
    }

    pub fn length(&self) -> f64 {
        self.distances[self.distances.len() - 1]
    }

    pub fn point_at(&self, distance: f64) -> Point {
        let distance = distance.max(0.0);
        let mut segments = self.segments();
        match segments.find(|&(_, begins, length)| distance < begins + length) {
            Some(([a, b], begins, length)) => a.lerp(&b, (distance - begins) / length),
            None => self.end(),
        }
    }

    /// The part between two distances.
    pub fn part(&self, from: f64, to: f64) -> Line {
        let is_inside = |&(_, begins, _): &([Point; 2], f64, f64)| from < begins && begins < to;
        let corners = self.segments().filter(is_inside).map(|([a, _], ..)| a);
        Line::new(self.point_at(from), corners.chain([self.point_at(to)]))
    }

    /// Of its points between two distances, the one that is nearest to `point`, with its distance along the line.
    pub fn nearest(&self, point: Point, from: f64, to: f64) -> (Point, f64) {
        let mut best = (self.point_at(from), from);
        for ([a, b], begins, length) in self.segments() {
            if begins > to {
                break;
            }
            if begins + length <= from || length == 0.0 {
                continue;
            }
            let along = (begins + fraction_along(a, b, point) * length).clamp(from, to);
            let candidate = a.lerp(&b, (along - begins) / length);
            if (candidate - point).norm_squared() < (best.0 - point).norm_squared() {
                best = (candidate, along);
            }
        }
        best
    }

    /// Its points, at most `spacing` apart, each with its distance.
    pub fn samples(&self, spacing: f64) -> impl DoubleEndedIterator<Item = (f64, Point)> {
        let length = self.length();
        let steps = (length / spacing).ceil().max(1.0);
        (0..=steps as u32).map(move |step| {
            let distance = length * f64::from(step) / steps;
            (distance, self.point_at(distance))
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_line_is_measured_round_its_corners() {
        let at = |x, y| Point::new(x, y, 0.0);
        let line = Line::new(at(0.0, 0.0), [at(0.0, 0.0), at(2.0, 0.0), at(2.0, 2.0)]);
        assert_eq!(line.point_at(3.0), at(2.0, 1.0));
        assert_eq!(line.point_at(9.0), at(2.0, 2.0));
        assert_eq!(
            line.part(1.0, 3.0).points(),
            [at(1.0, 0.0), at(2.0, 0.0), at(2.0, 1.0)]
        );
        assert_eq!(line.nearest(at(3.0, 1.0), 0.0, 9.0), (at(2.0, 1.0), 3.0));
        assert_eq!(line.nearest(at(3.0, 1.0), 0.0, 1.0), (at(1.0, 0.0), 1.0));
    }
}
