//! Meshes. They are often not watertight, so they are taken as surfaces.

mod collada;
mod gltf;
mod model;
mod ply;
mod polygon;
mod simple;

use super::{format::Format, source::Source};
use crate::base::file_error::Problem;
pub use model::{Dialect, MOST_TRIANGLES, Mesh};

pub fn read(source: &Source, dialect: Dialect) -> Result<Mesh, Problem> {
    let mesh = match source.format {
        Format::Stl => simple::read_stl(&source.bytes),
        Format::Obj => simple::read_obj(&source.bytes),
        Format::Collada => collada::read(&source.bytes, dialect),
        Format::Ply => ply::read(&source.bytes),
        Format::Gltf => gltf::read(&source.bytes, source.folder()),
        _ => Err(Problem::whole("this is not a mesh")),
    }?;
    if mesh.triangle_count == 0 && mesh.loose_points.is_empty() {
        return Err(Problem::whole("the mesh has no faces"));
    }
    Ok(mesh)
}
