//! `hover-nav check`.

use super::{
    outcome::{Outcome, Stop},
    output::{print, warn},
};
use crate::{
    base::failure::Failure, behavior::home_of, map::Map, mission::Mission, params::Params,
    planner::Planner,
};
use itertools::Itertools;
use serde_json::json;
use std::{path::PathBuf, sync::Arc};

/// More regions than this are listed, not drawn as a matrix.
const WIDEST_MATRIX: usize = 12;

#[derive(clap::Args)]
pub struct Args {
    /// The map file
    map: PathBuf,
    /// Print the region table: the pipes that lead from each region to each other
    #[arg(long)]
    table: bool,
    /// Check this mission file against the map too
    #[arg(long, value_name = "FILE")]
    mission: Option<PathBuf>,
    /// Print the result as JSON
    #[arg(long)]
    pub json: bool,
}

pub fn run(args: &Args) -> Outcome {
    let map = match Map::load(&args.map) {
        Ok(map) => map,
        Err(error) => {
            let errors: Vec<_> = error
                .problems
                .iter()
                .map(|problem| json!({"line": problem.line, "message": problem.message}))
                .collect();
            let failure = Failure::from(error);
            if args.json {
                print(
                    json!({"error": failure.error, "message": failure.message, "errors": errors}),
                )?;
            }
            return Err(Stop {
                failure,
                is_printed: true,
            });
        }
    };
    let map = Arc::new(map);
    let mut warnings = map.warnings();
    if let Some(path) = &args.mission {
        warnings.extend(check_mission(&Mission::load(path)?, &map)?);
    }
    for warning in warnings.iter() {
        warn(format_args!("{}: {warning}", args.map.display()));
    }
    if args.json {
        let mut report = json!({
            "regions": map.regions.len(),
            "nodes": map.node_count(),
            "links": map.links().len(),
            "pipes": map.pipes().len(),
            "warnings": warnings,
        });
        if args.table {
            report["table"] = rows(&map)
                .map(|(from, to, pipes)| json!({"from": from, "to": to, "pipes": pipes}))
                .collect();
        }
        return Ok(print(report)?);
    }
    print(format_args!("{}: {}", args.map.display(), summary(&map)))?;
    if args.table && map.regions.len() <= WIDEST_MATRIX {
        print(matrix(&map))?;
    } else if args.table {
        rows(&map).try_for_each(|(from, to, pipes)| {
            print(format_args!("{from} -> {to}: {}", pipes.join(", ")))
        })?;
    }
    Ok(())
}

/// Gives its warning, if it has one.
fn check_mission(mission: &Mission, map: &Arc<Map>) -> Result<Option<String>, Failure> {
    let config = Params::default().config()?;
    mission.check(&config.situation(Planner::new(map.clone())))?;
    let home = home_of(mission.home(), &config.behavior.battery, |name| {
        map.item(name).is_some()
    });
    let warning = "the mission has no home and the map has no item `home` or `charger`, so the robot cannot be charged unless battery.home is set";
    Ok(home.is_none().then(|| warning.to_owned()))
}

pub fn summary(map: &Map) -> String {
    let counts = [
        (map.regions.len(), "region"),
        (map.node_count(), "node"),
        (map.links().len(), "link"),
        (map.pipes().len(), "pipe"),
    ];
    counts
        .map(|(count, word)| format!("{count} {word}{}", if count == 1 { "" } else { "s" }))
        .join(", ")
}

fn rows(map: &Map) -> impl Iterator<Item = (&str, &str, Vec<&str>)> {
    let named = |((from, to), pipes): (_, Vec<_>)| {
        (
            map.region_name(from),
            map.region_name(to),
            pipes.into_iter().map(|pipe| map.name(pipe)).collect(),
        )
    };
    map.region_table().into_iter().map(named)
}

/// As SRP II draws it: from a column's region to a row's.
fn matrix(map: &Map) -> String {
    let names = map.regions.iter().map(|region| region.name.clone());
    let count = map.regions.len();
    let mut cells = vec![vec![".".to_owned(); count + 1]; count + 1];
    cells[0][0] = "to \\ from".to_owned();
    for (name, index) in names.zip(1..) {
        cells[0][index] = name.clone();
        cells[index][0] = name;
    }
    for ((from, to), pipes) in map.region_table() {
        cells[to.index() + 1][from.index() + 1] =
            pipes.iter().map(|&pipe| map.name(pipe)).join(",");
    }
    let width = |column: usize| {
        let lengths = cells.iter().map(|row| row[column].chars().count());
        lengths.max().unwrap_or(0).min(200)
    };
    let line = |row: &Vec<String>| {
        let padded = |column: usize| format!("{:1$}", row[column], width(column));
        (0..=count).map(padded).join("  ").trim_end().to_owned()
    };
    cells.iter().map(line).join("\n")
}
