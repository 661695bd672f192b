//! Random ballast tanks, round tanks and culverts, and flights in them that are judged by the truth.
#![allow(dead_code)]

use crate::{
    buildings::{Building, Spot},
    model::distance,
    program::{Scratch, hover_nav},
    touch_trials::{Flight, Robot, Site},
    tubes::{Tube, obj},
};
use hover_nav::Mode;
use nalgebra::{Isometry3, Vector3};
use rand::{RngExt, SeedableRng, rngs::ChaCha8Rng, seq::IndexedRandom};
use serde_json::Value;
use std::{
    f64::consts::{FRAC_PI_2, TAU},
    path::PathBuf,
};

pub const QUAD: &str = "robot_radius=0.2 max_speed=0.4 response_time=0.4 sim.lag=0.4";
pub const ROV: &str = "body.shape=box body.size=0.46,0.34,0.25 max_speed=0.4 max_acceleration=0.5 \
    response_time=0.6 wrench_threshold=5 sim.lag=0.6 sim.mass=20";
/// Both vehicles fly on maps of this radius.
const MAP_RADIUS: f64 = 0.22;
const PLATE: f64 = 0.02;

pub struct Space {
    building: Building,
    /// A shell, besides the building's solids.
    mesh: Vec<[Spot; 3]>,
    /// Places with room for either vehicle, in the building's own frame. The first is the start.
    spots: Vec<Spot>,
    /// The middle of each manhole, and the x of each bay's far end.
    manholes: Vec<Spot>,
    bay_ends: Vec<f64>,
    /// Where a box could stand against a wall: its middle and its size.
    hiding_places: Vec<(Spot, Spot)>,
}

impl Space {
    pub fn of(kind: &str, seed: u64) -> Space {
        let rng = &mut ChaCha8Rng::seed_from_u64(seed);
        let mut space = match kind {
            "ballast" => Space::ballast_tank(rng),
            "tank" => Space::round_tank(rng, 0.0),
            "dome" => Space::round_tank(rng, 0.3),
            "culvert" => Space::culvert(rng),
            _ => panic!("the space is ballast, tank, dome or culvert"),
        };
        space.building.yaw = rng.random_range(0.0..TAU);
        space
    }

    /// Five bays with stiffeners, and a manhole of 600 x 800 mm in each bulkhead.
    fn ballast_tank(rng: &mut ChaCha8Rng) -> Space {
        let [bay, width, height] =
            [2.8..3.4, 2.8..3.4, 2.3..2.8].map(|range| rng.random_range(range));
        let length = 5.0 * bay;
        let mut building = Building::shell([length, width, height]);
        let mut manholes = Vec::new();
        for x in (1..5).map(|index| f64::from(index) * bay) {
            let y = rng.random_range(0.9..width - 0.9);
            let z = rng.random_range(0.9..height - 0.9);
            let bulkhead = [
                [x - PLATE / 2.0, 0.0, 0.0],
                [x + PLATE / 2.0, width, height],
            ];
            building.holed(bulkhead, [[x, y - 0.3, z - 0.4], [x, y + 0.3, z + 0.4]], 0);
            manholes.push([x, y, z]);
        }
        for share in [0.25, 0.5, 0.75] {
            let [y, z] = [share * width, share * height];
            for side in [0.0, width - 0.15] {
                building.block([0.0, side, z], [length, side + 0.15, z + 0.012]);
            }
            for side in [0.0, height - 0.2] {
                building.block([0.0, y, side], [length, y + 0.012, side + 0.2]);
            }
        }
        let mut spot_in = |index: u32| {
            let x = f64::from(index % 5) * bay + rng.random_range(0.6..bay - 0.6);
            [
                x,
                rng.random_range(0.7..width - 0.7),
                rng.random_range(0.7..height - 0.7),
            ]
        };
        Space {
            spots: (0..100).map(&mut spot_in).collect(),
            hiding_places: vec![
                ([1.5 * bay, 0.375 * width, 0.22], [0.5, 0.5, 0.44]),
                ([0.15, 0.4 * width, 0.5 * height], [0.3, 0.5, 0.4]),
            ],
            bay_ends: (1..=5).map(|index| f64::from(index) * bay).collect(),
            building,
            mesh: Vec::new(),
            manholes,
        }
    }

    /// With a column in the middle, and a ladder up the wall. Its roof rises by `rise` times its radius.
    fn round_tank(rng: &mut ChaCha8Rng, rise: f64) -> Space {
        let [radius, height] = [4.0..6.0, 4.0..6.0].map(|range| rng.random_range(range));
        let mut building = Building::default();
        let top = height + rise * radius;
        for z in [-PLATE / 2.0, top + PLATE / 2.0] {
            building.add_solid(
                [0.0, 0.0, z],
                [2.0 * radius + 0.2, 2.0 * radius + 0.2, PLATE],
                0.0,
                true,
            );
        }
        building.add_solid([0.0, 0.0, top / 2.0], [0.5, 0.5, top], 0.0, true);
        for bearing in (0..72).map(|index| f64::from(index) * TAU / 72.0) {
            let [x, y] = [bearing.cos(), bearing.sin()].map(|share| share * (radius + PLATE / 2.0));
            building.add_solid(
                [x, y, height / 2.0],
                [PLATE, radius * TAU / 71.0, height],
                bearing,
                false,
            );
        }
        for y in [-0.22, 0.22] {
            building.add_solid(
                [radius - 0.2, y, height / 2.0],
                [0.06, 0.012, height],
                0.0,
                false,
            );
        }
        for z in (1..(height / 0.3) as u32).map(|rung| f64::from(rung) * 0.3) {
            building.add_solid([radius - 0.2, 0.0, z], [0.025, 0.44, 0.025], 0.0, false);
        }
        let mut random_spot = |_| {
            let (sin, cos) = rng.random_range(0.0..TAU).sin_cos();
            let distance = rng.random_range(0.9..radius - 0.8);
            [
                distance * cos,
                distance * sin,
                rng.random_range(0.6..height - 0.6),
            ]
        };
        Space {
            spots: (0..100).map(&mut random_spot).collect(),
            hiding_places: vec![
                ([0.0, radius / 2.0, 0.2], [0.5, 0.5, 0.4]),
                ([0.15 - radius, 0.0, height / 2.0], [0.3, 0.5, 0.4]),
            ],
            building,
            mesh: dome(radius + PLATE, height, top),
            manholes: Vec::new(),
            bay_ends: Vec::new(),
        }
    }

    /// A pipe of about 1.2 m with closed ends, one bend and one branch.
    fn culvert(rng: &mut ChaCha8Rng) -> Space {
        let radius = rng.random_range(0.6..0.7);
        let mut spots = Vec::new();
        let mut run = |tube: &mut Tube, length: f64| {
            for step in 1..=(length / 0.2) as u32 {
                tube.ring([0.2, 0.0, 0.0], radius);
                spots.extend(
                    (step > 4 && f64::from(step) * 0.2 < length - 0.8).then(|| tube.here()),
                );
            }
        };
        let mut main = Tube::new(32);
        main.ring([0.0; 3], 0.0).ring([0.0; 3], radius);
        run(&mut main, rng.random_range(10.0..13.0));
        main.bend(rng.random_range(0.5..1.0), 3.0, radius);
        run(&mut main, rng.random_range(6.0..10.0));
        main.ring([0.0; 3], 0.0);
        let fork = rng.random_range(4.0..8.0);
        let mut branch = Tube::new(32);
        branch.pose = Isometry3::new(Vector3::x() * fork, Vector3::z() * -FRAC_PI_2);
        branch.ring([0.0; 3], radius);
        run(&mut branch, rng.random_range(4.0..7.0));
        branch.ring([0.0; 3], 0.0);
        let [mut mesh, mut side] =
            [main, branch].map(|tube| tube.triangles(&Isometry3::identity()));
        // Each pipe loses the facets that are inside the other.
        let middle =
            |corners: &[Spot; 3]| corners.map(Vector3::from).iter().sum::<Vector3<f64>>() / 3.0;
        mesh.retain(|corners| {
            middle(corners).y > 0.0 || (middle(corners).x - fork).hypot(middle(corners).z) > radius
        });
        side.retain(|corners| middle(corners).yz().norm() > radius);
        mesh.extend(side);
        Space {
            building: Building::default(),
            hiding_places: vec![([fork + 2.5, 0.0, radius - 0.15], [0.4, 0.5, 0.3])],
            mesh,
            spots,
            manholes: Vec::new(),
            bay_ends: Vec::new(),
        }
    }

    pub fn start(&self) -> Spot {
        self.building.in_world(self.spots[0])
    }

    /// The world's file.
    pub fn write(&self, scratch: &Scratch, name: &str) -> PathBuf {
        let mut text = self.building.sdf();
        if !self.mesh.is_empty() {
            scratch.file("shell.obj", obj(&self.mesh));
            let shell = "<collision name='shell'><geometry><mesh><uri>shell.obj</uri></mesh></geometry></collision>";
            text = text.replace("</link>", &format!("{shell}</link>"));
        }
        scratch.file(name, text)
    }

    pub fn site(&self) -> Site {
        let scratch = Scratch::new();
        let world = self.write(&scratch, "world.sdf");
        let [x, y, z] = self.start();
        let words = format!("--radius {MAP_RADIUS} --seed-point={x},{y},{z}");
        Site::imported_with(&world, &words, self.start(), scratch)
    }

    pub fn random_goals(&self, count: usize, seed: u64) -> Vec<Spot> {
        let rng = &mut ChaCha8Rng::seed_from_u64(!seed);
        let spots =
            std::iter::repeat_with(|| self.building.in_world(*self.spots.choose(rng).unwrap()));
        spots.take(count).collect()
    }

    /// Plants each box, and shuts the last manhole. Gives where those are in the world.
    pub fn plant(&mut self) -> Vec<Spot> {
        let plugs = self
            .manholes
            .last()
            .map(|&middle| (middle, [PLATE, 0.6, 0.8]));
        let planted: Vec<_> = self.hiding_places.iter().copied().chain(plugs).collect();
        for &(middle, size) in &planted {
            self.building.add_solid(middle, size, 0.0, false);
        }
        planted
            .iter()
            .map(|&(middle, _)| self.building.in_world(middle))
            .collect()
    }

    /// Gives how many bays were entered, and the flights back to the marks.
    pub fn explore(&self, robot: &mut Robot, seconds: f64) -> (usize, Vec<Flight>) {
        let (bays, marks) = self.explore_and_mark(robot, seconds);
        (bays, robot.go_to_marks(&marks))
    }

    /// One robot explores, and its map is saved. Another begins at the same start with that, and flies to each mark in each of `rounds`.
    pub fn fly_saved_map(
        &self,
        seed: u64,
        settings: &str,
        seconds: f64,
        rounds: usize,
    ) -> Vec<Flight> {
        let mut site = self.site();
        let mut explorer = site.robot(false, seed, settings);
        let (_, marks) = self.explore_and_mark(&mut explorer, seconds);
        site.map = explorer.saved_map();
        let mut robot = site.robot(true, seed + 1, settings);
        (0..rounds)
            .flat_map(|_| robot.go_to_marks(&marks))
            .collect()
    }

    /// Explores, and marks a roomy spot every few minutes. Gives how many bays were entered, and each mark's name and true place.
    pub fn explore_and_mark(
        &self,
        robot: &mut Robot,
        seconds: f64,
    ) -> (usize, Vec<(String, Spot)>) {
        const MARK_PERIOD: f64 = 240.0;
        const MOST_MARKS: usize = 5;
        let mut marks: Vec<(String, Spot)> = Vec::new();
        let mut bays = 1;
        robot.simulation.navigator.set_mode(Mode::EXPLORE).unwrap();
        robot.run_until(seconds, |robot| {
            let truth = robot.truth();
            let local = self.building.local(truth);
            bays = bays.max(1 + self.bay_ends.partition_point(|&end| end + 0.3 < local[0]));
            let is_due = marks.len() < MOST_MARKS
                && robot.simulation.now() > MARK_PERIOD * (marks.len() as f64 + 0.5);
            if is_due && self.spots.iter().any(|&spot| distance(spot, local) < 0.3) {
                let name = format!("spot_{}", marks.len());
                marks.extend(
                    robot
                        .simulation
                        .navigator
                        .mark(&name)
                        .ok()
                        .map(|()| (name, truth)),
                );
            }
            robot.simulation.navigator.is_exploration_complete()
        });
        (bays, marks)
    }
}

/// A cap of a sphere, from a rim of this `radius` at the height `rim` up to `top`. A flat one has no facets.
fn dome(radius: f64, rim: f64, top: f64) -> Vec<[Spot; 3]> {
    const RINGS: u32 = 12;
    let rise = top - rim;
    if rise == 0.0 {
        return Vec::new();
    }
    let sphere = (radius.powi(2) + rise.powi(2)) / (2.0 * rise);
    let mut cap = Tube::new(72);
    cap.pose = Isometry3::new(Vector3::z() * rim, Vector3::y() * -FRAC_PI_2);
    let mut height = rim;
    for ring in (0..=RINGS).rev() {
        let across = radius * f64::from(ring) / f64::from(RINGS);
        let next = top - sphere + (sphere.powi(2) - across.powi(2)).sqrt();
        cap.ring([next - height, 0.0, 0.0], across);
        height = next;
    }
    cap.triangles(&Isometry3::identity())
}

/// An inspection of every region and the flight home, in a space with things planted that its map lacks.
pub struct Survey {
    pub report: Value,
    pub planted: Vec<Spot>,
    /// The middle of the one among those that is a shut manhole.
    pub shut: Option<Spot>,
}

impl Survey {
    pub fn fly(kind: &str, seed: u64, settings: &str) -> Survey {
        let mut space = Space::of(kind, seed);
        let scratch = Scratch::new();
        let map = scratch.file("map.yaml", space.site().map);
        let planted = space.plant();
        let world = space.write(&scratch, "planted.sdf");
        let [x, y, z] = space.start();
        let steps = format!(
            "steps: [{{inspect: all, on_failure: skip}}, {{go: [{x}, {y}, {z}], tolerance: 0.4}}]"
        );
        let sets: String = settings
            .split_whitespace()
            .map(|pair| format!(" --set {pair}"))
            .collect();
        let command = format!(
            "simulate {{}} --map {{}} --mission {{}} --start={x},{y},{z} --seed {seed} --seconds 30000 --json --set sim.friction=0.3{sets}"
        );
        let report = hover_nav(
            &command,
            &[&world, &map, &scratch.file("mission.yaml", steps)],
        )
        .json();
        let shut = space
            .manholes
            .last()
            .map(|&middle| space.building.in_world(middle));
        Survey {
            report,
            planted,
            shut,
        }
    }

    pub fn inspections(&self) -> impl Iterator<Item = &Value> {
        let steps = self.report["mission"]["steps"].as_array().unwrap().iter();
        steps
            .map(|step| &step["inspection"])
            .filter(|found| found.is_object())
    }

    pub fn is_home(&self) -> bool {
        let last = self.report["mission"]["steps"]
            .as_array()
            .unwrap()
            .last()
            .unwrap();
        last["reached"] == true
            && last["places"][0]["miss"]
                .as_f64()
                .is_some_and(|miss| miss < 0.5)
    }

    /// Where the report has something that the map has not.
    fn findings(&self) -> Vec<Spot> {
        let differences = self
            .inspections()
            .flat_map(|found| found["differences"].as_array().unwrap());
        differences
            .map(|found| serde_json::from_value(found["position"].clone()).unwrap())
            .collect()
    }

    pub fn has_missed_shut_manhole(&self) -> bool {
        self.shut
            .is_some_and(|shut| !is_near_any(shut, &self.findings()))
    }

    /// How many of the planted things were found, and how many findings are of nothing.
    pub fn found_and_false(&self) -> [usize; 2] {
        let findings = self.findings();
        let found = self
            .planted
            .iter()
            .filter(|&&spot| is_near_any(spot, &findings));
        let of_nothing = findings
            .iter()
            .filter(|&&spot| !is_near_any(spot, &self.planted));
        [found.count(), of_nothing.count()]
    }
}

/// Whether a finding and a planted thing are the same.
fn is_near_any(spot: Spot, others: &[Spot]) -> bool {
    others.iter().any(|&other| distance(spot, other) < 0.8)
}
