//! What became of a mission. `docs/missions.md` describes it as JSON.

use crate::base::failure::Failure;
use serde::{Deserialize, Serialize};
use std::{collections::VecDeque, fmt};

/// A mission that repeats for ever keeps the reports of its last so many steps.
const MOST_STEPS: usize = 1000;

/// What became of a mission.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
#[non_exhaustive]
pub struct MissionReport {
    /// Whether it ran to its end. Steps that may be skipped may have failed.
    pub reached: bool,
    /// Why it did not.
    #[serde(flatten)]
    pub failure: Option<Failure>,
    /// Whether nothing was left out: no step failed, and each inspection [is whole](InspectionReport::is_whole).
    pub whole: bool,
    /// The shape and the size of the vehicle's body, in words.
    pub vehicle: String,
    /// How many rounds it completed.
    pub rounds: u64,
    /// How many steps failed.
    pub failed_steps: u64,
    /// The charge at each return to its home, from 0 to 1.
    pub recharges: Vec<f64>,
    /// The last 1,000 steps that were begun, oldest first.
    pub steps: VecDeque<StepReport>,
}

impl MissionReport {
    pub(crate) fn is_whole(&self) -> bool {
        let mut inspections = self
            .steps
            .iter()
            .filter_map(|step| step.inspection.as_ref());
        self.reached && self.failed_steps == 0 && inspections.all(InspectionReport::is_whole)
    }

    pub(crate) fn add(&mut self, step: StepReport) {
        self.failed_steps += u64::from(!step.reached);
        if self.steps.len() == MOST_STEPS {
            self.steps.pop_front();
        }
        // Only the newest round's points are kept, since they are many.
        let earlier = self
            .steps
            .iter_mut()
            .filter(|other| other.step == step.step && other.round != step.round);
        for inspection in earlier.filter_map(|other| other.inspection.as_mut()) {
            inspection.touched = Vec::new();
            inspection.unreached = Vec::new();
        }
        self.steps.push_back(step);
    }
}

/// What became of one step of a mission.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
#[non_exhaustive]
pub struct StepReport {
    /// Counted from 1.
    pub round: u64,
    /// Its place in the file, counted from 1.
    pub step: usize,
    /// `go`, `visit`, `inspect`, `explore` or `wait`.
    pub kind: &'static str,
    /// Whether all of it was done.
    pub reached: bool,
    /// The first thing that went wrong.
    #[serde(flatten)]
    pub failure: Option<Failure>,
    /// When it began, on the navigator's clock.
    pub began: f64,
    /// How long it took.
    pub seconds: f64,
    /// Its places, in the order in which they were tried.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub places: Vec<Arrival>,
    /// What an inspection found, even if it was cut short.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub inspection: Option<InspectionReport>,
}

impl fmt::Display for StepReport {
    /// As a sentence for the log.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(
            f,
            "round {}, step {} ({}) ",
            self.round, self.step, self.kind
        )?;
        match (&self.failure, &self.inspection) {
            (Some(failure), _) => write!(f, "failed: {failure}"),
            (None, None) => f.write_str("is done"),
            (None, Some(inspection)) => write!(
                f,
                "is done: {:.0}% of {} is within {} m of a touch, with {} difference(s) from the map{}",
                100.0 * inspection.coverage,
                inspection.region,
                inspection.spacing,
                inspection.differences.len(),
                if inspection.pose_too_unsure {
                    ", but the pose was too unsure"
                } else {
                    ""
                }
            ),
        }
    }
}

/// What became of the flight to one place.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Arrival {
    /// Its name or its position, as text.
    pub place: String,
    /// Whether the robot got there.
    pub reached: bool,
    /// Why it did not.
    #[serde(flatten)]
    pub failure: Option<Failure>,
    /// When the flight ended, on the navigator's clock.
    pub time: f64,
    /// Where on the map it was flying to, if a route was found.
    pub position: Option<[f64; 3]>,
}

/// What an inspection touched and found. Positions are on the map.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct InspectionReport {
    /// The region's name.
    pub region: String,
    /// In metres.
    pub spacing: f64,
    /// Of all the region's walls, its floor and its roof, in m².
    #[serde(default)]
    pub area: f64,
    /// The share of that which is within `spacing` of a touch.
    pub coverage: f64,
    /// The rest, by the reason why.
    #[serde(default)]
    pub uncovered: Vec<Uncovered>,
    /// The pose was too unsure for `coverage` and the positions to be trusted.
    pub pose_too_unsure: bool,
    /// The greatest standard deviation of the robot's position at a touch, in metres.
    pub pose_deviation: f64,
    /// How the region differs from the map.
    pub differences: Vec<Difference>,
    /// The points that were touched.
    pub touched: Vec<[f64; 3]>,
    /// The points that could not be reached, or were not tried.
    pub unreached: Vec<[f64; 3]>,
}

impl InspectionReport {
    /// Whether it can be trusted, and covers 95% of what the robot is small enough to reach.
    pub fn is_whole(&self) -> bool {
        const WHOLE_SHARE: f64 = 0.95;
        let narrow = self
            .uncovered
            .iter()
            .filter(|part| part.reason == UncoveredReason::TooNarrow);
        let narrow_share: f64 = narrow.map(|part| part.area / self.area).sum();
        !self.pose_too_unsure && self.coverage >= WHOLE_SHARE * (1.0 - narrow_share)
    }
}

/// Wall that is not within the spacing of a touch.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Uncovered {
    /// Why not.
    pub reason: UncoveredReason,
    /// In m².
    pub area: f64,
}

/// Why a piece of wall was not covered.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum UncoveredReason {
    /// `keep_in` or `keep_out` keeps the robot from it.
    FencedOff,
    /// The robot is too large to get there.
    TooNarrow,
    /// The only way there is shut.
    ShutDoor,
    /// The battery did not last.
    OutOfCharge,
    /// The robot did not know its place well enough to go on.
    PoseTooUnsure,
    /// Something was in the way.
    Obstructed,
    /// The mission was stopped.
    CutShort,
}

/// Something that is not as the map has it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Difference {
    /// What is wrong.
    pub kind: DifferenceKind,
    /// Where.
    pub position: [f64; 3],
    /// How far what was felt of it reaches along x, y and z, in metres.
    pub size: Option<[f64; 3]>,
    /// The standard deviation of its position, in metres.
    pub uncertainty: Option<f64>,
    /// How many touches show it.
    pub touches: Option<usize>,
    /// A door's name.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub name: Option<String>,
}

/// The ways in which a region can differ from its map.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum DifferenceKind {
    /// Something stands in front of a surface.
    NewObstacle,
    /// A surface is not there.
    MissingWall,
    /// A pipe cannot be flown through.
    ShutDoor,
}
