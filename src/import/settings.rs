//! What an import is asked, and what it gives back.

use crate::{base::geometry::Point, map::Map};

/// In metres, for the shipped robots.
const DEFAULT_RADIUS: f64 = 0.25;
const DEFAULT_HEIGHT: f64 = 1.0;
/// In m/s, as the parameter `max_speed` has it.
const DEFAULT_FULL_SPEED: f64 = 0.5;

/// What the user gave. Each applies to some formats only, and a note says when it does not.
#[derive(Clone, Copy, Debug)]
pub struct Settings {
    pub radius: Option<f64>,
    pub seed_point: Option<Point>,
    /// For nodes that have no z.
    pub height: Option<f64>,
    /// What a speed limit given as a share is a share of, m/s.
    pub full_speed: Option<f64>,
}

impl Settings {
    pub fn radius(self) -> f64 {
        self.radius.unwrap_or(DEFAULT_RADIUS)
    }

    pub fn height(self) -> f64 {
        self.height.unwrap_or(DEFAULT_HEIGHT)
    }

    pub fn full_speed(self) -> f64 {
        self.full_speed.unwrap_or(DEFAULT_FULL_SPEED)
    }
}

/// A note for each of `flags` that was given.
pub fn ignored(flags: [(&str, bool); 2], use_of_them: &str) -> impl Iterator<Item = String> {
    let given = flags.into_iter().filter(|&(_, is_given)| is_given);
    given.map(move |(flag, _)| format!("ignored {flag}, which is for {use_of_them}"))
}

#[derive(Debug)]
pub struct Imported {
    pub map: Map,
    /// What was dropped or guessed.
    pub notes: Vec<String>,
}

/// Told each stage's name, and the share of it that is done.
pub type Progress<'a> = &'a dyn Fn(&'static str, f64);
