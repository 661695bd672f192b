//! STL and OBJ, which give no unit and no axis.

use super::model::Mesh;
use crate::{
    base::{file_error::Problem, geometry::Point},
    import::options::Up,
};
use mesh_loader::Scene;
use std::io;

pub fn read_stl(bytes: &[u8]) -> Result<Mesh, Problem> {
    mesh_of(mesh_loader::stl::from_slice(bytes), "STL")
}

pub fn read_obj(bytes: &[u8]) -> Result<Mesh, Problem> {
    // With no path, it looks for no materials.
    mesh_of(mesh_loader::obj::from_slice(bytes, None, |_| Ok([])), "OBJ")
}

fn mesh_of(scene: io::Result<Scene>, format: &str) -> Result<Mesh, Problem> {
    let scene = scene.map_err(|error| Problem::whole(format!("not a valid {format}: {error}")))?;
    let mut mesh = Mesh::new(Up::Z);
    for part in scene.meshes {
        let points: Vec<Point> = part
            .vertices
            .iter()
            .map(|vertex| vertex.map(f64::from).into())
            .collect();
        mesh.add(
            &part.name,
            &points,
            part.faces
                .iter()
                .map(|face| face.map(|index| index as usize)),
        )?;
    }
    Ok(mesh)
}
