//! How many lines a second `hover-nav drive` answers, beside `cat`, and its slowest answer. `docs/figures.md` has the method.

#[path = "../support/driver.rs"]
mod driver;

use driver::{Driver, PERIOD, drive};
use nalgebra::Vector3;
use serde_json::json;
use std::{
    io::{BufRead, BufReader, Write},
    process::{Command, Stdio},
    time::{Duration, Instant},
};

/// An hour of flight.
const LINES: usize = 72_000;

/// Each line is sent only when the last has been answered.
fn lines_per_second(mut command: Command, lines: &[u8]) -> f64 {
    let mut program = command
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .spawn()
        .unwrap();
    let mut input = program.stdin.take().unwrap();
    let mut output = BufReader::new(program.stdout.take().unwrap());
    let began = Instant::now();
    for line in lines.split_inclusive(|&byte| byte == b'\n') {
        input.write_all(line).unwrap();
        assert!(output.skip_until(b'\n').unwrap() > 0);
    }
    let seconds = began.elapsed().as_secs_f64();
    drop(input);
    program.wait().unwrap();
    LINES as f64 / seconds
}

/// Explores a hall of 40 x 30 x 3 m for two hours, and gives the slowest answer after a command to move, s.
///
/// The lines come at real-time pace whenever the program has work in hand, and without a pause otherwise.
fn slowest_answer() -> f64 {
    const MOVING: f64 = 0.05;
    let mut robot = Driver::start("--set mode=explore");
    robot.room = Vector3::new(40.0, 30.0, 3.0);
    let mut speed = 0.0;
    let mut slowest: f64 = 0.0;
    for _ in 0..2 * LINES {
        let began = Instant::now();
        let answer = robot.tick(json!({}));
        if speed > MOVING {
            slowest = slowest.max(began.elapsed().as_secs_f64());
        }
        speed = Vector3::from_fn(|axis, _| answer["velocity"][axis].as_f64().unwrap()).norm();
        while robot.is_working() && began.elapsed().as_secs_f64() < PERIOD {
            std::thread::sleep(Duration::from_millis(1));
        }
    }
    slowest
}

fn main() {
    println!(
        "The slowest answer while moving took {:.1} ms.\n",
        slowest_answer() * 1e3
    );
    println!("| Mode | `drive` | `cat` |\n|---|---|---|");
    for mode in ["hover", "wander", "explore"] {
        let arguments = format!("--set mode={mode}");
        let mut robot = Driver::start(&arguments);
        for _ in 0..LINES {
            robot.tick(json!({}));
        }
        let ours = lines_per_second(drive(&arguments), &robot.sent);
        let echo = lines_per_second(Command::new("cat"), &robot.sent);
        println!("| `{mode}` | {ours:.0} | {echo:.0} |");
    }
}
