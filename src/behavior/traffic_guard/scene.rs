//! The other robots as this one sees them, and where a line that it might fly would meet them.

use crate::{
    base::geometry::Point,
    behavior::context::Context,
    map::Map,
    peers::{Claim, Line, Peer, Rank, margin_for},
    vehicle::MotionLimits,
};
use std::{borrow::Cow, sync::Arc};

/// A line is checked at points that are this far apart, or further while nothing is near, m.
const LEAST_STEP: f64 = 0.15;
/// Another robot may make as little as this share of its top speed.
const SLOWEST_SHARE: f64 = 0.4;
/// A line that starts too near to another robot may be flown if it comes no nearer than this, m.
const NO_NEARER: f64 = 0.03;
/// A robot keeps off a claim by this much more than its owner needs, so that it never holds that up, m.
pub const COURTESY: f64 = 0.08;

/// Where a line would come too near to another robot.
#[derive(Clone, Copy, Debug)]
pub struct Conflict<'a> {
    pub peer: &'a Peer,
    /// Along the line, m.
    pub distance: f64,
    /// The claim that is in the way, or None if it is the robot itself.
    pub claim: Option<&'a Claim>,
}

#[derive(Clone, Debug)]
pub struct Scene<'a> {
    pub peers: Cow<'a, [Peer]>,
    pub limits: MotionLimits,
    pub map: Arc<Map>,
    /// The room that this robot's uncertainty needs, m.
    margin: f64,
}

impl<'a> Scene<'a> {
    pub fn new(map: Arc<Map>, context: &Context<'a>) -> Scene<'a> {
        Scene {
            peers: context.peers.all().into(),
            limits: *context.limits,
            map,
            margin: margin_for(context.localizer.deviation()),
        }
    }

    /// A copy for a job, with the robots that are within `reach` of `point`.
    pub fn around(&self, point: Point, reach: f64) -> Scene<'static> {
        let is_near = |peer: &&Peer| (peer.position - point).norm() < reach;
        Scene {
            peers: self.peers.iter().filter(is_near).cloned().collect(),
            limits: self.limits,
            map: self.map.clone(),
            margin: self.margin,
        }
    }

    pub fn separation(&self, peer: &Peer) -> f64 {
        peer.separation(self.limits.radius, self.margin)
    }

    /// The robots that are staying at `place`.
    pub fn occupants(&self, place: Point) -> impl Iterator<Item = &Peer> {
        self.peers.iter().filter(move |peer| {
            let stays_at = peer.intent().stays_at;
            stays_at.is_some_and(|there| self.is_same_place(there.into(), place, peer))
        })
    }

    /// Whether the claim that is `met` is for the place that this robot `stays_at`, by a robot that has to wait for it.
    pub fn must_queue(&self, met: &Conflict, stays_at: Option<[f64; 3]>) -> bool {
        met.claim.zip(stays_at).is_some_and(|(claim, place)| {
            !claim.rank.is_low_on_charge()
                && self.is_same_place(claim.line.end(), place.into(), met.peer)
        })
    }

    fn is_same_place(&self, a: Point, b: Point, peer: &Peer) -> bool {
        (a - b).norm() < self.separation(peer)
    }

    /// The claims that go before `rank`, each with its robot.
    pub fn claims_before(&self, rank: Rank) -> impl Iterator<Item = (&Peer, &Claim)> {
        let claims = self.peers.iter();
        let claims = claims.flat_map(|peer| peer.claims().iter().map(move |claim| (peer, claim)));
        claims.filter(move |(_, claim)| claim.rank.goes_before(rank))
    }

    /// Where `line` would meet each claim that goes before `rank`, if both were flown now.
    /// The other robot may be up to `lead` metres further on than its speed would take it.
    pub fn claims_met(
        &self,
        line: &Line,
        rank: Rank,
        lead: f64,
    ) -> impl Iterator<Item = Conflict<'_>> {
        self.claims_before(rank).filter_map(move |(peer, claim)| {
            let separation = self.separation(peer) + COURTESY;
            if !line.may_come_near(claim.line.extent(), separation) {
                return None;
            }
            let pace = peer.max_speed() / self.limits.speed;
            let nearest = |point, flown: f64| {
                let [least, most] = [SLOWEST_SHARE * pace * flown, pace * flown + lead];
                claim.line.nearest(point, least, most).0
            };
            Some(Conflict {
                distance: first_meeting(line, nearest, pace, separation, &self.map)?,
                claim: Some(claim),
                peer,
            })
        })
    }

    /// Where `line` would meet each robot, if that stayed where it is.
    pub fn robots_met(&self, line: &Line) -> impl Iterator<Item = Conflict<'_>> {
        self.peers.iter().filter_map(move |peer| {
            let usual = self.separation(peer);
            if !line.may_come_near([peer.position; 2], usual) {
                return None;
            }
            let present = (peer.position - line.start()).norm();
            let separation = usual.min(present - NO_NEARER);
            Some(Conflict {
                distance: first_meeting(line, |_, _| peer.position, 0.0, separation, &self.map)?,
                claim: None,
                peer,
            })
        })
    }

    /// Whether a robot at `point` would leave all of `claim` free, with this much to spare.
    pub fn is_off(&self, point: Point, peer: &Peer, claim: &Claim, spare: f64) -> bool {
        let (nearest, _) = claim.line.nearest(point, 0.0, f64::INFINITY);
        (nearest - point).norm() > self.separation(peer) + spare
    }

    /// Whether a robot at `point` would be on any claim that goes before `rank`.
    pub fn is_claimed(&self, point: Point, rank: Rank) -> bool {
        let mut claims = self.claims_before(rank);
        claims.any(|(peer, claim)| !self.is_off(point, peer, claim, 0.0))
    }
}

/// The nearest, and of two as near the one whose robot goes first.
pub fn first<'a>(conflicts: impl Iterator<Item = Conflict<'a>>) -> Option<Conflict<'a>> {
    conflicts.min_by(|a, b| {
        let by_distance = a.distance.total_cmp(&b.distance);
        by_distance.then_with(|| a.peer.rank().cmp(&b.peer.rank()))
    })
}

/// How far along `line` it first comes within `separation` of another robot, with no wall between.
///
/// `other` gives where that may then be, at its nearest. It makes up to `pace` metres for each of this robot's.
fn first_meeting(
    line: &Line,
    other: impl Fn(Point, f64) -> Point,
    pace: f64,
    separation: f64,
    map: &Map,
) -> Option<f64> {
    let length = line.length();
    let mut flown = 0.0_f64;
    loop {
        let point = line.point_at(flown);
        let other = other(point, flown);
        let gap = (other - point).norm() - separation;
        if gap < 0.0 && map.surfaces().is_clear([point, other]) {
            return Some(flown);
        }
        if flown >= length {
            return None;
        }
        flown = (flown + (gap / (1.0 + pace)).max(LEAST_STEP)).min(length);
    }
}
