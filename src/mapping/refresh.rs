//! Decides when what has been learned is made into a map that can be planned on.

use crate::base::geometry::Seconds;

/// While the robot roams, the learned map is made again once the trail has grown by this share.
/// So all the makings together cost a fixed multiple of the last, however long the flight.
const REFRESH_GROWTH: f64 = 0.5;
/// It is never made more often than this, s.
const REFRESH_PERIOD: Seconds = 2.0;

/// Enough to tell that something has been learned.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct LearningProgress {
    /// How many maps have been loaded.
    pub loads: u64,
    /// 0 until the robot has added to the trail.
    pub trail_nodes: usize,
    pub marks: u64,
}

/// What the learned map was last made from, and when.
#[derive(Debug, Default)]
pub struct LastRefresh {
    pub mapped: LearningProgress,
    pub time: Option<Seconds>,
}

impl LastRefresh {
    pub fn lacks_marks(&self, progress: LearningProgress) -> bool {
        progress.marks > self.mapped.marks
    }

    pub fn is_stale(&self, progress: LearningProgress) -> bool {
        progress.trail_nodes > self.mapped.trail_nodes || self.lacks_marks(progress)
    }

    /// Whether it is time for another. A robot at rest has its map brought wholly up to date.
    pub fn is_due(&self, now: Seconds, progress: LearningProgress, is_at_rest: bool) -> bool {
        let growth = if is_at_rest { 0.0 } else { REFRESH_GROWTH };
        let has_grown =
            progress.trail_nodes as f64 > (1.0 + growth) * self.mapped.trail_nodes as f64;
        let is_time = self.time.is_none_or(|last| now - last >= REFRESH_PERIOD);
        has_grown && is_time || self.lacks_marks(progress)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn refreshes_grow_rarer_in_flight_and_catch_up_at_rest() {
        let mut last = LastRefresh::default();
        let mut progress = LearningProgress::default();
        let mut refreshes = 0;
        for now in (0..1000).map(f64::from) {
            progress.trail_nodes += 5;
            if last.is_due(now, progress, false) {
                refreshes += 1;
                last.mapped = progress;
                last.time = Some(now);
            }
        }
        assert!((10..30).contains(&refreshes), "{refreshes}");
        assert!(!last.is_due(1010.0, progress, false));
        assert!(last.is_due(1010.0, progress, true));
    }
}
