//! Finds the centre lines of a pipe and its branches, from its walls.

use crate::{
    base::{
        geometry::{Point, Vector, fraction_along, unit},
        point_index::PointIndex,
    },
    map::WallSample,
};

/// The radius is measured across the pipe at about this many places, between walls that face each other within this cosine.
const MEASUREMENTS: usize = 40;
const OPPOSITE: f64 = -0.97;
/// A wall whose normal has less z than this may be the pipe's end, and says nothing of its middle.
const LEAST_SLOPE: f64 = 0.3;
/// The points of a centre line are this many radii apart, and a run goes on across this many of those steps.
const STEP_RADII: f64 = 1.5;
const LONGEST_GAP: f64 = 2.5;
/// At a junction, a right angle counts as this many times the distance more.
const TURNING_COST: f64 = 2.0;

#[derive(Debug)]
pub struct PipeRuns {
    pub radius: f64,
    /// Each has at least two points.
    pub runs: Vec<Vec<Point>>,
}

/// The point of a centre line that is nearest to some other.
pub struct Station {
    pub run: usize,
    /// From the run's start, m.
    pub chainage: f64,
    pub centre: Point,
    pub direction: Vector,
}

impl PipeRuns {
    /// None if the walls are of no pipe.
    pub fn of(walls: &[WallSample]) -> Option<PipeRuns> {
        let sloping = walls
            .iter()
            .filter(|wall| wall.normal.z.abs() > LEAST_SLOPE);
        let sloping: Vec<_> = sloping.collect();
        let radius = radius_of(&sloping)?;
        let step = STEP_RADII * radius;
        let centres = sloping.iter().map(|wall| wall.point + wall.normal * radius);
        let all: PointIndex<()> = centres.clone().map(|centre| (centre, ())).collect();
        let mut thinned = PointIndex::default();
        for centre in centres {
            thinned.insert_apart(centre, step, ());
        }
        let smoothed = |point| mean(all.within(point, step / 2.0).map(|(near, ())| near));
        let mut left: Vec<Point> = thinned.points().map(smoothed).collect();
        let mut runs = Vec::new();
        while !left.is_empty() {
            runs.extend(Some(take_run(&mut left, LONGEST_GAP * step)).filter(|run| run.len() > 1));
        }
        (!runs.is_empty()).then_some(PipeRuns { radius, runs })
    }

    pub fn station(&self, point: Point) -> Option<Station> {
        let stations = self.runs.iter().enumerate().flat_map(|(run, points)| {
            points.windows(2).scan(0.0, move |start, ends| {
                let way = ends[1] - ends[0];
                let direction = unit(way)?;
                let centre = ends[0] + way * fraction_along(ends[0], ends[1], point);
                // Past either end, the chainage goes on.
                let chainage = *start + (point - ends[0]).dot(&direction);
                *start += way.norm();
                Some(Station {
                    run,
                    chainage,
                    centre,
                    direction,
                })
            })
        });
        let distance = |station: &Station| (station.centre - point).norm();
        stations.min_by(|a, b| distance(a).total_cmp(&distance(b)))
    }
}

fn radius_of(walls: &[&WallSample]) -> Option<f64> {
    let across = |wall: &&WallSample| {
        let opposite = walls
            .iter()
            .filter(|other| other.normal.dot(&wall.normal) < OPPOSITE);
        let distances = opposite.map(|other| (other.point - wall.point).norm());
        distances.reduce(f64::min)
    };
    let places = walls.iter().step_by(walls.len() / MEASUREMENTS + 1);
    let mut diameters: Vec<f64> = places.filter_map(across).collect();
    diameters.sort_by(f64::total_cmp);
    Some(diameters.get(diameters.len() / 2)? / 2.0)
}

pub fn mean(points: impl Iterator<Item = Point>) -> Point {
    let (sum, count) = points.fold((Vector::zeros(), 0.0), |(sum, count), point| {
        (sum + point.coords, count + 1.0)
    });
    (sum / count).into()
}

/// Takes points from `left`: the outermost, and from there on as straight as they go.
fn take_run(left: &mut Vec<Point>, longest_gap: f64) -> Vec<Point> {
    let middle = mean(left.iter().copied());
    left.sort_by(|a, b| (a - middle).norm().total_cmp(&(b - middle).norm()));
    let mut run = Vec::from_iter(left.pop());
    let mut direction = Vector::zeros();
    while let Some(&end) = run.last() {
        let cost = |&index: &usize| {
            let way = left[index] - end;
            way.norm() + TURNING_COST * (way.norm() - way.dot(&direction))
        };
        let near = (0..left.len()).filter(|&index| (left[index] - end).norm() < longest_gap);
        let Some(next) = near.min_by(|a, b| cost(a).total_cmp(&cost(b))) else {
            break;
        };
        direction = unit(left[next] - end).unwrap_or(direction);
        run.push(left.swap_remove(next));
    }
    run
}
