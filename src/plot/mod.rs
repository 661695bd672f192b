//! Pictures of maps and flights.

#[cfg(feature = "cli")]
mod picture;
#[cfg(feature = "cli")]
mod ply;
#[cfg(feature = "cli")]
mod storeys;
mod style;
#[cfg(feature = "cli")]
mod timeline;

#[cfg(feature = "cli")]
pub use picture::{MOST_TRACK_POINTS, Picture};
#[cfg(feature = "cli")]
pub use ply::surfaces_as_ply;
#[cfg(feature = "cli")]
pub use storeys::{Storey, storeys};
pub use style::{arrow, middle_of, region_colour};
