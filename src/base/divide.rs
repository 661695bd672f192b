//! Cuts a graph at its narrow places, by inertial flow: take the two ends of the graph along a
//! direction, and find the fewest edges that part them.

use super::{
    geometry::{Point, Vector},
    graph::{Csr, UnionFind},
};

/// Part of a graph, its edges numbering the vertices by their place in `vertices`.
#[derive(Clone, Default)]
struct Part {
    vertices: Vec<u32>,
    edges: Vec<[u32; 2]>,
}

/// Splits `points` until no part of n vertices has a cut of at most `widest(n)` edges.
/// A part for which `widest` gives None is left whole, even if it is in pieces.
pub fn divide(
    points: &[Point],
    edges: Vec<[u32; 2]>,
    directions: &[Vector],
    widest: impl Fn(usize) -> Option<usize>,
) -> Vec<Vec<u32>> {
    let mut pending = vec![Part {
        vertices: (0..points.len() as u32).collect(),
        edges,
    }];
    let mut done = Vec::new();
    while let Some(part) = pending.pop() {
        let sides = widest(part.vertices.len()).and_then(|widest| {
            part.pieces()
                .or_else(|| part.narrowest(points, directions, widest))
        });
        match sides {
            Some(sides) => pending.extend(part.split(&sides).into_iter().rev()),
            None => done.push(part.vertices),
        }
    }
    done
}

impl Part {
    /// A number from 0 up for each vertex, naming its piece. None if there is one piece.
    fn pieces(&self) -> Option<Vec<u32>> {
        let mut sets = UnionFind::new(self.vertices.len());
        for &[a, b] in &self.edges {
            sets.join(a as usize, b as usize);
        }
        let labels = sets.labels();
        labels.contains(&1).then_some(labels)
    }

    fn split(&self, sides: &[u32]) -> Vec<Part> {
        let count = sides.iter().max().map_or(0, |&last| last + 1);
        let mut parts = vec![Part::default(); count as usize];
        let mut places = Vec::with_capacity(sides.len());
        for (&vertex, &side) in self.vertices.iter().zip(sides) {
            places.push(parts[side as usize].vertices.len() as u32);
            parts[side as usize].vertices.push(vertex);
        }
        for edge in &self.edges {
            let [side, other_side] = edge.map(|end| sides[end as usize]);
            if side == other_side {
                let renumbered = edge.map(|end| places[end as usize]);
                parts[side as usize].edges.push(renumbered);
            }
        }
        parts
    }

    fn narrowest(
        &self,
        points: &[Point],
        directions: &[Vector],
        mut widest: usize,
    ) -> Option<Vec<u32>> {
        // Arc 2e runs along edge e, and arc 2e + 1 against it.
        let arcs = self
            .edges
            .iter()
            .zip(0..)
            .flat_map(|(&[a, b], e)| [(a as usize, (b, 2 * e)), (b as usize, (a, 2 * e + 1))]);
        let arcs = Csr::new(self.vertices.len(), arcs);
        let mut best = None;
        let quarter = (self.vertices.len() / 4).max(1);
        for direction in directions {
            let along = |&vertex: &u32| {
                points[self.vertices[vertex as usize] as usize]
                    .coords
                    .dot(direction)
            };
            let mut order: Vec<(f64, u32)> = (0..self.vertices.len() as u32)
                .map(|vertex| (along(&vertex), vertex))
                .collect();
            order.sort_unstable_by(|a, b| a.0.total_cmp(&b.0).then(a.1.cmp(&b.1)));
            let sources = &order[..quarter];
            let sinks = &order[order.len() - quarter..];
            if sources[quarter - 1].0 < sinks[0].0
                && let Some((width, sides)) = self.least_cut(&arcs, sources, sinks, widest)
            {
                best = Some(sides);
                widest = width.saturating_sub(1);
            }
        }
        best
    }

    /// The cut's width and each vertex's side, unless it is wider than `widest`.
    fn least_cut(
        &self,
        arcs: &Csr<(u32, u32)>,
        sources: &[(f64, u32)],
        sinks: &[(f64, u32)],
        widest: usize,
    ) -> Option<(usize, Vec<u32>)> {
        const UNSEEN: u32 = u32::MAX;
        const SOURCE: u32 = u32::MAX - 1;
        const TAKEN: u32 = u32::MAX - 2;
        let mut is_sink = vec![false; arcs.len()];
        for &(_, sink) in sinks.iter() {
            is_sink[sink as usize] = true;
        }
        let mut room = vec![1_u8; 2 * self.edges.len()];
        let mut width = 0;
        loop {
            let mut came_by = vec![UNSEEN; arcs.len()];
            let mut queue: Vec<u32> = sources.iter().map(|&(_, source)| source).collect();
            for &source in queue.iter() {
                came_by[source as usize] = SOURCE;
            }
            let mut reached = Vec::new();
            let mut head = 0;
            while let Some(&vertex) = queue.get(head) {
                head += 1;
                for &(next, arc) in &arcs[vertex as usize] {
                    if came_by[next as usize] == UNSEEN && room[arc as usize] > 0 {
                        came_by[next as usize] = arc;
                        if is_sink[next as usize] {
                            reached.push(next)
                        } else {
                            queue.push(next)
                        }
                    }
                }
            }
            if reached.is_empty() {
                let sides = came_by.iter().map(|&arc| u32::from(arc == UNSEEN));
                return Some((width, sides.collect()));
            }
            // Every disjoint path of this search counts, so a wide graph is given up after one.
            for mut vertex in reached {
                let mut path = Vec::new();
                while came_by[vertex as usize] < TAKEN {
                    let arc = std::mem::replace(&mut came_by[vertex as usize], TAKEN) as usize;
                    path.push(arc);
                    vertex = self.edges[arc / 2][arc % 2];
                }
                if came_by[vertex as usize] == SOURCE {
                    for &arc in path.iter() {
                        (room[arc], room[arc ^ 1]) = (room[arc] - 1, room[arc ^ 1] + 1);
                    }
                    width += 1;
                }
            }
            if width > widest {
                return None;
            }
        }
    }
}
