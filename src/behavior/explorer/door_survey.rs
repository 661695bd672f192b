//! Measures a door: the robot feels for its four sides, and then flies through its middle.

use crate::{
    base::geometry::{Point, Vector, tangential, tangents},
    control::{ProgressChecker, approach},
    mapping::Opening,
    vehicle::{MotionLimits, Setpoint, VehicleState},
};

/// The sides are felt for this many robot radii behind where the robot's centre met the wall.
const DEPTH: f64 = 1.4;
/// A side is looked for this far from where the robot came in.
const WIDEST: f64 = 2.0;
/// How far to fly out of the door on each side.
const PASSAGE: f64 = 0.55;
/// A touch is of the side when the cosine to it is above this.
const SIDE: f64 = 0.6;
/// The robot is at a point within this many robot radii of it.
const AT_POINT: f64 = 0.25;
/// Straying this many robot radii from a line has it steer back at 45 degrees.
const STEERING: f64 = 1.0;

#[derive(Clone, Copy, Debug)]
enum Step {
    /// Along this direction, until something is touched.
    Feel(Vector),
    /// To this far from the middle, along the way through.
    Visit(f64),
}

#[derive(Debug)]
pub struct DoorSurvey {
    /// As far as it is known.
    middle: Point,
    normal: Vector,
    /// The last is next.
    steps: Vec<Step>,
    /// How far from the middle the first of two opposite sides was.
    first_side: Option<f64>,
    lane_spacing: f64,
    progress: ProgressChecker,
}

impl DoorSurvey {
    pub fn new(Opening { mouth, normal }: Opening, radius: f64, lane_spacing: f64) -> DoorSurvey {
        let (level, across) = tangents(normal);
        let mut steps = vec![Step::Visit(0.0)];
        for axis in [level, across] {
            steps.extend([Step::Feel(axis), Step::Feel(-axis), Step::Visit(0.0)]);
        }
        steps.extend([PASSAGE, -PASSAGE].map(|lanes| Step::Visit(lanes * lane_spacing)));
        steps.reverse();
        DoorSurvey {
            middle: mouth + normal * DEPTH * radius,
            normal,
            steps,
            first_side: None,
            lane_spacing,
            progress: ProgressChecker::default(),
        }
    }

    pub fn middle(&self) -> Point {
        self.middle
    }

    /// None when it is over.
    pub fn step(&mut self, state: &VehicleState, limits: &MotionLimits) -> Option<Setpoint> {
        loop {
            let setpoint = match *self.steps.last()? {
                Step::Feel(direction) => self.feel(direction, state, limits),
                Step::Visit(depth) => self.visit(depth, state, limits),
            };
            if setpoint.is_some() {
                return setpoint;
            }
            self.steps.pop();
            self.progress = ProgressChecker::default();
        }
    }

    fn feel(
        &mut self,
        direction: Vector,
        state: &VehicleState,
        limits: &MotionLimits,
    ) -> Option<Setpoint> {
        let offset = state.position - self.middle;
        let gone = offset.dot(&direction);
        let is_at_side = state
            .touches
            .iter()
            .any(|touch| touch.dot(&direction) > SIDE)
            || gone > WIDEST * self.lane_spacing
            || self.progress.is_overdue(state.now, -gone, limits);
        if !is_at_side {
            let back_to_line = -tangential(offset, direction) / (STEERING * limits.radius);
            let course = (direction + back_to_line).normalize();
            return Some(Setpoint::moving(course * limits.speed));
        }
        match self.first_side.take() {
            Some(opposite) => self.middle += direction * (gone - opposite) / 2.0,
            None => self.first_side = Some(gone),
        }
        None
    }

    fn visit(
        &mut self,
        depth: f64,
        state: &VehicleState,
        limits: &MotionLimits,
    ) -> Option<Setpoint> {
        let point = self.middle + self.normal * depth;
        let distance = (point - state.position).norm();
        let is_over = distance < AT_POINT * limits.radius
            || self.progress.is_overdue(state.now, distance, limits);
        (!is_over).then(|| approach(state, point, limits))
    }
}
