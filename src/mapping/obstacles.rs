//! What the robot has lately bumped into, as discs that its routes go round.

use crate::{
    base::geometry::{Point, Seconds, Vector},
    map::{Map, Way},
};
use std::collections::VecDeque;

/// The oldest are forgotten beyond this many, which bounds the work of a tick and of a plan.
const MOST_OBSTACLES: usize = 200;
/// An obstacle this many robot radii from the robot's centre would be inside its body, so it is gone.
const INSIDE_BODY: f64 = 0.7;
/// A way is blocked only if it comes within this many robot radii, since a learned link may graze a wall.
const TOO_NEAR: f64 = 0.8;

/// A flat disc that stopped the robot.
#[derive(Clone, Copy, Debug)]
pub struct Obstacle {
    /// On the surface itself.
    pub point: Point,
    /// A unit vector into the surface.
    pub normal: Vector,
    /// How far the surface is taken to go on around the point, m.
    pub reach: f64,
}

impl Obstacle {
    /// What a robot of this `radius` at `position` has hit in the direction `toward`.
    pub fn hit(position: Point, toward: Vector, radius: f64, reach: f64) -> Obstacle {
        Obstacle {
            point: position + toward * radius,
            normal: toward,
            reach,
        }
    }

    /// Whether a robot of this radius would meet it, flying straight from `a` to `b`.
    pub fn blocks(&self, a: Point, b: Point, radius: f64) -> bool {
        let [near, far] = [a, b].map(|end| (end - self.point).dot(&self.normal));
        let goes_in = near < 0.0 && far > near && far > -radius;
        let meeting = a.lerp(&b, ((-radius - near) / (far - near)).clamp(0.0, 1.0));
        goes_in && (meeting - self.point).norm() < self.reach
    }

    /// The links and pipes of `map` that run into it.
    pub fn blocked_ways(self, map: &Map, radius: f64) -> impl Iterator<Item = Way> {
        let is_blocked = move |a, b| {
            let [a, b] = [a, b].map(|node| map.point(node));
            self.blocks(a, b, TOO_NEAR * radius) || self.blocks(b, a, TOO_NEAR * radius)
        };
        map.ways_near(self.point, self.reach)
            .filter(move |&way| match way {
                Way::Link(link) => {
                    let [a, b] = map.link(link).ends;
                    is_blocked(a, b)
                }
                Way::Pipe(node) => map
                    .pipe(node)
                    .is_some_and(|pipe| pipe.ends.iter().any(|&end| is_blocked(end, node))),
            })
    }
}

/// Each obstacle with the time when it is forgotten, oldest first.
#[derive(Debug, Default)]
pub struct RecentObstacles(VecDeque<(Obstacle, Seconds)>);

impl RecentObstacles {
    pub fn all(&self) -> Vec<Obstacle> {
        self.0.iter().map(|&(obstacle, _)| obstacle).collect()
    }

    pub fn remember(&mut self, obstacle: Obstacle, until: Seconds) {
        if self.0.len() == MOST_OBSTACLES {
            self.0.pop_front();
        }
        self.0.push_back((obstacle, until));
    }

    pub fn expire(&mut self, now: Seconds) {
        self.0.retain(|&(_, until)| until > now);
    }

    /// A robot of this `radius` is at `position`, so nothing else is.
    pub fn clear_around(&mut self, position: Point, radius: f64) {
        self.0
            .retain(|(obstacle, _)| (obstacle.point - position).norm() > INSIDE_BODY * radius);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_obstacle_blocks_the_ways_into_it_until_it_expires_or_is_flown_through() {
        let nodes = "{a: [-1, 0, 0], b: [2, 0, 0], c: [-1, 3, 0], d: [2, 3, 0]}";
        let links = "[[a, b], [c, d], [a, c]]";
        let map = format!("{{version: 1, regions: [{{name: r, nodes: {nodes}, links: {links}}}]}}");
        let map = Map::parse(&map).unwrap();
        let obstacle = Obstacle::hit(Point::origin(), Vector::x(), 0.25, 1.0);
        let blocked: Vec<_> = obstacle.blocked_ways(&map, 0.25).collect();
        let (first, _) = map.link_entries().next().unwrap();
        assert!(!blocked.is_empty());
        assert!(blocked.iter().all(|&way| way == Way::Link(first)));

        let mut obstacles = RecentObstacles::default();
        obstacles.remember(obstacle, 10.0);
        obstacles.remember(obstacle, 20.0);
        obstacles.expire(10.0);
        obstacles.clear_around(Point::origin(), 0.25);
        assert_eq!(obstacles.all().len(), 1);
        obstacles.clear_around(obstacle.point, 0.25);
        assert!(obstacles.all().is_empty());
    }
}
