//! `hover-nav view`.

use super::{
    check::summary,
    outcome::Outcome,
    output::{print, refuse_overwriting, warn},
};
use crate::{base::file, map::Map, plot::Picture, world::World};
use std::path::PathBuf;

#[derive(clap::Args)]
pub struct Args {
    /// The map file
    map: PathBuf,
    /// The page to write
    #[arg(short, long, value_name = "FILE.html")]
    output: PathBuf,
    /// Also draw the walls of this Gazebo world
    #[arg(long, value_name = "WORLD.sdf")]
    world: Option<PathBuf>,
}

pub fn run(args: &Args) -> Outcome {
    refuse_overwriting(
        &[Some(&args.output)],
        &[Some(&args.map), args.world.as_ref()],
    )?;
    let map = Map::load(&args.map)?;
    let world = args.world.as_deref().map(World::load).transpose()?;
    let title = format!(
        "{}: {}",
        args.map.file_name().unwrap_or_default().display(),
        summary(&map)
    );
    let mut picture = Picture::new(&title).map(&map);
    if let Some(world) = &world {
        world.skipped.iter().for_each(warn);
        picture = picture.lines("walls", world.outlines());
    }
    file::replace(&args.output, picture.page().as_bytes())?;
    Ok(print(args.output.display())?)
}
