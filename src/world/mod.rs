//! The solids of a Gazebo world, for `simulate` and `import`.

mod poses;
mod scene;
mod sdf;
mod solid;
mod xml;

pub use scene::World;
pub use solid::Solid;

/// The built-in world, which is also the one that Gazebo flies.
pub const HOUSE: &str = include_str!("../../config/worlds/house.sdf");
