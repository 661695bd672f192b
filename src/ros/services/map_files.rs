//! `~/load_map` and `~/save_map`.

use crate::{
    base::failure::{ErrorCode, Failure},
    map::{Map, MapFolder},
    navigator::{Config, Navigator, NewMap, Order},
    ros::{convert, executor::Callback, process::Fallible, replies::Call},
    runtime::Pool,
};
use r2r::hover_nav::srv::{LoadMap, SaveMap};
use std::path::PathBuf;

/// With this many loads and saves unanswered, the next is told that the node is busy.
const MOST_WAITING: usize = 4;

/// A map that is ready for the navigator.
pub struct LoadedMap {
    pub path: PathBuf,
    pub map: NewMap,
    pub warnings: Vec<String>,
}

impl LoadedMap {
    /// Slow: keep it off the control path.
    pub fn load(path: PathBuf, config: &Config) -> Result<LoadedMap, Failure> {
        let map = Map::load_for_flight(&path, config.params.map_limits())?;
        Ok(LoadedMap {
            path,
            warnings: map.warnings(),
            map: NewMap::from(map).prepared_for(config),
        })
    }
}

/// What the filing thread hands back, with the call that is waiting for it.
pub enum Filed {
    Loaded(Call<LoadMap::Service>, Result<LoadedMap, Failure>),
    Saved(Call<SaveMap::Service>, Result<PathBuf, Failure>),
}

pub struct MapFiles {
    folder: MapFolder,
    pool: Pool,
    on_filed: Callback<Filed>,
    last_saved: Option<PathBuf>,
}

impl MapFiles {
    pub fn new(folder: MapFolder, on_filed: Callback<Filed>) -> Fallible<MapFiles> {
        Ok(MapFiles {
            folder,
            pool: Pool::start("filing", 1)?,
            on_filed,
            last_saved: None,
        })
    }

    pub fn load(&mut self, call: Call<LoadMap::Service>, navigator: &mut Navigator) {
        if let Err(busy) = self.check_free() {
            return self.finish(Filed::Loaded(call, Err(busy)), navigator);
        }
        let config = navigator.config().clone();
        self.file(move |folder| {
            let path = folder.for_loading(&call.request().path);
            let loaded = path.and_then(|path| LoadedMap::load(path, &config));
            Filed::Loaded(call, loaded)
        });
    }

    pub fn save(&mut self, call: Call<SaveMap::Service>, navigator: &mut Navigator) {
        match self.check_free().and_then(|()| navigator.snapshot()) {
            Err(failure) => self.finish(Filed::Saved(call, Err(failure)), navigator),
            Ok(snapshot) => self.file(move |folder| {
                let saved = folder.save(&call.request().path, || snapshot.into_map());
                Filed::Saved(call, saved)
            }),
        }
    }

    pub fn finish(&mut self, filed: Filed, navigator: &mut Navigator) {
        match filed {
            Filed::Loaded(call, loaded) => call.reply(self.take_map(loaded, navigator)),
            Filed::Saved(call, saved) => {
                let (error_code, error_msg) = convert::verdict(&saved);
                let path = saved
                    .as_ref()
                    .map(|path| path.display().to_string())
                    .unwrap_or_default();
                self.last_saved = saved.ok().or(self.last_saved.take());
                call.reply(SaveMap::Response {
                    error_code,
                    error_msg,
                    path,
                });
            }
        }
    }

    fn take_map(
        &self,
        loaded: Result<LoadedMap, Failure>,
        navigator: &mut Navigator,
    ) -> LoadMap::Response {
        let (error_code, mut error_msg) = convert::verdict(&loaded);
        let warnings = match loaded {
            Ok(LoadedMap {
                path,
                mut map,
                warnings,
            }) => {
                map.is_own = self.last_saved == Some(path);
                let _ = navigator.obey(Order::UseMap(map));
                warnings
            }
            Err(_) => {
                error_msg += "; the map in use is unchanged";
                Vec::new()
            }
        };
        LoadMap::Response {
            error_code,
            error_msg,
            warnings,
            map_revision: navigator.map().revision(),
        }
    }

    fn check_free(&self) -> Result<(), Failure> {
        if self.pool.load() >= MOST_WAITING {
            return Err(ErrorCode::Busy.because("other maps are being loaded or saved; try again"));
        }
        Ok(())
    }

    fn file(&self, work: impl FnOnce(&MapFolder) -> Filed + Send + 'static) {
        let folder = self.folder.clone();
        let on_filed = self.on_filed.clone();
        self.pool.run(move || on_filed(work(&folder)));
    }
}
