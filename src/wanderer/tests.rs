use super::{
    probabilities::{Direction, Probabilities},
    *,
};
use crate::{
    base::geometry::{Vector, turned},
    vehicle::{MotionLimits, Setpoint},
};
use rand::rngs::ChaCha8Rng;

const PURE: WanderConfig = WanderConfig {
    seed: 0,
    step: 0.05,
    floor: 0.02,
    trim_timeout: 8.0,
    turns_after_bump: false,
    max_leg_time: None,
    skips_blocked: false,
    max_slant: 0.0,
};

impl Wanderer {
    fn tick(&mut self, robot: &VehicleState, trim_has_settled: bool) -> Setpoint {
        let robot = VehicleState {
            has_trim_settled: trim_has_settled,
            ..robot.clone()
        };
        self.step(&robot, &MotionLimits::example())
    }
}

/// Steps a robot that stays in one place, but turns at once, until it has a direction. Then it collides.
fn bump(wanderer: &mut Wanderer, robot: &mut VehicleState) -> Direction {
    loop {
        robot.now += 0.05;
        let setpoint = wanderer.tick(robot, true);
        robot.yaw = setpoint.yaw.unwrap();
        if let WandererState::Moving(direction) = wanderer.state() {
            assert!(
                (turned(setpoint.velocity, -robot.yaw) - direction.axis() * 0.5).norm() < 1e-9,
                "off the robot's own axes"
            );
            let collision = Some(Collision {
                direction: setpoint.velocity.normalize(),
                is_stall: false,
            });
            wanderer.tick(
                &VehicleState {
                    collision,
                    ..robot.clone()
                },
                true,
            );
            assert_eq!(wanderer.state(), WandererState::Compute);
            return direction;
        }
    }
}

#[test]
fn a_penalty_moves_the_stated_amounts_and_the_sum_stays_one() {
    for seed in 0..50 {
        let mut rng = ChaCha8Rng::seed_from_u64(seed);
        let step = rng.random_range(0.0..0.5);
        let floor = rng.random_range(0.0..0.16);
        let mut probabilities = Probabilities::default();
        for _ in 0..20_000 {
            // Skewed, so that some directions reach the floor.
            let hit = Direction::ALL[rng.random_range(0..6).min(rng.random_range(0..6))];
            let before = probabilities.0;
            probabilities.penalise(hit, step, floor);
            let taken = step.min(before[hit as usize] - floor);
            for (index, (after, before)) in probabilities.0.iter().zip(before).enumerate() {
                let change = if index == hit as usize {
                    -taken
                } else {
                    taken / 5.0
                };
                assert!(
                    (after - before - change).abs() < 1e-12 && *after >= floor,
                    "seed {seed}"
                );
            }
            assert!(
                (probabilities.0.iter().sum::<f64>() - 1.0).abs() < 1e-14,
                "seed {seed}"
            );
        }
    }
}

#[test]
fn the_draw_is_cumulative_and_in_proportion() {
    let probabilities = Probabilities([0.5, 0.0, 0.25, 0.125, 0.125, 0.0]);
    let drawn = [0.0, 0.499, 0.5, 0.75, 0.875, 1.0_f64.next_down()]
        .map(|roll| probabilities.draw(roll, |_| true).unwrap() as usize);
    assert_eq!(drawn, [0, 0, 2, 3, 4, 4]);
    assert_eq!(
        probabilities.draw(0.5, |direction| direction == Direction::Down),
        None
    );
    for seed in 0..20 {
        let mut rng = ChaCha8Rng::seed_from_u64(seed);
        let mut probabilities = Probabilities::default();
        let left_out = Direction::ALL[rng.random_range(0..6)];
        let mut counts = [0.0; 6];
        for _ in 0..30 {
            probabilities.penalise(Direction::ALL[rng.random_range(0..6)], 0.08, 0.01);
        }
        for _ in 0..20_000 {
            counts[probabilities
                .draw(rng.random(), |direction| direction != left_out)
                .unwrap() as usize] += 1.0;
        }
        for direction in Direction::ALL {
            let wanted = if direction == left_out {
                0.0
            } else {
                probabilities.0[direction as usize] / (1.0 - probabilities.0[left_out as usize])
            };
            assert!(
                (counts[direction as usize] / 20_000.0 - wanted).abs() < 0.015,
                "seed {seed}"
            );
        }
    }
}

#[test]
fn it_passes_through_compute_between_any_two_legs_and_never_returns_to_default() {
    for seed in 0..20 {
        let mut wanderer = Wanderer::new(WanderConfig {
            seed,
            turns_after_bump: true,
            max_leg_time: Some(12.0),
            skips_blocked: true,
            ..PURE
        });
        let mut rng = ChaCha8Rng::seed_from_u64(seed);
        let mut robot = VehicleState::default();
        let mut seen = Vec::new();
        let mut computing = 0;
        for _ in 0..20_000 {
            robot.now += 0.05;
            robot.collision = rng.random_bool(0.05).then(|| Collision {
                direction: Vector::ith(rng.random_range(0..3), 1.0),
                is_stall: rng.random(),
            });
            let before = wanderer.state();
            let probabilities = wanderer.probabilities();
            robot.position += wanderer.tick(&robot, false).velocity * 0.05;
            let after = wanderer.state();
            assert!(
                before == after
                    || after != WandererState::Default
                        && (before == WandererState::Compute) != (after == WandererState::Compute)
            );
            assert!(
                wanderer.probabilities() == probabilities
                    || matches!(before, WandererState::Moving(_)) && robot.collision.is_some()
            );
            computing = if after == WandererState::Compute {
                computing + 1
            } else {
                0
            };
            assert!(
                computing < 80,
                "a turn that never finishes must not stop it"
            );
            seen.extend((!seen.contains(&after)).then_some(after));
        }
        assert_eq!(seen.len(), 8);
    }
}

#[test]
fn the_pure_algorithm_never_turns_or_times_out_and_may_draw_a_blocked_direction() {
    let mut wanderer = Wanderer::new(PURE);
    let mut robot = VehicleState {
        yaw: 1.0,
        ..VehicleState::default()
    };
    let drawn: Vec<_> = (0..100).map(|_| bump(&mut wanderer, &mut robot)).collect();
    assert!(robot.yaw == 1.0 && drawn.windows(2).any(|pair| pair[0] == pair[1]));
    wanderer.tick(&robot, true);
    let state = wanderer.state();
    wanderer.tick(&VehicleState { now: 1e5, ..robot }, true);
    assert_eq!(wanderer.state(), state);
}

#[test]
fn each_option_does_its_own_job() {
    let mut wanderer = Wanderer::new(WanderConfig {
        skips_blocked: true,
        ..PURE
    });
    let mut robot = VehicleState::default();
    for _ in 0..5 {
        let round: Vec<_> = (0..6).map(|_| bump(&mut wanderer, &mut robot)).collect();
        assert!(
            Direction::ALL
                .iter()
                .all(|direction| round.contains(direction)),
            "{round:?}"
        );
    }

    let mut wanderer = Wanderer::new(WanderConfig {
        turns_after_bump: true,
        ..PURE
    });
    for _ in 0..5 {
        bump(&mut wanderer, &mut robot);
    }
    assert_ne!(robot.yaw, 0.0);

    let mut wanderer = Wanderer::new(WanderConfig {
        max_leg_time: Some(3.0),
        ..PURE
    });
    let legs = (0..200)
        .filter(|&tick| {
            wanderer
                .tick(
                    &VehicleState {
                        now: f64::from(tick) / 10.0,
                        ..VehicleState::default()
                    },
                    true,
                )
                .is_new_leg
        })
        .count();
    assert_eq!(
        (legs, wanderer.probabilities()),
        (7, Probabilities::default())
    );
}
