//! Corrects the live map as the robot's track is smoothed, a part of it on each tick.

use super::{pinned::Shift, touch_map::TouchMap};
use crate::{
    base::{
        geometry::Seconds,
        job::{Jobs, Pending, collect},
    },
    localization::{Localizer, TrackCorrection},
};

/// The track is smoothed again once touches have moved the robot by this much in all, m.
const WORTH_SMOOTHING: f64 = 0.25;
/// That waits for at least this long, s, and for this many times as long as the last smoothing may have taken.
const LEAST_PERIOD: Seconds = 20.0;
const RESTING_FACTOR: f64 = 300.0;
/// A tick looks at this many places of each kind, and moves those that are out by more than this, m.
const PLACES_PER_TICK: usize = 500;
const TOLERANCE: f64 = 0.02;

#[derive(Debug, Default)]
pub struct Hindsight {
    smoothing: Option<Pending<TrackCorrection>>,
    /// The correction that is being applied, and how many places have had it.
    applying: Option<(TrackCorrection, usize)>,
    next_time: Option<Seconds>,
    /// How far touches had moved the robot when the track was last smoothed, m.
    corrected_distance: f64,
}

impl Hindsight {
    pub fn update(
        &mut self,
        now: Seconds,
        map: &mut TouchMap,
        localizer: &Localizer,
        jobs: &mut Jobs,
    ) {
        if map.has_new_touch()
            && let Some(heading) = localizer.wall_heading()
        {
            map.align_with_wall(heading);
        }
        if let Some(correction) = collect(&mut self.smoothing) {
            self.applying = Some((correction, 0));
        }
        if let Some((correction, done)) = &mut self.applying {
            map.shift(&Shift {
                correction,
                ages: *done..*done + PLACES_PER_TICK,
                tolerance: TOLERANCE,
            });
            *done += PLACES_PER_TICK;
            if *done >= map.graph().node_count().max(map.touches().len()) {
                self.applying = None;
            }
        }
        let is_due = self.smoothing.is_none()
            && self.next_time.is_none_or(|next| now >= next)
            && localizer.corrected_distance() > self.corrected_distance + WORTH_SMOOTHING;
        if let Some(survey) = is_due.then(|| localizer.survey()).flatten() {
            self.corrected_distance = localizer.corrected_distance();
            self.next_time = Some(now + LEAST_PERIOD.max(RESTING_FACTOR * survey.duration()));
            self.smoothing =
                Some(jobs.start(survey.duration(), move || survey.smoothed().correction()));
        }
    }
}
