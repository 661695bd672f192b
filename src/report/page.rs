//! Gathers what `page.html` shows.

use super::{
    drawing::Drawing,
    findings::Finding,
    plan::plans,
    survey::{Survey, SurveyedRegion},
    unfolding::Unfolding,
    wall_sheets::wall_sheets,
};
use crate::{
    map::Map,
    mission::{InspectionReport, UncoveredReason},
};
use askama::Template;

/// A smaller area would be shown as none, m².
const LEAST_LISTED: f64 = 0.05;

/// What the page opens with.
#[derive(Debug)]
pub struct Heading {
    pub site: String,
    pub date: String,
    pub vehicle: String,
    /// The name of the report that this one is compared with.
    pub earlier: Option<String>,
}

#[derive(Template)]
#[template(path = "page.html")]
struct Page<'a> {
    heading: &'a Heading,
    /// Why the job is not whole, in sentences.
    shortfalls: Vec<String>,
    /// The names of the regions whose figures cannot be trusted.
    untrusted: Vec<&'a str>,
    area: f64,
    covered_area: f64,
    sections: Vec<Section<'a>>,
    findings: &'a [Finding<'a>],
    present_count: usize,
    plans: Vec<Drawing>,
}

struct Section<'a> {
    inspection: &'a InspectionReport,
    /// Each reason in words, with its area in m².
    uncovered: Vec<(&'static str, f64)>,
    finding_count: usize,
    sheets: Vec<Drawing>,
    explanation: &'static str,
}

pub fn page(
    heading: &Heading,
    map: &Map,
    survey: &Survey,
    findings: &[Finding],
) -> askama::Result<String> {
    let inspections = survey.regions.iter().map(|region| &region.inspection);
    let unsure = inspections.clone().filter(|found| found.pose_too_unsure);
    let sections = survey.regions.iter();
    let page = Page {
        heading,
        shortfalls: shortfalls(survey),
        untrusted: unsure.map(|found| found.region.as_str()).collect(),
        area: inspections.clone().map(|found| found.area).sum(),
        covered_area: inspections.map(|found| found.area * found.coverage).sum(),
        sections: sections.map(|region| section(region, findings)).collect(),
        findings,
        present_count: findings.iter().filter(|found| found.is_present()).count(),
        plans: plans(map, survey, findings),
    };
    page.render()
}

fn section<'a>(region: &'a SurveyedRegion, findings: &[Finding]) -> Section<'a> {
    let inspection = &region.inspection;
    let parts = inspection.uncovered.iter();
    let mut uncovered: Vec<_> = parts
        .map(|part| (in_words(part.reason), part.area))
        .collect();
    if uncovered.is_empty() {
        uncovered.push((
            "no reason recorded",
            inspection.area * (1.0 - inspection.coverage),
        ));
    }
    uncovered.retain(|&(_, area)| area >= LEAST_LISTED);
    let unfolding = Unfolding::of(&region.walls);
    let is_here = |finding: &&Finding| finding.region == region.id && finding.is_present();
    Section {
        inspection,
        uncovered,
        finding_count: findings.iter().filter(is_here).count(),
        sheets: wall_sheets(region, &unfolding, findings),
        explanation: unfolding.explanation(),
    }
}

fn in_words(reason: UncoveredReason) -> &'static str {
    match reason {
        UncoveredReason::FencedOff => "fenced off",
        UncoveredReason::TooNarrow => "too narrow for the vehicle",
        UncoveredReason::ShutDoor => "behind a shut opening",
        UncoveredReason::OutOfCharge => "out of charge",
        UncoveredReason::PoseTooUnsure => "position too unsure",
        UncoveredReason::Obstructed => "something in the way",
        UncoveredReason::CutShort => "mission stopped",
    }
}

fn shortfalls(survey: &Survey) -> Vec<String> {
    let report = survey.report;
    let mut sentences = Vec::new();
    for inspection in survey.regions.iter().map(|region| &region.inspection) {
        if !inspection.is_whole() && !inspection.pose_too_unsure {
            let percent = (100.0 * inspection.coverage).floor();
            sentences.push(format!("{percent}% of {} was covered.", inspection.region));
        }
    }
    for step in &report.steps {
        let Some(message) = &step.message else {
            continue;
        };
        let region = step.inspection.as_ref().map(|found| found.region.as_str());
        let task = [step.kind.as_str(), region.unwrap_or_default()].join(" ");
        let sentence = format!("Step {} ({}) failed: {message}.", step.step, task.trim());
        if !sentences.contains(&sentence) {
            sentences.push(sentence);
        }
    }
    if !report.reached {
        let cause = report.message.as_deref().unwrap_or("no cause was recorded");
        sentences.push(format!("The mission did not run to its end: {cause}."));
    }
    sentences
}
