//! From free space to regions, pipes and links: space that was flown through, or that a file describes.

mod field;
mod learned;
mod roadmap;
mod rooms;
mod sketch;
mod spots;
mod surfaces;
mod survey;
mod trail;

pub use field::{Field, MOST_CELLS};
pub use roadmap::roadmap;
pub use rooms::Rooms;
pub use spots::Spots;
pub use surfaces::{Surfaces, Target};
pub use survey::{Snapshot, Survey};
pub use trail::{CrumbId, Tracks};
