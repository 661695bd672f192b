//! Tokens into a document, refusing one that would cost too much as soon as that shows.

use super::tree::{Document, Raw, Shape};
use crate::base::file_error::Problem;
use rustc_hash::FxHashMap;
use std::{borrow::Cow, ops::Range};

/// The most levels that values may be nested.
const DEEPEST: usize = 64;
/// Aliases may repeat this many bytes, plus four times the document's own.
const ALIAS_ALLOWANCE: usize = 8 << 20;
/// Enough for each node's position and five links.
const VALUES_PER_NODE: usize = 20;
/// The map, its regions and one region hold a `nodes` mapping.
const DEPTH_OF_NODES: usize = 3;

/// A scalar or an alias, or the start of a list or a mapping.
pub struct Token<'a> {
    pub shape: Shape,
    /// A scalar's.
    pub text: Cow<'a, str>,
    /// The anchor that it bears, or that an alias names. 0 is none.
    pub anchor: usize,
    pub line: usize,
    /// Where it is in the source.
    pub span: Range<usize>,
}

pub fn too_deep() -> String {
    format!("values are nested more than {DEEPEST} deep")
}

/// A collection that has begun and not ended.
struct Open {
    index: usize,
    anchor: usize,
    weight_before: usize,
    holds_nodes: bool,
    children: usize,
    /// The depth of its deepest descendant, with aliases spelt out.
    deepest: usize,
}

/// What an alias stands for.
#[derive(Clone, Copy)]
struct Anchor {
    index: usize,
    weight: usize,
    height: usize,
}

#[derive(Default)]
pub struct Builder<'a> {
    document: Document<'a>,
    open: Vec<Open>,
    anchors: FxHashMap<usize, Anchor>,
    /// About the bytes written so far, with aliases spelt out.
    weight: usize,
    most_weight: usize,
    most_nodes: usize,
    /// Where the last scalar ended in the source.
    scalar_end: usize,
}

impl<'a> Builder<'a> {
    pub fn new(source: &'a str, most_nodes: usize) -> Builder<'a> {
        Builder {
            document: Document {
                source,
                ..Document::default()
            },
            most_weight: ALIAS_ALLOWANCE + 5 * source.len(),
            most_nodes,
            ..Builder::default()
        }
    }

    pub fn finish(mut self) -> Result<Document<'a>, Problem> {
        self.document.values.shrink_to_fit();
        match self.document.values.first() {
            Some(root) if root.shape != Shape::Empty => Ok(self.document),
            _ => Err(Problem::at(1, "the file is empty")),
        }
    }

    #[inline]
    pub fn add(&mut self, token: &Token) -> Result<(), String> {
        let index = self.document.values.len();
        let depth = self.open.len();
        if index > 0 && depth == 0 {
            return match token.shape {
                Shape::Empty => Ok(()),
                _ => Err("a second YAML document starts here; a file holds one".into()),
            };
        }
        let mut raw = Raw {
            shape: token.shape,
            crowded: false,
            line: token.line as u32,
            start: 0,
            end: 0,
        };
        let (weight, height) = match token.shape {
            Shape::Alias => {
                let target = self
                    .anchors
                    .get(&token.anchor)
                    .ok_or("an alias refers to the value that holds it")?;
                raw.start = target.index as u32;
                (target.weight, target.height)
            }
            Shape::List | Shape::Mapping => {
                raw.start = index as u32 + 1;
                let holds_nodes = token.shape == Shape::Mapping
                    && depth == DEPTH_OF_NODES
                    && self.document.value(index as u32 - 1).scalar() == Some("nodes");
                self.open.push(Open {
                    index,
                    anchor: token.anchor,
                    weight_before: self.weight,
                    holds_nodes,
                    children: 0,
                    deepest: depth,
                });
                (1, 0)
            }
            Shape::Empty | Shape::Plain | Shape::Quoted => {
                raw.crowded =
                    std::mem::replace(&mut self.scalar_end, token.span.end) + 1 == token.span.start;
                let kept = self.document.keep(&token.text);
                raw.start = kept.start as u32;
                raw.end = kept.end as u32;
                let anchor = Anchor {
                    index,
                    weight: token.text.len() + 1,
                    height: 0,
                };
                self.note_anchor(token.anchor, anchor);
                (anchor.weight, anchor.height)
            }
        };
        self.document.values.push(raw);
        self.weight += weight;
        if let Some(parent) = depth.checked_sub(1).map(|parent| &mut self.open[parent]) {
            parent.children += 1;
            parent.deepest = parent.deepest.max(depth + height);
            self.document.node_count += usize::from(parent.holds_nodes && parent.children % 2 == 1);
        }
        self.check_limits(depth + height)
    }

    /// Ends the newest list or mapping.
    pub fn close(&mut self) {
        let Some(closed) = self.open.pop() else {
            return;
        };
        self.document.values[closed.index].end = self.document.values.len() as u32;
        let anchor = Anchor {
            index: closed.index,
            weight: self.weight - closed.weight_before,
            height: closed.deepest - self.open.len(),
        };
        self.note_anchor(closed.anchor, anchor);
        if let Some(parent) = self.open.last_mut() {
            parent.deepest = parent.deepest.max(closed.deepest);
        }
    }

    fn note_anchor(&mut self, id: usize, anchor: Anchor) {
        if id > 0 {
            self.anchors.insert(id, anchor);
        }
    }

    #[inline]
    fn check_limits(&self, depth: usize) -> Result<(), String> {
        Err(if depth > DEEPEST {
            too_deep()
        } else if self.weight > self.most_weight {
            "aliases make the file far larger than it is written".to_owned()
        } else if self.document.node_count > self.most_nodes {
            format!("the map is over the limit of {} nodes", self.most_nodes)
        } else if self.document.values.len() / VALUES_PER_NODE
            > self.most_nodes.saturating_add(10_000)
        {
            format!(
                "the file has more values than the limit of {} nodes allows",
                self.most_nodes
            )
        } else {
            return Ok(());
        })
    }
}
