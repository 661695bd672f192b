//! Joins what the sensors felt, the fences and the commands into one tick's touches and collision.

use crate::{
    base::geometry::{Seconds, Vector},
    contact::{
        CollisionCounts, CollisionDetector, Contact, ContactConfig, ContactContext, ContactFilter,
    },
    control::Controller,
    localization::Localizer,
    vehicle::{MotionLimits, OPPOSING, Setpoint, VehicleState},
};

/// A switch gives no direction. Once a surface has taken this share of the top speed away, that shows it.
const TELLING_LOSS: f64 = 0.15;

#[derive(Debug)]
pub struct TouchSense {
    filter: ContactFilter,
    collisions: CollisionDetector,
}

impl TouchSense {
    pub fn new(config: ContactConfig) -> TouchSense {
        TouchSense {
            filter: ContactFilter::new(config),
            collisions: CollisionDetector::new(config),
        }
    }

    pub fn counts(&self) -> CollisionCounts {
        self.collisions.counts()
    }

    pub fn has_felt(&self) -> bool {
        self.filter.has_felt()
    }

    pub fn add(&mut self, now: Seconds, contact: &Contact, localizer: &Localizer) {
        let Some(odometry) = localizer.odometry().newest() else {
            return;
        };
        let map_from_odom = localizer.map_from_odom();
        let context = ContactContext {
            now,
            pose: map_from_odom * odometry.pose,
            map_from_odom,
            heading: self.collisions.heading(),
        };
        self.filter.add(contact, &context);
    }

    /// What the sensors have felt since the last call.
    pub fn take_touches(&mut self) -> Vec<Vector> {
        self.filter.take()
    }

    /// Adds the fences to the touches, finds any collision, and stops the controller pushing on what is touched.
    pub fn feel(
        &mut self,
        state: &mut VehicleState,
        controller: &mut Controller,
        dt: Seconds,
        limits: &MotionLimits,
    ) {
        let heading = self.collisions.heading();
        state
            .touches
            .extend(controller.fence_touches(state.position, heading));
        for &touch in &state.touches {
            if heading.is_some_and(|heading| touch.dot(&heading) <= OPPOSING) {
                controller.slide(touch);
            }
        }
        state.collision = self
            .collisions
            .check(state, controller.expected_velocity() * dt);
        if self.filter.lacks_direction(state.now) {
            let lost = controller.expected_velocity() - state.velocity;
            state.touches = Vec::from_iter(lost.try_normalize(TELLING_LOSS * limits.speed));
        }
        if let Some(collision) = state.collision {
            controller.give_way(collision.direction);
        }
    }

    pub fn follow(&mut self, setpoint: &Setpoint) {
        self.collisions.follow(setpoint);
    }

    pub fn restart(&mut self) {
        self.collisions.restart();
    }
}
