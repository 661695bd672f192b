//! The library and the command line, tested from outside. None of this needs ROS.

#[path = "../support/buildings.rs"]
mod buildings;
#[path = "../support/model.rs"]
mod model;
#[path = "../support/program.rs"]
mod program;

mod command_line;
mod docs;
mod exploring;
mod importing;
mod map_files;
mod mutations;
mod planning;
mod random_maps;
mod released;
