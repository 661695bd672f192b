//! PLY: a mesh, or a cloud if it has no faces.

use super::{model::Mesh, polygon::triangulate};
use crate::{
    base::{file_error::Problem, geometry::Point},
    import::options::Up,
};
use ply_rs_bw::{
    parser::Parser,
    ply::{Property, PropertyAccess, PropertyAccessResult},
};

/// A vertex or a face, without the properties that say nothing of its shape.
struct Element {
    point: Point,
    corners: Vec<usize>,
}

impl PropertyAccess for Element {
    fn new() -> Element {
        Element {
            point: Point::from([f64::NAN; 3]),
            corners: Vec::new(),
        }
    }

    fn set_property(&mut self, name: &str, property: Property) -> PropertyAccessResult {
        match name {
            "x" => self.point.x = scalar(&property),
            "y" => self.point.y = scalar(&property),
            "z" => self.point.z = scalar(&property),
            "vertex_indices" | "vertex_index" => self.corners = indices(property),
            _ => {}
        }
        PropertyAccessResult::Set
    }
}

fn scalar(property: &Property) -> f64 {
    match *property {
        Property::Float(value) => value.into(),
        Property::Double(value) => value,
        Property::Char(value) => value.into(),
        Property::UChar(value) => value.into(),
        Property::Short(value) => value.into(),
        Property::UShort(value) => value.into(),
        Property::Int(value) => value.into(),
        Property::UInt(value) => value.into(),
        _ => f64::NAN,
    }
}

fn indices(property: Property) -> Vec<usize> {
    fn widened<T: TryInto<usize>>(list: Vec<T>) -> Vec<usize> {
        list.into_iter()
            .map(|index| index.try_into().unwrap_or(usize::MAX))
            .collect()
    }
    match property {
        Property::ListChar(list) => widened(list),
        Property::ListUChar(list) => widened(list),
        Property::ListShort(list) => widened(list),
        Property::ListUShort(list) => widened(list),
        Property::ListInt(list) => widened(list),
        Property::ListUInt(list) => widened(list),
        _ => Vec::new(),
    }
}

pub fn read(mut bytes: &[u8]) -> Result<Mesh, Problem> {
    let ply = Parser::<Element>::new().read_ply(&mut bytes);
    let ply = ply.map_err(|error| Problem::whole(format!("not a valid PLY: {error}")))?;
    let elements = |name: &str| ply.payload.get(name).into_iter().flatten();
    let points: Vec<_> = elements("vertex").map(|vertex| vertex.point).collect();
    let mut mesh = Mesh::new(Up::Z);
    if elements("face").next().is_none() {
        mesh.loose_points = points;
    } else {
        mesh.add(
            "",
            &points,
            elements("face").flat_map(|face| triangulate(&points, &face.corners, &[])),
        )?;
    }
    Ok(mesh)
}
