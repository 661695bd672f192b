//! The library and the command line, tested from outside. None of this needs ROS.

#[path = "../support/model.rs"]
mod model;
#[path = "../support/program.rs"]
mod program;

mod command_line;
mod map_files;
mod planning;
mod random_maps;
