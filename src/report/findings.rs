//! Numbers the findings of a survey, and compares them with those of an earlier one.

use super::survey::{Survey, SurveyedRegion};
use crate::{
    base::geometry::{Point, Vector},
    map::RegionId,
    mission::{Difference, DifferenceKind},
};

/// Two findings are of one thing within this distance, m, plus their half sizes and this many of their standard deviations.
const SAME_THING: f64 = 0.5;
const DEVIATIONS: f64 = 2.0;

#[derive(Debug)]
pub struct Finding<'a> {
    /// Counted from 1.
    pub number: usize,
    pub region: RegionId,
    pub region_name: &'a str,
    pub difference: &'a Difference,
    /// None with no earlier survey.
    pub change: Option<Change>,
}

#[derive(Clone, Copy, Debug, PartialEq, strum::Display)]
#[strum(serialize_all = "lowercase")]
pub enum Change {
    New,
    Unchanged,
    Gone,
    #[strum(to_string = "not checked")]
    NotChecked,
}

impl Finding<'_> {
    pub fn position(&self) -> Point {
        self.difference.position.into()
    }

    /// Whether this survey found it, and not only the earlier one.
    pub fn is_present(&self) -> bool {
        !matches!(self.change, Some(Change::Gone | Change::NotChecked))
    }

    pub fn kind(&self) -> &'static str {
        match self.difference.kind {
            DifferenceKind::NewObstacle => "Obstacle",
            DifferenceKind::MissingWall => "Missing wall",
            DifferenceKind::ShutDoor => "Shut opening",
        }
    }
}

/// Those of `survey`, and then those that only `earlier` has.
pub fn findings<'a>(survey: &'a Survey, earlier: Option<&'a Survey>) -> Vec<Finding<'a>> {
    let mut present = listed(survey);
    let mut past = earlier.map(listed).unwrap_or_default();
    let is_among = |finding: &Finding, others: &[Finding]| {
        let mut others = others.iter();
        others.any(|other| is_same_thing(finding.difference, other.difference))
    };
    for finding in present.iter_mut().filter(|_| earlier.is_some()) {
        finding.change = Some(if is_among(finding, &past) {
            Change::Unchanged
        } else {
            Change::New
        });
    }
    past.retain(|finding| !is_among(finding, &present));
    for finding in &mut past {
        let region = survey.region(finding.region);
        finding.change = Some(
            if region.is_some_and(|region| was_checked(finding, region)) {
                Change::Gone
            } else {
                Change::NotChecked
            },
        );
    }
    present.append(&mut past);
    for (finding, number) in present.iter_mut().zip(1..) {
        finding.number = number;
    }
    present
}

/// A door that was found shut from both sides is listed once.
fn listed<'a>(survey: &'a Survey) -> Vec<Finding<'a>> {
    let mut all: Vec<Finding> = Vec::new();
    for region in &survey.regions {
        for difference in &region.inspection.differences {
            let is_same_door = |other: &Finding| {
                difference.name.is_some() && other.difference.name == difference.name
            };
            if !all.iter().any(is_same_door) {
                all.push(Finding {
                    number: 0,
                    region: region.id,
                    region_name: &region.inspection.region,
                    difference,
                    change: None,
                });
            }
        }
    }
    all
}

fn is_same_thing(a: &Difference, b: &Difference) -> bool {
    if a.kind != b.kind || a.name.is_some() {
        return a.kind == b.kind && a.name == b.name;
    }
    let reach = |difference: &Difference| {
        let size = Vector::from(difference.size.unwrap_or_default());
        size.max() / 2.0 + DEVIATIONS * difference.uncertainty.unwrap_or_default()
    };
    (Point::from(a.position) - Point::from(b.position)).norm() < SAME_THING + reach(a) + reach(b)
}

/// Whether the inspection of `region` would have found it again.
fn was_checked(finding: &Finding, region: &SurveyedRegion) -> bool {
    let wall = region.walls_nearest_first(finding.position()).next();
    // Doors are tried last.
    let was_tried = finding.difference.kind != DifferenceKind::ShutDoor || region.is_finished;
    was_tried
        && !region.inspection.pose_too_unsure
        && wall.is_some_and(|wall| region.is_covered(wall.point))
}
