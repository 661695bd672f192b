//! Cuts the flight into *steps*: what the odometry measured over a short way, and what was touched meanwhile.
//!
//! All is in the *reference frame*, which is the odometry's as it was last placed on the map.

use crate::{
    base::geometry::{Point, Pose, Seconds, Vector, wrap},
    vehicle::Observation,
};

/// A step ends after this far, m, or this long, s. In contact it ends sooner.
const LONGEST_WAY: f64 = 0.25;
const LONGEST_TIME: Seconds = 2.0;
const LONGEST_CONTACT: Seconds = 0.5;
/// A contact is over after this long without an observation, s.
const RELEASE_TIME: Seconds = 0.3;
/// A lasting contact is measured again only after a slide of this far, m, since its errors would repeat.
const LEAST_SLIDE: f64 = 0.15;
/// A direction with a larger spread than this, rad, is given this long to become surer before it is first used, s.
const ROUGH: f64 = 0.1;
const RIPENING_TIME: Seconds = 0.14;
/// The odometry's jitter is a mean over about this many ticks.
const JITTER_TICKS: f64 = 100.0;

/// The robot on one tick.
#[derive(Clone, Copy, Debug)]
pub struct OdometryReading {
    pub time: Seconds,
    pub position: Point,
    pub velocity: Vector,
    pub yaw: f64,
}

/// An axis on which the odometry has something absolute to go by.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, strum::EnumString, strum::IntoStaticStr, strum::VariantNames,
)]
#[strum(serialize_all = "snake_case")]
pub enum DriftFreeAxis {
    /// By a depth sensor.
    Vertical,
    /// By a compass.
    Yaw,
}

/// How much of its usual drift the odometry has: on each axis of its position, and in yaw.
#[derive(Clone, Copy, Debug)]
pub struct Drifting {
    pub position: Vector,
    pub yaw: f64,
}

impl Drifting {
    pub const NONE: Drifting = Drifting {
        position: Vector::new(0.0, 0.0, 0.0),
        yaw: 0.0,
    };

    /// Even a depth sensor or a compass wanders by this share of what dead reckoning does.
    const RESIDUE: f64 = 0.05;

    pub fn is_none(&self) -> bool {
        self.position == Vector::zeros()
    }

    pub fn except(axes: &[DriftFreeAxis]) -> Drifting {
        let share = |axis| {
            if axes.contains(&axis) {
                Drifting::RESIDUE
            } else {
                1.0
            }
        };
        Drifting {
            position: Vector::new(1.0, 1.0, share(DriftFreeAxis::Vertical)),
            yaw: share(DriftFreeAxis::Yaw),
        }
    }
}

#[derive(Clone, Debug)]
pub struct Motion {
    pub end: OdometryReading,
    pub duration: Seconds,
    pub shift: Vector,
    /// How far the body turned, rad.
    pub turn: f64,
    pub drifting: Drifting,
    /// Their places are from where the step ends.
    pub observations: Vec<Observation>,
}

/// One thing that is being touched.
#[derive(Debug)]
struct Run {
    latest: Observation,
    began: Seconds,
    last_felt: Seconds,
    /// Where it was last measured. None until it has been.
    measured_at: Option<Point>,
}

impl Run {
    /// Whether its first measurement is due.
    fn is_ripe(&self, now: Seconds) -> bool {
        let is_sure = self.latest.toward.worst_spread() < ROUGH;
        self.measured_at.is_none() && (is_sure || now - self.began > RIPENING_TIME)
    }

    /// Its latest observation, if that is news. The robot is now at `end`.
    fn measure(&mut self, end: &OdometryReading, jitter: f64) -> Option<Observation> {
        let has_slid = |before: Point| (self.latest.centre - before).norm() >= LEAST_SLIDE;
        if !self.is_ripe(end.time) && !self.measured_at.is_some_and(has_slid) {
            return None;
        }
        Some(Observation {
            is_first: self.measured_at.replace(self.latest.centre).is_none(),
            deviation: self.latest.deviation.hypot(jitter.sqrt()),
            ..self.latest.moved(&Pose::from(-end.position.coords))
        })
    }
}

#[derive(Debug)]
pub struct StepCutter {
    drifting: Drifting,
    /// Where this step began, and the last tick.
    start: Option<OdometryReading>,
    previous: Option<OdometryReading>,
    runs: Vec<Run>,
    /// The variance of the noise that comes and goes in each axis of the odometry's position, m².
    jitter: f64,
}

impl StepCutter {
    pub fn new(drifting: Drifting) -> StepCutter {
        StepCutter {
            drifting,
            start: None,
            previous: None,
            runs: Vec::new(),
            jitter: 0.0,
        }
    }

    /// The reference frame has changed.
    pub fn restart(&mut self) {
        *self = StepCutter {
            jitter: self.jitter,
            ..StepCutter::new(self.drifting)
        };
    }

    /// Takes one tick. Gives a step if that has ended one.
    pub fn add(
        &mut self,
        reading: OdometryReading,
        touches: impl Iterator<Item = Observation>,
    ) -> Option<Motion> {
        self.measure_jitter(reading);
        for touch in touches {
            self.add_touch(reading.time, touch);
        }
        let start = *self.start.get_or_insert(reading);
        let shift = reading.position - start.position;
        let duration = reading.time - start.time;
        let is_new_contact = self.runs.iter().any(|run| run.is_ripe(reading.time));
        let longest = if self.runs.is_empty() {
            LONGEST_TIME
        } else {
            LONGEST_CONTACT
        };
        if !is_new_contact && duration < longest && shift.norm() < LONGEST_WAY {
            return None;
        }
        self.start = Some(reading);
        let observations = self
            .runs
            .iter_mut()
            .filter_map(|run| run.measure(&reading, self.jitter))
            .collect();
        self.runs
            .retain(|run| reading.time - run.last_felt < RELEASE_TIME);
        Some(Motion {
            end: reading,
            duration,
            shift,
            turn: wrap(reading.yaw - start.yaw),
            drifting: self.drifting,
            observations,
        })
    }

    fn add_touch(&mut self, now: Seconds, touch: Observation) {
        let is_same =
            |run: &&mut Run| touch.contact.is_some() && run.latest.contact == touch.contact;
        match self.runs.iter_mut().find(is_same) {
            Some(run) => {
                run.last_felt = now;
                run.latest = touch;
            }
            None => self.runs.push(Run {
                latest: touch,
                began: now,
                last_felt: now,
                measured_at: None,
            }),
        }
    }

    /// Noise shows as travel that the velocity does not explain.
    fn measure_jitter(&mut self, reading: OdometryReading) {
        let Some(previous) = self.previous.replace(reading) else {
            return;
        };
        let expected = reading.velocity * (reading.time - previous.time);
        let unexplained =
            (reading.position - previous.position - expected).cap_magnitude(LONGEST_WAY);
        // Two positions, each with three axes, share it.
        let variance = unexplained.norm_squared() / 6.0;
        self.jitter += (variance - self.jitter) / JITTER_TICKS;
    }
}

#[cfg(test)]
impl Motion {
    pub fn example(shift: Vector) -> Motion {
        let end = OdometryReading {
            time: 0.0,
            position: shift.into(),
            velocity: Vector::zeros(),
            yaw: 0.0,
        };
        Motion {
            end,
            duration: 2.0 * shift.norm(),
            shift,
            turn: 0.0,
            drifting: Drifting::except(&[]),
            observations: Vec::new(),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// What is measured in two seconds of touching, while flying along x.
    fn observations(speed: f64) -> Vec<Observation> {
        let mut cutter = StepCutter::new(Drifting::except(&[]));
        let step = |time: Seconds| {
            let reading = OdometryReading {
                time,
                position: Point::new(speed * time, 0.0, 0.0),
                velocity: Vector::x() * speed,
                yaw: 0.0,
            };
            let touch = Observation::example(Vector::y()).moved(&reading.position.into());
            cutter.add(reading, [touch].into_iter())
        };
        let steps = (0..40).map(|tick| f64::from(tick) / 20.0).filter_map(step);
        steps.flat_map(|step| step.observations).collect()
    }

    #[test]
    fn a_contact_is_measured_at_once_and_again_only_as_it_slides() {
        assert_eq!(observations(0.0).len(), 1);
        let are_first: Vec<_> = observations(0.4).iter().map(|one| one.is_first).collect();
        assert_eq!(are_first, [true, false, false, false]);
    }
}
