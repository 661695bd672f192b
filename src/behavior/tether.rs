//! Keeps a roaming robot within reach of something that it has touched.

use crate::base::{geometry::Point, point_index::PointIndex};

/// Anchors are at least this far apart, m.
const ANCHOR_SPACING: f64 = 0.5;
/// However long the robot takes to turn back, it may use this share of the tether.
const LEAST_SHARE: f64 = 0.5;

/// *Anchors* are where the robot began, and where it has touched anything.
#[derive(Debug, Default)]
pub struct Tether {
    anchors: PointIndex<()>,
    /// Where the robot last was within `ANCHOR_SPACING` of one. It spares most ticks a search.
    last_anchored: Option<Point>,
}

impl Tether {
    /// The first position is an anchor in any case.
    pub fn update(&mut self, position: Point, is_anchor: bool) {
        if is_anchor || self.last_anchored.is_none() {
            self.last_anchored = Some(position);
            self.anchors.insert_apart(position, ANCHOR_SPACING, ());
        }
    }

    /// The nearest anchor, if `position` is within `margin` of the end of a tether of this `length`.
    pub fn pull(&self, position: Point, length: f64, margin: f64) -> Option<Point> {
        let slack = (length - margin).max(LEAST_SHARE * length);
        if (self.last_anchored? - position).norm() + ANCHOR_SPACING < slack {
            return None;
        }
        let anchor = self.anchors.nearest(position)?;
        ((anchor - position).norm() > slack).then_some(anchor)
    }
}
