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
        let mut ignored = Ignored::default();
        if format != Format::Sdf {
            let has_paths = !self.model_paths.is_empty();
            ignored.add("--model-path", has_paths, "Gazebo worlds");
            ignored.add("--allow-missing", self.allows_missing, "Gazebo worlds");
            ignored.add("--use-state", self.uses_state, "Gazebo worlds");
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
