//! Finds the robot's pose on a map, by multiple-hypothesis tracking.
//!
//! A touch of a wall starts one filter for each piece of wall on the map. Each then gains by the touches
//! that it foresees, and loses by those that it does not and by the surfaces that it flies through.

use super::{
    association::{Association, breached, matches},
    bank::density,
    drift::{Grade, POSITION, PoseDeviation, YAW, state_at},
    kalman::Kalman,
    measurement::touched,
    motion::{Motion, OdometryReading},
};
use crate::{
    base::{
        geometry::{Point, Vector, heading, wrap},
        point_index::PointIndex,
    },
    map::{Map, Surface},
    vehicle::Observation,
};
use nalgebra::Matrix3;
use std::{collections::VecDeque, sync::Arc};

/// Each piece of wall is this wide and high, m, or larger if there would be more than so many.
const PIECE: f64 = 1.0;
const MOST_PIECES: f64 = 4000.0;
/// The position along a piece has a standard deviation of this share of its side, so that neighbours overlap.
const PIECE_DEVIATION: f64 = 0.45;
/// A wall's normal has less z than this. A touch starts nothing if its direction is less sure than this, rad.
const WALL_Z: f64 = 0.7;
const SEEDING_SPREAD: f64 = 0.25;
/// The first wall touched may be furniture that the map lacks, so this many start hypotheses.
const SEEDING_TOUCHES: u32 = 3;

/// A tick takes at most this many hypotheses through a step, which bounds its work. The rest wait for later ticks.
const HYPOTHESES_PER_TICK: usize = 1000;

/// The probability density of a touch that the map does not explain, for each metre. Scores are logarithms of such.
const MISFIT_DENSITY: f64 = 0.1;
/// What flying through a surface costs.
const BREACH_COST: f64 = 6.0;
/// A touch is scored unless one that faced alike was this near, m, since they would be wrong together.
const SCORED_APART: f64 = 0.5;
const ALIKE: f64 = 0.9;
/// A hypothesis this far behind the best is dropped.
const HOPELESS: f64 = 14.0;
/// The leader gives way only to one that is this much better, so that the robot does not dither.
const OVERTAKING: f64 = 1.0;
/// Two hypotheses this near, in metres and radians, are one.
const SAME_POSITION: f64 = 0.35;
const SAME_YAW: f64 = 0.2;

/// A pose is found once no rival is within this score, and it has then foreseen so many more touches than it has missed.
const CLEAR_LEAD: f64 = 9.0;
const CONFIRMATIONS: f64 = 6.0;
/// A miss may be of furniture, and undoes this many confirmations. With 1, a wrong pose that fits half the touches would in time be confirmed by chance.
const MISS_WEIGHT: f64 = 1.5;
/// Flying through a surface undoes this many.
const BREACH_WEIGHT: f64 = 3.0;
/// Its position must by then have less than this standard deviation, m.
const FOUND_DEVIATION: f64 = 0.25;
/// The search starts again when even the leader's misses and breaches have undone this many more confirmations than it has had.
const WORST_RECORD: f64 = 6.0;

#[derive(Clone, Debug)]
struct Guess {
    filter: Kalman,
    score: f64,
    /// The touches that it foresaw, less the weight of its misses. It is never above `CONFIRMATIONS`.
    record: f64,
}

impl Guess {
    fn note(&mut self, score: f64, confirmations: f64) {
        self.score += score;
        self.record = CONFIRMATIONS.min(self.record + confirmations);
    }

    fn take(&mut self, waiting: &Waiting, map: &Map) {
        let from = self.filter.position();
        self.filter.predict(&waiting.step, Search::GRADE);
        if breached(map.surfaces(), &self.filter, from).is_some() {
            self.note(-BREACH_COST, -BREACH_WEIGHT);
        }
        for (observation, &is_news) in waiting.step.observations.iter().zip(&waiting.is_news) {
            if is_news || observation.is_first {
                self.take_observation(observation, is_news, map);
            }
        }
    }

    fn take_observation(&mut self, observation: &Observation, is_scored: bool, map: &Map) {
        let filter = &self.filter;
        let candidates = Association::on_map(map, filter, observation);
        let judge = |target: &_| density(filter, target, observation);
        let best = matches(candidates, filter, observation, judge)
            .into_iter()
            .next();
        let found = best.filter(|found| found.density > MISFIT_DENSITY);
        if let Some(found) = &found {
            self.filter.touch(&found.candidate.target, observation);
        }
        if is_scored {
            let density = found.as_ref().map_or(MISFIT_DENSITY, |found| found.density);
            let is_foreseen = found.is_some_and(|found| found.is_within());
            self.note(density.ln(), if is_foreseen { 1.0 } else { -MISS_WEIGHT });
        }
    }

    fn is_like(&self, other: &Guess) -> bool {
        let turn = self.filter.state()[YAW] - other.filter.state()[YAW];
        (self.filter.position() - other.filter.position()).norm() < SAME_POSITION
            && wrap(turn).abs() < SAME_YAW
    }
}

/// A step that some hypotheses have yet to take.
#[derive(Debug)]
struct Waiting {
    step: Motion,
    /// For each of its observations: whether it is to be scored.
    is_news: Vec<bool>,
    /// How many hypotheses have taken it.
    taken_by: usize,
}

#[derive(Debug)]
pub struct Search {
    map: Arc<Map>,
    backlog: VecDeque<Waiting>,
    /// The first is the leader.
    hypotheses: Vec<Guess>,
    seedings: u32,
    /// The direction of each touch that was scored, at its place in the reference frame.
    scored: PointIndex<Vector>,
    /// The score of having missed every touch so far.
    unexplained: f64,
}

impl Search {
    /// The odometry is taken to be a little worse than ordinary.
    pub const GRADE: Grade = Grade(1.5);

    pub fn new(map: Arc<Map>) -> Search {
        Search {
            map,
            backlog: VecDeque::new(),
            hypotheses: Vec::new(),
            seedings: 0,
            scored: PointIndex::default(),
            unexplained: 0.0,
        }
    }

    pub fn map(&self) -> &Map {
        &self.map
    }

    /// The likeliest pose. None until a wall has been touched.
    pub fn leader(&self) -> Option<&Kalman> {
        self.hypotheses.first().map(|leader| &leader.filter)
    }

    pub fn is_done(&self) -> bool {
        self.hypotheses.first().is_some_and(|leader| {
            let worst_variance = leader
                .filter
                .position_covariance()
                .symmetric_eigenvalues()
                .max();
            leader.record >= CONFIRMATIONS
                && worst_variance < FOUND_DEVIATION.powi(2)
                && !self.has_rival()
        })
    }

    fn has_rival(&self) -> bool {
        let Some((leader, others)) = self.hypotheses.split_first() else {
            return false;
        };
        others
            .iter()
            .any(|other| other.score > leader.score - CLEAR_LEAD && !other.is_like(leader))
    }

    pub fn add(&mut self, step: Motion) {
        let note_news = |observation: &Observation| {
            let centre = step.end.position + observation.centre.coords;
            let is_alike = |(_, normal): (_, Vector)| normal.dot(&observation.toward.mean) > ALIKE;
            let is_news = !self.scored.within(centre, SCORED_APART).any(is_alike);
            if is_news {
                self.scored.insert(centre, observation.toward.mean);
            }
            is_news
        };
        let is_news = step.observations.iter().map(note_news).collect();
        self.backlog.push_back(Waiting {
            step,
            is_news,
            taken_by: 0,
        });
    }

    /// One tick's work. If that finishes a step, it gives the step's end, which is where the hypotheses now stand.
    pub fn work(&mut self) -> Option<OdometryReading> {
        let waiting = self.backlog.front_mut()?;
        let rest = &mut self.hypotheses[waiting.taken_by..];
        for hypothesis in rest.iter_mut().take(HYPOTHESES_PER_TICK) {
            hypothesis.take(waiting, &self.map);
            waiting.taken_by += 1;
        }
        if waiting.taken_by < self.hypotheses.len() {
            return None;
        }
        let Waiting { step, is_news, .. } = self.backlog.pop_front()?;
        let observations = step.observations.iter().zip(is_news);
        let news: Vec<_> = observations
            .filter_map(|(observation, is_news)| is_news.then_some(observation))
            .collect();
        self.unexplained += news.len() as f64 * MISFIT_DENSITY.ln();
        for observation in news {
            self.seed(observation);
            self.merge();
        }
        self.rank();
        Some(step.end)
    }

    /// Starts a hypothesis for each piece of wall that this touch may be of.
    fn seed(&mut self, observation: &Observation) {
        let is_wall = observation.toward.mean.z.abs() < WALL_Z
            && observation.toward.level_spread() < SEEDING_SPREAD;
        if !is_wall || self.seedings >= SEEDING_TOUCHES {
            return;
        }
        self.seedings += 1;
        let leans_alike = |surface: &&Surface| {
            (surface.normal.z + observation.toward.mean.z).abs()
                < SEEDING_SPREAD + observation.toward.worst_spread()
        };
        let walls = || self.map.surfaces().iter().filter(leans_alike);
        let area: f64 = walls().map(|wall| wall.size[0] * wall.size[1]).sum();
        let side = PIECE.max((area / MOST_PIECES).sqrt());
        let seeds = walls()
            .flat_map(|wall| pieces(wall, side))
            .map(|piece| Guess {
                filter: touching(&piece, observation, side),
                // It explains this touch alone.
                score: self.unexplained - MISFIT_DENSITY.ln(),
                record: 0.0,
            });
        let seeds: Vec<_> = seeds.collect();
        self.hypotheses.extend(seeds);
    }

    /// Of several that have come to one pose, only the best is kept.
    fn merge(&mut self) {
        let Some((_, others)) = self.hypotheses.split_first_mut() else {
            return;
        };
        others.sort_by(|a, b| b.score.total_cmp(&a.score));
        let mut places = PointIndex::default();
        let mut kept: Vec<Guess> = Vec::new();
        for hypothesis in self.hypotheses.drain(..) {
            let position = hypothesis.filter.position();
            let twin = places
                .within(position, SAME_POSITION)
                .map(|(_, index): (_, usize)| index)
                .find(|&index| kept[index].is_like(&hypothesis));
            match twin {
                Some(index) if hypothesis.score > kept[index].score => kept[index] = hypothesis,
                Some(_) => {}
                None => {
                    places.insert(position, kept.len());
                    kept.push(hypothesis);
                }
            }
        }
        self.hypotheses = kept;
    }

    fn rank(&mut self) {
        let scores = self
            .hypotheses
            .iter()
            .map(|hypothesis| hypothesis.score)
            .enumerate();
        let Some((best, top)) = scores.max_by(|a, b| a.1.total_cmp(&b.1)) else {
            return;
        };
        if top > self.hypotheses[0].score + OVERTAKING {
            self.hypotheses.swap(0, best);
            self.hypotheses[0].record = self.hypotheses[0].record.min(0.0);
        }
        self.hypotheses
            .retain(|hypothesis| hypothesis.score > top - HOPELESS);
        // What it foresaw along with a rival confirms nothing.
        if self.has_rival() {
            self.hypotheses[0].record = self.hypotheses[0].record.min(0.0);
        }
        if self.hypotheses[0].record < -WORST_RECORD && !self.has_rival() {
            *self = Search {
                backlog: std::mem::take(&mut self.backlog),
                ..Search::new(self.map.clone())
            };
        }
    }
}

/// `wall`, cut into pieces of at most `side`.
fn pieces(wall: &Surface, side: f64) -> impl Iterator<Item = Surface> {
    let [columns, rows] = wall
        .size
        .map(|length| (length / side).ceil().max(1.0) as u32);
    let offset = move |axis: usize, index: u32, count: u32| {
        wall.axes[axis] * wall.size[axis] * ((f64::from(index) + 0.5) / f64::from(count) - 0.5)
    };
    (0..columns * rows).map(move |index| Surface {
        middle: wall.middle
            + offset(0, index % columns, columns)
            + offset(1, index / columns, rows),
        ..*wall
    })
}

/// A filter for a robot that has this `observation` of this piece of wall, somewhere within its `side`.
fn touching(piece: &Surface, observation: &Observation, side: f64) -> Kalman {
    let yaw = heading(piece.normal) - heading(-observation.toward.mean);
    let (contact, _) = touched(&state_at(Point::origin(), yaw), observation);
    let lean = if piece.is_curved { SEEDING_SPREAD } else { 0.0 };
    let deviation = PoseDeviation {
        position: Vector::zeros(),
        yaw: observation.toward.level_spread().hypot(lean),
    };
    let across = piece.normal * piece.normal.transpose();
    let along = (Matrix3::identity() - across) * (PIECE_DEVIATION * side).powi(2);
    let mut covariance = Search::GRADE.prior(deviation, true);
    covariance
        .fixed_view_mut::<3, 3>(POSITION, POSITION)
        .copy_from(&(along + across * (observation.deviation.powi(2) + piece.deviation.powi(2))));
    Kalman::new(state_at(piece.middle - contact.coords, yaw), covariance)
}
