//! One line of output.

use crate::{
    base::failure::Failure,
    behavior::Event,
    control::Command,
    mission::{MissionReport, StepReport},
    navigator::Navigator,
};
use serde::Serialize;
use serde_json::{json, value::RawValue};
use std::collections::VecDeque;

#[derive(Debug, Default, Serialize)]
pub struct Answer {
    pub velocity: [f64; 3],
    pub yaw_rate: f64,
    pub mode: &'static str,
    pub pose: Option<[f64; 4]>,
    pub uncertainty: Option<f64>,
    pub exploration_complete: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub touches: Option<Vec<[f64; 3]>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub fault: Option<NamedFault>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub ended: Option<Ending>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub refused: Option<Failure>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub step: Option<StepReport>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub report: Option<MissionReport>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub route: Option<Vec<[f64; 3]>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub broadcast: Option<Box<RawValue>>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub notices: Vec<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub status: Option<serde_json::Value>,
}

#[derive(Debug, Serialize)]
pub struct Ending {
    pub reached: bool,
    #[serde(flatten)]
    pub failure: Option<Failure>,
}

impl Ending {
    pub fn new(failure: Option<Failure>) -> Ending {
        Ending {
            reached: failure.is_none(),
            failure,
        }
    }
}

#[derive(Debug, Serialize)]
pub struct NamedFault {
    name: &'static str,
    #[serde(flatten)]
    failure: Failure,
}

/// Makes the answer of each tick.
#[derive(Debug, Default)]
pub struct Answers {
    /// An answer tells of one goal's end. Another on the same tick waits for the next.
    endings: VecDeque<(Ending, Option<MissionReport>)>,
}

impl Answers {
    /// With the navigator's events.
    pub fn next(&mut self, command: Command, navigator: &mut Navigator) -> Answer {
        let mut answer = Answer::new(command, navigator);
        answer.touches = navigator.touches();
        answer.broadcast = navigator
            .poll_broadcast()
            .and_then(|text| RawValue::from_string(text).ok());
        while let Some(event) = navigator.poll_event() {
            match event {
                Event::GoalEnded { outcome, .. } => {
                    self.endings.push_back((Ending::new(outcome.err()), None))
                }
                Event::MissionEnded { report, .. } => self
                    .endings
                    .push_back((Ending::new(report.failure.clone()), Some(report))),
                Event::StepEnded(step) => answer.step = Some(*step),
                Event::Route(line) => answer.route = Some(line),
                Event::Notice(text) => answer.notices.push(text),
                Event::Collision(_) => {}
            }
        }
        if let Some((ending, report)) = self.endings.pop_front() {
            answer.ended = Some(ending);
            answer.report = report;
        }
        answer
    }
}

impl Answer {
    /// What it tells that the next answer will not, in sentences.
    pub fn news(&self) -> Vec<String> {
        let refusal = self
            .refused
            .as_ref()
            .map(|failure| format!("refused: {failure}"));
        let step = self.step.as_ref().map(StepReport::to_string);
        let ending = self.ended.as_ref().map(|ending| match &ending.failure {
            Some(failure) => format!("ended: {failure}"),
            None => "done".to_owned(),
        });
        let others = [refusal, step, ending].into_iter().flatten();
        self.notices.iter().cloned().chain(others).collect()
    }

    pub fn new(command: Command, navigator: &Navigator) -> Answer {
        Answer {
            // Adding zero turns -0.0 into 0.0.
            velocity: command.velocity.map(|speed| speed + 0.0),
            yaw_rate: command.yaw_rate + 0.0,
            mode: navigator.mode().name(),
            pose: navigator.pose(),
            uncertainty: navigator.uncertainty(),
            exploration_complete: navigator.is_exploration_complete(),
            fault: navigator
                .fault()
                .map(|(name, failure)| NamedFault { name, failure }),
            ..Answer::default()
        }
    }
}

/// The rest of what `~/status` and the action's feedback say, under the same names.
pub fn full_status(navigator: &Navigator) -> serde_json::Value {
    let status = navigator.status();
    let progress = navigator.supervisor().feedback().map(|feedback| {
        json!({
            "distance_left": feedback.left.distance,
            "time_left": feedback.left.time,
            "region": feedback.region,
            "replans": feedback.replans,
        })
    });
    json!({
        "wanderer_state": status.wanderer.name(),
        "probabilities": status.probabilities.chances(),
        "bumps": status.counts.bumps,
        "stalls": status.counts.stalls,
        "touches": status.counts.touches,
        "map_revision": status.map_revision,
        "trim": status.trim.z,
        "draught": <[f64; 3]>::from(-status.trim),
        "closed": navigator.map().closed(),
        "explored_volume": status.explored_volume,
        "open_ends": status.frontiers,
        "exploration": {
            "stage": status.exploration.stage,
            "share_done": status.exploration.share_done,
            "ruled_out_width": status.exploration.ruled_out_width,
        },
        "goal": progress,
        "mission": navigator.supervisor().mission_feedback(),
        "battery": status.battery,
        "calibration": navigator.calibration(),
    })
}
