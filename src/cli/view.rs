//! `hover-nav view`.

use super::{
    building::BuildingArgs,
    check::summary,
    outcome::Outcome,
    output::{print, refuse_overwriting, refuse_replacing},
};
use crate::{
    base::{
        failure::{ErrorCode, invalid},
        file,
    },
    map::Map,
    mission::SavedReport,
    plot::{Picture, surfaces_as_ply},
    recording::{RecordedFlight, is_mcap},
};
use std::path::PathBuf;

#[derive(clap::Args)]
#[command(allow_negative_numbers = true)]
pub struct Args {
    /// A map, or a flight's recording
    #[arg(value_name = "MAP|FLIGHT.mcap")]
    file: PathBuf,
    /// The page to write, or a FILE.ply for the map's surfaces as a mesh
    #[arg(short, long, value_name = "FILE.html")]
    output: PathBuf,
    /// Also draw the walls of this building, in any format that `import` takes
    #[arg(long, value_name = "WORLD")]
    world: Option<PathBuf>,
    /// Also draw what the inspections of this mission report touched and found
    #[arg(long, value_name = "FILE.json")]
    report: Option<PathBuf>,
    #[command(flatten)]
    building: BuildingArgs,
}

pub fn run(args: &Args) -> Outcome {
    refuse_overwriting(
        &[Some(&args.output)],
        &[Some(&args.file), args.world.as_ref(), args.report.as_ref()],
    )?;
    refuse_replacing(&[Some(&args.output)], None)?;
    let is_export = args
        .output
        .extension()
        .is_some_and(|extension| extension.eq_ignore_ascii_case("ply"));
    let mut picture = if is_mcap(&args.file) {
        let flight = RecordedFlight::read(&args.file)?;
        if is_export {
            let no_map = || ErrorCode::NoMap.because("the flight had no map");
            return export_surfaces(args, flight.map.as_ref().ok_or_else(no_map)?);
        }
        Picture::of_flight(&flight, flight.map.as_ref())
    } else {
        let map = Map::load(&args.file)?;
        map.check_positions("be drawn")?;
        if is_export {
            return export_surfaces(args, &map);
        }
        let name = args.file.file_name().unwrap_or_default().display();
        Picture::new(&format!("{name}: {}", summary(&map))).map(&map)
    };
    if let Some(path) = &args.world {
        let building = args.building.read(path, &[Some(&args.output)])?;
        picture = picture.lines("walls", building.world.outlines());
    }
    if let Some(path) = &args.report {
        picture = picture.inspections(&SavedReport::load(path)?);
    }
    file::replace(&args.output, picture.page().as_bytes())?;
    Ok(print(args.output.display())?)
}

fn export_surfaces(args: &Args, map: &Map) -> Outcome {
    let refusal = if args.world.is_some() || args.report.is_some() {
        "a PLY file holds only the map's surfaces; leave out --world and --report"
    } else if map.surfaces().is_empty() {
        "the map has no surfaces to export; importing and exploring write them"
    } else {
        file::replace(&args.output, surfaces_as_ply(map).as_bytes())?;
        return Ok(print(args.output.display())?);
    };
    Err(invalid(refusal).into())
}
