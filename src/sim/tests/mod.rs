//! The navigator flying `simulate`'s body in the house, on a virtual clock.

mod battery;
mod blocked;
mod campaigns;
mod claims;
mod closures;
mod exploring;
mod faults;
mod flying;
mod localizing;
mod monitoring;
#[allow(missing_docs, reason = "it adds to a type that the benchmarks see")]
mod rig;
mod wandering;
