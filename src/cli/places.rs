//! Places as they are typed.

use crate::{
    base::{
        failure::{ErrorCode, Failure},
        scalar::number,
    },
    map::{Kind, Map},
    planner::Place,
};

/// `X,Y,Z`, with or without brackets and spaces.
pub fn position(text: &str) -> Result<[f64; 3], String> {
    let parts: Vec<_> = text
        .trim()
        .trim_matches(['[', ']', '(', ')'])
        .split(',')
        .map(number)
        .collect::<Result<_, _>>()?;
    parts.try_into().map_err(|parts: Vec<_>| {
        format!(
            "a position is X,Y,Z with decimal points, and this has {} numbers",
            parts.len()
        )
    })
}

/// A name that the map has, or else a position if it looks like one. On a flat map, `X,Y` will do.
pub fn place(text: &str, map: &Map) -> Result<Place, Failure> {
    let is_numbers = text.contains(',')
        && text
            .trim_matches(['[', ']', '(', ')'])
            .split(',')
            .all(|part| part.trim().parse::<f64>().is_ok());
    if is_numbers
        && Kind::ALL
            .into_iter()
            .all(|kind| map.of_kind(kind, text).is_none())
    {
        let is_flat = map.nodes().all(|node| map.point(node).z == 0.0);
        let whole = match text.matches(',').count() {
            1 if is_flat => format!("{},0", text.trim().trim_end_matches([']', ')'])),
            _ => text.to_owned(),
        };
        position(&whole)
            .map(Place::Position)
            .map_err(|cause| ErrorCode::InvalidRequest.because(format!("{text}: {cause}")))
    } else {
        Ok(Place::Name(text.to_owned()))
    }
}
