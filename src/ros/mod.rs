//! The ROS 2 node. Nothing else names r2r, tokio or futures.
//!
//! The control thread owns the navigator and sends its commands, and waits for nothing else. The spin
//! thread hands it each message and call. Replies leave on a thread of their own, and whatever is slow
//! runs on the workers. The main thread waits for a signal.

mod action;
mod arguments;
mod clock;
mod command;
mod convert;
mod diagnostics;
mod frames;
mod inputs;
mod map_files;
mod markers;
mod node;
mod outputs;
mod parameters;
mod replies;
mod services;
mod wiring;
mod workers;

use node::Node;
use std::{
    error::Error,
    io::Write,
    process::ExitCode,
    sync::{Arc, LazyLock, mpsc},
    thread::{self, JoinHandle},
};
use tokio::signal::unix::{SignalKind, signal};
use wiring::Wiring;

type Fallible<T> = Result<T, Box<dyn Error>>;
/// Something to do on the control thread.
type Task = Box<dyn FnOnce(&mut Node) + Send>;

const NAME: &str = "hover_nav";
/// Past this many tasks, messages wait in DDS, where a newer odometry replaces an older.
const MOST_TASKS: usize = 64;

/// Runs the node until SIGINT, SIGTERM or SIGHUP.
pub fn main() -> ExitCode {
    // r2r answers bad --ros-args with a panic.
    std::panic::set_hook(Box::new(|panic| {
        let cause = panic.payload().downcast_ref::<String>().cloned().unwrap_or_else(|| panic.to_string());
        complain(format_args!("cannot start: {cause}"));
        std::process::exit(2);
    }));
    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build();
    match runtime.map_err(Box::from).and_then(|runtime| runtime.block_on(run())) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            complain(error);
            ExitCode::from(2)
        }
    }
}

async fn run() -> Fallible<()> {
    let (mut interrupt, mut terminate) = (signal(SignalKind::interrupt())?, signal(SignalKind::terminate())?);
    let mut hang_up = signal(SignalKind::hangup())?;
    let mut wiring = Wiring::new()?;
    let params = Arc::new(arguments::read(&wiring.name)?);
    let (to_control, tasks) = mpsc::sync_channel(MOST_TASKS);
    let node = Node::new(&mut wiring, params, &to_control)?;
    let [command, on_panic, on_spin] = [(); 3].map(|()| node.command.clone());
    std::panic::set_hook(Box::new(move |panic| {
        on_panic.stop();
        complain(format_args!("internal error; zero was sent: {panic}"));
        std::process::exit(101);
    }));
    let replies = wiring.replies.clone();
    let spin = spawn("spin", move || wiring.spin(&to_control, || on_spin.is_stopped()))?;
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

fn spawn<T: Send + 'static>(name: &str, work: impl FnOnce() -> T + Send + 'static) -> Fallible<JoinHandle<T>> {
    Ok(thread::Builder::new().name(name.to_owned()).spawn(work)?)
}

/// Lets a test see what a panic does, on the thread that `HOVER_NAV_PANIC_IN` names.
fn panic_if_asked() {
    static DOOMED: LazyLock<Option<String>> = LazyLock::new(|| std::env::var("HOVER_NAV_PANIC_IN").ok());
    assert!(DOOMED.is_none() || DOOMED.as_deref() != thread::current().name(), "HOVER_NAV_PANIC_IN asked for this");
}

/// A message that cannot be sent is no reason to stop flying.
fn sent(result: r2r::Result<()>) {
    if let Err(error) = result {
        r2r::log_warn!(NAME, "could not send a message: {error}");
    }
}

fn complain(message: impl std::fmt::Display) {
    let _ = writeln!(std::io::stderr(), "{NAME}: {message}");
}
