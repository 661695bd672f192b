//! The ROS 2 node. Nothing else names r2r, tokio or futures.
//!
//! The control thread owns the navigator and sends its commands, and waits for nothing else. The spin
//! thread hands it each message and call. Replies leave on a thread of their own, and whatever is slow
//! runs in a pool. The main thread waits for a signal.

mod actions;
mod arguments;
mod convert;
#[cfg(feature = "cli")]
mod drift_relay;
mod executor;
mod node;
mod process;
mod replies;
mod services;
mod topics;

use crate::runtime::spawn;
#[cfg(feature = "cli")]
pub use drift_relay::main as drift_main;
use executor::Executor;
use node::Node;
use process::{Fallible, NAME, complain};
use replies::Replies;
use std::process::ExitCode;
use tokio::signal::unix::{SignalKind, signal};
use topics::command::CommandOutput;

/// The exit statuses of a node that could not start, and of one that panicked.
const BAD_START: u8 = 2;
const PANICKED: u8 = 101;

/// Runs the node until SIGINT, SIGTERM or SIGHUP.
pub fn main() -> ExitCode {
    // r2r answers bad --ros-args with a panic.
    std::panic::set_hook(Box::new(|panic| {
        let cause = panic.payload().downcast_ref::<String>().cloned();
        complain(format_args!(
            "cannot start: {}",
            cause.unwrap_or_else(|| panic.to_string())
        ));
        std::process::exit(BAD_START.into());
    }));
    let runtime = tokio::runtime::Builder::new_current_thread()
        .enable_all()
        .build();
    match runtime
        .map_err(Box::from)
        .and_then(|runtime| runtime.block_on(run()))
    {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            complain(error);
            ExitCode::from(BAD_START)
        }
    }
}

async fn run() -> Fallible<()> {
    let mut interrupt = signal(SignalKind::interrupt())?;
    let mut terminate = signal(SignalKind::terminate())?;
    let mut hang_up = signal(SignalKind::hangup())?;
    let ros = r2r::Node::create(r2r::Context::create()?, NAME, "")?;
    let params = arguments::read(&ros.fully_qualified_name()?)?;
    let replies = Replies::start()?;
    let (mut executor, tasks) = Executor::new(ros, replies.clone());
    let node = Node::new(&mut executor, params)?;
    let command = node.command_output();
    stop_on_panic(command.clone());
    let watched = command.clone();
    let spin = spawn("spin", move || executor.spin(|| watched.is_stopped()))?;
    let control = spawn("control", move || node.run(tasks))?;
    tokio::select! {
        _ = interrupt.recv() => {}
        _ = terminate.recv() => {}
        _ = hang_up.recv() => {}
    }
    command.stop();
    // ROS stays up until the process ends, since a worker may still be using it.
    std::mem::forget((control.join(), spin.join()));
    replies.flush();
    Ok(())
}

fn stop_on_panic(command: CommandOutput) {
    std::panic::set_hook(Box::new(move |panic| {
        command.stop();
        complain(format_args!("internal error; zero was sent: {panic}"));
        std::process::exit(PANICKED.into());
    }));
}
