//! The parts that a navigator is made of. The files beside this one give it its methods.

use super::{config::Config, touch_sense::TouchSense};
use crate::{
    base::geometry::Seconds,
    behavior::{Activity, Calibration, Explorer, GoalId, Homing, Idle, Outbox, Wanderer},
    control::{Controller, Geofence},
    localization::Localizer,
    mapping::{MapState, Mapper},
    monitor::Monitor,
    vehicle::EnableSwitch,
};
use std::sync::Arc;

/// Flies one vehicle: measurements go in, and velocity commands come out.
///
/// It does no I/O and reads no clock. Give it measurements with the `handle_*` methods, call
/// [`tick`](Navigator::tick) `rate` times a second, and after each tick run its jobs and collect its
/// events. Times are seconds on any clock of yours. One that is earlier than the last counts as the last.
///
/// `examples/toy_vehicle.rs` is a whole program.
#[derive(Debug)]
pub struct Navigator {
    pub(super) config: Arc<Config>,
    pub(super) now: Seconds,
    pub(super) last_tick: Option<Seconds>,
    pub(super) enable: EnableSwitch,
    pub(super) touch: TouchSense,
    pub(super) localizer: Localizer,
    pub(super) monitor: Monitor,
    pub(super) mapper: Mapper,
    pub(super) map: MapState,
    /// The fences that the map in use was prepared for. None while new ones are being applied.
    pub(super) map_fences: Option<Geofence>,
    pub(super) activity: Activity,
    pub(super) wanderer: Wanderer,
    pub(super) explorer: Explorer,
    pub(super) homing: Homing,
    pub(super) calibration: Option<Calibration>,
    pub(super) last_goal: GoalId,
    pub(super) controller: Controller,
    pub(super) outbox: Outbox,
}

impl Navigator {
    /// A navigator with no map, in the mode that the parameter `mode` names.
    pub fn new(config: Config) -> Navigator {
        Navigator {
            now: f64::MIN,
            last_tick: None,
            enable: EnableSwitch::new(config.enable_timeout),
            touch: TouchSense::new(config.contact),
            localizer: Localizer::new(&config.localizer),
            monitor: Monitor::new(config.monitor),
            mapper: Mapper::new(config.mapping.clone()),
            map: MapState::default(),
            map_fences: None,
            activity: config.initial_mode.start().unwrap_or(Activity::Idle(Idle)),
            wanderer: Wanderer::new(config.wander),
            explorer: Explorer::default(),
            homing: Homing::new(config.battery.clone()),
            calibration: None,
            last_goal: GoalId::default(),
            controller: Controller::new(config.control.clone(), config.limits),
            outbox: Outbox::default(),
            config: Arc::new(config),
        }
    }
}
