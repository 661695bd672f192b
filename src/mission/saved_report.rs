//! A mission's report, as it is read back from a file or a recording.

use super::report::InspectionReport;
use crate::{
    base::{file, file_error::FileError},
    map::Limits,
};
use serde::Deserialize;
use std::path::Path;

#[derive(Debug, Deserialize)]
pub struct SavedReport {
    #[serde(default)]
    pub reached: bool,
    /// Why the mission did not run to its end.
    pub message: Option<String>,
    pub vehicle: Option<String>,
    pub steps: Vec<SavedStep>,
}

#[derive(Debug, Deserialize)]
pub struct SavedStep {
    #[serde(default)]
    pub step: usize,
    #[serde(default)]
    pub kind: String,
    /// Why it failed.
    pub message: Option<String>,
    pub inspection: Option<InspectionReport>,
}

impl SavedReport {
    pub fn load(path: &Path) -> Result<SavedReport, FileError> {
        let text = file::read_text(path, Limits::default().bytes)?;
        let refusal =
            |error| FileError::whole(path, format!("this is not a mission's report: {error}"));
        serde_json::from_str(&text).map_err(refusal)
    }

    /// Oldest first. Only the newest round of each step still has its points.
    pub fn inspections(&self) -> impl Iterator<Item = &InspectionReport> {
        let all = self
            .steps
            .iter()
            .filter_map(|step| step.inspection.as_ref());
        all.filter(|inspection| !inspection.touched.is_empty() || !inspection.unreached.is_empty())
    }
}
