//! Turns landmarks into the rectangles that a map lists, as far as each was touched.

use super::{
    kalman::{TouchedSurface, Trust},
    landmark::{FEATURE_WIDTH, Landmark, SPOT_REACH},
    plane::Plane,
    shape::Shape,
    strips::strips,
};
use crate::{
    base::{
        geometry::{Point, Seconds, Vector, extent},
        point_index::PointIndex,
    },
    freespace::grow,
    map::{Surface, SurfaceIndex},
};

/// A learned surface spans gaps of twice this between the spots that were touched, m. A door is wider.
const BRIDGED: f64 = 0.55;
/// A floor spans gaps of twice this, m, since its lanes are further apart.
const BRIDGED_ON_FLOOR: f64 = 0.7;
/// A floor has a hatch within this distance of where the robot has flown through it, m.
const HATCH_REACH: f64 = 0.4;
/// A rectangle grows by these steps, m, and then keeps this much of what lies beyond its last spots.
const GROWTH_STEPS: [f64; 2] = [0.3, 0.1];
const OVERHANG: f64 = 0.2;
/// A spot this near a surface needs none of its own, m.
const COVERED: f64 = 0.3;
/// A rectangle stands for a curve while it keeps this near to that, m.
const ROUNDING: f64 = 0.08;
/// What is said of a learned surface's place, m.
const LEARNED_DEVIATION: f64 = 0.03;

/// `corrected` says where a spot that was touched at some time truly is. `track` is where the robot's centre has been.
pub fn rectangles(
    landmarks: &[&Landmark],
    corrected: impl Fn(Point, Seconds) -> Point,
    track: &[Point],
) -> Vec<Surface> {
    let walls = landmarks
        .iter()
        .filter(|landmark| landmark.is_proven_wall());
    let most_touched = walls.max_by_key(|landmark| landmark.spots().len());
    let heading = most_touched.and_then(|wall| Some(wall.plane()?.level_axis()));
    let has_tank = landmarks.iter().any(|landmark| landmark.is_tank());
    let of_landmark = |landmark: &&Landmark| {
        let TouchedSurface {
            shape, trust, role, ..
        } = landmark.target;
        let spots = landmark.spots().entries();
        let spots = spots.map(|(spot, time)| corrected(spot, time));
        let spots = Vec::from_iter(spots.map(|spot| shape.tangent(spot).foot(spot)));
        let surfaces = match shape {
            // A pipe is not listed so. Its bends and junctions are learned too roughly to be taken for exact.
            Shape::Cylinder(tank) if tank.is_upright() => strips(&tank, &spots, track),
            Shape::Plane(side) if has_tank && trust == Trust::Narrow => vec![ladder(&side, &spots)],
            Shape::Plane(floor) if floor.is_level() => {
                let layout = Layout {
                    heading,
                    bridged: BRIDGED_ON_FLOOR,
                    hatches: crossings(&floor, track),
                };
                cover(&shape, &spots, &layout)
            }
            _ => cover(&shape, &spots, &Layout::default()),
        };
        surfaces.into_iter().map(move |surface| Surface {
            deviation: LEARNED_DEVIATION,
            role,
            is_curved: shape.is_curved() || trust == Trust::Patch,
            ..surface
        })
    };
    landmarks.iter().flat_map(of_landmark).collect()
}

/// One `side` of a ladder, from the lowest of its `spots` to the highest.
fn ladder(side: &Plane, spots: &[Point]) -> Surface {
    let heights = extent(spots.iter().map(|spot| spot.z));
    let sum: Vector = spots.iter().map(|spot| spot.coords).sum();
    let mut middle = Point::from(sum / spots.len() as f64);
    middle.z = heights.start.midpoint(heights.end);
    let height = heights.end - heights.start + 2.0 * SPOT_REACH;
    Surface::new(middle, side.normal(), [FEATURE_WIDTH, height])
}

/// How the rectangles of one surface are laid.
struct Layout {
    /// Their widths run along this, if there is one. A floor takes fewer if they run along the walls.
    heading: Option<Vector>,
    /// How far from a spot they may reach, m.
    bridged: f64,
    /// They keep off these places.
    hatches: PointIndex<()>,
}

impl Default for Layout {
    fn default() -> Layout {
        Layout {
            heading: None,
            bridged: BRIDGED,
            hatches: PointIndex::default(),
        }
    }
}

/// Where `track` goes through `floor`.
fn crossings(floor: &Plane, track: &[Point]) -> PointIndex<()> {
    let crosses = |step: &&[Point]| floor.height(step[0]) * floor.height(step[1]) < 0.0;
    let steps = track.windows(2).filter(crosses);
    steps.map(|step| (step[0], ())).collect()
}

/// The largest rectangles that cover `spots`.
fn cover(shape: &Shape, spots: &[Point], layout: &Layout) -> Vec<Surface> {
    let touched: PointIndex<()> = spots.iter().map(|&spot| (spot, ())).collect();
    let trimmed = layout.bridged - OVERHANG;
    let is_on = |point: Point| {
        touched.has_any(point, layout.bridged)
            && !layout.hatches.has_any(point, HATCH_REACH)
            && shape.tangent(point).height(point).abs() < ROUNDING
    };
    let mut index = SurfaceIndex::default();
    let mut found = Vec::new();
    for &spot in spots {
        if index.within(spot, COVERED).next().is_some() {
            continue;
        }
        let seed = Surface::new(spot, shape.tangent(spot).normal(), [0.0; 2]);
        let turned_seed = layout.heading.and_then(|heading| seed.along(heading));
        let mut surface = grow(turned_seed.unwrap_or(seed), &GROWTH_STEPS, is_on);
        surface.size = surface.size.map(|side| (side - 2.0 * trimmed).max(COVERED));
        index.insert(surface);
        found.push(surface);
    }
    found
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{base::geometry::turned, localization::cylinder::Cylinder, map::with_radii};

    /// It has been felt at each of these places, from the floor to a height of 3 m.
    fn felt(shape: Shape, trust: Trust, places: impl Iterator<Item = Vector>) -> Landmark {
        let heights = (0..7).map(|step| Vector::z() * 0.5 * f64::from(step));
        let upward = |place: Vector| {
            heights
                .clone()
                .map(move |height| Point::from(place + height))
        };
        Landmark::example(shape, trust, places.flat_map(upward))
    }

    #[test]
    fn a_floor_is_listed_between_joined_lanes_unless_the_robot_has_flown_through_there() {
        let lane = |y: f64| (0..30).map(move |step| Point::new(0.35 * f64::from(step), y, 0.0));
        let shape = Shape::Plane(Plane::new(Point::origin(), Vector::z()));
        let turn = [0.3, 0.6, 0.9].map(|y| Point::new(0.0, y, 0.0));
        let spots = turn.into_iter().chain(lane(0.0)).chain(lane(1.25));
        let floor = Landmark::example(shape, Trust::Flat, spots);
        let hatch = Point::new(8.0, 0.625, 0.0);
        let way_down = [0.1, -0.1].map(|z| hatch + Vector::z() * z);
        let saved = rectangles(&[&floor], |spot, _| spot, &way_down);
        let is_floor = |place: Point| {
            let is_at = |surface: &Surface| (surface.nearest(place, 0.0) - place).norm() < 0.01;
            saved.iter().any(is_at)
        };
        assert!(is_floor(Point::new(3.0, 0.625, 0.0)));
        assert!(!is_floor(hatch));
    }

    #[test]
    fn a_saved_tank_is_read_as_round_and_its_ladder_as_narrow() {
        let wall = Shape::Cylinder(Cylinder::new(Point::origin(), Vector::z(), 5.0));
        let around = (0..70).map(|step| turned(Vector::x() * 5.0, 0.09 * f64::from(step)));
        let tank = felt(wall, Trust::Round, around);
        let rail = Vector::x() * 4.8;
        let side = Shape::Plane(Plane::new(rail.into(), Vector::y()));
        let ladder = felt(side, Trust::Narrow, [rail].into_iter());
        let saved = with_radii(
            rectangles(&[&tank, &ladder], |spot, _| spot, &[])
                .into_iter()
                .collect(),
        );
        let (strips, rails): (Vec<&Surface>, Vec<_>) = saved.iter().partition(|one| one.is_curved);
        let is_round = |strip: &&Surface| {
            strip
                .radius
                .is_some_and(|radius| (radius - 5.0).abs() < 0.05)
        };
        assert!(strips.len() > 30 && strips.iter().all(is_round));
        assert!(rails.len() == 1 && rails[0].is_narrow());
    }
}
