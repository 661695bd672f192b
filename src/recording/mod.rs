//! A flight as an MCAP file: writing it, reading it, and replaying it. `docs/recordings.md` has the format.

mod ending;
mod flight;
mod folder;
mod format;
mod foxglove;
mod narrator;
mod reader;
mod recorder;
mod replay;
mod writer;

pub use flight::{Moment, RecordedFlight};
pub use folder::RecordingFolder;
pub use format::Subject;
pub use reader::is_mcap;
pub use recorder::{Recorder, RecordingTarget, Remark};
pub use replay::{Mismatch, Replay};
