//! What really happened in a simulation.

use super::body::Body;
use crate::{
    base::geometry::{Bounds, Point, Seconds, Vector, metre_cell},
    behavior::{Event, Mode},
    mission::MissionReport,
    navigator::Status,
    wanderer::Probabilities,
};
use rustc_hash::FxHashSet;
use std::fmt::Write;

const LEAST_ROWS_PER_SECOND: f64 = 10.0;
/// Keeps a tick of exactly a tenth of a second to one row.
const ROUNDING: f64 = 1e-6;

#[derive(Clone, Debug)]
pub struct Sample {
    pub time: Seconds,
    pub position: Point,
    pub yaw: f64,
    pub is_touching: bool,
    /// The wanderer's state in `wander`, and otherwise the mode.
    pub doing: &'static str,
    pub probabilities: Probabilities,
    /// How many one-metre cells the robot's centre has entered.
    pub cells: usize,
}

#[derive(Debug, Default)]
pub struct Record {
    pub samples: Vec<Sample>,
    pub distance: f64,
    pub collisions: Vec<Point>,
    /// The last line that the robot set out to fly.
    pub route: Vec<Point>,
    pub replans: u32,
    /// Of the last mission that ended.
    pub mission: Option<MissionReport>,
    /// Those of a mission.
    pub contacts: Vec<TrueContact>,
    pub notices: Vec<(Seconds, String)>,
    /// How far the navigator's position is from the truth, m. None while it has none.
    pub pose_error: Option<f64>,
    pub worst_pose_error: f64,
    cells: FxHashSet<[i64; 3]>,
}

/// The body, whose middle was at `centre`, has truly touched `point`.
#[derive(Clone, Copy, Debug)]
pub struct TrueContact {
    pub time: Seconds,
    pub centre: Point,
    pub point: Point,
}

impl Record {
    pub(super) fn sample(&mut self, time: Seconds, body: &Body, status: &Status) {
        let position = body.position;
        self.distance += self
            .samples
            .last()
            .map_or(0.0, |last| (position - last.position).norm());
        self.cells.insert(metre_cell(position));
        if status.mode == Mode::MISSION {
            let contact = |offset: &Vector| TrueContact {
                time,
                centre: position,
                point: position + offset,
            };
            self.contacts.extend(body.contacts.iter().map(contact));
        }
        let doing = if status.mode == Mode::WANDER {
            status.wanderer.name()
        } else {
            status.mode.name()
        };
        self.samples.push(Sample {
            time,
            position,
            yaw: body.yaw,
            is_touching: !body.contacts.is_empty(),
            doing,
            probabilities: status.probabilities,
            cells: self.cells.len(),
        });
    }

    pub(super) fn note(&mut self, time: Seconds, event: &Event) {
        match event {
            Event::Route(line) if line.is_empty() => {}
            Event::Route(line) => self.route = line.iter().copied().map(Point::from).collect(),
            Event::Collision(point) => self.collisions.push(Point::from(*point)),
            Event::Notice(text) => self.notices.push((time, text.clone())),
            Event::GoalEnded { replans, .. } => self.replans = *replans,
            Event::StepEnded(step) => self.notices.push((time, step.to_string())),
            Event::MissionEnded { report, .. } => self.mission = Some(report.clone()),
        }
    }

    pub(super) fn note_pose_error(&mut self, error: Option<f64>) {
        self.pose_error = error;
        self.worst_pose_error = self.worst_pose_error.max(error.unwrap_or(0.0));
    }

    /// Where the body was at this time.
    pub fn position_at(&self, time: Seconds) -> Option<Point> {
        let index = self.samples.partition_point(|sample| sample.time < time);
        Some(self.samples.get(index)?.position)
    }

    pub fn cells(&self) -> usize {
        self.cells.len()
    }

    /// The first sample outside `bounds`, of a robot that had been inside them.
    pub fn departure(&self, bounds: Bounds) -> Option<&Sample> {
        let is_outside = |sample: &&Sample| !bounds.contains(sample.position);
        self.samples.iter().skip_while(is_outside).find(is_outside)
    }

    /// Rows are filled in between ticks if those are too few.
    pub fn to_csv(&self) -> String {
        let mut csv = "t,x,y,z,yaw,touching,state\n".to_owned();
        for (index, sample) in self.samples.iter().enumerate() {
            let next = self.samples.get(index + 1).unwrap_or(sample);
            let rows = ((next.time - sample.time) * LEAST_ROWS_PER_SECOND - ROUNDING)
                .ceil()
                .max(1.0);
            for share in (0..rows as usize).map(|row| row as f64 / rows) {
                let time = sample.time + share * (next.time - sample.time);
                let at = sample.position.lerp(&next.position, share);
                let Sample {
                    yaw,
                    is_touching,
                    doing,
                    ..
                } = sample;
                let _ = writeln!(
                    csv,
                    "{time:.3},{:.4},{:.4},{:.4},{yaw:.3},{},{doing}",
                    at.x,
                    at.y,
                    at.z,
                    u8::from(*is_touching)
                );
            }
        }
        csv
    }
}
