//! What the navigator says of itself.

use crate::{
    base::failure::Failure,
    behavior::{Mode, Probabilities, WandererState},
    contact::CollisionCounts,
    vehicle::Fault,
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
    /// The vertical trim, m/s.
    pub trim: f64,
    pub fault: Option<Fault>,
    /// Why the robot was last stopped in `hover` unasked.
    pub interruption: Option<Failure>,
    /// In cubic metres.
    pub explored_volume: f64,
    pub frontiers: usize,
    pub is_exploration_complete: bool,
    pub lacks_height: bool,
    pub has_felt_contact: bool,
}

impl Status {
    pub fn lacks_contacts(&self) -> bool {
        self.counts.stalls >= SUSPICIOUS_STALLS && !self.has_felt_contact
    }
}
