//! Flying at a target while pressing on its surfaces, and going in where one gives way.

use crate::{
    flight::{Handling, Patience, Senses, Setpoint},
    freespace::{Survey, Target},
    geometry::{Point, Seconds, Vector, unit},
};

/// The share of the speed that goes into pressing on a surface.
const PRESS: f64 = 0.3;
/// Lengths are in units of the lanes' spacing.
const ARRIVED: f64 = 0.22;
/// This far past a surface without touching it, the robot is in an opening.
const GAVE_WAY: f64 = 0.11;
/// How far to go in, so as to come out on the other side.
const THROUGH: f64 = 0.95;

pub enum Progress {
    Flying(Setpoint),
    /// It went through an opening.
    Through,
    Arrived,
    Stopped,
}

#[derive(Debug)]
pub struct Probe {
    pub target: Target,
    scale: f64,
    /// Where it entered an opening, and the way in.
    diving: Option<(Point, Vector)>,
    patience: Patience,
}

impl Probe {
    pub fn new(target: Target, scale: f64, now: Seconds) -> Probe {
        Probe { target, scale, diving: None, patience: Patience::new(now) }
    }

    pub fn is_overdue(&mut self, senses: &Senses, handling: &Handling) -> bool {
        self.patience.has_run_out((self.target.at - senses.position).norm(), senses, handling)
    }

    pub fn step(&mut self, senses: &Senses, survey: &mut Survey, handling: &Handling) -> Progress {
        let (position, scale) = (senses.position, self.scale);
        if let Some((mouth, normal)) = self.diving {
            let left = THROUGH * scale - (position - mouth).dot(&normal);
            return if left <= 0.0 {
                Progress::Through
            } else if self.patience.has_run_out(left, senses, handling) {
                Progress::Stopped
            } else {
                Progress::Flying(Setpoint::moving(normal * handling.speed))
            };
        }
        let is_touching = |normal: &Vector| senses.touches.iter().any(|touch| touch.dot(normal) > 0.9);
        let depth = |normal: &Vector| (position - self.target.at).dot(normal);
        if let Some(&normal) =
            self.target.normals.iter().find(|normal| depth(normal) > GAVE_WAY * scale && !is_touching(normal))
        {
            // It has been sliding for a moment, so the middle of the opening is a little further on.
            let mouth = position - normal * depth(&normal);
            survey
                .surfaces
                .add_opening(mouth + (senses.velocity - normal * senses.velocity.dot(&normal)) * 0.3 * scale, normal);
            if !survey.trail.flown().has_any(mouth + normal * 0.8 * scale, 0.6 * scale) {
                (self.diving, self.patience) = (Some((mouth, normal)), Patience::new(senses.now));
                return Progress::Flying(Setpoint::moving(normal * handling.speed));
            }
            self.target.normals.retain(|other| *other != normal);
        }
        let mut offset = self.target.at - position;
        offset.z *= f64::from(handling.can_climb);
        let along = self.target.normals.iter().fold(offset, |offset, normal| offset - normal * offset.dot(normal));
        let gaps = self.target.normals.iter().map(|normal| normal * offset.dot(normal).max(0.0));
        let course = along + gaps.sum::<Vector>() * 1.5;
        let is_felt = |normal: &Vector| {
            is_touching(normal)
                || survey.surfaces.is_known(position, *normal, 0.25 * scale) && offset.dot(normal) < ARRIVED * scale
        };
        if along.norm() < ARRIVED * scale && self.target.normals.iter().all(is_felt) {
            return Progress::Arrived;
        } else if self.patience.has_run_out(
            along.norm() + self.target.normals.iter().map(|normal| offset.dot(normal)).sum::<f64>(),
            senses,
            handling,
        ) {
            return Progress::Stopped;
        }
        let pressure = self.target.normals.iter().sum::<Vector>() * PRESS;
        let direction = unit((course / (0.3 * scale)).cap_magnitude(1.0) + pressure).unwrap_or_default();
        Progress::Flying(Setpoint::moving(direction * handling.speed))
    }
}
