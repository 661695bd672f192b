//! Joins what the sensors felt, the fences and the commands into one tick's observations and collision.

use super::config::Config;
use crate::{
    base::geometry::{Point, Pose, Seconds, Vector, tangential, unit},
    contact::{
        BodyMotion, CollisionCounts, CollisionDetector, Contact, ContactFrame, ContactTracker,
        MessageFrames, Reading, Sensor, TouchSensors,
    },
    control::Controller,
    localization::Localizer,
    vehicle::{Collision, MeasuredDirection, OPPOSING, Observation, Setpoint, VehicleState},
};

/// A stall tells the direction of a surface with this spread, rad, and its distance with this standard deviation, m.
const STALL_SPREAD: f64 = 0.4;
const STALL_DEVIATION: f64 = 0.04;
/// A direction with a larger spread than this is taken to be that of a surface that is expected, if it can be, rad.
const ROUGH_SPREAD: f64 = 0.05;
/// It can be within this many standard deviations and this angle, rad. What is expected has this spread itself.
const EXPECTED_DEVIATIONS: f64 = 2.8;
const EXPECTED_ANGLE: f64 = 0.75;
const EXPECTED_SPREAD: f64 = 0.04;
/// The robot is pressing on what it is sent against at over this speed, m/s.
const PRESSING_SPEED: f64 = 0.02;
/// A direction with more spread than this is a guess, as that of a single switch is, rad.
const GUESSED_SPREAD: f64 = 0.5;
/// The robot has left a touch once it is this far from where that was, m.
const LEFT: f64 = 0.15;

#[derive(Debug)]
pub struct TouchSense {
    sensors: TouchSensors,
    tracker: ContactTracker,
    collisions: CollisionDetector,
    contact_frame: ContactFrame,
    /// What the sensors felt before this tick, and what is made of that, in the odometry's frame.
    readings: Vec<Reading>,
    observations: Vec<Observation>,
    /// With no sensor, the stall that ends a touch made on purpose stands in for one, on the next tick. It is on the map.
    stall: Option<Observation>,
    is_pressing: bool,
    /// Where the robot was at its last observation, in the odometry's frame, until it has left there.
    touched_at: Option<Point>,
    robot_touched: Option<Vector>,
}

impl TouchSense {
    pub fn new(config: &Config) -> TouchSense {
        TouchSense {
            sensors: TouchSensors::new(&config.sensors),
            tracker: ContactTracker::default(),
            collisions: CollisionDetector::new(config.collisions),
            contact_frame: config.params.contact_frame,
            readings: Vec::new(),
            observations: Vec::new(),
            stall: None,
            is_pressing: false,
            touched_at: None,
            robot_touched: None,
        }
    }

    pub fn counts(&self) -> CollisionCounts {
        self.collisions.counts()
    }

    pub fn sensors(&self) -> &TouchSensors {
        &self.sensors
    }

    pub fn poll_warning(&mut self) -> Option<String> {
        self.sensors.poll_warning()
    }

    /// Whether the robot has met things that no sensor felt, so that it may be touching one now.
    pub fn lacks_sensor(&self) -> bool {
        self.counts().stalls > 0 && !self.sensors.has_felt()
    }

    /// `frame` is the one that the message names, if any. The error is why the message is refused.
    pub fn add(
        &mut self,
        now: Seconds,
        contact: &Contact,
        frame: &str,
        localizer: &Localizer,
    ) -> Result<(), String> {
        let Some(odometry) = localizer.newest_sample() else {
            return Ok(());
        };
        let odom_from_map = localizer.map_from_odom().inverse();
        let named = localizer.sensor_in_odom(frame);
        let heading = self.heading().map(|heading| odom_from_map * heading);
        let frames = MessageFrames {
            now,
            body: odometry.pose,
            sensor: named.unwrap_or(odometry.pose),
            world: named.unwrap_or(match self.contact_frame {
                ContactFrame::Odom => Pose::identity(),
                ContactFrame::Map => odom_from_map,
            }),
            facing: self.tracker.latest_direction().or(heading),
            is_pressing: self.is_pressing,
        };
        self.sensors.add(contact, &frames)
    }

    /// Collects what the sensors have felt since the last tick.
    pub fn begin_tick(&mut self) {
        self.readings = self.sensors.take();
        self.robot_touched = None;
    }

    pub fn readings(&self) -> &[Reading] {
        &self.readings
    }

    /// Those, and the contacts of the last tick that the sensors cannot go on feeling.
    pub fn readings_and_slides(&self) -> Vec<Reading> {
        let is_numb = self.sensors.feels_only_impacts();
        let slides = self.observations.iter().filter(|_| is_numb);
        let slides = slides.map(|slide| Reading {
            toward: Some(slide.toward),
            ..Reading::somewhere(Sensor::Imu)
        });
        self.readings.iter().copied().chain(slides).collect()
    }

    /// Makes observations of the readings that are not `is_false`. With no `motion` there are none.
    pub fn observe(&mut self, motion: Option<BodyMotion>, is_false: impl Fn(&Reading) -> bool) {
        self.readings.retain(|reading| !is_false(reading));
        let observe = |motion| self.tracker.update(&self.readings, &motion);
        self.observations = motion.map(observe).unwrap_or_default();
        let command = motion.and_then(|motion| motion.command).unwrap_or_default();
        self.is_pressing = (self.observations.iter())
            .any(|touch| touch.toward.mean.dot(&command) > PRESSING_SPEED);
        if let Some(BodyMotion { centre, .. }) = motion {
            self.touched_at
                .take_if(|place| (*place - centre).norm() > LEFT);
            if !self.observations.is_empty() {
                self.touched_at = Some(centre);
            }
        }
    }

    /// Whether the robot is touching something, or has hardly moved since it did.
    pub fn is_where_it_touched(&self) -> bool {
        self.touched_at.is_some()
    }

    /// Drops the observations that may be of another robot, since those say nothing of the building.
    /// `robot_at` gives the direction of one that may be met in a direction on the map, or in any if that is None.
    pub fn set_robots_aside(
        &mut self,
        map_from_odom: Pose,
        robot_at: impl Fn(Option<Vector>) -> Option<Vector>,
    ) {
        self.stall
            .take_if(|stall| robot_at(Some(stall.toward.mean)).is_some());
        self.robot_touched = None;
        self.observations.retain(|touch| {
            let is_measured = touch.toward.best_spread() < GUESSED_SPREAD;
            let robot = robot_at(is_measured.then(|| map_from_odom * touch.toward.mean));
            self.robot_touched = robot.or(self.robot_touched);
            robot.is_none()
        });
    }

    /// The direction of the last of those, on the map.
    pub fn robot_touched(&self) -> Option<Vector> {
        self.robot_touched
    }

    /// Whether there is an observation or a stall that the localizer is to be told of.
    pub fn has_measurements(&self) -> bool {
        !self.observations.is_empty() || self.stall.is_some()
    }

    /// Of this tick, in the odometry's frame.
    pub fn observations(&self) -> &[Observation] {
        &self.observations
    }

    /// What the localizer is to know of this tick, in the odometry's frame.
    pub fn measurements(&mut self, map_from_odom: Pose) -> Vec<Observation> {
        let stall = self.stall.take();
        let stall = stall.map(|stall| stall.moved(&map_from_odom.inverse()));
        self.observations.iter().copied().chain(stall).collect()
    }

    /// This tick's observations on the map. `expected` gives the directions in which surfaces are likely to be.
    pub fn touches(
        &self,
        map_from_odom: Pose,
        expected: impl Fn(&Observation) -> Vec<Vector>,
    ) -> Vec<Observation> {
        let on_map = |observation: &Observation| {
            let mut touch = observation.moved(&map_from_odom);
            if touch.toward.worst_spread() > ROUGH_SPREAD {
                touch.toward.mean = likeliest(touch.toward, expected(&touch));
            }
            touch
        };
        self.observations.iter().map(on_map).collect()
    }

    /// The direction in which the robot was last sent, on the map.
    pub fn heading(&self) -> Option<Vector> {
        self.collisions.heading()
    }

    /// Whether the robot was last sent to touch something.
    pub fn is_probing(&self) -> bool {
        self.collisions.is_probing()
    }

    pub fn is_touching(&self) -> bool {
        !self.readings.is_empty() || !self.observations.is_empty() || self.robot_touched.is_some()
    }

    /// Adds the fences to the touches, finds any collision, and stops the controller pushing on what is touched.
    pub fn detect_collision(
        &mut self,
        state: &mut VehicleState,
        controller: &mut Controller,
        dt: Seconds,
    ) {
        let heading = self.heading();
        for toward in state.touch_directions() {
            if heading.is_some_and(|heading| toward.dot(&heading) <= OPPOSING) {
                controller.slide(toward);
            }
        }
        state.fences = controller.fence_touches(state, heading);
        for toward in state.fences.clone() {
            let fence = MeasuredDirection::new(toward, 0.0);
            state.touches.push(state.unfelt_touch(fence, 0.0));
        }
        state.collision = self
            .collisions
            .check(state, controller.expected_velocity() * dt);
        let is_felt_by_stall = |collision: &Collision| {
            collision.is_stall && self.is_probing() && self.observations.is_empty()
        };
        self.stall = state.collision.filter(is_felt_by_stall).map(|stall| {
            let toward = MeasuredDirection::new(stall.direction, STALL_SPREAD);
            state.unfelt_touch(toward, STALL_DEVIATION)
        });
        // A fence takes no velocity away: the robot has to brake for it.
        if let Some(collision) = state
            .collision
            .filter(|collision| !state.fences.contains(&collision.direction))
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

/// The nearest of `expected` that `felt` could be. Failing those, most surfaces are level or plumb.
fn likeliest(felt: MeasuredDirection, expected: Vec<Vector>) -> Vector {
    let lenient = felt.widened(EXPECTED_SPREAD);
    let could_be = |toward: &Vector| {
        lenient.deviations_to(*toward) < EXPECTED_DEVIATIONS
            && felt.mean.angle(toward) < EXPECTED_ANGLE
    };
    let nearest = expected
        .into_iter()
        .chain([Vector::z(), -Vector::z()])
        .filter(could_be)
        .min_by(|&a, &b| {
            lenient
                .deviations_to(a)
                .total_cmp(&lenient.deviations_to(b))
        });
    let plumb = unit(tangential(felt.mean, Vector::z())).filter(could_be);
    nearest.or(plumb).unwrap_or(felt.mean)
}
