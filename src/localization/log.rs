//! Every step of a flight on which a map is learned, and what its touches were taken to be of.

use super::{
    drift::State,
    kalman::{Kalman, TouchedSurface},
    landmark::LandmarkId,
    motion::Motion,
};
use crate::{base::geometry::Vector, vehicle::Observation};
use std::sync::Arc;

/// The log ends after this many steps, some 10 km. A later track stays where the filter put it.
pub const MOST_STEPS: usize = 40_000;
/// Copies of the log share all their pages but the last, which has at most this many entries.
const PAGE: usize = 200;

/// What a touch was taken to be of.
#[derive(Clone, Copy, Debug)]
pub enum Touched {
    Given(TouchedSurface),
    Learned(LandmarkId),
}

#[derive(Debug)]
pub struct Entry {
    /// The filter that this step starts from, if the robot had just been placed.
    pub start: Option<Kalman>,
    pub step: Arc<Motion>,
    /// How far its position has been moved since the last step, for a cause other than drift.
    pub slip: Vector,
    pub touches: Vec<(Touched, Observation)>,
    /// The state after it: by this log's own hypothesis, and by the one that the robot then flew by.
    pub state: State,
    pub flown_by: State,
}

#[derive(Clone, Debug, Default)]
pub struct Log {
    pages: Vec<Arc<Vec<Arc<Entry>>>>,
    length: usize,
}

impl Log {
    pub fn len(&self) -> usize {
        self.length
    }

    pub fn entries(&self) -> impl Iterator<Item = &Entry> {
        self.pages
            .iter()
            .flat_map(|page| page.iter().map(Arc::as_ref))
    }

    pub fn push(&mut self, entry: Entry) {
        if self.length == MOST_STEPS {
            return;
        }
        if self.length.is_multiple_of(PAGE) {
            self.pages.push(Arc::default());
        }
        Arc::make_mut(&mut self.pages[self.length / PAGE]).push(Arc::new(entry));
        self.length += 1;
    }
}
