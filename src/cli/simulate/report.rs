//! What `simulate` says and shows of a flight.

use crate::{
    base::failure::Failure,
    behavior::Mode,
    cli::{
        outcome::{Outcome, Stop},
        output::print,
    },
    plot::{MOST_TRACK_POINTS, Picture},
    sim::Simulation,
    wanderer::Direction,
};
use itertools::Itertools;
use serde_json::{Value, json};

/// The most points of a chart to draw.
const MOST_CHART_POINTS: usize = 2_000;

/// These entries get no line of the text. The first two are told on standard error, and each robot has a paragraph.
const UNLISTED: [&str; 3] = ["message", "mission", "robots"];

pub fn report(simulation: &Simulation, mode: Mode) -> Value {
    let status = simulation.navigator.status();
    let record = &simulation.record;
    let mut report = json!({
        "mode": mode.name(),
        "seconds": simulation.now(),
        "distance": record.distance,
        "start": record.samples.first().map(|first| <[f64; 3]>::from(first.position)),
        "position": <[f64; 3]>::from(simulation.body.position),
        "pose_error": record.pose_error,
        "worst_pose_error": record.worst_pose_error,
        "uncertainty": simulation.navigator.uncertainty(),
        "cells_visited": record.cells(),
        "bumps": status.counts.bumps,
        "stalls": status.counts.stalls,
        "touches": status.counts.touches,
        "trim": status.trim.z,
        "draught": <[f64; 3]>::from(-status.trim).map(|speed| speed + 0.0),
        "probabilities": Direction::ALL.into_iter().map(Direction::name).zip(status.probabilities.chances()).collect::<Value>(),
    });
    if let Some(fault) = status.fault() {
        report["fault"] = fault.headline().into();
    }
    if let Some(battery) = &simulation.battery {
        report["battery"] = json!({"charge": battery.charge, "least": battery.least_charge});
    }
    if let Some(calibration) = simulation.navigator.calibration() {
        report["calibration"] = json!(calibration);
    }
    if mode == Mode::EXPLORE {
        report["complete"] = status.is_exploration_complete.into();
        report["share_done"] = status.exploration.share_done.into();
        report["ruled_out_width"] = status.exploration.ruled_out_width.into();
    }
    report
}

/// Prints the report with any failure in it, and ends as the flight did.
pub fn conclude(mut report: Value, outcome: Result<(), Failure>, is_json: bool) -> Outcome {
    if let Err(failure) = &outcome {
        report["error"] = json!(failure.error);
        report["message"] = failure.message.as_str().into();
    }
    if is_json {
        print(report)?;
    } else {
        let robots = report["robots"].as_array().into_iter().flatten();
        print(
            [&report]
                .into_iter()
                .chain(robots)
                .map(as_text)
                .join("\n\n"),
        )?;
    }
    outcome.map_err(|failure| Stop {
        failure,
        is_printed: true,
    })
}

/// A line for each entry of the report.
fn as_text(report: &Value) -> String {
    fn shown(value: &Value) -> String {
        match value {
            Value::Number(number) if number.is_f64() => {
                format!("{:.2}", number.as_f64().unwrap_or_default())
            }
            Value::String(text) => text.clone(),
            Value::Array(items) => items.iter().map(shown).join(", "),
            Value::Object(entries) => entries
                .iter()
                .map(|(key, value)| format!("{key} {}", shown(value)))
                .join(", "),
            other => other.to_string(),
        }
    }
    let entries = report
        .as_object()
        .into_iter()
        .flatten()
        .filter(|(key, _)| !UNLISTED.contains(&key.as_str()));
    entries
        .map(|(key, value)| format!("{:18}{}", key.replace('_', " "), shown(value)))
        .join("\n")
}

/// Adds what only the simulator knows.
pub fn with_truth(picture: Picture, simulation: &Simulation) -> Picture {
    let samples = &simulation.record.samples;
    let thinned = |most: usize| samples.iter().step_by(samples.len().div_ceil(most).max(1));
    let track = thinned(MOST_TRACK_POINTS).map(|sample| sample.position);
    let charted = thinned(MOST_CHART_POINTS);
    let times = charted.clone().map(|sample| sample.time).collect_vec();
    let visited = charted.clone().map(|sample| sample.cells as f64).collect();
    let chances = charted.map(|sample| sample.probabilities.chances());
    let probabilities = Direction::ALL.map(|direction| {
        let series = chances.clone().map(|all| all[direction as usize]);
        (direction.name(), series.collect())
    });
    picture
        .lines("walls", simulation.world.outlines())
        .lines("true track", [track])
        .chart("Coverage, m³", &times, [("visited", visited)])
        .chart("The wanderer's probabilities", &times, probabilities)
}
