//! STL and OBJ, which give no unit and no axis.

use super::{model::Mesh, polygon::triangulate};
use crate::{
    base::{file_error::Problem, geometry::Point},
    import::{format::is_binary_stl, options::Up},
};
use itertools::Itertools;

pub fn read_stl(bytes: &[u8]) -> Result<Mesh, Problem> {
    // Some writers put the keywords in capitals.
    let text = (!is_binary_stl(bytes)).then(|| bytes.to_ascii_lowercase());
    let scene = mesh_loader::stl::from_slice(text.as_deref().unwrap_or(bytes));
    let scene = scene.map_err(|error| Problem::whole(format!("not a valid STL: {error}")))?;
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

/// The statements of an OBJ that give its shape, one to a line. Tools write the others in too many ways.
fn shape_statements(text: &str) -> String {
    let text = text.replace("\r\n", "\n").replace('\r', "\n");
    let uncommented = text.lines().flat_map(|line| line.split('#').next());
    let uncommented = uncommented.map(str::trim_end).join("\n");
    let mut statements = String::new();
    for line in uncommented.replace("\\\n", " ").lines() {
        let words = line.split_whitespace();
        match words.clone().next() {
            Some("v" | "o" | "g") => statements += line,
            // A corner is its vertex, texture and normal, with slashes between.
            Some("f") => statements.extend(
                words
                    .flat_map(|corner| corner.split('/').next())
                    .flat_map(|vertex| [vertex, " "]),
            ),
            _ => continue,
        }
        statements.push('\n');
    }
    statements
}

pub fn read_obj(bytes: &[u8]) -> Result<Mesh, Problem> {
    let (text, ..) = encoding_rs::UTF_8.decode(bytes);
    let text = shape_statements(&text);
    let options = tobj::LoadOptions {
        ignore_points: true,
        ignore_lines: true,
        ..Default::default()
    };
    let no_materials = |_: &_| Ok(Default::default());
    let (models, _) = tobj::load_obj_buf(&mut text.as_bytes(), &options, no_materials)
        .map_err(|error| Problem::whole(format!("not a valid OBJ: {error}")))?;
    let mut mesh = Mesh::new(Up::Z);
    for tobj::Model { name, mesh: part } in models {
        let points: Vec<Point> = part
            .positions
            .chunks_exact(3)
            .map(Point::from_slice)
            .collect();
        let corners: Vec<_> = part.indices.iter().map(|&index| index as usize).collect();
        // It lists no sizes if every face is a triangle.
        let mut sizes = part
            .face_arities
            .iter()
            .map(|&size| size as usize)
            .chain(std::iter::repeat(3));
        let mut rest = &corners[..];
        let faces = std::iter::from_fn(|| rest.split_off(..sizes.next()?));
        mesh.add(
            &name,
            &points,
            faces.flat_map(|face| triangulate(&points, face, &[])),
        )?;
    }
    Ok(mesh)
}
