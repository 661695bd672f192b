//! From contact messages and lack of progress to collisions, each counted once.

use crate::{
    flight::{Collision, OPPOSING, Senses, Setpoint},
    geometry::{Point, Pose, Seconds, Vector, all_sane, unit},
    params::Params,
};

/// Less expected travel than this is lost in the odometry's noise, m.
const LEAST_TRAVEL: f64 = 0.15;
/// A vehicle that gains this share of its speed in a period is still speeding up.
const GAINING: f64 = 0.05;

#[derive(Clone, Debug)]
pub enum Contact {
    /// Where the robot is touched, and the normals there, in `contact_frame`. Either may be empty.
    Points(Vec<Point>, Vec<Vector>),
    /// A bumper's state.
    Bump(bool),
    /// The outside force on the robot, in its own frame.
    Force(Vector),
}

#[derive(Debug, Default)]
pub struct Feelers {
    /// Latched until the next tick, so that none is lost however fast they come.
    touches: Vec<Vector>,
    /// For a contact that gives no direction: the one it is taken to have, and when it was last felt.
    blind: Option<(Vector, Seconds)>,
    /// Whether the last contact gave no direction at all.
    is_guessing: bool,
    pub has_felt: bool,
}

impl Feelers {
    /// `pose` is the robot's, and `frame` that of contact points, on the map. `heading` is the
    /// direction of the command.
    pub fn feel(
        &mut self,
        now: Seconds,
        contact: &Contact,
        [pose, frame]: [Pose; 2],
        heading: Option<Vector>,
        params: &Params,
    ) {
        let position = Point::from(pose.translation.vector);
        let directions: Vec<Vector> = match contact {
            Contact::Bump(false) => {
                self.blind = None;
                return;
            }
            Contact::Force(force) if all_sane(force) && force.norm() > params.wrench_threshold => {
                Vec::from_iter(unit(pose.rotation * -force))
            }
            Contact::Force(_) => return,
            Contact::Bump(true) => Vec::new(),
            Contact::Points(points, normals) if points.is_empty() => {
                // A normal's sign is unreliable, so it is taken to face the motion.
                let oriented =
                    normals.iter().filter(|normal| all_sane(normal)).filter_map(|&normal| unit(frame * normal));
                let facing = self
                    .blind
                    .filter(|&(_, felt)| now - felt <= params.bump_debounce)
                    .map(|(direction, _)| direction)
                    .or(heading);
                let oriented: Vec<_> =
                    oriented.map(|normal| normal * facing.map_or(1.0, |facing| normal.dot(&facing).signum())).collect();
                self.blind = oriented.first().map(|&normal| (normal, now)).or(self.blind);
                oriented
            }
            Contact::Points(points, _) => {
                // A point far from the robot is in some other frame, and says only that there is a contact.
                let offsets = points.iter().map(|point| frame * point - position);
                offsets.filter(|offset| offset.norm() < 2.0 * params.robot_radius + 0.2).filter_map(unit).collect()
            }
        };
        (self.has_felt, self.is_guessing) = (true, directions.is_empty());
        if directions.is_empty() {
            // The direction is kept while the contact lasts, or backing off would count as a new bump.
            let lasting =
                self.blind.filter(|&(_, felt)| now - felt <= params.bump_debounce).map(|(direction, _)| direction);
            self.blind = lasting.or(heading).map(|direction| (direction, now));
        }
        let blind = self.blind.filter(|_| directions.is_empty()).map(|(direction, _)| direction);
        for direction in directions.into_iter().chain(blind) {
            if self.touches.iter().all(|known| known.dot(&direction) < 0.98) {
                self.touches.push(direction);
            }
        }
    }

    /// Whether the robot is touching something, and cannot tell where.
    pub fn is_blind(&self, now: Seconds, params: &Params) -> bool {
        self.is_guessing && self.blind.is_some_and(|(_, felt)| now - felt <= params.bump_debounce)
    }

    pub fn take(&mut self) -> Vec<Vector> {
        std::mem::take(&mut self.touches)
    }
}

/// One period of the stall timer.
#[derive(Clone, Copy, Debug)]
struct Period {
    began: Seconds,
    from: Point,
    expected: Vector,
    /// The mean velocity of the period before, which a leg's first lacks.
    before: Option<Vector>,
}

#[derive(Debug, Default)]
pub struct Watch {
    /// The direction of the last setpoint.
    pub heading: Option<Vector>,
    last_collision: Option<Seconds>,
    /// When a touch that has already been counted was last felt.
    counted: Option<Seconds>,
    period: Option<Period>,
}

impl Watch {
    /// `expected` is how far the commands should have moved the robot since the last tick.
    pub fn check(&mut self, senses: &Senses, expected: Vector, params: &Params) -> Option<Collision> {
        let is_recent = |time: Option<Seconds>| time.is_some_and(|time| senses.now - time <= params.bump_debounce);
        let heading = self.heading?;
        let against = senses.touches.iter().copied().filter(|touch| touch.dot(&heading) > OPPOSING);
        let touch = against.max_by(|a, b| a.dot(&heading).total_cmp(&b.dot(&heading)));
        let collision = match touch {
            Some(direction) if !is_recent(self.counted) && !is_recent(self.last_collision) => {
                Collision { direction, is_stall: false }
            }
            _ => {
                self.counted = if touch.is_some() && is_recent(self.counted) { Some(senses.now) } else { self.counted };
                Collision { direction: self.stalled(senses, heading * expected.dot(&heading), params)?, is_stall: true }
            }
        };
        (self.last_collision, self.counted, self.period) = (Some(senses.now), Some(senses.now), None);
        Some(collision)
    }

    /// The direction in which the robot has stalled, if it has. Only the travel expected along the
    /// heading counts: a wall may well stop what is left of an earlier leg.
    fn stalled(&mut self, senses: &Senses, expected: Vector, params: &Params) -> Option<Vector> {
        let fresh = |before| Period { began: senses.now, from: senses.position, expected: Vector::zeros(), before };
        let Some(period) = &mut self.period else {
            self.period = Some(fresh(None));
            return None;
        };
        period.expected += expected;
        let (elapsed, travel) = (senses.now - period.began, period.expected.norm());
        if elapsed < params.stall_period || travel < LEAST_TRAVEL && elapsed < 4.0 * params.stall_period {
            return None;
        }
        let (velocity, wanted, before) =
            ((senses.position - period.from) / elapsed, period.expected / elapsed, period.before);
        *period = fresh(Some(velocity));
        let share = |velocity: Vector| velocity.dot(&wanted) / wanted.norm_squared();
        (travel >= LEAST_TRAVEL && share(velocity) < 0.5 && share(velocity) - share(before?) < GAINING)
            .then(|| wanted.normalize())
    }

    pub fn follow(&mut self, setpoint: &Setpoint) {
        self.heading = unit(setpoint.velocity).filter(|_| !setpoint.is_holding);
        if setpoint.is_new_leg || self.heading.is_none() {
            (self.counted, self.period) = (None, None);
        }
    }
}
