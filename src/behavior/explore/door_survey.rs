//! Measures a door: the robot feels for its four sides, and then flies through its middle.

use crate::{
    base::geometry::{Point, Vector, tangents},
    control::{Aim, ProgressChecker, Tap},
    mapping::Opening,
    vehicle::{MotionLimits, Setpoint, VehicleState},
};

/// The sides are felt for this many robot radii behind where the robot's centre met the wall.
const DEPTH: f64 = 1.4;
/// A side is looked for this far from where the robot came in.
const WIDEST: f64 = 2.0;
/// How far to fly out of the door on each side.
const PASSAGE: f64 = 0.55;
/// The robot is at a point within this many robot radii of it, and has passed it within this many.
const AT_POINT: f64 = 0.25;
const IN_PASSING: f64 = 1.0;

#[derive(Clone, Copy, Debug)]
enum Move {
    /// Along this direction, until something is touched.
    Tap(Vector),
    /// To the middle, as far as that is known.
    Centre,
    /// Along the way through, until the robot is out of the door on the side of this sign.
    Pass(f64),
}

#[derive(Debug)]
pub struct DoorSurvey {
    /// As far as it is known.
    middle: Point,
    normal: Vector,
    /// The last is next.
    steps: Vec<Move>,
    /// How far from the middle the first of two opposite sides was.
    first_side: Option<f64>,
    /// How far the robot's centre could move across it, on the wider of the axes that have been felt.
    play: f64,
    /// Something has kept the robot from flying out on one side, so this may be no door at all.
    is_blind: bool,
    lane_spacing: f64,
    tap: Option<Tap>,
    progress: ProgressChecker,
}

impl DoorSurvey {
    pub fn new(Opening { mouth, normal }: Opening, radius: f64, lane_spacing: f64) -> DoorSurvey {
        let (level, across) = tangents(normal);
        let mut steps = vec![Move::Centre];
        for axis in [level, across] {
            steps.extend([Move::Tap(axis), Move::Tap(-axis), Move::Centre]);
        }
        steps.extend([Move::Pass(1.0), Move::Pass(-1.0)]);
        steps.reverse();
        DoorSurvey {
            middle: mouth + normal * DEPTH * radius,
            normal,
            steps,
            first_side: None,
            play: 0.0,
            is_blind: false,
            tap: None,
            lane_spacing,
            progress: ProgressChecker::default(),
        }
    }

    pub fn middle(&self) -> Point {
        self.middle
    }

    pub fn normal(&self) -> Vector {
        self.normal
    }

    /// The greater of its width and its height, for a robot of this radius. None unless the robot has flown through it.
    pub fn greatest_width(&self, radius: f64) -> Option<f64> {
        (!self.is_blind).then_some(self.play + 2.0 * radius)
    }

    /// None when it is over.
    pub fn step(&mut self, state: &VehicleState, limits: &MotionLimits) -> Option<Setpoint> {
        loop {
            let setpoint = match *self.steps.last()? {
                Move::Tap(direction) => self.tap_side(direction, state, limits),
                Move::Centre => {
                    self.progress
                        .fly_to(self.middle, AT_POINT * limits.radius, state, limits)
                }
                Move::Pass(side) => self.pass(self.normal * side, state, limits),
            };
            if setpoint.is_some() {
                return setpoint;
            }
            self.steps.pop();
            self.progress = ProgressChecker::default();
        }
    }

    fn pass(
        &mut self,
        outward: Vector,
        state: &VehicleState,
        limits: &MotionLimits,
    ) -> Option<Setpoint> {
        // It need not stop out there, so it aims a little further.
        let depth = PASSAGE * self.lane_spacing + (IN_PASSING - AT_POINT) * limits.radius;
        let outside = self.middle + outward * depth;
        let near = IN_PASSING * limits.radius;
        let setpoint = self.progress.fly_to(outside, near, state, limits);
        let is_out = (state.position - self.middle).dot(&outward) > limits.radius;
        self.is_blind |= setpoint.is_none() && !is_out;
        setpoint
    }

    fn tap_side(
        &mut self,
        direction: Vector,
        state: &VehicleState,
        limits: &MotionLimits,
    ) -> Option<Setpoint> {
        let furthest = Aim {
            point: self.middle + direction * WIDEST * self.lane_spacing,
            leeway: 0.0,
        };
        let tap = self
            .tap
            .get_or_insert_with(|| Tap::new(self.middle, furthest).one_way());
        if let Some(setpoint) = tap.step(state, limits) {
            return Some(setpoint);
        }
        self.tap = None;
        let gone = (state.position - self.middle).dot(&direction);
        match self.first_side.take() {
            Some(opposite) => {
                self.middle += direction * (gone - opposite) / 2.0;
                self.play = self.play.max(gone + opposite);
            }
            None => self.first_side = Some(gone),
        }
        None
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The robot's centre can move 0.2 m to each side, and as far along x as `depth`.
    fn width_of_gap(depth: f64) -> Option<f64> {
        let limits = MotionLimits::example();
        let opening = Opening {
            mouth: Point::origin(),
            normal: Vector::x(),
        };
        let mut survey = DoorSurvey::new(opening, limits.radius, 1.0);
        let mut state = VehicleState::default();
        while let Some(setpoint) = survey.step(&state, &limits) {
            state.now += 0.05;
            state.position = (state.position + setpoint.velocity * 0.05)
                .inf(&Point::new(depth, 0.2, 0.2))
                .sup(&Point::new(-9.0, -0.2, -0.2));
        }
        survey.greatest_width(limits.radius)
    }

    #[test]
    fn a_door_has_a_width_and_a_recess_has_none() {
        assert!((width_of_gap(9.0).unwrap() - 0.9).abs() < 0.01);
        assert_eq!(width_of_gap(0.4), None);
    }
}
