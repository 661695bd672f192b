//! Keep-in and keep-out boxes, as walls that the robot brakes for.

use crate::{
    flight::{Handling, Senses},
    geometry::{Bounds, Point, Vector, turned, unit},
    params::Params,
    planner::Planner,
};

/// The robot stops this far short of a fence, and feels it as a touch within twice this, m.
const MARGIN: f64 = 0.03;

/// A pipe is fenced off by a cube that reaches this many robot radii from it: enough to cover a door.
const PIPE_REACH: f64 = 4.4;

/// A unit vector toward a wall, and the robot's distance from it: below 0 once through.
type Wall = (Vector, f64);

/// Boxes for the robot's centre: shrunk and grown by its radius.
#[derive(Clone, Debug, Default)]
pub struct Fences {
    inside: Vec<Bounds>,
    outside: Vec<Bounds>,
    /// To be kept out of once the robot has left them, since it is not to be pushed anywhere.
    waiting: Vec<Bounds>,
}

fn faces(bounds: &Bounds, point: Point) -> impl Iterator<Item = Wall> {
    (0..3).flat_map(move |axis| {
        [
            (Vector::ith(axis, 1.0), bounds.max[axis] - point[axis]),
            (Vector::ith(axis, -1.0), point[axis] - bounds.min[axis]),
        ]
    })
}

fn nearest_face(bounds: &Bounds, point: Point) -> Wall {
    faces(bounds, point).fold((Vector::z(), f64::INFINITY), |a, b| if b.1 < a.1 { b } else { a })
}

impl Fences {
    pub fn new(params: &Params) -> Fences {
        let boxes = |numbers: &[f64], margin: f64| {
            let bounds =
                |b: &[f64]| Bounds { min: Point::from_slice(&b[..3]), max: Point::from_slice(&b[3..]), yaw: 0.0 };
            numbers.chunks_exact(6).map(|b| bounds(b).grown(margin)).collect()
        };
        Fences {
            inside: boxes(&params.keep_in, -params.robot_radius),
            outside: boxes(&params.keep_out, params.robot_radius),
            waiting: Vec::new(),
        }
    }

    /// These fences, and those that keep a robot with no route to what the map allows: out of regions
    /// that it may not use, and away from pipes that are closed or one-way. These wait for
    /// [`close_behind`](Fences::close_behind).
    pub fn with_map(&self, planner: &Planner, params: &Params) -> Fences {
        let (map, (regions, pipes)) = (planner.map(), planner.forbidden(&params.options()));
        let regions = regions.into_iter().flat_map(|region| map.region(region).bounds.iter().copied());
        let pipes = pipes
            .into_iter()
            .filter_map(|pipe| Some(Bounds::around([map.point(pipe)])?.grown(PIPE_REACH * params.robot_radius)));
        Fences { waiting: regions.chain(pipes).collect(), ..self.clone() }
    }

    /// Puts in force each waiting box that does not hold `position`.
    pub fn close_behind(&mut self, position: Point) {
        self.outside.extend(self.waiting.extract_if(.., |bounds| !bounds.grown(-2.0 * MARGIN).contains(position)));
    }

    pub fn is_empty(&self) -> bool {
        self.inside.is_empty() && self.outside.is_empty()
    }

    /// Whether the robot may fly straight from `a` to `b`.
    pub fn allow(&self, a: Point, b: Point) -> bool {
        let mut spans: Vec<_> = self.inside.iter().filter_map(|bounds| bounds.clip(a, b)).collect();
        spans.sort_by(|a, b| a.0.total_cmp(&b.0));
        let covered =
            spans.iter().fold(0.0, |end: f64, &(enter, leave)| if enter <= end + 1e-9 { end.max(leave) } else { end });
        (self.inside.is_empty() || covered >= 1.0 - 1e-9)
            && self.outside.iter().all(|bounds| bounds.clip(a, b).is_none())
    }

    /// The walls around `point` for a robot that wants to fly at `velocity`.
    fn walls(&self, point: Point, velocity: Vector) -> Vec<Wall> {
        // Of the keep-in boxes that hold the robot, the one that lets it fly furthest.
        let freedom = |bounds: &&Bounds| {
            let times = faces(bounds, point)
                .filter(|(toward, _)| toward.dot(&velocity) > 1e-9)
                .map(|(toward, gap)| gap / toward.dot(&velocity));
            let depth = nearest_face(bounds, point).1;
            (depth.min(0.0), times.fold(f64::MAX, f64::min), depth)
        };
        let home =
            self.inside.iter().max_by(|a, b| freedom(a).partial_cmp(&freedom(b)).unwrap_or(std::cmp::Ordering::Equal));
        let obstacles = self.outside.iter().map(|bounds| {
            let point = bounds.middle() + turned(point - bounds.middle(), -bounds.yaw);
            let offset = point.sup(&bounds.min).inf(&bounds.max) - point;
            let (way_out, depth) = nearest_face(bounds, point);
            let (toward, gap) = unit(offset).map_or((-way_out, -depth), |toward| (toward, offset.norm()));
            (turned(toward, bounds.yaw), gap)
        });
        home.into_iter().flat_map(|bounds| faces(bounds, point)).chain(obstacles).collect()
    }

    pub fn touches(&self, point: Point, heading: Vector) -> impl Iterator<Item = Vector> + use<> {
        self.walls(point, heading).into_iter().filter(|&(_, gap)| gap < 2.0 * MARGIN).map(|(toward, _)| toward)
    }

    /// `velocity`, less whatever could not be stopped before a fence.
    pub fn limit(&self, senses: &Senses, mut velocity: Vector, handling: &Handling) -> Vector {
        let walls = self.walls(senses.position, velocity);
        // Slowing for one wall can turn the robot toward another, so twice round.
        for &(toward, gap) in walls.iter().chain(&walls) {
            // A robot that has drifted through is eased back, but one far outside is not sent anywhere.
            let allowed =
                if (-0.5..0.0).contains(&gap) { gap - MARGIN } else { handling.speed_before(gap - MARGIN, 0.0) };
            velocity -= toward * (velocity.dot(&toward) - allowed).max(0.0);
        }
        velocity.cap_magnitude(handling.speed)
    }
}
