//! What really happened in a simulation.

use super::body::Body;
use crate::{
    geometry::{Point, Seconds},
    navigator::{Event, Navigator},
    wanderer::Odds,
};
use rustc_hash::FxHashSet;
use std::fmt::Write;

#[derive(Clone, Debug)]
pub struct Sample {
    pub time: Seconds,
    pub position: Point,
    pub yaw: f64,
    pub is_touching: bool,
    /// The wanderer's state in `wander`, and otherwise the mode.
    pub doing: &'static str,
    pub odds: Odds,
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
    pub notices: Vec<(Seconds, String)>,
    cells: FxHashSet<[i64; 3]>,
}

impl Record {
    pub(super) fn sample(&mut self, time: Seconds, body: &Body, navigator: &Navigator) {
        let (status, position) = (navigator.status(time), body.position);
        self.distance += self.samples.last().map_or(0.0, |last| (position - last.position).norm());
        self.cells.insert(position.map(|value| value.floor() as i64).into());
        let doing = Some(status.mode.name()).filter(|&mode| mode != "wander").unwrap_or(status.wanderer.name());
        self.samples.push(Sample {
            time,
            position,
            yaw: body.yaw,
            is_touching: !body.contacts.is_empty(),
            doing,
            odds: status.odds,
            cells: self.cells.len(),
        });
    }

    pub(super) fn note(&mut self, time: Seconds, event: &Event) {
        match event {
            Event::Route(line) if line.is_empty() => {}
            Event::Route(line) => self.route.clone_from(line),
            Event::Collision(point) => self.collisions.push(*point),
            Event::Notice(text) => self.notices.push((time, text.clone())),
            Event::GoalEnded { replans, .. } => self.replans = *replans,
        }
    }

    pub fn cells(&self) -> usize {
        self.cells.len()
    }

    /// At least ten rows a second, filled in between ticks if those are fewer.
    pub fn to_csv(&self) -> String {
        let mut csv = "t,x,y,z,yaw,touching,state\n".to_owned();
        for (index, sample) in self.samples.iter().enumerate() {
            let next = self.samples.get(index + 1).unwrap_or(sample);
            let rows = ((next.time - sample.time) * 10.0 - 1e-6).ceil().max(1.0);
            for share in (0..rows as usize).map(|row| row as f64 / rows) {
                let (time, at) =
                    (sample.time + share * (next.time - sample.time), sample.position.lerp(&next.position, share));
                let Sample { yaw, is_touching, doing, .. } = sample;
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
