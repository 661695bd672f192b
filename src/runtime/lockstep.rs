//! Runs a navigator's slow work on a thread, and hands each result back on a tick that no clock decides.
//!
//! So the same inputs always give the same commands. A result is taken when its job should long have been done. If the
//! job may be long, the robot is first brought to rest, since a slow computer would keep it waiting there.

use super::pool::Pool;
use crate::{
    base::{geometry::Seconds, job::Done},
    navigator::{Input, Navigator},
};
use std::{collections::VecDeque, io, sync::mpsc::Receiver};

/// A job that may take longer than this is waited for at rest, s.
const LONG: Seconds = 0.25;
/// Any other is given this many times as long as it may take.
const MARGIN: f64 = 4.0;
/// A robot that a current keeps from coming to rest is waited for no longer than this, s.
const LONGEST_STOP: Seconds = 8.0;

struct Started {
    due: Seconds,
    is_long: bool,
    result: Receiver<Done>,
}

pub struct Lockstep {
    worker: Pool,
    /// Oldest first.
    started: VecDeque<Started>,
    holding_since: Option<Seconds>,
}

impl Lockstep {
    pub fn new() -> io::Result<Lockstep> {
        Ok(Lockstep {
            worker: Pool::start("mapping", 1)?,
            started: VecDeque::new(),
            holding_since: None,
        })
    }

    /// Hands back the results that are due. Call it before each tick.
    ///
    /// With `needs_rest`, the caller has slow work of its own. Returns whether the robot has been brought to rest for either.
    pub fn collect(&mut self, navigator: &mut Navigator, now: Seconds, needs_rest: bool) -> bool {
        let is_overdue = self
            .holding_since
            .is_some_and(|since| now - since > LONGEST_STOP);
        let is_at_rest = navigator.is_at_rest() || is_overdue;
        let is_due = |job: &Started| job.due <= now;
        let needs_rest = needs_rest
            || self
                .started
                .iter()
                .take_while(|job| is_due(job))
                .any(|job| job.is_long);
        while self
            .started
            .front()
            .is_some_and(|job| is_due(job) && (is_at_rest || !job.is_long))
        {
            let job = self.started.pop_front().expect("it has just been seen");
            navigator.handle_done(job.result.recv().expect("a job has panicked"));
        }
        let should_hold = needs_rest && !is_at_rest;
        if should_hold != self.holding_since.is_some() {
            self.holding_since = should_hold.then_some(now);
            let _ = navigator.handle(now, Input::HoldStill(should_hold));
        }
        needs_rest && is_at_rest
    }

    /// Starts the jobs that the tick has left, and does the brief ones at once.
    pub fn dispatch(&mut self, navigator: &mut Navigator, now: Seconds) {
        while let Some(job) = navigator.poll_job() {
            if job.is_urgent() {
                navigator.handle_done(job.run());
            } else if job.id().is_none() {
                self.worker.run(|| drop(job.run()));
            } else {
                let is_long = job.duration() > LONG;
                let start = self.started.back().map_or(now, |last| last.due.max(now));
                let due = start + job.duration() * if is_long { 1.0 } else { MARGIN };
                self.started.push_back(Started {
                    due,
                    is_long,
                    result: self.worker.ask(|| job.run()),
                });
            }
        }
    }
}
