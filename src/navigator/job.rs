//! Slow work that the navigator asks for, to be run off the control path and handed back.

use super::config::{Config, PreparedMap};
use crate::{
    behavior::{Garbage, PlanningJob, RequestId, Routed, StepInput, WayHome, WayHomeJob},
    mapping::{MapGeneration, MappingJob, TouchMap, TrailNodeId},
    planner::{Place, Planner},
};
use std::sync::Arc;

/// Work that may take too long for a tick. It can be sent to another thread.
#[derive(Debug)]
pub struct Job(pub(super) Work);

/// The result of a [`Job`], for [`Navigator::handle_done`](crate::Navigator::handle_done).
#[derive(Debug)]
pub struct Done(pub(super) Product);

#[derive(Debug)]
pub enum Work {
    Planning(RequestId, PlanningJob),
    Mapping(MapGeneration, MappingJob, Arc<Config>),
    /// Apply new fences to the map of this revision.
    Fencing(u64, Planner, Arc<Config>),
    Homing(Box<WayHomeJob>),
    Dropping(Box<dyn Garbage>),
}

#[derive(Debug)]
pub enum Product {
    Route(RequestId, Box<Routed>),
    TrailPath(RequestId, Option<Vec<TrailNodeId>>),
    ForStep(RequestId, StepInput),
    WayHome(Option<WayHome>),
    TouchMap(MapGeneration, Box<TouchMap>),
    LearnedMap(MapGeneration, PreparedMap),
    FencedMap(u64, PreparedMap),
    Nothing,
}

impl Job {
    /// Whether the robot is holding still until it is done. Of such jobs, only the newest is still wanted.
    pub fn is_urgent(&self) -> bool {
        matches!(self.0, Work::Planning(..))
    }

    /// Does the work.
    pub fn run(self) -> Done {
        Done(match self.0 {
            Work::Planning(request, PlanningJob::Route(job)) => {
                Product::Route(request, Box::new(job.run()))
            }
            Work::Planning(request, PlanningJob::Travel(job)) => {
                Product::TrailPath(request, job.run())
            }
            Work::Planning(
                request,
                PlanningJob::Order {
                    planner,
                    from,
                    places,
                    options,
                },
            ) => {
                let order = planner.order(&Place::Position(from.into()), &places, &options);
                Product::ForStep(request, StepInput::Order(order))
            }
            Work::Planning(request, PlanningJob::Checklist(job)) => {
                Product::ForStep(request, StepInput::Checklist(Box::new(job.run())))
            }
            Work::Homing(job) => Product::WayHome(job.run()),
            Work::Mapping(generation, MappingJob::Begin(base, config), _) => {
                Product::TouchMap(generation, Box::new(TouchMap::new(base, config)))
            }
            Work::Mapping(generation, MappingJob::Refresh(snapshot), config) => {
                Product::LearnedMap(generation, config.prepare(snapshot.into_map()))
            }
            Work::Fencing(revision, planner, config) => {
                Product::FencedMap(revision, config.fence(planner))
            }
            Work::Dropping(garbage) => {
                drop(garbage);
                Product::Nothing
            }
        })
    }
}
