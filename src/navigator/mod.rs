//! Composes the parts below it. Start at `tick.rs`, which shows how a touch becomes a command.

mod config;
mod dispatch;
mod inputs;
mod job;
mod maps;
mod orders;
mod parts;
mod placing;
mod readings;
mod safety;
mod status;
mod tick;
mod touch_sense;

pub use config::Config;
pub(crate) use config::PreparedMap;
pub use job::{Done, Job};
pub use parts::Navigator;
pub(crate) use status::Status;
