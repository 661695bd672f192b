//! What an inspection has touched, and where that differs from the map.
//!
//! What does not fit is at first only a *suspect*. It is reported once the robot has settled its pose, come back, and felt it again.

use super::{
    checklist::{Checklist, Checkpoint},
    doors::Door,
    moves::leeway,
};
use crate::{
    base::{
        geometry::{Bounds, Point, SAME_SIDE, Vector, to_millimetres, unit},
        point_index::PointIndex,
    },
    behavior::context::Context,
    map::{Map, Surface},
    mission::{Difference, DifferenceKind, InspectionReport, UncoveredReason},
    vehicle::{OPPOSING, Observation},
};
use std::f64::consts::{SQRT_2, TAU};

/// Two findings of one kind that are this near are one thing, m.
const SAME_THING: f64 = 1.0;
/// Suspects this near are tried as one, and a second touch must be this near the first, m.
const SAME_SUSPECT: f64 = 0.3;
/// The robot has left a suspect behind at this distance, m.
const LEFT_BEHIND: f64 = 1.5;
/// At most so many are tried in one region.
const MOST_TRIALS: usize = 40;
/// Touches are counted this far apart, m.
const TOUCH_STEP: f64 = 0.05;
/// What is in the way this near a shut door is that door, m.
const DOOR_REACH: f64 = 1.0;
/// The pose is too unsure if its error is expected to have left more than this share of the walls uncovered.
const MOST_UNSURE: f64 = 0.03;
/// So it is if more than this share of the targets are not where the map has them.
const MOST_MISFITS: f64 = 0.3;
/// A touch may miss its spot by this many standard deviations of the position.
const MISS_DEVIATIONS: f64 = 2.0;
/// An edge and a curved wall may be this far from where the map has them, m.
const EDGE_ERROR: f64 = 0.08;
const CURVE_ERROR: f64 = 0.1;
/// A touch is of a curved wall only within this cosine of its normal.
const SQUARE_TO_CURVE: f64 = 0.5;
/// A suspect that this many touches have shown is tapped for a second time.
const WORTH_A_LAST_TRY: usize = 4;
/// A learned wall is taken to go on this far, m.
const BETWEEN_LANES: f64 = 1.0;
/// A touch's direction may be out by this many standard deviations.
const DIRECTION_DEVIATIONS: f64 = 3.0;
/// A rough touch may be of any surface within this many robot radii of the centre.
const MISTAKEN_REACH: f64 = 2.0;

#[derive(Clone, Copy, Debug)]
pub struct Suspect {
    pub kind: DifferenceKind,
    pub spot: Checkpoint,
    /// It has been tapped for once already, in vain.
    is_last_try: bool,
}

#[derive(Clone, Debug)]
struct Finding {
    kind: DifferenceKind,
    point: Point,
    /// Of the robot's position, when it was confirmed.
    deviation: f64,
    /// A door's name and radius.
    door: Option<(String, f64)>,
}

#[derive(Debug, Default)]
pub struct Differences {
    /// Those that have not been tried again.
    suspects: Vec<Suspect>,
    trials: usize,
    /// Where the robot has felt what the map lacks, or has missed what it has.
    misfits: PointIndex<DifferenceKind>,
    /// How many taps have disagreed with the map.
    misfit_taps: usize,
    /// All that was touched.
    contacts: PointIndex<()>,
    findings: Vec<Finding>,
    worst_deviation: f64,
    /// How many touches have counted toward the coverage, and the sum of their [`uncovered_share`]s.
    touch_count: usize,
    uncovered_shares: f64,
}

/// The share of a wall that lanes of this `spacing` are expected to leave uncovered, if each is out by this standard `deviation`.
///
/// A gap opens once two lanes have drifted a spacing further apart. This is the mean of a normal distribution's excess over that.
fn uncovered_share(deviation: f64, spacing: f64) -> f64 {
    let margin = spacing / (SQRT_2 * deviation);
    let density = (-margin.powi(2) / 2.0).exp() / TAU.sqrt();
    (2.0 * density / (margin * (margin.powi(2) + 2.0))).min(1.0)
}

/// Whether the map has a surface, or the edge of one, where the robot feels something in the direction `toward`.
fn is_mapped(toward: Vector, map: &Map, context: &Context) -> bool {
    let state = context.state;
    let point = state.contact_point(toward);
    let leeway = leeway(state, toward);
    let explains = |surface: &Surface| {
        let offset = surface.nearest(point, 0.0) - point;
        let cosine = -surface.normal.dot(&toward);
        if surface.is_curved {
            // Its strips meet smoothly, with no edges, and the robot is unsure mostly along it.
            let across = CURVE_ERROR + MISS_DEVIATIONS * state.deviation_along(surface.normal);
            return cosine > SQUARE_TO_CURVE
                && surface.height(point).abs() <= across
                && offset.norm() <= leeway;
        }
        let deviation = unit(offset).map_or(0.0, |direction| state.deviation_along(direction));
        let is_on_edge = cosine > 0.0 && offset.norm() < EDGE_ERROR + MISS_DEVIATIONS * deviation;
        // A learned wall is listed only where it was felt, and goes on between the lanes.
        let is_learned = surface.deviation > 0.0;
        let distance = if is_learned {
            surface.height(point).abs()
        } else {
            offset.norm()
        };
        is_on_edge || cosine > SAME_SIDE && distance <= leeway
    };
    let reach = leeway
        .max(BETWEEN_LANES)
        .max(EDGE_ERROR + MISS_DEVIATIONS * context.localizer.deviation());
    map.walls_near(point, reach).any(explains)
}

/// Whether a touch that does not fit the map is so rough that it may be of a surface that does.
fn may_be_mapped(touch: &Observation, map: &Map, context: &Context) -> bool {
    let felt = touch.toward.mean;
    let greatest_error = DIRECTION_DEVIATIONS * touch.toward.worst_spread();
    let mut near = map.walls_near(touch.centre, MISTAKEN_REACH * context.limits.radius);
    let explains = |surface: &Surface| {
        let offset = surface.nearest(touch.centre, 0.0) - touch.centre;
        let toward = unit(offset).unwrap_or(felt);
        let gap = offset.norm() - touch.hull.support(toward);
        toward.angle(&felt) < greatest_error && gap < leeway(context.state, toward)
    };
    !is_mapped(felt, map, context) && near.any(explains)
}

/// Whether the map has nothing that could have stopped the robot at `spot`, however wrong the direction that it felt.
fn stands_clear(spot: Checkpoint, map: &Map, context: &Context) -> bool {
    let Context { state, limits, .. } = *context;
    let could_stop = |surface: &Surface| {
        let offset = surface.nearest(state.position, 0.0) - state.position;
        let toward = unit(offset).unwrap_or(-spot.normal);
        let gap = offset.norm() - state.hull.support(toward);
        -toward.dot(&spot.normal) > OPPOSING && gap < EDGE_ERROR
    };
    !map.walls_near(state.position, limits.radius + EDGE_ERROR)
        .any(could_stop)
}

/// Whether the map has a door within `reach` of `point`. The outline of an uneven surface may cover that, so no wall is missed there.
fn is_at_door(point: Point, map: &Map, reach: f64) -> bool {
    map.pipes()
        .any(|pipe| (map.point(pipe.id) - point).norm() < reach)
}

/// What the robot is touching that the map lacks.
fn stranger(map: &Map, context: &Context) -> Option<Suspect> {
    let state = context.state;
    let toward = state
        .obstructions()
        .find(|&toward| !is_mapped(toward, map, context))?;
    let is_mistaken = state
        .touches
        .iter()
        .any(|touch| may_be_mapped(touch, map, context));
    let is_fence = state.fences.contains(&toward);
    (!is_mistaken && !is_fence).then(|| Suspect {
        kind: DifferenceKind::NewObstacle,
        spot: Checkpoint::at(state.contact_point(toward), -toward),
        is_last_try: false,
    })
}

/// How the end of a tap at `spot` disagrees with the map, if it does.
fn misfit(spot: Checkpoint, map: &Map, context: &Context) -> Option<Suspect> {
    let Context { state, limits, .. } = *context;
    let height = (state.contact_point(-spot.normal) - spot.point).dot(&spot.normal);
    // Near an edge, the robot may only have missed.
    let greatest_miss = MISS_DEVIATIONS * context.localizer.deviation();
    let is_well_inside = spot.inset > limits.radius.max(greatest_miss);
    if height < -leeway(state, spot.normal) && is_well_inside {
        return Some(Suspect {
            kind: DifferenceKind::MissingWall,
            spot,
            is_last_try: false,
        });
    }
    stranger(map, context)
}

impl Differences {
    pub fn note_touches(&mut self, checklist: &mut Checklist, context: &Context) {
        let state = context.state;
        for toward in state.solid_obstructions() {
            let point = state.contact_point(toward);
            self.contacts.insert_apart(point, TOUCH_STEP, ());
            if is_mapped(toward, &checklist.map, context)
                && checklist.note_touch(state.position, point, -toward)
            {
                let deviation = context.localizer.deviation();
                self.worst_deviation = self.worst_deviation.max(deviation);
                self.touch_count += 1;
                self.uncovered_shares += uncovered_share(deviation, checklist.spacing);
            }
        }
        let is_here = |found: &Suspect| {
            checklist
                .map
                .faces(checklist.region, found.spot.point, found.spot.normal)
        };
        if let Some(suspect) = stranger(&checklist.map, context).filter(is_here) {
            self.suspect(suspect);
        }
    }

    fn suspect(&mut self, suspect: Suspect) {
        let point = suspect.spot.point;
        if !self.misfits.has_any(point, SAME_SUSPECT) {
            self.suspects.push(suspect);
        }
        self.misfits.insert_apart(point, TOUCH_STEP, suspect.kind);
    }

    /// The robot has come to the end of its tap at `spot`.
    pub fn judge_tap(&mut self, spot: Checkpoint, map: &Map, context: &Context) {
        if let Some(suspect) = misfit(spot, map, context) {
            self.misfit_taps += 1;
            if suspect.kind == DifferenceKind::MissingWall {
                self.suspect(suspect);
            }
        }
    }

    /// Whether the robot has moved on from a suspect. It goes back then, before it has drifted much.
    pub fn has_left_one(&self, position: Point) -> bool {
        let is_left = |suspect: &Suspect| {
            (suspect.spot.point - position).norm() > LEFT_BEHIND || suspect.is_last_try
        };
        self.trials < MOST_TRIALS && self.suspects.iter().any(is_left)
    }

    /// The nearest that is still worth going back to.
    pub fn next_suspect(&mut self, position: Point) -> Option<Suspect> {
        self.suspects.retain(|suspect| {
            let is_it = |found: &Finding| {
                found.kind == suspect.kind && (found.point - suspect.spot.point).norm() < SAME_THING
            };
            !self.findings.iter().any(is_it)
        });
        let distance = |index: &usize| (self.suspects[*index].spot.point - position).norm();
        let nearest =
            (0..self.suspects.len()).min_by(|a, b| distance(a).total_cmp(&distance(b)))?;
        self.trials += 1;
        (self.trials <= MOST_TRIALS).then(|| self.suspects.swap_remove(nearest))
    }

    /// The robot was called away before it could tap `suspect` again.
    pub fn put_back(&mut self, suspect: Suspect) {
        self.suspects.push(suspect);
    }

    /// The robot has come to the end of its second tap at `suspect`.
    pub fn judge_again(&mut self, suspect: Suspect, map: &Map, context: &Context) {
        let reach = SAME_SUSPECT + context.limits.radius + context.localizer.deviation();
        let agrees = |again: &Suspect| {
            again.kind == suspect.kind
                && (again.spot.point - suspect.spot.point).norm() < reach
                && match again.kind {
                    DifferenceKind::NewObstacle => stands_clear(again.spot, map, context),
                    _ => !is_at_door(again.spot.point, map, reach),
                }
        };
        if let Some(again) = misfit(suspect.spot, map, context).filter(agrees) {
            self.findings.push(Finding {
                kind: again.kind,
                point: again.spot.point,
                deviation: context.localizer.deviation(),
                door: None,
            });
        } else {
            self.suspects.extend(self.head_on(suspect, map));
        }
    }

    /// A tap from the side easily misses a small thing. So the last try is at the middle of all that was felt of it,
    /// square to the wall that it stands on. None if too little was felt.
    fn head_on(&self, suspect: Suspect, map: &Map) -> Option<Suspect> {
        if suspect.is_last_try || suspect.kind != DifferenceKind::NewObstacle {
            return None;
        }
        let near = self.misfits.within(suspect.spot.point, SAME_THING);
        let felt: Vec<_> = near.map(|(point, _)| point).collect();
        let point = Bounds::around(felt.iter().copied())?.middle();
        let distance = |wall: &&Surface| (wall.nearest(point, 0.0) - point).norm();
        let walls = map.surfaces().within(point, SAME_THING);
        let wall = walls.min_by(|a, b| distance(a).total_cmp(&distance(b)))?;
        (felt.len() >= WORTH_A_LAST_TRY).then_some(Suspect {
            spot: Checkpoint::at(point, wall.normal),
            is_last_try: true,
            ..suspect
        })
    }

    pub fn note_shut_door(&mut self, door: &Door, context: &Context) {
        self.findings.push(Finding {
            kind: DifferenceKind::ShutDoor,
            point: door.point,
            deviation: context.localizer.deviation(),
            door: Some((door.name.clone(), door.max_radius.min(DOOR_REACH))),
        });
    }

    /// What the robot could have touched and did not is put down to `reason`.
    pub fn report(&self, checklist: &Checklist, reason: UncoveredReason) -> InspectionReport {
        let fits_badly = self.misfit_taps as f64 > MOST_MISFITS * checklist.target_count() as f64;
        InspectionReport {
            region: checklist.map.region_name(checklist.region).to_owned(),
            spacing: checklist.spacing,
            area: checklist.area,
            coverage: checklist.coverage(),
            uncovered: checklist.uncovered(reason),
            pose_too_unsure: fits_badly
                || self.uncovered_shares > MOST_UNSURE * self.touch_count as f64,
            pose_deviation: self.worst_deviation,
            differences: self.differences(checklist.spacing),
            touched: checklist.touched().map(rounded).collect(),
            unreached: checklist.unreached().map(rounded).collect(),
        }
    }

    /// One for each thing.
    fn differences(&self, spacing: f64) -> Vec<Difference> {
        let is_door = |finding: &Finding| {
            let mut doors = self.findings.iter().filter(|other| other.door.is_some());
            finding.kind == DifferenceKind::NewObstacle
                && doors.any(|door| (door.point - finding.point).norm() < DOOR_REACH)
        };
        let mut told: PointIndex<DifferenceKind> = PointIndex::default();
        let mut differences = Vec::new();
        for finding in self.findings.iter().filter(|finding| !is_door(finding)) {
            let is_told = told
                .within(finding.point, SAME_SUSPECT)
                .any(|(_, kind)| kind == finding.kind);
            if is_told && finding.door.is_none() {
                continue;
            }
            let points = self.evidence(finding, spacing);
            let felt =
                Bounds::around(points.iter().copied()).unwrap_or(Bounds::cube(finding.point, 0.0));
            differences.push(Difference {
                kind: finding.kind,
                position: rounded(if finding.door.is_some() {
                    finding.point
                } else {
                    felt.middle()
                }),
                size: Some(rounded(felt.size().into())),
                uncertainty: Some((finding.deviation * 1e3).round() / 1e3),
                touches: Some(points.len()),
                name: finding.door.clone().map(|(name, _)| name),
            });
            for point in points {
                told.insert(point, finding.kind);
            }
        }
        differences
    }

    /// The touches that show a finding: those on a door, or the misfits that hang together with it.
    fn evidence(&self, finding: &Finding, spacing: f64) -> Vec<Point> {
        if let Some((_, radius)) = finding.door {
            let on_door = self.contacts.within(finding.point, radius + SAME_SUSPECT);
            return on_door.map(|(point, ())| point).collect();
        }
        // A wall that is missing is tapped only a spacing apart.
        let is_gap = finding.kind == DifferenceKind::MissingWall;
        let reach = if is_gap {
            SAME_THING.max(2.0 * spacing)
        } else {
            2.0 * SAME_SUSPECT
        };
        let mut left = self.misfits.clone();
        let mut points = vec![finding.point];
        let mut next = 0;
        while let Some(&point) = points.get(next) {
            let near: Vec<_> = left
                .within(point, reach)
                .filter(|&(_, kind)| kind == finding.kind)
                .collect();
            for (other, kind) in near {
                left.remove(other, kind);
                points.push(other);
            }
            next += 1;
        }
        points
    }
}

fn rounded(point: Point) -> [f64; 3] {
    to_millimetres(point).into()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_share_that_drift_leaves_uncovered_is_that_of_a_normal_distribution() {
        // By numerical integration.
        for (deviation, share) in [(0.0, 0.0), (0.177, 0.0085), (0.25, 0.0503), (0.354, 0.1666)] {
            let found = uncovered_share(deviation, 0.5);
            assert!(
                (found - share).abs() <= 0.07 * share,
                "{deviation}: {found}"
            );
        }
    }
}
