//! `simulate` with several robots.

use super::{
    args::Args,
    mission::{judged_report, place_chargers},
    report::conclude,
    verdict::{judge, ran_flat},
};
use crate::{
    base::{
        failure::{ErrorCode, Failure, invalid},
        file,
        geometry::{Point, Seconds},
        spelling::quoted,
    },
    behavior::Mode,
    cli::{outcome::Outcome, output::tell, places::place},
    freespace::Obstacles,
    map::Map,
    mission::Mission,
    params::Params,
    planner::Place,
    plot::{MOST_TRACK_POINTS, Picture},
    sim::{Fleet, Simulation},
    world::World,
};
use rand::{RngExt, SeedableRng, rngs::ChaCha8Rng, seq::SliceRandom};
use serde_json::{Value, json};

/// Robots that are placed at random start at least this many radii apart.
const START_SPACING: f64 = 5.0;

/// What one robot is to do, and what it has done.
struct Assignment {
    name: String,
    start: Point,
    task: Task,
    /// The goal that it is flying to.
    goal: Option<Place>,
    is_done: bool,
    reached: u32,
    failures: Vec<Failure>,
}

#[derive(Clone)]
enum Task {
    Mode(Mode),
    Goal(String),
    RandomGoals,
    Mission(Mission),
}

pub fn run(args: &Args, params: &Params, seconds: Seconds) -> Outcome {
    let mut rng = ChaCha8Rng::seed_from_u64(params.seed);
    let mission = args.mission.as_ref().map(Mission::load).transpose()?;
    let world = args.building()?.world;
    let map = || args.needed_map(params, mission.as_ref());
    let shared_map = map()?;
    let mut stops = open_nodes(&shared_map, &world, params);
    stops.shuffle(&mut rng);

    let mut robots = Vec::new();
    let mut assignments = assign(args, &stops, params, &mission)?;
    for (assignment, index) in assignments.iter_mut().zip(0..) {
        let mut params = params.clone();
        params.set("robot_name", &assignment.name)?;
        params.seed += index;
        let mut robot = Simulation::new(world.clone(), Some(map()?), assignment.start, &params)?;
        place_chargers(&mut robot, mission.as_ref())?;
        assignment.begin(&mut robot, &stops, &mut rng)?;
        robots.push(robot);
    }
    let mut fleet = Fleet::new(robots, params.seed);
    while fleet.now() < seconds && !is_over(&assignments) {
        for (index, outcome) in fleet.step().into_iter().enumerate() {
            if let Some(outcome) = outcome {
                assignments[index].end(outcome, &mut fleet.robots[index], params, &stops, &mut rng);
            }
        }
    }

    tell_notices(&fleet, &assignments);
    if let Some(path) = &args.plot {
        file::replace(
            path,
            picture(&fleet, &assignments, &shared_map).page().as_bytes(),
        )?;
    }
    let outcome = verdict(&fleet, &assignments, args.seconds.is_some());
    conclude(report(&fleet, &assignments), outcome, args.json)
}

/// The places of the nodes at which a robot fits.
fn open_nodes(map: &Map, world: &World, params: &Params) -> Vec<Point> {
    let radius = params.radius();
    let points = map.nodes().map(|node| map.point(node));
    points
        .filter(|&point| world.clearance(point, 2.0 * radius) > radius)
        .collect()
}

/// One for each robot.
fn assign(
    args: &Args,
    stops: &[Point],
    params: &Params,
    mission: &Option<Mission>,
) -> Result<Vec<Assignment>, Failure> {
    let common = mission
        .clone()
        .map(Task::Mission)
        .or(args.mode.map(Task::Mode));
    let mut all: Vec<Assignment> = Vec::new();
    for robot in &args.robot {
        let start = Point::from(robot.start);
        for other in &all {
            let name = quoted(&other.name);
            if other.name == robot.name {
                return Err(invalid(format!("two robots are named {name}")));
            }
            if (other.start - start).norm() < 2.0 * params.radius() {
                return Err(invalid(format!(
                    "the robots {name} and {} start inside each other",
                    quoted(&robot.name)
                )));
            }
        }
        let task = robot.goal.clone().map(Task::Goal).or(common.clone());
        let task = task.unwrap_or(Task::Mode(Mode::HOVER));
        all.push(Assignment::new(robot.name.clone(), start, task));
    }
    let free_names = (1..)
        .map(|number| format!("robot_{number}"))
        .filter(|name| args.robot.iter().all(|robot| robot.name != *name));
    for name in free_names.take(args.robots.unwrap_or(0).into()) {
        let spacing = START_SPACING * params.radius();
        let is_free = |stop: &&Point| all.iter().all(|one| (one.start - **stop).norm() > spacing);
        let crowded = || invalid(format!("the map has room for only {} robots", all.len()));
        let start = *stops.iter().find(is_free).ok_or_else(crowded)?;
        let task = common.clone().unwrap_or(Task::RandomGoals);
        all.push(Assignment::new(name, start, task));
    }
    Ok(all)
}

impl Assignment {
    fn new(name: String, start: Point, task: Task) -> Assignment {
        Assignment {
            name,
            start,
            task,
            goal: None,
            is_done: false,
            reached: 0,
            failures: Vec::new(),
        }
    }

    fn begin(
        &mut self,
        robot: &mut Simulation,
        stops: &[Point],
        rng: &mut ChaCha8Rng,
    ) -> Result<(), Failure> {
        let navigator = &mut robot.navigator;
        let goal = match &self.task {
            Task::Mode(mode) => return navigator.set_mode(*mode),
            Task::Mission(mission) => return navigator.start_mission(mission.clone()).map(drop),
            Task::Goal(text) => place(text, navigator.planner()?.map())?,
            Task::RandomGoals => Place::Position(stops[rng.random_range(0..stops.len())].into()),
        };
        navigator.start_goal(navigator.goal(goal.clone()))?;
        self.goal = Some(goal);
        Ok(())
    }

    /// Its goal or mission has ended in this way, as far as the robot knows.
    fn end(
        &mut self,
        outcome: Result<(), Failure>,
        robot: &mut Simulation,
        params: &Params,
        stops: &[Point],
        rng: &mut ChaCha8Rng,
    ) {
        let truth = match &self.task {
            Task::Mission(mission) => judged_report(robot, mission).1,
            _ => judge(self.goal.take().and_then(|goal| robot.miss(&goal)), params),
        };
        match outcome.and(truth) {
            Ok(()) => self.reached += 1,
            Err(failure) => self.failures.push(failure),
        }
        self.is_done = true;
        if matches!(self.task, Task::RandomGoals) {
            // One that is lost refuses its goal, and is done.
            let begun = self.begin(robot, stops, rng);
            self.is_done = begun.is_err();
            self.failures.extend(begun.err());
        }
    }

    fn can_end(&self) -> bool {
        !matches!(self.task, Task::Mode(_))
    }
}

/// Robots that are only in a mode keep the flight going only if there are no others.
fn is_over(assignments: &[Assignment]) -> bool {
    let mut ending = assignments.iter().filter(|one| one.can_end()).peekable();
    ending.peek().is_some() && ending.all(|one| one.is_done)
}

/// The first failure. Of random goals, those that fail are only counted. A mission may be `is_cut_short` on purpose.
fn verdict(fleet: &Fleet, assignments: &[Assignment], is_cut_short: bool) -> Result<(), Failure> {
    for (robot, one) in fleet.robots.iter().zip(assignments) {
        let late = || {
            ErrorCode::Timeout.because(format!("it had not finished after {:.0} s", fleet.now()))
        };
        let failure = match one.task {
            _ if robot.has_run_flat() => Some(ran_flat()),
            Task::Mode(_) | Task::RandomGoals => None,
            Task::Mission(_) if is_cut_short && !one.is_done => None,
            _ if !one.is_done => Some(late()),
            _ => one.failures.first().cloned(),
        };
        if let Some(failure) = failure {
            return Err(failure.error.because(format!("{}: {failure}", one.name)));
        }
    }
    Ok(())
}

fn tell_notices(fleet: &Fleet, assignments: &[Assignment]) {
    let mut notices = Vec::new();
    for (robot, one) in fleet.robots.iter().zip(assignments) {
        for (time, text) in &robot.record.notices {
            notices.push((time, &one.name, text));
        }
    }
    notices.sort_by(|a, b| a.0.total_cmp(b.0));
    for (time, name, text) in notices {
        tell(format_args!("{time:7.1} s  {name}: {text}"));
    }
}

fn report(fleet: &Fleet, assignments: &[Assignment]) -> Value {
    let of_robot = |(robot, one): (&Simulation, &Assignment)| {
        let mut report = json!({
            "name": one.name,
            "reached": one.reached,
            "failed": Vec::from_iter(one.failures.iter().map(|failure| failure.error)),
            "distance": robot.record.distance,
            "position": <[f64; 3]>::from(robot.body.position),
            "worst_pose_error": robot.record.worst_pose_error,
        });
        if let Some(battery) = &robot.battery {
            report["least_charge"] = battery.least_charge.into();
        }
        report
    };
    json!({
        "seconds": fleet.now(),
        "collisions": fleet.collisions.len(),
        "robots": Vec::from_iter(fleet.robots.iter().zip(assignments).map(of_robot)),
    })
}

fn picture(fleet: &Fleet, assignments: &[Assignment], map: &Map) -> Picture {
    let first = &fleet.robots[0];
    let step = (fleet.robots.len() * first.record.samples.len()).div_ceil(MOST_TRACK_POINTS);
    let samples = first.record.samples.iter().step_by(step);
    let times = samples.map(|sample| sample.time);
    let tracks = fleet.robots.iter().zip(assignments).map(|(robot, one)| {
        let samples = robot.record.samples.iter().step_by(step);
        (one.name.as_str(), samples.map(|sample| sample.position))
    });
    let title = format!(
        "Robots: {}. Collisions between them in {:.0} s: {}.",
        fleet.robots.len(),
        fleet.now(),
        fleet.collisions.len()
    );
    Picture::new(&title)
        .map(map)
        .lines("walls", first.world.outlines())
        .lines("bumps", fleet.collisions.iter().map(|&(_, place)| [place]))
        .robots(times, tracks)
}
