//! Flies at a target while pressing on its surfaces, and goes in where one gives way.

use crate::{
    base::geometry::{Point, Seconds, Vector, tangential, unit, wrap},
    behavior::{outbox::Outbox, threading::rim},
    control::{ProgressChecker, slide},
    mapping::{Discovery, FLOOR_Z, MapUpdate, Opening, Probing, TouchMap},
    vehicle::{MotionLimits, Setpoint, VehicleState},
};

/// Within this distance of the target, steering gives way to pressing.
const EASING: f64 = 0.3;
const ARRIVED: f64 = 0.22;
/// A surface that is known this near need not be touched again.
const FELT: f64 = 0.25;
/// A touch is of a surface when the cosine to its normal is above this.
const SAME_SURFACE: f64 = 0.9;
/// This far past a surface without touching it, the robot is in an opening.
const GAVE_WAY: f64 = 0.11;
/// It must be further by this many standard deviations of its own position.
const GAVE_WAY_DEVIATIONS: f64 = 2.5;
/// It has been sliding for a moment, so the opening's middle is further on by this many seconds, at lanes of 1 m.
const SLIDE_TIME: Seconds = 0.3;
/// An opening is not entered if the robot has flown this near the point this far behind it.
const BEYOND: f64 = 0.8;
const NEAR_BEYOND: f64 = 0.6;
/// How far to go in, so as to come out on the other side.
const THROUGH: f64 = 0.95;
/// The share of the speed that closer lanes add to the press, so that the robot drops into a small opening before it is past that.
const CLOSE_PRESS: f64 = 0.5;
/// In an opening, this share of the speed goes into steering away from the rim.
const OFF_THE_RIM: f64 = 0.5;

pub enum ProbeStep {
    Flying(Setpoint),
    /// It went through an opening.
    Through,
    Arrived,
    Stopped,
}

#[derive(Debug)]
pub struct Probe {
    target: Probing,
    /// Of the lanes that it is a part of, m. Closer lanes look for smaller openings, and press harder.
    spacing: f64,
    entering: Option<Opening>,
    progress: ProgressChecker,
}

impl Probe {
    pub fn new(target: Probing, spacing: f64) -> Probe {
        Probe {
            target,
            spacing,
            entering: None,
            progress: ProgressChecker::default(),
        }
    }

    pub fn target(&self) -> Point {
        self.target.at
    }

    /// The way into the opening that it is entering, or into the wall that it presses on.
    pub fn wall(&self) -> Option<Vector> {
        let mut walls = self.target.normals.iter().copied();
        let wall = walls.find(|normal| normal.z.abs() < FLOOR_Z);
        self.entering.map(|opening| opening.normal).or(wall)
    }

    pub fn is_entering(&self) -> bool {
        self.entering.is_some()
    }

    /// After a pause.
    pub fn go_on(&mut self) {
        self.entering = None;
        self.progress = ProgressChecker::default();
    }

    pub fn aim_at(&mut self, target: Probing) {
        self.target = target;
    }

    pub fn step(
        &mut self,
        state: &VehicleState,
        map: &TouchMap,
        limits: &MotionLimits,
        outbox: &mut Outbox,
    ) -> ProbeStep {
        if let Some(opening) = self.entering {
            return self.enter(opening, state, map, limits);
        }
        if let Some(opening) = self.opening_at(state, map) {
            let normal = opening.normal;
            let sliding = tangential(state.velocity, normal);
            let middle = opening.mouth + sliding * SLIDE_TIME * map.lane_spacing();
            outbox.update_map(MapUpdate::Discovery(Discovery::Opening(Opening {
                mouth: middle,
                normal,
            })));
            if !has_flown_beyond(opening, map) {
                self.entering = Some(opening);
                self.progress = ProgressChecker::default();
                return ProbeStep::Flying(Setpoint::moving(normal * limits.speed));
            }
            self.target.normals.retain(|&other| other != normal);
        }
        self.slide(state, map, limits)
    }

    /// As [`step`](Probe::step), but on to the very point, since only that joins the tracks. None when it is over.
    pub fn pass_through(
        &mut self,
        state: &VehicleState,
        map: &TouchMap,
        limits: &MotionLimits,
        outbox: &mut Outbox,
    ) -> Option<Setpoint> {
        match self.step(state, map, limits, outbox) {
            ProbeStep::Flying(setpoint) => Some(setpoint),
            ProbeStep::Arrived => {
                let joined = map.trail().join_distance() / 2.0;
                self.progress.fly_to(self.target.at, joined, state, limits)
            }
            ProbeStep::Through | ProbeStep::Stopped => None,
        }
    }

    /// Where the robot has passed one of the target's surfaces without touching it.
    fn opening_at(&self, state: &VehicleState, map: &TouchMap) -> Option<Opening> {
        self.target.normals.iter().find_map(|&normal| {
            let depth = (state.position - self.target.at).dot(&normal);
            let unsure = GAVE_WAY_DEVIATIONS * state.deviation_along(normal);
            let gave_way = depth
                > GAVE_WAY * map.lane_spacing() + unsure + state.hull.slack(normal)
                && !state.is_touching(normal, SAME_SURFACE);
            gave_way.then(|| Opening {
                mouth: state.position - normal * depth,
                normal,
            })
        })
    }

    fn enter(
        &mut self,
        opening: Opening,
        state: &VehicleState,
        map: &TouchMap,
        limits: &MotionLimits,
    ) -> ProbeStep {
        let depth = (state.position - opening.mouth).dot(&opening.normal);
        let left = THROUGH * map.lane_spacing() - depth;
        let end_on = state.hull.yaw_along(opening.normal, state.yaw);
        let turn = end_on.map_or(0.0, |yaw| wrap(yaw - state.yaw).abs());
        if left <= 0.0 {
            ProbeStep::Through
        } else if self.progress.is_overdue(state.now, left + turn, limits) {
            ProbeStep::Stopped
        } else {
            let away = rim(state, opening.normal).map_or(Vector::zeros(), |rim| -rim * OFF_THE_RIM);
            ProbeStep::Flying(Setpoint::moving(
                (opening.normal + away).normalize() * limits.speed,
            ))
        }
    }

    fn slide(&mut self, state: &VehicleState, map: &TouchMap, limits: &MotionLimits) -> ProbeStep {
        let spacing = self.spacing;
        let normals = &self.target.normals;
        let slack: Vector = normals
            .iter()
            .map(|&normal| normal * state.hull.slack(normal))
            .sum();
        let mut offset = self.target.at + slack - state.position;
        offset.z *= f64::from(limits.can_climb);
        let along = normals.iter().copied().fold(offset, tangential);
        let is_felt = |&normal: &Vector| {
            let is_close = offset.dot(&normal) < ARRIVED * spacing;
            state.is_touching(normal, SAME_SURFACE)
                || is_close
                    && map
                        .surfaces()
                        .is_known(state.position, normal, FELT * spacing)
        };
        if along.norm() < ARRIVED * spacing && normals.iter().all(is_felt) {
            return ProbeStep::Arrived;
        }
        let gaps: f64 = normals.iter().map(|normal| offset.dot(normal)).sum();
        if self
            .progress
            .is_overdue(state.now, along.norm() + gaps, limits)
        {
            return ProbeStep::Stopped;
        }
        let mut direction = slide(state, offset, normals, EASING * spacing);
        if spacing < map.lane_spacing() {
            direction =
                unit(direction + normals.iter().sum::<Vector>() * CLOSE_PRESS).unwrap_or(direction);
        }
        ProbeStep::Flying(Setpoint::moving(direction * limits.speed))
    }
}

fn has_flown_beyond(opening: Opening, map: &TouchMap) -> bool {
    let beyond = opening.mouth + opening.normal * BEYOND * map.lane_spacing();
    map.trail()
        .flown()
        .has_any(beyond, NEAR_BEYOND * map.lane_spacing())
}
