//! What recording costs, beside the same flight with none. `docs/figures.md` has the method.

#[path = "../support/program.rs"]
mod program;

use hover_nav::{Params, Simulation};
use program::{Scratch, hover_nav};
use std::{path::Path, process::Command, time::Instant};

const HOUSE: &str = "config/worlds/house.sdf";
/// Half an hour of flight, in turns of this many ticks.
const TURNS: usize = 180;
const TICKS_PER_TURN: usize = 200;

/// The mean time of a whole simulated tick without a recorder and with one, µs.
///
/// The two fly the same flight in turns, so that a busy machine slows both alike.
fn tick_times(mode: &str, recording: &Path) -> [f64; 2] {
    let mut params = Params::default();
    params.set("sim.odometry", "ordinary").unwrap();
    params.set("mode", mode).unwrap();
    let start = |recording| {
        Simulation::in_file(HOUSE.as_ref(), None, [2.0, 2.0, 1.0], &params, recording).unwrap()
    };
    let mut robots = [start(None), start(Some(recording))];
    let mut seconds = [0.0; 2];
    for _ in 0..TURNS {
        for (robot, seconds) in robots.iter_mut().zip(&mut seconds) {
            let began = Instant::now();
            for _ in 0..TICKS_PER_TURN {
                robot.step();
            }
            *seconds += began.elapsed().as_secs_f64();
        }
    }
    seconds.map(|seconds| seconds * 1e6 / (TURNS * TICKS_PER_TURN) as f64)
}

fn megabytes(path: &Path) -> f64 {
    path.metadata().unwrap().len() as f64 / 1e6
}

fn main() {
    let scratch = Scratch::new();
    let [recording, page] = ["flight.mcap", "flight.html"].map(|name| scratch.path(name));
    println!("| Mode | Tick, µs | With a recorder | MB an hour |\n|---|---|---|---|");
    for mode in ["wander", "explore"] {
        let [plain, recorded] = tick_times(mode, &recording);
        let hour = format!(
            "simulate --mode {mode} --seconds 3600 --set sim.odometry=ordinary --set sim.noise=0.01 --record {{}}"
        );
        hover_nav(&hour, &[&recording]).ok();
        println!(
            "| `{mode}` | {plain:.2} | {recorded:.2} | {:.1} |",
            megabytes(&recording)
        );
    }

    let mission = scratch.file(
        "patrol.yaml",
        "{repeat: forever, steps: [{go: hall_s}, {go: toolbox}]}",
    );
    let shift = "simulate --mission {} --seconds 28800 --set sim.odometry=ordinary --set sim.battery_time=1200 --record {}";
    let seconds =
        hover_nav(&format!("{shift} --json"), &[&mission, &recording]).json()["seconds"].clone();
    println!(
        "\nA patrol of {seconds} s takes {:.0} MB.",
        megabytes(&recording)
    );
    let mut view = Command::new("/usr/bin/time");
    view.args([
        "-f",
        "It is drawn in %e s and %M kB.",
        env!("CARGO_BIN_EXE_hover-nav"),
        "view",
    ]);
    assert!(
        view.arg(&recording)
            .arg("-o")
            .arg(&page)
            .status()
            .unwrap()
            .success()
    );
}
