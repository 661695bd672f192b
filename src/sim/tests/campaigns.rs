//! Seeded campaigns of many flights. `docs/figures.md` has their results.
//!
//! These run a small sample. With `CAMPAIGN=N`, they run N times as many flights, from other seeds.

use super::rig::*;
use crate::{
    base::geometry::{Point, Vector},
    behavior::Mode,
    map::Map,
    params::Params,
    sim::{
        failure::Failing,
        simulation::{HOUSE_MAP, HOUSE_START, Simulation},
    },
    world::World,
};
use rand::{RngExt, SeedableRng, rngs::ChaCha8Rng};
use std::{f64::consts::PI, ops::Range};

const VEHICLES: [&str; 4] = ["default", "blimp", "quad", "mavros"];
/// Nothing was tuned on the seeds from here on.
const FIRST_REPORTED_SEED: u64 = 300_000;
const IMPERFECT: &str = "sim.noise=0.02 sim.delay=0.1";

fn seeds(sample: u64) -> Range<u64> {
    match std::env::var("CAMPAIGN") {
        Ok(times) => {
            FIRST_REPORTED_SEED..FIRST_REPORTED_SEED + sample * times.parse::<u64>().unwrap()
        }
        Err(_) => 0..sample,
    }
}

/// A shipped parameter file, with a body that lags as the file says.
fn shipped(vehicle: &str, seed: u64, settings: &str) -> Params {
    let mut params = Params::load(format!("config/params/{vehicle}.yaml")).unwrap();
    params.sim_lag = params.response_time;
    params.seed = seed;
    params.sim_yaw = ChaCha8Rng::seed_from_u64(seed).random_range(-PI..PI);
    with_settings(params, settings)
}

fn in_house_with(params: &Params) -> Simulation {
    let map = Map::parse(HOUSE_MAP).unwrap();
    Simulation::new(house_with(&[]), Some(map), HOUSE_START.into(), params).unwrap()
}

fn random_node(robot: &Simulation, rng: &mut ChaCha8Rng) -> [f64; 3] {
    let map = robot.navigator.planner().unwrap().map();
    map.position(
        map.nodes()
            .nth(rng.random_range(0..map.nodes().len()))
            .unwrap(),
    )
}

#[test]
fn a_blimp_in_a_draught_reaches_its_goals_and_stays_inside_keep_in() {
    // A box in the open, with a lattice of nodes through it.
    let size = [8.0, 8.0, 5.0];
    let nodes: Vec<_> = (0..18)
        .map(|index| [index % 3, index / 3 % 3, index / 9])
        .collect();
    let mut map = "version: 1\nregions:\n- name: box\n  nodes:\n".to_owned();
    for [x, y, z] in &nodes {
        map += &format!(
            "    n{x}{y}{z}: [{}, {}, {}]\n",
            2 + 2 * x,
            2 + 2 * y,
            1.5 + 2.0 * f64::from(*z)
        );
    }
    map += "  links:\n";
    for (index, [x, y, z]) in nodes.iter().enumerate() {
        for [u, v, w] in &nodes[..index] {
            map += &format!("  - [n{x}{y}{z}, n{u}{v}{w}]\n");
        }
    }
    let mut failures = Vec::new();
    let mut least_room = f64::INFINITY;
    let mut goals = 0;
    for seed in seeds(10) {
        let mut rng = ChaCha8Rng::seed_from_u64(seed);
        let direction =
            Vector::from_fn(|axis, _| rng.random_range(-1.0..1.0) * [1.0, 1.0, 0.3][axis]);
        let [x, y, z] = (direction.normalize() * [0.15, 0.15, 0.1, 0.05][seed as usize % 4]).into();
        let settings =
            format!("keep_in=0,0,0,8,8,5 sim.drift={x},{y},{z} sim.noise=0.01 sim.delay=0.1");
        let mut spot = |margin: f64| size.map(|side| rng.random_range(margin..side - margin));
        let open_air = World::default();
        let params = shipped("blimp", seed, &settings);
        let mut robot =
            Simulation::new(open_air, Map::parse(&map).ok(), spot(1.0).into(), &params).unwrap();
        for goal in [(); 10].map(|()| spot(0.5)) {
            let outcome = robot.go(goal);
            goals += 1;
            if outcome.is_err() || robot.distance_to(goal) > params.goal_tolerance {
                failures.push((seed, goal, robot.distance_to(goal), outcome));
            }
        }
        robot.navigator.set_mode(Mode::WANDER).unwrap();
        robot.run(600.0);
        for at in robot.track() {
            let room = at.coords.inf(&(Point::from(size) - at)).min() - params.robot_radius;
            least_room = least_room.min(room);
        }
    }
    println!(
        "{} of {goals} goals; the body kept {least_room:.3} m inside",
        goals - failures.len()
    );
    assert!(50 * failures.len() <= goals, "{failures:?}");
    assert!(least_room >= 0.0, "{failures:?}");
}

#[test]
fn healthy_flight_raises_no_fault() {
    let mut alarms = Vec::new();
    for vehicle in VEHICLES {
        let mut hours = 0.0;
        for seed in seeds(1) {
            let mut rng = ChaCha8Rng::seed_from_u64(seed);
            let draught = if seed % 2 == 1 {
                "sim.drift=0.05,-0.03,-0.02"
            } else {
                ""
            };
            let mut robot =
                in_house_with(&shipped(vehicle, seed, &format!("{IMPERFECT} {draught}")));
            while robot.now() < 600.0 && !robot.is_faulty() {
                robot.send(random_node(&robot, &mut rng));
                robot.run_until(900.0, Simulation::is_faulty);
            }
            for (mode, seconds) in [
                (Mode::HOVER, 600.0),
                (Mode::WANDER, 1200.0),
                (Mode::EXPLORE, 1200.0),
            ] {
                if robot.navigator.set_mode(mode).is_ok() {
                    robot.run_until(seconds, Simulation::is_faulty);
                }
            }
            hours += robot.now() / 3600.0;
            let status = robot.status();
            alarms.extend(
                status
                    .fault()
                    .map(|fault| (vehicle, seed, robot.now(), status.mode, fault)),
            );
        }
        println!("{vehicle}: {hours:.1} hours");
    }
    assert_eq!(alarms, []);
}

#[test]
fn no_sensor_failure_gives_a_false_success_or_a_long_blind_flight() {
    use crate::sim::failure::Failing::*;
    let blinding = [
        FrozenPosition,
        FrozenAxis(0),
        FrozenAxis(2),
        FrozenMessage,
        FrozenAtRest,
        Jump(0.9),
        Jump(1.8),
        DriftingPosition,
        NotFinite,
        HugeVariance,
        Leaning(1.2),
    ];
    let others = [
        ZeroTwist,
        ReversedTwist,
        StuckSwitch,
        StuckPoint,
        DeadBumper,
    ];
    let mut wrongs = Vec::new();
    for failing in blinding.into_iter().chain(others) {
        let mut furthest = 0.0_f64;
        let mut flights = 0;
        for seed in seeds(8) {
            for mode in [Mode::HOVER, Mode::WANDER, Mode::EXPLORE, Mode::NAVIGATE] {
                let (blind, false_success) = fly_with_failure(failing, mode, seed);
                let blind = if blinding.contains(&failing) {
                    blind
                } else {
                    0.0
                };
                furthest = furthest.max(blind);
                flights += 1;
                if blind > 3.0 || false_success.is_some() {
                    wrongs.push((failing, mode.name(), seed, blind, false_success));
                }
            }
        }
        println!("{failing:?}: {flights} flights, at most {furthest:.2} m blind");
    }
    assert_eq!(wrongs, []);
}

/// Gives the distance flown blind in the two minutes after the failure, and the miss of any false success.
fn fly_with_failure(failing: Failing, mode: Mode, seed: u64) -> (f64, Option<f64>) {
    let mut rng = ChaCha8Rng::seed_from_u64(seed);
    let settings = if (seed / 4).is_multiple_of(2) {
        IMPERFECT
    } else {
        ""
    };
    let params = shipped(VEHICLES[seed as usize % 4], seed, settings);
    let mut robot = in_house_with(&params);
    let mut goal = random_node(&robot, &mut rng);
    if mode == Mode::NAVIGATE {
        robot.send(goal);
    } else {
        robot.navigator.set_mode(mode).unwrap();
    }
    let onset = rng.random_range(3.0..90.0);
    let mut blind = 0.0;
    let mut false_success = None;
    while robot.now() < onset + 120.0 {
        let has_failed = robot.now() >= onset;
        if has_failed {
            robot.failure.begin(failing);
        }
        let outcome = robot.step();
        let step = robot.body.velocity / params.rate;
        blind += match failing {
            _ if !has_failed => 0.0,
            Failing::FrozenAxis(axis) => step[axis].abs(),
            // After a jump the odometry sees again, and hovering on it is not blind.
            Failing::Jump(_) if robot.navigator.mode() == Mode::HOVER => 0.0,
            _ => step.norm(),
        };
        // A failure cannot be seen in the instant that it begins, so 0.35 m more is allowed.
        if outcome == Some(Ok(())) && robot.distance_to(goal) > params.goal_tolerance + 0.35 {
            false_success = Some(robot.distance_to(goal));
        }
        if outcome.is_some() {
            goal = random_node(&robot, &mut rng);
            let _ = robot.navigator.start_goal(robot.navigator.goal(goal));
        }
    }
    (blind, false_success)
}
