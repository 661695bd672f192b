//! The action `~/run_mission`.

use super::action::ActionKind;
use crate::{
    base::failure::Failure,
    behavior::GoalId,
    mission::{Mission, MissionReport, StepReport},
    navigator::Navigator,
    ros::convert,
};
use r2r::hover_nav::{action::RunMission, msg::StepOutcome};

impl ActionKind for RunMission::Action {
    const NAME: &str = "~/run_mission";
    /// A report may be large.
    const RESULTS_KEPT: usize = 32;

    fn start(goal: &RunMission::Goal, navigator: &mut Navigator) -> Result<GoalId, Failure> {
        navigator.start_mission(Mission::from_order(&goal.mission)?)
    }

    fn refusal(failure: &Failure) -> RunMission::Result {
        let (error_code, error_msg) = convert::refusal(failure);
        RunMission::Result {
            error_code,
            error_msg,
            ..Default::default()
        }
    }

    fn feedback(navigator: &Navigator) -> Option<RunMission::Feedback> {
        let progress = navigator.supervisor().mission_feedback()?;
        Some(RunMission::Feedback {
            state: progress.state.to_owned(),
            round: progress.round,
            step: progress.step as u32,
            kind: progress.kind.to_owned(),
            place: progress.place,
            share_done: progress.share_done,
            distance_left: progress.distance_left,
            failed_steps: progress.failed_steps,
        })
    }
}

pub fn result(report: &MissionReport) -> RunMission::Result {
    let verdict = report.failure.as_ref().map(RunMission::Action::refusal);
    RunMission::Result {
        steps: report.steps.iter().map(step_outcome).collect(),
        report: serde_json::to_string(report).unwrap_or_default(),
        ..verdict.unwrap_or_default()
    }
}

pub fn step_outcome(step: &StepReport) -> StepOutcome {
    let (error_code, error_msg) = step
        .failure
        .as_ref()
        .map(convert::refusal)
        .unwrap_or_default();
    StepOutcome {
        round: step.round,
        step: step.step as u32,
        kind: step.kind.to_owned(),
        error_code,
        error_msg,
        seconds: step.seconds,
    }
}
