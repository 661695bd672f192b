//! One contact, followed from tick to tick.
//!
//! Three things tell which way its surface faces: the sensor, the velocity that the surface takes away, and the
//! path along which the robot slides. The last is much the best that a rough sensor has.

use super::{
    body_motion::BodyMotion,
    hindrance::{Hindrance, LOSS_TIME},
    reading::{Reading, Sensor},
};
use crate::{
    base::{
        filter::smoothing,
        geometry::{Point, Seconds, Vector, unit},
    },
    vehicle::{ContactId, Hull, MeasuredDirection, Observation},
};
use nalgebra::Matrix3;
use std::f64::consts::FRAC_PI_2;

/// Readings are averaged until their scatter is down to this, rad, but no more than so many are.
const WANTED_SCATTER: f64 = 0.014;
const MOST_AVERAGED: f64 = 10.0;
/// A reading this many standard deviations from the mean shows that the surface has turned.
const TURNED_DEVIATIONS: f64 = 3.5;
/// A sensor's direction with less spread than this needs no help from the motion, rad.
const SHARP: f64 = 0.06;
/// A surface that is not sensed may turn by this much in each metre of a slide, rad.
const CURVATURE: f64 = 0.6;
/// Friction tilts the velocity that is lost by this standard deviation, rad, and the vehicle's model is out by this, m/s.
const LOSS_SPREAD: f64 = 0.28;
const LOSS_ERROR: f64 = 0.03;
/// That velocity is a mean over this time, s. One that is further off than this, rad, plus so many spreads, is another surface's.
const LOSS_MEMORY: Seconds = 1.0;
const LOSS_GATE: f64 = 0.25;
const LOSS_GATE_DEVIATIONS: f64 = 2.0;
/// A slide's path is remembered for this far, m.
const PATH_MEMORY: f64 = 0.35;
/// It strays from its plane by at least this, m, and by this for the root of each metre, up to this length.
const PATH_DEVIATION: f64 = 0.003;
const PATH_WALK: f64 = 0.008;
const LONGEST_WALK: f64 = 1.2;

/// The speed into the surface is a mean over this time, s.
const CLOSING_TIME: Seconds = 0.2;
/// The robot cannot be on a surface that it nears or leaves at over this, m/s, beyond what noise explains.
/// A sensor that feels it there is given more room.
const UNSENSED_CLOSING: f64 = 0.03;
const SENSED_CLOSING: f64 = 0.12;
const NOISE_DEVIATIONS: f64 = 2.5;
/// A surface is holding the robot back while it takes this share of the full loss away.
const HOLDING_SHARE: f64 = 0.18;
/// One that seems to have turned by more than this since it was last sensed is only an error in the vehicle's model, rad.
const MOST_UNSENSED_TURN: f64 = 0.6;
/// Odometry drifts, so a gap that it shows is forgotten over this time of touching, s.
const GAP_MEMORY: Seconds = 1.0;
/// A contact that is not touched is kept for this long, s, while the robot is this near, m, since it may bounce back.
const DORMANT_TIME: Seconds = 1.5;
const DORMANT_GAP: f64 = 0.12;
/// A touch is likely to be of it again within this gap, m.
const BOUNCE_GAP: f64 = 0.03;

/// Standard deviations of the distance to the surface, m: by a sensor that gives the point, by any other, and by the motion alone.
const POINT_DEVIATION: f64 = 0.012;
const SENSED_DEVIATION: f64 = 0.02;
const UNSENSED_DEVIATION: f64 = 0.03;

/// What the sensors say of one contact on one tick.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Sensing {
    #[default]
    Silent,
    /// Something is touched, which may be this or another.
    Vague,
    Felt,
}

/// The spread of the places that the robot has slid through.
#[derive(Clone, Copy, Debug, Default)]
struct Path {
    length: f64,
    middle: Vector,
    covariance: Matrix3<f64>,
    /// The latest place, from the first.
    end: Vector,
}

impl Path {
    /// For [`MeasuredDirection::square_to`].
    fn moments(&self) -> Matrix3<f64> {
        let thickness = self.covariance.symmetric_eigenvalues().min().max(0.0);
        let walk = PATH_WALK.powi(2) * self.length.min(LONGEST_WALK);
        self.covariance / (PATH_DEVIATION.powi(2) + walk + thickness)
    }

    fn extend(&mut self, step: Vector, length: f64) {
        self.end += step;
        self.length += length;
        let share = (length / self.length.min(PATH_MEMORY)).min(1.0);
        if length > 0.0 {
            let offset = self.end - self.middle;
            self.middle += offset * share;
            self.covariance =
                (self.covariance + offset * offset.transpose() * share) * (1.0 - share);
        }
    }
}

#[derive(Clone, Debug)]
pub struct Track {
    id: ContactId,
    /// From all the evidence.
    toward: MeasuredDirection,
    /// That, when a sensor last felt it.
    last_sensed: Vector,
    /// By the sensor alone: the mean of `count` readings, and how far the robot has slid since the last.
    felt: MeasuredDirection,
    count: f64,
    unfelt_slide: f64,
    /// The mean of the velocity that it has taken away, over this time.
    loss: Vector,
    loss_time: Seconds,
    path: Path,
    /// Where the body was on the last tick, and when it last touched.
    body: (Point, Hull),
    touched_at: (Point, Hull),
    /// The speed into the surface, m/s, and how far the robot has gone into it since it was last sensed, m.
    closing: f64,
    gap: f64,
    idle_time: Seconds,
    /// It is taking velocity away.
    is_holding: bool,
    pub sensing: Sensing,
    /// The sensor that last told it apart from other surfaces, if any has.
    pub told_by: Option<Sensor>,
    /// Its sensor would feel it if it lasted.
    pub ends_in_silence: bool,
    pub is_touched: bool,
}

impl Track {
    pub fn new(id: ContactId, toward: MeasuredDirection, motion: &BodyMotion) -> Track {
        Track {
            id,
            toward,
            last_sensed: toward.mean,
            felt: toward,
            count: 0.0,
            unfelt_slide: 0.0,
            loss: Vector::zeros(),
            loss_time: 0.0,
            path: Path::default(),
            body: (motion.centre, motion.hull),
            touched_at: (motion.centre, motion.hull),
            closing: 0.0,
            gap: 0.0,
            idle_time: 0.0,
            is_holding: false,
            sensing: Sensing::Silent,
            told_by: None,
            ends_in_silence: false,
            is_touched: false,
        }
    }

    pub fn id(&self) -> ContactId {
        self.id
    }

    pub fn toward(&self) -> MeasuredDirection {
        self.toward
    }

    /// Whether the robot is on its surface, or has only just bounced off.
    pub fn is_at_hand(&self) -> bool {
        self.is_touched || self.gap.abs() < BOUNCE_GAP
    }

    /// Whether more than an impact speaks for it. A force may be felt for a while after that is over.
    pub fn is_borne_out(&self) -> bool {
        self.is_touched && (self.ends_in_silence || self.is_holding)
    }

    pub fn is_over(&self) -> bool {
        let has_strayed = self.toward.mean.angle(&self.last_sensed) > MOST_UNSENSED_TURN;
        has_strayed || self.idle_time > DORMANT_TIME || self.gap.abs() > DORMANT_GAP
    }

    /// At the start of a tick.
    pub fn follow(&mut self, motion: &BodyMotion) {
        let toward = self.toward.mean;
        let (centre, hull) = std::mem::replace(&mut self.body, (motion.centre, motion.hull));
        // A body that turns reaches further or less far, though its centre stays.
        let growth = motion.hull.support(toward) - hull.support(toward);
        let speed = motion.velocity.dot(&toward) + growth / motion.dt;
        self.closing += (speed - self.closing) * smoothing(motion.dt, CLOSING_TIME);
        let slide = motion.velocity.norm() * motion.dt;
        let step = motion.centre - centre + toward * growth;
        self.path.extend(step, slide * f64::from(self.is_touched));
        self.gap += speed * motion.dt;
        self.unfelt_slide += slide;
        self.sensing = Sensing::Silent;
    }

    /// Takes a reading that is of this contact alone.
    pub fn take(&mut self, reading: &Reading) {
        let Some(direction) = reading.toward else {
            return;
        };
        let is_poorer = direction.worst_spread() > TURNED_DEVIATIONS * self.felt.worst_spread();
        if self.sensing == Sensing::Felt && is_poorer {
            return;
        }
        let gate = TURNED_DEVIATIONS * reading.scatter + direction.worst_spread();
        let has_turned = self.felt.mean.angle(&direction.mean) > gate;
        let wanted = (reading.scatter / WANTED_SCATTER).powi(2);
        let most = if has_turned {
            1.0
        } else {
            wanted.clamp(1.0, MOST_AVERAGED)
        };
        self.count = (self.count + 1.0).min(most);
        let mean = self.felt.mean.lerp(&direction.mean, 1.0 / self.count);
        self.felt = direction.widened(reading.scatter / self.count.sqrt());
        self.felt.mean = unit(mean).unwrap_or(direction.mean);
        self.unfelt_slide = 0.0;
    }

    /// Takes this contact's share of the velocity that is being lost.
    pub fn take_loss(&mut self, loss: Vector, dt: Seconds) {
        let gate = LOSS_GATE + LOSS_GATE_DEVIATIONS * self.toward.worst_spread();
        if loss.norm() > LOSS_ERROR && loss.angle(&self.toward.mean) < gate.min(FRAC_PI_2) {
            self.loss_time = (self.loss_time + dt).min(LOSS_MEMORY);
            self.loss += (loss - self.loss) * smoothing(dt, self.loss_time);
        }
    }

    /// Decides whether it is touched on this tick. `is_alone` says that nothing else can be pressing a switch.
    pub fn judge(&mut self, motion: &BodyMotion, hindrance: &Hindrance, is_alone: bool) {
        self.toward = self.estimate(hindrance);
        let noise = hindrance.noise_over(CLOSING_TIME);
        let slip = self.toward.spread_along(motion.velocity);
        let is_steady =
            |least: f64| self.closing.abs() < least + NOISE_DEVIATIONS * noise.hypot(slip);
        self.is_holding = hindrance.loss().dot(&self.toward.mean)
            > HOLDING_SHARE * Hindrance::full_loss(&motion.limits);
        self.is_touched = match self.sensing {
            Sensing::Felt => is_steady(SENSED_CLOSING),
            Sensing::Vague if is_alone => is_steady(SENSED_CLOSING),
            Sensing::Silent if self.ends_in_silence => false,
            Sensing::Vague | Sensing::Silent => self.is_holding && is_steady(UNSENSED_CLOSING),
        };
        let is_only_cause = self.sensing == Sensing::Vague && self.is_touched && is_alone;
        if self.sensing == Sensing::Felt || is_only_cause {
            self.last_sensed = self.toward.mean;
            self.gap = 0.0;
        }
        if self.is_touched {
            self.gap *= 1.0 - smoothing(motion.dt, GAP_MEMORY);
            // A body that bounces along a surface is mostly a little way off it.
            self.touched_at = (
                motion.centre - self.toward.mean * self.gap.min(0.0),
                motion.hull,
            );
        }
        let is_idle = !self.is_touched && self.sensing != Sensing::Felt;
        self.idle_time = (self.idle_time + motion.dt) * f64::from(is_idle);
    }

    /// The touch was made a moment ago, with the body's centre here.
    pub fn backdate(&mut self, centre: Point) {
        self.touched_at.0 = centre;
    }

    fn estimate(&self, hindrance: &Hindrance) -> MeasuredDirection {
        let mut toward = self.felt.widened(CURVATURE * self.unfelt_slide);
        if self.felt.worst_spread() < SHARP {
            return self.felt;
        }
        if let Some(mean) = unit(self.loss) {
            let error = LOSS_ERROR.hypot(hindrance.noise_over(LOSS_TIME + self.loss_time));
            let spread = LOSS_SPREAD.hypot(error / self.loss.norm());
            toward = toward.fused(MeasuredDirection::new(mean, spread));
        }
        toward.square_to(self.path.moments())
    }

    /// `points` are all those of the hull that are touched.
    pub fn observation(&self, points: impl Iterator<Item = Vector>, is_first: bool) -> Observation {
        let reach = |point: &Vector| point.dot(&self.toward.mean);
        let point = points.max_by(|a, b| reach(a).total_cmp(&reach(b)));
        let (centre, hull) = self.touched_at;
        Observation {
            contact: Some(self.id),
            is_first,
            centre,
            hull,
            toward: self.toward,
            point,
            deviation: match self.sensing {
                Sensing::Silent => UNSENSED_DEVIATION,
                _ if point.is_some() => POINT_DEVIATION,
                _ => SENSED_DEVIATION,
            },
        }
    }
}
