//! A YAML document as a flat tree that keeps each value's line and spelling.
//!
//! It is built from parser events, because a tree of `serde_yaml` values loses both, takes some 40
//! times the file's size, and cannot refuse deep nesting or an alias bomb before the harm is done.

use super::{Problem, json};
use rustc_hash::{FxHashMap, FxHashSet};
use saphyr_parser::{Event, Parser, ScalarStyle, ScanError};

const DEEPEST: usize = 64;
/// Aliases may repeat this many bytes, plus four times the document's own.
const ALIAS_ALLOWANCE: usize = 8 << 20;
/// Enough for each node's position and five links.
const VALUES_PER_NODE: usize = 20;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Shape {
    Empty,
    Plain,
    Quoted,
    List,
    Mapping,
    Alias,
}

struct Raw {
    shape: Shape,
    /// A scalar one character after the last, as the 5 in `1,5`.
    crowded: bool,
    line: u32,
    /// A scalar's range in `text`, a collection's range of descendants, or an alias's target.
    start: u32,
    end: u32,
}

pub struct Document {
    values: Vec<Raw>,
    text: String,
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

impl Document {
    /// `most_nodes` bounds the entries under keys called `nodes`, and with them the whole document.
    pub fn parse(source: &str, most_nodes: usize) -> Result<Document, Problem> {
        let mut document = Document { values: Vec::new(), text: String::new() };
        let mut open: Vec<Open> = Vec::new();
        let mut anchors: FxHashMap<usize, Anchor> = FxHashMap::default();
        // Weight is about the bytes written so far, with aliases spelt out.
        let (mut weight, mut nodes, mut scalar_end) = (0, 0, 0);
        // The YAML parser holds all of a flow mapping at once, at 100 times its size. Large ones are mostly JSON.
        let events: Box<dyn Iterator<Item = _>> = match json::events(source) {
            Some(events) => Box::new(events.map(Ok)),
            None => Box::new(Parser::new_from_str(source)),
        };
        for event in events {
            let (event, span) = event.map_err(|error| syntax_problem(source, &error))?;
            let (index, line) = (document.values.len(), span.start.line());
            let mut raw = Raw { shape: Shape::Empty, crowded: false, line: line as u32, start: 0, end: 0 };
            if let Event::SequenceEnd | Event::MappingEnd = event {
                let Some(closed) = open.pop() else { continue };
                document.values[closed.index].end = index as u32;
                let anchor = Anchor {
                    index: closed.index,
                    weight: weight - closed.weight_before,
                    height: closed.deepest - open.len(),
                };
                anchors.extend((closed.anchor > 0).then_some((closed.anchor, anchor)));
                if let Some(parent) = open.last_mut() {
                    parent.deepest = parent.deepest.max(closed.deepest);
                }
                continue;
            }
            let depth = open.len();
            let mut deepest = depth;
            match event {
                Event::Scalar(text, style, anchor, _) => {
                    let is_plain = style == ScalarStyle::Plain;
                    if !(is_plain && (text.is_empty() || span.is_empty())) {
                        raw.shape = if is_plain { Shape::Plain } else { Shape::Quoted };
                        raw.crowded = std::mem::replace(&mut scalar_end, span.end.index()) + 1 == span.start.index();
                        raw.start = document.text.len() as u32;
                        document.text.push_str(&text);
                        raw.end = document.text.len() as u32;
                    }
                    weight += text.len() + 1;
                    anchors
                        .extend((anchor > 0).then_some((anchor, Anchor { index, weight: text.len() + 1, height: 0 })));
                }
                Event::SequenceStart(anchor, _) | Event::MappingStart(anchor, _) => {
                    raw.shape = if matches!(event, Event::MappingStart(..)) { Shape::Mapping } else { Shape::List };
                    raw.start = index as u32 + 1;
                    let holds_nodes = raw.shape == Shape::Mapping
                        && depth == 3
                        && document.value(index as u32 - 1).scalar() == Some("nodes");
                    open.push(Open { index, anchor, weight_before: weight, holds_nodes, children: 0, deepest });
                    weight += 1;
                }
                Event::Alias(anchor) => {
                    let target = anchors
                        .get(&anchor)
                        .ok_or_else(|| Problem::at(line, "an alias refers to the value that holds it"))?;
                    (raw.shape, raw.start) = (Shape::Alias, target.index as u32);
                    weight += target.weight;
                    deepest += target.height;
                }
                _ => continue,
            }
            if let Some(parent) = depth.checked_sub(1).map(|parent| &mut open[parent]) {
                parent.children += 1;
                parent.deepest = parent.deepest.max(deepest);
                nodes += usize::from(parent.holds_nodes && parent.children % 2 == 1);
            } else if index > 0 && raw.shape == Shape::Empty {
                continue;
            } else if index > 0 {
                return Err(Problem::at(line, "a second YAML document starts here; a file holds one"));
            }
            document.values.push(raw);
            let excess = if deepest > DEEPEST {
                format!("values are nested more than {DEEPEST} deep")
            } else if weight > ALIAS_ALLOWANCE + 5 * source.len() {
                "aliases make the file far larger than it is written".to_owned()
            } else if nodes > most_nodes {
                format!("the map is over the limit of {most_nodes} nodes")
            } else if index / VALUES_PER_NODE > most_nodes.saturating_add(10_000) {
                format!("the file has more values than the limit of {most_nodes} nodes allows")
            } else {
                continue;
            };
            return Err(Problem::at(line, excess));
        }
        match document.values.first() {
            Some(root) if root.shape != Shape::Empty => Ok(document),
            _ => Err(Problem::at(1, "the file is empty")),
        }
    }

    pub fn root(&self) -> Value<'_> {
        self.value(0)
    }

    fn value(&self, index: u32) -> Value<'_> {
        let raw = &self.values[index as usize];
        Value { document: self, raw: if raw.shape == Shape::Alias { &self.values[raw.start as usize] } else { raw } }
    }
}

fn syntax_problem(source: &str, error: &ScanError) -> Problem {
    let line = error.marker().line().max(1);
    // The parser may notice a bad indent on the line before it, or on the line after.
    for (text, number) in source.lines().zip(1..).skip(line.saturating_sub(2)).take(3) {
        let indent = &text[..text.len() - text.trim_start().len()];
        if indent.contains('\t') && !text.trim().is_empty() && !text.trim_start().starts_with('#') {
            return Problem::at(number, "a tab is used as indent; YAML needs spaces");
        } else if text.contains(":\u{a0}") || indent.contains('\u{a0}') {
            return Problem::at(number, "there is a no-break space here; YAML needs plain spaces");
        }
    }
    match error.info() {
        "recursion limit exceeded" => Problem::at(line, format!("values are nested more than {DEEPEST} deep")),
        cause => Problem::at(line.min(source.lines().count().max(1)), format!("not valid YAML: {cause}")),
    }
}

/// A value in a [`Document`], never an alias.
#[derive(Clone, Copy)]
pub struct Value<'a> {
    document: &'a Document,
    raw: &'a Raw,
}

impl<'a> Value<'a> {
    pub fn shape(self) -> Shape {
        self.raw.shape
    }

    pub fn line(self) -> usize {
        self.raw.line as usize
    }

    pub fn is_crowded(self) -> bool {
        self.raw.crowded
    }

    pub fn scalar(self) -> Option<&'a str> {
        matches!(self.shape(), Shape::Plain | Shape::Quoted)
            .then(|| &self.document.text[self.raw.start as usize..self.raw.end as usize])
    }

    pub fn is_null(self) -> bool {
        self.shape() == Shape::Empty
            || self.shape() == Shape::Plain && matches!(self.scalar(), Some("~" | "null" | "Null" | "NULL"))
    }

    /// A list's items, or a mapping's keys and values in turn.
    pub fn children(self) -> impl Iterator<Item = Value<'a>> + Clone {
        let is_collection = |raw: &Raw| matches!(raw.shape, Shape::List | Shape::Mapping);
        let (mut next, end) = if is_collection(self.raw) { (self.raw.start, self.raw.end) } else { (0, 0) };
        std::iter::from_fn(move || {
            let index = Some(next).filter(|&next| next < end)?;
            let raw = &self.document.values[index as usize];
            next = if is_collection(raw) { raw.end } else { index + 1 };
            Some(self.document.value(index))
        })
    }

    /// A mapping's entries, with those that `<<` merges in and that it does not override.
    pub fn entries(self) -> Vec<(Value<'a>, Value<'a>)> {
        let (mut entries, mut merged) = (Vec::new(), Vec::new());
        let mut children = self.children();
        while let (Some(key), Some(value)) = (children.next(), children.next()) {
            let is_merge = key.shape() == Shape::Plain && key.scalar() == Some("<<");
            match value.shape() {
                Shape::Mapping if is_merge => merged.push(value),
                Shape::List if is_merge && value.children().all(|item| item.shape() == Shape::Mapping) => {
                    merged.extend(value.children())
                }
                _ => entries.push((key, value)),
            }
        }
        if !merged.is_empty() {
            let mut seen: FxHashSet<_> = entries.iter().map(|(key, _)| key.scalar()).collect();
            entries.extend(merged.into_iter().flat_map(Value::entries).filter(|(key, _)| seen.insert(key.scalar())));
        }
        entries
    }
}
