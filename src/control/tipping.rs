//! The reflex that keeps a vehicle upright on rough walls.
//!
//! Friction tips a cage that rolls along a corner. A multirotor's thrust then presses it harder into
//! the wall, and within seconds it is wedged there. So it lets go as soon as it begins to tip.

use crate::base::geometry::{Seconds, Vector};

/// A touch that has tilted the vehicle by this much is given up, rad.
const TIPPED: f64 = 0.18;
/// A surface counts as touched until it has not been felt for this long, s.
const TOUCH_MEMORY: Seconds = 0.3;
/// The vehicle backs away for this long after it was last tipped, s.
const RETREAT_TIME: Seconds = 0.8;
/// Touches whose directions have a cosine over this are of one surface.
const SAME_SURFACE: f64 = 0.9;

#[derive(Debug, Default)]
pub struct TippingReflex {
    /// The tilt when it last touched nothing, rad.
    free_tilt: Option<f64>,
    /// The direction of each surface, and when it was last felt.
    surfaces: Vec<(Vector, Seconds)>,
    /// The way out, and until when it is taken.
    retreat: Option<(Vector, Seconds)>,
}

impl TippingReflex {
    /// The unit vector along which the vehicle must back away, if it must. `touches` point at the surfaces.
    pub fn update(&mut self, now: Seconds, tilt: f64, touches: &[Vector]) -> Option<Vector> {
        self.surfaces.retain(|(_, felt)| now - felt < TOUCH_MEMORY);
        for touch in touches {
            self.surfaces
                .retain(|(other, _)| other.dot(touch) < SAME_SURFACE);
            self.surfaces.push((*touch, now));
        }
        if self.surfaces.is_empty() {
            self.free_tilt = Some(tilt);
        } else if tilt - *self.free_tilt.get_or_insert(tilt) > TIPPED {
            let toward: Vector = self.surfaces.iter().map(|(direction, _)| direction).sum();
            let away = (-toward).try_normalize(f64::EPSILON);
            self.retreat = away.map(|away| (away, now + RETREAT_TIME));
        }
        self.retreat = self.retreat.filter(|&(_, until)| now < until);
        self.retreat.map(|(away, _)| away)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_leaves_a_corner_that_tips_it_and_then_carries_on() {
        let mut reflex = TippingReflex::default();
        assert_eq!(reflex.update(0.0, 0.0, &[]), None);
        assert_eq!(reflex.update(0.1, 0.1, &[Vector::x()]), None);
        let away = reflex.update(0.2, 0.3, &[-Vector::z()]).unwrap();
        assert!((away - Vector::new(-1.0, 0.0, 1.0).normalize()).norm() < 1e-9);
        assert_eq!(reflex.update(0.7, 0.1, &[]), Some(away));
        assert_eq!(reflex.update(1.1, 0.0, &[]), None);
    }

    #[test]
    fn a_vehicle_that_leans_anyway_may_touch() {
        let mut reflex = TippingReflex::default();
        assert_eq!(reflex.update(0.0, 0.5, &[]), None);
        assert_eq!(reflex.update(0.1, 0.55, &[Vector::x()]), None);
    }
}
