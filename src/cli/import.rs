//! `hover-nav import`.

use super::{
    check::summary,
    outcome::Outcome,
    output::{Data, print, refuse_overwriting, refuse_replacing, warn},
};
use crate::{
    base::{failure::ErrorCode, file, file_error::FileError},
    import::{MapOptions, ReadOptions, import},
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
    #[command(flatten)]
    mapping: MapOptions,
    #[command(flatten)]
    reading: ReadOptions,
}

pub fn run(args: &Args) -> Outcome {
    refuse_overwriting(&[Some(&args.output)], &[Some(&args.file)])?;
    refuse_replacing(&[Some(&args.output)], Some(Data::Map))?;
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
    let imported = import(&args.file, &args.reading, &args.mapping, &show);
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
