//! Planning for a robot, which may join and leave the graph in the middle of a link.

use super::{
    access_point::AccessPoint,
    choice::Query,
    filter::Filter,
    places::{Endpoint, sane_point},
    request::{Options, Place},
};
use crate::{
    base::{
        failure::{ErrorCode, Failure},
        geometry::Point,
    },
    planner::srp::outline::Outline,
};

/// A route with the places where the robot joins and leaves it.
#[derive(Clone, Debug)]
pub struct Journey {
    pub join: AccessPoint,
    /// None if it joins and leaves on one link.
    pub outline: Option<Outline>,
    /// Where it leaves the graph, and the goal beyond. None if the goal is a node.
    pub leave: Option<(AccessPoint, Point)>,
}

#[derive(Debug)]
pub enum JourneyError {
    /// The robot is too far from the graph.
    OffGraph(String),
    Plan(Failure),
}

impl From<Failure> for JourneyError {
    fn from(error: Failure) -> JourneyError {
        JourneyError::Plan(error)
    }
}

impl Journey {
    /// The best journey from the position `from`. The legs off the graph are at most `reach` long,
    /// and `is_clear` accepts their two ends.
    pub(in crate::planner) fn plan(
        filter: &Filter,
        from: Point,
        goal: &Place,
        options: &Options,
        reach: f64,
        is_clear: impl Fn(Point, Point) -> bool,
    ) -> Result<Journey, JourneyError> {
        let too_far = |what: &str, point: Point| {
            let place = Place::Position(point.into());
            let reason = filter
                .obstacle_near(point, reach)
                .map(|obstacle| format!(": {}", filter.describe(obstacle)));
            format!(
                "{what}, at {place}, is not within {reach} m of a usable link{}",
                reason.unwrap_or_default()
            )
        };
        let here = Place::Position(from.into());
        let (leave, goals) = match goal {
            Place::Name(_) => (
                None,
                Endpoint::resolve(filter, goal, options.max_snap)
                    .map_err(|error| error.between(&here, goal))?,
            ),
            Place::Position(position) => {
                let point = sane_point(*position)?;
                let access =
                    AccessPoint::nearest(filter, point, reach, |access| is_clear(access, point))
                        .ok_or_else(|| ErrorCode::TooFar.because(too_far("the goal", point)))?;
                (
                    Some((access, point)),
                    access.endpoint(|side| !access.one_way || side == 0),
                )
            }
        };
        let join = AccessPoint::nearest(filter, from, reach, |access| is_clear(from, access))
            .ok_or_else(|| JourneyError::OffGraph(too_far("the robot", from)))?;
        if leave.is_some_and(|(access, _)| {
            access.ends == join.ends && (!join.one_way || access.fraction >= join.fraction)
        }) {
            return Ok(Journey {
                join,
                outline: None,
                leave,
            });
        }
        let best = |start: Endpoint| {
            Query {
                filter,
                start: &start,
                goal: &goals,
                options,
            }
            .best()
            .map_err(|error| error.between(&here, goal))
        };
        let outline = best(join.endpoint(|side| !join.one_way || side == 1)).or_else(|error| {
            // It may back out of a one-way pipe that it has only entered.
            let has_only_entered = join.one_way && filter.prepared.map.pipe(join.ends[1]).is_some();
            if has_only_entered {
                best(join.endpoint(|side| side == 0))
            } else {
                Err(error)
            }
        })?;
        Ok(Journey {
            join,
            outline: Some(outline),
            leave,
        })
    }
}
