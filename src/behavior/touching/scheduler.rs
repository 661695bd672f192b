//! Decides when the robot is to touch something: before it is too unsure for its task, and where that costs least.

use super::{
    demand::{Demand, Need},
    detour::DetourPlanner,
    picker::Picker,
};
use crate::{
    base::geometry::{Point, Seconds, Vector},
    behavior::{context::Context, route::Course},
    control::{Aim, Tap},
    localization::Uncertainty,
    mapping::FLOOR_Z,
    vehicle::Setpoint,
};

/// The robot thinks of touching something this often, s. It feels for a surface that it does not know less often.
const LOOKING_PERIOD: Seconds = 0.3;
const BLIND_PERIOD: Seconds = 20.0;
/// A touch has corrected the pose within this time, s.
const WEIGHING_TIME: Seconds = 1.0;
/// It feels for one this far off, m. In a pipe it slides this far in search of an end, once its standard deviation is over this, m.
const BLIND_REACH: f64 = 2.0;
const PIPE_REACH: f64 = 10.0;
const WORTH_SEEKING_END: f64 = 0.3;
/// It looks for a far landmark at most this often, s.
const TRIP_PERIOD: Seconds = 3.0;
/// A standard deviation under this explains no bump and no miss, m.
const HARMLESS_DEVIATION: f64 = 0.03;
/// One over this explains why the robot has missed the mouth of a branch, and is then worth a trip to a landmark, m.
const EXPLAINS_MISS: f64 = 0.2;
/// On a route, the robot makes at most this many touches without getting this far on, m.
const MOST_TOUCHES: u32 = 6;
const ONE_PLACE: f64 = 1.0;
/// A trip to a landmark counts as this many of them.
const TOUCHES_IN_TRIP: u32 = 2;

#[derive(Debug, Default)]
pub struct TouchScheduler {
    tap: Option<Tap>,
    picker: Picker,
    next_look: Option<Seconds>,
    next_trip: Option<Seconds>,
    next_blind: Option<Seconds>,
    /// When the last touch was over.
    last_ended: Option<Seconds>,
    /// Where the robot is, roughly, and how often it has set out from there to touch.
    place: Point,
    touches_here: u32,
    /// Directions to settle now, whatever the task demands.
    urgent: Vec<Vector>,
    /// They were insisted on, and no trip to a landmark has been made since.
    is_trip_owed: bool,
    /// How much of its course the detour that has just been begun leaves out, m.
    skipped: f64,
}

impl TouchScheduler {
    pub fn is_busy(&self) -> bool {
        self.tap.is_some()
    }

    pub fn cancel(&mut self) {
        self.tap = None;
    }

    /// Something has gone wrong that an error of position could explain, so that is to be settled before the robot
    /// tries again. Returns whether there is anything to settle.
    pub fn insist(&mut self, context: &Context) -> bool {
        if let Some(uncertainty) = context.uncertainty_to_settle() {
            self.urgent = uncertainty.principal_axes().to_vec();
            self.urgent
                .retain(|&axis| uncertainty.along(axis) > HARMLESS_DEVIATION);
            self.next_look = None;
            self.is_trip_owed = true;
        }
        !self.urgent.is_empty()
    }

    /// Begins a touch, if one is needed. Returns whether one is under way.
    pub fn consider(&mut self, demand: Demand, context: &Context) -> bool {
        let now = context.state.now;
        // The outcome of one touch must be known before the next is chosen.
        if self.tap.as_ref().is_some_and(|tap| !tap.is_rejoining()) {
            self.next_look = Some(now + LOOKING_PERIOD);
        } else if self.next_look.is_none_or(|next| now >= next) {
            self.next_look = Some(now + LOOKING_PERIOD);
            self.tap = self.look(demand, context).or(self.tap.take());
        }
        self.is_busy()
    }

    /// The same on the way to a goal that has this `tolerance`. The `course` moves on to where the robot will join it again.
    pub fn consider_on_route(
        &mut self,
        course: &mut Course,
        tolerance: f64,
        context: &Context,
    ) -> bool {
        self.consider(Demand::Route { course, tolerance }, context);
        course.skip(std::mem::take(&mut self.skipped));
        self.is_busy()
    }

    /// None with no touch under way, and on the tick on which one ends.
    pub fn step(&mut self, context: &Context) -> Option<Setpoint> {
        let setpoint = self.tap.as_mut()?.step(context.state, context.limits);
        if let Some(uncertainty) = context.uncertainty_to_settle() {
            self.picker.watch(context.state.position, &uncertainty);
        }
        if setpoint.is_none() {
            self.tap = None;
            self.next_look = None;
            self.last_ended = Some(context.state.now);
        }
        setpoint
    }

    /// Flies one touch after another for as long as any is needed.
    pub fn run(&mut self, demand: Demand, context: &Context) -> Option<Setpoint> {
        self.step(context).or_else(|| {
            self.consider(demand, context);
            self.step(context)
        })
    }

    fn look(&mut self, demand: Demand, context: &Context) -> Option<Tap> {
        // A robot that maps does not fly back, so its touch is over before the localizer has weighed that.
        let is_recent = |ended| context.state.now < ended + WEIGHING_TIME;
        if matches!(demand, Demand::Mapping) && self.last_ended.is_some_and(is_recent) {
            return None;
        }
        let uncertainty = context.uncertainty_to_settle()?;
        let here = context.state.position;
        self.picker.review(here, &uncertainty);
        if (self.place - here).norm() > ONE_PLACE {
            self.place = here;
            self.touches_here = 0;
        }
        let needs = demand.needs(&uncertainty, context.limits.radius);
        // From the middle of one detour, the robot makes only another.
        if self.is_busy() {
            return self.needed_touch(&needs, demand, &uncertainty, context);
        }
        // A robot that maps always has some lesser need, which must not keep it from the only thing that shows its worst axis.
        let most_before_trip = match demand {
            Demand::Mapping => 1,
            _ => needs.len(),
        };
        let (before_trip, after_trip) = needs.split_at(most_before_trip.min(needs.len()));
        self.urgent_touch(demand, &uncertainty, context)
            .or_else(|| self.needed_touch(before_trip, demand, &uncertainty, context))
            .or_else(|| self.trip_to_landmark(demand, &uncertainty, context))
            .or_else(|| self.needed_touch(after_trip, demand, &uncertainty, context))
            .or_else(|| self.blind_touch(needs.first()?, demand, &uncertainty, context))
    }

    fn trip_to_landmark(
        &mut self,
        demand: Demand,
        uncertainty: &Uncertainty,
        context: &Context,
    ) -> Option<Tap> {
        let now = context.state.now;
        // Among flat walls, a robot that maps soon meets one of its own accord.
        let is_needless =
            matches!(demand, Demand::Mapping) && context.localizer.cylinder().is_none();
        let is_owed = self.is_trip_owed && uncertainty.worst() > EXPLAINS_MISS;
        let is_pressing = demand.is_pressing(uncertainty.worst()) && !self.has_tried_enough(demand);
        if is_needless || !(is_pressing || is_owed) || self.next_trip.is_some_and(|next| now < next)
        {
            return None;
        }
        self.next_trip = Some(now + TRIP_PERIOD);
        let [direction, ..] = uncertainty.principal_axes();
        let trip = self.picker.landmark(direction, uncertainty, context)?;
        self.touches_here += TOUCHES_IN_TRIP;
        self.is_trip_owed = false;
        let here = context.state.position;
        self.picker.note_sent_to_landmark(&trip, here, uncertainty);
        Some(
            tap_for(demand, here, trip.aim)
                .via(trip.detour.into_iter().chain([trip.via]).collect())
                .along(trip.wall),
        )
    }

    fn urgent_touch(
        &mut self,
        demand: Demand,
        uncertainty: &Uncertainty,
        context: &Context,
    ) -> Option<Tap> {
        while let Some(direction) = self.urgent.pop() {
            if let Some(tap) = self.square_touch(direction, demand, uncertainty, context) {
                return Some(tap);
            }
        }
        None
    }

    /// For the first of `needs` that can be settled from here.
    fn needed_touch(
        &mut self,
        needs: &[Need],
        demand: Demand,
        uncertainty: &Uncertainty,
        context: &Context,
    ) -> Option<Tap> {
        if self.has_tried_enough(demand) {
            return None;
        }
        let tap = needs.iter().find_map(|need| match demand {
            Demand::Route { course, .. } => self.detour(need, course, uncertainty, context),
            _ => self.square_touch(need.direction, demand, uncertainty, context),
        })?;
        self.touches_here += 1;
        Some(tap)
    }

    fn square_touch(
        &mut self,
        direction: Vector,
        demand: Demand,
        uncertainty: &Uncertainty,
        context: &Context,
    ) -> Option<Tap> {
        let here = context.state.position;
        let aim = self.picker.nearest(here, direction, uncertainty, context)?;
        self.picker.note_sent(aim, direction, uncertainty);
        Some(tap_for(demand, here, aim).overshooting(demand.least_overshoot()))
    }

    fn detour(
        &mut self,
        need: &Need,
        course: &Course,
        uncertainty: &Uncertainty,
        context: &Context,
    ) -> Option<Tap> {
        let planner = DetourPlanner {
            need,
            course,
            picker: &self.picker,
            uncertainty,
            context,
        };
        let detour = planner.cheapest()?;
        self.skipped = detour.skipped;
        self.picker
            .note_sent(detour.aim, need.direction, uncertainty);
        Some(detour.tap(context.state.position))
    }

    fn has_tried_enough(&self, demand: Demand) -> bool {
        self.touches_here >= MOST_TOUCHES && matches!(demand, Demand::Route { .. })
    }

    /// A robot that maps feels for a surface that it does not know yet, unless the wall of a tank has shown that there is none.
    fn blind_touch(
        &mut self,
        &Need { direction, .. }: &Need,
        demand: Demand,
        uncertainty: &Uncertainty,
        context: &Context,
    ) -> Option<Tap> {
        if !matches!(demand, Demand::Mapping) {
            return None;
        }
        let state = context.state;
        let cylinder = context.localizer.cylinder();
        let is_in_pipe = cylinder.is_some_and(|cylinder| !cylinder.is_upright());
        let is_worth_it = match cylinder {
            Some(_) if is_in_pipe => uncertainty.worst() > WORTH_SEEKING_END,
            Some(_) => direction.z.abs() >= FLOOR_Z,
            None => true,
        };
        let reach = if is_in_pipe { PIPE_REACH } else { BLIND_REACH };
        if !is_worth_it || self.next_blind.is_some_and(|next| state.now < next) {
            return None;
        }
        self.next_blind = Some(state.now + BLIND_PERIOD);
        let aim = self.picker.blind(direction, reach, context)?;
        self.picker.note_sent(aim, direction, uncertainty);
        let tap = tap_for(demand, state.position, aim);
        Some(if is_in_pipe { tap.sliding() } else { tap })
    }
}

fn tap_for(demand: Demand, here: Point, aim: Aim) -> Tap {
    let tap = Tap::new(here, aim);
    if demand.needs_return() {
        tap
    } else {
        tap.one_way()
    }
}
