//! What a trip home tells the guard on one tick.

use crate::{base::failure::Failure, behavior::interface::Action};

pub enum TripNews {
    Act(Action),
    /// With this much charge.
    Arrived(f64),
    /// The charge has begun to rise.
    Charging,
    Charged,
    Unreachable(Failure),
    NotCharging,
    /// The robot has been moved away from its charger.
    Displaced,
}
