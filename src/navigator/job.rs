//! Slow work that the navigator asks for, to be run off the control path and handed back.

use super::{course::Course, fences::Fences, mission::Goal};
use crate::{
    geometry::Point,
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
}

#[derive(Debug)]
pub enum Done {
    Route(u64, Box<Routed>),
}

impl Job {
    pub fn run(self) -> Done {
        match self {
            Job::Route(job) => Done::Route(job.ticket, Box::new(job.run())),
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
