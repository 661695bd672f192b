//! Jobs go out, their results come back, and events are collected.

use super::{
    job::{Done, Job, Product, Work},
    parts::Navigator,
};
use crate::{
    behavior::{Activity, Event},
    mapping::MappingJob,
};

impl Navigator {
    /// The next piece of slow work. Run it on any thread, and give the result to [`handle_done`](Navigator::handle_done).
    pub fn poll_job(&mut self) -> Option<Job> {
        // A route waits until new fences are on the map, or it would fail by the old ones.
        let may_plan = self.map.planner().is_err()
            || self.map_fences.as_ref() == Some(&self.config.control.geofence);
        let work = if may_plan && let Some((request, job)) = self.outbox.poll_planning() {
            Work::Planning(request, job)
        } else if let Some(job) = self.homing.poll_job() {
            Work::Homing(Box::new(job))
        } else if let Some(mut job) = self.mapper.poll_job() {
            if let MappingJob::Refresh(snapshot) = &mut job {
                snapshot.survey = self.localizer.survey();
            }
            Work::Mapping(self.mapper.generation(), job, self.config.clone())
        } else if let Ok(planner) = self.map.planner()
            && self
                .map_fences
                .take_if(|fences| *fences != self.config.control.geofence)
                .is_some()
        {
            Work::Fencing(self.map.revision(), planner.clone(), self.config.clone())
        } else {
            Work::Dropping(self.outbox.poll_garbage()?)
        };
        Some(Job(work))
    }

    /// Takes the result of a job.
    pub fn handle_done(&mut self, done: Done) {
        let current = self.mapper.generation();
        match (done.0, &mut self.activity) {
            (Product::ForStep(request, input), Activity::Mission(mission)) => {
                mission.take(request, input)
            }
            (Product::WayHome(way), _) => self.homing.finish(way),
            (Product::Route(request, routed), Activity::Localize(localize))
                if localize.awaits(request) =>
            {
                localize.take_route(*routed)
            }
            (Product::Route(request, routed), activity) => {
                match activity
                    .flight_mut()
                    .filter(|flight| flight.awaits(request))
                {
                    Some(flight) => {
                        flight.take_route(*routed, &self.config.limits, &mut self.outbox)
                    }
                    None => self.outbox.discard(routed),
                }
            }
            (Product::TrailPath(request, path), Activity::Explore(explore))
                if explore.awaits(request) =>
            {
                if let Some(touch_map) = self.mapper.touch_map() {
                    self.explorer
                        .take_path(path, touch_map, &self.config.limits);
                }
            }
            (Product::TouchMap(generation, touch_map), _) if generation == current => {
                self.mapper.finish_beginning(*touch_map)
            }
            (Product::LearnedMap(generation, map), _) if generation == current => {
                self.mapper.finish_refresh(map.planner.shared_map());
                self.localizer
                    .frames_mut()
                    .name_map(map.planner.map().frame());
                self.update_map(map);
            }
            (Product::FencedMap(revision, map), _) if revision == self.map.revision() => {
                self.update_map(map)
            }
            (Product::Nothing, _) => {}
            (stale, _) => self.outbox.discard(stale),
        }
    }

    /// Runs every job here and now. That suits a simulator, whose clock can wait.
    pub fn run_jobs(&mut self) {
        while let Some(job) = self.poll_job() {
            self.handle_done(job.run());
        }
    }

    /// The oldest event not yet collected.
    pub fn poll_event(&mut self) -> Option<Event> {
        self.outbox.poll_event()
    }
}
