//! Saves what is being learned, at intervals and on exit, so that a crash or a signal loses little.

use super::{
    clock::Beat,
    pool::Pool,
    process::{Fallible, NAME},
};
use crate::{
    base::geometry::Seconds,
    map::{AutosaveFile, MapFolder},
    mapping::{MapGeneration, TouchMap},
    navigator::Navigator,
    params::Params,
};
use std::sync::{Arc, Mutex, PoisonError};

/// Enough to tell that something has been learned.
#[derive(Clone, Copy, PartialEq)]
struct Progress {
    generation: MapGeneration,
    nodes: usize,
    volume: f64,
    marks: u64,
}

pub struct Autosave {
    /// None if the parameters turn it off.
    beat: Option<Beat>,
    pool: Pool,
    folder: MapFolder,
    given_map: String,
    file: Option<Arc<Mutex<AutosaveFile>>>,
    saved: Option<Progress>,
}

impl Autosave {
    pub fn new(params: &Params, folder: MapFolder) -> Fallible<Autosave> {
        let period = params.autosave_period;
        Ok(Autosave {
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
        let mapper = navigator.mapper();
        let progress = Progress {
            generation: mapper.generation(),
            nodes: mapper.node_count(),
            volume: mapper.touch_map().map_or(0.0, TouchMap::volume),
            marks: mapper.marks_made(),
        };
        // A single node is only where the robot stands.
        let is_empty = progress.nodes <= 1 && progress.marks == 0;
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
            .is_some_and(|saved| saved.generation != progress.generation)
        {
            self.file = None;
        }
        let new_file = || Arc::new(Mutex::new(AutosaveFile::new(&self.folder, &self.given_map)));
        let file = self.file.get_or_insert_with(new_file).clone();
        self.pool.run(move || {
            let mut file = file.lock().unwrap_or_else(PoisonError::into_inner);
            match file.save(&snapshot.into_map()) {
                Ok(Some(path)) => {
                    r2r::log_info!(NAME, "what is learned is being saved in {}", path.display())
                }
                Ok(None) => {}
                Err(error) => r2r::log_warn!(NAME, "what is learned could not be saved: {error}"),
            }
        });
    }
}
