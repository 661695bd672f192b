//! Notices a robot that flies to and fro and gains nothing.

use crate::{base::geometry::Seconds, mapping::TouchMap};

/// The robot is pacing if in this time, s, it has felt no more than so many new pieces of surface, and entered no new cell.
const PERIOD: Seconds = 180.0;
const FEW_TOUCHES: usize = 3;

#[derive(Debug, Default)]
pub struct Pacing {
    /// The time of the last gain, with the count of touches and the volume then.
    last_gain: Option<(Seconds, usize, f64)>,
}

impl Pacing {
    /// Once a tick. It says so once for each period.
    pub fn is_pacing(&mut self, now: Seconds, map: &TouchMap) -> bool {
        let current = (now, map.touches().len(), map.volume());
        let (since, touches, volume) = *self.last_gain.get_or_insert(current);
        let has_gained = map.touches().len() > touches + FEW_TOUCHES || map.volume() != volume;
        let is_pacing = !has_gained && now - since > PERIOD;
        if has_gained || is_pacing {
            self.last_gain = Some(current);
        }
        is_pacing
    }
}
