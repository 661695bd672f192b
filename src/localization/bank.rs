//! Learns how good the odometry is, by multiple-model adaptive estimation: one filter runs for each
//! grade of odometry, and each is believed as far as it has foreseen the touches.

use super::{
    drift::{Grade, PoseDeviation, Square, State, second_moment},
    kalman::{Kalman, TouchedSurface},
    motion::Motion,
};
use crate::{
    base::geometry::{Point, SAME_SIDE, Vector},
    vehicle::Observation,
};
use std::f64::consts::TAU;

/// From the best odometry to the worst, each with its probability before any touch. Each is a little
/// worse than the usual grade of its kind, since optimism costs more than pessimism.
const GRADES: [(Grade, f64); 4] = [
    (Grade(0.02), 0.15),
    (Grade(0.35), 0.25),
    (Grade(1.2), 0.5),
    (Grade(3.0), 0.1),
];
/// The place of exact odometry among those.
const EXACT: usize = 0;
/// A touch in much the same direction as the last repeats that, until the robot has flown this far, m.
const REPEAT_DISTANCE: f64 = 0.5;
/// A slide counts as an independent touch again after this far, m.
const LONG_SLIDE: f64 = 2.0;
/// The place of ordinary odometry among the grades, and its least weight after a bump that better odometry would have avoided.
const USUAL: usize = 2;
const DOUBTED: f64 = 1.0;
/// Until so many touches have judged the grades, they may have fitted by luck.
const FEW_VERDICTS: u32 = 8;
/// Where ordinary odometry cannot be ruled out, it counts for at least this in the uncertainty.
const LEAST_USUAL_WEIGHT: f64 = 0.3;
/// No probability falls below this, so that a change in the odometry is noticed within a few touches.
const LEAST_WEIGHT: f64 = 1e-4;
/// That of a better grade than the likeliest may fall to this, since a few lucky touches must not make the robot trust its odometry.
const LEAST_BETTER_WEIGHT: f64 = 1e-9;
/// A filter with less than this has no say.
const HOPELESS: f64 = 0.01;
/// Each metre, this share of a grade's probability passes to the next worse, so that no verdict stands for ever.
const WORSENING: f64 = 1e-3;
/// The best grade leads while it has this probability, so that odometry is corrected only once it is shown to drift.
const UNREFUTED: f64 = 0.05;
/// Once it has lost the lead, that share is not enough to move the robot back by more than this, m.
const MOST_JUMP: f64 = 0.5;
/// In matching a touch to a surface, a worse grade than the leader's has at least this.
const PESSIMISM: f64 = 0.03;
/// While learning it has this, or drift would only ever pass for new planes, and the grade would never be doubted.
const LEARNING_PESSIMISM: f64 = 0.3;
/// Neither holds for a touch that the leader missed by more than this, m. That is likelier to be another surface.
const MOST_UNFORESEEN: f64 = 0.4;
/// The probability density of touching something that is not on the map, for each metre along the normal.
pub const CLUTTER: f64 = 0.01;
/// The same in front of a surface, where furniture stands. Drift alone makes a touch come late.
const FURNITURE: f64 = 0.2;
/// A rough touch may be of an edge, or of nothing. That adds this density for each radian of its spread.
const MISREADING: f64 = 0.3;
/// In judging the grades, a surface is allowed to be this far from where the map has it, m. One lucky touch then proves little.
const MAP_ERROR: f64 = 0.02;
/// A touch tells the grades apart if the worst one's residual varies this many times as much as the sensor.
/// Smaller residuals would flatter the better grades wherever the sensor is finer than it is taken to be.
const TELLING: f64 = 60.0;

#[derive(Clone, Debug)]
struct Model {
    grade: Grade,
    weight: f64,
    filter: Kalman,
    /// The same filter with every plane taken for exact. Its covariance is the robot's *on the map*,
    /// however unsure a learned map is of where it lies in the world.
    on_map: Kalman,
}

#[derive(Clone, Debug)]
pub struct FilterBank {
    models: [Model; GRADES.len()],
    leader: usize,
    likeliest: usize,
    /// The direction of the touch that last judged the grades, and how far the robot has flown since, m.
    last_verdict: Option<(Vector, f64)>,
    verdicts: u32,
}

/// The probability density of the distance that was felt, if it is that of `target`.
pub fn density(filter: &Kalman, target: &TouchedSurface, observation: &Observation) -> f64 {
    let row = filter.distance_row(target, observation);
    let variance = filter.residual_variance(&row, target);
    (-row.residual.powi(2) / (2.0 * variance)).exp() / (TAU * variance).sqrt()
}

impl Default for FilterBank {
    fn default() -> FilterBank {
        let models = GRADES.map(|(grade, weight)| {
            let filter = Kalman::new(State::zeros(), grade.prior(PoseDeviation::NONE, false));
            Model {
                grade,
                weight,
                on_map: filter.clone(),
                filter,
            }
        });
        let mut bank = FilterBank {
            models,
            leader: 0,
            likeliest: 0,
            last_verdict: None,
            verdicts: 0,
        };
        bank.normalize();
        bank
    }
}

impl FilterBank {
    /// The most probable filter.
    pub fn likeliest(&self) -> &Kalman {
        &self.models[self.likeliest].filter
    }

    /// The filter that is flown by.
    pub fn leader(&self) -> &Kalman {
        &self.models[self.leader].filter
    }

    pub fn leader_on_map(&self) -> &Kalman {
        &self.models[self.leader].on_map
    }

    pub fn grade(&self) -> Grade {
        self.models[self.leader].grade
    }

    pub fn grade_and_worse(&self) -> Vec<Grade> {
        self.models[self.leader..]
            .iter()
            .map(|model| model.grade)
            .collect()
    }

    /// Of the robot's state on the map, if its odometry is of the worst grade.
    pub fn worst_covariance(&self) -> Square {
        self.models[GRADES.len() - 1].on_map.state_covariance()
    }

    /// Of the robot's state on the map, about the leader's, over all the grades.
    ///
    /// Each filter has its own copy of what is learned, and two may put that in different places for ever. No touch could settle that.
    /// So unless the map `is_given`, their disagreement counts only while the leader takes the odometry for exact.
    pub fn covariance(&self, is_given: bool) -> Square {
        let disagreement = f64::from(is_given || self.is_exact());
        self.mean_over_grades(|model| {
            let offset = (model.filter.state() - self.leader().state()) * disagreement;
            second_moment(model.on_map.state_covariance(), offset)
        })
    }

    /// The same in the world, where the learned surfaces are unsure too.
    pub fn world_covariance(&self) -> Square {
        self.mean_over_grades(|model| {
            let offset = model.filter.state() - self.leader().state();
            second_moment(model.filter.state_covariance(), offset)
        })
    }

    /// See [`Grade::scale_covariance`].
    pub fn scale_covariance(&self, way: Vector) -> Square {
        self.mean_over_grades(|model| model.grade.scale_covariance(way))
    }

    /// Each grade counts by its probability.
    fn mean_over_grades(&self, covariance: impl Fn(&Model) -> Square) -> Square {
        let weighted = |model: &Model| covariance(model) * model.weight;
        self.models.iter().map(weighted).sum()
    }

    /// How many independent touches have judged the grades.
    pub fn verdicts(&self) -> u32 {
        self.verdicts
    }

    /// Whether the touches that have judged the grades are so few that they may have fitted by luck.
    pub fn is_untried(&self) -> bool {
        self.verdicts < FEW_VERDICTS
    }

    /// Whether the odometry is taken not to drift.
    pub fn is_exact(&self) -> bool {
        self.leader == EXACT
    }

    /// To be added to the covariance where ordinary odometry cannot be ruled out.
    pub fn usual_covariance(&self) -> Square {
        let usual = &self.models[USUAL];
        usual.on_map.state_covariance() * (LEAST_USUAL_WEIGHT - usual.weight).max(0.0)
    }

    /// Of the robot's position on the map, along a unit vector.
    pub fn deviation_along(&self, direction: Vector) -> f64 {
        self.models[self.likeliest]
            .on_map
            .deviation_along(direction)
    }

    /// What was learned of the grade and of the planes is kept. `prior` is given each filter's grade and covariance.
    pub fn replace_robot(&mut self, state: &State, prior: impl Fn(Grade, &Kalman) -> Square) {
        for model in &mut self.models {
            let covariance = prior(model.grade, &model.on_map);
            model.filter.replace_robot(state, &covariance);
            model.on_map.replace_robot(state, &covariance);
        }
    }

    pub fn predict(&mut self, step: &Motion) {
        for model in &mut self.models {
            model.on_map.move_to(&model.filter.state());
            model.on_map.predict(step, model.grade);
            model.filter.predict(step, model.grade);
        }
        if let Some((_, flown)) = &mut self.last_verdict {
            *flown += step.shift.norm();
        }
        for index in (1..GRADES.len()).rev() {
            let passed = self.models[index - 1].weight * (WORSENING * step.shift.norm()).min(1.0);
            self.models[index - 1].weight -= passed;
            self.models[index].weight += passed;
        }
    }

    /// Odometry that is known to drift may be worse than it has seemed.
    pub fn doubt(&mut self) {
        if (1..USUAL).contains(&self.leader) {
            let usual = &mut self.models[USUAL];
            usual.weight = usual.weight.max(DOUBTED);
            self.normalize();
        }
    }

    pub fn refute_exactness(&mut self) {
        self.models[EXACT].weight = 0.0;
        self.normalize();
    }

    /// See [`Kalman::fix`]. Exact odometry does not slip.
    pub fn fix(&mut self, point: Point, direction: Vector, variance: f64) {
        for model in &mut self.models[EXACT + 1..] {
            model.on_map.move_to(&model.filter.state());
            model.on_map.fix(point, direction, variance);
            model.filter.fix(point, direction, variance);
        }
    }

    /// See [`Kalman::slip`].
    pub fn slip(&mut self, shift: Vector) {
        for model in &mut self.models[EXACT + 1..] {
            model.on_map.slip(shift);
            model.filter.slip(shift);
        }
    }

    /// See [`Kalman::add_surface`].
    pub fn add_surface(&mut self, deviations: &[f64]) -> usize {
        let add = |model: &mut Model| model.filter.add_surface(deviations);
        let [slot, ..] = self.models.each_mut().map(add);
        slot
    }

    pub fn remove_surface(&mut self, target: &TouchedSurface) {
        for model in &mut self.models {
            model.filter.remove_surface(target);
        }
    }

    /// The same bank, without the surfaces that it has learned.
    pub fn robot_alone(&self) -> FilterBank {
        let models = self.models.each_ref().map(|model| Model {
            filter: model.filter.robot_alone(),
            on_map: model.on_map.clone(),
            ..*model
        });
        FilterBank { models, ..*self }
    }

    /// [`density`], over all the grades.
    pub fn density(
        &self,
        target: &TouchedSurface,
        observation: &Observation,
        is_learning: bool,
    ) -> f64 {
        let pessimism = if self
            .leader()
            .distance_row(target, observation)
            .residual
            .abs()
            > MOST_UNFORESEEN
        {
            0.0
        } else if is_learning {
            LEARNING_PESSIMISM
        } else {
            PESSIMISM
        };
        let weighted = |model: &Model| {
            let least = if model.grade > self.grade() {
                pessimism
            } else {
                0.0
            };
            model.weight.max(least) * density(&model.filter, target, observation)
        };
        self.models.iter().map(weighted).sum()
    }

    /// Judges the grades by a touch, before it is taken. `plausibility` is that of its being of `target` at all.
    pub fn weigh(&mut self, target: &TouchedSurface, observation: &Observation, plausibility: f64) {
        let is_independent = observation.is_first || self.has_slid_far();
        if self.is_exact() && !self.may_refute_exactness(observation, is_independent) {
            return;
        }
        let worst = &self.models[GRADES.len() - 1].filter;
        let row = worst.distance_row(target, observation);
        let is_telling = worst.residual_variance(&row, target) > TELLING * row.variance;
        let may_dispute = is_independent || self.leader != self.likeliest;
        let is_disputed = may_dispute && !self.leader().accepts(target, observation);
        let lenient = observation.blurred(MAP_ERROR);
        if is_telling || is_disputed {
            for model in &mut self.models {
                let is_early = model.filter.distance_row(target, observation).residual < 0.0;
                let other = if is_early {
                    FURNITURE * plausibility + CLUTTER
                } else {
                    CLUTTER
                } + MISREADING * observation.toward.worst_spread();
                model.weight *= other + plausibility * density(&model.filter, target, &lenient);
            }
            self.last_verdict = Some((observation.toward.mean, 0.0));
            self.verdicts = self.verdicts.saturating_add(u32::from(is_independent));
            self.normalize();
        }
    }

    fn has_slid_far(&self) -> bool {
        self.last_verdict
            .is_none_or(|(_, flown)| flown > LONG_SLIDE)
    }

    /// A sensor other than a skin may report a false touch, or feel a slide after that is over. The worse grades
    /// follow such an error, and so foresee its repeats, which must not count for them.
    fn may_refute_exactness(&self, observation: &Observation, is_independent: bool) -> bool {
        let is_repeat = |(toward, flown): (Vector, f64)| {
            flown < REPEAT_DISTANCE && toward.dot(&observation.toward.mean) > SAME_SIDE
        };
        is_independent && !self.last_verdict.is_some_and(is_repeat) || observation.point.is_some()
    }

    /// Returns whether the leader took the touch.
    pub fn touch(&mut self, target: &TouchedSurface, observation: &Observation) -> bool {
        let taken = self
            .models
            .each_mut()
            .map(|model| model.touch(target, observation));
        if taken[self.leader] {
            for index in (0..GRADES.len()).filter(|&index| !taken[index]) {
                self.revive(index);
            }
        }
        taken[self.leader]
    }

    /// Takes two walls to be square or parallel, if the likeliest filter allows that. Returns whether it did.
    pub fn square_up(&mut self, walls: [&TouchedSurface; 2]) -> bool {
        let is_allowed = self.models[self.likeliest].filter.square_up(walls);
        for index in (0..GRADES.len()).filter(|&index| is_allowed && index != self.likeliest) {
            self.models[index].filter.square_up(walls);
        }
        is_allowed
    }

    /// See [`Kalman::part`].
    pub fn part(&mut self, faces: [&TouchedSurface; 2], point: Point) {
        for model in &mut self.models {
            model.filter.part(faces, point);
        }
    }

    /// A filter that has lost both the robot and all its weight starts again from the leader.
    fn revive(&mut self, index: usize) {
        let Ok([model, leader]) = self.models.get_disjoint_mut([index, self.leader]) else {
            return;
        };
        if model.weight > HOPELESS {
            return;
        }
        if model.grade < leader.grade {
            model.filter.clone_from(&leader.filter);
            model.on_map.clone_from(&leader.on_map);
        } else {
            model.filter.take_mean_of(&leader.filter);
        }
    }

    fn normalize(&mut self) {
        let total: f64 = self.models.iter().map(|model| model.weight).sum();
        for (index, model) in self.models.iter_mut().enumerate() {
            let least = if index < self.likeliest {
                LEAST_BETTER_WEIGHT
            } else {
                LEAST_WEIGHT
            };
            model.weight = (model.weight / total).max(least);
        }
        let by_weight =
            |&a: &usize, &b: &usize| self.models[a].weight.total_cmp(&self.models[b].weight);
        self.likeliest = (0..GRADES.len()).max_by(by_weight).unwrap_or_default();
        let exact = &self.models[EXACT];
        let jump = (exact.filter.position() - self.leader().position()).norm();
        self.leader = if exact.weight > UNREFUTED && jump < MOST_JUMP {
            EXACT
        } else {
            self.likeliest
        };
    }
}

impl Model {
    fn touch(&mut self, target: &TouchedSurface, observation: &Observation) -> bool {
        let is_taken = self.filter.touch(target, observation);
        if is_taken && !target.is_fitting() {
            let fixed = TouchedSurface {
                shape: self.filter.shape(target),
                slot: None,
                ..*target
            };
            self.on_map.move_to(&self.filter.state());
            self.on_map.touch(&fixed, observation);
        }
        is_taken
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::localization::{kalman::Trust, plane::Plane, shape::Shape};

    /// After 100 s of flight, the robot feels a wall 0.3 m later than it expects, as it slides. It has slid for `length` metres.
    fn after_late_slide(point: Option<Vector>, length: f64) -> FilterBank {
        let mut bank = FilterBank::default();
        bank.predict(&Motion::example(Vector::y() * 50.0));
        bank.last_verdict = Some((Vector::x(), length));
        let wall = TouchedSurface {
            shape: Shape::Plane(Plane::new(Point::new(-0.05, 0.0, 0.0), -Vector::x())),
            slot: None,
            trust: Trust::Flat,
            role: None,
        };
        let touch = Observation {
            point,
            is_first: false,
            ..Observation::example(Vector::x())
        };
        bank.weigh(&wall, &touch, 1.0);
        bank
    }

    #[test]
    fn only_a_skin_refutes_exact_odometry_by_a_short_slide() {
        let by_skin = after_late_slide(Some(Vector::x() * 0.25), 1.0);
        assert_ne!(by_skin.leader, EXACT);
        assert_eq!(after_late_slide(None, 1.0).leader, EXACT);
        assert_ne!(after_late_slide(None, 3.0).leader, EXACT);
    }

    #[test]
    fn exact_odometry_takes_back_the_lead_only_from_nearby() {
        let leads_after = |correction: f64| {
            let mut bank = FilterBank::default();
            bank.refute_exactness();
            bank.slip(Vector::x() * correction);
            bank.models[EXACT].weight = 0.2;
            bank.normalize();
            bank.is_exact()
        };
        assert_eq!([0.1, 2.0].map(leads_after), [true, false]);
    }

    #[test]
    fn grades_that_disagree_make_the_robot_unsure_on_a_given_map_alone() {
        let mut bank = FilterBank::default();
        bank.refute_exactness();
        bank.models[USUAL + 1].filter.slip(Vector::x());
        let [given, learned] = [true, false].map(|is_given| bank.covariance(is_given)[(0, 0)]);
        assert!(given > 0.1 && learned < 1e-6, "{given} {learned}");
    }

    #[test]
    fn a_fix_moves_every_filter_but_the_exact_one() {
        let mut bank = FilterBank::default();
        bank.fix(Point::new(0.4, 0.0, 0.0), Vector::x(), 1e-4);
        assert_eq!(bank.leader().position(), Point::origin());
        assert!(bank.likeliest().position().x > 0.39);
    }
}
