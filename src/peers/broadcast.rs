//! The one message that a robot sends to the others, as JSON. Positions are on the map.

use super::{line::Line, rank::Rank};
use crate::{
    base::geometry::{Seconds, is_sane},
    planner::Closure,
};
use serde::{Deserialize, Serialize};

/// A longer message is not read, in bytes.
const LONGEST_MESSAGE: usize = 16_384;
/// No robot is larger, m, or faster, m/s, than its parameters allow.
const LARGEST_RADIUS: f64 = 50.0;
const FASTEST: f64 = 100.0;
/// A robot is given room for this many standard deviations of its position, up to a limit in metres.
const DEVIATIONS: f64 = 2.5;
const LARGEST_MARGIN: f64 = 0.45;

/// The room that this uncertainty needs, m.
pub fn margin_for(uncertainty: f64) -> f64 {
    (DEVIATIONS * uncertainty).min(LARGEST_MARGIN)
}

/// A line that robots of lower rank are to keep off.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Claim {
    pub rank: Rank,
    pub line: Line,
}

/// A robot's place in the queue for a charger, or for another place that is taken.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Queue {
    /// The name of the robot that is there.
    pub behind: String,
    /// Its charge, if that is low.
    pub low_charge: Option<f64>,
}

/// What a robot means to do.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Intent {
    /// False for one that is not being flown, or is on its charger.
    pub gives_way: bool,
    /// The next part of its route, and the line on which it is making way for another.
    pub claims: Vec<Claim>,
    /// Where it is charging, or waiting as a step of its mission. It will leave by itself.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub stays_at: Option<[f64; 3]>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub queue: Option<Queue>,
}

/// Keys that are not known are passed over, so that a later release may add some.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Broadcast {
    pub name: String,
    /// The checksum of its map.
    pub map: u32,
    /// On its own clock, so it serves only to put its messages in order.
    pub t: Seconds,
    pub pose: [f64; 4],
    pub velocity: [f64; 3],
    pub uncertainty: f64,
    pub radius: f64,
    pub max_speed: f64,
    pub intent: Intent,
    /// What it has itself found shut, each with the seconds until that reopens.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub shut: Vec<(Closure, Seconds)>,
}

impl Broadcast {
    /// The error says what is wrong with the text.
    pub fn parse(text: &str) -> Result<Broadcast, String> {
        if text.len() > LONGEST_MESSAGE {
            return Err(format!("it is over {LONGEST_MESSAGE} bytes long"));
        }
        let broadcast: Broadcast = serde_json::from_str(text).map_err(|error| error.to_string())?;
        if !broadcast.is_in_range() {
            return Err("a number in it is out of range".to_owned());
        }
        Ok(broadcast)
    }

    fn is_in_range(&self) -> bool {
        let lines = self.intent.claims.iter().map(|claim| claim.line.points());
        let mut coordinates = lines.flatten().flat_map(|point| point.iter());
        let low_charge = self
            .intent
            .queue
            .as_ref()
            .and_then(|queue| queue.low_charge);
        let mut times = self.shut.iter().map(|(_, time)| time);
        coordinates.all(|&value| is_sane(value))
            && self.intent.stays_at.into_iter().flatten().all(is_sane)
            && low_charge.is_none_or(|charge| (0.0..=1.0).contains(&charge))
            && times.all(|&time| time >= 0.0)
            && self.pose.into_iter().all(is_sane)
            && self.velocity.iter().all(|speed| speed.abs() <= FASTEST)
            && (0.0..=FASTEST).contains(&self.max_speed)
            && (0.0..=LARGEST_RADIUS).contains(&self.radius)
            && self.uncertainty >= 0.0
    }
}
