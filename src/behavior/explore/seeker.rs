//! Flies straight on until the first wall, which gives the lattice its heading.

use crate::{
    base::geometry::{Point, SAME_SIDE, Vector, tangents, turned},
    control::{ProgressChecker, press},
    mapping::FLOOR_Z,
    vehicle::{MotionLimits, Setpoint, VehicleState},
};

/// How far to fly in search of it.
const REACH: f64 = 12.0;
/// The robot turns to slide along a wall at most this often. A rough sensor cannot tell that wall's heading at once.
const MOST_TURNS: u32 = 6;

#[derive(Debug)]
pub struct Seeker {
    from: Point,
    direction: Vector,
    turns: u32,
    progress: ProgressChecker,
}

impl Seeker {
    pub fn new(state: &VehicleState) -> Seeker {
        Seeker {
            from: state.position,
            direction: turned(Vector::x(), state.yaw),
            turns: 0,
            progress: ProgressChecker::default(),
        }
    }

    /// None once it has given up.
    pub fn step(
        &mut self,
        state: &VehicleState,
        lane_spacing: f64,
        limits: &MotionLimits,
    ) -> Option<Setpoint> {
        let is_wall_ahead =
            |toward: &Vector| toward.z.abs() < FLOOR_Z && toward.dot(&self.direction) > SAME_SIDE;
        let wall = state.touch_directions().find(is_wall_ahead);
        if let Some(wall) = wall.filter(|_| self.turns < MOST_TURNS) {
            *self = Seeker {
                direction: (tangents(wall).0 + wall * press(state)).normalize(),
                turns: self.turns + 1,
                ..Seeker::new(state)
            };
        }
        let left = REACH * lane_spacing - (state.position - self.from).norm();
        let is_over = left <= 0.0 || self.progress.is_overdue(state.now, left, limits);
        (!is_over).then(|| Setpoint::moving(self.direction * limits.speed))
    }
}
