//! The parameters, as the commands that fly take them.

use crate::{
    base::{
        failure::{Failure, invalid},
        file_error::FileError,
    },
    map::Map,
    params::Params,
};
use std::path::{Path, PathBuf};

#[derive(clap::Args)]
pub struct ParameterArgs {
    /// A parameter file, as the node takes
    #[arg(long = "params", value_name = "FILE")]
    pub file: Option<PathBuf>,
    /// Set one parameter; a list is A,B,C. May be repeated
    #[arg(long, value_name = "KEY=VALUE")]
    set: Vec<String>,
}

impl ParameterArgs {
    pub fn read(&self) -> Result<Params, Failure> {
        let mut params = match &self.file {
            Some(path) => Params::load(path).map_err(|error| invalid(error.to_string()))?,
            None => Params::default(),
        };
        apply_settings(&mut params, &self.set)?;
        Ok(params)
    }
}

/// Each is `KEY=VALUE`.
pub fn apply_settings(params: &mut Params, settings: &[String]) -> Result<(), Failure> {
    for setting in settings {
        let malformed = || invalid(format!("--set {setting}: write it as KEY=VALUE"));
        let (key, value) = setting.split_once('=').ok_or_else(malformed)?;
        // ROS writes KEY:=VALUE.
        params.set(key.trim().trim_end_matches(':'), value)?;
    }
    Ok(())
}

/// The map of `--map`, or else that of the parameter `map`.
pub fn given_map(flag: Option<&Path>, params: &Params) -> Result<Option<Map>, FileError> {
    let parameter = (!params.map.is_empty()).then(|| Path::new(&params.map));
    flag.or(parameter)
        .map(|path| Map::load_for_flight(path, params.map_limits()))
        .transpose()
}
