//! Lists what one touch may be of, and scores each possibility.

use super::{
    association::{Association, Match, matches},
    bank::{CLUTTER, FilterBank},
    clutter::Clutter,
    measurement::touched,
};
use crate::{
    base::geometry::{Point, Vector},
    vehicle::Observation,
};
use std::ops::Range;

/// While learning, this is the probability density of touching a surface for the first time, for each metre along its normal.
/// With more, one wall is learned many times over. With less, stiffeners are taken for the wall behind them.
const NEW_SURFACE: f64 = 0.06;
/// The same for touching again something that the map lacks, and that hides one of its surfaces.
const KNOWN_CLUTTER: f64 = 2.0;
/// The same for any other such thing in a round tank. Without it, a few touches of a ladder's far rail would outvote a sure pose, and pass for the near one.
const CLUTTER_AGAIN: f64 = 0.5;
/// The same for touching a solid surface from a pose that has *slipped*, as when a stiffener was taken for the floor.
const SLIPPED: f64 = 0.03;
/// The surface then seems to have been passed by a distance in this range, m.
const SLIP_LENGTH: Range<f64> = 0.3..1.0;
/// A contact that lasts tells little more than its first touch did, so its later ones count for this much in a score.
const LASTING_WEIGHT: f64 = 0.2;

/// What one touch may be of.
#[derive(Clone, Copy, Debug)]
pub struct Explanation {
    /// None for a surface that is not known.
    pub found: Option<Match>,
    /// How far the position must first be moved, if it has slipped.
    pub slip: Option<Vector>,
    /// What it adds to the score, and where it would put the robot.
    pub score: f64,
    pub position: Point,
}

/// One touch, and what one hypothesis knows that bears on it.
pub struct Explainer<'a> {
    pub observation: &'a Observation,
    pub bank: &'a FilterBank,
    pub clutter: &'a Clutter,
    pub is_learning: bool,
    pub is_in_tank: bool,
}

impl Explainer<'_> {
    /// There is always one, even with no `candidates`.
    pub fn explanations(&self, candidates: impl Iterator<Item = Association>) -> Vec<Explanation> {
        let filter = self.bank.likeliest();
        let observation = self.observation;
        let density = |target: &_| self.bank.density(target, observation, self.is_learning);
        let mut matches = matches(candidates, filter, observation, density);
        let slips = Vec::from_iter(matches.iter().filter_map(|found| self.as_slip(found)));
        matches.retain(|found| found.density > CLUTTER);
        let count = matches.len();
        let (point, normal) = touched(&filter.state(), observation);
        let deviation = self.bank.deviation_along(normal);
        let is_hidden = |found: &Match| {
            let row = filter.distance_row(&found.candidate.target, observation);
            self.clutter.hides(point, -row.residual, deviation)
        };
        matches.retain(|found| !is_hidden(found));
        let unknown_density = if matches.len() < count {
            KNOWN_CLUTTER
        } else if self.is_in_tank && self.clutter.is_at(point, deviation) {
            CLUTTER_AGAIN
        } else if self.is_learning {
            NEW_SURFACE
        } else {
            CLUTTER
        };
        let unknown = Explanation {
            found: None,
            slip: None,
            score: self.score(unknown_density),
            position: filter.position(),
        };
        let explain = |found: &Match| Explanation {
            found: Some(*found),
            slip: None,
            score: self.score(found.density),
            position: filter.position_after(&found.candidate.target, observation),
        };
        let known = matches.iter().map(explain);
        known.chain([unknown]).chain(slips).collect()
    }

    fn score(&self, density: f64) -> f64 {
        let weight = if self.observation.is_first {
            1.0
        } else {
            LASTING_WEIGHT
        };
        weight * density.ln()
    }

    /// A touch well behind a solid surface may be of that surface after all. The filters alone would never allow that.
    ///
    /// One that is well before it is not taken so, or every stiffener would pass for a wall.
    fn as_slip(&self, found: &Match) -> Option<Explanation> {
        let may_slip = self.observation.is_first && !self.bank.is_exact();
        let is_telling =
            found.candidate.target.is_solid() && found.is_within() && found.can_judge_odometry;
        if !may_slip || !is_telling {
            return None;
        }
        let filter = self.bank.likeliest();
        let target = &found.candidate.target;
        let behind = filter.distance_row(target, self.observation).residual;
        let slip = filter.normal(target, self.observation) * behind;
        let has_slipped =
            SLIP_LENGTH.contains(&behind) && !filter.accepts(target, self.observation);
        has_slipped.then(|| Explanation {
            found: Some(*found),
            slip: Some(slip),
            score: self.score(SLIPPED),
            position: filter.position() + slip,
        })
    }
}
