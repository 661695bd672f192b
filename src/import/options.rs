//! What an import is asked. Each option applies to some formats only, and a note says when it does not.

use super::format::Format;
use crate::base::{
    geometry::{Bounds, Point},
    scalar::{at_least, check_name, number, numbers, position, positive},
};
use std::path::PathBuf;

/// In metres, for the shipped robots.
const DEFAULT_RADIUS: f64 = 0.25;
const DEFAULT_HEIGHT: f64 = 1.0;
const DEFAULT_CEILING: f64 = 2.5;
/// In m/s, as the parameter `max_speed` has it.
const DEFAULT_FULL_SPEED: f64 = 0.5;

/// The axis of a file that points up.
#[derive(Clone, Copy, Debug, PartialEq, clap::ValueEnum)]
pub enum Up {
    #[value(skip)]
    X,
    Y,
    Z,
}

impl Up {
    /// The same point with z up.
    pub fn righted(self, point: Point) -> Point {
        match self {
            Up::X => Point::new(-point.y, -point.z, point.x),
            Up::Y => Point::new(point.x, -point.z, point.y),
            Up::Z => point,
        }
    }
}

/// What to make of space that a file says nothing of.
#[derive(Clone, Copy, Debug, PartialEq, clap::ValueEnum)]
pub enum Unknown {
    Free,
    Blocked,
}

/// How to read a building.
#[derive(Clone, Debug, Default, clap::Args)]
#[command(next_help_heading = "Reading a building")]
pub struct ReadOptions {
    /// Where to look first for model:// and package://. It may be given more than once
    #[arg(long = "model-path", value_name = "DIR", value_parser = folder)]
    pub model_paths: Vec<PathBuf>,
    /// The height of a floor plan's rooms [default: 2.5], or of a lid above the ground
    #[arg(long, value_name = "H", value_parser = positive)]
    pub ceiling: Option<f64>,
    /// Multiplies a mesh or a cloud: 0.001 for one in millimetres [default: 1]
    #[arg(long, value_name = "S", value_parser = positive)]
    pub scale: Option<f64>,
    /// The axis of a mesh or a cloud that points up [default: what the file says, or z]
    #[arg(long, ignore_case = true)]
    pub up: Option<Up>,
    /// Two opposite corners of the box to keep to
    #[arg(long, value_name = "X,Y,Z,X,Y,Z", allow_hyphen_values = true, value_parser = corners)]
    pub bounds: Option<Bounds>,
    /// What a scan did not see [default: free for a cloud, and otherwise blocked]
    #[arg(long, ignore_case = true)]
    pub unknown: Option<Unknown>,
    /// Go on although a solid could not be read
    #[arg(long)]
    pub allow_missing: bool,
    /// Place a world's models by its saved <state>, as Gazebo Classic does
    #[arg(long)]
    pub use_state: bool,
}

/// How to make a map.
#[derive(Clone, Debug, Default, clap::Args)]
pub struct MapOptions {
    /// The robot's radius in metres, for a building [default: 0.25]
    #[arg(long, value_name = "R", value_parser = at_least_a_hundredth)]
    pub radius: Option<f64>,
    /// The height in metres of a route graph's nodes that have no z [default: 1]
    #[arg(long, value_name = "H", value_parser = number)]
    pub height: Option<f64>,
    /// The speed in m/s that a route graph's speed_limit is a share of [default: 0.5]
    #[arg(long, value_name = "V", value_parser = at_least_a_hundredth)]
    pub full_speed: Option<f64>,
    /// Keep only the space of a building that can be reached from here, and number its rooms from here
    #[arg(long, value_name = "X,Y,Z", allow_hyphen_values = true, value_parser = point)]
    pub seed_point: Option<Point>,
    /// The space outside a shell with open ends [default: blocked for a sewer or a mine, free for an open site]
    #[arg(long, ignore_case = true)]
    pub outside: Option<Unknown>,
    /// The environment of every region, or of those above --water-level [default: air]
    #[arg(long, value_name = "E", value_parser = environment)]
    pub environment: Option<String>,
    /// The regions below this height are water, and pipes cross the surface
    #[arg(long, value_name = "Z", value_parser = number)]
    pub water_level: Option<f64>,
    /// The name of the map's frame [default: map]
    #[arg(long, value_name = "NAME", value_parser = name)]
    pub frame: Option<String>,
}

impl ReadOptions {
    pub fn ceiling(&self) -> f64 {
        self.ceiling.unwrap_or(DEFAULT_CEILING)
    }

    /// A note for each option that was given, but does not apply.
    pub(super) fn ignored(&self, format: Format) -> Vec<String> {
        let mut ignored = Ignored::default();
        if format != Format::Sdf {
            let has_paths = !self.model_paths.is_empty();
            ignored.add("--model-path", has_paths, "Gazebo worlds");
            ignored.add("--allow-missing", self.allow_missing, "Gazebo worlds");
            ignored.add("--use-state", self.use_state, "Gazebo worlds");
        }
        if !format.is_mesh() && format != Format::Pcd {
            ignored.add("--scale", self.scale.is_some(), "meshes and clouds");
            ignored.add("--up", self.up.is_some(), "meshes and clouds");
        }
        if !format.is_scan() && format != Format::FloorPlan {
            ignored.add("--unknown", self.unknown.is_some(), "scans and floor plans");
        }
        if format.is_graph() {
            ignored.add("--bounds", self.bounds.is_some(), "buildings");
        }
        if format == Format::Nav2 {
            ignored.add("--ceiling", self.ceiling.is_some(), "buildings");
        }
        ignored.notes
    }
}

impl MapOptions {
    pub fn radius(&self) -> f64 {
        self.radius.unwrap_or(DEFAULT_RADIUS)
    }

    pub fn height(&self) -> f64 {
        self.height.unwrap_or(DEFAULT_HEIGHT)
    }

    pub fn full_speed(&self) -> f64 {
        self.full_speed.unwrap_or(DEFAULT_FULL_SPEED)
    }

    /// A note for each option that was given, but does not apply.
    pub(super) fn ignored(&self, format: Format) -> Vec<String> {
        let mut ignored = Ignored::default();
        if format.is_graph() {
            ignored.add("--radius", self.radius.is_some(), "buildings");
            ignored.add("--seed-point", self.seed_point.is_some(), "buildings");
        }
        if !format.is_mesh() && format != Format::Sdf {
            let purpose = "Gazebo worlds and meshes";
            ignored.add("--outside", self.outside.is_some(), purpose);
        }
        if !format.is_graph() {
            ignored.add("--height", self.height.is_some(), "route graphs");
        }
        if format != Format::Nav2 {
            let purpose = "Nav2's route graphs";
            ignored.add("--full-speed", self.full_speed.is_some(), purpose);
        }
        ignored.notes
    }
}

#[derive(Default)]
struct Ignored {
    notes: Vec<String>,
}

impl Ignored {
    fn add(&mut self, flag: &str, is_given: bool, purpose: &str) {
        if is_given {
            let note = format!("ignored {flag}, which is for {purpose}");
            self.notes.push(note);
        }
    }
}

fn folder(text: &str) -> Result<PathBuf, String> {
    Some(PathBuf::from(text))
        .filter(|path| path.is_dir())
        .ok_or_else(|| "there is no such folder".to_owned())
}

fn corners(text: &str) -> Result<Bounds, String> {
    let values = numbers(text)?;
    let (&[first, second], []) = values.as_chunks::<3>() else {
        return Err(format!(
            "a box is X,Y,Z,X,Y,Z with decimal points, and this has {} numbers",
            values.len()
        ));
    };
    let bounds = Bounds::around([first.into(), second.into()]);
    bounds
        .filter(|bounds| bounds.size().min() > 0.0)
        .ok_or_else(|| "the box has no volume".to_owned())
}

fn point(text: &str) -> Result<Point, String> {
    position(text).map(Point::from)
}

fn name(text: &str) -> Result<String, String> {
    check_name(text.trim()).map(|()| text.trim().to_owned())
}

fn at_least_a_hundredth(text: &str) -> Result<f64, String> {
    at_least(0.01)(text)
}

fn environment(text: &str) -> Result<String, String> {
    Ok(name(text)?.to_lowercase())
}
