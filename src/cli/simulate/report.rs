//! What `simulate` says and shows of a flight.

use crate::{
    behavior::Mode,
    plot::{MOST_TRACK_POINTS, Picture},
    sim::Simulation,
    wanderer::Direction,
};
use serde_json::{Value, json};

/// The most points of a chart to draw.
const MOST_CHART_POINTS: usize = 2_000;

/// These entries are told on standard error, and are left out of the text.
const IN_THE_LOG: [&str; 2] = ["message", "mission"];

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

/// A line for each entry of the report.
pub fn as_text(report: &Value) -> String {
    fn shown(value: &Value) -> String {
        match value {
            Value::Number(number) if number.is_f64() => {
                format!("{:.2}", number.as_f64().unwrap_or_default())
            }
            Value::String(text) => text.clone(),
            Value::Array(items) => items.iter().map(shown).collect::<Vec<_>>().join(", "),
            Value::Object(entries) => entries
                .iter()
                .map(|(key, value)| format!("{key} {}", shown(value)))
                .collect::<Vec<_>>()
                .join(", "),
            other => other.to_string(),
        }
    }
    let entries = report
        .as_object()
        .into_iter()
        .flatten()
        .filter(|(key, _)| !IN_THE_LOG.contains(&key.as_str()));
    entries
        .map(|(key, value)| format!("{:18}{}", key.replace('_', " "), shown(value)))
        .collect::<Vec<_>>()
        .join("\n")
}

/// Adds what only the simulator knows.
pub fn with_truth(picture: Picture, simulation: &Simulation) -> Picture {
    let record = &simulation.record;
    let thinned = |most: usize| {
        record
            .samples
            .iter()
            .step_by(record.samples.len().div_ceil(most).max(1))
    };
    let times: Vec<_> = thinned(MOST_CHART_POINTS)
        .map(|sample| sample.time)
        .collect();
    let probabilities = Direction::ALL.map(|direction| {
        (
            direction.name(),
            thinned(MOST_CHART_POINTS)
                .map(|sample| sample.probabilities.chances()[direction as usize])
                .collect(),
        )
    });
    picture
        .lines("walls", simulation.world.outlines())
        .lines(
            "true track",
            [thinned(MOST_TRACK_POINTS).map(|sample| sample.position)],
        )
        .chart(
            "Coverage, m³",
            &times,
            [(
                "visited",
                thinned(MOST_CHART_POINTS)
                    .map(|sample| sample.cells as f64)
                    .collect(),
            )],
        )
        .chart("The wanderer's probabilities", &times, probabilities)
}
