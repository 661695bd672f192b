//! Checks a whole mission against the map, before the robot moves.

use super::model::{ALL_REGIONS, Mission, Task};
use crate::{
    base::{
        failure::{ErrorCode, Failure, invalid},
        file_error::{FileError, Problem},
        geometry::Point,
    },
    control::Geofence,
    map::{Kind, Map, Named, RegionId, Surface},
    planner::{JourneyError, Options, Place, Planner},
};
use std::path::Path;

/// Each fault's suggestion compares many names.
const MOST_FAULTS: usize = 20;
/// An inspection is refused if it might have to touch more places than this.
const MOST_TOUCHES: f64 = 100_000.0;

pub struct Situation<'a> {
    /// With the fences, but with nothing closed, since a door may be opened in time.
    pub planner: Planner,
    pub options: &'a Options,
    pub geofence: &'a Geofence,
    pub max_off_graph: f64,
    pub may_touch: bool,
    /// Where the robot would go to be charged if the mission named no home. None with no battery.
    pub usual_home: Option<Place>,
    /// None if routes cannot be judged yet.
    pub robot: Option<Point>,
    /// Whether this name is a mark's, which the map may not have yet.
    pub is_mark: &'a dyn Fn(&str) -> bool,
}

impl Mission {
    /// The failure has the code of the first fault, and a line for each.
    pub(crate) fn check(&self, situation: &Situation) -> Result<(), Failure> {
        let own_home = self.home.as_ref().map(|home| (home.line, &home.place));
        let usual_home = situation.usual_home.as_ref().map(|place| (1, place));
        let home = own_home.or(usual_home).map(|(line, place)| {
            let of_home = |failure: Failure| failure.error.because(format!("home: {failure}"));
            (line, situation.check_place(place, false).map_err(of_home))
        });
        // What comes after exploring may be on no map yet.
        let known = self
            .steps
            .iter()
            .take_while(|step| !matches!(step.task, Task::Explore));
        let steps = known.flat_map(|step| {
            let destinations = step.task.destinations().iter();
            let places =
                destinations.map(|to| (to.line, situation.check_place(&to.place, step.may_fail)));
            let inspection = match &step.task {
                Task::Inspect {
                    regions,
                    spacing,
                    line,
                } => Some((*line, situation.check_inspections(regions, *spacing))),
                _ => None,
            };
            places.chain(inspection)
        });
        let faults = home
            .into_iter()
            .chain(steps)
            .filter_map(|(line, outcome)| Some((line, outcome.err()?)));
        let faults: Vec<_> = faults.take(MOST_FAULTS).collect();
        let Some((_, first)) = faults.first() else {
            return Ok(());
        };
        let problems = faults
            .iter()
            .map(|(line, failure)| Problem::at(*line, &failure.message));
        let listing = FileError::new(Path::new(&self.file), problems.collect());
        Err(first.error.because(listing.to_string()))
    }
}

impl Situation<'_> {
    fn check_place(&self, place: &Place, may_fail: bool) -> Result<(), Failure> {
        match place {
            Place::Name(name) if (self.is_mark)(name) => return Ok(()),
            Place::Name(name) => self
                .planner
                .check(place, self.options)
                .map_err(|error| with_hint(error, name))?,
            Place::Position(position) if !self.geofence.allows_point((*position).into()) => {
                return Err(ErrorCode::NoRoute
                    .because(format!("{place} is outside keep_in or inside keep_out")));
            }
            Place::Position(_) => {}
        }
        let Some(robot) = self.robot.filter(|_| !may_fail) else {
            return Ok(());
        };
        match self
            .planner
            .journey(robot, place, self.options, self.max_off_graph, |_, _| true)
        {
            Err(JourneyError::Plan(failure)) => Err(failure),
            // The robot may yet wander onto the graph.
            Ok(_) | Err(JourneyError::OffGraph(_)) => Ok(()),
        }
    }

    fn check_inspections(&self, names: &[String], spacing: f64) -> Result<(), Failure> {
        let names = self.planner.map().regions_to_inspect(names);
        names
            .iter()
            .try_for_each(|name| self.check_inspection(name, spacing))
    }

    fn check_inspection(&self, name: &str, spacing: f64) -> Result<(), Failure> {
        let map = self.planner.map();
        let area: f64 = map
            .surfaces_around(map.region_named(name)?)
            .map(Surface::area)
            .sum();
        let cause = if !self.may_touch {
            "touch_on_purpose is false".to_owned()
        } else if area == 0.0 {
            "the map has no surfaces there; `hover-nav import` and exploring write them".to_owned()
        } else if area / spacing.powi(2) > MOST_TOUCHES {
            format!("a spacing of {spacing} m would take over {MOST_TOUCHES} touches")
        } else {
            return Ok(());
        };
        Err(invalid(format!("{name} cannot be inspected: {cause}")))
    }
}

impl Map {
    /// `names`, or every region's if that is what they stand for.
    pub(crate) fn regions_to_inspect(&self, names: &[String]) -> Vec<String> {
        let means_all = matches!(names, [name] if name.eq_ignore_ascii_case(ALL_REGIONS) && self.region_named(name).is_err());
        if !means_all || self.regions.is_empty() {
            return names.to_vec();
        }
        self.regions()
            .map(|region| self.region_name(region).to_owned())
            .collect()
    }

    pub(crate) fn region_named(&self, name: &str) -> Result<RegionId, Failure> {
        match self.lookup(name, &[Kind::Region])? {
            (_, Named::Region(region)) => Ok(region),
            _ => Err(self.unknown(name, &[Kind::Region])),
        }
    }
}

fn with_hint(mut failure: Failure, name: &str) -> Failure {
    if name
        .split(',')
        .all(|part| part.trim().parse::<f64>().is_ok())
    {
        failure.message += "; a position is written [x, y, z], and a list of them [[x, y, z], ...]";
    }
    failure
}
