//! An action's goals and their states, as `rcl_action` defines them.

use crate::{
    base::failure::{ErrorCode, Failure},
    behavior::GoalId,
    ros::convert,
};
use r2r::{
    action_msgs::{
        msg::{GoalInfo, GoalStatus, GoalStatusArray},
        srv::CancelGoal,
    },
    unique_identifier_msgs::msg::UUID,
};
use std::collections::VecDeque;

/// How many goals are in the status list.
const STATUSES_LISTED: usize = 16;

pub struct GoalEntry<R> {
    pub info: GoalInfo,
    /// None for a goal that the navigator refused.
    id: Option<GoalId>,
    /// Its final status and its result. None while it runs.
    pub result: Option<(i8, R)>,
    /// Its client has been sent its acceptance.
    pub is_announced: bool,
    is_canceling: bool,
}

impl<R> GoalEntry<R> {
    fn status(&self) -> i8 {
        match &self.result {
            Some((status, _)) => *status,
            None if self.is_canceling => GoalStatus::STATUS_CANCELING as i8,
            None => GoalStatus::STATUS_EXECUTING as i8,
        }
    }
}

/// The final status of a goal that has failed in this way, or has succeeded.
pub fn final_status(failure: Option<&Failure>) -> i8 {
    match failure {
        None => GoalStatus::STATUS_SUCCEEDED as i8,
        Some(failure) if failure.error == ErrorCode::Canceled => GoalStatus::STATUS_CANCELED as i8,
        Some(_) => GoalStatus::STATUS_ABORTED as i8,
    }
}

/// `R` is the action's result.
pub struct GoalTable<R> {
    /// How many goals' results are kept, for clients that ask late.
    results_kept: usize,
    /// Newest first.
    entries: VecDeque<GoalEntry<R>>,
}

impl<R> GoalTable<R> {
    pub fn new(results_kept: usize) -> GoalTable<R> {
        GoalTable {
            results_kept,
            entries: VecDeque::new(),
        }
    }

    pub fn find(&self, uuid: &UUID) -> Option<&GoalEntry<R>> {
        self.entries
            .iter()
            .find(|entry| entry.info.goal_id == *uuid)
    }

    pub fn running(&self) -> Option<&GoalEntry<R>> {
        self.entries.iter().find(|entry| entry.result.is_none())
    }

    pub fn announce(&mut self, uuid: &UUID) {
        for entry in &mut self.entries {
            entry.is_announced |= entry.info.goal_id == *uuid;
        }
    }

    /// A goal that the navigator refused has ended already.
    pub fn add(&mut self, info: GoalInfo, started: Result<GoalId, R>) {
        if self.entries.len() >= self.results_kept
            && let Some(oldest) = self
                .entries
                .iter()
                .rposition(|entry| entry.result.is_some())
        {
            self.entries.remove(oldest);
        }
        self.entries.push_front(GoalEntry {
            info,
            id: started.as_ref().ok().copied(),
            result: started
                .err()
                .map(|refusal| (GoalStatus::STATUS_ABORTED as i8, refusal)),
            is_announced: false,
            is_canceling: false,
        });
    }

    /// Gives the goal's own id. One from `goal_pose` has no entry.
    pub fn end(&mut self, id: GoalId, result: (i8, R)) -> Option<UUID> {
        let entry = self.entries.iter_mut().find(|entry| entry.id == Some(id))?;
        entry.result = Some(result);
        Some(entry.info.goal_id.clone())
    }

    pub fn statuses(&self) -> GoalStatusArray {
        let listed = self
            .entries
            .iter()
            .enumerate()
            .filter(|(_, entry)| entry.is_announced)
            .filter(|(age, entry)| *age < STATUSES_LISTED || entry.result.is_none());
        let status = |(_, entry): (usize, &GoalEntry<R>)| GoalStatus {
            goal_info: entry.info.clone(),
            status: entry.status(),
        };
        GoalStatusArray {
            status_list: listed.rev().map(status).collect(),
        }
    }

    /// What a request to cancel means. With no id and no stamp it is any goal; with a stamp, one accepted by then.
    pub fn begin_canceling(&mut self, request: &GoalInfo) -> CancelGoal::Response {
        let has_id = request.goal_id.uuid.iter().any(|&byte| byte != 0);
        let before = convert::seconds(&request.stamp);
        let is_meant = |info: &GoalInfo| {
            let by_time = if before == 0.0 {
                !has_id
            } else {
                convert::seconds(&info.stamp) <= before
            };
            by_time || info.goal_id == request.goal_id
        };
        let mut goals_canceling = Vec::new();
        for entry in &mut self.entries {
            if entry.result.is_none() && is_meant(&entry.info) {
                entry.is_canceling = true;
                goals_canceling.push(entry.info.clone());
            }
        }
        // Only a request for one goal alone can fail.
        let is_for_one_goal = has_id && before == 0.0;
        let return_code = if !goals_canceling.is_empty() || !is_for_one_goal {
            CancelGoal::Response::ERROR_NONE as i8
        } else if self.find(&request.goal_id).is_some() {
            CancelGoal::Response::ERROR_GOAL_TERMINATED as i8
        } else {
            CancelGoal::Response::ERROR_UNKNOWN_GOAL_ID as i8
        };
        CancelGoal::Response {
            return_code,
            goals_canceling,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn info(number: u16) -> GoalInfo {
        GoalInfo {
            goal_id: UUID {
                uuid: number.to_le_bytes().repeat(8),
            },
            ..Default::default()
        }
    }

    #[test]
    fn the_running_goal_outlasts_any_number_of_refused_ones() {
        let mut table = GoalTable::new(1024);
        table.add(info(1), Ok(GoalId::default()));
        for number in 2..2000 {
            table.add(info(number), Err(()));
        }
        assert!(table.find(&info(2).goal_id).is_none());
        assert!(table.statuses().status_list.is_empty());
        table.announce(&info(1).goal_id);
        assert_eq!(table.statuses().status_list[0].goal_info, info(1));
        let codes = [0, 1, 2, 1999].map(|number| table.begin_canceling(&info(number)).return_code);
        assert_eq!(codes, [0, 0, 2, 3]);
        table.end(GoalId::default(), (final_status(None), ()));
        assert!(table.running().is_none());
        assert_eq!(table.begin_canceling(&info(0)).return_code, 0);
    }
}
