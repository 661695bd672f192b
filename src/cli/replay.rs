//! `hover-nav replay`.

use super::{
    outcome::Outcome,
    output::{print, warn},
    settings::apply_settings,
};
use crate::{
    base::{failure::ErrorCode, spelling::listed},
    control::Command,
    planner::Place,
    recording::{Mismatch, Replay},
};
use std::path::PathBuf;

#[derive(clap::Args)]
pub struct Args {
    /// A recording, as `--record` and the node write
    #[arg(value_name = "FLIGHT.mcap")]
    recording: PathBuf,
    /// Change one of the flight's parameters. May be repeated
    #[arg(long, value_name = "KEY=VALUE")]
    set: Vec<String>,
}

pub fn run(args: &Args) -> Outcome {
    let mut replay = Replay::open(&args.recording)?;
    let (mut params, refused) = replay.params();
    if !refused.is_empty() {
        warn(format_args!(
            "this release does not take the recorded values of {}",
            listed(refused)
        ));
    }
    apply_settings(&mut params, &args.set)?;
    let mismatch = replay.run(params.config()?)?;
    let Replay { ticks, seconds, .. } = replay;
    let Some(Mismatch {
        recorded,
        replayed,
        mode,
        pose,
    }) = mismatch
    else {
        if !replay.is_whole() {
            warn(format_args!(
                "the recording breaks off after {seconds:.1} s"
            ));
        }
        return Ok(print(format_args!(
            "all {ticks} commands are the same, over {seconds:.1} s"
        ))?);
    };
    let place = pose.map_or("an unknown place".to_owned(), |[x, y, z, _]| {
        Place::Position([x, y, z]).to_string()
    });
    print(format_args!("recorded: {}", shown(recorded)))?;
    print(format_args!("replayed: {}", shown(replayed)))?;
    let cause = format!(
        "the commands first differ after {seconds:.2} s, on tick {ticks}, in the mode {mode} at {place}"
    );
    Err(ErrorCode::ReplayDiffers.because(cause).into())
}

fn shown(command: Option<Command>) -> String {
    command.map_or("no command".to_owned(), |command| {
        format!(
            "velocity {:?}, yaw rate {}",
            command.velocity, command.yaw_rate
        )
    })
}
