//! Times `hover-nav import`, and the making of a learned map. `docs/figures.md` has the method.
//!
//! `cargo bench --bench import [-- rooms|mine|learned...]`.

#[path = "../support/buildings.rs"]
mod buildings;
#[path = "../support/model.rs"]
mod model;
#[path = "../support/program.rs"]
mod program;

use buildings::Building;
use hover_nav::{Map, Mode, Params, Simulation};
use program::{Scratch, hover_nav, shared};
use std::{
    path::Path,
    process::Stdio,
    thread::sleep,
    time::{Duration, Instant},
};

/// The seconds that a run of the program takes, and its peak of resident memory in MB.
fn cost(words: &str, paths: &[&Path]) -> (f64, f64) {
    let began = Instant::now();
    let mut child = program::command(words, paths)
        .stdout(Stdio::null())
        .spawn()
        .unwrap();
    let mut peak = 0.0;
    while child.try_wait().unwrap().is_none() {
        let status =
            std::fs::read_to_string(format!("/proc/{}/status", child.id())).unwrap_or_default();
        let kilobytes = status
            .lines()
            .find_map(|line| line.strip_prefix("VmHWM:")?.split_whitespace().next());
        peak = kilobytes.map_or(peak, |kilobytes| kilobytes.parse::<f64>().unwrap() / 1e3);
        sleep(Duration::from_millis(5));
    }
    assert!(child.wait().unwrap().success());
    (began.elapsed().as_secs_f64(), peak)
}

fn print_row(name: &str, (seconds, megabytes): (f64, f64)) {
    println!("| {name} | {seconds:.1} | {megabytes:.0} |");
}

fn rooms(scratch: &Scratch) {
    for size in [[10, 6], [30, 20]] {
        let world = scratch.file("rooms.sdf", Building::terrace_of(size, 0).sdf());
        let name = format!("{} rooms", size[0] * size[1]);
        print_row(
            &name,
            cost("import {} -o {}", &[&world, &scratch.path("map.yaml")]),
        );
    }
    let terrace = Building::terrace(0);
    let began = Instant::now();
    terrace.shortest(terrace.start, &[terrace.start]);
    println!(
        "| 60 rooms, by a plain flood of a 0.1 m grid | {:.1} | |",
        began.elapsed().as_secs_f64()
    );
}

/// The robot resumes exploring, so that the whole map has to be made again.
fn learned(scratch: &Scratch) {
    let terrace = Building::terrace(0);
    let world = scratch.file("rooms.sdf", terrace.sdf());
    let explored = scratch.path("explored.yaml");
    let [x, y, z] = terrace.start;
    let flight = format!("simulate {{}} --mode explore --start={x},{y},{z} --save-map {{}}");
    hover_nav(&format!("{flight} --seconds 28800"), &[&world, &explored]).ok();
    let map = Map::load(&explored).unwrap();
    let params = Params::default();
    let mut robot = Simulation::in_file(&world, Some(map), terrace.start, &params, None).unwrap();
    robot.navigator.set_mode(Mode::EXPLORE).unwrap();
    while robot.now() < 1.0 {
        robot.step();
    }
    let began = Instant::now();
    let made = robot.navigator.make_map().unwrap();
    let seconds = began.elapsed().as_secs_f64();
    let rooms = made.regions().count();
    println!("| A learned map of {rooms} rooms | {seconds:.1} | |");
}

fn main() {
    let asked: Vec<_> = std::env::args()
        .skip(1)
        .filter(|word| word != "--bench")
        .collect();
    let is_asked = |part: &str| asked.is_empty() || asked.iter().any(|word| word == part);
    let scratch = Scratch::new();
    println!("| | Seconds | MB |\n|---|---|---|");
    if is_asked("rooms") {
        rooms(&scratch);
    }
    let mine = shared("confined/mine/worlds/edgar_mine.world");
    if is_asked("mine") && mine.exists() {
        print_row(
            "The Edgar mine",
            cost("import {} -o {}", &[&mine, &scratch.path("map.yaml")]),
        );
    }
    if is_asked("learned") {
        learned(&scratch);
    }
}
