//! Named threads, and the hook by which a test makes one of them panic.

use std::{io, sync::OnceLock, thread, thread::JoinHandle};

static PROBE: OnceLock<fn()> = OnceLock::new();

/// Has each thread call `probe` as it takes up a piece of work. Only a test's own program sets one.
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
) -> io::Result<JoinHandle<T>> {
    thread::Builder::new().name(name.to_owned()).spawn(work)
}
