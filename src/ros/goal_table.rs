//! The action's goals and their states, as `rcl_action` defines them.

use super::convert;
use crate::{
    base::failure::{ErrorCode, Failure},
    behavior::GoalId,
};
use r2r::{
    action_msgs::{
        msg::{GoalInfo, GoalStatus, GoalStatusArray},
        srv::CancelGoal,
    },
    hover_nav::action::{Navigate, Navigate::GetResult},
    unique_identifier_msgs::msg::UUID,
};
use std::collections::VecDeque;

/// How many goals' results are kept for clients that ask late, and how many are in the status list.
const RESULTS_KEPT: usize = 1024;
const STATUSES_LISTED: usize = 16;

const EXECUTING: i8 = GoalStatus::STATUS_EXECUTING as i8;

pub struct GoalEntry {
    pub info: GoalInfo,
    /// None for a goal that the navigator refused.
    id: Option<GoalId>,
    /// None while it runs.
    pub result: Option<GetResult::Response>,
}

impl GoalEntry {
    fn status(&self) -> i8 {
        self.result
            .as_ref()
            .map_or(EXECUTING, |result| result.status)
    }
}

pub fn goal_result(outcome: &Result<(), Failure>, replans: u32) -> GetResult::Response {
    let (error_code, error_msg) = convert::verdict(outcome);
    let status = match outcome {
        Ok(()) => GoalStatus::STATUS_SUCCEEDED as i8,
        Err(failure) if failure.error == ErrorCode::Canceled => GoalStatus::STATUS_CANCELED as i8,
        Err(_) => GoalStatus::STATUS_ABORTED as i8,
    };
    GetResult::Response {
        status,
        result: Navigate::Result {
            error_code,
            error_msg,
            replans,
        },
    }
}

#[derive(Default)]
pub struct GoalTable {
    /// Newest first.
    entries: VecDeque<GoalEntry>,
}

impl GoalTable {
    pub fn find(&self, uuid: &UUID) -> Option<&GoalEntry> {
        self.entries
            .iter()
            .find(|entry| entry.info.goal_id == *uuid)
    }

    pub fn running(&self) -> Option<&GoalInfo> {
        let entry = self.entries.iter().find(|entry| entry.result.is_none())?;
        Some(&entry.info)
    }

    /// A goal that the navigator refused has ended already.
    pub fn add(&mut self, info: GoalInfo, started: Result<GoalId, Failure>) {
        if self.entries.len() >= RESULTS_KEPT
            && let Some(oldest) = self
                .entries
                .iter()
                .rposition(|entry| entry.result.is_some())
        {
            self.entries.remove(oldest);
        }
        self.entries.push_front(match started {
            Ok(id) => GoalEntry {
                info,
                id: Some(id),
                result: None,
            },
            Err(failure) => GoalEntry {
                info,
                id: None,
                result: Some(goal_result(&Err(failure), 0)),
            },
        });
    }

    /// Gives the goal's own id. One from `goal_pose` has no entry.
    pub fn end(&mut self, id: GoalId, result: GetResult::Response) -> Option<UUID> {
        let entry = self.entries.iter_mut().find(|entry| entry.id == Some(id))?;
        entry.result = Some(result);
        Some(entry.info.goal_id.clone())
    }

    pub fn statuses(&self) -> GoalStatusArray {
        let listed = self
            .entries
            .iter()
            .enumerate()
            .filter(|(age, entry)| *age < STATUSES_LISTED || entry.result.is_none());
        let status = |(_, entry): (usize, &GoalEntry)| GoalStatus {
            goal_info: entry.info.clone(),
            status: entry.status(),
        };
        GoalStatusArray {
            status_list: listed.rev().map(status).collect(),
        }
    }

    /// What a request to cancel means. With no id and no stamp it is any goal; with a stamp, one accepted by then.
    pub fn to_cancel(&self, request: &GoalInfo) -> CancelGoal::Response {
        let has_id = request.goal_id.uuid.iter().any(|&byte| byte != 0);
        let before = convert::seconds(&request.stamp);
        let is_meant = |info: &&GoalInfo| {
            let by_time = if before == 0.0 {
                !has_id
            } else {
                convert::seconds(&info.stamp) <= before
            };
            by_time || info.goal_id == request.goal_id
        };
        let goals_canceling = Vec::from_iter(self.running().filter(is_meant).cloned());
        let return_code = if !goals_canceling.is_empty() {
            CancelGoal::Response::ERROR_NONE as i8
        } else if !has_id {
            CancelGoal::Response::ERROR_REJECTED as i8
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
        let mut table = GoalTable::default();
        table.add(info(1), Ok(GoalId::default()));
        for number in 2..2000 {
            table.add(info(number), Err(ErrorCode::NoMap.because("")));
        }
        assert!(table.find(&info(2).goal_id).is_none());
        assert_eq!(table.statuses().status_list[0].goal_info, info(1));
        let codes = [0, 1, 2, 1999].map(|number| table.to_cancel(&info(number)).return_code);
        assert_eq!(codes, [0, 0, 2, 3]);
        table.end(GoalId::default(), goal_result(&Ok(()), 0));
        assert!(table.running().is_none());
    }
}
