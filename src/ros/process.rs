//! What every part of the node needs of the process: its name and its log.

use r2r::QosProfile;
use std::{error::Error, fmt, io::Write};

pub const NAME: &str = "hover_nav";

pub type Fallible<T> = Result<T, Box<dyn Error>>;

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
