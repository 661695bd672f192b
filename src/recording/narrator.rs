//! Puts what happens in a flight into sentences.

use super::format::Subject;
use crate::{
    base::{
        failure::{ErrorCode, Failure},
        spelling::listed,
    },
    behavior::{Event, Mode},
    navigator::{FlightState, Order},
    planner::{Closure, Place},
};

pub type Sentence = (Subject, String);

pub fn of_order(order: &Order) -> Sentence {
    let names = |closures: &[Closure]| listed(closures.iter().map(Closure::to_string));
    let text = match order {
        Order::SetParameters(changes) => {
            format!(
                "set {}",
                listed(
                    changes
                        .iter()
                        .map(|(name, value)| format!("{name} to {value}"))
                )
            )
        }
        Order::UseMap(_) => "use a new map".to_owned(),
        &Order::SetPose([x, y, z, _]) => format!("the robot is at {}", Place::Position([x, y, z])),
        Order::SetRoughPose([x, y, _], _) => format!("the robot is near ({x:.2}, {y:.2})"),
        Order::Mark(name) => format!("mark this place as {name}"),
        Order::Reopen(closures) => format!("reopen {}", names(closures)),
        Order::Close(closures) => format!("close {}", names(closures)),
        Order::Cancel => "cancel".to_owned(),
        Order::Abort(reason) => format!("stop: {reason}"),
        Order::SetMode(mode) => format!("change to {}", mode.name()),
        Order::Goal(goal) => format!("go to {}", goal.place),
        Order::Mission(mission) => format!("run a mission of {} steps", mission.steps.len()),
        Order::Pause(true) => "pause the mission".to_owned(),
        Order::Pause(false) => "go on with the mission".to_owned(),
    };
    (Subject::Order, text)
}

pub fn of_event(event: &Event) -> Option<Sentence> {
    Some(match event {
        Event::GoalEnded { outcome, .. } => ending("goal", "reached", outcome.as_ref().err()),
        Event::MissionEnded { report, .. } if report.reached && report.failed_steps > 0 => (
            Subject::Failure,
            format!(
                "the mission ended, but {} of its steps failed",
                report.failed_steps
            ),
        ),
        Event::MissionEnded { report, .. } => {
            ending("mission", "finished", report.failure.as_ref())
        }
        Event::StepEnded(step) => (Subject::Notice, step.to_string()),
        Event::Notice(text) => (Subject::Notice, text.clone()),
        Event::Collision(_) => (Subject::Bump, "the robot bumped into something".to_owned()),
        Event::Route(_) => return None,
    })
}

fn ending(task: &str, success: &str, failure: Option<&Failure>) -> Sentence {
    match failure {
        None => (Subject::Success, format!("the {task} was {success}")),
        Some(failure) if matches!(failure.error, ErrorCode::Canceled | ErrorCode::Preempted) => {
            (Subject::Stop, format!("the {task} was stopped: {failure}"))
        }
        Some(failure) => (Subject::Failure, format!("the {task} failed: {failure}")),
    }
}

/// What has changed from one state to the next.
pub fn of_change(before: &FlightState, after: &FlightState) -> Vec<Sentence> {
    let mut sentences = Vec::new();
    for fault in added(&before.faults, &after.faults) {
        sentences.push((Subject::Fault, fault.to_owned()));
    }
    for fault in added(&after.faults, &before.faults) {
        let name = fault.split(':').next().unwrap_or(fault);
        sentences.push((Subject::Notice, format!("{name} has cleared")));
    }
    for (closures, state) in [
        (added(&before.closed, &after.closed), "closed"),
        (added(&after.closed, &before.closed), "open again"),
    ] {
        if !closures.is_empty() {
            sentences.push((Subject::Closure, format!("{state}: {}", listed(closures))));
        }
    }
    if before.mode != after.mode {
        sentences.push((Subject::Mode, format!("the mode is {}", after.mode)));
    }
    // A goal or a mission tells of its own end.
    let had_goal = [Mode::NAVIGATE, Mode::MISSION]
        .iter()
        .any(|mode| mode.name() == before.mode);
    if let Some(cause) = after
        .interruption
        .as_ref()
        .filter(|_| !had_goal && after.interruption != before.interruption)
    {
        sentences.push((Subject::Failure, format!("the robot halted: {cause}")));
    }
    sentences
}

fn added<'a>(before: &[String], after: &'a [String]) -> Vec<&'a str> {
    if before == after {
        return Vec::new();
    }
    let known: rustc_hash::FxHashSet<_> = before.iter().collect();
    after
        .iter()
        .filter(|name| !known.contains(name))
        .map(String::as_str)
        .collect()
}
