//! The navigator flying `simulate`'s body in the house, on a virtual clock.

mod blocked;
mod campaigns;
mod closures;
mod exploring;
mod faults;
mod flying;
mod monitoring;
mod rig;
mod wandering;
