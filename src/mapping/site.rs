//! Where a closed pipe, node or link is. A growing map renames and moves them, and the place must stay closed.

use crate::{
    base::geometry::{Point, Vector, nearest_on_segment},
    map::{Kind, Map, Way},
    planner::Closure,
};

/// A pipe or a link this near a closed one's place is taken to be it, m.
const SAME_DOOR: f64 = 1.5;
const SAME_LINK: f64 = 0.15;

#[derive(Clone, Copy, Debug)]
pub enum Site {
    /// `through` leads from one side of the door to the other.
    Pipe { point: Point, through: Vector },
    /// A node, or the middle of a link.
    Link(Point),
}

impl Site {
    pub fn of(map: &Map, closure: &Closure) -> Option<Site> {
        match closure {
            Closure::Name(name) => {
                let (kind @ (Kind::Node | Kind::Pipe), name) = Kind::prefix_of(name)? else {
                    return None;
                };
                let node = map.node(name)?;
                if kind == Kind::Node {
                    return Some(Site::Link(map.point(node)));
                }
                let [from, to] = map.pipe(node)?.ends.map(|end| map.point(end));
                Some(Site::Pipe {
                    point: map.point(node),
                    through: to - from,
                })
            }
            Closure::Link(a, b) => {
                let [a, b] = [map.node(a)?, map.node(b)?].map(|end| map.point(end));
                Some(Site::Link(nalgebra::center(&a, &b)))
            }
        }
    }

    /// The ways of `map` that pass here.
    pub fn ways(self, map: &Map) -> impl Iterator<Item = Way> {
        let (point, reach) = match self {
            Site::Pipe { point, .. } => (point, SAME_DOOR),
            Site::Link(point) => (point, SAME_LINK),
        };
        let is_near = move |other: Point| (other - point).norm() < reach;
        let ends = |link| map.link(link).ends.map(|end| map.point(end));
        map.ways_near(point, reach)
            .filter(move |&way| match (self, way) {
                (Site::Pipe { .. }, Way::Pipe(pipe)) => is_near(map.point(pipe)),
                // The rooms may now be cut elsewhere, or not at all.
                (Site::Pipe { through, .. }, Way::Link(link)) => {
                    let [a, b] = ends(link);
                    let [side_a, side_b] = [a, b].map(|end| (end - point).dot(&through));
                    (side_a < 0.0) != (side_b < 0.0)
                        && is_near(a.lerp(&b, side_a / (side_a - side_b)))
                }
                (Site::Link(_), Way::Link(link)) => {
                    let [a, b] = ends(link);
                    is_near(nearest_on_segment(a, b, point))
                }
                (Site::Link(_), Way::Pipe(_)) => false,
            })
    }
}
