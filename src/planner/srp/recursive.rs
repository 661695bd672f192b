//! SRP II's own search: level by level over the regions, each walked once.

use super::{
    flood::Flood,
    overlay::{Crossing, PortalId},
    search::search,
};
use crate::{
    map::{NodeId, Way},
    planner::query::{filter::Filter, places::Terminal, request::Route},
};
use rustc_hash::{FxHashMap, FxHashSet};

/// A piece of a region that some branch has reached.
struct Piece {
    parent: Option<usize>,
    /// The usable pipes out of it, in the file order of the regions that they lead to.
    pipes: Vec<Crossing>,
}

struct Walk<'a> {
    filter: &'a Filter<'a>,
    /// The pipes that the route starts or ends on, which it may not also pass.
    ends: [Option<Way>; 2],
    pieces: Vec<Piece>,
    piece_of: FxHashMap<PortalId, usize>,
}

impl Walk<'_> {
    fn reach(&mut self, node: NodeId, parent: Option<usize>) {
        let filter = self.filter;
        let overlay = &self.filter.prepared.overlay;
        let is_link = |crossing: &Crossing| matches!(crossing.way, Way::Link(_));
        let Some(flood) = Flood::new(filter, [node], usize::MAX, |crossing| {
            is_link(crossing) && filter.allows(crossing)
        }) else {
            return;
        };
        let mut pipes = flood.border;
        pipes.retain(|crossing| {
            !is_link(crossing)
                && filter.allows(crossing)
                && !self.ends.contains(&Some(crossing.way))
        });
        pipes.sort_by_key(|crossing| overlay.portal_node(crossing.to));
        for portal in flood.portals {
            self.piece_of.insert(portal, self.pieces.len());
        }
        self.pieces.push(Piece { parent, pipes });
    }

    /// The pipes from the piece `from` to the piece `to`, each with the portal that it leads to.
    fn pipes_between(&self, from: usize, to: usize) -> impl Iterator<Item = (Way, PortalId)> {
        let direct = self.pieces[from]
            .pipes
            .iter()
            .filter(move |crossing| self.piece_of.get(&crossing.to) == Some(&to));
        direct.map(|crossing| (crossing.way, crossing.to))
    }
}

/// One route for each branch that ends beside the goal, in the order found.
pub fn recursive(filter: &Filter, start: Terminal, goal: Terminal) -> Vec<Route> {
    if let (Some(local), _) = search(filter, &[start], &[goal], |_, _| false) {
        return vec![local.route()];
    }
    const GOAL: usize = 0;
    let mut walk = Walk {
        filter,
        ends: [start, goal].map(|end| end.pipe.map(Way::Pipe)),
        pieces: Vec::new(),
        piece_of: FxHashMap::default(),
    };
    walk.reach(goal.node, None);
    walk.reach(start.node, None);
    let mut routes = Vec::new();
    let mut next = GOAL + 1;
    // Pieces are listed as they are reached, which is level by level.
    while next < walk.pieces.len() {
        let mut allowed: FxHashSet<_> = walk.pipes_between(next, GOAL).collect();
        if allowed.is_empty() {
            for crossing in walk.pieces[next].pipes.clone() {
                if !walk.piece_of.contains_key(&crossing.to) {
                    walk.reach(filter.prepared.overlay.portal_node(crossing.to), Some(next));
                }
            }
        } else {
            let mut piece = next;
            while let Some(parent) = walk.pieces[piece].parent {
                allowed.extend(walk.pipes_between(parent, piece));
                piece = parent;
            }
            let (refined, _) = search(filter, &[start], &[goal], |pipe, to| {
                allowed.contains(&(Way::Pipe(pipe), to))
            });
            routes.extend(refined.map(|outline| outline.route()));
        }
        next += 1;
    }
    routes
}
