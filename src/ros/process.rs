//! What every part of the node needs of the process: its name, its threads and its log.

use r2r::QosProfile;
use std::{error::Error, fmt, io::Write, sync::OnceLock, thread, thread::JoinHandle};

pub const NAME: &str = "hover_nav";

pub type Fallible<T> = Result<T, Box<dyn Error>>;

static PROBE: OnceLock<fn()> = OnceLock::new();

/// Has each thread call `probe` as it handles a service call. Only a test's own program sets one.
pub fn set_probe(probe: fn()) {
    let _ = PROBE.set(probe);
}

pub fn call_probe() {
    if let Some(probe) = PROBE.get() {
        probe();
    }
}

pub fn spawn<T: Send + 'static>(
    name: &str,
    work: impl FnOnce() -> T + Send + 'static,
) -> Fallible<JoinHandle<T>> {
    Ok(thread::Builder::new().name(name.to_owned()).spawn(work)?)
}

/// A message that cannot be sent is no reason to stop flying.
pub fn sent(result: r2r::Result<()>) {
    if let Err(error) = result {
        r2r::log_warn!(NAME, "could not send a message: {error}");
    }
}

/// For when ROS's log cannot be relied on.
pub fn complain(message: impl fmt::Display) {
    let _ = writeln!(std::io::stderr(), "{NAME}: {message}");
}

/// A late subscriber gets the last message.
pub fn latched() -> QosProfile {
    QosProfile::default().keep_last(1).transient_local()
}
