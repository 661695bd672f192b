//! The landmarks that are round tanks and pipes. Each replaces what had been learned of its parts.

use super::{
    bank::FilterBank,
    bends::may_bend,
    cylinder::Cylinder,
    kalman::{Kalman, TouchedSurface, Trust},
    landmark::{Landmark, LandmarkId},
    landmarks::Landmarks,
    measurement::{USEFUL_SPREAD, touched},
    round_walls::RoundWall,
    roundness::{DRIFTED_SLACK, lie_on, may_be_part_of, rules_out},
    seed::BUILT_TRUE,
    shape::Shape,
};
use crate::{
    base::geometry::{Point, Seconds},
    vehicle::Observation,
};

/// Those of a cylinder that has just been fitted: of its axis and radius as a share of that, and of a pipe's heading and slope, rad.
const FITTED_SIZE: f64 = 0.3;
const FITTED_HEADING: f64 = 0.2;
const PIPE_SLOPE: f64 = 0.02;
/// The touches that it was fitted to have drifted, or are of a bend, by this standard deviation, m.
const FITTED_DRIFT: f64 = 0.25;
/// A cylinder is taken to go on this far beyond where it has been touched, m.
const CYLINDER_EXTENSION: f64 = 6.0;

impl Landmarks {
    /// That of the pipe which was last touched, as `filter` has it.
    pub fn pipe_radius(&self, filter: &Kalman) -> Option<f64> {
        let pipes = self
            .cylinders(filter)
            .filter(|(landmark, _)| landmark.is_pipe());
        let (_, last) = pipes.max_by(|a, b| a.0.last_touch.total_cmp(&b.0.last_touch))?;
        Some(last.radius())
    }

    /// Those that hold `point`, and have been touched not far along from it. They are as `filter` has them.
    pub fn cylinders_around(
        &self,
        point: Point,
        filter: &Kalman,
    ) -> impl Iterator<Item = Cylinder> {
        let around = move |&(landmark, cylinder): &(&Landmark, Cylinder)| {
            cylinder.holds(point)
                && landmark
                    .gap(point)
                    .is_some_and(|gap| gap.norm() < CYLINDER_EXTENSION)
        };
        self.cylinders(filter)
            .filter(around)
            .map(|(_, cylinder)| cylinder)
    }

    /// Whether this is a cylinder that [may be a bend](may_bend) where the robot of `filter` is.
    pub fn may_bend(&self, id: LandmarkId, filter: &Kalman) -> bool {
        self.may_bend_at(self.get(id), filter.position(), filter)
    }

    /// The same at `point`.
    pub fn may_bend_at(&self, landmark: &Landmark, point: Point, filter: &Kalman) -> bool {
        let Shape::Cylinder(cylinder) = filter.shape(&landmark.target) else {
            return false;
        };
        may_bend(&cylinder, landmark, point, self.iter())
    }

    /// Whether some cylinder already explains most of the touches that show `wall`.
    pub fn has(&self, wall: &RoundWall, filter: &Kalman) -> bool {
        let spots: Vec<_> = wall
            .touches
            .iter()
            .map(|touch| touched(&filter.state(), touch))
            .collect();
        self.cylinders(filter)
            .any(|(_, known)| lie_on(&known, spots.iter().copied(), DRIFTED_SLACK))
    }

    /// Whether any of them shows that `wall` is not there.
    pub fn rule_out(&self, wall: &RoundWall, filter: &Kalman) -> bool {
        let cylinder = wall.on_map(&filter.state());
        self.iter().any(|landmark| rules_out(&cylinder, landmark))
    }

    /// It replaces the planes that were parts of it, and the unproven ones, which may have been.
    pub fn add_cylinder(&mut self, wall: &RoundWall, now: Seconds, bank: &mut FilterBank) {
        self.advance_serial();
        let cylinder = wall.on_map(&bank.leader().state());
        self.forget_parts(|landmark| may_be_part_of(&cylinder, landmark), bank);
        self.make_room(bank);
        let size = FITTED_SIZE * wall.radius;
        let [heading, slope] = if cylinder.is_upright() {
            [BUILT_TRUE; 2]
        } else {
            [FITTED_HEADING, PIPE_SLOPE]
        };
        let target = TouchedSurface {
            shape: Shape::Cylinder(cylinder),
            slot: Some(bank.add_surface(&[size, size, heading, slope, size])),
            trust: Trust::Unproven,
            role: None,
        };
        let id = self.insert(TouchedSurface {
            trust: Trust::Round,
            ..target
        });
        for &touch in &wall.touches {
            let drifted = Observation {
                deviation: FITTED_DRIFT,
                toward: touch.toward.widened(USEFUL_SPREAD),
                is_first: true,
                ..touch
            };
            bank.touch(&target, &drifted);
            self.count_contact(id);
            self.note_touch(id, &drifted, now, bank);
        }
    }
}
