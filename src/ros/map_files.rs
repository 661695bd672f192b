//! `~/load_map` and `~/save_map`.

use super::{Fallible, convert, node::Node, replies::Call, wiring::Wiring};
use crate::{
    failure::{Code, Failure},
    geometry::Pose,
    map::Map,
    map_folder::MapFolder,
    navigator::prepare,
    params::Params,
    planner::Planner,
};
use r2r::hover_nav::srv::{LoadMap, SaveMap};
use std::path::{Path, PathBuf};

/// With this many loads and saves unanswered, the next is told that the node is busy.
const MOST_WAITING: usize = 4;

pub fn wire(wiring: &mut Wiring) -> Fallible<()> {
    wiring.serve("~/load_map", Node::load_map)?;
    wiring.serve("~/save_map", Node::save_map)
}

/// A map ready for the navigator, and its warnings.
type Loaded = (Planner, Vec<String>);

pub fn load(path: &Path, params: &Params) -> Result<Loaded, Failure> {
    let map = Map::load_within(path, params.limits())?;
    let warnings = map.warnings();
    Ok((prepare(map, params), warnings))
}

impl Node {
    fn free_folder(&self) -> Result<MapFolder, Failure> {
        let busy = || Code::Busy.because("other maps are being loaded or saved; try again");
        (self.workers.filing.load() < MOST_WAITING).then(|| self.map_folder.clone()).ok_or_else(busy)
    }

    fn load_map(&mut self, call: Call<LoadMap::Service>) {
        let (path, params) = (call.request().path.clone(), self.params.clone());
        let finish = move |node: &mut Node, loaded: Result<(PathBuf, Loaded), Failure>| {
            let (error_code, mut error_msg) = convert::verdict(&loaded);
            let mut warnings = Vec::new();
            match loaded {
                Ok((path, (planner, found))) => {
                    // A map that was just learned and saved is still in the odometry's frame.
                    let is_own = node.last_saved == Some(path) && node.navigator.is_in_own_frame();
                    node.navigator.set_map(planner);
                    if is_own {
                        node.navigator.set_transform(Pose::identity());
                    }
                    warnings = found;
                }
                Err(_) => error_msg += "; the map in use is unchanged",
            }
            let map_revision = node.navigator.status(node.clock.now).map_revision;
            call.reply(LoadMap::Response { error_code, error_msg, warnings, map_revision });
        };
        match self.free_folder() {
            Err(busy) => finish(self, Err(busy)),
            Ok(folder) => self.workers.filing.run_then(move || {
                let loaded = folder.resolve(&path).and_then(|path| Ok((path.clone(), load(&path, &params)?)));
                move |node: &mut Node| finish(node, loaded)
            }),
        }
    }

    fn save_map(&mut self, call: Call<SaveMap::Service>) {
        let path = call.request().path.clone();
        let finish = move |node: &mut Node, saved: Result<PathBuf, Failure>| {
            let (error_code, error_msg) = convert::verdict(&saved);
            if let Ok(path) = &saved {
                node.last_saved = Some(path.clone());
            }
            let path = saved.unwrap_or_default().display().to_string();
            call.reply(SaveMap::Response { error_code, error_msg, path });
        };
        match self.free_folder().and_then(|folder| Ok((folder, self.navigator.snapshot()?))) {
            Err(failure) => finish(self, Err(failure)),
            Ok((folder, snapshot)) => self.workers.filing.run_then(move || {
                let saved = folder.save(&path, || snapshot.map());
                move |node: &mut Node| finish(node, saved)
            }),
        }
    }
}
