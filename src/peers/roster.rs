//! All the other robots that have been heard lately.

use super::{broadcast::Broadcast, peer::Peer};
use crate::{
    base::geometry::{Point, Seconds, Vector, fraction_along, unit},
    map::Map,
    mapping::MapUpdate,
    planner::Closure,
    vehicle::VehicleState,
};

/// A robot that has been silent for this long is taken to have gone, s.
const MEMORY: Seconds = 120.0;
/// A message with an earlier time than the last has been overtaken, and is dropped.
/// After this long with only such messages, the sender's clock is taken to have started again, s.
const REORDERING: Seconds = 1.0;
/// No more robots than this are kept, which bounds the work of a tick.
const MOST_PEERS: usize = 256;

/// In the order of their names.
#[derive(Debug, Default)]
pub struct Roster(Vec<Peer>);

impl Roster {
    pub fn all(&self) -> &[Peer] {
        &self.0
    }

    /// Gives what has changed among the closures that the sender has found on `map`.
    pub(super) fn note(&mut self, now: Seconds, said: Broadcast, map: &Map) -> Vec<MapUpdate> {
        let place = self.0.binary_search_by(|peer| peer.name().cmp(&said.name));
        let mut changes = match place {
            Ok(index) => {
                let peer = &mut self.0[index];
                if said.t <= peer.said.t && now - peer.heard_at < REORDERING {
                    return Vec::new();
                }
                let changes = closure_changes(&peer.said.shut, &said.shut, map);
                *peer = Peer::new(said, now);
                changes
            }
            Err(_) if self.0.len() >= MOST_PEERS => Vec::new(),
            Err(index) => {
                let changes = closure_changes(&[], &said.shut, map);
                self.0.insert(index, Peer::new(said, now));
                changes
            }
        };
        changes.retain(|change| {
            !matches!(change, MapUpdate::HeardOpen(closure) if self.is_listed_as_shut(closure))
        });
        changes
    }

    pub(super) fn advance(&mut self, now: Seconds) {
        self.0.retain(|peer| now - peer.heard_at < MEMORY);
        for peer in &mut self.0 {
            peer.advance(now);
        }
    }

    /// Whether a robot may be what is met in the direction `toward`. `deviation` is that of this robot's position.
    pub fn may_be_touched(&self, state: &VehicleState, deviation: f64, toward: Vector) -> bool {
        let mut peers = self.0.iter();
        peers.any(|peer| peer.may_be_touched(state, deviation, toward))
    }

    /// The direction of a robot that may be what a sensor has felt, if the sensor could not say where.
    pub fn any_in_touch(&self, state: &VehicleState, deviation: f64) -> Option<Vector> {
        self.0.iter().find_map(|peer| {
            let toward = unit(peer.position - state.position)?;
            peer.may_be_touched(state, deviation, toward)
                .then_some(toward)
        })
    }

    /// Whether a robot of this radius may fly straight between two points, and come no nearer to another than it should.
    pub fn leave_room_for(&self, [from, to]: [Point; 2], radius: f64) -> bool {
        self.0.iter().all(|peer| {
            let share = fraction_along(from, to, peer.position);
            let distance = (from.lerp(&to, share) - peer.position).norm();
            share == 0.0 || distance > peer.separation(radius, 0.0)
        })
    }

    /// The least charge of those that are low, and wait for the place of the robot called `name`.
    pub fn neediest_behind(&self, name: &str) -> Option<f64> {
        let queues = self
            .0
            .iter()
            .filter_map(|peer| peer.intent().queue.as_ref());
        let behind = queues.filter(|queue| queue.behind == name);
        behind.filter_map(|queue| queue.low_charge).reduce(f64::min)
    }

    fn is_listed_as_shut(&self, closure: &Closure) -> bool {
        let mut listed = self.0.iter().flat_map(|peer| &peer.said.shut);
        listed.any(|(other, _)| other == closure)
    }
}

fn closure_changes(
    before: &[(Closure, Seconds)],
    after: &[(Closure, Seconds)],
    map: &Map,
) -> Vec<MapUpdate> {
    // The time that is left only falls, unless the way has been found shut again.
    let is_news = |(closure, time): &&(Closure, Seconds)| {
        before
            .iter()
            .all(|(other, earlier)| other != closure || time > earlier)
    };
    let begun = after
        .iter()
        .filter(is_news)
        .filter(|(closure, _)| closure.is_on(map))
        .map(|(closure, time)| MapUpdate::HeardBlocked(closure.clone(), *time));
    let ended = before
        .iter()
        .filter(|(closure, _)| after.iter().all(|(other, _)| other != closure))
        .map(|(closure, _)| MapUpdate::HeardOpen(closure.clone()));
    begun.chain(ended).collect()
}
