//! The ROS 2 node. Nothing else names r2r, tokio or futures.
//!
//! One thread spins, feeds the navigator and sends its commands. Whatever is slow runs on the
//! workers. The main thread serves parameters and waits for a signal.

mod action;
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
mod services;
mod workers;

use futures::{FutureExt, Stream, StreamExt};
use node::Node;
use std::{error::Error, io::Write, pin::Pin, process::ExitCode, sync::Arc};
use tokio::signal::unix::{SignalKind, signal};

type Fallible<T> = Result<T, Box<dyn Error>>;
type Incoming<T> = Pin<Box<dyn Stream<Item = T> + Send>>;
type Calls<S> = Incoming<r2r::ServiceRequest<S>>;

const NAME: &str = "hover_nav";

/// The next message, if one is waiting. r2r drops the newest of more than ten, so every stream is
/// drained after each spin.
fn waiting<T>(stream: &mut Incoming<T>) -> Option<T> {
    stream.next().now_or_never().flatten()
}

/// Deep enough that a burst of calls from many clients is never overwritten unanswered.
fn serve<S: r2r::WrappedServiceTypeSupport + 'static>(ros: &mut r2r::Node, name: &str) -> Fallible<Calls<S>> {
    Ok(Box::pin(ros.create_service::<S>(name, r2r::QosProfile::services_default().keep_last(1000))?))
}

fn latched() -> r2r::QosProfile {
    r2r::QosProfile::default().keep_last(1).transient_local()
}

/// A message that cannot be sent, as to a client that has gone, is no reason to stop flying.
fn sent(result: r2r::Result<()>) {
    if let Err(error) = result {
        r2r::log_warn!(NAME, "could not send a message: {error}");
    }
}

fn complain(message: impl std::fmt::Display) {
    let _ = writeln!(std::io::stderr(), "{NAME}: {message}");
}

/// Runs the node until SIGINT or SIGTERM.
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
    let mut ros = r2r::Node::create(r2r::Context::create()?, NAME, "")?;
    let params = Arc::new(parameters::read(&ros.fully_qualified_name()?)?);
    let parameter_services = parameters::serve(&mut ros, &params)?;
    let node = Node::new(ros, params)?;
    let (stopper, panic_stopper) = (node.stopper(), node.stopper());
    std::panic::set_hook(Box::new(move |panic| {
        panic_stopper.stop();
        complain(format_args!("internal error; zero was sent: {panic}"));
        std::process::exit(101);
    }));
    let control = std::thread::Builder::new().name("control".to_owned()).spawn(move || node.run())?;
    tokio::select! {
        _ = interrupt.recv() => {}
        _ = terminate.recv() => {}
        _ = hang_up.recv() => {}
        () = parameter_services => {}
    }
    stopper.stop();
    // The node lives until the process ends, since a worker may still be using it.
    std::mem::forget(control.join());
    Ok(())
}
