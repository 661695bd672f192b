//! Missions as data: the file, its checks and its report. `behavior/mission/` flies them.

mod check;
mod model;
mod read;
mod report;
mod saved_report;

pub use check::Situation;
pub use model::Mission;
pub(crate) use model::{Rounds, Step, Task};
pub use report::{
    Arrival, Difference, DifferenceKind, InspectionReport, MissionReport, StepReport, Uncovered,
    UncoveredReason,
};
pub use saved_report::SavedReport;
