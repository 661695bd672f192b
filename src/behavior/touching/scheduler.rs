//! Decides when the robot is to touch something: before it is too unsure for its task, and where that costs least.

use super::{
    approach::LandmarkTrip,
    demand::{Demand, Need},
    picker::Picker,
};
use crate::{
    base::geometry::{Point, Seconds, Vector, unit},
    behavior::{context::Context, route::Course},
    control::{Aim, Tap},
    localization::Uncertainty,
    mapping::FLOOR_Z,
    vehicle::Setpoint,
};

/// The robot thinks of touching something this often, s. It feels for a surface that it does not know less often.
const LOOKING_PERIOD: Seconds = 0.3;
const BLIND_PERIOD: Seconds = 20.0;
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
/// A touch is put off for one further on that is this much nearer, m.
const WORTH_WAITING: f64 = 0.1;
/// On a route, the robot makes at most this many touches without getting this far on, m.
const MOST_TOUCHES: u32 = 6;
const ONE_PLACE: f64 = 1.0;
/// A trip to a landmark counts as this many of them.
const TOUCHES_IN_TRIP: u32 = 2;
/// On a route it flies this many metres on for each that it goes aside, and meets the surface within this cosine of square.
const SLANT: f64 = 1.0;
const LEAST_COSINE: f64 = 0.65;

#[derive(Debug, Default)]
pub struct TouchScheduler {
    tap: Option<Tap>,
    picker: Picker,
    next_look: Option<Seconds>,
    next_trip: Option<Seconds>,
    next_blind: Option<Seconds>,
    /// Where the robot is, roughly, and how often it has set out from there to touch.
    place: Point,
    touches_here: u32,
    /// Directions to settle now, whatever the task demands.
    urgent: Vec<Vector>,
    /// They were insisted on, and no trip to a landmark has been made since.
    is_trip_owed: bool,
    skipped: f64,
}

impl TouchScheduler {
    pub fn is_busy(&self) -> bool {
        self.tap.is_some()
    }

    /// How much further along its route the robot will be after the touch that it has begun, m.
    pub fn skipped(&self) -> f64 {
        self.skipped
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
        if self.tap.is_none() && self.next_look.is_none_or(|next| now >= next) {
            self.next_look = Some(now + LOOKING_PERIOD);
            self.tap = self.look(demand, context);
        }
        self.is_busy()
    }

    /// None with no touch under way, and on the tick on which one ends.
    pub fn step(&mut self, context: &Context) -> Option<Setpoint> {
        let setpoint = self.tap.as_mut()?.step(context.state, context.limits);
        if let Some(uncertainty) = context.uncertainty_to_settle() {
            self.picker.watch(&uncertainty);
        }
        if setpoint.is_none() {
            self.tap = None;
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
        let uncertainty = context.uncertainty_to_settle()?;
        self.picker.review(&uncertainty);
        self.skipped = 0.0;
        let here = context.state.position;
        if (self.place - here).norm() > ONE_PLACE {
            self.place = here;
            self.touches_here = 0;
        }
        let urgent = self.urgent_touch(&uncertainty, context);
        let needed = urgent.or_else(|| self.needed_touch(demand, &uncertainty, context));
        let Some((aim, direction)) = needed else {
            let trip = self.trip_to_landmark(demand, &uncertainty, context);
            return trip.or_else(|| self.blind_touch(demand, &uncertainty, context));
        };
        // A robot that maps always has some lesser need, which must not keep it from the only thing that shows its worst axis.
        let [worst, ..] = uncertainty.principal_axes();
        if matches!(demand, Demand::Mapping)
            && direction != worst
            && let Some(trip) = self.trip_to_landmark(demand, &uncertainty, context)
        {
            return Some(trip);
        }
        if let (Demand::Route { course, .. }, None) = (demand, urgent)
            && let Some((aim, skipped)) =
                self.in_passing(aim, direction, course, &uncertainty, context)
        {
            self.skipped = skipped;
            self.picker.note_sent(aim, direction, &uncertainty);
            return Some(Tap::new(here, aim).ending_at(course.follower().point_ahead(skipped)));
        }
        self.picker.note_sent(aim, direction, &uncertainty);
        Some(tap_for(demand, here, aim))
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
        let LandmarkTrip { via, aim, wall } =
            self.picker.landmark(direction, uncertainty, context)?;
        self.touches_here += TOUCHES_IN_TRIP;
        self.is_trip_owed = false;
        self.picker
            .note_sent_to_landmark(aim, direction, uncertainty);
        Some(
            tap_for(demand, context.state.position, aim)
                .via(via)
                .along(wall),
        )
    }

    /// A touch like `square` that is made on the slant, and how far along `course` the robot gains by that.
    fn in_passing(
        &self,
        square: Aim,
        direction: Vector,
        course: &Course,
        uncertainty: &Uncertainty,
        context: &Context,
    ) -> Option<(Aim, f64)> {
        let here = context.state.position;
        let distance = (square.point - here).norm();
        let skipped = (2.0 * SLANT * distance).min(course.plain_run());
        let [abeam, end] = [skipped / 2.0, skipped].map(|way| course.follower().point_ahead(way));
        let aim = self
            .picker
            .nearest(abeam, direction, uncertainty, context)?;
        let is_as_near = (aim.point - abeam).norm() < distance + WORTH_WAITING;
        let cosine = unit(aim.point - here)?.dot(&unit(aim.point - abeam)?);
        // A robot with no sensor would only slide along the surface, and never stall.
        let is_useful = context.state.has_touch_sensor && is_as_near && cosine > LEAST_COSINE;
        let leeway = aim.leeway / cosine;
        (is_useful && self.picker.allows([here, aim.point, end], context))
            .then_some((Aim { leeway, ..aim }, skipped))
    }

    fn urgent_touch(
        &mut self,
        uncertainty: &Uncertainty,
        context: &Context,
    ) -> Option<(Aim, Vector)> {
        while let Some(direction) = self.urgent.pop() {
            if let Some(aim) =
                self.picker
                    .nearest(context.state.position, direction, uncertainty, context)
            {
                return Some((aim, direction));
            }
        }
        None
    }

    fn needed_touch(
        &mut self,
        demand: Demand,
        uncertainty: &Uncertainty,
        context: &Context,
    ) -> Option<(Aim, Vector)> {
        if self.has_tried_enough(demand) {
            return None;
        }
        let needs = demand.needs(uncertainty, context.limits.radius);
        let known = needs
            .iter()
            .find_map(|need| Some((self.aim_now(need, uncertainty, context)?, need.direction)));
        self.touches_here += u32::from(known.is_some());
        known
    }

    fn has_tried_enough(&self, demand: Demand) -> bool {
        self.touches_here >= MOST_TOUCHES && matches!(demand, Demand::Route { .. })
    }

    /// A robot that maps feels for a surface that it does not know yet, unless the wall of a tank has shown that there is none.
    fn blind_touch(
        &mut self,
        demand: Demand,
        uncertainty: &Uncertainty,
        context: &Context,
    ) -> Option<Tap> {
        let Context { state, limits, .. } = *context;
        let needs = demand.needs(uncertainty, limits.radius);
        let direction = needs
            .first()
            .filter(|_| matches!(demand, Demand::Mapping))?
            .direction;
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

    /// None if nothing would serve, or if the touch is better made further on.
    fn aim_now(&self, need: &Need, uncertainty: &Uncertainty, context: &Context) -> Option<Aim> {
        let here = context.state.position;
        let nearest = |from: Point| {
            self.picker
                .nearest(from, need.direction, uncertainty, context)
        };
        let aim = nearest(here)?;
        let is_nearer = |&from: &Point| {
            nearest(from).is_some_and(|later| {
                (later.point - from).norm() + WORTH_WAITING < (aim.point - here).norm()
            })
        };
        (!need.later.iter().any(is_nearer)).then_some(aim)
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
