//! Another robot, as it was last heard of.

use super::{
    broadcast::{Broadcast, Claim, Intent, margin_for},
    rank::Rank,
};
use crate::{
    base::geometry::{Point, Seconds, Vector},
    vehicle::VehicleState,
};
use std::sync::Arc;

/// A message is taken to be this old when it comes, s. The robots share no clock that could tell.
const USUAL_DELAY: Seconds = 0.2;
/// A robot is taken to have flown on for at most this long since its message, s.
const LONGEST_GUESS: Seconds = 1.0;
/// After this long without a word it is taken to stand where it last was, s.
const SILENCE: Seconds = 3.0;
/// A touch may be of it within this many standard deviations of the two positions, and this margin, m.
const TOUCH_DEVIATIONS: f64 = 3.0;
const TOUCH_MARGIN: f64 = 0.15;
/// It is travelling above this share of its top speed.
const TRAVELLING_SHARE: f64 = 0.25;
/// Two robots keep at least this far apart, hull to hull, m.
const LEAST_GAP: f64 = 0.2;

#[derive(Clone, Debug)]
pub struct Peer {
    /// Shared, since each search takes a copy of the robots around it.
    pub(super) said: Arc<Broadcast>,
    pub(super) heard_at: Seconds,
    /// As of this tick.
    pub position: Point,
}

impl Peer {
    pub(super) fn new(said: Broadcast, now: Seconds) -> Peer {
        let mut peer = Peer {
            position: Point::origin(),
            heard_at: now,
            said: Arc::new(said),
        };
        peer.advance(now);
        peer
    }

    pub(super) fn advance(&mut self, now: Seconds) {
        let age = now - self.heard_at;
        if age > SILENCE {
            let said = Arc::make_mut(&mut self.said);
            said.intent = Intent::default();
            said.velocity = [0.0; 3];
        }
        let [x, y, z, _] = self.said.pose;
        self.position =
            Point::new(x, y, z) + self.velocity() * (age + USUAL_DELAY).min(LONGEST_GUESS);
    }

    pub fn name(&self) -> &str {
        &self.said.name
    }

    pub fn velocity(&self) -> Vector {
        self.said.velocity.into()
    }

    pub fn max_speed(&self) -> f64 {
        self.said.max_speed
    }

    pub fn intent(&self) -> &Intent {
        &self.said.intent
    }

    pub fn claims(&self) -> &[Claim] {
        &self.said.intent.claims
    }

    /// The first among its claims.
    pub fn rank(&self) -> Rank {
        let ranks = self.claims().iter().map(|claim| claim.rank);
        ranks.min().unwrap_or(Rank::PARKED)
    }

    /// Whether it is on its way somewhere, so that it will not stay where it is.
    pub fn is_travelling(&self) -> bool {
        self.velocity().norm() > TRAVELLING_SHARE * self.max_speed() && !self.claims().is_empty()
    }

    /// How far apart their centres are to stay, from a robot of this radius that needs this margin.
    pub fn separation(&self, radius: f64, margin: f64) -> f64 {
        let own_margin = margin_for(self.said.uncertainty);
        // The two errors are independent.
        let both = (margin * margin + own_margin * own_margin).sqrt();
        radius + self.said.radius + LEAST_GAP + both
    }

    /// Whether it may be what a robot in `state`, whose position has this standard deviation, meets in the direction `toward`.
    pub(super) fn may_be_touched(
        &self,
        state: &VehicleState,
        deviation: f64,
        toward: Vector,
    ) -> bool {
        let doubt = TOUCH_DEVIATIONS * deviation.hypot(self.said.uncertainty);
        let unheard_travel = self.velocity().norm() * USUAL_DELAY;
        let reach = self.said.radius + TOUCH_MARGIN + doubt.min(self.separation(0.0, 0.0));
        (state.contact_point(toward) - self.position).norm() < reach + unheard_travel
    }
}
