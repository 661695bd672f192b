//! Turns the journal's entries into the messages of one file.

use super::{
    format::{HEADER_KEY, Header, LogLine, METADATA, Subject, Topic},
    foxglove,
    narrator::{self, Sentence},
};
use crate::{
    base::geometry::Seconds,
    map::{Map, MapBuilder},
    navigator::{Call, FlightState, Input, JournalEntry, Order},
};
use mcap::{
    McapResult, WriteOptions,
    records::{MessageHeader, Metadata},
};
use serde::Serialize;
use std::{
    collections::BTreeMap,
    fs::File,
    io::{self, BufWriter},
    sync::Arc,
    time::{Duration, SystemTime},
};
use strum::VariantArray;

/// A file that breaks off loses its last chunk, which holds up to this much before it is compressed.
const CHUNK_BYTES: u64 = 64 << 10;
/// One message holds at most this many calls, and one piece of the track this many poses.
const CALLS_PER_MESSAGE: usize = 200;
const POSES_PER_PIECE: usize = 25;
/// A map that is being learned is written this often, s, and at the end.
const MAP_PERIOD: Seconds = 120.0;
/// What is only for people is kept to this many parts of its unit, which saves half the file.
const PARTS: f64 = 1e3;

/// What carries over from one file of a flight to the next.
#[derive(Default)]
struct Progress {
    /// The navigator's time at the flight's start, with the wall's since 1970.
    start: Option<(Seconds, Duration)>,
    /// Since the start.
    now: Seconds,
    state: FlightState,
    map: Option<Arc<Map>>,
}

pub struct RecordingWriter {
    file: mcap::Writer<BufWriter<File>>,
    /// In the order of [`Topic`].
    channels: Vec<u16>,
    progress: Progress,
    calls: Vec<Call>,
    track: Vec<[f64; 4]>,
    map_written_at: Seconds,
    is_map_written: bool,
    /// Of the log.
    last_message: String,
    last_failure: String,
}

impl RecordingWriter {
    pub fn new(file: File, header: &Header) -> McapResult<RecordingWriter> {
        // Each chunk then reaches the file whole, and a file that breaks off has no hole.
        let options = WriteOptions::new()
            .library("hover_nav")
            .chunk_size(Some(CHUNK_BYTES))
            .disable_seeking(true);
        let mut file = options.create(BufWriter::new(file))?;
        let text = serde_json::to_string(header).map_err(io::Error::from)?;
        file.write_metadata(&Metadata {
            name: METADATA.to_owned(),
            metadata: [(HEADER_KEY.to_owned(), text)].into(),
        })?;
        let mut channels = Vec::new();
        for &topic in Topic::VARIANTS {
            let (schema, encoding) = match foxglove::schema(topic) {
                Some((name, schema)) => (
                    file.add_schema(name, "jsonschema", schema.to_string().as_bytes())?,
                    "json",
                ),
                None if topic == Topic::Map => (0, "yaml"),
                None => (0, "msgpack"),
            };
            channels.push(file.add_channel(schema, topic.into(), encoding, &BTreeMap::new())?);
        }
        file.flush()?;
        Ok(RecordingWriter {
            file,
            channels,
            progress: Progress::default(),
            calls: Vec::new(),
            track: Vec::new(),
            map_written_at: Seconds::NEG_INFINITY,
            is_map_written: true,
            last_message: String::new(),
            last_failure: String::new(),
        })
    }

    /// Ends this file, and goes on in `next`.
    pub fn hand_over(&mut self, mut next: RecordingWriter) -> McapResult<()> {
        self.finish()?;
        next.progress = std::mem::take(&mut self.progress);
        *self = next;
        self.write_map()
    }

    pub fn write(&mut self, entry: JournalEntry) -> McapResult<()> {
        match entry {
            JournalEntry::Call(call) => self.write_call(call),
            JournalEntry::Event(now, event) => {
                self.advance_to(now);
                self.write_json(Topic::Events, &event)?;
                narrator::of_event(&event).map_or(Ok(()), |sentence| self.log(sentence))
            }
            JournalEntry::Refusal(now, refusal) => {
                self.advance_to(now);
                self.log((Subject::Refusal, format!("refused: {refusal}")))
            }
            JournalEntry::State(state) => self.write_state(*state),
            JournalEntry::Map(now, map) => {
                self.advance_to(now);
                self.progress.map = Some(map);
                self.is_map_written = false;
                Ok(())
            }
            JournalEntry::Verdict(failure) if self.last_failure.ends_with(&failure.message) => {
                Ok(())
            }
            JournalEntry::Verdict(failure) => {
                self.log((Subject::Failure, format!("the flight failed: {failure}")))
            }
        }
    }

    /// All that was written so far will outlast the process.
    pub fn flush(&mut self) -> McapResult<()> {
        self.write_calls()?;
        self.file.flush()
    }

    pub fn finish(&mut self) -> McapResult<()> {
        self.write_calls()?;
        self.write_track()?;
        if !self.is_map_written {
            self.write_map()?;
        }
        self.file.finish().map(drop)
    }

    fn advance_to(&mut self, now: Seconds) {
        // An order may come before the navigator has been told any time.
        if now > Seconds::MIN {
            let wall = || (now, SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default());
            self.progress.now = now - self.progress.start.get_or_insert_with(wall).0;
        }
    }

    fn stamp(&self) -> Duration {
        let start = self.progress.start.map_or_else(
            || SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default(),
            |(_, wall)| wall,
        );
        start.saturating_add(Duration::try_from_secs_f64(self.progress.now).unwrap_or_default())
    }

    fn write_call(&mut self, mut call: Call) -> McapResult<()> {
        let (Call::Input(now, _) | Call::Tick(now, _)) = call;
        self.advance_to(now);
        let mut given_map = None;
        if let Call::Input(_, Input::Order(order)) = &mut call {
            self.log(narrator::of_order(order))?;
            // The map itself goes on its own topic, where a viewer finds it without reading the calls.
            if let Order::UseMap(new) = order {
                given_map = Some(std::mem::replace(
                    &mut new.map,
                    Arc::new(MapBuilder::default().finish()),
                ));
            }
        }
        self.calls.push(call);
        if given_map.is_some() {
            self.write_calls()?;
            self.progress.map = given_map;
            self.write_map()?;
        } else if self.calls.len() >= CALLS_PER_MESSAGE {
            self.write_calls()?;
        }
        Ok(())
    }

    fn write_calls(&mut self) -> McapResult<()> {
        if self.calls.is_empty() {
            return Ok(());
        }
        let bytes = rmp_serde::to_vec_named(&self.calls).map_err(io::Error::other)?;
        self.calls.clear();
        self.write_bytes(Topic::Calls, &bytes)
    }

    fn write_map(&mut self) -> McapResult<()> {
        self.is_map_written = true;
        self.map_written_at = self.progress.now;
        let text = self.progress.map.as_ref().map(|map| map.to_yaml());
        text.map_or(Ok(()), |text| self.write_bytes(Topic::Map, text.as_bytes()))
    }

    fn write_state(&mut self, mut state: FlightState) -> McapResult<()> {
        self.advance_to(state.t);
        state.t = self.progress.now;
        round(&mut state);
        self.write_json(Topic::State, &state)?;
        for sentence in narrator::of_change(&self.progress.state, &state) {
            self.log(sentence)?;
        }
        if let Some(pose) = state.pose {
            self.write_json(
                Topic::Pose,
                &foxglove::pose(self.stamp(), self.frame(), pose),
            )?;
            self.track.push(pose);
        }
        if self.track.len() > POSES_PER_PIECE {
            self.write_track()?;
        }
        if !self.is_map_written && self.progress.now - self.map_written_at >= MAP_PERIOD {
            self.write_map()?;
        }
        self.progress.state = state;
        Ok(())
    }

    fn write_track(&mut self) -> McapResult<()> {
        if self.track.len() < 2 {
            return Ok(());
        }
        let piece = foxglove::track(self.stamp(), self.frame(), &self.track);
        // The next piece starts where this one ends.
        self.track.drain(..self.track.len() - 1);
        self.write_json(Topic::Track, &piece)
    }

    fn frame(&self) -> &str {
        self.progress.map.as_ref().map_or("map", |map| map.frame())
    }

    fn log(&mut self, (subject, message): Sentence) -> McapResult<()> {
        // A caller that is at fault may be so on every line.
        if subject == Subject::Refusal && self.last_message == message {
            return Ok(());
        }
        self.last_message.clone_from(&message);
        if subject == Subject::Failure {
            self.last_failure.clone_from(&message);
        }
        let line = LogLine {
            t: rounded(self.progress.now),
            subject,
            message,
        };
        self.write_json(Topic::Log, &foxglove::log(self.stamp(), &line))
    }

    fn write_json(&mut self, topic: Topic, message: &impl Serialize) -> McapResult<()> {
        let bytes = serde_json::to_vec(message).map_err(io::Error::from)?;
        self.write_bytes(topic, &bytes)
    }

    fn write_bytes(&mut self, topic: Topic, bytes: &[u8]) -> McapResult<()> {
        let time = self.stamp().as_nanos() as u64;
        let header = MessageHeader {
            channel_id: self.channels[topic as usize],
            sequence: 0,
            log_time: time,
            publish_time: time,
        };
        self.file.write_to_known_channel(&header, bytes)
    }
}

fn rounded(value: f64) -> f64 {
    (value * PARTS).round() / PARTS
}

fn round(state: &mut FlightState) {
    let scalars = [&mut state.uncertainty, &mut state.speed, &mut state.battery]
        .into_iter()
        .flatten();
    let command = state
        .command
        .iter_mut()
        .flat_map(|command| command.velocity.iter_mut().chain([&mut command.yaw_rate]));
    let places = state
        .pose
        .iter_mut()
        .flatten()
        .chain(state.touch.iter_mut().flatten());
    for value in scalars.chain(command).chain(places).chain([&mut state.t]) {
        *value = rounded(*value);
    }
}
