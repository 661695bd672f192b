//! What an import is asked. Each option applies to some formats only, and a note says when it does not.

use super::format::Format;
use crate::base::geometry::{Bounds, Point};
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
#[derive(Clone, Debug, Default)]
pub struct ReadOptions {
    pub model_paths: Vec<PathBuf>,
    pub ceiling: Option<f64>,
    pub scale: Option<f64>,
    pub up: Option<Up>,
    pub bounds: Option<Bounds>,
    pub unknown: Option<Unknown>,
    pub allows_missing: bool,
    /// Place a world's models by its `<state>`, as Gazebo Classic does.
    pub uses_state: bool,
}

/// How to make a map.
#[derive(Clone, Debug, Default)]
pub struct MapOptions {
    pub radius: Option<f64>,
    pub seed_point: Option<Point>,
    /// The space outside a shell with open ends.
    pub outside: Option<Unknown>,
    /// For nodes that have no z.
    pub height: Option<f64>,
    /// What a speed limit given as a share is a share of, m/s.
    pub full_speed: Option<f64>,
    pub environment: Option<String>,
    pub water_level: Option<f64>,
    pub frame: Option<String>,
}

impl ReadOptions {
    pub fn ceiling(&self) -> f64 {
        self.ceiling.unwrap_or(DEFAULT_CEILING)
    }

    /// A note for each option that was given, but does not apply.
    pub(super) fn ignored(&self, format: Format) -> Vec<String> {
        let is_world = format == Format::Sdf;
        let has_own_axes = matches!(format, Format::Mesh(_) | Format::Pcd);
        let may_have_unknown = format.is_scan() || format == Format::FloorPlan;
        ignored([
            (
                "--model-path",
                !self.model_paths.is_empty() && !is_world,
                "Gazebo worlds",
            ),
            (
                "--allow-missing",
                self.allows_missing && !is_world,
                "Gazebo worlds",
            ),
            ("--use-state", self.uses_state && !is_world, "Gazebo worlds"),
            (
                "--scale",
                self.scale.is_some() && !has_own_axes,
                "meshes and clouds",
            ),
            (
                "--up",
                self.up.is_some() && !has_own_axes,
                "meshes and clouds",
            ),
            (
                "--unknown",
                self.unknown.is_some() && !may_have_unknown,
                "scans and floor plans",
            ),
            (
                "--bounds",
                self.bounds.is_some() && format.is_graph(),
                "buildings",
            ),
            (
                "--ceiling",
                self.ceiling.is_some() && format == Format::Nav2,
                "buildings",
            ),
        ])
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
        ignored([
            (
                "--radius",
                self.radius.is_some() && format.is_graph(),
                "buildings",
            ),
            (
                "--seed-point",
                self.seed_point.is_some() && format.is_graph(),
                "buildings",
            ),
            (
                "--outside",
                self.outside.is_some() && !matches!(format, Format::Sdf | Format::Mesh(_)),
                "Gazebo worlds and meshes",
            ),
            (
                "--height",
                self.height.is_some() && !format.is_graph(),
                "route graphs",
            ),
            (
                "--full-speed",
                self.full_speed.is_some() && format != Format::Nav2,
                "Nav2's route graphs",
            ),
        ])
    }
}

/// Each of `flags` is its name, whether it is ignored, and what it is for.
fn ignored<const N: usize>(flags: [(&str, bool, &str); N]) -> Vec<String> {
    let ignored = flags.into_iter().filter(|&(_, is_ignored, _)| is_ignored);
    ignored
        .map(|(flag, _, purpose)| format!("ignored {flag}, which is for {purpose}"))
        .collect()
}
