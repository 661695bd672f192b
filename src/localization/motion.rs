//! Cuts the flight into *steps*: what the odometry measured over a short way, and what was touched meanwhile.
//!
//! All is in the *reference frame*, which is the odometry's as it was last placed on the map.

use crate::{
    base::geometry::{Point, Seconds, Vector, tangential, unit, wrap},
    contact::{Sensing, Touch},
};

/// A step ends after this far, m, or this long, s. In contact it ends sooner.
const LONGEST_WAY: f64 = 0.25;
const LONGEST_TIME: Seconds = 2.0;
const LONGEST_CONTACT: Seconds = 0.5;
/// A contact is over after this long without a reading, s.
const RELEASE_TIME: Seconds = 0.3;
/// Readings are of one contact when the cosine between them is above this: about 14 degrees.
const SAME_CONTACT: f64 = 0.97;
/// A lasting contact is measured again only after a slide of this far, m, since its errors would repeat.
const LEAST_SLIDE: f64 = 0.15;

/// Standard deviations of a direction, rad: of one reading, and the part that no mean of readings removes.
const READING_SPREAD: f64 = 0.035;
const LASTING_SPREAD: f64 = 0.014;
/// Of a force, which friction tilts: in a slide, where that can be undone, and at rest.
const SLIDING_FORCE_SPREAD: f64 = 0.035;
const RESTING_FORCE_SPREAD: f64 = 0.2;
/// Of the way that the robot was going, when that stands in for a direction.
const GUESS_SPREAD: f64 = 0.4;
/// Standard deviations of the distance to what is touched, m: when it is felt, and when it is guessed.
const REACH_DEVIATION: f64 = 0.012;
const GUESSED_REACH_DEVIATION: f64 = 0.04;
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

/// One measurement of a surface.
#[derive(Clone, Copy, Debug)]
pub struct Observation {
    /// From where the step ends to where the robot's centre was.
    pub offset: Vector,
    /// From that centre to the surface, and the variance of that, m².
    pub reach: f64,
    pub variance: f64,
    /// It leads into the open. `spread` is the standard deviation of its direction, rad.
    pub normal: Vector,
    pub spread: f64,
    /// The contact has just begun.
    pub is_first: bool,
}

#[derive(Clone, Debug)]
pub struct Motion {
    pub end: OdometryReading,
    pub duration: Seconds,
    pub shift: Vector,
    /// How far the body turned, rad.
    pub turn: f64,
    pub observations: Vec<Observation>,
}

/// One thing that is being touched.
#[derive(Debug)]
struct Run {
    direction: Vector,
    last_felt: Seconds,
    /// Where it was last measured. None until it has been.
    measured_at: Option<Point>,
    /// Since the last step.
    readings: Vec<(Point, Touch)>,
}

impl Run {
    /// The mean of the readings, if it is news. The robot is now at `end`.
    fn measure(&mut self, end: Point, jitter: f64) -> Option<Observation> {
        let readings = std::mem::take(&mut self.readings);
        let &(last, Touch { sensing, .. }) = readings.last()?;
        let slide = self.measured_at.map(|before| last - before);
        if slide.is_some_and(|slide| slide.norm() < LEAST_SLIDE || sensing == Sensing::Switch) {
            return None;
        }
        self.measured_at = Some(last);
        let count = readings.len() as f64;
        let mut normal = -unit(readings.iter().map(|(_, touch)| touch.direction).sum())?;
        let spread = match (sensing, slide) {
            (Sensing::Point, _) => LASTING_SPREAD.hypot(READING_SPREAD / count.sqrt()),
            (Sensing::Force, Some(slide)) => {
                // Friction acts along the slide, and the surface's own push is square to it.
                normal = unit(tangential(normal, slide.normalize()))?;
                SLIDING_FORCE_SPREAD
            }
            (Sensing::Force, None) => RESTING_FORCE_SPREAD,
            (Sensing::Switch, _) => GUESS_SPREAD,
        };
        let deviation = if sensing == Sensing::Switch {
            GUESSED_REACH_DEVIATION
        } else {
            REACH_DEVIATION
        };
        Some(Observation {
            offset: readings
                .iter()
                .map(|(centre, _)| centre - end)
                .sum::<Vector>()
                / count,
            reach: readings.iter().map(|(_, touch)| touch.reach).sum::<f64>() / count,
            variance: deviation * deviation + jitter,
            normal,
            spread,
            is_first: slide.is_none(),
        })
    }
}

#[derive(Debug, Default)]
pub struct StepCutter {
    /// Where this step began, and the last tick.
    start: Option<OdometryReading>,
    previous: Option<OdometryReading>,
    runs: Vec<Run>,
    /// The variance of the noise that comes and goes in each axis of the odometry's position, m².
    jitter: f64,
}

impl StepCutter {
    /// The reference frame has changed.
    pub fn restart(&mut self) {
        *self = StepCutter {
            jitter: self.jitter,
            ..StepCutter::default()
        };
    }

    /// Takes one tick. Gives a step if that has ended one.
    pub fn add(
        &mut self,
        reading: OdometryReading,
        touches: impl Iterator<Item = Touch>,
    ) -> Option<Motion> {
        self.measure_jitter(reading);
        for touch in touches {
            self.add_touch(reading, touch);
        }
        let start = *self.start.get_or_insert(reading);
        let shift = reading.position - start.position;
        let duration = reading.time - start.time;
        let is_new_contact = self.runs.iter().any(|run| run.measured_at.is_none());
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
            .filter_map(|run| run.measure(reading.position, self.jitter))
            .collect();
        self.runs
            .retain(|run| reading.time - run.last_felt < RELEASE_TIME);
        Some(Motion {
            end: reading,
            duration,
            shift,
            turn: wrap(reading.yaw - start.yaw),
            observations,
        })
    }

    fn add_touch(&mut self, reading: OdometryReading, touch: Touch) {
        let is_same = |run: &&mut Run| {
            let is_alike = run.direction.dot(&touch.direction) > SAME_CONTACT;
            is_alike && reading.time - run.last_felt < RELEASE_TIME
        };
        match self.runs.iter_mut().find(is_same) {
            Some(run) => {
                run.last_felt = reading.time;
                run.readings.push((reading.position, touch));
            }
            None => self.runs.push(Run {
                direction: touch.direction,
                last_felt: reading.time,
                measured_at: None,
                readings: vec![(reading.position, touch)],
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
            observations: Vec::new(),
        }
    }
}

#[cfg(test)]
impl Observation {
    pub fn example(normal: Vector) -> Observation {
        Observation {
            offset: Vector::zeros(),
            reach: 0.25,
            variance: 1e-4,
            normal,
            spread: 0.03,
            is_first: true,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// What is measured in two seconds of touching, while flying along x.
    fn observations(speed: f64, direction: Vector, sensing: Sensing) -> Vec<Observation> {
        let mut cutter = StepCutter::default();
        let touch = Touch {
            direction: direction.normalize(),
            reach: 0.25,
            sensing,
        };
        let readings = (0..40)
            .map(|tick| f64::from(tick) / 20.0)
            .map(|time| OdometryReading {
                time,
                position: Point::new(speed * time, 0.0, 0.0),
                velocity: Vector::x() * speed,
                yaw: 0.0,
            });
        let steps = readings.filter_map(|reading| cutter.add(reading, [touch].into_iter()));
        steps.flat_map(|step| step.observations).collect()
    }

    #[test]
    fn a_contact_is_measured_at_once_and_again_only_as_it_slides() {
        assert_eq!(observations(0.0, Vector::y(), Sensing::Point).len(), 1);
        assert_eq!(observations(0.4, Vector::y(), Sensing::Switch).len(), 1);
        let slid = observations(0.4, Vector::y(), Sensing::Point);
        assert!(slid.len() == 4);
        assert!(slid[0].is_first);
        assert!(slid[1].spread < slid[0].spread);
    }

    #[test]
    fn friction_is_taken_out_of_a_sliding_force() {
        let slid = observations(0.4, Vector::new(0.3, 1.0, 0.0), Sensing::Force);
        assert!((slid[1].normal + Vector::y()).norm() < 1e-9);
    }
}
