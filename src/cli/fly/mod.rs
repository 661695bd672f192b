//! `hover-nav fly`: the navigator on a MAVLink autopilot. `docs/real-robot.md` is its manual.

mod console;
mod flight;

use super::{
    outcome::{Outcome, cannot},
    output::{Data, refuse_overwriting, refuse_replacing},
    settings::{ParameterArgs, given_map},
};
use crate::{
    autopilot::{Connection, Link},
    base::failure::{ErrorCode, Failure},
    behavior::Mode,
    map::MapFolder,
    mission::Mission,
    navigator::Order,
    runtime::Runtime,
    vehicle::VelocityFrame,
};
use console::Console;
use flight::Flight;
use std::{
    path::PathBuf,
    sync::atomic::{AtomicBool, Ordering},
};

/// Set by a signal, or by a panic on any thread.
static IS_STOPPING: AtomicBool = AtomicBool::new(false);
static HAS_PANICKED: AtomicBool = AtomicBool::new(false);

#[derive(clap::Args)]
pub struct Args {
    /// udpin:HOST:PORT, udpout:HOST:PORT, tcpout:HOST:PORT or serial:DEVICE:BAUD
    connection: Connection,
    /// The map to navigate on, or to go on exploring from
    #[arg(long)]
    map: Option<PathBuf>,
    /// Run this mission when the pilot hands over
    #[arg(long, value_name = "FILE", conflicts_with = "mode")]
    mission: Option<PathBuf>,
    /// Enter this mode when the pilot hands over
    #[arg(long)]
    mode: Option<String>,
    /// Save the report of each mission that ends, in place of the last
    #[arg(long, value_name = "FILE.json")]
    report: Option<PathBuf>,
    /// The vehicle's MAVLink system id [default: that of the first one heard]
    #[arg(long, value_name = "ID")]
    system: Option<u8>,
    #[command(flatten)]
    parameters: ParameterArgs,
}

pub fn run(args: &Args) -> Outcome {
    let mut params = args.parameters.read()?;
    params.cmd_vel_frame = VelocityFrame::World;
    params.odom_twist_frame = VelocityFrame::World;
    if let Some(path) = &args.map {
        params.map = path.display().to_string();
    }
    let config = params.config()?;
    let map = given_map(None, &params)?;
    let first_order = first_order(args)?;
    let inputs = [&args.map, &args.mission, &args.parameters.file].map(Option::as_ref);
    refuse_overwriting(&[args.report.as_ref()], &inputs)?;
    refuse_replacing(&[args.report.as_ref()], Some(Data::Report))?;
    let console = Console::new(args.report.clone()).map_err(cannot("start"))?;
    let link = Link::open(&args.connection, args.system)
        .map_err(cannot(format!("open {}", args.connection)))?;
    let folder = MapFolder::new(&params.map_folder, &params.map, params.map_limits())
        .map_err(cannot("find the folder for maps"))?;
    let (mut navigator, runtime) = Runtime::start(config, folder).map_err(cannot("start"))?;
    if let Some(map) = map {
        navigator.set_map(map);
    }
    stop_on_signals_and_panics().map_err(cannot("listen for signals"))?;
    let flight =
        Flight::new(navigator, runtime, link, console, first_order).map_err(cannot("start"))?;
    flight.fly_until(&args.connection, || IS_STOPPING.load(Ordering::SeqCst))?;
    if HAS_PANICKED.load(Ordering::SeqCst) {
        let cause = "a part of the program failed, so the vehicle was stopped";
        return Err(ErrorCode::VehicleFault.because(cause).into());
    }
    Ok(())
}

/// It is read now, so that a mistake in it shows before the flight.
fn first_order(args: &Args) -> Result<Option<Order>, Failure> {
    let mission = args.mission.as_ref().map(Mission::load).transpose()?;
    let mode = args.mode.as_deref().map(str::parse::<Mode>).transpose()?;
    if let Some(mode) = mode {
        mode.movement()?;
    }
    Ok(mission.map(Order::Mission).or(mode.map(Order::SetMode)))
}

fn stop_on_signals_and_panics() -> Result<(), ctrlc::Error> {
    let tell_of = std::panic::take_hook();
    std::panic::set_hook(Box::new(move |panic| {
        HAS_PANICKED.store(true, Ordering::SeqCst);
        IS_STOPPING.store(true, Ordering::SeqCst);
        tell_of(panic);
    }));
    ctrlc::set_handler(|| IS_STOPPING.store(true, Ordering::SeqCst))
}
