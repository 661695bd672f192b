//! Threads a narrow opening by feel: the robot squares up to it, presses on the wall, and slides until that gives way.

use crate::{
    base::geometry::{Point, Seconds, Vector, tangential, unit, wrap},
    behavior::context::Context,
    control::{ProgressChecker, approach},
    localization::Fix,
    map::Doorway,
    vehicle::{MotionLimits, Setpoint, VehicleState},
};

/// The robot squares up this far clear of the wall, and is through when it is this far clear of it, m.
const STANDOFF: f64 = 0.2;
const CLEAR: f64 = 0.08;
/// A robot that is stopped with its centre this far past the wall was not stopped by that, m.
const BEYOND: f64 = 0.05;
/// It is squared up within this distance, m, and this angle, rad.
const ALIGNED: f64 = 0.08;
const FACING: f64 = 0.12;
/// The shares of the top speed at which it goes in, presses on the wall, and slides along that.
const ENTERING: f64 = 0.7;
const PRESSING: f64 = 0.4;
const SLIDING: f64 = 0.55;
/// It is getting on while it goes this much deeper, m, within this time, s, and twice its response time.
const DEEPER: f64 = 0.02;
const PATIENCE: Seconds = 0.6;
/// The opening is looked for within this many standard deviations and this margin, m, but within the next two limits, m.
const DEVIATIONS: f64 = 3.0;
const MARGIN: f64 = 0.3;
const NEAREST_SEARCH: f64 = 0.15;
pub const FURTHEST_SEARCH: f64 = 1.1;
/// The limits on the *pitch*, which is the distance between the lanes of that search, m.
const PITCHES: [f64; 2] = [0.16, 0.4];
/// At twice the room above the robot, a lane would only just fit the opening.
const PITCH_IN_HEADROOMS: f64 = 1.5;
/// The height of each lane above the middle, in pitches.
const LANE_HEIGHTS: [i8; 15] = [0, 1, -1, 2, -2, 3, -3, 4, -4, 5, -5, 6, -6, 7, -7];
/// The robot steers at a point this far along its lane, m.
const LOOKAHEAD: f64 = 0.15;
/// A touch that leans by more than this sine is of the rim, and the robot aims this far away from it, m.
const LEANING: f64 = 0.3;
const OFF_THE_RIM: f64 = 0.1;
/// The standard deviation of where a robot is in an opening that it only just fits, m.
const RIM_DEVIATION: f64 = 0.04;

/// The direction of the rim that a robot on its way `through` an opening is touching.
pub fn rim(state: &VehicleState, through: Vector) -> Option<Vector> {
    let leanings = state
        .touch_directions()
        .map(|toward| tangential(toward, through));
    unit(leanings.filter(|leaning| leaning.norm() > LEANING).sum())
}

pub enum Threaded {
    NotYet(Setpoint),
    Through(Vec<Fix>),
    /// The robot has felt wall wherever the opening could be.
    Shut,
}

#[derive(Debug)]
enum Phase {
    Squaring,
    /// Along the line that is this far off the middle.
    Entering(Vector),
    Searching,
}

#[derive(Debug)]
pub struct Threading {
    doorway: Doorway,
    phase: Phase,
    yaw: f64,
    progress: ProgressChecker,
    /// How many lanes of the search have been felt, and how far from the middle it is to go, m.
    lanes: usize,
    reach: Option<f64>,
    /// The direction in which the present lane is being felt. None until the robot has reached its start.
    sweep: Option<Vector>,
    /// A search that fails is made once more, as widely as any is.
    may_search_again: bool,
    /// The greatest depth at which the robot has been stopped.
    stopped_at: f64,
    /// All that is known of the opening is that the robot has once flown through its middle.
    is_learned: bool,
    /// The robot's standard deviation as it began, m. A long search adds to that, but not to the doubt of what was felt first.
    deviation: f64,
}

impl Threading {
    pub fn new(doorway: Doorway, context: &Context) -> Threading {
        let Context { state, limits, .. } = *context;
        let turns = limits.can_turn && doorway.is_level();
        let facing = state
            .hull
            .yaw_along(doorway.through, state.yaw)
            .filter(|_| turns);
        let is_inside = doorway.depth(state.position) > -doorway.half_depth - limits.radius / 2.0;
        Threading {
            doorway,
            phase: if is_inside {
                Phase::Entering(Vector::zeros())
            } else {
                Phase::Squaring
            },
            yaw: facing.unwrap_or(state.yaw),
            progress: ProgressChecker::default(),
            lanes: 0,
            reach: None,
            sweep: None,
            may_search_again: false,
            stopped_at: f64::MIN,
            is_learned: false,
            deviation: context.localizer.deviation(),
        }
    }

    /// For an opening on a learned map, which may itself be out by more than the robot is on it.
    /// It is searched for twice, since the pose may be corrected meanwhile.
    pub fn learned(self) -> Threading {
        Threading {
            is_learned: true,
            ..self.within(FURTHEST_SEARCH).then_widely()
        }
    }

    /// For a robot whose pose may have slipped by more than its uncertainty shows.
    pub fn then_widely(mut self) -> Threading {
        self.may_search_again = true;
        self
    }

    /// The opening is looked for this far from its middle, m, however unsure the robot's pose is.
    pub fn within(mut self, reach: f64) -> Threading {
        self.reach = Some(reach);
        self
    }

    pub fn deviation(&self) -> f64 {
        self.deviation
    }

    pub fn doorway(&self) -> &Doorway {
        &self.doorway
    }

    /// Where the robot squares up.
    pub fn front(&self, limits: &MotionLimits) -> Point {
        self.doorway.middle
            - self.doorway.through * (self.doorway.half_depth + limits.radius + STANDOFF)
    }

    pub fn step(&mut self, context: &Context) -> Threaded {
        let Context { state, limits, .. } = *context;
        let depth = self.doorway.depth(state.position);
        let is_clear = depth > self.doorway.half_depth + limits.radius + CLEAR;
        // What a learned course goes through may be only a stiffener, with a wall just beyond it.
        let is_stopped_beyond =
            self.is_learned && self.stopped_at > self.doorway.half_depth + BEYOND;
        if is_clear || is_stopped_beyond {
            return Threaded::Through(self.fixes(state));
        }
        let velocity = match self.phase {
            Phase::Squaring => self.square_up(state, limits),
            Phase::Entering(offset) => self.enter(offset, context),
            Phase::Searching => match self.search(context) {
                Some(velocity) => velocity,
                None => return Threaded::Shut,
            },
        };
        Threaded::NotYet(Setpoint {
            yaw: Some(self.yaw),
            is_probing: !matches!(self.phase, Phase::Squaring),
            ..Setpoint::moving(velocity)
        })
    }

    fn begin(&mut self, phase: Phase) {
        self.phase = phase;
        self.progress = ProgressChecker::default();
    }

    fn square_up(&mut self, state: &VehicleState, limits: &MotionLimits) -> Vector {
        let front = self.front(limits);
        let distance = (front - state.position).norm();
        let turn = wrap(self.yaw - state.yaw).abs();
        let is_square = distance < ALIGNED && turn < FACING;
        if is_square || self.progress.is_overdue(state.now, distance + turn, limits) {
            self.begin(Phase::Entering(Vector::zeros()));
        }
        approach(state, front, limits).velocity
    }

    fn enter(&mut self, mut offset: Vector, context: &Context) -> Vector {
        let Context { state, limits, .. } = *context;
        let through = self.doorway.through;
        if let Some(rim) = rim(state, through) {
            offset = self.offset_of(state.position) - rim * OFF_THE_RIM;
            self.phase = Phase::Entering(offset);
        }
        let depth = self.doorway.depth(state.position);
        if self.progress.update(state.now, -depth, DEEPER) > PATIENCE + 2.0 * limits.response_time {
            self.stopped_at = self.stopped_at.max(depth);
            self.begin(Phase::Searching);
        }
        through * ENTERING * limits.speed + self.steering(offset, state, limits)
    }

    /// To and fro across the wall, in lanes that are ever further above and below the middle. None once all have been felt.
    fn search(&mut self, context: &Context) -> Option<Vector> {
        let Context { state, limits, .. } = *context;
        let Doorway {
            through,
            axes,
            max_radius,
            ..
        } = self.doorway;
        let spare = max_radius - context.config.options.radius;
        let deviation = state
            .deviation_along(axes[0])
            .max(state.deviation_along(axes[1]));
        let wanted = DEVIATIONS * deviation + MARGIN - spare;
        let reach = *self
            .reach
            .get_or_insert(wanted.clamp(NEAREST_SEARCH, FURTHEST_SEARCH));
        let pitch = self.pitch(spare, state);
        let heights = LANE_HEIGHTS.map(|pitches| pitch * f64::from(pitches));
        let mut within_reach = heights
            .into_iter()
            .filter(|height| height.abs() < reach + pitch / 2.0);
        let Some(height) = within_reach.nth(self.lanes) else {
            self.lanes = 0;
            self.reach = Some(FURTHEST_SEARCH);
            return std::mem::take(&mut self.may_search_again).then(Vector::zeros);
        };
        let here = self.offset_of(state.position);
        // A lane is felt from end to end, wherever the last was cut short, so the robot first goes to its nearer end.
        let outward = axes[0] * here.dot(&axes[0]).signum();
        let forward = self.sweep.unwrap_or(outward);
        let left = (reach - here.dot(&forward)).max(0.0);
        let climb = height - here.dot(&axes[1]);
        let must_line_up = self.sweep.is_none() && climb.abs() >= ALIGNED;
        let is_at_end = left == 0.0 && !must_line_up;
        if self.doorway.depth(state.position) > self.stopped_at + 2.0 * DEEPER {
            self.begin(Phase::Entering(here));
        } else if is_at_end
            || self
                .progress
                .is_overdue(state.now, left + climb.abs(), limits)
        {
            match self.sweep.take() {
                None => self.sweep = Some(-outward),
                Some(_) => self.lanes += 1,
            }
            self.begin(Phase::Searching);
        }
        // A robot that is caught under a stiffener must first slide out from there.
        let is_caught = self.progress.time_without_progress(state.now) > PATIENCE;
        let rise = if is_caught { 0.0 } else { climb };
        let ahead = if left > 0.0 { LOOKAHEAD } else { 0.0 };
        let sliding = unit(forward * ahead + axes[1] * rise).unwrap_or_default();
        Some((through * PRESSING + sliding * SLIDING) * limits.speed)
    }

    /// An opening that has `spare` metres to each side may have more above and below, and so be found with fewer lanes.
    fn pitch(&self, spare: f64, state: &VehicleState) -> f64 {
        let half_height = self.doorway.half_size[1].filter(|_| !self.is_learned);
        let headroom =
            half_height.map_or(0.0, |half| half - state.hull.support(self.doorway.axes[1]));
        (2.0 * spare)
            .max(PITCH_IN_HEADROOMS * headroom)
            .clamp(PITCHES[0], PITCHES[1])
    }

    fn offset_of(&self, point: Point) -> Vector {
        tangential(point - self.doorway.middle, self.doorway.through)
    }

    /// The velocity along the wall, toward the line that is `offset` from the middle.
    fn steering(&self, offset: Vector, state: &VehicleState, limits: &MotionLimits) -> Vector {
        let target = state.position + offset - self.offset_of(state.position);
        approach(state, target, limits)
            .velocity
            .cap_magnitude(ENTERING * limits.speed)
    }

    /// The robot has come through, so it is within the rim, wherever it believed itself to be.
    ///
    /// A learned opening gives none. One that is found elsewhere than expected shows a poor map more often than a poor pose.
    fn fixes(&self, state: &VehicleState) -> Vec<Fix> {
        if self.is_learned {
            return Vec::new();
        }
        let sides = self.doorway.axes.into_iter().zip(self.doorway.half_size);
        let fix = |(direction, half_size): (Vector, Option<f64>)| {
            let spare = (half_size? - state.hull.support(direction)).max(0.0);
            // It is as likely anywhere in the room that it had to spare.
            let deviation = (spare / 3_f64.sqrt()).hypot(RIM_DEVIATION);
            Some(Fix {
                point: self.doorway.middle,
                direction,
                deviation,
            })
        };
        sides.filter_map(fix).collect()
    }
}
