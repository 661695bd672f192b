//! Turns every kind of contact message into *touches*, in the map's frame.

use crate::base::geometry::{Point, Pose, Seconds, Vector, all_sane, unit};
use nalgebra::UnitQuaternion;

/// A contact point is on the robot if it is within this many radii of its centre, plus a margin in metres.
const NEAR_RADII: f64 = 2.0;
const NEAR_MARGIN: f64 = 0.2;
/// Two touches are one when the cosine between them is above this: about 11 degrees.
const SAME_TOUCH: f64 = 0.98;
/// A switch that stays pressed while the robot backs away this far is not pressed by what was ahead, m.
const BACKED_AWAY: f64 = 0.15;

/// What a touch sensor reports.
#[derive(Clone, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Contact {
    /// The points that are touched, in metres in the body's frame. With none, nothing is touched.
    BodyPoints(Vec<[f64; 3]>),
    /// One contact, as a simulator gives it, in the frame that the parameter `contact_frame` names.
    WorldPoints {
        /// Where the robot is touched. It may be empty.
        points: Vec<[f64; 3]>,
        /// The surface's normals, of either sign. They are used when there are no points.
        normals: Vec<[f64; 3]>,
    },
    /// Whether a plain switch is pressed.
    Bump(bool),
    /// The outside force on the robot, less gravity, in newtons in the body's frame.
    Force([f64; 3]),
}

/// How a touch's direction was found, which says how far it can be trusted.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Sensing {
    /// From the point or the normal of the contact.
    Point,
    /// From a force, which friction tilts.
    Force,
    /// It was not: it is the way that the robot was going.
    Switch,
}

#[derive(Clone, Copy, Debug)]
pub struct Touch {
    /// The unit vector from the robot's centre toward what it is touching.
    pub direction: Vector,
    /// The distance to that, m.
    pub reach: f64,
    pub sensing: Sensing,
}

impl Touch {
    pub fn turned(self, turn: UnitQuaternion<f64>) -> Touch {
        Touch {
            direction: turn * self.direction,
            ..self
        }
    }
}

/// The frame of [`Contact::WorldPoints`].
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, strum::EnumString, strum::IntoStaticStr, strum::VariantNames,
)]
#[strum(serialize_all = "snake_case")]
pub enum ContactFrame {
    Odom,
    Map,
}

#[derive(Clone, Copy, Debug)]
pub struct ContactConfig {
    pub frame: ContactFrame,
    pub robot_radius: f64,
    /// A larger force is a contact, N.
    pub force_threshold: f64,
    /// Contacts closer together than this are one.
    pub debounce: Seconds,
    pub stall_period: Seconds,
}

/// Where the robot was when a contact came.
#[derive(Clone, Copy, Debug)]
pub struct ContactContext {
    pub now: Seconds,
    /// On the map.
    pub pose: Pose,
    pub map_from_odom: Pose,
    /// The pose on the map of the frame that the message names, if it names one that is known.
    pub sensor: Option<Pose>,
    /// The direction in which it is being sent, if any.
    pub heading: Option<Vector>,
}

/// A contact with no clear direction, while it lasts.
#[derive(Clone, Copy, Debug)]
struct Guess {
    /// The one that it is taken to have. None once the robot's motion has ruled that out.
    direction: Option<Vector>,
    began_at: Point,
    last_felt: Seconds,
}

#[derive(Debug)]
pub struct ContactFilter {
    config: ContactConfig,
    /// Kept until the next tick, so that none is lost however fast they come.
    touches: Vec<Touch>,
    guess: Option<Guess>,
    /// Whether the last contact gave no direction at all.
    is_guessing: bool,
    has_felt: bool,
}

impl ContactFilter {
    pub fn new(config: ContactConfig) -> ContactFilter {
        ContactFilter {
            config,
            touches: Vec::new(),
            guess: None,
            is_guessing: false,
            has_felt: false,
        }
    }

    pub fn add(&mut self, contact: &Contact, context: &ContactContext) {
        let Some(mut offsets) = self.offsets(contact, context) else {
            return;
        };
        self.has_felt = true;
        self.is_guessing = offsets.is_empty();
        let sensing = match contact {
            _ if self.is_guessing => Sensing::Switch,
            Contact::Force(_) => Sensing::Force,
            _ => Sensing::Point,
        };
        if self.is_guessing {
            offsets.extend(self.renew_guess(context).map(|guess| self.on_hull(guess)));
        }
        for offset in offsets {
            let direction = offset.normalize();
            if self
                .touches
                .iter()
                .all(|known| known.direction.dot(&direction) < SAME_TOUCH)
            {
                self.touches.push(Touch {
                    direction,
                    reach: offset.norm(),
                    sensing,
                });
            }
        }
    }

    /// The point of the robot's sphere in this direction, from its centre.
    fn on_hull(&self, direction: Vector) -> Vector {
        direction * self.config.robot_radius
    }

    /// The touches since the last call.
    pub fn take(&mut self) -> Vec<Touch> {
        std::mem::take(&mut self.touches)
    }

    /// Whether any contact has ever come.
    pub fn has_felt(&self) -> bool {
        self.has_felt
    }

    /// Whether the robot is touching something, and cannot tell where.
    pub fn lacks_direction(&self, now: Seconds) -> bool {
        self.is_guessing && self.lasting_guess(now).is_some()
    }

    fn lasting_guess(&self, now: Seconds) -> Option<Guess> {
        self.guess
            .filter(|guess| now - guess.last_felt <= self.config.debounce)
    }

    fn facing(&self, context: &ContactContext) -> Option<Vector> {
        let guess = self.lasting_guess(context.now);
        guess.and_then(|guess| guess.direction).or(context.heading)
    }

    /// A guess is kept while the contact lasts, or backing off would count as a new bump.
    fn renew_guess(&mut self, context: &ContactContext) -> Option<Vector> {
        let position = Point::from(context.pose.translation.vector);
        let fresh = Guess {
            direction: context.heading,
            began_at: position,
            last_felt: context.now,
        };
        let guess = self.lasting_guess(context.now).unwrap_or(fresh);
        let is_possible =
            |direction: &Vector| (guess.began_at - position).dot(direction) < BACKED_AWAY;
        let direction = guess.direction.filter(is_possible);
        self.guess = Some(Guess {
            direction,
            last_felt: context.now,
            ..guess
        });
        direction
    }

    /// From the robot's centre to each point touched. None if nothing is, and empty if the message does not say where.
    fn offsets(&mut self, contact: &Contact, context: &ContactContext) -> Option<Vec<Vector>> {
        let world = context.sensor.unwrap_or(match self.config.frame {
            ContactFrame::Odom => context.map_from_odom,
            ContactFrame::Map => Pose::identity(),
        });
        let body = context.sensor.unwrap_or(context.pose);
        match contact {
            Contact::Bump(true) => Some(Vec::new()),
            Contact::Bump(false) => {
                self.guess = None;
                None
            }
            &Contact::Force(force) => {
                let force = Vector::from(force);
                let is_contact = all_sane(&force) && force.norm() > self.config.force_threshold;
                is_contact.then(|| {
                    Vec::from_iter(unit(body.rotation * -force).map(|toward| self.on_hull(toward)))
                })
            }
            Contact::BodyPoints(points) if points.is_empty() => None,
            Contact::BodyPoints(points) => Some(self.toward_points(points, body, context)),
            Contact::WorldPoints { points, normals } if points.is_empty() => {
                Some(self.along_normals(normals, world, context))
            }
            Contact::WorldPoints { points, .. } => Some(self.toward_points(points, world, context)),
        }
    }

    /// A point far from the robot is in some other frame, and says only that there is a contact.
    fn toward_points(
        &self,
        points: &[[f64; 3]],
        frame: Pose,
        context: &ContactContext,
    ) -> Vec<Vector> {
        let centre = Point::from(context.pose.translation.vector);
        let reach = NEAR_RADII * self.config.robot_radius + NEAR_MARGIN;
        let offsets = points
            .iter()
            .map(|&point| frame * Point::from(point) - centre);
        offsets
            .filter(|&offset| offset.norm() < reach && unit(offset).is_some())
            .collect()
    }

    /// A normal's sign is unreliable, so it is taken to face the motion.
    fn along_normals(
        &mut self,
        normals: &[[f64; 3]],
        frame: Pose,
        context: &ContactContext,
    ) -> Vec<Vector> {
        let facing = self.facing(context);
        let oriented =
            |normal: Vector| normal * facing.map_or(1.0, |facing| normal.dot(&facing).signum());
        let sane = normals.iter().copied().map(Vector::from).filter(all_sane);
        let directions: Vec<_> = sane
            .filter_map(|normal| unit(frame * normal))
            .map(oriented)
            .collect();
        if let Some(&first) = directions.first() {
            self.guess = Some(Guess {
                direction: Some(first),
                began_at: context.pose.translation.vector.into(),
                last_felt: context.now,
            });
        }
        directions
            .into_iter()
            .map(|toward| self.on_hull(toward))
            .collect()
    }
}

#[cfg(test)]
impl ContactConfig {
    pub fn example() -> ContactConfig {
        ContactConfig {
            frame: ContactFrame::Odom,
            robot_radius: 0.25,
            force_threshold: 2.0,
            debounce: 0.3,
            stall_period: 1.0,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::geometry::level_pose;
    use std::f64::consts::FRAC_PI_2;

    /// At (1, 0, 0) on the map, facing y, and flying along y. The odometry's origin is 1 m up.
    fn context(now: Seconds) -> ContactContext {
        ContactContext {
            now,
            pose: level_pose(Point::new(1.0, 0.0, 0.0), FRAC_PI_2),
            map_from_odom: Pose::translation(0.0, 0.0, 1.0),
            sensor: None,
            heading: Some(Vector::y()),
        }
    }

    fn directions(filter: &mut ContactFilter) -> Vec<Vector> {
        filter.take().iter().map(|touch| touch.direction).collect()
    }

    #[test]
    fn every_kind_of_message_gives_the_same_touch_once() {
        for contact in [
            Contact::BodyPoints(vec![[0.25, 0.0, 0.0], [0.25, 0.01, 0.0]]),
            Contact::WorldPoints {
                points: vec![[1.0, 0.25, -1.0]],
                normals: vec![],
            },
            Contact::WorldPoints {
                points: vec![],
                normals: vec![[0.0, -1.0, 0.0]],
            },
            Contact::Bump(true),
            Contact::Force([-5.0, 0.0, 0.0]),
        ] {
            let mut filter = ContactFilter::new(ContactConfig::example());
            filter.add(&contact, &context(0.0));
            filter.add(&contact, &context(0.01));
            let touches = filter.take();
            assert!(touches.len() == 1, "{contact:?}");
            assert!(touches[0].direction.y > 0.999, "{contact:?}");
            assert!((touches[0].reach - 0.25).abs() < 1e-9, "{contact:?}");
            assert!(filter.take().is_empty());
        }
    }

    #[test]
    fn a_switch_keeps_its_direction_while_it_is_pressed() {
        let mut filter = ContactFilter::new(ContactConfig::example());
        let backing = |now| ContactContext {
            heading: Some(-Vector::y()),
            ..context(now)
        };
        filter.add(&Contact::Bump(true), &context(0.0));
        filter.add(&Contact::Bump(true), &backing(0.1));
        assert!(directions(&mut filter) == [Vector::y()]);
        assert!(filter.lacks_direction(0.1));
        filter.add(&Contact::Bump(false), &backing(0.2));
        filter.add(&Contact::Bump(true), &backing(0.3));
        assert_eq!(directions(&mut filter), [-Vector::y()]);
    }
}
