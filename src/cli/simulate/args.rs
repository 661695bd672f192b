//! From `simulate`'s arguments to a simulation.

use crate::{
    base::{
        failure::{ErrorCode, Failure, invalid},
        geometry::{Point, Seconds},
        scalar::position,
    },
    behavior::Mode,
    cli::{
        building::BuildingArgs,
        output::{tell, warn_of},
        settings::{ParameterArgs, given_map},
    },
    import::{Building, HOUSE, read_world_text},
    map::Map,
    mission::Mission,
    params::Params,
    planner::Place,
    sim::{HOUSE_MAP, HOUSE_START, HOUSE_WITH_SURFACES, Simulation, drifts, free_spot},
};
use clap::builder::{PossibleValuesParser, TypedValueParser};
use std::path::{Path, PathBuf};

const FOR_ONE_ROBOT: [&str; 6] = ["start", "to", "report", "trace", "save_map", "record"];

#[derive(clap::Args)]
#[command(
    allow_negative_numbers = true,
    after_help = "With no world, mode, goal or time, the robot wanders the built-in house and then flies to its charger."
)]
pub struct Args {
    /// A building, in any format that `import` takes [default: the built-in house]
    #[arg(value_name = "WORLD")]
    pub world: Option<PathBuf>,
    /// [default: navigate with --to, and otherwise wander]
    #[arg(long, value_parser = flying_mode())]
    pub mode: Option<Mode>,
    /// Where the robot starts [default: a free spot, indoors if there is one]
    #[arg(long, value_name = "X,Y,Z", allow_hyphen_values = true, value_parser = position)]
    start: Option<[f64; 3]>,
    /// Simulated seconds [default: 120 to wander, and up to 3600 to explore or navigate, and 14400 for a mission]
    #[arg(long, value_name = "N")]
    pub seconds: Option<Seconds>,
    /// Seeds every random choice
    #[arg(long, value_name = "N")]
    seed: Option<String>,
    /// The map to navigate on, or to go on exploring from
    #[arg(long)]
    pub map: Option<PathBuf>,
    /// The goal: X,Y,Z or the name of a node, pipe, region or item
    #[arg(long, value_name = "PLACE", allow_hyphen_values = true)]
    pub to: Option<String>,
    /// Run this mission file
    #[arg(long, value_name = "FILE", conflicts_with_all = ["to", "mode"])]
    pub mission: Option<PathBuf>,
    /// Fly this many robots together, to random goals unless --mode or --mission says otherwise
    #[arg(long, value_name = "N", conflicts_with_all = FOR_ONE_ROBOT, value_parser = clap::value_parser!(u8).range(1..=64))]
    pub robots: Option<u8>,
    /// Add a robot that starts here, and flies to PLACE or else hovers. Repeat it for each robot
    #[arg(long, value_name = "NAME:X,Y,Z[:PLACE]", conflicts_with_all = FOR_ONE_ROBOT, value_parser = named_robot)]
    pub robot: Vec<NamedRobot>,
    /// Write the mission's report
    #[arg(long, value_name = "FILE.json", requires = "mission")]
    pub report: Option<PathBuf>,
    #[command(flatten)]
    pub parameters: ParameterArgs,
    /// Write the flown track
    #[arg(long, value_name = "FILE.csv")]
    pub trace: Option<PathBuf>,
    /// Learn a map while flying, and write it
    #[arg(long, value_name = "FILE")]
    pub save_map: Option<PathBuf>,
    /// Record the flight, for `view` and `replay`
    #[arg(long, value_name = "FLIGHT.mcap")]
    pub record: Option<PathBuf>,
    /// Draw the flight as `view` does, with the walls and the true track
    #[arg(long, value_name = "FILE.html")]
    pub plot: Option<PathBuf>,
    /// Print the result as JSON
    #[arg(long)]
    pub json: bool,
    #[command(flatten)]
    building: BuildingArgs,
}

#[derive(Clone)]
pub struct NamedRobot {
    pub name: String,
    pub start: [f64; 3],
    pub goal: Option<String>,
}

fn named_robot(text: &str) -> Result<NamedRobot, String> {
    let mut parts = text.splitn(3, ':').map(str::trim);
    let (Some(name), Some(start)) = (parts.next().filter(|name| !name.is_empty()), parts.next())
    else {
        return Err("give a name and a start, as in a:2.5,2.5,1.2".to_owned());
    };
    Ok(NamedRobot {
        name: name.to_owned(),
        start: position(start)?,
        goal: parts.next().map(str::to_owned),
    })
}

/// Any mode but `idle`.
fn flying_mode() -> impl TypedValueParser<Value = Mode> {
    let modes = Mode::settable()
        .filter(|&mode| mode != Mode::IDLE)
        .chain([Mode::NAVIGATE]);
    // Only `navigate` cannot be parsed, since it is not set by name.
    PossibleValuesParser::new(modes.map(Mode::name))
        .map(|name| name.parse().unwrap_or(Mode::NAVIGATE))
}

impl Args {
    pub fn params(&self) -> Result<Params, Failure> {
        let mut params = self.parameters.read()?;
        if let Some(seed) = &self.seed {
            params.set("seed", seed)?;
        }
        params.learn_map |= self.save_map.is_some();

        Ok(params)
    }

    pub fn mode(&self, params: &Params) -> Result<Mode, Failure> {
        match (self.mode, &self.to) {
            _ if self.mission.is_some() => Ok(Mode::MISSION),
            (None | Some(Mode::NAVIGATE), Some(_)) => Ok(Mode::NAVIGATE),
            (Some(Mode::NAVIGATE), None) => Err(invalid("--mode navigate needs --to")),
            (Some(mode), Some(_)) => Err(invalid(format!(
                "--to is for --mode navigate, not {}",
                mode.name()
            ))),
            (Some(mode), None) => Ok(mode),
            (None, None) => match params.mode {
                Mode::EXPLORE | Mode::LOCALIZE | Mode::CALIBRATE => Ok(params.mode),
                _ => Ok(Mode::WANDER),
            },
        }
    }

    pub fn has_several_robots(&self) -> bool {
        self.robots.is_some() || !self.robot.is_empty()
    }

    /// The one that was given, or else that of the built-in house.
    pub fn needed_map(&self, params: &Params, mission: Option<&Mission>) -> Result<Map, Failure> {
        if let Some(map) = given_map(self.map.as_deref(), params)? {
            return Ok(map);
        }
        if self.world.is_some() {
            let cause = "this mode needs --map; `hover-nav import` makes one from the world";
            return Err(ErrorCode::NoMap.because(cause));
        }
        let needs_surfaces = drifts(params)
            || self.mode(params)? == Mode::LOCALIZE
            || mission.is_some_and(Mission::inspects);
        Ok(Map::parse(if needs_surfaces {
            HOUSE_WITH_SURFACES
        } else {
            HOUSE_MAP
        })?)
    }

    /// With nothing asked of it, it shows what it can do: it wanders, and then flies to the charger.
    pub fn is_tour(&self, mode: Mode) -> bool {
        mode == Mode::WANDER
            && self.mode.is_none()
            && self.world.is_none()
            && self.map.is_none()
            && self.seconds.is_none()
    }

    pub fn building(&self) -> Result<Building, Failure> {
        let outputs = [
            &self.trace,
            &self.save_map,
            &self.plot,
            &self.report,
            &self.record,
        ];
        match &self.world {
            Some(path) => self.building.read(path, &outputs.map(Option::as_ref)),
            None => Ok(read_world_text(HOUSE, &self.building.options)?),
        }
    }

    pub fn simulation(
        &self,
        building: Building,
        params: &Params,
        needs_map: bool,
        mission: Option<&Mission>,
        recording: Option<&Path>,
    ) -> Result<Simulation, Failure> {
        let map = if needs_map {
            Some(self.needed_map(params, mission)?)
        } else {
            given_map(self.map.as_deref(), params)?
        };
        let start = match self.start {
            Some(start) => start.into(),
            None if self.world.is_none() => HOUSE_START.into(),
            None => choose_start(&building, map.as_ref(), params.radius())?,
        };
        Simulation::recorded(building.world, map, start, params, recording, warn_of)
    }
}

fn choose_start(building: &Building, map: Option<&Map>, radius: f64) -> Result<Point, Failure> {
    let start = free_spot(&building.world, building.space(radius), map, radius)
        .ok_or_else(|| invalid("found no free spot; give --start"))?;
    let place = Place::Position(start.into());
    tell(format_args!(
        "the robot starts at {place}; --start says otherwise"
    ));
    Ok(start)
}
