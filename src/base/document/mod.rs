//! A YAML document as a flat tree that keeps each value's line and spelling.
//!
//! It is built from parser events, because a tree of `serde_yaml` values loses both, takes some 40
//! times the file's size, and cannot refuse deep nesting or an alias bomb before the harm is done.

mod builder;
mod events;
mod tree;
mod yaml;

use super::file_error::Problem;
use builder::Builder;
pub use events::Shape;
pub use tree::{Document, Value};

impl<'a> Document<'a> {
    /// `most_nodes` bounds the entries under keys called `nodes`, and with them the whole document.
    pub fn parse(source: &'a str, most_nodes: usize) -> Result<Document<'a>, Problem> {
        let mut builder = Builder::new(source, most_nodes);
        for event in yaml::events(source) {
            builder.take(event?)?;
        }
        builder.finish()
    }
}
