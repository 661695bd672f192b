//! `hover-nav import`.

use super::{
    check::summary,
    outcome::Outcome,
    output::{print, refuse_overwriting, tell, warn},
    places::position,
};
use crate::{
    base::{
        failure::{ErrorCode, Failure},
        file,
        file_error::FileError,
        scalar::number,
    },
    import::{Settings, import},
    map::{Limits, Map},
};
use indicatif::{ProgressBar, ProgressStyle};
use std::{
    cell::Cell,
    path::PathBuf,
    time::{Duration, Instant},
};

#[derive(clap::Args)]
#[command(allow_negative_numbers = true)]
pub struct Args {
    /// A Gazebo SDF world, an OctoMap .bt or a Nav2 route GeoJSON
    file: PathBuf,
    /// The map to write
    #[arg(short, long, value_name = "MAP")]
    output: PathBuf,
    /// The robot's radius in metres, for a world or a scan [default: 0.25]
    #[arg(long, value_name = "R", value_parser = at_least_a_hundredth)]
    radius: Option<f64>,
    /// The height in metres of a route graph's nodes that have no z [default: 1]
    #[arg(long, value_name = "H", value_parser = number)]
    height: Option<f64>,
    /// The speed in m/s that a route graph's speed_limit is a share of [default: 0.5]
    #[arg(long, value_name = "V", value_parser = at_least_a_hundredth)]
    full_speed: Option<f64>,
    /// Keep only the space of a world or a scan that can be reached from here
    #[arg(long, value_name = "X,Y,Z", allow_hyphen_values = true, value_parser = position)]
    seed_point: Option<[f64; 3]>,
}

fn at_least_a_hundredth(text: &str) -> Result<f64, String> {
    number(text).and_then(|value| {
        if value >= 0.01 {
            Ok(value)
        } else {
            Err("it must be 0.01 or more".to_owned())
        }
    })
}

/// Nothing for quick work. Then a bar on a terminal, or a line for each tenth elsewhere.
struct Meter {
    began: Instant,
    bar: ProgressBar,
    shown: Cell<(&'static str, u64)>,
}

impl Meter {
    fn show(&self, stage: &'static str, share: f64) {
        let percent = (share * 100.0) as u64;
        if self.shown.replace((stage, percent)) == (stage, percent)
            || self.began.elapsed() < Duration::from_secs(1)
        {
            return;
        }
        self.bar.set_message(stage);
        self.bar.set_position(percent);
        if self.bar.is_hidden() && percent.is_multiple_of(10) {
            tell(format_args!("{stage}: {percent}%"));
        }
    }
}

pub fn run(args: &Args) -> Outcome {
    refuse_overwriting(&[Some(&args.output)], &[Some(&args.file)])?;
    let settings = Settings {
        radius: args.radius,
        height: args.height,
        full_speed: args.full_speed,
        seed_point: args.seed_point.map(Into::into),
    };
    let style = ProgressStyle::with_template("{msg} {wide_bar} {pos}%")
        .unwrap_or_else(|_| ProgressStyle::default_bar());
    let meter = Meter {
        began: Instant::now(),
        bar: ProgressBar::new(100).with_style(style),
        shown: Cell::new(("", 0)),
    };
    let imported = import(
        file::read(&args.file, Limits::default().bytes)?,
        settings,
        &|stage, share| meter.show(stage, share),
    );
    meter.bar.finish_and_clear();
    let imported = imported.map_err(|problem| FileError::new(&args.file, vec![problem]))?;
    imported
        .notes
        .iter()
        .chain(&imported.map.warnings())
        .for_each(warn);
    let text = imported.map.to_yaml();
    if text.len() > Limits::default().bytes {
        return Err(ErrorCode::BadMap
            .because("the map would be too large to load; give a larger --radius or a --seed-point")
            .into());
    }
    Map::parse(&text).map_err(|error| {
        Failure::from(FileError::whole(
            &args.file,
            format!("it gives a map that would not load: {error}"),
        ))
    })?;
    file::replace(&args.output, text.as_bytes())?;
    Ok(print(format_args!(
        "{}: {}",
        args.output.display(),
        summary(&imported.map)
    ))?)
}
