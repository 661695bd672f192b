//! The part of a mission's report that a picture shows.

use serde::{Deserialize, Serialize};

#[derive(Debug, Deserialize)]
pub struct Report {
    steps: Vec<ReportedStep>,
}

#[derive(Debug, Deserialize)]
struct ReportedStep {
    inspection: Option<Inspection>,
}

#[derive(Debug, Deserialize, Serialize)]
pub struct Inspection {
    region: String,
    coverage: f64,
    pose_too_unsure: bool,
    touched: Vec<[f64; 3]>,
    unreached: Vec<[f64; 3]>,
    differences: Vec<Difference>,
}

#[derive(Debug, Deserialize, Serialize)]
struct Difference {
    kind: String,
    position: [f64; 3],
    name: Option<String>,
}

impl Report {
    /// Only the newest round of each step still has its points.
    pub fn inspections(&self) -> impl Iterator<Item = &Inspection> {
        let all = self
            .steps
            .iter()
            .filter_map(|step| step.inspection.as_ref());
        all.filter(|inspection| !inspection.touched.is_empty() || !inspection.unreached.is_empty())
    }
}
