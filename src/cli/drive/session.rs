//! Answers each line by ticking the navigator.

use super::{
    answer::{Answer, Ending, full_status},
    clock::LineClock,
    line::Line,
    orders::closures,
};
use crate::{
    base::{failure::Failure, geometry::Seconds},
    behavior::Event,
    control::Command,
    map::{Limits, Map, check_replaceable},
    mission::{Mission, MissionReport},
    navigator::Navigator,
    params::Params,
};
use std::{
    collections::VecDeque,
    path::{Path, PathBuf},
};

pub struct Session {
    navigator: Navigator,
    clock: LineClock,
    params: Params,
    last_saved: Option<PathBuf>,
    /// An answer tells of one goal's end. Another on the same tick waits for the next.
    endings: VecDeque<(Ending, Option<MissionReport>)>,
}

impl Session {
    pub fn new(navigator: Navigator, params: Params) -> Session {
        Session {
            navigator,
            clock: LineClock::default(),
            params,
            last_saved: None,
            endings: VecDeque::new(),
        }
    }

    /// A bad line changes nothing, and gets a command of zero.
    pub fn answer(&mut self, line: Result<Line, Failure>) -> Answer {
        match line.and_then(|line| Ok((self.clock.advance(line.t)?, line))) {
            Ok((now, line)) => self.tick(now, line),
            Err(failure) => Answer {
                refused: Some(failure),
                ..Answer::new(Command::default(), &self.navigator)
            },
        }
    }

    fn tick(&mut self, now: Seconds, line: Line) -> Answer {
        self.navigator.handle_odometry(now, &line.odometry());
        for contact in line.contacts() {
            self.navigator.handle_contact(now, &contact);
        }
        if let Some(is_enabled) = line.enable() {
            self.navigator.handle_enable(now, is_enabled);
        }
        let wants_status = line.status == Some(true);
        let measured = line
            .battery
            .map_or(Ok(()), |charge| self.navigator.handle_battery(now, charge));
        let refused = measured.and_then(|()| self.obey(line)).err();
        let command = self.navigator.tick(now).unwrap_or_default();
        self.navigator.run_jobs();
        let mut answer = Answer::new(command, &self.navigator);
        answer.refused = refused;
        answer.status = wants_status.then(|| full_status(&self.navigator));
        while let Some(event) = self.navigator.poll_event() {
            match event {
                Event::GoalEnded { outcome, .. } => {
                    self.endings.push_back((Ending::new(outcome.err()), None))
                }
                Event::MissionEnded { report, .. } => self
                    .endings
                    .push_back((Ending::new(report.failure.clone()), Some(report))),
                Event::StepEnded(step) => answer.step = Some(*step),
                Event::Route(line) => answer.route = Some(line),
                Event::Notice(text) => answer.notices.push(text),
                Event::Collision(_) => {}
            }
        }
        if let Some((ending, report)) = self.endings.pop_front() {
            answer.ended = Some(ending);
            answer.report = report;
        }
        answer
    }

    /// A refused order stops those after it, which may count on it. The map is saved whatever became of them.
    fn obey(&mut self, mut line: Line) -> Result<(), Failure> {
        let save_as = line.save_map.take();
        let steered = self.steer(line);
        let saved = save_as.map_or(Ok(()), |path| self.save_map(&path));
        match (steered, saved) {
            (Err(first), Err(second)) => Err(first.error.because(format!("{first}; and {second}"))),
            (steered, saved) => steered.and(saved),
        }
    }

    fn steer(&mut self, line: Line) -> Result<(), Failure> {
        if let Some(changes) = line.set {
            self.change_parameters(changes)?;
        }
        if let Some(path) = line.load_map {
            self.load_map(&path)?;
        }
        if let Some([x, y, z, yaw]) = line.set_pose {
            self.navigator.set_pose([x, y, z], yaw)?;
        }
        if let Some(name) = line.mark {
            self.navigator.mark(&name)?;
        }
        if let Some(orders) = line.reopen {
            self.navigator.reopen(&closures(orders))?;
        }
        if let Some(orders) = line.close {
            self.navigator.close(&closures(orders))?;
        }
        if line.cancel == Some(true) {
            self.navigator.cancel_goal();
        }
        if let Some(mode) = line.mode {
            self.navigator.set_mode(mode.parse()?)?;
        }
        if let Some(order) = line.goal {
            self.navigator
                .start_goal(order.into_goal(&self.navigator)?)?;
        }
        if let Some(mission) = line.mission {
            // Laid out on lines, so that a fault's line tells something.
            self.navigator
                .start_mission(Mission::from_order(&format!("{mission:#}"))?)?;
        }
        if let Some(is_paused) = line.pause {
            self.navigator.pause_mission(is_paused)?;
        }
        Ok(())
    }

    /// All of them, or none.
    fn change_parameters(
        &mut self,
        changes: serde_json::Map<String, serde_json::Value>,
    ) -> Result<(), Failure> {
        let text = |value: &serde_json::Value| {
            value
                .as_str()
                .map_or_else(|| value.to_string(), str::to_owned)
        };
        let mut params = self.params.clone();
        for (name, value) in changes {
            let items = value
                .as_array()
                .map_or(std::slice::from_ref(&value), Vec::as_slice);
            params.change(&name, &Vec::from_iter(items.iter().map(text)).join(","))?;
        }
        self.navigator.reconfigure(params.config()?);
        self.params = params;
        Ok(())
    }

    fn load_map(&mut self, path: &Path) -> Result<(), Failure> {
        let map = self
            .navigator
            .config()
            .prepare(Map::load_within(path, self.params.map_limits())?);
        let is_own = self.last_saved.is_some() && self.last_saved == path.canonicalize().ok();
        self.navigator.set_prepared_map(map, is_own);
        Ok(())
    }

    fn save_map(&mut self, path: &Path) -> Result<(), Failure> {
        check_replaceable(path, Limits::default())?;
        self.navigator.make_map()?.save(path)?;
        self.last_saved = path.canonicalize().ok();
        Ok(())
    }
}
