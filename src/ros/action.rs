//! `~/navigate`, as the action protocol's three services and two topics.
//!
//! r2r's own action server spins the CPU after its first goal, never frees goals, and uses freed
//! memory when asked for an unknown one.

use super::{
    clock::Clock,
    goal_table::{GoalTable, goal_result},
    process::{Fallible, latched, sent},
    replies::Call,
    requests::action_goal,
};
use crate::{
    base::failure::{ErrorCode, Failure},
    behavior::GoalId,
    navigator::Navigator,
};
use r2r::{
    Publisher, QosProfile,
    action_msgs::{
        msg::{GoalInfo, GoalStatus, GoalStatusArray},
        srv::CancelGoal,
    },
    hover_nav::action::{
        Navigate,
        Navigate::{GetResult, SendGoal},
    },
};

/// The most clients that may wait for a result.
const MOST_WAITING: usize = 256;

pub struct NavigateAction {
    feedback: Publisher<Navigate::FeedbackMessage>,
    status: Publisher<GoalStatusArray>,
    goals: GoalTable,
    waiting: Vec<Call<GetResult::Service>>,
}

impl NavigateAction {
    pub fn new(ros: &mut r2r::Node) -> Fallible<NavigateAction> {
        Ok(NavigateAction {
            feedback: ros.create_publisher("~/navigate/_action/feedback", QosProfile::default())?,
            status: ros.create_publisher("~/navigate/_action/status", latched())?,
            goals: GoalTable::default(),
            waiting: Vec::new(),
        })
    }

    /// A bad goal is accepted and then aborted, since a rejection could carry no code or message.
    pub fn send_goal(
        &mut self,
        call: Call<SendGoal::Service>,
        navigator: &mut Navigator,
        clock: &Clock,
    ) {
        let SendGoal::Request { goal_id, goal } = call.request();
        let stamp = clock.header("").stamp;
        let accepted = self.goals.find(goal_id).is_none();
        if accepted {
            let info = GoalInfo {
                goal_id: goal_id.clone(),
                stamp: stamp.clone(),
            };
            let goal = action_goal(goal, navigator);
            self.goals
                .add(info, goal.and_then(|goal| navigator.start_goal(goal)));
        }
        call.reply(SendGoal::Response { accepted, stamp });
        self.publish_statuses();
    }

    pub fn get_result(&mut self, call: Call<GetResult::Service>) {
        let cause = match self
            .goals
            .find(&call.request().goal_id)
            .map(|entry| &entry.result)
        {
            Some(Some(result)) => return call.reply(result.clone()),
            Some(None) if self.waiting.len() < MOST_WAITING => return self.waiting.push(call),
            Some(None) => "too many clients are waiting for that goal",
            None => "no goal of that id is known",
        };
        let refusal = goal_result(&Err(ErrorCode::InvalidRequest.because(cause)), 0);
        call.reply(GetResult::Response {
            status: GoalStatus::STATUS_UNKNOWN as i8,
            ..refusal
        });
    }

    pub fn cancel_goal(
        &mut self,
        request: &CancelGoal::Request,
        navigator: &mut Navigator,
    ) -> CancelGoal::Response {
        let response = self.goals.to_cancel(&request.goal_info);
        if !response.goals_canceling.is_empty() {
            navigator.cancel_goal();
        }
        response
    }

    pub fn end(&mut self, id: GoalId, outcome: &Result<(), Failure>, replans: u32) {
        let result = goal_result(outcome, replans);
        let Some(uuid) = self.goals.end(id, result.clone()) else {
            return;
        };
        for call in self
            .waiting
            .extract_if(.., |call| call.request().goal_id == uuid)
        {
            call.reply(result.clone());
        }
        self.publish_statuses();
    }

    pub fn publish_feedback(&self, navigator: &Navigator) {
        let (Some(goal), Some(progress)) = (self.goals.running(), navigator.feedback()) else {
            return;
        };
        let feedback = Navigate::Feedback {
            distance_left: progress.left.distance,
            time_left: progress.left.time,
            region: progress.region,
            replans: progress.replans,
        };
        sent(self.feedback.publish(&Navigate::FeedbackMessage {
            goal_id: goal.goal_id.clone(),
            feedback,
        }));
    }

    fn publish_statuses(&self) {
        sent(self.status.publish(&self.goals.statuses()));
    }
}
