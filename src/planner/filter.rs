//! What one request may use.

use super::{
    Prepared,
    layout::{CellId, Crossing, Flow, PortalId},
    request::{Closure, Options, PlanError},
    table::{Shut, Table, Variant},
};
use crate::{
    map::{Kind, Map, Named, NodeId, RegionId, Way},
    spelling::quoted,
};
use rustc_hash::{FxHashMap, FxHashSet};
use std::{borrow::Cow, sync::Arc};

/// A [`Closure`] found on a map.
pub enum Found {
    Region(RegionId),
    Parts(Vec<Shut>),
}

impl Closure {
    /// What this names on `map`, and its one spelling that cannot be mistaken for another's.
    pub(crate) fn find(&self, map: &Map) -> Result<(Found, Closure), PlanError> {
        match self {
            Closure::Name(name) => {
                let (kind, found, name) = match map.lookup(name, &[Kind::Node, Kind::Pipe, Kind::Region])? {
                    (kind, Named::Node(node)) => (kind, Found::Parts(vec![Shut::Node(node)]), map.name(node)),
                    (kind, Named::Region(region)) => (kind, Found::Region(region), map.region_name(region)),
                    (_, Named::Item(_)) => {
                        return Err(PlanError::InvalidRequest("an item cannot be closed".to_owned()));
                    }
                };
                Ok((found, Closure::Name(format!("{}:{name}", kind.word()))))
            }
            Closure::Link(a, b) => {
                let end = |name: &str| match map.lookup(name, &[Kind::Node])? {
                    (_, Named::Node(node)) => Ok(node),
                    _ => Err(map.unknown(name, &[Kind::Node])),
                };
                let (from, to) = (end(a)?, end(b)?);
                let links: Vec<_> = map.links_between(from, to).map(Shut::Link).collect();
                if links.is_empty() {
                    return Err(PlanError::UnknownPlace(format!("no link joins {} and {}", quoted(a), quoted(b))));
                }
                let (a, b) = (map.name(from), map.name(to));
                Ok((Found::Parts(links), Closure::Link(a.min(b).to_owned(), a.max(b).to_owned())))
            }
        }
    }
}

#[derive(Clone, Debug, Default)]
pub struct Closed {
    regions: FxHashSet<RegionId>,
    parts: FxHashSet<Shut>,
    /// The parts that lie inside a cell with a table.
    by_cell: FxHashMap<CellId, Vec<Shut>>,
}

impl Closed {
    fn is_empty(&self) -> bool {
        self.regions.is_empty() && self.parts.is_empty()
    }

    pub fn set(&mut self, Prepared { map, layout, .. }: &Prepared, found: Found, closed: bool) {
        let parts = match found {
            Found::Region(region) => {
                _ = if closed { self.regions.insert(region) } else { self.regions.remove(&region) };
                return;
            }
            Found::Parts(parts) => parts,
        };
        for part in parts {
            let changed = if closed { self.parts.insert(part) } else { self.parts.remove(&part) };
            let [a, b] = match part {
                Shut::Node(node) if map.pipe(node).is_some() => continue,
                Shut::Node(node) => [node; 2],
                Shut::Link(link) => map.link(link).ends,
            }
            .map(|end| layout.slot(end).cell);
            if changed && a == b && layout.cell(a).tables.is_some() {
                let inside = self.by_cell.entry(a).or_default();
                if closed {
                    inside.push(part)
                } else {
                    inside.retain(|&other| other != part)
                }
                if inside.is_empty() {
                    self.by_cell.remove(&a);
                }
            }
        }
    }
}

/// Why something may not be used.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Obstacle {
    Closed(Shut),
    ClosedRegion(RegionId),
    Environment(RegionId),
    Narrow(Way),
}

pub struct Filter<'a> {
    pub prepared: &'a Arc<Prepared>,
    closed: [Cow<'a, Closed>; 2],
    /// Those of the map's that are not allowed.
    barred: Vec<&'a str>,
    radius: f64,
    allows_all: bool,
}

impl<'a> Filter<'a> {
    pub fn none(prepared: &'a Arc<Prepared>) -> Filter<'a> {
        Filter { prepared, closed: Default::default(), barred: vec![], radius: 0.0, allows_all: true }
    }

    pub fn new(prepared: &'a Arc<Prepared>, standing: &'a Closed, options: &Options) -> Result<Filter<'a>, PlanError> {
        options.check()?;
        let mut own = Closed::default();
        for closure in &options.closed {
            own.set(prepared, closure.find(&prepared.map)?.0, true);
        }
        let allowed: Vec<_> = options.environments.iter().map(|word| word.trim().to_lowercase()).collect();
        let known = prepared.map.environments().iter();
        let barred: Vec<_> =
            known.filter(|word| !allowed.is_empty() && !allowed.contains(word)).map(String::as_str).collect();
        let closed = [Cow::Borrowed(standing), Cow::Owned(own)];
        let all_open = closed.iter().all(|closed| closed.is_empty());
        Ok(Filter {
            prepared,
            allows_all: all_open && barred.is_empty() && options.radius == 0.0,
            closed,
            barred,
            radius: options.radius,
        })
    }

    /// This filter less its closures, less its radius and less its environments, where it has them.
    pub fn relaxations(&self) -> impl Iterator<Item = Filter<'_>> {
        let copy = || Filter {
            closed: [0, 1].map(|layer| Cow::Borrowed(&*self.closed[layer])),
            barred: self.barred.clone(),
            ..*self
        };
        let has_closures = self.closed.iter().any(|closed| !closed.is_empty());
        let relaxed = [
            has_closures.then(|| Filter { closed: Default::default(), ..copy() }),
            (self.radius > 0.0).then(|| Filter { radius: 0.0, ..copy() }),
            (!self.barred.is_empty()).then(|| Filter { barred: Vec::new(), ..copy() }),
        ];
        relaxed.into_iter().flatten()
    }

    pub fn allows_all(&self) -> bool {
        self.allows_all
    }

    fn shut(&self, part: Shut) -> Option<Obstacle> {
        self.closed.iter().any(|closed| closed.parts.contains(&part)).then_some(Obstacle::Closed(part))
    }

    pub fn region_obstacle(&self, region: RegionId) -> Option<Obstacle> {
        if self.closed.iter().any(|closed| closed.regions.contains(&region)) {
            Some(Obstacle::ClosedRegion(region))
        } else {
            let is_barred = self.barred.iter().any(|&word| word == self.prepared.map.region(region).environment);
            is_barred.then_some(Obstacle::Environment(region))
        }
    }

    /// Of a path node or a pipe.
    pub fn node_obstacle(&self, node: NodeId) -> Option<Obstacle> {
        if self.allows_all {
            return None;
        }
        match self.prepared.map.region_of(node) {
            Some(region) => self.region_obstacle(region).or_else(|| self.shut(Shut::Node(node))),
            None => self.way_obstacle(Way::Pipe(node)),
        }
    }

    /// Of the link or pipe itself, not of its ends.
    pub fn way_obstacle(&self, way: Way) -> Option<Obstacle> {
        let part = match way {
            Way::Link(link) => Shut::Link(link),
            Way::Pipe(pipe) => Shut::Node(pipe),
        };
        self.shut(part).or_else(|| {
            (self.radius > 0.0 && self.prepared.map.rules(way).max_radius < self.radius)
                .then_some(Obstacle::Narrow(way))
        })
    }

    #[inline]
    pub fn allows(&self, crossing: &Crossing) -> bool {
        crossing.flow != Flow::Against
            && (self.allows_all || self.way_obstacle(crossing.way).is_none() && self.allows_portal(crossing.to))
    }

    fn allows_portal(&self, portal: PortalId) -> bool {
        let layout = &self.prepared.layout;
        let cell = layout.cell(layout.portal_slot(portal).cell);
        self.region_obstacle(cell.region).is_none() && self.shut(Shut::Node(layout.portal_node(portal))).is_none()
    }

    pub fn variant(&self, cell: CellId) -> Variant {
        let mut shut: Vec<_> =
            self.closed.iter().filter_map(|closed| closed.by_cell.get(&cell)).flatten().copied().collect();
        shut.sort_unstable();
        let tables = self.prepared.layout.cell(cell).tables.as_ref().filter(|_| self.radius > 0.0);
        Variant { shut, radius: tables.map_or(0.0, |tables| tables.round_down(self.radius)) }
    }

    /// The cell's table under this filter, recomputed for that cell alone if need be. None if it is open.
    #[inline]
    pub fn table(&self, cell: CellId) -> Option<Cow<'a, Arc<Table>>> {
        let Prepared { map, layout, .. } = &**self.prepared;
        let tables = layout.cell(cell).tables.as_ref()?;
        match (!self.allows_all).then(|| self.variant(cell)) {
            Some(variant) if variant != Variant::default() => {
                Some(Cow::Owned(tables.variant(map, layout, cell, variant)))
            }
            _ => Some(Cow::Borrowed(&tables.whole)),
        }
    }

    /// Calls `visit` with each portal that `node` reaches inside its cell, and the cost.
    pub fn exits(&self, node: NodeId, visit: impl FnMut(PortalId, f64)) {
        let slot = self.prepared.layout.slot(node);
        self.prepared.layout.exits(slot, self.table(slot.cell).as_deref().map(Arc::as_ref), visit);
    }

    pub fn describe(&self, obstacle: Obstacle) -> String {
        let map = &self.prepared.map;
        match obstacle {
            Obstacle::Closed(Shut::Node(node)) => format!("{} is closed", map.name(node)),
            Obstacle::Closed(Shut::Link(link)) => format!("{} is closed", map.describe(Way::Link(link))),
            Obstacle::ClosedRegion(region) => format!("region {} is closed", map.region_name(region)),
            Obstacle::Environment(id) => {
                format!(
                    "region {} is {}, which is not an allowed environment",
                    map.region_name(id),
                    map.region(id).environment
                )
            }
            Obstacle::Narrow(way) => {
                format!("{} fits a radius of {} m, not {} m", map.describe(way), map.rules(way).max_radius, self.radius)
            }
        }
    }
}
