//! All that was measured while a map was learned, and what hindsight makes of it.
//!
//! The filter's landmarks are already the best that all the touches give. With those fixed, a smoother gives the best track too.

use super::{
    drift::{Grade, PoseDeviation, State, YAW, map_from_reference, position},
    kalman::{Kalman, TouchedSurface},
    landmark::{Landmark, LandmarkId},
    log::{Entry, Log, MOST_STEPS, Touched},
    rectangles::rectangles,
    smoother::Smoother,
    uncertainty::worst_deviation,
};
use crate::{
    base::geometry::{Point, Pose, Seconds},
    map::{FrameDeviation, Surface},
};
use nalgebra::Matrix4;
use std::collections::BTreeMap;

/// Smoothing takes a small computer about this long for each step, s.
const TIME_PER_STEP: Seconds = 2e-5;
/// A smaller move than this is none, m, so that exact odometry gives the track that was flown.
pub const LEAST_CORRECTION: f64 = 1e-3;
/// A grade of odometry fits a flight if no more than this share of its touches are outliers.
const MOST_OUTLIERS: f64 = 0.01;
/// Nothing can be touched to find the start again, so it too is only as sure as the surfaces make it.
/// With ordinary odometry it is allowed these standard deviations, m and rad.
const START_POSITION: f64 = 0.5;
const START_YAW: f64 = 0.1;

/// A copy to work on, off the control path.
#[derive(Debug)]
pub struct Survey {
    pub(super) log: Log,
    pub(super) landmarks: BTreeMap<LandmarkId, Landmark>,
    /// The grade that is believed now, and then each worse one.
    pub(super) grades: Vec<Grade>,
}

/// Something of each step of the log, which holds from that step's time until the next.
#[derive(Debug, Default)]
struct Timeline<T>(Vec<(Seconds, T)>);

impl<T: Copy> Timeline<T> {
    /// None before the first step, and after the last of a log that is full.
    fn at(&self, time: Seconds) -> Option<T> {
        let begun = self.0.partition_point(|&(from, _)| from <= time);
        let in_force = begun.checked_sub(1).filter(|_| begun < MOST_STEPS)?;
        Some(self.0[in_force].1)
    }
}

/// Moves each point from where the robot then thought it was to where it now seems to have been.
#[derive(Debug, Default)]
pub struct TrackCorrection(Timeline<Pose>);

impl TrackCorrection {
    /// The move of what was found at this time.
    pub fn at(&self, time: Seconds) -> Pose {
        self.0.at(time).unwrap_or_default()
    }

    pub fn point(&self, point: Point, time: Seconds) -> Point {
        let moved = self.at(time) * point;
        if (moved - point).norm() < LEAST_CORRECTION {
            point
        } else {
            moved
        }
    }
}

/// How sure the smoothed track is of where it lies among the surfaces, as covariances of x, y, z and yaw.
#[derive(Debug, Default)]
pub struct TrackDeviations(Timeline<Matrix4<f64>>);

impl TrackDeviations {
    /// The standard deviation of the position at this time, m. `then` is what the robot made of that at the time.
    pub fn at(&self, time: Seconds, then: f64) -> f64 {
        match self.0.at(time) {
            Some(covariance) => worst_deviation(&covariance),
            None => then.max(self.of_start().map_or(0.0, |start| start.position)),
        }
    }

    pub fn of_start(&self) -> Option<FrameDeviation> {
        let TrackDeviations(Timeline(steps)) = self;
        let (_, covariance) = steps.first()?;
        Some(FrameDeviation {
            position: worst_deviation(covariance),
            yaw: covariance[(YAW, YAW)].sqrt(),
        })
    }
}

impl Survey {
    /// How long a small computer may take to find the correction.
    pub fn duration(&self) -> Seconds {
        TIME_PER_STEP * self.log.len() as f64
    }

    /// Slow.
    pub fn smoothed(&self) -> SmoothedTrack<'_> {
        let entries: Vec<_> = self.log.entries().collect();
        let flights = entries.chunk_by(|_, next| next.start.is_none());
        let smoothed = |entries: &[_]| {
            let smoother = self.best_filtered(entries)?;
            Some(SmoothedFlight {
                entries: entries.to_vec(),
                grade: smoother.grade(),
                states: smoother.states(),
            })
        };
        SmoothedTrack {
            survey: self,
            flights: flights.filter_map(smoothed).collect(),
        }
    }

    /// The grade that is believed now may be too good for the whole flight. It then loses the track, and never finds it again.
    fn best_filtered(&self, flight: &[&Entry]) -> Option<Smoother> {
        let touches: usize = flight.iter().map(|entry| entry.touches.len()).sum();
        let mut best: Option<Smoother> = None;
        for &grade in &self.grades {
            let smoother = self.filter(flight, grade, PoseDeviation::NONE)?;
            if smoother.outliers() as f64 <= MOST_OUTLIERS * touches as f64 {
                return Some(smoother);
            }
            best = best
                .into_iter()
                .chain([smoother])
                .min_by_key(Smoother::outliers);
        }
        best
    }

    /// The start is taken to be less sure than it was logged, by `slack`.
    fn filter(&self, flight: &[&Entry], grade: Grade, slack: PoseDeviation) -> Option<Smoother> {
        let start = flight[0].start.as_ref()?;
        // The start was logged before the grade was known.
        let covariance = start.state_covariance() + grade.prior(slack, false);
        let mut smoother = Smoother::new(Kalman::new(start.state(), covariance), grade);
        for entry in flight {
            let touches = entry.touches.iter();
            let known = touches.filter_map(|(touched, felt)| Some((self.target(touched)?, felt)));
            smoother.take(&entry.step, entry.slip, known);
        }
        Some(smoother)
    }

    fn target<'a>(&'a self, touched: &'a Touched) -> Option<&'a TouchedSurface> {
        match touched {
            Touched::Given(target) => Some(target),
            Touched::Learned(id) => Some(&self.landmarks.get(id)?.target),
        }
    }
}

/// An unbroken part of the log, with the grade that suits it and the best state after each step.
struct SmoothedFlight<'a> {
    entries: Vec<&'a Entry>,
    grade: Grade,
    states: Vec<State>,
}

/// The best track for each unbroken flight of a survey.
pub struct SmoothedTrack<'a> {
    survey: &'a Survey,
    flights: Vec<SmoothedFlight<'a>>,
}

impl SmoothedTrack<'_> {
    /// Of the places that the robot flew by.
    pub fn correction(&self) -> TrackCorrection {
        self.correction_from(|entry| &entry.flown_by)
    }

    /// `believed` gives the state that the points were placed by.
    fn correction_from(&self, believed: fn(&Entry) -> &State) -> TrackCorrection {
        let mut moves = Vec::new();
        for flight in &self.flights {
            for (entry, smoothed) in flight.entries.iter().zip(&flight.states) {
                let end = entry.step.end;
                let then = map_from_reference(believed(entry), end.position);
                let now = map_from_reference(smoothed, end.position);
                moves.push((end.time, now * then.inverse()));
            }
        }
        TrackCorrection(Timeline(moves))
    }

    /// The landmarks as rectangles, as far as each was touched.
    pub fn surfaces(&self) -> Vec<Surface> {
        let of_spots = self.correction_from(|entry| &entry.state);
        let landmarks = Vec::from_iter(self.survey.landmarks.values());
        let states = self.flights.iter().flat_map(|flight| &flight.states);
        let track = Vec::from_iter(states.map(position));
        rectangles(&landmarks, |spot, time| of_spots.point(spot, time), &track)
    }

    pub fn deviations(&self) -> TrackDeviations {
        let mut deviations = Vec::new();
        for flight in &self.flights {
            let Grade(grade) = flight.grade;
            let drifting = flight.entries[0].step.drifting;
            let slack = PoseDeviation {
                position: drifting.position * grade * START_POSITION,
                yaw: drifting.yaw * grade * START_YAW,
            };
            let loose = self.survey.filter(&flight.entries, flight.grade, slack);
            let times = flight.entries.iter().map(|entry| entry.step.end.time);
            deviations.extend(times.zip(loose.iter().flat_map(Smoother::covariances)));
        }
        TrackDeviations(Timeline(deviations))
    }
}
