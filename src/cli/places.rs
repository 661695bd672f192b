//! Places as they are typed.

use crate::{
    base::{
        failure::{Failure, invalid},
        scalar::{BRACKETS, position},
    },
    map::{Kind, Map},
    planner::Place,
};

/// A name that the map has, or else a position if it looks like one. On a flat map, `X,Y` will do.
pub fn place(text: &str, map: &Map) -> Result<Place, Failure> {
    let mut parts = text.trim_matches(BRACKETS).split(',');
    let is_numbers = text.contains(',') && parts.all(|part| part.trim().parse::<f64>().is_ok());
    let is_name_of = |kind| map.of_kind(kind, text).is_some();
    if !is_numbers || Kind::ALL.into_iter().any(is_name_of) {
        return Ok(Place::Name(text.to_owned()));
    }
    let is_flat = map.nodes().all(|node| map.point(node).z == 0.0);
    let whole = match text.matches(',').count() {
        1 if is_flat => format!("{},0", text.trim().trim_end_matches([']', ')'])),
        _ => text.to_owned(),
    };
    position(&whole)
        .map(Place::Position)
        .map_err(|cause| invalid(format!("{text}: {cause}")))
}
