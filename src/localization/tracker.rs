//! Follows a robot whose pose is known, by multiple-hypothesis tracking.
//!
//! A touch among stiffeners may be of any of several surfaces, and only later touches tell which. So each
//! explanation that would put the robot somewhere else is followed, until it has fallen far behind the best.

use super::{
    drift::{PoseDeviation, Square, State, position, second_moment},
    explanation::Explanation,
    hypothesis::{Fix, Hypothesis},
    measurement::touched,
    motion::Motion,
    round_walls::RoundWallFinder,
    uncertainty::RelativeTo,
};
use crate::{base::geometry::Seconds, map::Map, vehicle::Observation};
use std::sync::Arc;

/// At most this many are followed.
const MOST_HYPOTHESES: usize = 8;
/// Scores are logarithms of probabilities. A hypothesis this far behind the best is dropped.
const HOPELESS: f64 = 7.0;
/// The leader gives way only to one that is this much better, so that the robot does not dither.
const OVERTAKING: f64 = 0.7;
/// Of two that put the robot this near among their surfaces, only the better is kept, m.
/// Otherwise the lead could pass between two copies of one map, and move the robot away from its marks.
const SAME_POSITION: f64 = 0.07;
/// A fix that moves the robot further than this, m, is mistaken with this probability.
const SURPRISING_FIX: f64 = 0.35;
const MISTAKEN_FIX: f64 = 0.01;

/// One hypothesis, with one explanation of the next touch.
struct Branch {
    parent: usize,
    explanation: Explanation,
    /// Its score, and the leader's advantage.
    rank: f64,
    /// See [`Hypothesis::absorb`].
    map_spread: Square,
}

#[derive(Debug)]
pub struct Tracker {
    /// The first is the leader. There is always one.
    hypotheses: Vec<Hypothesis>,
    round_walls: RoundWallFinder,
}

impl Default for Tracker {
    fn default() -> Tracker {
        Tracker {
            hypotheses: vec![Hypothesis::default()],
            round_walls: RoundWallFinder::default(),
        }
    }
}

impl Tracker {
    /// The one that the robot flies by.
    pub fn leader(&self) -> &Hypothesis {
        &self.hypotheses[0]
    }

    /// Drops all the others.
    fn commit(&mut self) -> &mut Hypothesis {
        self.hypotheses.truncate(1);
        &mut self.hypotheses[0]
    }

    /// It includes the chance that another hypothesis is right.
    pub fn covariance(&self, relative_to: RelativeTo) -> Square {
        let leader = self.leader();
        let weight = |other: &Hypothesis| (other.score - leader.score).exp();
        let total: f64 = self.hypotheses.iter().map(weight).sum();
        let weighted = |other: &Hypothesis| {
            let offset = other.offset_from(leader, relative_to);
            second_moment(other.covariance(relative_to), offset) * (weight(other) / total)
        };
        self.hypotheses.iter().map(weighted).sum()
    }

    /// The robot has met something where its route was clear.
    pub fn doubt(&mut self) {
        self.hypotheses.iter_mut().for_each(Hypothesis::doubt);
    }

    /// A surprising one may be mistaken, as when a stiffener has passed for a bulkhead, so a rival goes on without it.
    pub fn fix(&mut self, fix: Fix) {
        let error = (fix.point - position(&self.leader().state())).dot(&fix.direction);
        let rival = (error.abs() > SURPRISING_FIX).then(|| self.leader().clone());
        for hypothesis in &mut self.hypotheses {
            hypothesis.fix(fix);
        }
        if let Some(mut rival) = rival {
            rival.score += MISTAKEN_FIX.ln();
            self.hypotheses.push(rival);
        }
    }

    /// With no `deviation`, the pose is taken to have been measured out by hand.
    pub fn place(&mut self, state: &State, deviation: Option<PoseDeviation>) {
        self.commit().place(state, deviation);
        self.round_walls = RoundWallFinder::default();
    }

    /// Forgets the surfaces that were learned. The pose and its uncertainty are kept. Returns what was learned, which is slow to drop.
    pub fn change_map(&mut self, map: Option<Arc<Map>>) -> Vec<Hypothesis> {
        let next = self.leader().on_another_map(map);
        std::mem::replace(&mut self.hypotheses, vec![next])
    }

    /// While it `is_learning`, a touch that fits nothing starts a new landmark.
    pub fn take(&mut self, step: Motion, is_learning: bool) {
        if is_learning && !step.drifting.is_none() {
            let rival = self.hypotheses[0].misplaced();
            self.hypotheses.extend(rival);
        }
        for hypothesis in &mut self.hypotheses {
            hypothesis.predict(&step, is_learning);
        }
        for observation in &step.observations {
            self.take_observation(observation, step.end.time, is_learning);
        }
        if is_learning && self.round_walls.add(&step) {
            self.look_for_round_wall(&step);
        }
        let step = Arc::new(step);
        let flown_by = self.leader().state();
        for hypothesis in &mut self.hypotheses {
            hypothesis.end_step(&step, flown_by);
        }
    }

    fn look_for_round_wall(&mut self, step: &Motion) {
        let wall = self
            .round_walls
            .find(step.end.position, self.leader().pipe_radius());
        if let Some(wall) = wall.filter(|wall| self.leader().lacks(wall)) {
            self.commit().add_round_wall(&wall, step.end.time);
        }
    }

    fn take_observation(&mut self, observation: &Observation, now: Seconds, is_learning: bool) {
        let branches = self.branches(observation, is_learning);
        let mut parents: Vec<_> = self.hypotheses.drain(..).map(Some).collect();
        for (index, branch) in branches.iter().enumerate() {
            let has_sibling = branches[index + 1..]
                .iter()
                .any(|later| later.parent == branch.parent);
            let parent = &mut parents[branch.parent];
            let child = if has_sibling {
                parent.clone()
            } else {
                parent.take()
            };
            self.hypotheses.extend(child);
            self.hypotheses[index].absorb(branch.map_spread);
            self.hypotheses[index].take(observation, &branch.explanation, now, is_learning);
        }
        if let Some((leader, rivals)) = self.hypotheses.split_first_mut() {
            let (_, normal) = touched(&leader.state(), observation);
            for rival in rivals {
                rival.align_with(leader, normal);
            }
        }
    }

    /// Those that are worth following, with the next leader first.
    fn branches(&self, observation: &Observation, is_learning: bool) -> Vec<Branch> {
        let mut branches = Vec::new();
        for (parent, hypothesis) in self.hypotheses.iter().enumerate() {
            let advantage = if parent == 0 { OVERTAKING } else { 0.0 };
            for explanation in hypothesis.explanations(observation, is_learning) {
                branches.push(Branch {
                    parent,
                    rank: hypothesis.score + explanation.score + advantage,
                    explanation,
                    map_spread: Square::zeros(),
                });
            }
        }
        branches.sort_by(|a, b| b.rank.total_cmp(&a.rank));
        let least = branches[0].rank - HOPELESS;
        let mut kept: Vec<Branch> = Vec::new();
        for branch in branches.into_iter().filter(|branch| branch.rank >= least) {
            if let Some(twin) = kept.iter_mut().find(|other| self.are_twins(other, &branch)) {
                twin.map_spread += self.map_spread(&branch, twin);
            } else if kept.len() < MOST_HYPOTHESES {
                kept.push(branch);
            }
        }
        kept
    }

    /// What merging a `dropped` branch into its `better` twin adds to the doubt of where the surfaces are.
    fn map_spread(&self, dropped: &Branch, better: &Branch) -> Square {
        let offset =
            self.hypotheses[dropped.parent].map_offset_from(&self.hypotheses[better.parent]);
        let odds = (dropped.rank - better.rank).exp();
        second_moment(Square::zeros(), offset) * (odds / (1.0 + odds))
    }

    fn are_twins(&self, a: &Branch, b: &Branch) -> bool {
        let is_seeking = |branch: &Branch| self.hypotheses[branch.parent].is_seeking();
        let distance = (a.explanation.position - b.explanation.position).norm();
        distance <= SAME_POSITION && is_seeking(a) == is_seeking(b)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{base::geometry::Vector, localization::drift::state_at};

    #[test]
    fn hypotheses_are_merged_if_they_put_the_robot_in_one_place() {
        let left_of_two = |apart: f64| {
            let mut tracker = Tracker::default();
            let mut rival = tracker.leader().clone();
            rival.place(&state_at((Vector::x() * apart).into(), 0.0), None);
            tracker.hypotheses.push(rival);
            tracker.take_observation(&Observation::example(-Vector::z()), 0.0, true);
            tracker.hypotheses.len()
        };
        assert_eq!([0.03, 0.5].map(left_of_two), [1, 2]);
    }

    #[test]
    fn only_a_surprising_fix_is_doubted() {
        let hypotheses_after = |error: f64| {
            let mut tracker = Tracker::default();
            tracker.fix(Fix {
                point: (Vector::x() * error).into(),
                direction: Vector::x(),
                deviation: 0.1,
            });
            tracker.hypotheses.len()
        };
        assert_eq!([0.1, 1.0].map(hypotheses_after), [1, 2]);
    }
}
