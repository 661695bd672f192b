//! Keeps a roaming robot in its building.
//!
//! A robot that is well outside all that it knows to be inside flies straight up. If it meets no roof, it is outdoors.
//! It then goes back the way it came, and fences off the opening.

mod building;
mod extent;

use super::{context::Context, interface::Action, outbox::Outbox};
use crate::{
    base::geometry::{Bounds, Point, Seconds, Vector, heading},
    control::{ProgressChecker, WayBack},
    mapping::FLOOR_Z,
    planner::Place,
    vehicle::Setpoint,
};
use building::{KnownBuilding, WallCrossing};

/// The robot looks for a roof once it is this far outside what it knows, m: after coming through a wall, and otherwise.
const BEYOND_WALL: f64 = 2.0;
const OTHERWISE_BEYOND: f64 = 6.0;
/// With no roof known, and no wall come through, it may be in a high hall. It then climbs this many times `max_headroom`.
const HALL_HEADROOMS: f64 = 2.0;
/// It turns back this many response times before `max_stray_distance`, and this many metres more, but never before half way.
const TURNING_RESPONSES: f64 = 3.0;
const TURNING_MARGIN: f64 = 1.0;
/// An opening is fenced off by a cube that reaches this many robot radii from its middle, just outside the wall.
const OPENING_REACH: f64 = 4.4;
/// The lid rises in steps of this much, m.
const LID_STEP: f64 = 0.5;
/// It is a box that reaches this far, m.
const LID_REACH: f64 = 1e6;

/// What the guard wants on one tick.
pub enum ShelterVerdict {
    CarryOn,
    Act(Action),
    /// It has found a roof, so the robot is still inside.
    Sheltered,
    /// It has brought the robot back. All that was flown from this time on was outdoors.
    Returned(Seconds),
}

#[derive(Debug, Default)]
enum Phase {
    #[default]
    Watching,
    /// Straight up. `after_return` holds the crossing of a robot that is back in a building of which it knows no roof.
    SeekingRoof {
        from: Point,
        after_return: Option<WallCrossing>,
    },
    Returning {
        flight: WayBack,
        crossing: Option<WallCrossing>,
    },
}

#[derive(Debug, Default)]
pub struct ShelterGuard {
    building: KnownBuilding,
    phase: Phase,
    progress: ProgressChecker,
    left_at: Seconds,
    openings: Vec<Bounds>,
    /// The height that the robot keeps under. It rises with the building, until that is found to have no roof.
    /// None until the robot is first flown.
    lid: Option<f64>,
    is_roofless: bool,
    /// Rises whenever the fences change.
    version: u64,
}

impl ShelterGuard {
    /// The robot has been placed elsewhere, so nothing that it knew is where it was.
    pub fn forget(&mut self) {
        *self = ShelterGuard {
            version: self.version + 1,
            ..ShelterGuard::default()
        };
    }

    pub fn restart(&mut self) {
        self.enter(Phase::Watching);
    }

    fn is_busy(&self) -> bool {
        !matches!(self.phase, Phase::Watching)
    }

    pub fn fence_version(&self) -> u64 {
        self.version
    }

    /// The boxes that a roaming robot keeps out of. The guard's own flights need none.
    pub fn fences(&self) -> Vec<Bounds> {
        let Some(height) = self.lid.filter(|_| !self.is_busy()) else {
            return Vec::new();
        };
        let lid = Bounds::new(
            Point::new(-LID_REACH, -LID_REACH, height),
            Point::from([LID_REACH; 3]),
        );
        self.openings.iter().copied().chain([lid]).collect()
    }

    fn enter(&mut self, phase: Phase) {
        self.version += u64::from(self.is_busy() || !matches!(phase, Phase::Watching));
        self.phase = phase;
        self.progress = ProgressChecker::default();
    }

    /// It learns in every mode, but flies only a robot that `is_roaming`.
    pub fn step(
        &mut self,
        is_roaming: bool,
        context: &Context,
        outbox: &mut Outbox,
    ) -> ShelterVerdict {
        let Context { state, limits, .. } = *context;
        let Some(max_stray) = context.config.max_stray else {
            return ShelterVerdict::CarryOn;
        };
        let has_flown_on = self.building.observe(context);
        let highest_roof = self.building.extent().top() + context.config.max_headroom;
        if !self.is_roofless && self.lid.is_none_or(|lid| highest_roof >= lid + LID_STEP) {
            self.lid = Some(highest_roof);
            self.version += 1;
        }
        if !is_roaming {
            self.restart();
            return ShelterVerdict::CarryOn;
        }
        match &mut self.phase {
            Phase::Watching if has_flown_on => self.judge_place(max_stray, context, outbox),
            Phase::Watching => ShelterVerdict::CarryOn,
            &mut Phase::SeekingRoof { from, after_return } => {
                self.seek_roof(from, after_return, context, outbox)
            }
            Phase::Returning { flight, crossing } => {
                if let Some(setpoint) = flight.step(state, limits) {
                    return ShelterVerdict::Act(Action::Fly(setpoint));
                }
                let after_return = crossing
                    .filter(|_| !self.building.has_roof() && !self.is_roofless && limits.can_climb);
                if after_return.is_some() {
                    self.enter(Phase::SeekingRoof {
                        from: state.position,
                        after_return,
                    });
                    return ShelterVerdict::Act(Action::Hold);
                }
                self.restart();
                ShelterVerdict::Returned(self.left_at)
            }
        }
    }

    fn judge_place(
        &mut self,
        max_stray: f64,
        context: &Context,
        outbox: &mut Outbox,
    ) -> ShelterVerdict {
        let Context { state, limits, .. } = *context;
        let building = &self.building;
        let margin = TURNING_RESPONSES * limits.response_time * limits.speed + TURNING_MARGIN;
        if building.distance_to_anchor(state.position) > (max_stray - margin).max(max_stray / 2.0) {
            return self.turn_back("is far from every wall that it knows", context, outbox);
        }
        let outside = building.extent().distance_outside(state.position);
        let is_far_below =
            |crossing: WallCrossing| crossing.point.z - state.position.z > OTHERWISE_BEYOND;
        let is_suspect = building
            .crossing()
            .is_some_and(|crossing| outside > BEYOND_WALL || is_far_below(crossing))
            || building.is_known() && outside > OTHERWISE_BEYOND;
        if !is_suspect || !limits.can_climb {
            return ShelterVerdict::CarryOn;
        }
        self.enter(Phase::SeekingRoof {
            from: state.position,
            after_return: None,
        });
        ShelterVerdict::Act(Action::Hold)
    }

    fn seek_roof(
        &mut self,
        from: Point,
        after_return: Option<WallCrossing>,
        context: &Context,
        outbox: &mut Outbox,
    ) -> ShelterVerdict {
        let Context { state, limits, .. } = *context;
        let building = &mut self.building;
        // A roof that no sensor feels still stops the robot.
        if state.is_touching(Vector::z(), FLOOR_Z)
            || self
                .progress
                .is_overdue(state.now, -state.position.z, limits)
        {
            building.note_roof(state.position);
            self.restart();
            return if after_return.is_some() {
                ShelterVerdict::Returned(self.left_at)
            } else {
                ShelterVerdict::Sheltered
            };
        }
        let may_be_in_hall = !building.has_roof() && after_return.or(building.crossing()).is_none();
        let headrooms = if may_be_in_hall { HALL_HEADROOMS } else { 1.0 };
        let highest_roof = building.extent().top() + headrooms * context.config.max_headroom;
        let climb_left = highest_roof - state.position.z;
        if climb_left > limits.radius {
            let velocity = Vector::z() * limits.speed_before(climb_left, 0.0);
            return ShelterVerdict::Act(Action::Fly(Setpoint {
                is_probing: true,
                ..Setpoint::moving(velocity)
            }));
        }
        let Some(crossing) = after_return else {
            return self.turn_back("has left its building", context, outbox);
        };
        // It may have left over the wall, so it stays below where it did.
        self.is_roofless = true;
        let lid = crossing.highest.min(building.extent().top()).max(from.z) - limits.radius;
        self.lid = Some(lid);
        outbox.notice(format!(
            "the building has no roof, so the robot keeps below z = {lid:.1}"
        ));
        let below_lid = Point::new(from.x, from.y, from.z.min(lid - limits.radius));
        self.go_back(vec![below_lid], None, context)
    }

    fn turn_back(&mut self, cause: &str, context: &Context, outbox: &mut Outbox) -> ShelterVerdict {
        let crossing = self.building.crossing();
        self.left_at = self.building.left_at();
        let mut notice = format!("the robot {cause}, and goes back");
        if let Some(WallCrossing { point, outward, .. }) = crossing {
            notice += &format!(
                "; it will keep away from the opening at {}",
                Place::Position(point.into())
            );
            let reach = OPENING_REACH * context.limits.radius;
            let middle = point + outward * reach;
            let opening = Bounds {
                min: middle,
                max: middle,
                yaw: heading(outward),
            };
            self.openings.push(opening.grown(reach));
        }
        outbox.notice(notice);
        self.go_back(self.building.way_back(), crossing, context)
    }

    fn go_back(
        &mut self,
        way: Vec<Point>,
        crossing: Option<WallCrossing>,
        context: &Context,
    ) -> ShelterVerdict {
        let flight = WayBack::new(way, context.state, context.limits);
        self.enter(Phase::Returning { flight, crossing });
        ShelterVerdict::Act(Action::Hold)
    }
}
