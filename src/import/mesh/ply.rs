//! PLY: a mesh, or a cloud if it has no faces.

use super::{model::Mesh, polygon::triangulate};
use crate::{
    base::{file_error::Problem, geometry::Point},
    import::options::Up,
};
use serde::Deserialize;
use serde_ply::PlyReader;
use std::io::Read;

const HEADER_END: &[u8] = b"end_header";

#[derive(Deserialize)]
struct Vertex {
    x: f64,
    y: f64,
    z: f64,
}

#[derive(Deserialize)]
struct Face {
    #[serde(alias = "vertex_index")]
    vertex_indices: Vec<usize>,
}

/// An element that says nothing of the shape.
#[derive(Deserialize)]
struct Other {}

pub fn read(bytes: &[u8]) -> Result<Mesh, Problem> {
    let invalid = |error| Problem::whole(format!("not a valid PLY: {error}"));
    let header_length = bytes
        .windows(HEADER_END.len())
        .position(|word| word == HEADER_END);
    let (header, body) = bytes.split_at(header_length.unwrap_or(0));
    // Comments come in any encoding, and the last row may lack its line end.
    let header = String::from_utf8_lossy(header);
    let whole = header.as_bytes().chain(body).chain(&b"\n"[..]);
    let mut reader = PlyReader::from_reader(whole).map_err(invalid)?;
    let mut vertices: Vec<Vertex> = Vec::new();
    let mut faces: Vec<Face> = Vec::new();
    while let Some(element) = reader.current_element() {
        if element.count > body.len() {
            return Err(Problem::whole("this PLY is cut short"));
        }
        match element.name.as_str() {
            "vertex" => vertices = reader.next_element().map_err(invalid)?,
            "face" => faces = reader.next_element().map_err(invalid)?,
            _ => drop(reader.next_element::<Vec<Other>>().map_err(invalid)?),
        }
    }
    let to_point = |Vertex { x, y, z }| Point::new(x, y, z);
    let points: Vec<_> = vertices.into_iter().map(to_point).collect();
    let mut mesh = Mesh::new(Up::Z);
    if faces.is_empty() {
        mesh.loose_points = points;
    } else {
        let triangles = |face: &Face| triangulate(&points, &face.vertex_indices, &[]);
        mesh.add("", &points, faces.iter().flat_map(triangles))?;
    }
    Ok(mesh)
}
