//! What one request may use.

use super::{closed::Closed, request::Options};
use crate::{
    base::{failure::Failure, geometry::Point},
    map::{NodeId, RegionId, Way},
    planner::{
        speedup::{
            prepared::Prepared,
            profile::{Key, Profile},
        },
        srp::{
            interior::{Part, Variant},
            overlay::{CellId, Crossing, Flow, PortalId},
            table::{Table, exits},
        },
    },
};
use std::{borrow::Cow, sync::Arc};

/// Why something may not be used.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Restriction {
    Closed(Part),
    /// It crosses a geofence.
    Fenced(Part),
    ClosedRegion(RegionId),
    Environment(RegionId),
    Narrow(Way),
}

#[derive(Clone)]
pub struct Filter<'a> {
    pub prepared: &'a Arc<Prepared>,
    /// The planner's standing closures, and the request's own.
    closed: [Cow<'a, Closed>; 2],
    /// The map's environments that are not allowed, sorted.
    barred: Vec<&'a str>,
    radius: f64,
    pub allows_all: bool,
    /// For this radius and these environments, if there is one.
    pub profile: Option<Arc<Profile>>,
}

impl<'a> Filter<'a> {
    pub fn none(prepared: &'a Arc<Prepared>) -> Filter<'a> {
        Filter {
            prepared,
            closed: Default::default(),
            barred: vec![],
            radius: 0.0,
            allows_all: true,
            profile: None,
        }
    }

    pub fn new(
        prepared: &'a Arc<Prepared>,
        standing: &'a Closed,
        options: &Options,
    ) -> Result<Filter<'a>, Failure> {
        options.check()?;
        let mut own = Closed::default();
        for closure in &options.closed {
            own.set(prepared, closure.find(&prepared.map)?.0, true);
        }
        let barred = prepared.map.environments_outside(&options.environments);
        let closed = [Cow::Borrowed(standing), Cow::Owned(own)];
        let all_open = closed.iter().all(|closed| closed.is_empty());
        Ok(Filter {
            prepared,
            allows_all: all_open && barred.is_empty() && options.radius == 0.0,
            closed,
            barred,
            radius: options.radius,
            profile: None,
        })
    }

    /// This filter less its closures, less its radius and less its environments, where it has them.
    pub fn relaxations(&self) -> impl Iterator<Item = Filter<'_>> {
        let copy = || Filter {
            profile: None,
            ..self.clone()
        };
        let relaxed = [
            self.has_closures().then(|| self.without_closures()),
            (self.radius > 0.0).then(|| Filter {
                radius: 0.0,
                ..copy()
            }),
            (!self.barred.is_empty()).then(|| Filter {
                barred: Vec::new(),
                ..copy()
            }),
        ];
        relaxed.into_iter().flatten()
    }

    pub fn has_closures(&self) -> bool {
        self.closed.iter().any(|closed| !closed.is_empty())
    }

    pub fn without_closures(&self) -> Filter<'a> {
        Filter {
            closed: Default::default(),
            barred: self.barred.clone(),
            profile: self.profile.clone(),
            ..*self
        }
    }

    /// Whether no closure touches the route along `nodes`.
    pub fn leaves_open(&self, nodes: &[NodeId]) -> bool {
        let map = &self.prepared.map;
        let links = nodes
            .windows(2)
            .flat_map(|pair| map.links_between(pair[0], pair[1]));
        nodes.iter().all(|&node| self.node_obstacle(node).is_none())
            && links.map(Part::Link).all(|link| self.shut(link).is_none())
    }

    /// None on a map that has no profiles.
    pub fn key(&self) -> Option<Key> {
        let profiles = self.prepared.profiles.as_ref()?;
        Some(profiles.key(self.radius, &self.barred))
    }

    fn shut(&self, part: Part) -> Option<Restriction> {
        let closed = self
            .closed
            .iter()
            .find(|closed| closed.parts.contains(&part))?;
        Some(if closed.fenced.contains(&part) {
            Restriction::Fenced(part)
        } else {
            Restriction::Closed(part)
        })
    }

    pub fn region_obstacle(&self, region: RegionId) -> Option<Restriction> {
        let mut layers = self.closed.iter();
        if layers.any(|closed| closed.regions.contains(&region)) {
            return Some(Restriction::ClosedRegion(region));
        }
        let environment = || self.prepared.map.region(region).environment.as_str();
        let is_barred =
            !self.barred.is_empty() && self.barred.binary_search(&environment()).is_ok();
        is_barred.then_some(Restriction::Environment(region))
    }

    /// Of a path node or a pipe.
    pub fn node_obstacle(&self, node: NodeId) -> Option<Restriction> {
        if self.allows_all {
            return None;
        }
        match self.prepared.map.region_of(node) {
            Some(region) => self
                .region_obstacle(region)
                .or_else(|| self.shut(Part::Node(node))),
            None => self.way_obstacle(Way::Pipe(node)),
        }
    }

    /// What bars the node nearest to `point`, or else one of its links.
    pub fn obstacle_near(&self, point: Point, reach: f64) -> Option<Restriction> {
        let map = &self.prepared.map;
        let (node, _) = map.nodes_near(point, reach).next()?;
        let mut links = map.neighbours(node).iter();
        self.node_obstacle(node)
            .or_else(|| links.find_map(|&(_, link)| self.way_obstacle(Way::Link(link))))
    }

    /// Of the link or pipe itself, not of its ends.
    pub fn way_obstacle(&self, way: Way) -> Option<Restriction> {
        self.shut(way.into()).or_else(|| {
            (self.radius > 0.0 && self.prepared.map.rules(way).max_radius < self.radius)
                .then_some(Restriction::Narrow(way))
        })
    }

    #[inline]
    pub fn allows(&self, crossing: &Crossing) -> bool {
        crossing.flow != Flow::Against && self.is_open(crossing)
    }

    /// Whichever way it flows.
    #[inline]
    pub fn is_open(&self, crossing: &Crossing) -> bool {
        self.allows_all
            || self.way_obstacle(crossing.way).is_none() && self.allows_portal(crossing.to)
    }

    fn allows_portal(&self, portal: PortalId) -> bool {
        let overlay = &self.prepared.overlay;
        let cell = overlay.cell(overlay.portal_slot(portal).cell);
        self.region_obstacle(cell.region).is_none()
            && self.shut(Part::Node(overlay.portal_node(portal))).is_none()
    }

    pub fn variant(&self, cell: CellId) -> Variant {
        let mut shut: Vec<_> = self
            .closed
            .iter()
            .filter_map(|closed| closed.by_cell.get(&cell))
            .flatten()
            .copied()
            .collect();
        shut.sort_unstable();
        let tables = self
            .prepared
            .tables
            .of_cell(cell)
            .filter(|_| self.radius > 0.0);
        Variant {
            shut,
            radius: tables.map_or(0.0, |tables| tables.radii.round_down(self.radius)),
        }
    }

    /// The cell's table under this filter, recomputed for that cell alone if need be. None if it is open.
    #[inline]
    pub fn table(&self, cell: CellId) -> Option<Cow<'_, Arc<Table>>> {
        if let Some(profile) = &self.profile
            && self
                .closed
                .iter()
                .all(|closed| !closed.by_cell.contains_key(&cell))
        {
            return profile.table(cell).map(Cow::Borrowed);
        }
        let Prepared { map, overlay, .. } = &**self.prepared;
        let tables = self.prepared.tables.of_cell(cell)?;
        match (!self.allows_all).then(|| self.variant(cell)) {
            Some(variant) if variant != Variant::default() => {
                Some(Cow::Owned(tables.variant(map, overlay, cell, variant)))
            }
            _ => Some(Cow::Borrowed(&tables.whole)),
        }
    }

    /// Calls `visit` with each portal that `node` reaches inside its cell, and the cost.
    pub fn exits(&self, node: NodeId, visit: impl FnMut(PortalId, f64)) {
        let overlay = &self.prepared.overlay;
        let slot = overlay.slot(node);
        let table = self.table(slot.cell);
        exits(overlay, slot, table.as_deref().map(Arc::as_ref), visit);
    }

    pub fn describe(&self, obstacle: Restriction) -> String {
        let map = &self.prepared.map;
        match obstacle {
            Restriction::Closed(part) => format!("{} is closed", part.describe(map)),
            Restriction::Fenced(part) => {
                format!("{} leaves keep_in or enters keep_out", part.describe(map))
            }
            Restriction::ClosedRegion(region) => {
                format!("region {} is closed", map.region_name(region))
            }
            Restriction::Environment(id) => {
                format!(
                    "region {} is {}, which is not an allowed environment",
                    map.region_name(id),
                    map.region(id).environment
                )
            }
            Restriction::Narrow(way) => {
                format!(
                    "{} fits a radius of {} m, not {} m",
                    map.describe(way),
                    map.rules(way).max_radius,
                    self.radius
                )
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::map::Map;

    #[test]
    fn each_obstacle_has_its_own_cause() {
        let map = Map::load("config/maps/house.yaml").unwrap();
        let names = ["hall_door", "west_hatch", "hall_s", "kitchen_w"];
        let [door, hatch, corner, kitchen] = names.map(|name| map.node(name).unwrap());
        let prepared = Arc::new(Prepared::new(Arc::new(map)));
        let mut standing = Closed::default();
        standing.fence_off(&prepared, vec![Way::Pipe(hatch)]);
        let closed = vec!["hall_door".into(), "kitchen".into()];
        let filter = Filter::new(
            &prepared,
            &standing,
            &Options {
                closed,
                ..Options::default()
            },
        )
        .unwrap();
        assert_eq!(filter.node_obstacle(corner), None);
        assert_eq!(
            filter.node_obstacle(door),
            Some(Restriction::Closed(Part::Node(door)))
        );
        assert_eq!(
            filter.node_obstacle(hatch),
            Some(Restriction::Fenced(Part::Node(hatch)))
        );
        assert_eq!(
            filter.node_obstacle(kitchen),
            Some(Restriction::ClosedRegion(RegionId(1)))
        );
    }
}
