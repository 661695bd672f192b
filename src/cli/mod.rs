//! `hover-nav`: the command line, which needs no ROS.

mod building;
mod check;
mod drive;
mod fly;
mod import;
mod outcome;
mod output;
mod places;
mod plan;
mod queries;
mod replay;
mod report;
mod settings;
mod simulate;
mod view;
mod world;

use clap::{Parser, Subcommand};
use outcome::Stop;
use output::{print, tell};
use std::process::ExitCode;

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
    /// Fly the navigator in a building, on a virtual clock
    Simulate(simulate::Args),
    /// Fly your own simulator or vehicle: one JSON line in, one command out
    Drive(drive::Args),
    /// Fly PX4, ArduCopter or ArduSub over MAVLink
    Fly(fly::Args),
    /// Make a map from a Gazebo world, a mesh, a floor plan, a scan or a route graph
    Import(import::Args),
    /// Feed a recorded flight to the navigator again, and check that every command is the same
    Replay(replay::Args),
    /// Draw a map or a recorded flight, as a page that works offline
    View(view::Args),
    /// Write the survey report of an inspection, as a page that prints
    Report(report::Args),
    /// Write a mesh, a floor plan or a scan as a world that Gazebo loads
    World(world::Args),
    /// Print the JSON Schema of a map or a mission, for editors
    Schema {
        #[arg(value_enum, default_value = "map")]
        format: Format,
    },
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Format {
    Map,
    Mission,
}

impl Format {
    fn schema(self) -> &'static str {
        match self {
            Format::Map => include_str!("../../config/maps/map.schema.json"),
            Format::Mission => include_str!("../../config/missions/mission.schema.json"),
        }
    }
}

/// Runs the command line.
pub fn main() -> ExitCode {
    let (outcome, json) = match Cli::parse().command {
        Command::Check(args) => (check::run(&args), args.json),
        Command::Plan(args) => (plan::run(&args), args.json),
        Command::Simulate(args) => (simulate::run(&args), args.json),
        Command::Drive(args) => (drive::run(&args), false),
        Command::Fly(args) => (fly::run(&args), false),
        Command::Import(args) => (import::run(&args), false),
        Command::Replay(args) => (replay::run(&args), false),
        Command::View(args) => (view::run(&args), false),
        Command::Report(args) => (report::run(&args), false),
        Command::World(args) => (world::run(&args), false),
        Command::Schema { format } => {
            (print(format.schema().trim_end()).map_err(Stop::from), false)
        }
    };
    let Err(Stop {
        failure,
        is_printed,
    }) = outcome
    else {
        return ExitCode::SUCCESS;
    };
    if json && !is_printed {
        let _ = print(serde_json::json!(failure));
    }
    for line in failure.message.lines() {
        tell(format_args!("error: {line}"));
    }
    ExitCode::from(failure.error.exit_status())
}
