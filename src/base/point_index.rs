//! Values at points, found by nearness.

use super::geometry::Point;
use rstar::{RTree, primitives::GeomWithData};

#[derive(Clone, Debug)]
pub struct PointIndex<T>(RTree<GeomWithData<[f64; 3], T>>);

impl<T> Default for PointIndex<T> {
    fn default() -> Self {
        PointIndex(RTree::new())
    }
}

impl<T> FromIterator<(Point, T)> for PointIndex<T> {
    fn from_iter<I: IntoIterator<Item = (Point, T)>>(entries: I) -> Self {
        let located = |(point, value): (Point, T)| GeomWithData::new(point.into(), value);
        PointIndex(RTree::bulk_load(entries.into_iter().map(located).collect()))
    }
}

impl<T: Copy> PointIndex<T> {
    pub fn insert(&mut self, point: Point, value: T) {
        self.0.insert(GeomWithData::new(point.into(), value));
    }

    pub fn within(&self, point: Point, reach: f64) -> impl Iterator<Item = (Point, T)> {
        self.0
            .locate_within_distance(point.into(), reach * reach)
            .map(|entry| ((*entry.geom()).into(), entry.data))
    }

    pub fn nearest(&self, point: Point) -> Option<Point> {
        let entry = self.0.nearest_neighbor(point.into())?;
        Some((*entry.geom()).into())
    }

    pub fn nearest_first(&self, point: Point) -> impl Iterator<Item = (Point, T)> {
        self.0
            .nearest_neighbor_iter(point.into())
            .map(|entry| ((*entry.geom()).into(), entry.data))
    }

    pub fn remove(&mut self, point: Point, value: T)
    where
        T: PartialEq,
    {
        self.0.remove(&GeomWithData::new(point.into(), value));
    }

    pub fn entries(&self) -> impl Iterator<Item = (Point, T)> {
        self.0
            .iter()
            .map(|entry| ((*entry.geom()).into(), entry.data))
    }

    pub fn points(&self) -> impl Iterator<Item = Point> {
        self.0.iter().map(|entry| (*entry.geom()).into())
    }

    pub fn len(&self) -> usize {
        self.0.size()
    }

    pub fn has_any(&self, point: Point, reach: f64) -> bool {
        self.within(point, reach).next().is_some()
    }

    /// Adds a point unless there is one within `spacing`. Returns whether it did.
    pub fn insert_apart(&mut self, point: Point, spacing: f64, value: T) -> bool {
        let is_apart = !self.has_any(point, spacing);
        if is_apart {
            self.insert(point, value);
        }
        is_apart
    }
}

/// The node to link a point to: the first of `nodes`, which are nearest first, that `is_in_sight` accepts.
/// None if that is none of the nearest few.
pub fn first_in_sight<T>(
    nodes: impl Iterator<Item = (Point, T)>,
    is_in_sight: impl Fn(Point) -> bool,
) -> Option<T> {
    const NODES_TRIED: usize = 50;
    let (_, node) = nodes
        .take(NODES_TRIED)
        .find(|&(point, _)| is_in_sight(point))?;
    Some(node)
}
