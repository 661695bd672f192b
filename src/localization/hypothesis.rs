//! One account of the flight: which surface each touch was of, and the pose and the landmarks that follow from that.

use super::{
    association::{Association, EXTENSION, Match, breached},
    bank::FilterBank,
    bends::{as_in_bend, is_taller_than_pipe},
    clutter::Clutter,
    cylinder::Cylinder,
    drift::{Grade, PoseDeviation, Square, State, pose_covariance, position, state_at},
    explanation::{Explainer, Explanation},
    kalman::{Kalman, TouchedSurface, Trust},
    landmark::{Landmark, LandmarkId},
    landmarks::Landmarks,
    log::{Entry, Log, Touched},
    measurement::touched,
    misfits::Misfits,
    motion::{Drifting, Motion},
    new_surface::new_surface,
    probation::{MISPLACED, Probation, if_misplaced},
    round_walls::RoundWall,
    surprises::Surprises,
    survey::Survey,
    uncertainty::{RelativeTo, worst_deviation},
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
/// While learning, one that drift explains with less than this probability density, for each metre, is never taken for a given surface.
const LEAST_SURPRISE_DENSITY: f64 = 0.05;

/// Until a broad wall is known, the planes may all be strips of a pipe, which lie close together at every angle.
/// A touch is then only this share as likely to be of the plane that it seems to be, and is slow to blame the odometry.
const STRIP_CREDIT: f64 = 0.02;

/// A touch faces as a learned surface does if the cosine between them is above this.
const ALIKE: f64 = 0.94;

/// In judging the odometry, a touch of a feature has this standard deviation, m, since it may be of a rail or of a rung.
const FEATURE_DEVIATION: f64 = 0.1;

/// A map that is being learned is new until so many touches have judged the odometry by it.
const NEW_MAP_VERDICTS: u32 = 16;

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
    bank: FilterBank,
    /// The given map, if it has surfaces.
    map: Option<Arc<Map>>,
    landmarks: Landmarks,
    clutter: Clutter,
    misfits: Misfits,
    probation: Probation,
    surprises: Surprises,
    placed_at: Point,
    /// It holds that the robot is not where it was placed.
    is_misplaced: bool,
    /// How far its copy of the surfaces nearby lies from the other hypotheses' copies. Only differences of these mean anything.
    map_offset: Vector,
    /// The covariance of that offset, over the rivals that it has absorbed.
    map_spread: Square,
    /// The landmark that the last touch was taken for, unless that began it.
    last_met: Option<LandmarkId>,
    /// The round tank whose wall was last touched, on a map that was learned before.
    saved_tank: Option<Cylinder>,
    /// None until learning begins.
    log: Option<Log>,
    /// The robot has been placed since the log's last entry.
    is_log_broken: bool,
    /// For the log's next entry.
    start: Option<Kalman>,
    slipped: Vector,
    touches: Vec<(Touched, Observation)>,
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
    fn is_in_round_place(&self) -> bool {
        self.map.is_none() && self.landmarks.is_in_round_place()
    }

    fn is_in_tank(&self) -> bool {
        self.cylinder()
            .is_some_and(|cylinder| cylinder.is_upright())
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
        learned.or(self.saved_tank.filter(|tank| tank.holds(here)))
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

    /// Whether it has not learned `wall`, has not been given a surface there, and knows nothing against it.
    pub fn lacks(&self, wall: &RoundWall) -> bool {
        let is_given = |touch: &Observation| {
            let (point, _) = touched(&self.state(), touch);
            self.given()
                .is_some_and(|given| given.within(point, SURPRISING).next().is_some())
        };
        !wall.touches.iter().all(is_given)
            && !self.probation.is_on()
            && !self.landmarks.has(wall, self.bank.leader())
            && !self.landmarks.rule_out(wall, self.bank.leader())
    }

    pub fn add_round_wall(&mut self, wall: &RoundWall, now: Seconds) {
        self.landmarks.add_cylinder(wall, now, &mut self.bank);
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
            let Some(surface) = new_surface(observation, &self.landmarks, &self.bank) else {
                if self.is_in_tank() {
                    self.clutter
                        .add_if_sure(point, self.bank.deviation_along(normal));
                }
                return None;
            };
            let id = self
                .landmarks
                .begin(surface, observation, now, &mut self.bank);
            return Some(Touched::Learned(id));
        }
        self.clutter.add(point);
        // Far from all that was ever touched, the map makes no claim.
        // A learned map lists no edges, such as a manhole's rim, so it speaks only of touches that face as its surfaces do.
        let claims = |surface: &Surface| self.map.is_some() || surface.normal.dot(&normal) > ALIKE;
        let is_claimed = self.surfaces_near(point, EXTENSION).iter().any(claims);
        // A contact counts once, since it may be a sensor that has stuck.
        if is_claimed && (observation.is_first || is_learning) {
            self.misfits.add(point, normal);
        }
        None
    }

    /// Whether a touch that seems to be of `target` may as well be of something before that.
    fn must_wait(
        &mut self,
        target: &TouchedSurface,
        observation: &Observation,
        is_unlikely: bool,
    ) -> bool {
        let leader = self.bank.leader();
        let row = leader.distance_row(target, observation);
        let residual = row.residual;
        let explained = SURPRISING_DEVIATIONS * leader.residual_variance(&row, target).sqrt();
        // Furniture hides a wall far more often than an edge or a curve.
        let most = match target.trust {
            Trust::Narrow | Trust::Curved => f64::INFINITY,
            _ => SURPRISING * self.grade().0,
        };
        if -residual < explained.min(most).max(SURPRISING) {
            return false;
        }
        let is_corroborated = self.surprises.allows(
            leader.position(),
            leader.normal(target, observation) * residual,
        );
        !is_corroborated || is_unlikely
    }

    /// There is always one. Their positions are among the surfaces nearby, so those of two hypotheses can be compared.
    pub fn explanations(&self, observation: &Observation, is_learning: bool) -> Vec<Explanation> {
        let filter = self.bank.likeliest();
        let given = self
            .map
            .iter()
            .flat_map(|map| Association::on_map(map, filter, observation));
        let candidates = self.landmarks.candidates(filter, observation).chain(given);
        let explainer = Explainer {
            observation,
            bank: &self.bank,
            clutter: &self.clutter,
            is_learning,
            is_in_tank: self.is_in_tank(),
        };
        let mut explanations = explainer.explanations(candidates);
        for explanation in &mut explanations {
            explanation.position -= self.map_offset;
        }
        explanations
    }

    pub fn take(
        &mut self,
        observation: &Observation,
        explanation: &Explanation,
        now: Seconds,
        is_learning: bool,
    ) {
        self.score += explanation.score;
        self.landmarks.advance_serial();
        if let Some(slip) = explanation.slip {
            self.bank.slip(slip);
            self.slipped += slip;
        }
        let mut observation = *observation;
        let touched = match explanation.found {
            None => self.take_stray(&observation, now, is_learning),
            Some(mut found) => {
                if let Some(wall) = self.possible_bend(&found) {
                    observation = as_in_bend(&observation);
                    found.can_judge_odometry &= is_taller_than_pipe(wall);
                }
                self.take_match(&found, &observation, now, is_learning)
            }
        };
        let found = explanation.found.filter(|_| touched.is_some());
        self.last_met = found.and_then(|found| found.candidate.landmark);
        self.touches
            .extend(touched.map(|touched| (touched, observation)));
    }

    fn possible_bend(&self, found: &Match) -> Option<&Landmark> {
        let id = found.candidate.landmark?;
        let may_bend = self.landmarks.may_bend(id, self.bank.leader());
        may_bend.then(|| self.landmarks.get(id))
    }

    /// Weighs the grades of odometry by a touch of a proven surface, as far as that can tell them apart.
    fn judge_odometry(
        &mut self,
        found: &Match,
        target: &TouchedSurface,
        observation: &Observation,
        is_learning: bool,
    ) {
        if found.can_judge_odometry {
            let is_doubtful = self.map.is_none() && self.landmarks.may_be_strips();
            let credit = if is_doubtful { STRIP_CREDIT } else { 1.0 };
            self.bank
                .weigh(target, observation, credit * found.plausibility);
            // A round wall and a new map each hide some drift, so the odometry would seem better than it is.
            let is_map_new = is_learning && self.bank.verdicts() < NEW_MAP_VERDICTS;
            if is_map_new || self.is_in_round_place() || self.saved_tank.is_some() {
                self.bank.doubt();
            }
            return;
        }
        // A ladder is too rough to tell the grades apart, but it may be all that shows that the odometry drifts.
        let is_known_feature = |id| self.landmarks.get(id).is_feature_met_again();
        let has_met_feature = observation.is_first
            && found.is_within()
            && found.candidate.landmark.is_some_and(is_known_feature);
        if has_met_feature && self.bank.is_exact() {
            let lenient = observation.blurred(FEATURE_DEVIATION);
            self.bank.weigh(target, &lenient, found.plausibility);
        }
    }

    /// A learned map has only as much of a ladder as was felt, so the robot needs the wall to find that by.
    /// An imported map has the whole ladder, and in a bare tank the robot would only make trips for nothing.
    fn note_saved_tank(&mut self, touched: &TouchedSurface) {
        let is_learned = self
            .map
            .as_ref()
            .is_some_and(|map| map.exploration.is_some());
        if is_learned && let Some(tank) = touched.shape.as_tank() {
            self.saved_tank = Some(tank);
        }
    }

    /// Gives what was touched, if that could be told.
    fn take_match(
        &mut self,
        found: &Match,
        observation: &Observation,
        now: Seconds,
        is_learning: bool,
    ) -> Option<Touched> {
        let landmark = found.candidate.landmark;
        let learned = landmark.map(|id| self.landmarks.target(id, self.bank.leader()));
        let target = learned.unwrap_or(found.candidate.target);
        let is_given = landmark.is_none();
        // A wall that was learned from a wrong pose must not stand in for the map's own.
        if !is_given && self.is_doubted(observation) {
            return self.take_stray(observation, now, is_learning);
        }
        let normal = self.bank.leader().normal(&target, observation);
        if !is_given && target.trust == Trust::Flat {
            self.check_heading(observation, normal);
        }
        if target.trust != Trust::Unproven {
            self.judge_odometry(found, &target, observation, is_learning);
            let is_unlikely = is_learning && found.density < LEAST_SURPRISE_DENSITY;
            if is_given && !self.is_seeking() && self.must_wait(&target, observation, is_unlikely) {
                return None;
            }
        }
        if !self.bank.touch(&target, observation) {
            let is_other_plane = is_learning && !found.is_within();
            return is_other_plane.then(|| self.take_stray(observation, now, is_learning))?;
        }
        if target.trust != Trust::Unproven {
            self.surprises.note_fit(normal);
        }
        // To a robot that learns from a wrong pose, some edge or curve of the map fits almost any touch.
        let bears_out_pose = is_given && (target.trust == Trust::Flat || !is_learning);
        if bears_out_pose || !self.probation.is_on() {
            self.misfits.note_fit(normal);
        }
        if bears_out_pose && found.is_within() {
            let (point, _) = touched(&self.state(), observation);
            self.probation.note_fit(point, normal);
        }
        let Some(id) = landmark else {
            self.note_saved_tank(&target);
            return Some(Touched::Given(target));
        };
        if observation.is_first {
            self.landmarks.count_contact(id);
        }
        if is_learning {
            self.landmarks
                .note_touch(id, observation, now, &mut self.bank);
        }
        Some(Touched::Learned(id))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// It has flown about, and has then tapped a floor `count` times.
    fn on_floor(count: usize) -> Hypothesis {
        let mut hypothesis = Hypothesis::default();
        hypothesis.predict(&Motion::example(Vector::x() * 50.0), true);
        for _ in 0..count {
            take_likeliest(&mut hypothesis, &Observation::example(-Vector::z()), true);
        }
        hypothesis
    }

    fn take_likeliest(hypothesis: &mut Hypothesis, touch: &Observation, is_learning: bool) {
        let explanations = hypothesis.explanations(touch, is_learning).into_iter();
        let likeliest = explanations.max_by(|a, b| a.score.total_cmp(&b.score));
        hypothesis.take(touch, &likeliest.unwrap(), 0.0, is_learning);
    }

    /// A touch of something level, with the robot's centre this far up.
    fn level_touch(height: f64) -> Observation {
        Observation {
            centre: Point::new(0.0, 0.0, height),
            ..Observation::example(-Vector::z())
        }
    }

    #[test]
    fn a_touch_well_behind_a_solid_floor_may_be_a_slip_and_one_before_it_may_not() {
        let slips = |taps: usize, height: f64| {
            let mut hypothesis = on_floor(taps);
            hypothesis.bank.refute_exactness();
            let explanations = hypothesis.explanations(&level_touch(height), true);
            Vec::from_iter(explanations.iter().filter_map(|one| one.slip))
        };
        let [slip] = slips(10, -0.7)[..] else {
            panic!("there is not one slip");
        };
        assert!((slip.z - 0.7).abs() < 0.01, "{slip}");
        assert!(slips(10, 0.7).is_empty());
        assert!(slips(2, -0.7).is_empty());
    }

    #[test]
    fn a_stiffener_above_a_solid_floor_makes_the_robot_no_surer_of_its_height() {
        let deviation_after = |height: f64| {
            let mut hypothesis = on_floor(10);
            for way in [8.0, -8.0] {
                hypothesis.predict(&Motion::example(Vector::y() * way), true);
            }
            take_likeliest(&mut hypothesis, &level_touch(height), true);
            hypothesis.bank.deviation_along(Vector::z())
        };
        assert!(deviation_after(0.0) < 0.03);
        assert!(deviation_after(1.2) > 0.09);
    }

    #[test]
    fn on_a_learned_map_an_edge_is_no_misfit_but_a_floor_at_another_height_is() {
        let misfits_after = |touch: Observation| {
            let mut hypothesis = on_floor(10);
            take_likeliest(&mut hypothesis, &touch, false);
            hypothesis.misfits.count()
        };
        assert_eq!(misfits_after(level_touch(1.2)), 1);
        let rim = Observation::example(Vector::new(0.8, 0.0, -0.6));
        assert_eq!(misfits_after(rim), 0);
    }

    #[test]
    fn a_ladder_that_is_met_again_elsewhere_shows_that_the_odometry_drifts() {
        let is_exact_after = |late_by: f64| {
            let mut hypothesis = Hypothesis::default();
            hypothesis.predict(&Motion::example(Vector::zeros()), true);
            hypothesis.add_round_wall(&RoundWall::example_tank(), 0.0);
            let rail = |y: f64| Observation {
                centre: Point::new(3.5, y, 0.0),
                ..Observation::example(Vector::y())
            };
            for y in [0.0, 0.0, late_by, 2.0 * late_by] {
                take_likeliest(&mut hypothesis, &rail(y), true);
                for climb in [30.0, -30.0] {
                    hypothesis.predict(&Motion::example(Vector::z() * climb), true);
                }
            }
            hypothesis.bank.is_exact()
        };
        assert_eq!([0.0, 0.35].map(is_exact_after), [true, false]);
    }

    #[test]
    fn two_that_have_put_one_floor_at_different_heights_agree_on_the_height_above_it() {
        let floor = Observation::example(-Vector::z());
        let [leader, mut rival] = [0.0, 0.3].map(|climb| {
            let mut hypothesis = Hypothesis::default();
            hypothesis.predict(&Motion::example(Vector::z() * climb), true);
            for _ in 0..2 {
                take_likeliest(&mut hypothesis, &floor, true);
            }
            hypothesis
        });
        let apart =
            |rival: &Hypothesis| position(&rival.offset_from(&leader, RelativeTo::Surfaces)).z;
        assert!((apart(&rival) - 0.3).abs() < 0.01);
        rival.align_with(&leader, Vector::z());
        assert!(apart(&rival).abs() < 0.01);
    }
}
