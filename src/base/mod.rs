//! Geometry, graphs, errors, and the reading of files and text. Nothing here knows of maps or robots.

pub mod divide;
pub mod document;
pub mod failure;
pub mod file;
pub mod file_error;
pub mod filter;
pub mod geometry;
pub mod graph;
pub mod job;
pub mod parallel;
pub mod point_index;
pub mod reader;
pub mod scalar;
pub mod search;
pub mod spelling;
