//! The options with which `import`, `simulate`, `view` and `world` read a building.

use super::output::{refuse_overwriting, warn};
use crate::{
    base::failure::Failure,
    import::{Building, ReadOptions, read_building},
};
use itertools::Itertools;
use std::path::{Path, PathBuf};

#[derive(clap::Args)]
pub struct BuildingArgs {
    #[command(flatten)]
    pub options: ReadOptions,
}

impl BuildingArgs {
    /// Warns of all that was dropped or guessed. None of the `outputs` may be a file that the building names.
    pub fn read(&self, path: &Path, outputs: &[Option<&PathBuf>]) -> Result<Building, Failure> {
        let building = read_building(path, &self.options)?;
        refuse_overwriting(outputs, &building.files.iter().map(Some).collect_vec())?;
        building.notes.iter().for_each(warn);
        Ok(building)
    }
}
