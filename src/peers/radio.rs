//! Sends this robot's broadcasts, and checks those that come.

use super::{
    broadcast::{Broadcast, Intent},
    line::as_sent,
    roster::Roster,
};
use crate::{
    base::{geometry::Seconds, spelling::quoted},
    mapping::MapKeeper,
    vehicle::{MotionLimits, VehicleState},
};
use std::collections::{BTreeMap, VecDeque};

/// A broadcast is sent this often, s.
const PERIOD: Seconds = 0.2;
/// Keeps a period of a whole number of ticks to that number.
const ROUNDING: Seconds = 1e-6;
/// It names at most this many closures.
const MOST_SHUT: usize = 32;
/// This many of its own last broadcasts are known again when they come back.
const ECHOES_KEPT: usize = 300;
/// A notice of one kind is not repeated for this long, s.
const QUIET_TIME: Seconds = 60.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Complaint {
    Malformed,
    NoName,
    NoMap,
    OtherMap,
    SameName,
}

#[derive(Debug, Default)]
pub struct Radio {
    /// Empty for a robot that is alone.
    name: String,
    roster: Roster,
    /// The time and the pose of each of its last broadcasts, newest first.
    sent: VecDeque<(Seconds, [f64; 4])>,
    outgoing: Option<String>,
    complained_at: BTreeMap<Complaint, Seconds>,
}

impl Radio {
    pub fn new(name: &str) -> Radio {
        Radio {
            name: name.to_owned(),
            ..Radio::default()
        }
    }

    pub fn roster(&self) -> &Roster {
        &self.roster
    }

    /// Their positions mean nothing on another map.
    pub fn forget_peers(&mut self) {
        self.roster = Roster::default();
    }

    pub fn begin_tick(&mut self, now: Seconds) {
        self.roster.advance(now);
    }

    /// Takes another robot's broadcast, and closes what that has found shut. Gives a notice, if one is due.
    pub fn hear(&mut self, now: Seconds, text: &str, map: &mut MapKeeper) -> Option<String> {
        let (complaint, cause) = self.take(now, text, map).err()?;
        let last = self.complained_at.get(&complaint);
        if last.is_some_and(|last| now - last < QUIET_TIME) {
            return None;
        }
        self.complained_at.insert(complaint, now);
        Some(format!("a message from another robot is ignored: {cause}"))
    }

    fn take(
        &mut self,
        now: Seconds,
        text: &str,
        map: &mut MapKeeper,
    ) -> Result<(), (Complaint, String)> {
        if self.name.is_empty() {
            return Err((Complaint::NoName, "this one has no robot_name".to_owned()));
        }
        let malformed = |cause| (Complaint::Malformed, format!("it is malformed: {cause}"));
        let said = Broadcast::parse(text).map_err(malformed)?;
        if said.name == self.name {
            if self.sent.contains(&(said.t, said.pose)) {
                return Ok(());
            }
            let cause = format!("both are named {}", quoted(&self.name));
            return Err((Complaint::SameName, cause));
        }
        let Some(loaded) = map.loaded() else {
            return Err((Complaint::NoMap, "this one has loaded no map".to_owned()));
        };
        if said.map != loaded.checksum() {
            let cause = format!("{} has another map", quoted(&said.name));
            return Err((Complaint::OtherMap, cause));
        }
        for update in self.roster.note(now, said, loaded) {
            map.apply(now, update);
        }
        Ok(())
    }

    pub fn is_due(&self, now: Seconds) -> bool {
        let is_old = |&(time, _): &(Seconds, [f64; 4])| now - time > PERIOD - ROUNDING;
        !self.name.is_empty() && self.sent.front().is_none_or(is_old)
    }

    /// A robot that has loaded no map says nothing, since no other shares its frame.
    pub fn send(
        &mut self,
        state: &VehicleState,
        uncertainty: f64,
        limits: &MotionLimits,
        intent: Intent,
        map: &MapKeeper,
    ) {
        let Some(loaded) = map.loaded() else {
            return;
        };
        let [x, y, z] = state.position.into();
        let shut = map
            .found_blocked()
            .filter(|(closure, _)| closure.is_on(loaded))
            .map(|(closure, until)| (closure.clone(), as_sent(until - state.now)));
        let broadcast = Broadcast {
            name: self.name.clone(),
            map: loaded.checksum(),
            t: state.now,
            pose: [x, y, z, state.yaw].map(as_sent),
            velocity: state.velocity.map(as_sent).into(),
            uncertainty: as_sent(uncertainty),
            radius: as_sent(limits.radius),
            max_speed: limits.speed,
            intent,
            shut: shut.take(MOST_SHUT).collect(),
        };
        self.sent.push_front((broadcast.t, broadcast.pose));
        self.sent.truncate(ECHOES_KEPT);
        self.outgoing = serde_json::to_string(&broadcast).ok();
    }

    pub fn poll(&mut self) -> Option<String> {
        self.outgoing.take()
    }
}
