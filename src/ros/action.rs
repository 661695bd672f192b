//! `~/navigate`, as the action protocol's three services and two topics.
//!
//! r2r's own action server spins the CPU after its first goal, never frees goals, and uses freed
//! memory when asked for an unknown one.

use super::{
    clock::Clock,
    executor::Callback,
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
    unique_identifier_msgs::msg::UUID,
};
use std::time::{Duration, Instant};

/// The most clients that may wait for a result.
const MOST_WAITING: usize = 256;
/// A client drops a status that overtakes its goal's acceptance, so the list is sent again this often, for this long.
const REPEAT_PERIOD: Duration = Duration::from_millis(100);
const REPEAT_TIME: Duration = Duration::from_secs(1);

pub struct NavigateAction {
    feedback: Publisher<Navigate::FeedbackMessage>,
    status: Publisher<GoalStatusArray>,
    goals: GoalTable,
    waiting: Vec<Call<GetResult::Service>>,
    on_accepted: Callback<UUID>,
    last_announced: Option<Instant>,
    last_published: Instant,
}

impl NavigateAction {
    /// `on_accepted` is told when a goal's acceptance has been sent, and must call `announce`.
    pub fn new(ros: &mut r2r::Node, on_accepted: Callback<UUID>) -> Fallible<NavigateAction> {
        Ok(NavigateAction {
            feedback: ros.create_publisher("~/navigate/_action/feedback", QosProfile::default())?,
            status: ros.create_publisher("~/navigate/_action/status", latched())?,
            goals: GoalTable::default(),
            waiting: Vec::new(),
            on_accepted,
            last_announced: None,
            last_published: Instant::now(),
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
        let uuid = goal_id.clone();
        let on_accepted = self.on_accepted.clone();
        call.reply_then(SendGoal::Response { accepted, stamp }, move || {
            on_accepted(uuid.clone())
        });
    }

    /// Starts to publish a goal's status and feedback.
    pub fn announce(&mut self, uuid: &UUID) {
        self.goals.announce(uuid);
        self.last_announced = Some(Instant::now());
        self.publish_statuses();
    }

    pub fn repeat_statuses(&mut self) {
        let is_recent = self
            .last_announced
            .is_some_and(|time| time.elapsed() < REPEAT_TIME);
        if is_recent && self.last_published.elapsed() >= REPEAT_PERIOD {
            self.publish_statuses();
        }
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
        let response = self.goals.begin_canceling(&request.goal_info);
        if !response.goals_canceling.is_empty() {
            self.publish_statuses();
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
        let running = self.goals.running().filter(|goal| goal.is_announced);
        let Some((goal, progress)) = running.zip(navigator.feedback()) else {
            return;
        };
        let feedback = Navigate::Feedback {
            distance_left: progress.left.distance,
            time_left: progress.left.time,
            region: progress.region,
            replans: progress.replans,
        };
        sent(self.feedback.publish(&Navigate::FeedbackMessage {
            goal_id: goal.info.goal_id.clone(),
            feedback,
        }));
    }

    fn publish_statuses(&mut self) {
        self.last_published = Instant::now();
        sent(self.status.publish(&self.goals.statuses()));
    }
}
