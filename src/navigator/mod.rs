//! Composes the parts below it. Start at `Navigator::tick`, which shows how a touch becomes a command.

mod clearance;
mod config;
mod input;
mod journal;
#[expect(
    clippy::module_inception,
    reason = "the type that the folder is named for"
)]
mod navigator;
mod status;
mod touch_sense;

pub use config::Config;
pub use input::{Input, NewMap, Order, Transform};
pub use journal::{Backlog, Call, FlightState, JournalEntry};
pub use navigator::Navigator;
pub(crate) use status::Status;
