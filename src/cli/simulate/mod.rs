//! `hover-nav simulate`.

mod args;
mod fleet;
mod mission;
mod report;
mod verdict;

use super::{
    check::summary,
    outcome::Outcome,
    output::{Data, refuse_overwriting, refuse_replacing, tell, warn},
    places::place,
};
use crate::{
    base::{
        failure::{ErrorCode, Failure, invalid},
        file,
        geometry::Seconds,
    },
    behavior::Mode,
    map::{Limits, check_replaceable},
    mission::{Mission, Rounds},
    navigator::Order,
    params::Params,
    planner::Place,
    plot::Picture,
    recording::RecordedFlight,
    sim::Simulation,
};
pub use args::Args;
use itertools::Itertools;
use mission::{judged_report, place_chargers};
use report::{conclude, report, with_truth};
use serde_json::{Value, json};
use std::path::Path;
use tempfile::NamedTempFile;
use verdict::{judge, ran_flat};

const WANDER_TIME: Seconds = 120.0;
const TIME_LIMIT: Seconds = 3600.0;
const MISSION_TIME_LIMIT: Seconds = 14_400.0;
/// The tour says where it is this often, s.
const NARRATION_PERIOD: Seconds = 10.0;
/// Every tick is recorded, at about 130 bytes.
const MOST_TICKS: f64 = 4e6;

pub fn run(args: &Args) -> Outcome {
    check_paths(args)?;
    let params = args.params()?;
    let mode = args.mode(&params)?;
    let is_tour = args.is_tour(mode);
    let seconds = time_limit(args, mode, &params)?;
    if args.has_several_robots() {
        return fleet::run(args, &params, seconds);
    }
    let mission = args.mission.as_ref().map(Mission::load).transpose()?;
    let building = args.building()?;
    let walls = building.extent.map(|extent| extent.walls);
    let goes_to_house_charger =
        params.sim_battery_time > 0.0 && args.world.is_none() && mode != Mode::EXPLORE;
    let needs_map = is_tour
        || goes_to_house_charger
        || matches!(mode, Mode::NAVIGATE | Mode::LOCALIZE)
        || mission
            .as_ref()
            .is_some_and(|mission| !mission.begins_by_exploring());
    // The page is drawn from a recording, whether or not that is to be kept.
    let scratch = args
        .plot
        .as_ref()
        .filter(|_| args.record.is_none())
        .map(|page| NamedTempFile::new().map_err(|error| file::not_written(page, error)))
        .transpose()?;
    let recording = args
        .record
        .as_deref()
        .or(scratch.as_ref().map(NamedTempFile::path));
    let mut simulation =
        args.simulation(building, &params, needs_map, mission.as_ref(), recording)?;
    place_chargers(&mut simulation, mission.as_ref())?;
    let narrates = is_tour && !args.json;
    let mut outcome = Ok(());
    let mut results = json!({});
    if let Some(mission) = &mission {
        simulation.navigator.start_mission(mission.clone())?;
        let is_cut_short = args.seconds.is_some() && mission.rounds == Rounds::Forever;
        outcome = run_mission(&mut simulation, seconds, is_cut_short);
        let (report, verdict) = judged_report(&simulation, mission);
        outcome = outcome.and(verdict);
        results = json!({"reached": outcome.is_ok(), "whole": report["whole"], "mission": report});
        if outcome.is_ok() && results["whole"] == false {
            warn("the job is not whole: its report lists what failed or was not covered");
        }
    } else if mode != Mode::NAVIGATE {
        simulation.navigator.set_mode(mode)?;
        outcome = match mode {
            Mode::LOCALIZE | Mode::CALIBRATE => finish_mode(&mut simulation, seconds),
            _ => fly(&mut simulation, seconds, narrates).unwrap_or(Ok(())),
        };
    }
    if let Some(to) = args.to.as_deref().or(is_tour.then_some("charger")) {
        let place = place(to, simulation.navigator.planner()?.map())?;
        simulation
            .navigator
            .start_goal(simulation.navigator.goal(place.clone()))?;
        let limit = if is_tour { TIME_LIMIT } else { seconds };
        let late = || {
            Err(ErrorCode::Timeout.because(format!("the goal was not reached within {limit} s")))
        };
        outcome = fly(&mut simulation, limit, narrates).unwrap_or_else(late);
        let miss = simulation.miss(&place);
        outcome = outcome.and_then(|()| judge(miss, &params));
        results = json!({"goal": to, "reached": outcome.is_ok(), "miss": miss, "replans": simulation.record.replans});
    }
    if simulation.has_run_flat() {
        outcome = Err(ran_flat());
    }
    if let Some((recorder, failure)) = simulation.recorder.take().zip(outcome.as_ref().err()) {
        recorder.note_failure(failure.clone());
    }
    for (time, notice) in simulation.record.notices.iter() {
        tell(format_args!("{time:7.1} s  {notice}"));
    }
    let mut report = report(&simulation, mode);
    if let Some(sample) =
        walls.and_then(|walls| simulation.record.departure(walls.grown(params.radius())))
    {
        warn(format_args!(
            "the robot left the building after {:.1} s, at {}",
            sample.time,
            Place::Position(sample.position.into())
        ));
        report["left_building"] = sample.time.into();
    }
    if let Some(summary) = write_files(args, &simulation, recording, &results["mission"])? {
        report["saved_map"] = summary.into();
    }
    for (key, value) in results.as_object().into_iter().flatten() {
        report[key] = value.clone();
    }
    conclude(report, outcome, args.json)
}

fn check_paths(args: &Args) -> Result<(), Failure> {
    let inputs = [&args.world, &args.parameters.file, &args.mission].map(Option::as_ref);
    if let Some(path) = args.save_map.as_ref().filter(|path| path.is_file()) {
        check_replaceable(path, Limits::default())?;
    }
    // Saving over --map is how exploring goes on, and loses nothing: the new map holds the old.
    refuse_overwriting(&[args.save_map.as_ref()], &inputs)?;
    let maps = [&args.map, &args.save_map].map(Option::as_ref);
    refuse_overwriting(
        &[&args.trace, &args.plot, &args.report, &args.record].map(Option::as_ref),
        &[&inputs[..], &maps].concat(),
    )?;
    refuse_replacing(&[args.trace.as_ref(), args.plot.as_ref()], None)?;
    refuse_replacing(&[args.report.as_ref()], Some(Data::Report))
}

fn time_limit(args: &Args, mode: Mode, params: &Params) -> Result<Seconds, Failure> {
    let robots = (args.robot.len() + usize::from(args.robots.unwrap_or(0))).max(1);
    let longest = (MOST_TICKS / params.rate / robots as f64).floor();
    let has_goals = args.robot.iter().any(|robot| robot.goal.is_some());
    let usual = match mode {
        _ if has_goals => TIME_LIMIT,
        Mode::WANDER | Mode::HOVER => WANDER_TIME,
        Mode::MISSION => MISSION_TIME_LIMIT,
        _ => TIME_LIMIT,
    };
    let seconds = args.seconds.unwrap_or(usual.min(longest));
    if !(0.0..=longest).contains(&seconds) {
        return Err(invalid(format!("--seconds must be 0 to {longest}")));
    }
    Ok(seconds)
}

/// `mission` is that one's report, or null. Gives the summary of the map, if one was saved.
fn write_files(
    args: &Args,
    simulation: &Simulation,
    recording: Option<&Path>,
    mission: &Value,
) -> Result<Option<String>, Failure> {
    if let Some(path) = &args.trace {
        file::replace(path, simulation.record.to_csv().as_bytes())?;
    }
    if let Some(path) = &args.report {
        file::replace(path, format!("{mission}\n").as_bytes())?;
    }
    let wants_map = args.save_map.is_some() || args.plot.is_some();
    let map = wants_map
        .then(|| simulation.navigator.make_map().ok())
        .flatten();
    if let Some(path) = &args.save_map {
        let too_short = || ErrorCode::NoMap.because("the flight was too short to learn a map");
        map.as_ref().ok_or_else(too_short)?.save(path)?;
    }
    if let Some((path, recording)) = args.plot.as_ref().zip(recording) {
        let picture = with_truth(
            Picture::of_flight(&RecordedFlight::read(recording)?, map.as_deref()),
            simulation,
        );
        file::replace(path, picture.page().as_bytes())?;
    }
    Ok(args.save_map.as_ref().and(map.as_deref()).map(summary))
}

/// One that is still running after `seconds` is stopped, so that it gives its report. That is no failure if it `is_cut_short` on purpose.
fn run_mission(
    simulation: &mut Simulation,
    seconds: Seconds,
    is_cut_short: bool,
) -> Result<(), Failure> {
    if let Some(outcome) = fly(simulation, seconds, false) {
        return outcome;
    }
    let reason = if simulation.has_run_flat() {
        ran_flat()
    } else if is_cut_short {
        ErrorCode::Canceled.because(format!("the mission was stopped after {seconds} s"))
    } else {
        ErrorCode::Timeout.because(format!("the mission did not end within {seconds} s"))
    };
    simulation.navigator.obey(Order::Abort(reason))?;
    match simulation.finish_step() {
        Some(Err(failure)) if failure.error != ErrorCode::Canceled => Err(failure),
        _ => Ok(()),
    }
}

/// Until a mode that ends by itself has done so, or `seconds` pass.
fn finish_mode(simulation: &mut Simulation, seconds: Seconds) -> Result<(), Failure> {
    let mode = simulation.navigator.mode();
    while simulation.navigator.mode() == mode && simulation.now() < seconds {
        simulation.step();
    }
    if simulation.navigator.mode() == mode {
        let cause = match mode {
            Mode::LOCALIZE => "the robot's place was not found",
            _ => "the vehicle was not calibrated",
        };
        return Err(ErrorCode::Timeout.because(format!("{cause} within {seconds} s")));
    }
    simulation
        .navigator
        .status()
        .interruption
        .map_or(Ok(()), Err)
}

/// Until a goal ends, nothing is left to explore, the battery is flat, or `seconds` pass.
fn fly(
    simulation: &mut Simulation,
    seconds: Seconds,
    narrates: bool,
) -> Option<Result<(), Failure>> {
    let end = simulation.now() + seconds;
    let mut next_word = simulation.now();
    while simulation.now() < end - 1e-9
        && !simulation.navigator.is_exploration_complete()
        && !simulation.has_run_flat()
    {
        if let Some(outcome) = simulation.step() {
            return Some(outcome);
        }
        if narrates && simulation.now() >= next_word {
            narrate(simulation);
            next_word += NARRATION_PERIOD;
        }
    }
    None
}

/// Says where the robot is, and what it is doing.
fn narrate(simulation: &Simulation) {
    let Some(sample) = simulation.record.samples.last() else {
        return;
    };
    let detail = if let Some(goal) = simulation.navigator.supervisor().feedback() {
        format!("in {}, {:.1} m to go", goal.region, goal.left.distance)
    } else {
        let chances = sample.probabilities.chances();
        format!("probabilities {:.2}", chances.iter().format(" "))
    };
    let at = sample.position;
    tell(format_args!(
        "{:5.0} s  {:9} at {:5.1} {:4.1} {:4.1}  {detail}",
        sample.time, sample.doing, at.x, at.y, at.z
    ));
}
