//! `hover-nav drive`: one JSON line in, one tick, one JSON line out. `docs/drive.md` has the protocol.

mod answer;
mod line;
mod line_clock;
mod map_files;
mod orders;
mod session;

pub use answer::{Answer, Answers, full_status};
pub use line::next_line;
pub use map_files::MapFiles;
pub use orders::{Orders, both};

use super::{
    outcome::{Outcome, cannot},
    output::warn_of,
    settings::{ParameterArgs, given_map},
};
use crate::recording::{Recorder, RecordingTarget};
use line::Line;
use session::Session;
use std::{
    io::{BufRead, ErrorKind, Write},
    path::PathBuf,
};

#[derive(clap::Args)]
pub struct Args {
    /// The map to navigate on, or to go on exploring from
    #[arg(long)]
    map: Option<PathBuf>,
    /// Record the flight, for `view` and `replay`
    #[arg(long, value_name = "FLIGHT.mcap")]
    record: Option<PathBuf>,
    #[command(flatten)]
    parameters: ParameterArgs,
}

pub fn run(args: &Args) -> Outcome {
    let params = args.parameters.read()?;
    let config = params.config()?;
    let map = given_map(args.map.as_deref(), &params)?;
    let target = args
        .record
        .as_deref()
        .map(RecordingTarget::file)
        .transpose()?;
    let (mut navigator, _recorder) = Recorder::start(config, target, warn_of)?;
    if let Some(map) = map {
        navigator.set_map(map);
    }
    let mut session = Session::new(navigator).map_err(cannot("start a thread"))?;
    let conversed = converse(
        &mut session,
        std::io::stdin().lock(),
        std::io::stdout().lock(),
    );
    session.finish()?;
    match conversed {
        Err(error) if error.kind() != ErrorKind::BrokenPipe => {
            Err(cannot("read or write a line")(error).into())
        }
        _ => Ok(()),
    }
}

/// Until the input ends.
fn converse(
    session: &mut Session,
    mut input: impl BufRead,
    mut output: impl Write,
) -> std::io::Result<()> {
    while let Some(line) = next_line::<Line>(&mut input)? {
        let mut text = serde_json::to_vec(&session.answer(line.and_then(Line::checked)))?;
        text.push(b'\n');
        output.write_all(&text)?;
        output.flush()?;
    }
    Ok(())
}
