//! Joins what the sensors felt, the fences and the commands into one tick's observations and collision.

use super::config::Config;
use crate::{
    base::geometry::{Point, Pose, Seconds, Vector, tangential, unit},
    contact::{
        BodyMotion, CollisionCounts, CollisionDetector, Contact, ContactFrame, ContactTracker,
        MessageFrames, Reading, Sensor, TouchSensors,
    },
    control::{Controller, Footing},
    localization::Localizer,
    mapping::{MapKeeper, TouchMap},
    peers::Roster,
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
/// A body that bounces along a surface is back on that within this time, s.
const BOUNCE_TIME: Seconds = 0.3;
/// A touch may be of any surface within this many robot radii.
const EXPECTED_REACH: f64 = 2.5;

#[derive(Debug)]
pub struct TouchSense {
    sensors: TouchSensors,
    tracker: ContactTracker,
    collisions: CollisionDetector,
    contact_frame: ContactFrame,
    /// What the sensors felt before this tick, and what is made of that, in the odometry's frame.
    readings: Vec<Reading>,
    observations: Vec<Observation>,
    /// The time and the direction of each observation within the last bounce.
    recent: Vec<(Seconds, Vector)>,
    /// With no sensor, the stall that ends a touch made on purpose stands in for one, on the next tick. It is on the map.
    stall: Option<Observation>,
    is_pressing: bool,
    /// Where the robot was at its last observation, in the odometry's frame, until it has left there.
    touched_at: Option<Point>,
    /// The direction on the map of another robot that was touched on this tick.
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
            recent: Vec::new(),
            stall: None,
            is_pressing: false,
            touched_at: None,
            robot_touched: None,
        }
    }

    pub fn counts(&self) -> CollisionCounts {
        self.collisions.counts()
    }

    pub fn has_felt(&self) -> bool {
        self.sensors.has_felt()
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
        let heading = self.heading_in_odom(localizer.map_from_odom());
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

    /// The readings, and the contacts of the last tick that the sensors cannot go on feeling.
    pub fn readings_and_slides(&self) -> Vec<Reading> {
        let misses_slides = self.sensors.feels_only_impacts();
        let slides = self.observations.iter().filter(|_| misses_slides);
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
        if let Some(BodyMotion { now, centre, .. }) = motion {
            self.recent.retain(|(time, _)| now - time < BOUNCE_TIME);
            self.recent.extend(
                self.observations
                    .iter()
                    .map(|touch| (now, touch.toward.mean)),
            );
            self.touched_at
                .take_if(|place| (*place - centre).norm() > LEFT);
            if !self.observations.is_empty() {
                self.touched_at = Some(centre);
            }
        }
    }

    /// Drops the observations that may be of another robot, since those say nothing of the building.
    pub fn set_robots_aside(
        &mut self,
        peers: &Roster,
        state: &VehicleState,
        localizer: &Localizer,
    ) {
        let deviation = localizer.deviation();
        let is_robot = |toward| peers.may_be_touched(state, deviation, toward);
        self.stall.take_if(|stall| is_robot(stall.toward.mean));
        self.observations.retain(|touch| {
            let robot = if touch.toward.best_spread() < GUESSED_SPREAD {
                let toward = localizer.map_from_odom() * touch.toward.mean;
                is_robot(toward).then_some(toward)
            } else {
                peers.any_in_touch(state, deviation)
            };
            self.robot_touched = robot.or(self.robot_touched);
            robot.is_none()
        });
    }

    /// Whether there is an observation or a stall that the localizer is to be told of.
    pub fn has_measurements(&self) -> bool {
        !self.observations.is_empty() || self.stall.is_some()
    }

    /// What the localizer is to know of this tick, in the odometry's frame.
    pub fn measurements(&mut self, map_from_odom: Pose) -> Vec<Observation> {
        let stall = self.stall.take();
        let stall = stall.map(|stall| stall.moved(&map_from_odom.inverse()));
        self.observations.iter().copied().chain(stall).collect()
    }

    /// Gives `state` what was touched on this tick, on the map. `radius` is the robot's.
    pub fn fill_in(
        &self,
        state: &mut VehicleState,
        radius: f64,
        localizer: &Localizer,
        map: &MapKeeper,
    ) {
        let map_from_odom = localizer.map_from_odom();
        let on_map = |observation: &Observation| {
            let mut touch = observation.moved(&map_from_odom);
            if touch.toward.worst_spread() > ROUGH_SPREAD {
                let expected = expected_surfaces(touch.centre, radius, localizer, map);
                touch.toward.mean = likeliest(touch.toward, expected);
            }
            touch
        };
        let felt_on_map =
            |reading: &Reading| Some(map_from_odom * reading.telling_direction()?.mean);
        state.touches = self.observations.iter().map(on_map).collect();
        let recent = self.recent.iter().map(|(_, toward)| map_from_odom * toward);
        state.lately_touched = recent.collect();
        state.felt = self.readings.iter().map(felt_on_map).collect();
        state.has_touch_sensor = self.sensors.has_felt();
        state.has_rough_touch = self.sensors.are_rough();
        state.robot_touched = self.robot_touched;
    }

    /// See [`Navigator::touches`](crate::Navigator::touches).
    pub fn directions_in_body(&self) -> Option<Vec<[f64; 3]>> {
        let in_body =
            |touch: &Observation| (touch.hull.attitude().inverse() * touch.toward.mean).into();
        let directions: Vec<_> = self.observations.iter().map(in_body).collect();
        let is_pressed = self.readings.iter().any(|reading| reading.toward.is_none());
        (is_pressed || !directions.is_empty()).then_some(directions)
    }

    /// The direction in which the robot was last sent.
    pub fn heading_in_odom(&self, map_from_odom: Pose) -> Option<Vector> {
        Some(map_from_odom.inverse() * self.collisions.heading()?)
    }

    /// Whether the robot was last sent to touch something.
    pub fn is_probing(&self) -> bool {
        self.collisions.is_probing()
    }

    /// Whether the robot is looking for surfaces with sensors that would miss a gentle touch.
    pub fn may_touch_unfelt(&self, is_mapping: bool) -> bool {
        (self.is_probing() || is_mapping) && self.sensors.feels_only_impacts()
    }

    /// `may_slide` says that the robot's command could take it along a surface.
    pub fn footing(&self, may_slide: bool) -> Footing {
        let misses_steady_contact = self.lacks_sensor() || self.sensors.feels_only_impacts();
        let is_touching = !self.readings.is_empty()
            || !self.observations.is_empty()
            || self.robot_touched.is_some();
        if misses_steady_contact && self.touched_at.is_some() {
            Footing::MayRestUnfelt
        } else if is_touching || may_slide && misses_steady_contact {
            Footing::Touching
        } else {
            Footing::Free
        }
    }

    /// Adds the fences to the touches, finds any collision, and stops the controller pushing on what is touched.
    pub fn detect_collision(
        &mut self,
        state: &mut VehicleState,
        controller: &mut Controller,
        dt: Seconds,
    ) {
        let heading = self.collisions.heading();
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

/// The directions in which the surfaces are likely to be, around a robot of this radius at `centre`.
fn expected_surfaces(
    centre: Point,
    radius: f64,
    localizer: &Localizer,
    map: &MapKeeper,
) -> Vec<Vector> {
    let known = localizer.surfaces_near(centre, EXPECTED_REACH * radius);
    let building = map.touch_map().map(TouchMap::surfaces);
    let squared = building.filter(|surfaces| surfaces.manhattan_yaw().is_some());
    let axes = squared.into_iter().flat_map(|surfaces| surfaces.axes());
    let towards = known.iter().map(|surface| -surface.normal);
    towards.chain(axes).collect()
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
