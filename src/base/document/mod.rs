//! A YAML document as a flat tree that keeps each value's line and spelling.
//!
//! It is built from parser events, because a tree of `serde_yaml` values loses both, takes some 40
//! times the file's size, and cannot refuse deep nesting or an alias bomb before the harm is done.

mod builder;
mod tree;
mod yaml;

pub use tree::{Document, Shape, Value};
