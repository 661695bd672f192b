//! Follows a robot whose pose is known, and corrects its drift by what it touches.

use super::{
    association::{Association, EXTENSION, best_match, breached},
    bank::{CLUTTER, FilterBank},
    drift::{Grade, PoseDeviation, Square, State},
    kalman::{Kalman, TouchedPlane, Trust},
    landmarks::LearnedPlanes,
    misfits::Misfits,
    motion::{Drifting, Motion},
    plane::{USEFUL_SPREAD, touched},
    probation::Probation,
    surprises::Surprises,
    survey::{Entry, Log, Survey, Touched},
};
use crate::{
    base::geometry::{Point, Seconds, Vector},
    map::{Map, Surface, SurfaceIndex},
    vehicle::Observation,
};
use std::sync::Arc;

/// A touch is a surprise if it comes earlier than this, m. Odometry that is worse than ordinary is allowed more,
/// up to this many standard deviations.
const SURPRISING: f64 = 0.25;
const SURPRISING_DEVIATIONS: f64 = 2.5;
/// While learning, one that drift explains with less than this probability density, for each metre, is never taken.
const LEAST_SURPRISE_DENSITY: f64 = 0.05;

/// Surfaces that disagree by more than this tell too little together, m.
const MOST_DISAGREEMENT: f64 = 0.3;
/// A touch of one of them has this many times their disagreement as its noise.
const NOISE_PER_DISAGREEMENT: f64 = 1.2;

/// Until a broad wall is known, the planes may all be strips of a pipe, which lie close together at every angle.
/// A touch is then only this share as likely to be of the plane that it seems to be, and is slow to blame the odometry.
const STRIP_CREDIT: f64 = 0.02;

/// Where the robot must be along one direction, as in an opening that it has just come through.
#[derive(Clone, Copy, Debug)]
pub struct Fix {
    pub point: Point,
    /// A unit vector.
    pub direction: Vector,
    /// A standard deviation, m.
    pub deviation: f64,
}

#[derive(Debug, Default)]
pub struct Tracker {
    bank: FilterBank,
    /// The given map, if it has surfaces.
    map: Option<Arc<Map>>,
    landmarks: LearnedPlanes,
    misfits: Misfits,
    probation: Probation,
    surprises: Surprises,
    /// None until learning begins.
    log: Option<Log>,
    /// The robot has been placed since the log's last entry.
    is_log_broken: bool,
}

impl Tracker {
    pub fn state(&self) -> State {
        self.bank.leader().state()
    }

    pub fn covariance(&self) -> Square {
        // With nothing to touch, no grade of odometry can ever be ruled out.
        if self.has_surfaces() {
            self.bank.covariance()
        } else {
            self.bank.worst_covariance()
        }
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

    pub fn fix(
        &mut self,
        Fix {
            point,
            direction,
            deviation,
        }: Fix,
    ) {
        self.bank.fix(point, direction, deviation.powi(2));
        self.misfits.note_fit(direction);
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

    /// None until learning begins.
    pub fn survey(&self) -> Option<Survey> {
        Some(Survey {
            log: self.log.clone()?,
            landmarks: self.landmarks.proven(self.bank.leader()),
            grades: self.bank.grade_and_worse(),
        })
    }

    /// With no `deviation`, the pose is taken to have been measured out by hand.
    pub fn place(&mut self, state: &State, deviation: Option<PoseDeviation>) {
        let learns_scale = self.map.is_some();
        self.bank.replace_robot(state, |grade, _| {
            grade.prior(
                deviation.unwrap_or(PoseDeviation::by_hand(grade)),
                learns_scale,
            )
        });
        self.misfits = Misfits::default();
        self.probation.begin_again_if_on();
        self.is_log_broken = true;
    }

    /// Forgets the planes that were learned. The pose and its uncertainty are kept. Returns the log, which is slow to drop.
    pub fn change_map(&mut self, map: Option<Arc<Map>>) -> Option<Log> {
        self.map = map.filter(|map| !map.surfaces().is_empty());
        self.landmarks.clear(&mut self.bank);
        self.probation = self
            .map
            .as_ref()
            .map(|_| Probation::begun())
            .unwrap_or_default();
        self.misfits = Misfits::default();
        let learns_scale = self.map.is_some();
        let state = self.bank.leader().pose_alone();
        self.bank.replace_robot(&state, |grade, filter| {
            grade.prior(filter.pose_deviation(), learns_scale)
        });
        self.log.take()
    }

    /// While it `is_learning`, a touch that fits nothing starts a new plane.
    pub fn take(&mut self, step: Motion, is_learning: bool) {
        if is_learning && self.log.is_none() {
            self.begin_learning(step.drifting);
        }
        let start = std::mem::take(&mut self.is_log_broken)
            .then(|| Kalman::new(self.state(), self.bank.leader_on_map().state_covariance()));
        let from = self.bank.likeliest().position();
        self.bank.predict(&step);
        let misfits = if is_learning { self.misfits.count() } else { 0 };
        self.probation.note_flown(step.shift.norm(), misfits);
        let breach = self
            .given()
            .and_then(|given| breached(given, self.bank.likeliest(), from));
        if let Some(normal) = breach
            .filter(|_| !is_learning || self.probation.is_on())
            .map(|surface| surface.normal)
        {
            self.misfits.add(from, normal);
        }
        let take = |observation: &Observation| {
            Some((
                self.take_observation(observation, step.end.time, is_learning)?,
                *observation,
            ))
        };
        let touches = step.observations.iter().filter_map(take).collect();
        let state = self.state();
        if let Some(log) = &mut self.log {
            log.push(Entry {
                start,
                step,
                touches,
                state,
            });
        }
    }

    fn given(&self) -> Option<&SurfaceIndex> {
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

    /// See [`Probation::doubts`].
    fn is_doubted(&self, observation: &Observation) -> bool {
        let (point, normal) = touched(&self.state(), observation);
        let doubts = |given| self.probation.doubts(given, point, normal);
        self.given().is_some_and(doubts)
    }

    /// Counts a misfit if a touch is of a learned wall whose `normal` is skewed from the map's.
    fn check_heading(&mut self, observation: &Observation, normal: Vector) {
        let (point, _) = touched(&self.state(), observation);
        let doubts = |given| self.probation.doubts_heading(given, point, normal);
        if self.given().is_some_and(doubts) {
            self.misfits.add(point, normal);
        }
    }

    /// Takes a touch that fits no surface.
    fn take_stray(
        &mut self,
        observation: &Observation,
        now: Seconds,
        is_learning: bool,
    ) -> Option<Touched> {
        let (point, normal) = touched(&self.state(), observation);
        if is_learning && !self.is_doubted(observation) {
            let id = self.landmarks.add(observation, now, &mut self.bank)?;
            return Some(Touched::Learned(id));
        }
        // Far from all that was ever touched, the map makes no claim.
        let is_claimed = !self.surfaces_near(point, EXTENSION).is_empty();
        // A contact counts once, since it may be a sensor that has stuck.
        if is_claimed && (observation.is_first || is_learning) {
            self.misfits.add(point, normal);
        }
        None
    }

    /// Takes a touch that is of one of several near surfaces, such as a plate and its stiffener, as a rough one of `target`.
    fn take_loosely(
        &mut self,
        target: TouchedPlane,
        observation: &Observation,
        disagreement: f64,
    ) -> Option<Touched> {
        // A lasting contact would repeat the same mistake.
        let is_useful =
            target.slot.is_none() && observation.is_first && disagreement < MOST_DISAGREEMENT;
        if !is_useful || self.must_wait(&target, observation, false) {
            return None;
        }
        let target = TouchedPlane {
            plane: target.plane.blurred(NOISE_PER_DISAGREEMENT * disagreement),
            trust: if target.trust == Trust::Flat {
                Trust::Narrow
            } else {
                target.trust
            },
            ..target
        };
        self.bank
            .touch(&target, observation)
            .then_some(Touched::Given(target))
    }

    /// Whether a touch that seems to be of `target` may as well be of something before that.
    fn must_wait(
        &mut self,
        target: &TouchedPlane,
        observation: &Observation,
        is_unlikely: bool,
    ) -> bool {
        let leader = self.bank.leader();
        let row = leader.distance_row(target, observation);
        let residual = row.residual;
        let explained = SURPRISING_DEVIATIONS * leader.residual_variance(&row, target.slot).sqrt();
        // Furniture hides a wall far more often than an edge or a curve.
        let most = match target.trust {
            Trust::Narrow | Trust::Curved => f64::INFINITY,
            _ => SURPRISING * self.grade().0,
        };
        if -residual < explained.min(most).max(SURPRISING) {
            return false;
        }
        let is_corroborated = self
            .surprises
            .allows(leader.position(), target.plane.normal() * residual);
        !is_corroborated || is_unlikely
    }

    /// Gives what was touched, if that could be told.
    fn take_observation(
        &mut self,
        observation: &Observation,
        now: Seconds,
        is_learning: bool,
    ) -> Option<Touched> {
        let filter = self.bank.likeliest();
        let (ids, mut candidates): (Vec<_>, Vec<_>) = self
            .landmarks
            .candidates(filter, observation)
            .into_iter()
            .unzip();
        candidates.extend(
            self.map
                .iter()
                .flat_map(|map| Association::on_map(map, filter, observation)),
        );
        let density = |target: &_| self.bank.density(target, observation, is_learning);
        let Some(found) = best_match(&candidates, filter, observation, CLUTTER, density) else {
            return self.take_stray(observation, now, is_learning);
        };
        let is_given = found.index >= ids.len();
        // A wall that was learned from a wrong pose must not stand in for the map's own.
        if !is_given && self.is_doubted(observation) {
            return self.take_stray(observation, now, is_learning);
        }
        let target = candidates[found.index].target;
        if !is_given && target.trust == Trust::Flat {
            self.check_heading(observation, target.plane.normal());
        }
        if found.is_ambiguous {
            return self.take_loosely(target, observation, found.disagreement);
        }
        if target.trust != Trust::Unproven {
            let is_doubtful = self.map.is_none() && !self.landmarks.has_broad_wall();
            let credit = if is_doubtful { STRIP_CREDIT } else { 1.0 };
            // A patch is too rough to tell one grade of odometry from another.
            if target.trust != Trust::Patch {
                self.bank
                    .weigh(&target, observation, credit * found.plausibility);
            }
            let is_unlikely = is_learning && found.density < LEAST_SURPRISE_DENSITY;
            if self.must_wait(&target, observation, is_unlikely) {
                return None;
            }
        }
        if !self.bank.touch(&target, observation) {
            let is_other_plane = is_learning && !found.is_within();
            return is_other_plane.then(|| self.take_stray(observation, now, is_learning))?;
        }
        if target.trust != Trust::Unproven {
            self.surprises.note_fit(target.plane.normal());
        }
        // To a robot that learns from a wrong pose, some edge or curve of the map fits almost any touch.
        let bears_out_pose = is_given && (target.trust == Trust::Flat || !is_learning);
        if bears_out_pose || !self.probation.is_on() {
            self.misfits.note_fit(target.plane.normal());
        }
        if bears_out_pose && found.is_within() {
            let (point, _) = touched(&self.state(), observation);
            self.probation.note_fit(point, target.plane.normal());
        }
        // Two planes that were begun apart and have grown together are one, and touching both ties them.
        for &twin in &found.twins {
            if ids.get(twin).is_some() {
                self.bank.touch(&candidates[twin].target, observation);
            }
        }
        let Some(&id) = ids.get(found.index) else {
            return Some(Touched::Given(target));
        };
        if is_learning && observation.toward.best_spread() < USEFUL_SPREAD {
            self.landmarks
                .note_touch(id, touched(&self.state(), observation), observation, now);
            self.landmarks.square_up(id, &mut self.bank);
        }
        Some(Touched::Learned(id))
    }
}
