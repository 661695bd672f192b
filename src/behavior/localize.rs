//! `localize`: feel about until only one pose on the map fits.
//!
//! The robot acts on the likeliest pose. It touches what would settle that pose, and then flies a route
//! by it. Rooms that feel alike have their doors in different places, so a wrong pose soon meets a wall.

use super::{
    context::{BehaviorConfig, Context},
    interface::{Action, Behavior, Movement},
    outbox::Outbox,
    route::{Course, RouteJob, Routed},
    touching::{Demand, TouchScheduler},
};
use crate::{
    base::{
        failure::{ErrorCode, Failure, invalid},
        geometry::Seconds,
        job::Pending,
    },
    control::ProgressChecker,
    localization::Localizer,
    map::{Map, NodeId},
    mapping::MapKeeper,
    planner::Place,
};
use std::sync::Arc;

/// With nothing better to do, the robot wanders for this long, s.
const WANDERING_TIME: Seconds = 12.0;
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
    Waiting(Pending<Routed>),
    Touring(Box<Course>, ProgressChecker),
}

#[derive(Debug, Default)]
pub struct Localize {
    phase: Phase,
    /// A touch interrupts the phase.
    touches: TouchScheduler,
    routes: usize,
    /// How long the robot has been flown in this mode.
    clock: Seconds,
}

/// The map to search on, or why the robot cannot.
pub fn check_can_localize(
    map: &MapKeeper,
    localizer: &Localizer,
    config: &BehaviorConfig,
) -> Result<Arc<Map>, Failure> {
    let map = map.planner()?.shared_map();
    localizer.check_search(&map)?;
    let cause = if !config.may_touch {
        "touch_on_purpose is false"
    } else if !config.geofence.is_empty() {
        "with no pose it could not keep to keep_in and keep_out; clear them first"
    } else {
        return Ok(map);
    };
    Err(invalid(format!("the robot cannot localize: {cause}")))
}

impl Localize {
    /// None with no pose to act on, or nowhere to go.
    fn plan_route(&mut self, context: &Context, outbox: &mut Outbox) -> Option<Pending<Routed>> {
        context.uncertainty_to_settle()?;
        let map = context.map.planner().ok()?.map();
        self.routes += 1;
        let node = (self.routes * NODE_STRIDE).checked_rem(map.node_count())?;
        let place = Place::Position(map.position(NodeId(node as u32)));
        // What was bumped into was met at another pose.
        let job = RouteJob {
            obstacles: Vec::new(),
            ..context.route_job(context.config.goal_at(place)).ok()?
        };
        Some(outbox.jobs.start(job.duration(), || job.run()))
    }

    fn advance(&mut self, context: &Context, outbox: &mut Outbox) -> Action {
        let Context { state, limits, .. } = *context;
        let wandering = Phase::Wandering(self.clock + WANDERING_TIME);
        match &mut self.phase {
            Phase::Wandering(until) if self.clock < *until => return Action::Wander,
            Phase::Choosing | Phase::Wandering(_) => {
                self.phase = self
                    .plan_route(context, outbox)
                    .map_or(wandering, Phase::Waiting);
            }
            Phase::Waiting(pending) => match pending.take() {
                Some(Ok((course, _))) => {
                    self.phase = Phase::Touring(Box::new(course), ProgressChecker::default())
                }
                Some(Err(_)) => self.phase = wandering,
                None => {}
            },
            Phase::Touring(course, progress) => {
                let setpoint = course.step(state, limits);
                let left = course.remainder().distance;
                if left < ARRIVED {
                    self.phase = Phase::Choosing;
                } else if progress.is_overdue(state.now, left, limits) {
                    self.phase = wandering;
                }
                return Action::Fly(setpoint);
            }
        }
        Action::Hold
    }
}

impl Behavior for Localize {
    fn step(&mut self, context: &Context, outbox: &mut Outbox) -> Action {
        self.clock += context.dt;
        let limit = context.config.localize_timeout;
        if self.clock > limit {
            let cause = format!("after {limit} s of touching, no single pose fits the map");
            return Action::End(Err(ErrorCode::UncertainPose.because(cause)));
        }
        if !self.touches.consider(Demand::Search, context) {
            return self.advance(context, outbox);
        }
        if let Phase::Touring(_, progress) = &mut self.phase {
            *progress = ProgressChecker::default();
        }
        Action::Fly(self.touches.step(context).unwrap_or_default())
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
