//! Values at places that are tied to the robot's track, so that they move when that is corrected.

use crate::{
    base::{
        geometry::{Point, Pose, Seconds},
        point_index::PointIndex,
    },
    localization::TrackCorrection,
};
use std::ops::Range;

/// Where the robot believed a place to be, and when it was there.
#[derive(Clone, Copy, Debug)]
pub struct Pin {
    pub point: Point,
    pub time: Seconds,
}

/// Moves some of a map's places to where a correction puts them.
#[derive(Clone, Debug)]
pub struct Shift<'a> {
    pub correction: &'a TrackCorrection,
    /// Which of them, counted from the newest.
    pub ages: Range<usize>,
    /// One that is already this near stays, m.
    pub tolerance: f64,
}

impl Shift<'_> {
    /// The indexes of those places, among `count`.
    pub fn indexes(&self, count: usize) -> Range<usize> {
        count.saturating_sub(self.ages.end)..count.saturating_sub(self.ages.start)
    }

    /// The move from `pin` to its corrected place. None if it is near enough to that `now`.
    pub fn of(&self, pin: Pin, now: Point) -> Option<Pose> {
        let moved = self.correction.at(pin.time);
        ((moved * pin.point - now).norm() > self.tolerance).then_some(moved)
    }
}

#[derive(Clone, Debug)]
pub struct PinnedIndex<T> {
    /// The oldest first, each with where it now is.
    entries: Vec<(Pin, Point, T)>,
    index: PointIndex<usize>,
}

impl<T> Default for PinnedIndex<T> {
    fn default() -> Self {
        PinnedIndex {
            entries: Vec::new(),
            index: PointIndex::default(),
        }
    }
}

impl<T: Copy> PinnedIndex<T> {
    /// The robot found `point` at this `time`.
    pub fn insert(&mut self, point: Point, time: Seconds, value: T) {
        self.index.insert(point, self.entries.len());
        self.entries.push((Pin { point, time }, point, value));
    }

    /// The oldest first.
    pub fn iter(&self) -> impl Iterator<Item = (Point, T)> {
        self.entries.iter().map(|&(_, point, value)| (point, value))
    }

    pub fn len(&self) -> usize {
        self.entries.len()
    }

    pub fn values_mut(&mut self) -> impl Iterator<Item = &mut T> {
        self.entries.iter_mut().map(|(_, _, value)| value)
    }

    pub fn within(&self, point: Point, reach: f64) -> impl Iterator<Item = (Point, T)> {
        let found = self.index.within(point, reach);
        found.map(|(point, index)| (point, self.entries[index].2))
    }

    pub fn has_any(&self, point: Point, reach: f64) -> bool {
        self.index.has_any(point, reach)
    }

    /// `follow` gives the value that goes with a new place, from the old value and the move from its pin.
    pub fn shift(&mut self, shift: &Shift, follow: impl Fn(T, Point, &Pose) -> T) {
        for index in shift.indexes(self.entries.len()) {
            let (pin, point, value) = &mut self.entries[index];
            if let Some(moved) = shift.of(*pin, *point) {
                self.index.remove(*point, index);
                *point = moved * pin.point;
                *value = follow(*value, *point, &moved);
                self.index.insert(*point, index);
            }
        }
    }
}
