//! The control thread.

use super::{
    Fallible, NAME,
    action::Action,
    clock::{Beat, Clock},
    command::CommandOutput,
    frames::Frames,
    inputs::Inputs,
    map_files::{self, MapFiles},
    outputs::Outputs,
    services::Services,
    workers::{Sequel, Workers},
};
use crate::{
    failure::Code,
    navigator::{Job, Navigator},
    params::Params,
};
use r2r::std_msgs::msg::Header;
use std::{
    sync::{Arc, mpsc},
    time::{Duration, Instant},
};

/// Seconds between status and feedback messages, by the node's clock, and diagnostics, by the wall's.
const STATUS_PERIOD: f64 = 0.2;
const DIAGNOSTICS_PERIOD: f64 = 0.5;
/// Seconds of the wall's clock between makings of a learned map that is growing.
const MAPPING_PERIOD: f64 = 2.0;

/// Its methods are in the modules beside this one, each with the topics or services that it handles.
pub struct Node {
    ros: r2r::Node,
    pub name: String,
    pub started: Instant,
    pub params: Arc<Params>,
    pub navigator: Navigator,
    pub clock: Clock,
    pub frames: Frames,
    pub inputs: Inputs,
    pub command: CommandOutput,
    pub outputs: Outputs,
    pub services: Services,
    pub map_files: MapFiles,
    pub action: Action,
    /// Each kind of work has threads of its own, so that the robot never waits behind a client.
    pub planning: Workers,
    pub filing: Workers,
    pub drawing: Workers,
    routing: Workers,
    /// The next job for `routing`. A newer one replaces it.
    urgent: Option<Job>,
    mapping: Workers,
    sequels: mpsc::Receiver<Sequel>,
}

impl Node {
    pub fn new(mut ros: r2r::Node, params: Arc<Params>) -> Fallible<Node> {
        let mut navigator = Navigator::new(params.clone());
        if !params.map.is_empty() {
            let (planner, warnings) = map_files::load(params.map.as_ref(), &params)?;
            for warning in warnings {
                r2r::log_warn!(NAME, "{}: {warning}", params.map);
            }
            navigator.set_map(planner);
        }
        r2r::log_info!(
            NAME,
            "starting in {}, with {}",
            params.mode,
            if params.map.is_empty() { "no map" } else { &params.map }
        );
        let (to_control, sequels) = mpsc::channel();
        Ok(Node {
            name: ros.fully_qualified_name()?,
            started: Instant::now(),
            navigator,
            clock: Clock::new(&ros, &params),
            frames: Frames::default(),
            inputs: Inputs::new(&mut ros)?,
            command: CommandOutput::new(&mut ros, &params)?,
            outputs: Outputs::new(&mut ros)?,
            services: Services::new(&mut ros)?,
            map_files: MapFiles::new(&mut ros, &params)?,
            action: Action::new(&mut ros)?,
            planning: Workers::new("planning", 2, &to_control)?,
            filing: Workers::new("filing", 1, &to_control)?,
            drawing: Workers::new("drawing", 1, &to_control)?,
            routing: Workers::new("routing", 1, &to_control)?,
            mapping: Workers::new("mapping", 1, &to_control)?,
            urgent: None,
            sequels,
            ros,
            params,
        })
    }

    pub fn stopper(&self) -> CommandOutput {
        self.command.clone()
    }

    /// Until the command output is stopped. Gives itself back, so that ROS stays up for the last zero.
    pub fn run(mut self) -> Node {
        let [mut tick, mut status, mut diagnostics, mut mapping] =
            [1.0 / self.params.rate, STATUS_PERIOD, DIAGNOSTICS_PERIOD, MAPPING_PERIOD].map(Beat::every);
        while !self.command.is_stopped() {
            self.clock.update();
            self.ros.spin_once(Duration::from_secs_f64((tick.next - self.clock.now).clamp(1e-4, 0.05)));
            self.clock.update();
            self.hear_inputs();
            self.follow_tf();
            while let Ok(sequel) = self.sequels.try_recv() {
                sequel(&mut self);
            }
            if tick.is_due(self.clock.now) {
                self.tick();
                let is_due = status.is_due(self.clock.now);
                self.publish_status(is_due);
                if is_due {
                    self.publish_feedback();
                }
            }
            self.report_events();
            self.answer_services();
            self.answer_map_files();
            self.answer_action();
            if mapping.is_due(self.started.elapsed().as_secs_f64()) {
                self.navigator.refresh_map();
            }
            if diagnostics.is_due(self.started.elapsed().as_secs_f64()) {
                self.publish_diagnostics();
            }
        }
        self.navigator.abandon_goal(Code::Preempted.because("the node is shutting down"));
        self.report_events();
        self
    }

    fn tick(&mut self) {
        if let Some(command) = self.navigator.tick(self.clock.now) {
            let frame = if self.params.cmd_vel_frame == "body" { &self.frames.body } else { &self.frames.odom };
            self.command.send(command, Header { stamp: self.clock.stamp(), frame_id: frame.clone() });
        }
        while let Some(job) = self.navigator.poll_job() {
            if job.is_urgent() { self.urgent = Some(job) } else { start(job, &self.mapping) }
        }
        if let Some(job) = self.urgent.take_if(|_| self.routing.load() == 0) {
            start(job, &self.routing);
        }
    }
}

fn start(job: Job, workers: &Workers) {
    workers.run_then(|| {
        let done = job.run();
        move |node: &mut Node| node.navigator.handle_done(done)
    });
}
