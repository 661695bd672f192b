//! `hover-nav simulate`.

use super::{
    Outcome, Stop,
    check::summary,
    place, position, print, refuse_overwriting,
    report::{as_text, picture, report},
    tell,
};
use crate::{
    failure::{Code, Failure},
    geometry::{Point, Seconds, Vector},
    map::Map,
    navigator::{Goal, Mode},
    params::Params,
    sim::{HOUSE_MAP, HOUSE_START, Simulation},
    store::file,
    world::{HOUSE, World},
};
use serde_json::json;
use std::path::PathBuf;

const WANDER_TIME: Seconds = 120.0;
const TIME_LIMIT: Seconds = 3600.0;
/// Every tick is recorded, at about 130 bytes.
const MOST_TICKS: f64 = 4e6;

#[derive(clap::Args)]
#[command(
    allow_negative_numbers = true,
    after_help = "With no world, mode, goal or time, the robot wanders the built-in house and then flies to its charger."
)]
pub struct Args {
    /// A Gazebo world [default: the built-in house]
    #[arg(value_name = "WORLD.sdf")]
    world: Option<PathBuf>,
    /// [default: navigate with --to, and otherwise wander]
    #[arg(long, value_parser = ["wander", "explore", "navigate", "hover"])]
    mode: Option<String>,
    /// Where the robot starts [default: a free spot]
    #[arg(long, value_name = "X,Y,Z", allow_hyphen_values = true, value_parser = position)]
    start: Option<[f64; 3]>,
    /// Simulated seconds [default: 120 to wander, and up to 3600 to explore or navigate]
    #[arg(long, value_name = "N")]
    seconds: Option<Seconds>,
    /// Seeds every random choice
    #[arg(long, value_name = "N")]
    seed: Option<String>,
    /// The map to navigate on, or to go on exploring from
    #[arg(long)]
    map: Option<PathBuf>,
    /// The goal: X,Y,Z or the name of a node, pipe, region or item
    #[arg(long, value_name = "PLACE", allow_hyphen_values = true)]
    to: Option<String>,
    /// A parameter file, as the node takes
    #[arg(long, value_name = "FILE")]
    params: Option<PathBuf>,
    /// Set one parameter; a list is A,B,C. May be repeated
    #[arg(long, value_name = "KEY=VALUE")]
    set: Vec<String>,
    /// Write the flown track
    #[arg(long, value_name = "FILE.csv")]
    trace: Option<PathBuf>,
    /// Learn a map while flying, and write it
    #[arg(long, value_name = "FILE")]
    save_map: Option<PathBuf>,
    /// Draw the walls, the track, the coverage and the probabilities
    #[arg(long, value_name = "FILE.html")]
    plot: Option<PathBuf>,
    /// Print the result as JSON
    #[arg(long)]
    pub json: bool,
}

fn invalid(message: impl Into<String>) -> Failure {
    Code::InvalidRequest.because(message)
}

impl Args {
    fn params(&self) -> Result<Params, Failure> {
        let mut params = Params::default();
        if let Some(path) = &self.params {
            crate::params::file::apply(&mut params, path, None).map_err(|error| invalid(error.to_string()))?;
        }
        for setting in &self.set {
            let (key, value) =
                setting.split_once('=').ok_or_else(|| invalid(format!("--set {setting}: write it as KEY=VALUE")))?;
            params.set_from_text(key.trim().trim_end_matches(':'), value).map_err(invalid)?;
        }
        self.seed.iter().try_for_each(|seed| params.set("seed", &[seed])).map_err(invalid)?;
        params.learn_map |= self.save_map.is_some();
        params.check().map_err(invalid)?;
        Ok(params)
    }

    fn mode(&self, params: &Params) -> Result<Mode, Failure> {
        match (self.mode.as_deref(), &self.to) {
            (None | Some("navigate"), Some(_)) => Ok(Mode::Navigate),
            (Some("navigate"), None) => Err(invalid("--mode navigate needs --to")),
            (Some(mode), Some(_)) => Err(invalid(format!("--to is for --mode navigate, not {mode}"))),
            (Some(mode), None) => mode.parse(),
            (None, None) => Ok(if params.mode == "explore" { Mode::Explore } else { Mode::Wander }),
        }
    }

    fn simulation(&self, params: Params, needs_map: bool) -> Result<Simulation, Failure> {
        let world = match &self.world {
            Some(path) => World::load(path)?,
            None => World::parse(HOUSE).map_err(|problem| invalid(problem.message))?,
        };
        world.skipped.iter().for_each(|note| tell(format_args!("warning: {note}")));
        let map = match self.map.clone().or_else(|| (!params.map.is_empty()).then(|| params.map.clone().into())) {
            Some(path) => Some(Map::load_within(path, params.limits())?),
            None if needs_map && self.world.is_none() => Some(Map::parse(HOUSE_MAP)?),
            None if needs_map => {
                return Err(Code::NoMap.because("navigating needs --map; `hover-nav import` makes one from the world"));
            }
            None => None,
        };
        let given = self.start.or(self.world.is_none().then_some(HOUSE_START)).map(Point::from);
        let start = given
            .or_else(|| free_spot(&world, map.as_ref(), params.robot_radius))
            .ok_or_else(|| invalid("found no free spot; give --start"))?;
        Simulation::new(world, map, start, params)
    }
}

/// The map's first node with room around it, or else such a spot near the middle of the world.
fn free_spot(world: &World, map: Option<&Map>, radius: f64) -> Option<Point> {
    let middle = world.extent().map_or(Point::new(0.0, 0.0, 1.0), |extent| extent.middle());
    let mut offsets: Vec<_> = (0..9261)
        .map(|i| Vector::new(f64::from(i % 21), f64::from(i / 21 % 21), f64::from(i / 441)).add_scalar(-10.0))
        .collect();
    // Above the middle before below it, which may be under a floor.
    offsets.sort_by(|a, b| (a.z < 0.0).cmp(&(b.z < 0.0)).then(a.norm().total_cmp(&b.norm())));
    let nodes = map.into_iter().flat_map(|map| map.nodes().map(|node| map.point(node)));
    nodes
        .chain(offsets.into_iter().map(|offset| middle + offset * radius))
        .find(|&spot| world.clearance(spot, 2.0 * radius) > 1.2 * radius)
}

pub fn run(args: &Args) -> Outcome {
    // Saving over --map is how exploring goes on, and loses nothing: the new map holds the old.
    let inputs = [args.world.as_ref(), args.params.as_ref(), args.map.as_ref()];
    refuse_overwriting(&[args.save_map.as_ref()], &inputs[..2])?;
    refuse_overwriting(&[args.trace.as_ref(), args.plot.as_ref()], &[&inputs[..], &[args.save_map.as_ref()]].concat())?;
    let params = args.params()?;
    let mode = args.mode(&params)?;
    let is_tour = mode == Mode::Wander
        && args.mode.is_none()
        && args.world.is_none()
        && args.map.is_none()
        && args.seconds.is_none();
    let seconds =
        args.seconds.unwrap_or(if matches!(mode, Mode::Wander | Mode::Hover) { WANDER_TIME } else { TIME_LIMIT });
    if !(0.0..=MOST_TICKS / params.rate).contains(&seconds) {
        return Err(invalid(format!("--seconds must be 0 to {}", MOST_TICKS / params.rate)).into());
    }
    let mut simulation = args.simulation(params.clone(), is_tour || mode == Mode::Navigate)?;
    let mut outcome = Ok(());
    if mode != Mode::Navigate {
        simulation.navigator.set_mode(mode)?;
        outcome = fly(&mut simulation, seconds, is_tour && !args.json).unwrap_or(Ok(()));
    }
    let goal = args.to.as_deref().or(is_tour.then_some("charger"));
    if let Some(to) = goal {
        let place = place(to, simulation.navigator.planner()?.map())?;
        simulation.navigator.start_goal(simulation.now(), Goal::new(place, &params))?;
        let limit = if is_tour { TIME_LIMIT } else { seconds };
        let late = || Err(Code::Timeout.because(format!("the goal was not reached within {limit} s")));
        outcome = fly(&mut simulation, limit, is_tour && !args.json).unwrap_or_else(late);
    }
    simulation.record.notices.iter().for_each(|(time, notice)| tell(format_args!("{time:7.1} s  {notice}")));
    if let Some(path) = &args.trace {
        file::replace(path, simulation.record.to_csv().as_bytes())?;
    }
    let mut report = report(&simulation, mode);
    let map = (args.save_map.is_some() || args.plot.is_some())
        .then(|| simulation.navigator.snapshot().ok())
        .flatten()
        .map(|map| map.map());
    if let Some(path) = &args.save_map {
        let map = map.as_ref().ok_or_else(|| Code::NoMap.because("the flight was too short to learn a map"))?;
        map.save(path)?;
        report["saved_map"] = summary(map).into();
    }
    if let Some(path) = &args.plot {
        file::replace(path, picture(&simulation, mode, map.as_deref()).page().as_bytes())?;
    }
    if let Some(goal) = goal {
        (report["goal"], report["reached"], report["replans"]) =
            (goal.into(), outcome.is_ok().into(), simulation.record.replans.into());
    }
    if let Err(failure) = &outcome {
        (report["error"], report["message"]) = (json!(failure.error), failure.message.as_str().into());
    }
    print(if args.json { report.to_string() } else { as_text(&report) })?;
    outcome.map_err(|failure| Stop { failure, is_printed: true })
}

/// Until a goal ends, nothing is left to explore, or `seconds` pass.
fn fly(simulation: &mut Simulation, seconds: Seconds, narrate: bool) -> Option<Result<(), Failure>> {
    let (end, mut next_word) = (simulation.now() + seconds, simulation.now());
    while simulation.now() < end - 1e-9 && !simulation.navigator.status(simulation.now()).exploration.is_complete {
        if let Some(outcome) = simulation.step() {
            return Some(outcome);
        }
        if let Some(sample) = simulation.record.samples.last().filter(|sample| narrate && sample.time >= next_word) {
            let left = simulation
                .navigator
                .feedback()
                .map(|feedback| format!("in {}, {:.1} m to go", feedback.region, feedback.left.distance));
            let detail =
                left.unwrap_or_else(|| format!("odds {}", sample.odds.0.map(|odds| format!("{odds:.2}")).join(" ")));
            let at = sample.position;
            tell(format_args!(
                "{:5.0} s  {:9} at {:5.1} {:4.1} {:4.1}  {detail}",
                sample.time, sample.doing, at.x, at.y, at.z
            ));
            next_word += 10.0;
        }
    }
    None
}
