//! Keeps the robot on its charger, and finds that again when the charge does not rise.
//!
//! A rising charge shows that the robot is in place, so it does not leave to touch anything meanwhile.

use super::{
    charge_watch::{ChargeWatch, Trend},
    news::TripNews,
};
use crate::{
    base::geometry::{Point, Vector, turned},
    behavior::{
        context::Context,
        interface::Action,
        outbox::Outbox,
        touching::{Demand, TouchScheduler},
    },
    control::ProgressChecker,
    localization::Fix,
    vehicle::{Battery, MotionLimits},
};
use std::f64::consts::TAU;

// Lengths in this file are in robot radii.
/// The spots that are tried lie on two rings round home, this far apart, and just above and below it.
const SPOT_SPACING: f64 = 2.0;
const SPOTS_IN_FIRST_RING: u32 = 6;
/// The standard deviation of where a robot is while it charges. It is told so once its own is this many times that.
const ON_CHARGER: f64 = 1.2;
const WORTH_FIXING: f64 = 1.3;
/// The robot is at a spot within this distance.
const AT_SPOT: f64 = 0.4;
/// One that was stopped and is now further than this from its spot needs a route back.
const DISPLACED: f64 = 4.0;
/// After this many spots, or once this share of the charge that it came with is spent, it says that it finds no charger.
const SPOTS_BEFORE_REPORT: usize = 10;
const SPENT_BEFORE_REPORT: f64 = 0.6;
/// A stay that has added this much charge was worth making, even if the pack did not fill.
const WORTHWHILE: f64 = 0.1;
/// The pack has stopped filling once the charge has fallen this many times in a row without having been any higher.
const FRUITLESS_FALLS: u32 = 3;
const HIGHER: f64 = 0.01;

#[derive(Debug)]
enum Phase {
    /// The robot may be somewhere else.
    Restarted,
    /// Settling its position, before it flies to the spot.
    Touching,
    Moving(ProgressChecker),
    Watching(ChargeWatch),
}

#[derive(Debug)]
pub struct Docking {
    home: Point,
    /// In the order in which they are tried, from home.
    spots: Vec<Point>,
    spot: Point,
    phase: Phase,
    touches: TouchScheduler,
    /// How many spots have been tried since the charge last rose.
    tries: usize,
    arrival_charge: f64,
    /// The greatest charge from which it has fallen, and how often it has fallen since from no greater.
    peak: f64,
    fruitless_falls: u32,
}

impl Docking {
    pub fn new(home: Point, charge: f64, limits: &MotionLimits) -> Docking {
        Docking {
            home,
            spots: offsets(limits)
                .map(|offset| home + offset * SPOT_SPACING * limits.radius)
                .collect(),
            spot: home,
            phase: Phase::Restarted,
            touches: TouchScheduler::default(),
            tries: 0,
            arrival_charge: charge,
            peak: charge,
            fruitless_falls: 0,
        }
    }

    pub fn restart(&mut self) {
        self.phase = Phase::Restarted;
        self.touches.cancel();
    }

    pub fn step(&mut self, battery: &Battery, context: &Context, outbox: &mut Outbox) -> TripNews {
        let Context { state, limits, .. } = *context;
        // Only the gauge can say that it is safe to leave.
        let Some(gauge) = battery.lowest().filter(|_| !battery.is_silent()) else {
            self.restart();
            return TripNews::Act(Action::KeepStation);
        };
        if gauge.filtered() >= context.config.battery.full {
            return TripNews::Charged;
        }
        let distance = (self.spot - state.position).norm();
        match &mut self.phase {
            Phase::Restarted if distance > DISPLACED * limits.radius => {
                return TripNews::Displaced;
            }
            Phase::Restarted => self.phase = Phase::Moving(ProgressChecker::default()),
            Phase::Touching => match self.touches.run(Demand::Station, context) {
                Some(setpoint) => return TripNews::Act(Action::Fly(setpoint)),
                None => self.phase = Phase::Moving(ProgressChecker::default()),
            },
            Phase::Moving(progress) => {
                let near = AT_SPOT * limits.radius;
                if let Some(setpoint) = progress.fly_to(self.spot, near, state, limits) {
                    return TripNews::Act(Action::Fly(setpoint));
                }
                self.phase = Phase::Watching(ChargeWatch::new(state.now));
                let position = if distance < near {
                    self.spot
                } else {
                    state.position
                };
                return TripNews::Act(Action::HoldAt {
                    position,
                    yaw: None,
                });
            }
            Phase::Watching(watch) => {
                let trend = watch.update(state.now, gauge);
                if trend == Trend::Rising {
                    outbox.fixes.extend(fixes_on_charger(self.home, context));
                }
                return self.answer(trend, gauge.filtered(), context);
            }
        }
        TripNews::Act(Action::Hold)
    }

    fn answer(&mut self, trend: Trend, charge: f64, context: &Context) -> TripNews {
        match trend {
            Trend::Unclear => return TripNews::Act(Action::Hold),
            Trend::Rising => {
                self.tries = 0;
                return TripNews::Charging;
            }
            Trend::Falling if self.tries == 0 => {
                self.fruitless_falls = if charge > self.peak + HIGHER {
                    0
                } else {
                    self.fruitless_falls + 1
                };
                self.peak = self.peak.max(charge);
            }
            Trend::Falling | Trend::Level => {}
        }
        let is_overdue = self.tries >= SPOTS_BEFORE_REPORT
            || charge < (1.0 - SPENT_BEFORE_REPORT) * self.arrival_charge;
        let has_stopped_filling =
            trend == Trend::Level || is_overdue || self.fruitless_falls >= FRUITLESS_FALLS;
        if has_stopped_filling && charge > self.arrival_charge + WORTHWHILE {
            return TripNews::Charged;
        }
        self.choose_spot(context);
        if is_overdue {
            TripNews::NotCharging
        } else {
            TripNews::Act(Action::Hold)
        }
    }

    /// The first try is at the same spot again, once touches have shown where that is.
    fn choose_spot(&mut self, context: &Context) {
        self.phase = Phase::Touching;
        self.tries += 1;
        if self.tries == 1 && self.touches.insist(context) {
            return;
        }
        let home = self.home;
        let is_open = |&spot: &Point| {
            context.config.geofence.allows(home, spot) && context.is_in_sight([home, spot])
        };
        let others = self
            .spots
            .iter()
            .cycle()
            .skip_while(|&&spot| spot != self.spot)
            .skip(1);
        let next = others.take(self.spots.len()).copied().find(is_open);
        let is_new_search = self.tries <= 2 && self.spot != home;
        self.spot = next.filter(|_| !is_new_search).unwrap_or(home);
    }
}

/// However long the robot has waited, and wherever it seems to be, it is within reach of the charger at `home`.
fn fixes_on_charger(home: Point, context: &Context) -> impl Iterator<Item = Fix> {
    let Context { state, limits, .. } = *context;
    let deviation = ON_CHARGER * limits.radius;
    let axes = [Vector::x(), Vector::y(), Vector::z()].into_iter();
    // Each rise says the same thing, so it must not make the robot ever surer.
    let unsure = axes.filter(move |&axis| state.deviation_along(axis) > WORTH_FIXING * deviation);
    unsure.map(move |direction| Fix {
        point: home,
        direction,
        deviation,
    })
}

/// In spacings, from home. Each of the first ring is followed by its opposite, so that any side is soon tried.
fn offsets(limits: &MotionLimits) -> impl Iterator<Item = Vector> {
    let ring = |number: u32| {
        let count = SPOTS_IN_FIRST_RING * number;
        let order = (0..count).map(move |index| (index / 2 + index % 2 * count / 2) % count);
        order.map(move |index| {
            turned(
                Vector::x() * f64::from(number),
                TAU * f64::from(index) / f64::from(count),
            )
        })
    };
    let upright = [-Vector::z(), Vector::z()]
        .into_iter()
        .filter(|_| limits.can_climb);
    [Vector::zeros()]
        .into_iter()
        .chain(ring(1))
        .chain(upright)
        .chain(ring(2))
}
