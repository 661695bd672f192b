//! An action's server, as the protocol's three services and two topics.
//!
//! r2r's own action server spins the CPU after its first goal, never frees goals, and uses freed
//! memory when asked for an unknown one.

use super::goal_table::{GoalTable, final_status};
use crate::{
    base::failure::{Failure, invalid},
    behavior::GoalId,
    navigator::Navigator,
    ros::{
        convert,
        executor::Callback,
        process::{Fallible, latched, sent},
        replies::Call,
    },
    runtime::Clock,
};
use r2r::{
    Publisher, QosProfile, WrappedActionTypeSupport, WrappedServiceTypeSupport,
    action_msgs::{
        msg::{GoalInfo, GoalStatus, GoalStatusArray},
        srv::CancelGoal,
    },
    unique_identifier_msgs::msg::UUID,
};
use std::time::{Duration, Instant};

/// The most clients that may wait for a result.
const MOST_WAITING: usize = 256;
/// A client drops a status that overtakes its goal's acceptance, so the list is sent again this often, for this long.
const REPEAT_PERIOD: Duration = Duration::from_millis(100);
const REPEAT_TIME: Duration = Duration::from_secs(1);

/// What one action means to the navigator.
pub trait ActionKind:
    WrappedActionTypeSupport<
        SendGoal: WrappedServiceTypeSupport<Response: Send>,
        GetResult: WrappedServiceTypeSupport<Response: Send>,
    > + 'static
{
    const NAME: &str;
    /// How many goals' results are kept, for clients that ask late.
    const RESULTS_KEPT: usize;

    fn start(goal: &Self::Goal, navigator: &mut Navigator) -> Result<GoalId, Failure>;
    fn refusal(failure: &Failure) -> Self::Result;
    /// None if there is nothing to say yet.
    fn feedback(navigator: &Navigator) -> Option<Self::Feedback>;

    /// Of one of its services or topics.
    fn name_of(part: &str) -> String {
        format!("{}/_action/{part}", Self::NAME)
    }
}

pub struct ActionServer<A: ActionKind> {
    feedback: Publisher<A::FeedbackMessage>,
    status: Publisher<GoalStatusArray>,
    goals: GoalTable<A::Result>,
    waiting: Vec<(UUID, Call<A::GetResult>)>,
    on_accepted: Callback<UUID>,
    last_announced: Option<Instant>,
    last_published: Instant,
}

impl<A: ActionKind> ActionServer<A> {
    /// `on_accepted` is told when a goal's acceptance has been sent, and must call `announce`.
    pub fn new(ros: &mut r2r::Node, on_accepted: Callback<UUID>) -> Fallible<ActionServer<A>> {
        Ok(ActionServer {
            feedback: ros.create_publisher(&A::name_of("feedback"), QosProfile::default())?,
            status: ros.create_publisher(&A::name_of("status"), latched())?,
            goals: GoalTable::new(A::RESULTS_KEPT),
            waiting: Vec::new(),
            on_accepted,
            last_announced: None,
            last_published: Instant::now(),
        })
    }

    /// A bad goal is accepted and then aborted, since a rejection could carry no code or message.
    pub fn send_goal(&mut self, call: Call<A::SendGoal>, navigator: &mut Navigator, clock: &Clock) {
        let (uuid, goal) = A::destructure_goal_request_msg(call.request().clone());
        let stamp = convert::header(clock, "").stamp;
        let accepted = self.goals.find(&uuid).is_none();
        if accepted {
            let info = GoalInfo {
                goal_id: uuid.clone(),
                stamp: stamp.clone(),
            };
            let started = A::start(&goal, navigator);
            self.goals
                .add(info, started.map_err(|failure| A::refusal(&failure)));
        }
        let on_accepted = self.on_accepted.clone();
        call.reply_then(A::make_goal_response_msg(accepted, stamp), move || {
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

    pub fn get_result(&mut self, call: Call<A::GetResult>) {
        let uuid = A::destructure_result_request_msg(call.request().clone());
        let cause = match self.goals.find(&uuid).map(|entry| entry.result.clone()) {
            Some(Some((status, result))) => {
                return call.reply(A::make_result_response_msg(status, result));
            }
            Some(None) if self.waiting.len() < MOST_WAITING => {
                return self.waiting.push((uuid, call));
            }
            Some(None) => "too many clients are waiting for that goal",
            None => "no goal of that id is known",
        };
        let refusal = A::refusal(&invalid(cause));
        call.reply(A::make_result_response_msg(
            GoalStatus::STATUS_UNKNOWN as i8,
            refusal,
        ));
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

    pub fn end(&mut self, id: GoalId, failure: Option<&Failure>, result: A::Result) {
        let status = final_status(failure);
        let Some(uuid) = self.goals.end(id, (status, result.clone())) else {
            return;
        };
        for (_, call) in self.waiting.extract_if(.., |(awaited, _)| *awaited == uuid) {
            call.reply(A::make_result_response_msg(status, result.clone()));
        }
        self.publish_statuses();
    }

    pub fn publish_feedback(&self, navigator: &Navigator) {
        if let Some(goal) = self.goals.running().filter(|goal| goal.is_announced)
            && let Some(feedback) = A::feedback(navigator)
        {
            sent(
                self.feedback
                    .publish(&A::make_feedback_msg(goal.info.goal_id.clone(), feedback)),
            );
        }
    }

    fn publish_statuses(&mut self) {
        self.last_published = Instant::now();
        sent(self.status.publish(&self.goals.statuses()));
    }
}
