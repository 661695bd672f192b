//! What robots that share a map tell one another, and what this one has heard. `docs/several-robots.md` is its manual.

mod broadcast;
mod line;
mod peer;
mod radio;
mod rank;
mod roster;

pub use broadcast::{Claim, Intent, Queue, margin_for};
pub use line::Line;
pub use peer::Peer;
pub use radio::Radio;
pub use rank::Rank;
pub use roster::Roster;
