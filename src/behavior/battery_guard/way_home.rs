//! How long the flight home would take, and how much longer if a door on it proved to be shut.

use crate::{
    base::geometry::{Point, Seconds},
    behavior::route::{Course, RouteJob},
    map::Way,
};

/// Finding that a door is shut, and backing out of it, takes about this long, s.
const DISCOVERY_TIME: Seconds = 20.0;
/// Only the first few doors are tried, so that a long route stays quick to judge.
const MOST_DOORS: usize = 16;

/// Both are at the speed limits, and against the current.
#[derive(Clone, Copy, Debug, Default)]
pub struct WayHome {
    pub time: Seconds,
    pub worst_delay: Seconds,
}

#[derive(Debug)]
pub struct WayHomeJob {
    /// From where the robot is.
    pub route: RouteJob,
    /// Where it is about to be. Beyond a one-way pipe, home may be much further off.
    pub ahead: Option<Point>,
}

impl WayHomeJob {
    pub fn duration(&self) -> Seconds {
        // Each door takes two more routes.
        self.route.duration() * (2 * MOST_DOORS) as f64
    }

    pub fn run(self) -> Option<WayHome> {
        let ways = [self.route.from].into_iter().chain(self.ahead);
        let ways = ways.filter_map(|from| self.way_from(from));
        ways.reduce(|a, b| WayHome {
            time: a.time.max(b.time),
            worst_delay: a.worst_delay.max(b.worst_delay),
        })
    }

    fn way_from(&self, from: Point) -> Option<WayHome> {
        let course = self.course(from, None)?;
        let time = |course: &Course| course.remainder().time;
        // With no other way, no charge would be enough, so none is kept.
        let delay = |(before, pipe)| {
            let round = self.course(before, Some(Way::Pipe(pipe)))?;
            Some(DISCOVERY_TIME + time(&round) - time(&self.course(before, None)?))
        };
        let delays = course.doors().take(MOST_DOORS).filter_map(delay);
        Some(WayHome {
            time: time(&course),
            worst_delay: delays.fold(0.0, f64::max),
        })
    }

    fn course(&self, from: Point, shut: Option<Way>) -> Option<Course> {
        let mut job = RouteJob {
            from,
            ..self.route.clone()
        };
        job.planner.close_ways(shut.into_iter());
        job.run().ok().map(|(course, _)| course)
    }
}
