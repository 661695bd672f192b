//! Lines that show a world in a picture.

use super::{
    scene::World,
    solid::{Triangle, normal_of},
};
use crate::base::geometry::{Point, Vector};
use std::collections::{BTreeMap, btree_map::Entry};

/// A page stays quick with this many lines. The longest are kept.
const MOST_LINES: usize = 30_000;
/// The edge between two facets is drawn if the cosine between them is below this.
const CREASE: f64 = 0.97;
/// Corners this near are one, m.
const WELD: f64 = 1e-4;

impl World {
    pub fn outlines(&self) -> Vec<[Point; 2]> {
        let mut lines = Vec::new();
        let mut creases = Creases::default();
        for solid in self.solids() {
            match solid.own_outline() {
                Some(own) => lines.extend(own),
                None => solid
                    .triangles()
                    .iter()
                    .for_each(|triangle| creases.add(triangle)),
            }
        }
        lines.extend(creases.0.into_values().map(|(ends, _)| ends));
        let length = |[from, to]: &[Point; 2]| (to - from).norm();
        lines.sort_by(|a, b| length(b).total_cmp(&length(a)));
        lines.truncate(MOST_LINES);
        lines
    }
}

/// The edges of a mesh that are not inside a flat face, each with the normal of a facet beside it.
#[derive(Default)]
struct Creases(BTreeMap<[[i64; 3]; 2], ([Point; 2], Vector)>);

impl Creases {
    fn add(&mut self, triangle: &Triangle) {
        let normal = normal_of(triangle).unwrap_or_default();
        for side in 0..3 {
            let ends = [triangle[side], triangle[(side + 1) % 3]];
            let mut key: [[i64; 3]; 2] =
                ends.map(|end| end.map(|value| (value / WELD).round() as i64).into());
            key.sort();
            match self.0.entry(key) {
                Entry::Vacant(edge) => _ = edge.insert((ends, normal)),
                Entry::Occupied(edge) if edge.get().1.dot(&normal).abs() > CREASE => {
                    _ = edge.remove()
                }
                Entry::Occupied(_) => {}
            }
        }
    }
}
