//! `hover-nav simulate`.

mod args;
mod report;

use super::{
    check::summary,
    outcome::{Outcome, Stop},
    output::{print, refuse_overwriting, tell, warn},
    places::place,
};
use crate::{
    base::{
        failure::{ErrorCode, Failure},
        file,
        geometry::Seconds,
    },
    behavior::Mode,
    params::Params,
    planner::Place,
    sim::Simulation,
};
pub use args::Args;
use args::invalid;
use report::{as_text, picture, report};
use serde_json::json;

const WANDER_TIME: Seconds = 120.0;
const TIME_LIMIT: Seconds = 3600.0;
/// The tour says where it is this often, s.
const NARRATION_PERIOD: Seconds = 10.0;
/// Every tick is recorded, at about 130 bytes.
const MOST_TICKS: f64 = 4e6;

pub fn run(args: &Args) -> Outcome {
    // Saving over --map is how exploring goes on, and loses nothing: the new map holds the old.
    let inputs = [
        args.world.as_ref(),
        args.parameters.file.as_ref(),
        args.map.as_ref(),
    ];
    refuse_overwriting(&[args.save_map.as_ref()], &inputs[..2])?;
    refuse_overwriting(
        &[args.trace.as_ref(), args.plot.as_ref()],
        &[&inputs[..], &[args.save_map.as_ref()]].concat(),
    )?;
    let params = args.params()?;
    let mode = args.mode(&params)?;
    let is_tour = args.is_tour(mode);
    let seconds = args
        .seconds
        .unwrap_or(if matches!(mode, Mode::WANDER | Mode::HOVER) {
            WANDER_TIME
        } else {
            TIME_LIMIT
        });
    if !(0.0..=MOST_TICKS / params.rate).contains(&seconds) {
        return Err(invalid(format!(
            "--seconds must be 0 to {}",
            MOST_TICKS / params.rate
        ))
        .into());
    }
    let building = args.building()?;
    let walls = building.extent.map(|extent| extent.walls);
    let mut simulation = args.simulation(
        building,
        &params,
        is_tour || matches!(mode, Mode::NAVIGATE | Mode::LOCALIZE),
    )?;
    let mut outcome = Ok(());
    if mode == Mode::LOCALIZE {
        simulation.navigator.set_mode(mode)?;
        outcome = localize(&mut simulation, seconds);
    } else if mode != Mode::NAVIGATE {
        simulation.navigator.set_mode(mode)?;
        outcome = fly(&mut simulation, seconds, is_tour && !args.json).unwrap_or(Ok(()));
    }
    let goal = args.to.as_deref().or(is_tour.then_some("charger"));
    let mut miss = None;
    if let Some(to) = goal {
        let place = place(to, simulation.navigator.planner()?.map())?;
        simulation
            .navigator
            .start_goal(simulation.navigator.goal(place.clone()))?;
        let limit = if is_tour { TIME_LIMIT } else { seconds };
        let late = || {
            Err(ErrorCode::Timeout.because(format!("the goal was not reached within {limit} s")))
        };
        outcome = fly(&mut simulation, limit, is_tour && !args.json).unwrap_or_else(late);
        miss = simulation.miss(&place);
        outcome = outcome.and_then(|()| judge(miss, &params));
    }
    for (time, notice) in simulation.record.notices.iter() {
        tell(format_args!("{time:7.1} s  {notice}"));
    }
    if let Some(path) = &args.trace {
        file::replace(path, simulation.record.to_csv().as_bytes())?;
    }
    let mut report = report(&simulation, mode);
    if let Some(sample) = walls.and_then(|walls| {
        simulation
            .record
            .departure(walls.grown(params.robot_radius))
    }) {
        warn(format_args!(
            "the robot left the building after {:.1} s, at {}",
            sample.time,
            Place::Position(sample.position.into())
        ));
        report["left_building"] = sample.time.into();
    }
    let map = (args.save_map.is_some() || args.plot.is_some())
        .then(|| simulation.navigator.make_map().ok())
        .flatten();
    if let Some(path) = &args.save_map {
        let map = map
            .as_ref()
            .ok_or_else(|| ErrorCode::NoMap.because("the flight was too short to learn a map"))?;
        map.save(path)?;
        report["saved_map"] = summary(map).into();
    }
    if let Some(path) = &args.plot {
        file::replace(
            path,
            picture(&simulation, mode, map.as_deref()).page().as_bytes(),
        )?;
    }
    if let Some(goal) = goal {
        report["goal"] = goal.into();
        report["reached"] = outcome.is_ok().into();
        report["miss"] = miss.into();
        report["replans"] = simulation.record.replans.into();
    }
    if let Err(failure) = &outcome {
        report["error"] = json!(failure.error);
        report["message"] = failure.message.as_str().into();
    }
    print(if args.json {
        report.to_string()
    } else {
        as_text(&report)
    })?;
    outcome.map_err(|failure| Stop {
        failure,
        is_printed: true,
    })
}

/// Until the robot has found its pose, has given up, or `seconds` pass.
fn localize(simulation: &mut Simulation, seconds: Seconds) -> Result<(), Failure> {
    while simulation.navigator.mode() == Mode::LOCALIZE && simulation.now() < seconds {
        simulation.step();
    }
    match simulation.navigator.status().interruption {
        Some(failure) => Err(failure),
        None if simulation.navigator.pose().is_some() => Ok(()),
        None => {
            Err(ErrorCode::Timeout.because(format!("the pose was not found within {seconds} s")))
        }
    }
}

/// The navigator says that it has arrived. The truth decides.
fn judge(miss: Option<f64>, params: &Params) -> Result<(), Failure> {
    match miss {
        Some(miss) if miss > params.goal_tolerance => Err(ErrorCode::TooFar.because(format!(
            "by its odometry the robot has arrived, but it is truly {miss:.2} m from the goal"
        ))),
        _ => Ok(()),
    }
}

/// Until a goal ends, nothing is left to explore, or `seconds` pass.
fn fly(
    simulation: &mut Simulation,
    seconds: Seconds,
    narrate: bool,
) -> Option<Result<(), Failure>> {
    let end = simulation.now() + seconds;
    let mut next_word = simulation.now();
    while simulation.now() < end - 1e-9 && !simulation.navigator.is_exploration_complete() {
        if let Some(outcome) = simulation.step() {
            return Some(outcome);
        }
        if let Some(sample) = simulation
            .record
            .samples
            .last()
            .filter(|sample| narrate && sample.time >= next_word)
        {
            let left = simulation.navigator.feedback().map(|feedback| {
                format!(
                    "in {}, {:.1} m to go",
                    feedback.region, feedback.left.distance
                )
            });
            let detail = left.unwrap_or_else(|| {
                format!(
                    "probabilities {}",
                    sample
                        .probabilities
                        .0
                        .map(|share| format!("{share:.2}"))
                        .join(" ")
                )
            });
            let at = sample.position;
            tell(format_args!(
                "{:5.0} s  {:9} at {:5.1} {:4.1} {:4.1}  {detail}",
                sample.time, sample.doing, at.x, at.y, at.z
            ));
            next_word += NARRATION_PERIOD;
        }
    }
    None
}
