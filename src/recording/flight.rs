//! What a recording tells a person: how the flight went.

use super::{
    format::{LogLine, Topic},
    reader::RecordingReader,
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
pub struct RecordedFlight {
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
    pub(super) last_state: FlightState,
    pub(super) is_whole: bool,
}

impl RecordedFlight {
    pub fn read(path: &Path) -> Result<RecordedFlight, FileError> {
        let mut reader = RecordingReader::open(path)?;
        let mut flight = RecordedFlight::default();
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
}
