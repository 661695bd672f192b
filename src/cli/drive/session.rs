//! Answers each line by ticking the navigator.

use super::{
    answer::{Answer, Answers, full_status},
    line::Line,
    line_clock::LineClock,
    map_files::MapFiles,
    orders::{Orders, both},
};
use crate::{
    base::{
        failure::{Failure, invalid},
        geometry::Seconds,
    },
    control::Command,
    navigator::{Input, Navigator},
    runtime::Lockstep,
};
use std::{collections::VecDeque, io, time::Instant};

pub struct Session {
    navigator: Navigator,
    clock: LineClock,
    jobs: Lockstep,
    files: MapFiles,
    /// The orders of each line, from one whose map is not to be loaded until the robot is at rest.
    waiting: VecDeque<Orders>,
    /// When the first line came, by its own clock and by the wall's.
    began: Option<(Seconds, Instant)>,
    answers: Answers,
}

impl Session {
    pub fn new(navigator: Navigator) -> io::Result<Session> {
        Ok(Session {
            navigator,
            clock: LineClock::default(),
            jobs: Lockstep::new()?,
            files: MapFiles::new()?,
            waiting: VecDeque::new(),
            began: None,
            answers: Answers::default(),
        })
    }

    /// A bad line changes nothing, and gets a command of zero.
    pub fn answer(&mut self, line: Result<Line, Failure>) -> Answer {
        let checked = line.and_then(|line| self.check_battery(&line).map(|()| line));
        match checked.and_then(|line| Ok((self.clock.advance(line.t)?, line))) {
            Ok((now, line)) => self.tick(now, line),
            Err(failure) => {
                self.navigator.record_refusal(&failure);
                Answer {
                    refused: Some(failure),
                    ..Answer::new(Command::default(), &self.navigator)
                }
            }
        }
    }

    /// The input has ended. Returns once every map that was asked for is saved.
    pub fn finish(&mut self) -> Result<(), Failure> {
        let obeyed = self.give_orders();
        both(obeyed, self.files.await_saves(Seconds::INFINITY))
    }

    /// A caller that has never given a true charge has its unit wrong, and must not fly with no guard.
    /// One whose gauge goes wrong later still needs its robot to fly home.
    fn check_battery(&self, line: &Line) -> Result<(), Failure> {
        let reading = line
            .battery()
            .filter(|_| !self.navigator.supervisor().battery().was_heard());
        reading.map_or(Ok(()), |reading| reading.check().map_err(invalid))
    }

    fn tick(&mut self, now: Seconds, line: Line) -> Answer {
        let inputs = line
            .measurements()
            .chain(line.battery().map(Input::Battery));
        let measured = inputs
            .map(|input| self.navigator.handle(now, input).map(drop))
            .fold(Ok(()), both);
        let mut orders = line.into_orders();
        orders.relay_peers(&mut self.navigator, now);
        let wants_status = orders.wants_status();
        let obeyed = self.obey(now, orders);
        let command = self.navigator.tick(now).unwrap_or_default();
        self.jobs.dispatch(&mut self.navigator, now);

        let mut answer = self.answers.next(command, &mut self.navigator);
        answer.refused = both(obeyed, measured).err();
        answer.status = wants_status.then(|| full_status(&self.navigator));
        answer
    }

    /// Does the orders and collects the jobs. Whatever may take long waits until the robot is at rest.
    fn obey(&mut self, now: Seconds, orders: Orders) -> Result<(), Failure> {
        let is_saving = orders.save_map.is_some();
        self.waiting.push_back(orders);
        let first_load = self
            .waiting
            .front()
            .and_then(|orders| orders.load_map.as_deref());
        let needs_rest = first_load.is_some_and(|path| self.files.is_slow_to_load(path));
        let has_stopped = self.jobs.collect(&mut self.navigator, now, needs_rest);
        let obeyed = if has_stopped || !needs_rest {
            self.give_orders()
        } else {
            Ok(())
        };

        let may_dwell = has_stopped || is_saving && self.navigator.is_at_rest();
        if may_dwell {
            self.clock
                .excuse_gap(self.navigator.config().params.odom_timeout);
        }
        // A caller whose clock has run ahead of the wall's loses nothing by waiting.
        let (first_line, began) = *self.began.get_or_insert_with(|| (now, Instant::now()));
        let lead = now - first_line - began.elapsed().as_secs_f64();
        let patience = if may_dwell { Seconds::INFINITY } else { lead };
        both(obeyed, self.files.await_saves(patience))
    }

    fn give_orders(&mut self) -> Result<(), Failure> {
        let outcomes = self
            .waiting
            .drain(..)
            .map(|orders| orders.give(&mut self.navigator, &mut self.files));
        outcomes.fold(Ok(()), both)
    }
}
