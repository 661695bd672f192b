//! Route graphs, which are maps already.

mod nav2;
mod rmf;
mod route_graph;

use super::{
    format::Format,
    options::{MapOptions, ReadOptions},
    source::Source,
};
use crate::{base::file_error::Problem, map::Map};

pub fn import(
    source: &Source,
    reading: &ReadOptions,
    mapping: &MapOptions,
    notes: &mut Vec<String>,
) -> Result<Map, Problem> {
    let text = source.text()?;
    let graph = match source.format {
        Format::Rmf => rmf::read(&text, mapping.height(), reading.ceiling())?,
        _ => nav2::read(&text, mapping)?,
    };
    if graph.nodes.is_empty() {
        return Err(Problem::whole("the graph has no nodes"));
    }
    notes.extend(graph.notes());
    Ok(graph.into_map(mapping))
}
