//! A graph through the cells, while it is being built. Every link's clearance is measured.

use super::{
    cells::Cells,
    obstacles::Obstacles,
    rooms::Rooms,
    sketch::{Sketch, SketchNode},
    straighten::straighten,
};
use crate::{
    base::{
        geometry::{Point, to_millimetres},
        search::{ShortestPaths, SparsePaths},
    },
    map::Rules,
};
use rustc_hash::FxHashMap;

/// The clearance that links keep where they can, in robot radii.
const COMFORT: f64 = 1.6;
/// A link may have this share of the clearance of the way that it replaces.
const NEARLY_AS_CLEAR: f64 = 0.9;
/// A link's `max_radius` is measured up to this many robot radii.
const WIDEST: f64 = 10.0;
/// Saving may move a pipe's middle by this much, m.
const ROUNDING: f64 = 0.001;

pub struct Graph<'a> {
    pub cells: &'a Cells,
    pub rooms: &'a Rooms,
    pub obstacles: &'a dyn Obstacles,
    pub sketch: Sketch,
    /// The cell of each node.
    pub node_cells: Vec<usize>,
    node_in: FxHashMap<usize, usize>,
    /// Each node's neighbours, with their distances.
    links: Vec<Vec<(u32, f32)>>,
}

impl<'a> Graph<'a> {
    pub fn new(cells: &'a Cells, rooms: &'a Rooms, obstacles: &'a dyn Obstacles) -> Graph<'a> {
        Graph {
            cells,
            rooms,
            obstacles,
            sketch: Sketch::default(),
            node_cells: Vec::new(),
            node_in: FxHashMap::default(),
            links: Vec::new(),
        }
    }

    /// Where a node in this cell is, as the map will have it.
    pub fn point(&self, cell: usize) -> Point {
        to_millimetres(self.cells.point(cell))
    }

    /// The node in this cell, which is added if need be.
    pub fn node(&mut self, cell: usize) -> usize {
        let point = self.point(cell);
        *self.node_in.entry(cell).or_insert_with(|| {
            self.node_cells.push(cell);
            self.links.push(Vec::new());
            self.sketch.add_node(SketchNode {
                point,
                room: self.rooms.of(cell),
                base: None,
            })
        })
    }

    /// The robot must fit on the straight way between the two cells.
    pub fn link(&mut self, cells: [usize; 2]) {
        let [a, b] = cells.map(|cell| self.node(cell));
        if self.links[a].iter().any(|&(other, _)| other as usize == b) {
            return;
        }
        let ends = cells.map(|cell| self.point(cell));
        let length = (ends[1] - ends[0]).norm() as f32;
        self.links[a].push((b as u32, length));
        self.links[b].push((a as u32, length));
        let most = self.narrowest(&cells).min(WIDEST * self.cells.radius);
        let clearance = self.obstacles.clearance_along(ends, most) - ROUNDING;
        let centimetres = (clearance * 100.0).floor();
        let max_radius = (centimetres / 100.0).max(self.cells.radius);
        self.sketch.edges.push((
            [a, b],
            Rules {
                max_radius,
                ..Rules::default()
            },
        ));
    }

    /// Links the ends of a way through neighbouring cells, with as few bends as will do.
    pub fn link_along(&mut self, way: &[usize]) {
        let line: Vec<_> = way.iter().map(|&cell| self.point(cell)).collect();
        let bends = straighten(&line, &|from, to| self.is_shortcut(&way[from..=to]));
        for pair in bends.windows(2).filter(|pair| pair[0] != pair[1]) {
            self.link([way[pair[0]], way[pair[1]]]);
        }
    }

    fn narrowest(&self, way: &[usize]) -> f64 {
        way.iter()
            .map(|&cell| self.cells.clearance(cell))
            .fold(f64::INFINITY, f64::min)
    }

    /// Whether the straight line between the ends of `way` is about as clear as it, or clear enough for comfort.
    pub fn is_shortcut(&self, way: &[usize]) -> bool {
        let wanted = (NEARLY_AS_CLEAR * self.narrowest(way))
            .min(COMFORT * self.cells.radius)
            .max(self.cells.radius + ROUNDING);
        let ends = [way[0], way[way.len() - 1]].map(|cell| self.point(cell));
        self.obstacles.is_clear(ends, wanted)
    }

    /// Whether the graph has a way of at most `length` between the nodes of two cells.
    pub fn has_way(&self, ends: [usize; 2], length: f64) -> bool {
        let [from, to] = ends.map(|cell| self.node_in[&cell]);
        let goal = self.sketch.nodes[to].point;
        let to_go = |node: usize| (self.sketch.nodes[node].point - goal).norm();
        // A step costs what it adds to the straight way, which makes the search A*.
        let steps = |node: usize| {
            let still_to_go = to_go(node);
            self.links[node].iter().map(move |&(next, step)| {
                let next = next as usize;
                (next, (f64::from(step) + to_go(next) - still_to_go).max(0.0))
            })
        };
        let mut paths = SparsePaths::default();
        paths.search([from], length - to_go(from), steps, |node, _| node != to);
        paths.contains_key(&to)
    }
}
