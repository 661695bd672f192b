//! Makes a recording's calls again, and compares the commands.

use super::{format::Topic, reader::RecordingReader};
use crate::{
    base::{
        file_error::FileError,
        geometry::Seconds,
        job::{Job, JobId},
    },
    control::Command,
    map::Map,
    navigator::{Call, Config, Input, Navigator, NewMap, Order},
    params::Params,
};
use std::{collections::BTreeMap, path::Path, sync::Arc};

/// The first tick whose command is not the recorded one.
#[derive(Debug)]
pub struct Mismatch {
    pub recorded: Option<Command>,
    pub replayed: Option<Command>,
    pub mode: &'static str,
    pub pose: Option<[f64; 4]>,
}

pub struct Replay {
    reader: RecordingReader,
    /// Those that have been started, and that the recording has not yet ended.
    jobs: BTreeMap<JobId, Job>,
    start: Option<Seconds>,
    /// How far the replay has come.
    pub ticks: u64,
    pub seconds: Seconds,
}

impl Replay {
    pub fn open(path: &Path) -> Result<Replay, FileError> {
        let reader = RecordingReader::open(path)?;
        if reader.header.is_continuation {
            return Err(reader.refusal(
                "this flight began in an earlier file, so it can be viewed but not replayed",
            ));
        }
        Ok(Replay {
            reader,
            jobs: BTreeMap::new(),
            start: None,
            ticks: 0,
            seconds: 0.0,
        })
    }

    /// The flight's parameters, and the names of those that this release does not take.
    pub fn params(&self) -> (Params, Vec<&str>) {
        self.reader.header.params()
    }

    pub fn is_whole(&self) -> bool {
        self.reader.is_whole()
    }

    /// Until the recording ends, or a command differs. No input makes a navigator touch a file.
    pub fn run(&mut self, config: Config) -> Result<Option<Mismatch>, FileError> {
        let mut navigator = Navigator::new(config);
        // An order to use a map ends its message, and waits for the map.
        let mut awaiting_map: Option<(Seconds, NewMap)> = None;
        while let Some((topic, bytes)) = self.reader.next_message() {
            if topic == Topic::Map
                && let Some((now, mut new)) = awaiting_map.take()
            {
                let map = Map::parse(&String::from_utf8_lossy(&bytes));
                new.map = Arc::new(map.map_err(|error| self.reader.unreadable(topic, error))?);
                self.make(
                    Call::Input(now, Input::Order(Order::UseMap(new))),
                    &mut navigator,
                );
            } else if topic == Topic::Calls {
                let calls: Vec<Call> = rmp_serde::from_slice(&bytes)
                    .map_err(|error| self.reader.unreadable(topic, error))?;
                for call in calls {
                    if let Call::Input(now, Input::Order(Order::UseMap(new))) = call {
                        awaiting_map = Some((now, new));
                    } else if let Some(mismatch) = self.make(call, &mut navigator) {
                        return Ok(Some(mismatch));
                    }
                }
            }
        }
        Ok(None)
    }

    fn make(&mut self, call: Call, navigator: &mut Navigator) -> Option<Mismatch> {
        let (Call::Input(now, _) | Call::Tick(now, _)) = call;
        if now > Seconds::MIN {
            self.seconds = now - *self.start.get_or_insert(now);
        }
        match call {
            Call::Input(now, Input::JobDone(recorded)) => {
                let job = recorded.id().and_then(|id| self.jobs.remove(&id));
                let _ = navigator.handle(now, Input::JobDone(job.map_or(recorded, Job::run)));
            }
            // What was refused in flight is refused again.
            Call::Input(now, input) => _ = navigator.handle(now, input),
            Call::Tick(now, recorded) => {
                self.ticks += 1;
                let replayed = navigator.tick(now);
                if replayed != recorded {
                    return Some(Mismatch {
                        recorded,
                        replayed,
                        mode: navigator.mode().name(),
                        pose: navigator.pose(),
                    });
                }
            }
        }
        while let Some(job) = navigator.poll_job() {
            self.jobs.extend(job.id().map(|id| (id, job)));
        }
        while navigator.poll_event().is_some() {}
        None
    }
}
