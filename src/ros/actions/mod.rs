//! The actions that the node serves, and the table of their goals.

pub mod action;
pub mod goal_table;
pub mod navigate;
pub mod run_mission;
