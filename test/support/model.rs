//! A map as plain data, with a Dijkstra and a route checker that share no code with the planner.
#![allow(dead_code)]

use rand::{RngExt, rngs::ChaCha8Rng};
use std::{
    cmp::Reverse,
    collections::{BinaryHeap, HashSet},
    fmt::Write,
};

#[derive(Clone, Debug, Default)]
pub struct Region {
    pub water: bool,
    pub factor: f64,
    pub chargers: Vec<usize>,
}

#[derive(Clone, Debug, Default)]
pub struct Way {
    pub ends: [usize; 2],
    pub factor: Option<f64>,
    pub cost: Option<f64>,
    pub max_radius: Option<f64>,
    pub one_way: bool,
}

/// Node i is named `n{i}`, pipe i `p{i}` and region i `r{i}`. Pipe i is also vertex `nodes.len() + i`.
#[derive(Clone, Debug, Default)]
pub struct Model {
    pub regions: Vec<Region>,
    /// By region.
    pub nodes: Vec<(usize, [f64; 3])>,
    pub links: Vec<Way>,
    pub pipes: Vec<Way>,
}

#[derive(Clone, Debug, Default)]
pub struct Limits {
    pub air_only: bool,
    pub radius: f64,
    pub vertices: HashSet<usize>,
    pub links: Vec<[usize; 2]>,
    pub regions: Vec<usize>,
}

pub type Arcs = Vec<Vec<(usize, f64)>>;

pub fn distance(a: [f64; 3], b: [f64; 3]) -> f64 {
    (0..3)
        .map(|axis| (a[axis] - b[axis]).powi(2))
        .sum::<f64>()
        .sqrt()
}

pub fn agree(found: f64, wanted: f64) -> bool {
    (found - wanted).abs() <= (wanted * 1e-4).max(1e-3)
}

impl Way {
    pub fn between(a: usize, b: usize) -> Way {
        Way {
            ends: [a, b],
            ..Way::default()
        }
    }

    fn rules(&self) -> String {
        let given = [
            ("cost_factor", self.factor),
            ("cost", self.cost),
            ("max_radius", self.max_radius),
        ];
        given
            .iter()
            .filter_map(|(key, value)| Some(format!(", {key}: {}", (*value)?)))
            .collect()
    }
}

impl Model {
    pub fn name(&self, vertex: usize) -> String {
        vertex
            .checked_sub(self.nodes.len())
            .map_or(format!("n{vertex}"), |pipe| format!("p{pipe}"))
    }

    pub fn vertex(&self, name: &str) -> usize {
        name[1..].parse::<usize>().unwrap()
            + if name.starts_with('p') {
                self.nodes.len()
            } else {
                0
            }
    }

    pub fn vertices(&self) -> usize {
        self.nodes.len() + self.pipes.len()
    }

    pub fn position(&self, vertex: usize) -> [f64; 3] {
        let Some(pipe) = vertex.checked_sub(self.nodes.len()) else {
            return self.nodes[vertex].1;
        };
        let [a, b] = self.pipes[pipe].ends.map(|end| self.nodes[end].1);
        [0, 1, 2].map(|axis| (a[axis] + b[axis]) / 2.0)
    }

    pub fn yaml(&self) -> String {
        let mut parts = vec![[String::new(), String::new()]; self.regions.len()];
        for (index, (region, [x, y, z])) in self.nodes.iter().enumerate() {
            writeln!(parts[*region][0], "   n{index}: [{x}, {y}, {z}]").unwrap();
        }
        for link in &self.links {
            let [a, b] = link.ends;
            let rules = link.rules();
            let line = if rules.is_empty() {
                format!("[n{a}, n{b}]")
            } else {
                format!("{{between: [n{a}, n{b}]{rules}}}")
            };
            writeln!(parts[self.nodes[a].0][1], "  - {line}").unwrap();
        }
        let mut text = "version: 1\nregions:\n".to_owned();
        for (index, (region, [nodes, links])) in self.regions.iter().zip(parts).enumerate() {
            let environment = if region.water { "Water" } else { "air" };
            write!(
                text,
                "- name: r{index}\n  environment: {environment}\n  cost_factor: {}\n  nodes:\n{nodes}  links:\n{links}",
                region.factor
            )
            .unwrap();
            if !region.chargers.is_empty() {
                let names: Vec<_> = region
                    .chargers
                    .iter()
                    .map(|&node| self.name(node))
                    .collect();
                writeln!(text, "  items: {{charger: [{}]}}", names.join(", ")).unwrap();
            }
        }
        text += "pipes:\n";
        for (index, pipe) in self.pipes.iter().enumerate() {
            let [a, b] = pipe.ends;
            writeln!(
                text,
                "- {{name: p{index}, from: n{a}, to: n{b}, one_way: {}{}}}",
                pipe.one_way,
                pipe.rules()
            )
            .unwrap();
        }
        text
    }

    pub fn is_usable(&self, vertex: usize, limits: &Limits) -> bool {
        !limits.vertices.contains(&vertex)
            && match self.nodes.get(vertex) {
                Some(&(region, _)) => {
                    !(limits.regions.contains(&region)
                        || limits.air_only && self.regions[region].water)
                }
                None => self.pipes[vertex - self.nodes.len()]
                    .max_radius
                    .is_none_or(|most| most >= limits.radius),
            }
    }

    /// Every step that may be taken from each vertex, with its cost.
    pub fn arcs(&self, limits: &Limits) -> Arcs {
        let mut arcs = vec![Vec::new(); self.vertices()];
        let mut add = |a: usize, b: usize, cost: f64, one_way: bool| {
            if self.is_usable(a, limits) && self.is_usable(b, limits) {
                arcs[a].push((b, cost));
                arcs[b].extend((!one_way).then_some((a, cost)));
            }
        };
        let length = |a, b| distance(self.position(a), self.position(b));
        for link in self
            .links
            .iter()
            .filter(|link| link.max_radius.is_none_or(|most| most >= limits.radius))
        {
            let [a, b] = link.ends;
            if !limits.links.contains(&[a, b]) && !limits.links.contains(&[b, a]) {
                add(
                    a,
                    b,
                    link.cost.unwrap_or(
                        length(a, b)
                            * link.factor.unwrap_or(1.0)
                            * self.regions[self.nodes[a].0].factor,
                    ),
                    false,
                );
            }
        }
        for (pipe, vertex) in self.pipes.iter().zip(self.nodes.len()..) {
            let half = pipe
                .cost
                .unwrap_or(length(pipe.ends[0], pipe.ends[1]) * pipe.factor.unwrap_or(1.0))
                / 2.0;
            add(pipe.ends[0], vertex, half, pipe.one_way);
            add(vertex, pipe.ends[1], half, pipe.one_way);
        }
        arcs
    }

    /// Panics unless every step of the route may be taken, and all its figures are true. Gives its vertices.
    pub fn check(&self, arcs: &Arcs, map: &hover_nav::Map, route: &hover_nav::Route) -> Vec<usize> {
        let vertices = |nodes: &[hover_nav::NodeId]| {
            nodes
                .iter()
                .map(|&node| self.vertex(map.name(node)))
                .collect::<Vec<_>>()
        };
        let path = vertices(&route.nodes);
        let mut cost = 0.0;
        let mut length = 0.0;
        for step in path.windows(2) {
            let ways = arcs[step[0]]
                .iter()
                .filter(|arc| arc.0 == step[1])
                .map(|arc| arc.1);
            cost += ways
                .reduce(f64::min)
                .unwrap_or_else(|| panic!("the step {step:?} may not be taken"));
            length += distance(self.position(step[0]), self.position(step[1]));
        }
        assert!(
            (cost - route.cost).abs() < 1e-6,
            "{cost} {length} {route:?}"
        );
        assert!(
            (length - route.length).abs() < 1e-6,
            "{cost} {length} {route:?}"
        );
        assert_eq!(
            path.iter().collect::<HashSet<_>>().len(),
            path.len(),
            "a node is repeated in {path:?}"
        );
        assert_eq!(
            vertices(&route.pipes),
            path.iter()
                .copied()
                .filter(|&vertex| vertex >= self.nodes.len())
                .collect::<Vec<_>>()
        );
        let mut regions: Vec<_> = path
            .iter()
            .filter_map(|&vertex| Some(format!("r{}", self.nodes.get(vertex)?.0)))
            .collect();
        regions.dedup();
        assert_eq!(
            route
                .regions
                .iter()
                .map(|&region| map.region_name(region))
                .collect::<Vec<_>>(),
            regions
        );
        path
    }

    /// Rooms of 7 x 7 x 5 nodes, 1 m apart and jittered, with doors as `docs/figures.md` describes.
    pub fn tower(rooms: [usize; 3], rng: &mut ChaCha8Rng) -> Model {
        const SIZE: [usize; 3] = [7, 7, 5];
        let cells = |size: [usize; 3]| {
            (0..size[0] * size[1] * size[2])
                .map(move |i| [i % size[0], i / size[0] % size[1], i / (size[0] * size[1])])
        };
        let number =
            |cell: [usize; 3], size: [usize; 3]| cell[0] + size[0] * (cell[1] + size[1] * cell[2]);
        let node = |room, cell| number(room, rooms) * 245 + number(cell, SIZE);
        let with = |mut cell: [usize; 3], axis: usize, value| {
            cell[axis] = value;
            cell
        };
        let mut model = Model::default();
        for room in cells(rooms) {
            for cell in cells(SIZE) {
                let position = [0, 1, 2].map(|axis| {
                    ((room[axis] * SIZE[axis] + cell[axis]) as f64 * 1e3
                        + f64::from(rng.random_range(-250..=250)))
                        / 1e3
                });
                model.nodes.push((model.regions.len(), position));
                let axes = (0..3).filter(|&axis| cell[axis] + 1 < SIZE[axis]);
                model.links.extend(axes.map(|axis| {
                    Way::between(
                        node(room, cell),
                        node(room, with(cell, axis, cell[axis] + 1)),
                    )
                }));
            }
            for axis in (0..3).filter(|&axis| room[axis] + 1 < rooms[axis]) {
                let spot = SIZE.map(|size| rng.random_range(0..size));
                let mut door = Way::between(
                    node(room, with(spot, axis, SIZE[axis] - 1)),
                    node(with(room, axis, room[axis] + 1), with(spot, axis, 0)),
                );
                door.one_way = axis < 2 && rng.random_bool(0.1);
                door.ends.rotate_left(rng.random_range(0..2));
                model.pipes.extend(
                    rng.random_bool(if axis < 2 { 0.75 } else { 0.05 })
                        .then_some(door),
                );
            }
            model.regions.push(Region {
                factor: 1.0,
                ..Region::default()
            });
        }
        model
    }

    /// A row of regions of four linked nodes, with two pipes between neighbours.
    pub fn row(regions: usize, rng: &mut ChaCha8Rng) -> Model {
        let mut model = Model::default();
        for region in 0..regions {
            let first = 4 * region;
            for corner in 0..4 {
                let x = (first + corner / 2 * 2) as f64;
                model.nodes.push((
                    region,
                    [
                        x,
                        (corner % 2) as f64,
                        f64::from(rng.random_range(0..100)) / 100.0,
                    ],
                ));
                model
                    .links
                    .extend((0..corner).map(|other| Way::between(first + other, first + corner)));
            }
            if region > 0 {
                model
                    .pipes
                    .extend([0, 1].map(|side| Way::between(first - 2 + side, first + side)));
            }
            model.regions.push(Region {
                factor: 1.0,
                ..Region::default()
            });
        }
        model
    }

    /// One region of the free cells, and each cell's node. A diagonal needs both cells beside it free.
    pub fn grid(free: &[Vec<bool>], diagonals: bool) -> (Model, Vec<Vec<usize>>) {
        let mut model = Model {
            regions: vec![Region {
                factor: 1.0,
                ..Region::default()
            }],
            ..Model::default()
        };
        let mut ids = vec![vec![usize::MAX; free[0].len()]; free.len()];
        let is_free = |x: usize, y: usize| free.get(y).and_then(|row| row.get(x)) == Some(&true);
        for (x, y) in (0..free.len())
            .flat_map(|y| (0..free[0].len()).map(move |x| (x, y)))
            .filter(|&(x, y)| is_free(x, y))
        {
            ids[y][x] = model.nodes.len();
            model.nodes.push((0, [x as f64, y as f64, 0.0]));
            let left = x.wrapping_sub(1);
            let up = y.wrapping_sub(1);
            for (u, v) in [(left, y), (x, up), (left, up), (x + 1, up)]
                .into_iter()
                .take(if diagonals { 4 } else { 2 })
            {
                model.links.extend(
                    (is_free(u, v) && is_free(u, y) && is_free(x, v))
                        .then(|| Way::between(ids[y][x], ids[v][u])),
                );
            }
        }
        (model, ids)
    }

    /// A Moving AI map, and its scenarios as start, goal and published length.
    pub fn moving_ai(path: &std::path::Path) -> (Model, Vec<(usize, usize, f64)>) {
        let text = std::fs::read_to_string(path).unwrap();
        let free: Vec<Vec<bool>> = text
            .lines()
            .skip(4)
            .map(|row| row.chars().map(|cell| cell == '.').collect())
            .collect();
        let (model, ids) = Model::grid(&free, true);
        let scenario = |line: &str| {
            let fields: Vec<f64> = line
                .split_whitespace()
                .skip(4)
                .map(|field| field.parse().unwrap())
                .collect();
            (
                ids[fields[1] as usize][fields[0] as usize],
                ids[fields[3] as usize][fields[2] as usize],
                fields[4],
            )
        };
        (
            model,
            std::fs::read_to_string(path.with_extension("map.scen"))
                .unwrap()
                .lines()
                .skip(1)
                .filter(|line| !line.trim().is_empty())
                .map(scenario)
                .collect(),
        )
    }
}

/// The cost to each vertex from the nearest of `starts`, and the vertex before it.
pub fn dijkstra(arcs: &Arcs, starts: &[usize]) -> Vec<Option<(f64, usize)>> {
    let mut settled = vec![None; arcs.len()];
    let mut heap: BinaryHeap<_> = starts
        .iter()
        .map(|&start| Reverse((0_u64, start, start)))
        .collect();
    while let Some(Reverse((bits, vertex, before))) = heap.pop() {
        if settled[vertex].is_none() {
            settled[vertex] = Some((f64::from_bits(bits), before));
            heap.extend(arcs[vertex].iter().map(|&(next, cost)| {
                Reverse(((f64::from_bits(bits) + cost).to_bits(), next, vertex))
            }));
        }
    }
    settled
}
