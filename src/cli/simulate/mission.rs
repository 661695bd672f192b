//! A simulated mission: its chargers, and its report as the truth judges it.

use crate::{
    base::{
        failure::{ErrorCode, Failure},
        geometry::Point,
    },
    behavior::home_of,
    map::{Kind, Map, Named},
    mission::{Mission, StepReport},
    planner::{Place, Planner},
    sim::{Simulation, true_coverage},
};
use serde_json::{Value, json};

/// With no home and no mission, the robot has its start marked by this name.
const START_MARK: &str = "charger";

/// Stands a charger at the robot's home, if it has a battery.
pub fn place_chargers(
    simulation: &mut Simulation,
    mission: Option<&Mission>,
) -> Result<(), Failure> {
    let Some(battery) = &mut simulation.battery else {
        return Ok(());
    };
    let navigator = &mut simulation.navigator;
    let map = navigator.planner().ok().map(Planner::map);
    let has_item = |name: &str| navigator.map().has_item(name);
    let home = home_of(
        mission.and_then(Mission::home),
        &navigator.config().behavior.battery,
        has_item,
    );
    battery.chargers = match (&home, map) {
        (Some(Place::Position(position)), _) => vec![Point::from(*position)],
        (Some(Place::Name(name)), Some(map)) => points_of(name, map),
        _ => Vec::new(),
    };
    if battery.chargers.is_empty() && mission.is_none() {
        battery.chargers = vec![simulation.body.position];
        navigator.mark(&home.map_or(START_MARK.to_owned(), |home| home.to_string()))?;
    }
    Ok(())
}

fn points_of(name: &str, map: &Map) -> Vec<Point> {
    let nodes = match map.lookup(name, &Kind::ALL) {
        Ok((_, Named::Node(node))) => vec![node],
        Ok((_, Named::Item(nodes))) => nodes.to_vec(),
        Ok((_, Named::Region(region))) => map.region(region).nodes().collect(),
        Err(_) => Vec::new(),
    };
    nodes.into_iter().map(|node| map.point(node)).collect()
}

/// The navigator's report with each place's true `miss` and each inspection's `true_coverage`, and the first false claim.
pub fn judged_report(simulation: &Simulation, mission: &Mission) -> (Value, Result<(), Failure>) {
    let Some(report) = &simulation.record.mission else {
        return (Value::Null, Ok(()));
    };
    let mut json = json!(report);
    let mut verdict = Ok(());
    let is_newest = |step: &StepReport| step.round >= report.rounds;
    for (index, step) in report.steps.iter().enumerate() {
        let step_json = &mut json["steps"][index];
        let usual_tolerance = simulation.navigator.config().behavior.goal.tolerance;
        let tolerance = mission.steps[step.step - 1]
            .tolerance
            .unwrap_or(usual_tolerance);
        for (index, arrival) in step.places.iter().enumerate() {
            let ends = arrival
                .position
                .zip(simulation.record.position_at(arrival.time));
            let miss = ends.map(|(goal, body)| simulation.distance(goal.into(), body));
            step_json["places"][index]["miss"] = miss.into();
            if let Some(miss) = miss.filter(|&miss| arrival.reached && miss > tolerance) {
                let cause = format!(
                    "by its odometry the robot reached {}, but it was truly {miss:.2} m away",
                    arrival.place
                );
                verdict = verdict.and(Err(ErrorCode::TooFar.because(cause)));
            }
        }
        if let Some(inspection) = step
            .inspection
            .as_ref()
            .filter(|found| found.area > 0.0 && is_newest(step))
        {
            step_json["inspection"]["true_coverage"] =
                true_coverage(simulation, step, inspection).into();
        }
    }
    (json, verdict)
}
