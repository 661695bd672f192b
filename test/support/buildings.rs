//! Buildings as plain solids, with distances and shortest ways that share no code with the product.
#![allow(dead_code)]

use crate::model::distance;
use nalgebra::{Isometry3, Point3, Vector3};
use rand::{RngExt, SeedableRng, rngs::ChaCha8Rng, seq::SliceRandom};
use std::{cmp::Reverse, collections::BinaryHeap, f64::consts::TAU, fmt::Write};

pub type Spot = [f64; 3];

/// In the building's own frame. A pillar is a cylinder that fills the box.
pub struct Solid {
    pose: Isometry3<f64>,
    half: Vector3<f64>,
    is_pillar: bool,
}

#[derive(Default)]
pub struct Building {
    pub solids: Vec<Solid>,
    /// The corner of each one-metre cell that counts for coverage, and its room.
    pub cells: Vec<(Spot, usize)>,
    /// How the whole is turned in the world.
    pub yaw: f64,
    /// In the world.
    pub start: Spot,
    pub extent: [Spot; 2],
}

fn turned([x, y, z]: Spot, yaw: f64) -> Spot {
    [
        x * yaw.cos() - y * yaw.sin(),
        x * yaw.sin() + y * yaw.cos(),
        z,
    ]
}

fn is_in_cell(spot: Spot, corner: Spot) -> bool {
    (0..3).all(|axis| (0.0..1.0).contains(&(spot[axis] - corner[axis])))
}

impl Building {
    pub fn block(&mut self, min: Spot, max: Spot) {
        let min = Vector3::from(min);
        let max = Vector3::from(max);
        self.solids.push(Solid {
            pose: ((min + max) / 2.0).into(),
            half: (max - min) / 2.0,
            is_pillar: false,
        });
    }

    /// A box that is turned by `yaw`, or an upright cylinder that fills it.
    pub fn add_solid(&mut self, middle: Spot, size: Spot, yaw: f64, is_pillar: bool) {
        self.solids.push(Solid {
            pose: Isometry3::new(middle.into(), Vector3::z() * yaw),
            half: Vector3::from(size) / 2.0,
            is_pillar,
        });
    }

    /// A slab less a hole that goes through it along `axis`.
    pub fn holed(&mut self, [mut min, mut max]: [Spot; 2], [low, high]: [Spot; 2], axis: usize) {
        for side in (0..3).filter(|&side| side != axis) {
            for (from, to) in [(min[side], low[side]), (high[side], max[side])]
                .into_iter()
                .filter(|(from, to)| to - from > 1e-6)
            {
                let mut a = min;
                let mut b = max;
                a[side] = from;
                b[side] = to;
                self.block(a, b);
            }
            min[side] = low[side];
            max[side] = high[side];
        }
    }

    /// Walls of 0.2 m around the box from the origin to `size`.
    pub fn shell(size: Spot) -> Building {
        let mut building = Building {
            extent: [[0.0; 3], size],
            ..Building::default()
        };
        for (axis, at) in (0..3).flat_map(|axis| [(axis, -0.2), (axis, size[axis])]) {
            let mut min = [-0.2; 3];
            let mut max = size.map(|side| side + 0.2);
            min[axis] = at;
            max[axis] = at + 0.2;
            building.block(min, max);
        }
        building
    }

    fn add_cells(&mut self, corner: Spot, counts: [usize; 3], room: usize) {
        for index in 0..counts[0] * counts[1] * counts[2] {
            let steps = [
                index % counts[0],
                index / counts[0] % counts[1],
                index / (counts[0] * counts[1]),
            ];
            self.cells.push((
                [0, 1, 2].map(|axis| corner[axis] + steps[axis] as f64),
                room,
            ));
        }
    }

    fn finish(mut self, rng: &mut ChaCha8Rng) -> Building {
        self.yaw = rng.random_range(0.0..TAU);
        self.start = self.random_spot(rng);
        self
    }

    /// Two storeys of three rooms, with doors and one hatch at random places.
    pub fn house(seed: u64) -> Building {
        let mut house = Building::shell([15.4, 5.0, 6.2]);
        let rng = &mut ChaCha8Rng::seed_from_u64(seed);
        for (x, z) in [(5.0, 0.0), (10.2, 0.0), (5.0, 3.2), (10.2, 3.2)] {
            let y = rng.random_range(0.0..3.8);
            house.holed(
                [[x, 0.0, z], [x + 0.2, 5.0, z + 3.0]],
                [[x, y, z], [x, y + 1.2, z + 2.1]],
                0,
            );
        }
        let x = f64::from(rng.random_range(0..3)) * 5.2 + rng.random_range(0.0..3.5);
        let y = rng.random_range(0.0..3.5);
        house.holed(
            [[0.0, 0.0, 3.0], [15.4, 5.0, 3.2]],
            [[x, y, 3.0], [x + 1.5, y + 1.5, 3.0]],
            2,
        );
        for room in 0..6 {
            house.add_cells(
                [(room % 3) as f64 * 5.2, 0.0, (room / 3) as f64 * 3.2],
                [5, 5, 3],
                room,
            );
        }
        house.finish(rng)
    }

    /// That house, with two boxes on the floor of each room. Most stand against a wall, and none by a door.
    pub fn furnished_house(seed: u64) -> Building {
        let mut house = Building::house(seed);
        let rng = &mut ChaCha8Rng::seed_from_u64(!seed);
        for room in (0..6).chain(0..6) {
            let size = [0.5..1.5, 0.4..0.9, 0.5..2.0].map(|range| rng.random_range(range));
            let x = f64::from(room % 3) * 5.2 + rng.random_range(1.0..4.0 - size[0]);
            let y = rng.random_range(-3.0..8.0_f64).clamp(0.0, 5.0 - size[1]);
            let z = f64::from(room / 3) * 3.2;
            let floor = [x + size[0] / 2.0, y + size[1] / 2.0, 3.1];
            // None stands in the way of the hatch either.
            let is_by_hatch = [-1.0, 0.0, 1.0]
                .iter()
                .any(|dx| house.clearance([floor[0] + dx, floor[1], 3.1]) > 0.0);
            if !is_by_hatch {
                house.block([x, y, z], [x + size[0], y + size[1], z + size[2]]);
            }
        }
        house.start = house.random_spot(rng);
        house
    }

    /// One room of 5 x 5 x 3 m, with a cupboard against a wall and two boxes that stand free.
    pub fn furnished_room(seed: u64) -> Building {
        let mut room = Building::shell([5.0, 5.0, 3.0]);
        let rng = &mut ChaCha8Rng::seed_from_u64(seed);
        let along = rng.random_range(0.8..3.0);
        room.block([along, 0.0, 0.0], [along + 1.2, 0.6, 2.0]);
        for x in [0.8, 3.0] {
            let size = [0.6..1.2, 0.6..1.2, 0.4..1.2].map(|range| rng.random_range(range));
            let y = rng.random_range(1.5..3.0);
            room.block([x, y, 0.0], [x + size[0], y + size[1], size[2]]);
        }
        room.add_cells([0.0; 3], [5, 5, 3], 0);
        room.finish(rng)
    }

    /// Sixty rooms like the house's, ten by six on one storey, with a door in every wall.
    pub fn terrace(seed: u64) -> Building {
        Building::terrace_of([10, 6], seed)
    }

    pub fn terrace_of([columns, rows]: [usize; 2], seed: u64) -> Building {
        let [length, width] = [columns, rows].map(|count| count as f64 * 5.2 - 0.2);
        let mut terrace = Building::shell([length, width, 3.0]);
        let rng = &mut ChaCha8Rng::seed_from_u64(seed);
        for room in 0..columns * rows {
            let corner = [
                (room % columns) as f64 * 5.2,
                (room / columns) as f64 * 5.2,
                0.0,
            ];
            terrace.add_cells(corner, [5, 5, 3], room);
            for axis in (0..2).filter(|&axis| corner[axis] > 0.0) {
                let [mut min, mut max] = [corner, [corner[0] + 5.2, corner[1] + 5.2, 3.0]];
                max[axis] = min[axis];
                min[axis] -= 0.2;
                let [mut low, mut high] = [min, [max[0], max[1], 2.1]];
                low[1 - axis] += rng.random_range(0.0..3.8);
                high[1 - axis] = low[1 - axis] + 1.2;
                terrace.holed([min, max], [low, high], axis);
            }
        }
        terrace.finish(rng)
    }

    /// 8 m across and 4 m high, with nothing in it.
    pub fn round_tank(seed: u64) -> Building {
        let mut tank = Building::shell([8.0, 8.0, 4.0]);
        for angle in (0..180).map(|index| f64::from(index) * TAU / 180.0) {
            let middle = Vector3::new(4.0 + 4.05 * angle.cos(), 4.0 + 4.05 * angle.sin(), 2.0);
            tank.solids.push(Solid {
                pose: Isometry3::new(middle, Vector3::z() * angle),
                half: Vector3::new(0.1, 0.1, 2.0),
                is_pillar: false,
            });
        }
        tank.keep_free_cells(|[x, y, _]| (x - 4.0).hypot(y - 4.0) < 3.4)
            .finish(&mut ChaCha8Rng::seed_from_u64(seed))
    }

    /// Six by six squares of 2 m, 2 m high, with one way between any two.
    pub fn maze(seed: u64) -> Building {
        let mut maze = Building::shell([13.0, 13.0, 2.0]);
        let rng = &mut ChaCha8Rng::seed_from_u64(seed);
        let mut walls: Vec<_> = (0..36)
            .flat_map(|square| [(square, square + 1), (square, square + 6)])
            .filter(|&(a, b)| b < 36 && (b == a + 6 || b % 6 > 0))
            .collect();
        walls.shuffle(rng);
        let mut parts: Vec<usize> = (0..36).collect();
        let corner = |square: usize| [(square % 6) as f64 * 2.2, (square / 6) as f64 * 2.2, 0.0];
        for (a, b) in walls {
            let [x, y, _] = corner(b);
            let (first, second) = (parts[a], parts[b]);
            if first == second {
                maze.block(
                    [x - 0.2, y - 0.2, 0.0],
                    if b == a + 1 {
                        [x, y + 2.2, 2.0]
                    } else {
                        [x + 2.2, y, 2.0]
                    },
                );
            }
            for part in parts.iter_mut().filter(|part| **part == second) {
                *part = first;
            }
        }
        for square in 0..36 {
            maze.add_cells(corner(square), [2, 2, 2], square);
        }
        maze.finish(rng)
    }

    /// 12 m across and 3 m high, with six pillars of 0.8 m.
    pub fn round_hall(seed: u64) -> Building {
        let mut hall = Building::shell([12.0, 12.0, 3.0]);
        let rng = &mut ChaCha8Rng::seed_from_u64(seed);
        for (count, distance, half, is_pillar) in [
            (48, 6.1, [0.1, 0.45, 1.5], false),
            (6, 3.2, [0.4, 0.4, 1.5], true),
        ] {
            for angle in (0..count).map(|index| f64::from(index) * TAU / f64::from(count)) {
                let pose = Isometry3::new(
                    Vector3::new(
                        6.0 + distance * angle.cos(),
                        6.0 + distance * angle.sin(),
                        1.5,
                    ),
                    Vector3::z() * angle,
                );
                hall.solids.push(Solid {
                    pose,
                    half: half.into(),
                    is_pillar,
                });
            }
        }
        hall.keep_free_cells(|[x, y, _]| (x - 6.0).hypot(y - 6.0) < 6.0)
            .finish(rng)
    }

    /// 30 m long, 3 m wide and 2.5 m high, rising by 1 in 3.
    pub fn sloping_tunnel(seed: u64) -> Building {
        let mut tunnel = Building::shell([30.0, 3.0, 13.0]);
        let rng = &mut ChaCha8Rng::seed_from_u64(seed);
        for z in [4.9, 7.7] {
            let pose = Isometry3::new(
                Vector3::new(15.0, 1.5, z),
                Vector3::y() * -(1.0_f64 / 3.0).atan(),
            );
            tunnel.solids.push(Solid {
                pose,
                half: Vector3::new(17.0, 1.6, 0.1),
                is_pillar: false,
            });
        }
        tunnel
            .keep_free_cells(|[x, _, z]| (0.0..2.6).contains(&(z - x / 3.0)))
            .finish(rng)
    }

    /// Counts the cells whose middle is `inside`, with room for the robot.
    fn keep_free_cells(mut self, inside: impl Fn(Spot) -> bool) -> Building {
        self.add_cells([0.0; 3], self.extent[1].map(|side| side as usize), 0);
        let middle = |corner: Spot| corner.map(|value| value + 0.5);
        self.cells = self
            .cells
            .iter()
            .copied()
            .filter(|&(corner, _)| inside(middle(corner)) && self.clearance(middle(corner)) > 0.3)
            .collect();
        self
    }

    /// In the world, with room for the robot.
    pub fn random_spot(&self, rng: &mut ChaCha8Rng) -> Spot {
        let mut spots = std::iter::repeat_with(|| {
            self.cells[rng.random_range(0..self.cells.len())]
                .0
                .map(|value| value + rng.random_range(0.2..0.8))
        });
        turned(
            spots.find(|&spot| self.clearance(spot) > 0.35).unwrap(),
            self.yaw,
        )
    }

    pub fn sdf(&self) -> String {
        let mut text = format!(
            "<sdf version='1.9'><world name='w'><model name='m'><static>true</static><pose>0 0 0 0 0 {}</pose><link name='l'>\n",
            self.yaw
        );
        for (
            index,
            Solid {
                pose,
                half,
                is_pillar,
            },
        ) in self.solids.iter().enumerate()
        {
            let (roll, pitch, yaw) = pose.rotation.euler_angles();
            let at = pose.translation;
            let size = half * 2.0;
            let shape = if *is_pillar {
                format!(
                    "<cylinder><radius>{}</radius><length>{}</length></cylinder>",
                    half.x, size.z
                )
            } else {
                format!("<box><size>{} {} {}</size></box>", size.x, size.y, size.z)
            };
            writeln!(text, "<collision name='c{index}'><pose>{} {} {} {roll} {pitch} {yaw}</pose><geometry>{shape}</geometry></collision>", at.x, at.y, at.z).unwrap();
        }
        text + "</link></model></world></sdf>"
    }

    /// A spot of the world, in the building's own frame.
    pub fn local(&self, spot: Spot) -> Spot {
        turned(spot, -self.yaw)
    }

    /// A spot of the building's own frame, in the world.
    pub fn in_world(&self, spot: Spot) -> Spot {
        turned(spot, self.yaw)
    }

    /// The nearest point of any box to `spot`. Both are in the building's own frame.
    pub fn foot(&self, spot: Spot) -> Spot {
        let foot = |solid: &Solid| {
            let at = solid.pose.inverse_transform_point(&Point3::from(spot));
            Spot::from(solid.pose * Point3::from(at.coords.sup(&-solid.half).inf(&solid.half)))
        };
        let feet = self.solids.iter().map(foot);
        feet.min_by(|&a, &b| distance(a, spot).total_cmp(&distance(b, spot)))
            .unwrap()
    }

    /// Of a spot of the world.
    pub fn room_at(&self, spot: Spot) -> Option<usize> {
        let spot = self.local(spot);
        let cell = self
            .cells
            .iter()
            .find(|(corner, _)| is_in_cell(spot, *corner))?;
        Some(cell.1)
    }

    /// Of a spot in the building's own frame.
    pub fn clearance(&self, spot: Spot) -> f64 {
        let gap = |solid: &Solid| {
            let at = solid
                .pose
                .inverse_transform_point(&Point3::from(spot))
                .coords
                .abs();
            let at = if solid.is_pillar {
                Vector3::new(at.xy().norm(), 0.0, at.z)
            } else {
                at
            };
            (at - solid.half).sup(&Vector3::zeros()).norm()
        };
        self.solids.iter().map(gap).fold(f64::INFINITY, f64::min)
    }

    /// The least clearance along a segment of the world.
    pub fn clearance_along(&self, a: Spot, b: Spot) -> f64 {
        let steps = (distance(a, b) / 0.02).ceil().max(1.0);
        (0..=steps as usize)
            .map(|step| {
                self.clearance(self.local(
                    [0, 1, 2].map(|axis| a[axis] + (b[axis] - a[axis]) * step as f64 / steps),
                ))
            })
            .fold(f64::INFINITY, f64::min)
    }

    /// The least clearance of any link or pipe of a saved map, less its `max_radius`.
    pub fn least_margin(&self, yaml: &str) -> f64 {
        let margin = |(line, radius): (Vec<Spot>, f64)| {
            line.windows(2)
                .map(|pair| self.clearance_along(pair[0], pair[1]))
                .fold(f64::INFINITY, f64::min)
                - radius
        };
        ways(yaml).into_iter().map(margin).reduce(f64::min).unwrap()
    }

    /// The lengths from `start` to each of `goals` for a robot of 0.25 m, on a 0.1 m grid of 26 neighbours.
    pub fn shortest(&self, start: Spot, goals: &[Spot]) -> Vec<f64> {
        let size = self.extent[1].map(|side| (side * 10.0) as isize + 1);
        let index = |spot: Spot| {
            self.local(spot)
                .iter()
                .zip(size)
                .rev()
                .fold(0, |index, (value, side)| {
                    // A map that has drifted may have nodes outside the building.
                    index * side + ((value * 10.0).round() as isize).clamp(1, side - 2)
                }) as usize
        };
        let spot = |index: isize| {
            [
                index % size[0],
                index / size[0] % size[1],
                index / (size[0] * size[1]),
            ]
            .map(|step| step as f64 / 10.0)
        };
        let mut lengths: Vec<_> = (0..size.iter().product())
            .map(|index| {
                if self.clearance(spot(index)) < 0.25 - 1e-9 {
                    -1.0
                } else {
                    f64::INFINITY
                }
            })
            .collect();
        let steps: Vec<_> = (0..27)
            .map(|i| [i % 3 - 1, i / 3 % 3 - 1, i / 9 - 1])
            .map(|[x, y, z]| {
                (
                    x + size[0] * (y + size[1] * z),
                    ((x * x + y * y + z * z) as f64).sqrt() / 10.0,
                )
            })
            .collect();
        let mut heap = BinaryHeap::from([Reverse((0, index(start)))]);
        lengths[index(start)] = 0.0;
        while let Some(Reverse((bits, at))) = heap.pop() {
            for &(step, length) in steps.iter().take(if f64::from_bits(bits) > lengths[at] {
                0
            } else {
                27
            }) {
                let next = at.wrapping_add_signed(step);
                let length = lengths[at] + length;
                if length < lengths[next] {
                    lengths[next] = length;
                    heap.push(Reverse((length.to_bits(), next)));
                }
            }
        }
        goals.iter().map(|&goal| lengths[index(goal)]).collect()
    }

    /// For random pairs of spots: the route on `map`, with the straight legs to and from it, over the shortest.
    /// Without `with_legs`, each spot is first moved to its node.
    pub fn stretches(
        &self,
        map: hover_nav::Map,
        starts: usize,
        seed: u64,
        with_legs: bool,
    ) -> Vec<f64> {
        let planner = hover_nav::Planner::new(map);
        let rng = &mut ChaCha8Rng::seed_from_u64(seed);
        let mut stretches = Vec::new();
        for _ in 0..starts {
            let [start, goals @ ..] = [(); 21].map(|()| self.random_spot(rng)).map(|spot| {
                let node = || {
                    planner
                        .plan(&spot.into(), &spot.into(), &Default::default())
                        .unwrap()
                        .routes[0]
                        .nodes[0]
                };
                if with_legs {
                    spot
                } else {
                    planner.map().position(node())
                }
            });
            for (goal, shortest) in goals.into_iter().zip(self.shortest(start, &goals)) {
                let length = planner
                    .plan(&start.into(), &goal.into(), &Default::default())
                    .map_or(f64::INFINITY, |plan| {
                        let route = &plan.routes[0];
                        route.length
                            + distance(start, planner.map().position(route.nodes[0]))
                            + distance(goal, planner.map().position(*route.nodes.last().unwrap()))
                    });
                // A node may round to a grid point that is too near a wall.
                stretches.extend((shortest > 0.0).then_some(length / shortest));
            }
        }
        stretches
    }

    /// From a trace: when each cell was first entered, with its room.
    pub fn visits(&self, trace: &str) -> Vec<(f64, usize)> {
        let mut unseen = self.cells.clone();
        let mut visits = Vec::new();
        for row in trace.lines().skip(1) {
            let row: Vec<f64> = row
                .split(',')
                .take(4)
                .map(|field| field.parse().unwrap())
                .collect();
            let spot = self.local([row[1], row[2], row[3]]);
            if let Some(index) = unseen
                .iter()
                .position(|(corner, _)| is_in_cell(spot, *corner))
            {
                visits.push((row[0], unseen.swap_remove(index).1));
            }
        }
        visits
    }
}

/// Each link and pipe of a generated map, as its points and its `max_radius`.
pub fn ways(yaml: &str) -> Vec<(Vec<Spot>, f64)> {
    let (map, tree): (_, serde_yaml::Value) = (
        hover_nav::Map::parse(yaml).unwrap(),
        serde_yaml::from_str(yaml).unwrap(),
    );
    let items = |list: &serde_yaml::Value| list.as_sequence().cloned().unwrap_or_default();
    let at = |name: &serde_yaml::Value| map.position(map.node(name.as_str().unwrap()).unwrap());
    let links = items(&tree["regions"])
        .into_iter()
        .flat_map(|region| items(&region["links"]))
        .map(|link| (vec![at(&link["between"][0]), at(&link["between"][1])], link));
    let pipes = items(&tree["pipes"]).into_iter().map(|pipe| {
        (
            vec![at(&pipe["from"]), at(&pipe["name"]), at(&pipe["to"])],
            pipe,
        )
    });
    links
        .chain(pipes)
        .map(|(line, way)| (line, way["max_radius"].as_f64().unwrap()))
        .collect()
}

pub fn median(values: impl IntoIterator<Item = f64>) -> f64 {
    let mut values: Vec<_> = values.into_iter().collect();
    values.sort_by(f64::total_cmp);
    values.get(values.len() / 2).copied().unwrap_or(f64::NAN)
}
