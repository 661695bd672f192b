//! Whether the robot may fly straight to something that it is to touch.

use crate::{
    base::geometry::{Bounds, Point},
    behavior::context::Context,
    control::forbidden_boxes,
    map::{Surface, clearance_along},
};

/// A way that ends this many robot radii in front of a surface is meant to touch that, and not to pass it.
const IN_FRONT: f64 = 0.25;

/// All that may be in the way.
pub struct Neighbourhood {
    pub surfaces: Vec<Surface>,
    /// The regions and doors that the robot may not use.
    forbidden: Vec<Bounds>,
    radius: f64,
}

impl Neighbourhood {
    pub fn around(point: Point, reach: f64, context: &Context) -> Neighbourhood {
        let boxes = |planner| forbidden_boxes(planner, &context.config.options);
        Neighbourhood {
            surfaces: context.localizer.surfaces_near(point, reach),
            forbidden: context.map.planner().map(boxes).unwrap_or_default(),
            radius: context.limits.radius,
        }
    }

    pub fn is_clear(&self, way: [Point; 2]) -> bool {
        self.is_clear_but_for(way, |_| false)
    }

    /// The robot may meet the surfaces that `is_harmless` accepts.
    pub fn is_clear_but_for(
        &self,
        way: [Point; 2],
        is_harmless: impl Fn(&Surface) -> bool,
    ) -> bool {
        let is_passed = |surface: &&Surface| {
            let [before, after] = way.map(|end| surface.height(end));
            after <= (IN_FRONT * self.radius).min(before / 2.0) && !is_harmless(surface)
        };
        // A learned wall may be known only from its far side.
        let is_crossed = clearance_along(&self.surfaces, [way[1], way[0]]) <= 0.0;
        clearance_along(self.surfaces.iter().filter(is_passed), way) > self.radius
            && !is_crossed
            && !self.forbidden.iter().any(|bounds| bounds.is_entered(way))
    }
}

/// Whether the vehicle, its fences and the other robots let it fly straight between two points.
pub fn may_fly(from: Point, to: Point, context: &Context) -> bool {
    let radius = context.limits.radius;
    let is_level = (to.z - from.z).abs() < radius;
    (is_level || context.limits.can_climb)
        && context.config.geofence.allows(from, to)
        && context.peers.leave_room_for([from, to], radius)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::geometry::Vector;

    #[test]
    fn a_wall_that_is_known_from_one_side_is_not_flown_through_from_either() {
        let neighbourhood = Neighbourhood {
            surfaces: vec![Surface::new(Point::origin(), Vector::x(), [2.0; 2])],
            forbidden: Vec::new(),
            radius: 0.25,
        };
        let is_clear = |xs: [f64; 2]| neighbourhood.is_clear(xs.map(|x| Point::new(x, 0.0, 0.0)));
        assert!(is_clear([1.0, 0.25]));
        assert!(!is_clear([1.0, -1.0]));
        assert!(!is_clear([-1.0, 1.0]));
    }
}
