//! Getting about on the trail, and finding where it could be shorter.

use super::ends::{Ends, Stage};
use crate::{
    freespace::{CrumbId, Spots, Survey, Tracks},
    geometry::Point,
    map::{Draft, NodeId, Region, Rules},
    planner::{Options, Planner},
};

use rustc_hash::{FxHashMap, FxHashSet};

/// In units of the lanes' spacing: the longest straight flight through space not yet flown.
const LONGEST_CUT: f64 = 6.5;
const HUB_SPACING: f64 = 1.9;
/// A shortcut is worth flying when the trail is this many times longer, and this much more. Less
/// will do where it starts or ends in a doorway, since many routes will share it.
const WORTHWHILE: (f64, f64) = (1.4, 0.8);
const WORTHWHILE_AT_DOOR: (f64, f64) = (1.15, 0.4);

/// The way along the trail to the nearest of some crumbs, to be planned off the control path.
#[derive(Debug)]
pub struct TravelJob {
    pub tracks: Tracks,
    pub from: CrumbId,
    pub goals: Vec<CrumbId>,
}

impl TravelJob {
    /// None if the trail joins none of them.
    pub fn run(self) -> Option<Vec<CrumbId>> {
        let (tracks, mut draft) = (&self.tracks, Draft::default());
        let items = vec![("open end".to_owned(), self.goals.iter().map(|goal| NodeId(goal.0)).collect())];
        draft.add_region(Region { items, ..Region::named("trail") });
        tracks.ids().for_each(|crumb| _ = draft.add_node(&crumb.0.to_string(), tracks.point(crumb)));
        for crumb in tracks.ids() {
            tracks
                .neighbours(crumb)
                .filter(|&next| next > crumb)
                .for_each(|next| draft.add_link([NodeId(crumb.0), NodeId(next.0)], Rules::default()));
        }
        let plan = Planner::new(draft.finish())
            .plan(&self.from.0.to_string().as_str().into(), &"open end".into(), &Options::default())
            .ok()?;
        Some(plan.routes.first()?.nodes.iter().map(|node| CrumbId(node.0)).collect())
    }
}

/// The corners of `path`, cut wherever no known surface is in the way.
pub fn cut_corners(path: &[Point], survey: &Survey, scale: f64) -> Vec<Point> {
    let (mut corners, mut at) = (Vec::new(), 0);
    while at + 1 < path.len() {
        let is_open =
            |&to: &usize| (path[to] - path[at]).norm() < LONGEST_CUT * scale && is_clear(path[at], path[to], survey);
        at = (at + 2..path.len().min(at + 80)).rev().step_by(3).find(is_open).unwrap_or(at + 1);
        corners.push(path[at]);
    }
    corners
}

pub fn is_clear(a: Point, b: Point, survey: &Survey) -> bool {
    !survey.surfaces.block(a, b, true) && !survey.surfaces.block(b, a, true)
}

/// Places that the map should join by nearly straight links: doorways, and a few in each room.
#[derive(Debug, Default)]
pub struct Hubs {
    /// Whether each is a doorway.
    is_door: FxHashMap<CrumbId, bool>,
    spots: Spots<CrumbId>,
    tried: FxHashSet<[CrumbId; 2]>,
    /// The crumbs before this one have been looked at.
    considered: u32,
}

impl Hubs {
    /// Looks for hubs among some more crumbs, and opens an end at each. Returns whether none are left.
    pub fn catch_up(&mut self, survey: &mut Survey, ends: &mut Ends, scale: f64) -> bool {
        let (first, count) = (self.considered, survey.trail.tracks.crumbs.len() as u32);
        self.considered = count.min(first + 1000);
        for crumb in (first..self.considered).map(CrumbId) {
            let found = *survey.trail.tracks.crumb(crumb);
            if !found.is_flown || survey.trail.is_charted(found.point, scale) {
                continue;
            }
            let doorway = survey.surfaces.doorway(found.point);
            doorway.iter().for_each(|&(mouth, normal)| survey.surfaces.add_opening(mouth, normal));
            if !self
                .spots
                .within(found.point, HUB_SPACING * scale)
                .any(|(_, other)| self.is_door[&other] || doorway.is_none())
            {
                self.is_door.insert(crumb, doorway.is_some());
                self.spots.insert(found.point, crumb);
                ends.add_hub(crumb, found.point, if doorway.is_some() { Stage::Doorways } else { Stage::Link });
            }
        }
        self.considered == count
    }

    /// From the hub that the robot is at: the hub that flying straight to would help most. Each is given once.
    pub fn next_shortcut(&mut self, survey: &Survey, scale: f64, only_doors: bool) -> Option<Point> {
        let (tracks, mut savings) = (&survey.trail.tracks, Vec::new());
        for (here, hub) in self.spots.within(tracks.point(survey.here), 0.6 * scale) {
            tracks.spread(
                &[hub],
                1.8 * LONGEST_CUT * scale,
                |_, _| 1.0,
                |crumb, along| {
                    let (Some(&is_door), there) = (self.is_door.get(&crumb), tracks.point(crumb)) else { return true };
                    let has_door = is_door || self.is_door[&hub];
                    let (factor, more) = if has_door { WORTHWHILE_AT_DOOR } else { WORTHWHILE };
                    let (straight, pair) = ((there - here).norm(), [hub.min(crumb), hub.max(crumb)]);
                    let saving = along - factor * straight - more * scale;
                    if saving > 0.0
                        && (has_door || !only_doors)
                        && straight < LONGEST_CUT * scale
                        && !self.tried.contains(&pair)
                        && is_clear(here, there, survey)
                    {
                        savings.push((is_door, saving, pair, there));
                    }
                    true
                },
            );
        }
        let (.., pair, there) = savings.into_iter().max_by(|a, b| a.0.cmp(&b.0).then(a.1.total_cmp(&b.1)))?;
        self.tried.insert(pair);
        Some(there)
    }
}
