//! Saves what is being learned, at intervals and on exit, so that a crash or a signal loses little.

use super::{clock::Beat, pool::Pool};
use crate::{
    base::geometry::Seconds,
    map::{AutosaveFile, MapFolder},
    mapping::LearningProgress,
    navigator::Navigator,
    params::Params,
    recording::Remark,
};
use std::{
    io,
    sync::{Arc, Mutex, PoisonError, mpsc::Sender},
};

pub struct Autosave {
    remarks: Sender<Remark>,
    /// None if the parameters turn it off.
    beat: Option<Beat>,
    pool: Pool,
    folder: MapFolder,
    given_map: String,
    file: Option<Arc<Mutex<AutosaveFile>>>,
    saved: Option<LearningProgress>,
}

impl Autosave {
    pub fn new(
        params: &Params,
        folder: MapFolder,
        remarks: Sender<Remark>,
    ) -> io::Result<Autosave> {
        let period = params.autosave_period;
        Ok(Autosave {
            remarks,
            beat: (period > 0.0).then(|| Beat::every(period)),
            pool: Pool::start("autosaving", 1)?,
            folder,
            given_map: params.map.clone(),
            file: None,
            saved: None,
        })
    }

    pub fn save_if_due(&mut self, now: Seconds, navigator: &Navigator) {
        let is_free = self.pool.load() == 0;
        if is_free && self.beat.as_mut().is_some_and(|beat| beat.is_due(now)) {
            self.save(navigator);
        }
    }

    /// Returns when the file is written.
    pub fn save_on_exit(&mut self, navigator: &Navigator) {
        if self.beat.is_some() {
            self.save(navigator);
            self.pool.wait();
        }
    }

    fn save(&mut self, navigator: &Navigator) {
        let progress = navigator.map().progress();
        // A single node is only where the robot stands.
        let is_empty = progress.trail_nodes <= 1 && progress.marks == 0;
        if is_empty || self.saved == Some(progress) {
            return;
        }
        let Ok(snapshot) = navigator.snapshot() else {
            return;
        };
        // What was learned on an earlier map keeps its own file.
        if self
            .saved
            .replace(progress)
            .is_some_and(|saved| saved.loads != progress.loads)
        {
            self.file = None;
        }
        let new_file = || Arc::new(Mutex::new(AutosaveFile::new(&self.folder, &self.given_map)));
        let file = self.file.get_or_insert_with(new_file).clone();
        let remarks = self.remarks.clone();
        self.pool.run(move || {
            let mut file = file.lock().unwrap_or_else(PoisonError::into_inner);
            let remark = match file.save(&snapshot.into_map()) {
                Ok(None) => return,
                Ok(Some(path)) => Ok(format!(
                    "what is learned is being saved in {}",
                    path.display()
                )),
                Err(error) => Err(format!("what is learned could not be saved: {error}")),
            };
            let _ = remarks.send(remark);
        });
    }
}
