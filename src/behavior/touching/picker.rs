//! Picks the surface to touch.

use super::{
    approach::{GRAZING, LandmarkTrip},
    way::{Neighbourhood, may_fly},
};
use crate::{
    base::geometry::{Point, SAME_SIDE, Vector, unit},
    behavior::context::Context,
    control::Aim,
    localization::Uncertainty,
    map::Surface,
    vehicle::Hull,
};
use std::collections::VecDeque;

/// The furthest that the robot goes to touch something, and to touch the only thing that will serve, m.
const FURTHEST: f64 = 4.0;
const FURTHEST_LANDMARK: f64 = 13.0;
/// The same in a pipe, whose end may be all that there is, m.
const FURTHEST_IN_PIPE: f64 = 20.0;
/// A curved surface teaches nothing of the yaw, which drifts on meanwhile, so it is worth only a short trip, m.
const FURTHEST_CURVED: f64 = 1.2;
/// An edge or a curve tells less than a flat wall, so it counts as this much further off, m.
const ROUGH_COST: f64 = 1.5;
/// A touch must remove this share of the variance that is to be settled.
const USEFUL_SHARE: f64 = 0.4;
/// A landmark need remove only this share, since nothing else would serve.
const LANDMARK_SHARE: f64 = 0.25;
/// What is this far beyond the wall of a tank is outside that, and no error of the map, m.
const BEYOND_WALL: f64 = 0.2;
/// Turning aside and touching take as long as flying this far, m.
const TRIP_OVERHEAD: f64 = 2.0;
/// The robot aims this far from a surface's edge, m, plus twice its uncertainty, if the surface is large enough.
const EDGE_MARGIN: f64 = 0.15;
/// A surface is too small if its sides are under this many of the robot's standard deviations along them.
const SMALLEST: f64 = 1.0;
/// The cosine of the most that the robot's way may slant from the normal.
const SQUARELY: f64 = 0.7;
/// The surface may be this many standard deviations from where it is expected, plus a margin, up to a limit in metres.
const LEEWAY_DEVIATIONS: f64 = 3.0;
const LEAST_LEEWAY: f64 = 0.3;
const MOST_LEEWAY: f64 = 2.0;
/// Only the nearest few are checked for a clear way.
const MOST_CHECKED: usize = 24;
/// A touch that has not brought the uncertainty down to this share has failed. The last few are not tried again within this many metres.
const SETTLED: f64 = 0.8;
const FAILURES_KEPT: usize = 16;
const NEAR_FAILURE: f64 = 0.8;
/// A touch that failed is worth another try once the uncertainty is this many times what it was. One at the only landmark is so sooner.
const WORTH_RETRYING: f64 = 2.0;
const WORTH_RETRYING_LANDMARK: f64 = 1.1;

/// A touch that the robot has been sent to make.
#[derive(Clone, Copy, Debug)]
struct Sent {
    point: Point,
    /// The uncertainty that it was to settle: its direction, and its standard deviation then.
    direction: Vector,
    deviation: f64,
    /// The uncertainty is then judged at `point`, since round a tank it differs from place to place.
    is_landmark: bool,
}

impl Sent {
    /// The standard deviation for a robot that is now at `position`, m.
    fn deviation_now(&self, position: Point, uncertainty: &Uncertainty) -> f64 {
        if self.is_landmark {
            uncertainty.along_after(self.point - position, self.direction)
        } else {
            uncertainty.along(self.direction)
        }
    }

    fn has_settled(&self, position: Point, uncertainty: &Uncertainty) -> bool {
        self.deviation_now(position, uncertainty) <= SETTLED * self.deviation
    }

    /// A touch of a landmark may prove good only later, once rival hypotheses have been dropped.
    fn is_worth_retrying(&self, position: Point, uncertainty: &Uncertainty) -> bool {
        let growth = self.deviation_now(position, uncertainty) / self.deviation;
        if self.is_landmark {
            growth >= WORTH_RETRYING_LANDMARK || self.has_settled(position, uncertainty)
        } else {
            growth >= WORTH_RETRYING
        }
    }
}

#[derive(Debug, Default)]
pub struct Picker {
    last: Option<Sent>,
    failures: VecDeque<Sent>,
}

impl Picker {
    /// The nearest touch, from the position `from`, that would settle the uncertainty along `direction`. A flat wall is preferred.
    pub fn nearest(
        &self,
        from: Point,
        direction: Vector,
        uncertainty: &Uncertainty,
        context: &Context,
    ) -> Option<Aim> {
        let radius = context.limits.radius;
        let neighbourhood = Neighbourhood::around(from, FURTHEST + radius, context);
        let useful_aim = |surface: &Surface| {
            let aim = aim_at(surface, from, uncertainty, &context.state.hull)?;
            let share = uncertainty.settled_share(direction, aim.point - from, surface);
            let is_rough = surface.is_edge() || surface.is_curved;
            let cost = (aim.point - from).norm() + if is_rough { ROUGH_COST } else { 0.0 };
            (share > USEFUL_SHARE).then_some((cost, aim))
        };
        let mut aims: Vec<_> = neighbourhood
            .surfaces
            .iter()
            .filter_map(useful_aim)
            .filter(|(_, aim)| self.is_allowed(from, aim.point, context))
            .collect();
        aims.sort_by(|a, b| a.0.total_cmp(&b.0));
        let mut nearest = aims.into_iter().take(MOST_CHECKED).map(|(_, aim)| aim);
        nearest.find(|aim| neighbourhood.is_clear([from, aim.point]))
    }

    /// The thing in sight that would best settle the uncertainty along `direction`, where no wall nearby does:
    /// a ladder in a round tank, or the end of a pipe.
    pub fn landmark(
        &self,
        direction: Vector,
        uncertainty: &Uncertainty,
        context: &Context,
    ) -> Option<LandmarkTrip> {
        let Context { state, limits, .. } = *context;
        let from = state.position;
        let tank = context.localizer.tank();
        let is_in_tank = tank.is_some();
        let reach = if context.localizer.cylinder().is_some() && !is_in_tank {
            FURTHEST_IN_PIPE
        } else {
            FURTHEST_LANDMARK
        };
        let neighbourhood = Neighbourhood::around(from, reach, context);
        let approach = |surface: &Surface| {
            let foot = surface.nearest(from, EDGE_MARGIN);
            let is_broad_enough = (0..2).all(|side| {
                surface.size[side] + limits.radius
                    > SMALLEST * uncertainty.along(surface.axes[side])
            });
            // A slide along the wall of a tank meets a ladder, however unsure the robot is.
            let is_hit = is_broad_enough || is_in_tank && surface.is_narrow();
            let share = uncertainty.settled_share(direction, foot - from, surface);
            let point = foot + surface.normal * state.hull.support(-surface.normal);
            let faces_it = !surface.is_curved || surface.normal.dot(&direction).abs() > GRAZING;
            let is_inside = tank.is_none_or(|tank| tank.gap(point) > -BEYOND_WALL);
            let is_useful = is_hit
                && faces_it
                && is_inside
                && share > LANDMARK_SHARE
                && may_fly(from, point, context)
                && !self.has_missed_landmark(point, surface.normal);
            let leeway = leeway(uncertainty.along_after(foot - from, surface.normal));
            let trip = LandmarkTrip::square_to(surface, Aim { point, leeway });
            is_useful.then(|| (trip_cost((trip.via - from).norm(), share), trip))
        };
        // A column or a bend settles much less than a ladder or an end does.
        [false, true].into_iter().find_map(|is_curved| {
            let surfaces = neighbourhood.surfaces.iter();
            let of_kind = surfaces.filter(|other| other.is_curved == is_curved);
            let mut approaches: Vec<_> = of_kind.filter_map(approach).collect();
            approaches.sort_by(|a, b| a.0.total_cmp(&b.0));
            let mut cheapest = approaches.into_iter().take(MOST_CHECKED);
            cheapest.find_map(|(_, approach)| approach.among(&neighbourhood, context))
        })
    }

    /// Whether the robot may fly straight from each of these points to the next.
    pub fn allows(&self, points: [Point; 3], context: &Context) -> bool {
        let radius = context.limits.radius;
        let neighbourhood = Neighbourhood::around(points[1], FURTHEST + radius, context);
        points.windows(2).all(|way| {
            context.config.geofence.allows(way[0], way[1])
                && context.peers.leave_room_for([way[0], way[1]], radius)
                && neighbourhood.is_clear([way[0], way[1]])
        })
    }

    /// A straight flight of `reach` metres along `direction` or against it, in the hope of a surface that is not known yet.
    pub fn blind(&self, direction: Vector, reach: f64, context: &Context) -> Option<Aim> {
        let from = context.state.position;
        // A floor is usually nearer than a ceiling.
        let downward = if direction.z > 0.0 {
            -direction
        } else {
            direction
        };
        let points = [downward, -downward].map(|way| from + way * reach);
        let point = points
            .into_iter()
            .find(|&point| self.is_allowed(from, point, context))?;
        Some(Aim {
            point,
            leeway: LEAST_LEEWAY,
        })
    }

    pub fn note_sent(&mut self, aim: Aim, direction: Vector, uncertainty: &Uncertainty) {
        self.last = Some(Sent {
            point: aim.point,
            direction,
            deviation: uncertainty.along(direction),
            is_landmark: false,
        });
    }

    /// The robot sets out from `position`.
    pub fn note_sent_to_landmark(
        &mut self,
        trip: &LandmarkTrip,
        position: Point,
        uncertainty: &Uncertainty,
    ) {
        let point = trip.aim.point;
        self.last = Some(Sent {
            point,
            direction: trip.normal,
            deviation: uncertainty.along_after(point - position, trip.normal),
            is_landmark: true,
        });
    }

    /// The last touch has done good once the uncertainty has fallen, even if the way back brings that up again.
    pub fn watch(&mut self, position: Point, uncertainty: &Uncertainty) {
        self.last
            .take_if(|sent| sent.has_settled(position, uncertainty));
    }

    /// Notes whether the last touch has done any good.
    pub fn review(&mut self, position: Point, uncertainty: &Uncertainty) {
        self.watch(position, uncertainty);
        if let Some(sent) = self.last.take() {
            self.failures.push_front(sent);
            self.failures.truncate(FAILURES_KEPT);
        }
        self.failures
            .retain(|sent| !sent.is_worth_retrying(position, uncertainty));
    }

    fn failures_near(&self, point: Point) -> impl Iterator<Item = &Sent> {
        let is_near = move |sent: &&Sent| (sent.point - point).norm() <= NEAR_FAILURE;
        self.failures.iter().filter(is_near)
    }

    /// A failure at the wall beside a ladder says nothing of the ladder.
    fn has_missed_landmark(&self, point: Point, normal: Vector) -> bool {
        self.failures_near(point)
            .any(|sent| sent.is_landmark && sent.direction.dot(&normal) > SAME_SIDE)
    }

    fn is_allowed(&self, from: Point, to: Point, context: &Context) -> bool {
        may_fly(from, to, context) && self.failures_near(to).next().is_none()
    }
}

fn aim_at(surface: &Surface, from: Point, uncertainty: &Uncertainty, hull: &Hull) -> Option<Aim> {
    let sideways = surface.axes.map(|axis| uncertainty.along(axis));
    let is_large = (0..2).all(|side| surface.size[side] > SMALLEST * sideways[side]);
    let margin = EDGE_MARGIN + 2.0 * sideways[0].max(sideways[1]);
    let foot = surface.nearest(from, margin);
    let is_square = unit(from - foot)?.dot(&surface.normal) > SQUARELY;
    // A robot that believes itself already there must still fly toward it.
    let standoff = hull
        .support(-surface.normal)
        .min(surface.height(from) / 2.0);
    let is_near =
        !(surface.is_curved || surface.is_edge()) || (from - foot).norm() < FURTHEST_CURVED;
    (is_large && is_square && is_near).then(|| Aim {
        point: foot + surface.normal * standoff,
        leeway: leeway(uncertainty.along(surface.normal)),
    })
}

/// Of a trip of this `distance` that would remove this `share` of the variance. A small share is soon drifted away again, so it counts twice.
fn trip_cost(distance: f64, share: f64) -> f64 {
    (distance + TRIP_OVERHEAD) / share.powi(2)
}

/// How much sooner or later than expected a surface may be met, given the standard `deviation` along its normal, m.
fn leeway(deviation: f64) -> f64 {
    (LEAST_LEEWAY + LEEWAY_DEVIATIONS * deviation).min(MOST_LEEWAY)
}
