//! Takes the robot home in time, whatever it is doing, and keeps it there until it is charged.

mod charge_watch;
mod docking;
mod news;
mod reserve;
mod retrace;
mod trip;
mod way_home;

use super::{
    context::{BatteryConfig, Context},
    interface::{Action, Movement, RouteInFlight},
    outbox::{Event, Outbox},
};
use crate::{
    base::{
        failure::{ErrorCode, Failure},
        geometry::Seconds,
    },
    mapping::MapKeeper,
    planner::Place,
    vehicle::{Battery, BatteryReading, Fault},
};
use news::TripNews;
use reserve::Reserve;
use trip::{Trip, percent};

/// With no other home, it is the first of these items that there is.
const USUAL_HOMES: [&str; 2] = ["home", "charger"];
/// A charge this far above what is needed is no longer low.
const AMPLE: f64 = 0.2;
/// A robot that is lost begins to search for its place while it has charge for this much more flight than it needs, s.
const SEARCH_TIME: Seconds = 600.0;

/// The one rule for where home is. `of_mission` is the one that the last mission named.
pub fn home_of(
    of_mission: Option<&Place>,
    config: &BatteryConfig,
    has_item: impl Fn(&str) -> bool,
) -> Option<Place> {
    let usual = || {
        USUAL_HOMES
            .into_iter()
            .find(|name| has_item(name))
            .map(Place::from)
    };
    of_mission.or(config.home.as_ref()).cloned().or_else(usual)
}

/// What the guard wants on one tick.
pub enum BatteryVerdict {
    CarryOn,
    Act(Action),
    /// The robot has come home with this much charge.
    Arrived(f64),
    Charged,
    /// The task cannot go on. The guard goes on trying.
    Failed(Failure),
    /// The robot is lost, and must find its place if it is to get home.
    Localize,
}

/// What the guard knows of the task below it.
pub struct GuardedTask<'a> {
    pub movement: Movement,
    pub route: Option<RouteInFlight<'a>>,
    /// Where it is flying, if that is all that it does.
    pub goal: Option<&'a Place>,
}

#[derive(Clone, Debug, serde::Serialize)]
pub struct BatteryStatus {
    pub charge: f64,
    /// For each second of travel.
    pub drain: f64,
    /// The charge at which the robot leaves for home.
    pub needed: f64,
    /// `flying`, `returning` or `charging`.
    pub state: &'static str,
}

#[derive(Debug, Default)]
pub struct BatteryGuard {
    battery: Battery,
    reserve: Reserve,
    mission_home: Option<Place>,
    trip: Option<Box<Trip>>,
    /// Why the robot cannot be charged, once that has been reported.
    trouble: Option<Fault>,
    /// An order has been given since then. It is obeyed, so that the robot can be called to where it can be reached.
    is_overruled: bool,
    has_tried_localizing: bool,
}

impl BatteryGuard {
    pub fn hear(&mut self, now: Seconds, reading: BatteryReading) {
        self.battery.hear(now, reading);
    }

    /// Once a tick, whether or not the robot is flown. It has spent `travelled` of the tick travelling.
    pub fn advance(&mut self, now: Seconds, travelled: Seconds) {
        self.battery.advance(now, travelled);
        self.reserve.note_travel(travelled);
    }

    pub fn was_heard(&self) -> bool {
        self.battery.was_heard()
    }

    /// It holds until the next mission or map.
    pub fn set_mission_home(&mut self, home: Option<Place>) {
        self.mission_home = home;
    }

    pub fn home(&self, config: &BatteryConfig, map: &MapKeeper) -> Option<Place> {
        home_of(self.mission_home.as_ref(), config, |name| {
            map.has_item(name)
        })
    }

    pub fn note_order(&mut self, outbox: &mut Outbox) {
        if self.trouble.is_some() {
            self.is_overruled = true;
            self.end_trip(outbox);
        }
    }

    pub fn restart(&mut self) {
        if let Some(trip) = &mut self.trip {
            trip.restart();
        }
    }

    pub fn end_trip(&mut self, outbox: &mut Outbox) {
        if self.trip.take().is_some_and(|trip| trip.route().is_some()) {
            outbox.report(Event::Route(Vec::new()));
        }
    }

    /// `returning` or `charging`, and the place, while the guard flies the robot.
    pub fn trip(&self) -> Option<(&'static str, &Place)> {
        self.trip.as_ref().map(|trip| (trip.state(), trip.home()))
    }

    pub fn route(&self) -> Option<RouteInFlight<'_>> {
        self.trip.as_ref()?.route()
    }

    pub fn status(&self, config: &BatteryConfig) -> Option<BatteryStatus> {
        Some(BatteryStatus {
            charge: self.battery.charge()?,
            drain: self.battery.drain(),
            needed: self.reserve.charge_needed(self.battery.drain(), config),
            state: self.trip().map_or("flying", |(state, _)| state),
        })
    }

    /// `can_travel` says that the robot is flown, placed and fit.
    pub fn faults(&self, can_travel: bool, config: &BatteryConfig) -> impl Iterator<Item = Fault> {
        let is_low = self.spare_charge(config).is_some_and(|spare| spare <= 0.0);
        let is_grounded = is_low && !can_travel;
        let trouble = self.trouble.or(is_grounded.then_some(Fault::LowBattery));
        trouble
            .into_iter()
            .chain(self.battery.is_silent().then_some(Fault::BatteryUnheard))
    }

    /// The charge, if the robot must go home.
    pub fn low_charge(&self, config: &BatteryConfig) -> Option<f64> {
        let is_low = self.spare_charge(config).is_some_and(|spare| spare <= 0.0);
        self.battery
            .charge()
            .filter(|_| is_low || self.trip.is_some())
    }

    pub fn is_docked(&self) -> bool {
        self.trip.as_ref().is_some_and(|trip| trip.has_arrived())
    }

    /// Beyond what the way home needs. None while the charge is not known.
    fn spare_charge(&self, config: &BatteryConfig) -> Option<f64> {
        let charge = self
            .battery
            .charge()
            .filter(|_| self.battery.is_confirmed())?;
        Some(charge - self.reserve.charge_needed(self.battery.drain(), config))
    }

    pub fn step(
        &mut self,
        task: GuardedTask,
        context: &Context,
        outbox: &mut Outbox,
    ) -> BatteryVerdict {
        for time in outbox.flight_times.drain(..) {
            self.reserve.note_flight(time);
        }
        if !self.battery.was_heard() {
            return BatteryVerdict::CarryOn;
        }
        let home = self.home(&context.config.battery, context.map);
        let spare = self.spare_charge(&context.config.battery).unwrap_or(AMPLE);
        self.is_overruled &= task.movement != Movement::Stationary;
        if spare > AMPLE {
            self.trouble = None;
        }
        if !context.is_placed() || !context.is_fit {
            self.end_trip(outbox);
            return self.while_grounded(
                home.is_some() && task.movement == Movement::Stationary,
                spare,
                context,
            );
        }
        self.has_tried_localizing = false;
        let Some(home) = home else {
            self.end_trip(outbox);
            return self.with_no_home(spare);
        };
        let is_going_home = task.goal == Some(&home);
        let is_needless = |trip: &Trip| {
            trip.home() != &home || is_going_home || spare > AMPLE && !trip.has_arrived()
        };
        if self.trip.as_deref().is_some_and(is_needless) {
            self.end_trip(outbox);
        }
        if self.trip.is_none() && spare <= 0.0 && !is_going_home && !self.is_overruled {
            outbox.notice(format!(
                "the battery is at {}; going to {home}",
                percent(&self.battery)
            ));
            self.trip = Some(Box::new(Trip::new(home.clone(), context)));
        }
        let Some(trip) = &mut self.trip else {
            self.reserve.plan_way(&home, task.route, context, outbox);
            return BatteryVerdict::CarryOn;
        };
        let news = trip.step(&self.battery, context, outbox);
        self.judge(news)
    }

    fn judge(&mut self, news: TripNews) -> BatteryVerdict {
        match news {
            TripNews::Act(action) => BatteryVerdict::Act(action),
            TripNews::Displaced => BatteryVerdict::Act(Action::Hold),
            TripNews::Arrived(charge) => {
                self.reserve.forget_way();
                self.trouble
                    .take_if(|trouble| *trouble == Fault::LowBattery);
                BatteryVerdict::Arrived(charge)
            }
            TripNews::Charging => {
                self.trouble = None;
                BatteryVerdict::Act(Action::Hold)
            }
            TripNews::Charged => {
                self.trip = None;
                self.trouble = None;
                self.reserve.forget_way();
                BatteryVerdict::Charged
            }
            TripNews::Unreachable(failure) => self.report(Fault::LowBattery, failure),
            TripNews::NotCharging => self.report(Fault::NotCharging, Fault::NotCharging.into()),
        }
    }

    fn report(&mut self, fault: Fault, failure: Failure) -> BatteryVerdict {
        if self.trouble.replace(fault) == Some(fault) {
            BatteryVerdict::Act(Action::Hold)
        } else {
            BatteryVerdict::Failed(failure)
        }
    }

    fn with_no_home(&mut self, spare: f64) -> BatteryVerdict {
        if spare > 0.0 || self.trouble.is_some() {
            return BatteryVerdict::CarryOn;
        }
        let cause = format!(
            "the battery is at {}, and the robot has no home; mark a place `charger`, or set battery.home",
            percent(&self.battery)
        );
        self.report(Fault::LowBattery, ErrorCode::LowBattery.because(cause))
    }

    fn while_grounded(
        &mut self,
        may_localize: bool,
        spare: f64,
        context: &Context,
    ) -> BatteryVerdict {
        let is_lost = context.localizer.transform(context.state.now) == Err(Fault::Lost);
        let is_time = spare <= SEARCH_TIME * self.battery.drain();
        let should_localize = may_localize && is_lost && is_time && context.is_fit;
        if should_localize && !std::mem::replace(&mut self.has_tried_localizing, true) {
            return BatteryVerdict::Localize;
        }
        BatteryVerdict::CarryOn
    }
}
