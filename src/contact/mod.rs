//! From contact messages to touches, and from touches and lack of travel to collisions.

mod collision;
mod filter;

pub use collision::{CollisionCounts, CollisionDetector};
pub use filter::{
    Contact, ContactConfig, ContactContext, ContactFilter, ContactFrame, Sensing, Touch,
};
