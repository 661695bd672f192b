//! What every live link needs round its navigator: a clock, threads for the slow work, autosaving and recording.

mod autosave;
mod clock;
mod live;
mod lockstep;
mod pool;
mod threads;

pub use clock::{Beat, Clock};
pub use live::Runtime;
pub use lockstep::Lockstep;
pub use pool::Pool;
pub use threads::{call_probe, set_probe, spawn};
