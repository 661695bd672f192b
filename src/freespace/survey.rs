//! All that the robot has learned of the space around it.

use super::{CrumbId, Surfaces, Tracks, learned::learned_map, trail::Trail};
use crate::{
    geometry::{Point, Vector},
    map::{Map, Way},
    params::Params,
};
use rustc_hash::FxHashSet;
use std::sync::Arc;

/// Learning stops here, at some 50 km of new track for the default robot and 100 MB.
const MOST_CRUMBS: usize = 500_000;

#[derive(Debug)]
pub struct Survey {
    pub trail: Trail,
    pub surfaces: Surfaces,
    /// The crumb that the robot is at.
    pub here: CrumbId,
    /// The normals of the patches that the last tick added.
    pub news: Vec<Vector>,
    /// The map that it adds to.
    pub base: Option<Arc<Map>>,
    radius: f64,
    scale: f64,
    /// Where the robot was on the last tick, unless it has been moved unseen since.
    last: Option<Point>,
    cells: FxHashSet<[i64; 3]>,
}

impl Survey {
    /// Slow for a large `base`: keep it off the control path.
    pub fn new(base: Option<Arc<Map>>, params: &Params) -> Survey {
        let (radius, scale) = (params.robot_radius, params.lane_spacing());
        let mut trail = Trail::new(Tracks::default(), radius);
        for map in base.iter() {
            let links = map.links().map(|(id, link)| (Way::Link(id), link.ends));
            let pipes = map
                .pipes()
                .filter(|(_, pipe)| !pipe.one_way)
                .flat_map(|(id, pipe)| pipe.ends.map(|end| (Way::Pipe(id), [end, id])));
            let barred = map.environments_outside(&params.allowed_environments);
            let is_allowed = |node| {
                map.region_of(node)
                    .is_none_or(|region| barred.binary_search(&map.region(region).environment.as_str()).is_err())
            };
            for (_, [a, b]) in
                links.chain(pipes).filter(|&(way, [a, _])| map.rules(way).max_radius >= radius && is_allowed(a))
            {
                let (a, b) = (map.point(a), map.point(b));
                if trail.tracks.crumbs.len() as f64 + 3.0 * (b - a).norm() / radius < MOST_CRUMBS as f64 / 2.0 {
                    trail.lay(a, b, false, false);
                }
            }
        }
        Survey {
            trail,
            surfaces: Surfaces::new(scale),
            here: CrumbId(0),
            news: Vec::new(),
            base,
            radius,
            scale,
            last: None,
            cells: FxHashSet::default(),
        }
    }

    /// Whether the robot has left a crumb of its own.
    pub fn has_begun(&self) -> bool {
        !self.cells.is_empty()
    }

    pub fn is_full(&self) -> bool {
        self.trail.tracks.crumbs.len() >= MOST_CRUMBS
    }

    /// Cubic metres: the one-metre cells that the robot's centre has entered.
    pub fn volume(&self) -> f64 {
        self.cells.len() as f64
    }

    pub fn observe(&mut self, position: Point, touches: &[Vector]) {
        self.news.clear();
        if self.is_full() {
            return;
        }
        // Over a longer step, the robot may not have flown straight.
        let from = self.last.replace(position).filter(|last| (position - last).norm() < 2.0 * self.radius);
        let before = self.here;
        self.here = self.trail.lay(from.unwrap_or(position), position, true, !touches.is_empty());
        self.news.extend(touches.iter().filter_map(|&touch| self.surfaces.touch(position, touch)));
        if let Some((mouth, normal)) =
            from.filter(|_| self.here != before).and_then(|_| self.surfaces.doorway(position))
        {
            self.surfaces.add_opening(mouth, normal);
        }
        self.cells.insert(position.map(|value| value.floor() as i64).into());
    }

    /// The robot is about to move unseen.
    pub fn lift(&mut self) {
        self.last = None;
    }

    pub fn snapshot(&self) -> Snapshot {
        Snapshot {
            tracks: self.trail.tracks.clone(),
            surfaces: self.surfaces.clone(),
            base: self.base.clone(),
            radius: self.radius,
            scale: self.scale,
        }
    }
}

/// A copy to make a map from, off the control path.
#[derive(Debug)]
pub struct Snapshot {
    tracks: Tracks,
    surfaces: Surfaces,
    base: Option<Arc<Map>>,
    radius: f64,
    scale: f64,
}

impl Snapshot {
    pub fn into_map(self) -> Map {
        learned_map(
            &Trail::new(self.tracks, self.radius),
            &self.surfaces,
            self.base.as_deref(),
            self.radius,
            self.scale,
        )
    }
}
