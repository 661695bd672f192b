//! Flies to the unknown, by touch. `docs/how-it-works.md` has the design.

mod ends;
mod probe;
mod travel;

pub use travel::TravelJob;

use crate::{
    flight::{Handling, Senses, Setpoint},
    follower::Follower,
    freespace::{CrumbId, Spots, Survey, Target},
    geometry::{Point, Seconds, Vector, turned, unit},
    params::Params,
};
use ends::{End, Ends, Stage};
use probe::{Patience, Probe, Progress};
use travel::Hubs;

/// In units of the lanes' spacing: how near an end must be to fly straight at it, and how far along
/// the trail one is looked for before the planner is asked.
const NEAR: f64 = 1.9;
const FAR: f64 = 12.0;
/// What a turn, and a climb, add to the distance of an end. They make the robot fly level lanes.
const TURNING: f64 = 0.35;
const CLIMBING: f64 = 0.8;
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
                self.ends
                    .crumbs(stage)
                    .collect::<Vec<_>>()
                    .into_iter()
                    .for_each(|crumb| self.ends.retain(crumb, |end| end.stage != stage));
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

    /// The next task, or what to do on this tick while there is none.
    fn choose(&mut self, senses: &Senses, survey: &mut Survey) -> Result<Task, Wish> {
        if survey.is_full() {
            return Ok(Task::Finished);
        } else if self.considered.is_some_and(|considered| (considered as usize) < survey.trail.tracks.crumbs.len()) {
            return Err(Wish::Hold);
        }
        if let Some(at) = self.node_to_call_at(senses.position, survey) {
            return Ok(Task::Shortcut(Probe::new(Target { at, normals: Vec::new() }, self.scale, senses.now)));
        }
        for stage in Stage::ALL {
            // Hubs are found only now, because a doorway shows only once the wall around it is known.
            if stage == Stage::Doorways && !self.hubs.catch_up(survey, &mut self.ends, self.scale) {
                return Err(Wish::Fly(Setpoint::default()));
            }
            if let Some(task) = self.nearby(stage, senses, survey) {
                return Ok(task);
            }
            // Ends go stale as the robot passes them. They are checked a few on each tick.
            let unchecked: Vec<_> = self.ends.crumbs(stage).collect();
            let Some(live) =
                unchecked.iter().take(300).position(|&crumb| !self.ends.at(crumb, stage, survey).is_empty())
            else {
                if unchecked.len() > 300 {
                    return Err(Wish::Fly(Setpoint::default()));
                }
                continue;
            };
            let mut goal = None;
            let spread = survey.trail.tracks.spread(
                &[survey.here],
                FAR * self.scale,
                |_, _| 1.0,
                |crumb, _| {
                    goal = Some(crumb).filter(|&crumb| !self.ends.at(crumb, stage, survey).is_empty());
                    goal.is_none()
                },
            );
            let Some(goal) = goal else {
                self.task = Task::Waiting(stage);
                let is_live = |(index, crumb): (usize, &CrumbId)| {
                    (index > live + 300 || !self.ends.at(*crumb, stage, survey).is_empty()).then_some(*crumb)
                };
                let goals = unchecked.iter().enumerate().skip(live).filter_map(is_live).collect();
                return Err(Wish::Plan(TravelJob { tracks: survey.trail.tracks.clone(), from: survey.here, goals }));
            };
            let mut path: Vec<_> = spread.back_from(goal).collect();
            path.reverse();
            return Ok(self.travel(&path, survey, senses.now));
        }
        Ok(Task::Finished)
    }

    /// What is learned joins a given map only at nodes that the robot has flown through.
    fn node_to_call_at(&mut self, position: Point, survey: &Survey) -> Option<Point> {
        let (map, reach) = (survey.base.as_ref()?, NEAR * self.scale);
        let nodes = map.nodes_near(position, reach).take(8).map(|(node, _)| map.point(node));
        nodes
            .filter(|&node| travel::is_clear(position, node, survey))
            .find(|&node| self.called_at.insert_apart(node, reach, ()))
    }

    /// What can be done of `stage` without travelling first.
    fn nearby(&mut self, stage: Stage, senses: &Senses, survey: &Survey) -> Option<Task> {
        let (tracks, scale, mut crumbs) = (&survey.trail.tracks, self.scale, Vec::new());
        // The ends of a crumb that the robot is at are always near, so travelling to one always leads on.
        let is_here = |crumb| (tracks.point(crumb) - senses.position).norm() < 0.6 * scale;
        let spots = [survey.trail.flown(), survey.trail.given()];
        crumbs.extend(
            spots
                .iter()
                .flat_map(|spots| spots.within(senses.position, (NEAR + 0.4) * scale))
                .map(|(_, crumb)| crumb)
                .filter(|crumb| self.ends.open.contains_key(crumb)),
        );
        if stage.is_linking() {
            if let Some(at) = self.hubs.next_shortcut(survey, scale, stage == Stage::Doorways) {
                return Some(Task::Shortcut(Probe::new(Target { at, normals: Vec::new() }, scale, senses.now)));
            }
            crumbs
                .into_iter()
                .filter(|&crumb| is_here(crumb))
                .for_each(|crumb| self.ends.retain(crumb, |end| end.stage != stage));
            return None;
        }
        let mut options = Vec::new();
        for crumb in crumbs {
            for (end, target) in self.ends.at(crumb, stage, survey) {
                let offset = target.at - senses.position;
                let turn = 1.0 - unit(offset).map_or(1.0, |direction| direction.dot(&self.heading));
                if offset.norm() < NEAR * scale || is_here(crumb) {
                    // A climb goes on to the ceiling: a layer flown just short of it would have to be flown again.
                    let climb =
                        if offset.z * self.heading.z > 0.7 * offset.norm() { -0.3 } else { CLIMBING } * offset.z.abs();
                    options.push((offset.norm() + TURNING * scale * turn + climb, crumb, end, target));
                }
            }
        }
        options.sort_by(|a, b| a.0.total_cmp(&b.0));
        let is_open = |to| travel::is_clear(senses.position, to, survey);
        let (_, crumb, end, target) = options
            .into_iter()
            .find(|(_, crumb, end, target)| is_here(*crumb) || is_open(end.from) && is_open(target.at))?;
        Some(Task::Probing(crumb, end, Probe::new(target, scale, senses.now)))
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
