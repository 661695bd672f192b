//! The library and the command line, tested from outside. None of this needs ROS.

#[path = "../support/buildings.rs"]
mod buildings;
#[path = "../support/confined.rs"]
mod confined;
#[path = "../support/driver.rs"]
mod driver;
#[path = "../support/explored.rs"]
mod explored;
#[path = "../support/fleet_trials.rs"]
mod fleet_trials;
#[path = "../support/imported.rs"]
mod imported;
#[path = "../support/mission_trials.rs"]
mod mission_trials;
#[path = "../support/model.rs"]
mod model;
#[path = "../support/program.rs"]
mod program;
#[path = "../support/touch_trials.rs"]
mod touch_trials;
#[path = "../support/tubes.rs"]
mod tubes;

mod calibrating;
mod command_line;
mod confined_spaces;
mod docs;
mod drive;
mod exploring;
mod formats;
mod goals;
mod importing;
mod inspecting;
mod layout;
mod learned_maps;
mod localizing;
mod map_files;
mod meshes;
mod missions;
mod mutations;
mod openings;
mod planning;
mod profiles;
mod random_maps;
mod real_buildings;
mod recording;
mod released;
mod reports;
mod roaming;
mod route_graphs;
mod safe_defaults;
mod scans;
mod several_robots;
mod shells;
mod simple_maps;
mod surfaces;
mod touch;
mod tours;
mod worlds;
