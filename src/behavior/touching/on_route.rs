//! Decides when a robot on a route is to touch something: before its doubt is too large for what lies
//! ahead, and at the point of the route where that costs least.

use super::{errand::Errand, picker::Picker};
use crate::{
    base::geometry::{Point, Seconds, Vector},
    behavior::{context::Context, route::Course},
    localization::Doubt,
};

/// The route is looked at this far ahead, at points this far apart, m, and this often, s.
const LOOKAHEAD: f64 = 3.0;
const SAMPLE_SPACING: f64 = 0.5;
const PERIOD: Seconds = 0.3;
/// No doubt may have a standard deviation of more than this, m, or the next touch could be taken for the wrong surface.
const MOST_DOUBT: f64 = 0.25;
/// The room that a way leaves to spare, and a goal's tolerance, should be this many standard deviations.
const DEVIATIONS: f64 = 2.0;
/// A standard deviation under this does not explain a bump, m.
const HARMLESS_DOUBT: f64 = 0.03;
/// A touch is put off for one further on that is this much nearer, m.
const WORTH_WAITING: f64 = 0.1;
/// The robot makes at most this many touches without getting this far on, m.
const MOST_TOUCHES: u32 = 6;
const ONE_PLACE: f64 = 1.0;

#[derive(Debug, Default)]
pub struct RouteToucher {
    picker: Picker,
    next_look: Option<Seconds>,
    /// Where the robot last set out to touch, and how often it has from there.
    place: Option<(Point, u32)>,
    /// Directions to settle now, whatever their doubt.
    urgent: Vec<Vector>,
}

/// A doubt that will be too large.
struct Need {
    direction: Vector,
    /// The last sample of the route from which it can be settled in time.
    deadline: usize,
}

impl RouteToucher {
    /// The robot has met something on its way, which may only be a door's edge, met from the wrong place.
    /// It is to settle its position before it tries again. Returns whether there is any doubt to settle.
    pub fn insist(&mut self, context: &Context) -> bool {
        if let Some(doubt) = context.doubt_to_settle() {
            self.urgent = doubt.principal_axes().to_vec();
            self.urgent
                .retain(|&axis| doubt.along(axis) > HARMLESS_DOUBT);
        }
        !self.urgent.is_empty()
    }

    /// The errand to fly now, if any. The robot is to end within `tolerance` of the course's goal.
    pub fn errand(&mut self, course: &Course, tolerance: f64, context: &Context) -> Option<Errand> {
        let now = context.state.now;
        if self.next_look.is_some_and(|next| now < next) {
            return None;
        }
        self.next_look = Some(now + PERIOD);
        let doubt = context.doubt_to_settle()?;
        self.picker.review(&doubt);
        let here = context.state.position;
        while let Some(direction) = self.urgent.pop() {
            if let Some(aim) = self.picker.nearest(here, direction, &doubt, context) {
                self.next_look = None;
                return Some(self.picker.send(aim, direction, &doubt, context));
            }
        }
        let place = self
            .place
            .filter(|(point, _)| (point - here).norm() < ONE_PLACE);
        let (point, touches) = place.unwrap_or((here, 0));
        if touches >= MOST_TOUCHES {
            return None;
        }
        let mut needs = needs(course, tolerance, &doubt, context.limits.radius).into_iter();
        let (aim, direction) = needs.find_map(|need| {
            let aim = self.picker.nearest(here, need.direction, &doubt, context)?;
            let is_nearer = |sample: usize| {
                let from = course
                    .follower()
                    .point_ahead(sample as f64 * SAMPLE_SPACING);
                let later = self.picker.nearest(from, need.direction, &doubt, context);
                later.is_some_and(|later| {
                    (later.point - from).norm() + WORTH_WAITING < (aim.point - here).norm()
                })
            };
            (!(1..=need.deadline).any(is_nearer)).then_some((aim, need.direction))
        })?;
        self.place = Some((point, touches + 1));
        self.next_look = None;
        Some(self.picker.send(aim, direction, &doubt, context))
    }
}

/// One for each of the doubt's principal axes that will be too large, the worst first.
fn needs(course: &Course, tolerance: f64, doubt: &Doubt, radius: f64) -> Vec<Need> {
    let allowed = |room: f64| (room / DEVIATIONS).max(doubt.least_worth_settling());
    let samples = (LOOKAHEAD / SAMPLE_SPACING) as usize;
    let need = |direction: Vector| {
        let deviation = doubt.along(direction);
        let is_too_large = |&sample: &usize| {
            let distance = sample as f64 * SAMPLE_SPACING;
            if distance >= course.remainder(1.0).distance {
                return deviation > allowed(tolerance);
            }
            let way = course.follower().point_ahead(distance + SAMPLE_SPACING)
                - course.follower().point_ahead(distance);
            let sideways = way.normalize().cross(&direction).norm();
            deviation > MOST_DOUBT.max(allowed(tolerance))
                || deviation * sideways > allowed(course.max_radius_ahead(distance) - radius)
        };
        let deadline = (0..=samples).find(is_too_large)?;
        Some(Need {
            direction,
            deadline,
        })
    };

    doubt
        .principal_axes()
        .into_iter()
        .filter_map(need)
        .collect()
}
