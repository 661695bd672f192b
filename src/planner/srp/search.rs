//! The cheapest route between two sets of nodes: over portals, by a hierarchy where there is one, and else by A*.

use super::{
    interior::Interior,
    outline::{Outline, Segment},
    overlay::{CellId, OverlayGraph, PortalId, Slot},
    table::{Table, exits, follow},
};
use crate::{
    base::graph::MinHeap,
    map::NodeId,
    planner::{
        query::{filter::Filter, places::Terminal},
        speedup::{
            climb::climb,
            landmarks::{LandmarkCosts, TargetSet},
            prepared::Prepared,
        },
    },
};
use itertools::Itertools;
use std::{cell::RefCell, sync::Arc};

/// Bounds are raised by this factor so that, of a grid's many equal routes, one is followed to its
/// end. A route is at most this much dearer than the cheapest.
const GREED: f64 = 1.0 + 3e-5;

/// A cost must fall by more than rounding could explain, or a loop that costs nothing might seem a gain.
const GAIN: f64 = 1.0 - 1e-12;

/// Where a walk across a cell began.
#[derive(Clone, Copy)]
enum Entry {
    Start(u32),
    Portal(PortalId),
}

/// How a portal was best entered: across a cell from `entry` to `exit`, and over a crossing.
#[derive(Clone, Copy)]
struct Label {
    /// The search that wrote this. Stamps spare clearing a million labels for each query.
    stamp: u32,
    /// The last search that had a goal in this portal's cell.
    by_goal: u32,
    cost: f64,
    bound: f32,
    entry: Entry,
    exit: PortalId,
    pipe: Option<NodeId>,
}

#[derive(Default)]
struct Scratch {
    stamp: u32,
    labels: Vec<Label>,
    queue: MinHeap<(PortalId, f32)>,
}

thread_local!(static SCRATCH: RefCell<Scratch> = RefCell::default());

enum Finish {
    /// From an entry to the goal of this index.
    Across(Entry, usize),
    /// The start and goal of these indices, and the nodes between, all in one cell.
    Inside(usize, usize, Vec<NodeId>),
}

struct Search<'a, P> {
    filter: &'a Filter<'a>,
    overlay: &'a OverlayGraph,
    landmarks: &'a LandmarkCosts,
    scratch: &'a mut Scratch,
    starts: &'a [Terminal],
    goals: &'a [Terminal],
    /// Each goal's slot and index, sorted.
    goal_slots: Vec<(Slot, usize)>,
    aim: TargetSet,
    may_pass: P,
    best: f64,
    finish: Option<Finish>,
}

fn sorted_slots(overlay: &OverlayGraph, terminals: &[Terminal]) -> Vec<(Slot, usize)> {
    let slots = terminals.iter().map(|terminal| overlay.slot(terminal.node));
    slots.zip(0..).sorted_unstable().collect()
}

fn between(slots: &[(Slot, usize)], first: Slot, last: Slot) -> &[(Slot, usize)] {
    &slots[slots.partition_point(|&(slot, _)| slot < first)
        ..slots.partition_point(|&(slot, _)| slot <= last)]
}

fn in_cell(slots: &[(Slot, usize)], cell: CellId) -> &[(Slot, usize)] {
    let [first, last] = [0, u32::MAX].map(|place| Slot { cell, place });
    between(slots, first, last)
}

/// The cheapest route. It never passes a pipe that it starts or ends on, even one that costs nothing.
pub fn search_between(filter: &Filter, starts: &[Terminal], goals: &[Terminal]) -> Option<Outline> {
    // A hierarchy knows of no closures, but a route of its that meets none is still the cheapest.
    if let Some(profile) = &filter.profile {
        let by_hierarchy = |filter| {
            // A search that takes no step finds only the routes that stay inside one cell.
            let (inside, _) = with_search(filter, starts, goals, |_, _| true, |_| 0);
            let limit = inside.as_ref().map_or(f64::INFINITY, Outline::cost);
            climb(filter, profile, starts, goals, limit * GAIN).or(inside)
        };
        if !filter.has_closures() {
            return by_hierarchy(filter);
        }
        let route = by_hierarchy(&filter.without_closures())?;
        if filter.leaves_open(&route.nodes()) {
            return Some(route);
        }
    }
    let ends: Vec<_> = starts
        .iter()
        .chain(goals)
        .filter_map(|terminal| terminal.pipe)
        .collect();
    search(filter, starts, goals, |pipe, _| !ends.contains(&pipe)).0
}

/// The cheapest route through pipes that `may_pass` takes, given each with the portal that it
/// leads to. Also the number of portals visited, as a measure of the work.
pub fn search(
    filter: &Filter,
    starts: &[Terminal],
    goals: &[Terminal],
    may_pass: impl Fn(NodeId, PortalId) -> bool,
) -> (Option<Outline>, usize) {
    with_search(filter, starts, goals, may_pass, |search| search.run())
}

/// Looks for a route inside one cell, and then has `between_cells` look for a cheaper one and give its work.
fn with_search<P: Fn(NodeId, PortalId) -> bool>(
    filter: &Filter,
    starts: &[Terminal],
    goals: &[Terminal],
    may_pass: P,
    between_cells: impl FnOnce(&mut Search<P>) -> usize,
) -> (Option<Outline>, usize) {
    let Prepared {
        overlay, landmarks, ..
    } = &**filter.prepared;
    SCRATCH.with_borrow_mut(|scratch| {
        if scratch.stamp == u32::MAX {
            *scratch = Scratch::default();
        }
        scratch.stamp += 1;
        scratch.queue.clear();
        let blank = Label {
            stamp: 0,
            by_goal: 0,
            cost: 0.0,
            bound: 0.0,
            entry: Entry::Start(0),
            exit: PortalId(0),
            pipe: None,
        };
        scratch
            .labels
            .resize(scratch.labels.len().max(overlay.portal_count()), blank);
        let mut search = Search {
            filter,
            overlay,
            landmarks,
            scratch,
            starts,
            goals,
            goal_slots: sorted_slots(overlay, goals),
            aim: TargetSet::EMPTY,
            may_pass,
            best: f64::INFINITY,
            finish: None,
        };
        let mut work = starts.len();
        for here in sorted_slots(overlay, starts).chunk_by(|a, b| a.0.cell == b.0.cell) {
            work += search.search_inside(here);
        }
        work += between_cells(&mut search);
        (search.outline(), work)
    })
}

impl<P: Fn(NodeId, PortalId) -> bool> Search<'_, P> {
    /// By A*.
    fn run(&mut self) -> usize {
        let mut work = 0;
        let mut island = None;
        let mut one_island = true;
        for goal in self.goals {
            self.filter.exits(goal.node, |portal, cost| {
                self.scratch.labels[portal.index()].by_goal = self.scratch.stamp;
                self.landmarks
                    .include(&mut self.aim, portal, cost + goal.extra);
                one_island &= *island.get_or_insert(self.landmarks.island(portal))
                    == self.landmarks.island(portal);
            });
        }
        let Some(island) = island else { return work };
        for (start, index) in self.starts.iter().zip(0..) {
            let mut joined = !one_island;
            self.filter.exits(start.node, |portal, _| {
                joined |= self.landmarks.island(portal) == island
            });
            let slot = self.overlay.slot(start.node);
            if joined {
                let is_open = self.overlay.cell(slot.cell).is_open;
                self.leave(Entry::Start(index), slot, start.extra, is_open);
            }
        }
        while let Some((bound, (portal, cost))) = self.scratch.queue.pop() {
            let label = self.scratch.labels[portal.index()];
            if bound >= self.best {
                break;
            } else if cost == label.cost as f32 {
                let slot = self.overlay.portal_slot(portal);
                let by_goal = label.by_goal == self.scratch.stamp;
                self.leave(Entry::Portal(portal), slot, label.cost, by_goal);
                work += 1;
            }
        }
        work
    }

    /// Tries every way on from `slot`, which was reached at `cost`.
    #[inline]
    fn leave(&mut self, entry: Entry, slot: Slot, cost: f64, by_goal: bool) {
        let table = self.filter.table(slot.cell);
        let table: Option<&Table> = table.as_deref().map(Arc::as_ref);
        if by_goal {
            let goals = if table.is_some() {
                in_cell(&self.goal_slots, slot.cell)
            } else {
                between(&self.goal_slots, slot, slot)
            };
            for &(goal, index) in goals {
                let inside = table.map_or(0.0, |table| {
                    table.cost(slot.place as usize, goal.place as usize)
                });
                let total = cost + inside + self.goals[index].extra;
                if total < self.best * GAIN {
                    self.best = total;
                    self.finish = Some(Finish::Across(entry, index));
                }
            }
        }
        let came_from = match entry {
            Entry::Portal(portal) => Some(self.scratch.labels[portal.index()].exit),
            Entry::Start(_) => None,
        };
        let overlay = self.overlay;
        let stamp = self.scratch.stamp;
        exits(overlay, slot, table, |exit, inside| {
            let crossings = overlay.crossings(exit).iter();
            for crossing in crossings.filter(|crossing| Some(crossing.to) != came_from) {
                let label = &mut self.scratch.labels[crossing.to.index()];
                let cost = cost + inside + crossing.cost;
                let pipe = crossing.pipe();
                if label.stamp == stamp && cost >= label.cost * GAIN
                    || !self.filter.allows(crossing)
                    || pipe.is_some_and(|pipe| !(self.may_pass)(pipe, crossing.to))
                {
                    continue;
                }
                let bound = if label.stamp == stamp {
                    label.bound
                } else {
                    self.landmarks.bound(crossing.to, &self.aim) as f32
                };
                *label = Label {
                    stamp,
                    cost,
                    bound,
                    entry,
                    exit,
                    pipe,
                    by_goal: label.by_goal,
                };
                let total = cost + f64::from(bound) * GREED;
                if total < self.best {
                    self.scratch.queue.push(total, (crossing.to, cost as f32));
                }
            }
        });
    }

    /// Looks for a route from `starts`, all in one cell, that never leaves it.
    fn search_inside(&mut self, starts: &[(Slot, usize)]) -> usize {
        let cell = starts[0].0.cell;
        let goals = in_cell(&self.goal_slots, cell);
        let members = self.overlay.members(cell);
        let table = self.filter.prepared.tables.whole(cell);
        let Some(table) = table.filter(|_| !goals.is_empty()) else {
            return 0;
        };
        let mut cost = vec![f64::INFINITY; members.len()];
        let mut toward = vec![0; members.len()];
        for &(slot, index) in starts {
            cost[slot.place as usize] = cost[slot.place as usize].min(self.starts[index].extra);
        }
        let estimate = |place| match goals {
            [(only, _)] => table.bound(place, only.place as usize),
            _ => 0.0,
        };
        let mut reached = None;
        let mut work = 0;
        let visit = |place: usize, cost: f64, bound: f64| {
            let slot = Slot {
                cell,
                place: place as u32,
            };
            for &(_, index) in between(goals, slot, slot) {
                if cost + self.goals[index].extra < self.best {
                    self.best = cost + self.goals[index].extra;
                    reached = Some((place, index));
                }
            }
            work += 1;
            bound < self.best
        };
        let variant = self.filter.variant(cell);
        let interior = Interior {
            map: &self.filter.prepared.map,
            overlay: self.overlay,
            cell,
            variant: &variant,
        };
        interior.search(&mut cost, &mut toward, estimate, visit);
        if let Some((place, goal)) = reached {
            let mut nodes: Vec<_> = follow(&toward, place).map(|place| members[place]).collect();
            nodes.reverse();
            let at_first = starts
                .iter()
                .map(|&(_, index)| index)
                .filter(|&index| self.starts[index].node == nodes[0]);
            let start =
                at_first.min_by(|&a, &b| self.starts[a].extra.total_cmp(&self.starts[b].extra));
            self.finish = start.map(|start| Finish::Inside(start, goal, nodes));
        }
        work
    }

    /// The walk from `from` to `to` in one cell. `inward` says that `from` is the portal, not `to`.
    fn walk(&self, from: Slot, to: Slot, inward: bool) -> Segment {
        let (portal, place) = if inward {
            (from.place, to.place)
        } else {
            (to.place, from.place)
        };
        match self.filter.table(from.cell) {
            Some(table) => Segment::Walk {
                cell: from.cell,
                table: table.into_owned(),
                place,
                portal,
                inward,
            },
            None => Segment::Node(self.overlay.node(from)),
        }
    }

    fn outline(mut self) -> Option<Outline> {
        // From the goal backward.
        let mut steps = Vec::with_capacity(32);
        let finish = self.finish.take()?;
        let (Finish::Across(_, goal) | Finish::Inside(_, goal, _)) = finish;
        let goal = self.goals[goal];
        steps.extend(goal.pipe.map(|pipe| Segment::Pipe(pipe, self.best)));
        let start = match finish {
            Finish::Inside(start, _, nodes) => {
                steps.extend(nodes.into_iter().rev().map(Segment::Node));
                self.starts[start]
            }
            Finish::Across(mut entry, _) => {
                let mut to = self.overlay.slot(goal.node);
                let mut inward = true;
                loop {
                    match entry {
                        Entry::Start(index) => {
                            let start = self.starts[index as usize];
                            steps.push(self.walk(self.overlay.slot(start.node), to, inward));
                            break start;
                        }
                        Entry::Portal(portal) => {
                            let label = &self.scratch.labels[portal.index()];
                            steps.push(self.walk(self.overlay.portal_slot(portal), to, inward));
                            steps.extend(label.pipe.map(|pipe| Segment::Pipe(pipe, label.cost)));
                            entry = label.entry;
                            to = self.overlay.portal_slot(label.exit);
                            inward = false;
                        }
                    }
                }
            }
        };
        steps.extend(start.pipe.map(|pipe| Segment::Pipe(pipe, start.extra)));
        steps.reverse();
        Some(Outline {
            prepared: self.filter.prepared.clone(),
            steps,
            cost: self.best,
            length: None,
        })
    }
}
