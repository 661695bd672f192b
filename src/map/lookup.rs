//! What a name refers to.

use super::{
    ids::{NodeId, RegionId},
    model::Map,
};
use crate::base::{
    failure::{ErrorCode, Failure, invalid},
    spelling::{quoted, suggestion},
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Node,
    Pipe,
    Region,
    Item,
}

impl Kind {
    pub const ALL: [Kind; 4] = [Kind::Node, Kind::Pipe, Kind::Region, Kind::Item];

    pub fn word(self) -> &'static str {
        ["node", "pipe", "region", "item"][self as usize]
    }

    /// `KIND:name`.
    pub fn prefixed(self, name: &str) -> String {
        format!("{}:{name}", self.word())
    }

    /// The parts of `KIND:name`.
    pub fn prefix_of(name: &str) -> Option<(Kind, &str)> {
        let (word, rest) = name.split_once(':')?;
        let kind = Kind::ALL.into_iter().find(|kind| kind.word() == word)?;
        Some((kind, rest))
    }
}

#[derive(Clone, Copy, Debug)]
pub enum Named<'a> {
    /// A path node or a pipe.
    Node(NodeId),
    Region(RegionId),
    Item(&'a [NodeId]),
}

impl Map {
    pub(crate) fn of_kind(&self, kind: Kind, name: &str) -> Option<Named<'_>> {
        match kind {
            Kind::Node => self
                .node(name)
                .filter(|&node| self.pipe(node).is_none() && !self.is_whole_region(node))
                .map(Named::Node),
            Kind::Pipe => self
                .node(name)
                .filter(|&node| self.pipe(node).is_some())
                .map(Named::Node),
            Kind::Region => self.region_names.get(name).copied().map(Named::Region),
            Kind::Item => self.item(name).map(Named::Item),
        }
    }

    /// The one thing, of these `kinds`, that `name` or `KIND:name` refers to.
    pub(crate) fn lookup(&self, name: &str, kinds: &[Kind]) -> Result<(Kind, Named<'_>), Failure> {
        let prefixed = Kind::prefix_of(name).filter(|(kind, _)| kinds.contains(kind));
        if let Some((kind, rest)) = prefixed
            && let Some(found) = self.of_kind(kind, rest)
        {
            return Ok((kind, found));
        }
        let mut matches = kinds
            .iter()
            .filter_map(|&kind| Some((kind, self.of_kind(kind, name)?)));
        match (matches.next(), matches.next()) {
            (Some(found), None) => Ok(found),
            (Some((a, _)), Some((b, _))) => {
                let [a, b] = [a, b].map(|kind| quoted(&kind.prefixed(name)));
                Err(invalid(format!(
                    "{} is ambiguous: say {a} or {b}",
                    quoted(name)
                )))
            }
            (None, _) => Err(match prefixed {
                Some((kind, rest)) => self.unknown(rest, &[kind]),
                None => self.unknown(name, kinds),
            }),
        }
    }

    pub(crate) fn unknown(&self, name: &str, kinds: &[Kind]) -> Failure {
        let of_kind = |kind: &Kind| -> Box<dyn Iterator<Item = &str>> {
            match kind {
                Kind::Node => Box::new(self.nodes().map(|node| self.name(node))),
                Kind::Pipe => Box::new(self.pipe_entries().map(|(pipe, _)| self.name(pipe))),
                Kind::Region => Box::new(self.regions.iter().map(|region| region.name.as_str())),
                Kind::Item => Box::new(self.items.keys().map(String::as_str)),
            }
        };
        let words: Vec<_> = kinds.iter().map(|kind| kind.word()).collect();
        let hint = match Kind::ALL
            .into_iter()
            .find(|&kind| self.of_kind(kind, name).is_some())
        {
            Some(Kind::Item) => "; that is an item".to_owned(),
            Some(kind) => format!("; that is a {}", kind.word()),
            // Nodes last: there may be more of them than are worth comparing.
            None => suggestion(name, kinds.iter().rev().flat_map(of_kind)),
        };
        ErrorCode::UnknownPlace.because(format!(
            "no {} is named {}{hint}",
            words.join(" or "),
            quoted(name)
        ))
    }
}
