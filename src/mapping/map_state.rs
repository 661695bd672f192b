//! The map in use, and what is closed on it. Closures are kept by name, so they outlast a reload.

use super::site::Site;
use crate::{
    base::{
        failure::{ErrorCode, Failure, invalid},
        geometry::Seconds,
    },
    planner::{Closure, Planner},
};
use std::collections::{BTreeMap, BTreeSet};

/// Each change applies them all again, on the control path.
const MOST_CLOSURES: usize = 10_000;

/// Differs after every change of the map, or of what is closed on it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct MapVersion(pub u64);

#[derive(Debug)]
pub struct Planners {
    /// As it was prepared.
    open: Planner,
    /// With the closures.
    closed: Planner,
}

/// A way that was found shut.
#[derive(Clone, Copy, Debug)]
struct Blockage {
    /// When it reopens.
    until: Seconds,
    /// It was found by another robot.
    is_hearsay: bool,
}

#[derive(Debug, Default)]
pub struct MapState {
    planners: Option<Planners>,
    /// How many maps there have been.
    revision: u64,
    version: MapVersion,
    by_operator: BTreeSet<Closure>,
    timed: BTreeMap<Closure, Blockage>,
    sites: BTreeMap<Closure, Site>,
}

impl MapState {
    /// It knows all that is closed.
    pub fn planner(&self) -> Result<&Planner, Failure> {
        let planner = self.planners.as_ref().map(|planners| &planners.closed);
        planner.ok_or_else(|| ErrorCode::NoMap.because("no map is loaded"))
    }

    /// With nothing closed but the fences.
    pub fn open_planner(&self) -> Option<&Planner> {
        self.planners.as_ref().map(|planners| &planners.open)
    }

    /// Without what the robot itself has found blocked.
    pub fn planner_as_ordered(&self) -> Option<Planner> {
        let mut planner = self.planners.as_ref()?.open.clone();
        for closure in &self.by_operator {
            // One that this map lacks closes nothing.
            let _ = planner.close(closure);
        }
        Some(planner)
    }

    /// Rises with each new map. 0 without one.
    pub fn revision(&self) -> u64 {
        if self.planners.is_some() {
            self.revision
        } else {
            0
        }
    }

    pub fn version(&self) -> MapVersion {
        self.version
    }

    /// Changes to another map, or to none. Returns the old one, which is slow to drop if it is large.
    pub fn replace(&mut self, planner: Option<Planner>) -> Option<Planners> {
        self.sites.clear();
        self.swap(planner)
    }

    /// As [`replace`](MapState::replace), for a larger map of the same place.
    pub fn grow(&mut self, planner: Planner) -> Option<Planners> {
        self.swap(Some(planner))
    }

    fn swap(&mut self, planner: Option<Planner>) -> Option<Planners> {
        self.revision += u64::from(planner.is_some());
        let planners = planner.map(|open| Planners {
            closed: open.clone(),
            open,
        });
        let old = std::mem::replace(&mut self.planners, planners);
        self.apply_closures();
        old
    }

    pub fn closed(&self) -> impl Iterator<Item = &Closure> {
        let only_timed = self
            .timed
            .keys()
            .filter(|closure| !self.by_operator.contains(closure));
        self.by_operator.iter().chain(only_timed)
    }

    /// Closes all of `closures` until further notice, or none.
    pub fn close(&mut self, closures: &[Closure]) -> Result<(), Failure> {
        let mut spelt = self.spell(closures, |_| None)?;
        check_count(self.by_operator.union(&spelt).count())?;
        self.by_operator.append(&mut spelt);
        self.apply_closures();
        Ok(())
    }

    /// Reopens all of `closures`, whoever closed them, or none.
    pub fn reopen(&mut self, closures: &[Closure]) -> Result<(), Failure> {
        let spelt = self.spell(closures, |closure| self.closed_as(closure))?;
        self.by_operator.retain(|closure| !spelt.contains(closure));
        self.timed.retain(|closure, _| !spelt.contains(closure));
        self.apply_closures();
        Ok(())
    }

    pub fn close_until(&mut self, closure: Closure, until: Seconds) {
        let is_hearsay = false;
        self.timed.insert(closure, Blockage { until, is_hearsay });
        self.apply_closures();
    }

    /// What the robot has found for itself stands.
    pub fn hear_closed(&mut self, closure: Closure, until: Seconds) {
        let known = self.timed.get(&closure);
        if known.is_none_or(|known| known.is_hearsay) {
            let is_hearsay = true;
            self.timed.insert(closure, Blockage { until, is_hearsay });
            self.apply_closures();
        }
    }

    pub fn hear_open(&mut self, closure: &Closure) {
        let known = self.timed.get(closure);
        if known.is_some_and(|known| known.is_hearsay) {
            self.timed.remove(closure);
            self.apply_closures();
        }
    }

    pub fn found_blocked(&self) -> impl Iterator<Item = (&Closure, Seconds)> {
        let own = self.timed.iter().filter(|(_, known)| !known.is_hearsay);
        own.map(|(closure, known)| (closure, known.until))
    }

    /// Reopens the blocked ways whose time has come.
    pub fn expire(&mut self, now: Seconds) {
        self.keep_blockages(|_, known| known.until > now);
    }

    pub fn forget_own_blockages(&mut self) {
        self.keep_blockages(|_, known| known.is_hearsay);
    }

    pub fn forget_blocked_links(&mut self) {
        self.keep_blockages(|closure, _| !matches!(closure, Closure::Link(..)));
    }

    fn keep_blockages(&mut self, keep: impl Fn(&Closure, &Blockage) -> bool) {
        let before = self.timed.len();
        self.timed.retain(|closure, known| keep(closure, known));
        if self.timed.len() < before {
            self.apply_closures();
        }
    }

    /// The one spelling of each closure: as `known` gives it, or else as the map does.
    fn spell(
        &self,
        closures: &[Closure],
        known: impl Fn(&Closure) -> Option<Closure>,
    ) -> Result<BTreeSet<Closure>, Failure> {
        let map = self.planner()?.map();
        check_count(closures.len())?;
        let spelling = |closure| match known(closure) {
            Some(spelling) => Ok(spelling),
            None => Ok(closure.find(map)?.1),
        };
        closures.iter().map(spelling).collect()
    }

    /// The one closed thing that `closure` can mean. It may be something that only an earlier map had.
    fn closed_as(&self, closure: &Closure) -> Option<Closure> {
        let mut meanings = closure.spellings();
        meanings.retain(|spelling| {
            self.by_operator.contains(spelling) || self.timed.contains_key(spelling)
        });
        meanings.pop().filter(|_| meanings.is_empty())
    }

    fn apply_closures(&mut self) {
        self.version.0 += 1;
        let Some(Planners { open, closed }) = &mut self.planners else {
            return;
        };
        *closed = open.clone();
        let map = open.map();
        let mut sites = BTreeMap::new();
        for closure in self.by_operator.iter().chain(self.timed.keys()) {
            let last_site = self.sites.get(closure).copied();
            // One that this map lacks waits for a map that has it, and meanwhile closes what stands in its place.
            if !closure.is_on(map) || closed.close(closure).is_err() {
                closed.close_ways(last_site.iter().flat_map(|site| site.ways(map)));
            }
            if let Some(site) = Site::of(map, closure).or(last_site) {
                sites.insert(closure.clone(), site);
            }
        }
        self.sites = sites;
    }
}

fn check_count(closures: usize) -> Result<(), Failure> {
    if closures > MOST_CLOSURES {
        return Err(invalid(format!(
            "at most {MOST_CLOSURES} things can be closed at once"
        )));
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{map::Map, planner::Options};

    fn with_door(name: &str) -> Planner {
        let regions = "[{name: r, nodes: {a: [0, 0, 0]}}, {name: s, nodes: {b: [2, 0, 0]}}]";
        let map = format!(
            "{{version: 1, regions: {regions}, pipes: [{{name: {name}, from: a, to: b}}]}}"
        );
        Planner::new(Map::parse(&map).unwrap())
    }

    fn is_open(state: &MapState) -> bool {
        state
            .planner()
            .unwrap()
            .plan(&"a".into(), &"b".into(), &Options::default())
            .is_ok()
    }

    #[test]
    fn a_renamed_door_stays_closed_on_a_grown_map_but_not_on_another() {
        let mut state = MapState::default();
        state.replace(Some(with_door("door")));
        state.close(&["door".into()]).unwrap();
        state.grow(with_door("gate"));
        assert!(!is_open(&state));
        state.replace(Some(with_door("gate")));
        assert!(is_open(&state));
        state.replace(Some(with_door("door")));
        assert!(!is_open(&state));
        assert!(state.revision() == 4);
    }

    #[test]
    fn a_door_stays_closed_when_its_rooms_become_one() {
        let mut state = MapState::default();
        state.replace(Some(with_door("door")));
        state.close(&["door".into()]).unwrap();
        let room = "{name: r, nodes: {a: [0, 0, 0], b: [2, 0, 0]}, links: [[a, b]]}";
        let map = Map::parse(&format!("{{version: 1, regions: [{room}]}}")).unwrap();
        state.grow(Planner::new(map));
        assert!(!is_open(&state));
    }

    #[test]
    fn a_timed_closure_reopens_by_itself() {
        let mut state = MapState::default();
        state.replace(Some(with_door("door")));
        state.close_until("pipe:door".into(), 10.0);
        state.expire(9.9);
        assert!(!is_open(&state));
        state.expire(10.0);
        assert!(is_open(&state));
        assert!(state.closed().next().is_none());
    }
}
