//! The places that an inspection is to touch, and how near it has come to each.

use crate::{
    base::{
        geometry::{Point, SAME_SIDE, Seconds, Vector},
        point_index::PointIndex,
    },
    control::Geofence,
    map::{Map, RegionId, Surface},
    mission::{Uncovered, UncoveredReason},
    vehicle::MotionLimits,
};
use std::{collections::BTreeMap, sync::Arc};

// Lengths in this file are in spacings, unless they name a unit.

/// Coverage is counted on a lattice this fine.
const SAMPLE_STEP: f64 = 1.0 / 3.0;
/// Surfaces overlap, so a spot is left out within this many of its lattice's steps of another.
const SAME_SPOT: f64 = 0.6;
/// A target is done once it has been touched this near.
const AT_TARGET: f64 = 0.35;
/// After the targets, each sample that is further than this from a touch becomes one. The rest is for the pose's error.
const GAP: f64 = 0.75;
/// Touches are noted this far apart.
const TOUCH_STEP: f64 = 0.15;
/// The robot cannot rest where another surface is within this many of its radii.
const CRAMPED: f64 = 0.85;

/// Listing one target and its samples takes a small computer about this long, s.
const TIME_PER_TARGET: Seconds = 2e-4;

/// A point of a surface.
#[derive(Clone, Copy, Debug)]
pub struct Checkpoint {
    pub point: Point,
    /// Into the open.
    pub normal: Vector,
    /// How far it is from the edge of its surface, m.
    pub inset: f64,
}

impl Checkpoint {
    /// One that may be at the very edge of its surface.
    pub fn at(point: Point, normal: Vector) -> Checkpoint {
        Checkpoint {
            point,
            normal,
            inset: 0.0,
        }
    }

    /// Where the centre of a robot that rests on it is.
    pub fn resting_point(&self, radius: f64) -> Point {
        self.point + self.normal * radius
    }
}

#[derive(Debug)]
pub struct ChecklistJob {
    pub map: Arc<Map>,
    pub region: RegionId,
    pub spacing: f64,
    pub geofence: Geofence,
    pub limits: MotionLimits,
}

impl ChecklistJob {
    /// How long a small computer may take over it.
    pub fn duration(&self) -> Seconds {
        let area: f64 = self
            .map
            .surfaces_around(self.region)
            .map(Surface::area)
            .sum();
        TIME_PER_TARGET * area / self.spacing.powi(2)
    }

    pub fn run(self) -> Checklist {
        let mut spots = self.targets();
        let first_sample = spots.len();
        let samples = self
            .map
            .wall_samples(self.region, SAMPLE_STEP * self.spacing);
        let mut walls = Vec::new();
        for sample in samples {
            let spot = Checkpoint::at(sample.point, sample.normal);
            spots.push(spot);
            walls.push(Wall {
                area: sample.area,
                excuse: self.excuse(&spot, sample.is_cramped),
            });
        }
        let index: PointIndex<usize> = spots.iter().map(|spot| spot.point).zip(0..).collect();
        let targets = spots[..first_sample].iter().map(|spot| spot.point);
        Checklist {
            pending: targets.zip(0..).collect(),
            gaps: vec![Gap::default(); spots.len()],
            index,
            spots,
            first_sample,
            is_filling_gaps: false,
            area: walls.iter().map(|wall| wall.area).sum(),
            covered_area: 0.0,
            walls,
            touches: PointIndex::default(),
            failures: PointIndex::default(),
            map: self.map,
            region: self.region,
            spacing: self.spacing,
        }
    }

    /// Spots at most a spacing apart, all over the region's surfaces and along their edges.
    fn targets(&self) -> Vec<Checkpoint> {
        let step = self.spacing;
        let surfaces = self.map.surfaces_around(self.region);
        // A touch beside a mere edge covers that too.
        let mut surfaces: Vec<_> = surfaces
            .filter(|surface| !surface.is_narrow() || surface.is_curved)
            .collect();
        surfaces.sort_by(|a, b| b.area().total_cmp(&a.area()));
        let mut spots = Vec::new();
        let mut taken: PointIndex<Vector> = PointIndex::default();
        for surface in surfaces {
            let is_new = |spot: &Checkpoint| {
                let mut near = taken.within(spot.point, SAME_SPOT * step);
                !near.any(|(_, normal)| normal.dot(&spot.normal) > SAME_SIDE)
            };
            let own = spots_of(surface, step).filter(is_new);
            let own = own.filter(|spot| self.map.faces(self.region, spot.point, spot.normal));
            let own: Vec<_> = own
                .filter(|spot| self.excuse(spot, false).is_none())
                .collect();
            for spot in own {
                taken.insert(spot.point, spot.normal);
                spots.push(spot);
            }
        }
        spots
    }

    /// Why the robot cannot rest on `spot`, if it cannot.
    fn excuse(&self, spot: &Checkpoint, is_cramped: bool) -> Option<UncoveredReason> {
        let centre = spot.resting_point(self.limits.radius);
        let mut in_the_way = self
            .map
            .surfaces()
            .within(centre, CRAMPED * self.limits.radius);
        if !self.geofence.allows_point(centre) {
            Some(UncoveredReason::FencedOff)
        } else {
            (is_cramped || in_the_way.next().is_some()).then_some(UncoveredReason::TooNarrow)
        }
    }
}

/// What one sample stands for.
#[derive(Clone, Copy, Debug)]
struct Wall {
    /// In m².
    area: f64,
    /// Why the robot cannot rest on it. A touch nearby may still cover it.
    excuse: Option<UncoveredReason>,
}

fn spots_of(surface: &Surface, step: f64) -> impl Iterator<Item = Checkpoint> {
    let offsets = move |side: usize| {
        let size = surface.size[side];
        let gaps = (size / step).ceil().max(1.0);
        (0..=gaps as usize).map(move |index| size * (index as f64 / gaps - 0.5))
    };
    offsets(0).flat_map(move |along| {
        offsets(1).map(move |across| Checkpoint {
            point: surface.middle + surface.axes[0] * along + surface.axes[1] * across,
            normal: surface.normal,
            inset: (surface.size[0] / 2.0 - along.abs()).min(surface.size[1] / 2.0 - across.abs()),
        })
    })
}

/// From a spot to the nearest touch, m.
#[derive(Clone, Copy, Debug)]
struct Gap {
    to_any: f64,
    /// To one on a surface that faces the same way.
    to_own_side: f64,
}

impl Default for Gap {
    fn default() -> Gap {
        Gap {
            to_any: f64::INFINITY,
            to_own_side: f64::INFINITY,
        }
    }
}

#[derive(Debug)]
pub struct Checklist {
    pub map: Arc<Map>,
    pub region: RegionId,
    /// In metres.
    pub spacing: f64,
    /// The targets, and then the finer samples.
    spots: Vec<Checkpoint>,
    first_sample: usize,
    gaps: Vec<Gap>,
    index: PointIndex<usize>,
    /// The spots that are still to be tried.
    pending: PointIndex<usize>,
    is_filling_gaps: bool,
    /// For each sample.
    walls: Vec<Wall>,
    /// Of all the walls, and of those within a spacing of a touch, m².
    pub area: f64,
    covered_area: f64,
    touches: PointIndex<()>,
    /// The spots that were tried in vain.
    failures: PointIndex<()>,
}

impl Checklist {
    pub fn spot(&self, index: usize) -> Checkpoint {
        self.spots[index]
    }

    /// A robot at `position` has touched `point`, on a surface of this `normal`. Returns whether that has covered any more.
    pub fn note_touch(&mut self, position: Point, point: Point, normal: Vector) -> bool {
        // A touch of a bulkhead says nothing of the bay behind it.
        if self.touches.has_any(point, TOUCH_STEP * self.spacing) || self.is_elsewhere(position) {
            return false;
        }
        self.touches.insert(point, ());
        let before = self.covered_area;
        for (at, index) in self.index.within(point, self.spacing) {
            let distance = (at - point).norm();
            let gap = &mut self.gaps[index];
            if index >= self.first_sample && gap.to_any.is_infinite() {
                self.covered_area += self.walls[index - self.first_sample].area;
            }
            gap.to_any = gap.to_any.min(distance);
            if self.spots[index].normal.dot(&normal) > SAME_SIDE {
                gap.to_own_side = gap.to_own_side.min(distance);
            }
        }
        self.covered_area > before
    }

    /// Whether `position` is in some other region.
    pub fn is_elsewhere(&self, position: Point) -> bool {
        let region = self.map.region_in_sight(position);
        region.is_some_and(|region| region != self.region)
    }

    pub fn is_touched(&self, index: usize) -> bool {
        self.gaps[index].to_own_side <= AT_TARGET * self.spacing
    }

    /// Whether it has been touched nearly enough to leave no gap.
    pub fn is_covered(&self, index: usize) -> bool {
        self.gaps[index].to_own_side <= GAP * self.spacing
    }

    /// It is not tried again.
    pub fn close(&mut self, index: usize) {
        let point = self.spots[index].point;
        self.pending.remove(point, index);
        if !self.is_covered(index) {
            self.failures.insert(point, ());
        }
    }

    /// Up to `count` of the spots that are still to be tried, nearest first. None are left if it is empty.
    pub fn nearest_pending(&mut self, point: Point, count: usize) -> Vec<usize> {
        loop {
            let nearest = self
                .pending
                .nearest_first(point)
                .take(count)
                .map(|(_, index)| index);
            let (wanted, stale): (Vec<_>, Vec<_>) =
                nearest.partition(|&index| self.is_wanted(index));
            for &index in &stale {
                self.pending.remove(self.spots[index].point, index);
            }
            if !stale.is_empty() {
                continue;
            }
            if !wanted.is_empty() || std::mem::replace(&mut self.is_filling_gaps, true) {
                return wanted;
            }
            let gaps = self.samples().filter(|&index| self.is_wanted(index));
            self.pending = gaps.map(|index| (self.spots[index].point, index)).collect();
        }
    }

    fn is_wanted(&self, index: usize) -> bool {
        if index < self.first_sample {
            return !self.is_touched(index);
        }
        let reach = GAP * self.spacing;
        self.walls[index - self.first_sample].excuse.is_none()
            && self.gaps[index].to_any > reach
            && !self.failures.has_any(self.spots[index].point, reach)
    }

    fn samples(&self) -> std::ops::Range<usize> {
        self.first_sample..self.spots.len()
    }

    /// The share of the surfaces that is within the spacing of a touch.
    pub fn coverage(&self) -> f64 {
        (self.covered_area / self.area.max(f64::MIN_POSITIVE)).min(1.0)
    }

    /// The walls that are not. Those that the robot could have rested on are put down to `otherwise`.
    pub fn uncovered(&self, otherwise: UncoveredReason) -> Vec<Uncovered> {
        let mut areas = BTreeMap::new();
        for (wall, gap) in self.walls.iter().zip(&self.gaps[self.first_sample..]) {
            // Where the robot never came, a narrow place is missed for the same reason as the rest.
            let is_own_reason = |&excuse: &UncoveredReason| {
                excuse == UncoveredReason::FencedOff || otherwise == UncoveredReason::Obstructed
            };
            if gap.to_any.is_infinite() {
                let reason = wall.excuse.filter(is_own_reason).unwrap_or(otherwise);
                *areas.entry(reason).or_default() += wall.area;
            }
        }
        areas
            .into_iter()
            .map(|(reason, area)| Uncovered { reason, area })
            .collect()
    }

    pub fn target_count(&self) -> usize {
        self.first_sample
    }

    pub fn touched(&self) -> impl Iterator<Item = Point> {
        self.touches.points()
    }

    /// The targets that were not touched.
    pub fn unreached(&self) -> impl Iterator<Item = Point> {
        let missed = (0..self.first_sample).filter(|&index| !self.is_covered(index));
        missed.map(|index| self.spots[index].point)
    }
}
