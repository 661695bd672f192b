//! The action `~/navigate`.

use super::action::ActionKind;
use crate::{
    base::failure::Failure,
    behavior::GoalId,
    navigator::Navigator,
    ros::{convert, services::requests::action_goal},
};
use r2r::hover_nav::action::Navigate;

impl ActionKind for Navigate::Action {
    const NAME: &str = "~/navigate";
    const RESULTS_KEPT: usize = 1024;

    fn start(goal: &Navigate::Goal, navigator: &mut Navigator) -> Result<GoalId, Failure> {
        navigator.start_goal(action_goal(goal, navigator)?)
    }

    fn refusal(failure: &Failure) -> Navigate::Result {
        result(Some(failure), 0)
    }

    fn feedback(navigator: &Navigator) -> Option<Navigate::Feedback> {
        let progress = navigator.supervisor().feedback()?;
        Some(Navigate::Feedback {
            distance_left: progress.left.distance,
            time_left: progress.left.time,
            region: progress.region,
            replans: progress.replans,
        })
    }
}

pub fn result(failure: Option<&Failure>, replans: u32) -> Navigate::Result {
    let (error_code, error_msg) = failure.map(convert::refusal).unwrap_or_default();
    Navigate::Result {
        error_code,
        error_msg,
        replans,
    }
}
