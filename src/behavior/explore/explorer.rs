//! The explorer: it chooses a frontier, travels there, and tries it.

use super::{
    bulkheads::{Bulkheads, is_confined},
    chooser::{Choice, Chooser},
    comb::Comb,
    door_survey::DoorSurvey,
    frontiers::{Attempt, Frontiers, Stage},
    lattice::Lattice,
    pacing::Pacing,
    probe::{Probe, ProbeStep},
    progress::{ExplorationProgress, ruled_out_width, sweep_spacing},
    seeker::Seeker,
    task::ExplorerTask,
    travel::{Travel, TravelStep},
};
use crate::{
    base::geometry::{Seconds, Vector, unit},
    behavior::{
        context::Context,
        interface::Action,
        outbox::Outbox,
        threading::{Threaded, Threading},
    },
    mapping::{Discovery, FLOOR_Z, MapUpdate, Probing, TouchMap, TrailNodeId},
    vehicle::{MotionLimits, Setpoint, VehicleState},
};

/// After every few failed journeys the wanderer takes over for a time, and after a few more the
/// frontier is given up.
const SETBACKS_TO_WANDER: u32 = 3;
const SETBACKS_TO_GIVE_UP: u32 = 4;
const WANDER_TIME: Seconds = 15.0;
/// A manhole is taken to be this many of the robot's radii wide.
const MANHOLE_RADII: f64 = 3.0;
/// A door is small if it is under this share of the width that the lanes rule out, each way.
const SMALL_DOOR: f64 = 0.8;
/// A robot that is pacing gives up the frontiers within this distance.
const PACED: f64 = 3.0;
/// The lanes may be this many of the pose's standard deviations further apart than they seem, of those above this, m.
const BLUR_DEVIATIONS: f64 = 3.0;
const HARMLESS_DEVIATION: f64 = 0.05;
/// Corrections leave gaps between the lanes. Those are worth feeling on the way once touches have moved the robot by this much in all, m.
const DRIFTED: f64 = 12.0;
/// One task may end and the next begin within a tick, so that the robot never pauses.
const MOST_TASKS_PER_TICK: usize = 4;

/// What a task does on one tick.
enum TaskStep {
    Act(Action),
    Next(ExplorerTask),
}

impl TaskStep {
    fn fly(setpoint: Setpoint) -> TaskStep {
        TaskStep::Act(Action::Fly(setpoint))
    }
}

#[derive(Debug)]
pub struct Explorer {
    task: ExplorerTask,
    /// None until the first wall has laid the lattice.
    chooser: Option<Chooser>,
    /// The trail nodes that have proved to be outdoors, until the chooser has been told.
    outdoors: Vec<TrailNodeId>,
    /// The direction of the last probe.
    heading: Vector,
    /// Failed journeys since the last success. After one, the robot keeps to the trail.
    setbacks: u32,
    /// Where the last journey along the trail was to end.
    destination: Option<TrailNodeId>,
    pacing: Pacing,
    /// Of the position along its worst axis while exploring, m, and for how many ticks.
    mean_deviation: f64,
    ticks: u32,
    /// Some frontiers were out of reach.
    has_given_up: bool,
    /// Its last choice was that nothing is left.
    is_complete: bool,
}

impl Default for Explorer {
    fn default() -> Explorer {
        Explorer {
            task: ExplorerTask::Choosing,
            chooser: None,
            outdoors: Vec::new(),
            heading: Vector::x(),
            setbacks: 0,
            destination: None,
            pacing: Pacing::default(),
            mean_deviation: 0.0,
            ticks: 0,
            has_given_up: false,
            is_complete: false,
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
        if !self.is_complete {
            return ExplorationProgress {
                stage: ExplorationProgress::stage_name(chooser.stage()),
                share_done: chooser.frontiers().share_done(),
                ruled_out_width: None,
            };
        }
        // Lanes that were flown on an unsure pose may truly lie further apart.
        let blur = BLUR_DEVIATIONS * (self.mean_deviation - HARMLESS_DEVIATION).max(0.0);
        let spacing = chooser.frontiers().sweep_spacing() + blur;
        ExplorationProgress {
            stage: ExplorationProgress::COMPLETE,
            share_done: chooser.frontiers().share_done(),
            ruled_out_width: self
                .has_swept(map)
                .then(|| ruled_out_width(spacing, map.robot_radius())),
        }
    }

    /// Whether an exploration that has finished left no surface out.
    fn has_swept(&self, map: &TouchMap) -> bool {
        !map.is_full() && !map.touches().is_empty() && !self.has_given_up
    }

    pub fn is_complete(&self) -> bool {
        self.is_complete
    }

    /// Chooses afresh from wherever the robot is next.
    pub fn restart(&mut self) {
        self.task = ExplorerTask::Choosing;
    }

    pub fn task(&self) -> &ExplorerTask {
        &self.task
    }

    /// The robot could not move at all, so what it has just failed at says nothing of the space.
    pub fn excuse_failures(&mut self) {
        self.setbacks = 0;
        if let Some(chooser) = &mut self.chooser {
            chooser.frontiers_mut().reopen_just_tried();
        }
    }

    /// The trail that was flown from `time` on is to have no frontiers.
    pub fn abandon_since(&mut self, time: Seconds, map: &TouchMap) {
        let graph = map.graph();
        self.outdoors.extend(
            graph
                .ids()
                .rev()
                .take_while(|&node| graph.node(node).time >= time),
        );
    }

    pub fn step(&mut self, context: &Context, map: &TouchMap, outbox: &mut Outbox) -> Action {
        let state = context.state;
        if let Some(chooser) = &mut self.chooser {
            for node in self.outdoors.drain(..) {
                chooser.frontiers_mut().bar(node);
            }
            chooser.frontiers_mut().look_around(map, outbox);
        }
        self.stop_pacing(state, map, outbox);
        if !self.is_complete {
            let deviation = state.greatest_deviation();
            self.ticks = self.ticks.saturating_add(1);
            self.mean_deviation += (deviation - self.mean_deviation) / f64::from(self.ticks);
        }
        for _ in 0..MOST_TASKS_PER_TICK {
            match self.pursue(context, map, outbox) {
                TaskStep::Act(Action::Fly(setpoint)) => {
                    return Action::Fly(self.end_on(setpoint, state, map));
                }
                TaskStep::Act(action) => return action,
                TaskStep::Next(task) => self.task = task,
            }
        }
        Action::Fly(Setpoint::default())
    }

    fn stop_pacing(&mut self, state: &VehicleState, map: &TouchMap, outbox: &mut Outbox) {
        let Some(chooser) = self.chooser.as_mut().filter(|_| !self.is_complete) else {
            return;
        };
        let is_working =
            chooser.stage().is_linking() || chooser.frontiers().bulkheads.lane().is_some();
        if !self.pacing.is_pacing(state.now, map) || is_working {
            return;
        }
        // It may be turning back again and again, to settle its pose, on the way to a far frontier.
        let destination = self.destination.take().map(|node| map.graph().point(node));
        for place in destination.into_iter().chain([state.position]) {
            for (_, node) in map
                .trail()
                .flown()
                .within(place, PACED * map.lane_spacing())
            {
                chooser.frontiers_mut().retain(node, |_| false);
            }
        }
        outbox.notice("the robot has gained nothing here for some minutes, and goes on elsewhere");
        self.has_given_up = true;
        self.restart();
    }

    /// In an opening, and among small ones, a long body keeps a narrow end toward the wall that it feels, or else toward where it flies.
    fn end_on(&self, setpoint: Setpoint, state: &VehicleState, map: &TouchMap) -> Setpoint {
        let is_looking_closer =
            |chooser: &Chooser| chooser.frontiers().sweep_spacing() < map.lane_spacing();
        let is_needed =
            self.task.needs_narrow_end() || self.chooser.as_ref().is_some_and(is_looking_closer);
        if setpoint.yaw.is_some() || !is_needed {
            return setpoint;
        }
        let direction = self.task.wall().unwrap_or(setpoint.velocity);
        let level = unit(direction).filter(|direction| direction.z.abs() < FLOOR_Z);
        Setpoint {
            yaw: level.and_then(|direction| state.hull.yaw_along(direction, state.yaw)),
            ..setpoint
        }
    }

    /// Returns whether that gives the robot more to do.
    fn look_for_manholes(
        &mut self,
        is_sealed_in: bool,
        state: &VehicleState,
        map: &TouchMap,
        outbox: &mut Outbox,
    ) -> bool {
        let width = MANHOLE_RADII * state.hull.cross_radius();
        let spacing = sweep_spacing(width, map.robot_radius());
        let Some(frontiers) = self.chooser.as_mut().map(Chooser::frontiers_mut) else {
            return false;
        };
        let may_choose = map.smallest_opening().is_none();
        let is_closer = may_choose && frontiers.look_closer(spacing, outbox);
        if is_closer {
            outbox.notice(format!(
                "the robot looks closer, for openings of {width:.2} m"
            ));
        }
        frontiers.suspect_manholes(is_sealed_in, map) || is_closer
    }

    fn pursue(&mut self, context: &Context, map: &TouchMap, outbox: &mut Outbox) -> TaskStep {
        let Context { state, limits, .. } = *context;
        let Some(chooser) = &mut self.chooser else {
            return self.seek(state, map, limits, outbox);
        };
        match &mut self.task {
            ExplorerTask::Finished => TaskStep::Act(Action::KeepStation),
            ExplorerTask::Waiting(stage, pending) => match pending.take() {
                None => TaskStep::Act(Action::Hold),
                Some(Some(path)) => self.travel(&path, map, limits),
                Some(None) => {
                    chooser.frontiers_mut().abandon_stage(*stage);
                    self.has_given_up = true;
                    TaskStep::Next(ExplorerTask::Choosing)
                }
            },
            ExplorerTask::Wandering(until) if state.now < *until => TaskStep::Act(Action::Wander),
            ExplorerTask::Wandering(_) | ExplorerTask::Seeking(_) => {
                TaskStep::Next(ExplorerTask::Choosing)
            }
            ExplorerTask::Choosing => {
                let has_drifted = context.localizer.corrected_distance() > DRIFTED;
                let choice = chooser.choose(state.position, self.heading, has_drifted, map, outbox);
                let is_sealed_in = matches!(choice, Choice::Finished) && is_confined(map);
                if is_sealed_in
                    && state.has_touch_sensor
                    && self.look_for_manholes(true, state, map, outbox)
                {
                    return TaskStep::Act(Action::Hold);
                }
                self.take_up(choice, map, limits, outbox)
            }
            ExplorerTask::Probing {
                node,
                frontier,
                probe,
            } => {
                if map.has_new_touch() {
                    probe.aim_at(chooser.frontiers().aim(frontier, map));
                }
                match probe.step(state, map, limits, outbox) {
                    ProbeStep::Flying(setpoint) => {
                        self.heading = unit(setpoint.velocity).unwrap_or(self.heading);
                        return TaskStep::fly(setpoint);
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
                TaskStep::Next(ExplorerTask::Choosing)
            }
            ExplorerTask::Combing(comb) => {
                let bulkheads = &mut chooser.frontiers_mut().bulkheads;
                match comb.step(context, map, outbox) {
                    ProbeStep::Flying(setpoint) => return TaskStep::fly(setpoint),
                    ProbeStep::Through => bulkheads.end_wall(map),
                    ProbeStep::Arrived | ProbeStep::Stopped => {
                        bulkheads.end_lane(state.position, comb.false_dips())
                    }
                }
                if bulkheads.take_snag() {
                    return TaskStep::Next(ExplorerTask::Wandering(state.now + WANDER_TIME));
                }
                TaskStep::Next(ExplorerTask::Choosing)
            }
            ExplorerTask::Threading(threading) => match threading.step(context) {
                Threaded::NotYet(setpoint) => TaskStep::fly(setpoint),
                Threaded::Through(_) | Threaded::Shut => TaskStep::Next(ExplorerTask::Choosing),
            },
            ExplorerTask::Shortcut(probe) => probe
                .pass_through(state, map, limits, outbox)
                .map_or(TaskStep::Next(ExplorerTask::Choosing), TaskStep::fly),
            ExplorerTask::Measuring(survey) => match survey.step(state, limits) {
                Some(setpoint) => TaskStep::fly(setpoint),
                None => {
                    outbox.update_map(MapUpdate::Discovery(Discovery::Door(survey.middle())));
                    let small = SMALL_DOOR * ruled_out_width(map.lane_spacing(), limits.radius);
                    let width = survey.greatest_width(limits.radius);
                    if width.is_some_and(|width| width < small) {
                        self.look_for_manholes(false, state, map, outbox);
                    }
                    // The next choice waits a tick, so that it knows of this door.
                    self.restart();
                    TaskStep::fly(Setpoint::default())
                }
            },
            ExplorerTask::Travelling(travel) => match travel.step(context, map) {
                TravelStep::Flying(setpoint) => TaskStep::fly(setpoint),
                TravelStep::Arrived => {
                    self.setbacks = 0;
                    TaskStep::Next(ExplorerTask::Choosing)
                }
                TravelStep::Stopped => {
                    self.setbacks += 1;
                    if self.setbacks.is_multiple_of(SETBACKS_TO_GIVE_UP) {
                        chooser.frontiers_mut().retain(travel.end, |_| false);
                    } else if self.setbacks < SETBACKS_TO_WANDER
                        && let Some(doorway) = travel.doorway_ahead(context, map)
                    {
                        let threading = Threading::new(doorway, context);
                        return TaskStep::Next(ExplorerTask::Threading(Box::new(threading)));
                    } else if self.setbacks.is_multiple_of(SETBACKS_TO_WANDER) {
                        return TaskStep::Next(ExplorerTask::Wandering(state.now + WANDER_TIME));
                    }
                    TaskStep::Next(ExplorerTask::Choosing)
                }
            },
        }
    }

    fn travel(&mut self, path: &[TrailNodeId], map: &TouchMap, limits: &MotionLimits) -> TaskStep {
        let travel = Travel::new(path, self.setbacks == 0, map, limits);
        self.destination = Some(travel.end);
        TaskStep::Next(ExplorerTask::Travelling(travel))
    }

    fn seek(
        &mut self,
        state: &VehicleState,
        map: &TouchMap,
        limits: &MotionLimits,
        outbox: &mut Outbox,
    ) -> TaskStep {
        let here = Discovery::Lattice {
            origin: state.position,
            yaw: state.yaw,
        };
        if map.surfaces().manhattan_yaw().is_some() {
            outbox.update_map(MapUpdate::Discovery(here));
            let lattice = Lattice {
                origin: map.logbook().origin.unwrap_or(state.position),
                can_climb: limits.can_climb,
            };
            let bulkheads = Bulkheads::new(state.hull.cross_radius());
            let mut frontiers = Frontiers::new(lattice, map.lane_spacing(), bulkheads);
            if let Some(width) = map.smallest_opening() {
                frontiers.look_closer(sweep_spacing(width, limits.radius), outbox);
            }
            frontiers.skip_swept(map);
            frontiers.look_around(map, outbox);
            self.chooser = Some(Chooser::new(frontiers));
            return TaskStep::Next(ExplorerTask::Choosing);
        }
        let ExplorerTask::Seeking(seeker) = &mut self.task else {
            return TaskStep::Next(ExplorerTask::Seeking(Seeker::new(state)));
        };
        let setpoint = seeker.step(state, map.lane_spacing(), limits);
        if let Some(setpoint) = setpoint.filter(|_| self.outdoors.is_empty()) {
            return TaskStep::fly(setpoint);
        }
        // There is no wall to go by, so the robot's own yaw has to do.
        outbox.update_map(MapUpdate::Discovery(here));
        TaskStep::fly(Setpoint::default())
    }

    fn take_up(
        &mut self,
        choice: Choice,
        map: &TouchMap,
        limits: &MotionLimits,
        outbox: &mut Outbox,
    ) -> TaskStep {
        if !matches!(choice, Choice::CatchingUp | Choice::Undecided) {
            self.is_complete = matches!(choice, Choice::Finished);
        }
        match choice {
            Choice::Probe {
                node,
                frontier,
                target,
            } => {
                let sweeping = self
                    .chooser
                    .as_ref()
                    .filter(|_| frontier.stage == Stage::Sweep);
                let spacing = sweeping.map_or(map.lane_spacing(), |chooser| {
                    chooser.frontiers().sweep_spacing()
                });
                let probe = Probe::new(target, spacing);
                TaskStep::Next(ExplorerTask::Probing {
                    node,
                    frontier,
                    probe,
                })
            }
            Choice::Shortcut(point) => TaskStep::Next(ExplorerTask::Shortcut(Probe::new(
                Probing::in_the_open(point),
                map.lane_spacing(),
            ))),
            Choice::Measure(opening) => {
                let survey = DoorSurvey::new(opening, limits.radius, map.lane_spacing());
                TaskStep::Next(ExplorerTask::Measuring(Box::new(survey)))
            }
            Choice::Comb { end, normal } => {
                TaskStep::Next(ExplorerTask::Combing(Box::new(Comb::new(end, normal, map))))
            }
            Choice::Travel(path) => self.travel(&path, map, limits),
            Choice::Plan(stage, job) => TaskStep::Next(ExplorerTask::Waiting(
                stage,
                outbox.jobs.start(job.duration(), || job.run()),
            )),
            Choice::CatchingUp => TaskStep::Act(Action::Hold),
            Choice::Undecided => TaskStep::fly(Setpoint::default()),
            Choice::Finished => {
                if limits.can_climb && self.has_swept(map) {
                    outbox.update_map(MapUpdate::Discovery(Discovery::Swept));
                }
                TaskStep::Next(ExplorerTask::Finished)
            }
        }
    }
}
