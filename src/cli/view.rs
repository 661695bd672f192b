//! `hover-nav view`.

use super::{
    building::BuildingArgs,
    check::summary,
    outcome::Outcome,
    output::{print, refuse_overwriting},
};
use crate::{base::file, map::Map, plot::Picture};
use std::path::PathBuf;

#[derive(clap::Args)]
#[command(allow_negative_numbers = true)]
pub struct Args {
    /// The map file
    map: PathBuf,
    /// The page to write
    #[arg(short, long, value_name = "FILE.html")]
    output: PathBuf,
    /// Also draw the walls of this building, in any format that `import` takes
    #[arg(long, value_name = "WORLD")]
    world: Option<PathBuf>,
    #[command(flatten)]
    building: BuildingArgs,
}

pub fn run(args: &Args) -> Outcome {
    refuse_overwriting(
        &[Some(&args.output)],
        &[Some(&args.map), args.world.as_ref()],
    )?;
    let map = Map::load(&args.map)?;

    let title = format!(
        "{}: {}",
        args.map.file_name().unwrap_or_default().display(),
        summary(&map)
    );
    let mut picture = Picture::new(&title).map(&map);
    if let Some(path) = &args.world {
        picture = picture.lines(
            "walls",
            args.building
                .read(path, &[Some(&args.output)])?
                .world
                .outlines(),
        );
    }
    file::replace(&args.output, picture.page().as_bytes())?;
    Ok(print(args.output.display())?)
}
