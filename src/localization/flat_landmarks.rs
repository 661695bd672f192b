//! The landmarks that are flat walls. They are proven by each other, and tied to each other.

use super::{
    bank::FilterBank,
    corner::has_corner,
    fittings::PARALLEL,
    kalman::{Kalman, TouchedSurface, Trust},
    landmark::{Landmark, LandmarkId},
    landmarks::Landmarks,
};
use crate::base::geometry::{Point, Vector, heading};
use std::cmp::Reverse;

/// Two planes that face opposite ways are the faces of one wall if they overlap by between these, m. Any further apart, they may be the sides of a passage.
const HARMLESS_OVERLAP: f64 = 0.03;
const MOST_OVERLAP: f64 = 0.4;

impl Landmarks {
    /// The flat walls in the filters, the best known first.
    pub fn walls(&self) -> Vec<(LandmarkId, TouchedSurface)> {
        let mut walls: Vec<_> = self
            .in_filter()
            .filter(|(_, wall)| wall.is_proven_wall())
            .collect();
        walls.sort_by_key(|(_, wall)| Reverse((wall.is_squared, wall.spots().len())));
        walls
            .into_iter()
            .map(|(id, wall)| (id, wall.target))
            .collect()
    }

    /// The heading of the normal of the best known wall, as `filter` has it. None until some wall is broad.
    pub fn wall_heading(&self, filter: &Kalman) -> Option<f64> {
        let walls = self.has_broad_wall.then(|| self.walls())?;
        let (_, wall) = walls.first()?;
        Some(heading(
            filter.shape(wall).tangent(filter.position()).normal(),
        ))
    }

    /// Ties a wall's heading to that of another which it is square or parallel to, as far as can be told. Most are built so.
    ///
    /// An unproven wall that is tied so becomes proven. Otherwise that takes a slide, which a robot that only taps never makes.
    pub(super) fn square_up(&mut self, id: LandmarkId, bank: &mut FilterBank) {
        let wall = &self.all[&id];
        let may_prove = self.has_broad_wall && wall.is_familiar_unproven_wall();
        let may_tie = wall.is_proven_wall() || may_prove;
        if !may_tie || wall.is_squared {
            return;
        }
        let mut others = self.walls().into_iter().filter(|&(other, _)| other != id);
        if let Some((other, _)) = others.find(|(_, other)| bank.square_up([&wall.target, other])) {
            for tied in [id, other] {
                self.all.entry(tied).and_modify(Landmark::note_squared);
            }
        }
    }

    /// See [`has_corner`]. There is no need once some wall is broad, since the others are then proven by being square to that.
    pub(super) fn prove_by_corner(&mut self, id: LandmarkId) {
        let wall = &self.all[&id];
        let is_needed = !self.has_broad_wall && !self.is_in_round_place();
        if is_needed && wall.is_familiar_unproven_wall() && has_corner(wall, self.iter()) {
            self.all
                .entry(id)
                .and_modify(|wall| wall.target.trust = Trust::Flat);
        }
    }

    /// Drift between the two sides of a thin bulkhead may put its faces through each other, and the map would then have a hole there.
    pub(super) fn part_from_far_face(&self, id: LandmarkId, point: Point, bank: &mut FilterBank) {
        let wall = &self.all[&id];
        let normal = |face: &Landmark| face.plane().map_or(Vector::zeros(), |plane| plane.normal());
        let has_passed_through = |(_, other): &(LandmarkId, &Landmark)| {
            let overlap = || bank.leader().overlap([&wall.target, &other.target], point);
            other.is_proven_wall()
                && normal(other).dot(&normal(wall)) < -PARALLEL
                && (HARMLESS_OVERLAP..MOST_OVERLAP).contains(&overlap())
                && other.gap(point) == Some(Vector::zeros())
        };
        if wall.is_proven_wall()
            && let Some((_, other)) = self.in_filter().find(has_passed_through)
        {
            bank.part([&wall.target, &other.target], point);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{
        base::geometry::turned,
        localization::{
            landmarks::NewSurface, measurement::touched, plane::Plane, seed::BUILT_TRUE,
            shape::Shape,
        },
        vehicle::Observation,
    };

    /// What becomes of a wall with this `heading`, which is tapped before and after a flat wall along y is known.
    fn trust_after_taps(heading: f64) -> Trust {
        let mut bank = FilterBank::default();
        let mut landmarks = Landmarks::default();
        landmarks.has_broad_wall = true;
        let [tapped, _] =
            [(heading, Trust::Unproven), (0.0, Trust::Flat)].map(|(heading, trust)| {
                let touch = Observation::example(turned(Vector::x(), heading));
                let (point, normal) = touched(&bank.leader().state(), &touch);
                let surface = NewSurface {
                    shape: Shape::Plane(Plane::new(point, normal)),
                    trust,
                    deviations: vec![0.1, BUILT_TRUE],
                };
                landmarks.advance_serial();
                (landmarks.begin(surface, &touch, 0.0, &mut bank), touch)
            });
        let (id, touch) = tapped;
        for _ in 0..2 {
            landmarks.count_contact(id);
            landmarks.note_touch(id, &touch, 0.0, &mut bank);
        }
        landmarks.target(id, bank.leader()).trust
    }

    #[test]
    fn an_older_wall_is_proven_by_being_square_to_a_flat_one() {
        assert_eq!(trust_after_taps(std::f64::consts::FRAC_PI_2), Trust::Flat);
        assert_eq!(trust_after_taps(1.0), Trust::Unproven);
    }
}
