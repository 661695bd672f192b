//! The services that the node answers, those for its parameters included.

pub mod map_files;
pub mod orders;
pub mod parameter_values;
pub mod parameters;
pub mod plan_service;
pub mod requests;
