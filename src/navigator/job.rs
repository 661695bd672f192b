//! Slow work that the navigator asks for, to be run off the control path and handed back.

use super::{Goal, chart::prepare, course::Course, fences::Fences};
use crate::{
    explorer::TravelJob,
    freespace::{CrumbId, Snapshot, Survey},
    geometry::Point,
    map::Map,
    params::Params,
    planner::{JourneyError, Planner},
};
use std::sync::Arc;

#[derive(Debug)]
pub struct RouteJob {
    pub ticket: u64,
    pub planner: Planner,
    pub from: Point,
    pub goal: Goal,
    pub params: Arc<Params>,
}

pub type Routed = Result<(Course, Vec<Point>), JourneyError>;

#[derive(Debug)]
pub enum Job {
    Route(RouteJob),
    Travel { ticket: u64, job: TravelJob },
    Survey { era: u64, base: Option<Arc<Map>>, params: Arc<Params> },
    Map { era: u64, snapshot: Box<Snapshot>, params: Arc<Params> },
    Discard(Box<dyn Garbage>),
}

pub trait Garbage: std::fmt::Debug + Send {}
impl<T: std::fmt::Debug + Send> Garbage for T {}

/// Each with its job's ticket or era.
#[derive(Debug)]
pub enum Done {
    Route(u64, Box<Routed>),
    Travel(u64, Option<Vec<CrumbId>>),
    Survey(u64, Box<Survey>),
    Map(u64, Planner),
    Discarded,
}

impl Job {
    /// Whether the robot is holding still for it. Of these, only the newest is still wanted.
    pub fn is_urgent(&self) -> bool {
        matches!(self, Job::Route(_) | Job::Travel { .. })
    }

    pub fn run(self) -> Done {
        match self {
            Job::Route(job) => Done::Route(job.ticket, Box::new(job.run())),
            Job::Discard(garbage) => {
                drop(garbage);
                Done::Discarded
            }
            Job::Travel { ticket, job } => Done::Travel(ticket, job.run()),
            Job::Survey { era, base, params } => Done::Survey(era, Box::new(Survey::new(base, &params))),
            Job::Map { era, snapshot, params } => Done::Map(era, prepare(snapshot.into_map(), &params)),
        }
    }
}

impl RouteJob {
    fn run(self) -> Routed {
        let RouteJob { planner, from, goal, params, .. } = self;
        let fences = Fences::new(&params);
        // A robot that is already out of bounds may fly back in.
        let is_clear = |a, b| fences.allow(a, b) || a == from && !fences.allow(a, a) && fences.allow(b, b);
        let journey = planner.journey(from, &goal.place, &goal.options, params.max_off_graph, is_clear)?;
        Ok(Course::new(planner, journey, from, &params))
    }
}
