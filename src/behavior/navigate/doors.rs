//! Decides where on a course the robot threads an opening by feel.

use crate::{
    base::geometry::{Point, SAME_SIDE, Vector},
    behavior::{
        context::Context,
        route::{Course, Leg, NARROW},
        threading::{FURTHEST_SEARCH, Threading},
    },
    map::{Doorway, Way},
};

/// An opening is threaded from this far beyond the robot's radius, m.
const REACH: f64 = 0.6;
/// A course is followed through a wall in steps of this length, for at most so many, m.
const STEP: f64 = 0.05;
const MOST_STEPS: u32 = 40;
/// An opening that only the course shows is taken to leave this much room to spare, m.
const ASSUMED_SPARE: f64 = 0.12;
/// A course goes through a wall if it gets this many robot radii beyond its face. It may then turn along the far side.
const BEYOND_FACE: f64 = 0.4;
/// Each place is threaded once on a course. Two are the same within this distance, m.
const SAME_PLACE: f64 = 1.0;

#[derive(Debug, Default)]
pub struct Doors {
    /// The way that was last threaded, and where.
    last: Option<(Way, Point)>,
}

impl Doors {
    /// The way that is being threaded.
    pub fn way(&self) -> Option<Way> {
        self.last.map(|(way, _)| way)
    }

    /// For a narrow pipe that is just ahead.
    pub fn at_narrow_pipe(&mut self, course: &Course, context: &Context) -> Option<Threading> {
        self.at_pipe(context.limits.radius + NARROW, course, context)
    }

    /// For whatever opening the robot has missed, now that something has stopped it in the direction `toward`.
    pub fn when_stopped(
        &mut self,
        toward: Vector,
        course: &Course,
        context: &Context,
    ) -> Option<Threading> {
        self.at_pipe(f64::INFINITY, course, context)
            .or_else(|| self.at_learned_wall(toward, course, context))
    }

    /// If the next pipe is near, and is no wider than `max_radius`.
    fn at_pipe(
        &mut self,
        max_radius: f64,
        course: &Course,
        context: &Context,
    ) -> Option<Threading> {
        let (_, pipe, from) = course.pipe_ahead(context.limits.radius + REACH)?;
        let way = Way::Pipe(pipe);
        let is_wanted =
            context.limits.can_strafe && course.map().rules(way).max_radius <= max_radius;
        if !is_wanted || self.way() == Some(way) {
            return None;
        }
        let mapped = course.map().doorway(pipe, from)?;
        // A learned pipe may lie beside a wall that the course does not go through.
        let crossed = where_crossed(mapped, course)?;
        // Learned surfaces show a rim only roughly, but the robot has flown where the course goes.
        let doorway = if course.is_learned() { crossed } else { mapped };
        if doorway.depth(context.state.position) >= 0.0 {
            return None;
        }
        self.last = Some((way, doorway.middle));
        Some(threading(doorway, course, context))
    }

    /// A learned course may go through a wall a little way from its pipe, or with no pipe at all.
    fn at_learned_wall(
        &mut self,
        toward: Vector,
        course: &Course,
        context: &Context,
    ) -> Option<Threading> {
        let Context { state, limits, .. } = *context;
        let Leg::On(edge) = course.leg() else {
            return None;
        };
        let is_tried = |(_, place): (Way, Point)| (place - state.position).norm() < SAME_PLACE;
        if !limits.can_strafe || !course.is_learned() || self.last.is_some_and(is_tried) {
            return None;
        }
        // A robot that is stuck while it slides along a wall has been stopped by that too.
        let is_met = |&inward: &Vector| {
            inward.dot(&toward) > SAME_SIDE || state.is_touching(inward, SAME_SIDE)
        };
        let through = |inward: Vector| {
            let face = state.contact_point(inward);
            let max_radius = context.config.options.radius + ASSUMED_SPARE;
            let doorway = Doorway::at(face, inward, max_radius);
            let goes_through = passing(course, &doorway, BEYOND_FACE * limits.radius).is_some();
            let is_near = |crossed: &Doorway| (crossed.middle - face).norm() < FURTHEST_SEARCH;
            where_crossed(doorway, course).filter(|crossed| goes_through && is_near(crossed))
        };
        let walls = context
            .localizer
            .surfaces_near(state.position, limits.radius + REACH);
        let flat = walls
            .iter()
            .filter(|wall| !wall.is_curved && !wall.is_narrow());
        // It may have been felt only from its far side.
        let directions = flat.flat_map(|wall| [-wall.normal, wall.normal]);
        let doorway = directions.filter(is_met).find_map(through)?;
        self.last = Some((edge.way, doorway.middle));
        Some(threading(doorway, course, context))
    }
}

/// `doorway`, moved along its wall to where `course` goes through that. None unless it soon does.
fn where_crossed(doorway: Doorway, course: &Course) -> Option<Doorway> {
    let crossing = course
        .follower()
        .point_ahead(passing(course, &doorway, 0.0)?);
    Some(Doorway {
        middle: crossing - doorway.through * doorway.depth(crossing),
        ..doorway
    })
}

fn threading(doorway: Doorway, course: &Course, context: &Context) -> Threading {
    let threading = Threading::new(doorway, context);
    let is_narrow = doorway.max_radius <= context.limits.radius + NARROW;
    if course.is_learned() {
        threading.learned()
    } else if is_narrow && context.uncertainty_to_settle().is_some() {
        threading.then_widely()
    } else {
        threading
    }
}

/// The distance along `course` at which that is first `depth` beyond the middle of `doorway`. None unless it soon is.
pub fn passing(course: &Course, doorway: &Doorway, depth: f64) -> Option<f64> {
    let mut distances = (0..=MOST_STEPS).map(|step| f64::from(step) * STEP);
    distances.find(|&distance| doorway.depth(course.follower().point_ahead(distance)) >= depth)
}
