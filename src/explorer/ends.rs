//! Open ends: the places that the robot has reason to try, and has not.
//!
//! They lie on a lattice that follows the first wall touched. One near a known surface is moved onto
//! it, so that covering a room also sweeps its walls, floor and ceiling for openings.

use crate::{
    freespace::{CrumbId, Spots, Survey, Target},
    geometry::{Point, Vector, tangents, turned},
};
use std::collections::BTreeMap;

/// Lengths are in units of the lanes' spacing.
const STATION_SPACING: f64 = 0.45;
const LONGEST_STEP: f64 = 1.8;
/// A place this near the trail has been visited.
const VISITED: f64 = 0.35;
/// A surface is swept where it has been felt within this distance.
const SWEPT: f64 = 0.55;

/// All the ends of one stage are tried before any of the next.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Stage {
    /// The lattice.
    Cover,
    /// The lattice, where a given map already has links.
    Revisit,
    /// Doorways to fly shortcuts from, so that the map's routes are short.
    Doorways,
    /// The other hubs, for shortcuts across large rooms.
    Link,
    /// Gaps between the lanes on a surface, which could hide an opening.
    Sweep,
}

impl Stage {
    pub const ALL: [Stage; 5] = [Stage::Cover, Stage::Revisit, Stage::Doorways, Stage::Link, Stage::Sweep];

    pub fn is_linking(self) -> bool {
        matches!(self, Stage::Doorways | Stage::Link)
    }
}

#[derive(Clone, Copy, Debug)]
pub struct End {
    pub stage: Stage,
    pub wanted: Point,
    /// Where the robot was when it thought of this, which tells which side of a wall is meant.
    pub from: Point,
}

#[derive(Debug)]
pub struct Ends {
    scale: f64,
    can_climb: bool,
    /// A point of the lattice.
    pub origin: Point,
    /// By the crumb that they were thought of at.
    pub open: BTreeMap<CrumbId, Vec<End>>,
    stations: Spots<()>,
    /// Targets that were tried, and are not to be tried again whatever came of it.
    tried: Spots<()>,
}

impl Ends {
    pub fn new(scale: f64, can_climb: bool) -> Ends {
        Ends {
            scale,
            can_climb,
            origin: Point::origin(),
            open: BTreeMap::new(),
            stations: Spots::default(),
            tried: Spots::default(),
        }
    }

    pub fn count(&self) -> usize {
        self.open.len()
    }

    /// Thinks of the ends around `crumb`, unless that was done nearby. `normals` are the surfaces just found there.
    pub fn open_around(&mut self, crumb: CrumbId, normals: &[Vector], survey: &Survey) {
        let (from, scale) = (survey.trail.tracks.point(crumb), self.scale);
        let mut ends = Vec::new();
        if self.stations.insert_apart(from, STATION_SPACING * scale, ()) {
            let yaw = survey.surfaces.grain.unwrap_or(0.0);
            let mut cell =
                self.origin + turned((turned(from - self.origin, -yaw) / scale).map(f64::round) * scale, yaw);
            cell.z = if self.can_climb { cell.z } else { from.z };
            let axes = survey.surfaces.axes().into_iter().filter(|axis| self.can_climb || axis.z == 0.0);
            for wanted in axes.flat_map(|axis| [cell + axis * scale, cell + axis * 2.0 * scale]).chain([cell]) {
                let stage =
                    if survey.trail.given().has_any(wanted, 0.9 * scale) { Stage::Revisit } else { Stage::Cover };
                ends.extend(((wanted - from).norm() <= LONGEST_STEP * scale).then_some(End { stage, wanted, from }));
            }
        }
        for (level, across) in normals.iter().map(|&normal| tangents(normal)) {
            // Just beyond what this touch has swept: any gap over twice as wide gets an end.
            let steps =
                [level, -level, across, -across].into_iter().filter(|step| self.can_climb || step.z.abs() < 0.1);
            ends.extend(steps.map(|step| End {
                stage: Stage::Sweep,
                wanted: from + step * (SWEPT + 0.03) * scale,
                from,
            }));
        }
        if !ends.is_empty() {
            self.open.entry(crumb).or_default().extend(ends);
        }
    }

    pub fn add_hub(&mut self, crumb: CrumbId, from: Point, stage: Stage) {
        self.open.entry(crumb).or_default().push(End { stage, wanted: from, from });
    }

    /// Where to fly for `end`, as far as is known.
    pub fn aim(&self, end: &End, survey: &Survey) -> Target {
        if end.stage.is_linking() {
            return Target { at: end.wanted, normals: Vec::new() };
        }
        let mut target = survey.surfaces.target(end.from, end.wanted);
        if !self.can_climb {
            target.normals.retain(|normal| normal.z.abs() < 0.7);
            target.at.z = end.from.z;
        }
        target
    }

    /// None once there is nothing left to learn there.
    pub fn target(&self, end: &End, survey: &Survey) -> Option<Target> {
        let target = self.aim(end, survey);
        let is_swept =
            || target.normals.iter().all(|&normal| survey.surfaces.is_known(target.at, normal, SWEPT * self.scale));
        let is_done = match end.stage {
            Stage::Doorways | Stage::Link => return Some(target),
            Stage::Sweep => is_swept(),
            Stage::Cover | Stage::Revisit => {
                survey.trail.flown().has_any(target.at, VISITED * self.scale) && is_swept()
            }
        };
        (!is_done && !self.tried.has_any(target.at, 0.3 * self.scale)).then_some(target)
    }

    /// `end` has been tried, with `at` as its target in the end.
    pub fn close(&mut self, crumb: CrumbId, end: &End, at: Point) {
        self.tried.insert_apart(at, 0.1 * self.scale, ());
        self.retain(crumb, |other| (other.stage, other.wanted) != (end.stage, end.wanted));
    }

    pub fn abandon(&mut self, stage: Stage) {
        self.open.retain(|_, ends| {
            ends.retain(|end| end.stage != stage);
            !ends.is_empty()
        });
    }

    pub fn retain(&mut self, crumb: CrumbId, keep: impl FnMut(&End) -> bool) {
        if let Some(ends) = self.open.get_mut(&crumb) {
            ends.retain(keep);
            if ends.is_empty() {
                self.open.remove(&crumb);
            }
        }
    }

    /// The ends of `stage` at `crumb` that are still open, with their targets. The others are forgotten.
    pub fn at(&mut self, crumb: CrumbId, stage: Stage, survey: &Survey) -> Vec<(End, Target)> {
        let ends = self.open.get(&crumb).into_iter().flatten().filter(|end| end.stage == stage);
        let live: Vec<_> = ends.filter_map(|end| Some((*end, self.target(end, survey)?))).collect();
        self.retain(crumb, |end| end.stage != stage || live.iter().any(|(live, _)| live.wanted == end.wanted));
        live
    }

    /// The crumbs that may have ends of `stage`.
    pub fn crumbs(&self, stage: Stage) -> impl Iterator<Item = CrumbId> {
        self.open.iter().filter(move |(_, ends)| ends.iter().any(|end| end.stage == stage)).map(|(&crumb, _)| crumb)
    }
}
