//! PX4, ArduCopter and ArduSub over MAVLink, translated to and from the navigator's inputs and commands.

mod connection;
mod control;
mod firmware;
mod frames;
mod link;
mod measurements;
mod resets;
mod sender;
mod streams;
mod vehicle;

pub use connection::Connection;
pub use link::Link;
pub use vehicle::Vehicle;
