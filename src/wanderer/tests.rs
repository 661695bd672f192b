use super::*;
use crate::flight::Collision;

fn pure() -> Params {
    Params { wander_turn_after_bump: false, wander_max_leg_time: 0.0, wander_skip_blocked: false, ..Params::default() }
}

/// Steps a robot that stays in one place, but turns at once, until it has a direction. Then it collides.
fn bump(wanderer: &mut Wanderer, senses: &mut Senses) -> Direction {
    loop {
        senses.now += 0.05;
        let setpoint = wanderer.step(senses, true);
        senses.yaw = setpoint.yaw.unwrap();
        if let State::Moving(direction) = wanderer.state() {
            assert!(
                (turned(setpoint.velocity, -senses.yaw) - direction.axis() * 0.5).norm() < 1e-9,
                "off the robot's own axes"
            );
            let collision = Some(Collision { direction: setpoint.velocity.normalize(), is_stall: false });
            wanderer.step(&Senses { collision, ..senses.clone() }, true);
            assert_eq!(wanderer.state(), State::Compute);
            return direction;
        }
    }
}

#[test]
fn a_penalty_moves_the_stated_amounts_and_the_sum_stays_one() {
    for seed in 0..50 {
        let mut rng = ChaCha8Rng::seed_from_u64(seed);
        let (step, floor, mut odds) = (rng.random_range(0.0..0.5), rng.random_range(0.0..0.16), Odds::default());
        for _ in 0..20_000 {
            // Skewed, so that some directions reach the floor.
            let (hit, before) = (Direction::ALL[rng.random_range(0..6).min(rng.random_range(0..6))], odds.0);
            odds.penalise(hit, step, floor);
            let taken = step.min(before[hit as usize] - floor);
            for (index, (after, before)) in odds.0.iter().zip(before).enumerate() {
                let change = if index == hit as usize { -taken } else { taken / 5.0 };
                assert!((after - before - change).abs() < 1e-12 && *after >= floor, "seed {seed}");
            }
            assert!((odds.0.iter().sum::<f64>() - 1.0).abs() < 1e-14, "seed {seed}");
        }
    }
}

#[test]
fn the_draw_is_cumulative_and_in_proportion() {
    let odds = Odds([0.5, 0.0, 0.25, 0.125, 0.125, 0.0]);
    let drawn =
        [0.0, 0.499, 0.5, 0.75, 0.875, 1.0_f64.next_down()].map(|roll| odds.draw(roll, |_| true).unwrap() as usize);
    assert_eq!(drawn, [0, 0, 2, 3, 4, 4]);
    assert_eq!(odds.draw(0.5, |direction| direction == Direction::Down), None);
    for seed in 0..20 {
        let mut rng = ChaCha8Rng::seed_from_u64(seed);
        let (mut odds, left_out, mut counts) = (Odds::default(), Direction::ALL[rng.random_range(0..6)], [0.0; 6]);
        (0..30).for_each(|_| odds.penalise(Direction::ALL[rng.random_range(0..6)], 0.08, 0.01));
        (0..20_000)
            .for_each(|_| counts[odds.draw(rng.random(), |direction| direction != left_out).unwrap() as usize] += 1.0);
        for direction in Direction::ALL {
            let wanted = if direction == left_out {
                0.0
            } else {
                odds.0[direction as usize] / (1.0 - odds.0[left_out as usize])
            };
            assert!((counts[direction as usize] / 20_000.0 - wanted).abs() < 0.015, "seed {seed}");
        }
    }
}

#[test]
fn it_passes_through_compute_between_any_two_legs_and_never_returns_to_default() {
    for seed in 0..20 {
        let (mut wanderer, mut rng) =
            (Wanderer::new(&Params { seed, ..Params::default() }), ChaCha8Rng::seed_from_u64(seed));
        let (mut senses, mut seen, mut computing) = (Senses::default(), Vec::new(), 0);
        for _ in 0..20_000 {
            senses.now += 0.05;
            senses.collision = rng
                .random_bool(0.05)
                .then(|| Collision { direction: Vector::ith(rng.random_range(0..3), 1.0), is_stall: rng.random() });
            let (before, odds) = (wanderer.state(), wanderer.odds());
            senses.position += wanderer.step(&senses, false).velocity * 0.05;
            let after = wanderer.state();
            assert!(
                before == after || after != State::Default && (before == State::Compute) != (after == State::Compute)
            );
            assert!(wanderer.odds() == odds || matches!(before, State::Moving(_)) && senses.collision.is_some());
            computing = if after == State::Compute { computing + 1 } else { 0 };
            assert!(computing < 80, "a turn that never finishes must not stop it");
            seen.extend((!seen.contains(&after)).then_some(after));
        }
        assert_eq!(seen.len(), 8);
    }
}

#[test]
fn the_pure_algorithm_never_turns_or_times_out_and_may_draw_a_blocked_direction() {
    let (mut wanderer, mut senses) = (Wanderer::new(&pure()), Senses { yaw: 1.0, ..Senses::default() });
    let drawn: Vec<_> = (0..100).map(|_| bump(&mut wanderer, &mut senses)).collect();
    assert!(senses.yaw == 1.0 && drawn.windows(2).any(|pair| pair[0] == pair[1]));
    wanderer.step(&senses, true);
    let state = wanderer.state();
    wanderer.step(&Senses { now: 1e5, ..senses }, true);
    assert_eq!(wanderer.state(), state);
}

#[test]
fn each_option_does_its_own_job() {
    let (mut wanderer, mut senses) =
        (Wanderer::new(&Params { wander_skip_blocked: true, ..pure() }), Senses::default());
    for _ in 0..5 {
        let round: Vec<_> = (0..6).map(|_| bump(&mut wanderer, &mut senses)).collect();
        assert!(Direction::ALL.iter().all(|direction| round.contains(direction)), "{round:?}");
    }

    let mut wanderer = Wanderer::new(&Params { wander_turn_after_bump: true, ..pure() });
    (0..5).for_each(|_| _ = bump(&mut wanderer, &mut senses));
    assert_ne!(senses.yaw, 0.0);

    let mut wanderer = Wanderer::new(&Params { wander_max_leg_time: 3.0, ..pure() });
    let legs = (0..200)
        .filter(|&tick| wanderer.step(&Senses { now: f64::from(tick) / 10.0, ..Senses::default() }, true).is_new_leg)
        .count();
    assert_eq!((legs, wanderer.odds()), (7, Odds::default()));
}
