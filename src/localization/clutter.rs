//! Remembers where the robot has felt things that its map lacks, so that they are not later taken for the wall behind them.

use crate::base::{geometry::Point, point_index::PointIndex};
use std::sync::Arc;

/// The places are kept this far apart, m, and there are at most so many.
const SPACING: f64 = 0.2;
const MOST_KEPT: usize = 5000;
/// A thing is taken to reach this far round each, m.
const REACH: f64 = 0.5;
/// A touch within this distance of one is at the same place, m.
const SAME_PLACE: f64 = 0.3;
/// It hides a surface that would have been touched this much too early, m.
const STANDING_OUT: f64 = 0.12;
/// A robot with a greater standard deviation than this cannot tell, and needs whatever it touches, m.
const MOST_DEVIATION: f64 = 0.14;

/// Hypotheses share it until they differ.
#[derive(Clone, Debug, Default)]
pub struct Clutter(Arc<PointIndex<()>>);

impl Clutter {
    pub fn add(&mut self, point: Point) {
        if self.0.len() < MOST_KEPT && !self.0.has_any(point, SPACING) {
            Arc::make_mut(&mut self.0).insert(point, ());
        }
    }

    /// The same, if the robot's standard `deviation` along the normal lets it tell that from what it knows.
    pub fn add_if_sure(&mut self, point: Point, deviation: f64) {
        if deviation < MOST_DEVIATION {
            self.add(point);
        }
    }

    /// Whether such a thing has been felt at this very place, as far as a robot with that `deviation` can tell.
    pub fn is_at(&self, point: Point, deviation: f64) -> bool {
        deviation < MOST_DEVIATION && self.0.has_any(point, SAME_PLACE)
    }

    /// Whether a touch at `point` is likelier to be of such a thing than of a surface that is `behind` that, m.
    /// `deviation` is the robot's, along the surface's normal.
    pub fn hides(&self, point: Point, behind: f64, deviation: f64) -> bool {
        behind > STANDING_OUT && deviation < MOST_DEVIATION && self.0.has_any(point, REACH)
    }
}
