//! Other formats to a map.

mod free_space;
mod nav2;
mod octomap;
mod settings;

use crate::{
    base::{file, file_error::Problem},
    map::Map,
    world::World,
};
use free_space::{through_free_space, world_field};
pub use settings::Settings;
use settings::{Imported, Progress};

/// The format is found from the contents.
pub fn import(bytes: Vec<u8>, settings: Settings, progress: Progress) -> Result<Imported, Problem> {
    if bytes.starts_with(b"# Octomap") {
        let (field, notes) = octomap::field(&bytes, settings.radius())?;
        return through_free_space(&field, notes, settings, progress);
    }
    let text = file::decode(bytes)?;
    match text.trim_start().chars().next() {
        Some('<') => {
            let world = World::parse(&text)?;
            let (field, notes) = world_field(&world, settings.radius(), progress)?;
            through_free_space(&field, notes, settings, progress)
        }
        Some('/') => Err(Problem::at(
            1,
            "not valid JSON: it starts with a comment, and JSON has none",
        )),
        Some('{' | '[') => nav2::import(&text, settings),
        None => Err(Problem::whole("the file is empty")),
        _ if Map::parse(&text).is_ok() => Err(Problem::whole("this is already a hover_nav map")),
        _ => Err(Problem::whole(
            "this is not a Gazebo SDF world, an OctoMap .bt or a Nav2 route GeoJSON",
        )),
    }
}
