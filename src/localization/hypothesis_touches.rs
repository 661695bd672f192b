//! How a hypothesis explains a touch, and what it learns by taking one explanation.

use super::{
    association::{Association, EXTENSION, Match},
    bends::{as_in_bend, is_taller_than_pipe},
    explanation::{Explainer, Explanation},
    hypothesis::Hypothesis,
    kalman::{TouchedSurface, Trust},
    landmark::Landmark,
    log::Touched,
    measurement::touched,
    new_surface::new_surface,
    round_walls::RoundWall,
    surprises::Surprise,
};
use crate::{
    base::geometry::{Seconds, Vector},
    map::Surface,
    vehicle::Observation,
};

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

impl Hypothesis {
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
            is_in_tank: self.tank().is_some(),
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

    /// See [`Probation::doubts`](super::probation::Probation::doubts).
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
                if self.tank().is_some() {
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
        let is_corroborated = self.surprises.allows(Surprise {
            point: leader.position(),
            shift: leader.normal(target, observation) * residual,
            is_flat: target.is_wall(),
        });
        !is_corroborated || is_unlikely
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
            if is_map_new || self.is_in_round_place() || self.given_tank.is_some() {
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
        if !is_given && target.is_wall() {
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
        let bears_out_pose = is_given && (target.is_wall() || !is_learning);
        if bears_out_pose || !self.probation.is_on() {
            self.misfits.note_fit(normal);
        }
        if bears_out_pose && found.is_within() {
            let (point, _) = touched(&self.state(), observation);
            self.probation.note_fit(point, normal);
        }
        let Some(id) = landmark else {
            self.given_tank = target.shape.as_tank().or(self.given_tank);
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
    use crate::{
        base::geometry::Point,
        localization::{drift::position, motion::Motion, uncertainty::RelativeTo},
        map::Map,
    };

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
    fn nor_does_one_that_a_saved_map_lists_as_a_fitting() {
        let deviation_after = |role: &str| {
            let floor =
                format!("{{at: [0, 0, -0.25], normal: [0, 0, 1], size: [9, 9], role: {role}}}");
            let regions = "[{name: bay, nodes: {a: [0, 0, 0]}}]";
            let map = Map::parse(&format!(
                "{{version: 1, regions: {regions}, surfaces: [{floor}]}}"
            ));
            let mut hypothesis = Hypothesis::default().on_another_map(Some(map.unwrap().into()));
            for way in [8.0, -8.0] {
                hypothesis.predict(&Motion::example(Vector::y() * way), false);
            }
            take_likeliest(&mut hypothesis, &level_touch(0.0), false);
            hypothesis.bank.deviation_along(Vector::z())
        };
        assert!(deviation_after("solid") < 0.03);
        assert!(deviation_after("fitting") > 0.09);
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
