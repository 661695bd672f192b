//! `~/load_map` and `~/save_map`.

use super::{Calls, Fallible, convert, node::Node, sent, serve, waiting};
use crate::{
    failure::{Code, Failure},
    map::Map,
    map_folder::MapFolder,
    navigator::prepare,
    params::Params,
    planner::Planner,
};
use r2r::{
    ServiceRequest,
    hover_nav::srv::{LoadMap, SaveMap},
};
use std::path::{Path, PathBuf};

/// With this many loads and saves unanswered, the next is told that the node is busy.
const MOST_WAITING: usize = 4;

pub struct MapFiles {
    load_map: Calls<LoadMap::Service>,
    save_map: Calls<SaveMap::Service>,
    folder: MapFolder,
}

impl MapFiles {
    pub fn new(ros: &mut r2r::Node, params: &Params) -> Fallible<MapFiles> {
        let folder = if !params.map_folder.is_empty() {
            std::path::absolute(&params.map_folder)?
        } else if !params.map.is_empty() {
            std::path::absolute(&params.map)?.with_file_name("")
        } else {
            let ros_home =
                std::env::var_os("ROS_HOME").map(PathBuf::from).or_else(|| Some(std::env::home_dir()?.join(".ros")));
            std::path::absolute(ros_home.unwrap_or_default().join("hover_nav"))?
        };
        Ok(MapFiles {
            load_map: serve(ros, "~/load_map")?,
            save_map: serve(ros, "~/save_map")?,
            folder: MapFolder(folder),
        })
    }
}

/// A map ready for the navigator, and its warnings.
pub fn load(path: &Path, params: &Params) -> Result<(Planner, Vec<String>), Failure> {
    let map = Map::load_within(path, params.limits())?;
    let warnings = map.warnings();
    Ok((prepare(map, params), warnings))
}

impl Node {
    pub fn answer_map_files(&mut self) {
        while let Some(call) = waiting(&mut self.map_files.load_map) {
            self.load_map(call);
        }
        while let Some(call) = waiting(&mut self.map_files.save_map) {
            self.save_map(call);
        }
    }

    fn free_folder(&self) -> Result<MapFolder, Failure> {
        let busy = || Code::Busy.because("other maps are being loaded or saved; try again");
        (self.filing.load() < MOST_WAITING).then(|| self.map_files.folder.clone()).ok_or_else(busy)
    }

    fn load_map(&mut self, call: ServiceRequest<LoadMap::Service>) {
        let (path, params) = (call.message.path.clone(), self.params.clone());
        let finish = move |node: &mut Node, loaded: Result<(Planner, Vec<String>), Failure>| {
            let (error_code, mut error_msg) = convert::verdict(&loaded);
            let mut warnings = Vec::new();
            match loaded {
                Ok((planner, found)) => {
                    node.navigator.set_map(planner);
                    node.frames.applied = None;
                    warnings = found;
                }
                Err(_) => error_msg += "; the map in use is unchanged",
            }
            let map_revision = node.navigator.status(node.clock.now).map_revision;
            sent(call.respond(LoadMap::Response { error_code, error_msg, warnings, map_revision }));
        };
        match self.free_folder() {
            Err(busy) => finish(self, Err(busy)),
            Ok(folder) => self.filing.run_then(move || {
                let loaded = folder.resolve(&path).and_then(|path| load(&path, &params));
                move |node: &mut Node| finish(node, loaded)
            }),
        }
    }

    fn save_map(&mut self, call: ServiceRequest<SaveMap::Service>) {
        let path = call.message.path.clone();
        let finish = move |saved: Result<PathBuf, Failure>| {
            let (error_code, error_msg) = convert::verdict(&saved);
            sent(call.respond(SaveMap::Response {
                error_code,
                error_msg,
                path: saved.unwrap_or_default().display().to_string(),
            }));
        };
        match self.free_folder().and_then(|folder| Ok((folder, self.navigator.snapshot()?))) {
            Err(failure) => finish(Err(failure)),
            Ok((folder, snapshot)) => self.filing.run(move || {
                finish(folder.for_saving(&path).and_then(|path| Ok(snapshot.map().save(&path).map(|()| path)?)));
            }),
        }
    }
}
