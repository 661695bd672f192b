//! The cheapest routes that differ in their pipes, by Lawler's form of Yen's method.
//!
//! A branch stands for every route that begins with some pipes. Branches wait under a lower bound,
//! and only those that come to the front are searched.

use super::{
    outline::{Outline, Segment},
    overlay::PortalId,
    search::search,
    to_goal::costs_to_goal,
};
use crate::{
    base::graph::MinHeap,
    map::{NodeId, Pipe},
    planner::{
        query::{
            filter::Filter,
            places::Terminal,
            request::{Plan, Route},
        },
        speedup::{landmarks::TargetSet, prepared::Prepared},
    },
};
use rustc_hash::{FxHashMap, FxHashSet};
use std::rc::Rc;

/// The most portals, nodes and branches to visit: a fraction of a second, and some more for each node of the cheapest route.
const MOST_WORK: usize = 4_000_000;
const WORK_PER_NODE: usize = 200;
/// Weighing a branch counts as this much work.
const BRANCH_WORK: usize = 16;
/// A route through more pipes than this has so many branches that it pays to bound them exactly.
const MANY_PIPES: usize = 64;
/// Bounds are raised by this factor, so that of many equal branches only one is searched. Costs are exact to far less.
const PATIENCE: f64 = 1.0 + 1e-6;

#[derive(Clone, Default)]
struct Detour {
    nodes: Vec<NodeId>,
    /// Each pipe passed: its index in `nodes`, and the cost up to the node after it.
    passed: Vec<(usize, f64)>,
    cost: f64,
}

impl Detour {
    /// Adds an outline that was searched for from this candidate's last node, at its cost.
    fn extend(&mut self, outline: &Outline) {
        self.nodes.pop();
        let mut index = self.nodes.len();
        self.nodes.extend(outline.nodes());
        for step in &outline.steps {
            if let Segment::Pipe(pipe, cost) = *step {
                index += self.nodes[index..]
                    .iter()
                    .position(|&node| node == pipe)
                    .unwrap_or(0);
                // A pipe at either end is the place itself, and no choice.
                self.passed
                    .extend((index > 0 && index + 1 < self.nodes.len()).then_some((index, cost)));
            }
        }
        self.cost = outline.cost;
    }

    /// Up to the node after its first `pipes` pipes.
    fn root(&self, pipes: usize) -> Detour {
        let Some(&(index, cost)) = self.passed[..pipes].last() else {
            return Detour::default();
        };
        Detour {
            nodes: self.nodes[..index + 2].to_vec(),
            passed: self.passed[..pipes].to_vec(),
            cost,
        }
    }

    /// The pipes passed, in order.
    fn pipes(&self) -> impl Iterator<Item = NodeId> {
        self.passed.iter().map(|&(index, _)| self.nodes[index])
    }

    /// How many nodes come before the first repeat.
    fn simple_length(&self) -> usize {
        let mut seen = FxHashSet::with_capacity_and_hasher(self.nodes.len(), Default::default());
        self.nodes
            .iter()
            .take_while(|&&node| seen.insert(node))
            .count()
    }
}

/// A pipe in one direction.
#[derive(Clone, Copy)]
struct Passage {
    from: NodeId,
    pipe: NodeId,
    to: NodeId,
    cost: f64,
}

impl Passage {
    /// Each direction in which a pipe may be passed.
    fn through((id, pipe): (NodeId, &Pipe)) -> impl Iterator<Item = Passage> {
        let [a, b] = pipe.ends;
        let passage = |from, to| Passage {
            from,
            pipe: id,
            to,
            cost: pipe.cost(),
        };
        let backward = (!pipe.one_way).then(|| passage(b, a));
        [passage(a, b)].into_iter().chain(backward)
    }
}

enum Branch {
    /// The first pipes of a candidate, and then this passage, or else no more pipes.
    Waiting(Rc<Detour>, usize, Option<Passage>),
    /// A branch's cheapest candidate, and how many of its choices the branch fixes.
    Searched(Rc<Detour>, usize),
}

struct Ranking<'a> {
    filter: &'a Filter<'a>,
    starts: &'a [Terminal],
    goals: &'a [Terminal],
    aim: TargetSet,
    /// From each portal, if they have been worked out.
    exact_costs: Option<Vec<f64>>,
    queue: MinHeap<Branch>,
    work: usize,
    most_work: usize,
}

impl Ranking<'_> {
    fn is_end(&self, pipe: NodeId) -> bool {
        self.starts
            .iter()
            .chain(self.goals)
            .any(|terminal| terminal.pipe == Some(pipe))
    }

    /// Extends `candidate` to one of `goals`, through any pipe that it has not used or through none.
    fn lead_on(
        &mut self,
        candidate: &mut Detour,
        goals: &[Terminal],
        through_pipes: bool,
    ) -> Option<()> {
        let last = candidate.nodes.last();
        let here = last.map(|&node| [Terminal::at(node, candidate.cost)]);
        let starts = here.as_ref().map_or(self.starts, |here| here);
        let used: FxHashSet<_> = candidate.pipes().collect();
        let may_pass = |pipe, _| through_pipes && !used.contains(&pipe) && !self.is_end(pipe);
        let (outline, work) = search(self.filter, starts, goals, may_pass);
        self.work += work + candidate.nodes.len();
        candidate.extend(&outline?);
        Some(())
    }

    fn search(&mut self, mut candidate: Detour, next: Option<Passage>) -> Option<Detour> {
        if let Some(passage) = next {
            self.lead_on(&mut candidate, &[Terminal::at(passage.from, 0.0)], false)?;
            candidate.cost += passage.cost;
            candidate
                .passed
                .push((candidate.nodes.len(), candidate.cost));
            candidate.nodes.extend([passage.pipe, passage.to]);
            if candidate.simple_length() < candidate.nodes.len() {
                return None;
            }
        }
        self.lead_on(&mut candidate, self.goals, next.is_some())?;
        Some(candidate)
    }

    /// Queues a branch for each other choice after each of the candidate's pipes, from `fixed` on.
    fn branch(&mut self, candidate: &Rc<Detour>, fixed: usize, simple_length: usize) {
        let filter = self.filter;
        let map = &self.filter.prepared.map;
        let turn_of: FxHashMap<NodeId, usize> = candidate.pipes().zip(0..).collect();
        for kept in fixed..=candidate.passed.len() {
            let (root, cost) = candidate.passed[..kept]
                .last()
                .map_or((0, 0.0), |&(index, cost)| (index + 2, cost));
            if root > simple_length {
                break;
            }
            let here = root.checked_sub(1).map(|last| candidate.nodes[last]);
            let origins = here.map_or_else(
                || self.starts.iter().map(|start| start.node).collect(),
                |here| vec![here],
            );
            let mut regions: Vec<_> = origins
                .into_iter()
                .filter_map(|node| map.region_of(node))
                .collect();
            regions.dedup();
            let chosen = candidate
                .passed
                .get(kept)
                .map(|&(index, _)| &candidate.nodes[index..index + 2]);
            let waiting = |next| Branch::Waiting(candidate.clone(), kept, next);
            for region in regions {
                let is_inside = |node| map.region_of(node) == Some(region);
                if chosen.is_some() && self.goals.iter().any(|goal| is_inside(goal.node)) {
                    self.queue.push(candidate.cost, waiting(None));
                }
                for passage in map.doors(region).flat_map(Passage::through) {
                    let Passage { from, pipe, to, .. } = passage;
                    self.work += BRANCH_WORK;
                    let is_new = chosen != Some(&[pipe, to])
                        && turn_of.get(&pipe).is_none_or(|&turn| turn >= kept);
                    let is_open = |node| filter.node_obstacle(node).is_none();
                    let is_usable = !self.is_end(pipe) && [from, pipe, to].into_iter().all(is_open);
                    if is_inside(from) && is_new && is_usable {
                        let bound = (cost + self.bound(here, passage)).max(candidate.cost);
                        if bound.is_finite() && self.work < self.most_work {
                            self.queue.push(bound * PATIENCE, waiting(Some(passage)));
                        }
                    }
                }
            }
        }
    }

    /// At most the cost from `here`, through the passage, to the goal.
    fn bound(&self, here: Option<NodeId>, passage: Passage) -> f64 {
        let overlay = &self.filter.prepared.overlay;
        let landmarks = &self.filter.prepared.landmarks;
        let (Some(from), Some(to)) = (
            overlay.portal_at(passage.from),
            overlay.portal_at(passage.to),
        ) else {
            return 0.0;
        };
        let to_door = here
            .and_then(|here| overlay.portal_at(here))
            .map_or(0.0, |here| self.bound_in_region(here, from));
        let rest = match &self.exact_costs {
            Some(costs) => costs[to.index()],
            None => landmarks.bound(to, &self.aim),
        };
        to_door + passage.cost + rest
    }

    /// At most the cost between two portals of one region, through no pipe.
    fn bound_in_region(&self, here: PortalId, door: PortalId) -> f64 {
        let Prepared {
            overlay, landmarks, ..
        } = &**self.filter.prepared;
        let [from, to] = [here, door].map(|portal| overlay.portal_slot(portal));
        // With no link into another cell, the way cannot leave this one.
        let mut crossings = overlay
            .cell(from.cell)
            .portals
            .clone()
            .flat_map(|portal| overlay.crossings(PortalId(portal)));
        if from.cell == to.cell
            && let Some(table) = self.filter.table(from.cell)
            && crossings.all(|crossing| crossing.pipe().is_some())
        {
            return table.cost(from.place as usize, to.place as usize);
        }
        let mut aim = TargetSet::EMPTY;
        landmarks.include(&mut aim, door, 0.0);
        landmarks.bound(here, &aim)
    }
}

/// The `count` cheapest candidates, of which `cheapest` is the first.
pub fn alternatives(
    filter: &Filter,
    starts: &[Terminal],
    goals: &[Terminal],
    cheapest: &Outline,
    count: usize,
) -> Plan {
    let Prepared { map, landmarks, .. } = &**filter.prepared;
    let mut aim = TargetSet::EMPTY;
    for goal in goals {
        filter.exits(goal.node, |portal, cost| {
            landmarks.include(&mut aim, portal, cost + goal.extra)
        });
    }
    let mut first = Detour::default();
    first.extend(cheapest);
    let mut ranking = Ranking {
        filter,
        starts,
        goals,
        aim,
        exact_costs: (first.passed.len() > MANY_PIPES).then(|| costs_to_goal(filter, goals)),
        most_work: MOST_WORK + WORK_PER_NODE * first.nodes.len(),
        queue: MinHeap::default(),
        work: 0,
    };
    ranking.queue.push(0.0, Branch::Searched(Rc::new(first), 0));
    let mut routes: Vec<Route> = Vec::new();
    while ranking.work < ranking.most_work
        && let Some((_, branch)) = ranking.queue.pop()
    {
        match branch {
            Branch::Waiting(parent, kept, next) => {
                if let Some(candidate) = ranking.search(parent.root(kept), next) {
                    let cost = candidate.cost;
                    let searched = Branch::Searched(Rc::new(candidate), kept + 1);
                    ranking.queue.push(cost, searched);
                }
            }
            Branch::Searched(candidate, fixed) => {
                let simple_length = candidate.simple_length();
                let route = Route::through(map, candidate.nodes.clone(), candidate.cost);
                if routes.is_empty()
                    || simple_length == route.nodes.len()
                        && routes.iter().all(|known| known.pipes != route.pipes)
                {
                    routes.push(route);
                }
                if routes.len() == count {
                    break;
                }
                ranking.branch(&candidate, fixed, simple_length);
            }
        }
    }
    let truncated = routes.len() < count && ranking.work >= ranking.most_work;
    Plan { routes, truncated }
}
