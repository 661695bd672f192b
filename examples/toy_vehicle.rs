//! Flies a toy vehicle to the charger of the shipped house: `cargo run --example toy_vehicle`.
//!
//! The vehicle does exactly as it is told. Replace it with your own, and keep the loop.

use hover_nav::{Command, Contact, Event, Map, Navigator, Odometry, Params};
use std::error::Error;

/// Seconds between ticks, to match the parameter `rate`.
const PERIOD: f64 = 0.05;
const RADIUS: f64 = 0.25;
/// The toy lives above this height in its odometry's frame, and touches nothing else.
const FLOOR: f64 = -1.2;

#[derive(Default)]
struct Vehicle {
    position: [f64; 3],
    velocity: [f64; 3],
}

impl Vehicle {
    /// It never turns, so its own frame is always the odometry's.
    fn odometry(&self, now: f64) -> Odometry {
        Odometry::new(now, self.position, [0.0, 0.0, 0.0, 1.0], self.velocity)
    }

    fn contact(&self) -> Option<Contact> {
        let is_on_floor = self.position[2] - RADIUS <= FLOOR;
        is_on_floor.then(|| Contact::BodyPoints(vec![[0.0, 0.0, -RADIUS]]))
    }

    fn obey(&mut self, command: Command) {
        self.velocity = command.velocity;
        for axis in 0..3 {
            self.position[axis] += self.velocity[axis] * PERIOD;
        }
    }
}

fn main() -> Result<(), Box<dyn Error>> {
    let mut params = Params::default();
    params.set("missing_axes", "yaw")?;
    // The toy's odometry does not drift, and the map has no surfaces to correct it by.
    params.set("localization", "off")?;
    let mut navigator = Navigator::new(params.config()?);
    navigator.set_map(Map::parse(include_str!("../config/maps/house.yaml"))?);

    let mut vehicle = Vehicle::default();
    let mut now = 0.0;
    navigator.handle_odometry(now, &vehicle.odometry(now));
    navigator.set_pose([2.5, 2.5, 1.2], 0.0)?;
    navigator.start_goal(navigator.goal("charger"))?;

    loop {
        now += PERIOD;
        navigator.handle_odometry(now, &vehicle.odometry(now));
        if let Some(contact) = vehicle.contact() {
            navigator.handle_contact(now, &contact);
        }
        vehicle.obey(navigator.tick(now).unwrap_or_default());
        navigator.run_jobs();
        while let Some(event) = navigator.poll_event() {
            if let Event::GoalEnded { outcome, .. } = event {
                outcome?;
                println!("Reached the charger in {now:.1} s.");
                return Ok(());
            }
        }
    }
}

#[test]
fn it_reaches_the_charger() {
    main().unwrap();
}
