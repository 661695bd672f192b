//! The thread that writes a recording, so that no disk can delay a command.

use super::{
    folder::RecordingFolder, format::Header, reader::RecordingReader, writer::RecordingWriter,
};
use crate::{
    base::{
        failure::{ErrorCode, Failure},
        file,
        spelling::quoted,
    },
    navigator::{Backlog, Config, JournalEntry, Navigator},
};
use std::{
    error::Error,
    fs::File,
    path::Path,
    sync::mpsc::{Receiver, RecvTimeoutError, Sender, channel},
    thread::{self, JoinHandle},
    time::{Duration, Instant},
};

/// The backlog is taken this often, which keeps it small enough for the processor's cache.
const TAKING_PERIOD: Duration = Duration::from_millis(20);
/// A process that is killed loses about this much of its flight.
const FLUSHING_PERIOD: Duration = Duration::from_secs(1);
/// A simulator waits while the recorder is this many entries behind.
const SIMULATORS_LEAD: usize = 20_000;

/// A line for the program's log: good news, or a warning.
pub type Remark = Result<String, String>;

/// Where a recording goes.
pub enum RecordingTarget {
    File(File),
    Folder(RecordingFolder),
}

impl RecordingTarget {
    /// Only a recording is ever replaced, and only once the new flight has begun.
    pub fn file(path: &Path) -> Result<RecordingTarget, Failure> {
        let has_contents = path
            .metadata()
            .is_ok_and(|found| found.is_file() && found.len() > 0);
        if has_contents && RecordingReader::open(path).is_err() {
            let name = quoted(&path.to_string_lossy());
            return Err(
                ErrorCode::ForbiddenPath.because(format!("{name} exists and is not a recording"))
            );
        }
        let file = File::options()
            .write(true)
            .create(true)
            .truncate(false)
            .open(path);
        Ok(RecordingTarget::File(
            file.map_err(|error| file::not_written(path, error))?,
        ))
    }
}

/// Dropping it ends the file, and waits for that.
#[derive(Debug)]
pub struct Recorder {
    backlog: Backlog,
    /// The thread finishes when this is dropped.
    running: Option<Sender<()>>,
    thread: Option<JoinHandle<()>>,
}

impl Recorder {
    /// A new navigator, and its recorder if there is a target.
    pub fn start(
        config: Config,
        target: Option<RecordingTarget>,
        tell: impl Fn(Remark) + Send + 'static,
    ) -> Result<(Navigator, Option<Recorder>), Failure> {
        let Some(target) = target else {
            return Ok((Navigator::new(config), None));
        };
        let header = Header::new(&config.params);
        let backlog = Backlog::default();
        let entries = backlog.clone();
        let (running, is_running) = channel();
        let work = move || {
            if let Err(error) = record(target, header, &entries, &is_running, &tell) {
                entries.stop();
                // mcap's own text for a failed write does not say why it failed.
                let cause = error.source().unwrap_or(&*error);
                tell(Err(format!(
                    "the recording has stopped, and the flight goes on: {cause}"
                )));
            }
        };
        let thread = thread::Builder::new()
            .name("recording".to_owned())
            .spawn(work);
        let thread = thread.map_err(|error| {
            ErrorCode::FileError.because(format!("cannot start a thread: {error}"))
        })?;
        let navigator = Navigator::recorded(config, backlog.clone());
        let recorder = Recorder {
            backlog,
            running: Some(running),
            thread: Some(thread),
        };
        Ok((navigator, Some(recorder)))
    }

    /// For a simulator, whose clock can wait for the disk.
    pub fn catch_up(&self) {
        while self.backlog.count() > SIMULATORS_LEAD {
            thread::sleep(TAKING_PERIOD / 4);
        }
    }

    /// The flight has failed, for a reason that the navigator may not know.
    pub fn note_failure(&self, failure: Failure) {
        self.backlog.push(JournalEntry::Verdict(failure));
    }
}

impl Drop for Recorder {
    fn drop(&mut self) {
        self.running = None;
        let _ = self.thread.take().map(JoinHandle::join);
    }
}

fn record(
    target: RecordingTarget,
    mut header: Header,
    backlog: &Backlog,
    is_running: &Receiver<()>,
    tell: &impl Fn(Remark),
) -> Result<(), Box<dyn Error>> {
    let has_ended = || is_running.recv_timeout(TAKING_PERIOD) != Err(RecvTimeoutError::Timeout);
    let (mut writer, mut folder) = match target {
        RecordingTarget::File(file) => {
            if file.metadata()?.len() > 0 {
                while !backlog.has_tick() && !has_ended() {}
                if !backlog.has_tick() {
                    return Ok(());
                }
                file.set_len(0)?;
            }
            (RecordingWriter::new(file, &header)?, None)
        }
        RecordingTarget::Folder(mut folder) => {
            (begin_file(&mut folder, &mut header, tell)?, Some(folder))
        }
    };
    let mut entries = Vec::new();
    let mut flushed = Instant::now();
    loop {
        let is_over = has_ended();
        entries = backlog.exchange(entries).ok_or("the disk is too slow")?;
        for entry in entries.drain(..) {
            writer.write(entry)?;
        }
        if is_over {
            return Ok(writer.finish()?);
        }
        if flushed.elapsed() >= FLUSHING_PERIOD {
            flushed = Instant::now();
            writer.flush()?;
            if let Some(folder) = folder.as_mut().filter(|folder| folder.is_file_full()) {
                header.is_continuation = true;
                writer.hand_over(begin_file(folder, &mut header, tell)?)?;
            }
        }
    }
}

fn begin_file(
    folder: &mut RecordingFolder,
    header: &mut Header,
    tell: &impl Fn(Remark),
) -> Result<RecordingWriter, Box<dyn Error>> {
    let (file, path) = folder.new_file()?;
    header.kept_as = path
        .file_name()
        .map(|name| name.to_string_lossy().into_owned());
    let writer = RecordingWriter::new(file, header)?;
    tell(Ok(format!(
        "the flight is being recorded in {}",
        path.display()
    )));
    Ok(writer)
}
