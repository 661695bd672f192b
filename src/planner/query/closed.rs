//! What is closed: closures found on a map, and sets of them.

use super::request::Closure;
use crate::{
    base::{
        failure::{ErrorCode, Failure, invalid},
        spelling::quoted,
    },
    map::{Kind, Map, Named, RegionId, Way},
    planner::{
        speedup::prepared::Prepared,
        srp::{interior::Part, overlay::CellId},
    },
};
use rustc_hash::{FxHashMap, FxHashSet};
use std::sync::Arc;

/// A [`Closure`] found on a map.
pub enum Found {
    Region(RegionId),
    Parts(Vec<Part>),
}

impl Closure {
    /// The links between two nodes, whose names are put in order.
    fn between(a: &str, b: &str) -> Closure {
        Closure::Link(a.min(b).to_owned(), a.max(b).to_owned())
    }

    /// `way`, by name.
    pub(crate) fn of_way(map: &Map, way: Way) -> Closure {
        match way {
            Way::Pipe(pipe) => Closure::Name(Kind::Pipe.prefixed(map.name(pipe))),
            Way::Link(link) => {
                let [a, b] = map.link(link).ends.map(|end| map.name(end));
                Closure::between(a, b)
            }
        }
    }

    /// What this names on `map`, and its one spelling that cannot be mistaken for another's.
    pub(crate) fn find(&self, map: &Map) -> Result<(Found, Closure), Failure> {
        match self {
            Closure::Name(name) => {
                let (kind, named) = map.lookup(name, &[Kind::Node, Kind::Pipe, Kind::Region])?;
                let (found, name) = match named {
                    Named::Node(node) => (Found::Parts(vec![Part::Node(node)]), map.name(node)),
                    Named::Region(region) => (Found::Region(region), map.region_name(region)),
                    Named::Item(_) => {
                        return Err(invalid("an item cannot be closed"));
                    }
                };
                Ok((found, Closure::Name(kind.prefixed(name))))
            }
            Closure::Link(a, b) => {
                let end = |name: &str| match map.lookup(name, &[Kind::Node])? {
                    (_, Named::Node(node)) => Ok(node),
                    _ => Err(map.unknown(name, &[Kind::Node])),
                };
                let from = end(a)?;
                let to = end(b)?;
                let links: Vec<_> = map.links_between(from, to).map(Part::Link).collect();
                if links.is_empty() {
                    let mut doors = map
                        .region_of(from)
                        .into_iter()
                        .flat_map(|region| map.doors(region));
                    let pipe =
                        doors.find(|(_, pipe)| pipe.ends == [from, to] || pipe.ends == [to, from]);
                    let hint = pipe.map(|(id, _)| {
                        format!("; close the pipe {} by its name", quoted(map.name(id)))
                    });
                    let a = quoted(a);
                    let b = quoted(b);
                    let hint = hint.unwrap_or_default();
                    return Err(
                        ErrorCode::UnknownPlace.because(format!("no link joins {a} and {b}{hint}"))
                    );
                }
                let spelt = Closure::between(map.name(from), map.name(to));
                Ok((Found::Parts(links), spelt))
            }
        }
    }

    /// Whether `map` has a closure that `find` has spelt. Unlike `find`, it spends no time on hints.
    pub(crate) fn is_on(&self, map: &Map) -> bool {
        match self {
            Closure::Name(name) => Kind::prefix_of(name)
                .and_then(|(kind, name)| map.of_kind(kind, name))
                .is_some(),
            Closure::Link(a, b) => map
                .node(a)
                .zip(map.node(b))
                .is_some_and(|(a, b)| map.links_between(a, b).next().is_some()),
        }
    }

    /// Each way that `find` might spell this, on any map.
    pub(crate) fn spellings(&self) -> Vec<Closure> {
        match self {
            Closure::Name(name) => {
                let prefixed = Kind::ALL.map(|kind| Closure::Name(kind.prefixed(name)));
                [self.clone()].into_iter().chain(prefixed).collect()
            }
            Closure::Link(a, b) => vec![Closure::between(a, b)],
        }
    }
}

#[derive(Clone, Debug, Default)]
pub struct Closed {
    pub regions: FxHashSet<RegionId>,
    pub parts: FxHashSet<Part>,
    /// Those of the parts that a geofence closes. A clone of the planner shares them.
    pub fenced: Arc<FxHashSet<Part>>,
    /// The parts that lie inside a cell with a table.
    pub by_cell: FxHashMap<CellId, Vec<Part>>,
}

impl Closed {
    pub fn is_empty(&self) -> bool {
        self.regions.is_empty() && self.parts.is_empty()
    }

    pub fn fence_off(&mut self, prepared: &Prepared, ways: Vec<Way>) {
        let parts: Vec<_> = ways.into_iter().map(Part::from).collect();
        Arc::make_mut(&mut self.fenced).extend(&parts);
        self.set(prepared, Found::Parts(parts), true);
    }

    pub fn set(&mut self, Prepared { map, overlay, .. }: &Prepared, found: Found, closed: bool) {
        let parts = match found {
            Found::Region(region) => {
                _ = if closed {
                    self.regions.insert(region)
                } else {
                    self.regions.remove(&region)
                };
                return;
            }
            Found::Parts(parts) => parts,
        };
        for part in parts {
            let changed = if closed {
                self.parts.insert(part)
            } else {
                self.parts.remove(&part)
            };
            let [a, b] = match part {
                Part::Node(node) if map.pipe(node).is_some() => continue,
                Part::Node(node) => [node; 2],
                Part::Link(link) => map.link(link).ends,
            }
            .map(|end| overlay.slot(end).cell);
            if changed && a == b && !overlay.cell(a).is_open {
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
