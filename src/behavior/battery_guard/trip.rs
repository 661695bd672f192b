//! One trip home: the flight there, and the stay on the charger.

use super::{docking::Docking, news::TripNews, retrace::Retrace};
use crate::{
    base::{
        failure::{ErrorCode, Failure},
        geometry::Seconds,
    },
    behavior::{
        context::Context,
        interface::{Action, RouteInFlight},
        navigate::Flight,
        outbox::{Event, Outbox},
    },
    mapping::MapUpdate,
    planner::Place,
    vehicle::Battery,
};

/// After this many flights have failed, home is reported to be out of reach. The robot then tries again this often, s.
const MOST_FLIGHTS: u32 = 3;
const RETRY_PERIOD: Seconds = 10.0;
/// A robot that has roamed out of reach of the graph looks for it for this long on each flight, s.
const WANDERING_TIME: Seconds = 30.0;
/// A robot leaves its charger to one that waits, once it leads that by this share of that one's charge, within these bounds.
/// So the turns are short while both are low, and none is shorter than the changing over is worth.
const LEAD_SHARE: f64 = 0.5;
const LEAST_LEAD: f64 = 0.03;
const MOST_LEAD: f64 = 0.2;
/// A wait that is already over.
const PLANNING_AT_ONCE: Phase = Phase::Waiting(Seconds::MIN);

#[derive(Debug)]
enum Phase {
    Returning(Box<Flight>),
    Retracing(Box<Retrace>),
    /// Until this time.
    Waiting(Seconds),
    Docking(Box<Docking>),
}

#[derive(Debug)]
pub struct Trip {
    home: Place,
    phase: Phase,
    failed_flights: u32,
    has_retraced: bool,
}

impl Trip {
    pub fn new(home: Place, context: &Context) -> Trip {
        Trip {
            phase: returning(&home, context),
            home,
            failed_flights: 0,
            has_retraced: false,
        }
    }

    pub fn home(&self) -> &Place {
        &self.home
    }

    pub fn has_arrived(&self) -> bool {
        matches!(self.phase, Phase::Docking(_))
    }

    pub fn state(&self) -> &'static str {
        if self.has_arrived() {
            "charging"
        } else {
            "returning"
        }
    }

    pub fn route(&self) -> Option<RouteInFlight<'_>> {
        match &self.phase {
            Phase::Returning(flight) => flight.route(),
            Phase::Retracing(_) | Phase::Waiting(_) | Phase::Docking(_) => None,
        }
    }

    pub fn restart(&mut self) {
        match &mut self.phase {
            Phase::Returning(flight) => flight.restart(),
            Phase::Docking(docking) => docking.restart(),
            Phase::Retracing(_) => self.phase = PLANNING_AT_ONCE,
            Phase::Waiting(_) => {}
        }
    }

    pub fn step(&mut self, battery: &Battery, context: &Context, outbox: &mut Outbox) -> TripNews {
        self.retrace_if_blocked(context, outbox);
        self.leave_if_needed(battery, context, outbox);
        match &mut self.phase {
            Phase::Retracing(retrace) => {
                TripNews::Act(retrace.step(context).unwrap_or_else(|| {
                    self.phase = returning(&self.home, context);
                    Action::Hold
                }))
            }
            Phase::Returning(flight) => match flight.step(context, outbox) {
                Action::End(outcome) => {
                    // A robot that is too unsure to vouch for its arrival may yet be on the charger.
                    let destination = flight.destination().unwrap_or(context.state.position);
                    let is_near = (destination - context.state.position).norm()
                        <= context.config.goal.tolerance;
                    if let Some(failure) = outcome
                        .err()
                        .filter(|_| !is_near || flight.route().is_none())
                    {
                        return self.fail_flight(failure, battery, context, outbox);
                    }
                    let charge = battery.charge().unwrap_or(0.0);
                    outbox.notice(format!(
                        "at {} with {}; waiting to be charged",
                        self.home,
                        percent(battery)
                    ));
                    self.phase =
                        Phase::Docking(Box::new(Docking::new(destination, charge, context.limits)));
                    TripNews::Arrived(charge)
                }
                action => TripNews::Act(action),
            },
            Phase::Waiting(until) => {
                if context.state.now >= *until {
                    self.phase = returning(&self.home, context);
                }
                TripNews::Act(Action::Hold)
            }
            Phase::Docking(docking) => {
                let news = docking.step(battery, context, outbox);
                match news {
                    TripNews::Displaced => self.phase = returning(&self.home, context),
                    TripNews::Charged => {
                        outbox.notice(format!("charged to {}; going on", percent(battery)))
                    }
                    _ => {}
                }
                news
            }
        }
    }

    /// Robots take turns on one charger, so that none runs flat while another fills up.
    fn leave_if_needed(&mut self, battery: &Battery, context: &Context, outbox: &mut Outbox) {
        let charge = battery.charge().unwrap_or(0.0);
        let is_needier =
            |other: f64| charge > other + (LEAD_SHARE * other).clamp(LEAST_LEAD, MOST_LEAD);
        let neediest = context.peers.neediest_behind(&context.config.robot_name);
        if self.has_arrived() && neediest.is_some_and(is_needier) {
            outbox.notice(format!(
                "leaving {} with {}, since another robot needs it more",
                self.home,
                percent(battery)
            ));
            self.phase = Phase::Waiting(context.state.now + RETRY_PERIOD);
        }
    }

    /// A learned map that is wrong in one place may be so in many, and there is no charge to try them all.
    fn retrace_if_blocked(&mut self, context: &Context, outbox: &mut Outbox) {
        if let Phase::Returning(flight) = &self.phase
            && context.state.collision.is_some()
            && flight.replans() > 0
            && let Some(home) = flight.destination()
            && !std::mem::replace(&mut self.has_retraced, true)
            && let Some(retrace) = Retrace::start(home, context, outbox)
        {
            outbox.notice("the way home is blocked, so the robot goes back along its trail");
            outbox.report(Event::Route(Vec::new()));
            self.phase = Phase::Retracing(Box::new(retrace));
        }
    }

    fn fail_flight(
        &mut self,
        failure: Failure,
        battery: &Battery,
        context: &Context,
        outbox: &mut Outbox,
    ) -> TripNews {
        if failure.error == ErrorCode::NoRoute {
            // A door that was found shut may be open by now.
            outbox.update_map(MapUpdate::ForgetBlockages);
        }
        self.failed_flights += 1;
        if self.failed_flights < MOST_FLIGHTS {
            self.phase = returning(&self.home, context);
            return TripNews::Act(Action::Hold);
        }
        self.phase = Phase::Waiting(context.state.now + RETRY_PERIOD);
        let cause = format!(
            "the battery is at {}, and {} cannot be reached: {failure}",
            percent(battery),
            self.home
        );
        TripNews::Unreachable(ErrorCode::LowBattery.because(cause))
    }
}

fn returning(home: &Place, context: &Context) -> Phase {
    let flight = Flight::new(context.config.goal_at(home.clone()));
    Phase::Returning(Box::new(flight.wandering_for(WANDERING_TIME)))
}

pub fn percent(battery: &Battery) -> String {
    format!("{:.0}%", 100.0 * battery.charge().unwrap_or(0.0))
}
