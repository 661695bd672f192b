//! Map format 1, written for people to read: one node, link, pipe or surface to a line.

use super::{
    ids::{LinkId, NodeId},
    model::Map,
    parts::{Region, Rules, Way},
    surface::SurfaceEntry,
};
use crate::base::{geometry::Point, graph::Csr, scalar::Text};
use itertools::Itertools;
use std::fmt::{Display, Formatter, Result};

struct Position(Point);

impl Display for Position {
    fn fmt(&self, f: &mut Formatter<'_>) -> Result {
        write!(f, "[{}, {}, {}]", self.0.x, self.0.y, self.0.z)
    }
}

/// The rules that differ from the defaults, each after a comma.
impl Display for Rules {
    fn fmt(&self, f: &mut Formatter<'_>) -> Result {
        if self.cost_factor != 1.0 {
            write!(f, ", cost_factor: {}", self.cost_factor)?;
        }
        if let Some(cost) = self.cost {
            write!(f, ", cost: {cost}")?;
        }
        if self.max_radius.is_finite() {
            write!(f, ", max_radius: {}", self.max_radius)?;
        }
        if self.max_speed.is_finite() {
            write!(f, ", max_speed: {}", self.max_speed)?;
        }
        if !self.is_flown {
            write!(f, ", flown: false")?;
        }
        self.metadata
            .as_ref()
            .map_or(Ok(()), |metadata| write!(f, ", metadata: {metadata}"))
    }
}

impl Display for SurfaceEntry {
    fn fmt(&self, f: &mut Formatter<'_>) -> Result {
        let [at, normal] = [self.at, self.normal.into()].map(Position);
        let [width, height] = self.size;
        write!(f, "{{at: {at}, normal: {normal}, size: [{width}, {height}]")?;
        if let Some(along) = self.along {
            write!(f, ", along: {}", Position(along.into()))?;
        }
        if self.deviation > 0.0 {
            write!(f, ", deviation: {}", self.deviation)?;
        }
        if self.is_curved {
            write!(f, ", curved: true")?;
        }
        if let Some(role) = self.role {
            write!(f, ", role: {role}")?;
        }
        write!(f, "}}")
    }
}

/// The key of a list or a mapping, which is left out if it has no entries.
fn heading(f: &mut Formatter<'_>, key: &str, entries: usize) -> Result {
    if entries > 0 {
        writeln!(f, "{key}:")?;
    }
    Ok(())
}

pub struct Yaml<'a>(pub &'a Map);

impl Yaml<'_> {
    fn names(&self, nodes: &[NodeId]) -> String {
        let name = |&node: &NodeId| Text(self.0.name(node));
        match nodes {
            [only] => name(only).to_string(),
            _ => format!("[{}]", nodes.iter().map(name).format(", ")),
        }
    }

    fn region(&self, f: &mut Formatter<'_>, region: &Region, links: &[LinkId]) -> Result {
        let map = self.0;
        writeln!(f, "  - name: {}", Text(&region.name))?;
        writeln!(f, "    environment: {}", Text(&region.environment))?;
        if region.is_learned {
            writeln!(f, "    learned: true")?;
        }
        if region.cost_factor != 1.0 {
            writeln!(f, "    cost_factor: {}", region.cost_factor)?;
        }
        if let Some(metadata) = &region.metadata {
            writeln!(f, "    metadata: {metadata}")?;
        }
        heading(f, "    bounds", region.bounds.len())?;
        for bounds in &region.bounds {
            let [min, max] = [bounds.min, bounds.max].map(Position);
            write!(f, "      - {{min: {min}, max: {max}")?;
            if bounds.yaw != 0.0 {
                write!(f, ", yaw: {}", bounds.yaw)?;
            }
            writeln!(f, "}}")?;
        }
        heading(f, "    items", region.items.len())?;
        for (item, nodes) in &region.items {
            writeln!(f, "      {}: {}", Text(item), self.names(nodes))?;
        }
        if region.is_bare {
            return Ok(());
        }
        heading(f, "    nodes", region.nodes().len())?;
        for node in region.nodes() {
            let position = Position(map.point(node));
            writeln!(f, "      {}: {position}", Text(map.name(node)))?;
        }
        heading(f, "    links", links.len())?;
        for &link in links {
            match (self.names(&map.link(link).ends), map.rules(Way::Link(link))) {
                (ends, rules) if *rules == Rules::default() => writeln!(f, "      - {ends}")?,
                (ends, rules) => writeln!(f, "      - {{between: {ends}{rules}}}")?,
            }
        }
        Ok(())
    }
}

impl Display for Yaml<'_> {
    fn fmt(&self, f: &mut Formatter<'_>) -> Result {
        let map = self.0;
        writeln!(f, "version: 1\nframe: {}", Text(map.frame()))?;
        if let Some(deviation) = map.frame_deviation {
            writeln!(f, "frame_deviation: {deviation}")?;
        }
        if let Some(metadata) = &map.metadata {
            writeln!(f, "metadata: {metadata}")?;
        }
        let empty_list = if map.regions.is_empty() { " []" } else { "" };
        writeln!(f, "regions:{empty_list}")?;
        let links = map
            .link_entries()
            .filter_map(|(id, link)| Some((map.region_of(link.ends[0])?.index(), id)));
        let links = Csr::new(map.regions.len(), links);
        for (index, region) in map.regions.iter().enumerate() {
            self.region(f, region, &links[index])?;
        }
        heading(f, "pipes", map.pipes.len())?;
        for (id, pipe) in map.pipe_entries() {
            let [name, from, to] =
                [id, pipe.ends[0], pipe.ends[1]].map(|node| Text(map.name(node)));
            let one_way = if pipe.one_way { ", one_way: true" } else { "" };
            write!(f, "  - {{name: {name}, from: {from}, to: {to}")?;
            if !pipe.ends.iter().any(|&end| map.is_whole_region(end)) {
                write!(f, ", at: {}", Position(map.point(id)))?;
            }
            writeln!(f, "{one_way}{}}}", pipe.rules)?;
        }
        let mut deviations = map.item_deviations.clone();
        deviations.retain(|name, _| map.item(name).is_some());
        heading(f, "item_deviations", deviations.len())?;
        for (name, deviation) in &deviations {
            writeln!(f, "  {}: {deviation}", Text(name))?;
        }
        let lists = [
            ("surfaces", &map.surface_entries),
            ("cramped_surfaces", &map.cramped_entries),
        ];
        for (key, surfaces) in lists {
            heading(f, key, surfaces.len())?;
            for surface in surfaces {
                writeln!(f, "  - {surface}")?;
            }
        }
        if let Some(exploration) = &map.exploration {
            writeln!(
                f,
                "# The robot's own record, from which it resumes exploring."
            )?;
            write!(f, "exploration:\n{exploration}")?;
        }
        heading(f, "earlier_explorations", map.earlier_explorations.len())?;
        for exploration in &map.earlier_explorations {
            write!(f, "-\n{exploration}")?;
        }
        Ok(())
    }
}
