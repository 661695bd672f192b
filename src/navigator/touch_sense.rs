//! Joins what the sensors felt, the fences and the commands into one tick's touches and collision.

use crate::{
    base::geometry::{Pose, Seconds, Vector},
    contact::{
        CollisionCounts, CollisionDetector, Contact, ContactConfig, ContactContext, ContactFilter,
        Sensing, Touch,
    },
    control::Controller,
    localization::Localizer,
    monitor::Touching,
    vehicle::{Collision, MotionLimits, OPPOSING, Setpoint, VehicleState},
};

/// A switch gives no direction. Once a surface has taken this share of the top speed away, that shows it.
const TELLING_LOSS: f64 = 0.15;

#[derive(Debug)]
pub struct TouchSense {
    filter: ContactFilter,
    collisions: CollisionDetector,
    /// What the sensors felt before this tick, on the map.
    touches: Vec<Touch>,
    /// With no sensor, the stall that ends a touch made on purpose stands in for one, on the next tick.
    stall: Option<Touch>,
    /// A switch was pressed, so the directions in `felt` are guesses.
    lacks_direction: bool,
}

impl TouchSense {
    pub fn new(config: ContactConfig) -> TouchSense {
        TouchSense {
            filter: ContactFilter::new(config),
            collisions: CollisionDetector::new(config),
            touches: Vec::new(),
            stall: None,
            lacks_direction: false,
        }
    }

    pub fn counts(&self) -> CollisionCounts {
        self.collisions.counts()
    }

    pub fn has_felt(&self) -> bool {
        self.filter.has_felt()
    }

    /// Whether the robot has met things that no sensor felt, so that it may be touching one now.
    pub fn lacks_sensor(&self) -> bool {
        self.counts().stalls > 0 && !self.has_felt()
    }

    /// `frame` is the one that the message names, if any.
    pub fn add(&mut self, now: Seconds, contact: &Contact, frame: &str, localizer: &Localizer) {
        let Some(odometry) = localizer.newest_sample() else {
            return;
        };
        let map_from_odom = localizer.map_from_odom();
        let context = ContactContext {
            now,
            pose: map_from_odom * odometry.pose,
            map_from_odom,
            sensor: localizer.sensor_on_map(frame),
            heading: self.collisions.heading(),
        };
        self.filter.add(contact, &context);
    }

    /// Collects what the sensors have felt since the last tick.
    pub fn begin_tick(&mut self, now: Seconds) {
        self.touches = self.filter.take();
        self.lacks_direction = self.filter.lacks_direction(now);
    }

    /// That, in the odometry's frame.
    pub fn touching(&self, map_from_odom: Pose) -> Touching {
        if self.lacks_direction {
            Touching::Somewhere
        } else if self.touches.is_empty() {
            Touching::Nothing
        } else {
            Touching::Toward(
                self.touches
                    .iter()
                    .map(|touch| map_from_odom.inverse_transform_vector(&touch.direction))
                    .collect(),
            )
        }
    }

    /// Drops it, as false.
    pub fn disbelieve(&mut self) {
        self.touches.clear();
        self.lacks_direction = false;
    }

    pub fn directions(&self) -> Vec<Vector> {
        self.touches.iter().map(|touch| touch.direction).collect()
    }

    /// What the localizer is to know of this tick, on the map.
    pub fn measurements(&mut self) -> impl Iterator<Item = Touch> {
        self.touches.iter().copied().chain(self.stall.take())
    }

    /// Whether the robot was last sent to touch something.
    pub fn is_probing(&self) -> bool {
        self.collisions.is_probing()
    }

    pub fn is_touching(&self) -> bool {
        self.lacks_direction || !self.touches.is_empty()
    }

    /// Adds the fences to the touches, finds any collision, and stops the controller pushing on what is touched.
    pub fn detect_collision(
        &mut self,
        state: &mut VehicleState,
        controller: &mut Controller,
        dt: Seconds,
        limits: &MotionLimits,
    ) {
        let heading = self.collisions.heading();
        for touch in self.directions() {
            if heading.is_some_and(|heading| touch.dot(&heading) <= OPPOSING) {
                controller.slide(touch);
            }
        }
        let fences = controller.fence_touches(state, heading);
        state.touches.extend(&fences);
        state.fences.clone_from(&fences);
        state.collision = self
            .collisions
            .check(state, controller.expected_velocity() * dt);
        let is_felt_by_stall = |collision: &Collision| {
            collision.is_stall && self.is_probing() && self.touches.is_empty()
        };
        self.stall = state
            .collision
            .filter(is_felt_by_stall)
            .map(|collision| Touch {
                direction: collision.direction,
                reach: limits.radius,
                sensing: Sensing::Switch,
            });
        if self.lacks_direction {
            let lost = controller.expected_velocity() - state.velocity;
            state.touches = Vec::from_iter(lost.try_normalize(TELLING_LOSS * limits.speed));
        }
        // A fence takes no velocity away: the robot has to brake for it.
        if let Some(collision) = state
            .collision
            .filter(|collision| !fences.contains(&collision.direction))
        {
            controller.release(collision.direction);
            controller.slide(collision.direction);
        }
    }

    pub fn follow(&mut self, setpoint: &Setpoint) {
        self.collisions.follow(setpoint);
    }

    pub fn restart(&mut self) {
        self.collisions.restart();
    }
}
