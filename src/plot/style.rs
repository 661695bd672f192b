//! The colours, arrows and places of labels that pages and RViz share.

use crate::{
    base::geometry::{Point, Vector, tangents, unit},
    map::{Map, NodeId, Region},
};

/// Told apart by most colour-blind eyes too. Regions take them in turn.
pub const PALETTE: [[u8; 3]; 8] = [
    [0, 114, 178],
    [230, 159, 0],
    [0, 158, 115],
    [204, 121, 167],
    [86, 180, 233],
    [213, 94, 0],
    [120, 94, 240],
    [140, 140, 40],
];
/// An arrow's head is this share of its pipe's length, up to a length in metres.
const ARROW_SHARE: f64 = 0.2;
const LONGEST_ARROW: f64 = 1.5;
/// How far a barb spreads, as a share of the head's length.
const BARB_SPREAD: f64 = 0.35;

pub fn region_colour(region: usize) -> [u8; 3] {
    PALETTE[region % PALETTE.len()]
}

/// The mean of its nodes, where its label goes. None if it has none.
pub fn middle_of(region: &Region, map: &Map) -> Option<Point> {
    let count = region.nodes().len();
    let sum: Vector = region.nodes().map(|node| map.point(node).coords).sum();
    (count > 0).then(|| (sum / count as f64).into())
}

/// The barbs of an arrow at a pipe, each as two points. None unless it is one-way.
pub fn arrow(map: &Map, pipe: NodeId) -> impl Iterator<Item = [Point; 2]> + use<> {
    let span = map
        .pipe(pipe)
        .filter(|pipe| pipe.one_way)
        .map(|pipe| map.point(pipe.ends[1]) - map.point(pipe.ends[0]));
    let at = map.point(pipe);
    span.and_then(|span| Some((unit(span)?, (ARROW_SHARE * span.norm()).min(LONGEST_ARROW))))
        .into_iter()
        .flat_map(move |(along, size)| {
            let (u, v) = tangents(along);
            [u, -u, v, -v].map(|side| [at, at + (side * BARB_SPREAD - along) * size])
        })
}
