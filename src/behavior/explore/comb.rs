//! Slides along one lane of a wall, threads whatever the body dips into, and flies on to the far wall of the next bay.

use super::probe::{Probe, ProbeStep};
use crate::{
    base::{
        filter::smoothing,
        geometry::{Point, Seconds, Vector},
    },
    behavior::{
        context::Context,
        outbox::Outbox,
        threading::{Threaded, Threading},
    },
    map::Doorway,
    mapping::{Discovery, MapUpdate, Opening, Probing, TouchMap},
    vehicle::Setpoint,
};

/// The robot slides at this share of its top speed, so that it has time to dip.
const SLIDING: f64 = 0.7;
/// It presses as it would on lanes of this spacing.
const CLOSENESS: f64 = 0.4;
/// It is on the wall while it feels something within this cosine of that. The wall's depth is a mean over this time, s.
const ON_WALL: f64 = 0.9;
const WALL_MEMORY: Seconds = 2.0;
/// It has dipped once it is this far beyond that, m.
const DIP: f64 = 0.05;
/// A dip this near to one that led nowhere is the same, m. The opening is looked for as far.
const SAME_DIP: f64 = 0.3;
/// The far wall is looked for this far on. If the robot is stopped within the second distance, it had only slipped off a stiffener.
const LONGEST_BAY: f64 = 5.0;
const SHORTEST_BAY: f64 = 0.8;

#[derive(Debug)]
enum CombPhase {
    Sliding,
    Threading(Box<Threading>),
    /// On from this opening.
    Crossing(Opening, Probe),
}

#[derive(Debug)]
pub struct Comb {
    lane: Probe,
    /// Into the wall.
    normal: Vector,
    phase: CombPhase,
    /// How far the body has reached along the normal of late. None until it has felt the wall.
    wall_depth: Option<f64>,
    last_dip: Option<Point>,
    false_dips: u32,
}

impl Comb {
    pub fn new(end: Point, normal: Vector, map: &TouchMap) -> Comb {
        let target = Probing {
            at: end,
            normals: vec![normal],
        };
        Comb {
            lane: Probe::new(target, CLOSENESS * map.lane_spacing()),
            normal,
            phase: CombPhase::Sliding,
            wall_depth: None,
            last_dip: None,
            false_dips: 0,
        }
    }

    pub fn normal(&self) -> Vector {
        self.normal
    }

    /// How many dips have led nowhere.
    pub fn false_dips(&self) -> u32 {
        self.false_dips
    }

    pub fn is_entering(&self) -> bool {
        !matches!(self.phase, CombPhase::Sliding) || self.lane.is_entering()
    }

    pub fn step(&mut self, context: &Context, map: &TouchMap, outbox: &mut Outbox) -> ProbeStep {
        let Context { state, limits, .. } = *context;
        match &mut self.phase {
            CombPhase::Sliding => return self.slide(context, map, outbox),
            CombPhase::Threading(threading) => match threading.step(context) {
                Threaded::NotYet(setpoint) => return ProbeStep::Flying(setpoint),
                Threaded::Through(_) => {
                    let behind = threading.doorway().depth(state.position)
                        + state.hull.swept().support(self.normal);
                    self.cross(state.position - self.normal * behind, map);
                }
                Threaded::Shut => self.slide_on(),
            },
            CombPhase::Crossing(opening, probe) => {
                if let ProbeStep::Flying(setpoint) = probe.step(state, map, limits, outbox) {
                    return ProbeStep::Flying(setpoint);
                }
                let depth = (state.position - opening.mouth).dot(&self.normal);
                if depth > SHORTEST_BAY * map.lane_spacing() {
                    outbox.update_map(MapUpdate::Discovery(Discovery::Opening(*opening)));
                    return ProbeStep::Through;
                }
                self.slide_on();
            }
        }
        ProbeStep::Flying(Setpoint::default())
    }

    fn slide(&mut self, context: &Context, map: &TouchMap, outbox: &mut Outbox) -> ProbeStep {
        if let Some(doorway) = self.dip(context) {
            let threading = Threading::new(doorway, context).within(SAME_DIP);
            self.phase = CombPhase::Threading(Box::new(threading));
        }
        match self.lane.step(context.state, map, context.limits, outbox) {
            ProbeStep::Flying(setpoint) => {
                ProbeStep::Flying(Setpoint::moving(setpoint.velocity * SLIDING))
            }
            end => end,
        }
    }

    /// After a dip that led nowhere.
    fn slide_on(&mut self) {
        self.phase = CombPhase::Sliding;
        self.false_dips += 1;
        self.wall_depth = None;
        self.lane.go_on();
    }

    fn cross(&mut self, mouth: Point, map: &TouchMap) {
        let normal = self.normal;
        let far_wall = Probing::in_the_open(mouth + normal * LONGEST_BAY * map.lane_spacing());
        let probe = Probe::new(far_wall, map.lane_spacing());
        self.phase = CombPhase::Crossing(Opening { mouth, normal }, probe);
    }

    /// The opening that the robot may be in, if it has just dipped.
    fn dip(&mut self, context: &Context) -> Option<Doorway> {
        let state = context.state;
        let front = state.position + self.normal * state.hull.support(self.normal);
        let depth = front.coords.dot(&self.normal);
        if state.is_touching(self.normal, ON_WALL) {
            let wall_depth = self.wall_depth.get_or_insert(depth);
            *wall_depth += (depth - *wall_depth) * smoothing(context.dt, WALL_MEMORY);
        }
        let dip = depth - self.wall_depth?;
        let is_repeated = |last: Point| (last - front).norm() < SAME_DIP;
        if dip < DIP || self.last_dip.is_some_and(is_repeated) {
            return None;
        }
        self.last_dip = Some(front);
        let middle = front - self.normal * dip;
        Some(Doorway::at(
            middle,
            self.normal,
            context.config.options.radius,
        ))
    }
}
