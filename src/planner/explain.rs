//! What is in the way when there is no route.

use super::{
    filter::Filter,
    layout::Flow,
    places::{End, Spot, Terminal},
};
use crate::{
    map::{NodeId, Way},
    spelling::listed,
};
use rustc_hash::FxHashSet;

/// A reason is worth this many portals' work.
const EFFORT: usize = 8192;

impl Filter<'_> {
    pub fn explain(&self, start: &Spot, goal: &Spot) -> String {
        let open = Filter::none(self.prepared);
        let ends = |filter: &Filter| (filter.terminals(start, End::Start), filter.terminals(goal, End::Goal));
        let barring = |relaxed: &Filter| {
            let (starts, goals) = ends(relaxed);
            Some(listed(self.obstacles(&relaxed.search_between(&starts, &goals)?.nodes(), &ends(self).0)))
        };
        // Each kind of limit that would give a route if it alone were lifted, or else all together.
        let mut reasons: Vec<_> = self.relaxations().filter_map(|relaxed| barring(&relaxed)).collect();
        if reasons.is_empty() {
            let (starts, goals) = ends(&open);
            let together = if self.allows_all() { None } else { barring(&open) };
            reasons.push(together.unwrap_or_else(|| listed(open.one_way_pipes(&starts, &goals))));
        }
        reasons.retain(|reason| !reason.is_empty());
        if reasons.is_empty() { "nothing joins them".to_owned() } else { reasons.join("; ") }
    }

    /// What bars `route`, after the last of its portals that can still be reached somehow.
    fn obstacles(&self, route: &[NodeId], starts: &[Terminal]) -> Vec<String> {
        let (map, layout) = (&self.prepared.map, &self.prepared.layout);
        let reached = self.flood(starts.iter().map(|start| start.node), EFFORT, |crossing| self.allows(crossing));
        let is_reached = |&node: &NodeId| {
            let portal = if map.pipe(node).is_none() { layout.portal_at(node) } else { None };
            portal.zip(reached.as_ref()).is_some_and(|(portal, reached)| reached.portals.contains(&portal))
        };
        let rest = &route[route.iter().rposition(is_reached).unwrap_or(0)..];
        let mut obstacles = Vec::new();
        for (index, &node) in rest.iter().enumerate() {
            obstacles.extend(self.node_obstacle(node));
            let links = rest.get(index + 1).into_iter().flat_map(|&next| map.links_between(node, next));
            let barred: Option<Vec<_>> = links.map(|link| self.way_obstacle(Way::Link(link))).collect();
            obstacles.extend(barred.and_then(|barred| barred.first().copied()));
        }
        obstacles.dedup();
        obstacles.into_iter().map(|obstacle| self.describe(obstacle)).collect()
    }

    /// The one-way pipes that shut the start in or the goal out, whichever is found sooner.
    fn one_way_pipes(&self, starts: &[Terminal], goals: &[Terminal]) -> Vec<String> {
        let (map, landmarks) = (&self.prepared.map, &self.prepared.landmarks);
        let islands = |terminals: &[Terminal]| {
            let mut islands = FxHashSet::default();
            terminals.iter().for_each(|terminal| {
                self.exits(terminal.node, |portal, _| _ = islands.insert(landmarks.island(portal)))
            });
            islands
        };
        if islands(starts).is_disjoint(&islands(goals)) {
            return Vec::new();
        }
        let attempts =
            [16, 256, EFFORT].into_iter().flat_map(|most| [(starts, Flow::Against, most), (goals, Flow::With, most)]);
        let mut floods = attempts.filter_map(|(terminals, barred, most)| {
            self.flood(terminals.iter().map(|terminal| terminal.node), most, |crossing| crossing.flow != barred)
        });
        let Some(flood) = floods.next() else { return vec!["one-way pipes lead only the other way".to_owned()] };
        let border = flood.border.iter().filter(|crossing| !flood.portals.contains(&crossing.to));
        border.map(|crossing| format!("{} is one-way", map.describe(crossing.way))).collect()
    }
}
