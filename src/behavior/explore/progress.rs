//! How exploring is getting on.

use super::frontiers::{SWEEP_STEP, Stage};
use crate::mapping::TouchMap;

/// The width of opening that is ruled out is rounded up to this many parts of a metre.
const WIDTH_PARTS: f64 = 100.0;
/// A touch leans enough to be noticed once the robot's centre is this many radii beyond an edge.
const TELLING_OVERHANG: f64 = 0.32;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct ExplorationProgress {
    /// What the robot is doing, by its name in `docs/exploring.md`. Empty before it starts.
    pub stage: &'static str,
    /// The share of the places found so far that have nothing left to try. It falls when a new room is found.
    pub share_done: f64,
    /// Once it is complete: no opening this many metres wide and high was missed. None if that cannot be said.
    pub ruled_out_width: Option<f64>,
}

impl ExplorationProgress {
    pub const COMPLETE: &str = "complete";

    /// As a sentence for the log.
    pub(super) fn describe(self, map: &TouchMap) -> String {
        let visited = format!("{} m3 were visited", map.volume());
        let percent = 100.0 * self.share_done;
        match (self.stage, self.ruled_out_width) {
            _ if map.is_full() => format!("the learned map is as large as it may be; {visited}"),
            (_, Some(width)) => format!(
                "nothing is left to explore; {visited}, and no opening {width} m wide and high was missed"
            ),
            (ExplorationProgress::COMPLETE, None) => format!(
                "nothing is left that can be reached; {visited}, and openings may have been missed"
            ),
            (stage, None) => {
                format!("exploring ({stage}): {percent:.0}% of what is known is done; {visited}")
            }
        }
    }

    pub(super) fn stage_name(stage: Stage) -> &'static str {
        match stage {
            Stage::Edge | Stage::Cover | Stage::Revisit => "covering",
            Stage::Doorways => "doors",
            Stage::Link => "shortcuts",
            Stage::Bulkheads | Stage::Sweep => "sweeping",
        }
    }
}

/// Every point of a swept surface is near a touch, and a touch beyond an edge leans.
pub fn ruled_out_width(lane_spacing: f64, robot_radius: f64) -> f64 {
    (2.0 * (SWEEP_STEP * lane_spacing + TELLING_OVERHANG * robot_radius) * WIDTH_PARTS).ceil()
        / WIDTH_PARTS
}

/// The lanes along a surface that rule out an opening of this `width`.
pub fn sweep_spacing(width: f64, robot_radius: f64) -> f64 {
    let spacing = (width / 2.0 - TELLING_OVERHANG * robot_radius) / SWEEP_STEP;
    // The width that is reported is rounded up.
    (spacing - 1.0 / WIDTH_PARTS).max(robot_radius)
}
