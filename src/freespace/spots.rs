//! Values at points, found by nearness.

use crate::geometry::Point;
use rstar::{RTree, primitives::GeomWithData};

#[derive(Clone, Debug)]
pub struct Spots<T>(RTree<GeomWithData<[f64; 3], T>>);

impl<T> Default for Spots<T> {
    fn default() -> Self {
        Spots(RTree::new())
    }
}

impl<T> FromIterator<(Point, T)> for Spots<T> {
    fn from_iter<I: IntoIterator<Item = (Point, T)>>(spots: I) -> Self {
        Spots(RTree::bulk_load(
            spots.into_iter().map(|(point, value)| GeomWithData::new(point.into(), value)).collect(),
        ))
    }
}

impl<T: Copy> Spots<T> {
    pub fn insert(&mut self, point: Point, value: T) {
        self.0.insert(GeomWithData::new(point.into(), value));
    }

    pub fn within(&self, point: Point, reach: f64) -> impl Iterator<Item = (Point, T)> {
        self.0.locate_within_distance(point.into(), reach * reach).map(|spot| ((*spot.geom()).into(), spot.data))
    }

    pub fn has_any(&self, point: Point, reach: f64) -> bool {
        self.within(point, reach).next().is_some()
    }

    /// Adds a spot unless there is one within `spacing`. Returns whether it did.
    pub fn insert_apart(&mut self, point: Point, spacing: f64, value: T) -> bool {
        let is_apart = !self.has_any(point, spacing);
        if is_apart {
            self.insert(point, value);
        }
        is_apart
    }
}
