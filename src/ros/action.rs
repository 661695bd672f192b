//! `~/navigate`, as the action protocol's three services and two topics.
//!
//! r2r's own action server spins the CPU after its first goal, never frees goals, and uses freed
//! memory when asked for an unknown one.

use super::{
    Fallible, convert,
    node::Node,
    replies::Call,
    sent,
    wiring::{Wiring, latched},
};
use crate::{
    failure::{Code, Failure},
    geometry::yaw_of,
    navigator::{Goal, GoalId},
};
use r2r::{
    Publisher, QosProfile,
    action_msgs::{
        msg::{GoalInfo, GoalStatus, GoalStatusArray},
        srv::CancelGoal,
    },
    hover_nav::action::Navigate::{self, GetResult, SendGoal},
    unique_identifier_msgs::msg::UUID,
};
use std::collections::VecDeque;

/// How many goals' results are kept for clients that ask late, and how many are in the status list.
const RESULTS_KEPT: usize = 1024;
const STATUSES_LISTED: usize = 16;
/// The most clients that may wait for one result.
const MOST_WAITING: usize = 256;

const UNKNOWN: i8 = GoalStatus::STATUS_UNKNOWN as i8;
const EXECUTING: i8 = GoalStatus::STATUS_EXECUTING as i8;

struct Entry {
    info: GoalInfo,
    /// None for a goal that the navigator refused.
    id: Option<GoalId>,
    status: i8,
    result: Navigate::Result,
    waiting: Vec<Call<GetResult::Service>>,
}

pub struct Action {
    feedback: Publisher<Navigate::FeedbackMessage>,
    status: Publisher<GoalStatusArray>,
    /// Newest first.
    goals: VecDeque<Entry>,
}

impl Action {
    pub fn new(wiring: &mut Wiring) -> Fallible<Action> {
        wiring.serve("~/navigate/_action/send_goal", Node::send_goal)?;
        wiring.serve("~/navigate/_action/get_result", Node::get_result)?;
        wiring.serve("~/navigate/_action/cancel_goal", Node::cancel_goal)?;
        Ok(Action {
            feedback: wiring.publisher("~/navigate/_action/feedback", QosProfile::default())?,
            status: wiring.publisher("~/navigate/_action/status", latched())?,
            goals: VecDeque::new(),
        })
    }

    fn find(&mut self, uuid: &UUID) -> Option<&mut Entry> {
        self.goals.iter_mut().find(|entry| entry.info.goal_id == *uuid)
    }

    fn running(&self) -> Option<&Entry> {
        self.goals.iter().find(|entry| entry.status == EXECUTING)
    }

    fn publish_status(&self) {
        let listed =
            self.goals.iter().enumerate().filter(|(age, entry)| *age < STATUSES_LISTED || entry.status == EXECUTING);
        let status_list =
            listed.rev().map(|(_, entry)| GoalStatus { goal_info: entry.info.clone(), status: entry.status }).collect();
        sent(self.status.publish(&GoalStatusArray { status_list }));
    }

    /// A goal from `goal_pose` has no entry.
    pub fn end(&mut self, id: GoalId, outcome: &Result<(), Failure>, replans: u32) {
        if let Some(entry) = self.goals.iter_mut().find(|entry| entry.id == Some(id)) {
            entry.end(outcome, replans);
            self.publish_status();
        }
    }
}

impl Entry {
    fn end(&mut self, outcome: &Result<(), Failure>, replans: u32) {
        let (error_code, error_msg) = convert::verdict(outcome);
        self.result = Navigate::Result { error_code, error_msg, replans };
        self.status = match outcome {
            Ok(()) => GoalStatus::STATUS_SUCCEEDED as i8,
            Err(failure) if failure.error == Code::Canceled => GoalStatus::STATUS_CANCELED as i8,
            Err(_) => GoalStatus::STATUS_ABORTED as i8,
        };
        std::mem::take(&mut self.waiting).into_iter().for_each(|call| call.reply(self.response()));
    }

    fn response(&self) -> GetResult::Response {
        GetResult::Response { status: self.status, result: self.result.clone() }
    }
}

impl Node {
    fn get_result(&mut self, call: Call<GetResult::Service>) {
        let cause = match self.action.find(&call.request().goal_id) {
            None => "no goal of that id is known",
            Some(entry) if entry.status != EXECUTING => return call.reply(entry.response()),
            Some(entry) if entry.waiting.len() < MOST_WAITING => return entry.waiting.push(call),
            Some(_) => "too many clients are waiting for that goal",
        };
        let (error_code, error_msg) = convert::refusal(&Code::InvalidRequest.because(cause));
        call.reply(GetResult::Response {
            status: UNKNOWN,
            result: Navigate::Result { error_code, error_msg, replans: 0 },
        });
    }

    fn start_goal(&mut self, goal: &Navigate::Goal) -> Result<GoalId, Failure> {
        let closed = convert::closures(&goal.closed, &goal.closed_links);
        let frame = if goal.use_final_yaw { Some(self.frame_on_map(&goal.goal.frame_id)?) } else { None };
        let goal = Goal {
            place: self.goal_place(&goal.goal)?,
            options: convert::options(
                &self.params,
                &goal.method,
                &goal.environments,
                &goal.prefer,
                closed,
                goal.radius,
            )?,
            final_yaw: frame.map(|frame| goal.final_yaw + yaw_of(&frame)),
            tolerance: if goal.tolerance == 0.0 { self.params.goal_tolerance } else { goal.tolerance },
            timeout: Some(goal.timeout).filter(|&timeout| timeout != 0.0),
        };
        self.navigator.start_goal(self.clock.now, goal)
    }

    /// A bad goal is accepted and then aborted, since a rejection could carry no code or message.
    fn send_goal(&mut self, call: Call<SendGoal::Service>) {
        let info = GoalInfo { goal_id: call.request().goal_id.clone(), stamp: self.clock.stamp() };
        let accepted = self.action.find(&info.goal_id).is_none();
        let started = accepted.then(|| self.start_goal(&call.request().goal));
        call.reply(SendGoal::Response { accepted, stamp: info.stamp.clone() });
        let Some(started) = started else { return };
        let mut entry = Entry {
            info,
            id: started.as_ref().ok().copied(),
            status: EXECUTING,
            result: Default::default(),
            waiting: Vec::new(),
        };
        if let Err(failure) = started {
            entry.end(&Err(failure), 0);
        }
        let goals = &mut self.action.goals;
        if let Some(oldest) =
            goals.iter().rposition(|entry| entry.status != EXECUTING).filter(|_| goals.len() >= RESULTS_KEPT)
        {
            goals.remove(oldest);
        }
        goals.push_front(entry);
        self.action.publish_status();
    }

    /// With no id and no stamp it cancels any goal; with a stamp, one accepted by then.
    fn cancel_goal(&mut self, call: Call<CancelGoal::Service>) {
        let GoalInfo { goal_id, stamp } = &call.request().goal_info;
        let (has_id, before) = (goal_id.uuid.iter().any(|&byte| byte != 0), convert::seconds(stamp));
        let is_meant = |info: &GoalInfo| {
            info.goal_id == *goal_id || if before == 0.0 { !has_id } else { convert::seconds(&info.stamp) <= before }
        };
        let goals_canceling = Vec::from_iter(self.action.running().map(|entry| entry.info.clone()).filter(is_meant));
        let return_code = if !goals_canceling.is_empty() {
            self.navigator.abandon_goal(Code::Canceled.because("the goal was canceled"));
            CancelGoal::Response::ERROR_NONE as i8
        } else if !has_id {
            CancelGoal::Response::ERROR_REJECTED as i8
        } else if self.action.find(goal_id).is_some() {
            CancelGoal::Response::ERROR_GOAL_TERMINATED as i8
        } else {
            CancelGoal::Response::ERROR_UNKNOWN_GOAL_ID as i8
        };
        call.reply(CancelGoal::Response { return_code, goals_canceling });
    }

    pub fn publish_feedback(&self) {
        let (Some(entry), Some(feedback)) = (self.action.running(), self.navigator.feedback()) else { return };
        let (distance_left, time_left) = (feedback.left.distance, feedback.left.time);
        let feedback =
            Navigate::Feedback { distance_left, time_left, region: feedback.region, replans: feedback.replans };
        sent(
            self.action.feedback.publish(&Navigate::FeedbackMessage { goal_id: entry.info.goal_id.clone(), feedback }),
        );
    }
}
