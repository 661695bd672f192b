//! The Great Wanderer by itself: it steers a point round a box for an hour, and says what it has learned.

use hover_nav::{Direction, Failure, Params, Senses};

/// The box, which is long and low, m.
const ROOM: [f64; 3] = [12.0, 4.0, 1.5];
const SPEED: f64 = 0.5;
const TICK: f64 = 0.05;
const SECONDS: f64 = 3600.0;

fn main() -> Result<(), Failure> {
    for (direction, chance) in Direction::ALL.into_iter().zip(wander()?) {
        println!("{:8} {chance:.2}", direction.name());
    }
    Ok(())
}

/// Gives the chance of each direction at the end.
fn wander() -> Result<[f64; 6], Failure> {
    let mut params = Params::default();
    params.set("wander.turn_after_bump", "false")?;
    let mut wanderer = params.config()?.wanderer();

    let mut robot = Senses {
        position: ROOM.map(|side| side / 2.0),
        is_trimmed: true,
        ..Senses::default()
    };
    while robot.now < SECONDS {
        let steering = wanderer.step(&robot);
        robot.now += TICK;
        robot.yaw = steering.yaw;
        robot.bump = None;
        let Some(direction) = steering.direction else {
            continue;
        };
        let next = [0, 1, 2].map(|axis| robot.position[axis] + direction[axis] * SPEED * TICK);
        if (0..3).all(|axis| (0.0..ROOM[axis]).contains(&next[axis])) {
            robot.position = next;
        } else {
            robot.bump = Some(direction);
        }
    }
    Ok(wanderer.probabilities().chances())
}

#[test]
fn it_learns_that_the_room_is_low() {
    let [forward, backward, _, _, up, down] = wander().unwrap();
    assert!(forward + backward > up + down);
}
