//! Joins the sensors' readings and the robot's motion into contacts that last, and gives an observation of each.
//!
//! All is in the odometry's frame, which no correction of the pose moves.

use super::{
    body_motion::BodyMotion,
    false_alarms::{FalseAlarms, Trial},
    hindrance::{Hindrance, LOSS_TIME},
    reading::{Reading, Sensor},
    track::{Sensing, Track},
};
use crate::{
    base::{
        filter::Persistence,
        geometry::{Point, Seconds, Vector, tangential, unit},
    },
    vehicle::{ContactId, MeasuredDirection, OPPOSING, Observation},
};
use std::{collections::VecDeque, ops::RangeInclusive};

/// A reading is of a contact within this many standard deviations of it, which is kept within this range, rad.
const GATE_DEVIATIONS: f64 = 3.0;
const GATE: RangeInclusive<f64> = 0.3..=0.9;
/// When nothing else tells, what is touched is taken to be where the robot was going, with this spread, rad.
const AHEAD_SPREAD: f64 = 0.6;
/// A switch that has been quiet for this long has been released, s.
const RELEASE_TIME: Seconds = 0.12;
/// A loss of velocity shows a new surface if it is over this, m/s, plus so many standard deviations of the odometry's noise,
/// plus what a friction of this coefficient takes on the surfaces that are known.
const TELLING_LOSS: f64 = 0.05;
const NOISE_DEVIATIONS: f64 = 2.5;
const MOST_FRICTION: f64 = 0.7;
/// The spread of its direction, rad.
const LOSS_SPREAD: f64 = 0.5;
/// The robot must make under this share of it that way.
const STOPPED_SHARE: f64 = 0.3;
/// If no sensor feels anything, it must be this share of the full loss for this long, s. Less may be an autopilot that has wound up.
const UNSENSED_TIME: Seconds = 0.3;
const UNSENSED_SHARE: f64 = 0.5;
/// The robot's motion is remembered for this long, s. Its velocity before a touch is that up to so long ago.
const HISTORY: Seconds = 0.5;
const APPROACH: RangeInclusive<Seconds> = 0.07..=0.22;
/// At most this many contacts are followed, which bounds the work of a tick.
const MOST_TRACKS: usize = 12;

#[derive(Debug, Default)]
pub struct ContactTracker {
    tracks: Vec<(Track, Trial)>,
    next_id: u64,
    hindrance: Hindrance,
    false_alarms: FalseAlarms,
    /// Newest first.
    history: VecDeque<BodyMotion>,
    /// When a reading last came that did not tell where the touch is.
    last_vague: Option<Seconds>,
    /// How long the robot has been held back by something that no sensor feels.
    unfelt_hold: Persistence,
}

impl ContactTracker {
    /// Once a tick. Gives an observation of each contact that is believed.
    pub fn update(&mut self, readings: &[Reading], motion: &BodyMotion) -> Vec<Observation> {
        let response_time = motion.limits.response_time;
        self.hindrance
            .update(motion.command, motion.velocity, response_time, motion.dt);
        self.history.push_front(*motion);
        self.history.retain(|past| motion.now - past.now < HISTORY);
        for (track, _) in &mut self.tracks {
            track.follow(motion);
        }
        let (telling, vague): (Vec<&Reading>, Vec<_>) = readings
            .iter()
            .partition(|reading| reading.telling_direction().is_some());
        for reading in &telling {
            self.take_telling(reading, motion);
        }
        if !vague.is_empty() {
            self.take_vague(&vague, motion);
        }
        self.take_loss(readings, motion);
        let observations = self.judge(readings, motion);
        self.hindrance
            .note_touches(observations.iter().map(|touch| touch.toward.mean));
        observations
    }

    /// The direction of the contact that was begun last, if it is still followed.
    pub fn latest_direction(&self) -> Option<Vector> {
        self.tracks.last().map(|(track, _)| track.toward().mean)
    }

    fn take_telling(&mut self, reading: &Reading, motion: &BodyMotion) {
        let Some(mut direction) = reading.direction() else {
            return;
        };
        let mut reading = *reading;
        // A force is the sum of all that is touched.
        let is_sum = !reading.sensor.feels_lasting_touch();
        let shares = |track: &Track| {
            is_sum && track.is_touched && track.toward().mean.dot(&direction.mean) > OPPOSING
        };
        let sharing = self.tracks.iter().filter(|(track, _)| shares(track));
        if sharing.count() > 1 {
            for (track, _) in self.tracks.iter_mut().filter(|(track, _)| shares(track)) {
                track.sensing = Sensing::Vague;
            }
            return;
        }
        if is_sum && self.matching(direction).is_none() {
            direction.mean = unit(self.unexplained(direction.mean)).unwrap_or(direction.mean);
            reading.toward = Some(direction);
        }
        let track = self.track_for(direction, motion);
        track.take(&reading);
        track.told_by = Some(reading.sensor);
        track.sensing = Sensing::Felt;
        track.ends_in_silence |= reading.sensor.feels_lasting_touch();
    }

    fn take_vague(&mut self, readings: &[&Reading], motion: &BodyMotion) {
        let before = self.last_vague.replace(motion.now);
        let has_begun = before.is_none_or(|time| motion.now - time > RELEASE_TIME);
        let is_possible = |direction: &MeasuredDirection| {
            let allows = |reading: &&Reading| reading.may_be_of(direction.mean, &motion.hull);
            readings.iter().any(allows)
        };
        let mut is_explained = false;
        let mut is_sustained = false;
        for (track, _) in &mut self.tracks {
            if !is_possible(&track.toward()) {
                continue;
            }
            is_sustained = true;
            // Another sensor that has told a surface apart would tell it again.
            let is_others = |sensor| readings.iter().all(|reading| reading.sensor != sensor);
            let may_be_it = track.is_at_hand() && !track.told_by.is_some_and(is_others);
            is_explained |= may_be_it || track.sensing == Sensing::Felt;
            if track.sensing == Sensing::Silent {
                track.sensing = Sensing::Vague;
            }
        }
        // The touch has moved to another edge of the hull, with no pause between.
        let has_moved = !is_sustained && readings[0].sure_point().is_some();
        if !(has_begun || has_moved) || is_explained {
            return;
        }
        let ahead = motion.heading.or_else(|| unit(self.approach()));
        let ahead = ahead.map(|ahead| MeasuredDirection::new(ahead, AHEAD_SPREAD));
        let felt = readings.iter().filter_map(|reading| reading.direction());
        let felt: Vector = felt.map(|direction| direction.mean).sum();
        let felt = unit(felt).map(|felt| MeasuredDirection::new(felt, AHEAD_SPREAD));
        let fused = ahead
            .into_iter()
            .chain(felt)
            .reduce(MeasuredDirection::fused);
        if let Some(guess) = fused.filter(is_possible).or(felt) {
            let track = self.track_for(guess, motion);
            track.sensing = Sensing::Felt;
            track.ends_in_silence = readings[0].sensor.feels_lasting_touch();
        }
    }

    /// Shares the velocity that is being lost among the contacts, and begins another if they cannot explain it.
    fn take_loss(&mut self, readings: &[Reading], motion: &BodyMotion) {
        let loss = self.hindrance.loss();
        let rest = self.unexplained(loss);
        let least = TELLING_LOSS
            + NOISE_DEVIATIONS * self.hindrance.noise_over(LOSS_TIME)
            + MOST_FRICTION * (loss - rest).norm();
        let is_stopped = unit(rest).is_some_and(|toward| {
            rest.norm() > least
                && motion.velocity.dot(&toward).abs()
                    < STOPPED_SHARE * rest.norm() + self.hindrance.noise_over(motion.dt)
        });
        let is_firm =
            is_stopped && rest.norm() > UNSENSED_SHARE * Hindrance::full_loss(&motion.limits);
        let is_lasting = self.unfelt_hold.update(is_firm, motion.dt) > UNSENSED_TIME;
        // A sensor that tells each surface apart would have felt this one.
        let may_hide_it = |reading: &&Reading| {
            let is_vague =
                reading.sensor == Sensor::Wrench || reading.telling_direction().is_none();
            is_vague && unit(rest).is_some_and(|toward| reading.may_be_of(toward, &motion.hull))
        };
        let witness = readings.iter().find(may_hide_it);
        if is_stopped && (witness.is_some() || is_lasting && motion.may_touch_unfelt) {
            let track = self.track_for(
                MeasuredDirection::new(rest.normalize(), LOSS_SPREAD),
                motion,
            );
            track.ends_in_silence |= witness.is_some_and(|by| by.sensor.feels_lasting_touch());
            if witness.is_some() && track.sensing == Sensing::Silent {
                track.sensing = Sensing::Vague;
            }
        }
        let is_active = |track: &Track| track.is_touched || track.sensing != Sensing::Silent;
        let touched: Vec<_> = self
            .touched()
            .map(|track| (track.id(), track.toward().mean))
            .collect();
        for (track, _) in &mut self.tracks {
            let others = touched.iter().filter(|(id, _)| *id != track.id());
            let share = others.map(|&(_, toward)| toward).fold(loss, tangential);
            if is_active(track) || !track.ends_in_silence {
                track.take_loss(share, motion.dt);
            }
        }
    }

    fn judge(&mut self, readings: &[Reading], motion: &BodyMotion) -> Vec<Observation> {
        let touched: Vec<_> = self.touched().map(Track::id).collect();
        let count = self.tracks.len();
        let impact = readings.iter().find_map(|reading| reading.stamp);
        let impact = impact.and_then(|stamp| self.centre_at(stamp));
        let points = readings.iter().filter_map(Reading::sure_point);
        let mut observations = Vec::new();
        for (track, trial) in &mut self.tracks {
            let is_alone = count == 1 || touched == [track.id()];
            let was_touched = track.is_touched;
            track.judge(motion, &self.hindrance, is_alone);
            if let Some(centre) = impact.filter(|_| !was_touched && !track.ends_in_silence) {
                track.backdate(centre);
            }
            let is_first = !trial.is_reported;
            if self.false_alarms.believes(trial, track, motion) {
                observations.push(track.observation(points.clone(), is_first));
            }
        }
        self.tracks.retain(|(track, _)| !track.is_over());
        self.merge_twins();
        observations
    }

    /// Of two contacts that have come to face one way, the older is kept.
    fn merge_twins(&mut self) {
        let touched: Vec<_> = self
            .touched()
            .map(|track| (track.id(), track.toward()))
            .collect();
        self.tracks.retain(|(track, _)| {
            let mut older = touched.iter().filter(|(id, _)| id.0 < track.id().0);
            !older.any(|&(_, toward)| is_within_gate(toward, track.toward()))
        });
    }

    fn touched(&self) -> impl Iterator<Item = &Track> {
        let tracks = self.tracks.iter().map(|(track, _)| track);
        tracks.filter(|track| track.is_touched)
    }

    /// The part of a force or a loss that the contacts of the last tick cannot have given.
    fn unexplained(&self, push: Vector) -> Vector {
        let mut axes: Vec<Vector> = Vec::new();
        for track in self.touched() {
            axes.extend(unit(
                axes.iter().copied().fold(track.toward().mean, tangential),
            ));
        }
        axes.into_iter().fold(push, tangential)
    }

    fn matching(&self, direction: MeasuredDirection) -> Option<usize> {
        let towards = self.tracks.iter().map(|(track, _)| track.toward());
        let cosine = |toward: &MeasuredDirection| toward.mean.dot(&direction.mean);
        let (index, _) = towards
            .enumerate()
            .filter(|&(_, toward)| is_within_gate(toward, direction))
            .max_by(|a, b| cosine(&a.1).total_cmp(&cosine(&b.1)))?;
        Some(index)
    }

    /// The contact that lies in this direction, which is begun if there is none.
    fn track_for(&mut self, direction: MeasuredDirection, motion: &BodyMotion) -> &mut Track {
        let index = self.matching(direction).unwrap_or_else(|| {
            if self.tracks.len() == MOST_TRACKS {
                self.tracks.remove(0);
            }
            self.next_id += 1;
            let track = Track::new(ContactId(self.next_id), direction, motion);
            self.tracks.push((track, Trial::new(self.approach())));
            self.tracks.len() - 1
        });
        &mut self.tracks[index].0
    }

    /// The robot's velocity a moment ago.
    fn approach(&self) -> Vector {
        let now = self.history.front().map_or(0.0, |newest| newest.now);
        let past = self.history.iter();
        let past = past.filter(|past| APPROACH.contains(&(now - past.now)));
        let (sum, count) = past.fold((Vector::zeros(), 0.0), |(sum, count), past| {
            (sum + past.velocity, count + 1.0)
        });
        sum / f64::max(count, 1.0)
    }

    /// Where the centre was at this time of the odometry's clock. It flew on until it was stopped, so that is not between two samples.
    fn centre_at(&self, stamp: Seconds) -> Option<Point> {
        let before = self.history.iter().find(|past| past.stamp <= stamp)?;
        let elapsed = stamp - before.stamp;
        (elapsed < HISTORY).then(|| before.centre + before.velocity * elapsed)
    }
}

fn is_within_gate(a: MeasuredDirection, b: MeasuredDirection) -> bool {
    let gate = GATE_DEVIATIONS * a.worst_spread().hypot(b.worst_spread());
    a.mean.angle(&b.mean) < gate.clamp(*GATE.start(), *GATE.end())
}
