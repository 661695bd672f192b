//! The overlay graph: the map as the searches see it.
//!
//! Each region is one *cell*, or several if it is large. A node with a pipe, or with a link into
//! another cell, is a *portal*, and those pipes and links are *crossings*. A cell's table gives the
//! cost from each portal to each node, so a search visits portals alone. A cell too large or too
//! porous for a table is *open*: all its nodes are portals and all its links are crossings.

use crate::{
    base::{divide::divide, geometry::Vector, graph::Csr},
    map::{Map, NodeId, Region, RegionId, Way},
};
use std::ops::Range;

/// A region up to this size is one cell.
const UNDIVIDED: usize = 512;
/// Tables take 10 bytes for each portal and node, and one search for each portal to recompute.
const MOST_TABLED_NODES: usize = 4096;
const MOST_TABLED_PORTALS: usize = 24;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct CellId(pub u32);

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct PortalId(pub u32);

impl PortalId {
    #[inline]
    pub fn index(self) -> usize {
        self.0 as usize
    }
}

/// A node's cell, and its place among that cell's members.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Slot {
    pub cell: CellId,
    pub place: u32,
}

#[derive(Debug)]
pub struct Cell {
    pub region: RegionId,
    /// They are the cell's first members, in this order.
    pub portals: Range<u32>,
    /// It has no table, and all its nodes are portals.
    pub is_open: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Flow {
    Both,
    With,
    /// Against a one-way pipe. Only backward searches take it.
    Against,
}

#[derive(Clone, Copy, Debug)]
pub struct Crossing {
    pub to: PortalId,
    pub way: Way,
    pub flow: Flow,
    pub cost: f64,
}

impl Crossing {
    /// None for a link.
    #[inline]
    pub fn pipe(&self) -> Option<NodeId> {
        match self.way {
            Way::Pipe(pipe) => Some(pipe),
            Way::Link(_) => None,
        }
    }
}

#[derive(Debug)]
pub struct OverlayGraph {
    pub cells: Vec<Cell>,
    members: Csr<NodeId>,
    slots: Vec<Slot>,
    portals: Vec<Slot>,
    crossings: Csr<Crossing>,
}

fn cells_of(map: &Map, region: &Region) -> Vec<Vec<NodeId>> {
    let nodes: Vec<_> = region.nodes().collect();
    if nodes.len() <= UNDIVIDED {
        return vec![nodes];
    }
    let first = nodes[0].0;
    let points: Vec<_> = nodes.iter().map(|&node| map.point(node)).collect();
    let edges = nodes.iter().flat_map(|&a| {
        map.neighbours(a)
            .iter()
            .filter(move |(b, _)| a < *b)
            .map(move |(b, _)| [a.0 - first, b.0 - first])
    });
    // An open square of n nodes has no cut under the root of n, and so stays whole.
    let parts = divide(
        &points,
        edges.collect(),
        &[Vector::x(), Vector::y(), Vector::z()],
        |n| (n > UNDIVIDED).then(|| n.isqrt() / 2),
    );
    let nodes_of = |part: Vec<u32>| {
        part.into_iter()
            .map(|index| NodeId(first + index))
            .collect()
    };
    parts.into_iter().map(nodes_of).collect()
}

impl OverlayGraph {
    pub fn new(map: &Map) -> OverlayGraph {
        let of_region = |(region, id)| {
            cells_of(map, region)
                .into_iter()
                .map(move |nodes| (RegionId(id), nodes))
        };
        let mut groups: Vec<_> = map.regions.iter().zip(0..).flat_map(of_region).collect();
        let mut slots = vec![Slot::default(); map.node_count()];
        for ((_, nodes), cell) in groups.iter().zip(0..) {
            for node in nodes.iter() {
                slots[node.index()].cell = CellId(cell);
            }
        }
        let mut is_portal = vec![false; map.node_count()];
        let between_cells = map
            .link_entries()
            .map(|(_, link)| link.ends)
            .filter(|[a, b]| slots[a.index()].cell != slots[b.index()].cell);
        for end in between_cells
            .chain(map.pipe_entries().map(|(_, pipe)| pipe.ends))
            .flatten()
        {
            is_portal[end.index()] = true;
        }

        let mut cells = Vec::new();
        let mut portals = Vec::new();
        for (region, nodes) in &mut groups {
            nodes.sort_by_key(|node| !is_portal[node.index()]);
            for (node, place) in nodes.iter().zip(0..) {
                slots[node.index()].place = place;
            }
            let doors = nodes.partition_point(|node| is_portal[node.index()]);
            let is_open = nodes.len() > MOST_TABLED_NODES || doors > MOST_TABLED_PORTALS;
            let first = portals.len() as u32;
            let count = if is_open { nodes.len() } else { doors };
            portals.extend(nodes[..count].iter().map(|node| slots[node.index()]));
            cells.push(Cell {
                region: *region,
                portals: first..portals.len() as u32,
                is_open,
            });
        }

        let portal = |node: NodeId| {
            cells[slots[node.index()].cell.0 as usize].portals.start + slots[node.index()].place
        };
        let links = map.link_entries().filter(|(_, link)| {
            let [a, b] = link.ends.map(|end| slots[end.index()].cell);
            a != b || cells[a.0 as usize].is_open
        });
        let links = links.map(|(id, link)| (link.ends, Way::Link(id), link.cost, false));
        let pipes = map
            .pipe_entries()
            .map(|(id, pipe)| (pipe.ends, Way::Pipe(id), pipe.cost(), pipe.one_way));
        let crossings = links.chain(pipes).flat_map(|([a, b], way, cost, one_way)| {
            [(a, b, Flow::With), (b, a, Flow::Against)].map(|(from, to, flow)| {
                let crossing = Crossing {
                    to: PortalId(portal(to)),
                    way,
                    flow: if one_way { flow } else { Flow::Both },
                    cost,
                };
                (portal(from) as usize, crossing)
            })
        });
        let crossings = Csr::new(portals.len(), crossings);
        let members = groups
            .iter()
            .enumerate()
            .flat_map(|(cell, (_, nodes))| nodes.iter().map(move |&node| (cell, node)));
        OverlayGraph {
            members: Csr::new(cells.len(), members),
            cells,
            slots,
            portals,
            crossings,
        }
    }

    #[inline]
    pub fn cell(&self, cell: CellId) -> &Cell {
        &self.cells[cell.0 as usize]
    }

    #[inline]
    pub fn members(&self, cell: CellId) -> &[NodeId] {
        &self.members[cell.0 as usize]
    }

    #[inline]
    pub fn slot(&self, node: NodeId) -> Slot {
        self.slots[node.index()]
    }

    pub fn node(&self, slot: Slot) -> NodeId {
        self.members(slot.cell)[slot.place as usize]
    }

    pub fn portal_count(&self) -> usize {
        self.portals.len()
    }

    pub fn portals(&self) -> impl Iterator<Item = PortalId> + Clone + use<> {
        (0..self.portal_count() as u32).map(PortalId)
    }

    #[inline]
    pub fn portal_slot(&self, portal: PortalId) -> Slot {
        self.portals[portal.index()]
    }

    pub fn portal_node(&self, portal: PortalId) -> NodeId {
        self.node(self.portal_slot(portal))
    }

    pub fn portal_at(&self, node: NodeId) -> Option<PortalId> {
        let Slot { cell, place } = self.slot(node);
        self.cell(cell)
            .portals
            .clone()
            .nth(place as usize)
            .map(PortalId)
    }

    #[inline]
    pub fn crossings(&self, portal: PortalId) -> &[Crossing] {
        &self.crossings[portal.index()]
    }
}
