//! The walls of a region: all of its surfaces, with what overlaps counted once.

use super::{
    ids::{NodeId, RegionId},
    model::Map,
    surface::{Surface, SurfaceIndex},
};
use crate::base::{
    geometry::{Bounds, Point, Vector},
    point_index::first_in_sight,
};

/// A region with no bounds is taken to reach this far beyond its nodes, m.
const BEYOND_NODES: f64 = 5.0;
/// A wall belongs to the region that is this far in front of it, m.
const IN_FRONT: f64 = 0.1;
/// A node that is this near to a pipe is in its doorway, m.
const DOORWAY: f64 = 0.25;
/// A cramped edge of this length is one that a robot can aim at, m.
const LONG_EDGE: f64 = 1.0;
/// Two rectangles are of one wall where they are this near, m, and the cosine between them is above this.
const SAME_WALL: f64 = 0.07;
const SAME_WALL_COSINE: f64 = 0.7;
/// A curve only rounds off a flat surface if it is this near, m, and the cosine between them is above this.
const ROUNDED: f64 = 0.2;
const ROUNDED_COSINE: f64 = 0.5;

/// A small piece of wall.
#[derive(Clone, Copy, Debug)]
pub struct WallSample {
    pub point: Point,
    /// Into the open.
    pub normal: Vector,
    /// In m².
    pub area: f64,
    /// It is of one of the map's cramped surfaces.
    pub is_cramped: bool,
}

impl Map {
    /// Every surface within `reach`, cramped or not.
    pub(crate) fn walls_near(&self, point: Point, reach: f64) -> impl Iterator<Item = &Surface> {
        let cramped = self.cramped.within(point, reach);
        self.surfaces().within(point, reach).chain(cramped)
    }

    /// The surfaces that may face a region, among others.
    pub(crate) fn surfaces_around(&self, region: RegionId) -> impl Iterator<Item = &Surface> {
        self.around(region, self.surfaces())
    }

    /// The surfaces within `reach` of a point, and the cramped edges: a robot may still brush the side of a ladder.
    pub(crate) fn touchable_near(
        &self,
        point: Point,
        reach: f64,
    ) -> impl Iterator<Item = &Surface> {
        let cramped = self.cramped.within(point, reach);
        let edges = cramped.filter(|surface| {
            let is_long = surface.size.iter().any(|&side| side > LONG_EDGE);
            is_long && surface.is_narrow() && !surface.is_curved
        });
        self.surfaces().within(point, reach).chain(edges)
    }

    fn around<'a>(
        &self,
        region: RegionId,
        surfaces: &'a SurfaceIndex,
    ) -> impl Iterator<Item = &'a Surface> + use<'a> {
        let region = self.region(region);
        let corners = region.bounds.iter().flat_map(Bounds::corners);
        let points = region.nodes().map(|node| self.point(node)).chain(corners);
        let margin = if region.bounds.is_empty() {
            BEYOND_NODES
        } else {
            0.0
        };
        Bounds::around(points).into_iter().flat_map(move |around| {
            surfaces.within(around.middle(), around.size().norm() / 2.0 + margin)
        })
    }

    /// Whether the wall at `point`, which has this `normal`, faces `region`.
    pub(crate) fn faces(&self, region: RegionId, point: Point, normal: Vector) -> bool {
        self.region_in_sight(point + normal * IN_FRONT) == Some(region)
    }

    /// The region that an open `point` is in. Where the boxes of several hold it, the nearest node in sight decides.
    pub(crate) fn region_in_sight(&self, point: Point) -> Option<RegionId> {
        if let [only] = self.regions_at(point)[..] {
            return Some(only);
        }
        let seen = first_in_sight(self.inner_nodes_near(point), |node| {
            let lists = [self.surfaces(), &self.cramped];
            lists.iter().all(|list| list.is_clear([point, node]))
        });
        self.region_of(seen?)
    }

    /// The path nodes, nearest first, but for those in doorways, which see the walls on both sides.
    pub(crate) fn inner_nodes_near(&self, point: Point) -> impl Iterator<Item = (Point, NodeId)> {
        let is_in_doorway = |node: NodeId| {
            let mut doors = self.doors(self.region_of[node.index()]);
            doors.any(|(door, _)| (self.point(door) - self.point(node)).norm() < DOORWAY)
        };
        self.nodes_near(point, f64::INFINITY)
            .filter(move |&(node, _)| !is_in_doorway(node))
            .map(|(node, _)| (self.point(node), node))
    }

    /// All the walls of a region, in pieces at most `step` metres wide. Slow.
    pub(crate) fn wall_samples(&self, region: RegionId, step: f64) -> Vec<WallSample> {
        let mut samples = Vec::new();
        let mut counted = SurfaceIndex::default();
        let lists = [(self.surfaces(), false), (&self.cramped, true)];
        let listed = |(list, is_cramped)| {
            self.around(region, list)
                .map(move |surface| (surface, is_cramped))
        };
        let mut surfaces: Vec<_> = lists.into_iter().flat_map(listed).collect();
        surfaces.sort_by(|(a, _), (b, _)| b.area().total_cmp(&a.area()));
        surfaces.sort_by_key(|&(surface, is_cramped)| (surface.is_curved, is_cramped));
        for (surface, is_cramped) in surfaces {
            let own = pieces(surface, step, is_cramped).filter(|piece| {
                !is_counted(piece.point, surface, &counted)
                    && self.faces(region, piece.point, piece.normal)
            });
            samples.extend(own);
            counted.insert(*surface);
        }
        samples
    }
}

/// Whether the wall at this `point` of `surface` is already among those that are `counted`.
fn is_counted(point: Point, surface: &Surface, counted: &SurfaceIndex) -> bool {
    let is_same_wall = |other: &Surface| {
        other.normal.dot(&surface.normal) > SAME_WALL_COSINE && other.is_behind_or_before(point)
    };
    // A ball that rolls over the edge of a stiffener feels a curve, where there is no more wall.
    let is_flat_beside =
        |other: &Surface| !other.is_curved && other.normal.dot(&surface.normal) > ROUNDED_COSINE;
    counted.within(point, SAME_WALL).any(is_same_wall)
        || surface.is_curved && counted.within(point, ROUNDED).any(is_flat_beside)
}

fn pieces(surface: &Surface, step: f64, is_cramped: bool) -> impl Iterator<Item = WallSample> {
    let counts = surface.size.map(|size| (size / step).ceil().max(1.0));
    let offsets = move |side: usize| {
        let share = move |index: u32| (f64::from(index) + 0.5) / counts[side] - 0.5;
        (0..counts[side] as u32)
            .map(move |index| surface.axes[side] * surface.size[side] * share(index))
    };
    offsets(0).flat_map(move |along| {
        offsets(1).map(move |across| WallSample {
            point: surface.middle + along + across,
            normal: surface.normal,
            area: surface.area() / (counts[0] * counts[1]),
            is_cramped,
        })
    })
}
