//! A flight as an MCAP file: writing it, reading it, and replaying it. `docs/recordings.md` has the format.

mod flight;
mod folder;
mod format;
mod foxglove;
mod narrator;
mod reader;
mod recorder;
mod replay;
mod writer;

pub use flight::{Flight, Moment};
pub use folder::RecordingFolder;
pub use format::Subject;
pub use reader::is_mcap;
pub use recorder::{Recorder, Remark, Target};
pub use replay::{Mismatch, Replay};
