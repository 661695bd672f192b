//! `load_map` and `save_map`.

use crate::{
    base::{failure::Failure, geometry::Seconds},
    map::{Limits, Map, check_replaceable},
    navigator::{Navigator, NewMap},
    runtime::Pool,
};
use std::{
    collections::VecDeque,
    io,
    path::{Path, PathBuf},
    sync::mpsc::Receiver,
    time::Duration,
};

pub struct MapFiles {
    pool: Pool,
    /// The saves that are under way, oldest first. Each gives the file's whole path.
    saves: VecDeque<Receiver<Result<PathBuf, Failure>>>,
    last_saved: Option<PathBuf>,
    /// A save has been begun since the last load, so its file may not be there yet.
    may_be_saving: bool,
}

impl MapFiles {
    pub fn new() -> io::Result<MapFiles> {
        Ok(MapFiles {
            pool: Pool::start("filing", 1)?,
            saves: VecDeque::new(),
            last_saved: None,
            may_be_saving: false,
        })
    }

    /// Whether loading `path` may take long.
    pub fn is_slow_to_load(&self, path: &Path) -> bool {
        self.may_be_saving || path.exists()
    }

    pub fn load(&mut self, path: &Path, limits: Limits) -> Result<NewMap, Failure> {
        self.await_saves(Seconds::INFINITY)?;
        self.may_be_saving = false;
        let mut map = NewMap::from(Map::load_for_flight(path, limits)?);
        map.is_own = self.last_saved.is_some() && self.last_saved == path.canonicalize().ok();
        Ok(map)
    }

    /// Begins to save the map as it now is.
    pub fn save(&mut self, path: PathBuf, navigator: &Navigator) -> Result<(), Failure> {
        let snapshot = navigator.snapshot()?;
        self.may_be_saving = true;
        self.saves.push_back(self.pool.ask(move || {
            check_replaceable(&path, Limits::default())?;
            snapshot.into_map().save(&path)?;
            Ok(path.canonicalize().unwrap_or(path))
        }));
        Ok(())
    }

    /// Waits up to `patience` for each save that is under way. Gives the failure of one that has ended badly.
    pub fn await_saves(&mut self, patience: Seconds) -> Result<(), Failure> {
        let patience = Duration::try_from_secs_f64(patience.max(0.0)).unwrap_or(Duration::MAX);
        while let Some(saved) = self
            .saves
            .front()
            .and_then(|save| save.recv_timeout(patience).ok())
        {
            self.saves.pop_front();
            self.last_saved = Some(saved?);
        }
        Ok(())
    }
}
