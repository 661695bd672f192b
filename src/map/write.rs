//! Map format 1, written for people to read: one node, link, pipe or surface to a line.

use super::{
    ids::{LinkId, NodeId},
    model::Map,
    parts::{Region, Rules, Way},
    surface::SurfaceEntry,
};
use crate::base::{geometry::Point, graph::Csr, scalar::Text};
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
        let numbers = [
            (
                "cost_factor",
                Some(self.cost_factor).filter(|&factor| factor != 1.0),
            ),
            ("cost", self.cost),
            (
                "max_radius",
                Some(self.max_radius).filter(|radius| radius.is_finite()),
            ),
            (
                "max_speed",
                Some(self.max_speed).filter(|speed| speed.is_finite()),
            ),
        ];
        for (key, value) in numbers {
            value.map_or(Ok(()), |value| write!(f, ", {key}: {value}"))?;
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
        write!(f, "}}")
    }
}

pub struct Yaml<'a>(pub &'a Map);

impl Yaml<'_> {
    fn names(&self, nodes: &[NodeId]) -> String {
        let names: Vec<_> = nodes
            .iter()
            .map(|&node| Text(self.0.name(node)).to_string())
            .collect();
        if names.len() == 1 {
            names.concat()
        } else {
            format!("[{}]", names.join(", "))
        }
    }

    fn region(&self, f: &mut Formatter<'_>, region: &Region, links: &[LinkId]) -> Result {
        let map = self.0;
        let heading = |f: &mut Formatter<'_>, key: &str, count: usize| {
            if count > 0 {
                writeln!(f, "    {key}:")
            } else {
                Ok(())
            }
        };
        writeln!(
            f,
            "  - name: {}\n    environment: {}",
            Text(&region.name),
            Text(&region.environment)
        )?;
        if region.is_learned {
            writeln!(f, "    learned: true")?;
        }
        if region.cost_factor != 1.0 {
            writeln!(f, "    cost_factor: {}", region.cost_factor)?;
        }
        if let Some(metadata) = &region.metadata {
            writeln!(f, "    metadata: {metadata}")?;
        }
        heading(f, "bounds", region.bounds.len())?;
        for bounds in &region.bounds {
            let yaw = if bounds.yaw == 0.0 {
                String::new()
            } else {
                format!(", yaw: {}", bounds.yaw)
            };
            writeln!(
                f,
                "      - {{min: {}, max: {}{yaw}}}",
                Position(bounds.min),
                Position(bounds.max)
            )?;
        }
        heading(f, "items", region.items.len())?;
        for (item, nodes) in &region.items {
            writeln!(f, "      {}: {}", Text(item), self.names(nodes))?;
        }
        if region.is_bare {
            return Ok(());
        }
        heading(f, "nodes", region.nodes().len())?;
        for node in region.nodes() {
            writeln!(
                f,
                "      {}: {}",
                Text(map.name(node)),
                Position(map.point(node))
            )?;
        }
        heading(f, "links", links.len())?;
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
        if let Some(metadata) = &map.metadata {
            writeln!(f, "metadata: {metadata}")?;
        }
        writeln!(
            f,
            "regions:{}",
            if map.regions.is_empty() { " []" } else { "" }
        )?;
        let links = map
            .link_entries()
            .filter_map(|(id, link)| Some((map.region_of(link.ends[0])?.index(), id)));
        let links = Csr::new(map.regions.len(), links);
        for (index, region) in map.regions.iter().enumerate() {
            self.region(f, region, &links[index])?;
        }
        if map.pipes().len() > 0 {
            writeln!(f, "pipes:")?;
        }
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
        if !deviations.is_empty() {
            writeln!(f, "item_deviations:")?;
        }
        for (name, deviation) in &deviations {
            writeln!(f, "  {}: {deviation}", Text(name))?;
        }
        let lists = [
            ("surfaces", &map.surface_entries),
            ("cramped_surfaces", &map.cramped_entries),
        ];
        for (key, surfaces) in lists
            .into_iter()
            .filter(|(_, surfaces)| !surfaces.is_empty())
        {
            writeln!(f, "{key}:")?;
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
        if !map.earlier_explorations.is_empty() {
            writeln!(f, "earlier_explorations:")?;
        }
        for exploration in &map.earlier_explorations {
            write!(f, "-\n{exploration}")?;
        }
        Ok(())
    }
}
