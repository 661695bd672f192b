//! The stored costs inside each cell.

use super::{
    interior::{Interior, Part, Variant},
    overlay::{CellId, OverlayGraph, PortalId, Slot},
};
use crate::{
    base::parallel,
    map::{Map, NodeId, Way},
    planner::speedup::radii::Radii,
};
use std::sync::{Arc, Mutex, PoisonError};

/// Enough for the standing closures and a request's own, at two radii.
const VARIANTS_KEPT: usize = 4;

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
    pub fn new(map: &Map, overlay: &OverlayGraph, cell: CellId, variant: &Variant) -> Table {
        let nodes = overlay.members(cell);
        let portals = overlay.cell(cell).portals.len();
        let members = nodes.len();
        let mut cost = vec![f64::INFINITY; portals * members];
        let mut toward = vec![0; portals * members];
        let interior = Interior {
            map,
            overlay,
            cell,
            variant,
        };
        for portal in
            (0..portals).filter(|&portal| !variant.shut.contains(&Part::Node(nodes[portal])))
        {
            let row = portal * members..(portal + 1) * members;
            cost[row.start + portal] = 0.0;
            let (cost, toward) = (&mut cost[row.clone()], &mut toward[row]);
            interior.search(cost, toward, |_| 0.0, |_, _, _| true);
        }
        let between = (0..portals * portals)
            .map(|index| cost[index % portals * members + index / portals])
            .collect();
        Table {
            portals,
            members,
            between,
            cost: cost.into(),
            toward: toward.into(),
        }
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
        let gaps = self
            .cost
            .chunks_exact(self.members)
            .map(|row| (row[a] - row[b]).abs());
        gaps.filter(|gap| gap.is_finite()).fold(0.0, f64::max)
    }

    /// The places from `place` to `portal`, both included.
    pub fn walk(&self, place: usize, portal: usize) -> impl Iterator<Item = usize> {
        follow(&self.toward[portal * self.members..][..self.members], place)
    }
}

/// The places from `place` back to where a search began.
pub fn follow(toward: &[u16], place: usize) -> impl Iterator<Item = usize> {
    std::iter::successors(Some(place), |&place| {
        Some(toward[place] as usize).filter(|&next| next != place)
    })
}

/// A cell's table with nothing left out, and the last few variants that were asked for.
#[derive(Debug)]
pub struct CellTables {
    pub whole: Arc<Table>,
    /// Of the cell's links.
    pub radii: Radii,
    variants: Mutex<Vec<(Variant, Arc<Table>)>>,
}

impl CellTables {
    pub fn new(map: &Map, overlay: &OverlayGraph, cell: CellId) -> CellTables {
        let members = overlay.members(cell).iter();
        let links = members.flat_map(|&node| map.neighbours(node));
        CellTables {
            whole: Arc::new(Table::new(map, overlay, cell, &Variant::default())),
            radii: Radii::of(map, links.map(|&(_, link)| Way::Link(link))),
            variants: Mutex::default(),
        }
    }

    pub fn variant(
        &self,
        map: &Map,
        overlay: &OverlayGraph,
        cell: CellId,
        variant: Variant,
    ) -> Arc<Table> {
        let mut kept = self.variants.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some((_, table)) = kept.iter().find(|(known, _)| *known == variant) {
            return table.clone();
        }
        let table = Arc::new(Table::new(map, overlay, cell, &variant));
        kept.truncate(VARIANTS_KEPT - 1);
        kept.insert(0, (variant, table.clone()));
        table
    }
}

/// Every cell's tables. An open cell has none.
#[derive(Debug)]
pub struct Tables(Vec<Option<CellTables>>);

impl Tables {
    pub fn new(map: &Map, overlay: &OverlayGraph) -> Tables {
        let tables = |id| {
            let cell = CellId(id);
            (!overlay.cell(cell).is_open).then(|| CellTables::new(map, overlay, cell))
        };
        let cells = 0..overlay.cells.len() as u32;
        Tables(parallel::map(map.node_count(), cells, tables))
    }

    #[inline]
    pub fn of_cell(&self, cell: CellId) -> Option<&CellTables> {
        self.0[cell.0 as usize].as_ref()
    }

    #[inline]
    pub fn whole(&self, cell: CellId) -> Option<&Table> {
        self.of_cell(cell).map(|tables| &*tables.whole)
    }
}

/// Calls `visit` with each portal that `slot` reaches inside its cell, and the cost.
/// `table` is the cell's; an open cell has none, and there a node reaches only itself.
#[inline]
pub fn exits(
    overlay: &OverlayGraph,
    slot: Slot,
    table: Option<&Table>,
    mut visit: impl FnMut(PortalId, f64),
) {
    let first = overlay.cell(slot.cell).portals.start;
    let Some(table) = table else {
        return visit(PortalId(first + slot.place), 0.0);
    };
    for portal in 0..table.portals {
        let cost = table.cost(portal, slot.place as usize);
        if cost.is_finite() {
            visit(PortalId(first + portal as u32), cost);
        }
    }
}

/// The nodes from `slot` to a `portal` that it reaches inside its cell, both included.
pub fn walk(
    overlay: &OverlayGraph,
    table: Option<&Table>,
    slot: Slot,
    portal: Slot,
) -> Vec<NodeId> {
    let Some(table) = table else {
        return vec![overlay.node(slot)];
    };
    let members = overlay.members(slot.cell);
    let places = table.walk(slot.place as usize, portal.place as usize);
    places.map(|place| members[place]).collect()
}
