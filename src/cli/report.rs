//! `hover-nav report`.

use super::{
    outcome::Outcome,
    output::{print, refuse_overwriting, refuse_replacing},
};
use crate::{
    base::{failure::ErrorCode, file, file_error::FileError},
    map::Map,
    mission::SavedReport,
    report::{Heading, Survey, findings, page, spreadsheet},
};
use chrono::{DateTime, Local};
use std::path::{Path, PathBuf};

#[derive(clap::Args)]
pub struct Args {
    /// The map that the mission was flown on
    map: PathBuf,
    /// The mission's report
    #[arg(value_name = "REPORT.json")]
    report: PathBuf,
    /// The page to write
    #[arg(short, long, value_name = "FILE.html")]
    output: PathBuf,
    /// Say of each finding whether it is new, unchanged or gone since this report
    #[arg(long, value_name = "EARLIER.json")]
    against: Option<PathBuf>,
    /// Also write the findings for a spreadsheet
    #[arg(long, value_name = "FINDINGS.csv")]
    csv: Option<PathBuf>,
    /// The site's name [default: the name of the map's file]
    #[arg(long)]
    site: Option<String>,
    /// The date of the survey [default: the day on which the report was saved]
    #[arg(long)]
    date: Option<String>,
    /// The vehicle's name [default: its shape and size]
    #[arg(long)]
    vehicle: Option<String>,
}

pub fn run(args: &Args) -> Outcome {
    let outputs = [Some(&args.output), args.csv.as_ref()];
    let inputs = [Some(&args.map), Some(&args.report), args.against.as_ref()];
    refuse_overwriting(&outputs, &inputs)?;
    refuse_replacing(&outputs, None)?;
    let map = Map::load(&args.map)?;
    map.check_positions("be drawn")?;
    let report = SavedReport::load(&args.report)?;
    let earlier_report = args.against.as_deref().map(SavedReport::load).transpose()?;

    let survey_of = |(report, path): (_, &PathBuf)| {
        let map_name = args.map.display();
        Survey::new(&map, report).map_err(|cause| {
            FileError::whole(
                path,
                format!("this is of another map than {map_name}: {cause}"),
            )
        })
    };
    let survey = survey_of((&report, &args.report))?;
    if survey.regions.is_empty() {
        return Err(FileError::whole(&args.report, "this mission inspected nothing").into());
    }
    let earlier = earlier_report.as_ref().zip(args.against.as_ref());
    let earlier = earlier.map(survey_of).transpose()?;
    let findings = findings(&survey, earlier.as_ref());

    let not_made = |cause: String| ErrorCode::FileError.because(cause);
    let html = page(&heading(args, &report), &map, &survey, &findings)
        .map_err(|error| not_made(error.to_string()))?;
    file::replace(&args.output, html.as_bytes())?;
    if let Some(path) = &args.csv {
        let bytes = spreadsheet(&findings).map_err(|error| not_made(error.to_string()))?;
        file::replace(path, &bytes)?;
    }
    Ok(print(args.output.display())?)
}

fn heading(args: &Args, report: &SavedReport) -> Heading {
    let stem = |path: &Path| path.file_stem().unwrap_or_default().display().to_string();
    let saved = args.report.metadata().and_then(|file| file.modified());
    let saved = saved.map(|time| DateTime::<Local>::from(time).date_naive());
    let saved = saved
        .ok()
        .map(|day| format!("{day} (when the results were saved)"));
    let vehicle = args.vehicle.clone().or(report.vehicle.clone());
    let unknown = || "Not recorded".to_owned();
    Heading {
        site: args.site.clone().unwrap_or_else(|| stem(&args.map)),
        date: args.date.clone().or(saved).unwrap_or_else(unknown),
        vehicle: vehicle.unwrap_or_else(unknown),
        earlier: args.against.as_deref().map(stem),
    }
}
