//! What the robot has touched, as *surfels*: small pieces of plane.
//!
//! All is in terms of the robot's centre: a surfel lies where the centre was when the body touched,
//! or where it would have been with the body at the yaw at which that reaches furthest.
//! Lengths are in lane spacings, and angles are given as cosines.

use super::pinned::{PinnedIndex, Shift};
use crate::{
    base::geometry::{
        Point, SAME_SIDE, Seconds, Vector, angle_from_square, heading, tangential, turned,
    },
    vehicle::MeasuredDirection,
};
use std::ops::Range;

const SURFEL_SPACING: f64 = 0.25;
/// Where the lanes along a surface are closer, surfels are at most this share of those apart.
const CLOSE_SURFEL_SPACING: f64 = 0.375;
/// How far sideways a surfel is trusted. A lone one may be an edge or a pillar.
const REACH_ON_RIM: f64 = 0.3;
const REACH_ALONE: f64 = 0.6;
const REACH_SQUARE_TO_BUILDING: f64 = 1.15;
const REACH_ON_WALL: f64 = 1.6;
const REACH_ON_FLOOR: f64 = 2.6;
/// A surfel this near a target, and this far in front of the target's planes, shows that they curve away.
const CURVE_SEARCH: f64 = 0.8;
const CURVED: f64 = 0.03;
/// An edge is rounded within this distance of the last touch before it.
const EDGE_SEARCH: f64 = 0.8;
/// Short of a right angle by more than the error in a normal, rad.
const LEANING_APART: f64 = 1.4;
/// Deeper than this, a place is behind a surfel.
const BEHIND: f64 = 0.15;

/// Two normals that are those of one surface: within 32 degrees.
const ALIKE: f64 = 0.85;
/// A touch that adds nothing to a surfel beside it: within 18 degrees.
const REPEATED: f64 = 0.95;
/// Stricter than [`ALIKE`], or the edges of a door would pass for the wall across it: within 14 degrees.
const KNOWN: f64 = 0.97;
/// A normal that is taken to be one of the building's axes: within 5 degrees.
const SQUARE: f64 = 0.996;
/// So is a rough one within 25 degrees and so many standard deviations, once a flat wall has shown those axes.
const ROUGHLY_SQUARE: f64 = 0.9;
const SQUARE_DEVIATIONS: f64 = 2.5;
/// A touch with more spread than the first could be of any surface, rad, unless it is square and a slide has brought one side of it under the second.
const TELLING_SPREAD: f64 = 0.33;
const SLID_SPREAD: f64 = 0.1;
/// A normal with less z than this is a wall's.
const WALL_Z: f64 = 0.2;
/// Its heading gives the building's if it has less spread than this, rad.
const YAW_SPREAD: f64 = 0.05;
/// The building's axes are turned onto a wall that is further from them than this, rad, until there are so many surfels.
/// After that the lanes that were flown would no longer fit the lattice.
const WORTH_ALIGNING: f64 = 0.02;
const MOST_REALIGNED: usize = 1500;
/// A normal with more z than this is a floor's or a ceiling's.
pub const FLOOR_Z: f64 = 0.7;

/// A surface is flat where two surfels are parallel, nearly in one plane, and this far apart.
const PARALLEL: f64 = 0.997;
const COPLANAR: f64 = 0.08;
const FLAT_SPAN: f64 = 0.45;

/// Half way through a wall, the robot is this deep behind the surfels within this distance.
const DOORWAY_DEPTH: Range<f64> = 0.25..0.45;
const DOORWAY_SEARCH: f64 = 1.4;
/// On the rim of an opening it is this deep behind one of those, which lies at least this far beyond the rim.
const RIM_DEPTH: Range<f64> = 0.1..0.6;
const BEYOND_RIM: f64 = 0.1;

#[derive(Clone, Copy, Debug)]
pub struct Surfel {
    /// Where the robot's centre was.
    pub point: Point,
    /// A unit vector into the surface.
    pub normal: Vector,
    /// How far sideways the surface is likely to go on, m.
    pub reach: f64,
    /// The surface was expected here, and the robot went through.
    is_opening: bool,
    /// The normal as it was felt, before any correction.
    felt: Vector,
}

impl Surfel {
    pub fn new(point: Point, normal: Vector, reach: f64) -> Surfel {
        Surfel {
            point,
            normal,
            reach,
            is_opening: false,
            felt: normal,
        }
    }

    /// How far behind its plane `point` is. Below 0 in front.
    pub fn depth(&self, point: Point) -> f64 {
        (point - self.point).dot(&self.normal)
    }

    /// The same one, at another place and facing another way.
    pub fn moved_to(self, point: Point, normal: Vector) -> Surfel {
        Surfel {
            point,
            normal,
            ..self
        }
    }

    /// How far `point` is from it, along its plane.
    fn offset(&self, point: Point) -> f64 {
        tangential(point - self.point, self.normal).norm()
    }
}

/// A gap in a surface.
#[derive(Clone, Copy, Debug)]
pub struct Opening {
    /// On the surface's plane.
    pub mouth: Point,
    /// The way in.
    pub normal: Vector,
}

/// A place to fly to, and the surfaces to press on there.
#[derive(Clone, Debug, Default)]
pub struct Probing {
    pub at: Point,
    pub normals: Vec<Vector>,
}

impl Probing {
    pub fn in_the_open(at: Point) -> Probing {
        Probing {
            at,
            normals: Vec::new(),
        }
    }
}

#[derive(Clone, Debug)]
pub struct Surfaces {
    lane_spacing: f64,
    /// In metres.
    surfel_spacing: f64,
    surfels: PinnedIndex<Surfel>,
    manhattan_yaw: Option<f64>,
    /// A flat wall has borne that out. The first touch may have been of an edge.
    is_yaw_sure: bool,
    now: Seconds,
}

impl Surfaces {
    pub fn new(lane_spacing: f64) -> Surfaces {
        Surfaces {
            lane_spacing,
            surfel_spacing: SURFEL_SPACING * lane_spacing,
            surfels: PinnedIndex::default(),
            manhattan_yaw: None,
            is_yaw_sure: false,
            now: f64::MIN,
        }
    }

    /// What is added from here on was found at this time.
    pub fn advance_to(&mut self, now: Seconds) {
        self.now = now;
    }

    /// The lanes along each surface are to be this close, m.
    pub fn look_closer(&mut self, spacing: f64) {
        self.surfel_spacing = self.surfel_spacing.min(CLOSE_SURFEL_SPACING * spacing);
    }

    pub fn shift(&mut self, shift: &Shift) {
        let axes = self.axes();
        self.surfels.shift(shift, |surfel, point, moved| {
            let normal = moved * surfel.felt;
            let square = [surfel.felt, normal]
                .into_iter()
                .find_map(|near| square_axis(&axes, near));
            surfel.moved_to(point, square.unwrap_or(normal))
        });
    }

    fn insert(&mut self, surfel: Surfel) {
        self.surfels.insert(surfel.point, self.now, surfel);
    }

    /// The heading of the first wall touched, which the building's other walls are likely to share.
    pub fn manhattan_yaw(&self) -> Option<f64> {
        self.manhattan_yaw
    }

    /// Takes `yaw` for the building's, unless a wall has given one.
    pub fn assume_manhattan_yaw(&mut self, yaw: f64) {
        self.manhattan_yaw.get_or_insert(yaw);
    }

    /// Turns the building's axes onto a wall that the localizer knows well, and with them the surfels that were square.
    ///
    /// The first touch is often some degrees out, and lanes that run askew leave slivers along every wall.
    pub fn align_with_wall(&mut self, wall_heading: f64) {
        let Some(yaw) = self.manhattan_yaw else {
            return;
        };
        let turn = angle_from_square(wall_heading - yaw);
        if turn.abs() < WORTH_ALIGNING || self.surfels.len() > MOST_REALIGNED {
            return;
        }
        let axes = self.axes();
        for surfel in self.surfels.values_mut() {
            if square_axis(&axes, surfel.normal).is_some() {
                surfel.normal = turned(surfel.normal, turn);
                surfel.felt = surfel.normal;
            }
        }
        self.manhattan_yaw = Some(yaw + turn);
        self.is_yaw_sure = true;
    }

    /// The six directions of the building, as far as they are known: x, -x, y, -y, z and -z.
    pub fn axes(&self) -> [Vector; 6] {
        std::array::from_fn(|index| {
            let sign = if index % 2 == 0 { 1.0 } else { -1.0 };
            turned(
                Vector::ith(index / 2, sign),
                self.manhattan_yaw.unwrap_or(0.0),
            )
        })
    }

    /// The oldest first.
    pub fn touches(&self) -> impl Iterator<Item = Surfel> {
        let surfels = self.surfels.iter().map(|(_, surfel)| surfel);
        surfels.filter(|surfel| !surfel.is_opening)
    }

    pub fn openings(&self) -> impl Iterator<Item = Opening> {
        let openings = self.surfels.iter().filter(|(_, surfel)| surfel.is_opening);
        openings.map(|(_, surfel)| Opening {
            mouth: surfel.point,
            normal: surfel.normal,
        })
    }

    fn near(&self, point: Point, lanes: f64) -> impl Iterator<Item = Surfel> {
        self.within(point, lanes * self.lane_spacing)
    }

    fn within(&self, point: Point, metres: f64) -> impl Iterator<Item = Surfel> {
        self.surfels.within(point, metres).map(|(_, surfel)| surfel)
    }

    /// Whether it lies on a surface that is known to be flat.
    pub fn is_wide(&self, surfel: &Surfel) -> bool {
        !surfel.is_opening && surfel.reach > REACH_SQUARE_TO_BUILDING * self.lane_spacing
    }

    /// Returns the surfel's normal, if the touch adds one.
    pub fn add_touch(&mut self, point: Point, toward: MeasuredDirection) -> Option<Vector> {
        let normal = toward.mean;
        if normal.z.abs() < WALL_Z
            && toward.level_spread() < YAW_SPREAD
            && toward.worst_spread() < TELLING_SPREAD
        {
            self.learn_manhattan_yaw(point, normal);
        }
        // A sensor's small errors would tilt a plane that is trusted metres away.
        let could_be = |axis: &Vector| {
            self.is_yaw_sure
                && axis.dot(&normal) > ROUGHLY_SQUARE
                && toward.deviations_to(*axis) < SQUARE_DEVIATIONS
        };
        let axis =
            square_axis(&self.axes(), normal).or_else(|| self.axes().into_iter().find(could_be));
        let is_borne_out = axis.is_some() && toward.best_spread() < SLID_SPREAD;
        if toward.worst_spread() >= TELLING_SPREAD && !is_borne_out {
            return None;
        }
        let normal = axis.unwrap_or(normal);
        let repeats = |surfel: Surfel| !surfel.is_opening && surfel.normal.dot(&normal) > REPEATED;
        if self.within(point, self.surfel_spacing).any(repeats) {
            return None;
        }
        let reach = match self.is_flat(point, normal) {
            _ if self.is_rim(point, normal) => REACH_ON_RIM,
            true if normal.z.abs() > FLOOR_Z => REACH_ON_FLOOR,
            true => REACH_ON_WALL,
            false if axis.is_some() => REACH_SQUARE_TO_BUILDING,
            false => REACH_ALONE,
        };
        self.insert(Surfel::new(point, normal, reach * self.lane_spacing));
        Some(normal)
    }

    /// The first touch of a wall gives the building's yaw. The first wall that proves flat overrules it, if it is far out.
    fn learn_manhattan_yaw(&mut self, point: Point, normal: Vector) {
        self.assume_manhattan_yaw(heading(normal));
        let is_beside =
            |surfel: Surfel| (surfel.point - point).xy().norm() > FLAT_SPAN * self.lane_spacing;
        if !self.is_yaw_sure && self.in_same_plane(point, normal).any(is_beside) {
            self.is_yaw_sure = true;
            if self.axes().iter().all(|axis| axis.dot(&normal) < REPEATED) {
                self.manhattan_yaw = Some(heading(normal));
            }
        }
    }

    /// An edge or a pillar gives normals that no touch further on agrees with.
    fn is_flat(&self, point: Point, normal: Vector) -> bool {
        self.in_same_plane(point, normal)
            .any(|surfel| (surfel.point - point).norm() > FLAT_SPAN * self.lane_spacing)
    }

    fn in_same_plane(&self, point: Point, normal: Vector) -> impl Iterator<Item = Surfel> {
        self.near(point, REACH_ON_FLOOR).filter(move |surfel| {
            !surfel.is_opening
                && surfel.normal.dot(&normal) > PARALLEL
                && (surfel.point - point).dot(&normal).abs() < COPLANAR * self.lane_spacing
        })
    }

    pub fn add_opening(&mut self, Opening { mouth, normal }: Opening) {
        if !self.has_opening(mouth, normal, SURFEL_SPACING * self.lane_spacing) {
            self.insert(Surfel {
                is_opening: true,
                ..Surfel::new(mouth, normal, REACH_ON_FLOOR * self.lane_spacing)
            });
        }
    }

    /// Whether the surface of this normal has been felt, or found absent, within `metres` of `point`.
    pub fn is_known(&self, point: Point, normal: Vector, metres: f64) -> bool {
        self.within(point, metres)
            .any(|surfel| surfel.normal.dot(&normal) > KNOWN)
    }

    /// Whether a touch is of the rim of an opening, which goes no further than the wall is thick.
    pub fn is_rim(&self, point: Point, normal: Vector) -> bool {
        self.near(point, DOORWAY_SEARCH).any(|face| {
            self.is_wide(&face)
                && face.normal.dot(&normal).abs() < SAME_SIDE
                && RIM_DEPTH.contains(&(face.depth(point) / self.lane_spacing))
                && (face.point - point).dot(&normal) > BEYOND_RIM * self.lane_spacing
        })
    }

    /// The surfaces that `wanted` is behind, or within `margin` of, for a robot that comes from `from`.
    /// On each side the nearest surfel decides. None is trusted for more than `reach` metres.
    pub fn sides(&self, from: Point, wanted: Point, margin: f64, reach: f64) -> Vec<Surfel> {
        let is_in_the_way = |surfel: &Surfel| {
            surfel.depth(from) < BEHIND * self.lane_spacing
                && surfel.depth(wanted) > -margin * self.lane_spacing
                && surfel.offset(wanted) < surfel.reach.min(reach)
        };
        let in_the_way = self.near(wanted, REACH_ON_FLOOR).filter(is_in_the_way);
        let mut nearest_first: Vec<_> = in_the_way
            .map(|surfel| (surfel.offset(wanted), surfel))
            .collect();
        nearest_first.sort_by(|a, b| a.0.total_cmp(&b.0));
        let mut sides: Vec<Surfel> = Vec::new();
        for (_, surfel) in nearest_first {
            if sides
                .iter()
                .all(|side| side.normal.dot(&surfel.normal) < SAME_SIDE)
            {
                sides.push(surfel);
            }
        }
        sides.retain(|surfel| !surfel.is_opening);
        sides
    }

    /// Where the robot would end up, going from `from` toward `wanted` and sliding on what is known to be there.
    /// A surface within `drawn_in` of it draws it on. No surfel is trusted for more than `reach` metres.
    pub fn target(&self, from: Point, wanted: Point, drawn_in: f64, reach: f64) -> Probing {
        let mut target = Probing::in_the_open(wanted);
        for surfel in self.sides(from, wanted, drawn_in, reach) {
            let depth = surfel.depth(target.at);
            let is_opposite = |normal: &Vector| normal.dot(&surfel.normal) < -SAME_SIDE;
            if depth > 0.0 || !target.normals.iter().any(is_opposite) {
                target.normals.retain(|normal| !is_opposite(normal));
                target.at -= surfel.normal * depth;
                target.normals.push(surfel.normal);
            }
        }
        self.round_off(from, target)
    }

    /// Where a wall is hollow, as in a pipe, its tangent planes meet behind it. Such a target moves onto the wall itself.
    fn round_off(&self, from: Point, target: Probing) -> Probing {
        let least = CURVED * self.lane_spacing;
        let cuts_corner = |surfel: &Surfel| {
            let is_in_front = |normal: &Vector| {
                normal.dot(&surfel.normal) > 0.0 && (target.at - surfel.point).dot(normal) > least
            };
            !surfel.is_opening
                && surfel.depth(target.at) > least
                && surfel.depth(from) < BEHIND * self.lane_spacing
                && surfel.offset(target.at) < REACH_ALONE * self.lane_spacing
                && target.normals.iter().any(is_in_front)
        };
        let cutting = self.near(target.at, CURVE_SEARCH).filter(cuts_corner);
        match cutting.max_by(|a, b| a.depth(target.at).total_cmp(&b.depth(target.at))) {
            Some(surfel) => Probing {
                at: target.at - surfel.normal * surfel.depth(target.at),
                normals: vec![surfel.normal],
            },
            None => target,
        }
    }

    /// Whether the robot may fly straight between `a` and `b`, for all that is known. It may use openings.
    pub fn is_clear(&self, a: Point, b: Point) -> bool {
        let mut crossings = self.crossings(a, b).chain(self.crossings(b, a));
        crossings.all(|(point, surfel)| {
            let opens =
                |other: Surfel| other.is_opening && other.normal.dot(&surfel.normal).abs() > ALIKE;
            self.within(point, surfel.offset(point)).any(opens)
        })
    }

    /// Whether the way from `a` to `b` meets a wall that has been felt only from `b`'s side.
    pub fn has_unfelt_face(&self, a: Point, b: Point) -> bool {
        self.crossings(b, a).any(|(point, far_face)| {
            let is_felt = |other: Surfel| {
                let cosine = other.normal.dot(&far_face.normal);
                cosine < -ALIKE || other.is_opening && cosine > ALIKE
            };
            self.is_wide(&far_face) && !self.near(point, REACH_ON_WALL).any(is_felt)
        })
    }

    /// The flat face whose edge a touch is just round, as on the frame of a door.
    pub fn face_before_edge(&self, point: Point, normal: Vector) -> Option<Surfel> {
        // As two faces do on an edge, and not in a corner.
        let leans_apart = |surfel: &Surfel| {
            let lean = (surfel.point - point).angle(&(normal - surfel.normal));
            surfel.point != point && lean < LEANING_APART
        };
        let is_face = |surfel: &Surfel| {
            self.is_wide(surfel)
                && (-ALIKE..KNOWN).contains(&surfel.normal.dot(&normal))
                && leans_apart(surfel)
                && surfel.depth(point) > -CURVED * self.lane_spacing
        };
        let faces = self.near(point, EDGE_SEARCH).filter(is_face);
        faces.max_by(|a, b| a.normal.dot(&normal).total_cmp(&b.normal.dot(&normal)))
    }

    pub fn has_opening(&self, point: Point, normal: Vector, metres: f64) -> bool {
        self.within(point, metres)
            .any(|surfel| surfel.is_opening && surfel.normal.dot(&normal) > ALIKE)
    }

    /// Each surfel that the way from `a` to `b` enters, with the point where it does.
    fn crossings(&self, a: Point, b: Point) -> impl Iterator<Item = (Point, Surfel)> {
        let behind = BEHIND * self.lane_spacing;
        let around = self.within(
            nalgebra::center(&a, &b),
            (b - a).norm() / 2.0 + self.lane_spacing,
        );
        around
            .filter(|surfel| !surfel.is_opening)
            .filter_map(move |surfel| {
                let near = surfel.depth(a);
                let far = surfel.depth(b);
                let point = a.lerp(&b, (near / (near - far)).clamp(0.0, 1.0));
                let is_on_it = surfel.offset(point) < surfel.reach.min(self.lane_spacing);
                (near < behind && far > behind && is_on_it).then_some((point, surfel))
            })
    }

    /// Whether a robot at `point` is against a surface of this normal that it has felt.
    fn is_on(&self, point: Point, normal: Vector) -> bool {
        self.near(point, REACH_ON_RIM).any(|surfel| {
            !surfel.is_opening
                && surfel.normal.dot(&normal) > KNOWN
                && surfel.depth(point).abs() < COPLANAR * self.lane_spacing
        })
    }

    /// The opening that `point` is in, if it is about half way through a wall or a floor.
    /// A flat body on the far face of a thin floor is about as deep, but is in none.
    pub fn doorway(&self, point: Point) -> Option<Opening> {
        let is_passed = |surfel: &Surfel| {
            let depth = surfel.depth(point) / self.lane_spacing;
            self.is_wide(surfel) && DOORWAY_DEPTH.contains(&depth)
        };
        let passed: Vec<_> = self.near(point, DOORWAY_SEARCH).filter(is_passed).collect();
        // The surface must lie on more than one side, or the top of a door would make one of the air beside it.
        passed.iter().find_map(|surfel| {
            let normal = surfel.normal;
            let mouth = point - normal * surfel.depth(point);
            let is_across = |other: &Surfel| {
                other.normal.dot(&normal) > ALIKE
                    && (other.point - mouth).dot(&(surfel.point - mouth)) < 0.0
            };
            let is_on_far_face = normal.z.abs() >= FLOOR_Z && self.is_on(point, -normal);
            let is_opening = passed.iter().any(is_across) && !is_on_far_face;
            is_opening.then_some(Opening { mouth, normal })
        })
    }
}

/// The one of a building's `axes` that `normal` is taken to be.
fn square_axis(axes: &[Vector], normal: Vector) -> Option<Vector> {
    axes.iter().copied().find(|axis| axis.dot(&normal) > SQUARE)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn exact(toward: Vector) -> MeasuredDirection {
        MeasuredDirection::new(toward, 0.0)
    }

    #[test]
    fn a_flat_wall_overrules_the_yaw_that_an_edge_gave() {
        let mut surfaces = Surfaces::new(1.0);
        surfaces.add_touch(Point::new(4.0, 2.0, 1.0), exact(turned(Vector::x(), 0.7)));
        surfaces.add_touch(Point::new(8.0, 1.0, 1.0), exact(Vector::x()));
        assert!((surfaces.manhattan_yaw().unwrap() - 0.7).abs() < 1e-9);
        surfaces.add_touch(Point::new(8.0, 2.0, 1.0), exact(Vector::x()));
        assert_eq!(surfaces.manhattan_yaw(), Some(0.0));
    }

    #[test]
    fn a_well_known_wall_turns_the_axes_and_the_surfels_that_were_square_to_them() {
        let mut surfaces = Surfaces::new(1.0);
        let askew = turned(Vector::x(), 0.1);
        let slanted = turned(Vector::x(), 0.7);
        surfaces.add_touch(Point::new(4.0, 0.0, 1.0), exact(askew));
        surfaces.add_touch(Point::new(8.0, 0.0, 1.0), exact(slanted));
        surfaces.align_with_wall(heading(-Vector::y()));
        assert!(surfaces.manhattan_yaw().unwrap().abs() < 1e-9);
        let normals = Vec::from_iter(surfaces.touches().map(|surfel| surfel.normal));
        assert!(normals[0].angle(&Vector::x()) < 1e-6);
        assert_eq!(normals[1], slanted);
    }

    #[test]
    fn the_jamb_of_a_door_is_a_rim_and_the_wall_of_a_corner_is_not() {
        let mut surfaces = Surfaces::new(1.0);
        for y in [1.6, 0.8] {
            surfaces.add_touch(Point::new(1.0, y, 0.0), exact(Vector::x()));
        }
        assert!(surfaces.is_rim(Point::new(1.3, 0.4, 0.0), Vector::y()));
        assert!(!surfaces.is_rim(Point::new(1.0, 1.8, 0.0), Vector::y()));
    }

    #[test]
    fn a_robot_on_the_far_face_of_a_thin_floor_is_in_no_doorway() {
        let mut surfaces = Surfaces::new(1.0);
        for x in [-1.2, -0.6, 0.6, 1.2] {
            surfaces.add_touch(Point::new(x, 0.0, 0.0), exact(Vector::z()));
        }
        let above = Point::new(0.0, 0.0, 0.4);
        assert!(surfaces.doorway(above).is_some());
        surfaces.add_touch(above + Vector::x() * 0.2, exact(-Vector::z()));
        assert!(surfaces.doorway(above).is_none());
    }

    #[test]
    fn a_felt_wall_blocks_the_way_until_an_opening_is_found_in_it() {
        let mut surfaces = Surfaces::new(1.0);
        for y in [-1.5, -0.8, 0.8, 1.5] {
            surfaces.add_touch(Point::new(1.0, y, 0.0), exact(Vector::x()));
        }
        let beyond = Point::new(2.0, 0.0, 0.0);
        assert!(!surfaces.is_clear(Point::origin(), beyond));
        assert_eq!(
            surfaces
                .target(Point::origin(), beyond, 0.0, f64::INFINITY)
                .at,
            Point::new(1.0, 0.0, 0.0)
        );
        surfaces.add_opening(surfaces.doorway(Point::new(1.35, 0.0, 0.0)).unwrap());
        assert!(surfaces.is_clear(Point::origin(), beyond));
    }
}
