//! Notices that the last touches lie on a round tank or a pipe. The odometry alone places them, so no earlier match can mislead it.

use super::{
    cylinder::Cylinder,
    drift::{State, YAW, position},
    motion::Motion,
};
use crate::{
    base::geometry::{Point, Pose, Seconds, Vector, extent, heading, tangential, tangents, turned},
    vehicle::Observation,
};
use nalgebra::{Matrix2, Matrix3, Vector2};
use std::{
    collections::{BTreeSet, VecDeque},
    f64::consts::FRAC_PI_2,
    ops::RangeInclusive,
};

/// Touches are kept this far apart, m, and for this long, s. Older ones have drifted too far.
const SPACING: f64 = 0.25;
const MEMORY: Seconds = 90.0;
/// A fit is tried on each of these numbers of the latest touches.
const WINDOWS: [usize; 3] = [40, 24, 12];
/// The radii that are looked for, m.
const RADII: RangeInclusive<f64> = 0.4..=15.0;
/// A pipe's heading is looked for in these steps, rad, and so many to each side of that along which the touches spread.
const HEADING_STEP: f64 = 0.04;
const HEADING_STEPS: i32 = 8;
/// A touch whose cosine with the axis is above this is of an end, a floor or a roof.
const OF_AN_END: f64 = 0.6;
/// A touch is on the wall within this distance, m, if it leans by less than this, rad, and so many of its spreads.
const ON_WALL: f64 = 0.08;
const MOST_LEAN: f64 = 0.15;
const LEAN_SPREADS: f64 = 2.0;
/// This share of the touches must be.
const LEAST_SHARE: f64 = 0.85;
/// They must fall in so many sectors of a tank or of a pipe, each at least this wide, in radians and in metres. A corner between flat walls fills fewer.
const LEAST_SECTORS: usize = 6;
const LEAST_PIPE_SECTORS: usize = 4;
const SECTOR_ANGLE: f64 = 0.13;
const SECTOR_WIDTH: f64 = 0.3;
/// The directions that were felt must fit it better than any box, by this logarithm of the odds.
const CLEAR_LEAD: f64 = 4.0;
/// In that, a direction has this much more spread, rad, and counts as at most so many standard deviations out.
const BUILT_LEAN: f64 = 0.06;
const MOST_DEVIATIONS: f64 = 3.0;
/// So many boxes are tried, each turned a little further about the axis.
const BOXES: u32 = 18;
/// One slope fits some turned box as well as it fits a pipe, so beside a known pipe only the first box is tried.
const LEVEL_BOX_ALONE: u32 = 1;
/// The middle of a pipe of known radius is refined so many times.
const REFINEMENTS: u32 = 6;
/// Along a pipe they must span this many radii.
const SHORTEST_PIPE: f64 = 3.0;
/// Along one of a known radius they must span this many, which no bend allows.
const SHORTEST_LIKE_PIPE: f64 = 4.0;

/// A cylinder, and the touches that show it. Both are in the reference frame, from where the robot is.
#[derive(Debug)]
pub struct RoundWall {
    pub on_axis: Point,
    pub along: Vector,
    pub radius: f64,
    pub touches: Vec<Observation>,
}

impl RoundWall {
    /// For a robot in this `state`.
    pub fn on_map(&self, state: &State) -> Cylinder {
        let on_axis = position(state) + turned(self.on_axis.coords, state[YAW]);
        Cylinder::new(on_axis, turned(self.along, state[YAW]), self.radius)
    }
}

#[derive(Debug, Default)]
pub struct RoundWallFinder {
    /// The latest first, in the reference frame.
    recent: VecDeque<(Seconds, Observation)>,
    /// Where the robot has been in that time.
    track: VecDeque<(Seconds, Point)>,
}

impl RoundWallFinder {
    /// Returns whether `step` has added a touch.
    pub fn add(&mut self, step: &Motion) -> bool {
        self.recent
            .retain(|(time, _)| step.end.time - time < MEMORY);
        self.track.retain(|(time, _)| step.end.time - time < MEMORY);
        self.track.push_front((step.end.time, step.end.position));
        let before = self.recent.len();
        for observation in &step.observations {
            let touch = observation.moved(&step.end.position.into());
            let is_near =
                |(_, other): &(_, Observation)| (other.place() - touch.place()).norm() < SPACING;
            if !self.recent.iter().any(is_near) {
                self.recent.push_front((step.end.time, touch));
            }
        }
        let has_added = self.recent.len() > before;
        self.recent.truncate(WINDOWS[0]);
        has_added
    }

    /// The robot is at `position`. Where it knows one pipe's radius, `pipe_radius`, another of that size is found from fewer sides.
    pub fn find(&self, position: Point, pipe_radius: Option<f64>) -> Option<RoundWall> {
        let from_robot = |(_, touch): &(_, Observation)| touch.moved(&Pose::from(-position.coords));
        let touches: Vec<_> = self.recent.iter().map(from_robot).collect();
        let mut windows = WINDOWS.iter().filter_map(|&count| touches.get(..count));
        windows.find_map(|touches| {
            let like_the_last = || pipe(touches, Some(pipe_radius?));
            fitted(touches, Vector::z(), None)
                .or_else(|| pipe(touches, None))
                .or_else(like_the_last)
                .filter(|wall| !self.has_flown_beside(wall, position))
        })
    }

    /// Whether the robot has lately been outside `wall` for longer than a branch is wide, or well above or below a pipe.
    /// The trough between two stiffeners feels like a pipe.
    fn has_flown_beside(&self, wall: &RoundWall, position: Point) -> bool {
        let cylinder = Cylinder::new(wall.on_axis, wall.along, wall.radius);
        let station = |point: &Point| point.coords.dot(&wall.along);
        let felt = extent(wall.touches.iter().map(|touch| station(&touch.place())));
        let track = self.track.iter().map(|(_, point)| point - position.coords);
        let outside: Vec<_> = track
            .filter(|point| felt.contains(&station(point)) && !cylinder.holds(*point))
            .collect();
        let beside = extent(outside.iter().map(station));
        let width = 2.0 * wall.radius;
        let is_on_other_level = |point: &Point| cylinder.outward(*point).z.abs() > width;
        beside.end - beside.start > width || outside.iter().any(is_on_other_level)
    }
}

fn pipe(touches: &[Observation], radius: Option<f64>) -> Option<RoundWall> {
    let level: Vec<_> = touches
        .iter()
        .map(|touch| touch.place().xy().coords)
        .collect();
    let middle = level.iter().sum::<Vector2<f64>>() / level.len() as f64;
    let moments = level
        .iter()
        .map(|at| (at - middle) * (at - middle).transpose());
    let eigen = moments.sum::<Matrix2<f64>>().symmetric_eigen();
    let longest = eigen
        .eigenvectors
        .column(eigen.eigenvalues.imax())
        .push(0.0);
    let axes = (-HEADING_STEPS..=HEADING_STEPS)
        .map(|step| turned(longest, f64::from(step) * HEADING_STEP));
    let misfit = |along: Vector| {
        let (on_axis, radius) = circle(touches, along, radius)?;
        let pipe = Cylinder::new(on_axis, along, radius);
        let squares = touches.iter().map(|touch| misfit(&pipe, touch).powi(2));
        Some((squares.sum::<f64>(), along))
    };
    let (_, along) = axes.filter_map(misfit).min_by(|a, b| a.0.total_cmp(&b.0))?;
    let wall = fitted(touches, along, radius)?;
    let places = wall.touches.iter().map(Observation::place);
    let stretch = extent(places.map(|place| place.coords.dot(&along)));
    let length = stretch.end - stretch.start;
    let shortest = radius.map_or(SHORTEST_PIPE, |_| SHORTEST_LIKE_PIPE);
    (length > shortest * wall.radius).then_some(wall)
}

/// The cylinder whose axis runs `along`, if the touches bear one out.
fn fitted(touches: &[Observation], along: Vector, known_radius: Option<f64>) -> Option<RoundWall> {
    let mut touches = touches.to_vec();
    touches.retain(|touch| touch.toward.mean.dot(&along).abs() < OF_AN_END);
    let fewest = LEAST_SHARE * touches.len() as f64;
    let least_sectors = if along == Vector::z() {
        LEAST_SECTORS
    } else {
        LEAST_PIPE_SECTORS
    };
    // The worst are dropped one by one, since they may be of a ladder or a branch.
    while touches.len() as f64 >= fewest {
        let places: Vec<_> = touches.iter().map(Observation::place).collect();
        let (on_axis, radius) = circle(&touches, along, known_radius)?;
        let cylinder = Cylinder::new(on_axis, along, radius);
        let misfits = touches.iter().map(|touch| misfit(&cylinder, touch));
        let (worst, misfit) = misfits.enumerate().max_by(|a, b| a.1.total_cmp(&b.1))?;
        if misfit < 1.0 {
            let is_round = if known_radius.is_some() {
                lead_over_box(&cylinder, &touches, LEVEL_BOX_ALONE) > CLEAR_LEAD
            } else {
                RADII.contains(&radius)
                    && sectors(&cylinder, &places) >= least_sectors
                    && lead_over_box(&cylinder, &touches, BOXES) > CLEAR_LEAD
            };
            return is_round.then_some(RoundWall {
                on_axis,
                along,
                radius,
                touches,
            });
        }
        touches.swap_remove(worst);
    }
    None
}

/// Below 1 for a touch that is on the wall.
fn misfit(cylinder: &Cylinder, touch: &Observation) -> f64 {
    let tangent = cylinder.tangent(touch.place());
    let lean = tangent.normal().angle(&-touch.toward.mean);
    let most_lean =
        MOST_LEAN + LEAN_SPREADS * touch.toward.worst_spread() + cylinder.corner_angle(touch);
    (tangent.height(touch.place()).abs() / ON_WALL).max(lean / most_lean)
}

/// How much better its normals fit the directions of `touches` than those of the best of so many `boxes` do, as a logarithm of the odds.
/// The first box is level.
fn lead_over_box(cylinder: &Cylinder, touches: &[Observation], boxes: u32) -> f64 {
    let cost = |touch: &Observation, inward: Vector| {
        let deviations = touch.toward.widened(BUILT_LEAN).deviations_to(inward);
        deviations.min(MOST_DEVIATIONS).powi(2) / 2.0
    };
    let if_round = |touch: &Observation| cost(touch, -cylinder.tangent(touch.place()).normal());
    let (level, across) = tangents(cylinder.along());
    let if_box = |index: u32| {
        let angle = FRAC_PI_2 * f64::from(index) / f64::from(BOXES);
        let first = level * angle.cos() + across * angle.sin();
        let second = across * angle.cos() - level * angle.sin();
        let nearest_side = |touch: &Observation| {
            let parts = [first, second].map(|axis| axis * axis.dot(&touch.toward.mean));
            let side = if parts[0].norm() > parts[1].norm() {
                parts[0]
            } else {
                parts[1]
            };
            cost(touch, side.normalize())
        };
        touches.iter().map(nearest_side).sum::<f64>()
    };
    (0..boxes).map(if_box).fold(f64::INFINITY, f64::min) - touches.iter().map(if_round).sum::<f64>()
}

/// In how many sectors round its axis there is one of `places`.
fn sectors(cylinder: &Cylinder, places: &[Point]) -> usize {
    let width = SECTOR_ANGLE.max(SECTOR_WIDTH / cylinder.radius());
    let (level, across) = tangents(cylinder.along());
    let sector = |&place: &Point| {
        let normal = cylinder.tangent(place).normal();
        let bearing = heading(Vector::new(normal.dot(&level), normal.dot(&across), 0.0));
        (bearing / width).floor() as i32
    };
    places.iter().map(sector).collect::<BTreeSet<_>>().len()
}

/// The middle and the radius of the circle that best fits `touches` as they are seen `along`.
fn circle(
    touches: &[Observation],
    along: Vector,
    known_radius: Option<f64>,
) -> Option<(Point, f64)> {
    let Some(radius) = known_radius else {
        return free_circle(touches, along);
    };
    // The directions that were felt give a first guess. The places then mend it, since a box feels directions poorly.
    let middle_by = |outward: &dyn Fn(&Observation) -> Vector| {
        let middle = |touch: &Observation| touch.place().coords - outward(touch) * radius;
        let sum: Vector = touches.iter().map(middle).sum();
        Point::from(tangential(sum / touches.len() as f64, along))
    };
    let mut middle = middle_by(&|touch| touch.toward.mean);
    for _ in 0..REFINEMENTS {
        middle = middle_by(&|touch| tangential(touch.place() - middle, along).normalize());
    }
    Some((middle, radius))
}

/// By Kåsa's method.
fn free_circle(touches: &[Observation], along: Vector) -> Option<(Point, f64)> {
    let (level, across) = tangents(along);
    let mut normal_matrix = Matrix3::zeros();
    let mut weighted = Vector::zeros();
    for place in touches.iter().map(Observation::place) {
        let flat = Vector2::new(place.coords.dot(&level), place.coords.dot(&across));
        let row = (2.0 * flat).push(1.0);
        normal_matrix += row * row.transpose();
        weighted += row * flat.norm_squared();
    }
    let solution = normal_matrix.cholesky()?.solve(&weighted);
    let middle = level * solution.x + across * solution.y;
    Some((middle.into(), (solution.z + middle.norm_squared()).sqrt()))
}

#[cfg(test)]
impl RoundWall {
    /// Its radius is 4 m, and the robot is in its middle.
    pub fn example_tank() -> RoundWall {
        let touch = |toward: Vector| Observation {
            centre: (toward * 3.75).into(),
            ..Observation::example(toward)
        };
        let ways = [Vector::x(), Vector::y(), -Vector::x(), -Vector::y()];
        RoundWall {
            on_axis: Point::origin(),
            along: Vector::z(),
            radius: 4.0,
            touches: Vec::from(ways.map(touch)),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// What is found after touching in each direction from each centre, with a sphere of 0.25 m.
    fn found(touches: impl Iterator<Item = (Vector, Vector)>) -> Option<RoundWall> {
        found_beside(None, touches)
    }

    fn found_beside(
        pipe_radius: Option<f64>,
        touches: impl Iterator<Item = (Vector, Vector)>,
    ) -> Option<RoundWall> {
        let mut finder = RoundWallFinder::default();
        for (centre, toward) in touches {
            finder.add(&Motion {
                observations: vec![Observation::example(toward)],
                duration: 0.0,
                ..Motion::example(centre)
            });
        }
        finder.find(Point::origin(), pipe_radius)
    }

    #[test]
    fn an_arc_of_a_tank_shows_its_middle() {
        let bearings = (0..14).map(|step| turned(Vector::x(), 0.08 * f64::from(step)));
        let tank = found(bearings.map(|toward| (Vector::y() + toward * 4.75, toward))).unwrap();
        assert!((tank.radius - 5.0).abs() < 1e-6);
        assert!((tank.on_axis.coords - Vector::y()).norm() < 1e-6);
    }

    #[test]
    fn touches_all_round_a_pipe_show_its_heading() {
        // Steps of this angle spread evenly round a circle, rad.
        const GOLDEN_ANGLE: f64 = 2.4;
        let along = turned(Vector::x(), 1.0);
        let (level, across) = tangents(along);
        let touch = |step: u32| {
            let angle = GOLDEN_ANGLE * f64::from(step);
            let toward = level * angle.cos() + across * angle.sin();
            (along * 0.3 * f64::from(step) + toward * 0.35, toward)
        };
        let pipe = found((0..14).map(touch)).unwrap();
        assert!((pipe.radius - 0.6).abs() < 0.02);
        assert!(pipe.along.cross(&along).norm() < 0.03);
    }

    #[test]
    fn one_slide_along_a_slope_shows_a_pipe_only_where_another_is_known() {
        let slide = |toward: Vector| {
            (0..14).map(move |step| (Vector::x() * 0.3 * f64::from(step) + toward * 0.35, toward))
        };
        let slope = Vector::new(0.0, 0.6, 0.8);
        let pipe = found_beside(Some(0.6), slide(slope)).unwrap();
        assert!(pipe.on_axis.yz().coords.norm() < 0.02);
        assert!(found(slide(slope)).is_none());
        assert!(found_beside(Some(0.6), slide(Vector::y())).is_none());
    }

    #[test]
    fn a_trough_that_the_robot_has_flown_high_over_is_not_a_pipe() {
        let trough = RoundWall {
            on_axis: Point::origin(),
            along: Vector::x(),
            radius: 0.5,
            touches: Vec::from([-Vector::x(), Vector::x()].map(Observation::example)),
        };
        let is_refuted_from = |place: Vector| {
            let mut finder = RoundWallFinder::default();
            finder.add(&Motion::example(place));
            finder.has_flown_beside(&trough, Point::origin())
        };
        assert!(is_refuted_from(Vector::z() * 1.5));
        // That may be a branch.
        assert!(!is_refuted_from(Vector::y() * 1.5));
    }

    #[test]
    fn the_corner_of_a_room_is_not_round() {
        for arm in [0.3, 0.5] {
            let wall = |along: Vector, toward: Vector| {
                (0..7).map(move |step| (-along * arm * f64::from(step), toward))
            };
            let corner = wall(Vector::x(), Vector::y()).chain(wall(Vector::y(), Vector::x()));
            assert!(found(corner).is_none());
        }
    }
}
