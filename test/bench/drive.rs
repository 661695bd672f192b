//! How many lines a second `hover-nav drive` answers, beside `cat`. `docs/figures.md` has the method.

#[path = "../support/driver.rs"]
mod driver;

use driver::{Driver, drive};
use serde_json::json;
use std::{
    io::{BufRead, BufReader, Write},
    process::{Command, Stdio},
    time::Instant,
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

fn main() {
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
