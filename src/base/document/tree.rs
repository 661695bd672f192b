//! The values of a document, in flat lists.

use rustc_hash::FxHashSet;
use std::ops::Range;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Shape {
    Empty,
    Plain,
    Quoted,
    List,
    Mapping,
    Alias,
}

pub struct Raw {
    pub(super) shape: Shape,
    /// A scalar one character after the last, as the 5 in `1,5`.
    pub(super) crowded: bool,
    pub(super) line: u32,
    /// A scalar's range in the document's text, a collection's range of descendants, or an alias's target.
    pub(super) start: u32,
    pub(super) end: u32,
}

#[derive(Default)]
pub struct Document<'a> {
    pub(super) values: Vec<Raw>,
    /// Its text is `source` and then `rewritten`, which has the scalars that escapes or folding have changed.
    pub(super) source: &'a str,
    pub(super) rewritten: String,
    pub(super) node_count: usize,
}

impl Document<'_> {
    /// The entries under keys called `nodes`, where a map has them.
    pub fn node_count(&self) -> usize {
        self.node_count
    }

    /// Where `scalar` is in the text. It is added if it is no part of the source.
    #[inline]
    pub(super) fn keep(&mut self, scalar: &str) -> Range<usize> {
        let is_in_source = self
            .source
            .as_bytes()
            .as_ptr_range()
            .contains(&scalar.as_ptr());
        let start = if is_in_source {
            scalar.as_ptr().addr() - self.source.as_ptr().addr()
        } else {
            self.rewritten.push_str(scalar);
            self.source.len() + self.rewritten.len() - scalar.len()
        };
        start..start + scalar.len()
    }

    #[inline]
    fn text(&self, Range { start, end }: Range<usize>) -> &str {
        match start.checked_sub(self.source.len()) {
            Some(start) => &self.rewritten[start..end - self.source.len()],
            None => &self.source[start..end],
        }
    }

    pub fn root(&self) -> Value<'_> {
        self.value(0)
    }

    pub(super) fn value(&self, index: u32) -> Value<'_> {
        let raw = &self.values[index as usize];
        let raw = match raw.shape {
            Shape::Alias => &self.values[raw.start as usize],
            _ => raw,
        };
        Value {
            document: self,
            raw,
        }
    }
}

/// A value in a [`Document`], never an alias.
#[derive(Clone, Copy)]
pub struct Value<'a> {
    document: &'a Document<'a>,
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

    #[inline]
    pub fn scalar(self) -> Option<&'a str> {
        matches!(self.shape(), Shape::Plain | Shape::Quoted).then(|| {
            self.document
                .text(self.raw.start as usize..self.raw.end as usize)
        })
    }

    #[inline]
    pub fn is_null(self) -> bool {
        self.shape() == Shape::Empty
            || self.shape() == Shape::Plain
                && matches!(self.scalar(), Some("~" | "null" | "Null" | "NULL"))
    }

    /// A list's items, or a mapping's keys and values in turn.
    pub fn children(self) -> impl Iterator<Item = Value<'a>> + Clone {
        let is_collection = |raw: &Raw| matches!(raw.shape, Shape::List | Shape::Mapping);
        let (mut next, end) = if is_collection(self.raw) {
            (self.raw.start, self.raw.end)
        } else {
            (0, 0)
        };
        std::iter::from_fn(move || {
            let index = Some(next).filter(|&next| next < end)?;
            let raw = &self.document.values[index as usize];
            next = if is_collection(raw) {
                raw.end
            } else {
                index + 1
            };
            Some(self.document.value(index))
        })
    }

    /// Of a mapping.
    pub fn get(self, key: &str) -> Option<Value<'a>> {
        if self.shape() != Shape::Mapping {
            return None;
        }
        self.entries()
            .into_iter()
            .find(|(found, _)| found.scalar() == Some(key))
            .map(|(_, value)| value)
    }

    /// A mapping's entries, with those that `<<` merges in and that it does not override.
    pub fn entries(self) -> Vec<(Value<'a>, Value<'a>)> {
        let mut entries = Vec::new();
        let mut merged = Vec::new();
        let mut children = self.children();
        while let (Some(key), Some(value)) = (children.next(), children.next()) {
            let is_merge = key.shape() == Shape::Plain && key.scalar() == Some("<<");
            match value.shape() {
                Shape::Mapping if is_merge => merged.push(value),
                Shape::List
                    if is_merge && value.children().all(|item| item.shape() == Shape::Mapping) =>
                {
                    merged.extend(value.children())
                }
                _ => entries.push((key, value)),
            }
        }
        if !merged.is_empty() {
            let mut seen: FxHashSet<_> = entries.iter().map(|(key, _)| key.scalar()).collect();
            entries.extend(
                merged
                    .into_iter()
                    .flat_map(Value::entries)
                    .filter(|(key, _)| seen.insert(key.scalar())),
            );
        }
        entries
    }
}
