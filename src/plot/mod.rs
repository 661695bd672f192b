//! Pictures of maps and flights.

#[cfg(feature = "cli")]
mod picture;
mod style;

#[cfg(feature = "cli")]
pub use picture::Picture;
pub use style::{arrow, region_colour};
