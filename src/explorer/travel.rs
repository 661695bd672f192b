//! Getting about on the trail, and finding where it could be shorter.

use crate::{
    freespace::{CrumbId, Spots, Survey, Tracks},
    geometry::Point,
    map::{Draft, NodeId, Region, Rules},
    planner::{Options, Planner},
};

/// In units of the lanes' spacing: the longest straight flight through space not yet flown.
const LONGEST_CUT: f64 = 6.0;
/// A shortcut is worth flying when the trail is this many times longer, and this much more.
const WORTHWHILE: (f64, f64) = (1.25, 0.6);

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

fn is_clear(a: Point, b: Point, survey: &Survey) -> bool {
    !survey.surfaces.block(a, b, true) && !survey.surfaces.block(b, a, true)
}

/// The place that is quickest to fly to straight, compared with the trail. `failed` has those to leave alone.
pub fn best_shortcut(survey: &Survey, scale: f64, failed: &Spots<()>) -> Option<Point> {
    let (tracks, mut savings) = (&survey.trail.tracks, Vec::new());
    let here = tracks.point(survey.here);
    tracks.spread(
        &[survey.here],
        1.6 * LONGEST_CUT * scale,
        |_, _| 1.0,
        |crumb, along| {
            let straight = (tracks.point(crumb) - here).norm();
            let saving = along - WORTHWHILE.0 * straight - WORTHWHILE.1 * scale;
            savings.extend(
                (saving > 0.0 && straight < LONGEST_CUT * scale && crumb.0 % 4 == 0)
                    .then_some((along - straight, tracks.point(crumb))),
            );
            true
        },
    );
    savings.sort_by(|a, b| b.0.total_cmp(&a.0));
    savings
        .into_iter()
        .map(|(_, there)| there)
        .find(|&there| !failed.has_any(there, scale) && is_clear(here, there, survey))
}
