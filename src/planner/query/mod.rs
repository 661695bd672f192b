//! Serving one request: its places, its filters, the choice among routes, and the reason when there is none.

pub mod access_point;
pub mod choice;
pub mod closed;
pub mod explain;
pub mod filter;
pub mod journey;
pub mod ordering;
pub mod places;
pub mod request;
pub mod tour;
