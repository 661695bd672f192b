//! Turns landmarks into the rectangles that a map lists, as far as each was touched.

use super::{
    kalman::{TouchedSurface, Trust},
    landmark::{FEATURE_WIDTH, Landmark},
};
use crate::{
    base::{
        geometry::{Point, Seconds, Vector},
        point_index::PointIndex,
    },
    freespace::grow,
    map::{Surface, SurfaceIndex},
};

/// A learned surface spans gaps of twice this between the spots that were touched, m. A door is wider.
const BRIDGED: f64 = 0.55;
/// It grows by these steps, m, and then loses this much of what lies beyond its last spots.
const GROWTH_STEPS: [f64; 2] = [0.3, 0.1];
const TRIMMED: f64 = 0.35;
/// A spot this near a surface needs none of its own, m.
const COVERED: f64 = 0.3;
/// A rectangle stands for a curve while it keeps this near to that, m.
const ROUNDING: f64 = 0.08;
/// What is said of a learned surface's place, m.
const LEARNED_DEVIATION: f64 = 0.03;
/// The wall of a tank is listed in upright strips this wide, m, as an imported one is. Only those show a reader of the map that it is round.
const TANK_STRIP: f64 = 0.4;
/// It grows only up and down, along a line that keeps this near to its first spot, m.
const STRIP_WANDER: f64 = 0.08;
/// A spot this near a strip needs none of its own, m. With more, the strips would lie too far apart to show their curve.
const COVERED_BY_STRIP: f64 = 0.1;

/// `corrected` says where a spot that was touched at some time truly is.
pub fn rectangles(
    landmarks: &[&Landmark],
    corrected: impl Fn(Point, Seconds) -> Point,
) -> Vec<Surface> {
    let walls = landmarks
        .iter()
        .filter(|landmark| landmark.is_proven_wall());
    let most_touched = walls.max_by_key(|landmark| landmark.spots().len());
    let heading = most_touched.and_then(|wall| Some(wall.plane()?.level_axis()));
    let has_tank = landmarks.iter().any(|landmark| landmark.is_tank());
    let of_landmark = |landmark: &&Landmark| {
        let is_ladder = has_tank && landmark.target.trust == Trust::Narrow;
        let layout = if landmark.is_tank() {
            Layout::Strips(TANK_STRIP)
        } else if is_ladder {
            Layout::Strips(FEATURE_WIDTH)
        } else {
            let is_level = landmark.plane().is_some_and(|plane| plane.is_level());
            Layout::Largest(heading.filter(|_| is_level))
        };
        let spots = landmark.spots().entries();
        let spots = spots.map(|(spot, time)| corrected(spot, time));
        cover(&landmark.target, spots, layout)
    };
    landmarks.iter().flat_map(of_landmark).collect()
}

#[derive(Clone, Copy)]
enum Layout {
    /// Floors take fewer rectangles if those run along this direction, the walls' own.
    Largest(Option<Vector>),
    /// Upright ones of this width, m.
    Strips(f64),
}

impl Layout {
    /// A spot this near a rectangle needs none of its own, m.
    fn covers(self) -> f64 {
        match self {
            Layout::Largest(_) => COVERED,
            Layout::Strips(_) => COVERED_BY_STRIP,
        }
    }

    /// The rectangle that grows from `seed` for as far as it `is_on` what was touched.
    fn grow(self, seed: Surface, is_on: impl Fn(Point) -> bool) -> Surface {
        match self {
            Layout::Largest(along) => {
                let seed = along.and_then(|along| seed.along(along)).unwrap_or(seed);
                let mut surface = grow(seed, &GROWTH_STEPS, is_on);
                surface.size = surface.size.map(|side| (side - 2.0 * TRIMMED).max(COVERED));
                surface
            }
            Layout::Strips(width) => {
                let aside = |point: Point| (point - seed.middle).dot(&seed.axes[0]).abs();
                let is_on_strip = |point| aside(point) < STRIP_WANDER && is_on(point);
                let mut strip = grow(seed, &GROWTH_STEPS, is_on_strip);
                // A short strip would not pass for one, so none is trimmed.
                strip.size[0] = width;
                strip
            }
        }
    }
}

fn cover(
    target: &TouchedSurface,
    spots: impl Iterator<Item = Point>,
    layout: Layout,
) -> Vec<Surface> {
    let TouchedSurface { shape, trust, .. } = *target;
    let spots = Vec::from_iter(spots.map(|spot| shape.tangent(spot).foot(spot)));
    let touched: PointIndex<()> = spots.iter().map(|&spot| (spot, ())).collect();
    let is_on = |point: Point| {
        touched.has_any(point, BRIDGED) && shape.tangent(point).height(point).abs() < ROUNDING
    };
    let mut index = SurfaceIndex::default();
    let mut found = Vec::new();
    for spot in spots {
        if index.within(spot, layout.covers()).next().is_some() {
            continue;
        }
        let seed = Surface::new(spot, shape.tangent(spot).normal(), [0.0; 2]);
        let mut surface = layout.grow(seed, is_on);
        surface.deviation = LEARNED_DEVIATION;
        surface.is_curved = shape.is_curved() || trust == Trust::Patch;
        index.insert(surface);
        found.push(surface);
    }
    found
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{
        base::geometry::turned,
        localization::{cylinder::Cylinder, landmark::Spot, plane::Plane, shape::Shape},
        map::with_radii,
        vehicle::MeasuredDirection,
    };

    /// It has been felt at each of these places, from the floor to a height of 3 m.
    fn felt(shape: Shape, trust: Trust, places: impl Iterator<Item = Vector>) -> Landmark {
        let mut landmark = Landmark::new(TouchedSurface {
            shape,
            slot: None,
            trust,
        });
        for place in places {
            for height in (0..7).map(|step| 0.5 * f64::from(step)) {
                let point = Point::from(place + Vector::z() * height);
                let normal = shape.tangent(point).normal();
                let toward = MeasuredDirection::new(-normal, 0.03);
                landmark.add_spot(
                    Spot {
                        point,
                        normal,
                        time: 0.0,
                        toward,
                    },
                    1.0,
                    false,
                );
            }
        }
        landmark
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
            rectangles(&[&tank, &ladder], |spot, _| spot)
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
