//! What an inspection has touched, and where that differs from the map.

use super::{
    checklist::{Checklist, Checkpoint},
    moves::leeway,
};
use crate::{
    base::geometry::{Point, SAME_SIDE, Vector, to_millimetres, unit},
    behavior::context::Context,
    map::{Map, Surface},
    mission::{Difference, DifferenceKind, InspectionReport},
    vehicle::Observation,
};

/// Two findings of one kind that are this near are one thing, m.
const SAME_THING: f64 = 1.0;
/// What is in the way this near a shut door is that door, m.
const DOOR_REACH: f64 = 1.5;
/// The pose is too unsure once its standard deviation is over this many spacings.
const UNSURE: f64 = 0.5;
/// So it is if more than this share of the targets are not where the map has them.
const MOST_MISFITS: f64 = 0.3;
/// A tap may miss its spot by this many standard deviations of the position.
const MISS_DEVIATIONS: f64 = 2.0;
/// A touch's direction may be out by this many standard deviations.
const DIRECTION_DEVIATIONS: f64 = 3.0;
/// A rough touch may be of any surface within this many robot radii of the centre.
const MISTAKEN_REACH: f64 = 2.0;

#[derive(Debug, Default)]
pub struct Differences {
    /// Every tap that disagreed with the map.
    misfits: Vec<(DifferenceKind, Point)>,
    shut_doors: Vec<(String, Point)>,
    worst_deviation: f64,
}

/// Whether the map has a surface where the robot feels something in the direction `toward`.
fn is_mapped(toward: Vector, map: &Map, context: &Context) -> bool {
    let point = context.state.contact_point(toward);
    let mut near = map.surfaces().within(point, leeway(context.state, toward));
    near.any(|surface| -surface.normal.dot(&toward) > SAME_SIDE)
}

/// Whether a touch that does not fit the map is so rough that it may be of a surface that does.
fn may_be_mapped(touch: &Observation, map: &Map, context: &Context) -> bool {
    let felt = touch.toward.mean;
    let greatest_error = DIRECTION_DEVIATIONS * touch.toward.worst_spread();
    let mut near = map
        .surfaces()
        .within(touch.centre, MISTAKEN_REACH * context.limits.radius);
    let explains = |surface: &Surface| {
        let offset = surface.nearest(touch.centre, 0.0) - touch.centre;
        let toward = unit(offset).unwrap_or(felt);
        let gap = offset.norm() - touch.hull.support(toward);
        toward.angle(&felt) < greatest_error && gap < leeway(context.state, toward)
    };
    !is_mapped(felt, map, context) && near.any(explains)
}

impl Differences {
    pub fn note_touches(&mut self, checklist: &mut Checklist, context: &Context) {
        for toward in context.state.obstructions() {
            if is_mapped(toward, &checklist.map, context) {
                checklist.note_touch(context.state.contact_point(toward), -toward);
                self.worst_deviation = self.worst_deviation.max(context.localizer.deviation());
            }
        }
    }

    /// The robot has come to the end of its tap at `spot`.
    pub fn judge_tap(&mut self, spot: Checkpoint, map: &Map, context: &Context) {
        let Context { state, limits, .. } = *context;
        let height = (state.contact_point(-spot.normal) - spot.point).dot(&spot.normal);
        let leeway = leeway(state, spot.normal);
        let stranger = state
            .obstructions()
            .find(|&toward| !is_mapped(toward, map, context));
        let is_mistaken = state
            .touches
            .iter()
            .any(|touch| may_be_mapped(touch, map, context));
        if let Some(toward) = stranger.filter(|_| height > leeway && !is_mistaken) {
            self.misfits
                .push((DifferenceKind::NewObstacle, state.contact_point(toward)));
        }
        // Near an edge, the robot may only have missed.
        let greatest_miss = MISS_DEVIATIONS * context.localizer.deviation();
        let is_well_inside = spot.inset > limits.radius.max(greatest_miss);
        if height < -leeway && is_well_inside {
            self.misfits.push((DifferenceKind::MissingWall, spot.point));
        }
    }

    pub fn note_shut_door(&mut self, name: &str, point: Point) {
        self.shut_doors.push((name.to_owned(), point));
    }

    pub fn report(&self, checklist: &Checklist) -> InspectionReport {
        let fits_badly = self.misfits.len() as f64 > MOST_MISFITS * checklist.target_count() as f64;
        InspectionReport {
            region: checklist.map.region_name(checklist.region).to_owned(),
            spacing: checklist.spacing,
            coverage: checklist.coverage(),
            pose_too_unsure: fits_badly || self.worst_deviation > UNSURE * checklist.spacing,
            pose_deviation: self.worst_deviation,
            differences: self.differences(checklist.spacing),
            touched: checklist.touched().map(rounded).collect(),
            unreached: checklist.unreached().map(rounded).collect(),
            samples: checklist.sample_points().map(Into::into).collect(),
        }
    }

    /// One for each thing, at the mean of its taps.
    fn differences(&self, spacing: f64) -> Vec<Difference> {
        let is_door = |point: Point| {
            self.shut_doors
                .iter()
                .any(|(_, door)| (door - point).norm() < DOOR_REACH)
        };
        let mut things: Vec<(DifferenceKind, Vec<Point>)> = Vec::new();
        for &(kind, point) in &self.misfits {
            if kind == DifferenceKind::NewObstacle && is_door(point) {
                continue;
            }
            let is_near = |other: &Point| (other - point).norm() < SAME_THING.max(2.0 * spacing);
            let joined = things.extract_if(.., |(other, points)| {
                *other == kind && points.iter().any(is_near)
            });
            let points = joined
                .flat_map(|(_, points)| points)
                .chain([point])
                .collect();
            things.push((kind, points));
        }
        let things = things.into_iter().map(|(kind, points)| {
            let sum: Vector = points.iter().map(|point| point.coords).sum();
            Difference {
                kind,
                position: rounded((sum / points.len() as f64).into()),
                name: None,
            }
        });
        let doors = self.shut_doors.iter().map(|(name, point)| Difference {
            kind: DifferenceKind::ShutDoor,
            position: rounded(*point),
            name: Some(name.clone()),
        });
        things.chain(doors).collect()
    }
}

fn rounded(point: Point) -> [f64; 3] {
    to_millimetres(point).into()
}
