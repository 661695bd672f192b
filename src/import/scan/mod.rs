//! Scans: OctoMap's trees, and clouds of points.

mod cloud;
mod octomap;
mod pcd;

pub use cloud::read_cloud;
pub use octomap::read_octomap;
pub use pcd::read_pcd;
