//! The loop of a flight: measurements and orders in, one tick, a setpoint and an answer out.

use super::console::Console;
use crate::{
    autopilot::{Connection, Link},
    base::{failure::Failure, geometry::Seconds},
    cli::drive::{Answers, MapFiles, Orders, both, full_status, next_line},
    navigator::{Navigator, Order},
    runtime::{Beat, Clock, Runtime, spawn},
};
use std::{
    io,
    sync::mpsc::{Receiver, sync_channel},
    thread::sleep,
};

/// At most this many lines of input are read ahead, or taken on one tick.
const MOST_LINES: usize = 64;

pub struct Flight {
    navigator: Navigator,
    runtime: Runtime,
    link: Link,
    orders: Receiver<Result<Orders, Failure>>,
    /// For when the pilot hands over. It is tried at each handover until it is accepted.
    first_order: Option<Order>,
    had_control: bool,
    files: MapFiles,
    answers: Answers,
    console: Console,
}

impl Flight {
    pub fn new(
        navigator: Navigator,
        runtime: Runtime,
        link: Link,
        console: Console,
        first_order: Option<Order>,
    ) -> io::Result<Flight> {
        Ok(Flight {
            navigator,
            runtime,
            link,
            orders: read_orders()?,
            first_order,
            had_control: false,
            files: MapFiles::new()?,
            answers: Answers::default(),
            console,
        })
    }

    /// Then it stops the vehicle, and saves what it has learned.
    pub fn fly_until(
        mut self,
        connection: &Connection,
        is_stopping: impl Fn() -> bool,
    ) -> Result<(), Failure> {
        self.console
            .tell(format!("waiting for an autopilot on {connection}"));
        let mut clock = Clock::new(false, 0.0);
        let mut beat = Beat::every(1.0 / self.navigator.config().params.rate);
        while !is_stopping() {
            sleep(clock.wait_for(beat.next()));
            clock.update();
            if beat.is_due(clock.now()) {
                self.tick(clock.now());
                clock.update();
            }
        }
        // A mission that is stopped still gives its report.
        self.navigator.cancel_goal();
        self.tick(clock.now());
        drop(self.link);
        self.runtime.finish(&mut self.navigator);
        while let Some(remark) = self.runtime.poll_remark() {
            self.console.remark(remark);
        }
        self.console.finish();
        self.files.await_saves(Seconds::INFINITY)
    }

    fn tick(&mut self, now: Seconds) {
        let inputs = self.link.receive(now).into_iter();
        let handle = |input| self.navigator.handle(now, input).map(drop);
        let measured = inputs.map(handle).fold(Ok(()), both);
        let started = self.start_at_handover(now);
        let orders = self.next_orders(now);
        let wants_status = matches!(&orders, Some(Ok(orders)) if orders.wants_status());
        let give = |orders: Result<Orders, _>| orders?.give(&mut self.navigator, &mut self.files);
        let obeyed = orders.map_or(Ok(()), give);
        let saved = self.files.await_saves(0.0);

        let command = self.runtime.tick(&mut self.navigator, now);
        self.link.send(command);
        self.runtime.follow_up(&mut self.navigator, now);

        let mut answer = self
            .answers
            .next(command.unwrap_or_default(), &mut self.navigator);
        answer.refused = [obeyed, started, saved, measured]
            .into_iter()
            .fold(Ok(()), both)
            .err();
        answer.status = wants_status.then(|| full_status(&self.navigator));
        answer.notices.extend(self.link.take_notices());
        while let Some(remark) = self.runtime.poll_remark() {
            self.console.remark(remark);
        }
        self.console.show(now, answer, &self.link, &self.navigator);
    }

    /// One line of orders on each tick, so that each has an answer of its own. Lines that only bring `peers` do not count.
    fn next_orders(&mut self, now: Seconds) -> Option<Result<Orders, Failure>> {
        for mut line in self.orders.try_iter().take(MOST_LINES) {
            if let Ok(orders) = &mut line {
                orders.relay_peers(&mut self.navigator, now);
            }
            if !line.as_ref().is_ok_and(Orders::is_empty) {
                return Some(line);
            }
        }
        None
    }

    fn start_at_handover(&mut self, now: Seconds) -> Result<(), Failure> {
        // A vehicle that is found already handed over may not have sent its odometry yet.
        let has_control =
            self.link.has_control(now) && self.navigator.localizer().sample(now).is_ok();
        let had_control = std::mem::replace(&mut self.had_control, has_control);
        if let Some(order) = self
            .first_order
            .clone()
            .filter(|_| has_control && !had_control)
        {
            self.navigator.obey(order)?;
            self.first_order = None;
        }
        Ok(())
    }
}

/// From the standard input. The flight goes on when that ends, as it does at once under a service manager.
fn read_orders() -> io::Result<Receiver<Result<Orders, Failure>>> {
    let (sender, orders) = sync_channel(MOST_LINES);
    spawn("reading", move || {
        let mut input = io::stdin().lock();
        while let Ok(Some(line)) = next_line(&mut input) {
            if sender.send(line).is_err() {
                return;
            }
        }
    })?;
    Ok(orders)
}
