//! The solids of a building, for `simulate` and `import`. The navigator never sees them.

mod export;
mod extent;
mod outline;
mod scene;
mod shell;
mod solid;

pub use export::{gazebo_mesh, gazebo_world};
pub use extent::Extent;
pub use scene::World;
pub use shell::{Shell, Surroundings};
pub use solid::{Solid, Triangle};
