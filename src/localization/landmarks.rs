//! The surfaces that the robot is learning, and which of them the filters keep.
//!
//! The rules for each kind are in `flat_landmarks.rs` and `round_landmarks.rs`.

use super::{
    association::{Association, EXTENSION, MOST_LEAN},
    bank::FilterBank,
    bends,
    cylinder::Cylinder,
    fittings::is_fitting,
    kalman::{Kalman, TouchedSurface, Trust},
    landmark::{FEATURE_WIDTH, Landmark, LandmarkId, SPOT_REACH, Spot},
    measurement::touched,
    roundness::{feigns_bearing, is_tank_around},
    shape::Shape,
};
use crate::{
    base::geometry::{Point, Seconds},
    map::{Role, Surface},
    vehicle::Observation,
};
use std::collections::BTreeMap;

/// The filters hold at most this many surfaces, since their work grows with the square of that. The stalest is then fixed where it is.
const MOST_IN_FILTER: usize = 40;
/// At most this many of those are unproven. The stalest is then kept as a patch, or is forgotten.
const MOST_UNPROVEN: usize = 12;
/// The true surface has this standard deviation from a patch, m.
const PATCH_DEVIATION: f64 = 0.05;
/// A place with a cylinder, or with more patches than this, is round. There it takes this many times the span to prove a wall flat.
const ROUND_PLACE: usize = 6;
const ROUND_CAUTION: f64 = 2.0;
/// Among pipes, a touch is only this share as likely to be of an unproven plane.
const STRIP_CREDIT: f64 = 0.1;
/// Among flat walls, a flat surface may go on this far beyond where it has been touched, m. One plane that runs through several rooms holds them in line.
const FLAT_EXTENSION: f64 = 12.0;
/// The standard deviation of a distance that is not known at all, m.
const UNKNOWN_DISTANCE: f64 = 10.0;

/// A surface that is about to be begun.
pub struct NewSurface {
    pub shape: Shape,
    pub trust: Trust,
    /// The standard deviations of its changes, but for the first, which is its distance.
    pub deviations: Vec<f64>,
}

#[derive(Clone, Debug, Default)]
pub struct Landmarks {
    pub(super) all: BTreeMap<LandmarkId, Landmark>,
    /// How many touches and cylinders have been taken. A landmark has the number of the one that began it, and so the same in every hypothesis.
    serial: u64,
    /// Some wall is flat both ways. No more patches are then kept, since among flat walls most are the edges of clutter.
    pub(super) has_broad_wall: bool,
}

impl Landmarks {
    pub fn iter(&self) -> impl Iterator<Item = &Landmark> {
        self.all.values()
    }

    pub fn get(&self, id: LandmarkId) -> &Landmark {
        &self.all[&id]
    }

    fn count(&self, trust: Trust) -> usize {
        self.iter()
            .filter(|landmark| landmark.target.trust == trust)
            .count()
    }

    pub fn has_proven(&self) -> bool {
        self.count(Trust::Unproven) < self.all.len()
    }

    /// Whether the planes may all be strips of something round.
    pub fn may_be_strips(&self) -> bool {
        !self.has_broad_wall && self.count(Trust::Round) == 0
    }

    pub fn is_in_round_place(&self) -> bool {
        !self.has_broad_wall
            && (self.count(Trust::Round) > 0 || self.count(Trust::Patch) > ROUND_PLACE)
    }

    /// Whether a pipe is known, and no broad wall. What seems flat is then a strip of another pipe, or of a bend.
    pub fn is_among_pipes(&self) -> bool {
        !self.has_broad_wall && self.all.values().any(Landmark::is_pipe)
    }

    pub fn has_feature_met_again(&self) -> bool {
        self.iter().any(Landmark::is_feature_met_again)
    }

    /// What a touch of this landmark by the robot of `filter` is to be taken for.
    pub fn target(&self, id: LandmarkId, filter: &Kalman) -> TouchedSurface {
        let landmark = &self.all[&id];
        let mut target = landmark.target;
        if landmark.may_be_jam() && self.is_among_pipes() {
            target.trust = Trust::Unproven;
        }
        target.role = self.role(landmark, filter.position(), filter);
        target
    }

    /// Of `landmark`, where it is nearest to `point`. What seems flat in a round place is mostly a strip of a pipe or the rim of a dome.
    fn role(&self, landmark: &Landmark, point: Point, filter: &Kalman) -> Option<Role> {
        if self.is_in_round_place() {
            None
        } else if landmark.is_solid() {
            Some(Role::Solid)
        } else {
            is_fitting(landmark, point, self.iter(), filter).then_some(Role::Fitting)
        }
    }

    /// The robot has come from `from`. Gives the logarithm of the probability of its missing all that it has flown through.
    pub fn note_flight(&mut self, from: Point, bank: &mut FilterBank) -> f64 {
        let filter = bank.likeliest();
        let way = [from, filter.position()];
        let is_among_pipes = self.is_among_pipes();
        let mut score = 0.0;
        let mut false_ends = Vec::new();
        for (&id, landmark) in &mut self.all {
            let is_passed = landmark.is_passed(way, filter);
            if is_passed {
                score += landmark.miss_probability().ln();
                landmark.passes += 1;
            }
            let is_no_end = || {
                is_passed && landmark.may_be_jam() || landmark.is_feature_left_behind(way, filter)
            };
            false_ends.extend((is_among_pipes && is_no_end()).then_some(id));
        }
        // In a tank that a pipe leads from, it is a ladder that has been passed.
        if false_ends.is_empty() || self.iter().any(|other| is_tank_around(other, way[1])) {
            return score;
        }
        for id in false_ends {
            self.forget(id, bank);
        }
        score
    }

    /// Those that the robot of `filter` may have felt.
    pub fn candidates(
        &self,
        filter: &Kalman,
        observation: &Observation,
    ) -> impl Iterator<Item = Association> {
        let (point, normal) = touched(&filter.state(), observation);
        let is_among_pipes = self.is_among_pipes();
        let is_in_round_place = self.is_in_round_place();
        self.all.iter().filter_map(move |(&id, landmark)| {
            let may_be_strip = is_among_pipes && landmark.target.trust == Trust::Unproven;
            let credit = if may_be_strip { STRIP_CREDIT } else { 1.0 };
            let tangent = filter.shape(&landmark.target).tangent(point);
            let is_near = tangent.normal().dot(&normal) > MOST_LEAN.cos()
                && tangent.height(point).abs() < EXTENSION;
            let gap = is_near.then(|| landmark.gap(point))??;
            let may_run_on = !is_in_round_place && landmark.target.trust == Trust::Flat;
            let extension = if may_run_on {
                FLAT_EXTENSION
            } else {
                EXTENSION
            };
            (gap.norm() + SPOT_REACH < extension).then(|| Association {
                target: TouchedSurface {
                    role: (may_run_on && landmark.is_solid()).then_some(Role::Solid),
                    ..landmark.target
                },
                gap,
                landmark: Some(id),
                familiarity: credit * landmark.familiarity(),
                is_learned: true,
            })
        })
    }

    /// Those that are proven. Once a tank's ladder has been met again, a feature that was met only once is left out,
    /// so that it does not lure the robot away.
    fn believed(&self) -> impl Iterator<Item = (&LandmarkId, &Landmark)> {
        let has_ladder = !self.is_among_pipes() && self.has_feature_met_again();
        self.all
            .iter()
            .filter(move |(_, landmark)| match landmark.target.trust {
                Trust::Unproven => false,
                Trust::Narrow => !has_ladder || landmark.is_feature_met_again(),
                _ => true,
            })
    }

    /// The believed ones near `point`, as a rectangle round each spot.
    pub fn surfaces_near(
        &self,
        point: Point,
        reach: f64,
        filter: &Kalman,
    ) -> impl Iterator<Item = Surface> {
        let believed = self.believed().map(|(_, landmark)| landmark);
        let in_reach = believed.filter(move |landmark| landmark.spots().has_any(point, reach));
        in_reach.flat_map(move |landmark| {
            let shape = filter.shape(&landmark.target);
            let trust = landmark.target.trust;
            let role = self.role(landmark, point, filter);
            let width = if trust == Trust::Narrow {
                FEATURE_WIDTH
            } else {
                2.0 * SPOT_REACH
            };
            landmark.spots().within(point, reach).map(move |(spot, _)| {
                let tangent = shape.tangent(spot);
                let may_bend = landmark.is_pipe() && self.may_bend_at(landmark, spot, filter);
                let deviation = if may_bend { bends::WALL_DEVIATION } else { 0.0 };
                Surface {
                    deviation,
                    role,
                    is_curved: shape.is_curved() || trust == Trust::Patch,
                    ..Surface::new(
                        tangent.foot(spot),
                        tangent.normal(),
                        [width, 2.0 * SPOT_REACH],
                    )
                }
            })
        })
    }

    /// The believed ones, each fixed where `filter` has it.
    pub fn fixed(&self, filter: &Kalman) -> BTreeMap<LandmarkId, Landmark> {
        let fix = |(&id, landmark): (&LandmarkId, &Landmark)| {
            let mut spots = landmark.spots().points();
            let role = spots.find_map(|spot| self.role(landmark, spot, filter));
            let mut landmark = landmark.clone();
            landmark.target.role = role;
            landmark.fix_as(filter);
            (id, landmark)
        };
        self.believed().map(fix).collect()
    }

    pub(super) fn in_filter(&self) -> impl Iterator<Item = (LandmarkId, &Landmark)> {
        let all = self.all.iter().map(|(&id, landmark)| (id, landmark));
        all.filter(|(_, landmark)| landmark.target.slot.is_some())
    }

    /// `observation` is its first touch.
    pub fn begin(
        &mut self,
        surface: NewSurface,
        observation: &Observation,
        now: Seconds,
        bank: &mut FilterBank,
    ) -> LandmarkId {
        self.make_room(bank);
        let slot = bank.add_surface(&[vec![UNKNOWN_DISTANCE], surface.deviations].concat());
        let target = TouchedSurface {
            shape: surface.shape,
            slot: Some(slot),
            trust: surface.trust,
            role: None,
        };
        let id = self.insert(target);
        self.square_up(id, bank);
        bank.touch(&self.target(id, bank.leader()), observation);
        let first = Observation {
            is_first: true,
            ..*observation
        };
        self.count_contact(id);
        self.note_touch(id, &first, now, bank);
        id
    }

    /// Before each touch is taken.
    pub fn advance_serial(&mut self) {
        self.serial += 1;
    }

    pub(super) fn insert(&mut self, target: TouchedSurface) -> LandmarkId {
        let id = LandmarkId(self.serial);
        self.all.insert(id, Landmark::new(target));
        id
    }

    pub fn count_contact(&mut self, id: LandmarkId) {
        self.all
            .entry(id)
            .and_modify(|landmark| landmark.contacts += 1);
    }

    /// The filters have taken `observation` for a touch of this landmark.
    pub fn note_touch(
        &mut self,
        id: LandmarkId,
        observation: &Observation,
        now: Seconds,
        bank: &mut FilterBank,
    ) {
        // Of the thousands of touches in a round tank, some pair would otherwise seem flat by chance.
        let caution = if self.is_in_round_place() {
            ROUND_CAUTION
        } else {
            1.0
        };
        let is_among_pipes = self.is_among_pipes();
        let Some(landmark) = self.all.get_mut(&id) else {
            return;
        };
        let (point, normal) = touched(&bank.leader().state(), observation);
        let spot = Spot {
            point,
            normal,
            time: now,
            toward: observation.toward,
        };
        landmark.add_spot(spot, caution, is_among_pipes);
        landmark.last_touch = now;
        self.prove_by_corner(id);
        self.has_broad_wall = self.has_broad_wall || self.all[&id].is_broad_wall();
        self.square_up(id, bank);
        self.centre_domes(bank.leader());
        if observation.is_first {
            self.part_from_far_face(id, point, bank);
            self.forget_false_bearings(id, bank);
        }
    }

    pub(super) fn cylinders(&self, filter: &Kalman) -> impl Iterator<Item = (&Landmark, Cylinder)> {
        let round = self
            .iter()
            .filter(|landmark| landmark.target.trust == Trust::Round);
        round.filter_map(|landmark| match filter.shape(&landmark.target) {
            Shape::Cylinder(cylinder) => Some((landmark, cylinder)),
            _ => None,
        })
    }

    /// A tank's first fit is rough. Only once its wall is well known can the planes that lie on that be told from a ladder.
    fn forget_false_bearings(&mut self, touched: LandmarkId, bank: &mut FilterBank) {
        let landmark = &self.all[&touched];
        if landmark.is_tank()
            && landmark.is_well_known()
            && let Shape::Cylinder(tank) = bank.leader().shape(&landmark.target)
        {
            self.forget_parts(|other| feigns_bearing(&tank, other), bank);
        }
    }

    pub(super) fn forget_parts(
        &mut self,
        is_part: impl Fn(&Landmark) -> bool,
        bank: &mut FilterBank,
    ) {
        let parts = self.all.iter().filter(|(_, landmark)| is_part(landmark));
        let parts = Vec::from_iter(parts.map(|(&id, _)| id));
        for &id in &parts {
            self.forget(id, bank);
        }
        if !parts.is_empty() {
            self.has_broad_wall = self.all.values().any(Landmark::is_broad_wall);
        }
    }

    /// Keeps each dome on its tank's axis, as `filter` has that.
    fn centre_domes(&mut self, filter: &Kalman) {
        let tanks: Vec<_> = self.cylinders(filter).map(|(_, tank)| tank).collect();
        for landmark in self.all.values_mut() {
            if let Shape::Dome(dome) = &mut landmark.target.shape {
                tanks.iter().for_each(|tank| dome.centre_in(tank));
            }
        }
    }

    pub(super) fn make_room(&mut self, bank: &mut FilterBank) {
        let is_unproven = |landmark: &Landmark| landmark.target.trust == Trust::Unproven;
        let only_unproven = self.count(Trust::Unproven) >= MOST_UNPROVEN;
        if !only_unproven && self.in_filter().count() < MOST_IN_FILTER {
            return;
        }
        let choices = self
            .in_filter()
            .filter(|(_, landmark)| !only_unproven || is_unproven(landmark));
        if let Some((stalest, _)) = choices.min_by(|a, b| a.1.last_touch.total_cmp(&b.1.last_touch))
        {
            self.retire(stalest, bank);
        }
    }

    fn retire(&mut self, id: LandmarkId, bank: &mut FilterBank) {
        let keeps_patches = self.may_be_strips();
        let Some(mut landmark) = self.forget(id, bank) else {
            return;
        };
        if landmark.target.trust == Trust::Unproven && keeps_patches && landmark.is_patch() {
            landmark.target.trust = Trust::Patch;
            landmark.target.shape = landmark.target.shape.blurred(PATCH_DEVIATION);
        }
        if landmark.target.trust != Trust::Unproven {
            self.all.insert(id, landmark);
        }
    }

    /// Gives it, fixed where the leader had it.
    fn forget(&mut self, id: LandmarkId, bank: &mut FilterBank) -> Option<Landmark> {
        let mut landmark = self.all.remove(&id)?;
        let target = landmark.target;
        landmark.fix_as(bank.leader());
        bank.remove_surface(&target);
        let slots = self
            .all
            .values_mut()
            .filter_map(|other| other.target.slot.as_mut());
        for slot in slots.filter(|slot| target.slot.is_some_and(|freed| **slot > freed)) {
            *slot -= target.shape.size();
        }
        Some(landmark)
    }
}
