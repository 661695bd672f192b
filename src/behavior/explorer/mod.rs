//! Frontier-based exploration, by touch. `docs/exploring.md` has the design.
//!
//! Lengths in this folder are in lane spacings, unless they name a unit.

mod chooser;
mod door_survey;
mod frontiers;
mod hubs;
mod probe;
mod progress;
mod shelter;
mod travel;

use crate::{
    base::geometry::{Point, Seconds, Vector, turned, unit},
    control::{PathFollower, ProgressChecker},
    mapping::{Target, TouchMap, TrailNodeId},
    vehicle::{MotionLimits, Setpoint, VehicleState},
};
use chooser::{Choice, Chooser};
use door_survey::DoorSurvey;
use frontiers::{Attempt, Frontier, Frontiers, Stage};
use probe::{Probe, ProbeStep};
pub use progress::ExplorationProgress;
use progress::ruled_out_width;
use shelter::Shelter;
pub use travel::TravelJob;
use travel::cut_corners;

/// How far to fly in search of the first wall.
const SEEKING_REACH: f64 = 12.0;
/// A journey along the trail is done this near its end.
const TRAVELLED: f64 = 0.3;
/// How far a corner of the trail may be cut.
const CORNER_CUT: f64 = 0.1;
/// After every few failed journeys the wanderer takes over for a time, and after a few more the
/// frontier is given up.
const SETBACKS_TO_WANDER: u32 = 3;
const SETBACKS_TO_GIVE_UP: u32 = 4;
const WANDER_TIME: Seconds = 15.0;
/// One task may end and the next begin within a tick, so that the robot never pauses.
const MOST_TASKS_PER_TICK: usize = 4;

/// What the explorer asks for on one tick.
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
    Seeking {
        from: Point,
        direction: Vector,
    },
    Probing {
        node: TrailNodeId,
        frontier: Frontier,
        probe: Probe,
    },
    /// Along the trail to the frontiers at this node.
    Travelling {
        node: TrailNodeId,
        follower: PathFollower<()>,
    },
    Shortcut(Probe),
    Measuring(DoorSurvey),
    /// Straight up, to learn whether there is a roof.
    Sounding,
    /// For a path to the frontiers of this stage.
    Waiting(Stage),
    /// Until this time.
    Wandering(Seconds),
    Finished,
}

/// What a task does on one tick.
enum Turn {
    Wish(Wish),
    Next(Task),
}

impl Turn {
    fn fly(setpoint: Setpoint) -> Turn {
        Turn::Wish(Wish::Fly(setpoint))
    }
}

#[derive(Debug)]
pub struct Explorer {
    task: Task,
    /// Of seeking or travelling.
    progress: ProgressChecker,
    /// None until the first wall has laid the lattice.
    chooser: Option<Chooser>,
    shelter: Shelter,
    /// The direction of the last probe.
    heading: Vector,
    /// Failed journeys since the last success. After one, the robot keeps to the trail.
    setbacks: u32,
    /// Some frontiers were out of reach.
    has_given_up: bool,
    has_announced_end: bool,
}

impl Default for Explorer {
    fn default() -> Explorer {
        Explorer {
            task: Task::Choosing,
            progress: ProgressChecker::default(),
            chooser: None,
            shelter: Shelter::default(),
            heading: Vector::x(),
            setbacks: 0,
            has_given_up: false,
            has_announced_end: false,
        }
    }
}

impl Explorer {
    /// How many places may still have a frontier.
    pub fn frontier_count(&self) -> usize {
        self.chooser
            .as_ref()
            .map_or(0, |chooser| chooser.frontiers().count())
    }

    pub fn progress(&self, map: &TouchMap) -> ExplorationProgress {
        let Some(chooser) = &self.chooser else {
            return ExplorationProgress::default();
        };
        if !self.is_finished() {
            return ExplorationProgress {
                stage: ExplorationProgress::stage_name(chooser.stage()),
                share_done: chooser.frontiers().share_done(),
                ruled_out_width: None,
            };
        }
        ExplorationProgress {
            stage: ExplorationProgress::COMPLETE,
            share_done: chooser.frontiers().share_done(),
            ruled_out_width: self
                .has_swept(map)
                .then(|| ruled_out_width(map.lane_spacing(), map.robot_radius())),
        }
    }

    /// Whether an exploration that has finished left no surface out.
    fn has_swept(&self, map: &TouchMap) -> bool {
        !map.is_full() && !map.touches().is_empty() && !self.has_given_up
    }

    pub fn is_finished(&self) -> bool {
        matches!(self.task, Task::Finished)
    }

    /// True once, when it has first finished.
    pub fn has_just_finished(&mut self) -> bool {
        let is_news = self.is_finished() && !self.has_announced_end;
        self.has_announced_end |= is_news;
        is_news
    }

    /// Chooses afresh from wherever the robot is next.
    pub fn restart(&mut self) {
        self.task = Task::Choosing;
    }

    /// Whether the robot may leave its task for a moment.
    pub fn may_be_interrupted(&self) -> bool {
        match &self.task {
            Task::Probing { probe, .. } | Task::Shortcut(probe) => !probe.is_entering(),
            Task::Travelling { .. } | Task::Wandering(_) => true,
            Task::Choosing
            | Task::Seeking { .. }
            | Task::Sounding
            | Task::Measuring(_)
            | Task::Waiting(_)
            | Task::Finished => false,
        }
    }

    /// The robot could not move at all, so what it has just failed at says nothing of the space.
    pub fn excuse_failures(&mut self) {
        self.setbacks = 0;
        if let Some(chooser) = &mut self.chooser {
            chooser.frontiers_mut().reopen_just_tried();
        }
    }

    /// The answer to [`Wish::Plan`].
    pub fn take_path(
        &mut self,
        path: Option<Vec<TrailNodeId>>,
        map: &TouchMap,
        limits: &MotionLimits,
    ) {
        let (Task::Waiting(stage), Some(chooser)) = (&self.task, &mut self.chooser) else {
            return;
        };
        let next = match path {
            Some(path) => travel(&path, self.setbacks, map, limits),
            None => {
                chooser.frontiers_mut().abandon_stage(*stage);
                self.has_given_up = true;
                Task::Choosing
            }
        };
        self.begin(next);
    }

    /// The robot keeps within `max_stray` metres of what it has touched. If that is infinite, it explores open air too.
    pub fn step(
        &mut self,
        state: &VehicleState,
        map: &mut TouchMap,
        limits: &MotionLimits,
        max_stray: f64,
    ) -> Wish {
        self.shelter.track(state, map, max_stray);
        if let Some(chooser) = &mut self.chooser {
            chooser.frontiers_mut().look_around(map);
            if max_stray.is_finite() {
                self.shelter
                    .bar_outdoors(state, map, chooser.frontiers_mut());
            }
        }
        for _ in 0..MOST_TASKS_PER_TICK {
            match self.pursue(state, map, limits) {
                Turn::Wish(wish) => return wish,
                Turn::Next(task) => self.begin(task),
            }
        }
        Wish::Fly(Setpoint::default())
    }

    fn begin(&mut self, task: Task) {
        self.task = task;
        self.progress = ProgressChecker::default();
    }

    fn pursue(&mut self, state: &VehicleState, map: &mut TouchMap, limits: &MotionLimits) -> Turn {
        let Some(chooser) = &mut self.chooser else {
            return self.seek(state, map, limits);
        };
        match &mut self.task {
            Task::Finished | Task::Waiting(_) => Turn::Wish(Wish::Hold),
            Task::Wandering(until) if state.now < *until && !self.shelter.is_strayed() => {
                Turn::Wish(Wish::Wander)
            }
            Task::Wandering(_) | Task::Seeking { .. } => Turn::Next(Task::Choosing),
            Task::Choosing if limits.can_climb && self.shelter.should_sound() => {
                Turn::Next(Task::Sounding)
            }
            Task::Sounding => self.sound(state, map, limits),
            Task::Choosing => {
                let choice = chooser.choose(state.position, self.heading, map);
                self.take_up(choice, map, limits)
            }
            Task::Probing {
                node,
                frontier,
                probe,
            } => {
                if map.has_new_touch() {
                    probe.aim_at(chooser.frontiers().aim(frontier, map));
                }
                match probe.step(state, map, limits) {
                    ProbeStep::Flying(setpoint) => {
                        self.heading = unit(setpoint.velocity).unwrap_or(self.heading);
                        return Turn::fly(setpoint);
                    }
                    ProbeStep::Through => {}
                    ProbeStep::Arrived | ProbeStep::Stopped => {
                        chooser.frontiers_mut().close(Attempt {
                            node: *node,
                            frontier: *frontier,
                            target: probe.target(),
                            ended_at: map.current_node(),
                        })
                    }
                }
                Turn::Next(Task::Choosing)
            }
            Task::Shortcut(probe) => probe
                .pass_through(state, map, limits)
                .map_or(Turn::Next(Task::Choosing), Turn::fly),
            Task::Measuring(survey) => match survey.step(state, limits) {
                Some(setpoint) => Turn::fly(setpoint),
                None => {
                    map.logbook_mut().doors.insert(survey.middle(), ());
                    Turn::Next(Task::Choosing)
                }
            },
            Task::Travelling { node, follower } => {
                let setpoint = follower.step(state, limits);
                if follower.remaining() < TRAVELLED * map.lane_spacing() {
                    self.setbacks = 0;
                    return Turn::Next(Task::Choosing);
                }
                if !self
                    .progress
                    .is_overdue(state.now, follower.remaining(), limits)
                {
                    return Turn::fly(setpoint);
                }
                self.setbacks += 1;
                if self.setbacks.is_multiple_of(SETBACKS_TO_GIVE_UP) {
                    chooser.frontiers_mut().retain(*node, |_| false);
                }
                let wanders = self.setbacks.is_multiple_of(SETBACKS_TO_WANDER);
                Turn::Next(if wanders {
                    Task::Wandering(state.now + WANDER_TIME)
                } else {
                    Task::Choosing
                })
            }
        }
    }

    fn seek(&mut self, state: &VehicleState, map: &mut TouchMap, limits: &MotionLimits) -> Turn {
        let Task::Seeking { from, direction } = self.task else {
            return Turn::Next(Task::Seeking {
                from: state.position,
                direction: turned(Vector::x(), state.yaw),
            });
        };
        let left = SEEKING_REACH * map.lane_spacing() - (state.position - from).norm();
        let has_found_wall = map.surfaces().manhattan_yaw().is_some();
        let has_room = left > 0.0 && !self.shelter.is_strayed();
        if !has_found_wall && has_room && !self.progress.is_overdue(state.now, left, limits) {
            return Turn::fly(Setpoint::moving(direction * limits.speed));
        }
        map.assume_manhattan_yaw(state.yaw);
        let origin = *map.logbook_mut().origin.get_or_insert(state.position);
        let mut frontiers = Frontiers::new(origin, map.lane_spacing(), limits.can_climb);
        frontiers.skip_swept(map);
        frontiers.look_around(map);
        self.chooser = Some(Chooser::new(frontiers));
        Turn::Next(Task::Choosing)
    }

    fn sound(&mut self, state: &VehicleState, map: &TouchMap, limits: &MotionLimits) -> Turn {
        if !self.shelter.should_sound() {
            return Turn::Next(Task::Choosing);
        }
        // A roof that no sensor feels still stops the robot.
        if self
            .progress
            .is_overdue(state.now, -state.position.z, limits)
        {
            self.shelter.extend_to(state.position, map);
        }
        Turn::fly(Setpoint::moving(Vector::z() * limits.speed))
    }

    fn take_up(&mut self, choice: Choice, map: &mut TouchMap, limits: &MotionLimits) -> Turn {
        match choice {
            Choice::Probe {
                node,
                frontier,
                target,
            } => Turn::Next(Task::Probing {
                node,
                frontier,
                probe: Probe::new(target),
            }),
            Choice::Shortcut(point) => {
                Turn::Next(Task::Shortcut(Probe::new(Target::in_the_open(point))))
            }
            Choice::Measure(opening) => Turn::Next(Task::Measuring(DoorSurvey::new(
                opening,
                limits.radius,
                map.lane_spacing(),
            ))),
            Choice::Travel(path) => Turn::Next(travel(&path, self.setbacks, map, limits)),
            Choice::Plan(stage, job) => {
                self.begin(Task::Waiting(stage));
                Turn::Wish(Wish::Plan(job))
            }
            Choice::CatchingUp => Turn::Wish(Wish::Hold),
            Choice::Undecided => Turn::fly(Setpoint::default()),
            Choice::Finished => {
                if limits.can_climb && self.has_swept(map) {
                    map.logbook_mut().swept_spacing = Some(map.lane_spacing());
                }
                Turn::Next(Task::Finished)
            }
        }
    }
}

fn travel(path: &[TrailNodeId], setbacks: u32, map: &TouchMap, limits: &MotionLimits) -> Task {
    let points: Vec<_> = path.iter().map(|&node| map.graph().point(node)).collect();
    let follower = PathFollower::new(points[0], CORNER_CUT * map.lane_spacing(), limits);
    let corners = if setbacks == 0 {
        cut_corners(&points, map)
    } else {
        points
    };
    Task::Travelling {
        node: path[path.len() - 1],
        follower: follower.through(corners),
    }
}
