//! `hover-nav`: the command line, which needs no ROS.

mod check;
mod import;
mod plan;
mod queries;
mod report;
mod simulate;
mod view;

use crate::{
    failure::{Code, Failure},
    map::{Kind, Map},
    planner::Place,
    store::scalar::number,
};
use clap::{Parser, Subcommand};
use std::{
    io::{ErrorKind, Write},
    path::PathBuf,
    process::ExitCode,
};

/// 3D navigation for hovering robots that have only odometry and a sense of touch.
#[derive(Parser)]
#[command(
    name = "hover-nav",
    version,
    after_help = "Exit status: 0 done; 1 a valid request that cannot be met; 2 bad usage or a bad file."
)]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    /// Check a map, and warn of traps and unreachable parts
    Check(check::Args),
    /// Plan a route on a map
    Plan(plan::Args),
    /// Fly the navigator in a Gazebo world, on a virtual clock
    Simulate(simulate::Args),
    /// Make a map from a Gazebo world, an OctoMap or a Nav2 route graph
    Import(import::Args),
    /// Draw a map as a page that works offline
    View(view::Args),
    /// Print the JSON Schema of the map format, for editors
    Schema,
}

/// A failure, and whether the command has already printed it as JSON.
struct Stop {
    failure: Failure,
    is_printed: bool,
}

impl<E: Into<Failure>> From<E> for Stop {
    fn from(error: E) -> Stop {
        Stop { failure: error.into(), is_printed: false }
    }
}

type Outcome = Result<(), Stop>;

/// Runs the command line.
pub fn main() -> ExitCode {
    let (outcome, json) = match Cli::parse().command {
        Command::Check(args) => (check::run(&args), args.json),
        Command::Plan(args) => (plan::run(&args), args.json),
        Command::Simulate(args) => (simulate::run(&args), args.json),
        Command::Import(args) => (import::run(&args), false),
        Command::View(args) => (view::run(&args), false),
        Command::Schema => {
            (print(include_str!("../../config/maps/map.schema.json").trim_end()).map_err(Stop::from), false)
        }
    };
    let Err(Stop { failure, is_printed }) = outcome else { return ExitCode::SUCCESS };
    if json && !is_printed {
        let _ = print(serde_json::json!(failure));
    }
    failure.message.lines().for_each(|line| tell(format_args!("error: {line}")));
    ExitCode::from(failure.error.exit_status())
}

/// A line of results. A reader that has gone, as `head` does, is no error.
fn print(line: impl std::fmt::Display) -> Result<(), Failure> {
    match writeln!(std::io::stdout(), "{line}") {
        Err(error) if error.kind() != ErrorKind::BrokenPipe => {
            Err(Code::FileError.because(format!("cannot write the result: {error}")))
        }
        _ => Ok(()),
    }
}

/// A line of warning or progress.
fn tell(line: impl std::fmt::Display) {
    let _ = writeln!(std::io::stderr(), "{line}");
}

/// Under any spelling, and through any link. Outputs must also differ from one another.
fn refuse_overwriting(outputs: &[Option<&PathBuf>], inputs: &[Option<&PathBuf>]) -> Result<(), Failure> {
    let resolved = |path: &PathBuf| path.canonicalize().or_else(|_| std::path::absolute(path)).ok();
    for (index, output) in outputs.iter().enumerate().filter_map(|(index, output)| Some((index, (*output)?))) {
        if inputs.iter().chain(&outputs[..index]).flatten().any(|other| resolved(other) == resolved(output)) {
            return Err(Code::InvalidRequest
                .because(format!("writing {} would overwrite another file of this command", output.display())));
        }
    }
    Ok(())
}

/// `X,Y,Z`, with or without brackets and spaces.
fn position(text: &str) -> Result<[f64; 3], String> {
    let parts: Vec<_> =
        text.trim().trim_matches(['[', ']', '(', ')']).split(',').map(number).collect::<Result<_, _>>()?;
    parts.try_into().map_err(|parts: Vec<_>| {
        format!("a position is X,Y,Z with decimal points, and this has {} numbers", parts.len())
    })
}

/// A name that the map has, or else a position if it looks like one.
fn place(text: &str, map: &Map) -> Result<Place, Failure> {
    let is_numbers = text.contains(',')
        && text.trim_matches(['[', ']', '(', ')']).split(',').all(|part| part.trim().parse::<f64>().is_ok());
    if is_numbers && Kind::ALL.into_iter().all(|kind| map.of_kind(kind, text).is_none()) {
        position(text).map(Place::Position).map_err(|cause| Code::InvalidRequest.because(format!("{text}: {cause}")))
    } else {
        Ok(Place::Name(text.to_owned()))
    }
}
