//! The options with which `import`, `simulate`, `view` and `world` read a building.

use super::{
    output::{refuse_overwriting, warn},
    places::numbers,
};
use crate::{
    base::{failure::Failure, geometry::Bounds, scalar::number},
    import::{Building, ReadOptions, Unknown, Up, read_building},
};
use itertools::Itertools;
use std::path::{Path, PathBuf};

#[derive(clap::Args)]
#[command(next_help_heading = "Reading a building")]
pub struct BuildingArgs {
    /// Where to look first for model:// and package://. It may be given more than once
    #[arg(long, value_name = "DIR", value_parser = folder)]
    model_path: Vec<PathBuf>,
    /// The height of a floor plan's rooms [default: 2.5], or of a lid above the ground
    #[arg(long, value_name = "H", value_parser = positive)]
    ceiling: Option<f64>,
    /// Multiplies a mesh or a cloud: 0.001 for one in millimetres [default: 1]
    #[arg(long, value_name = "S", value_parser = positive)]
    scale: Option<f64>,
    /// The axis of a mesh or a cloud that points up [default: what the file says, or z]
    #[arg(long, ignore_case = true)]
    up: Option<Up>,
    /// Two opposite corners of the box to keep to
    #[arg(long, value_name = "X,Y,Z,X,Y,Z", allow_hyphen_values = true, value_parser = corners)]
    bounds: Option<Bounds>,
    /// What a scan did not see [default: free for a cloud, and otherwise blocked]
    #[arg(long, ignore_case = true)]
    unknown: Option<Unknown>,
    /// Go on although a solid could not be read
    #[arg(long)]
    allow_missing: bool,
    /// Place a world's models by its saved <state>, as Gazebo Classic does
    #[arg(long)]
    use_state: bool,
}

impl BuildingArgs {
    pub fn options(&self) -> ReadOptions {
        ReadOptions {
            model_paths: self.model_path.clone(),
            ceiling: self.ceiling,
            scale: self.scale,
            up: self.up,
            bounds: self.bounds,
            unknown: self.unknown,
            allows_missing: self.allow_missing,
            uses_state: self.use_state,
        }
    }

    /// Warns of all that was dropped or guessed. None of the `outputs` may be a file that the building names.
    pub fn read(&self, path: &Path, outputs: &[Option<&PathBuf>]) -> Result<Building, Failure> {
        let building = read_building(path, &self.options())?;
        refuse_overwriting(outputs, &building.files.iter().map(Some).collect_vec())?;
        building.notes.iter().for_each(warn);
        Ok(building)
    }
}

fn folder(text: &str) -> Result<PathBuf, String> {
    Some(PathBuf::from(text))
        .filter(|path| path.is_dir())
        .ok_or_else(|| "there is no such folder".to_owned())
}

fn positive(text: &str) -> Result<f64, String> {
    Some(number(text)?)
        .filter(|&value| value > 0.0)
        .ok_or_else(|| "it must be above 0".to_owned())
}

fn corners(text: &str) -> Result<Bounds, String> {
    let values = numbers(text)?;
    let (&[first, second], []) = values.as_chunks::<3>() else {
        return Err(format!(
            "a box is X,Y,Z,X,Y,Z with decimal points, and this has {} numbers",
            values.len()
        ));
    };
    let bounds = Bounds::around([first.into(), second.into()]);
    bounds
        .filter(|bounds| bounds.size().min() > 0.0)
        .ok_or_else(|| "the box has no volume".to_owned())
}
