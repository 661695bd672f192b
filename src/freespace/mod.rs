//! From free space to regions, pipes and links: space that was flown through, or that a file describes.

mod learned;
mod sketch;
mod spots;
mod surfaces;
mod survey;
mod trail;

pub use spots::Spots;
pub use surfaces::{Surfaces, Target};
pub use survey::{Snapshot, Survey};
pub use trail::{CrumbId, Tracks};
