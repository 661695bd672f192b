//! The control thread.

use super::{
    Fallible, NAME, Task,
    action::Action,
    clock::{Beat, Clock},
    command::CommandOutput,
    diagnostics::Diagnostics,
    frames::Frames,
    inputs, map_files,
    outputs::Outputs,
    parameters::Parameters,
    services,
    wiring::Wiring,
    workers::{Pool, Workers},
};
use crate::{
    failure::Code,
    map_folder::MapFolder,
    navigator::{Job, Navigator},
    params::Params,
};
use r2r::std_msgs::msg::Header;
use std::{
    path::PathBuf,
    sync::{
        Arc,
        mpsc::{Receiver, SyncSender},
    },
    time::{Duration, Instant},
};

/// Seconds between status and feedback messages, by the node's clock, and diagnostics, by the wall's.
const STATUS_PERIOD: f64 = 0.2;
const DIAGNOSTICS_PERIOD: f64 = 0.5;
/// Seconds of the wall's clock between makings of a learned map that is growing.
const MAPPING_PERIOD: f64 = 2.0;
/// Waiting tasks go before a tick, so that it has the newest data, but hold it up no longer than this.
const LONGEST_BATCH: Duration = Duration::from_millis(2);

/// Its methods are in the modules beside this one, each with the topics or services that it handles.
pub struct Node {
    pub params: Arc<Params>,
    pub navigator: Navigator,
    pub clock: Clock,
    pub frames: Frames,
    pub command: CommandOutput,
    pub outputs: Outputs,
    pub diagnostics: Diagnostics,
    pub parameters: Parameters,
    pub action: Action,
    pub map_folder: MapFolder,
    pub last_saved: Option<PathBuf>,
    pub workers: Workers,
    /// The next job for the routing thread. A newer one replaces it.
    urgent: Option<Job>,
}

impl Node {
    pub fn new(wiring: &mut Wiring, params: Arc<Params>, to_control: &SyncSender<Task>) -> Fallible<Node> {
        let mut navigator = Navigator::new(params.clone());
        if !params.map.is_empty() {
            let (planner, warnings) = map_files::load(params.map.as_ref(), &params)?;
            for warning in warnings {
                r2r::log_warn!(NAME, "{}: {warning}", params.map);
            }
            navigator.set_map(planner);
        }
        let map = if params.map.is_empty() { "no map" } else { &params.map };
        r2r::log_info!(NAME, "starting in {}, with {map}", params.mode);
        let clock = Clock::new(wiring, &params)?;
        inputs::wire(wiring)?;
        services::wire(wiring)?;
        map_files::wire(wiring)?;
        Ok(Node {
            navigator,
            clock,
            frames: Frames::default(),
            command: CommandOutput::new(wiring, &params)?,
            outputs: Outputs::new(wiring)?,
            diagnostics: Diagnostics::new(wiring)?,
            parameters: Parameters::new(wiring, &params)?,
            action: Action::new(wiring)?,
            map_folder: MapFolder::new(&params)?,
            last_saved: None,
            workers: Workers::start(to_control)?,
            urgent: None,
            params,
        })
    }

    /// Until the command output is stopped.
    pub fn run(mut self, tasks: Receiver<Task>) -> Node {
        let [mut tick, mut status, mut diagnostics, mut mapping] =
            [1.0 / self.params.rate, STATUS_PERIOD, DIAGNOSTICS_PERIOD, MAPPING_PERIOD].map(Beat::every);
        let started = Instant::now();
        while !self.command.is_stopped() {
            self.clock.update();
            self.do_tasks(&tasks, self.clock.wait_for(tick.next));
            if tick.is_due(self.clock.now) {
                self.tick();
                let is_due = status.is_due(self.clock.now);
                self.publish_status(is_due);
                if is_due {
                    self.publish_feedback();
                }
                self.report_events();
            }
            if mapping.is_due(started.elapsed().as_secs_f64()) {
                self.navigator.refresh_map();
            }
            if diagnostics.is_due(started.elapsed().as_secs_f64()) {
                self.publish_diagnostics();
            }
        }
        self.navigator.abandon_goal(Code::Preempted.because("the node is shutting down"));
        self.report_events();
        self
    }

    /// Waits up to `patience` for the first.
    fn do_tasks(&mut self, tasks: &Receiver<Task>, patience: Duration) {
        let (mut next, began) = (tasks.recv_timeout(patience).ok(), Instant::now());
        self.clock.update();
        while let Some(task) = next {
            task(self);
            self.follow_tf();
            self.report_events();
            next = if began.elapsed() < LONGEST_BATCH { tasks.try_recv().ok() } else { None };
        }
    }

    fn tick(&mut self) {
        if let Some(command) = self.navigator.tick(self.clock.now) {
            let frame = if self.params.cmd_vel_frame == "body" { &self.frames.body } else { &self.frames.odom };
            self.command.send(command, Header { stamp: self.clock.stamp(), frame_id: frame.clone() });
        }
        while let Some(job) = self.navigator.poll_job() {
            if job.is_urgent() { self.urgent = Some(job) } else { start(job, &self.workers.mapping) }
        }
        if let Some(job) = self.urgent.take_if(|_| self.workers.routing.load() == 0) {
            start(job, &self.workers.routing);
        }
    }
}

fn start(job: Job, pool: &Pool) {
    pool.run_then(|| {
        let done = job.run();
        move |node: &mut Node| node.navigator.handle_done(done)
    });
}
