//! What the robot has lately bumped into, as squares that its routes go round.

use crate::{
    base::geometry::{Point, Seconds, Vector},
    map::{Map, NodeId, Surface, Way},
};
use std::collections::VecDeque;

/// The oldest are forgotten beyond this many, which bounds the work of a tick and of a plan.
const MOST_OBSTACLES: usize = 200;
/// An obstacle this many robot radii from the robot's centre would be inside its body, so it is gone.
const INSIDE_BODY: f64 = 0.7;
/// A way is blocked only if it comes within this many robot radii, since a learned link may graze a wall.
const TOO_NEAR: f64 = 0.8;

/// What a robot of this `radius` at `position` has hit in the direction `toward`. It is taken to be flat, and this wide.
pub fn obstacle(position: Point, toward: Vector, radius: f64, width: f64) -> Surface {
    Surface::new(position + toward * radius, -toward, [width; 2])
}

/// The links and pipes of `map` on which a robot of this `radius` would run into `obstacle`.
pub fn blocked_ways(obstacle: &Surface, map: &Map, radius: f64) -> impl Iterator<Item = Way> {
    let is_blocked = move |ends: [NodeId; 2]| {
        obstacle.clearance_either_way(ends.map(|node| map.point(node))) < TOO_NEAR * radius
    };
    map.ways_near(obstacle.middle, obstacle.size[0] + radius)
        .filter(move |&way| map.segments(way).any(is_blocked))
}

/// Each obstacle with the time when it is forgotten, oldest first.
#[derive(Debug, Default)]
pub struct RecentObstacles(VecDeque<(Surface, Seconds)>);

impl RecentObstacles {
    pub fn all(&self) -> Vec<Surface> {
        self.0.iter().map(|&(obstacle, _)| obstacle).collect()
    }

    pub fn remember(&mut self, obstacle: Surface, until: Seconds) {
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
            .retain(|(obstacle, _)| (obstacle.middle - position).norm() > INSIDE_BODY * radius);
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
        let obstacle = obstacle(Point::origin(), Vector::x(), 0.25, 1.5);
        let blocked: Vec<_> = blocked_ways(&obstacle, &map, 0.25).collect();
        let (first, _) = map.link_entries().next().unwrap();
        assert!(!blocked.is_empty());
        assert!(blocked.iter().all(|&way| way == Way::Link(first)));

        let mut obstacles = RecentObstacles::default();
        obstacles.remember(obstacle, 10.0);
        obstacles.remember(obstacle, 20.0);
        obstacles.expire(10.0);
        obstacles.clear_around(Point::origin(), 0.25);
        assert_eq!(obstacles.all().len(), 1);
        obstacles.clear_around(obstacle.middle, 0.25);
        assert!(obstacles.all().is_empty());
    }
}
