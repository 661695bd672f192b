//! Keeps each room of a sketch in one piece.

use crate::base::graph::UnionFind;
use std::collections::BTreeMap;

/// A node's room, and whether the node is one of the base map's.
pub type Membership = (usize, bool);

/// The room that each node ends in. A stray piece of a room joins a room that it touches.
/// One that lies alone in one of the `old_rooms` adds nothing, and gets None.
pub fn mended_rooms(
    nodes: &[Membership],
    edges: &[[usize; 2]],
    old_rooms: usize,
) -> Vec<Option<usize>> {
    let room_of = |node: usize| nodes[node].0;
    let mut pieces = UnionFind::new(nodes.len());
    for &[a, b] in edges.iter().filter(|&&[a, b]| room_of(a) == room_of(b)) {
        pieces.join(a, b);
    }
    let piece_of: Vec<_> = (0..nodes.len()).map(|node| pieces.find(node)).collect();
    let mut rooms = main_pieces(nodes, &piece_of, old_rooms);
    let sides = || {
        let pieces = edges.iter().map(|edge| edge.map(|end| piece_of[end]));
        pieces.flat_map(|[a, b]| [(a, b), (b, a)])
    };
    while let Some((stray, room)) = sides()
        .filter(|(stray, _)| !rooms.contains_key(stray))
        .find_map(|(stray, next)| Some((stray, *rooms.get(&next)?)))
    {
        rooms.insert(stray, room);
    }
    let settled = |node: usize| {
        let own = Some(room_of(node)).filter(|&room| room >= old_rooms);
        rooms.get(&piece_of[node]).copied().or(own)
    };
    (0..nodes.len()).map(settled).collect()
}

/// The room of each piece that is no stray: the largest of a new room, and any with a node of the base map.
fn main_pieces(
    nodes: &[Membership],
    piece_of: &[usize],
    old_rooms: usize,
) -> BTreeMap<usize, usize> {
    let mut sizes = vec![0; nodes.len()];
    for &piece in piece_of {
        sizes[piece] += 1;
    }
    let mut largest = BTreeMap::<usize, usize>::new();
    for (&(room, _), &piece) in nodes.iter().zip(piece_of) {
        let best = largest.entry(room).or_insert(piece);
        if sizes[piece] > sizes[*best] {
            *best = piece;
        }
    }
    let of_new_rooms = largest.into_iter().filter(|&(room, _)| room >= old_rooms);
    let on_base = nodes
        .iter()
        .zip(piece_of)
        .filter(|((_, is_old), _)| *is_old);
    of_new_rooms
        .map(|(room, piece)| (piece, room))
        .chain(on_base.map(|(&(room, _), &piece)| (piece, room)))
        .collect()
}
