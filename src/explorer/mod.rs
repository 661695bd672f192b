//! Flies to the unknown, by touch. `docs/how-it-works.md` has the design.

mod choose;
mod ends;
mod probe;
mod travel;

pub use travel::TravelJob;

use crate::{
    flight::{Handling, Patience, Senses, Setpoint},
    follower::Follower,
    freespace::{CrumbId, Spots, Survey},
    geometry::{Point, Seconds, Vector, turned, unit},
    params::Params,
};
use ends::{End, Ends, Stage};
use probe::{Probe, Progress};
use travel::Hubs;

/// In units of the lanes' spacing: how far along the trail an end is looked for before the planner is asked.
const FAR: f64 = 12.0;
const WANDER_TIME: Seconds = 15.0;

/// What the explorer asks of the navigator on one tick.
pub enum Wish {
    Fly(Setpoint),
    /// Plan this, and hold still until the answer comes.
    Plan(TravelJob),
    Hold,
    Wander,
}

#[derive(Debug)]
enum Task {
    Choosing,
    /// Straight on until the first wall, which gives the lattice its heading.
    Seeking(Point, Vector, Patience),
    Probing(CrumbId, End, Probe),
    /// Along the trail to the ends at this crumb.
    Travelling(CrumbId, Follower<()>, Patience),
    Shortcut(Probe),
    Waiting(Stage),
    Wandering(Seconds),
    Finished,
}

#[derive(Debug)]
pub struct Explorer {
    handling: Handling,
    scale: f64,
    ends: Ends,
    task: Task,
    /// The crumbs before this one have been looked around. None until the lattice is laid.
    considered: Option<u32>,
    heading: Vector,
    /// Failures to get anywhere since the last success. After one it keeps to the trail.
    setbacks: u32,
    hubs: Hubs,
    /// The given map's nodes that it has flown to.
    called_at: Spots<()>,
}

impl Explorer {
    pub fn new(params: &Params) -> Explorer {
        let (handling, scale) = (Handling::new(params), params.lane_spacing());
        let ends = Ends::new(scale, handling.can_climb);
        Explorer {
            handling,
            scale,
            ends,
            task: Task::Choosing,
            considered: None,
            heading: Vector::x(),
            setbacks: 0,
            hubs: Hubs::default(),
            called_at: Spots::default(),
        }
    }

    pub fn open_ends(&self) -> usize {
        self.ends.count()
    }

    pub fn is_finished(&self) -> bool {
        matches!(self.task, Task::Finished)
    }

    /// Chooses afresh from wherever the robot is next.
    pub fn restart(&mut self) {
        self.task = Task::Choosing;
    }

    /// The answer to [`Wish::Plan`].
    pub fn take_path(&mut self, path: Option<Vec<CrumbId>>, survey: &Survey, now: Seconds) {
        let Task::Waiting(stage) = self.task else { return };
        self.task = match path {
            Some(path) => self.travel(&path, survey, now),
            None => {
                self.ends.abandon(stage);
                Task::Choosing
            }
        };
    }

    pub fn step(&mut self, senses: &Senses, survey: &mut Survey) -> Wish {
        self.look_around(survey);
        // One task may end and the next begin within a tick, so that the robot never pauses.
        for _ in 0..4 {
            if let Some(wish) = self.pursue(senses, survey) {
                return wish;
            }
        }
        Wish::Fly(Setpoint::default())
    }

    fn look_around(&mut self, survey: &Survey) {
        let Some(considered) = &mut self.considered else { return };

        // A long trail from before is caught up with a little at a time.
        let (first, count) = (*considered, survey.trail.tracks.crumbs.len() as u32);
        *considered = count.min(first + 500);
        (first..*considered).for_each(|crumb| self.ends.open_around(CrumbId(crumb), &[], survey));
        if !survey.news.is_empty() {
            self.ends.open_around(survey.here, &survey.news, survey);
        }
    }

    /// None when the task has changed.
    fn pursue(&mut self, senses: &Senses, survey: &mut Survey) -> Option<Wish> {
        let (handling, scale) = (&self.handling, self.scale);
        let next = match &mut self.task {
            Task::Finished | Task::Waiting(_) => return Some(Wish::Hold),
            Task::Wandering(until) if senses.now < *until => return Some(Wish::Wander),
            Task::Wandering(_) => Task::Choosing,
            Task::Choosing if self.considered.is_none() => {
                Task::Seeking(senses.position, turned(Vector::x(), senses.yaw), Patience::new(senses.now))
            }
            Task::Choosing => match self.choose(senses, survey) {
                Ok(task) => task,
                Err(wish) => return Some(wish),
            },
            Task::Seeking(from, direction, patience) => {
                let left = FAR * scale - (senses.position - *from).norm();
                if survey.surfaces.grain.is_none() && left > 0.0 && !patience.has_run_out(left, senses, handling) {
                    return Some(Wish::Fly(Setpoint::moving(*direction * handling.speed)));
                }
                survey.surfaces.grain.get_or_insert(senses.yaw);
                (self.ends.origin, self.considered) = (senses.position, Some(0));
                self.look_around(survey);
                Task::Choosing
            }
            Task::Probing(crumb, end, probe) => {
                if !survey.news.is_empty() {
                    probe.target = self.ends.aim(end, survey);
                }
                match probe.step(senses, survey, handling) {
                    Progress::Flying(setpoint) => {
                        self.heading = unit(setpoint.velocity).unwrap_or(self.heading);
                        return Some(Wish::Fly(setpoint));
                    }
                    Progress::Through => {}
                    Progress::Arrived | Progress::Stopped => self.ends.close(*crumb, end, probe.target.at),
                }
                Task::Choosing
            }
            Task::Shortcut(probe) => match probe.step(senses, survey, handling) {
                Progress::Flying(setpoint) => return Some(Wish::Fly(setpoint)),
                // Arriving is not enough: only passing through the place joins the tracks.
                Progress::Arrived
                    if (probe.target.at - senses.position).norm() > 0.5 * survey.trail.join_distance()
                        && !probe.is_overdue(senses, handling) =>
                {
                    return Some(Wish::Fly(handling.approach(senses, probe.target.at)));
                }
                _ => Task::Choosing,
            },
            Task::Travelling(crumb, follower, patience) => {
                let setpoint = follower.step(senses);
                if follower.remaining() < 0.3 * scale {
                    self.setbacks = 0;
                    Task::Choosing
                } else if !patience.has_run_out(follower.remaining(), senses, handling) {
                    return Some(Wish::Fly(setpoint));
                } else {
                    self.setbacks += 1;
                    if self.setbacks.is_multiple_of(4) {
                        self.ends.retain(*crumb, |_| false);
                    }
                    if self.setbacks.is_multiple_of(3) {
                        Task::Wandering(senses.now + WANDER_TIME)
                    } else {
                        Task::Choosing
                    }
                }
            }
        };
        self.task = next;
        None
    }

    fn travel(&self, path: &[CrumbId], survey: &Survey, now: Seconds) -> Task {
        let points: Vec<_> = path.iter().map(|&crumb| survey.trail.tracks.point(crumb)).collect();
        let corners =
            if self.setbacks == 0 { travel::cut_corners(&points, survey, self.scale) } else { points.clone() };
        Task::Travelling(
            path[path.len() - 1],
            Follower::along(self.handling, 0.1 * self.scale, points[0], corners),
            Patience::new(now),
        )
    }
}
