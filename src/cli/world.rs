//! `hover-nav world`.

use super::{
    building::BuildingArgs,
    outcome::Outcome,
    output::{print, refuse_overwriting, refuse_replacing},
};
use crate::{
    base::{failure::invalid, file},
    world::{gazebo_mesh, gazebo_world},
};
use std::path::PathBuf;

#[derive(clap::Args)]
#[command(allow_negative_numbers = true)]
pub struct Args {
    /// A Gazebo world, a mesh, a floor plan's YAML, a cloud or an OctoMap
    file: PathBuf,
    /// The world to write. Its mesh is written beside it, with .stl added to the name
    #[arg(short, long, value_name = "WORLD.sdf")]
    output: PathBuf,
    #[command(flatten)]
    building: BuildingArgs,
}

pub fn run(args: &Args) -> Outcome {
    let name = args.output.file_name().and_then(|name| name.to_str());
    let name = name.ok_or_else(|| invalid("--output must name a file"))?;
    let mesh_name = format!("{name}.stl");
    let mesh_path = args.output.with_file_name(&mesh_name);
    let outputs = [Some(&args.output), Some(&mesh_path)];
    refuse_overwriting(&outputs, &[Some(&args.file)])?;
    refuse_replacing(&outputs, None)?;
    let world = args.building.read(&args.file, &outputs)?.world;
    let mesh = gazebo_mesh(&world);
    if let Some(mesh) = &mesh {
        file::replace(&mesh_path, mesh)?;
    }
    let text = gazebo_world(&world, mesh.map(|_| mesh_name.as_str()));
    file::replace(&args.output, text.as_bytes())?;
    Ok(print(args.output.display())?)
}
