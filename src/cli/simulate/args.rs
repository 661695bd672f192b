//! From `simulate`'s arguments to a simulation.

use crate::{
    cli::{output::warn, places::position},
    failure::{Code, Failure},
    geometry::{Point, Seconds},
    map::Map,
    navigator::Mode,
    params::{self, Params},
    sim::{HOUSE_MAP, HOUSE_START, Simulation, free_spot},
    world::{HOUSE, World},
};
use std::path::PathBuf;

#[derive(clap::Args)]
#[command(
    allow_negative_numbers = true,
    after_help = "With no world, mode, goal or time, the robot wanders the built-in house and then flies to its charger."
)]
pub struct Args {
    /// A Gazebo world [default: the built-in house]
    #[arg(value_name = "WORLD.sdf")]
    pub world: Option<PathBuf>,
    /// [default: navigate with --to, and otherwise wander]
    #[arg(long, value_parser = ["wander", "explore", "navigate", "hover"])]
    mode: Option<String>,
    /// Where the robot starts [default: a free spot]
    #[arg(long, value_name = "X,Y,Z", allow_hyphen_values = true, value_parser = position)]
    start: Option<[f64; 3]>,
    /// Simulated seconds [default: 120 to wander, and up to 3600 to explore or navigate]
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
    /// A parameter file, as the node takes
    #[arg(long, value_name = "FILE")]
    pub params: Option<PathBuf>,
    /// Set one parameter; a list is A,B,C. May be repeated
    #[arg(long, value_name = "KEY=VALUE")]
    set: Vec<String>,
    /// Write the flown track
    #[arg(long, value_name = "FILE.csv")]
    pub trace: Option<PathBuf>,
    /// Learn a map while flying, and write it
    #[arg(long, value_name = "FILE")]
    pub save_map: Option<PathBuf>,
    /// Draw the walls, the track, the coverage and the probabilities
    #[arg(long, value_name = "FILE.html")]
    pub plot: Option<PathBuf>,
    /// Print the result as JSON
    #[arg(long)]
    pub json: bool,
}

pub fn invalid(message: impl Into<String>) -> Failure {
    Code::InvalidRequest.because(message)
}

impl Args {
    pub fn params(&self) -> Result<Params, Failure> {
        let mut params = Params::default();
        if let Some(path) = &self.params {
            params::file::apply(&mut params, path, None).map_err(|error| invalid(error.to_string()))?;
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

    pub fn mode(&self, params: &Params) -> Result<Mode, Failure> {
        match (self.mode.as_deref(), &self.to) {
            (None | Some("navigate"), Some(_)) => Ok(Mode::Navigate),
            (Some("navigate"), None) => Err(invalid("--mode navigate needs --to")),
            (Some(mode), Some(_)) => Err(invalid(format!("--to is for --mode navigate, not {mode}"))),
            (Some(mode), None) => mode.parse(),
            (None, None) => Ok(if params.mode == "explore" { Mode::Explore } else { Mode::Wander }),
        }
    }

    /// With nothing asked of it, it shows what it can do: it wanders, and then flies to the charger.
    pub fn is_tour(&self, mode: Mode) -> bool {
        mode == Mode::Wander
            && self.mode.is_none()
            && self.world.is_none()
            && self.map.is_none()
            && self.seconds.is_none()
    }

    pub fn simulation(&self, params: Params, needs_map: bool) -> Result<Simulation, Failure> {
        let world = match &self.world {
            Some(path) => World::load(path)?,
            None => World::parse(HOUSE).map_err(|problem| invalid(problem.message))?,
        };
        world.skipped.iter().for_each(warn);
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
