//! One account of the flight: which surface each touch was of, and the pose and the landmarks that follow from that.
//!
//! How it takes a touch is in `hypothesis_touches.rs`.

use super::{
    association::breached,
    bank::FilterBank,
    clutter::Clutter,
    cylinder::Cylinder,
    drift::{Grade, PoseDeviation, Square, State, pose_covariance, position, state_at},
    kalman::Kalman,
    landmark::LandmarkId,
    landmarks::Landmarks,
    log::{Entry, Log, Touched},
    misfits::Misfits,
    motion::{Drifting, Motion},
    probation::{MISPLACED, Probation, if_misplaced},
    surprises::Surprises,
    survey::Survey,
    uncertainty::{RelativeTo, worst_deviation},
};
use crate::{
    base::geometry::{Point, Vector},
    map::{Map, Surface, SurfaceIndex},
    vehicle::Observation,
};
use std::sync::Arc;

/// A hypothesis that the robot was misplaced has found the right pose once its standard deviation is under this, m.
const FOUND: f64 = 0.3;

/// Where the robot must be along one direction, as in an opening that it has just come through.
#[derive(Clone, Copy, Debug)]
pub struct Fix {
    pub point: Point,
    /// A unit vector.
    pub direction: Vector,
    /// A standard deviation, m.
    pub deviation: f64,
}

#[derive(Clone, Debug, Default)]
pub struct Hypothesis {
    /// The logarithm of the probability density of all its touches.
    pub score: f64,
    pub(super) bank: FilterBank,
    /// The given map, if it has surfaces.
    pub(super) map: Option<Arc<Map>>,
    pub(super) landmarks: Landmarks,
    pub(super) clutter: Clutter,
    pub(super) misfits: Misfits,
    pub(super) probation: Probation,
    pub(super) surprises: Surprises,
    placed_at: Point,
    /// It holds that the robot is not where it was placed.
    is_misplaced: bool,
    /// How far its copy of the surfaces nearby lies from the other hypotheses' copies. Only differences of these mean anything.
    pub(super) map_offset: Vector,
    /// The covariance of that offset, over the rivals that it has absorbed.
    map_spread: Square,
    /// The landmark that the last touch was taken for, unless that began it.
    pub(super) last_met: Option<LandmarkId>,
    /// The round tank whose wall was last touched, on the given map. The robot slides along that to the ladder.
    pub(super) given_tank: Option<Cylinder>,
    /// None until learning begins.
    log: Option<Log>,
    /// The robot has been placed since the log's last entry.
    is_log_broken: bool,
    /// For the log's next entry.
    start: Option<Kalman>,
    pub(super) slipped: Vector,
    pub(super) touches: Vec<(Touched, Observation)>,
}

impl Hypothesis {
    pub fn state(&self) -> State {
        self.bank.leader().state()
    }

    /// How far it is from `other`.
    pub fn offset_from(&self, other: &Hypothesis, relative_to: RelativeTo) -> State {
        let in_world = self.state() - other.state();
        match relative_to {
            RelativeTo::Surfaces => in_world - self.map_offset_from(other),
            RelativeTo::World => in_world,
        }
    }

    /// If both have taken the last touch for one landmark, they agree on the distance from that, wherever each has put it.
    pub fn align_with(&mut self, leader: &Hypothesis, normal: Vector) {
        if self.last_met.is_some() && self.last_met == leader.last_met {
            let apart = position(&self.offset_from(leader, RelativeTo::Surfaces)).coords;
            self.map_offset += normal * apart.dot(&normal);
        }
    }

    /// It now stands for rivals too, which had put the same surfaces elsewhere with this covariance.
    pub fn absorb(&mut self, map_spread: Square) {
        self.map_spread += map_spread;
    }

    /// How far its copy of the surfaces nearby lies from that of `other`.
    pub fn map_offset_from(&self, other: &Hypothesis) -> State {
        state_at((self.map_offset - other.map_offset).into(), 0.0)
    }

    pub fn covariance(&self, relative_to: RelativeTo) -> Square {
        if !self.has_surfaces() {
            // With nothing to touch, no grade of odometry can ever be ruled out.
            return self.bank.worst_covariance();
        }
        let mut covariance = match relative_to {
            RelativeTo::Surfaces => self.bank.covariance(self.map.is_some()),
            RelativeTo::World => self.bank.world_covariance() + self.map_spread,
        };
        covariance += self.surprises.covariance() + self.misfits.covariance();
        if self.map.is_some() && self.bank.is_untried() {
            covariance += self.bank.usual_covariance();
        }
        if self.map.is_none() && relative_to == RelativeTo::World {
            let way = position(&self.state()) - self.placed_at;
            covariance += self.bank.scale_covariance(way);
        }
        covariance
    }

    /// Whether it is learning a tank or a pipe, with no given map.
    pub(super) fn is_in_round_place(&self) -> bool {
        self.map.is_none() && self.landmarks.is_in_round_place()
    }

    pub fn grade(&self) -> Grade {
        self.bank.grade()
    }

    pub fn has_surfaces(&self) -> bool {
        self.map.is_some() || self.landmarks.has_proven()
    }

    /// See [`FilterBank::doubt`].
    pub fn doubt(&mut self) {
        self.bank.doubt();
    }

    pub fn fix(&mut self, fix: Fix) {
        let before = position(&self.state());
        self.bank
            .fix(fix.point, fix.direction, fix.deviation.powi(2));
        self.slipped += position(&self.state()) - before;
        self.misfits.note_fit(fix.direction);
    }

    pub fn is_lost(&self) -> bool {
        self.misfits.are_too_many() || self.probation.has_failed()
    }

    /// Whether it is lost, and its pose was never borne out on the given map.
    pub fn was_misplaced(&self) -> bool {
        self.is_lost() && self.probation.is_on()
    }

    pub fn surfaces_near(&self, point: Point, reach: f64) -> Vec<Surface> {
        let given = self
            .map
            .iter()
            .flat_map(|map| map.touchable_near(point, reach));
        let learned = self
            .landmarks
            .surfaces_near(point, reach, self.bank.leader());
        given.copied().chain(learned).collect()
    }

    /// The one that the robot is in.
    pub fn cylinder(&self) -> Option<Cylinder> {
        let filter = self.bank.leader();
        let here = filter.position();
        let learned = self.landmarks.cylinders_around(here, filter).next();
        learned.or(self.given_tank.filter(|tank| tank.holds(here)))
    }

    pub fn tank(&self) -> Option<Cylinder> {
        self.cylinder().filter(Cylinder::is_upright)
    }

    /// See [`Landmarks::wall_heading`]. None on a given map, where what is learned is mostly furniture.
    pub fn wall_heading(&self) -> Option<f64> {
        let learned = self.map.is_none().then_some(&self.landmarks)?;
        learned.wall_heading(self.bank.leader())
    }

    /// See [`Landmarks::pipe_radius`].
    pub fn pipe_radius(&self) -> Option<f64> {
        self.landmarks.pipe_radius(self.bank.leader())
    }

    /// None until learning begins.
    pub fn survey(&self) -> Option<Survey> {
        Some(Survey {
            log: self.log.clone()?,
            landmarks: self.landmarks.fixed(self.bank.leader()),
            grades: self.bank.grade_and_worse(),
        })
    }

    /// With no `deviation`, the pose is taken to have been measured out by hand.
    pub fn place(&mut self, state: &State, deviation: Option<PoseDeviation>) {
        let learns_scale = self.map.is_some();
        let frame = self.map.as_ref().and_then(|map| map.frame_deviation);
        self.bank.replace_robot(state, |grade, _| {
            let by_hand = PoseDeviation::by_hand(grade).among_surfaces(frame);
            grade.prior(deviation.unwrap_or(by_hand), learns_scale)
        });
        self.placed_at = position(state);
        self.clutter = Clutter::default();
        self.is_misplaced = false;
        self.misfits = Misfits::default();
        self.probation.begin_again_if_on();
        self.is_log_broken = true;
    }

    /// With the same pose, and nothing that was learned.
    pub fn on_another_map(&self, map: Option<Arc<Map>>) -> Hypothesis {
        let map = map.filter(|map| !map.surfaces().is_empty());
        let mut bank = self.bank.robot_alone();
        // A pose that has been kept by touch is among the surfaces already.
        let unfelt = map.as_ref().filter(|_| !self.has_surfaces());
        let frame = unfelt.and_then(|map| map.frame_deviation);
        bank.replace_robot(&self.bank.leader().pose_alone(), |grade, filter| {
            grade.prior(filter.pose_deviation().among_surfaces(frame), map.is_some())
        });
        // The map was learned on odometry that drifts, and in so loose a frame a drift is slow to show.
        if frame.is_some() {
            bank.refute_exactness();
        }
        Hypothesis {
            bank,
            probation: map.as_ref().map(|_| Probation::begun()).unwrap_or_default(),
            map,
            placed_at: position(&self.state()),
            ..Hypothesis::default()
        }
    }

    /// The rival that the robot is not where it was placed. None unless it is about to learn from a pose that is not borne out.
    pub fn misplaced(&self) -> Option<Hypothesis> {
        let is_beginning = self.log.is_none() || self.is_log_broken;
        if !is_beginning || !self.probation.is_on() {
            return None;
        }
        let deviation = if_misplaced(self.bank.leader_on_map().pose_deviation());
        let mut rival = self.clone();
        rival.place(&self.state(), Some(deviation));
        rival.score += MISPLACED.ln();
        rival.is_misplaced = true;
        Some(rival)
    }

    /// Whether it holds that the robot was misplaced, and has yet to find where.
    pub fn is_seeking(&self) -> bool {
        let covariance = || pose_covariance(&self.covariance(RelativeTo::Surfaces));
        self.is_misplaced && worst_deviation(&covariance()) > FOUND
    }

    /// Begins a step.
    pub fn predict(&mut self, step: &Motion, is_learning: bool) {
        if is_learning && self.log.is_none() {
            self.begin_learning(step.drifting);
        }
        let is_placed = std::mem::take(&mut self.is_log_broken);
        self.start = is_placed
            .then(|| Kalman::new(self.state(), self.bank.leader_on_map().state_covariance()));
        let from = self.bank.likeliest().position();
        self.bank.predict(step);
        self.score += self.landmarks.note_flight(from, &mut self.bank);
        let misfits = if is_learning { self.misfits.count() } else { 0 };
        self.probation.note_flown(step.shift.norm(), misfits);
        if !self.probation.is_on() {
            self.misfits.note_flown(step.shift.norm());
        }
        let breach = self
            .given()
            .and_then(|given| breached(given, self.bank.likeliest(), from));
        if let Some(normal) = breach
            .filter(|_| !is_learning || self.probation.is_on())
            .map(|surface| surface.normal)
        {
            self.misfits.add(from, normal);
        }
    }

    /// The robot goes on by the state `flown_by`.
    pub fn end_step(&mut self, step: &Arc<Motion>, flown_by: State) {
        let entry = Entry {
            start: self.start.take(),
            step: step.clone(),
            slip: std::mem::take(&mut self.slipped),
            touches: std::mem::take(&mut self.touches),
            state: self.state(),
            flown_by,
        };
        if let Some(log) = &mut self.log {
            log.push(entry);
        }
    }

    pub(super) fn given(&self) -> Option<&SurfaceIndex> {
        self.map.as_deref().map(Map::surfaces)
    }

    fn begin_learning(&mut self, drifting: Drifting) {
        // With nothing to touch yet, the map is defined by where the robot now thinks that it is.
        if self.map.is_none() || drifting.is_none() {
            self.place(&self.state(), Some(PoseDeviation::NONE));
        }
        self.log = Some(Log::default());
        self.is_log_broken = true;
    }
}
