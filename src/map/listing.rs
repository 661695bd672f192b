//! What a map holds, for programs that draw it or check it.

use super::{
    ids::{NodeId, RegionId},
    model::Map,
    parts::Way,
};

/// A link of a [`Map`], or what a pipe has in common with one.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct LinkInfo {
    /// The two path nodes that it joins. A one-way pipe leads from the first to the second.
    pub ends: [NodeId; 2],
    /// What a route pays to use it.
    pub cost: f64,
    /// The radius of the largest robot that fits, in metres, if there is a limit.
    pub max_radius: Option<f64>,
    /// Its speed limit in m/s, if it has one.
    pub max_speed: Option<f64>,
    /// False if it crosses space that an exploring robot only took to be free, and has not flown.
    pub flown: bool,
}

/// A pipe of a [`Map`].
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct PipeInfo {
    /// The pipe itself, which has a name and a position as a node does.
    pub id: NodeId,
    /// Its ends, its cost and its limits.
    pub link: LinkInfo,
    /// Whether it may be passed only from its first end to its second.
    pub one_way: bool,
}

impl Map {
    /// Every region, in the file's order.
    pub fn regions(&self) -> impl ExactSizeIterator<Item = RegionId> + use<> {
        (0..self.regions.len() as u32).map(RegionId)
    }

    /// What fills a region, such as `air`, in lower case. Panics if `region` came from a larger map.
    pub fn environment(&self, region: RegionId) -> &str {
        &self.region(region).environment
    }

    /// Every link, in the file's order.
    pub fn links(&self) -> impl ExactSizeIterator<Item = LinkInfo> {
        self.link_entries()
            .map(|(id, link)| self.info(Way::Link(id), link.ends, link.cost))
    }

    /// Every pipe, in the file's order.
    pub fn pipes(&self) -> impl ExactSizeIterator<Item = PipeInfo> {
        self.pipe_entries().map(|(id, pipe)| PipeInfo {
            id,
            link: self.info(Way::Pipe(id), pipe.ends, pipe.cost()),
            one_way: pipe.one_way,
        })
    }

    /// Every item's name with the nodes where it is, sorted by name.
    pub fn items(&self) -> impl Iterator<Item = (&str, &[NodeId])> {
        self.items
            .iter()
            .map(|(name, nodes)| (name.as_str(), nodes.as_slice()))
    }

    fn info(&self, way: Way, ends: [NodeId; 2], cost: f64) -> LinkInfo {
        let rules = self.rules(way);
        let limit = |value: f64| value.is_finite().then_some(value);
        LinkInfo {
            ends,
            cost,
            max_radius: limit(rules.max_radius),
            max_speed: limit(rules.max_speed),
            flown: rules.is_flown,
        }
    }
}
