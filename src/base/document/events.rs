//! What a parser tells of a document, one value at a time.

use std::{borrow::Cow, ops::Range};

/// The most levels that values may be nested.
pub const DEEPEST: usize = 64;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Shape {
    Empty,
    Plain,
    Quoted,
    List,
    Mapping,
    Alias,
}

pub enum ParserEvent<'a> {
    /// A scalar or an alias, or the start of a list or a mapping.
    Value(Token<'a>),
    /// The end of the newest list or mapping.
    End,
}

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
