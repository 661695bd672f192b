//! `inspect`: touches the surfaces of one region all over, tries its doors, and notes what differs from the map.
//!
//! The robot slides from each spot to the next. Where that fails it lifts off and taps the spot. Then it goes back
//! to whatever did not fit, and taps that again.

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
    mission::{StepReport, UncoveredReason},
    planner::Place,
};
use checklist::{Checklist, ChecklistJob, Checkpoint};
use differences::{Differences, Suspect};
use doors::{Door, way_inside};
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
/// After this many flights to spots in a row have failed, the rest of the region is taken to be out of reach.
const MOST_FAILED_FLIGHTS: u32 = 12;
/// It fails once it has so often been too unsure of its pose to judge a door.
const MOST_UNSURE_TRIES: u32 = 3;

/// What the robot is on its way to tap.
#[derive(Clone, Copy, Debug)]
enum TapTarget {
    /// By its index in the checklist.
    Spot(usize),
    Suspect(Suspect),
}

impl TapTarget {
    fn spot(self, checklist: &Checklist) -> Checkpoint {
        match self {
            TapTarget::Spot(index) => checklist.spot(index),
            TapTarget::Suspect(suspect) => suspect.spot,
        }
    }
}

#[derive(Debug, Default)]
enum Phase {
    /// Flying to the region.
    #[default]
    Entering,
    /// On from its door, whose node may be reached from the wrong side.
    Passing,
    Choosing,
    /// To the spot of this index.
    Sliding(usize, Slide),
    /// The robot makes sure of its pose, before it goes back to this.
    Settling(Suspect),
    Hopping(TapTarget, Hop),
    Flying(TapTarget),
    Tapping(TapTarget, Tap),
    TryingDoor(Door),
    Ended(Result<(), Failure>),
}

impl Phase {
    /// The one that the robot is going back to.
    fn suspect(&self) -> Option<Suspect> {
        match *self {
            Phase::Settling(suspect)
            | Phase::Hopping(TapTarget::Suspect(suspect), _)
            | Phase::Flying(TapTarget::Suspect(suspect))
            | Phase::Tapping(TapTarget::Suspect(suspect), _) => Some(suspect),
            _ => None,
        }
    }
}

#[derive(Debug, Default)]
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
    /// How often it was too unsure of its pose to judge a door.
    unsure_tries: u32,
    /// The robot has gone back to some suspect, which may lie beyond a door.
    may_be_outside: bool,
    /// The last flight to the region failed, and some way is closed.
    is_shut_out: bool,
    /// How many spots and doors have been dealt with.
    progress: u64,
}

impl Inspection {
    pub fn new(region: &str, spacing: f64) -> Inspection {
        Inspection {
            region: region.to_owned(),
            spacing,
            ..Inspection::default()
        }
    }

    fn ask_for_checklist(&mut self, context: &Context, outbox: &mut Outbox) -> Result<(), Failure> {
        if self.awaited.is_none() && !context.map.is_changing() {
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
            let found_shut = flight.ways_found_shut().to_vec();
            self.flight = None;
            self.end_flight(outcome, &found_shut, checklist, context);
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
            Phase::Passing => match way_inside(&checklist.map, checklist.region, context) {
                Some(goal) => self.flight = Some(Flight::new(goal)),
                None => self.phase = Phase::Choosing,
            },
            Phase::Choosing => self.choose(checklist, context),
            &mut Phase::Sliding(index, _) if checklist.is_touched(index) => {
                self.end_spot(TapTarget::Spot(index), checklist)
            }
            &mut Phase::Sliding(index, ref mut slide) => match slide.step(state, limits) {
                Some(setpoint) => return Some(Action::Fly(setpoint)),
                None if checklist.is_covered(index) && !slide.has_failed_to_land() => {
                    self.end_spot(TapTarget::Spot(index), checklist)
                }
                None => self.hop(TapTarget::Spot(index), checklist, context),
            },
            Phase::Settling(_) if self.touches.consider(Demand::Inspection, context) => {}
            Phase::Settling(suspect) => {
                let target = TapTarget::Suspect(*suspect);
                self.normal = state
                    .touch_directions()
                    .next()
                    .map_or(Vector::zeros(), |toward| -toward);
                self.hop(target, checklist, context)
            }
            Phase::Hopping(target, hop) => match hop.step(state, limits) {
                Some(setpoint) => return Some(Action::Fly(setpoint)),
                None if hop.has_arrived() => {
                    self.phase = Phase::Tapping(*target, tap(target.spot(checklist), context))
                }
                None => self.phase = Phase::Flying(*target),
            },
            Phase::Flying(target) => {
                let above = standoff(target.spot(checklist), &checklist.map, limits.radius);
                let goal = Goal {
                    tolerance: FLIGHT_TOLERANCE * limits.radius,
                    ..context.config.goal_at(Place::Position(above.into()))
                };
                self.flight = Some(Flight::new(goal));
            }
            &mut Phase::Tapping(target, ref mut tap) => {
                if let Some(setpoint) = tap.step(state, limits) {
                    return Some(Action::Fly(setpoint));
                }
                match target {
                    TapTarget::Spot(index) => {
                        self.findings
                            .judge_tap(checklist.spot(index), &checklist.map, context)
                    }
                    TapTarget::Suspect(suspect) => {
                        self.findings.judge_again(suspect, &checklist.map, context)
                    }
                }
                self.end_spot(target, checklist);
            }
            Phase::TryingDoor(door) => match door.goal(&checklist.map, context) {
                Some(goal) => {
                    // Bumps into a shut door may have closed the links to it, and it would never be tried.
                    outbox.update_map(MapUpdate::ForgetBlockages);
                    self.flight = Some(Flight::new(goal));
                    return Some(Action::Hold);
                }
                None if std::mem::take(&mut self.may_be_outside) => self.phase = Phase::Entering,
                None => self.end_door(),
            },
        }
        None
    }

    fn hop(&mut self, target: TapTarget, checklist: &Checklist, context: &Context) {
        let hop = Hop::new(self.normal, target.spot(checklist), &checklist.map, context);
        self.phase = Phase::Hopping(target, hop);
    }

    fn choose(&mut self, checklist: &mut Checklist, context: &Context) {
        let position = context.state.position;
        let radius = context.limits.radius;
        let mut candidates = checklist.nearest_pending(position - self.normal * radius, CANDIDATES);
        let is_done = candidates.is_empty() || self.failed_flights >= MOST_FAILED_FLIGHTS;
        if (is_done || self.findings.has_left_one(position))
            && let Some(suspect) = self.findings.next_suspect(position)
        {
            self.touches.insist(context);
            self.may_be_outside = true;
            self.phase = Phase::Settling(suspect);
            return;
        }
        let is_sure = context.check_claim(context.config.goal.tolerance).is_ok();
        if !(is_done && is_sure) && self.touches.consider(Demand::Inspection, context) {
            return;
        }
        if is_done {
            let doors = self
                .doors
                .get_or_insert_with(|| Door::all(&checklist.map, checklist.region));
            self.phase = doors
                .last()
                .cloned()
                .map_or(Phase::Ended(Ok(())), Phase::TryingDoor);
            return;
        }
        let cost = |&index: &usize| self.cost(checklist.spot(index), position, radius);
        candidates.sort_by(|a, b| cost(a).total_cmp(&cost(b)));
        let resting_point = |index: usize| checklist.spot(index).resting_point(radius);
        let is_in_sight = |&&index: &&usize| {
            has_clear_way(&checklist.map, [position, resting_point(index)], radius)
        };
        let Some(&index) = candidates.iter().find(is_in_sight) else {
            return self.hop(TapTarget::Spot(candidates[0]), checklist, context);
        };
        self.heading = unit(resting_point(index) - position).unwrap_or_default();
        self.phase = Phase::Sliding(index, Slide::new(checklist.spot(index)));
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
        found_shut: &[String],
        checklist: &mut Checklist,
        context: &Context,
    ) {
        let is_elsewhere = checklist.is_elsewhere(context.state.position);
        let is_trying_door = matches!(self.phase, Phase::TryingDoor(_)) && !is_elsewhere;
        // The next touch may settle the uncertainty, and the report says how large that was. But a door must be passed or found shut.
        let failure = outcome
            .err()
            .filter(|failure| failure.error != ErrorCode::UncertainPose || is_trying_door);
        let shut_doors = Door::among(found_shut, checklist);
        self.normal = Vector::zeros();
        match (&self.phase, failure) {
            (Phase::Entering, None) => self.phase = Phase::Passing,
            (Phase::Entering, Some(failure)) => {
                self.give_up_entering(failure, &shut_doors, context)
            }
            (Phase::Passing, Some(failure)) if !context.map.closed().is_empty() => {
                self.give_up_entering(failure, &shut_doors, context)
            }
            (Phase::Flying(TapTarget::Spot(_)), Some(failure))
                if is_elsewhere && !shut_doors.is_empty() =>
            {
                self.give_up_entering(failure, &shut_doors, context)
            }
            (Phase::Passing, _) => self.phase = Phase::Choosing,
            (&Phase::Flying(target), None) => {
                self.failed_flights = 0;
                self.phase = Phase::Tapping(target, tap(target.spot(checklist), context));
            }
            (&Phase::Flying(target), Some(_)) => {
                self.failed_flights += u32::from(matches!(target, TapTarget::Spot(_)));
                self.end_spot(target, checklist);
                self.normal = Vector::zeros();
            }
            (Phase::TryingDoor(_), Some(failure)) if failure.error == ErrorCode::UncertainPose => {
                self.try_door_again(failure, context)
            }
            (Phase::TryingDoor(door), failure) => {
                if failure.is_some() && !found_shut.is_empty() {
                    self.findings.note_shut_door(door, context);
                }
                self.end_door();
            }
            _ => {}
        }
    }

    /// The robot was too unsure of its pose to tell whether the door is shut.
    fn try_door_again(&mut self, failure: Failure, context: &Context) {
        self.unsure_tries += 1;
        self.progress += 1;
        self.touches.insist(context);
        self.phase = if self.unsure_tries < MOST_UNSURE_TRIES {
            Phase::Choosing
        } else {
            Phase::Ended(Err(failure))
        };
    }

    fn give_up_entering(&mut self, failure: Failure, shut_doors: &[Door], context: &Context) {
        for door in shut_doors {
            self.findings.note_shut_door(door, context);
        }
        self.is_shut_out = !context.map.closed().is_empty();
        self.phase = Phase::Ended(Err(failure));
    }

    fn end_spot(&mut self, target: TapTarget, checklist: &mut Checklist) {
        if let TapTarget::Spot(index) = target {
            checklist.close(index);
        }
        self.normal = target.spot(checklist).normal;
        self.progress += 1;
        self.phase = Phase::Choosing;
    }

    fn end_door(&mut self) {
        let doors = self.doors.get_or_insert_default();
        doors.pop();
        self.progress += 1;
        self.phase = if doors.is_empty() {
            Phase::Choosing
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
        if let Some(suspect) = self.phase.suspect() {
            self.findings.put_back(suspect);
        }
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

    fn findings(&self, outcome: &Result<(), Failure>) -> StepReport {
        let is_done = matches!(self.phase, Phase::Ended(Ok(())));
        let reason = match outcome.as_ref().map_err(|failure| failure.error) {
            _ if is_done => UncoveredReason::Obstructed,
            _ if self.is_shut_out => UncoveredReason::ShutDoor,
            Err(ErrorCode::LowBattery) => UncoveredReason::OutOfCharge,
            Err(ErrorCode::UncertainPose | ErrorCode::NoTransform | ErrorCode::OdometryJump) => {
                UncoveredReason::PoseTooUnsure
            }
            Err(ErrorCode::NoRoute | ErrorCode::Blocked | ErrorCode::TooFar) => {
                UncoveredReason::Obstructed
            }
            _ => UncoveredReason::CutShort,
        };
        let inspection = self
            .checklist
            .as_ref()
            .map(|checklist| self.findings.report(checklist, reason));
        StepReport {
            inspection,
            ..StepReport::default()
        }
    }
}
