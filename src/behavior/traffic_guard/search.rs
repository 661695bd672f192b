//! Finds how to give way, off the control path: by passing, by waiting, or by going to a refuge.

use super::{
    open_space::OpenSpace,
    scene::{COURTESY, Scene},
};
use crate::{
    base::geometry::{Point, Seconds, Vector, tangents, unit},
    behavior::route::RouteJob,
    peers::{Claim, Line, Peer, Rank},
    planner::Place,
};
use std::f64::consts::TAU;

/// A refuge is this much further from a claim than is needed, m, so that it stays one as the uncertainty grows.
const SPARE: f64 = 2.0 * COURTESY;
/// Spots beside a line are tried in this many directions, at these multiples of the separation.
const DIRECTIONS: u32 = 8;
const OFFSETS: [f64; 3] = [0.6, 1.15, 1.5];
/// A pass begins within this many separations of the meeting, and keeps aside for these many beyond it.
const PASSING_REACH: f64 = 2.5;
const PASSING_LENGTHS: [f64; 2] = [1.5, 3.0];
/// The route is searched for refuges at points this far apart, m.
const REFUGE_SPACING: f64 = 0.5;
/// The refuges of this many of the nearest nodes are tried, and at most this many routes are planned to them.
const MOST_NODES: usize = 80;
const MOST_ROUTES: usize = 30;
/// What counts against a refuge, each as so many metres of flight.
const FOR_A_CLAIM_ON_THE_WAY: f64 = 1.5;
const FOR_A_CLAIM_ON_THE_SPOT: f64 = 4.0;
const FOR_A_ROBOT_TO_PUSH: f64 = 5.0;
const FOR_BEING_CORNERED: f64 = 40.0;
/// The searches take a small computer about this long, beside their routes, s.
const SEARCH_TIME: Seconds = 0.005;

/// The line to a refuge.
#[derive(Clone, Debug)]
pub struct Escape {
    pub line: Line,
    /// It follows the map's links.
    pub is_routed: bool,
    /// The rank that it is flown with.
    pub rank: Rank,
    cost: f64,
}

#[derive(Debug)]
pub enum Advice {
    CarryOn,
    Wait,
    Pass(Line),
    Escape(Escape),
}

pub struct Search {
    pub scene: Scene<'static>,
    /// For planning from where the robot is.
    pub route: RouteJob,
    /// What it would fly, and how far ahead of themselves it takes others to be.
    pub wish: Claim,
    pub lead: f64,
    /// The robot that it would meet, how far along, and the claim that it must keep off, if any.
    pub peer: Peer,
    pub distance: f64,
    pub claim: Option<Claim>,
    /// It keeps to the map's links, since it has bumped into things off them.
    pub is_wary: bool,
}

impl Search {
    pub fn duration(&self) -> Seconds {
        SEARCH_TIME + MOST_ROUTES as f64 * self.route.duration()
    }

    fn separation(&self) -> f64 {
        self.scene.separation(&self.peer)
    }

    pub fn run(&self) -> Advice {
        let space = OpenSpace::new(&self.route);
        if let Some(line) = self.pass(&space) {
            return Advice::Pass(line);
        }
        let Some(claim) = &self.claim else {
            return Advice::CarryOn;
        };
        if self.has_refuge_further_on(claim, &space) {
            return Advice::CarryOn;
        }
        let here = self.wish.line.start();
        if self.scene.is_off(here, &self.peer, claim, COURTESY) {
            return Advice::Wait;
        }
        self.escape(claim, &space)
            .map_or(Advice::Wait, Advice::Escape)
    }

    /// The shortest line that leaves the route, goes above, below or beside the other robot, and joins the route again.
    fn pass(&self, space: &OpenSpace) -> Option<Line> {
        let separation = self.separation();
        let may_pass = self.wish.rank != Rank::PARKED && !self.is_wary;
        if !may_pass || self.distance > PASSING_REACH * separation {
            return None;
        }
        let start = self.wish.line.start();
        let mut lines = Vec::new();
        for length in PASSING_LENGTHS {
            let aside_from = self.distance.max(separation) / 2.0;
            let aside_until = self.distance + length * separation;
            let [near, far, end] = [aside_from, aside_until, aside_until + separation]
                .map(|distance| self.wish.line.point_at(distance));
            for shift in self.shifts(far - near) {
                let line = Line::new(start, [near + shift, far + shift, end]);
                lines.push((line, far));
            }
        }
        lines.sort_by(|(a, _), (b, _)| a.length().total_cmp(&b.length()));
        let is_open = |(line, far): &(Line, Point)| {
            let &[start, first, second, end] = line.points() else {
                return false;
            };
            let mut robots = self.scene.robots_met(line);
            let mut claims = self.scene.claims_met(line, self.wish.rank, self.lead);
            robots.all(|met| met.peer.is_travelling())
                && claims.next().is_none()
                && space.has_spot(start, first)
                && space.has_spot(*far, second)
                && space.has_spot(first, second)
                && space.has_way(second, end)
        };
        lines.into_iter().find(is_open).map(|(line, _)| line)
    }

    /// The ways from a line that runs `along` to the spots beside it, shortest first.
    fn shifts(&self, along: Vector) -> impl Iterator<Item = Vector> + use<> {
        let (level, upright) = tangents(unit(along).unwrap_or_else(Vector::x));
        let separation = self.separation() + SPARE;
        let offsets = if self.is_wary { &[] } else { &OFFSETS[..] };
        offsets.iter().flat_map(move |offset| {
            (0..DIRECTIONS).map(move |step| {
                let angle = TAU * f64::from(step) / f64::from(DIRECTIONS);
                (upright * angle.cos() + level * angle.sin()) * *offset * separation
            })
        })
    }

    /// Whether the robot could fly on for a while, and still get off `claim` in time. Before a door or a single lane it could not.
    fn has_refuge_further_on(&self, claim: &Claim, space: &OpenSpace) -> bool {
        let limits = &self.scene.limits;
        let earliest = limits.stopping_distance(limits.speed) + REFUGE_SPACING;
        // While the robot steps aside, the other comes on.
        let latest = self.distance - self.separation();
        let is_in_time = |(distance, _): &(f64, Point)| (earliest..=latest).contains(distance);
        let is_off = |spot| self.scene.is_off(spot, &self.peer, claim, SPARE);
        let mut samples = self.wish.line.samples(REFUGE_SPACING).filter(is_in_time);
        samples.any(|(distance, point)| {
            let along = self.wish.line.point_at(distance + REFUGE_SPACING) - point;
            let mut spots = self.shifts(along).map(|shift| point + shift);
            is_off(point) || spots.any(|spot| is_off(spot) && space.has_spot(point, spot))
        })
    }

    /// The cheapest way off all that the other robot claims.
    fn escape(&self, claim: &Claim, space: &OpenSpace) -> Option<Escape> {
        let here = self.wish.line.start();
        let map = &self.scene.map;
        let nodes = map.nodes_near(here, f64::INFINITY).take(MOST_NODES);
        let anchors = [here]
            .into_iter()
            .chain(nodes.map(|(node, _)| map.point(node)));
        let mut spots = Vec::new();
        for anchor in anchors {
            let beside = self.shifts(direction_near(&claim.line, anchor));
            for spot in [anchor]
                .into_iter()
                .chain(beside.map(|shift| anchor + shift))
            {
                if let Some(cost) = self.cost_of_spot(spot) {
                    spots.push((cost, anchor, spot));
                }
            }
        }
        let least_cost = |&(cost, _, spot): &(f64, Point, Point)| cost + (spot - here).norm();
        spots.sort_by(|a, b| least_cost(a).total_cmp(&least_cost(b)));

        let mut best: Option<Escape> = None;
        let mut routed_from = Vec::new();
        for entry @ (spot_cost, anchor, spot) in spots {
            if best
                .as_ref()
                .is_some_and(|best| best.cost <= least_cost(&entry))
            {
                break;
            }
            if spot != anchor && !space.has_spot(anchor, spot) {
                continue;
            }
            let is_straight = !self.is_wary && space.has_spot(here, spot);
            let line = if is_straight {
                Some(Line::new(here, [spot]))
            } else if routed_from.len() < MOST_ROUTES && !routed_from.contains(&anchor) {
                routed_from.push(anchor);
                self.route_to(spot)
            } else {
                None
            };
            let escape = line.and_then(|line| self.judge(line, !is_straight, spot_cost, claim));
            best = best
                .into_iter()
                .chain(escape)
                .min_by(|a, b| a.cost.total_cmp(&b.cost));
        }
        best
    }

    /// None if it is no refuge.
    fn cost_of_spot(&self, spot: Point) -> Option<f64> {
        let scene = &self.scene;
        let is_taken = |peer: &Peer| (peer.position - spot).norm() < scene.separation(peer);
        if scene.peers.iter().any(is_taken) {
            return None;
        }
        let mut cost = 0.0;
        for (peer, claim) in scene.claims_before(self.wish.rank) {
            if !scene.is_off(spot, peer, claim, SPARE) {
                if peer.name() == self.peer.name() {
                    return None;
                }
                cost += FOR_A_CLAIM_ON_THE_SPOT;
            }
        }
        Some(cost)
    }

    fn route_to(&self, spot: Point) -> Option<Line> {
        let mut job = self.route.clone();
        job.goal.place = Place::Position(spot.into());
        let (_, points) = job.run().ok()?;
        points.try_into().ok()
    }

    /// None if a robot that does not give way stands on `line`.
    fn judge(&self, line: Line, is_routed: bool, spot_cost: f64, claim: &Claim) -> Option<Escape> {
        let inherited = claim.rank.inherited();
        let mut rank = inherited;
        let mut cost = spot_cost + line.length();
        for met in self.scene.robots_met(&line) {
            if !met.peer.intent().gives_way {
                return None;
            }
            if met.peer.rank().goes_before(inherited) {
                rank = rank.min(met.peer.rank().overtaken());
                cost += FOR_BEING_CORNERED;
            } else {
                cost += FOR_A_ROBOT_TO_PUSH;
            }
        }
        let later = line.part(self.separation(), f64::INFINITY);
        let crossed = self
            .scene
            .claims_met(&later, self.wish.rank, self.separation());
        cost += FOR_A_CLAIM_ON_THE_WAY * crossed.count() as f64;
        Some(Escape {
            line,
            is_routed,
            rank,
            cost,
        })
    }
}

/// The way that `line` runs where it is nearest to `point`.
fn direction_near(line: &Line, point: Point) -> Vector {
    let (_, distance) = line.nearest(point, 0.0, f64::INFINITY);
    line.point_at(distance + REFUGE_SPACING) - line.point_at(distance - REFUGE_SPACING)
}
