//! The map key `exploration`: what a robot flew and felt, so that it can go on where it stopped.

use crate::base::{
    document::Value,
    geometry::{Point, to_millimetres},
    reader::Reader,
    scalar::number,
};
use itertools::Itertools;
use std::fmt::{Display, Formatter, Result};

/// A long list of points is written with this many on a line. It is even, so no pair is split.
const POINTS_PER_LINE: usize = 40;

/// Radii that differ by this share are one robot's. A saved track is no more exact.
const SAME_RADIUS: f64 = 0.05;

/// All is in terms of the robot's centre. `docs/map-format.md` describes the keys.
#[derive(Clone, Debug, Default)]
pub struct Exploration {
    pub robot_radius: f64,
    /// The heading of the lattice of lanes, and one point of it.
    pub yaw: Option<f64>,
    pub origin: Option<Point>,
    pub tracks: Vec<Vec<Point>>,
    /// Each place, with the direction into the surface.
    pub touches: Vec<[Point; 2]>,
    pub openings: Vec<[Point; 2]>,
    pub tried: Vec<Point>,
    pub doors: Vec<Point>,
    /// The lane spacing at which all around `touches` has been swept, if it has.
    pub swept_spacing: Option<f64>,
}

impl Exploration {
    /// Whether it holds for a robot of this radius. Another robot's says nothing of where this one fits.
    pub fn suits(&self, robot_radius: f64) -> bool {
        (robot_radius - self.robot_radius).abs() <= SAME_RADIUS * self.robot_radius
    }

    pub(super) fn read(reader: &mut Reader, value: Value) -> Option<Exploration> {
        let keys = [
            "robot_radius",
            "yaw",
            "origin",
            "tracks",
            "touches",
            "openings",
            "tried",
            "doors",
            "swept_spacing",
        ];
        let [
            radius,
            yaw,
            origin,
            tracks,
            touches,
            openings,
            tried,
            doors,
            swept,
        ] = reader.fields(value, "exploration", keys, 1);
        let pairs = |rows: Vec<Vec<Point>>| rows.concat().as_chunks().0.to_vec();
        Some(Exploration {
            yaw: reader.scalar(yaw, "yaw", number),
            origin: origin.and_then(|origin| reader.position(origin, "origin")),
            tracks: rows(reader, tracks, "tracks", 3),
            touches: pairs(rows(reader, touches, "touches", 6)),
            openings: pairs(rows(reader, openings, "openings", 6)),
            tried: rows(reader, tried, "tried", 3).concat(),
            doors: rows(reader, doors, "doors", 3).concat(),
            swept_spacing: reader.scalar(swept, "swept_spacing", number),
            robot_radius: reader.scalar(radius, "robot_radius", number)?,
        })
    }
}

/// A list of lists of coordinates, which come in groups of `group`.
fn rows(reader: &mut Reader, value: Option<Value>, what: &str, group: usize) -> Vec<Vec<Point>> {
    let mut rows = Vec::new();
    for row in reader.list(value, what) {
        let parts: Vec<_> = reader.list(Some(row), what).collect();
        if !parts.len().is_multiple_of(group) || parts.iter().any(|part| part.is_null()) {
            reader.note(row, || {
                format!("each list of {what} must have its numbers in whole groups of {group}")
            });
        }
        let read = |part| reader.scalar(Some(part), what, number);
        let numbers: Vec<f64> = parts.into_iter().filter_map(read).collect();
        rows.push(numbers.as_chunks().0.iter().map(|&at| at.into()).collect());
    }
    rows
}

struct Row<'a>(&'a [Point]);

impl Display for Row<'_> {
    fn fmt(&self, f: &mut Formatter<'_>) -> Result {
        let rounded = self.0.iter().map(|&point| to_millimetres(point));
        let coordinates = rounded.flat_map(<[f64; 3]>::from);
        write!(f, "[{}]", coordinates.format(", "))
    }
}

/// Its keys, each on a line that is indented by two.
impl Display for Exploration {
    fn fmt(&self, f: &mut Formatter<'_>) -> Result {
        writeln!(f, "  robot_radius: {}", self.robot_radius)?;
        if let Some(yaw) = self.yaw {
            writeln!(f, "  yaw: {yaw}")?;
        }
        if let Some(origin) = self.origin {
            writeln!(f, "  origin: {}", Row(&[origin]))?;
        }
        if let Some(spacing) = self.swept_spacing {
            writeln!(f, "  swept_spacing: {spacing}")?;
        }
        fn lines(points: &[Point]) -> Vec<&[Point]> {
            points.chunks(POINTS_PER_LINE).collect()
        }
        let lists = [
            ("tracks", self.tracks.iter().map(Vec::as_slice).collect()),
            ("touches", lines(self.touches.as_flattened())),
            ("openings", lines(self.openings.as_flattened())),
            ("tried", lines(&self.tried)),
            ("doors", lines(&self.doors)),
        ];
        for (key, rows) in lists.iter().filter(|(_, rows)| !rows.is_empty()) {
            writeln!(f, "  {key}:")?;
            for row in rows {
                writeln!(f, "    - {}", Row(row))?;
            }
        }
        Ok(())
    }
}
