//! One tick: sense, let the mode say what it wants, and turn that into the command.

use super::{Command, Event, Mode, Navigator, Runaway, fences::Fences, odometry::Fix};
use crate::{
    failure::Failure,
    flight::{OPPOSING, Senses, Setpoint},
    geometry::{Point, Pose, Seconds, Vector, level_pose, turned, yaw_of},
};

/// What a mode asks of the navigator on one tick.
pub enum Intent {
    Fly(Setpoint),
    /// Plan from where the robot is. Until the answer comes, it is to hold still.
    Plan,
    Hold,
    Wander,
    /// With the point to hover at, if it arrived.
    End(Result<Point, Failure>),
}

impl Navigator {
    /// The command to send now, if any. Call it `rate` times a second.
    pub fn tick(&mut self, now: Seconds) -> Option<Command> {
        let dt = self.last_tick.replace(now).map_or(0.0, |last| (now - last).clamp(0.0, self.params.odom_timeout));
        self.check_outage(now);
        self.chart.expire(now);
        let touches = self.feelers.take();
        match self.clearance(now) {
            Ok(fix) if self.mode != Mode::Idle => return Some(self.fly(self.senses(now, &fix, touches), &fix, dt)),
            Ok(fix) => self.learn(&self.senses(now, &fix, touches)),
            Err(_) => self.learning.lift(),
        }
        self.stand_down();
        let was_silent = std::mem::replace(&mut self.is_silent, self.mode == Mode::Idle);
        (!(was_silent && self.is_silent)).then(Command::default)
    }

    fn fly(&mut self, mut senses: Senses, fix: &Fix, dt: Seconds) -> Command {
        (self.is_flying, self.is_silent) = (true, false);
        self.update_walls(senses.position);
        self.feel(&mut senses, dt);
        self.learn(&senses);
        let mut setpoint = self.behave(&senses, dt);
        self.watch.follow(&setpoint);
        // Only in holding: elsewhere it is a stall, which every behaviour answers.
        if self.station.is_none() {
            self.runaway = Runaway::default();
        }
        self.runaway.see(fix.pose.translation.vector);
        if self.runaway.is_likely() {
            self.drive.stop();
            return Command::default();
        }
        setpoint.velocity = self.walls.limit(&senses, setpoint.velocity, &self.handling);
        let command = self.drive.command(&setpoint, &senses, dt, &self.handling, &self.params);
        self.counts.note_climb(command.velocity.z * dt, fix);
        let in_odom = self.placement.to_map().rotation.inverse() * command.velocity;
        self.runaway.note_command(in_odom * dt);
        let velocity = if self.params.cmd_vel_frame == "body" { turned(in_odom, -yaw_of(&fix.pose)) } else { in_odom };
        Command { velocity, ..command }
    }

    /// Adds the fences to the touches, finds any collision, and stops pushing on what is touched.
    fn feel(&mut self, senses: &mut Senses, dt: Seconds) {
        let heading = self.watch.heading;
        senses.touches.extend(self.walls.touches(senses.position, heading.unwrap_or_default()));
        let glancing =
            senses.touches.iter().filter(|touch| heading.is_some_and(|heading| touch.dot(&heading) <= OPPOSING));
        glancing.for_each(|&touch| self.drive.slide(touch));
        senses.collision = self.watch.check(senses, self.drive.expected() * dt, &self.params);
        if self.feelers.is_blind(senses.now, &self.params) {
            // To map a surface, its direction is needed: that of the velocity that it takes away.
            let lost = self.drive.expected() - senses.velocity;
            senses.touches = Vec::from_iter(lost.try_normalize(0.15 * self.handling.speed));
        }
        if let Some(collision) = senses.collision {
            *if collision.is_stall { &mut self.counts.stalls } else { &mut self.counts.bumps } += 1;
            self.drive.give_way(collision.direction);
            self.events.push_back(Event::Collision(senses.position));
        }
    }

    /// Fences are on the map, so with no transform there are none.
    fn update_walls(&mut self, position: Point) {
        let occasion = self.transform().is_ok().then_some((self.chart.version, self.mode));
        if occasion != self.walls_made_for {
            self.walls = match (occasion, self.chart.planner()) {
                (None, _) => Fences::default(),
                (Some((_, Mode::Wander | Mode::Explore)), Ok(planner)) => self.fences.with_map(planner, &self.params),
                _ => self.fences.clone(),
            };
            self.walls_made_for = occasion;
        }
        self.walls.close_behind(position);
    }

    fn senses(&self, now: Seconds, fix: &Fix, touches: Vec<Vector>) -> Senses {
        let to_map = self.placement.to_map();
        let pose = to_map * fix.pose;
        Senses {
            now,
            position: pose.translation.vector.into(),
            velocity: to_map * fix.velocity,
            yaw: yaw_of(&pose),
            touches,
            collision: None,
        }
    }

    fn behave(&mut self, senses: &Senses, dt: Seconds) -> Setpoint {
        let intent = match (&mut self.mission, self.mode) {
            (Some((_, mission)), _) => mission.step(senses, dt, &mut self.chart, &mut self.events),
            (None, Mode::Wander) => Intent::Wander,
            (None, Mode::Explore) => self.explore(senses),
            (None, _) => Intent::Hold,
        };
        match intent {
            Intent::Fly(setpoint) => {
                self.station = None;
                return setpoint;
            }
            Intent::Wander => {
                self.station = None;
                return self.wanderer.step(senses, self.drive.trim_has_settled);
            }
            Intent::Hold => {}
            Intent::Plan => self.request_route(senses.position),
            Intent::End(outcome) => {
                self.station = outcome.as_ref().ok().map(|&goal| self.in_odom(goal, senses.yaw));
                self.end_goal(outcome.map(drop));
            }
        }
        // By the commanded velocity: the first that Gazebo measures after a restart is wild.
        let resting = self.in_odom(self.handling.resting_point(senses.position, self.drive.expected()), senses.yaw);
        let station = self.placement.to_map() * *self.station.get_or_insert(resting);
        self.handling.hold(senses, station.translation.vector.into(), yaw_of(&station))
    }

    fn in_odom(&self, position: Point, yaw: f64) -> Pose {
        self.placement.to_map().inverse() * level_pose(position, yaw)
    }
}
