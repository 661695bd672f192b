//! Takes the robot home when its battery is low, and keeps it there until it is charged.

use super::{context::Context, go_to_goal::GoToGoal, homing::WayHomeJob};
use crate::{
    base::{
        failure::{ErrorCode, Failure},
        geometry::Seconds,
    },
    planner::Place,
    vehicle::Setpoint,
};

/// The way home is judged from this far along the robot's course too, m.
const LOOKAHEAD: f64 = 4.0;
/// A learned map is made again once the robot has travelled this long with no way home on it, s.
const STALE_MAP: Seconds = 30.0;
const MOST_FLIGHTS: u32 = 3;

/// What the guard wants on one tick.
pub enum Verdict {
    CarryOn,
    Fly(Setpoint),
    /// The robot has been charged, after arriving with this much.
    Charged(f64),
    Stranded(Failure),
}

#[derive(Debug)]
struct Trip {
    flight: GoToGoal,
    flights: u32,
    /// The charge on arrival. None until then.
    arrival: Option<f64>,
}

#[derive(Debug, Default)]
pub struct BatteryGuard {
    /// The home that the way was last planned to.
    home: Option<Place>,
    trip: Option<Box<Trip>>,
    /// The measure of the task's progress at the last departure.
    progress_at_departure: Option<u64>,
}

impl BatteryGuard {
    /// `course` is the flight that the task is on, if any.
    pub fn step(
        &mut self,
        home: &Place,
        course: Option<&GoToGoal>,
        context: &mut Context,
    ) -> Verdict {
        if context.homing.battery.charge().is_none() {
            return Verdict::CarryOn;
        }
        if self.home.as_ref() != Some(home) {
            self.home = Some(home.clone());
            context.homing.forget_way();
        }
        if self.trip.is_none() && context.homing.is_low() {
            let percent = percent(context);
            context
                .outbox
                .notice(format!("the battery is at {percent}; going to {home}"));
            self.trip = Some(Box::new(Trip {
                flight: GoToGoal::part(context.goal(home.clone()), context),
                flights: 1,
                arrival: None,
            }));
        }
        let Some(trip) = &mut self.trip else {
            plan_way(home, course, context);
            return Verdict::CarryOn;
        };
        let verdict = trip.step(home, context);
        if !matches!(verdict, Verdict::Fly(_)) {
            self.trip = None;
            context.homing.forget_way();
        }
        verdict
    }

    /// Call it on leaving home, with any count that rises as the task gets on. False if a whole charge did nothing.
    pub fn has_helped(&mut self, progress: u64) -> bool {
        self.progress_at_departure.replace(progress) != Some(progress)
    }

    /// `returning` or `charging`, unless the task is under way.
    pub fn state(&self) -> Option<&'static str> {
        let has_arrived = self.trip.as_ref()?.arrival.is_some();
        Some(if has_arrived { "charging" } else { "returning" })
    }

    /// The charge on arrival, while the robot is at home.
    pub fn arrival(&self) -> Option<f64> {
        self.trip.as_ref()?.arrival
    }

    pub fn flight(&self) -> Option<&GoToGoal> {
        self.trip.as_ref().map(|trip| &trip.flight)
    }

    pub fn flight_mut(&mut self) -> Option<&mut GoToGoal> {
        self.trip.as_mut().map(|trip| &mut trip.flight)
    }
}

impl Trip {
    fn step(&mut self, home: &Place, context: &mut Context) -> Verdict {
        let setpoint = self.flight.step_part(context);
        match (self.arrival, self.flight.outcome()) {
            (Some(arrival), _) if context.homing.is_charged() => {
                context
                    .outbox
                    .notice(format!("charged to {}; going on", percent(context)));
                return Verdict::Charged(arrival);
            }
            (Some(_), _) | (None, None) => {}
            (None, Some(Err(failure))) if failure.error != ErrorCode::UncertainPose => {
                if self.flights == MOST_FLIGHTS {
                    let cause = format!(
                        "the battery is at {}, and {home} cannot be reached: {failure}",
                        percent(context)
                    );
                    return Verdict::Stranded(ErrorCode::LowBattery.because(cause));
                }
                if failure.error == ErrorCode::NoRoute {
                    // A door that was found shut may be open by now.
                    context.map.expire(Seconds::INFINITY);
                }
                self.flight = GoToGoal::part(context.goal(home.clone()), context);
                self.flights += 1;
            }
            // A robot that is unsure of its position can do no better than wait there.
            (None, Some(_)) => {
                self.arrival = context.homing.battery.charge();
                context.outbox.notice(format!(
                    "at {home} with {}; waiting to be charged",
                    percent(context)
                ));
            }
        }
        Verdict::Fly(setpoint)
    }
}

fn plan_way(home: &Place, course: Option<&GoToGoal>, context: &mut Context) {
    if !context.homing.wants_job() {
        return;
    }
    if context.homing.age_of_way() > STALE_MAP {
        context
            .mapper
            .refresh_if_older(context.state.now, STALE_MAP);
    }
    if let Ok(route) = context.route_job(context.goal(home.clone())) {
        let ahead = course.and_then(|course| course.point_ahead(LOOKAHEAD));
        context.homing.start(WayHomeJob { route, ahead });
    }
}

fn percent(context: &Context) -> String {
    format!(
        "{:.0}%",
        100.0 * context.homing.battery.charge().unwrap_or(0.0)
    )
}
