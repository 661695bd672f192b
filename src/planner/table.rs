//! The costs inside one cell, and the search that finds them.

use super::layout::{CellId, Layout, PortalId, Slot};
use crate::{
    graph::Queue,
    map::{LinkId, Map, NodeId, Way},
};
use std::sync::{Arc, Mutex, PoisonError};

/// Enough for the standing closures and a request's own, at two radii.
const VARIANTS_KEPT: usize = 4;

/// A closed node or link inside a cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Shut {
    Node(NodeId),
    Link(LinkId),
}

impl From<Way> for Shut {
    fn from(way: Way) -> Shut {
        match way {
            Way::Link(link) => Shut::Link(link),
            Way::Pipe(pipe) => Shut::Node(pipe),
        }
    }
}

/// One cell, less what is shut or too narrow. A table depends on nothing else.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Variant {
    /// Sorted.
    pub shut: Vec<Shut>,
    pub radius: f64,
}

impl Variant {
    /// A* over the members of `cell` from the places that have a finite `cost`. It fills in `cost`,
    /// and `toward` with the next place on the way back. `visit` sees each place as it is settled,
    /// with a bound on all that follows, and returns whether to go on.
    pub fn search(
        &self,
        (map, layout, cell): (&Map, &Layout, CellId),
        (cost, toward): (&mut [f64], &mut [u16]),
        estimate: impl Fn(usize) -> f64,
        mut visit: impl FnMut(usize, f64, f64) -> bool,
    ) {
        let (members, is_whole) = (layout.members(cell), self.shut.is_empty() && self.radius == 0.0);
        let is_shut = |shut| self.shut.binary_search(&shut).is_ok();
        let mut queue = Queue::default();
        for place in (0..cost.len()).filter(|&place| cost[place].is_finite()) {
            toward[place] = place as u16;
            queue.push(cost[place] + estimate(place), (place, cost[place]));
        }
        while let Some((bound, (place, here))) = queue.pop() {
            if here > cost[place] {
                continue;
            } else if !visit(place, here, bound) {
                return;
            }
            for &(node, link) in map.neighbours(members[place]) {
                let (slot, there) = (layout.slot(node), here + map.link(link).cost);
                let next = slot.place as usize;
                if slot.cell == cell
                    && there < cost[next]
                    && (is_whole
                        || !is_shut(Shut::Node(node))
                            && !is_shut(Shut::Link(link))
                            && map.rules(Way::Link(link)).max_radius >= self.radius)
                {
                    (cost[next], toward[next]) = (there, place as u16);
                    queue.push(there + estimate(next), (next, there));
                }
            }
        }
    }
}

/// The cheapest way inside a cell between each of its portals and each of its members.
#[derive(Debug)]
pub struct Table {
    portals: usize,
    members: usize,
    /// The portals' columns of `cost` again, close together, since searches read little else.
    between: Box<[f64]>,
    cost: Box<[f64]>,
    toward: Box<[u16]>,
}

impl Table {
    fn new(map: &Map, layout: &Layout, cell: CellId, variant: &Variant) -> Table {
        let nodes = layout.members(cell);
        let (portals, members) = (layout.cell(cell).portals.len(), nodes.len());
        let (mut cost, mut toward) = (vec![f64::INFINITY; portals * members], vec![0; portals * members]);
        for portal in (0..portals).filter(|&portal| !variant.shut.contains(&Shut::Node(nodes[portal]))) {
            let row = portal * members..(portal + 1) * members;
            cost[row.start + portal] = 0.0;
            variant.search((map, layout, cell), (&mut cost[row.clone()], &mut toward[row]), |_| 0.0, |_, _, _| true);
        }
        let between = (0..portals * portals).map(|index| cost[index % portals * members + index / portals]).collect();
        Table { portals, members, between, cost: cost.into(), toward: toward.into() }
    }

    /// Between two places, the first of them a portal's. Infinite if there is no way.
    #[inline]
    pub fn cost(&self, portal: usize, place: usize) -> f64 {
        if place < self.portals {
            self.between[place * self.portals + portal]
        } else {
            self.cost[portal * self.members + place]
        }
    }

    /// A lower bound on the cost between two places, by the triangle inequality.
    pub fn bound(&self, a: usize, b: usize) -> f64 {
        let gaps = self.cost.chunks_exact(self.members).map(|row| (row[a] - row[b]).abs());
        gaps.filter(|gap| gap.is_finite()).fold(0.0, f64::max)
    }

    /// The places from `place` to `portal`, both included.
    pub fn walk(&self, place: usize, portal: usize) -> impl Iterator<Item = usize> {
        follow(&self.toward[portal * self.members..][..self.members], place)
    }
}

/// The places from `place` back to where a search began.
pub fn follow(toward: &[u16], place: usize) -> impl Iterator<Item = usize> {
    std::iter::successors(Some(place), |&place| Some(toward[place] as usize).filter(|&next| next != place))
}

/// A cell's table with nothing left out, and the last few variants that were asked for.
#[derive(Debug)]
pub struct Tables {
    pub whole: Arc<Table>,
    /// The links' distinct values of `max_radius`, rising.
    radii: Vec<f64>,
    variants: Mutex<Vec<(Variant, Arc<Table>)>>,
}

impl Tables {
    pub fn new(map: &Map, layout: &Layout, cell: CellId) -> Tables {
        let links = layout.members(cell).iter().flat_map(|&node| map.neighbours(node));
        let mut radii: Vec<_> =
            links.map(|&(_, link)| map.rules(Way::Link(link)).max_radius).filter(|radius| radius.is_finite()).collect();
        radii.sort_by(f64::total_cmp);
        radii.dedup();
        radii.shrink_to_fit();
        Tables {
            whole: Arc::new(Table::new(map, layout, cell, &Variant::default())),
            radii,
            variants: Mutex::default(),
        }
    }

    /// The least radius that leaves out the same links, so that near radii share a table.
    pub fn round_down(&self, radius: f64) -> f64 {
        self.radii[..self.radii.partition_point(|&most| most < radius)].last().map_or(0.0, |most| most.next_up())
    }

    pub fn variant(&self, map: &Map, layout: &Layout, cell: CellId, variant: Variant) -> Arc<Table> {
        let mut kept = self.variants.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some((_, table)) = kept.iter().find(|(known, _)| *known == variant) {
            return table.clone();
        }
        let table = Arc::new(Table::new(map, layout, cell, &variant));
        kept.truncate(VARIANTS_KEPT - 1);
        kept.insert(0, (variant, table.clone()));
        table
    }
}

impl Layout {
    /// Calls `visit` with each portal that `slot` reaches inside its cell, and the cost.
    /// `table` is the cell's; an open cell has none, and there a node reaches only itself.
    #[inline]
    pub fn exits(&self, slot: Slot, table: Option<&Table>, mut visit: impl FnMut(PortalId, f64)) {
        let first = self.cell(slot.cell).portals.start;
        let Some(table) = table else { return visit(PortalId(first + slot.place), 0.0) };
        for portal in 0..table.portals {
            let cost = table.cost(portal, slot.place as usize);
            if cost.is_finite() {
                visit(PortalId(first + portal as u32), cost);
            }
        }
    }

    #[inline]
    pub fn whole_table(&self, cell: CellId) -> Option<&Table> {
        self.cell(cell).tables.as_ref().map(|tables| &*tables.whole)
    }
}
