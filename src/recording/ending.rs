//! How a recorded flight ended, and why.

use super::{
    flight::RecordedFlight,
    format::{LogLine, Subject},
};
use crate::{base::geometry::Seconds, behavior::Mode};

impl RecordedFlight {
    /// Whether it ended badly, and how it ended, in a sentence or two.
    pub fn ending(&self) -> (bool, String) {
        let end = duration(self.last_state.t);
        let mut troubles = self.troubles();
        let outcome = self.last_outcome().filter(|_| troubles.is_empty());
        let mut sentences = Vec::from_iter(outcome.map(told));
        let is_order = |line: &&LogLine| matches!(line.subject, Subject::Order | Subject::Refusal);
        if let Some(refusal) = self
            .log
            .iter()
            .rfind(is_order)
            .filter(|line| line.subject == Subject::Refusal)
        {
            troubles.push(format!(
                "After {}, the last order or line was {}.",
                duration(refusal.t),
                refusal.message
            ));
        }
        if !self.is_whole {
            troubles.push(format!("The recording breaks off at {end}: the program was killed or is still running, or its disk failed."));
        } else if self.moments.is_empty() {
            troubles.push("The flight never began.".to_owned());
        }
        let has_failed = !troubles.is_empty();
        sentences.extend(troubles);
        if sentences.is_empty() {
            sentences.push(format!(
                "After {end}, the flight ended in the mode {}, with nothing wrong.",
                self.last_state.mode
            ));
        }
        (has_failed, sentences.join(" "))
    }

    /// The log since the robot last set off.
    fn last_lines(&self) -> &[LogLine] {
        let last_start = self.modes.iter().rfind(|(_, mode)| !is_resting(mode));
        let since = last_start.map_or(Seconds::MIN, |&(time, _)| time);
        &self.log[self.log.partition_point(|line| line.t < since)..]
    }

    /// Of a goal or mission that did not fail.
    fn last_outcome(&self) -> Option<&LogLine> {
        let outcome = self
            .last_lines()
            .iter()
            .rfind(|line| matches!(line.subject, Subject::Success | Subject::Stop));
        // The node stops its goal as it shuts down, after the last state.
        outcome.filter(|line| is_resting(&self.last_state.mode) || line.t >= self.last_state.t)
    }

    /// The first failure, which is the cause of any others, and the last. Or else the fault that was left.
    fn troubles(&self) -> Vec<String> {
        let since_success = self
            .last_lines()
            .rsplit(|line| line.subject == Subject::Success)
            .next();
        let mut failures = since_success
            .into_iter()
            .flatten()
            .filter(|line| line.subject == Subject::Failure);
        let ends = failures.next().into_iter().chain(failures.next_back());
        let mut troubles: Vec<_> = ends.map(told).collect();
        if let Some(fault) = self
            .last_state
            .faults
            .first()
            .filter(|_| troubles.is_empty())
        {
            troubles.push(format!(
                "After {}, the flight ended with the fault {fault}.",
                duration(self.last_state.t)
            ));
        }
        troubles
    }
}

fn is_resting(mode: &str) -> bool {
    mode == Mode::HOVER.name() || mode == Mode::IDLE.name()
}

fn told(line: &LogLine) -> String {
    format!("After {}, {}.", duration(line.t), line.message)
}

fn duration(seconds: Seconds) -> String {
    match seconds.round() as u64 {
        whole @ ..120 => format!("{whole} s"),
        whole @ ..7200 => format!("{} min {} s", whole / 60, whole % 60),
        whole => format!("{} h {} min", whole / 3600, whole / 60 % 60),
    }
}
