//! What the navigator says of itself.

use crate::{
    base::{failure::Failure, geometry::Vector},
    behavior::{BatteryStatus, ExplorationProgress, Mode},
    contact::CollisionCounts,
    vehicle::Fault,
    wanderer::{Probabilities, WandererState},
};

/// After this many stalls with no contact, the touch sensor is suspect.
const SUSPICIOUS_STALLS: u64 = 3;

#[derive(Clone, Debug)]
pub struct Status {
    pub mode: Mode,
    pub wanderer: WandererState,
    pub probabilities: Probabilities,
    pub counts: CollisionCounts,
    pub map_revision: u64,
    /// On the map, m/s.
    pub trim: Vector,
    /// The gravest first.
    pub faults: Vec<Fault>,
    /// Why the robot was last stopped in `hover` unasked.
    pub interruption: Option<Failure>,
    /// In cubic metres.
    pub explored_volume: f64,
    pub frontiers: usize,
    pub exploration: ExplorationProgress,
    pub is_exploration_complete: bool,
    /// The odometry's own deviation in metres, if it is large.
    pub large_deviation: Option<f64>,
    pub is_transform_late: bool,
    pub has_felt_contact: bool,
    /// None if no battery has been heard.
    pub battery: Option<BatteryStatus>,
}

impl Status {
    pub fn fault(&self) -> Option<Fault> {
        self.faults.first().copied()
    }

    pub fn lacks_contacts(&self) -> bool {
        self.counts.stalls >= SUSPICIOUS_STALLS && !self.has_felt_contact
    }
}
