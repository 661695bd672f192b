//! `inspect`: touches the surfaces of one region all over, tries its doors, and notes what differs from the map.
//!
//! The robot slides from each spot to the next. Where that fails it lifts off and taps the spot, and only a tap
//! can show that something differs.

mod checklist;
mod differences;
mod doors;
mod moves;

use super::step::StepRun;
use crate::{
    base::{
        failure::{ErrorCode, Failure},
        geometry::{Point, SAME_SIDE, Seconds, Vector, unit},
        job::{Pending, collect},
    },
    behavior::{
        context::Context,
        interface::{Action, Behavior, RouteInFlight},
        navigate::Flight,
        outbox::Outbox,
        route::Goal,
        touching::{Demand, TouchScheduler},
    },
    control::Tap,
    mapping::MapUpdate,
    mission::StepReport,
    planner::Place,
};
use checklist::{Checklist, ChecklistJob, Checkpoint};
use differences::Differences;
use doors::Door;
use moves::{Hop, Slide, has_clear_way, standoff, tap};

/// In one tick, a move that has ended hands over to the next at most this often.
const MOST_HANDOVERS: usize = 2;
/// The next spot is chosen from the nearest so many.
const CANDIDATES: usize = 24;
/// What a turn and a change of surface add to a spot's distance, in spacings. They make straight lanes.
const TURNING: f64 = 0.6;
const CHANGING_SURFACE: f64 = 1.5;
/// A flight to a spot ends within this many robot radii of the point above it.
const FLIGHT_TOLERANCE: f64 = 1.0;
/// After this many flights in a row have failed, the rest of the region is taken to be out of reach.
const MOST_FAILED_FLIGHTS: u32 = 12;

#[derive(Debug)]
enum Phase {
    /// Flying to the region.
    Entering,
    Choosing,
    /// Each of these is for the spot of this index.
    Sliding(usize, Slide),
    Hopping(usize, Hop),
    Flying(usize),
    Tapping(usize, Tap),
    TryingDoor(Door),
    Ended(Result<(), Failure>),
}

#[derive(Debug)]
pub struct Inspection {
    region: String,
    spacing: f64,
    awaited: Option<Pending<Box<Checklist>>>,
    checklist: Option<Box<Checklist>>,
    phase: Phase,
    flight: Option<Flight>,
    touches: TouchScheduler,
    findings: Differences,
    /// None until the surfaces are done.
    doors: Option<Vec<Door>>,
    /// Of the last slide.
    heading: Vector,
    /// Of the last spot, which is the way to lift off.
    normal: Vector,
    failed_flights: u32,
    has_refreshed_map: bool,
    /// How many spots and doors have been dealt with.
    progress: u64,
}

impl Inspection {
    pub fn new(region: &str, spacing: f64) -> Inspection {
        Inspection {
            region: region.to_owned(),
            spacing,
            awaited: None,
            checklist: None,
            phase: Phase::Entering,
            flight: None,
            touches: TouchScheduler::default(),
            findings: Differences::default(),
            doors: None,
            heading: Vector::zeros(),
            normal: Vector::zeros(),
            failed_flights: 0,
            has_refreshed_map: false,
            progress: 0,
        }
    }

    fn ask_for_checklist(&mut self, context: &Context, outbox: &mut Outbox) -> Result<(), Failure> {
        if context.map.has_new_marks()
            || context.map.is_stale() && !std::mem::replace(&mut self.has_refreshed_map, true)
        {
            outbox.update_map(MapUpdate::Refresh);
        } else if self.awaited.is_none() && !context.map.is_changing() {
            let map = context.map.planner()?.shared_map();
            let job = ChecklistJob {
                region: map.region_named(&self.region)?,
                map,
                spacing: self.spacing,
                geofence: context.config.geofence.clone(),
                limits: *context.limits,
            };
            self.awaited = Some(outbox.jobs.start(job.duration(), || Box::new(job.run())));
        }
        Ok(())
    }

    /// None on the tick on which a phase ends.
    fn advance(
        &mut self,
        checklist: &mut Checklist,
        context: &Context,
        outbox: &mut Outbox,
    ) -> Option<Action> {
        let Context { state, limits, .. } = *context;
        if self.touches.is_busy() {
            return self.touches.step(context).map(Action::Fly);
        }
        if let Some(flight) = &mut self.flight {
            let outcome = match flight.step(context, outbox) {
                Action::End(outcome) => outcome,
                action => return Some(action),
            };
            self.flight = None;
            self.end_flight(outcome, checklist, context);
            return Some(Action::Hold);
        }
        match &mut self.phase {
            Phase::Ended(_) => {}
            Phase::Entering => {
                let name = checklist.map.region_name(checklist.region);
                let goal = context
                    .config
                    .goal_at(Place::Name(format!("region:{name}")));
                self.flight = Some(Flight::new(goal));
            }
            Phase::Choosing => self.choose(checklist, context),
            Phase::Sliding(index, _) if checklist.is_touched(*index) => self.end_spot(checklist),
            Phase::Sliding(index, slide) => match slide.step(state, limits) {
                Some(setpoint) => return Some(Action::Fly(setpoint)),
                None if checklist.is_covered(*index) && !slide.has_failed_to_land() => {
                    self.end_spot(checklist)
                }
                None => {
                    self.phase = Phase::Hopping(
                        *index,
                        Hop::new(self.normal, checklist.spot(*index), &checklist.map, context),
                    )
                }
            },
            Phase::Hopping(index, hop) => match hop.step(state, limits) {
                Some(setpoint) => return Some(Action::Fly(setpoint)),
                None if hop.has_arrived() => {
                    self.phase = Phase::Tapping(*index, tap(checklist.spot(*index), context))
                }
                None => self.phase = Phase::Flying(*index),
            },
            Phase::Flying(index) => {
                let above = standoff(checklist.spot(*index), &checklist.map, limits.radius);
                let goal = Goal {
                    tolerance: FLIGHT_TOLERANCE * limits.radius,
                    ..context.config.goal_at(Place::Position(above.into()))
                };
                self.flight = Some(Flight::new(goal));
            }
            Phase::Tapping(index, tap) => match tap.step(state, limits) {
                Some(setpoint) => return Some(Action::Fly(setpoint)),
                None => {
                    self.findings
                        .judge_tap(checklist.spot(*index), &checklist.map, context);
                    self.end_spot(checklist);
                }
            },
            Phase::TryingDoor(door) => match door.goal(context) {
                Some(goal) => self.flight = Some(Flight::new(goal)),
                None => self.end_door(),
            },
        }
        None
    }

    fn choose(&mut self, checklist: &mut Checklist, context: &Context) {
        let position = context.state.position;
        let radius = context.limits.radius;
        let mut candidates = checklist.nearest_pending(position - self.normal * radius, CANDIDATES);
        if candidates.is_empty() || self.failed_flights >= MOST_FAILED_FLIGHTS {
            let doors = self
                .doors
                .get_or_insert_with(|| Door::all(&checklist.map, checklist.region));
            self.phase = doors
                .last()
                .cloned()
                .map_or(Phase::Ended(Ok(())), Phase::TryingDoor);
            return;
        }
        if self.touches.consider(Demand::Inspection, context) {
            return;
        }
        let cost = |&index: &usize| self.cost(checklist.spot(index), position, radius);
        candidates.sort_by(|a, b| cost(a).total_cmp(&cost(b)));
        let resting_point = |index: usize| checklist.spot(index).resting_point(radius);
        let is_in_sight = |&&index: &&usize| {
            has_clear_way(&checklist.map, [position, resting_point(index)], radius)
        };
        self.phase = match candidates.iter().find(is_in_sight) {
            Some(&index) => {
                self.heading = unit(resting_point(index) - position).unwrap_or_default();
                Phase::Sliding(index, Slide::new(checklist.spot(index)))
            }
            None => {
                let hop = Hop::new(
                    self.normal,
                    checklist.spot(candidates[0]),
                    &checklist.map,
                    context,
                );
                Phase::Hopping(candidates[0], hop)
            }
        };
    }

    /// In metres.
    fn cost(&self, spot: Checkpoint, position: Point, radius: f64) -> f64 {
        let offset = spot.resting_point(radius) - position;
        let turn = 1.0 - unit(offset).map_or(1.0, |direction| direction.dot(&self.heading));
        let changes_surface = f64::from(spot.normal.dot(&self.normal) < SAME_SIDE);
        offset.norm() + (TURNING * turn + CHANGING_SURFACE * changes_surface) * self.spacing
    }

    fn end_flight(
        &mut self,
        outcome: Result<(), Failure>,
        checklist: &mut Checklist,
        context: &Context,
    ) {
        // The next touch may settle the uncertainty, and the report says how large that was.
        let failure = outcome
            .err()
            .filter(|failure| failure.error != ErrorCode::UncertainPose);
        self.normal = Vector::zeros();
        match (&self.phase, failure) {
            (Phase::Entering, None) => self.phase = Phase::Choosing,
            (Phase::Entering, Some(failure)) => self.phase = Phase::Ended(Err(failure)),
            (&Phase::Flying(index), None) => {
                self.failed_flights = 0;
                self.phase = Phase::Tapping(index, tap(checklist.spot(index), context));
            }
            (Phase::Flying(_), Some(_)) => {
                self.failed_flights += 1;
                self.end_spot(checklist);
                self.normal = Vector::zeros();
            }
            (Phase::TryingDoor(door), failure) => {
                if failure.is_some() {
                    self.findings.note_shut_door(&door.name, door.point);
                }
                self.end_door();
            }
            _ => {}
        }
    }

    fn end_spot(&mut self, checklist: &mut Checklist) {
        if let Phase::Sliding(index, _) | Phase::Flying(index) | Phase::Tapping(index, _) =
            self.phase
        {
            checklist.close(index);
            self.normal = checklist.spot(index).normal;
        }
        self.progress += 1;
        self.phase = Phase::Choosing;
    }

    fn end_door(&mut self) {
        let doors = self.doors.get_or_insert_default();
        doors.pop();
        self.progress += 1;
        self.phase = if doors.is_empty() {
            Phase::Ended(Ok(()))
        } else {
            Phase::Entering
        };
    }
}

impl Behavior for Inspection {
    fn step(&mut self, context: &Context, outbox: &mut Outbox) -> Action {
        let mut action = None;
        if let Some(mut checklist) = self.checklist.take().or_else(|| collect(&mut self.awaited)) {
            self.findings.note_touches(&mut checklist, context);
            // The next slide begins at once, so that the robot does not pause at each spot.
            action =
                (0..=MOST_HANDOVERS).find_map(|_| self.advance(&mut checklist, context, outbox));
            self.checklist = Some(checklist);
        } else if let Err(failure) = self.ask_for_checklist(context, outbox) {
            self.phase = Phase::Ended(Err(failure));
        }
        match &self.phase {
            Phase::Ended(outcome) => Action::End(outcome.clone()),
            _ => action.unwrap_or(Action::Hold),
        }
    }

    fn restart(&mut self) {
        self.flight = None;
        self.touches = TouchScheduler::default();
        if !matches!(self.phase, Phase::Ended(_)) {
            self.phase = Phase::Entering;
        }
    }

    fn route(&self) -> Option<RouteInFlight<'_>> {
        self.flight.as_ref()?.route()
    }
}

impl StepRun for Inspection {
    fn give_up(&mut self, failure: Failure, _: Seconds) {
        self.phase = Phase::Ended(Err(failure));
    }

    fn progress(&self) -> u64 {
        self.progress
    }

    fn share_done(&self) -> f64 {
        self.checklist
            .as_ref()
            .map_or(0.0, |checklist| checklist.coverage())
    }

    fn place(&self) -> String {
        self.region.clone()
    }

    fn findings(&self) -> StepReport {
        let inspection = self
            .checklist
            .as_ref()
            .map(|checklist| self.findings.report(checklist));
        StepReport {
            inspection,
            ..StepReport::default()
        }
    }
}
