//! What the robot has touched, as small planes.
//!
//! All is in terms of the robot's centre: a patch lies where the centre was when the body touched.

use super::Spots;
use crate::geometry::{Point, Vector, turned};

/// Lengths are in units of the exploring lanes' spacing.
const PATCH_SPACING: f64 = 0.25;
/// How far sideways a patch is trusted: alone, alone but square to the building, on a flat wall, and on a
/// flat floor or ceiling.
const REACH: [f64; 4] = [0.6, 1.15, 1.6, 2.6];
/// A place this near a surface is better visited by sliding along the surface.
const DRAWN_IN: f64 = 0.75;
/// Deeper than this, a place is behind a patch.
const BEHIND: f64 = 0.15;
/// The cosine above which two normals are those of one surface.
const ALIKE: f64 = 0.85;

#[derive(Clone, Copy, Debug)]
struct Patch {
    /// A unit vector into the surface.
    normal: Vector,
    reach: f64,
    /// The surface was expected here, and the robot went through.
    is_opening: bool,
}

/// A place to fly to, and the surfaces to press on there.
#[derive(Clone, Debug, Default)]
pub struct Target {
    pub at: Point,
    pub normals: Vec<Vector>,
}

#[derive(Clone, Debug)]
pub struct Surfaces {
    scale: f64,
    patches: Spots<Patch>,
    /// The heading of the first wall touched, which the building's other walls are likely to share.
    pub grain: Option<f64>,
}

fn sideways(offset: Vector, normal: Vector) -> f64 {
    (offset - normal * offset.dot(&normal)).norm()
}

impl Surfaces {
    pub fn new(scale: f64) -> Surfaces {
        Surfaces { scale, patches: Spots::default(), grain: None }
    }

    /// The six directions of the building, as far as they are known.
    pub fn axes(&self) -> [Vector; 6] {
        std::array::from_fn(|index| {
            turned(Vector::ith(index / 2, if index % 2 == 0 { 1.0 } else { -1.0 }), self.grain.unwrap_or(0.0))
        })
    }

    /// Returns the patch's normal, if the patch is new.
    pub fn touch(&mut self, point: Point, normal: Vector) -> Option<Vector> {
        if self.grain.is_none() && normal.z.abs() < 0.2 {
            self.grain = Some(crate::geometry::heading(normal));
        }
        // A sensor's small errors would tilt a plane that is trusted metres away.
        let square = self.axes().into_iter().find(|axis| axis.dot(&normal) > 0.996);
        let normal = square.unwrap_or(normal);
        if self
            .patches
            .within(point, PATCH_SPACING * self.scale)
            .any(|(_, patch)| !patch.is_opening && patch.normal.dot(&normal) > 0.95)
        {
            return None;
        }
        // An edge or a pillar gives normals that no touch further on agrees with.
        let is_flat = self.patches.within(point, REACH[3] * self.scale).any(|(at, patch)| {
            !patch.is_opening
                && patch.normal.dot(&normal) > 0.997
                && (at - point).dot(&normal).abs() < 0.08 * self.scale
                && (at - point).norm() > 0.45 * self.scale
        });
        let reach = REACH[if is_flat { 2 + usize::from(normal.z.abs() > 0.7) } else { usize::from(square.is_some()) }]
            * self.scale;
        self.patches.insert(point, Patch { normal, reach, is_opening: false });
        Some(normal)
    }

    pub fn add_opening(&mut self, point: Point, normal: Vector) {
        if !self
            .patches
            .within(point, PATCH_SPACING * self.scale)
            .any(|(_, patch)| patch.is_opening && patch.normal.dot(&normal) > ALIKE)
        {
            self.patches.insert(point, Patch { normal, reach: REACH[3] * self.scale, is_opening: true });
        }
    }

    /// Whether the surface of this normal has been felt, or found absent, within `reach` of `point`.
    pub fn is_known(&self, point: Point, normal: Vector, reach: f64) -> bool {
        // Stricter than ALIKE, or the edges of a door would pass for the wall across it.
        self.patches.within(point, reach).any(|(_, patch)| patch.normal.dot(&normal) > 0.97)
    }

    /// Where the robot would end up, going from `from` toward `wanted` and sliding on what is known to be there.
    pub fn target(&self, from: Point, wanted: Point) -> Target {
        let in_the_way = |&(at, patch): &(Point, Patch)| {
            (from - at).dot(&patch.normal) < BEHIND * self.scale
                && (wanted - at).dot(&patch.normal) > -DRAWN_IN * self.scale
                && sideways(wanted - at, patch.normal) < patch.reach
        };
        let ranked = self
            .patches
            .within(wanted, REACH[3] * self.scale)
            .filter(in_the_way)
            .map(|(at, patch)| (sideways(wanted - at, patch.normal), at, patch));
        let mut ranked: Vec<_> = ranked.collect();
        ranked.sort_by(|a, b| a.0.total_cmp(&b.0));
        // For each facing, the nearest patch decides.
        let (mut target, mut decided) = (Target { at: wanted, normals: Vec::new() }, Vec::<Vector>::new());
        for (_, at, patch) in ranked {
            if decided.iter().all(|normal| normal.dot(&patch.normal) < 0.6) {
                decided.push(patch.normal);
                let depth = (target.at - at).dot(&patch.normal);
                let is_opposed = target.normals.iter().any(|normal| normal.dot(&patch.normal) < -0.6);
                if !patch.is_opening && (!is_opposed || depth > 0.0) {
                    target.normals.retain(|normal| normal.dot(&patch.normal) >= -0.6);
                    target.at -= patch.normal * depth;
                    target.normals.push(patch.normal);
                }
            }
        }
        target
    }

    /// Whether a known surface lies across the way from `a` to `b`. A known opening counts as one
    /// unless `through_openings`.
    pub fn block(&self, a: Point, b: Point, through_openings: bool) -> bool {
        let around = self.patches.within(nalgebra::center(&a, &b), (b - a).norm() / 2.0 + self.scale);
        let mut crossings =
            around.filter(|(_, patch)| !patch.is_opening).filter_map(|(at, patch)| {
                let [near, far] = [a, b].map(|end| (end - at).dot(&patch.normal));
                let crossing = a.lerp(&b, (near / (near - far)).clamp(0.0, 1.0));
                let miss = sideways(crossing - at, patch.normal);
                (near < BEHIND * self.scale && far > BEHIND * self.scale && miss < patch.reach.min(self.scale))
                    .then_some((crossing, miss, patch.normal))
            });
        crossings.any(|(crossing, miss, normal)| {
            let opens = |(_, patch): (Point, Patch)| patch.is_opening && patch.normal.dot(&normal).abs() > ALIKE;
            !(through_openings && self.patches.within(crossing, miss).any(opens))
        })
    }

    /// If `point` is about half way through a wall or a floor: where that surface is, and its normal.
    pub fn doorway(&self, point: Point) -> Option<(Point, Vector)> {
        let behind = self
            .patches
            .within(point, 1.4 * self.scale)
            .filter(|(_, patch)| !patch.is_opening && patch.reach > REACH[1] * self.scale);
        let behind = behind.map(|(at, patch)| (at, patch.normal, (point - at).dot(&patch.normal)));
        let behind: Vec<_> = behind.filter(|&(.., depth)| (0.25..0.45).contains(&(depth / self.scale))).collect();
        // The surface must lie on more than one side, or the top of a door would make one of the air beside it.
        behind.iter().find_map(|&(at, normal, depth)| {
            let mouth = point - normal * depth;
            let is_across = |&(other, its_normal, _): &(Point, Vector, f64)| {
                its_normal.dot(&normal) > ALIKE && (other - mouth).dot(&(at - mouth)) < 0.0
            };
            behind.iter().any(is_across).then_some((mouth, normal))
        })
    }

    /// Whether `point` is inside the thickness of a known surface, as in a doorway.
    pub fn is_within(&self, point: Point) -> bool {
        let is_behind = |(at, patch): (Point, Patch)| {
            patch.reach > REACH[1] * self.scale
                && (BEHIND..0.55).contains(&((point - at).dot(&patch.normal) / self.scale))
        };
        self.patches.within(point, 1.2 * self.scale).any(is_behind)
    }
}
