//! `hover-nav import`.

use super::{
    building::BuildingArgs,
    check::summary,
    outcome::Outcome,
    output::{print, refuse_overwriting, warn},
    places::position,
};
use crate::{
    base::{
        failure::ErrorCode,
        file,
        file_error::FileError,
        scalar::{at_least, check_name, number},
    },
    import::{MapOptions, Unknown, import},
    map::{Limits, Map},
};
use indicatif::{ProgressBar, ProgressStyle};
use std::{
    path::PathBuf,
    time::{Duration, Instant},
};

#[derive(clap::Args)]
#[command(allow_negative_numbers = true)]
pub struct Args {
    /// A Gazebo world, a mesh, a floor plan's YAML, a cloud, an OctoMap, or a Nav2 or Open-RMF route graph
    file: PathBuf,
    /// The map to write
    #[arg(short, long, value_name = "MAP")]
    output: PathBuf,
    /// The robot's radius in metres, for a building [default: 0.25]
    #[arg(long, value_name = "R", value_parser = at_least_a_hundredth)]
    radius: Option<f64>,
    /// The height in metres of a route graph's nodes that have no z [default: 1]
    #[arg(long, value_name = "H", value_parser = number)]
    height: Option<f64>,
    /// The speed in m/s that a route graph's speed_limit is a share of [default: 0.5]
    #[arg(long, value_name = "V", value_parser = at_least_a_hundredth)]
    full_speed: Option<f64>,
    /// Keep only the space of a building that can be reached from here, and number its rooms from here
    #[arg(long, value_name = "X,Y,Z", allow_hyphen_values = true, value_parser = position)]
    seed_point: Option<[f64; 3]>,
    /// The space outside a shell with open ends [default: blocked for a sewer or a mine, free for an open site]
    #[arg(long, ignore_case = true)]
    outside: Option<Unknown>,
    /// The environment of every region, or of those above --water-level [default: air]
    #[arg(long, value_name = "E", value_parser = name)]
    environment: Option<String>,
    /// The regions below this height are water, and pipes cross the surface
    #[arg(long, value_name = "Z", value_parser = number)]
    water_level: Option<f64>,
    /// The name of the map's frame [default: map]
    #[arg(long, value_name = "NAME", value_parser = name)]
    frame: Option<String>,
    #[command(flatten)]
    building: BuildingArgs,
}

fn name(text: &str) -> Result<String, String> {
    check_name(text.trim()).map(|()| text.trim().to_owned())
}

fn at_least_a_hundredth(text: &str) -> Result<f64, String> {
    at_least(0.01)(text)
}

pub fn run(args: &Args) -> Outcome {
    refuse_overwriting(&[Some(&args.output)], &[Some(&args.file)])?;
    let options = MapOptions {
        environment: args.environment.as_deref().map(str::to_lowercase),
        water_level: args.water_level,
        frame: args.frame.clone(),
        radius: args.radius,
        height: args.height,
        full_speed: args.full_speed,
        outside: args.outside,
        seed_point: args.seed_point.map(Into::into),
    };
    let style = ProgressStyle::with_template("{msg} {wide_bar} {pos}%")
        .unwrap_or_else(|_| ProgressStyle::default_bar());
    // The bar shows only on a terminal, and only once the work has taken a second.
    let bar = ProgressBar::new(100).with_style(style);
    let began = Instant::now();
    let show = |stage: &'static str, share: f64| {
        if began.elapsed() >= Duration::from_secs(1) {
            bar.set_message(stage);
            bar.set_position((share * 100.0) as u64);
        }
    };
    let imported = import(&args.file, &args.building.options(), &options, &show);
    bar.finish_and_clear();
    let imported = imported?;
    refuse_overwriting(
        &[Some(&args.output)],
        &imported.files.iter().map(Some).collect::<Vec<_>>(),
    )?;
    imported
        .notes
        .iter()
        .chain(&imported.map.warnings())
        .for_each(warn);
    let text = imported.map.to_yaml();
    let summary = summary(&imported.map);
    drop(imported);
    if text.len() > Limits::default().bytes {
        return Err(ErrorCode::BadMap
            .because("the map would be too large to load; give --bounds, --seed-point or a larger --radius")
            .into());
    }
    Map::parse(&text).map_err(|error| {
        let cause = format!("it gives a map that would not load: {error}");
        FileError::whole(&args.file, cause)
    })?;
    file::replace(&args.output, text.as_bytes())?;
    Ok(print(format_args!("{}: {summary}", args.output.display()))?)
}
