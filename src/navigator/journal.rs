//! All that goes into a navigator and comes out of it, held until a recorder takes it.

use super::input::Input;
use crate::{
    base::{failure::Failure, geometry::Seconds},
    behavior::{Event, Mode},
    control::Command,
    map::Map,
    vehicle::VehicleState,
};
use serde::{Deserialize, Serialize};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

/// The robot's state is noted this often, s, and whenever its mode changes.
const STATE_PERIOD: Seconds = 0.2;
/// A recorder that is this many entries behind is given up on, before they fill the memory.
const MOST_ENTRIES: usize = 500_000;

/// One call of the navigator, with its time. Making the same calls again gives the same commands.
#[derive(Debug, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Call {
    Input(Seconds, Input),
    Tick(Seconds, Option<Command>),
}

/// What the robot believes of itself. This is stored in recordings.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct FlightState {
    pub t: Seconds,
    pub mode: String,
    /// The x, y, z and yaw on the map.
    pub pose: Option<[f64; 4]>,
    pub uncertainty: Option<f64>,
    /// By the odometry.
    pub speed: Option<f64>,
    /// The command of the last tick.
    pub command: Option<Command>,
    pub battery: Option<f64>,
    /// Each fault's name, and then what is wrong.
    pub faults: Vec<String>,
    /// Why the robot was last stopped unasked.
    pub interruption: Option<String>,
    pub closed: Vec<String>,
    /// A point on the map that was touched since the last state.
    pub touch: Option<[f64; 3]>,
}

#[derive(Debug)]
pub enum JournalEntry {
    Call(Call),
    Event(Seconds, Box<Event>),
    /// An order was refused, or a link could not make an input of what it was sent.
    Refusal(Seconds, Failure),
    State(Box<FlightState>),
    /// The map in use has grown or been corrected.
    Map(Seconds, Arc<Map>),
    /// The flight has failed, for a reason that only the navigator's caller knows.
    Verdict(Failure),
}

/// The entries that await the recorder. None once recording has stopped.
#[derive(Clone, Debug)]
pub struct Backlog(Arc<Mutex<Option<Vec<JournalEntry>>>>);

impl Default for Backlog {
    fn default() -> Backlog {
        Backlog(Arc::new(Mutex::new(Some(Vec::new()))))
    }
}

impl Backlog {
    fn lock(&self) -> MutexGuard<'_, Option<Vec<JournalEntry>>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn push(&self, entry: JournalEntry) {
        let mut entries = self.lock();
        match entries.as_mut() {
            Some(entries) if entries.len() < MOST_ENTRIES => entries.push(entry),
            _ => *entries = None,
        }
    }

    pub fn count(&self) -> usize {
        self.lock().as_ref().map_or(0, Vec::len)
    }

    pub fn has_tick(&self) -> bool {
        self.lock()
            .iter()
            .flatten()
            .any(|entry| matches!(entry, JournalEntry::Call(Call::Tick(..))))
    }

    /// Takes all the entries, and leaves `spare`, whose memory is used again. None if some have been lost.
    pub fn exchange(&self, spare: Vec<JournalEntry>) -> Option<Vec<JournalEntry>> {
        Some(std::mem::replace(self.lock().as_mut()?, spare))
    }

    pub fn stop(&self) {
        let entries = self.lock().take();
        // Outside the lock, which the control thread needs.
        drop(entries);
    }
}

/// The navigator's end of a [`Backlog`].
#[derive(Debug, Default)]
pub struct Journal {
    /// None unless the flight is recorded.
    backlog: Option<Backlog>,
    /// The time and the mode of the last state.
    noted: Option<(Seconds, Mode)>,
    touch: Option<[f64; 3]>,
}

impl Journal {
    pub fn new(backlog: Backlog) -> Journal {
        Journal {
            backlog: Some(backlog),
            ..Journal::default()
        }
    }

    /// The entry is made only if the flight is recorded.
    pub fn note(&self, entry: impl FnOnce() -> JournalEntry) {
        if let Some(backlog) = &self.backlog {
            backlog.push(entry());
        }
    }

    /// Keeps a point that is being touched, for the next state.
    pub fn note_touch(&mut self, state: Option<&VehicleState>) {
        if let Some(touch) = state.and_then(|state| state.touches.first()) {
            self.touch = Some(touch.place().into());
        }
    }

    pub fn wants_state(&self, now: Seconds, mode: Mode) -> bool {
        let is_stale = |(then, last_mode)| mode != last_mode || now - then >= STATE_PERIOD;
        self.backlog.is_some() && self.noted.is_none_or(is_stale)
    }

    pub fn note_state(&mut self, mode: Mode, mut state: FlightState) {
        self.noted = Some((state.t, mode));
        state.touch = self.touch.take();
        self.note(|| JournalEntry::State(Box::new(state)));
    }
}
