use super::*;
use crate::base::geometry::{Vector, turned};
use rand::{RngExt, SeedableRng, rngs::ChaCha8Rng};

fn even() -> Probabilities {
    Probabilities::new([1.0; 6], |_| true).unwrap()
}

/// The algorithm as it was first described.
fn pure() -> WanderConfig {
    WanderConfig {
        seed: 0,
        probabilities: even(),
        step: 0.05,
        floor: 0.02,
        trim_timeout: 8.0,
        turns_after_bump: false,
        max_leg_time: None,
        skips_blocked: false,
        max_slant: 0.0,
        radius: 0.25,
        yaw_rate: Some(1.0),
        can_strafe: true,
    }
}

fn trimmed() -> Senses {
    Senses {
        is_trimmed: true,
        ..Senses::default()
    }
}

/// Steps a robot that stays in one place, but turns at once, until it has a direction. Then it collides.
fn bump(wanderer: &mut Wanderer, robot: &mut Senses) -> Direction {
    loop {
        robot.now += 0.05;
        let steering = wanderer.step(robot);
        robot.yaw = steering.yaw;
        if let WandererState::Moving(direction) = wanderer.state() {
            let on_own_axes = turned(steering.direction.unwrap().into(), -robot.yaw);
            assert!((on_own_axes - direction.axis()).norm() < 1e-9);
            wanderer.step(&Senses {
                bump: steering.direction,
                ..*robot
            });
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
        let mut probabilities = even();
        for _ in 0..20_000 {
            // Skewed, so that some directions reach the floor.
            let hit = Direction::ALL[rng.random_range(0..6).min(rng.random_range(0..6))];
            let before = probabilities.chances();
            probabilities.penalise(hit, step, floor);
            let taken = step.min(before[hit as usize] - floor);
            for (index, (after, before)) in
                probabilities.chances().into_iter().zip(before).enumerate()
            {
                let change = if index == hit as usize {
                    -taken
                } else {
                    taken / 5.0
                };
                assert!((after - before - change).abs() < 1e-12, "seed {seed}");
                assert!(after >= floor, "seed {seed}");
            }
            assert!(
                (probabilities.chances().iter().sum::<f64>() - 1.0).abs() < 1e-14,
                "seed {seed}"
            );
        }
    }
}

#[test]
fn a_missing_axis_has_no_weight_and_is_never_given_any() {
    let is_level = |direction: Direction| direction.axis().z == 0.0;
    let probabilities = Probabilities::new([3.0, 1.0, 2.0, 2.0, 5.0, 5.0], is_level).unwrap();
    assert_eq!(
        probabilities.chances(),
        [0.375, 0.125, 0.25, 0.25, 0.0, 0.0]
    );
    let mut wanderer = Wanderer::new(WanderConfig {
        probabilities,
        ..pure()
    });
    let mut robot = trimmed();
    for _ in 0..200 {
        assert!(is_level(bump(&mut wanderer, &mut robot)));
    }
    assert_eq!(wanderer.probabilities().chances()[4..], [0.0; 2]);
    assert_eq!(
        Probabilities::new([0.0, 0.0, 0.0, 0.0, 1.0, 1.0], is_level),
        None
    );
}

#[test]
fn the_draw_is_cumulative_and_in_proportion() {
    let probabilities = Probabilities::new([0.5, 0.0, 0.25, 0.125, 0.125, 0.0], |_| true).unwrap();
    let drawn = [0.0, 0.499, 0.5, 0.75, 0.875, 1.0_f64.next_down()]
        .map(|roll| probabilities.draw(roll, |_| true).unwrap() as usize);
    assert_eq!(drawn, [0, 0, 2, 3, 4, 4]);
    assert_eq!(
        probabilities.draw(0.5, |direction| direction == Direction::Down),
        None
    );
    for seed in 0..20 {
        let mut rng = ChaCha8Rng::seed_from_u64(seed);
        let mut probabilities = even();
        let left_out = Direction::ALL[rng.random_range(0..6)];
        let mut counts = [0.0; 6];
        for _ in 0..30 {
            probabilities.penalise(Direction::ALL[rng.random_range(0..6)], 0.08, 0.01);
        }
        for _ in 0..20_000 {
            let drawn = probabilities.draw(rng.random(), |direction| direction != left_out);
            counts[drawn.unwrap() as usize] += 1.0;
        }
        let chances = probabilities.chances();
        for direction in Direction::ALL {
            let wanted = if direction == left_out {
                0.0
            } else {
                chances[direction as usize] / (1.0 - chances[left_out as usize])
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
            ..pure()
        });
        let mut rng = ChaCha8Rng::seed_from_u64(seed);
        let mut robot = Senses::default();
        let mut seen = Vec::new();
        let mut computing = 0;
        for _ in 0..20_000 {
            robot.now += 0.05;
            robot.bump = rng
                .random_bool(0.05)
                .then(|| Vector::ith(rng.random_range(0..3), 1.0).into());
            let before = wanderer.state();
            let probabilities = wanderer.probabilities();
            let direction = Vector::from(wanderer.step(&robot).direction.unwrap_or_default());
            robot.position = (Vector::from(robot.position) + direction * 0.025).into();
            let after = wanderer.state();
            if before != after {
                assert_ne!(after, WandererState::Default);
                assert_ne!(
                    before == WandererState::Compute,
                    after == WandererState::Compute
                );
            }
            if wanderer.probabilities() != probabilities {
                assert!(matches!(before, WandererState::Moving(_)));
                assert!(robot.bump.is_some());
            }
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
    let mut wanderer = Wanderer::new(pure());
    let mut robot = Senses {
        yaw: 1.0,
        ..trimmed()
    };
    let drawn: Vec<_> = (0..100).map(|_| bump(&mut wanderer, &mut robot)).collect();
    assert_eq!(robot.yaw, 1.0);
    assert!(drawn.windows(2).any(|pair| pair[0] == pair[1]));
    wanderer.step(&robot);
    let state = wanderer.state();
    wanderer.step(&Senses { now: 1e5, ..robot });
    assert_eq!(wanderer.state(), state);
}

#[test]
fn each_option_does_its_own_job() {
    let mut wanderer = Wanderer::new(WanderConfig {
        skips_blocked: true,
        ..pure()
    });
    let mut robot = trimmed();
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
        ..pure()
    });
    for _ in 0..5 {
        bump(&mut wanderer, &mut robot);
    }
    assert_ne!(robot.yaw, 0.0);

    let mut wanderer = Wanderer::new(WanderConfig {
        max_leg_time: Some(3.0),
        ..pure()
    });
    let at_tick = |tick: i32| Senses {
        now: f64::from(tick) / 10.0,
        ..trimmed()
    };
    let legs = (0..200)
        .filter(|&tick| wanderer.step(&at_tick(tick)).is_new_leg)
        .count();
    assert_eq!(legs, 7);
    assert_eq!(wanderer.probabilities(), even());
}
