//! Runs a navigator's slow work on threads, and hands each result back as soon as it is ready.

use super::{autosave::Autosave, pool::Pool};
use crate::{
    base::{file::MEBIBYTE, geometry::Seconds, job::Done},
    control::Command,
    map::MapFolder,
    navigator::{Config, Navigator},
    recording::{Recorder, RecordingFolder, RecordingTarget, Remark},
};
use std::{
    io,
    sync::mpsc::{Receiver, Sender, channel},
};

pub struct Runtime {
    /// For the brief jobs, which must not wait behind the making of a map, and for the others.
    routing: Pool,
    mapping: Pool,
    on_done: Sender<Done>,
    done: Receiver<Done>,
    autosave: Autosave,
    recorder: Option<Recorder>,
    remarks: Receiver<Remark>,
}

impl Runtime {
    /// A new navigator, and the runtime that it needs. Both save and record in `folder`.
    pub fn start(config: Config, folder: MapFolder) -> io::Result<(Navigator, Runtime)> {
        let (on_done, done) = channel();
        let (remark, remarks) = channel();
        let most_bytes = config.params.recordings_mib * MEBIBYTE;
        let target = (most_bytes > 0.0)
            .then(|| RecordingTarget::Folder(RecordingFolder::new(folder.path(), most_bytes)));
        let autosave = Autosave::new(&config.params, folder, remark.clone())?;
        let (navigator, recorder) =
            Recorder::start(config, target, move |news| _ = remark.send(news))
                .map_err(io::Error::other)?;
        let runtime = Runtime {
            routing: Pool::start("routing", 1)?,
            mapping: Pool::start("mapping", 1)?,
            on_done,
            done,
            autosave,
            recorder,
            remarks,
        };
        Ok((navigator, runtime))
    }

    /// Call [`follow_up`](Runtime::follow_up) once the command has been sent.
    pub fn tick(&mut self, navigator: &mut Navigator, now: Seconds) -> Option<Command> {
        for done in self.done.try_iter() {
            navigator.handle_done(done);
        }
        navigator.tick(now)
    }

    /// Starts the work that the tick has left.
    pub fn follow_up(&mut self, navigator: &mut Navigator, now: Seconds) {
        while let Some(job) = navigator.poll_job() {
            let pool = if job.is_urgent() {
                &self.routing
            } else {
                &self.mapping
            };
            let on_done = self.on_done.clone();
            pool.run(move || _ = on_done.send(job.run()));
        }
        self.autosave.save_if_due(now, navigator);
    }

    /// Returns once all that was learned is saved, and the recording is whole.
    pub fn finish(&mut self, navigator: &mut Navigator) {
        self.recorder = None;
        self.autosave.save_on_exit(navigator);
    }

    /// Good news, or a warning.
    pub fn poll_remark(&self) -> Option<Remark> {
        self.remarks.try_recv().ok()
    }
}
