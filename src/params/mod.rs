//! Reads and checks the parameters.

mod body;
mod choice;
mod error;
mod file;
mod table;
mod value;

pub(crate) use choice::{OdometryGrade, SimulatedSensor};
pub(crate) use error::ParameterError;
pub(crate) use file::{apply_file, names_node};
pub use table::Params;
pub(crate) use table::{Description, LIVE};
pub(crate) use value::ParameterValue;
