//! Corrects the odometry by touch: it tracks a pose that is known, and searches for one that is not.

use super::{
    drift::{PoseDeviation, map_from_reference, pose_covariance, state_at},
    motion::{Drifting, OdometryReading, StepCutter},
    search::Search,
    tracker::Tracker,
    uncertainty::{RelativeTo, Uncertainty},
};
use crate::{
    base::geometry::{Point, Pose, Seconds, yaw_of},
    map::{Map, Surface},
    vehicle::{Observation, OdometrySample},
};
use std::sync::Arc;

#[derive(Debug)]
pub struct Corrector {
    /// The transform from the map to the odometry when the robot was last placed. It makes the frame level.
    reference_from_odom: Pose,
    /// Whether the tracker has yet to hear where the robot is, with the deviation that the placing had.
    pending: Option<Option<PoseDeviation>>,
    cutter: StepCutter,
    pub tracker: Tracker,
    search: Option<Search>,
}

impl Corrector {
    pub fn new(map_from_odom: Pose, drifting: Drifting) -> Corrector {
        let mut corrector = Corrector {
            reference_from_odom: map_from_odom,
            pending: None,
            cutter: StepCutter::new(drifting),
            tracker: Tracker::default(),
            search: None,
        };
        corrector.place(map_from_odom, None);
        corrector
    }

    /// Ends any search. With no `deviation`, the pose is taken to have been measured out by hand.
    pub fn place(&mut self, map_from_odom: Pose, deviation: Option<PoseDeviation>) {
        self.reference_from_odom = map_from_odom;
        self.pending = Some(deviation);
        self.search = None;
        self.cutter.restart();
        // The position follows with the next odometry.
        self.tracker
            .place(&state_at(Point::origin(), 0.0), deviation);
    }

    pub fn begin_search(&mut self, map: Arc<Map>) {
        self.search = Some(Search::new(map));
    }

    pub fn end_search(&mut self) {
        self.search = None;
    }

    pub fn is_searching(&self) -> bool {
        self.search.is_some()
    }

    /// How sure the pose is that a search has found. None until it has.
    pub fn found(&self) -> Option<PoseDeviation> {
        let search = self.search.as_ref().filter(|search| search.is_done())?;
        Some(search.leader()?.pose_deviation())
    }

    /// Takes one tick, whose `touches` are in the odometry's frame. Gives the transform from the map, when there is a new one.
    pub fn update(
        &mut self,
        now: Seconds,
        odometry: &OdometrySample,
        touches: &[Observation],
        is_learning: bool,
    ) -> Option<Pose> {
        let reference = self.reference_from_odom;
        let pose = reference * odometry.pose;
        let reading = OdometryReading {
            time: now,
            position: pose.translation.vector.into(),
            velocity: reference * odometry.velocity,
            yaw: yaw_of(&pose),
        };
        if let Some(deviation) = self.pending.take() {
            self.tracker
                .place(&state_at(reading.position, 0.0), deviation);
        }
        let step = self
            .cutter
            .add(reading, touches.iter().map(|touch| touch.moved(&reference)));
        let (state, end) = match &mut self.search {
            Some(search) => {
                if let Some(step) = step {
                    search.add(step);
                }
                let end = search.work()?;
                (search.leader()?.state(), end)
            }
            None => {
                self.tracker.take(step?, is_learning);
                (self.tracker.leader().state(), reading)
            }
        };
        Some(map_from_reference(&state, end.position) * reference)
    }

    /// In a search it is that of the likeliest pose, if there is one yet.
    pub fn uncertainty(&self, relative_to: RelativeTo) -> Option<Uncertainty> {
        let (whole, grade) = match &self.search {
            Some(search) => (search.leader()?.state_covariance(), Search::GRADE),
            None => (
                self.tracker.covariance(relative_to),
                self.tracker.leader().grade(),
            ),
        };
        Some(Uncertainty {
            covariance: pose_covariance(&whole),
            grade,
        })
    }

    pub fn has_surfaces(&self) -> bool {
        self.search.is_some() || self.tracker.leader().has_surfaces()
    }

    pub fn surfaces_near(&self, point: Point, reach: f64) -> Vec<Surface> {
        match &self.search {
            Some(search) => search
                .map()
                .surfaces()
                .within(point, reach)
                .copied()
                .collect(),
            None => self.tracker.leader().surfaces_near(point, reach),
        }
    }
}
