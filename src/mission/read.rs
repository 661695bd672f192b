//! The mission file, read.

use super::model::{Destination, Mission, Rounds, Step, Task};
use crate::{
    base::{
        document::{Document, Shape, Value},
        failure::{Failure, invalid},
        file,
        file_error::{FileError, Problem},
        reader::Reader,
        scalar::{at_least, flag, number},
        spelling::{quoted, suggestion},
    },
    planner::{MOST_PLACES, Place},
};
use std::{f64::consts::TAU, path::Path};

const LARGEST_FILE: usize = 1 << 20;
/// Each is checked on the control path.
const MOST_PLACES_IN_ALL: usize = 1000;
/// A value takes at least two bytes, so this never limits a file.
const MOST_VALUES: usize = LARGEST_FILE;
/// Of an inspection, m.
const DEFAULT_SPACING: f64 = 0.5;
const LEAST_SPACING: f64 = 0.05;
const LEAST_TOLERANCE: f64 = 0.01;
/// A whole turn may be typed a little too large, as 6.3.
const LARGEST_YAW: f64 = TAU + 0.1;

impl Mission {
    /// Reads a mission file. The error lists every fault that can be found without the map.
    pub fn load(path: impl AsRef<Path>) -> Result<Mission, FileError> {
        let path = path.as_ref();
        let text = file::read_text(path, LARGEST_FILE)?;
        read(&text, path).map_err(|problems| FileError::new(path, problems))
    }

    /// Reads a mission from YAML or JSON text.
    pub fn parse(text: &str) -> Result<Mission, FileError> {
        let no_file = Path::new("");
        if text.len() > LARGEST_FILE {
            let cause = format!("a mission has at most {LARGEST_FILE} bytes");
            return Err(FileError::whole(no_file, cause));
        }
        read(text.trim_start_matches('\u{feff}'), no_file)
            .map_err(|problems| FileError::new(no_file, problems))
    }

    /// The same for text that a program has sent, whose faults are those of a request.
    pub(crate) fn from_order(text: &str) -> Result<Mission, Failure> {
        Mission::parse(text).map_err(|error| invalid(error.to_string()))
    }
}

impl TryFrom<String> for Mission {
    type Error = FileError;

    fn try_from(text: String) -> Result<Mission, FileError> {
        Mission::parse(&text)
    }
}

fn read(text: &str, path: &Path) -> Result<Mission, Vec<Problem>> {
    let document = Document::parse(text, MOST_VALUES).map_err(|problem| vec![problem])?;
    let mut reader = Reader::default();
    let root = document.root();
    let [list, repeat, home] = reader.fields(root, "the mission", ["steps", "repeat", "home"], 1);
    let items: Vec<_> = reader.list(list, "steps").collect();
    if items.is_empty() && reader.count() == 0 {
        reader.note(root, || "the mission has no steps".to_owned());
    }
    let steps: Vec<_> = items
        .into_iter()
        .filter_map(|item| step(&mut reader, item))
        .collect();
    let places: usize = steps
        .iter()
        .map(|step| step.task.destinations().len().max(1))
        .sum();
    if places > MOST_PLACES_IN_ALL {
        reader.note(root, || {
            format!("a mission has at most {MOST_PLACES_IN_ALL} steps and places, not {places}")
        });
    }
    let mission = Mission {
        text: text.to_owned(),
        file: path.display().to_string(),
        rounds: reader
            .scalar(repeat, "repeat", rounds)
            .unwrap_or(Rounds::Count(1)),
        home: home
            .filter(|home| !home.is_null())
            .and_then(|home| destination(&mut reader, home, "home")),
        steps,
    };
    reader.finish().map(|()| mission)
}

fn step(reader: &mut Reader, value: Value) -> Option<Step> {
    let keys = [
        "go",
        "visit",
        "inspect",
        "explore",
        "wait",
        "yaw",
        "tolerance",
        "spacing",
        "on_failure",
    ];
    let faults_before = reader.count();
    let [
        go,
        visit,
        inspect,
        explore,
        wait,
        yaw,
        tolerance,
        spacing,
        on_failure,
    ] = reader.fields(value, "a step", keys, 0);
    let task = match (go, visit, inspect, explore) {
        (Some(place), None, None, None) => Task::Go(destination(reader, place, "go")?),
        (None, Some(places), None, None) => Task::Visit(destinations(reader, places)),
        (None, None, None, Some(flag)) => {
            reader.scalar(Some(flag), "explore", is_true)?;
            Task::Explore
        }
        (None, None, Some(region), None) => Task::Inspect {
            regions: regions(reader, region)?,
            spacing: reader
                .scalar(spacing, "spacing", at_least(LEAST_SPACING))
                .unwrap_or(DEFAULT_SPACING),
            line: region.line(),
        },
        (None, None, None, None) if wait.is_some() => Task::Wait,
        // A misspelt key is already reported.
        (None, None, None, None) if reader.count() > faults_before => return None,
        (None, None, None, None) => {
            return reader.fail(value, || {
                "a step needs 'go', 'visit', 'inspect', 'explore' or 'wait'".to_owned()
            });
        }
        _ => {
            let cause = "a step has only one of 'go', 'visit', 'inspect' and 'explore'; begin each step with a dash";
            return reader.fail(value, || cause.to_owned());
        }
    };
    let is_flight = go.or(visit).is_some();
    let settings = [
        ("wait", wait, inspect.or(explore).is_none()),
        ("yaw", yaw, is_flight),
        ("tolerance", tolerance, is_flight),
        ("spacing", spacing, inspect.is_some()),
    ];
    for (key, setting, applies) in settings {
        if let Some(setting) = setting.filter(|_| !applies) {
            reader.note(setting, || {
                format!("'{key}' does not apply to '{}'", task.name())
            });
        }
    }
    Some(Step {
        task,
        wait: reader.scalar(wait, "wait", at_least(0.0)).unwrap_or(0.0),
        yaw: reader.scalar(yaw, "yaw", radians),
        tolerance: reader.scalar(tolerance, "tolerance", at_least(LEAST_TOLERANCE)),
        may_fail: reader
            .scalar(on_failure, "on_failure", is_skip)
            .unwrap_or(false),
    })
}

fn destination(reader: &mut Reader, value: Value, what: &str) -> Option<Destination> {
    let is_name = |part: Value| {
        part.scalar()
            .is_some_and(|text| text.starts_with(char::is_alphabetic))
    };
    let place = match value.shape() {
        Shape::List if value.children().next().is_some_and(is_name) => {
            return reader.fail(value, || {
                format!("{what} takes one place; 'visit' takes a list of them")
            });
        }
        Shape::List | Shape::Mapping => Place::Position(reader.position(value, what)?.into()),
        _ => Place::Name(reader.name(value, what)?.to_owned()),
    };
    Some(Destination {
        place,
        line: value.line(),
    })
}

fn destinations(reader: &mut Reader, list: Value) -> Vec<Destination> {
    let faults_before = reader.count();
    let items: Vec<_> = reader.list(Some(list), "visit").collect();
    if !(1..=MOST_PLACES).contains(&items.len()) && reader.count() == faults_before {
        reader.note(list, || {
            format!("visit takes 1 to {MOST_PLACES} places, not {}", items.len())
        });
    }
    let read = |item| destination(reader, item, "a place to visit");
    items.into_iter().filter_map(read).collect()
}

fn regions(reader: &mut Reader, value: Value) -> Option<Vec<String>> {
    let items: Vec<_> = match value.shape() {
        Shape::List => value.children().collect(),
        _ => vec![value],
    };
    if !(1..=MOST_PLACES).contains(&items.len()) {
        return reader.fail(value, || {
            format!("inspect takes 1 to {MOST_PLACES} regions, or all")
        });
    }
    let name = |item| reader.name(item, "inspect").map(str::to_owned);
    items.into_iter().map(name).collect()
}

fn is_true(text: &str) -> Result<(), String> {
    let refusal = || "it can only be true; leave the step out if it is not wanted".to_owned();
    flag(text)?.then_some(()).ok_or_else(refusal)
}

fn rounds(text: &str) -> Result<Rounds, String> {
    match number(text) {
        _ if text.trim().eq_ignore_ascii_case("forever") => Ok(Rounds::Forever),
        Ok(count) if count >= 1.0 && count.fract() == 0.0 => Ok(Rounds::Count(count as u64)),
        _ => Err(format!(
            "it is a whole number from 1, or forever, not {}{}",
            quoted(text),
            suggestion(text, ["forever"])
        )),
    }
}

fn is_skip(text: &str) -> Result<bool, String> {
    match text.trim().to_lowercase().as_str() {
        "skip" => Ok(true),
        "stop" => Ok(false),
        _ => Err(format!(
            "it is stop or skip, not {}{}",
            quoted(text),
            suggestion(text, ["stop", "skip"])
        )),
    }
}

fn radians(text: &str) -> Result<f64, String> {
    match number(text)? {
        angle if angle.abs() > LARGEST_YAW => Err(format!(
            "{angle} is more than a whole turn; it is in radians, so {angle} degrees is {:.3}",
            angle.to_radians()
        )),
        angle => Ok(angle),
    }
}
