//! What a recording tells a person: how the flight went, and how it ended.

use super::{
    format::{LogLine, Subject, Topic},
    reader::Reader,
};
use crate::{
    base::{file_error::FileError, geometry::Seconds},
    map::Map,
    navigator::FlightState,
};
use serde_json::Value;
use std::path::Path;

/// What is drawn of one state.
#[derive(Clone, Copy, Debug)]
pub struct Moment {
    pub t: Seconds,
    pub position: Option<[f64; 3]>,
    pub uncertainty: Option<f64>,
    pub speed: Option<f64>,
    pub battery: Option<f64>,
}

#[derive(Debug, Default)]
pub struct Flight {
    /// The last that was in use.
    pub map: Option<Map>,
    pub moments: Vec<Moment>,
    /// Each mode, with the time at which it began.
    pub modes: Vec<(Seconds, String)>,
    pub touches: Vec<[f64; 3]>,
    pub log: Vec<LogLine>,
    /// The last line that the robot set out to fly.
    pub route: Vec<[f64; 3]>,
    /// Of the last mission that ended, or null.
    pub report: Value,
    last_state: FlightState,
    is_whole: bool,
}

impl Flight {
    pub fn read(path: &Path) -> Result<Flight, FileError> {
        let mut reader = Reader::open(path)?;
        let mut flight = Flight::default();
        let mut map = None;
        while let Some((topic, bytes)) = reader.next_message() {
            let outcome = match topic {
                Topic::State => serde_json::from_slice(&bytes).map(|state| flight.add_state(state)),
                Topic::Log => serde_json::from_slice(&bytes).map(|line| flight.log.push(line)),
                Topic::Events => {
                    serde_json::from_slice(&bytes).map(|event| flight.add_event(event))
                }
                Topic::Map => {
                    map = Some(bytes);
                    Ok(())
                }
                Topic::Calls | Topic::Pose | Topic::Track => Ok(()),
            };
            outcome.map_err(|error| reader.unreadable(topic, error))?;
        }
        let map = map.map(|bytes| Map::parse(&String::from_utf8_lossy(&bytes)));
        flight.map = map
            .transpose()
            .map_err(|error| reader.unreadable(Topic::Map, error))?
            .filter(Map::has_positions);
        flight.is_whole = reader.is_whole();
        Ok(flight)
    }

    fn add_state(&mut self, state: FlightState) {
        if state.mode != self.last_state.mode {
            self.modes.push((state.t, state.mode.clone()));
        }
        self.touches.extend(state.pose.and(state.touch));
        self.moments.push(Moment {
            t: state.t,
            position: state.pose.map(|[x, y, z, _]| [x, y, z]),
            uncertainty: state.uncertainty,
            speed: state.speed,
            battery: state.battery,
        });
        self.last_state = state;
    }

    fn add_event(&mut self, mut event: Value) {
        if let Some(report) = event.pointer_mut("/mission_ended/report") {
            self.report = report.take();
        }
        let route = event
            .get_mut("route")
            .and_then(|route| serde_json::from_value(route.take()).ok());
        if let Some(route) = route.filter(|route: &Vec<_>| !route.is_empty()) {
            self.route = route;
        }
    }

    /// Where the robot thought that it was at this time.
    pub fn position_at(&self, time: Seconds) -> Option<[f64; 3]> {
        let index = self.moments.partition_point(|moment| moment.t < time);
        self.moments.get(index).or(self.moments.last())?.position
    }

    /// Whether it ended badly, and how it ended, in a sentence.
    pub fn ending(&self) -> (bool, String) {
        let FlightState {
            t, mode, faults, ..
        } = &self.last_state;
        if self.moments.is_empty() {
            return (true, "The recording ends before the first tick.".to_owned());
        }
        // Only what has happened since the robot last set off counts.
        let last_start = self
            .modes
            .iter()
            .rev()
            .find(|(_, mode)| !["hover", "idle"].contains(&mode.as_str()));
        let since = last_start.map_or(Seconds::MIN, |&(time, _)| time);
        let endings = || self.log.iter().filter(move |line| line.t >= since);
        let success = endings().rfind(|line| line.subject == Subject::Success);
        // The first failure since then is the cause of any others.
        let is_unmended = |line: &LogLine| success.is_none_or(|success| line.t >= success.t);
        let failure = endings().find(|line| line.subject == Subject::Failure && is_unmended(line));
        let told = |line: &LogLine| format!("After {}, {}", duration(line.t), line.message);
        let (is_bad, mut sentence) = match (failure, faults.first(), success) {
            (Some(failure), _, _) => (true, told(failure)),
            (None, Some(fault), _) => (
                true,
                format!(
                    "After {}, the flight ended with the fault {fault}",
                    duration(*t)
                ),
            ),
            (None, None, Some(success)) => (false, told(success)),
            (None, None, None) => (
                false,
                format!(
                    "After {}, the flight ended in the mode {mode}, with nothing wrong",
                    duration(*t)
                ),
            ),
        };
        sentence += ".";
        if !self.is_whole {
            sentence += &format!(
                " The recording breaks off at {}: the program was killed or is still running, or its disk failed.",
                duration(*t)
            );
        }
        (is_bad || !self.is_whole, sentence)
    }
}

fn duration(seconds: Seconds) -> String {
    match seconds.round() as u64 {
        whole @ ..120 => format!("{whole} s"),
        whole @ ..7200 => format!("{} min {} s", whole / 60, whole % 60),
        whole => format!("{} h {} min", whole / 3600, whole / 60 % 60),
    }
}
