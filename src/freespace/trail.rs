//! Where the robot's centre has been, as crumbs.
//!
//! A crumb is dropped only where there is none, so memory follows the space covered. Crumbs are
//! joined when the body at one all but overlaps the body at the other: no wall fits between them.

use super::Spots;
use crate::{
    geometry::{Point, Vector, tangents, unit},
    graph::Queue,
};
use rustc_hash::FxHashMap;

/// In robot radii: the least distance between crumbs, and the most between two that are joined.
const SPACING: f64 = 0.4;
const JOIN: f64 = 0.96;
/// The share of the radius that a body flown between joined crumbs is sure to have swept.
const SWEPT: f64 = 0.87;
/// In units of the lanes' spacing: a track this near a given map's links adds nothing to it.
const CHARTED: f64 = 0.7;
const NONE: u32 = u32::MAX;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct CrumbId(pub u32);

#[derive(Clone, Copy, Debug)]
pub struct Crumb {
    pub point: Point,
    /// False on a link of a map that was given, where the robot has not been itself.
    pub is_flown: bool,
    pub is_touching: bool,
    first_arc: u32,
}

/// The crumbs and their joins, in flat lists that are quick to copy.
#[derive(Clone, Debug, Default)]
pub struct Tracks {
    pub crumbs: Vec<Crumb>,
    /// Each leads to a crumb, and names the next arc from the same place.
    arcs: Vec<(CrumbId, u32)>,
}

/// The cheapest ways from some crumbs: each reached crumb's cost, and the crumb before it.
pub struct Spread(pub FxHashMap<CrumbId, (f64, CrumbId)>);

impl Spread {
    /// The steps of [`back_from`](Spread::back_from), each with its lesser crumb first.
    pub fn joins_back_from(&self, crumb: CrumbId) -> impl Iterator<Item = (CrumbId, CrumbId)> {
        self.back_from(crumb).zip(self.back_from(crumb).skip(1)).map(|(a, b)| (a.min(b), a.max(b)))
    }

    /// From `crumb` back to where the spread began.
    pub fn back_from(&self, crumb: CrumbId) -> impl Iterator<Item = CrumbId> {
        std::iter::successors(Some(crumb), |crumb| {
            self.0.get(crumb).map(|&(_, before)| before).filter(|before| before != crumb)
        })
    }
}

impl Tracks {
    pub fn crumb(&self, id: CrumbId) -> &Crumb {
        &self.crumbs[id.0 as usize]
    }

    pub fn point(&self, id: CrumbId) -> Point {
        self.crumb(id).point
    }

    pub fn ids(&self) -> impl Iterator<Item = CrumbId> + use<> {
        (0..self.crumbs.len() as u32).map(CrumbId)
    }

    pub fn neighbours(&self, id: CrumbId) -> impl Iterator<Item = CrumbId> {
        let arc = |index: u32| self.arcs.get(index as usize);
        std::iter::successors(arc(self.crumb(id).first_arc), move |&&(_, next)| arc(next)).map(|&(to, _)| to)
    }

    /// Dijkstra's search up to a cost of `reach`. A step costs its length times its `weight`, and
    /// `visit` sees each crumb with its cost and returns whether to go on.
    pub fn spread(
        &self,
        from: &[CrumbId],
        reach: f64,
        weight: impl Fn(CrumbId, CrumbId) -> f64,
        mut visit: impl FnMut(CrumbId, f64) -> bool,
    ) -> Spread {
        let (mut reached, mut queue): (FxHashMap<_, _>, _) =
            (from.iter().map(|&crumb| (crumb, (0.0, crumb))).collect(), Queue::default());
        from.iter().for_each(|&crumb| queue.push(0.0, crumb));
        while let Some((cost, crumb)) = queue.pop() {
            if cost > reached[&crumb].0 {
                continue;
            } else if !visit(crumb, cost) {
                break;
            }
            for next in self.neighbours(crumb) {
                let cost = cost + (self.point(next) - self.point(crumb)).norm() * weight(crumb, next);
                if cost <= reach && reached.get(&next).is_none_or(|&(known, _)| cost < known) {
                    reached.insert(next, (cost, crumb));
                    queue.push(cost, next);
                }
            }
        }
        Spread(reached)
    }
}

#[derive(Debug)]
pub struct Trail {
    pub tracks: Tracks,
    radius: f64,
    flown: Spots<CrumbId>,
    given: Spots<CrumbId>,
}

impl Trail {
    pub fn new(tracks: Tracks, radius: f64) -> Trail {
        let spots = |is_flown| {
            tracks.ids().filter(|&id| tracks.crumb(id).is_flown == is_flown).map(|id| (tracks.point(id), id)).collect()
        };
        Trail { flown: spots(true), given: spots(false), tracks, radius }
    }

    /// The distance within which two places are joined.
    pub fn join_distance(&self) -> f64 {
        JOIN * self.radius
    }

    pub fn flown(&self) -> &Spots<CrumbId> {
        &self.flown
    }

    pub fn given(&self) -> &Spots<CrumbId> {
        &self.given
    }

    /// Whether a given map has a link near enough to serve `point`. `scale` is the lanes' spacing.
    pub fn is_charted(&self, point: Point, scale: f64) -> bool {
        self.given.has_any(point, CHARTED * scale)
    }

    /// Lays crumbs along a straight line, and gives the one at its end.
    pub fn lay(&mut self, from: Point, to: Point, is_flown: bool, is_touching: bool) -> CrumbId {
        // Steps this short keep each crumb within joining distance of the one before.
        let steps = ((to - from).norm() / ((JOIN - 2.0 * SPACING) * self.radius)).ceil().max(1.0);
        (1..=steps as u32)
            .fold(CrumbId(0), |_, step| self.drop_crumb(from.lerp(&to, f64::from(step) / steps), is_flown, is_touching))
    }

    fn drop_crumb(&mut self, point: Point, is_flown: bool, is_touching: bool) -> CrumbId {
        if let Some((_, known)) =
            if is_flown { &self.flown } else { &self.given }.within(point, SPACING * self.radius).next()
        {
            return known;
        }
        let (id, reach, tracks) = (CrumbId(self.tracks.crumbs.len() as u32), self.join_distance(), &mut self.tracks);
        tracks.crumbs.push(Crumb { point, is_flown, is_touching, first_arc: NONE });
        for (_, other) in self.flown.within(point, reach).chain(self.given.within(point, reach)) {
            for (from, to) in [(id, other), (other, id)] {
                let next = std::mem::replace(&mut tracks.crumbs[from.0 as usize].first_arc, tracks.arcs.len() as u32);
                tracks.arcs.push((to, next));
            }
        }
        if is_flown { &mut self.flown } else { &mut self.given }.insert(point, id);
        id
    }

    /// Whether a body flown straight from `a` to `b` stays within space that the robot has swept.
    pub fn has_swept(&self, a: Point, b: Point) -> bool {
        let (u, v) = tangents(unit(b - a).unwrap_or_else(Vector::x));
        let rim: [Vector; 12] = std::array::from_fn(|index| {
            let (sin, cos) = (index as f64 * std::f64::consts::TAU / 12.0).sin_cos();
            (u * cos + v * sin) * (SWEPT + 0.03) * self.radius
        });
        let steps = ((b - a).norm() / (SPACING * self.radius)).ceil();
        let mut near = Vec::new();
        (1..steps as u32).map(|step| a.lerp(&b, f64::from(step) / steps)).all(|centre| {
            near.clear();
            near.extend(self.flown.within(centre, self.radius).map(|(point, _)| point - centre));
            rim.iter().all(|edge| near.iter().any(|crumb| (crumb - edge).norm_squared() <= self.radius * self.radius))
        })
    }
}
