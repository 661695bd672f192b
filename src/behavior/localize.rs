//! `localize`: feel about until only one pose on the map fits.
//!
//! The robot acts on the likeliest pose. It touches what would settle that pose, and then flies a route
//! by it. Rooms that feel alike have their doors in different places, so a wrong pose soon meets a wall.

use super::{
    context::Context,
    interface::{Behavior, Movement},
    outbox::{PlanningJob, RequestId},
    position_hold::PositionHold,
    route::{Course, Goal, RouteJob, Routed},
    touching::{Errand, Picker},
};
use crate::{
    base::geometry::Seconds,
    control::{Geofence, ProgressChecker},
    map::NodeId,
    planner::Place,
    vehicle::Setpoint,
};

/// The likeliest pose is settled by a touch once its position has this standard deviation, m.
const SETTLED: f64 = 0.13;
/// A surface to touch is looked for this often, s.
const LOOKING_PERIOD: Seconds = 0.5;
/// With nothing better to do, the robot wanders for this long, s.
const WANDERING_TIME: Seconds = 8.0;
/// A route is over this near its end, m.
const ARRIVED: f64 = 0.3;
/// Routes go to every so-manyth node of the map. A large prime visits them all, in no order.
const NODE_STRIDE: usize = 7919;

#[derive(Debug, Default)]
enum Phase {
    #[default]
    Choosing,
    /// Until this time.
    Wandering(Seconds),
    Waiting(RequestId),
    Touring(Box<Course>, ProgressChecker),
}

#[derive(Debug, Default)]
pub struct Localize {
    phase: Phase,
    /// It interrupts the phase.
    errand: Option<Errand>,
    picker: Picker,
    next_look: Option<Seconds>,
    hold: PositionHold,
    routes: usize,
    /// How long the robot has been flown in this mode.
    clock: Seconds,
}

impl Localize {
    pub fn elapsed(&self) -> Seconds {
        self.clock
    }

    pub fn awaits(&self, request: RequestId) -> bool {
        matches!(self.phase, Phase::Waiting(awaited) if awaited == request)
    }

    pub fn take_route(&mut self, routed: Routed) {
        self.phase = match routed {
            Ok((course, _)) => Phase::Touring(Box::new(course), ProgressChecker::default()),
            Err(_) => Phase::Wandering(self.clock + WANDERING_TIME),
        };
    }

    fn look_for_errand(&mut self, context: &Context) -> Option<Errand> {
        if self.next_look.is_some_and(|next| self.clock < next) {
            return None;
        }
        self.next_look = Some(self.clock + LOOKING_PERIOD);
        let doubt = context.doubt_to_settle()?;
        self.picker.review(&doubt);
        let mut unsettled = doubt
            .principal_axes()
            .into_iter()
            .filter(|&axis| doubt.along(axis) > SETTLED);
        let (aim, axis) = unsettled.find_map(|axis| {
            Some((
                self.picker
                    .nearest(context.state.position, axis, &doubt, context)?,
                axis,
            ))
        })?;
        self.next_look = None;
        Some(self.picker.send(aim, axis, &doubt, context))
    }

    /// None with no pose to act on, or nowhere to go.
    fn request_route(&mut self, context: &mut Context) -> Option<RequestId> {
        context.doubt_to_settle()?;
        let planner = context.map.planner().ok()?.clone();
        self.routes += 1;
        let node = (self.routes * NODE_STRIDE).checked_rem(planner.map().node_count())?;
        let goal = Goal {
            place: Place::Position(planner.map().position(NodeId(node as u32))),
            options: context.options.clone(),
            final_yaw: None,
            tolerance: ARRIVED,
            timeout: None,
        };
        let job = RouteJob {
            planner,
            from: context.state.position,
            goal,
            geofence: Geofence::default(),
            barriers: Vec::new(),
            obstacles: Vec::new(),
            config: *context.goal_config,
            limits: *context.limits,
        };
        Some(context.outbox.request(PlanningJob::Route(Box::new(job))))
    }

    /// None while the robot is to hold still.
    fn advance(&mut self, context: &mut Context) -> Option<Setpoint> {
        let Context { state, limits, .. } = *context;
        let wandering = Phase::Wandering(self.clock + WANDERING_TIME);
        match &mut self.phase {
            Phase::Wandering(until) if self.clock < *until => return Some(context.wander()),
            Phase::Choosing | Phase::Wandering(_) => {
                self.phase = self
                    .request_route(context)
                    .map_or(wandering, Phase::Waiting);
            }
            Phase::Waiting(_) => {}
            Phase::Touring(course, progress) => {
                let setpoint = course.step(state, limits);
                let left = course.remainder(limits.speed).distance;
                if left < ARRIVED {
                    self.phase = Phase::Choosing;
                } else if progress.is_overdue(state.now, left, limits) {
                    self.phase = wandering;
                }
                return Some(setpoint);
            }
        }
        None
    }
}

impl Behavior for Localize {
    fn step(&mut self, context: &mut Context) -> Setpoint {
        self.clock += context.dt;
        if self.errand.is_none() {
            self.errand = self.look_for_errand(context);
        }
        let errand = self.errand.as_mut();
        let setpoint = match errand.map(|errand| errand.step(context.state, context.limits)) {
            Some(Some(setpoint)) => Some(setpoint),
            Some(None) => {
                self.errand = None;
                if let Phase::Touring(_, progress) = &mut self.phase {
                    *progress = ProgressChecker::default();
                }
                Some(Setpoint::default())
            }
            None => self.advance(context),
        };
        let Some(setpoint) = setpoint else {
            return self.hold.step(context);
        };
        self.hold.release();
        setpoint
    }

    fn movement(&self) -> Movement {
        Movement::Searching
    }

    /// Another pose has become the likeliest.
    fn restart(&mut self) {
        *self = Localize {
            routes: self.routes,
            clock: self.clock,
            ..Localize::default()
        };
    }
}
