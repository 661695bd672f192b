//! The control thread: it owns the navigator and the node's parts, and says which part handles what.

use super::{
    actions::{
        action::{ActionKind, ActionServer},
        navigate, run_mission,
    },
    convert,
    executor::{ControlTask, Executor},
    process::{Fallible, NAME},
    replies::Call,
    services::{
        map_files::{LoadedMap, MapFiles},
        orders,
        parameters::{self, ParameterServer},
        plan_service::PlanService,
    },
    topics::{
        command::CommandOutput,
        diagnostics::Diagnostics,
        inputs,
        outputs::{Outputs, PEERS_TOPIC},
    },
};
use crate::{
    base::{
        failure::{ErrorCode, Failure},
        geometry::Seconds,
    },
    behavior::Event,
    map::MapFolder,
    navigator::{Config, Navigator, NewMap, Order},
    params::Params,
    runtime::{Beat, Clock, Runtime},
};
use r2r::{
    QosProfile, WrappedTypesupport,
    action_msgs::srv::CancelGoal,
    builtin_interfaces::msg::Time,
    hover_nav::{
        action::{Navigate, RunMission},
        srv,
    },
    rcl_interfaces::srv as rcl,
    rosgraph_msgs::msg::Clock as ClockMessage,
};
use std::{
    sync::mpsc::Receiver,
    time::{Duration, Instant},
};

/// Seconds between status and feedback messages, by the node's clock, and diagnostics, by the wall's.
const STATUS_PERIOD: Seconds = 0.2;
const DIAGNOSTICS_PERIOD: Seconds = 0.5;
/// Waiting tasks go before a tick, so that it has the newest data, but hold it up no longer than this.
const LONGEST_BATCH: Duration = Duration::from_millis(2);
/// Of odometry only the newest message matters. Of contacts, transforms and other robots, every one does.
const CONTACTS_QUEUED: usize = 200;
const TRANSFORMS_QUEUED: usize = 100;
const PEERS_QUEUED: usize = 100;
/// Each pack of a battery has a message of its own.
const PACKS_QUEUED: usize = 16;

pub struct Node {
    navigator: Navigator,
    clock: Clock,
    command: CommandOutput,
    runtime: Runtime,
    outputs: Outputs,
    diagnostics: Diagnostics,
    parameters: ParameterServer,
    navigate: ActionServer<Navigate::Action>,
    run_mission: ActionServer<RunMission::Action>,
    planning: PlanService,
    map_files: MapFiles,
}

impl Node {
    pub fn new(executor: &mut Executor<Node>, params: Params) -> Fallible<Node> {
        let config = params.config()?;
        let map = first_map(&config)?;
        let folder = MapFolder::new(&params.map_folder, &params.map, params.map_limits())?;
        let (mut navigator, runtime) = Runtime::start(config, folder.clone())?;
        if let Some(map) = map {
            navigator.obey(Order::UseMap(map))?;
        }
        subscribe(executor, &params)?;
        serve(executor)?;
        serve_parameters(executor)?;
        let on_filed =
            executor.callback(|node, filed| node.map_files.finish(filed, &mut node.navigator));
        let on_goal = executor.callback(|node, uuid| node.navigate.announce(&uuid));
        let on_mission = executor.callback(|node, uuid| node.run_mission.announce(&uuid));
        let ros = executor.ros();
        Ok(Node {
            navigator,
            clock: Clock::new(params.use_sim_time, params.odom_timeout),
            command: CommandOutput::new(ros, params.cmd_vel_stamped)?,
            runtime,
            outputs: Outputs::new(ros, !params.robot_name.is_empty())?,
            diagnostics: Diagnostics::new(ros)?,
            navigate: ActionServer::new(ros, on_goal)?,
            run_mission: ActionServer::new(ros, on_mission)?,
            planning: PlanService::new(ros)?,
            map_files: MapFiles::new(folder, on_filed)?,
            parameters: ParameterServer::new(ros)?,
        })
    }

    pub fn command_output(&self) -> CommandOutput {
        self.command.clone()
    }

    fn params(&self) -> &Params {
        &self.navigator.config().params
    }

    /// Until the command output is stopped.
    pub fn run(mut self, tasks: Receiver<ControlTask<Node>>) -> Node {
        let mut tick = Beat::every(1.0 / self.params().rate);
        let mut status = Beat::every(STATUS_PERIOD);
        let mut diagnostics = Beat::every(DIAGNOSTICS_PERIOD);
        let started = Instant::now();
        while !self.command.is_stopped() {
            self.clock.update();
            self.do_tasks(&tasks, self.clock.wait_for(tick.next()));
            if tick.is_due(self.clock.now()) {
                self.tick(status.is_due(self.clock.now()));
            }
            self.navigate.repeat_statuses();
            self.run_mission.repeat_statuses();
            if diagnostics.is_due(started.elapsed().as_secs_f64()) {
                self.diagnostics
                    .publish(&self.navigator, &self.clock, &self.command);
            }
        }
        let _ = self.navigator.obey(Order::Abort(
            ErrorCode::Preempted.because("the node is shutting down"),
        ));
        self.report_events();
        self.runtime.finish(&mut self.navigator);
        self.report_events();
        self
    }

    /// Waits up to `patience` for the first.
    fn do_tasks(&mut self, tasks: &Receiver<ControlTask<Node>>, patience: Duration) {
        let mut next = tasks.recv_timeout(patience).ok();
        let began = Instant::now();
        self.clock.update();
        while let Some(task) = next {
            task(self);
            self.report_events();
            next = if began.elapsed() < LONGEST_BATCH {
                tasks.try_recv().ok()
            } else {
                None
            };
        }
    }

    fn tick(&mut self, is_status_due: bool) {
        if let Some(command) = self.runtime.tick(&mut self.navigator, self.clock.now()) {
            let frames = self.navigator.localizer().frames();
            let frame = frames.name(self.params().cmd_vel_frame);
            self.command
                .send(command, convert::header(&self.clock, frame));
        }
        self.runtime
            .follow_up(&mut self.navigator, self.clock.now());
        if let Some(broadcast) = self.navigator.poll_broadcast() {
            self.outputs.publish_broadcast(broadcast);
        }
        self.outputs
            .publish_status(is_status_due, &self.navigator, &self.clock);
        if is_status_due {
            self.navigate.publish_feedback(&self.navigator);
            self.run_mission.publish_feedback(&self.navigator);
        }
        self.report_events();
    }

    fn report_events(&mut self) {
        while let Some(remark) = self.runtime.poll_remark() {
            match remark {
                Ok(news) => r2r::log_info!(NAME, "{news}"),
                Err(warning) => r2r::log_warn!(NAME, "{warning}"),
            }
        }
        while let Some(event) = self.navigator.poll_event() {
            match event {
                Event::GoalEnded {
                    id,
                    outcome,
                    replans,
                } => {
                    let failure = outcome.as_ref().err();
                    log_ending(failure, "the goal was reached");
                    self.navigate
                        .end(id, failure, navigate::result(failure, replans));
                }
                Event::MissionEnded { id, report } => {
                    let failure = report.failure.as_ref();
                    log_ending(failure, "the mission is done");
                    self.run_mission
                        .end(id, failure, run_mission::result(&report));
                }
                Event::StepEnded(step) => {
                    r2r::log_info!(NAME, "{step}");
                    self.outputs.publish_step(&run_mission::step_outcome(&step));
                }
                Event::Route(line) => {
                    let header =
                        convert::header(&self.clock, self.navigator.localizer().frames().map());
                    self.outputs.publish_route(line, header);
                }
                Event::Notice(text) => r2r::log_info!(NAME, "{text}"),
                Event::Collision(_) => {}
            }
        }
    }
}

fn log_ending(failure: Option<&Failure>, success: &str) {
    let text = failure.map_or(success.to_owned(), convert::text);
    r2r::log_info!(NAME, "{text}");
}

fn first_map(config: &Config) -> Fallible<Option<NewMap>> {
    let Params { map, mode, .. } = &config.params;
    if map.is_empty() {
        r2r::log_info!(NAME, "starting in {}, with no map", mode.name());
        return Ok(None);
    }
    let loaded = LoadedMap::load(map.into(), config)?;
    for warning in loaded.warnings {
        r2r::log_warn!(NAME, "{map}: {warning}");
    }
    r2r::log_info!(NAME, "starting in {}, with {map}", mode.name());
    Ok(Some(loaded.map))
}

fn subscribe(executor: &mut Executor<Node>, params: &Params) -> Fallible<()> {
    // Best effort hears any publisher.
    let sensor = |depth| QosProfile::sensor_data().keep_last(depth);
    if params.use_sim_time {
        executor.subscribe("/clock", sensor(1), |node, message: ClockMessage| {
            let Time { sec, nanosec } = message.clock;
            node.clock.hear(Duration::new(sec.max(0) as u64, nanosec))
        })?;
    }
    let kept = QosProfile::default()
        .keep_last(TRANSFORMS_QUEUED)
        .transient_local();
    let touch = || sensor(CONTACTS_QUEUED);
    listen(executor, "/tf", sensor(TRANSFORMS_QUEUED), inputs::tf)?;
    listen(executor, "/tf_static", kept, inputs::tf_static)?;
    listen(executor, "odom", sensor(1), inputs::odometry)?;
    listen(executor, "contacts", touch(), inputs::contacts)?;
    listen(executor, "bump", touch(), inputs::bump)?;
    listen(executor, "wrench", touch(), inputs::wrench)?;
    listen(executor, "switches", touch(), inputs::switches)?;
    listen(executor, "imu", touch(), inputs::imu)?;
    listen(executor, "enable", sensor(1), inputs::enable)?;
    listen(executor, "battery", sensor(PACKS_QUEUED), inputs::battery)?;
    executor.subscribe("initialpose", sensor(1), |node, message| {
        inputs::initial_pose(&message, &mut node.navigator)
    })?;
    executor.subscribe("goal_pose", QosProfile::default(), |node, message| {
        inputs::goal_pose(&message, &mut node.navigator)
    })?;
    if !params.robot_name.is_empty() {
        listen(executor, PEERS_TOPIC, sensor(PEERS_QUEUED), inputs::peer)?;
    }
    Ok(())
}

/// A topic whose messages `pass_on` gives to the navigator.
fn listen<T: WrappedTypesupport + Send + 'static>(
    executor: &mut Executor<Node>,
    topic: &str,
    qos: QosProfile,
    pass_on: fn(T, &Clock, &mut Navigator),
) -> Fallible<()> {
    executor.subscribe(topic, qos, move |node, message| {
        pass_on(message, &node.clock, &mut node.navigator)
    })
}

fn serve(executor: &mut Executor<Node>) -> Fallible<()> {
    executor.answer::<srv::SetMode::Service>("~/set_mode", |node, request| {
        orders::set_mode(request, &mut node.navigator)
    })?;
    executor.answer::<srv::SetClosed::Service>("~/set_closed", |node, request| {
        orders::set_closed(request, &mut node.navigator)
    })?;
    executor.answer::<srv::SetPose::Service>("~/set_pose", |node, request| {
        orders::set_pose(request, &mut node.navigator)
    })?;
    executor.answer::<srv::MarkPlace::Service>("~/mark_place", |node, request| {
        orders::mark_place(request, &mut node.navigator)
    })?;
    executor.serve("~/plan_route", |node, call| {
        node.planning.plan(call, &node.navigator, &node.clock)
    })?;
    executor.serve("~/plan_tour", |node, call| {
        node.planning.plan_tour(call, &node.navigator, &node.clock)
    })?;
    executor.answer::<srv::PauseMission::Service>("~/pause_mission", |node, request| {
        orders::pause_mission(request, &mut node.navigator)
    })?;
    executor.serve("~/load_map", |node, call| {
        node.map_files.load(call, &mut node.navigator)
    })?;
    executor.serve("~/save_map", |node, call| {
        node.map_files.save(call, &mut node.navigator)
    })?;
    serve_action(executor, |node| {
        (&mut node.navigate, &mut node.navigator, &node.clock)
    })?;
    serve_action(executor, |node| {
        (&mut node.run_mission, &mut node.navigator, &node.clock)
    })
}

/// Picks out one action's server, and what that needs.
type ActionParts<A> = fn(&mut Node) -> (&mut ActionServer<A>, &mut Navigator, &Clock);

fn serve_action<A: ActionKind>(
    executor: &mut Executor<Node>,
    parts: ActionParts<A>,
) -> Fallible<()> {
    executor.serve(A::name_of("send_goal").leak(), move |node, call| {
        let (server, navigator, clock) = parts(node);
        server.send_goal(call, navigator, clock)
    })?;
    executor.serve(A::name_of("get_result").leak(), move |node, call| {
        parts(node).0.get_result(call)
    })?;
    executor.serve(
        A::name_of("cancel_goal").leak(),
        move |node, call: Call<CancelGoal::Service>| {
            let (server, navigator, _) = parts(node);
            let response = server.cancel_goal(call.request(), navigator);
            call.reply(response)
        },
    )
}

fn serve_parameters(executor: &mut Executor<Node>) -> Fallible<()> {
    executor.answer::<rcl::ListParameters::Service>("~/list_parameters", |node, request| {
        parameters::list(request, node.params())
    })?;
    executor.answer::<rcl::GetParameters::Service>("~/get_parameters", |node, request| {
        parameters::get(request, node.params())
    })?;
    executor
        .answer::<rcl::GetParameterTypes::Service>("~/get_parameter_types", |node, request| {
            parameters::get_types(request, node.params())
        })?;
    executor
        .answer::<rcl::DescribeParameters::Service>("~/describe_parameters", |node, request| {
            parameters::describe(request, node.params())
        })?;
    executor.answer::<rcl::SetParameters::Service>("~/set_parameters", |node, request| {
        node.parameters
            .set(request, &mut node.navigator, &node.clock)
    })?;
    executor.answer::<rcl::SetParametersAtomically::Service>(
        "~/set_parameters_atomically",
        |node, request| {
            node.parameters
                .set_atomically(request, &mut node.navigator, &node.clock)
        },
    )
}
